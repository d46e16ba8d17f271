"""A fighter's state in a few words each, the gravest first."""

from collections.abc import Iterator

from pyrules.contracts.fight import Urgent
from pyrules.core.facts import counted
from pyrules.games.excommunicatis.fight.state import Fighter, FightState
from pyrules.games.excommunicatis.model.scenario import Alignment
from pyrules.games.excommunicatis.rules.melee import has_picked_stance
from pyrules.games.excommunicatis.rules.multiple_weapons import unbalanced, wielding
from pyrules.games.excommunicatis.rules.reloading import may_be_out_of_ammunition
from pyrules.games.excommunicatis.rules.suppressing_fire import fire_on


def conditions(state: FightState, fighter: Fighter) -> Iterator[str]:
    """Yield the fighter's conditions in a few words each, the gravest first."""
    if fighter.out:
        yield fighter.out.capitalize()
        return
    held = [weapon for weapon in fighter.weapons if weapon.held]
    cover = fighter.cover
    states = {
        f"Mob of {fighter.mob}": fighter.mob > 1,
        "Was taken out": fighter.was_taken_out,
        "Extreme consequence": fighter.extreme,
        "Suppressed": fighter.suppressed or fire_on(state, fighter),
        "Suppressing": state.suppression_by(fighter),
        "Full defence": fighter.defending,
        "Must reload" if fighter.reloading is None else "Reloading": any(weapon.empty for weapon in held),
        Urgent("Out of ammunition?"): may_be_out_of_ammunition(fighter),
        "Misaligned": any(weapon.alignment is Alignment.MISALIGNED for weapon in held),
        "Unbalanced": any(unbalanced(fighter.name, wielding(fighter, weapon), weapon) for weapon in held),
        "In cover": cover.tn or cover.armour or cover.complete,
        f"{fighter.stance.title()} stance": has_picked_stance(state, fighter),
        counted(fighter.boosts, "boost"): fighter.boosts,
        counted(len(fighter.free_invokes), "free invoke"): fighter.free_invokes,
    }
    yield from (status for status, holds in states.items() if holds)
    yield from (each.name for each in state.scene.aspects if each.fighter == fighter.id)
    yield from (each.name for each in fighter.used_consequences if each.name)
