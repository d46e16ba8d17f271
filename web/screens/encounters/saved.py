"""One game's prepared encounters."""

from collections.abc import Iterator
from functools import partial

from pyrules.core.facts import counted
from pyrules.core.records import read_record, write_record
from pyrules.fight import encounters, finished
from pyrules.fight.encounters import Encounter
from pyrules.fight.finished import Finished
from pyrules.rulesets import TITLES, ruleset
from web.app.store import Store
from web.app.store_records import SavedRecords


def encounters_of(store: Store, game: str) -> SavedRecords[Encounter]:
    """By name. Raises RecordsNeeded until the browser has given them, so call it before changing anything."""
    store.require(encounters.PREFIX)
    prefix, read = f"{encounters.PREFIX}{game}/", partial(read_record, encounters.shape(ruleset(game)))
    return store.kept(prefix, lambda: SavedRecords(store, prefix, read, write_record, lambda e: (e.name.casefold(),)))


def finished_of(store: Store, game: str) -> SavedRecords[Finished]:
    """The oldest first."""
    store.require(finished.PREFIX)
    prefix, read = f"{finished.PREFIX}{game}/", partial(read_record, Finished)
    return store.kept(prefix, lambda: SavedRecords(store, prefix, read, write_record, lambda each: (each.ended,)))


def inventory(store: Store) -> Iterator[str]:
    for game, title in TITLES.items():
        if ruleset(game).fight:
            for saved, noun in ((encounters_of, "prepared encounter"), (finished_of, "finished fight")):
                if number := len(saved(store, game).all()):
                    yield f"{title}: {counted(number, noun)}"
