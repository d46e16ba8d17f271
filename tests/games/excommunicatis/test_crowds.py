"""Mobs, attacks on a zone, and the stances that a fight asks for or draws."""

from fractions import Fraction

import pytest

import pyrules
from pyrules.contracts.rolling import Who
from pyrules.fight import attacks, roster, strikes
from pyrules.games.excommunicatis.advice.turns import moves
from pyrules.games.excommunicatis.model.gear import Stance
from tests.games.excommunicatis.test_fight import BLANK, HIGH, LOW, armed, skirmish

MOB = {"mob": 4, "stress_boxes": [1, 2], "consequences": []}


def odds(weapon="Revolver", **parts):
    return pyrules.odds({"ruleset": "excommunicatis", "weapon": weapon, **parts})


def throw(play, dice):
    play.random.coming = dice
    return play.do(attacks.play, attacks.of(play.rules, play.state, play.strike("Bo")))


@pytest.mark.parametrize(("skill", "cap", "bonus"), [(1, None, 3), (0, None, 0), (-1, None, 0), (2, 1, 1)])
def test_a_mob_adds_to_the_skills_that_it_has(skill, cap, bonus):
    mob = {"shoot": skill, "athletics": skill, "mob": 4, "mob_cap": cap}
    one = {"shoot": skill, "athletics": skill, "modifier": bonus}
    assert odds(attacker=mob).to_json() == odds(attacker=one).to_json()
    assert odds(target=mob).amounts == odds(target=one).amounts


@pytest.mark.parametrize(("stress", "size", "free"), [(2, 4, (1,)), (3, 3, (1, 2)), (7, 2, (2,)), (11, 1, (1,))])
def test_stress_goes_on_to_the_next_of_a_mob(stress, size, free):
    bo = skirmish(foe=MOB).harm("Bo", amount=stress)["Bo"]
    assert (bo.mob, bo.stress_boxes, bo.all_boxes, bo.out) == (size, free, (1, 2), None)


def test_the_next_of_a_mob_is_unhurt_and_the_odds_know_it():
    play = skirmish(foe=MOB).harm("Bo", amount=2)
    assert "can absorb 10 stress" in " ".join(pyrules.odds(play.scenario("Bo")).reasons)
    assert play.harm("Bo", amount=2)["Bo"].stress_boxes == (1, 2)
    assert (play.conditions("Bo"), play.rules.health_left(play["Bo"])) == (["Mob of 3"], Fraction(3, 4))
    assert play.harm("Bo", amount=9)["Bo"].out


def test_each_of_a_mob_takes_a_hit_on_their_zone():
    play = skirmish(foe=MOB).harm("Bo", amount=2).harm("Bo", amount=2, area=True)
    assert (play["Bo"].mob, play["Bo"].stress_boxes, play["Bo"].mob_boxes) == (3, (1,), ())
    assert play.harm("Bo", amount=2, area=True)["Bo"].out
    assert odds("Grenade", target=MOB).chances["down"] == odds("Grenade", target=MOB | {"mob": 1}).chances["down"] > 0


def test_like_npcs_gather_into_a_mob_and_split_again():
    play = skirmish().add("Thug", 5, consequences=[]).harm("Thug 5", amount=1).move("Gather", by="Thug 1")
    assert {each.name: each.mob for each in play.fight.fighters.values() if "Thug" in each.name} == {
        "Thug 1": 4,
        "Thug 5": 1,
    }
    play.harm("Thug 1", amount=2).move("Split", 1, by="Thug 1")
    assert [(play[name].mob, play[name].stress_boxes) for name in ("Thug 1", "Thug 2")] == [(3, (1,)), (1, (1, 2))]


def test_everyone_in_the_zone_defends_against_the_one_roll():
    play = skirmish("Grenade", athletics=0).add("Di", side="party", zone=1).add("Ed", zone=2)
    throw(play, [1, 1, 0, 0, *BLANK, *HIGH, 1, 0, 0, 0])
    taken = {name: sum(play[name].used_boxes + play[name].taken_consequences) for name in ("Bo", "Cy", "Di", "Ed")}
    assert taken == {"Bo": 5, "Cy": 0, "Di": 4, "Ed": 0}


def test_an_invoke_on_the_one_roll_counts_against_everyone_and_is_paid_once():
    def invoking(rules, state, strike):
        roll = rules.roll(state, strike).played(play.random)
        assert roll.may_invoke(Who.ATTACKER) is (strike.nth == 0)
        return strike, roll if strike.nth else roll.invoke_bonus(Who.ATTACKER)

    play = skirmish("Grenade", fate_points=2)
    play.random.coming = BLANK * 3
    play.do(attacks.play, attacks.of(play.rules, play.state, play.strike("Bo")), invoking)
    assert (play["Ana"].fate_points, play.said.count("takes 5 stress")) == (1, 2)


def test_a_weapon_is_used_up_and_the_next_comes_to_hand():
    play = throw(skirmish(weapons=[armed("Grenade", uses=2), "Revolver"]), LOW).next_round()
    assert (play["Ana"].weapons[0].uses, play["Ana"].aim.weapon) == (1, 0)
    assert throw(play, LOW).next_round()["Ana"].aim.weapon == 1
    hindrance = play.hindrance("Bo", weapon=0)
    assert (hindrance.reason, [each.label for each in hindrance.remedies]) == (
        "The Grenade is used up.",
        ["Draw Revolver"],
    )


def test_hurt_is_the_chance_of_any_stress():
    found = odds(target={"armour": {"rating": 3}})
    assert found.chances["hit"] > found.chances["hurt"] == 1 - found.amounts["damage"][0]


def test_zones_are_groups_by_their_names():
    play = skirmish()
    assert roster.groups(play.rules, play.state)["Hall"] == (play["Bo"].id, play["Cy"].id)


def test_a_player_is_asked_for_a_stance_and_an_npcs_is_drawn_from_the_mix():
    play = skirmish("Sword", foe={"weapons": [armed("Sledgehammer")], "zone": 0}).next()
    strike = play.strike("Ana")
    assert [each.aim.target_stance for each in play.rules.replies(play.state, strike)] == ["speed", "reach", "defence"]
    strike = strikes.answered(play.rules, play.state, strike, "Reach stance")
    secrets = play.rules.secrets(play.state, strike)
    assert [(aim.stance, aim.target_stance) for aim, _ in secrets] == [(each, "reach") for each in Stance]
    assert sum(chance for _, chance in secrets) == 1
    assert play.rules.secrets(play.state, play.strike("Ana", stance="speed")) == ()
    play.carry_out(strikes.declared(play.rules, play.state, strike, play.random), BLANK * 4).next()
    assert play.rules.replies(play.state, play.strike("Ana")) == ()


@pytest.mark.parametrize("weapon", ["Assault rifle", "Sword"])
def test_every_advised_move_has_an_aim(weapon):
    play = skirmish(weapon)
    strike = play.strike("Bo")
    for (advised,) in (move.attacks for move in moves(play.scenario("Bo"))):
        aim = play.rules.aim_for(play.state, strike, advised)
        assert play.rules.scenario(play.state, strike._replace(aim=aim)) == advised
