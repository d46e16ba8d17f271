"""A firearm's rolls of bare Shoot: running dry, reloading, and aligning an accessory. `dice` is their total."""

from enum import StrEnum, auto

from pyrules.games.excommunicatis.firearms import ALIGNMENT_TN, passes, reload_tn
from pyrules.games.excommunicatis.model.gear import Weapon
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario
from pyrules.games.excommunicatis.resolve import STYLE_SHIFTS

# After this many failed rolls, the GM may call the character out of ammunition.
RELOADS_CARRIED = 4


class Reloaded(StrEnum):
    """How long a reload takes."""

    AT_ONCE = auto()
    ONE_ROUND = auto()
    TWO_ROUNDS = auto()

    @property
    def rounds(self) -> int:
        return list(Reloaded).index(self)


class Aligned(StrEnum):
    MISALIGNED = auto()
    FOR_THE_ROUND = auto()
    FOR_GOOD = auto()


def must_reload(scenario: ExcommunicatisScenario, dice: int) -> bool:
    """The roll after a round of firing."""
    return not passes(scenario.attacker.shoot, dice, reload_tn(scenario).amount)


def reloading(weapon: Weapon, shoot: int, dice: int) -> Reloaded:
    """The quick or the slow reload. Nothing is being fired, so the weapon's own reload TN stands."""
    passed = passes(shoot, dice, weapon.reload_tn)
    if weapon.reloads_quickly:
        return Reloaded.AT_ONCE if passed else Reloaded.ONE_ROUND
    return Reloaded.ONE_ROUND if passed else Reloaded.TWO_ROUNDS


def aligning(shoot: int, dice: int) -> Aligned:
    if passes(shoot, dice, ALIGNMENT_TN + STYLE_SHIFTS):
        return Aligned.FOR_GOOD
    return Aligned.FOR_THE_ROUND if passes(shoot, dice, ALIGNMENT_TN) else Aligned.MISALIGNED
