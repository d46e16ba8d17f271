"""A record's fields as a prompt's options, so that a phone can fill in any move's form or an attack's aim."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Generic, NamedTuple

import attrs

from pyrules.core.fields import Choice, Flag, Kind, Many, Maybe, Text, Whole
from pyrules.core.records import Part, R, Record, fields_of
from pyrules.table.prompts import Deed, Look, Menu, Offer

#: A longer list is folded away under what is chosen.
_MAX_CHOICES_IN_VIEW = 8


class Wording(NamedTuple):
    """What a game, or a move, says of a form beyond its fields' own declarations. All are by a field's key."""

    #: A field's label, and under "key=value" that of one of its values.
    labels: Mapping[str, str] = {}
    #: The only values to offer, where the field would allow more.
    offered: Mapping[str, Sequence[object]] = {}
    #: The values to offer, each with its label. A field that is left with none is not asked.
    choices: Mapping[str, Mapping[str, str]] = {}
    #: The values that are out of reach, as "path=value".
    forbidden: Iterable[str] = ()
    #: What a field that is left empty comes to.
    placeholders: Mapping[str, object] = {}


class Questions(Generic[R]):
    """Adds a group to a menu for each field that is asked. Every option passes a changed record to `keep`."""

    def __init__(self, menu: Menu, record: R, keep: Callable[[R], None], wording: Wording) -> None:
        self._menu, self._record, self._keep, self._wording = menu, record, keep, wording

    def ask(self, path: str, fold: str = "") -> None:
        """Add the options for the field at a path, such as "attack.range"."""
        *parents, key = path.split(".")
        owner: Record = reduce(getattr, parents, self._record)
        kind, value = fields_of(type(owner))[key].kind, getattr(owner, key)
        label = self._wording.labels.get(key) or kind.label
        inner = kind.inner if isinstance(kind, Maybe) else kind
        if isinstance(inner, Flag):
            offer = Offer(label, self._setter(path, not value), inner.hint, chosen=value)
            self._menu.add("", Look.CHOICES, [offer], fold=fold)
        elif (values := self._values(key, kind, inner)) is not None:
            offers = list(self._offers(path, key, value, values))
            if offers[_MAX_CHOICES_IN_VIEW:] and not fold:
                chosen = ", ".join(each.label for each in offers if each.chosen)
                label, fold = "", f"{label}: {chosen or 'none'}"
            self._menu.add(label, Look.CHOICES, offers, fold=fold)
        elif isinstance(inner, Whole):
            self._count(path, label, kind, inner, value, fold)
        elif isinstance(inner, Text):
            self._menu.add_text(label, value or "", lambda typed: self._set(path, kind.read(typed)))

    def _values(self, key: str, kind: Kind, inner: Kind) -> dict[object, str] | None:
        """Return a field's values with their labels, or None if it has too many to list."""
        labels = self._wording.labels
        if key in self._wording.choices:
            item = inner.item if isinstance(inner, Many) else inner
            return {item.read(raw): label for raw, label in self._wording.choices[key].items()}
        if isinstance(inner, Part):
            return {inner.read(name): name for name in inner.presets}
        if not isinstance(inner, Choice):
            return None
        listed = (inner.read(each) for each in self._wording.offered.get(key, list(inner.options)))
        values: dict[object, str] = {
            each: labels.get(f"{key}={each}") or inner.in_words(each).capitalize() for each in listed
        }
        if isinstance(kind, Maybe) and not self._wording.placeholders.get(key):
            return {None: kind.absent, **values}
        return values

    def _offers(self, path: str, key: str, value: object, values: Mapping[object, str]) -> Iterable[Offer]:
        shown = self._wording.placeholders.get(key) or None if value is None else value
        for each, label in values.items():
            if isinstance(value, tuple):
                toggled = tuple(other for other in values if (other in value) != (other == each))
                yield Offer(label, self._setter(path, toggled), chosen=each in value)
            else:
                is_barred = f"{path}={each}" in self._wording.forbidden
                yield Offer(label, None if is_barred else self._setter(path, each), chosen=each == shown)

    def _count(self, path: str, label: str, kind: Kind, whole: Whole, value: int | None, fold: str) -> None:
        """Add a counter. One that may be empty is emptied by stepping below its least."""
        more: Deed | None
        if value is None:
            less, more = None, self._setter(path, max(whole.low, 0))
        else:
            emptied = self._setter(path, None) if isinstance(kind, Maybe) else None
            less = self._setter(path, value - 1) if value > whole.low else emptied
            more = self._setter(path, value + 1) if value < whole.high else None
        offers = Offer("Less", less), Offer("More", more)
        self._menu.add(label, Look.COUNTER, offers, note=kind.hint, value=kind.in_words(value), fold=fold)

    def _setter(self, path: str, value: object) -> Deed:
        return lambda: self._set(path, value)

    def _set(self, path: str, value: object) -> None:
        self._keep(_with_value(self._record, path, value))


def _with_value(record: R, path: str, value: object) -> R:
    key, _, rest = path.partition(".")
    changed = _with_value(getattr(record, key), rest, value) if rest else value
    return attrs.evolve(record, **{key: changed})  # type: ignore[arg-type]
