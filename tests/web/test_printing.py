"""What the Print page puts on paper. tests/browser/test_paper.py checks the pages themselves."""

from fractions import Fraction
from math import comb

import pytest

import pyrules
from pyrules.common.search import entries_of
from pyrules.contracts.reference import RuleTable
from pyrules.core.odds import percent
from pyrules.records.kinds import CHARACTER, RULINGS
from pyrules.records.parcels import id_from_name
from pyrules.records.store import wrap
from pyrules.rulesets import TITLES, ruleset
from tests.web.driver import Driver, text_of


def printing(choice, game="dancer", rulings=None, **people):
    disk = {"app/game": wrap(game), RULINGS.key(game): wrap(rulings or {})}
    disk |= {CHARACTER.key(game, name): wrap({"name": name, **figures}) for name, figures in people.items()}
    tab = Driver(disk=disk)
    tab.tap("More")
    tab.tap("Print")
    tab.tap(choice)
    return tab


def rows(tab, caption):
    table = next(each for each in tab.page.iterfind(".//*[@class='table']") if caption in each.get("aria-label"))
    return [[text_of(cell) for cell in row] for row in table.iterfind(".//tbody/tr")]


def cards(tab):
    return {text_of(card.find("h2")[0]): card for card in tab.page.iterfind(".//*[@class='paper-card']")}


def boxes(card, label):
    track = next(each for each in card.iterfind(".//*[@class='paper-track']") if text_of(each).startswith(label))
    return ["ticked" in box.get("class") for box in track.iterfind("span") if "box" in box.get("class")]


def test_dancers_odds_are_binomial():
    def at_least(wanted, dice, six):
        return sum(comb(dice, n) * six**n * (1 - six) ** (dice - n) for n in range(wanted, dice + 1))

    desperate, *pools = rows(printing("Cheat sheet"), "successes")
    assert desperate[:3] == ["0", percent(Fraction(1, 36)), "0%"]
    for dice, *cells in pools:
        sixes = Fraction(1, 6), Fraction(11, 36)
        assert cells == [percent(Fraction(at_least(n, int(dice), six))) for six in sixes for n in (1, 2, 3)]


@pytest.mark.parametrize(("rulings", "cases"), [({}, 31), ({"tie": "hit"}, 50)])
def test_the_odds_by_skill_follow_the_tables_rulings(rulings, cases):
    tab = printing("Cheat sheet", "excommunicatis", rulings)
    assert rows(tab, "fixed TN")[2][3] == percent(Fraction(cases, 81))
    shot = {"attacker": {"shoot": 4}, "weapon": {"damage": 1}, "target": {"athletics": 1}, "rulings": rulings}
    assert rows(tab, "Athletics")[4][2] == percent(pyrules.odds({"ruleset": "excommunicatis", **shot}).chances["hit"])


def test_the_cheat_sheet_has_the_tables_numbers():
    assert "for 7 (source:" in printing("Cheat sheet", rulings={"autofire_damage": 7}).text


@pytest.mark.parametrize("game", TITLES)
def test_all_the_rules_are_there_unfolded(game):
    tab = printing("All the rules", game)
    assert tab.page.find(".//details") is None
    text = tab.text
    for entry in entries_of(ruleset(game).reference().CHAPTERS).values():
        for passage in entry.passages:
            assert (passage.rows[-1][0] if isinstance(passage, RuleTable) else passage.text) in text


def test_cards_start_with_the_party_and_have_boxes_for_what_is_left():
    ada = {"side": "party", "hp": 4, "weapons": ["Vulcan carbine", "Grenade"], "skills": {"pilot": 2}}
    tab = printing("Cards", Ada=ada, Rook={"max_hp": 500})
    assert list(cards(tab)) == ["Ada"]
    assert boxes(cards(tab)["Ada"], "HP 6") == [True, True, False, False, False, False]
    assert "Pilot 2" in tab.text
    tab.set("Foes and others", True)
    tab.set(f"app/gear/dancer/weapon/{id_from_name('Knife')}", True)
    assert list(cards(tab)) == ["Ada", "Rook", "Knife"]
    assert "HP 500 500 left" in tab.text


@pytest.mark.parametrize("game", TITLES)
def test_every_example_and_preset_has_a_card_with_a_code(game):
    examples = ruleset(game).characters().EXAMPLES
    tab = printing("Cards", game, **{name: figures | {"name": name} for name, figures in examples.items()})
    tab.set("Foes and others", True)
    tab.set("Weapons", True)
    assert cards(tab).keys() > examples.keys()
    assert all(card.find("svg") is not None for card in cards(tab).values())


def test_a_character_too_long_for_a_link_still_has_a_card():
    tab = printing("Cards", Ada={"side": "party", "notes": "".join(chr(0x4E00 + n * n % 9973) for n in range(2000))})
    assert "too much for a QR code" in text_of(cards(tab)["Ada"])


def test_scanning_a_card_adds_its_character_but_never_heals_one_who_is_saved(monkeypatch):
    links = []
    monkeypatch.setattr("web.screens.printing.cards.printed_qr_code", links.append)
    printing("Cards", Scanned={"side": "party"})
    (link,) = links
    stranger = Driver(link)
    stranger.tap("Add")
    assert [each.name for each in stranger.app.session.records(CHARACTER).all().values()] == ["Scanned"]

    key, wounded = CHARACTER.key("dancer", "a1"), wrap({"name": "Scanned", "side": "party", "hp": 2})
    player = Driver(link, disk={key: wounded})
    player.command("exchange.accept")
    assert [text for name, text in player.disk.items() if name.startswith("character/")] == [wounded]


@pytest.mark.parametrize(
    ("game", "rulings", "words"),
    [
        ("excommunicatis", {"tie": "hit"}, "ties is a hit"),
        ("excommunicatis", {"halving": "up"}, "amount rounds up"),
        ("dancer", {"parry": "success"}, "removes one of the attacker's, and"),
    ],
)
def test_the_printed_rules_say_what_a_switch_is_set_to(game, rulings, words):
    assert words not in printing("All the rules", game).text
    assert words in printing("All the rules", game, rulings).text
