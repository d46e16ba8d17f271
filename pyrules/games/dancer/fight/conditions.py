"""A fighter's state in a few words each, the gravest first."""

from collections.abc import Iterator

from pyrules.contracts.fight import Urgent
from pyrules.core.facts import counted
from pyrules.games.dancer.fight.state import Fighter, FightState
from pyrules.games.dancer.model.durations import ROUNDS_IN, Unit, time_limit
from pyrules.games.dancer.rules import autofire, overwatch, shields
from pyrules.games.dancer.rules.critical_injuries import Effect

# While a fight is running, the last of someone's time is counted in rounds.
_COUNTDOWN = 2 * ROUNDS_IN[Unit.MINUTE]


def conditions(state: FightState, fighter: Fighter) -> Iterator[str]:
    """Yield the fighter's conditions in a few words each, the gravest first."""
    if fighter.dead:
        yield "Dead"
        return
    if fighter.dies_in is not None:
        is_close = state.scene.round and fighter.dies_in < _COUNTDOWN
        yield Urgent(f"Dies in {counted(fighter.dies_in, 'round') if is_close else time_limit(fighter.dies_in)}")
    states = {
        Urgent("Broken"): fighter.is_broken,
        "Unconscious": fighter.is_unconscious,
        "Paralysed": fighter.suffers(Effect.BODY_PARALYSED),
        "Stunned": fighter.is_stunned,
        "Grappled": fighter.grappled,
        "Prone": fighter.prone,
        "Disarmed": fighter.disarmed,
        "Unaware": fighter.unaware,
        "Suppressed": autofire.is_suppressed(state, fighter),
        "On overwatch" if overwatch.kept_by(state, fighter) else "Suppressing": state.suppression_by(fighter),
        "Popped out" if fighter.cover.pop_out else "In cover": fighter.in_cover,
        f"Shield {shields.USES[fighter.shield_use]}" if fighter.shield_use else "Shield": fighter.shield,
        f"Initiative +{fighter.raising} next round": fighter.raising,
    }
    yield from (status for status, holds in states.items() if holds)
    yield from (f"Holds {each.name}" for each in state.fighters.values() if each.holder == fighter.id)
    yield from (each.injury.name for each in fighter.injuries)
    for weapon in fighter.weapons:
        if weapon.empty or weapon.jammed:
            yield f"{weapon.name or 'Weapon'} {'jammed' if weapon.jammed else 'empty'}"
        elif weapon.uses is not None:
            yield f"{weapon.name or 'Weapon'} ×{weapon.uses}"
        elif weapon.fired and (load := autofire.rounds_of_fire(weapon.autofire, state.rulings)):
            yield f"Autofire: {counted(max(0, load - weapon.fired), 'round')} left"
