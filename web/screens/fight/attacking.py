"""An attack from its declaration to its last die: one strike, or those of a volley or a crowd, one after another."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from pyrules.contracts.fight import BaseRules, BaseState, BaseStrike, npcs
from pyrules.contracts.rolling import Rolling
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import write_record
from pyrules.fight import crowds, strikes, volleys
from pyrules.fight.volleys import Landed, key_of
from web.screens.fight.rolling import RollSheet
from web.screens.fight.saved import SavedFight
from web.screens.roll.panel import Panel
from web.screens.roll.progress import SEED_BITS

#: The shooter's two replies to a shot that one of a crowd has drawn.
FIRE, HOLD = "Fire", "Hold fire"


class Line(NamedTuple):
    """A strike of the list, and the table that it meets. It has a `panel` once its dice can be thrown."""

    strike: BaseStrike
    state: BaseState
    panel: Panel | None = None
    #: Why it is not made.
    excuse: str = ""

    @property
    def key(self) -> str:
        return key_of(self.strike)

    @property
    def title(self) -> str:
        attacker, target = self.strike.attacker.name, self.strike.target.name
        return f"{attacker}'s attack reaches {target}" if self.strike.nth else f"{attacker} attacks {target}"


class Attack(RollSheet):
    """Replays its strikes after every change. Each keeps its own dice, so a change to one leaves the others' alone."""

    def __init__(self, fight: SavedFight, strike: BaseStrike, *, together: bool) -> None:
        self.fight, self._strike, self.is_crowd = fight, strike, together
        self._seed = fight.session.random.getrandbits(SEED_BITS)
        #: The targets that the GM has changed, by attacker.
        self._targets: dict[int, int] = {}
        #: Those whom the GM has added to a blast, by the key of its throw.
        self._caught: dict[str, list[int]] = {}
        #: The replies, by a line's key, or else by its target's id.
        self._replies: dict[str, str] = {}
        self._steps: dict[str, object] = {}
        self._panels: dict[str, tuple[Rolling, Panel]] = {}
        self._rolls_all = self._has_revealed = self._lacks_dice = False
        rules, state = fight.rules, fight.state()
        volley = volleys.of(rules, state, strike)
        self.lines: dict[str, Line] = {}
        self.is_single = len(volley.strikes) == 1 and not together
        #: The key of the line whose roll is in view.
        self.opened = key_of(strike) if self.is_single else ""
        #: Until then, no die is thrown and no secret is drawn.
        self.is_declared = self.is_single and not rules.replies(state, strike)
        title = crowds.title(crowds.of(rules, state, strike)) if together else volleys.title(volley)
        super().__init__(fight, {"title": title, "aim": write_record(strike.aim), "together": together})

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
        needs_no_dice = all(line.excuse for line in self.lines.values())
        return (self.is_declared or needs_no_dice) and self.waiting is None

    @property
    def is_begun(self) -> bool:
        return self._has_revealed or not all(panel.progress.history.is_clear for _, panel in self._panels.values())

    def reply_to(self, strike: BaseStrike) -> str:
        """Return the reply that was picked for this strike, or else for every attack on its target."""
        return self._replies.get(key_of(strike)) or self._replies.get(str(strike.target.id), "")

    def reply(self, key: str, label: str) -> None:
        self._replies[key] = label
        self.is_declared |= self.is_single
        self.update()

    def retarget(self, attacker: int, target: int) -> None:
        self._targets[attacker] = target
        self.update()

    def catch(self, throw: str, victim: int) -> None:
        """Add a fighter to the blast of the throw with that key."""
        self._caught.setdefault(throw, []).append(victim)
        line = self.lines[throw]
        blast = volleys.of(self.fight.rules, line.state, line.strike, self._caught[throw]).strikes[-1]
        # They are named because it catches them, so they start with the reply to a throw that lands.
        self.reply(key_of(blast), self.fight.rules.replies(line.state, blast)[0].label)

    def declare(self, *, rolls_all: bool) -> None:
        self.is_declared, self._rolls_all = True, rolls_all
        self.update()
        self._rolls_all = False

    def saved(self) -> object:
        steps = self._steps | {key: panel.progress.saved for key, (_, panel) in self._panels.items()}
        return [self._seed, self.is_declared, list(self._targets.items()), self._replies, steps, self._caught]

    def resume(self, saved: object) -> None:
        match saved:
            case [int(seed), bool(is_declared), list(targets), dict(replies), dict(steps), *rest]:
                self._seed, self.is_declared, self._steps = seed, is_declared, steps
                self._targets = {int(attacker): int(target) for attacker, target in targets}
                self._replies = {key: str(label) for key, label in replies.items()}
                # A roll that the first release saved ends with its steps.
                caught = next((each for each in rest if isinstance(each, dict)), {})
                self._caught = {key: [*map(int, victims)] for key, victims in caught.items()}

    def play(self, state: BaseState) -> None:
        state.random = Random(self._seed)
        self.lines, self._lacks_dice = {}, False
        for landed in self._landing(state):
            if landed.excuse:
                self.lines[key_of(landed.strike)] = Line(landed.strike, state.copy(), excuse=landed.excuse)

    def rehearse(self) -> None:
        self.play(self.fight.state())

    def _landing(self, state: BaseState) -> Iterator[Landed]:
        rules, strike = self.fight.rules, self._strike
        if self.is_crowd:
            held = [key for key, label in self._replies.items() if label == HOLD]
            crowd = crowds.of(rules, state, strike, self._targets)._replace(caught=self._caught, held=held)
            return crowds.landing(rules, state, crowd, self._roll)
        volley = volleys.of(rules, state, strike, self._caught.get(key_of(strike), ()))
        return volleys.landing(rules, state, volley, self._roll)

    def _roll(self, rules: BaseRules, state: BaseState, strike: BaseStrike) -> tuple[BaseStrike, Rolling | None]:
        """List the strike, and give its roll. From the first that lacks dice on, the strikes are only foreseen."""
        key = key_of(strike)
        met = strikes.answered(rules, state, strike, self.reply_to(strike))
        self.lines[key] = line = Line(strike, state.copy())
        if self._lacks_dice or not self.is_declared:
            return met, None
        declared = strikes.declared(rules, state, met, self._random(key, "secrets"))
        self._has_revealed |= declared != met
        panel = self._panel(key, declared, rules.roll(state, declared))
        self.lines[key] = line._replace(panel=panel)
        if self._rolls_all and not panel.is_ready:
            panel.do("roll")
            panel.do("finish")
        roll = panel.rolls[0].finished(self._random(key, "rest"))
        if panel.is_ready:
            return declared, roll
        # It raises if the fight could not pay for a step that has been taken, such as a prayer.
        strikes.play(rules, state.copy(), declared, roll)
        self._lacks_dice = True
        return declared, None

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
            if not (line.strike.nth or line.excuse) and self.fight.rules.replies(line.state, line.strike):
                asked.setdefault(str(line.strike.target.id), line)
        return asked

    def asks_players(self) -> bool:
        """Return whether any player has dice to throw."""
        if self.is_declared:
            return self.waiting is not None
        return any(self._has_player_dice(line) for line in self.lines.values() if not line.excuse)

    def _has_player_dice(self, line: Line) -> bool:
        rules = self.fight.rules
        met = strikes.answered(rules, line.state, line.strike, self.reply_to(line.strike))
        try:
            return bool(rules.roll(line.state, met).waiting - npcs(met.attacker, met.target))
        except ImpossibleError:
            return False
