"""Toss: throw some coins, and any head is a hit. It has the odds, and no other feature."""

from fractions import Fraction
from typing import Annotated, ClassVar

import attrs

from pyrules.contracts.ruleset import Game, Scenario
from pyrules.core.facts import Line, Words
from pyrules.core.fields import Whole
from pyrules.core.odds import Odds
from pyrules.core.records import Gear, Part, Record


@attrs.frozen(kw_only=True)
class Tosser(Record):
    coins: Annotated[int, Whole("Coins")] = 1


@attrs.frozen(kw_only=True)
class Weapon(Gear):
    damage: Annotated[int, Whole("Damage", low=1)] = 1


@attrs.frozen(kw_only=True)
class Toss(Scenario):
    ruleset: ClassVar[str] = "toss"

    attacker: Annotated[Tosser, Part("Attacker", Tosser)] = Tosser()
    weapon: Annotated[Weapon, Part("Weapon", Weapon)] = Weapon()
    target: Annotated[Tosser, Part("Target", Tosser)] = Tosser()
    target_weapon: Annotated[Weapon, Part("Target's weapon", Weapon)] = Weapon()


def odds(toss: Toss) -> Odds:
    miss = Fraction(1, 2**toss.attacker.coins)
    reason = Line(Words("Any head is a hit", "heads"))
    return Odds({"hit": 1 - miss}, {"damage": {0: miss, toss.weapon.damage: 1 - miss}}, (reason,))


RULESET = Game(
    key=Toss.ruleset,
    scenario=Toss,
    example={},
    labels={"hit": "Hit", "damage": "Damage"},
    check=lambda _: None,
    odds=odds,
)
