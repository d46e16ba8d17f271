"""A talent or stunt: a named bonus that counts in some circumstance."""

from collections.abc import Collection
from typing import Annotated

import attrs

from pyrules.contracts.characters import letters
from pyrules.core.fields import Flag, Many, Signed, Text, Whole, Word
from pyrules.core.records import Part, Record


@attrs.frozen(kw_only=True)
class Talent(Record):
    """The fields that a talent or stunt has in any game. Each game declares `when` again, with its own conditions."""

    when: Annotated[tuple[str, ...], Many(Word("Only when"))] = ()
    weapon: Annotated[str, Text("Only with a weapon named", hint="Words in its name, such as carbine")] = ""
    off: Annotated[bool, Flag("Off until switched on")] = False
    # These count when the owner attacks.
    bonus: Annotated[int, Signed("Attack bonus")] = 0
    damage: Annotated[int, Signed("Damage")] = 0
    piercing: Annotated[int, Whole("Piercing")] = 0
    # These count when the owner is the target.
    defence: Annotated[int, Signed("Defence bonus")] = 0
    armour: Annotated[int, Whole("Armour")] = 0
    # These count in a roll that is no attack, whatever the conditions above.
    skill: Annotated[str, Text("Helps with the skill", hint="In rolls that are not attacks")] = ""
    skill_bonus: Annotated[int, Signed("Bonus to that skill")] = 2

    @property
    def sentence(self) -> str:
        """What it does and when, in its game's words: "2 more dice on aimed shots with a carbine"."""
        return self.name

    def suits(self, conditions: Collection[str], weapon: str) -> bool:
        """Return whether it would count, if on, in an attack with those conditions and the weapon of that name."""
        if self.skill and not (self.bonus or self.damage or self.piercing or self.defence or self.armour):
            return False
        has_words = all(word in weapon.casefold() for word in self.weapon.casefold().split())
        return has_words and all(condition in conditions for condition in self.when)

    def helps_with(self, skill: str) -> bool:
        """Return whether it would count, if on, in a roll of that skill."""
        return bool(self.skill) and letters(self.skill) == letters(skill)


@attrs.frozen(kw_only=True)
class Talented(Record):
    """The combatant of a game that has talents."""

    talents: Annotated[tuple[Talent, ...], Many(Part("Talents", Talent))] = ()
