from functools import partial

import pytest

import pyrules
from pyrules import ImpossibleError
from pyrules.contracts.rolling import Who
from pyrules.core.records import read_record
from pyrules.fight import strikes, turns
from pyrules.games.dancer.attack import attack_pool
from pyrules.games.dancer.model.character import Character
from pyrules.games.dancer.rules.spends import Spend
from tests.fight.playing import Play, held

armed = partial(held, "dancer")
MISS = [1] * 30


def duel(weapon="Vulcan carbine", foe=(), **hero):
    """Ana acts first. With any weapon whose bonus is 1, she rolls 4 dice."""
    ana = {"dexterity": 3, "side": "party", "player": True, "weapons": [armed(weapon)], **hero}
    return Play("dancer", Ana=ana, Bo={"dexterity": 1, "max_hp": 30, **dict(foe)}, Cy={"max_hp": 30}).next()


def buying(*spends):
    def buy(roll):
        for spend in spends:
            roll = roll.buy(Who.ATTACKER, spend)
        return roll

    return buy


def dice(play, target, **aim):
    return attack_pool(play.scenario(target, **aim)).size.amount


def test_a_veteran_with_dexterity_3_is_before_dexterity_5_with_no_roll():
    play = Play("dancer", Quick={"dexterity": 5}, Veteran={"dexterity": 3, "veteran": True}).next()
    assert play.order == ["Veteran", "Quick"]
    assert play["Veteran"].roll_offs == play["Quick"].roll_offs == ()


@pytest.mark.parametrize(
    ("faces", "order", "rolls"),
    [
        ([6, 5, 2, 6, 4, 4], ["A", "B"], 1),
        ([6, 4, 4, 6, 5, 2], ["B", "A"], 1),
        ([6, 5, 2, 2, 6, 5, 5, 5, 5, 6, 1, 1], ["B", "A"], 2),
    ],
)
def test_a_roll_off_goes_to_most_sixes_then_fives_and_repeats_on_identical_dice(faces, order, rolls):
    play = Play("dancer", A={}, B={})
    play.random.coming = faces
    assert (play.next().order, len(play["A"].roll_offs)) == (order, rolls)


def test_veterans_roll_off_with_two_more_dice_and_a_newcomer_moves_nobody():
    play = Play("dancer").add("V", 4, veteran=True, dexterity=1).next()
    order = play.order
    assert len(play["V 1"].roll_offs[0].split()) == 6
    assert [name for name in play.add("New", veteran=True, dexterity=1).order if name != "New"] == order


def test_raised_initiative_counts_from_the_next_round():
    play = duel(foe={"dexterity": 2}).next().attack("Ana", [6, 1, 1], buying(Spend.RAISE_INITIATIVE))
    assert (play.order[0], play.next().acting.name) == ("Ana", "Cy")
    assert play.next().acting.name == "Bo"


def test_action_points_pay_for_attacks_and_return_each_round():
    play = duel().attack("Bo", MISS)
    assert play.hindrance("Bo").ends_turn
    with pytest.raises(ImpossibleError, match="takes 2 action points, and Ana has only 1"):
        play.attack("Bo")
    assert play.attack("Bo", MISS, attack={"action": "quick"})["Ana"].points == 0
    assert play.next_round()["Ana"].points == 3


def test_a_reaction_shortens_the_turn_and_an_npcs_costs_a_darkness_point():
    play, parry = duel("Sword"), {"defence": "parry"}
    assert not play.scenario("Bo", attack=parry).is_defended
    play.set_scene(darkness=1).attack("Bo", MISS, attack=parry).next()
    assert (play.acting.points, play.scene.darkness) == (2, 0)


def test_a_prayer_gives_the_gm_a_darkness_point_and_an_npcs_reroll_takes_one():
    play = duel(pray="on-miss", foe={"pray": "on-miss"}).attack("Bo", MISS)
    assert play.scene.darkness == 1
    assert play.next().attack("Ana", MISS).scene.darkness == 0
    assert play.scenario("Ana").attacker.pray == "never"


def test_damage_and_stress_break_at_zero_and_the_odds_follow_the_wounds():
    play = duel(foe={"max_hp": 5}).attack("Bo", [6, 6, 1, 1])
    assert play["Bo"].hp == play.scenario("Bo").target.hit_points == 1
    play.harm("Bo").harm("Cy", amount=9, stress=True)
    assert (play["Bo"].hp, play["Cy"].mp, play.conditions("Bo"), play.conditions("Cy")) == (
        0,
        0,
        ["Broken"],
        ["Broken"],
    )


@pytest.mark.parametrize(
    ("harm", "left"),
    [
        ({"source": "blow"}, (26, 6)),
        ({"source": "blast"}, (28, 6)),
        ({"source": "blast", "piercing": 3}, (25, 6)),
        ({"source": "direct"}, (24, 6)),
        ({"source": "blast", "stress": True}, (30, 5)),
        ({"source": "blow", "stress": True}, (30, 2)),
    ],
)
def test_harm_goes_through_armour_cover_and_resistance(harm, left):
    play = duel(foe={"armour": "Heavy armour", "stress_resistance": 2}).overrule("Bo", cover="Stone flowerbed")
    bo = play.harm("Bo", amount=6, **harm)["Bo"]
    assert (bo.hit_points, bo.mind_points) == left


def test_cover_braces_the_shooter_who_has_popped_out_until_their_next_turn():
    play = duel(foe={"weapons": [armed("Vulcan pistol")]}).move("Take cover", cover="Complete cover")
    assert dice(play, "Bo") == 5
    play.attack("Bo", MISS).next()
    assert dice(play, "Ana") == 4 - 2
    with pytest.raises(ImpossibleError, match="complete cover"):
        play.next_round().next().attack("Ana")


def test_a_shield_is_used_one_way_at_a_time():
    play = duel(foe={"shield": "Riot shield"})
    assert dice(play, "Bo") == 2
    assert dice(play.move("Use the shield only to parry", by="Bo"), "Bo") == 4
    assert dice(play.move("Use the shield only as cover", by="Bo"), "Bo") == 2
    assert play.move("Use the shield as each attack needs", by="Bo")["Bo"].shield_use is None


@pytest.mark.parametrize(
    ("weapon", "rounds"), [("Vulcan Scorpion", 3), ("Vulcan carbine", 8), ("Vulcan machine gun", 12)]
)
def test_ammunition_lasts_3_or_8_rounds_of_autofire_or_for_ever(weapon, rounds):
    play = duel(weapon).attack("Bo", MISS).next_round().move("Suppress", ()).next_round()
    for _ in range(rounds - 1):
        play.attack("Bo", MISS, attack={"action": "autofire"}).next_round()
    if rounds == 12:
        assert play.hindrance("Bo") is None
    else:
        assert "empty" in play.hindrance("Bo").reason
        assert (play.remedy("Bo")["Ana"].points, play["Ana"].weapons[0].fired) == (1, 0)


def test_the_gm_may_jam_any_autofire_weapon_for_a_darkness_point():
    play = duel("Vulcan machine gun")
    with pytest.raises(ImpossibleError, match="no Darkness Point"):
        play.move("Jam")
    play.set_scene(darkness=1).move("Jam")
    assert ("jammed" in play.hindrance("Bo").reason, play.scene.darkness) == (True, 0)
    assert play.remedy("Bo").next_round().hindrance("Bo") is None


def test_suppression_stresses_each_turn_and_its_shot_comes_before_an_attack():
    play = duel(agility=6, foe={"weapons": [armed("Vulcan pistol")]})
    play.overrule("Bo", cover="Complete cover").move("Suppress", (play["Bo"].id,)).next()
    assert (play["Bo"].mp, play.owed) == (5, None)
    shot = play.remedy("Ana").owed
    assert (shot.attacker.name, attack_pool(play.rules.scenario(play.state, shot)).dice) == ("Ana", 7 - 2 - 2)
    play.carry_out(shot, [6, 1, 1])
    assert (play["Bo"].hp, play.owed, play.hindrance("Ana")) == (27, None, None)
    assert play.next_round().next()["Bo"].mp == 5


def test_entering_a_suppressed_area_draws_a_shot_that_may_be_held():
    play = duel().move("Suppress", ()).next().move("Enter")
    shot = play.owed
    assert (shot.target.name, play["Bo"].mp) == ("Bo", 5)
    assert play.act(lambda state: strikes.hold_fire(state, shot)).owed is None
    assert "Suppressed" not in play.harm("Ana", amount=20).conditions("Bo")


def test_the_grappled_can_only_break_the_pin():
    play = duel("Unarmed")
    assert "must grapple" in play.hindrance("Bo", attack={"action": "pin"}).reason
    play.attack("Bo", [6, 1, 1], buying(Spend.GRAPPLE)).next()
    assert [move.label for move in play.rules.moves(play.state, play.acting)] == ["Break the pin"]
    assert play.move("Break", dice=[6, 1, 1, 6, 1, 1])["Bo"].grappled
    play.next_round().attack("Bo", MISS, attack={"action": "pin"}).next()
    assert not play.move("Break", dice=[6, 1, 1, 1, 1, 1])["Bo"].grappled


def test_a_grapple_ends_when_the_holder_falls():
    play = duel("Unarmed").attack("Bo", [6, 1, 1], buying(Spend.GRAPPLE))
    assert play.harm("Ana", amount=20).conditions("Bo") == []


def test_the_prone_are_harder_to_shoot_and_the_disarmed_must_recover_their_weapon():
    play = duel("Sword", foe={"weapons": [armed("Axe")]}, weapons=[armed("Sword"), armed("Vulcan pistol")])
    play.attack("Bo", [6, 6, 1, 1], buying(Spend.KNOCK_DOWN, Spend.DISARM))
    assert (play.conditions("Bo"), dice(play, "Bo", weapon=1, attack={"range": "short"})) == (["Prone", "Disarmed"], 3)
    assert play.scenario("Bo").target_weapon.unarmed
    play.next().remedy("Ana").move("Stand up")
    assert (play.conditions("Bo"), play["Bo"].points) == ([], 1)


def test_stun_takes_the_rest_of_this_rounds_points_or_else_the_next_rounds():
    play = duel().attack("Bo", MISS, attack={"action": "aimed"}).move("Stun").move("Stun", by="Bo")
    assert play["Bo"].points == 0
    assert [play.next_round()["Ana"].points, play["Bo"].points] == [0, 3]
    assert play.next_round()["Ana"].points == 3


def test_a_critical_injury_lowers_later_attacks_and_never_the_attributes():
    play = duel("Accelerator pistol", foe={"weapons": [armed("Vulcan pistol")]})
    play.attack("Bo", [6, 6, 1, 1, 3, 2], attack={"spend": "crit"}).next()
    assert (play.conditions("Bo"), dice(play, "Ana")) == (["Stunned", "Broken arm"], 4 - 3)
    assert (play["Bo"].agility, play["Bo"].ranged, play["Bo"].modifier) == (3, 0, 0)


def test_strain_hurts_on_each_melee_roll_and_some_injuries_rule_out_two_hands():
    play = duel("Sword").move("Critical injury", d66=25).next_round().next_round()
    assert play.attack("Bo", MISS)["Ana"].hp == 5
    play.overrule("Ana", weapons=[armed("Axe", two_handed=True)], injuries=[{"d66": 43, "heals_in": 9}])
    assert "two-handed" in play.hindrance("Bo").reason


def test_a_fatal_injury_counts_down_four_rounds_to_the_minute():
    play = duel().move("Critical injury", by="Bo", d66=53, dice=[1])
    for left in (4, 3, 2):
        assert play.conditions("Bo")[0] == f"Dies in {left} rounds"
        play.next_round()
    assert (play["Bo"].hp, play["Bo"].dead) == (27, False)
    assert play.next_round().conditions("Bo") == ["Dead"]


def test_first_aid_stops_a_fatal_injury_at_the_tables_modifier_or_revives():
    play = duel(medicurgy=2).move("Critical injury", by="Bo", d66=65).harm("Cy", "Cy", amount=20)
    play.move("First aid: stop", play["Bo"].id, dice=[1, 1, 1, 6])
    assert ("0 sixes on 3 dice" in play.said, play["Ana"].points) == (True, 0)
    play.next_round().move("First aid: stop", play["Bo"].id, dice=[1, 1, 1, 6], pray=True)
    assert (play["Bo"].injuries[0].fatal_in, play.scene.darkness) == (None, 1)
    assert play.next_round().move("First aid: revive", play["Cy"].id, sixes=2)["Cy"].hp == 2


def test_passing_time_bleeds_wakes_heals_and_kills():
    play = duel(medicurgy=1).move("Critical injury", by="Bo", d66=46, dice=[3])
    play.move("Critical injury", by="Cy", d66=61, dice=[6, 2])
    play.move("First aid: stop", play["Cy"].id, sixes=1).move("Let time pass", minutes=119)
    assert (play["Bo"].hp, play["Cy"].is_unconscious) == (29, True)
    assert not play.move("Let time pass", minutes=1)["Cy"].is_unconscious
    play.move("Let time pass", days=18, let_die=True)
    assert (play["Bo"].dead, play["Bo"].hp, play["Cy"].injuries) == (True, 27, ())
    assert "the arm is lost" in play["Cy"].notes


def labels(play, name):
    return [move.label for move in play.rules.moves(play.state, play[name])]


@pytest.mark.parametrize(
    "change", [{"grappled": True}, {"stunned": 1}, {"weapons": []}, {"weapons": [armed("Vulcan carbine", held=False)]}]
)
def test_suppression_stops_when_its_shooter_can_no_longer_fire(change):
    play = duel().move("Suppress", (2,)).overrule("Ana", **change)
    assert (play.conditions("Bo"), "suppressing fire stops" in play.said) == ([], True)


def test_the_last_round_of_ammunition_suppresses_for_the_whole_round():
    play = duel(weapons=[armed("Vulcan Scorpion", fired=2)]).move("Suppress", (2,)).next()
    assert (play["Ana"].weapons[0].empty, play.conditions("Bo")) == (True, ["Suppressed"])


def test_only_shots_that_were_fired_count_as_suppressions_earlier_targets():
    play = duel(agility=6).add("Di", dexterity=-1).move("Suppress", ()).next().move("Enter")
    play.act(lambda state: strikes.hold_fire(state, play.owed)).next().move("Enter")
    assert play.rules.scenario(play.state, play.owed).attack.nth_target == 1
    play.carry_out(play.owed, MISS).next().move("Enter")
    assert play.rules.scenario(play.state, play.owed).attack.nth_target == 2


def test_nobody_breaks_cover_for_an_attack_that_is_impossible():
    play = duel(foe={"weapons": [armed("Vulcan pistol")]}).move("Suppress", (2,)).next()
    hindrance = play.hindrance("Ana", attack={"range": "extreme"})
    assert ("cannot reach" in hindrance.reason, hindrance.remedies) == (True, ())


def test_an_injury_that_rules_out_two_hands_rules_out_suppressing_with_them():
    play = duel(weapons=[armed("Vulcan carbine", two_handed=True)])
    assert "Suppress an area" in labels(play, "Ana")
    assert "Suppress an area" not in labels(play.overrule("Ana", injuries=[{"d66": 43, "heals_in": 9}]), "Ana")


def test_a_holder_lets_go_for_free():
    play = duel("Unarmed").attack("Bo", [6, 1, 1], buying(Spend.GRAPPLE)).move("Let go of Bo")
    assert (play.conditions("Bo"), play["Ana"].points) == ([], 1)


def test_an_npc_who_would_pray_breaks_a_pin_without_it_when_the_gm_has_no_darkness_point():
    play = duel("Unarmed", foe={"pray": "always"}).attack("Bo", [6, 1, 1], buying(Spend.GRAPPLE)).next()
    assert "fails to break" in play.move("Break", dice=MISS).said


def test_a_players_prayer_pays_for_an_npcs_on_the_same_blow():
    play = duel("Sword", pray="always").next()
    play.attack("Ana", MISS, lambda roll: roll.pray(Who.ATTACKER), attack={"defence": "parry"})
    assert (play.scene.darkness, play.said.count("Darkness Point")) == (0, 2)


def test_a_new_target_has_not_chosen_to_defend():
    play = duel("Knife").set_scene(darkness=2).attack("Bo", MISS, attack={"defence": "parry"})
    assert (play.scenario("Bo").is_defended, play.scenario("Cy").is_defended) == (True, False)


def test_whoever_attacks_is_no_longer_unaware():
    assert duel(unaware=True).attack("Bo", MISS).conditions("Ana") == []


def test_the_log_tells_of_a_knock_back():
    assert "Bo is knocked back" in duel("Sword").attack("Bo", [6, 1, 1, 1], buying(Spend.KNOCK_BACK)).said


def test_only_the_dropped_weapon_is_recovered_and_the_next_fight_starts_with_it_loaded_and_in_hand():
    play = duel(weapons=["Knife", armed("Vulcan carbine", fired=8, empty=True)]).move("Critical injury", d66=13)
    assert labels(play, "Ana")[:2] == ["Draw Knife", "Recover Vulcan carbine"]
    ana = play.do(turns.finish)["Ana"]
    assert (ana.aim.weapon, play.conditions("Ana")) == (1, ["Sprained wrist"])


def test_first_aid_refuses_what_cannot_be_before_it_rolls_and_says_when_it_fails():
    play = duel(foe={"wits": 2, "medicurgy": 1}).harm("Cy", "Cy", amount=20).next()
    with pytest.raises(ImpossibleError, match="no Darkness Point"):
        play.move("First aid", 3, dice=[6, 6, 6], pray=True)
    with pytest.raises(ImpossibleError, match="only 3 dice"):
        play.move("First aid", 3, sixes=4)
    assert "It fails" in play.move("First aid", 3, sixes=0).said


def test_stun_and_suppression_do_not_outlast_passing_time():
    play = duel().move("Suppress", (2,)).move("Stun").move("Let time pass", minutes=1)
    assert (play.conditions("Bo"), play.next_round()["Ana"].points) == ([], 3)


def test_restoring_points_leaves_injuries_and_those_not_picked():
    play = duel().harm("Ana", "Bo").harm("Ana", stress=True).move("Critical injury", d66=14).move("Restore", (1,))
    assert (play["Ana"].is_hurt, len(play["Ana"].injuries), play["Bo"].hp) == (False, 1, 27)


def test_a_stunned_shooter_stops_suppressing():
    play = duel().move("Suppress", (2,)).move("Stun")
    assert (play.scene.suppressions, "suppressing fire stops" in play.said) == ((), True)


def test_time_kills_only_after_a_warning_and_first_aid_is_on_offer():
    play = duel(medicurgy=1).add("Doc", medicurgy=3).move("Critical injury", by="Bo", d66=55, dice=[2])
    play.move("Let time pass", minutes=1)
    with pytest.raises(ImpossibleError, match="Bo dies in 1 minute without first aid"):
        play.move("Let time pass", minutes=1)
    (warning,) = (move.warning for move in play.rules.scene_moves(play.state) if move.warning)
    (aid,) = warning.remedies
    assert warning.reason == "Bo dies in 1 minute without first aid."
    assert list(aid.among.values()) == ["Doc, 5 dice", "Ana, 3 dice"]
    assert not play.move("First aid for Bo", play["Doc"].id, sixes=1).move("Let time pass", days=1)["Bo"].dead


def test_points_never_exceed_the_maximum_even_when_it_falls():
    play = duel().overrule("Ana", hp=20, mp=9)
    assert (play["Ana"].hp, play["Ana"].mp) == (6, 6)
    assert play.overrule("Ana", strength=1)["Ana"].hp == 4
    stored = read_record(Character, {"strength": 4, "agility": 4, "hp": 20})
    assert (stored.hit_points, stored.following(stored).hp) == (8, 8)


def test_a_scenarios_hit_points_may_be_any_and_become_a_characters_maximum():
    scenario = pyrules.read({"ruleset": "dancer", "target": {"hp": 20, "mp": 2}})
    character = Character.of(scenario.target, scenario.target_weapon)
    assert scenario.target.hit_points == character.hit_points == character.full_hit_points == 20
    assert (character.mind_points, character.full_mind_points) == (2, 6)


def test_another_weapon_changes_nothing_else_about_the_attack():
    play = duel(weapons=[armed("Vulcan carbine"), "Vulcan pistol"])
    before = play.attack("Bo", MISS, attack={"spend": "crit", "braced": True}, modifier=1)["Ana"].aim
    after = play.move("Draw")["Ana"].aim
    assert (after.weapon, after.attack, after.modifier) == (1, before.attack, 1)


def test_a_roll_off_takes_real_dice_before_the_fight_or_in_place_of_the_apps():
    play = (
        Play("dancer", A={}, B={}).move("Roll off", 1, by="A", faces="2 6 4").move("Roll off", 2, by="A", faces="652")
    )
    assert (play.next().order, play["A"].roll_offs) == (["B", "A"], ("6 4 2",))
    assert play.move("Roll off", 1, faces="6 6 1").order == ["A", "B"]
    with pytest.raises(ImpossibleError, match="needs 3 dice, not 2"):
        play.move("Roll off", 1, faces="6 6")
