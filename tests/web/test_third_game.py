"""The first three steps of the manual's "Adding a third game" are all that the calculator needs."""

import sys
from fractions import Fraction
from types import SimpleNamespace
from typing import Annotated, ClassVar

import attrs
import pytest

import pyrules
from pyrules.contracts.ruleset import Ruleset, Scenario
from pyrules.core.facts import Line, Words
from pyrules.core.fields import Whole
from pyrules.core.records import Part, Record
from pyrules.rulesets import TITLES
from tests.web.driver import BASE, Driver
from web.contracts.attack import Layout, Section


@attrs.frozen(kw_only=True)
class Pile(Record):
    coins: Annotated[int, Whole("Coins")] = 1


@attrs.frozen(kw_only=True)
class Toss(Scenario):
    ruleset: ClassVar[str] = "toss"

    attacker: Annotated[Pile, Part("Attacker", Pile)] = Pile()
    target: Annotated[Pile, Part("Target", Pile)] = Pile()
    weapon: Annotated[Pile, Part("Weapon", Pile)] = Pile()
    target_weapon: Annotated[Pile, Part("Target's weapon", Pile)] = Pile()
    cover: Annotated[Record, Part("Cover", Record)] = Record()
    attack: Annotated[Record, Part("Attack", Record)] = Record()
    rulings: Annotated[Record, Part("Rulings", Record)] = Record()


def odds(toss):
    miss = Fraction(1, 2**toss.attacker.coins)
    reason = Line(Words("Any head is a hit", "heads"))
    return pyrules.Odds({"hit": 1 - miss}, {"damage": {0: miss, toss.weapon.coins: 1 - miss}}, (reason,))


def layout(toss):
    sections = (Section("", [f"{part}.coins"]) for part in ("attacker", "weapon", "target"))
    options = dict.fromkeys(("attack", "folded", "judged", "tactics"), ())
    wording = {"manner": "", "labels": {}, "offered": {}, "placeholders": {}}
    return Layout(*sections, cover=Section("", []), headline=["hit"], **options, **wording)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    labels = {"hit": "Hit", "damage": "Damage"}
    ruleset = Ruleset(key="toss", scenario=Toss, example={}, labels=labels, check=odds, odds=odds)
    monkeypatch.setitem(sys.modules, "pyrules.games.toss", SimpleNamespace(RULESET=ruleset))
    monkeypatch.setitem(sys.modules, "web.games.toss.attack", SimpleNamespace(layout=layout))
    monkeypatch.setitem(TITLES, "toss", "Toss")


def test_its_link_opens_a_calculator_that_answers_and_shares():
    page = Driver(pyrules.link({"ruleset": "Toss", "attacker": {"coins": 2}}, BASE))
    assert page.odds == {"hit": "3/4"}
    page.set("attacker.coins", 3)
    assert pyrules.odds(pyrules.read_link(BASE + "#" + page.reply["address"])).chances["hit"] == Fraction(7, 8)
    page.tap("Share")
    assert "Hit 88%" in page.text
