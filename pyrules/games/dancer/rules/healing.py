"""What time and first aid do to injuries, and to hit and mind points. All is [Base], unless it is marked otherwise."""

from typing import TYPE_CHECKING

import attrs

from pyrules.common.characters import with_item
from pyrules.core.dice import SIX
from pyrules.core.facts import Fact, counted
from pyrules.games.dancer.model.durations import ROUNDS_IN, Unit
from pyrules.games.dancer.rules.critical_injuries import Effect, Suffered, Trait
from pyrules.games.dancer.rules.dice import Pool
from pyrules.games.dancer.rules.health import hurt
from pyrules.games.dancer.text.notes import Note

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState

FIRST_AID_POINTS = 3
_BLEEDS_EVERY = {Effect.BLEEDS_EACH_TURN: 1, Effect.BLEEDS_HOURLY: ROUNDS_IN[Unit.HOUR]}
_FOR_GOOD = (Effect.SCAR, Effect.ARM_LOST, Effect.LEG_LOST)


def may_give_aid(state: "FightState", medic: "Fighter") -> bool:
    """Return whether they can roll first aid. An advanced skill needs a level, unless the group waives that."""
    return medic.medicurgy > 0 or state.rulings.untrained_aid


def aid_pool(medic: "Fighter", fatal: Suffered | None = None) -> Pool:
    """Return the pool for first aid: Wits + Medicurgy, with the modifier of any fatal injury that is treated."""
    size = medic.wits + max(0, medic.medicurgy) + medic.dice_for(Trait.WITS, Trait.ADVANCED)
    return Pool(Fact(Note.POOL, size + (fatal.injury.aid if fatal else 0)), medic)


def stabilise(state: "FightState", patient: "Fighter", fatal: Suffered) -> None:
    """Stop a fatal injury from killing the patient."""
    place = patient.injuries.index(fatal)
    state.change(patient, injuries=with_item(patient.injuries, place, attrs.evolve(fatal, fatal_in=None)))
    state.say(f"{patient.name} will survive {fatal.injury.name}")


def revive(state: "FightState", patient: "Fighter", successes: int) -> None:
    """Bring a broken patient round, with a hit point for each success."""
    revived = state.change(patient, hp=min(successes, patient.full_hit_points))
    state.say(f"{patient.name} is back to {counted(revived.hit_points, 'hit point')}")


def pass_time(state: "FightState", rounds: int) -> None:
    """Let that many rounds pass for everyone's injuries, which bleed, kill or heal."""
    for fighter in list(state.fighters.values()):
        if fighter.injuries and not fighter.dead:
            _endure(state, fighter, rounds)


def _endure(state: "FightState", fighter: "Fighter", rounds: int) -> None:
    limit = fighter.dies_in
    dies = limit is not None and limit <= rounds
    lived = rounds if limit is None else min(rounds, limit)
    hurt(state, fighter, sum(_blood_lost(each, lived) for each in fighter.injuries))
    later = [_later(each, lived) for each in fighter.injuries]
    healed = [each for each in later if not each.heals_in and each.fatal_in is None]
    after = state.change(fighter, injuries=tuple(each for each in later if each not in healed), dead=dies)
    for each in healed:
        _heal(state, fighter, each)
    if dies:
        state.say(f"{fighter.name} dies of an untreated injury")
    elif fighter.is_unconscious and not after.is_unconscious:
        state.say(f"{fighter.name} comes round")


def _blood_lost(suffered: Suffered, rounds: int) -> int:
    """Return the damage from bleeding. [Ruling] First aid stops the countdown, and with it the bleeding."""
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


def _heal(state: "FightState", fighter: "Fighter", suffered: Suffered) -> None:
    injury = suffered.injury
    state.say(f"{fighter.name} recovers from {injury.name}")
    for effect in injury.effects:
        if effect in _FOR_GOOD:
            state.change(fighter, notes=f"{state.now(fighter).notes} {injury.name}: {effect}.".strip())


# Recovering points. All from here on is [Ruling]: the base game as it is commonly played.

# One hit point comes back in this many rounds, and with rest one mind point too.
HOUR = ROUNDS_IN[Unit.HOUR]


def can_recover(fighter: "Fighter") -> bool:
    """Return whether the fighter regains points. Nobody does while a fatal injury is untreated."""
    return not fighter.dead and fighter.dies_in is None


def rounds_to_regain(fighter: "Fighter", points: int) -> int:
    """Return how many rounds someone who is not broken takes to regain that many points."""
    return min(fighter.recovers_in or HOUR, HOUR) + (points - 1) * HOUR


def recover(state: "FightState", fighter: "Fighter", rounds: int, *, resting: bool) -> None:
    """Let that much time pass. Someone who is broken first lies for d6 hours, and gets up with 1 point."""
    if not (fighter.is_hurt and can_recover(fighter)):
        return
    if fighter.is_broken:
        wait = fighter.recovers_in or state.random.randint(1, SIX) * HOUR
        if rounds < wait:
            state.change(fighter, recovers_in=wait - rounds)
            return
        state.say(f"{fighter.name} gets up")
        rounds -= wait
        risen = state.change(fighter, hp=fighter.hit_points or 1, mp=fighter.mind_points or 1, recovers_in=0)
    else:
        risen = fighter
    points, spare = divmod(rounds + HOUR - rounds_to_regain(risen, 1), HOUR)
    hp, mp = risen.hit_points + points, risen.mind_points + (points if resting else 0)
    after = state.change(
        fighter, hp=hp if hp < risen.full_hit_points else None, mp=mp if mp < risen.full_mind_points else None
    )
    state.change(fighter, recovers_in=HOUR - spare if spare and after.is_hurt else 0)
    gains = {"hit point": after.hit_points - fighter.hit_points, "mind point": after.mind_points - fighter.mind_points}
    if regained := " and ".join(counted(gain, noun) for noun, gain in gains.items() if gain):
        state.say(f"{fighter.name} regains {regained}")
