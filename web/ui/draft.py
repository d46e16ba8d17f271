"""A record being edited. It keeps whatever was typed, good or bad, and says which fields are wrong."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any, Generic, NamedTuple, TypeVar

from pyrules.core.errors import MalformedError
from pyrules.core.fields import Choice, Flag, Kind, Many, Maybe, Ratings, Text
from pyrules.core.records import Field, JsonObject, Part, R, Record, fields_of, read_record, write_record
from pyrules.core.text import mid_sentence, shorten

#: A picker's value for figures that match nothing on offer.
CUSTOM = "custom"

R_co = TypeVar("R_co", bound=Record, covariant=True)


class Offer(NamedTuple):
    """One entry of a picker."""

    value: str
    name: str
    group: str
    figures: JsonObject


class Listing(NamedTuple):
    #: By value, in the order in which they are shown.
    offers: dict[str, Offer]
    #: How much of the table's own gear is left to the search.
    unlisted: int

    def named(self, name: object) -> list[Offer]:
        return [offer for offer in self.offers.values() if offer.figures.get("name", "") == (name or "")]


class Pickers(NamedTuple):
    """What one game has on offer, as forms use it."""

    game: str
    #: Differs whenever what is on offer may have changed.
    revision: object
    #: The keys that are no part of what is picked, such as a creature's stance.
    situation: Collection[str]
    #: What is on offer for a part at a key path.
    listing: Callable[[Part, str], Listing]
    pick: Callable[[Part, str], JsonObject | None]

    def without_situation(self, figures: JsonObject) -> JsonObject:
        return {key: figure for key, figure in figures.items() if key not in self.situation}


def kind_of(part: Part) -> str:
    return part.record.__name__.lower()


class Slot(NamedTuple):
    """Where a key path leads: the field, its keys in the data, and its default as JSON."""

    field: Field
    keys: tuple[str, ...]
    default: Any

    @property
    def kind(self) -> Kind:
        """The kind of value, whether or not it may be absent."""
        return self.field.kind.inner if isinstance(self.field.kind, Maybe) else self.field.kind

    @property
    def part(self) -> Part | None:
        return self.kind if isinstance(self.kind, Part) else None

    @property
    def item(self) -> Part | None:
        """What it lists, if that is records."""
        return self.kind.item if isinstance(self.kind, Many) and isinstance(self.kind.item, Part) else None


_SLOTS: dict[type[Record], dict[str, Slot]] = {}


def slots_of(record: type[Record]) -> dict[str, Slot]:
    """Every key path of a record, in the order of declaration."""
    if record not in _SLOTS:
        slots = _SLOTS[record] = {}
        for key, field in fields_of(record).items():
            slots[key] = Slot(field, (key,), None if field.required else field.kind.write(field.default))
            if part := slots[key].part:
                inner = slots_of(part.record)
                slots |= {f"{key}.{path}": slot._replace(keys=(key, *slot.keys)) for path, slot in inner.items()}
    return _SLOTS[record]


class Draft(Generic[R_co]):
    def __init__(self, record: type[R_co], data: JsonObject) -> None:
        self.type = record
        self.slots = slots_of(record)
        self.data = data
        #: The record, or None while a field is wrong.
        self.record: R_co | None = None
        #: The record with each wrong field as it last read well.
        self.last_good: R_co | None = None
        #: The cause, by key path.
        self.errors: dict[str, str] = {}
        #: What was last typed in each text field. Only that is held to a length, so longer saved text still opens.
        self._typed: dict[str, tuple[Text, str]] = {}
        #: The path that is being typed in, and the last good record before its first keystroke.
        self._typing: tuple[str, R_co | None] | None = None
        self._check()

    @staticmethod
    def of(record: R) -> "Draft[R]":
        return Draft(type(record), write_record(record))

    def sound_part(self, before: R) -> R:
        """The record with every field that reads well, and the others as they were before."""
        if isinstance(self.record, type(before)):
            return self.record
        data, earlier = self.data, write_record(before)
        for path in self.errors:
            data = _with_value_from(data, earlier, self._keys_to(path))
        with suppress(MalformedError):
            return read_record(type(before), data)
        # Some fields do not go together, so take each change that still reads.
        sound = before
        for keys in _differing(data, earlier):
            with suppress(MalformedError):
                sound = read_record(type(before), _with_value_from(write_record(sound), data, keys))
        return sound

    def _keys_to(self, path: str) -> tuple[str, ...]:
        """Return the keys of the field that holds whatever a path names, such as an item of a list."""
        while path and not self.slot(path):
            path = path.rpartition(".")[0]
        return slot.keys if (slot := self.slot(path)) else ()

    def slot(self, path: str) -> Slot | None:
        """Where a path leads. Its last key may be the user's own word for a rating, with dots in it."""
        if path in self.slots:
            return self.slots[path]
        for parent, slot in self.slots.items():
            if isinstance(ratings := slot.field.kind, Ratings) and path.startswith(f"{parent}."):
                word = path.removeprefix(f"{parent}.")
                return Slot(Field(word, ratings.rating, 0), (*slot.keys, word), 0)
        return None

    def value(self, path: str) -> Any:
        """What the field's control shows."""
        slot = self.slot(path)
        if slot is None:
            raise KeyError(path)
        parent = self.value(".".join(slot.keys[:-1])) if slot.keys[1:] else self.data
        return parent.get(slot.keys[-1], slot.default) if parent else slot.default

    def set(self, path: str, value: object) -> None:
        """Set a field. A path that the record lacks is passed over: it was typed into another game's form."""
        if slot := self.slot(path):
            self._put(slot, value)
            self._check()

    def restore(self, data: JsonObject) -> None:
        """Replace all of the data."""
        self.data = data
        self._check()

    def update(self, values: JsonObject) -> None:
        """Replace several top-level keys at once."""
        self.restore(self.data | values)

    def edit(self, path: str, value: object, pickers: Pickers, *, is_typing: bool = False) -> str:
        """Apply a control's value. If a pick replaces figures that the user had set, gives a sentence on that."""
        before = self._typing[1] if self._typing and self._typing[0] == path else self.last_good
        self._typing = (path, before) if is_typing else None
        slot = self.slot(path)
        match slot and slot.kind:
            case Part() as part if value == CUSTOM:
                value = self._customised(path, part, pickers)
            case Part() as part if isinstance(value, str):
                return self._pick(path, part, value, pickers)
            case Text() as text:
                self._typed[path] = text, str(value)
            case Many(item=Choice()) if isinstance(value, list):
                # The first may be the default, so those that stay ticked keep their order.
                value = [each for each in dict.fromkeys([*self.value(path), *value]) if each in value]
        self.set(path, value)
        if self.errors:
            # The 2 on the way to a 25 that is too high was never meant.
            self.last_good = before and self.sound_part(before)
        return ""

    def _pick(self, path: str, part: Part, value: str, pickers: Pickers) -> str:
        """Replace a part whole, so that no field survives from the one before."""
        old: JsonObject = self.value(path) or {}
        namesakes = [offer.figures for offer in pickers.listing(part, path).named(old.get("name"))]
        new = pickers.pick(part, value) or self.slots[path].default
        # What came with the last pick, such as a character's being unconscious, leaves with it.
        brought = [item for figures in namesakes for item in figures.items()]
        kept = {key: old[key] for key in old if key in pickers.situation and (key, old[key]) not in brought}
        self.set(path, kept | (new or {}) or new)
        if not old or any(same(part, old, figures | kept) for figures in namesakes):
            return ""
        was, lost = next(iter(namesakes), part.fresh), []
        for key, field in fields_of(part.record).items():
            usual = self.slots[f"{path}.{key}"].default
            figure, unsaid = old.get(key, usual), ("", was.get(key, usual), self.value(f"{path}.{key}"))
            if not any(same(field.kind, figure, other) for other in unsaid):
                lost.append(mid_sentence(field.kind.label) + _in_brackets(field.kind, figure))
        name = shorten((new or {}).get("name", "")) or "That choice"
        return f"{name} replaces what you had set: {', '.join(lost)}." if lost else ""

    def _customised(self, path: str, part: Part, pickers: Pickers) -> JsonObject:
        """The same figures without the name of what is on offer, to which the picker would go back."""
        figures: JsonObject = {"name": ""} | (self.value(path) or part.fresh)
        if pickers.listing(part, path).named(figures["name"]):
            return {key: figure for key, figure in figures.items() if key != "notes"} | {"name": ""}
        return figures

    def _put(self, slot: Slot, value: object) -> None:
        """Store a value, copying its parents, which may be presets or defaults."""
        *parents, key = slot.keys
        path = ".".join(parents)
        parent = dict((self.value(path) or {}) if parents else self.data) | {key: value}
        if parents and isinstance(self.slots[path].field.kind, Ratings) and value in (0, "0"):
            del parent[key]
        if parents:
            self._put(self.slots[path], parent)
        else:
            self.data = parent

    def _check(self) -> None:
        self.errors, self.record = {}, None
        for path, (text, typed) in self._typed.items():
            try:
                text.check_length(typed if self.value(path) == typed else "")
            except MalformedError as error:
                self.errors[path] = error.cause
        try:
            record = read_record(self.type, self.data)
        except MalformedError:
            self.errors |= _faults(self.type, self.data)
        if not self.errors:
            self.record = self.last_good = record
        elif self.last_good:
            self.last_good = self.sound_part(self.last_good)


def _with_value_from(data: JsonObject, other: JsonObject, keys: Sequence[str]) -> JsonObject:
    """Return the data with the value under these keys as it is in the other."""
    if not keys:
        return data
    key, inner = keys[0], data.get(keys[0])
    if keys[1:] and isinstance(inner, dict):
        return data | {key: _with_value_from(inner, other.get(key) or {}, keys[1:])}
    return data | {key: other[key]} if key in other else {each: data[each] for each in data if each != key}


def _differing(data: JsonObject, other: JsonObject) -> Iterator[tuple[str, ...]]:
    """Yield the keys of each value that differs, and after a part's own those within it."""
    for key in data | other:
        one, another = data.get(key), other.get(key)
        if one != another:
            yield (key,)
            if isinstance(one, dict) and isinstance(another, dict):
                yield from ((key, *keys) for keys in _differing(one, another))


def same(kind: Kind, one: object, other: object) -> bool:
    """Whether two values read alike, as "3" and 3 do."""
    try:
        return bool(one == other or kind.read(one) == kind.read(other))
    except MalformedError:
        return False


def _in_brackets(kind: Kind, figure: object) -> str:
    """Word what a control holds, to follow its label. A tick needs no words, and a wrong value has none."""
    try:
        return "" if isinstance(kind, Flag) else f" ({shorten(kind.in_words(kind.read(figure)))})"
    except MalformedError:
        return ""


def _faults(record: type[Record], data: JsonObject) -> dict[str, str]:
    """Every wrong field, where the reader stops at the first."""
    faults: dict[str, str] = {}
    for key in [key for key in fields_of(record) if key in data]:
        slot = slots_of(record)[key]
        try:
            slot.field.kind.read(data[key])
        except MalformedError as error:
            inner = _faults(slot.part.record, data[key]) if slot.part and isinstance(data[key], dict) else {}
            faults |= {f"{key}.{path}": cause for path, cause in inner.items()} or {error.within(key).key: error.cause}
    try:
        read_record(record, data)
    except MalformedError as error:
        faults.setdefault(error.key, error.cause)
    return faults
