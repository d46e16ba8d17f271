"""The attack in the calculator: the user's own for each game, or a visitor. Also the table's house rules."""

import zlib
from functools import lru_cache
from typing import NamedTuple

import attrs

from pyrules import links
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Many, Text
from pyrules.core.records import Record, read_record, usual_part, write_record
from pyrules.records import journal, kinds
from pyrules.records.kinds import ATTACK, VISITOR
from pyrules.records.store import Store
from pyrules.rulesets import TITLES, ruleset
from pyrules.scenario import read, write
from web.app.edition import Edition
from web.app.sides import Sides
from web.ui.draft import Draft

RULINGS = "rulings"
_LAST_GAME = "app/game"
#: A visitor that is too long for the address, under its mark.
_UNLINKED = "app/visitor"
#: The checksums of the links that were found to be the user's own attack, such as a bookmark.
_OWN_LINKS = "app/own-links"
_MAX_OWN_LINKS = 20
_read_name = Text("Name").read
_read_names = Many(Text("Names"), _MAX_OWN_LINKS).read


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
    """Each draft follows its record in the store, and adds only what has been typed but does not read."""

    def __init__(self, store: Store) -> None:
        self.game = next(iter(TITLES))
        #: What an author has built into this site, if anything.
        self.edition: Edition | None = None
        self._store = store
        self._mark = ""
        #: By key: a draft, and the record's text and the house rules that it was last brought into line with.
        self._drafts: dict[str, tuple[Draft[Scenario], str | None, Record | None]] = {}

    @property
    def games(self) -> tuple[str, ...]:
        """The games that this site offers. A link may still bring an attack in another."""
        return (self.edition.game,) if self.edition else tuple(TITLES)

    def edition_of(self, game: str) -> Edition:
        """Return this site's edition if it is of that game, and otherwise a blank one."""
        return self.edition if self.edition and self.edition.game == game else Edition(game, title="")

    @property
    def visitor(self) -> Visitor | None:
        """The visitor on screen. One waits while another game is shown."""
        key = VISITOR.key(self.game)
        if (scenario := self._store.of(VISITOR, self.game).get()) is None:
            return None
        if self._is_stale(key):
            self._note(key, Draft.of(scenario))
        return Visitor(self._mark, self.game, self._drafts[key][0])

    @property
    def draft(self) -> Draft[Scenario]:
        """The attack on screen."""
        return visitor.draft if (visitor := self.visitor) else self.own(self.game)

    @property
    def sides(self) -> Sides:
        return Sides(self._store, self.game)

    def own(self, game: str) -> Draft[Scenario]:
        """Return the user's own attack in a game, under the table's house rules."""
        key, rulings = ATTACK.key(game), self.rulings(game)
        if self._is_stale(key):
            saved = self._store.of(ATTACK, game).get() or self.example(game)
            self._note(key, Draft.of(self.with_rulings(saved)), rulings)
        draft, _, followed = self._drafts[key]
        if followed is not rulings:
            draft.set(RULINGS, write_record(rulings))
            self._note(key, draft, rulings)
        return draft

    def _is_stale(self, key: str) -> bool:
        return key not in self._drafts or self._drafts[key][1] != self._store.texts.get(key)

    def _note(self, key: str, draft: Draft[Scenario], rulings: Record | None = None) -> None:
        self._drafts[key] = draft, self._store.texts.get(key), rulings

    def example(self, game: str) -> Scenario:
        """Return the attack that a newcomer sees."""
        opening = self.edition_of(game).attack or ruleset(game).example
        return self.with_rulings(read_record(ruleset(game).scenario, opening))

    def save(self) -> None:
        """Store the attack on screen as it last read well."""
        if visitor := self.visitor:
            self._save_visitor(visitor)
        else:
            self._save_own(self.own(self.game))
            self.switch_game(self.game)

    def _save_own(self, draft: Draft[Scenario]) -> None:
        if scenario := draft.last_good:
            key = ATTACK.key(scenario.ruleset)
            self._store.put(key, _without_rulings(scenario))
            self._note(key, draft, self.rulings(scenario.ruleset))

    def _save_visitor(self, visitor: Visitor) -> None:
        if scenario := visitor.draft.last_good:
            self._store.of(VISITOR, self.game).put("", scenario)
            self._note(VISITOR.key(self.game), visitor.draft)
            if not self.address:
                self._store.put(_UNLINKED, {visitor.mark: write(scenario)})

    def make_own(self, scenario: Scenario) -> bool:
        """Make this the user's own attack, and show it. Returns whether it replaces one that should be kept."""
        self.game, before = scenario.ruleset, self.own(scenario.ruleset).last_good
        expendable = (self.with_rulings(scenario), self.example(self.game), *self.earlier().values())
        self._dismiss_visitors()
        self._save_own(Draft.of(self.with_rulings(scenario)))
        self.switch_game(self.game)
        return before not in expendable

    def is_own(self, scenario: Scenario) -> bool:
        """Return whether a link holds the user's own attack, as a bookmark does. One that did once always does."""
        known, checksum = self._store.get(_OWN_LINKS, _read_names) or (), _checksum(scenario)
        if checksum in known:
            return True
        if is_same := scenario == self.own(scenario.ruleset).last_good:
            self._store.put(_OWN_LINKS, [checksum, *known][:_MAX_OWN_LINKS])
        return is_same

    def earlier(self) -> dict[str, Scenario]:
        """Return the user's own attacks that gave way to another, by their journal entry's key, the latest first."""
        versions = journal.earlier_versions(self._store, ATTACK.key(self.game))
        found = {
            self.with_rulings(each): key for key, _, each in reversed(list(versions)) if isinstance(each, Scenario)
        }
        own = self.own(self.game).last_good
        return {key: each for each, key in sorted(found.items(), key=lambda pair: pair[1], reverse=True) if each != own}

    def visit(self, scenario: Scenario, origin: str = "", *, mark: str = "") -> None:
        """Show a scenario as a visitor: a new one from this origin, or again the one that had this mark."""
        self._dismiss_visitors()
        self.game, self._mark = scenario.ruleset, mark or f"{_checksum(scenario)} {origin}"
        self._save_visitor(Visitor(self._mark, self.game, Draft.of(scenario)))

    def unlinked(self, mark: str) -> Scenario | None:
        """Return the visitor with this mark, if it was too long for the address."""

        def with_mark(data: object) -> Scenario | None:
            return read(data[mark]) if isinstance(data, dict) and mark in data else None

        return self._store.get(_UNLINKED, with_mark)

    def leave(self) -> None:
        """Go back to the user's own attack, in the game that they had chosen."""
        self._dismiss_visitors()
        last = self._store.get(_LAST_GAME, _read_name)
        self.game = last if last in self.games else self.games[0]

    def _dismiss_visitors(self) -> None:
        for game in TITLES:
            self._store.put(VISITOR.key(game), None)

    def switch_game(self, game: str) -> None:
        """Show another game, now and on the next visit."""
        self.game = ruleset(game).key
        self._store.put(_LAST_GAME, game)

    def follow_characters(self) -> None:
        """Bring the characters in this game's attacks into line with their sheets."""
        own, visitor = self.own(self.game), self.visitor
        if self.sides.follow(*{own, self.draft}):
            self._save_own(own)
            if visitor:
                self._save_visitor(visitor)

    def rulings(self, game: str) -> Record:
        """Return the table's house rules: its switches, numbers and lists."""
        return self._store.of(kinds.RULINGS, game).get() or usual_part(ruleset(game).scenario, RULINGS)

    def usual_rulings(self, game: str) -> Record:
        """Return the house rules that a newcomer gets: the edition's, or else the source's."""
        return read_record(kinds.RULINGS.type_in(game), self.edition_of(game).records.get(kinds.RULINGS.key(game), {}))

    def with_rulings(self, scenario: Scenario) -> Scenario:
        """Return the scenario under the table's house rules."""
        return attrs.evolve(scenario, rulings=self.rulings(scenario.ruleset))

    def set_ruling(self, game: str, switch: str, value: object) -> None:
        """Change one of the table's house rules."""
        rulings = self.rulings(game)
        self._store.of(kinds.RULINGS, game).put("", read_record(type(rulings), write_record(rulings) | {switch: value}))

    @property
    def address(self) -> str:
        """The fragment for the last good scenario, or nothing if that is too much for a link."""
        return _fragment(self.draft.last_good) if self.draft.last_good else ""


def _without_rulings(scenario: Scenario) -> object:
    return {key: value for key, value in write_record(scenario).items() if key != RULINGS}


def _checksum(scenario: Scenario) -> str:
    return f"{zlib.crc32(repr(scenario).encode()):x}"


@lru_cache(maxsize=1)
def _fragment(scenario: Scenario) -> str:
    try:
        return links.link(scenario, "").removeprefix("#")
    except MalformedError:
        return ""
