"""Hit and mind points coming back with time. All is [Ruling]: the base game as it is commonly played."""

from typing import TYPE_CHECKING

from pyrules.core.dice import SIX
from pyrules.core.facts import counted
from pyrules.games.dancer.rules.critical_injuries import ROUNDS_IN, Unit

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState

# One hit point comes back in this many rounds, and with rest one mind point too.
HOUR = ROUNDS_IN[Unit.HOUR]


def can_recover(fighter: "Fighter") -> bool:
    """Nobody regains a point while a fatal injury is untreated."""
    return not fighter.dead and fighter.dies_in is None


def rounds_to_regain(fighter: "Fighter", points: int) -> int:
    """How long someone who is not broken takes."""
    return min(fighter.recovers_in or HOUR, HOUR) + (points - 1) * HOUR


def recover(state: "FightState", fighter: "Fighter", rounds: int, *, resting: bool) -> None:
    """Let that much time pass. Someone who is broken first lies for d6 hours, and gets up with 1 point."""
    if not (fighter.is_worn and can_recover(fighter)):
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
    hp, mp = risen.hit_points + points, risen.mind_points + points * resting
    after = state.change(
        fighter, hp=hp if hp < risen.full_hit_points else None, mp=mp if mp < risen.full_mind_points else None
    )
    state.change(fighter, recovers_in=HOUR - spare if spare and after.is_worn else 0)
    gains = {"hit point": after.hit_points - fighter.hit_points, "mind point": after.mind_points - fighter.mind_points}
    if regained := " and ".join(counted(gain, noun) for noun, gain in gains.items() if gain):
        state.say(f"{fighter.name} regains {regained}")
