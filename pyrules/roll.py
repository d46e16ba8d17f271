"""`pyrules.roll`: resolving one attack, with the choices that its scenario plans."""

from collections.abc import Mapping
from random import Random, SystemRandom

import attrs

from pyrules.contracts.rolling import GivenDice
from pyrules.core.records import JsonObject
from pyrules.rulesets import ruleset
from pyrules.scenario import ScenarioSource, read


@attrs.frozen
class Roll:
    """The result of one attack. `amounts` has the keys of `Odds.amounts`, and `happened` those of `Odds.chances`."""

    amounts: Mapping[str, int]
    happened: Mapping[str, bool]
    steps: tuple[str, ...]

    def to_json(self) -> JsonObject:
        """Return what `pyrules roll --json` prints."""
        return {"possible": True, **self.amounts, **self.happened, "steps": list(self.steps)}


def roll(
    scenario: ScenarioSource,
    *,
    dice: GivenDice | None = None,
    target_dice: GivenDice | None = None,
    seed: int | None = None,
) -> Roll:
    """Resolve one attack, and roll whatever dice are not given.

    Given dice are final, after any prayer or reroll: "6 6 1 3", or "+ 0 - +" with the coloured Fate dice first.
    Raises MalformedError for the wrong dice, and ImpossibleError if the rules forbid the attack.
    """
    checked = read(scenario)
    random = SystemRandom() if seed is None else Random(seed)
    amounts, happened, lines = ruleset(checked.ruleset).roll().roll_once(checked, dice, target_dice, random)
    return Roll(amounts, happened, tuple(map(str, lines)))
