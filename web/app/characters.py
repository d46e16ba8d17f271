"""One game's saved characters. A record is parsed once, and again only when its text has changed."""

from pyrules.contracts.characters import Persona
from pyrules.encounter.stored import CHARACTERS, read_character, write_character
from pyrules.rulesets import ruleset
from web.app.store import Store, new_id


class SavedCharacters:
    def __init__(self, store: Store, game: str) -> None:
        self._store, self._game = store, ruleset(game)
        # By id: a record's text, and the character in it if that is one of this game's.
        self._read: dict[str, tuple[str, Persona | None]] = {}
        self._listed: tuple[int, dict[str, Persona]] = -1, {}

    def get(self, key: str) -> Persona | None:
        text = self._store.texts.get(CHARACTERS + key)
        if text is None:
            return None
        if key not in self._read or self._read[key][0] != text:
            found = self._store.get(CHARACTERS + key, read_character)
            self._read[key] = text, found[1] if found and found[0].key == self._game.key else None
        return self._read[key][1]

    def all(self) -> dict[str, Persona]:
        """By id, with the players first. It is the same object until the store changes."""
        if self._listed[0] != self._store.revision:
            keys = (key.removeprefix(CHARACTERS) for key in self._store.texts if key.startswith(CHARACTERS))
            ranked = sorted((not each.player, each.name.casefold(), key) for key in keys if (each := self.get(key)))
            self._listed = self._store.revision, {key: each for *_, key in ranked if (each := self._read[key][1])}
        return self._listed[1]

    def add(self, character: Persona) -> str:
        self.put(key := new_id(), character)
        return key

    def put(self, key: str, character: Persona | None) -> None:
        self._store.put(CHARACTERS + key, character and write_character(self._game, character), check=read_character)


def characters_of(store: Store, game: str) -> SavedCharacters:
    """Raises RecordsNeeded until they have been read from the browser, so call it before changing anything."""
    store.require(CHARACTERS)
    return store.kept(CHARACTERS + game, lambda: SavedCharacters(store, game))
