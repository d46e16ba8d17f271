"""A roll in progress, and its buttons. The Roll screen and the Fight screen each hold one."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import Any, Protocol

import htpy as h

from pyrules.contracts.rolling import BOTH, Rolling, Who
from pyrules.contracts.ruleset import Scenario
from pyrules.core.facts import Line
from web.contracts.roll import Kind, Verdict
from web.games import views
from web.screens.roll.history import History, Rolls
from web.ui.rolls import Keys, as_text
from web.ui.widgets import button, card, copy_button, dotted, explanation, switch

_RETARGET = "If this target differs, change it on the Attack tab. The earlier rolls will wait."
_CHANGED = "The attack has changed, so this is a new roll. Undo brings back the last one."
_OUTDATED = "This roll is of the attack as it was. Clear starts the new one."


class GameViews(Protocol):
    """What `web.games.<game>.roll` holds."""

    def kinds(self, scenario: Any) -> Mapping[str, Kind]: ...
    def act(self, roll: Any, step: Sequence[str], random: Random) -> Rolling: ...
    def verdict(self, roll: Any) -> Verdict: ...
    def view(self, roll: Any, keys: Keys) -> h.Node: ...
    def next_target(self, roll: Any, scenario: Any = None) -> Rolling | None: ...


def game_views(game: str) -> GameViews:
    found: GameViews = views(game, "roll")
    return found


class Panel:
    """Every button sends the command `prefix`, whose value the host passes to `do`.

    The `automatic` sides are played as soon as the others' dice are down. `may_grow` offers further targets.
    """

    def __init__(
        self,
        game: str,
        roll: Rolling,
        *,
        prefix: str,
        random: Random,
        automatic: Collection[Who] = (),
        may_grow: bool = False,
    ) -> None:
        self._game, self._views = game, game_views(game)
        self._prefix, self._random, self._automatic, self._may_grow = prefix, random, frozenset(automatic), may_grow
        self._history = History(roll)
        self._place = 0
        self._history.advance(self._played(self.rolls))

    @property
    def rolls(self) -> Rolls:
        return self._history.rolls

    @property
    def is_decided(self) -> bool:
        return all(roll.is_decided for roll in self.rolls)

    def finish(self) -> tuple[object, ...]:
        """Each target's result, with whatever was still missing rolled."""
        self._history.advance(tuple(roll.finished(self._random) for roll in self.rolls))
        return tuple(roll.result() for roll in self.rolls)

    def lines(self) -> tuple[Line, ...]:
        return tuple(line for roll in self.rolls for line in roll.lines())

    @property
    def announcement(self) -> str:
        verdict = self._verdict()
        return ", ".join([verdict.headline, *verdict.details])

    def do(self, value: str) -> None:
        """Raises ImpossibleError for a step that the rules forbid, and then nothing has changed."""
        history = self._history
        match value.split():
            case ["undo"]:
                history.undo()
            case ["clear"]:
                history.clear()
            case ["roll"]:
                self._roll(self.rolls)
            case ["finish"]:
                self.finish()
            case ["again"]:
                if history.is_outdated:
                    history.clear()
                self._roll(tuple(roll.restarted() for roll in self.rolls))
            case ["next"] if following := self._views.next_target(self.rolls[-1]):
                history.advance((*self.rolls, following))
                self._place = len(self.rolls) - 1
            case [place] if place.isdecimal():
                self._place = int(place)
            case [place, *step] if place.isdecimal() and (at := int(place)) < len(self.rolls):
                changed = self._views.act(self.rolls[at], step, self._random)
                history.advance((*self.rolls[:at], *self._played((changed,)), *self.rolls[at + 1 :]))
        self._place = min(self._place, len(self.rolls) - 1)

    def change_attack(self, scenario: Scenario, start: Rolling) -> None:
        """A burst whose further target awaits its dice turns on that scenario's target. Any other roll begins again."""
        *done, last = self.rolls
        following = self._views.next_target(done[-1], scenario) if done and _is_fresh(last) else None
        self._history.change_attack(start, (*done, following) if following else ())
        self._place = len(self.rolls) - 1

    def _verdict(self) -> Verdict:
        roll = self.rolls[self._place]
        verdict = self._views.verdict(roll)
        waiting = "Ready to roll" if _is_fresh(roll) else "Waiting for dice"
        return verdict._replace(headline=verdict.headline or waiting)

    def _roll(self, rolls: Rolls) -> None:
        self._history.advance(self._played(tuple(roll.rolled(self._random, BOTH - self._automatic) for roll in rolls)))

    def _played(self, rolls: Rolls) -> Rolls:
        sides = self._automatic
        return tuple(roll.played(self._random, sides) if roll.waiting <= sides else roll for roll in rolls)

    def view(self) -> h.Element:
        roll, targets = self.rolls[self._place], {str(at): f"Target {at + 1}" for at in range(len(self.rolls))}
        may_grow = self._may_grow and self.is_decided and self._views.next_target(self.rolls[-1]) is not None
        return h.div(".roll.stack")[
            _banner(self._verdict()),
            self._bar(),
            len(targets) > 1 and switch("Target of the burst", self._prefix, targets, str(self._place)),
            (note := self._note()) and h.p(".quote")[note],
            self._views.view(roll, Keys(self._prefix, self._place, self._automatic)),
            may_grow and button("Next target", self._prefix, "next", symbol="add"),
            self._steps(),
        ]

    def _note(self) -> str:
        if self._history.is_outdated:
            return _OUTDATED
        if self._history.was_cut_short:
            return _CHANGED
        return _RETARGET if self._may_grow and self._place and _is_fresh(self.rolls[self._place]) else ""

    def _bar(self) -> h.Element:
        history, (label, step) = self._history, self._next_step()
        return h.div(".roll-bar")[
            button("Undo", self._prefix, "undo", symbol="undo", aria_disabled=not history.may_undo and "true"),
            button("Clear", self._prefix, "clear", aria_disabled=history.is_clear and "true"),
            button(label, self._prefix, step, look="" if step == "again" else "primary", symbol="roll"),
        ]

    def _next_step(self) -> tuple[str, str]:
        """The main button throws whatever dice are due, and starts again only when none are."""
        due = next((due for roll in self.rolls if (due := self._views.verdict(roll).due)), "")
        if not self.is_decided:
            return due or ("Roll" if all(map(_is_fresh, self.rolls)) else "Roll the rest"), "roll"
        return (due, "finish") if due else ("Roll again", "again")

    def _steps(self) -> h.Node:
        told = [(self._views.verdict(roll).title, roll.lines()) for roll in self.rolls if roll.is_decided]
        return bool(told) and card(
            "Steps",
            [[len(self.rolls) > 1 and h.h3[title], explanation(self._game, lines)] for title, lines in told],
            copy_button("Copy for chat", "\n\n".join(as_text(*steps) for steps in told)),
        )


def _is_fresh(roll: Rolling) -> bool:
    return roll == roll.restarted()


def _banner(verdict: Verdict) -> h.Element:
    return h.div(".roll-verdict")[h.p[verdict.title], h.div[h.h2[verdict.headline], h.span[dotted(verdict.details)]]]
