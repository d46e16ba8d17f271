"""Two scenarios of one game side by side: what differs in them, and what that does to the odds."""

from fractions import Fraction
from typing import NamedTuple

from pyrules.common.moves import telling_measures
from pyrules.contracts.measures import Figures, Measure
from pyrules.contracts.ruleset import Scenario
from pyrules.core.differences import Difference, differences
from pyrules.core.errors import ImpossibleError
from pyrules.rulesets import ruleset
from pyrules.scenario import odds


class Assessment(NamedTuple):
    """One attack's figures, or the reason why it has none."""

    figures: Figures
    refusal: str = ""


class Comparison(NamedTuple):
    pinned: Assessment
    current: Assessment
    differences: tuple[Difference, ...]

    @property
    def measures(self) -> list[Measure]:
        return telling_measures([attack.figures for attack in (self.pinned, self.current) if not attack.refusal])

    def change(self, measure: Measure) -> str:
        """The difference between the two figures as they are written, so that the reader's own sum agrees."""
        if self.pinned.refusal or self.current.refusal:
            return "–"
        before, after = self.pinned.figures[measure], self.current.figures[measure]
        if difference := _as_written(measure, after) - _as_written(measure, before):
            size = f"{float(abs(difference)):g}%" if measure.is_chance else measure.written(abs(difference))
            return ("+" if difference > 0 else "−") + size
        return "same" if before == after else "about the same"


def _as_written(measure: Measure, value: Fraction) -> Fraction:
    """A figure that is written as a bound, such as "<0.1%", counts as the end that it is near."""
    text = measure.written(value)
    return Fraction({"<": "0", ">": "100"}.get(text[0], text.removesuffix("%")))


def compare(pinned: Scenario, current: Scenario) -> Comparison:
    found = (one for one in differences(pinned.spelled_out(), current.spelled_out()) if not one.label.endswith("Notes"))
    return Comparison(_assessed(pinned), _assessed(current), tuple(found))


def _assessed(scenario: Scenario) -> Assessment:
    try:
        result = odds(scenario)
    except ImpossibleError as error:
        return Assessment({}, error.reason)
    labels = ruleset(scenario.ruleset).labels
    chances = {Measure(name, labels[name]): chance for name, chance in result.chances.items()}
    return Assessment(chances | {Measure(f"mean_{name}", labels[name]): result.mean(name) for name in result.amounts})
