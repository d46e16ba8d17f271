"""What every part of a player's menus is built from."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import attrs

from pyrules.contracts.fight import BaseState, Fighter
from pyrules.fight import party, public
from pyrules.fight.running import Fight
from pyrules.records.entries import Entry
from pyrules.records.kinds import LOG
from pyrules.table.prompts import Deed
from web.games import game_views


class Seat(NamedTuple):
    """The player whom a menu is for."""

    #: Their saved character's id.
    character: str
    shows_figures: bool


class Stage:
    """The GM's fight, with what the menus share."""

    def __init__(self, fight: Fight, random: Random) -> None:
        self.fight, self.rules, self.random = fight, fight.rules, random
        views = game_views(fight.ruleset.key)
        self.views, self.fight_views = views.table(), views.fight()
        #: The saved characters whose players have a phone.
        self.seated: frozenset[str] = frozenset()
        #: Counts the deeds that were done, since some change only what is held in memory.
        self.revision = 0
        #: The results of the players' skill rolls that the GM has yet to be told.
        self.news: list[str] = []
        self._state: tuple[int, BaseState] | None = None

    @property
    def state(self) -> BaseState:
        """A working copy of the fight, to read and to try things on."""
        if self._state is None or self._state[0] != self.fight.store.revision:
            self._state = self.fight.store.revision, self.fight.state(Random(0))
        return self._state[1].copy()

    def fighter(self, seat: Seat) -> Fighter | None:
        """Return a seat's character, if they are in a fight that has begun."""
        state = self.state
        return party.fighter_of(state, seat.character) if state.scene.round else None

    def is_public(self, text: str) -> bool:
        """Return whether a text names nobody who is hidden."""
        return not public.names_unseen(self.state, text)

    def deed(self, do: Callable[..., object], *arguments: object) -> Deed:
        """Return the deed that calls a function with these arguments."""

        def deed() -> None:
            self.revision += 1
            do(*arguments)

        return deed

    def announce(self, entry: Entry | None, sentence: str) -> None:
        """Put a player's own account of the action that was just logged in front of its public line."""
        if entry and self.is_public(sentence):
            told = attrs.evolve(entry, public=f"{sentence}. {entry.public}".strip())
            self.fight.store.of(LOG, self.fight.ruleset.key).put(str(self.fight.done), told)
