"""The scenario in the calculator's forms, one for each game, and the table's rulings."""

from functools import lru_cache
from typing import Any

import attrs

from pyrules import links
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Text
from pyrules.core.records import Record, fields_of, read_record, write_record
from pyrules.rulesets import TITLES, ruleset
from pyrules.scenario import write
from web.app.store import Store
from web.ui.draft import Draft

RULINGS = "rulings"


class Calculator:
    def __init__(self, store: Store) -> None:
        self.game = next(iter(TITLES))
        self._store = store
        self._drafts: dict[str, Draft[Scenario]] = {}

    def restore(self) -> None:
        last = self._store.get("app/game", Text("Game").read)
        self.game = last if last in TITLES else self.game
        self._drafts.clear()

    @property
    def draft(self) -> Draft[Scenario]:
        if self.game not in self._drafts:
            record = ruleset(self.game).scenario
            saved = self._store.get(f"app/draft/{self.game}", lambda data: read_record(record, data))
            self.open(self.with_rulings(saved or read_record(record, ruleset(self.game).example)))
        return self._drafts[self.game]

    def open(self, scenario: Scenario) -> None:
        self.game = scenario.ruleset
        self._drafts[self.game] = Draft.of(scenario)

    def switch_game(self, game: str) -> None:
        self.game = ruleset(game).key
        self._store.put("app/game", game, shared=False)

    def save(self) -> None:
        """The rulings stay out: those that came with a link apply to that scenario alone."""
        if scenario := self.draft.record:
            data = {key: value for key, value in write_record(scenario).items() if key != RULINGS}
            self._store.put(f"app/draft/{self.game}", data, shared=False)
            self._store.put("app/game", self.game, shared=False)

    def rulings(self, game: str) -> Any:
        """The table's own setting of the game's switches."""
        field = fields_of(ruleset(game).scenario)[RULINGS]
        return self._store.get(f"app/rulings/{game}", field.kind.read) or field.default

    def with_rulings(self, scenario: Scenario) -> Scenario:
        changes: dict[str, Any] = {RULINGS: self.rulings(scenario.ruleset)}
        return attrs.evolve(scenario, **changes)

    def set_ruling(self, game: str, switch: str, value: object) -> None:
        rulings: Record = self.rulings(game)
        changed = read_record(type(rulings), write_record(rulings) | {switch: value})
        self._store.put(f"app/rulings/{game}", write_record(changed))
        if game in self._drafts:
            self._drafts[game].set(f"{RULINGS}.{switch}", value)

    @property
    def address(self) -> str:
        """The fragment for the last good scenario, or nothing if that is too much for a link."""
        return _fragment(self.draft.last_good) if self.draft.last_good else ""


@lru_cache(maxsize=1)
def _fragment(scenario: Scenario) -> str:
    try:
        return links.pack(links.SCENARIO, write(scenario), "").removeprefix("#")
    except MalformedError:
        return ""
