"""Crowds, blasts, replies, aspects and advice on the Fight screen, and how many taps each takes."""

from fractions import Fraction
from random import Random

import pytest

import pyrules
from pyrules.rulesets import TITLES
from tests.fight.playing import Play, held, state
from tests.web.driver import Driver, text_of
from tests.web.test_fight import FOES, HEROES, example, fighter, running, tap_at_random
from tests.web.test_fight_nothing_unseen import tap

PLAYER = {"side": "party", "player": True}
#: Each outlasts a round of blows.
STURDY = {
    "dancer": {**PLAYER, "max_hp": 50},
    "excommunicatis": {**PLAYER, "stress_boxes": list(range(1, 12)), "fate_points": 3},
}
FIRST = {"dancer": {"dexterity": 5}, "excommunicatis": {"notice": 5}}
GUNS = {"dancer": "Vulcan pistol", "excommunicatis": "Revolver"}


def on_screen(play, seed=0):
    return Driver(disk=play.disk(), seed=seed)


def ambush(game, weapon, **options):
    """Eight thugs, about to attack two players."""
    play = Play(game, Ada=STURDY[game], Bo=STURDY[game])
    return on_screen(play.add("Thug", 8, **FIRST[game], weapons=[held(game, weapon)]).next(), **options)


def stand(game, weapon, thugs=8, seed=0, **figures):
    """Ada, about to attack a crowd."""
    ada = {**STURDY[game], **FIRST[game], "weapons": [held(game, weapon)], **figures}
    return on_screen(Play(game, Ada=ada).add("Thug", thugs).next(), seed)


def lines(app):
    return [each.get("aria-label") or text_of(each) for each in app.page.iterfind(".//*[@class='outcome']")]


def latest(app):
    return next(running(app).history()).facts


def counted_taps(app, *labels):
    app.taps = 0
    return tap(app, *labels).taps


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("in_melee", [False, True])
def test_eight_thugs_round_takes_three_taps_is_spread_over_the_party_and_is_undone_as_one(game, in_melee):
    app = ambush(game, "Knife" if in_melee else GUNS[game])
    before = state(running(app))
    assert counted_taps(app, "All 8 attack together", "Roll all", "Apply all") == 3
    blows = [fact.partition(" attacks ")[2] for fact in latest(app) if " attacks " in fact]
    assert sorted(blows) == ["Ada"] * 4 + ["Bo"] * 4
    assert running(app).fighters[running(app).scene.acting].player
    assert state(running(tap(app, "Undo"))) == before


@pytest.mark.parametrize("game", TITLES)
def test_the_gm_changes_one_line_of_a_batch_and_the_others_keep_their_dice_through_a_reload(game):
    app = tap(ambush(game, GUNS[game]), "All 8")
    assert all("%" in line for line in lines(app))
    first, *rest = lines(tap(app, "Roll all"))
    leader = running(app).scene.acting
    app.set(f"target-of-{leader}", fighter(app, "Bo").id)
    changed = lines(app)
    assert changed[0].partition(": ")[0] == first.partition(": ")[0].replace("Ada", "Bo")
    assert [line.split(",")[0] for line in changed[1:]] == [line.split(",")[0] for line in rest]
    app.reload()
    assert lines(app) == changed
    assert sum(" attacks Bo" in fact for fact in latest(tap(app, "Apply all"))) == 5


def test_players_enter_their_own_defence_in_a_batch_one_roll_after_another():
    app = tap(ambush("excommunicatis", "Revolver"), "All 8", "Real dice")
    app.command("host.confirm")
    assert app.notice.startswith("A player's dice are due")
    for left in reversed(range(8)):
        app.command("host.dice", "0 target total 4")
        app.tap("Next roll" if left else "Back to the list")
    steps = next(running(tap(app, "Apply all")).history()).steps
    assert steps.count("Against 4 = dice 4") == 8


def test_a_player_is_asked_before_the_dice_with_what_each_reply_would_change():
    app = tap(ambush("dancer", "Sword"), "Attack Ada")
    none, parry, *_ = (text_of(each) for each in app.page.iterfind(".//*[@data-command='host.reply']"))
    assert (none.split()[:2], parry.split()[:4]) == (["No", "defence"], ["Parry", "1", "action", "point"])
    assert none.split()[-2] > parry.split()[-2]
    assert "success" not in app.text
    tap(app, "Parry").command("host.dice", "0 sixes target 1")
    app.command("host.confirm", "finish")
    assert fighter(app, "Ada").points == 2


def test_a_reply_to_a_batch_holds_for_as_long_as_the_defender_can_pay():
    app = tap(ambush("dancer", "Knife"), "All 8", "Parry", "Roll all", "Apply all")
    assert (fighter(app, "Ada").points, fighter(app, "Bo").points) == (0, 3)


def test_each_line_shows_the_odds_that_it_will_be_rolled_at_and_says_when_the_defence_runs_out():
    play = Play("dancer", Ada=STURDY["dancer"] | {"melee": 3, "weapons": [held("dancer", "Sword")]})
    app = on_screen(play.add("Guard", 5, dexterity=5, weapons=[held("dancer", "Sword")]).next())
    undefended = lines(tap(app, "All 5"))
    shown = lines(tap(app, "Parry"))
    assert shown[0] == shown[1] == shown[2] != undefended[0]
    assert shown[3:] == [f"{undefended[0]} No defence: Ada has no action point left."] * 2
    assert ["No defence" in line for line in lines(tap(app, "Roll all"))] == [False] * 3 + [True] * 2


def test_a_crowds_quick_shots_are_listed_before_the_dice_and_all_fired():
    app = ambush("dancer", GUNS["dancer"])
    app.set("plan.attack.action", "quick")
    assert len(lines(tap(app, "All 8"))) == 24
    assert sum(" attacks " in fact for fact in latest(tap(app, "Roll all", "Apply all"))) == 24


def test_each_shot_that_a_crowd_draws_is_a_line_that_its_shooter_rolls_or_holds():
    gun = held("excommunicatis", "Revolver", modes=["auto"])
    play = Play("excommunicatis", Hunter=STURDY["excommunicatis"] | {"notice": 5, "weapons": [gun]})
    play.add("Thug", 3, weapons=[gun]).next()
    app = tap(on_screen(play.move("Suppress a zone", play["Thug 1"].zone).next()), "All 3 attack together")
    attackers = [text_of(each) for each in app.page.iterfind(".//ol[@class='strikes']/li/strong")]
    assert attackers == ["Thug 1", "Hunter at Thug 1", "Thug 2", "Hunter at Thug 2", "Thug 3", "Hunter at Thug 3"]
    app.set("reply-to-1.at.3", "Hold fire")
    facts = latest(tap(app, "Roll all", "Apply all"))
    assert [fact for fact in facts if fact.startswith(("Hunter attacks", "Hunter holds"))] == [
        "Hunter attacks Thug 1",
        "Hunter holds fire against Thug 2",
        "Hunter attacks Thug 3",
    ]


def test_a_crowd_is_offered_only_what_it_can_do():
    def thugs(**figures):
        return on_screen(Play("excommunicatis", Ada=PLAYER | {"zone": 0}).add("Thug", 3, notice=5, **figures).next())

    assert "together" not in thugs(weapons=[held("excommunicatis", "Grenade", uses=0)]).text
    far = tap(thugs(zone=2, weapons=[held("excommunicatis", "Knife")]), "All 3 act together")
    assert lines(far) == [f"No attack Thug {number} moves to Doorway." for number in (1, 2, 3)]
    assert {each.zone for each in running(tap(far, "Apply all")).fighters.values()} == {0}


def test_real_dice_are_offered_to_a_crowd_only_if_a_player_has_some_to_throw():
    assert "Real dice" not in tap(ambush("dancer", GUNS["dancer"]), "All 8").text
    app = tap(ambush("dancer", "Sword"), "All 8")
    assert "Real dice" not in app.text
    assert "how many sixes?" in tap(app, "Parry", "Real dice for players").text


def test_the_turn_card_says_which_dice_to_roll():
    app = stand("dancer", "Vulcan pistol", agility=4, ranged=2, weapons=[held("dancer", "Vulcan pistol", bonus=1)])
    assert "Roll 7 dice: how many sixes?" in app.text
    app.set("plan.attack.action", "quick")
    assert "Roll 5 dice: how many sixes?" in app.text


def test_a_players_total_is_asked_only_once_the_stances_say_which_dice_are_coloured():
    coloured = set()
    for seed in range(8):
        app = stand("excommunicatis", "Sword", 1, seed)
        assert "what total?" not in app.text
        tap(app, "Real dice")
        totals = [text_of(key) for key in app.page.find(".//fieldset[@class='field keypad']").iter("button")]
        assert ("coloured (a plus counts 2): what total?" in app.text) == ("+5" in totals)
        coloured.add("+5" in totals)
    assert coloured == {True, False}


def test_a_stray_grenade_catches_whoever_the_gm_names_and_keeps_its_throw_through_a_reload():
    app = tap(stand("dancer", "Grenade", 3), "Attack Thug 1", "Real dice")
    app.command("host.dice", "0 sixes attacker 0")
    tap(app, "Back to the list")
    for name in ("Thug 3", "Ada"):
        app.set("caught-by-1.0", fighter(app, name).id)
    app.reload()
    assert "A miss" in lines(app)[0]
    tap(app, "Real dice")
    for onward in ("Next roll", "Back to the list"):
        app.command("host.dice", "0 sixes attacker 2")
        tap(app, onward)
    tap(app, "Apply all")
    assert [fighter(app, name).hit_points for name in ("Ada", "Thug 1", "Thug 2", "Thug 3")] == [48, 6, 6, 4]


def test_a_new_foe_gathers_into_a_mob_and_one_that_cannot_is_told_why():
    play = Play("excommunicatis").add("Cultist", 4).harm("Cultist 4", amount=4)
    app = on_screen(play)
    app.command("fight.open", str(play["Cultist 4"].id))
    assert "Gather into a mob not with a consequence taken" in app.text
    tap(app, "Close").command("fight.open", str(play["Cultist 1"].id))
    mob = fighter(tap(app, "Gather into a mob of 3 they give up their consequences"), "Cultist 1")
    assert (mob.mob, mob.consequences) == (3, ())
    app.command("fight.open", str(mob.id))
    assert "Gather into a mob none here has the same figures and wounds" in app.text


def test_an_npcs_stance_stays_secret_until_the_player_has_picked_and_then_neither_changes():
    drawn = set()
    for seed in range(8):
        app = tap(ambush("excommunicatis", "Sword", seed=seed), "Attack Ada")
        assert "Holds" not in app.text
        revealed = tap(app, "Reach stance").text
        assert "Ada Holds Reach" in revealed
        assert app.page.find(".//*[@data-command='host.reply']") is None
        assert tap(app, "Close", "Back to the roll").text == revealed
        drawn.add(revealed.split("Holds ")[1].split()[0])
    assert len(drawn) > 1


def test_a_grenade_catches_a_zone_with_each_ones_odds_and_is_used_up():
    app = stand("excommunicatis", "Grenade", athletics=9)
    assert len(app.page.findall(".//div[@class='board']/button[@class='caught enemy']")) >= 6
    app.set("also", ["3", "4"])
    assert len(lines(tap(app, "Attack Thug 1"))) == 3
    assert all("%" in line for line in lines(tap(app, "Close", "All enemies", "Attack Thug 1")))
    tap(app, "Roll all", "Apply all")
    assert sum(bool(each.used_consequences or each.out) for each in running(app).fighters.values()) == 8
    assert fighter(app, "Ada").weapons[0].uses == 0


def test_the_gm_says_where_each_victim_of_a_dancer_blast_stands():
    app = tap(stand("dancer", "Grenade", 3), "All enemies", "Attack Thug 1", "Real dice")
    app.command("host.dice", "0 sixes attacker 0")
    tap(app, "Close")
    assert [app.value(f"reply-to-1.{nth}") for nth in (1, 2, 3)] == ["Clear of it"] * 3
    app.set("reply-to-1.2", "Close to it")
    tap(app, "Real dice").command("host.dice", "0 sixes attacker 2")
    tap(app, "Back to the list", "Apply all")
    assert [fighter(app, f"Thug {number}").hit_points for number in (1, 2, 3)] == [6, 4, 6]
    assert {"Thug 1 is clear of it", "Thug 2 is close to it"} <= {*latest(app)}
    assert "Thug 1 is clear of it. Thug 2 is close to it." in next(running(app).history()).public


def test_whom_a_blast_catches_outlasts_drawing_the_grenade_but_not_the_turn():
    app = tap(stand("dancer", "Knife", 3, weapons=[held("dancer", "Grenade", held=False)]), "Thug 2")
    app.set("weapon-in-use", "0")
    assert "Also in the blast: 2" in tap(app, "All enemies", "Draw Grenade").text
    assert "Also in the blast: nobody" in tap(app, *["Next turn"] * 4).text


def test_a_burst_at_a_whole_side_never_includes_its_shooter():
    app = example("dancer")
    app.set("plan.attack.action", "autofire")
    assert "Further targets: nobody" in tap(app, "The party").text
    assert "Soldier attacks Medic" in tap(app, "Attack Medic").text


def test_a_burst_reaches_its_further_targets_in_one_action():
    app = stand("dancer", "Vulcan carbine", 3)
    app.set("plan.attack.action", "autofire")
    app.set("also", ["3", "4"])
    assert len(lines(tap(app, "Attack Thug 1", "Roll all"))) == 3
    assert latest(tap(app, "Apply all"))[0] == "Ada attacks 3 targets"


@pytest.mark.parametrize("game", TITLES)
def test_any_run_of_taps_among_crowds_and_grenades_leaves_a_sound_fight(game, seed=0, taps=150):
    arms = [held(game, "Grenade", uses=9), held(game, "Sword", held=False), held(game, GUNS[game], held=False)]
    play = (
        Play(game)
        .add("Hero", 2, **PLAYER, weapons=arms)
        .add("Thug", 4, weapons=arms[::-1])
        .add("Sapper", 2, weapons=arms)
    )
    tap_at_random(on_screen(play.next(), seed), Random(seed), taps)


def test_a_pin_is_offered_as_soon_as_the_target_is_held():
    app = tap(stand("dancer", "Unarmed", 1, strength=5), "3")
    app.command("host.dice", "0 buy attacker grapple")
    assert "Holds Thug" in tap(app, "Apply").text
    assert app.value("plan.attack.action") == "pin"


def test_harm_picks_a_whole_side_or_zone_in_one_tap():
    app = tap(example("excommunicatis"), "Harm", "Hall")
    assert app.value("picked") == ["3", "4", "5"]
    assert tap(app, "The party", "All enemies").value("picked") == ["1", "2"]


def test_overwatch_offers_its_shot_beside_the_next_turn():
    app = tap(example("dancer"), "Other action", "Overwatch", "Next turn", "Next turn", "Soldier shoots first")
    assert "Overwatch has been triggered" in app.text
    assert latest(tap(app, "Roll the shot", "Apply"))[0].startswith("Soldier attacks Corsair")


def test_an_advantage_shows_its_odds_is_rolled_stays_in_view_and_an_ally_invokes_it_free():
    app = tap(example("excommunicatis"), "Other action", "Create an advantage")
    app.set("move.name", "Smoke")
    assert "Success with style" in app.text
    app.command("host.confirm")
    app = app.reloaded()
    app.command("host.dice", "0 attacker total 0")
    assert "Smoke · 1 free" in tap(app, "Apply", "Next turn").text
    assert "Hunter's free invoke on Smoke" in tap(app, "Attack Thug").text
    tap(app, "Invoke: +2", "Apply")
    assert (fighter(app, "Hunter").free_invokes, fighter(app, "Templar").fate_points) == ((), 3)


def test_the_board_says_who_acts_who_is_next_and_who_is_nearly_down():
    app = example("dancer")
    app.command("fight.harm", "3")
    app.set("move.amount", 5)
    labels = [each.get("aria-label") for each in tap(app, "Deal harm").page.find(".//div[@class='board']")]
    assert {"Soldier, now, 8 HP", "Medic, next, 5 HP", "Corsair 1, foe, nearly down, 2 HP", "Corsair 2, foe, 6 HP"} < {
        *labels
    }


def test_the_order_shows_weaknesses_and_resistances():
    play = Play("excommunicatis", Wolf={"weak": ["silver"], "resistant": ["normal", "fire"]})
    assert "weak to silver · resists normal, fire" in on_screen(play).text


def test_a_line_up_and_a_running_fight_lead_to_the_simulator(monkeypatch):
    monkeypatch.setattr(Driver, "most_slices", 5)  # Nobody waits for the verdict.
    play = Play("dancer", Ada=PLAYER, Thug={})
    assert tap(on_screen(play), "Is it fair?").reply["root"]["screen"] == "simulation"
    assert tap(on_screen(play.next()), "Fight menu", "Is it fair?").reply["root"]["screen"] == "simulation"


def test_darkness_is_set_as_the_fight_starts():
    app = on_screen(Play("dancer", Ada=PLAYER))
    app.set("darkness", 4)
    assert "Darkness 4" in tap(app, "Start the fight").text


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.parametrize("has_real_dice", [False, True])
def test_any_foe_of_thirty_is_shot_in_three_taps(game, has_real_dice):
    app = stand(game, GUNS[game], 30)
    tap(app, "Thug 27", {"dancer": "2", "excommunicatis": "+4"}[game] if has_real_dice else "Attack Thug 27")
    # The foot's first button is Apply, or a key for the reload roll.
    third = app.page.find(".//div[@class='actions sheet-foot']//button")
    app.command(third.get("data-command"), third.get("value"))
    assert (latest(app)[0], app.regions["sheet"]) == ("Ada attacks Thug 27", "")


@pytest.mark.parametrize("game", TITLES)
def test_the_examples_first_round_takes_at_most_ten_taps(game):
    app = example(game)
    app.taps = 0
    for _ in range(2):
        tap(app, "Attack ", "Apply", "Next turn")
    if "attack together" in app.text:
        tap(app, "All ", "Roll all", "Apply all")
    else:
        tap(app, "Attack ", "Roll", "Apply", "Next turn")
    assert running(app).scene.round == 2
    assert app.taps <= 10


@pytest.mark.parametrize(
    ("game", "field", "value"), [("dancer", "attack.action", "quick"), ("excommunicatis", "fire", "focus")]
)
def test_the_move_that_advice_ranks_first_is_marked_and_one_tap_takes_it(game, field, value):
    app = example(game)
    mark = app.page.find(".//button[@class='best']")
    assert mark.get("aria-pressed") == "false"
    assert tap(app, "Best").value(f"plan.{field}") == value
    assert app.page.find(".//button[@class='best']").get("aria-pressed") == "true"
    assert f"Your best move is {text_of(mark).removeprefix('Best turn ').lower()}." in tap(app, "Ask Advice").text


def test_the_move_chosen_in_advice_comes_back_on_the_same_target():
    app = tap(example("dancer"), "Corsair 3", "Ask Advice")
    assert "Soldier against Corsair 3" in app.text
    (aimed,) = (each for each in app.page.iterfind(".//*[@data-command='advice.apply']") if "aimed" in text_of(each))
    app.command("advice.apply", aimed.get("value"))
    assert (app.value("plan.attack.action"), "Attack Corsair 3" in app.text) == ("aimed", True)


@pytest.mark.parametrize("game", TITLES)
def test_share_sends_the_attack_on_screen(game):
    app = tap(example(game), f"{FOES[game]} 2")
    hit = Fraction(app.odds["hit"])
    scenario = pyrules.read_link(tap(app, "Share").page.find(".//*[@data-share]").get("data-share"))
    assert (scenario.attacker.name, scenario.target.name) == (HEROES[game], f"{FOES[game]} 2")
    assert pyrules.odds(scenario).chances["hit"] == hit


@pytest.mark.parametrize("game", TITLES)
def test_a_talent_that_the_table_judges_is_a_chip_that_counts_for_one_attack(game):
    app = stand(game, GUNS[game], talents=[{"name": "From the shadows", "bonus": 2, "off": True}])
    plain = app.odds
    switched = tap(app, "From the shadows").odds
    app.set("plan.modifier", -2)
    assert (switched != plain, app.odds) == (True, plain)
    assert "From the shadows 2" in tap(app, "Attack ").text
    ada = fighter(tap(app, "Apply"), "Ada")
    assert (ada.talents[0].off, ada.aim.switched) == (True, ())


def test_a_grenades_card_gives_the_chance_of_its_throw():
    app = stand("dancer", "Grenade", 1, agility=5, ranged=3)
    assert "lands 77% of the time" in app.text
    app.set("plan.attack.action", "quick")
    assert "lands 67% of the time" in app.text


def test_the_card_says_when_a_blast_catches_an_ally():
    app = stand("excommunicatis", "Grenade", 2)
    assert "ally" not in app.text
    app.command("fight.add", "example Hunter")
    app.set("also", [str(fighter(app, name).id) for name in ("Thug 2", "Hunter")])
    assert ": 2 (1 ally)" in app.text
