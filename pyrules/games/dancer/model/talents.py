"""A talent that was made up in play, and how it reads."""

from enum import StrEnum
from typing import Annotated

import attrs

from pyrules.contracts import talents
from pyrules.core.fields import Choice, Many, Signed, Whole
from pyrules.core.records import Presets
from pyrules.games.dancer.model.gear import Die, DieSize


class Condition(StrEnum):
    """A circumstance in which a talent counts."""

    RANGED = "ranged"
    MELEE = "melee"
    UNARMED = "unarmed"
    QUICK = "quick"
    AIMED = "aimed"
    AUTOFIRE = "autofire"
    UNAWARE = "unaware"


_MANNERS = (Condition.QUICK, Condition.AIMED, Condition.AUTOFIRE, Condition.UNARMED)
_SHOOTING = {Condition.RANGED, Condition.AIMED, Condition.AUTOFIRE}
_STRIKING = {Condition.MELEE, Condition.UNARMED}


@attrs.frozen(kw_only=True)
class Talent(talents.Talent):
    """A Dancer talent."""

    when: Annotated[tuple[Condition, ...], Many(Choice("Only when", Condition))] = ()
    bonus: Annotated[int, Signed("Attack dice")] = 0
    defence: Annotated[int, Signed("Defence dice")] = 0
    armour: Annotated[int, Whole("Damage reduction")] = 0
    die: Annotated[Die, DieSize("Size of those dice")] = Die.D6

    @property
    def sentence(self) -> str:
        attacking = (self._dice(self.bonus), _more(self.damage, "damage"), _more(self.piercing, "piercing"))
        defending = (self._dice(self.defence, " to defend"), _more(self.armour, "damage reduction"))
        clauses = [
            f"{' and '.join(filter(None, effects))} {link} {self._attacks()}"
            for effects, link in ((attacking, "on"), (defending, "against"))
            if any(effects)
        ]
        if self.skill and self.skill_bonus:
            clauses.append(f"{self._dice(self.skill_bonus)} on {self.skill} rolls")
        return "; ".join(clauses) or "Changes no figure"

    def _dice(self, number: int, purpose: str = "") -> str:
        one, many = ("die", "dice") if self.die is Die.D6 or number < 0 else (f"d{self.die}", f"d{self.die}s")
        return _more(number, (one if abs(number) == 1 else many) + purpose, less="fewer")

    def _attacks(self) -> str:
        shoots, strikes = _SHOOTING.intersection(self.when), _STRIKING.intersection(self.when)
        if shoots and strikes:
            return "nothing, as no attack is both a shot and a blow"
        words = [
            *(each for each in _MANNERS if each in self.when),
            "shots" if shoots else "blows" if strikes else "attacks",
        ]
        if self.weapon:
            words += ["with", "an" if self.weapon[0].lower() in "aeiou" else "a", self.weapon]
        if Condition.UNAWARE in self.when:
            words.append("when the target is unaware")
        return " ".join(words) if self.when or self.weapon else "all attacks"


def _more(number: int, what: str, less: str = "less") -> str:
    return f"{abs(number)} {'more' if number > 0 else less} {what}" if number else ""


#: Our own, to start from: the house rules list no talents.
EXAMPLES: Presets = {
    "Deadeye": {"when": ["aimed"], "bonus": 2},
    "Carbine drill": {"weapon": "carbine", "bonus": 2},
    "Brawler": {"when": ["unarmed"], "bonus": 2},
    "Backstabber": {"when": ["melee", "unaware"], "damage": 1},
    "Fencer's guard": {"when": ["melee"], "defence": 2},
    "At home in zero gravity": {"bonus": 2, "off": True},
}
