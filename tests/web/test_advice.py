import csv
import json
from fractions import Fraction

import pytest

import pyrules
from pyrules.core.odds import percent
from tests.advice.helpers import figures, ranked
from tests.web.driver import Driver
from web.screens.advice import heat_map, jobs

SHOT = {"ruleset": "dancer", "attacker": {"ranged": 3}, "weapon": "Accelerator carbine"}
DUEL = {"ruleset": "excommunicatis", "attacker": {"fight": 2}, "weapon": "Sword", "target": "Nameless thug"}


def advice_on(scenario, **options):
    driver = Driver(pyrules.link(scenario, "https://table.example/"), **options)
    driver.tap("Advice")
    return driver


def exact(driver, chance):
    return [found.get("data-exact") for found in driver.page.iterfind(f".//*[@data-chance='{chance}']")]


def own(kind, key, **gear):
    return {f"app/gear/dancer/{kind}/{key}": json.dumps({"format": 1, "value": gear})}


@pytest.mark.parametrize("scenario", [SHOT, DUEL])
def test_the_first_reply_has_the_sentence_and_the_commands_figures(scenario, monkeypatch):
    monkeypatch.setattr(jobs, "SLICE_SECONDS", 60)
    driver = Driver(pyrules.link(scenario, "https://table.example/"))
    driver.send("command", name="app.show", value="advice", finish=False)
    ranking = ranked(pyrules.read(scenario))
    assert ranking.sentence in driver.text
    assert exact(driver, "down") == [str(figures(option)["down"]) for option in ranking.options]


def test_one_tap_takes_an_option_to_the_calculator_and_back_returns_to_advice():
    driver = advice_on(SHOT)
    driver.tap("Autofire Damage")
    assert driver.value("attack.action") == "autofire"
    assert driver.odds["down"] == str(pyrules.odds({**SHOT, "attack": {"action": "autofire"}}).chances["down"])
    driver.back()
    assert driver.reply["root"]["screen"] == "advice"
    assert driver.app.session.scenario == pyrules.read(SHOT)


def test_a_turn_of_two_different_attacks_leads_on_to_the_second():
    driver = advice_on({**SHOT, "attack": {"action": "aimed"}})
    driver.tap("A normal shot and a quick shot")
    assert driver.value("attack.action") == "normal"
    driver.tap("Next attack")
    assert driver.value("attack.action") == "quick"


@pytest.mark.parametrize("taps", [["Autofire Damage"], ["Crit", "Autofire Takes them out"]])
def test_following_advice_never_costs_the_users_own_attack(taps):
    driver = advice_on(SHOT)
    driver.tap("Keep")
    for label in taps:
        driver.tap(label)
    driver.set("attacker.agility", 5)
    driver.reload()
    assert "From Advice" in driver.text
    driver.tap("Back to mine")
    assert driver.app.session.scenario == pyrules.read(SHOT)


def test_ranking_by_crit_takes_the_plan_that_buys_one():
    driver = advice_on(SHOT)
    driver.tap("Crit")
    crit = pyrules.odds({**SHOT, "attack": {"action": "autofire", "spend": "crit"}}).chances["crit"]
    assert str(crit) in exact(driver, "crit")
    assert "It inflicts a critical injury 48% of the time. Spend successes on a critical injury." in driver.text
    driver.tap("Excommunicatis")
    assert "It puts the target down" in driver.text


def test_with_no_legal_move_the_screen_says_why_and_a_bad_value_is_pointed_out():
    driver = advice_on({**SHOT, "cover": "Complete cover"})
    assert "complete cover" in driver.text
    driver.tap("Change the attack")
    driver.set("attacker.agility", "many")
    driver.tap("Advice")
    assert "has a value to correct" in driver.text


def test_the_rounds_chart_follows_the_chosen_move_and_states_its_assumptions():
    driver = advice_on(SHOT)
    assert exact(driver, "down_by") == []
    driver.tap("How long will it take?")
    assert exact(driver, "down_by")[0] == exact(driver, "down")[0]
    driver.set("repeated", "Autofire")
    assert exact(driver, "down_by")[0] == str(pyrules.odds({**SHOT, "attack": {"action": "autofire"}}).chances["down"])
    assert "After 8 rounds of autofire comes a round of reloading" in driver.text


def test_long_work_shows_progress_gives_way_to_a_tap_and_is_resumed(monkeypatch):
    driver = advice_on(SHOT)
    monkeypatch.setattr(jobs, "SLICE_SECONDS", 0)

    def progress_after(slices):
        for _ in range(slices):
            driver.send("advance", finish=False)
        return int(driver.page.find(".//progress").get("value"))

    driver.send("command", name="advice.toggle", value="heat-map", finish=False)
    reached = progress_after(20)
    assert 0 < reached < 100
    driver.send("command", name="app.show", value="attack", finish=False)
    assert not driver.reply["working"]
    driver.send("command", name="app.show", value="advice", finish=False)
    assert progress_after(5) > reached
    for _ in ("shut", "open"):
        driver.send("command", name="advice.toggle", value="heat-map", finish=False)
    assert progress_after(1) < reached


def test_the_heat_map_has_the_tables_own_gear_and_exports_it(monkeypatch):
    monkeypatch.setitem(heat_map.MAX_OWN, "weapon", 1)
    disk = own("weapon", "a", name="<b>Zapper", damage=7) | own("weapon", "b", name="Last", damage=1)
    driver = advice_on(SHOT, disk=disk | own("armour", "c", name="=Vault", dr=9))
    driver.tap("Weapons against armours")
    assert "<b>Zapper" in driver.text
    assert "Only the first 1 of your table's 2 weapons" in driver.text
    driver.tap("Export as CSV")
    heading, zapper, *_ = csv.reader(driver.downloads[0]["text"].removeprefix("\ufeff").splitlines())
    best = figures(ranked(pyrules.read({**SHOT, "weapon": {"damage": 7}}), "damage").options[0])["mean_damage"]
    assert "'=Vault" in heading
    assert zapper[:2] == ["<b>Zapper", str(float(round(best, 4)))]
    driver.command("advice.apply", "heat-map/damage/1")
    assert driver.app.session.scenario.weapon.name == "<b>Zapper"


@pytest.mark.parametrize("scenario", [SHOT, DUEL])
def test_the_heat_map_is_drawn_for_every_goal_on_offer(scenario):
    driver = advice_on(scenario)
    driver.tap("Weapons against armours")
    for goal in driver.page.findall(".//*[@data-command='advice.heat_goal']"):
        driver.command("advice.heat_goal", goal.get("value"))
        assert "in the best turn, by the target's armour" in driver.text
        assert ("Standard Handgun" in driver.text) == (scenario is DUEL and goal.get("value") != "net")


def test_a_pinned_attack_is_kept_and_shown_beside_the_current_one():
    driver = advice_on(SHOT)
    driver.tap("Compare")
    driver.tap("Pin this attack")
    driver.tap("Go to the calculator")
    driver.set("attacker.agility", 4)
    driver = driver.reloaded()
    driver.tap("Advice")
    before, after = (1 - Fraction(5, 6) ** dice for dice in (7, 8))
    assert f"Hit {percent(before)} {percent(after)} +5%" in driver.text
    assert "Attacker › Agility 3 4" in driver.text
    driver.tap("Open the pinned one")
    assert driver.value("attacker.agility") == "3"
    driver.back()
    assert "Attacker › Agility 3 4" in driver.text
    driver.tap("Unpin")
    assert "Pin this attack" in driver.text
    assert "app/pinned/dancer" not in driver.disk


def test_a_tap_on_advice_that_has_gone_changes_nothing():
    driver = advice_on(SHOT)
    driver.command("advice.apply", "stances/down/3")
    assert "no longer on screen" in driver.text
    assert driver.app.session.scenario == pyrules.read(SHOT)


def test_the_assumptions_name_talents_and_changed_rules():
    talents = [{"name": "Deadeye", "bonus": 2}, {"name": "Spacer", "bonus": 1, "off": True}]
    driver = advice_on({**SHOT, "attacker": {"talents": talents}, "rulings": {"aimed_dice": 3}})
    assert "The attacker's talents count wherever they apply: Deadeye (2 more dice" in driver.text
    assert "that are off do not count: Spacer." in driver.text
    assert "Dice for an aimed shot: 2 → 3" in driver.text


@pytest.mark.parametrize(("armour", "is_shown"), [({}, False), ({"dr": 4}, True)])
def test_the_chance_to_hurt_is_compared_only_where_it_differs_from_the_chance_to_hit(armour, is_shown):
    driver = advice_on(SHOT)
    for label in ("Compare", "Pin this attack"):
        driver.tap(label)
    driver.open(
        pyrules.link({**SHOT, "attacker": {"ranged": 4}, "target": {"armour": armour}}, "https://table.example/")
    )
    driver.tap("Advice")
    assert (driver.page.find(".//*[@id='advice-compare']//*[@data-chance='hurt']") is not None) == is_shown
