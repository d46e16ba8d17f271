"""One game's saved characters, which every screen shares."""

from functools import partial

from pyrules.contracts.characters import BaseCharacter
from pyrules.fight.stored import CHARACTERS, read_character, write_character
from pyrules.rulesets import ruleset
from web.app.store import Store
from web.app.store_records import SavedRecords

SavedCharacters = SavedRecords[BaseCharacter]


def characters_of(store: Store, game: str) -> SavedCharacters:
    """Players first. Raises RecordsNeeded until the browser has given them, so call it before changing anything."""

    def read(raw: object) -> BaseCharacter | None:
        theirs, character = read_character(raw)
        return character if theirs.key == game else None

    store.require(CHARACTERS)
    write = partial(write_character, ruleset(game))
    return store.kept(CHARACTERS + game, lambda: SavedRecords(store, CHARACTERS, read, write, _rank))


def _rank(character: BaseCharacter) -> tuple[object, ...]:
    return not character.player, character.name.casefold()
