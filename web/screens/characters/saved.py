"""One game's saved characters, and the others that a new one can start from."""

from collections.abc import Iterator

import attrs

from pyrules.contracts.characters import Persona, Side
from pyrules.encounter.stored import CHARACTERS, read_character, write_character
from pyrules.rulesets import ruleset
from web.app.session import Session
from web.app.store import Store, new_id


class Saved:
    def __init__(self, store: Store, game: str) -> None:
        self._store = store
        self._game = ruleset(game)

    def all(self) -> dict[str, Persona]:
        """This game's characters by id, with the players first."""
        found = self._store.each(CHARACTERS, read_character)
        ours = [(key, character) for key, (game, character) in found if game.key == self._game.key]
        return dict(sorted(ours, key=lambda item: (not item[1].player, item[1].name.casefold(), item[0])))

    def add(self, character: Persona) -> str:
        self.put(key := new_id(), character)
        return key

    def put(self, key: str, character: Persona | None) -> None:
        self._store.put(CHARACTERS + key, character and write_character(self._game, character), check=read_character)


def from_calculator(session: Session) -> Iterator[tuple[str, Persona]]:
    if scenario := session.scenario:
        shape = ruleset(session.game).characters().Character
        attacker = shape.of(scenario.attacker, scenario.weapon)
        target = shape.of(scenario.target, scenario.target_weapon)
        yield "attacker", attrs.evolve(attacker, name=attacker.name or "Attacker", side=Side.PARTY, player=True)
        yield "target", attrs.evolve(target, name=target.name or "Target")
