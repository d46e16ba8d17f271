"""Shows a roll in progress, with its buttons. The Roll screen and the Fight screen each hold one."""

from collections.abc import Collection
from random import Random

import htpy as h

from pyrules.contracts.rolling import Rolling, Who
from web.contracts.roll import Verdict
from web.games import game_views
from web.screens.roll.history import Rolls
from web.screens.roll.progress import Progress, is_fresh
from web.ui.commands import Command
from web.ui.rolls import Keys, as_text
from web.ui.widgets import button, card, copy_button, dotted, explanation, switch

_RETARGET = "If this target differs, change it on the Attack tab. The earlier rolls will wait."
_CHANGED = "The attack has changed, so this is a new roll. Undo brings back the last one."
_OUTDATED = "This roll is of the attack as it was. Clear starts the new one."


class Panel:
    """Draws a roll. Every button sends the command `prefix`, whose value the host passes to `do`.

    The `automatic` sides are played as soon as the others' dice are down. `may_grow` offers further targets and rolls.
    """

    def __init__(
        self,
        game: str,
        roll: Rolling,
        *,
        prefix: Command,
        random: Random,
        automatic: Collection[Who] = (),
        may_grow: bool = False,
    ) -> None:
        self._game, self._views, self._prefix, self._may_grow = game, game_views(game).roll(), prefix, may_grow
        self.progress = Progress(self._views, roll, random, automatic)
        # The target that was asked for. None is the last.
        self._picked: int | None = None

    @property
    def rolls(self) -> Rolls:
        return self.progress.rolls

    @property
    def is_decided(self) -> bool:
        return all(roll.is_decided for roll in self.rolls)

    @property
    def is_ready(self) -> bool:
        """Whether every player's dice are down."""
        return self.is_decided and not self.cards_due()

    @property
    def verdict(self) -> Verdict:
        roll = self.rolls[self._place]
        verdict = self._views.verdict(roll)
        waiting = "Ready to roll" if is_fresh(roll) else "Waiting for dice"
        return verdict._replace(headline=verdict.headline or waiting)

    @property
    def announcement(self) -> str:
        verdict = self.verdict
        return ", ".join([verdict.headline, *verdict.details])

    def do(self, value: str) -> str:
        """Take a step, and give the id of the card to bring into view, if any. Raises ImpossibleError."""
        if value.isdecimal():
            self._picked = int(value)
            return ""
        due, count = self.cards_due(everyone=True), len(self.rolls)
        self.progress.take(value)
        if len(self.rolls) != count:
            self._picked = None
        still_due = self.cards_due(everyone=True)
        return "" if value in ("undo", "clear") else next((card for card in due if card not in still_due), "")

    def view(self, *, has_foot: bool = False) -> h.Element:
        """`has_foot` leaves the button that throws the first dice to the host."""
        targets = {str(at): f"Target {at + 1}" for at in range(len(self.rolls))}
        has_next = self._may_grow and self.is_decided and self._views.next_target(self.rolls[-1]) is not None
        return h.div(".roll.stack")[
            _banner(self.verdict),
            self._bar(has_main=self.is_decided or not has_foot),
            len(targets) > 1 and switch("Target of the burst", self._prefix, targets, str(self._place)),
            (note := self._note()) and h.p(".quote")[note],
            self._views.view(self.rolls[self._place], self._keys(self._place)._replace(has_foot=has_foot)),
            has_next and button("Next target", self._prefix, "next", symbol="add"),
            self._may_grow and self.progress.commitment and button("Start a new exchange", self._prefix, "new"),
            self._steps(),
        ]

    @property
    def _place(self) -> int:
        last = len(self.rolls) - 1
        return last if self._picked is None else min(self._picked, last)

    def _keys(self, place: int) -> Keys:
        return Keys(self._prefix, place, self.progress.automatic)

    def cards_due(self, *, everyone: bool = False) -> list[str]:
        """The ids of the cards on which the players, or everyone, have dice to throw after the attack's own."""
        verdicts = ((place, self._views.verdict(roll)) for place, roll in enumerate(self.rolls) if roll.is_decided)
        return [
            self._keys(place).due(who)
            for place, verdict in verdicts
            for who in verdict.due_from
            if verdict.due and (everyone or who not in self.progress.automatic)
        ]

    def _note(self) -> str:
        if self.progress.history.is_outdated:
            return _OUTDATED
        if self.progress.history.was_cut_short:
            return _CHANGED
        return _RETARGET if self._may_grow and self._place and is_fresh(self.rolls[self._place]) else ""

    def _bar(self, *, has_main: bool) -> h.Element:
        label, step = self.main_step()
        no_undo = not self.progress.may_undo and "true"
        return h.div(".roll-bar")[
            button("Undo", self._prefix, "undo", symbol="undo", aria_disabled=no_undo, data_repeats=True),
            button("Clear", self._prefix, "clear", aria_disabled=not self.progress.may_clear and "true"),
            has_main and button(label, self._prefix, step, look="" if step == "again" else "primary", symbol="roll"),
        ]

    def main_step(self) -> tuple[str, str]:
        """The main button's label and step. It throws whatever dice are due, and starts again only when none are."""
        due = next((due for roll in self.rolls if (due := self._views.verdict(roll).due)), "")
        if not self.is_decided:
            return due or ("Roll" if all(map(is_fresh, self.rolls)) else "Roll the rest"), "roll"
        return (due, "finish") if due else ("Roll again", "again")

    def _steps(self) -> h.Node:
        told = [(self._views.verdict(roll).title, roll.lines()) for roll in self.rolls if roll.is_decided]
        return bool(told) and card(
            "Steps",
            [[len(self.rolls) > 1 and h.h3[title], explanation(self._game, lines)] for title, lines in told],
            copy_button("Copy for chat", "\n\n".join(as_text(*steps) for steps in told)),
        )


def _banner(verdict: Verdict) -> h.Element:
    return h.div(".roll-verdict")[h.p[verdict.title], h.div[h.h2[verdict.headline], h.span[dotted(verdict.details)]]]
