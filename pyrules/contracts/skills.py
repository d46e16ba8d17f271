"""How a sheet of any game holds the skills that have no key of their own."""

from collections.abc import Iterable, Mapping
from string import capwords
from typing import Annotated

from pyrules.core.errors import MalformedError
from pyrules.core.fields import Ratings, Signed, Text
from pyrules.core.text import fold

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
