"""Firearms, ammunition and reloading: running out, and swapping one kind for another."""

from typing import TYPE_CHECKING

import attrs

from pyrules.games.excommunicatis.model.character import Ammunition
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS
from pyrules.games.excommunicatis.rules.suppressing_fire import provoke

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, Table

RELOADS_CARRIED = 4  # [Source] After so many failed reload rolls, the GM may call the character out of ammunition.


def run_dry(table: "Table", me: "Fighter", place: int) -> None:
    """[Source] A failed reload roll empties the weapon. [Ruling] Failures count for the character, fight by fight."""
    me = table.change(me, failed_reloads=min(MAX_POINTS, table.now(me).failed_reloads + 1))
    table.put_weapon(me, place, attrs.evolve(me.weapons[place], empty=True))
    table.say(f"{me.name} must reload the {me.weapons[place].title}")
    if me.failed_reloads >= RELOADS_CARRIED:
        table.say(f"That is {me.failed_reloads} failed reload rolls: {me.name} may be out of ammunition")


def swap(table: "Table", me: "Fighter", place: int, load: Ammunition) -> None:
    """[Ruling] In a fight, other ammunition needs a reload."""
    swapped = attrs.evolve(me.weapons[place].loaded_with(load), empty=bool(table.scene.round))
    table.put_weapon(me, place, swapped)
    table.say(f"{me.name} swaps the {swapped.title} to {load}")
    if swapped.empty:
        table.say("It must be reloaded before it fires")
    provoke(table, me)
