"""The Roll screen, and the panel that it shares with a fight."""

import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pyrules
from pyrules.contracts.pending import Step
from pyrules.contracts.rolling import BOTH, Who
from pyrules.core.errors import PyrulesError
from pyrules.games.excommunicatis import roll as fate_roll
from pyrules.play.progress import Progress
from pyrules.records.store import wrap
from pyrules.rulesets import ruleset
from tests.strategies import SEEDED, scenarios
from tests.web.driver import BASE, Driver, text_of

PISTOL = {"ruleset": "dancer", "attacker": {"ranged": 1}, "weapon": "Vulcan pistol"}
BURST = {**PISTOL, "attacker": {"ranged": 3}, "weapon": "Vulcan carbine", "attack": {"action": "autofire"}}
HANDGUN = {"ruleset": "excommunicatis", "attacker": {"shoot": 3}, "weapon": "Standard Handgun"}


def rolling(scenario, seed=0):
    driver = Driver(pyrules.link(pyrules.read(scenario), BASE), seed=seed)
    driver.tap("Roll")
    return driver


def verdict(driver):
    return text_of(driver.page.find(".//*[@class='roll-verdict']/div"))


def copied(driver):
    return driver.page.find(".//*[@data-copy]").get("data-copy")


def press(driver, step):
    """Tap the button for a step whose label several buttons share."""
    assert driver.page.find(f".//button[@value='{step}']") is not None
    driver.command("roll.step", step)


def change(driver, name, value):
    driver.command("app.show", "attack")
    driver.set(name, value)
    driver.command("app.show", "roll")


def test_a_plain_hit_takes_one_tap_and_any_step_can_be_taken_back():
    driver = rolling(PISTOL)
    seen = [verdict(driver)]
    for label in ("2", "More: Disarm", "Pray", "1", "More: Critical injury", "Roll the injury"):
        driver.tap(label)
        seen.append(verdict(driver))
    assert seen[:6] == [
        "Ready to roll",
        "3 damage",
        "2 damage Disarm",
        "Waiting for dice",
        "4 damage",
        "2 damage Critical injury",
    ]
    for earlier in reversed(seen[:-1]):
        driver.tap("Undo")
        assert verdict(driver) == earlier


def test_a_desperation_roll_shows_two_dice_and_says_why():
    driver = rolling({"ruleset": "dancer", "weapon": {"damage": 2}, "cover": {"penalty": 3}})
    assert len(driver.page.findall(".//*[@class='die unthrown']")) == 2
    driver.tap("1")
    assert verdict(driver) == "Miss"
    assert "both must be sixes" in text_of(driver.page.find(".//section[@aria-label='Attacker: dice']"))


def test_prayer_shows_its_chance_and_price_first_and_the_sixes_visibly_stay():
    driver = rolling(PISTOL)
    driver.tap("2")
    assert "Pray 42% to gain a success The GM gains a Darkness Point" in driver.text
    driver.tap("Pray")
    driver.tap("Roll the rest")
    assert len(driver.page.findall(".//*[@class='kept']/*[@class='die pipped lit']")) == 2
    assert len(driver.page.findall(".//*[@class='thrown']/svg")) == 3
    assert "to gain a success" not in driver.text


def test_the_largest_pool_is_drawn_and_prayed_over():
    attacker = {"agility": 20, "ranged": 20, "modifier": 20, "prayer_bonus": 2}
    options = {"action": "aimed", "range": "close", "braced": True}
    largest = {"attacker": attacker, "weapon": {"damage": 1, "bonus": 20}, "attack": options}
    driver = rolling({**PISTOL, **largest, "target": {"unaware": True, "size": "large"}})
    press(driver, "roll")
    driver.tap("Pray")
    assert len(driver.page.findall(".//*[@class='dice pool crowd']//svg")) == 89


def test_a_purchase_that_is_refused_says_why_and_changes_nothing():
    driver = rolling({**PISTOL, "target": {"armour": "Heavy armour"}})
    driver.tap("1")
    assert "2 more successes to get through the armour first" in driver.text
    driver.tap("More: Critical injury")
    assert "through the armour first" in driver.regions["notice"]
    assert verdict(driver) == "Hit, no damage"


def test_a_burst_splits_its_damage_and_goes_on_to_a_different_target():
    driver = rolling(BURST)
    for label in ("1", "More: As stress", "Next target"):
        driver.tap(label)
    driver.command("app.show", "attack")
    driver.set("cover.penalty", 2)
    driver.tap("Roll")
    assert "2 dice to roll" in driver.text
    driver.tap("2")
    first, second = copied(driver).split("\n\n")
    assert first.endswith("• 1 of that is dealt as stress")
    assert second.startswith("Attacker → Target (target 2) · Vulcan carbine, autofire: 5 damage\n• 2 dice")
    driver.tap("Target 1")
    assert verdict(driver) == "3 damage, 1 stress"


def test_a_roll_waits_while_other_tabs_are_seen_but_not_once_the_attack_changes():
    driver = rolling(PISTOL)
    driver.tap("1")
    for page in ("attack", "roll"):
        driver.command("app.show", page)
    assert verdict(driver) == "2 damage"
    change(driver, "attacker.agility", 4)
    assert verdict(driver) == "Ready to roll"
    assert "The attack has changed" in driver.text
    driver.tap("Undo")
    assert verdict(driver) == "2 damage"
    assert "the attack as it was" in driver.text
    driver.tap("Roll again")
    assert "6 dice = Agility 4" in copied(driver)
    assert "the attack as it was" not in driver.text


def test_a_change_before_any_dice_needs_no_word():
    driver = rolling(PISTOL)
    change(driver, "attacker.agility", 4)
    assert "6 dice to roll" in driver.text
    assert "The attack has changed" not in driver.text


def test_clearing_a_burst_starts_from_the_calculators_attack_and_another_weapon_ends_it():
    driver = rolling(BURST)
    for label in ("1", "Next target"):
        driver.tap(label)
    change(driver, "cover.penalty", 2)
    driver.tap("Clear")
    assert "− cover 2" in driver.text
    driver.tap("Undo")
    assert "Target 2" in driver.text
    change(driver, "weapon.damage", 5)
    assert "Target 2" not in driver.text


def test_a_defence_is_declared_at_the_roll_and_leaves_the_calculator_alone():
    blow = {**PISTOL, "weapon": "Sword", "target_weapon": "Knife"}
    driver = rolling(blow)
    driver.tap("Defended")
    for step in ("0 sixes attacker 2", "0 sixes target 1"):
        press(driver, step)
    assert "− parried 1" in copied(driver)
    assert driver.app.session.scenario == pyrules.read(blow)

    driver = rolling({**blow, "target": {"unaware": True}, "attack": {"defence": "counter"}})
    assert "An unaware target cannot defend" in driver.text
    driver.tap("No defence")
    driver.tap("1")
    assert verdict(driver) == "2 damage"


@pytest.mark.parametrize(
    ("scenario", "steps", "due", "told"),
    [
        (PISTOL, ["0 sixes attacker 3", "0 buy attacker crit"], "Roll the injury", "injury is"),
        (HANDGUN, ["0 attacker total 0", "0 target total 0"], "Roll for reload", "with Shoot +3"),
    ],
)
def test_the_main_button_throws_the_dice_that_are_still_due_before_it_starts_again(scenario, steps, due, told):
    driver = rolling(scenario)
    for step in steps:
        press(driver, step)
    before, main = copied(driver).partition("\n")[2], driver.page.find(".//*[@class='roll-bar']")[-1]
    assert text_of(main) == due
    press(driver, main.get("value"))
    assert told in copied(driver).partition(before)[2]
    assert "Roll again" in driver.text


def test_a_melee_that_the_target_wins_harmlessly_is_no_miss():
    driver = rolling({**HANDGUN, "weapon": "Unarmed", "attacker": {"armour": {"rating": 3}}})
    for step in ("0 attacker total 0", "0 target total 1"):
        press(driver, step)
    assert verdict(driver) == "Target wins, no stress Target's boost"


def test_an_impossible_attack_says_why_there_is_no_roll():
    assert "Not possible The target is in complete cover" in rolling({**PISTOL, "cover": {"complete": True}}).text


def test_the_target_breaks_a_pin_with_force():
    driver = rolling({**PISTOL, "weapon": "Unarmed", "attack": {"action": "pin"}})
    driver.tap("Break a pin")
    for step in ("0 force attacker 1", "0 sixes attacker 4", "0 sixes target 3"):
        press(driver, step)
    assert verdict(driver) == "Breaks free"


def test_a_locked_stance_leaves_no_trace_on_the_screen():
    screens = set()
    for stance in ("reach", "defence"):
        driver = rolling({**HANDGUN, "weapon": "Unarmed"})
        press(driver, f"0 target stance {stance}")
        press(driver, "0 target lock")
        screens.add((driver.regions["screen"], driver.regions["announcer"], driver.reply["address"]))
    assert len(screens) == 1
    press(driver, "0 attacker stance reach")
    driver.tap("Reveal")
    assert "The target's stance, Defence, wins" in driver.text


def test_fate_dice_are_entered_by_their_faces_or_their_total():
    driver = rolling(HANDGUN)
    for step in ("0 attacker turn 0", "0 attacker turn 1", "0 attacker turn 1", "0 target total -1"):
        press(driver, step)
    assert "The attacker rolls + − 0 0, total +3" in copied(driver)
    driver.tap("Trade one shift")
    assert verdict(driver) == "3 stress Box 1 + mild · With style · Boost"
    press(driver, "0 reload total 0")
    assert "Must reload" in verdict(driver)
    driver.tap("Quick reload")
    driver.tap("+1")
    assert verdict(driver) == "Reloaded at once: fire this round at +1 TN"


def test_the_secret_alignment_reaches_neither_the_copied_text_nor_the_link_nor_the_open_screen():
    seen = set()
    for alignment, dice in ((1, -1), (0, 2)):
        driver = rolling({**HANDGUN, "attack": {"alignment": "combat", "accessory_bonus": 2, "tn": 3}})
        press(driver, f"0 align total {alignment}")
        press(driver, f"0 attacker total {dice}")
        seen.add((copied(driver), driver.reply["address"], driver.regions["announcer"]))
    assert len(seen) == 1
    secret = text_of(driver.page.find(".//*[@class='card secret']/details"))
    assert "misaligned" in secret
    assert "misaligned" not in driver.text.replace(secret, "")


def test_names_stay_text():
    driver = rolling({**PISTOL, "attacker": {"name": "<img src=x> {n}"}})
    driver.tap("1")
    assert driver.page.find(".//img") is None
    assert copied(driver).startswith("\\<img src=x> {n} → Target")


def test_an_automatic_side_is_played_once_the_other_has_dice_and_can_be_changed():
    start = fate_roll.start(pyrules.read(HANDGUN))
    roll = Progress(roller=fate_roll, start=start, automatic=frozenset({Who.TARGET})).after(Step("play"))
    assert not roll.is_decided
    roll = roll.after(Step("0 attacker total 2"))
    assert roll.is_decided
    roll = roll.after(Step("0 target total 4"))
    assert (roll.is_ready, roll.due) == (False, [(0, Who.ATTACKER)])
    roll = roll.after(Step("0 reload total 1"))
    (result,) = roll.rolls
    assert (roll.is_ready, result.outcome.damage, result.absorption(Who.TARGET).box) == (True, 1, 1)
    assert Progress(roller=fate_roll, start=start, automatic=BOTH).after(Step("play")).is_decided


WORDS = [
    *("attacker", "target", "sixes", "pray", "force", "size", "buy", "give-up", "stress", "injure", "keep", "crit"),
    *("damage", "rating", "total", "turn", "reload", "align", "reveal", "trade", "stance", "reach", "lock", "absorb"),
    *("out", "pay", "bonus", "reroll", "free", "-1", "0", "1", "2", "9", "35", "²"),
]


@pytest.mark.parametrize(
    "scenario", [PISTOL, BURST, {**PISTOL, "weapon": "Sword"}, HANDGUN, {**HANDGUN, "weapon": "Sword"}]
)
def test_any_words_are_a_step_or_are_refused_with_a_reason(scenario):
    scenario, random = pyrules.read(scenario), Random(0)
    roller, taken = ruleset(scenario.ruleset).roll(), 0
    for kind in roller.kinds(scenario).values():
        fresh = Progress(roller=roller, start=kind.start())
        for roll in (fresh, fresh.after(Step("roll"))):
            for _ in range(1500):
                words = random.choices(WORDS, k=random.randrange(3))
                words.insert(random.randrange(2), random.choice(WORDS[:2]))
                with suppress(PyrulesError):
                    taken += roll.after(Step(" ".join(["0", *words]))) != roll
    assert taken


@pytest.mark.parametrize("game", ["dancer", "excommunicatis"])
def test_any_taps_leave_a_working_screen_even_when_they_come_late(game):
    @settings(SEEDED, max_examples=20)
    @given(scenarios(game, legal=True), st.integers(0, 2**32))
    def play(scenario, seed):
        driver, random, offered = rolling(scenario, seed), Random(seed), []
        for _ in range(15):
            buttons = [b for b in driver.page.iter("button") if b.get("data-command", "").startswith("roll.")]
            offered = [*offered[-10:], *buttons]
            tapped = random.choice(offered)
            driver.command(tapped.get("data-command"), tapped.get("value"))
            ids = [element.get("id") for element in driver.page.iterfind(".//*[@id]")]
            assert verdict(driver) and len(ids) == len(set(ids))

    play()


def take(driver, *steps):
    for step in steps:
        driver.command("roll.step", step)


@pytest.mark.parametrize("game", ["dancer", "excommunicatis"])
def test_any_roll_comes_back_whole_after_a_reload(game):
    @settings(SEEDED, max_examples=15)
    @given(scenarios(game, legal=True), st.integers(0, 2**32))
    def play(scenario, seed):
        driver, random = rolling(scenario, seed), Random(seed)
        for _ in range(12):
            buttons = [b for b in driver.page.iter("button") if b.get("data-command", "").startswith("roll.")]
            tapped = random.choice(random.choice([buttons, buttons[:8]]))
            driver.command(tapped.get("data-command"), tapped.get("value"))
        before = rolls_of(driver)
        driver.reload()
        assert rolls_of(driver) == before

    def rolls_of(driver):
        return driver.app.session.screen("roll").shown(driver.app.session.scenario)[1].progress["roll"].rolls

    play()


def test_a_burst_at_different_targets_survives_a_reload_and_can_still_be_undone():
    driver = rolling(BURST)
    take(driver, "roll", "next")
    change(driver, "cover.penalty", 2)
    take(driver, "roll")
    before = copied(driver)
    driver.reload()
    assert copied(driver) == before
    driver.tap("Undo")
    assert "2 dice to roll" in driver.text


def test_rolling_again_and_again_keeps_the_record_short():
    driver = rolling(PISTOL)
    take(driver, "roll", *["again"] * 20)
    assert len(json.loads(driver.disk["app/roll/dancer/visitor-attack"])["value"]["steps"]["roll"]) == 2


@pytest.mark.parametrize("words", ["0 sixes attacker 99", "0 dance", "attack attack {", "attack throw {}"])
def test_a_saved_roll_that_does_not_replay_is_dropped_with_a_notice(words):
    driver = rolling(PISTOL)
    driver.disk["app/roll/dancer/visitor-attack"] = wrap({"steps": {"roll": [["roll", 1], [words, 1]]}})
    driver.reload()
    assert (verdict(driver), driver.notice) == (
        "Ready to roll",
        "The last roll could not be played again, and is dropped.",
    )


def test_the_last_d66_brings_its_injury_into_view():
    driver = rolling(PISTOL)
    take(driver, "0 sixes attacker 3", "0 buy attacker crit", "0 injure attacker 63")
    (shown,) = (effect["id"] for effect in driver.reply["effects"] if effect["do"] == "focus")
    assert "Severed jugular" in text_of(driver.page.find(f".//*[@id='{shown}']"))


def test_no_undo_clear_or_reload_shows_a_locked_stance_or_changes_a_revealed_one():
    def pickers():
        return {group.get("aria-label") for group in driver.page.iterfind(".//*[@class='stance']/*[@role='group']")}

    driver = rolling({**HANDGUN, "weapon": "Unarmed"})
    take(driver, "0 target stance defence", "0 target lock", "0 attacker stance reach")
    driver.reload()
    for step in ("undo", "undo", "clear", "undo"):
        take(driver, step)
        assert pickers() == {"Attacker: stance"}
    assert "cannot be taken back" in driver.notice
    take(driver, "roll", "again")
    driver.reload()
    for step in ("undo", "undo", "clear", "undo", "undo", "clear"):
        take(driver, step)
        assert not pickers()
    driver.tap("Start a new exchange")
    take(driver, "undo")
    assert len(pickers()) == 2


def test_a_passed_quick_reload_carries_to_the_shot_until_it_is_cleared():
    driver = rolling(HANDGUN)
    for label in ("Quick reload", "+4", "On to the attack"):
        driver.tap(label)
    take(driver, "roll")
    driver.reload()
    assert "quick reload" in copied(driver)
    assert driver.app.session.scenario == pyrules.read(HANDGUN)
    driver.tap("Quick reload")
    take(driver, "clear")
    driver.command("roll.kind", "attack")
    take(driver, "roll")
    assert "quick reload" not in copied(driver)


def test_rolling_a_visitor_leaves_the_users_own_roll_alone():
    driver = Driver()
    driver.command("app.show", "roll")
    driver.command("roll.step", "roll")
    own = driver.regions["screen"]
    driver.open(pyrules.link({"ruleset": "dancer", "weapon": "Vulcan pistol"}, "https://table.example/"))
    driver.command("app.show", "roll")
    driver.command("roll.step", "roll")
    driver.reload()
    driver.tap("Back to mine")
    driver.command("app.show", "roll")
    assert driver.regions["screen"] == own


def test_a_rolls_steps_evict_no_edit_and_are_limited_themselves(monkeypatch):
    monkeypatch.setattr("pyrules.records.journal.MAX_EDITS", 2)
    driver = Driver(place="armoury")
    driver.tap("Add")
    driver.set("name", "Pike")
    edits = {key for key in driver.disk if key.startswith("journal/")}
    driver.command("app.show", "roll")
    for step in ("roll", "clear") * 2:
        driver.command("roll.step", step)
    kept = {key for key in driver.disk if key.startswith("journal/")}
    assert edits and edits < kept and len(kept - edits) == 2
