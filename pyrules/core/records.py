"""Records: frozen classes of declared fields, read from and written to JSON objects."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import cache
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

import attrs

from pyrules.core.errors import MalformedError
from pyrules.core.fields import MAX_NOTES, Kind, Text
from pyrules.core.text import fold, mid_sentence, quote, shorten, suggest

JsonObject = dict[str, Any]
Presets = Mapping[str, JsonObject]

_THAWED = {"__init__": object.__init__, "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}


@attrs.frozen(kw_only=True)
class Record:
    """The base of every value that is read from and written to JSON.

    A check across fields goes in `__attrs_post_init__`, and raises MalformedError with the field's key.
    """

    #: Other words that are read as one of its keys.
    aliases: ClassVar[Mapping[str, str]] = {}

    name: Annotated[str, Text("Name")] = ""


@attrs.frozen(kw_only=True)
class Gear(Record):
    """A weapon, armour or other item that the armoury can hold."""

    notes: Annotated[str, Text("Notes", hint="Features that do not change an attack", longest=MAX_NOTES)] = ""


R = TypeVar("R", bound=Record)
T = TypeVar("T", bound=attrs.AttrsInstance)


class Field(NamedTuple):
    """One declared field of a record."""

    key: str
    kind: Kind
    default: Any

    @property
    def required(self) -> bool:
        """Whether it has no default."""
        return self.default is attrs.NOTHING


def fields_of(record: type[Record]) -> dict[str, Field]:
    """Return a record type's fields, by key."""
    return _declared_fields(cast(type, record))


@cache
def _declared_fields(record: type) -> dict[str, Field]:
    return {field.name: Field(field.name, field.type.__metadata__[0], field.default) for field in attrs.fields(record)}


def usual_part(record: type[Record], key: str) -> Record:
    """Return the record that a field holds by default, such as a scenario's rulings."""
    return cast(Record, fields_of(record)[key].default)


def values_of(record: Record) -> Iterator[tuple[Field, object]]:
    """Yield each field of a record with its value."""
    return ((field, getattr(record, key)) for key, field in fields_of(type(record)).items())


def values_except(shape: type[Record], *ignored: str) -> Callable[[Record], Hashable]:
    """Return a function that gives all of a record's values but those. A new field counts until it is listed.

    It is compiled because `operator.attrgetter` takes three times as long in the browser.
    """
    values = "".join(f"record.{key}, " for key in fields_of(shape) if key not in ignored)
    return cast(Callable[[Record], Hashable], eval(f"lambda record: ({values})"))


def missing_slots(base: type[Record], mixin: type[Record]) -> tuple[str, ...]:
    """Return the fields of a mixin that have no slot in the base.

    attrs makes no slot for an inherited field, and a record whose fields all have one is copied twice as fast.
    """
    return tuple(key for key in fields_of(mixin) if not isinstance(getattr(base, key, None), MemberDescriptorType))


@cache
def copier(source: type, shape: type[T]) -> Callable[[object, Mapping[str, object]], T]:
    """Return a function that copies the fields which `source` shares with `shape` into a new `shape`, with any changes.

    A frozen class sets each field through a slow call. The function fills a mutable subclass instead, and then freezes
    it. It is compiled because a simulation takes half as long again with a loop over the fields, and twice as long with
    the constructor.
    """
    thawed = type(shape.__name__, (shape,), {"__slots__": (), **_THAWED})
    shared, fields = attrs.fields_dict(source), attrs.fields_dict(shape)
    lines = [
        "new = thawed()",
        *(f"new.{key} = " + (f"old.{key}" if key in shared else f"fields[{key!r}].default") for key in fields),
        "for key in changes: setattr(new, key, changes[key])",
        "new.__class__ = shape",
        *(["new.__attrs_post_init__()"] if hasattr(shape, "__attrs_post_init__") else []),
        "return new",
    ]
    names: JsonObject = {"thawed": thawed, "shape": shape, "fields": fields}
    exec("def copy(old, changes):\n " + "\n ".join(lines), names)
    return cast(Callable[[object, Mapping[str, object]], T], names["copy"])


if TYPE_CHECKING:
    # The type checker knows the keywords that this one takes.
    from attrs import evolve as evolve
else:

    def evolve(frozen, /, **changes):
        """Return a copy with some fields changed, as `attrs.evolve` does but faster."""
        shape = type(frozen)
        return copier(shape, shape)(frozen, changes)


def _respelled(record: type[Record], key: str) -> str:
    plain = fold(key).replace(" ", "_")
    return record.aliases.get(plain, plain)


def read_record(record: type[R], raw: object) -> R:
    """Read a record from a JSON object. Raises MalformedError, with the key of the field at fault."""
    if not isinstance(raw, Mapping):
        raise MalformedError(f"must be an object, not {quote(raw)}")
    fields = fields_of(record)
    values: JsonObject = {}
    for key, value in raw.items():
        field = fields.get(key) or fields.get(_respelled(record, str(key)))
        if field is None:
            raise MalformedError(f"unknown key; {suggest(str(key), fields)}", shorten(str(key)) or '""')
        if field.key in values:
            raise MalformedError("given twice", field.key)
        try:
            absent = value is None and isinstance(field.kind, Part) and not field.required
            values[field.key] = field.default if absent else field.kind.read(value)
        except MalformedError as error:
            raise error.within(field.key) from None
    for field in fields.values():
        if field.required and field.key not in values:
            raise MalformedError("is required", field.key)
    return record(**values)


def write_record(record: Record, *, defaults: bool = False) -> JsonObject:
    """Return the record as JSON. Values that are the default are left out, unless `defaults` asks for them."""
    return {
        field.key: field.kind.write(value) for field, value in values_of(record) if defaults or value != field.default
    }


class Part(Kind):
    """A record inside another. The name of one of its `presets` may stand for it."""

    def __init__(
        self, label: str, record: type[Record], presets: Presets | None = None, fresh: JsonObject | None = None
    ) -> None:
        super().__init__(label)
        self.record = record
        self.presets = presets or {}
        #: What a form starts a new one with, where the defaults would make no sense.
        self.fresh = fresh or {}
        self._names = {fold(name): name for name in self.presets}

    def preset(self, name: str) -> JsonObject:
        """Return the figures of the preset with this name. Raises MalformedError if there is none."""
        known = self._names.get(fold(name))
        if known is None:
            raise MalformedError(f"unknown preset {quote(name)}; {suggest(name, self.presets)}")
        return {"name": known, **self.presets[known]}

    def read(self, raw: object) -> Record:
        if not (isinstance(raw, str) and self.presets):
            return read_record(self.record, raw)
        figures = self.preset(raw)
        try:
            return read_record(self.record, figures)
        except MalformedError as error:
            known = ", ".join(f"{key} {value}" for key, value in figures.items() if key not in ("name", "notes"))
            cause = f"{error.cause}; {figures['name']} has only {known}, so write it as an object with the rest"
            raise MalformedError(cause, error.key) from None

    def write(self, value: Record) -> JsonObject:
        return write_record(value)

    def in_words(self, value: Record) -> str:
        """Return the record's name, or else a list of its fields that are not at their default."""
        if value.name:
            return value.name
        changed = (
            f"{mid_sentence(field.kind.label)} {field.kind.in_words(figure)}"
            for field, figure in values_of(value)
            if figure != field.default
        )
        return ", ".join(changed) or "none"


P = ParamSpec("P")


def part_changer(key: str, _part: Callable[P, Record]) -> Callable[Concatenate[R, P], R]:
    """Return a function such as `with_attack(scenario, action=…)`, which changes fields in one part of a record.

    `_part` is that part's class, which lets mypy check the keywords.
    """

    def change(record: R, /, *_: P.args, **values: P.kwargs) -> R:
        return evolve(record, **{key: evolve(getattr(record, key), **values)})

    return change
