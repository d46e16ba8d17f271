"""Two scenarios of one game side by side: what differs in them, and what that does to the odds."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from pyrules.contracts.measures import Figures, Measure
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Kind, Maybe
from pyrules.core.records import Record, fields_of
from pyrules.rulesets import ruleset
from pyrules.scenario import odds


class Difference(NamedTuple):
    label: str
    pinned: str
    current: str


class Side(NamedTuple):
    """One attack's figures, or the reason why it has none."""

    figures: Figures
    refusal: str = ""


class Comparison(NamedTuple):
    pinned: Side
    current: Side
    differences: tuple[Difference, ...]

    @property
    def measures(self) -> list[Measure]:
        """Those that are not nought on both sides."""
        sides = self.pinned.figures, self.current.figures
        return [measure for measure in sides[0] or sides[1] if any(side.get(measure) for side in sides)]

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
    return Comparison(_side(pinned), _side(current), tuple(_differences(pinned, current)))


def _side(scenario: Scenario) -> Side:
    try:
        result = odds(scenario)
    except ImpossibleError as error:
        return Side({}, error.reason)
    labels = ruleset(scenario.ruleset).labels
    chances = {Measure(name, labels[name]): chance for name, chance in result.chances.items()}
    return Side(chances | {Measure(f"mean_{name}", labels[name]): result.mean(name) for name in result.amounts})


def _differences(pinned: Record, current: Record, path: tuple[str, ...] = ()) -> Iterator[Difference]:
    for key, field in fields_of(type(pinned)).items():
        before, after = getattr(pinned, key), getattr(current, key)
        if before == after or key == "notes":
            continue
        labels = path if key == "name" and path else (*path, field.kind.label)
        if isinstance(before, Record) and isinstance(after, Record):
            yield from _differences(before, after, labels)
        else:
            yield Difference(" › ".join(labels), _written(field.kind, before), _written(field.kind, after))


def _written(kind: Kind, value: object) -> str:
    if value is None and isinstance(kind, Maybe):
        return kind.absent.lower()
    if isinstance(value, Record) and value.name:
        return value.name
    return _plain(kind.write(value))


def _plain(value: object) -> str:
    match value:
        case bool():
            return "yes" if value else "no"
        case int():
            return str(value).replace("-", "−")
        case list():
            return ", ".join(map(_plain, value)) or "none"
        case dict():
            return ", ".join(f"{key} {_plain(item)}" for key, item in value.items()) or "no figures"
        case _:
            return str(value) or "none"
