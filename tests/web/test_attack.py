"""The calculator's forms and answer."""

import json

import pytest

import pyrules
from pyrules.rulesets import TITLES, ruleset
from tests.web.driver import BASE, Driver, text_of


def opened(**scenario):
    return Driver(pyrules.link({"ruleset": "dancer", **scenario}, BASE))


def in_address(page):
    return pyrules.write(pyrules.read_link("#" + page.reply["address"]))


@pytest.mark.parametrize("game", TITLES)
def test_each_game_opens_on_its_example_with_the_package_s_odds(game):
    page = Driver()
    page.tap(TITLES[game])
    expected = pyrules.odds({"ruleset": game, **ruleset(game).example}).to_json()["chances"]
    assert {"hit", "down"} < page.odds.keys()
    assert page.odds.items() <= expected.items()


@pytest.mark.parametrize(
    "scenario",
    [
        {"ruleset": "dancer", "weapon": weapon, "attack": attack, "attacker": side, "target": side}
        for side in [{"shield": "Shield"}]
        for weapon, attack in [("Vulcan carbine", {"action": "autofire"}), ("Sword", {"defence": "counter"})]
    ]
    + [
        {"ruleset": "excommunicatis", "weapon": weapon, "target_weapon": weapon, "attacker": side, "target": side}
        for side in [{"other_hand": "Shield"}]
        for weapon in [{"kind": kind, "extra": {"type": "fire"}} for kind in ("firearm", "thrown", "melee")]
    ],
)
def test_every_key_has_exactly_one_control(scenario):
    page = opened(**scenario)
    names = [
        control.get("name").removesuffix(".fire")
        for control in page.page.iter()
        if control.get("name") and (control.get("type") not in ("radio", "checkbox") or control.get("id"))
    ]
    names += [group.get("id").removeprefix("attack-") for group in page.page.iter("fieldset")]
    has_presets = scenario["ruleset"] == "excommunicatis"
    no_control = {"attack", "rulings", "attack.name", "rulings.name", *(() if has_presets else ("attacker", "target"))}
    keys = page.app.session.calculator.draft.slots.keys() - no_control
    keys = {key for key in keys if not key.startswith("rulings.") or key in names}  # The rest are under House rules.
    assert {"rulings.parry", "rulings.tie"} & keys
    assert sorted(name for name in names if ".against." not in name) == sorted(keys)


def test_no_field_survives_from_an_earlier_preset():
    page = Driver()
    page.set("weapon", "Accelerator rifle Nestera Parox")
    page.set("weapon.stun", True)
    page.set("weapon", "Vulcan pistol")
    assert (page.value("weapon.piercing"), page.value("weapon.stun")) == ("0", False)
    assert in_address(page)["weapon"] == {"name": "Vulcan pistol", "damage": 2, "crit": 2, "bonus": 1}


def test_a_changed_preset_says_so_until_it_is_changed_back():
    page = Driver()
    page.set("weapon.damage", 4)
    assert page.value("weapon") == "custom"
    assert "Accelerator carbine (changed)" in page.text
    page.set("weapon.damage", 3)
    assert page.value("weapon") == "Accelerator carbine"


def test_a_preset_with_unpublished_figures_asks_for_them():
    page = Driver()
    page.set("attack.action", "normal")
    page.set("weapon", "Al Sharaf blade")
    assert "Damage: is required" in page.text
    page.set("weapon.damage", 3)
    assert (in_address(page)["weapon"]["piercing"], page.odds["hit"]) == (2, "671/1296")


@pytest.mark.parametrize("typed", ["+2", " 2 ", "2.0"])
def test_numbers_as_people_type_them(typed):
    page = Driver()
    page.set("attacker.modifier", typed, typing=True)
    assert in_address(page)["attacker"]["modifier"] == 2


@pytest.mark.parametrize("unfinished", ["", "-", "+"])
def test_an_unfinished_number_is_an_error_only_once_it_is_left(unfinished):
    page = Driver()
    page.set("attacker.agility", unfinished, typing=True)
    assert page.page.find(".//*[@aria-invalid]") is None
    assert "Waiting for the number" in page.text
    page.set("attacker.agility", unfinished)
    assert page.page.find(".//*[@aria-invalid]").get("name") == "attacker.agility"
    assert page.odds == {}


def test_each_bad_value_is_marked_and_the_rest_is_kept():
    page = Driver()
    page.set("attacker.agility", "lots")
    page.set("target.armour.dr", 99)
    page.set("attacker.ranged", 5)
    marked = [field.get("name") for field in page.page.iterfind(".//*[@aria-invalid]")]
    assert marked == ["attacker.agility", "target.armour.dr"]
    assert 'Agility: must be a whole number, not "lots"' in page.text
    assert page.value("attacker.agility") == "lots"
    page.set("attacker.agility", 2)
    page.set("target.armour.dr", 2)
    assert in_address(page)["attacker"] == {"agility": 2, "melee": 1, "ranged": 5}


def test_an_impossible_attack_says_why_and_offers_a_way_out():
    page = Driver()
    page.set("weapon", "Vulcan pistol")
    page.set("attack.action", "autofire")
    assert "This weapon has no autofire." in page.text
    assert page.odds == {}
    page.tap("Reset action")
    assert page.odds["hit"] == "31031/46656"


@pytest.mark.parametrize(("game", "weapon"), [("Dancer", "Sword"), ("Excommunicatis", "Revolver")])
def test_the_attack_gives_way_to_a_weapon_that_is_picked_and_says_so(game, weapon):
    page = Driver()
    page.tap(game)
    page.set("weapon", weapon)
    assert page.odds
    assert "changed to suit the weapon" in page.text


def test_the_range_never_gives_way():
    page = opened(weapon="Accelerator rifle", attack={"range": "extreme"})
    page.set("weapon", "Vulcan pistol")
    assert page.value("attack.range") == "extreme"


@pytest.mark.parametrize("start", ["", "Heavy armour"])
def test_custom_stays_picked_and_brings_the_figures_into_view(start):
    page = Driver()
    page.set("target.armour", start)
    before = page.odds
    page.set("target.armour", "custom")
    assert (page.value("target.armour"), page.odds) == ("custom", before)
    assert page.page.find(".//*[@id='target-more']//*[@name='target.armour.dr']") is None
    page.set("target.armour.dr", 5)
    assert in_address(page)["target"]["armour"] == {"dr": 5}
    page.set("target.armour", "")
    assert "armour" not in in_address(page)["target"]


@pytest.mark.parametrize(
    ("scenario", "words"),
    [
        ({"attacker": {"pray": "always", "prayer_bonus": 2}}, "prays with +2"),
        ({"weapon": "Stun gun", "attack": {"braced": True}}, "More options · Braced"),
        ({"rulings": {"parry": "success"}}, "takes off: 1 success"),
        ({"target": {"modifier": -1}, "attack": {"defence": "parry"}}, "−1 dice"),
        ({"ruleset": "excommunicatis", "target": {"immune": ["fire"], "modifier": 2}}, "modifier +2 · immune to fire"),
        ({"ruleset": "excommunicatis", "weapon": {}, "attack": {"accessory_bonus": 1}}, "Accessory bonus: 1"),
    ],
)
def test_what_is_folded_away_is_named_on_its_fold(scenario, words):
    assert any(words in text_of(title) for title in opened(**scenario).page.iter("summary"))


def test_bad_values_survive_a_swap_and_a_change_of_game():
    page = Driver()
    page.set("attacker.agility", "-")
    page.set("weapon.damage", "", typing=True)
    for button in ("Swap", "Excommunicatis", "Dancer"):
        page.tap(button)
    assert [field.get("name") for field in page.page.iterfind(".//*[@aria-invalid]")] == [
        "target.agility",
        "target_weapon.damage",
    ]


def test_a_forbidden_option_carries_its_reason():
    titles = [label.get("title") for label in opened(weapon="Vulcan pistol").page.iter("label")]
    assert titles.count("This weapon has no autofire.") == 2


def test_the_chance_of_down_follows_wounds_and_healing():
    page = opened(attacker={"agility": 4}, weapon={"damage": 2})
    healthy = page.odds
    page.set("target.hp", 2)
    assert page.odds["down"] == "671/1296"
    assert "The target has 2 hit points" in page.text
    page.tap("Back to full")
    assert page.odds == healthy
    assert "The target has 6 hit points" in page.text


@pytest.mark.parametrize(("shoot", "athletics", "shown"), [(8, 0, "Hit >99.9%"), (0, 7, "Hit <0.1%")])
def test_only_certainty_reads_as_certain(shoot, athletics, shown):
    page = opened(ruleset="excommunicatis", attacker={"shoot": shoot}, target={"athletics": athletics}, weapon={})
    assert shown in page.text


def test_swap_trades_the_sides_and_their_weapons():
    page = opened(attacker={"agility": 5}, weapon="Vulcan pistol", target={"armour": "Exo"})
    before = in_address(page)
    page.tap("Swap")
    assert (page.value("target.agility"), page.value("attacker.armour")) == ("5", "Exo")
    assert (page.value("weapon"), page.value("target_weapon")) == ("Unarmed", "Vulcan pistol")
    page.tap("Swap")
    assert in_address(page) == before


def test_a_damage_type_of_the_user_s_own_can_be_resisted():
    page = opened(ruleset="excommunicatis", weapon={})
    page.set("weapon.type", "St. Elmo fire")
    page.set("target.armour.against.st. elmo fire", 2)
    page.set("target.weak", ["st. elmo fire"])
    assert in_address(page)["target"] == {"armour": {"against": {"st. elmo fire": 2}}, "weak": ["st. elmo fire"]}
    assert page.value("target.weak") == ["st. elmo fire"]


def test_a_figure_too_wide_for_its_bar_is_left_to_the_table():
    page = opened(attacker={"agility": 7}, weapon={"damage": 2})
    assert "<0.1%" not in page.page.find(".//*[@class='chart']").itertext()
    assert "39%" in page.page.find(".//*[@class='chart']").itertext()
    assert "8 <0.1% <0.1%" in page.text


def test_the_chart_switches_to_at_least():
    page = opened(attacker={"agility": 4}, weapon={"damage": 2})
    assert "52%" not in " ".join(page.page.find(".//*[@class='chart']").itertext())
    page.tap("At least")
    assert "52%" in " ".join(page.page.find(".//*[@class='chart']").itertext())


def test_a_picker_is_searched_and_lists_the_recent_first():
    page = Driver()
    page.tap("Search: Weapon")
    page.set("query", "RIFLE therm")
    page.tap("Thermal rifle")
    assert page.value("weapon.damage") == "5"
    assert page.page.find(".//*[@name='weapon']//option").get("value") == "Thermal rifle"


def test_a_changed_answer_is_announced():
    page = opened(attacker={"agility": 3}, weapon={"damage": 2})
    page.set("attacker.agility", 4)
    assert page.regions["announcer"] == "Hit 52%, Can crit 0%, Takes them out 0%, average damage 1.2"


def test_an_option_that_does_not_bear_on_the_attack_is_not_named():
    page = opened(ruleset="excommunicatis", weapon="Sword", attack={"mode": "burst", "accessory_bonus": 1})
    assert text_of(page.page.find(".//*[@id='attack-more']/summary")) == "More options"


def test_a_custom_weapon_shows_its_kind_and_only_the_figures_that_count():
    page = opened(ruleset="excommunicatis", weapon="Revolver")
    page.set("weapon", "custom")
    folded = {control.get("name") for control in page.page.find(".//*[@id='weapon-more']").iter()}
    assert "weapon.reach" in folded
    assert "weapon.kind" not in folded


@pytest.mark.parametrize(
    "scenario",
    [
        {"target": {"hp": 999, "mp": 0}, "name": "<img src=x>" * 30},
        {"attacker": {"agility": 20, "ranged": 20, "modifier": 20, "pray": "always"}, "weapon": {"damage": 20}},
        {"ruleset": "excommunicatis", "target": {"stress_boxes": [], "consequences": [20] * 20}},
        {"ruleset": "excommunicatis", "target": {"stress_boxes": [0, 7, 2, 2], "armour": {"against": {"q.r": 0}}}},
        {"ruleset": "excommunicatis", "weapon": {"modes": ["auto", "semi", "auto"], "type": "cold iron"}},
    ],
)
def test_an_odd_link_shows_its_odds_and_an_edit_changes_nothing_else(scenario):
    page = opened(**scenario)
    before = in_address(page)
    assert page.odds["down"] == pyrules.odds(before).to_json()["chances"]["down"]
    page.set("name", "Mine")
    assert in_address(page) == before | {"name": "Mine"}


def test_typed_notes_are_held_to_their_limit_but_longer_ones_that_arrive_still_open():
    page = opened(weapon={"damage": 2, "notes": "a" * 2001})
    page.set("attacker.agility", 4)
    assert page.odds
    page.set("weapon.notes", "b" * 2001)
    assert "Notes: may be at most 2,000 characters, not 2,001" in page.text
    assert page.value("weapon.notes") == "b" * 2001
    page.set("weapon.notes", "b" * 2000)
    assert page.odds


def test_the_chance_to_hurt_leads_only_where_it_differs_from_the_chance_to_hit():
    page = Driver(pyrules.link({"ruleset": "dancer", "weapon": "Vulcan pistol"}, BASE))
    assert "hurt" not in page.odds
    page.set("target.armour.dr", 2)
    assert list(page.odds.items())[:2] == [("hurt", "19/144"), ("hit", "671/1296")]
    assert page.odds["crit_possible"] == str(pyrules.odds(page.app.session.scenario).chances["crit_possible"])


def test_a_resistance_to_normal_damage_offers_to_cover_piercing_too():
    page = Driver(pyrules.link({"ruleset": "excommunicatis"}, BASE))
    assert "Tick piercing too" not in page.text
    page.set("target.resistant", ["normal"])
    page.tap("Tick piercing too")
    assert page.value("target.resistant") == ["normal", "piercing"]
    assert "Tick piercing too" not in page.text


@pytest.mark.parametrize(("value", "is_sent"), [("5", True), ("x", False)])
def test_new_odds_are_sent_ahead_of_the_reply_that_repeats_them(value, is_sent):
    tab, ahead = Driver(), []
    edit = {"kind": "edit", "edits": [{"to": "attack", "name": "attacker.agility", "value": value}]}
    reply = json.loads(tab.app.handle(json.dumps(edit), ahead.append))
    assert reply["regions"]["answer"] != tab.regions["answer"]
    assert list(map(json.loads, ahead)) == ([{"answer": reply["regions"]["answer"]}] if is_sent else [])
