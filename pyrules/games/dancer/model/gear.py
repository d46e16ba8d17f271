"""Weapons, armour, shields and cover."""

from enum import StrEnum
from typing import Annotated, Any

import attrs

from pyrules.core.errors import MalformedError
from pyrules.core.fields import Choice, Flag, Labelled, Maybe, Signed, Whole, whole_number
from pyrules.core.records import Gear

MAX_PENALTY = 3


class WeaponKind(StrEnum):
    """Whether a weapon shoots or strikes."""

    RANGED = "ranged"
    MELEE = "melee"


class Range(StrEnum):
    """A range band, the nearest first."""

    CLOSE = "close"
    SHORT = "short"
    LONG = "long"
    EXTREME = "extreme"

    def bands_past(self, other: "Range") -> int:
        """Return how many bands further away this is than the other."""
        return _BANDS[self] - _BANDS[other]


_BANDS = {band: place for place, band in enumerate(Range)}


class Autofire(StrEnum):
    """The ammunition class of an automatic weapon."""

    S = "S"
    M = "M"
    L = "L"


class PopOut(StrEnum):
    """The kind of shot for which someone comes out of cover."""

    QUICK = "quick"
    NORMAL = "normal"
    AIMED = "aimed"


class Die(Labelled):
    """The size of a die."""

    D6 = "6", "d6"
    D8 = "8", "d8"
    D10 = "10", "d10"
    D12 = "12", "d12"


class DieSize(Choice):
    """A die, which JSON holds as its number of sides. "d8" reads as 8."""

    def __init__(self, label: str, hint: str = "") -> None:
        super().__init__(label, Die, hint)

    def read(self, raw: object) -> StrEnum:
        sides = raw.strip().lower().removeprefix("d") if isinstance(raw, str) else raw
        return super().read(str(whole_number(sides)))

    def write(self, value: StrEnum) -> Any:
        return int(value)


@attrs.frozen(kw_only=True)
class Weapon(Gear):
    """A weapon's figures."""

    kind: Annotated[WeaponKind, Choice("Kind", WeaponKind)] = WeaponKind.RANGED
    damage: Annotated[int, Whole("Damage", low=1)]
    crit: Annotated[int | None, Maybe(Whole("Crit rating", low=1))] = None
    bonus: Annotated[int, Signed("Bonus dice")] = 0
    piercing: Annotated[int, Whole("Armour piercing")] = 0
    range: Annotated[Range, Choice("Weapon's range", Range)] = Range.SHORT
    autofire: Annotated[Autofire | None, Maybe(Choice("Autofire", Autofire))] = None
    light: Annotated[bool, Flag("Light")] = False
    unarmed: Annotated[bool, Flag("Unarmed")] = False
    stun: Annotated[bool, Flag("Stun")] = False
    die: Annotated[Die, DieSize("Size of the bonus dice", "d8 Advanced, d10 First-come, d12 Portal Builder")] = Die.D6
    blast: Annotated[int | None, Maybe(Whole("Blast power", low=1))] = None
    uses: Annotated[int | None, Maybe(Whole("Uses left"), "Unlimited")] = None

    def __attrs_post_init__(self) -> None:
        if self.unarmed and not self.is_melee:
            raise MalformedError("only a melee weapon can be unarmed", "unarmed")

    @property
    def is_melee(self) -> bool:
        """Whether it is a melee weapon."""
        return self.kind is WeaponKind.MELEE

    @property
    def explodes(self) -> bool:
        """Whether it is thrown or fired, and has a blast."""
        return self.blast is not None and not self.is_melee

    @property
    def crit_cost(self) -> int | None:
        """The successes that a critical injury costs, or None if this weapon cannot inflict one."""
        return None if self.stun else self.crit


@attrs.frozen(kw_only=True)
class Armour(Gear):
    """An armour's figures. `rules/armour.py` applies them, and says how to add a feature."""

    dr: Annotated[int, Whole("Damage reduction")] = 0
    ranged_weak: Annotated[bool, Flag("Ranged-weak")] = False
    animate: Annotated[bool, Flag("Animate")] = False

    @property
    def sentence(self) -> str:
        """What the armour does, in a player's words."""
        stops = f"Stops {self.dr or 'no'} damage"
        if self.ranged_weak and self.dr:
            stops += ", but less of a shot"
        return f"{stops}. It is animate" if self.animate else stops


@attrs.frozen(kw_only=True)
class Shield(Gear):
    """A shield's figures, both when it is used to parry and when it is used as cover."""

    defence: Annotated[int, Whole("Defence dice")] = 0
    penalty: Annotated[int, Whole("Penalty as cover", high=MAX_PENALTY)] = 0
    dr: Annotated[int, Whole("Reduction as cover")] = 0


@attrs.frozen(kw_only=True)
class Cover(Gear):
    """What a target is behind."""

    penalty: Annotated[int, Whole("Dice penalty", high=MAX_PENALTY)] = 0
    dr: Annotated[int, Whole("Damage reduction", hint="By what it is made of: cloth 0, a chair 1, stone 2")] = 0
    complete: Annotated[bool, Flag("Complete cover")] = False
    pop_out: Annotated[PopOut | None, Maybe(Choice("Target pops out to shoot", PopOut), "No")] = None
