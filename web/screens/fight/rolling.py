"""What every sheet of dice in a fight does: take steps, save each one, and lead to Apply."""

from abc import ABC, abstractmethod

import htpy as h

from pyrules.contracts.fight import BaseState
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import JsonObject
from web.contracts.fight import Keypad
from web.screens.fight.saved import SavedFight, SavedRoll
from web.screens.roll.panel import Panel
from web.ui.commands import Command
from web.ui.widgets import bare_button, button, sheet_foot

#: The id of a sheet's main button. It keeps the focus as its job changes.
GO = "fight-go"


class RollSheet(ABC):
    """The dice of an attack or a move. A saved roll with the same `purpose`, which holds its title, goes on."""

    def __init__(self, fight: SavedFight, purpose: JsonObject) -> None:
        self.fight, self.purpose, self.title = fight, purpose, str(purpose["title"])
        earlier = fight.roll
        self.is_resumed = earlier is not None and earlier.purpose == purpose
        if earlier and self.is_resumed:
            self.resume(earlier.steps)
        self.refusal: ImpossibleError | None = None
        self.update()

    @property
    @abstractmethod
    def panel(self) -> Panel | None:
        """The roll that is in view."""

    @property
    @abstractmethod
    def is_begun(self) -> bool: ...

    @abstractmethod
    def saved(self) -> object: ...

    @abstractmethod
    def resume(self, saved: object) -> None: ...

    @abstractmethod
    def play(self, state: BaseState) -> None: ...

    @abstractmethod
    def view(self) -> h.Node: ...

    def rehearse(self) -> None:
        """Raise whatever `play` would."""
        self.fight.rehearse(self.play)

    @property
    def is_ready(self) -> bool:
        return self.panel is not None and self.panel.is_ready

    def save(self, *, is_open: bool) -> None:
        self.fight.save_roll(SavedRoll(self.fight.encounter.done, self.purpose, self.saved(), is_open))

    def put_aside(self) -> None:
        """Keep a roll whose sheet has been closed, unless nothing has come of it yet."""
        if self.is_begun:
            self.save(is_open=False)
        else:
            self.fight.save_roll(None)

    def update(self) -> None:
        try:
            self.refusal = None
            self.rehearse()
        except ImpossibleError as error:
            self.refusal = error
        self.save(is_open=True)

    def step(self, value: str) -> None:
        """Take a step of the roll. One that the fight could not pay for, such as a prayer, is refused at once."""
        if (panel := self.panel) is None:
            return
        was_sound, card = self.refusal is None, panel.do(value)
        self.update()
        if (refusal := self.refusal) and was_sound:
            panel.do("undo")
            self.update()
            raise refusal
        self.fight.session.announcement = panel.announcement
        if card:
            self.fight.session.focus(card)

    def roll_view(self, panel: Panel, onward: h.Node = None) -> h.Node:
        """A roll, over a foot that asks for its players' dice. Then it leads `onward`, or applies the roll."""
        (label, step), (roll,) = panel.main_step(), panel.rolls
        who = min(roll.waiting - panel.progress.automatic, default=Who.ATTACKER)
        keys = self.fight.views.keypad(roll, who)
        if panel.is_ready:
            foot = onward or go("Apply", "fight.confirm", symbol="check")
        elif onward or not panel.is_decided:
            foot = [keypad(keys, "fight.dice", who=who) if keys else None, go(label, "fight.dice", step)]
        else:
            real = keypad(keys, "fight.confirm") if keys else button("Real dice", "app.focus", panel.cards_due()[0])
            foot = [real, go(f"{label} and apply", "fight.confirm", step)]
        return [panel.view(has_foot=True), sheet_foot(foot)]


def go(label: str, command: Command, value: str = "", symbol: str = "roll") -> h.Element:
    return button(label, command, value, look="primary go", symbol=symbol, id=GO, autofocus=True)


def keypad(pad: Keypad, command: Command, last: h.Node = None, who: Who = Who.ATTACKER) -> h.Element:
    """Keys for real dice, each of which sends the command with a step of the first roll."""
    keys = [bare_button(command, f"0 {step}")[label] for step, label in pad.keys.items()]
    return h.fieldset(".field.keypad")[
        h.legend[f"Real {'defence ' * (who is Who.TARGET)}dice. {pad.question}"], h.div(".numbers")[keys, last]
    ]
