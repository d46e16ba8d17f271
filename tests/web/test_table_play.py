"""Playing from a phone: turns, rolls and the questions that wait for one player."""

import pytest

from pyrules.rulesets import TITLES
from tests.web.driver import text_of
from tests.web.table import GO, Table, begin_fight, change, give_turn, last_entry, seated
from web.screens.table.board import HEADING
from web.screens.table.buttons import FIRST_DUE


def tough(game, **figures):
    return ({"max_hp": 50} if game == "dancer" else {"stress_boxes": [20], "consequences": [20]}) | figures


def swordsman(game):
    return tough(game, weapons=[{"name": "Blade", "kind": "melee", "damage": 2, "held": True}])


def keypad(phone, label):
    (key, *_) = (each for each in phone.options if "".join(each.itertext()) == label)
    phone.taps += 1
    phone.command("table.choose", key.get("value"))


def finish(phone):
    """Tap the main button until the roll is over."""
    while phone.station.prompts[0].name.startswith("You attack"):
        main = next(each for each in phone.options if "primary" in each.get("class", ""))
        phone.taps += 1
        phone.command("table.choose", main.get("value"))


@pytest.mark.parametrize("game", TITLES)
def test_an_attack_takes_two_taps_and_none_of_the_gms(game):
    table = begin_fight(seated(game, "Dov", "Mira"), tough(game), first="Dov")
    phone, other = table.phones["Dov"], table.phones["Mira"]
    assert "Your turn" in phone.status
    assert "Attack Rook" not in other.text
    phone.taps = table.gm.taps = 0
    phone.tap("Attack Rook")
    assert table.gm.status == "Dov attacks Rook: waiting for Dov"
    finish(phone)
    assert (phone.taps, table.gm.taps, last_entry(table).facts[0]) == (2, 0, "Dov attacks Rook")
    assert "Dov attacks Rook." in other.text
    table.gm.command("fight.undo")
    assert "Dov attacks Rook." not in other.text
    phone.tap("End my turn")
    assert "Your turn" not in phone.status


def test_real_sixes_a_prayer_and_spends_reach_the_gm_as_entered():
    table = begin_fight(seated("dancer", "Dov"), tough("dancer"), tough("dancer", name="Pike"), first="Dov")
    phone = table.phones["Dov"]
    phone.tap("Pike")
    phone.tap("Aimed")
    keypad(phone, "1")
    phone.tap("Pray")
    keypad(phone, "3")
    assert "You have 4 successes" in phone.text
    phone.tap("More: Critical injury")
    keypad(phone, "11")
    phone.tap("Done")
    pike = table.fighter("Pike")
    assert (table.fight.scene.darkness, table.fighter("Dov").points) == (1, 0)
    assert pike.hit_points < 50
    assert "Critical injury" in last_entry(table).public
    assert table.fighter("Rook").hit_points == 50


def test_a_defence_is_asked_on_the_defenders_phone():
    table = begin_fight(seated("dancer", "Kai", "Dov"), swordsman("dancer"), first="Rook")
    gm, phone = table.gm, table.phones["Kai"]
    gm.command("fight.target", str(table.fighter("Kai").id))
    gm.tap("Attack Kai")
    assert "waiting for Kai" in gm.text
    assert "Parry" not in table.phones["Dov"].text
    phone.tap("Parry")
    keypad(phone, "2")
    phone.tap("Done")
    assert "waiting for you" in gm.text
    gm.command("host.confirm")
    assert table.fighter("Kai").points == 2
    assert last_entry(table).facts[0] == "Rook attacks Kai"


def test_the_gm_says_whether_an_npc_defends_against_a_phones_blow():
    table = begin_fight(seated("dancer", "Kai"), swordsman("dancer"), first="Kai")
    table.act(lambda _, state: (state.set(darkness=2), state.say("Darkness gathers")))
    phone = table.phones["Kai"]
    phone.tap("Attack Rook")
    assert "Waiting to hear how Rook meets it" in phone.text
    table.gm.tap("Answer")
    table.gm.tap("Parry")
    finish(phone)
    assert table.fight.scene.darkness == 1
    assert not table.gm.regions["sheet"], "the GM's sheet outlived the roll"


def test_a_stance_an_invoke_and_absorbing_are_the_defenders():
    table = begin_fight(seated("excommunicatis", "Kai"), swordsman("excommunicatis") | {"fight": 16}, first="Rook")
    gm, phone, points = table.gm, table.phones["Kai"], table.fighter("Kai").fate_points
    gm.tap("Attack Kai")
    phone.tap("Speed stance")
    keypad(phone, "+4")
    phone.tap("Invoke: +2")
    ways = [each for each in phone.station.prompts[0].groups if each.name.startswith("How do you absorb")]
    phone.tap(ways[0].options[-1].name)
    phone.tap("Done")
    gm.command("host.confirm")
    kai = table.fighter("Kai")
    assert (kai.stance, kai.fate_points, kai.out) == ("speed", points - 1, "taken out")


def test_the_gm_can_answer_for_a_phone_that_is_dead():
    table = begin_fight(seated("dancer", "Dov"), tough("dancer"), first="Dov")
    phone = table.phones["Dov"]
    keypad(phone, "1")
    table.relay.tabs.remove(phone)
    table.gm.command("host.resume", "fight")
    table.gm.tap("Apply")
    assert table.fighter("Rook").hit_points < 50
    table.relay.tabs.append(phone)
    actions = table.fight.done
    phone.tap("Pray")
    assert (phone.notice, table.fight.done) == (
        "The table had moved on before that arrived, so nothing was done.",
        actions,
    )


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("is_fighting", [False, True])
def test_several_players_roll_skills_at_once_into_the_gms_log(game, is_fighting):
    table = seated(game, "Dov", "Mira")
    if is_fighting:
        begin_fight(table, first="Rook")
    skill = {"dancer": "Observation", "excommunicatis": "Notice"}[game]
    for phone in table.phones.values():
        phone.tap(skill)
    assert table.gm.status == f"Dov is rolling {skill}; Mira is rolling {skill}"
    for name, phone in table.phones.items():
        keypad(phone, "+2" if game == "excommunicatis" else "2")
        phone.tap("Done")
        assert last_entry(table).facts[0].startswith(f"{name} rolls {skill}")
        assert phone.station.view.results[0].startswith(f"{name}, {skill}: ")


def test_the_gm_can_finish_a_players_skill_roll():
    table = seated("dancer", "Dov")
    table.phones["Dov"].tap("Observation")
    keypad(table.phones["Dov"], "2")
    for label in ("Table", "Open their Observation roll", "Apply"):
        table.gm.tap(label)
    assert last_entry(table).facts[0].startswith("Dov rolls Observation")
    assert [each.name for each in table.phones["Dov"].station.prompts] == ["Skills"]


def test_a_roll_that_the_gm_makes_for_a_player_stays_the_gms():
    table = seated("dancer", "Dov")
    table.gm.command("app.show", "fight")
    begin_fight(table, first="Rook").gm.command("host.move", "skill dov skill-observation")
    assert [each.name for each in table.phones["Dov"].station.prompts] == ["Skills"]
    table.gm.tap("Roll")
    table.gm.tap("Apply")
    assert not any("Observation" in each for each in table.phones["Dov"].station.view.results)


def test_a_move_with_picks_and_a_form_is_made_from_the_phone():
    table = begin_fight(seated("excommunicatis", "Dov"), {"name": "Lurker", "hidden": True}, {}, first="Dov")
    phone = table.phones["Dov"]
    phone.tap("Create an advantage")
    phone.tap("On Rook", typed="<i>Dazzled</i>")
    phone.tap("Less: Difficulty")
    phone.tap("Create an advantage")
    keypad(phone, "+4")
    phone.tap("Done")
    (aspect,) = table.fight.scene.aspects
    assert (aspect.name, aspect.fighter) == ("<i>Dazzled</i>", table.fighter("Rook").id)
    assert not any("<i>" in html for device in (phone, table.gm) for html in device.regions.values())
    assert "<i>Dazzled</i>" in phone.text


def test_a_burst_is_rolled_target_by_target():
    table = begin_fight(seated("dancer", "Dov"), tough("dancer"), tough("dancer", name="Pike"), first="Dov")
    phone = table.phones["Dov"]
    phone.tap("Auto")
    keypad(phone, "Pike")
    phone.tap("Real dice")
    keypad(phone, "1")
    phone.tap("Next roll")
    keypad(phone, "2")
    phone.tap("Done")
    assert last_entry(table).facts[0] == "Dov attacks 2 targets"


def test_overwatch_is_the_watchers_to_fire_or_hold():
    table = begin_fight(seated("dancer", "Dov", "Mira"), tough("dancer"), first="Dov")
    phone = table.phones["Dov"]
    phone.tap("Overwatch")
    give_turn(table, "Rook")
    assert "shoots first" not in table.phones["Mira"].text
    phone.tap("Dov shoots first")
    assert phone.station.prompts[0].name == "Your shot at Rook"
    phone.tap("Hold fire")
    assert last_entry(table).facts == ("Dov holds fire against Rook",)


def test_an_empty_weapon_offers_its_remedy():
    table = begin_fight(seated("excommunicatis", "Dov"), first="Dov")
    change(table, "Dov", weapons=[{"name": "Gun", "kind": "firearm", "damage": 2, "held": True, "empty": True}])
    phone = table.phones["Dov"]
    phone.tap("Gun")
    assert "needs reloading" in phone.text
    phone.tap("Quick reload Gun")
    keypad(phone, "+4")
    phone.tap("Done")
    assert last_entry(table).public.startswith("Dov, Quick reload Gun: reloaded at once")
    assert not table.fighter("Dov").weapons[0].empty


def test_skills_that_cannot_be_rolled_come_last():
    table = Table("dancer", {"Dov": {"ranged": 2}})
    (skills,) = table.join("Dov").station.prompts
    assert not any(each.barred for each in skills.groups[0].options)
    assert any(each.barred for each in skills.groups[1].options)


def test_the_gm_is_told_each_players_skill_roll_on_any_page():
    table = seated("dancer", "Dov", "Mira")
    for phone, sixes in zip(table.phones.values(), "03", strict=True):
        for label in ("Observation", sixes, "Done"):
            phone.tap(label)
    assert table.gm.notice == "Dov, Observation: failure. Mira, Observation: critical success (3)."


def test_a_phone_shows_the_result_of_a_miss_and_returns_to_the_view_after_its_turn():
    phone = begin_fight(seated("dancer", "Dov"), first="Dov").phones["Dov"]
    for label in ("0", "Done"):
        phone.tap(label)
    assert phone.station.prompts[0].lines[0] == "Dov attacks Rook. A miss."
    phone.tap("End my turn")
    assert {"do": "focus", "id": HEADING} in phone.reply["effects"]
    assert phone.page.find(f".//*[@id='{FIRST_DUE}']") is None


def test_a_throw_and_its_blast_are_told_apart_on_the_phone():
    table = begin_fight(seated("dancer", "Dov"), first="Dov")
    change(table, "Dov", weapons=["Grenade"])
    phone = table.phones["Dov"]
    for label in ("Grenade", "Draw Grenade", "Real dice: see", "1"):
        phone.tap(label)
    (prompt,) = phone.station.prompts
    assert (prompt.name, [each.name for each in prompt.groups[0].options]) == (
        "Your throw at Rook",
        ["The throw", "Rook"],
    )
    for label in ("Next roll", "0", "Done"):
        phone.tap(label)
    assert "Waiting for the GM." in phone.text


def test_a_seated_player_picks_their_weapon_only_on_their_turns_card():
    phone = begin_fight(seated("dancer", "Dov"), first="Dov").phones["Dov"]
    assert "Weapons Vulcan carbine damage 3" in phone.text
    assert phone.page.find(".//*[@data-command='me.pick']") is None


def test_the_gm_is_told_that_a_player_with_no_attack_left_has_yet_to_end_their_turn():
    table = begin_fight(seated("dancer", "Dov"), first="Dov")
    assert table.gm.status == "Dov is aiming at Rook"
    for label in ("0", "Done"):
        table.phones["Dov"].tap(label)
    assert table.gm.status == "Dov has yet to end their turn"


def test_a_phone_gives_a_throws_chance_and_says_when_it_misses():
    table = begin_fight(seated("dancer", "Dov", "Mira"), first="Dov")
    change(table, "Dov", weapons=["Grenade"], agility=5, ranged=3)
    phone = table.phones["Dov"]
    for label in ("Grenade", "Draw Grenade"):
        phone.tap(label)
    assert "8 dice · Lands 77% · then hit 67%" in phone.text
    for label in ("Real dice: see", "0", "Done"):
        phone.tap(label)
    table.gm.tap("Answer")
    table.gm.tap("Apply all")
    assert "A miss: the GM says where it lands" in last_entry(table).public


def test_one_roll_against_a_zone_tells_the_thrower_how_each_target_fares():
    table = begin_fight(seated("excommunicatis", "Dov"), {}, {"name": "Pawn", "athletics": 12}, first="Dov")
    change(table, "Dov", weapons=["Grenade"])
    phone = table.phones["Dov"]
    for label in ("Grenade", "Rook", "Real dice: see", "−4"):
        phone.tap(label)
    assert "Pawn: A miss." in phone.station.prompts[0].lines


def test_a_crowds_next_attack_comes_into_view_on_a_phone_that_was_done():
    thugs = [{"name": f"Thug {number}", "notice": 8} for number in "123"]
    table = begin_fight(seated("excommunicatis", "Dov", "Mira"), *thugs)
    table.gm.tap("All 3")
    table.gm.tap("Real dice for players")
    first, second = sorted(table.phones.values(), key=lambda phone: "Thug 1 attacks" not in phone.status)
    for phone in (first, second):
        phone.tap("+4")
        phone.tap("Done")
    assert first.status == "Live · Thug 3 attacks you"


def test_a_quick_fate_roll_names_the_difficulty_that_it_assumes():
    table = seated("excommunicatis", "Dov")
    phone = table.phones["Dov"]
    phone.tap("Shoot")
    phone.tap("Roll")
    assert "against Fair (+2)" in phone.text
    phone.tap("Done")
    assert "against Fair (+2)" in table.gm.notice


def test_the_log_names_whom_each_roll_of_a_blast_is_against():
    table = Table("dancer", {"Dov": {"weapons": [{"name": "Grenade", "blast": 6, "damage": 1, "held": True}]}})
    begin_fight(table, tough("dancer"), first="Dov")
    table.gm.tap("Attack Rook")
    while not last_entry(table).steps:
        table.gm.tap(text_of(table.gm.page.find(f".//*[@id='{GO}']")))
    assert "Dov against Rook:" in last_entry(table).steps


def test_overwatch_throws_away_no_dice_that_are_down():
    table = begin_fight(seated("dancer", "Dov"), tough("dancer"), first="Dov")
    phone = table.phones["Dov"]
    phone.tap("Overwatch")
    give_turn(table, "Rook")
    table.gm.tap("Attack Dov")
    assert "shoots first" not in phone.text
    table.gm.tap("Clear")
    phone.tap("Dov shoots first")
    assert last_entry(table).public == "Dov shoots first."
