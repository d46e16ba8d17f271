"""What a store holds, and which of its records are damaged, found by reading every one."""

from pyrules.contracts.fight import MAX_FIGHTERS
from pyrules.core.errors import MalformedError, within
from pyrules.core.facts import counted
from pyrules.core.records import fields_of
from pyrules.core.text import shorten
from pyrules.records.entries import Entry
from pyrules.records.kinds import DAMAGED, FIGHTER, LOG, SCENE, address_of, kinds_in
from pyrules.records.store import Store
from pyrules.rulesets import TITLES


def summary(store: Store) -> dict[str, list[str]]:
    """Return what each game holds, in phrases such as "3 characters", by the game's title."""
    held: dict[str, list[str]] = {}
    for game, title in TITLES.items():
        phrases = _fight(store, game)
        for kind in kinds_in(game):
            if kind.noun and (count := len(store.of(kind, game).all())):
                phrases.append(f"your {kind.noun}" if kind.is_single else counted(count, kind.noun))
        if phrases:
            held[title] = phrases
    return held


def _fight(store: Store, game: str) -> list[str]:
    if not (fighters := len(store.of(FIGHTER, game).ids())):
        return []
    scene = store.of(SCENE, game).get()
    stage = f"a fight in round {scene.round}" if scene and scene.round else "a fight's line-up"
    return [f"{stage}, with {counted(fighters, 'fighter')}"]


def faults(store: Store) -> dict[str, str]:
    """Return why each damaged record cannot be used, by key."""
    found: dict[str, str] = {}
    sound: set[tuple[object, ...]] = set()
    for key in sorted(store.texts):
        if key.startswith(DAMAGED):
            found[key] = "could not be read, and was set aside"
        elif cause := store.fault(key):
            found[key] = cause
        elif address_of(key).kind is LOG and isinstance(entry := store.record(key), Entry):
            try:
                _check_values(entry, sound)
            except MalformedError as error:
                found[key] = str(error)
    for game in TITLES:
        for number in list(store.of(FIGHTER, game).ids())[MAX_FIGHTERS:]:
            found[FIGHTER.key(game, number)] = f"a fight holds at most {MAX_FIGHTERS} fighters"
    return found


def _check_values(entry: Entry, sound: set[tuple[object, ...]]) -> None:
    """Read each value in a log entry's changes, but only once: a long log repeats most of them."""
    for key, change in entry.changes.items():
        kind, game, _ = address_of(key)
        if not (game and kind.record_type):
            raise MalformedError("is no part of a fight", shorten(key))
        fields = fields_of(kind.type_in(game))
        for name, value in (*(change.before or {}).items(), *(change.after or {}).items()):
            if (seen := (kind, game, name, repr(value))) not in sound:
                with within(f"{key}.{shorten(name)}"):
                    if name not in fields:
                        raise MalformedError("unknown key")
                    fields[name].kind.read(value)
                sound.add(seen)
