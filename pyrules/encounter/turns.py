"""Whose turn it is. Each fighter knows the last round that they had, so no change of order loses or repeats one."""

from pyrules.common.characters import recast
from pyrules.contracts.fight import BaseRules, BaseTable, Fighter
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import evolve


def order(rules: BaseRules, table: BaseTable) -> list[Fighter]:
    return sorted(
        table.fighters.values(), key=lambda fighter: (rules.precedence(fighter, table), -fighter.id), reverse=True
    )


def waiting(rules: BaseRules, table: BaseTable) -> list[Fighter]:
    """Who has yet to finish a turn this round."""
    return [each for each in order(rules, table) if each.ended < table.scene.round and not rules.is_out(each)]


def next_up(rules: BaseRules, table: BaseTable) -> Fighter | None:
    """Who follows the turn in progress, as the order stands."""
    queue = [each for each in waiting(rules, table) if each.id != table.scene.acting]
    return next(iter(queue or (each for each in order(rules, table) if not rules.is_out(each))), None)


def next_turn(rules: BaseRules, table: BaseTable) -> None:
    """End the turn in progress, if there is one, and begin the next. From the line-up, this starts the fight."""
    if not table.fighters:
        raise ImpossibleError("Add a fighter first.")
    if acting := table.fighters.get(table.scene.acting):
        end_turn(table, acting)
    carry_on(rules, table)


def end_turn(table: BaseTable, fighter: Fighter) -> None:
    table.put(evolve(table.now(fighter), ended=table.scene.round))


def carry_on(rules: BaseRules, table: BaseTable) -> None:
    """Give the turn to whoever is due, in a new round if everyone has had theirs."""
    if not waiting(rules, table):
        start_round(rules, table)
    if queue := waiting(rules, table):
        give_turn(rules, table, queue[0])


def opening(number: int) -> str:
    """Return the sentence with which that round starts in the log."""
    return f"Round {number} begins"


def start_round(rules: BaseRules, table: BaseTable) -> None:
    table.scene = evolve(table.scene, round=table.scene.round + 1, acting=0)
    table.say(opening(table.scene.round))
    rules.start_round(table)
    rules.settle(table)


def give_turn(rules: BaseRules, table: BaseTable, fighter: Fighter) -> None:
    """Let a fighter act now. Whoever was acting keeps the rest of their turn for later."""
    table.say(f"{fighter.name}'s turn")
    begin_turn(rules, table, fighter)


def begin_turn(rules: BaseRules, table: BaseTable, fighter: Fighter) -> None:
    table.scene = evolve(table.scene, acting=fighter.id)
    me = table.now(fighter)
    if me.began < table.scene.round:
        if table.scene.suppressions:
            table.put_suppression(fighter.id, None)
        rules.start_turn(table, table.put(evolve(me, began=table.scene.round, aim=me.aim.repeated())))


def finish(rules: BaseRules, table: BaseTable) -> None:
    """End the fight. The party stays, with its wounds, as the next one's line-up."""
    staying = [each for each in table.fighters.values() if each.is_in_party]
    table.fighters = {
        each.id: rules.entering(recast(rules.leaving(each), rules.fighter, id=each.id, origin=each.origin))
        for each in staying
    }
    table.scene = evolve(table.scene, round=0, acting=0, suppressions=())
    table.is_over = True
    table.say("The fight is over", *(["The party carries its wounds to the next one"] if staying else []))


def settle(rules: BaseRules, table: BaseTable) -> None:
    """Tidy up after an action: fire ends when its shooter falls or leaves, and forgets those who have left."""
    for fire in table.scene.suppressions:
        shooter = table.fighters.get(fire.shooter)
        if shooter is None or rules.is_out(shooter):
            table.put_suppression(fire.shooter, None)
            continue
        area, drawn = (tuple(each for each in ids if each in table.fighters) for ids in (fire.area, fire.drawn))
        owed = tuple(each for each in fire.owed if each in drawn and not rules.is_out(table.fighters[each]))
        if (area, drawn, owed) != (fire.area, fire.drawn, fire.owed):
            table.put_suppression(fire.shooter, evolve(fire, area=area, drawn=drawn, owed=owed))
    rules.settle(table)
