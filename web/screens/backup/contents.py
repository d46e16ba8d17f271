"""What a set of saved records holds, found by opening them all with the app's own readers."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import NamedTuple, TypeVar

from pyrules.core.errors import MalformedError
from pyrules.core.records import read_record, write_record
from pyrules.rulesets import TITLES, ruleset
from web.app.calculator import Calculator
from web.app.store import DAMAGED, REPLACED, Store
from web.app.store_merging import unit_of
from web.screens import armoury, characters, fight
from web.screens.encounters import saved as encounters

T = TypeVar("T")

_CAUSES = {
    "restore": "Before a restore or merge",
    "import": "Before an import",
    "clash": "Yours, when another tab saved first",
}


class Replaced(NamedTuple):
    """What a restore, or another tab's work, has replaced. It stays until the user discards it."""

    title: str
    made: str
    units: frozenset[str]
    #: The records that those units held. Some may have held none.
    texts: Mapping[str, str]

    def put_back(self, present: Mapping[str, str]) -> dict[str, str]:
        return {key: text for key, text in present.items() if unit_of(key) not in self.units} | dict(self.texts)


class Contents(NamedTuple):
    #: Lines such as "Dancer: 3 characters".
    summary: tuple[str, ...]
    #: Why each unreadable record could not be read, by key.
    damaged: Mapping[str, str]
    newer: bool
    replaced: Mapping[str, Replaced]


class _Scratch(Store):
    """A store apart from the user's, which knows the records that no reader has asked for."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        super().__init__()
        self.load([""], texts)
        self.unread = set(texts)

    def get(self, key: str, read: Callable[[object], T]) -> T | None:
        self.unread.discard(key)
        return super().get(key, read)


def inspect(texts: Mapping[str, str]) -> Contents:
    store = _Scratch(texts)
    inventories = fight.inventory, characters.inventory, encounters.inventory, armoury.inventory, _calculator_inventory
    summary = tuple(line for inventory in inventories for line in inventory(store))
    replaced = replaced_in(store)
    for key in list(store.unread):
        if key.startswith(DAMAGED):
            store.damaged[key] = "was set aside when a new record took its place"
        else:
            store.get(key, lambda _: None)
    return Contents(summary, dict(sorted(store.damaged.items())), store.newer, replaced)


def _calculator_inventory(store: Store) -> Iterator[str]:
    for game, title in TITLES.items():
        read = partial(read_record, ruleset(game).scenario)
        attacks = [store.get(f"app/{place}/{game}", read) for place in ("draft", "pinned", "earlier")]
        if any(attacks):
            yield f"{title}: the attack in the calculator"
        if write_record(Calculator(store).rulings(game)):
            yield f"{title}: your rulings"


def replaced_in(store: Store) -> dict[str, Replaced]:
    """By key, the latest first."""
    return {REPLACED + key: each for key, each in sorted(store.each(REPLACED, _read_replaced), reverse=True)}


def _read_replaced(raw: object) -> Replaced:
    match raw:
        case {"cause": str(cause), "made": str(made), "units": list(units), "records": dict(texts)} if (
            cause in _CAUSES and all(isinstance(each, str) for each in (*units, *texts.values()))
        ):
            return Replaced(_CAUSES[cause], made, frozenset(units), texts)
    raise MalformedError("is not a copy of replaced records")
