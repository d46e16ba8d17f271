"""An attack in another site's page."""

import json
from xml.etree.ElementTree import Element

import pytest

import pyrules
from pyrules.rulesets import ruleset
from tests.web.driver import BASE, Driver, parsed, text_of
from web.app import App


class Embed:
    def __init__(self, link):
        self.app, self.regions = App(), {}
        where = {"base": BASE, "address": link.partition("#")[2], "place": None}
        self.send(kind="start", embed=True, records={}, storage=False, **where)

    def send(self, **message):
        self.reply = json.loads(self.app.handle(json.dumps(message)))
        self.regions |= self.reply["regions"]
        self.page = Element("main")
        self.page.extend(parsed(name, html) for name, html in self.regions.items())

    def set(self, name, value):
        self.send(kind="edit", edits=[{"to": "attack", "name": name, "value": value}], typing=None)

    @property
    def controls(self):
        return list(dict.fromkeys(each.get("name") for each in self.page.iterfind(".//*[@name]")))

    @property
    def hit(self):
        return self.page.find(".//*[@data-chance='hit']").get("data-exact")


ATTACKS = [
    *({"ruleset": game, **ruleset(game).example} for game in ("dancer", "excommunicatis")),
    {"ruleset": "dancer", "weapon": "Grenade"},
    {"ruleset": "dancer", "weapon": "Knife"},
    {"ruleset": "dancer", "weapon": "Knife", "attack": {"defence": "parry"}, "rulings": {"parry": "success"}},
    {"ruleset": "excommunicatis", "weapon": "Sword"},
    {"ruleset": "excommunicatis", "weapon": "Acid flask", "attack": {"tn": 1}},
]


@pytest.mark.parametrize("attack", ATTACKS)
def test_an_embed_is_the_odds_a_few_controls_that_change_them_and_a_link(attack):
    embed = Embed(pyrules.link(attack, BASE))
    assert embed.regions.keys() == {"answer", "controls", "onward"}
    assert embed.hit == str(pyrules.odds(attack).chances["hit"])
    assert embed.page.find(".//*[@data-command='rules.show']") is None
    assert 3 <= len(embed.controls) <= 4

    for stepper in embed.page.findall(".//input[@role='spinbutton']"):
        before = pyrules.read_link(embed.page.find(".//a").get("href"))
        embed.set(stepper.get("name"), str(int(stepper.get("value")) + 1))
        after = pyrules.read_link(embed.page.find(".//a").get("href"))
        assert pyrules.odds(after).amounts != pyrules.odds(before).amounts, stepper.get("name")
        assert embed.hit == str(pyrules.odds(after).chances["hit"])
        assert embed.reply.keys() == {"regions", "root", "visiting"}, "it saves nothing, and has no history"
        embed.set(stepper.get("name"), stepper.get("value"))


def test_its_controls_stay_where_they_are():
    embed = Embed(pyrules.link(ATTACKS[0], BASE))
    controls = embed.controls
    embed.set("cover.penalty", "0")
    embed.set("attacker.ranged", "many")
    assert embed.controls == controls
    assert "must be a whole number" in text_of(embed.page[0])


@pytest.mark.parametrize("address", ["", "#s1.broken", "#rules/dancer/cover"])
def test_a_link_that_holds_no_attack_shows_no_odds(address):
    embed = Embed(BASE + address)
    assert text_of(embed.page).startswith("No attack to show This link")
    assert embed.page.find(".//*[@data-chance]") is None


def test_share_previews_the_frame_and_copies_its_code():
    attack = {"ruleset": "dancer", "name": '"><script>', "weapon": "Knife"}
    tab = Driver(pyrules.link(attack, BASE))
    tab.tap("Share")
    tab.tap("Embed")
    [frame] = parsed("code", tab.page.find(".//*[@data-copy]").get("data-copy"))
    assert frame.get("src") == tab.page.find(".//iframe").get("src") == pyrules.link(attack, f"{BASE}embed.html")
    assert len(tab.page.findall(".//iframe")) == 1, "the code is shown as text"
    assert frame.get("title").startswith('"><script>: Someone attacks')
