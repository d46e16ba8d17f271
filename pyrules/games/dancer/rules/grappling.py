"""Grappling: hurting someone in a pin, and breaking out of one. [Source] The grappled can do nothing else."""

from typing import TYPE_CHECKING

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact, tally
from pyrules.games.dancer.model.scenario import Action, Combatant, DancerScenario, with_attack
from pyrules.games.dancer.rules.dice import Pool
from pyrules.games.dancer.text.notes import Note, Rule

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState

# [Source] Each is a normal action.
POINTS = 2
# [Source] Damage in a pin is an unarmed roll with these extra dice, and allows no defence.
PIN_DICE = 2


def check(scenario: DancerScenario) -> None:
    """Forbid an armed attack in a pin."""
    if scenario.attack.action is Action.PIN and not scenario.weapon.unarmed:
        raise ImpossibleError("Only an unarmed attacker can hurt someone in a pin.", "attack.action", Rule.PIN)


def grab(state: "FightState", holder: "Fighter", held: "Fighter") -> None:
    """Start a grapple, and with it make a pin the holder's next attack."""
    state.change(held, grappled=True, holder=holder.id)
    state.change(holder, aim=with_attack(state.now(holder).aim.turned_on(held.id).armed_with(None), action=Action.PIN))
    state.say(f"{holder.name} grapples {held.name}")


def can_pin(attacker: "Fighter", target: "Fighter") -> bool:
    """Return whether the target is grappled, by this attacker or by someone whom the GM has not named."""
    return target.grappled and target.holder in (attacker.id, 0)


def escape_pool(wrestler: Combatant, force: int) -> Pool:
    """Return one side's pool for breaking a pin.

    [Source] It is an opposed Melee Combat or Force roll. [Ruling] It uses the better skill, and no weapon.
    """
    skill = Fact(Note.FORCE, force) if force > wrestler.melee else Fact(Note.MELEE, wrestler.melee)
    size = tally(Note.POOL, Fact(Note.STRENGTH, wrestler.strength), skill, Fact(Note.MODIFIER, wrestler.modifier))
    return Pool(size, wrestler)


def settle(state: "FightState") -> None:
    """[Ruling] End each grapple whose holder has gone down or left."""
    for fighter in [each for each in state.fighters.values() if each.holder]:
        holder = state.fighters.get(fighter.holder)
        if holder is None or holder.is_down or not fighter.grappled:
            state.change(fighter, grappled=False, holder=0)
