"""All that a set can hold, as it is saved here, changed in steps that can be undone."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

import attrs

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.tables import GearKind
from pyrules.core.facts import counted
from pyrules.core.fields import Many
from pyrules.core.records import Gear, Part, Record, read_record, write_record
from pyrules.core.text import shorten
from pyrules.exchange.gear import kind_of, kinds_of
from pyrules.exchange.merging import Names
from pyrules.fight import encounters
from pyrules.fight.stored import CHARACTERS, write_character
from pyrules.rulesets import TITLES, ruleset
from web.app.characters import characters_of
from web.app.gear import GEAR, GearShelf, gear_parts
from web.app.session import Session
from web.app.store import Store, new_id

MAX_UNDOS = 20
RULINGS = "app/rulings/"
#: The last few deleted items of each kind are listed at `deleted/<game>/<kind>`, the latest first.
DELETED = "deleted/"
MAX_DELETED = 20


class StockChange(NamedTuple):
    description: str
    #: The value of each key that changed, or None where there was none.
    before: Mapping[str, object]
    after: Mapping[str, object]


class Stock:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._store = session.store
        self.steps: deque[StockChange] = deque(maxlen=MAX_UNDOS)
        self._read: tuple[tuple[str, int], dict[str, Record]] | None = None

    def saved(self, game: str) -> dict[str, Record]:
        """A game's gear, kind by kind and in order of name, then its characters, encounters and rulings, by key."""
        stamp = game, self._store.revision
        if self._read is None or self._read[0] != stamp:
            saved: dict[str, Record] = {}
            for kind in kinds_of(game):
                saved |= _by_name(f"{GEAR}{game}/{kind.key}/", self._session.gear.own(game, kind.key))
            saved |= _by_name(CHARACTERS, characters_of(self._store, game).all())
            prefix = _encounters(game)
            if any(key.startswith(prefix) for key in self._store.texts):
                shape = encounters.shape(ruleset(game))
                saved |= _by_name(prefix, dict(self._store.each(prefix, partial(read_record, shape))))
            rulings = attrs.evolve(self._session.calculator.rulings(game), name="")
            self._read = stamp, saved | {RULINGS + game: rulings}
        return self._read[1]

    def save(self, game: str, description: str, changes: Iterable[tuple[str | None, Record | None]]) -> list[str]:
        """Make the changes as one step, and give their keys. A key of None adds, and an item of None deletes."""
        values = {key or _new_key(game, item): item and _stored(game, item) for key, item in changes}
        self._change(description, values)
        return list(values)

    def accept(self, game: str, description: str, changes: list[tuple[str | None, Record]]) -> None:
        """Save what has arrived. What it replaces, other than gear, can be put back even after a reload."""
        replaced = {key for key, item in changes if key and key in self._store.texts and not isinstance(item, Gear)}
        if replaced:
            self._store.keep_replaced("import", self._store.texts, replaced)
        keyed = [(key or _new_key(game, item), item) for key, item in changes]
        brought = {item.name: key.removeprefix(CHARACTERS) for key, item in keyed if isinstance(item, BaseCharacter)}
        saved = self.saved(game)
        self.save(game, description, [(key, _with_foes_from(item, brought, saved)) for key, item in keyed])

    def delete(self, game: str, key: str) -> None:
        item = self.saved(game).get(key)
        if isinstance(item, Gear):
            kind = kind_of(game, item)
            deleted = [item, *self.deleted(game, kind)][:MAX_DELETED]
            self._change(f"Deleted {shorten(item.name)}", {key: None, **_deleted_record(game, kind, deleted)})

    def deleted(self, game: str, kind: GearKind) -> list[Gear]:
        return _deleted(self._store, game, kind)

    def restore(self, game: str, kind: GearKind, item: Gear) -> None:
        """Bring back a deleted item. It gains a number if its name has been taken since."""
        others = self.deleted(game, kind)
        others.remove(item)
        item = Names(self.saved(game).values()).claim(item)
        values = {_new_key(game, item): write_record(item), **_deleted_record(game, kind, others)}
        self._change(f"Restored {shorten(item.name)}", values)

    def undo(self) -> None:
        """Take back the last step, but for what has changed again since, as in another tab."""
        if not self.steps:
            return
        step = self.steps.pop()
        untouched = [key for key, value in step.after.items() if self._value(key) == value]
        rest = "" if len(untouched) == len(step.after) else " What has changed again since is left as it is."
        with self._session.following_gear():
            self._put({key: step.before[key] for key in untouched})
            self._session.notify(f"Undone: {step.description}.{rest}")

    def _change(self, description: str, values: Mapping[str, object]) -> None:
        self.steps.append(StockChange(description, {key: self._value(key) for key in values}, values))
        with self._session.following_gear():
            self._put(values)
            self._session.notify(f"{description}.", "Undo", "armoury.undo")

    def _put(self, values: Mapping[str, object]) -> None:
        for key, value in values.items():
            self._store.put(key, value, check=_reader_of(key))
        self._session.calculator.follow_rulings()

    def _value(self, key: str) -> object:
        return self._store.get(key, lambda value: value)


def inventory(store: Store) -> Iterator[str]:
    """Read all the gear in a store, so that it notes any that is damaged, and say how much there is."""
    for game, title in TITLES.items():
        for kind in kinds_of(game):
            _deleted(store, game, kind)
        if count := sum(len(GearShelf(store).own(game, kind.key)) for kind in kinds_of(game)):
            yield f"{title}: {counted(count, 'piece')} of gear"


def _new_key(game: str, item: Record | None) -> str:
    if isinstance(item, Gear):
        return f"{GEAR}{game}/{kind_of(game, item).key}/{new_id()}"
    return (CHARACTERS if isinstance(item, BaseCharacter) else _encounters(game)) + new_id()


def _with_foes_from(item: Record, ids: Mapping[str, str], saved: Mapping[str, Record]) -> Record:
    """The item, in which an encounter's foes stand for the characters of their names that came with it."""
    if not isinstance(item, encounters.Encounter):
        return item

    def origin(foe: encounters.Foe) -> str:
        # The id is another device's, and may be someone else's here.
        known = saved.get(CHARACTERS + foe.fighter.origin)
        return ids.get(foe.fighter.name, foe.fighter.origin if known and known.name == foe.fighter.name else "")

    return encounters.with_origins(item, origin)


def _encounters(game: str) -> str:
    return f"{encounters.PREFIX}{game}/"


def _reader_of(key: str) -> Callable[[object], object] | None:
    """What reads a piece of gear's record, so that the store can join two tabs' changes to it."""
    if not key.startswith(GEAR):
        return None
    game, kind, _ = key.removeprefix(GEAR).split("/", 2)
    return gear_parts(game)[kind].read


def _deleted(store: Store, game: str, kind: GearKind) -> list[Gear]:
    return list(store.get(f"{DELETED}{game}/{kind.key}", Many(Part(kind.label, kind.record), MAX_DELETED).read) or ())


def _deleted_record(game: str, kind: GearKind, items: list[Gear]) -> dict[str, object]:
    return {f"{DELETED}{game}/{kind.key}": [write_record(item) for item in items] or None}


def _by_name(prefix: str, items: Mapping[str, Record]) -> dict[str, Record]:
    return {prefix + key: item for key, item in sorted(items.items(), key=lambda pair: pair[1].name.casefold())}


def _stored(game: str, item: Record) -> object:
    return write_character(ruleset(game), item) if isinstance(item, BaseCharacter) else write_record(item)
