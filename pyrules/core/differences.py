"""What differs between two records of one kind, in the page's words. Each value is worded by `Kind.in_words`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyrules.core.fields import Kind
from pyrules.core.records import Record, values_of

_MAX_NAMED = 3


class Difference(NamedTuple):
    """One field's label, with its old and new values in words."""

    label: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.label}: " + ("changed" if self.before == self.after else f"{self.before} → {self.after}")


def differences(before: Record, after: Record, *, deep: bool = True) -> Iterator[Difference]:
    """Yield each field that differs. With `deep` a part gives its own fields, as "Weapon › Damage", else its name."""
    for (field, old), (_, new) in zip(values_of(before), values_of(after), strict=True):
        if old == new:
            continue
        if deep:
            yield from field_differences(field.kind, old, new)
        else:
            yield _difference(field.kind, old, new)


def field_differences(kind: Kind, old: object, new: object) -> Iterator[Difference]:
    """Yield what differs between two values of one field, down to the fields of any records that they hold."""
    if isinstance(old, Record) and isinstance(new, Record):
        for inner in differences(old, new):
            yield inner._replace(label=kind.label if inner.label == "Name" else f"{kind.label} › {inner.label}")
        return
    whole = _difference(kind, old, new)
    olds, news = _named_items(old), _named_items(new)
    within = [
        inner._replace(label=f"{title} › {inner.label}")
        for title, item in olds.items()
        if title in news
        for inner in differences(item, news[title])
    ]
    if whole.before != whole.after or (old != new and not within):
        yield whole
    yield from within


def first_few(changes: Sequence[Difference]) -> str:
    """Return the first differences in words, and how many more there are."""
    more = f", and {len(changes) - _MAX_NAMED} more" if changes[_MAX_NAMED:] else ""
    return ", ".join(map(str, changes[:_MAX_NAMED])) + more


def _difference(kind: Kind, old: object, new: object) -> Difference:
    return Difference(kind.label, kind.in_words(old), kind.in_words(new))


def _named_items(value: object) -> dict[str, Record]:
    """Return the named records of a list by their titles. A second Knife is "Knife (2)"."""
    items, seen = {}, Counter[str]()
    for item in value if isinstance(value, tuple) else ():
        if isinstance(item, Record) and item.name:
            seen[item.name] += 1
            items[item.name if seen[item.name] == 1 else f"{item.name} ({seen[item.name]})"] = item
    return items
