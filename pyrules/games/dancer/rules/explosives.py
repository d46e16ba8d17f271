"""Explosives, and weapons that are used up. All is [Ruling]: the base game as it is commonly played."""

from typing import TYPE_CHECKING

import attrs

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact, counted, tally
from pyrules.games.dancer.model.gear import Cover
from pyrules.games.dancer.model.scenario import Combatant, DancerScenario, FromBlast
from pyrules.games.dancer.rules.dice import Pool
from pyrules.games.dancer.text.notes import Note, Rule

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState

# For those whom the GM catches at short range of the blast.
SHORT_RANGE_DICE = -6


def check(scenario: DancerScenario) -> None:
    """Forbid an attack with a weapon that is used up, and automatic fire with an explosive."""
    if scenario.weapon.uses == 0:
        raise ImpossibleError("This weapon has no uses left.", "weapon.uses", Rule.EXPLOSIVES)
    if scenario.weapon.explodes and scenario.attack.action.is_automatic:
        raise ImpossibleError("An explosive is thrown or fired one at a time.", "attack.action", Rule.EXPLOSIVES)


def at_a_place(scenario: DancerScenario) -> DancerScenario:
    """Return the scenario of the throw: an ordinary ranged roll, which nothing about the victim affects."""
    return attrs.evolve(scenario, target=Combatant(), cover=Cover())


def blast_pool(scenario: DancerScenario) -> Pool:
    """Return one victim's attack roll. Cover takes no dice from it."""
    power, distance = scenario.weapon.blast or 0, scenario.attack.from_blast
    lost = {FromBlast.CLOSE: 0, FromBlast.SHORT: SHORT_RANGE_DICE, FromBlast.BEYOND: -power}[distance]
    size = tally(Note.BLAST_POOL, Fact(Note.BLAST, power), Fact(Note.FROM_BLAST, lost), floor=0)
    return Pool(size, Combatant(), is_blast=True)


def use_up(state: "FightState", owner: "Fighter", place: int | None) -> None:
    """Take one of a weapon's uses, if it has a number of them. A burst takes one, however many it reaches."""
    owner = state.now(owner)
    if place is not None and (weapon := owner.carried(place)) and weapon.uses:
        state.put(owner.with_weapon(place, attrs.evolve(weapon, uses=weapon.uses - 1)))
        left = f"has {counted(weapon.uses - 1, 'use')} left" if weapon.uses > 1 else "is used up"
        state.say(f"{owner.name}'s {weapon.noun} {left}")
