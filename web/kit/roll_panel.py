"""One roll in progress as the page shows it: its result, its dice, its buttons and its steps."""

from pyrules.contracts.rolling import Who
from pyrules.play.pending import Pending
from pyrules.play.progress import is_fresh
from pyrules.play.slots import UNDO, RollSlot
from web.app.session import Session
from web.contracts.fight import Keypad
from web.contracts.roll import Verdict
from web.games import game_views
from web.ui import html as h
from web.ui.commands import Command
from web.ui.rolls import Keys, as_text
from web.ui.widgets import bare_button, button, card, copy_button, dotted, explanation, sheet_foot, switch

#: The id of a sheet's main button. It keeps the focus as its job changes.
GO = "roll-go"


class Panel:
    """Draws one line of a roll. Every button sends `command`, with a step for `RollSlot.take_step` as its value."""

    def __init__(self, slot: RollSlot, pending: Pending, line: str, command: Command, place: int | None = None) -> None:
        """`place` picks one of a burst's targets. With none, the last is shown."""
        self._slot, self._pending, self._line, self._command = slot, pending, line, command
        self._game, self._progress = pending.game.key, pending.progress[line]
        self._views, self._rolls = game_views(self._game).roll(), self._progress.rolls
        self.place = len(self._rolls) - 1 if place is None else min(place, len(self._rolls) - 1)

    @property
    def verdict(self) -> Verdict:
        roll = self._rolls[self.place]
        verdict = self._views.verdict(roll)
        waiting = "Ready to roll" if is_fresh(roll) else "Waiting for dice"
        return verdict._replace(headline=verdict.headline or waiting)

    def announce(self, session: Session, before: "Panel", step: str) -> None:
        """Say how the roll stands after a step, and bring into view any card whose dice it threw."""
        session.announcement = _result(self.verdict)
        thrown = [each for each in before._progress.due if each not in self._progress.due]
        if thrown and step not in (UNDO, "clear"):
            place, who = thrown[0]
            session.focus(self._keys(place).due(who))

    def view(self, note: str = "", *more: h.Node, has_foot: bool = False) -> h.Element:
        """Draw the roll, with `more` buttons under its dice. With `has_foot`, the first dice are thrown from there."""
        targets = {str(at): f"Target {at + 1}" for at in range(len(self._rolls))}
        return h.div(".roll.stack")[
            _banner(self.verdict),
            self._bar(has_main=self._progress.is_decided or not has_foot),
            len(targets) > 1 and switch("Target of the burst", self._command, targets, str(self.place)),
            note and h.p(".quote")[note],
            self._views.view(self._rolls[self.place], self._keys(self.place)._replace(has_foot=has_foot)),
            more,
            self._steps(),
        ]

    def in_sheet(self, onward: h.Node = None) -> h.Node:
        """Draw the roll over a foot that asks for its players' dice, and then leads `onward` or applies the roll."""
        (label, step), progress = self._main_step(), self._progress
        roll = progress.rolls[0]
        who = min(roll.waiting - progress.automatic, default=Who.ATTACKER)
        keys = game_views(self._game).fight().keypad(roll, who)
        if progress.is_ready:
            foot = onward or go("Apply", "host.confirm", symbol="check")
        elif onward or not progress.is_decided:
            foot = [keypad(keys, self._command, who=who) if keys else None, go(label, self._command, step)]
        else:
            due = next(self._keys(0).due(who) for _, who in progress.due if who not in progress.automatic)
            real = keypad(keys, "host.confirm") if keys else button("Real dice", "app.focus", due)
            foot = [real, go(f"{label} and apply", "host.confirm", step)]
        return [self.view(has_foot=True), sheet_foot(foot)]

    def _keys(self, place: int) -> Keys:
        return Keys(self._command, place, self._progress.automatic)

    def _bar(self, *, has_main: bool) -> h.Element:
        label, step = self._main_step()
        no_undo = not self._slot.may_undo(self._pending, self._line) and "true"
        return h.div(".roll-bar")[
            button("Undo", self._command, UNDO, symbol="undo", aria_disabled=no_undo, data_repeats=True),
            button("Clear", self._command, "clear", aria_disabled=not self._progress.may_clear and "true"),
            has_main and button(label, self._command, step, look="" if step == "again" else "primary", symbol="roll"),
        ]

    def _main_step(self) -> tuple[str, str]:
        """Return the main button's label and step. It throws whatever dice are due, and otherwise starts again."""
        due = next((due for roll in self._rolls if (due := self._views.verdict(roll).due)), "")
        if not self._progress.is_decided:
            return due or ("Roll" if all(map(is_fresh, self._rolls)) else "Roll the rest"), "roll"
        return (due, "finish") if due else ("Roll again", "again")

    def _steps(self) -> h.Node:
        told = [(self._views.verdict(roll), roll.lines()) for roll in self._rolls if roll.is_decided]
        text = "\n\n".join(as_text(f"{verdict.title}: {_result(verdict)}", lines) for verdict, lines in told)
        return bool(told) and card(
            "Steps",
            [[len(self._rolls) > 1 and h.h3[verdict.title], explanation(self._game, lines)] for verdict, lines in told],
            copy_button("Copy for chat", text),
        )


def go(label: str, command: Command, value: str = "", symbol: str = "roll") -> h.Element:
    """Return the main button of a roll's sheet."""
    return button(label, command, value, look="primary go", symbol=symbol, id=GO, autofocus=True)


def keypad(pad: Keypad, command: Command, last: h.Node = None, who: Who = Who.ATTACKER) -> h.Element:
    """Draw keys for real dice, each of which sends the command with a step of the first roll."""
    keys = [bare_button(command, f"0 {step}")[label] for step, label in pad.keys.items()]
    dice = "Real defence dice" if who is Who.TARGET else "Real dice"
    return h.fieldset(".field.keypad")[h.legend[f"{dice}. {pad.question}"], h.div(".numbers")[keys, last]]


def _result(verdict: Verdict) -> str:
    return ", ".join([verdict.headline, *verdict.details])


def _banner(verdict: Verdict) -> h.Element:
    return h.div(".roll-verdict")[h.p[verdict.title], h.div[h.h2[verdict.headline], h.span[dotted(verdict.details)]]]
