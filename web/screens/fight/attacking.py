"""An attack from its declaration to its last die: one strike, or a volley whose strikes land one after another."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

import attrs

from pyrules.contracts.fight import BaseRules, BaseStrike, BaseTable, npcs
from pyrules.contracts.rolling import Rolling
from pyrules.core.records import write_record
from pyrules.encounter import strikes, volleys
from web.screens.fight.rolling import RollSheet
from web.screens.fight.saved import SavedFight
from web.screens.roll.panel import Panel
from web.screens.roll.progress import SEED_BITS


class Line(NamedTuple):
    """A strike of the list, and the table that it meets. It has a `panel` once its dice can be thrown."""

    strike: BaseStrike
    table: BaseTable
    panel: Panel | None = None
    #: What it did. Without a panel, why it was not made.
    said: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        return key_of(self.strike)

    @property
    def title(self) -> str:
        return f"{self.strike.attacker.name} attacks {self.strike.target.name}"


def key_of(strike: BaseStrike) -> str:
    return f"{strike.attacker.id}.{strike.nth}"


class Attack(RollSheet):
    """Replays its strikes after every change. Each keeps its own dice, so a change to one leaves the others' alone."""

    def __init__(self, fight: SavedFight, strike: BaseStrike, *, together: bool) -> None:
        self.fight, self._strike, self._together = fight, strike, together
        self._seed = fight.session.random.getrandbits(SEED_BITS)
        #: The targets that the GM has changed, by attacker.
        self._targets: dict[int, int] = {}
        #: The replies, by a line's key, or else by its target's id.
        self._replies: dict[str, str] = {}
        self._steps: dict[str, object] = {}
        self._panels: dict[str, tuple[Rolling, Panel]] = {}
        self._rolls_all = self._has_revealed = False
        table = fight.table()
        self.volley = self._volley(table)
        self.lines: dict[str, Line] = {}
        self.is_single = len(self.volley.strikes) == 1 and not together
        #: The key of the line whose roll is in view.
        self.opened = key_of(strike) if self.is_single else ""
        #: Until then, no die is thrown and no secret is drawn.
        self.is_declared = self.is_single and not fight.rules.replies(table, strike)
        title = volleys.title(self.volley)
        super().__init__(fight, {"title": title, "aim": write_record(strike.aim), "together": together})

    def _volley(self, table: BaseTable) -> volleys.Volley:
        if self._together:
            return volleys.batch(self.fight.rules, table, self._strike, self._targets)
        return volleys.of(self.fight.rules, table, self._strike)

    @property
    def panel(self) -> Panel | None:
        line = self.lines.get(self.opened)
        return line.panel if line else None

    @property
    def waiting(self) -> Line | None:
        """The first line that lacks a player's dice."""
        return next((line for line in self.lines.values() if line.panel and not line.panel.is_ready), None)

    @property
    def is_ready(self) -> bool:
        return self.is_declared and self.waiting is None

    @property
    def is_begun(self) -> bool:
        return self._has_revealed or not all(panel.progress.history.is_clear for _, panel in self._panels.values())

    def reply_to(self, strike: BaseStrike) -> str:
        return self._replies.get(key_of(strike)) or self._replies.get(str(strike.target.id), "")

    def reply(self, key: str, label: str) -> None:
        self._replies[key] = label
        self.is_declared |= self.is_single
        self.update()

    def retarget(self, attacker: int, target: int) -> None:
        self._targets[attacker] = target
        self.update()

    def declare(self, *, rolls_all: bool) -> None:
        self.is_declared, self._rolls_all = True, rolls_all
        self.update()
        self._rolls_all = False

    def saved(self) -> object:
        steps = self._steps | {key: panel.progress.saved for key, (_, panel) in self._panels.items()}
        return [self._seed, self.is_declared, list(self._targets.items()), self._replies, steps]

    def resume(self, saved: object) -> None:
        match saved:
            case [int(seed), bool(is_declared), list(targets), dict(replies), dict(steps)]:
                self._seed, self.is_declared, self._steps = seed, is_declared, steps
                self._targets = {int(attacker): int(target) for attacker, target in targets}
                self._replies = {key: str(label) for key, label in replies.items()}

    def play(self, table: BaseTable) -> None:
        table.random = Random(self._seed)
        volleys.play(self.fight.rules, table, self.volley, self._roll)

    def rehearse(self) -> None:
        opening, table = self.fight.table(), self.fight.table(Random(self._seed))
        self.volley = self._volley(opening)
        self.lines = {key_of(strike): Line(strike, opening) for strike in self.volley.strikes}
        for landed in volleys.landing(self.fight.rules, table, self.volley, self._roll) if self.is_declared else ():
            line = self.lines[key_of(landed.strike)]
            self.lines[line.key] = line._replace(said=landed.said)
            if line.panel and not line.panel.is_ready:
                self._pass_on_lead(line.strike)
                break

    def _pass_on_lead(self, waiting: BaseStrike) -> None:
        """Tell the strikes that wait behind this one how their attack began, as their replies depend on it."""
        for key, line in self.lines.items():
            if line.strike.attacker.id == waiting.attacker.id and line.strike.nth > waiting.nth:
                self.lines[key] = line._replace(strike=line.strike._replace(lead=waiting.lead))

    def _roll(self, rules: BaseRules, table: BaseTable, strike: BaseStrike) -> tuple[BaseStrike, Rolling]:
        key = key_of(strike)
        met = strikes.answered(rules, table, strike, self.reply_to(strike))
        declared = strikes.declared(rules, table, met, self._random(key, "secrets"))
        self._has_revealed |= declared != met
        panel = self._panel(key, declared, rules.roll(table, declared))
        self.lines[key] = Line(strike, attrs.evolve(table, fighters=dict(table.fighters)), panel)
        if self._rolls_all and not panel.is_ready:
            panel.do("roll")
            panel.do("finish")
        return declared, panel.rolls[0].finished(self._random(key, "rest"))

    def _panel(self, key: str, strike: BaseStrike, start: Rolling) -> Panel:
        """The line's roll. If the strike has changed, its steps are taken again as far as they still apply."""
        began, panel = self._panels.get(key, (None, None))
        if panel and began == start:
            return panel
        steps = panel.progress.saved if panel else self._steps.get(key)
        automatic = npcs(strike.attacker, strike.target)
        panel = Panel(
            self.fight.game, start, prefix="fight.dice", random=self.fight.session.random, automatic=automatic
        )
        if isinstance(steps, list):
            any(panel.progress.resume(steps[:count]) for count in range(len(steps), 0, -1))
        self._panels[key] = start, panel
        return panel

    def _random(self, key: str, purpose: str) -> Random:
        return Random(f"{self._seed} {key} {purpose}")

    def defenders(self) -> Mapping[str, Line]:
        """The first attack on each target who has a reply to make, by their id."""
        asked: dict[str, Line] = {}
        for line in self.lines.values():
            if not line.strike.nth and self.fight.rules.replies(line.table, line.strike):
                asked.setdefault(str(line.strike.target.id), line)
        return asked
