"""What differs between two records of one kind, in words."""

from collections.abc import Iterator
from typing import NamedTuple

from pyrules.core.fields import Kind, Maybe
from pyrules.core.records import Record, values_of


class Difference(NamedTuple):
    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label}: " + ("changed" if self.before == self.after else f"{self.before} → {self.after}")


def differences(before: Record, after: Record, *, deep: bool = True) -> Iterator[Difference]:
    """Each field that differs. With `deep` a part gives its own fields, as "Weapon › Damage", and else its name."""
    for (field, old), (_, new) in zip(values_of(before), values_of(after), strict=True):
        label = field.kind.label
        if old == new:
            continue
        if deep and isinstance(old, Record) and isinstance(new, Record):
            for inner in differences(old, new):
                yield inner._replace(label=label if inner.label == "Name" else f"{label} › {inner.label}")
        elif deep and (pairs := _namesakes(old, new)):
            for mine, theirs in pairs:
                yield from (each._replace(label=f"{mine.name} › {each.label}") for each in differences(mine, theirs))
        else:
            yield Difference(label, _written(field.kind, old), _written(field.kind, new))


def _namesakes(old: object, new: object) -> list[tuple[Record, Record]]:
    """The records of two lists side by side, if the lists have the same names."""
    if not (isinstance(old, tuple) and isinstance(new, tuple) and len(old) == len(new)):
        return []
    pairs = list(zip(old, new, strict=True))
    return pairs if all(isinstance(mine, Record) and mine.name and mine.name == its.name for mine, its in pairs) else []


def _written(kind: Kind, value: object) -> str:
    match value:
        case None | () | "":
            return kind.absent.lower() if isinstance(kind, Maybe) else "none"
        case bool():
            return "yes" if value else "no"
        case int():
            return str(value).replace("-", "−")
        case Record():
            return value.name or "custom"
        case (str(word), int(rating)):
            return f"{word} {rating}"
        case tuple():
            return ", ".join(_written(kind, item) for item in value)
        case _:
            return str(value)
