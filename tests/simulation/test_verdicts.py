"""A handicap does not help the party, and a free choice is made well."""

import json
from pathlib import Path

import pytest

import pyrules
from pyrules.core.records import evolve
from tests.fight.playing import held
from tests.simulation.line_ups import a_set
from tests.simulation.test_estimates import duel, log_of, trial_of

CASES = Path(__file__).parents[1] / "data" / "verdicts"
FIGHTS = 60


def chance(game, *characters):
    return pyrules.simulate(a_set(game, *characters), fights=FIGHTS, seed=1).party_wins / FIGHTS


def case(name):
    return json.loads((CASES / f"{name}.json").read_text())["characters"]


def test_revolvers_are_no_worse_than_bare_hands_against_a_far_rifle():
    *heroes, foe = case("far-revolvers")
    unarmed = [each | {"weapons": []} for each in heroes]
    assert chance("excommunicatis", *heroes, foe) >= chance("excommunicatis", *unarmed, foe) - 0.05 > 0.8


def test_grenades_are_thrown_at_one_foe_whom_nothing_else_hurts():
    *heroes, guardian = case("one-guardian")
    against_one = chance("excommunicatis", *heroes, guardian)
    assert against_one > 0.8
    assert against_one >= chance("excommunicatis", *heroes, guardian, guardian)


def test_wounding_the_armoured_hero_does_not_draw_the_foes_fire():
    tank, *others = case("tank")
    assert chance("dancer", tank, *others) >= chance("dancer", tank | {"hp": 6}, *others) - 0.05


def test_a_shield_left_to_its_bearer_is_as_good_as_either_fixed_use():
    hero, *foes = case("shield")
    free = chance("dancer", hero, *foes)
    assert free >= chance("dancer", hero | {"shield_use": "cover"}, *foes) - 0.05
    assert free > chance("dancer", hero | {"shield_use": "active"}, *foes) + 0.2


@pytest.mark.parametrize(("resourceful", "prays"), [(True, True), (False, False)])
def test_a_new_player_prays_on_a_miss_under_the_switch(resourceful, prays):
    told = log_of(duel("dancer", {}, {}, resourceful=resourceful), 3)
    assert ("Ana prays" in told, "Bo's reroll" in told) == (prays, False)


def test_a_grenade_is_not_thrown_where_it_would_cost_more_friends_than_foes():
    ana = {"name": "Ana", "side": "party", "notice": 1, "shoot": 2, "weapons": ["Revolver", "Grenade"]}
    friend, foe = {"side": "party", "zone": 1, "consequences": []}, {"zone": 1}

    def first_turn(*others):
        return log_of(trial_of("excommunicatis", ana, *others)).split("'s turn")[1]

    assert "Grenade" in first_turn(foe, foe) and "Grenade" not in first_turn(friend, friend, friend, foe)


def test_a_shooter_keeps_good_cover_but_closes_in_from_the_open():
    ana = {"melee": 4, "weapons": [held("dancer", "Vulcan pistol"), "Mercurium sword"]}
    trial = duel("dancer", ana, {"melee": 2, "weapons": [held("dancer", "Vulcan pistol"), "Axe"]})
    first, second = trial.fighters
    cover = type(first.cover)(penalty=3, dr=2)
    sheltered = evolve(trial, fighters=(evolve(first, cover=cover), second))
    assert "Ana is at close range" in log_of(trial) and "Ana leaves cover" not in log_of(sheltered)


def test_nobody_gives_up_a_turn_to_walk_into_equal_guns():
    gunman = {"ranged": 3, "weapons": [held("dancer", "Accelerator pistol")]}
    sides = [gunman | {"side": side} for side in ("party", "party", "enemy", "enemy")]
    assert " moves" not in log_of(trial_of("dancer", *sides, distance="long"), 3)


def test_npcs_spend_the_pool_of_the_gm():
    assert "Bo spends a fate point" in log_of(duel("excommunicatis", {}, {}), 5)


def test_a_shield_is_put_aside_only_if_the_free_hand_is_worth_more():
    def told(**shield):
        ana = {"fight": 2, "weapons": [held("excommunicatis", "Sword")], "other_hand": {"role": "shield", **shield}}
        return log_of(duel("excommunicatis", ana, {"fight": 2}))

    assert "Ana frees" in told() and "Ana frees" not in told(reach=4, speed=4, defence=4)
