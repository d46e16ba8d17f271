"""Damage, stress, stun and critical injuries, and what time does to them."""

import attrs

from pyrules.common.characters import holding_only
from pyrules.core.facts import counted
from pyrules.core.fields import LIMIT
from pyrules.games.dancer.fight.state import Fighter, Table
from pyrules.games.dancer.injuries import Effect, Shock, Unit, Wound
from pyrules.games.dancer.model.character import Suffered

ROUNDS_IN = {Unit.MINUTE: 4, Unit.HOUR: 4 * 60, Unit.DAY: 4 * 60 * 24}
_BLEEDS_EVERY = {Effect.BLEEDS_EACH_TURN: 1, Effect.BLEEDS_HOURLY: ROUNDS_IN[Unit.HOUR]}
_FOR_GOOD = (Effect.SCAR, Effect.ARM_LOST, Effect.LEG_LOST)


def duration(rounds: int) -> str:
    """In the largest unit of which there are two or more, rounded down."""
    for unit, length in reversed(ROUNDS_IN.items()):
        if rounds >= 2 * length:
            return counted(rounds // length, unit)
    return counted(rounds, "round")


def hurt(table: Table, fighter: Fighter, damage: int = 0, stress: int = 0) -> None:
    before = table.now(fighter)
    if damage:
        after = table.change(fighter, hp=max(0, before.hit_points - damage))
        table.say(f"{fighter.name} takes {damage} damage: {counted(after.hit_points, 'hit point')} left")
    if stress:
        after = table.change(fighter, mp=max(0, before.mind_points - stress))
        table.say(f"{fighter.name} takes {stress} stress: {counted(after.mind_points, 'mind point')} left")
    if table.now(fighter).is_broken and not before.is_broken:
        table.say(f"{fighter.name} is broken")


def settle(table: Table) -> None:
    for fighter in list(table.fighters.values()):
        if (capped := fighter.capped()) is not fighter:
            table.fighters[fighter.id] = capped
            table.say(f"{fighter.name} can have at most {capped.full_hit_points} HP and {capped.full_mind_points} MP")


def strain(table: Table, fighter: Fighter) -> None:
    """The price of a Force, Dexterity or Melee Combat roll, for some injuries."""
    if strains := sum(Effect.STRAIN in each.injury.effects for each in fighter.injuries):
        table.say(f"The effort strains {fighter.name}'s injury")
        hurt(table, fighter, strains)


def stun(table: Table, fighter: Fighter, turns: int) -> None:
    fighter = table.now(fighter)
    now = bool(fighter.points and table.scene.round)
    later = min(LIMIT, fighter.stunned + turns - now)
    table.change(fighter, stunned=later, points=0 if now else fighter.points, dazed=fighter.dazed or now)
    table.say(f"{fighter.name} is stunned for {counted(turns, 'turn')}")


def disarm(table: Table, fighter: Fighter) -> None:
    """They drop one held weapon: the one last used, if they hold it."""
    fighter = table.now(fighter)
    held = [place for place, weapon in enumerate(fighter.weapons) if weapon.held]
    if held:
        dropped = fighter.aim.weapon if fighter.aim.weapon in held else held[0]
        kept = next((place for place in held if place != dropped), None)
        table.change(fighter, weapons=holding_only(fighter.weapons, kept), disarmed=True, dropped=dropped)
        table.say(f"{fighter.name} drops the {fighter.weapons[dropped].name or 'weapon'}")


def knock_down(table: Table, fighter: Fighter) -> None:
    table.change(fighter, prone=True)
    table.say(f"{fighter.name} is prone")


def injure(table: Table, fighter: Fighter, wound: Wound) -> None:
    injury, healing = wound.injury, wound.healing_days * ROUNDS_IN[Unit.DAY]
    table.say(f"{fighter.name} suffers {injury.name} ({injury.d66})")
    if healing:
        suffered = Suffered(
            name=injury.name,
            d66=injury.d66,
            fatal_in=wound.time_limit * ROUNDS_IN[injury.fatal_in] if injury.fatal_in else None,
            out_for=healing if injury.shock is Shock.OUT_UNTIL_HEALED else wound.hours_out * ROUNDS_IN[Unit.HOUR],
            heals_in=healing,
        )
        table.change(fighter, injuries=(*table.now(fighter).injuries, suffered))
    if injury.stun:
        stun(table, fighter, injury.stun)
    if injury.shock is Shock.DROPS_ITEM:
        disarm(table, fighter)
    elif injury.shock:
        knock_down(table, fighter)


def pass_time(table: Table, rounds: int) -> None:
    for fighter in list(table.fighters.values()):
        if fighter.injuries and not fighter.dead:
            _endure(table, fighter, rounds)


def _endure(table: Table, fighter: Fighter, rounds: int) -> None:
    limit = fighter.dies_in
    dies = limit is not None and limit <= rounds
    lived = rounds if limit is None else min(rounds, limit)
    hurt(table, fighter, sum(_blood_lost(each, lived) for each in fighter.injuries))
    later = [_later(each, lived) for each in fighter.injuries]
    healed = [each for each in later if not each.heals_in and each.fatal_in is None]
    after = table.change(fighter, injuries=tuple(each for each in later if each not in healed), dead=dies)
    for each in healed:
        _heal(table, fighter, each)
    if dies:
        table.say(f"{fighter.name} dies of an untreated injury")
    elif fighter.is_unconscious and not after.is_unconscious:
        table.say(f"{fighter.name} comes round")


def _blood_lost(suffered: Suffered, rounds: int) -> int:
    """First aid stops the countdown, and with it the bleeding."""
    if suffered.fatal_in is None:
        return 0
    periods = [_BLEEDS_EVERY[effect] for effect in suffered.injury.effects if effect in _BLEEDS_EVERY]
    return sum((rounds - suffered.fatal_in) // period - -suffered.fatal_in // period for period in periods)


def _later(suffered: Suffered, rounds: int) -> Suffered:
    return attrs.evolve(
        suffered,
        fatal_in=None if suffered.fatal_in is None else suffered.fatal_in - rounds,
        out_for=max(0, suffered.out_for - rounds),
        heals_in=max(0, suffered.heals_in - rounds),
    )


def _heal(table: Table, fighter: Fighter, suffered: Suffered) -> None:
    injury = suffered.injury
    table.say(f"{fighter.name} recovers from {injury.name}")
    for effect in injury.effects:
        if effect in _FOR_GOOD:
            table.change(fighter, notes=f"{table.now(fighter).notes} {injury.name}: {effect}.".strip())
