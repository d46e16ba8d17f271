"""Whose turn it is. Each fighter knows the last round that they had, so no change of order loses or repeats one."""

from pyrules.common.characters import recast
from pyrules.contracts.fight import BaseRules, BaseState, Fighter
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import evolve


def order(rules: BaseRules, state: BaseState) -> list[Fighter]:
    """Return the fighters in order of initiative."""
    return sorted(
        state.fighters.values(), key=lambda fighter: (rules.precedence(fighter, state), -fighter.id), reverse=True
    )


def waiting(rules: BaseRules, state: BaseState) -> list[Fighter]:
    """Return the fighters who have yet to finish a turn this round."""
    return [each for each in order(rules, state) if each.ended < state.scene.round and not rules.is_out(each)]


def next_up(rules: BaseRules, state: BaseState) -> Fighter | None:
    """Return the fighter who acts after the turn in progress, as the order stands."""
    queue = [each for each in waiting(rules, state) if each.id != state.scene.acting]
    return next(iter(queue or (each for each in order(rules, state) if not rules.is_out(each))), None)


def next_turn(rules: BaseRules, state: BaseState) -> None:
    """End the turn in progress, if there is one, and begin the next. From the line-up, this starts the fight."""
    if not state.fighters:
        raise ImpossibleError("Add a fighter first.")
    if acting := state.fighters.get(state.scene.acting):
        end_turn(state, acting)
    carry_on(rules, state)


def end_turn(state: BaseState, fighter: Fighter) -> None:
    """Mark the fighter as having had this round's turn."""
    state.put(evolve(state.now(fighter), ended=state.scene.round))


def carry_on(rules: BaseRules, state: BaseState) -> None:
    """Give the turn to whoever is due, in a new round if everyone has had theirs."""
    if not waiting(rules, state):
        start_round(rules, state)
    if queue := waiting(rules, state):
        give_turn(rules, state, queue[0])


def opening(number: int) -> str:
    """Return the sentence with which that round starts in the log."""
    return f"Round {number} begins"


def start_round(rules: BaseRules, state: BaseState) -> None:
    """Begin the next round."""
    state.scene = evolve(state.scene, round=state.scene.round + 1, acting=0)
    state.say(opening(state.scene.round))
    rules.start_round(state)
    rules.settle(state)


def give_turn(rules: BaseRules, state: BaseState, fighter: Fighter) -> None:
    """Let a fighter act now. Whoever was acting keeps the rest of their turn for later."""
    state.say(f"{fighter.name}'s turn")
    begin_turn(rules, state, fighter)


def begin_turn(rules: BaseRules, state: BaseState, fighter: Fighter) -> None:
    """Make it the fighter's turn. Start-of-turn effects happen only once a round."""
    state.scene = evolve(state.scene, acting=fighter.id)
    me = state.now(fighter)
    if me.began < state.scene.round:
        if state.scene.suppressions:
            state.put_suppression(fighter.id, None)
        rules.start_turn(state, state.put(evolve(me, began=state.scene.round, aim=me.aim.repeated())))


def finish(rules: BaseRules, state: BaseState) -> None:
    """End the fight. The party stays, with its wounds, as the next one's line-up."""
    staying = [each for each in state.fighters.values() if each.is_in_party]
    state.fighters = {
        each.id: rules.entering(recast(rules.leaving(each), rules.fighter, id=each.id, origin=each.origin))
        for each in staying
    }
    state.scene = evolve(state.scene, round=0, acting=0, suppressions=())
    state.is_over = True
    state.say("The fight is over")
    if staying:
        state.say("The party carries its wounds to the next one")


def settle(rules: BaseRules, state: BaseState) -> None:
    """Tidy up after an action: fire ends when its shooter falls or leaves, and forgets those who have left."""
    for fire in state.scene.suppressions:
        shooter = state.fighters.get(fire.shooter)
        if shooter is None or rules.is_out(shooter):
            state.put_suppression(fire.shooter, None)
            continue
        area, drawn = (tuple(each for each in ids if each in state.fighters) for ids in (fire.area, fire.drawn))
        owed = tuple(each for each in fire.owed if each in drawn and not rules.is_out(state.fighters[each]))
        if (area, drawn, owed) != (fire.area, fire.drawn, fire.owed):
            state.put_suppression(fire.shooter, evolve(fire, area=area, drawn=drawn, owed=owed))
    rules.settle(state)
