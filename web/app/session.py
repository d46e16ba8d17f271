"""The state of one tab, and what screens may ask of the app."""

from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from pyrules import links
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import MalformedError
from pyrules.core.records import JsonObject
from pyrules.scenario import read
from web.app.calculator import Calculator
from web.app.gear import GearShelf
from web.app.screen import Screen, Sheet
from web.app.store import Store
from web.bundles import require
from web.ui.draft import Draft
from web.ui.form import Form

HOME = "attack"
TABS = (HOME, "roll", "advice", "fight")
#: What can fill the page. The other screens only open sheets.
PAGES = (*TABS, "armoury", "characters", "rules", "backup")
#: The screen that receives a link which holds something other than a scenario, by the link's letter.
LINK_RECEIVERS = {"g": "armoury"}


class Notice(NamedTuple):
    """A message that stays until the next tap, with perhaps one button."""

    text: str
    button: str = ""
    command: str = ""
    value: str = ""


class Session:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.store = Store()
        self.gear = GearShelf(self.store)
        self.calculator = Calculator(self.store)
        #: The page's address without its fragment.
        self.base = ""
        self.page = HOME
        self.sheets: list[Sheet] = []
        self.notice: Notice | None = None
        #: What a screen reader says next.
        self.announcement = ""
        #: The name of the text field that has the focus.
        self.typing: str | None = None
        self.effects: list[JsonObject] = []
        self._screens: dict[str, Screen] = {}

    @property
    def game(self) -> str:
        return self.calculator.game

    @property
    def scenario(self) -> Scenario | None:
        """What the calculator's forms hold, or None while one has a bad value."""
        return self.calculator.draft.record

    def screen(self, key: str) -> Screen:
        """May ask the shell for code or records and be called again, so call it before changing anything."""
        if key not in self._screens:
            if key != HOME:
                require("screens")
            screen = import_module(f"web.screens.{key}").SCREEN
            self.store.require(*screen.records)
            self._screens[key] = screen(self)
        return self._screens[key]

    def show(self, page: str) -> None:
        screen = self.screen(page)
        screen.enter()
        self.page = page
        self.sheets.clear()

    def open_scenario(self, scenario: Scenario) -> None:
        """Take a scenario to the calculator."""
        self.calculator.open(scenario)
        self.calculator.save()
        self.show(HOME)

    def open_link(self, address: str) -> None:
        """Saves nothing, so that the user's own work stays until they edit. Raises MalformedError."""
        holds, data = links.unpack(address)
        if holds in LINK_RECEIVERS:
            receiver = self.screen(LINK_RECEIVERS[holds])
            self.show(LINK_RECEIVERS[holds])
            receiver.receive(data)
        elif holds == links.SCENARIO and isinstance(data, dict):
            self.calculator.open(read(data))
            self.show(HOME)
        else:
            raise MalformedError("This link holds something that this version of pyrules does not know.")

    def form(self, to: str, draft: Draft[Any], game: str = "") -> Form:
        """The controls of a draft, for a `form[data-edit=to]` whose screen passes edits to `edit_draft`."""
        return Form(to, draft, self.gear.pickers(game or self.game), self.typing)

    def edit_draft(self, draft: Draft[Any], name: str, value: object, game: str = "") -> None:
        """Apply a control's value. A picker's value is swapped for the figures of the gear that it names."""
        draft.edit(name, value, self.gear.pickers(game or self.game))

    def open_sheet(self, sheet: Sheet) -> None:
        """Sheets stack: closing this one, or Back, returns to the one beneath."""
        self.sheets.append(sheet)

    def close_sheet(self) -> None:
        del self.sheets[-1:]

    def notify(self, text: str, button: str = "", command: str = "", value: str = "") -> None:
        self.notice = Notice(text, button, command, value)

    def focus(self, element: str) -> None:
        self.effects.append({"do": "focus", "id": element})

    def download(self, name: str, media_type: str, text: str) -> None:
        self.effects.append({"do": "download", "name": name, "type": media_type, "text": text})

    def reload(self) -> None:
        """Have every screen read the saved records again."""
        for screen in self._screens.values():
            screen.reload()
