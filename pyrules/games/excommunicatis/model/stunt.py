"""A stunt: this game's talent."""

from enum import StrEnum
from typing import Annotated

import attrs

from pyrules.contracts.talents import Talent
from pyrules.core.facts import counted, signed
from pyrules.core.fields import Choice, Many, Signed


class When(StrEnum):
    """A kind of attack in which a stunt counts."""

    FIREARM = "firearm"
    THROWN = "thrown"
    MELEE = "melee"
    FOCUS = "focus"
    SUPPRESS = "suppress"


# What each condition calls the attack, the narrowest first.
_ATTACKS = {
    When.FOCUS: "focus fire",
    When.SUPPRESS: "suppressing fire",
    When.FIREARM: "shots",
    When.THROWN: "throws",
    When.MELEE: "melee attacks",
}


@attrs.frozen(kw_only=True)
class Stunt(Talent):
    """A stunt, which is this game's talent."""

    when: Annotated[tuple[When, ...], Many(Choice("Only when the attack is", When))] = ()
    damage: Annotated[int, Signed("Free shifts on a hit")] = 0

    @property
    def sentence(self) -> str:
        shifts = counted(abs(self.damage), "more shift" if self.damage > 0 else "fewer shift")
        attacking = {f"{signed(self.bonus)} to hit": self.bonus, shifts: self.damage}
        attacking[f"{self.piercing} more piercing"] = self.piercing
        defending = {f"{signed(self.defence)} to defend": self.defence, f"{self.armour} more armour": self.armour}
        clauses = [
            f"{' and '.join(gains)} {preposition} {self._attacks}"
            for preposition, effects in (("on", attacking), ("against", defending))
            if (gains := [words for words, amount in effects.items() if amount])
        ]
        if self.skill and self.skill_bonus:
            clauses.append(f"{signed(self.skill_bonus)} on {self.skill} rolls")
        return "; ".join(clauses) or "Changes no figure"

    @property
    def _attacks(self) -> str:
        when = set(self.when)
        if when & {When.FOCUS, When.SUPPRESS}:
            when.discard(When.FIREARM)
        kinds = [words for condition, words in _ATTACKS.items() if condition in when]
        if len(kinds) > 1:
            return f"no attack, since none is both {kinds[0]} and {kinds[1]}"
        attacks = kinds[0] if kinds else "attacks"
        article = "an" if self.weapon[:1].lower() in tuple("aeiou") else "a"
        return f"{attacks} with {article} {self.weapon}" if self.weapon else attacks if kinds else "all attacks"
