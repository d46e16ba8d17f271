"""A draft's controls, chosen by the kind of each field."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Protocol, TypeVar, runtime_checkable

from pyrules.core.errors import MalformedError
from pyrules.core.fields import Choice, Flag, Kind, Many, Maybe, Ratings, Whole
from pyrules.core.records import Gear, JsonObject, Part, Record, fields_of
from web.ui import controls
from web.ui import html as h
from web.ui.controls import Control, Option
from web.ui.draft import CUSTOM, Draft, Pickers, Slot, kind_of, same
from web.ui.widgets import button, icon_button, list_button

#: With more of its own gear of one kind than this, a table reaches it through the picker's search.
MAX_LISTED = 100
_UNFINISHED = ("", "+", "-", "−")

T = TypeVar("T")


@runtime_checkable
class _Worded(Protocol):
    @property
    def sentence(self) -> str: ...


def read_back(item: Record) -> tuple[str, str]:
    """The title of a list's item, and its `sentence` if it has one."""
    return item.name or "Unnamed", item.sentence if isinstance(item, _Worded) else ""


class Form:
    def __init__(self, to: str, draft: Draft[Record], pickers: Pickers, typing: str | None = None) -> None:
        self.to = to
        self.draft = draft
        self.pickers = pickers
        #: The draft's errors, but for a field that is still being typed.
        self.errors = {
            path: cause
            for path, cause in draft.errors.items()
            if path != typing or str(draft.value(path)).strip() not in _UNFINISHED
        }
        # The rest is for the caller to set. Each is looked up by key path, and then by the path's last key.
        #: Words for a field ("spend"), or for one of its values ("spend=crit"), in place of the declared ones.
        self.labels: Mapping[str, str] = {}
        #: The values that a list, a set of ratings or a word offers, or that go with a ticked one ("immune=normal").
        self.offered: Mapping[str, Sequence[object]] = {}
        #: The only values that a field may have, each with its label. A field with none is left out.
        self.choices: Mapping[str, Mapping[str, str]] = {}
        #: What an empty optional number stands for.
        self.placeholders: Mapping[str, object] = {}
        #: Why a value ("attack.action=aimed") is forbidden.
        self.forbidden: Mapping[str, str] = {}
        #: The parts that stand under a heading of their own, so that their pickers need not repeat it.
        self.headed: Sequence[str] = ()
        #: The title of a list's item, and the line under it.
        self.describe: Callable[[Record], tuple[str, str]] = read_back

    def fields(self, *paths: str) -> h.Element:
        return h.div(".fields")[map(self.control, paths)]

    def basis(self, *paths: str) -> object:
        """All that the controls at and within these paths are drawn from. While it stays equal, so do they."""

        def bearing(settings: Mapping[str, object]) -> dict[str, object]:
            return {path: each for path, each in settings.items() if "." not in path or path.startswith(paths)}

        values = repr([self.draft.value(path) for path in paths])  # As text, since 1 equals True and 1.0.
        settings = map(bearing, (self.errors, self.labels, self.offered, self.placeholders, self.forbidden))
        return self.to, self.pickers.game, self.pickers.revision, self.headed, paths, values, *settings

    def paths(self, part: str = "") -> list[str]:
        """The paths directly within a part, with its name and notes last."""
        inner = self.part(part).record if part else self.draft.type
        keys = sorted(fields_of(inner), key=lambda key: key in ("name", "notes"))
        return [f"{part}.{key}" for key in keys] if part else keys

    def part(self, path: str) -> Part:
        part = self.draft.slots[path].part
        assert part, f"{path} is a plain field"
        return part

    def whole(self, part: str = "", skip: Iterable[str] = ()) -> list[str]:
        """Every path within a part, each present inner part followed by its own fields."""
        paths = []
        for path in self.paths(part):
            if path not in skip:
                paths += [path, *(self.whole(path, skip) if self.has_part(path) else ())]
        return paths

    def has_part(self, path: str) -> bool:
        return bool(self.draft.slots[path].part) and self.draft.value(path) is not None

    def label(self, path: str) -> str:
        slot = self.draft.slot(path)
        return self._setting(self.labels, path) or (slot.field.kind.label if slot else path)

    def changes(self, paths: Iterable[str]) -> list[str]:
        """In words, each of these flags, choices, numbers and lists of records that is not at its default."""
        words = []
        for path in paths:
            slot, value = self.draft.slots[path], self.draft.value(path)
            if str(value) == str(slot.default) or value in ("", None):
                continue
            match slot.kind:
                case Flag():
                    words.append(self.label(path))
                case Choice() | Whole():
                    words.append(f"{self.label(path)}: {self._option(path, str(value)).label.lower()}")
                case Many(item=Part()):
                    words.append(f"{self.label(path)}: {len(value)}")
        return words

    def control(self, path: str) -> h.Element:
        slot, value = self.draft.slots[path], self.draft.value(path)
        control = Control(self.to, path, self.label(path), slot.field.kind.hint, self.errors.get(path, ""))
        shown = "" if value is None else str(value)
        if path in self.choices:
            return _one_of(control, slot, self.choices[path], value)
        match slot.kind:
            case Whole(usual=(_, *_)) as whole:
                return _usual_values(control, slot, whole, shown)
            case Whole() as whole:
                return self._number(control, slot, whole, shown)
            case Flag():
                return controls.checkbox(control, bool(value))
            case Choice() as choice:
                return self._choice(control, slot, choice, shown)
            case Many(item=Part(), most=most):
                return self._records(control, most)
            case Many() as many:
                return self._list(control, many, tuple(map(str, value)))
            case Ratings() as ratings:
                return self._ratings(control, ratings, value)
            case Part() as part:
                return self._picker(control, slot, part, value)
            case _:
                return controls.text_field(control, shown, self._offered(path))

    def rows(self, path: str) -> h.Node:
        """The items of a list of records, each of which opens in a sheet."""
        part = self.draft.slots[path].item
        assert part, f"{path} is no list of records"
        rows = [
            list_button(*self.describe(part.read(item)), "items.open", f"{self.to} {path} {place}")
            for place, item in enumerate(self.draft.value(path))
        ]
        return bool(rows) and h.div(".list")[rows]

    def _records(self, control: Control, most: int) -> h.Element:
        add = button(f"Add to {control.label.lower()}", "items.add", f"{self.to} {control.name}", symbol="add")
        is_full = len(self.draft.value(control.name)) >= most
        return controls.group(control, [self.rows(control.name), h.small[f"At most {most}."] if is_full else add])

    @staticmethod
    def _setting(settings: Mapping[str, T], path: str) -> T | None:
        return settings.get(path) or settings.get(path.rpartition(".")[2])

    def _offered(self, path: str) -> tuple[str, ...]:
        return tuple(map(str, self._setting(self.offered, path) or ()))

    def _option(self, path: str, value: str) -> Option:
        label = self._setting(self.labels, f"{path}={value}") or _declared_label(self.draft.slots[path].kind, value)
        return Option(value, label, self.forbidden.get(f"{path}={value}", ""))

    def _number(self, control: Control, slot: Slot, whole: Whole, value: str) -> h.Element:
        kind = slot.field.kind
        absent = kind.absent if isinstance(kind, Maybe) else ""
        placeholder = str(self._setting(self.placeholders, control.name) or absent)
        if absent and not value and (start := self._start(control.name)):
            return controls.radios(control, (Option("", absent), start), "")
        clear = f"Back to {absent.lower()}" if value and absent not in ("", "None") else ""
        return controls.stepper(control, value, whole.low, whole.high, placeholder, clear)

    def _start(self, path: str) -> Option | None:
        """Return the choice that gives an empty number its first value, if `labels` has one ("tn=2")."""
        prefix = f"{path.rpartition('.')[2]}="
        starts = (Option(key.removeprefix(prefix), self.labels[key]) for key in self.labels if key.startswith(prefix))
        return next(starts, None)

    def _choice(self, control: Control, slot: Slot, choice: Choice, value: str) -> h.Element:
        """Radio buttons for the values that are `offered`, and for the absent one unless it has a placeholder."""
        value = value or str(self._setting(self.placeholders, control.name) or "")
        offered = self._offered(control.name)
        values = [option.value for option in choice.options if not offered or option in (*offered, value)]
        options = [self._option(control.name, option) for option in values]
        if isinstance(slot.field.kind, Maybe) and not self._setting(self.placeholders, control.name):
            options.insert(0, Option("", slot.field.kind.absent))
        return controls.radios(control, tuple(options), value)

    def _list(self, control: Control, many: Many, values: tuple[str, ...]) -> h.Element:
        offered = tuple(map(str, many.item.options)) if isinstance(many.item, Choice) else self._offered(control.name)
        if not offered:
            text = "; ".join([*values, ""]) if any("," in value for value in values) else ", ".join(values)
            text = typed if isinstance(typed := self.draft.value(control.name), str) else text
            hint = f"Separate them with {'semicolons' if ';' in text else 'commas'}"
            return controls.text_field(control._replace(hint=hint), text)
        if isinstance(many.item, Whole) and offered == _up_to(len(offered)):
            # A run of numbers goes on to one past the highest that is chosen.
            offered = _up_to(min(max([len(offered), *(int(value) + 1 for value in values)]), many.item.high))
        others = (Counter(values) - Counter(offered)).elements()
        options = tuple(self._option(control.name, item) for item in (*offered, *others))
        companions = (each for value in values for each in self._offered(f"{control.name}={value}"))
        return controls.chips(control, options, values, next((each for each in companions if each not in values), ""))

    def _ratings(self, control: Control, ratings: Ratings, values: Mapping[str, object]) -> h.Element:
        def rating(word: str) -> h.Element:
            path = f"{control.name}.{word}"
            one = Control(self.to, path, ratings.label_of(word), error=self.errors.get(path, ""))
            return controls.stepper(one, str(values.get(word, 0)), ratings.rating.low, ratings.rating.high)

        return h.fragment[map(rating, dict.fromkeys([*self._offered(control.name), *values]))]

    def _picker(self, control: Control, slot: Slot, part: Part, figures: JsonObject | None) -> h.Element:
        figures = figures and self.pickers.without_situation(figures)
        listing = self.pickers.listing(part, control.name)
        options = [Option(offer.value, offer.name, group=offer.group) for offer in listing.offers.values()]
        if not slot.default:
            options.insert(0, Option("", self._setting(self.labels, f"{control.name}=") or "None"))
        name = (figures or {}).get("name")
        named = listing.named(name)
        alike = (offer for offer in named if same(part, self.pickers.without_situation(offer.figures), figures))
        value = next((offer.value for offer in alike), CUSTOM)
        if figures is None or (not figures and slot.default == {}):
            value = ""
        custom = f"{name} (changed)" if named else name
        options.append(Option(CUSTOM, custom) if value == CUSTOM and custom else self._option(control.name, CUSTOM))
        notes = _about(part, figures) if part.presets and figures else ""
        unlisted = listing.unlisted
        control = control._replace(hint=f"Search for your table's {unlisted:,}. {notes}" if unlisted else notes)
        if control.name in self.headed:
            control = control._replace(label="Preset" if issubclass(part.record, Gear) else "Who")
        search = _search_button(self.to, self.pickers.game, part, control.name)
        return controls.select(control, tuple(options), value, search)


@lru_cache(maxsize=256)
def _declared_label(kind: Kind, value: str) -> str:
    is_option = isinstance(kind, Choice) and value in tuple(kind.options)
    words = kind.in_words(kind.read(value)) if is_option else value
    # A die, such as d8, keeps its small letter.
    return words if words[1:].isdigit() else words[:1].upper() + words[1:]


def _about(part: Part, figures: JsonObject) -> str:
    """Return the line under a picker: what the gear does if it can say so, and otherwise its notes."""
    with suppress(MalformedError):
        if hasattr(part.record, "sentence"):
            return read_back(part.read(figures))[1]
    return str(figures.get("notes", ""))


def _one_of(control: Control, slot: Slot, choices: Mapping[str, str], value: Iterable[object]) -> h.Element:
    options = tuple(Option(*each) for each in choices.items())
    if not options:
        return h.fragment
    if isinstance(slot.kind, Many):
        return controls.chips(control, options, tuple(map(str, value)))
    return controls.select(control, options, str(value))


def _usual_values(control: Control, slot: Slot, whole: Whole, value: str) -> h.Element:
    values = sorted({*whole.usual, *([int(value)] if value.isdecimal() else [])})
    options = [Option(str(each), whole.in_words(each).capitalize()) for each in values]
    if isinstance(slot.field.kind, Maybe):
        options.insert(0, Option("", slot.field.kind.absent))
    return controls.select(control, tuple(options), value)


def _up_to(last: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, last + 1)))


@cache
def _search_button(to: str, game: str, part: Part, path: str) -> h.Element | None:
    if not issubclass(part.record, Gear):
        return None
    return icon_button("search", f"Search: {part.label}", "picker.open", f"{to} {game} {kind_of(part)} {path}")
