"""The attack in the calculator: the user's own for each game, or a visitor. Also the table's rulings."""

import zlib
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import attrs

from pyrules import links
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.fields import Text
from pyrules.core.records import Record, fields_of, read_record, write_record
from pyrules.rulesets import TITLES, ruleset
from pyrules.scenario import read, write
from web.app.sides import Sides
from web.app.store import Store
from web.ui.draft import Draft

RULINGS = "rulings"
_UNLINKED = "app/visitor"


class Visitor(NamedTuple):
    """An attack that is shown in place of the user's own. It lives in the address, unless it is too long for one."""

    #: Names this visit in the browser's history: a checksum, and then the origin.
    mark: str
    game: str
    draft: Draft[Scenario]

    @property
    def origin(self) -> str:
        return self.mark.partition(" ")[2]


class Calculator:
    def __init__(self, store: Store) -> None:
        self.game = next(iter(TITLES))
        self._store = store
        self._drafts: dict[str, Draft[Scenario]] = {}
        self._sides: dict[str, Sides] = {}
        self._visitor: Visitor | None = None

    def restore(self) -> None:
        self.leave()
        self._drafts.clear()
        self._sides.clear()

    @property
    def visitor(self) -> Visitor | None:
        """The visitor on screen. One waits while another game is shown."""
        return self._visitor if self._visitor and self._visitor.game == self.game else None

    @property
    def draft(self) -> Draft[Scenario]:
        """The attack on screen."""
        return visitor.draft if (visitor := self.visitor) else self.own(self.game)

    @property
    def sides(self) -> Sides:
        if self.game not in self._sides:
            self._sides[self.game] = Sides(self._store, self.game)
        return self._sides[self.game]

    def own(self, game: str) -> Draft[Scenario]:
        if game not in self._drafts:
            saved = self._read("draft", game) or self.example(game)
            self._drafts[game] = Draft.of(self.with_rulings(saved))
        return self._drafts[game]

    def example(self, game: str) -> Scenario:
        return self.with_rulings(read_record(ruleset(game).scenario, ruleset(game).example))

    def open(self, scenario: Scenario) -> None:
        """Show a scenario as the user's own."""
        self.game, self._visitor = scenario.ruleset, None
        self._drafts[self.game] = Draft.of(self.with_rulings(scenario))

    def visit(self, scenario: Scenario, origin: str = "", *, mark: str = "") -> None:
        """Show a scenario as a visitor: a new one from this origin, or again the one that had this mark."""
        mark = mark or f"{zlib.crc32(repr(scenario).encode()):x} {origin}"
        self._show(Visitor(mark, scenario.ruleset, Draft.of(scenario)))
        self.save()

    def unlinked(self, mark: str) -> Scenario | None:
        """The visitor with this mark, if it was too long for the address."""

        def with_mark(data: object) -> Scenario | None:
            return read(data[mark]) if isinstance(data, dict) and mark in data else None

        return self._store.get(_UNLINKED, with_mark)

    def leave(self) -> Callable[[], None]:
        """Go back to the user's own attack, in the game that they had chosen. Gives the way to undo that."""
        visitor, self._visitor = self._visitor, None
        last = self._store.get("app/game", Text("Game").read)
        self.game = last if last in TITLES else next(iter(TITLES))
        return lambda: self._show(visitor)

    def keep(self) -> Callable[[], None]:
        """Make the attack on screen the user's own. Gives the way to undo that."""
        if self.draft.record is None:
            raise PyrulesError("Correct the marked value first: then the attack can be kept.")
        return self.start_from(self.draft.record)

    def start_from(self, scenario: Scenario) -> Callable[[], None]:
        """Make this the user's own attack, and theirs the `earlier` one. Gives the way to undo that."""
        game, visitor, own, earlier = self.game, self.visitor, self.own(self.game), self.earlier
        self._write("earlier", game, own.last_good)
        self.open(scenario)
        self.save()

        def undo() -> None:
            self._drafts[game] = own
            self._write("draft", game, own.last_good)
            self._write("earlier", game, earlier)
            self._show(visitor)

        return undo

    @property
    def earlier(self) -> Scenario | None:
        """The user's own attack from before they last started from another."""
        scenario = self._read("earlier", self.game)
        return scenario and self.with_rulings(scenario)

    def switch_game(self, game: str) -> None:
        self.game = ruleset(game).key
        self._store.put("app/game", game, shared=False)

    def save(self) -> None:
        if not self.visitor and (scenario := self.draft.record):
            self._write("draft", self.game, scenario)
            self.switch_game(self.game)
        elif self.visitor and (scenario := self.draft.record) and not self.address:
            self._store.put(_UNLINKED, {self.visitor.mark: write(scenario)}, shared=False)

    def follow_gear(self, game: str, old: Record, new: Record) -> bool:
        """Put new figures wherever that gear is in use. Says whether it was."""
        own = self.own(game)
        if in_own := own.replace_part(old, new):
            self._write("draft", game, own.last_good)
        return bool(self._visitor and self._visitor.draft.replace_part(old, new)) or in_own

    def follow_characters(self) -> None:
        """Bring the characters in this game's attacks into line with their sheets."""
        own = self.own(self.game)
        if self.sides.follow(*{own, self.draft}):
            self._write("draft", self.game, own.last_good)

    def follow_rulings(self) -> None:
        """Bring the user's own attacks into line with the table's saved rulings."""
        for game, draft in self._drafts.items():
            draft.set(RULINGS, write_record(self.rulings(game)))

    def rulings(self, game: str) -> Record:
        """The table's own rules: its switches, numbers and lists."""
        field = fields_of(ruleset(game).scenario)[RULINGS]
        rulings: Record = self._store.get(f"app/rulings/{game}", field.kind.read) or field.default
        return rulings

    def with_rulings(self, scenario: Scenario) -> Scenario:
        return attrs.evolve(scenario, rulings=self.rulings(scenario.ruleset))

    def set_ruling(self, game: str, switch: str, value: object) -> None:
        rulings = self.rulings(game)
        self.set_rulings(game, read_record(type(rulings), write_record(rulings) | {switch: value}))

    def set_rulings(self, game: str, rulings: Record) -> None:
        self._store.put(f"app/rulings/{game}", write_record(rulings), check=partial(read_record, type(rulings)))
        self.follow_rulings()

    @property
    def address(self) -> str:
        """The fragment for the last good scenario, or nothing if that is too much for a link."""
        return _fragment(self.draft.last_good) if self.draft.last_good else ""

    def _show(self, visitor: Visitor | None) -> None:
        self._visitor, self.game = visitor, visitor.game if visitor else self.game

    def _read(self, which: str, game: str) -> Scenario | None:
        return self._store.get(f"app/{which}/{game}", lambda data: read_record(ruleset(game).scenario, data))

    def _write(self, which: str, game: str, scenario: Scenario | None) -> None:
        """Save an attack without its rulings, which are the table's."""
        data = scenario and {key: value for key, value in write_record(scenario).items() if key != RULINGS}
        self._store.put(f"app/{which}/{game}", data, shared=False)


@lru_cache(maxsize=1)
def _fragment(scenario: Scenario) -> str:
    try:
        return links.link(scenario, "").removeprefix("#")
    except MalformedError:
        return ""
