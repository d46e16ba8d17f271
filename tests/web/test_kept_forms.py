"""The calculator keeps the HTML of the forms that an edit has not changed."""

import random

import pytest

from pyrules.rulesets import TITLES
from tests.web.driver import Driver
from tests.web.taps import new_value
from web.screens.attack.forms import Forms


@pytest.mark.parametrize("weapon", ["Knife", "custom"])
@pytest.mark.parametrize("game", TITLES)
def test_whichever_control_changes_a_kept_form_is_what_would_be_drawn_afresh(game, weapon, monkeypatch):
    kept, drawn = Forms._kept, []

    def checked(self, region, basis, draw):
        drawn.append(kept(self, region, basis, draw))
        assert drawn[-1] == draw()
        return drawn[-1]

    monkeypatch.setattr(Forms, "_kept", checked)
    chance, start = random.Random(1), Driver()
    start.command("app.game", game)
    start.set("weapon", weapon)
    tab = Driver(start.reply["address"])
    scenario = tab.app.session.scenario
    for control in start.page.iterfind(".//*[@name]"):
        tab.set(control.get("name"), new_value(tab, control, chance))
        tab.send("navigate", address=start.reply["address"], place=None)
        assert tab.app.session.scenario == scenario
    assert len({id(html) for html in drawn}) < len(drawn) / 2
