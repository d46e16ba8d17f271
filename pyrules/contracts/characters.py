"""What a character is in any game: the sheet, its skills and its talents."""

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum
from string import capwords
from typing import Annotated, Protocol, Self

import attrs

from pyrules.core.errors import MalformedError
from pyrules.core.fields import MAX_NOTES, Choice, Flag, Many, Ratings, Signed, Text, Whole, Word
from pyrules.core.records import JsonObject, Part, Record
from pyrules.core.text import fold

MAX_WEAPONS = 8
UNNAMED = "Unnamed"


class Side(StrEnum):
    """Whom a character fights for."""

    PARTY = "party"
    ENEMY = "enemy"
    NEUTRAL = "neutral"


# Without slots, so that a game can mix it with its own weapon.
@attrs.frozen(kw_only=True, slots=False)
class Holdable(Record):
    """A carried weapon, which may be in hand."""

    held: Annotated[bool, Flag("Held")] = False


# Without slots, so that a game can mix it with its own combatant.
@attrs.frozen(kw_only=True, slots=False)
class BaseCharacter(Record):
    """The fields of a character sheet that every game has."""

    side: Annotated[Side, Choice("Side", Side)] = Side.ENEMY
    player: Annotated[bool, Flag("Player character", hint="An NPC's dice and choices are automatic")] = False
    unique: Annotated[
        bool, Flag("One of a kind", hint="Keeps their wounds. Any other foe is a template, and fights as copies")
    ] = False
    notes: Annotated[str, Text("Notes", longest=MAX_NOTES)] = ""
    weapons: Annotated[tuple[Holdable, ...], Many(Part("Weapons", Holdable), MAX_WEAPONS)] = ()

    @classmethod
    def new_player(cls) -> Self:
        """Return a blank player character."""
        return cls(side=Side.PARTY, player=True)

    @classmethod
    def of(cls, combatant: Record, weapon: Record) -> Self:
        """Return the character that one side of a scenario describes."""
        return cls(name=combatant.name)

    def with_wounds_counted(self) -> Self:
        """Return the character with their injuries and the like worked into the keys that a scenario has."""
        return self

    def brought_by(self, weapon: Holdable | None, side: str) -> JsonObject:
        """Return the other scenario keys that using this weapon sets, by key path.

        None is a weapon that is not theirs.
        """
        return {}

    def following(self, before: Self) -> Self:
        """Return the character made consistent after an edit to `before`. For one thing, no enemy is a player."""
        if not (self.player and self.side is Side.ENEMY) or (before.player and before.side is Side.ENEMY):
            return self
        return attrs.evolve(self, player=False) if before.player else attrs.evolve(self, side=Side.PARTY)

    @property
    def is_in_party(self) -> bool:
        """Whether they belong to the party. A stored character who is both a player and an enemy does not."""
        return self.side is Side.PARTY or (self.player and self.side is not Side.ENEMY)

    @property
    def is_dead(self) -> bool:
        """Whether they are past any further fight."""
        return False

    @property
    def is_template(self) -> bool:
        """Whether they join a fight as copies, whose wounds are not saved."""
        return not (self.unique or self.is_in_party)


class Characters(Protocol):
    """What a game's `character` module exports."""

    @property
    def Character(self) -> type[BaseCharacter]:  # noqa: N802
        """The game's character sheet."""

    @property
    def EXAMPLES(self) -> Mapping[str, JsonObject]:  # noqa: N802
        """The figures of each example character, by name."""

    @property
    def EXAMPLE_FIGHT(self) -> Mapping[str, int]:  # noqa: N802
        """How many of each example take part."""


MAX_SKILLS = 60

#: Each skill's name, in lower case, with its level.
Levels = tuple[tuple[str, int], ...]
#: The field of a sheet's form in which a table's own skill is named.
NewSkill = Annotated[str, Text("Add a skill of your own", hint="It starts at 1. Set it to 0 to remove it")]


def title(skill: str) -> str:
    """Return a skill's name as it is shown: "Data Djinn"."""
    return capwords(skill)


class SkillLevels(Ratings):
    """The kind of field that maps a skill to its level.

    `keyed` maps the skills that have their own field to its key.
    """

    def __init__(self, usual: Iterable[str], keyed: Mapping[str, str]) -> None:
        super().__init__(Signed("Skills"), most=MAX_SKILLS)
        self.keyed = keyed
        self.further = tuple(skill for skill in usual if skill not in keyed)
        self._spellings = {letters(skill): skill for skill in usual}
        self._spellings |= {key: skill for skill, key in keyed.items()}

    def read_word(self, raw: object) -> str:
        """Read a name, so that "DataDjinn" and "data_djinn" are the same skill."""
        skill = self.usual_name(super().read_word(raw))
        if skill in self.keyed:
            raise MalformedError(f"{title(skill)} has its own key, {self.keyed[skill]}")
        return skill

    def usual_name(self, name: str) -> str:
        """Return the game's own spelling of a skill, or else the name in lower case."""
        return self._spellings.get(letters(name), " ".join(name.lower().split()))

    def label_of(self, word: str) -> str:
        return title(word)

    def adding(self, further: Levels, name: str) -> Levels:
        """Return the levels with that skill at 1. Nothing changes if it has a level or a key, or there is no room."""
        skill = self.usual_name(name)
        if not skill or skill in self.keyed or len(further) >= self.most:
            return further
        return tuple(sorted(({skill: 1} | dict(further)).items()))

    def of(self, character: object, further: Levels) -> dict[str, int]:
        """Return a character's level in each of the game's skills, and in any of their own, by name."""
        keyed = {skill: getattr(character, key) for skill, key in self.keyed.items()}
        return dict(sorted((dict.fromkeys(self.further, 0) | keyed | dict(further)).items()))


def letters(name: str) -> str:
    """Return the form in which skills' names are compared."""
    return fold(name).replace(" ", "")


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
