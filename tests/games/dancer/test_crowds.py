"""One action and several targets, shots out of turn, the defender's reply, and what belongs to a pair."""

from fractions import Fraction

import attrs
import pytest

import pyrules
from pyrules import ImpossibleError
from pyrules.contracts.rolling import Who
from pyrules.fight import attacks, strikes
from pyrules.games.dancer.advice import ADVISER
from pyrules.games.dancer.model.scenario import with_attack
from pyrules.games.dancer.roll import start
from pyrules.games.dancer.rules.spends import Spend
from tests.games.dancer.test_fight import MISS, armed, buying, dice, duel, labels

FAILS = Fraction(5, 6)


def grenade(**parts):
    return pyrules.read({"ruleset": "dancer", "weapon": "Grenade", **parts})


def attack_on(play, target, *also, **aim):
    strike = play.strike(target, also=[play[name].id for name in also], **aim)
    return attacks.of(play.rules, play.state, strike)


def fire(play, shots, faces):
    play.random.coming = faces
    return play.do(attacks.play, shots)


def remembered(play):
    return strikes.remembered_aim(play.rules, play.state, play.acting)


def test_a_blast_rolls_its_own_dice_against_one_victim():
    odds = pyrules.odds(grenade(attacker={"ranged": 5, "pray": "always"}, cover={"complete": True, "penalty": 3}))
    assert odds.chances["hit"] == odds.chances["hurt"] == 1 - FAILS**6
    behind_a_chair = pyrules.odds(grenade(cover="Chair"))
    assert behind_a_chair.chances["hurt"] == 1 - FAILS**6 - FAILS**5
    assert not start(grenade()).enter(Who.ATTACKER, 0).may_pray(Who.ATTACKER)


@pytest.mark.parametrize(("blast", "left"), [(8, 2), (6, 0), (3, 0)])
def test_at_short_range_a_blast_has_six_dice_fewer_and_no_desperation_roll(blast, left):
    scenario = grenade(weapon={"damage": 1, "blast": blast}, attack={"from_blast": "short"})
    assert pyrules.odds(scenario).chances["hit"] == 1 - FAILS**left
    assert start(scenario).enter(Who.ATTACKER, left).outcome.damage == left


def test_advice_counts_the_throw_and_the_grenades_that_are_left():
    scenario = grenade(weapon={"damage": 1, "blast": 6, "uses": 1})
    options = {move.label: ADVISER.assess(move) for move in ADVISER.contenders(scenario)}
    means = {
        label: {m.key: value for m, value in each.figures.items()}["mean_damage"] for label, each in options.items()
    }
    assert means == {"An aimed throw": 1 - FAILS**5, "A normal throw": 1 - FAILS**3}


def test_a_grenade_is_thrown_once_rolled_for_each_victim_and_used_up():
    play = duel(weapons=[armed("Grenade", uses=1)], foe={"armour": {"dr": 1}})
    fire(play, attack_on(play, "Bo", "Cy"), [6, 1, 1, 6, 6, 6, 1, 1, 1, 6, 1, 1, 1, 1, 1])
    assert (play["Bo"].hp, play["Cy"].hp, play["Ana"].points, play["Ana"].weapons[0].uses) == (28, 29, 1, 0)
    assert "used up" in play.next_round().hindrance("Bo").reason


def test_a_throw_that_misses_catches_nobody_unless_the_gm_says_so():
    play = duel("Grenade")
    throw, victim = attack_on(play, "Bo").strikes
    missed = play.rules.roll(play.state, throw).enter(Who.ATTACKER, 0)
    replies = play.rules.replies(play.state, victim._replace(lead=missed))
    assert [play.rules.roll(play.state, victim._replace(aim=each.aim)).attack.pool.dice for each in replies] == [
        0,
        0,
        6,
    ]
    fire(play, attack_on(play, "Bo"), [1, 1, 1, *[6] * 6])
    assert (play["Bo"].hp, play["Ana"].weapons[0].uses) == (None, 2)


def test_a_burst_pays_once_and_loses_a_die_for_each_earlier_target():
    play = duel(agility=6, weapons=[armed("Vulcan Scorpion", fired=2, bonus=1, uses=1)])
    burst = attack_on(play, "Bo", "Cy", attack={"action": "autofire"})
    assert [play.rules.roll(play.state, each).attack.pool.dice for each in burst.strikes] == [5, 4]
    fire(play, burst, [6, 1, 1, 1, 1, 6, 6, 1, 1])
    assert (play["Bo"].hp, play["Cy"].hp, play["Ana"].points) == (27, 26, 0)
    assert (play["Ana"].weapons[0].fired, play["Ana"].weapons[0].uses) == (3, 0)


def interrupt(play):
    return play.act(lambda state: next(play.rules.interruptions(state)).do())


def test_overwatch_keeps_two_points_for_one_normal_shot_before_an_action():
    play = duel().move("Overwatch")
    assert (play["Ana"].points, play.conditions("Ana"), list(play.rules.interruptions(play.state))) == (
        2,
        ["On overwatch"],
        [],
    )
    play.next()
    interrupt(play).act(lambda state: strikes.hold_fire(state, play.owed))
    interrupt(play.next()).carry_out(play.owed, [6, 1, 1, 1])
    assert (play["Bo"].hp, play["Cy"].hp, play["Ana"].points, play.conditions("Ana")) == (None, 27, 0, [])


def test_overwatch_needs_three_points_and_lasts_into_the_next_round_at_no_further_cost():
    with pytest.raises(ImpossibleError, match="3 action points"):
        duel().move("Move").move("Overwatch")
    play = duel(foe={"dexterity": 9}).next().move("Overwatch").next_round()
    interrupt(play).carry_out(play.owed, MISS)
    assert play["Ana"].points == 3
    assert "Overwatch" not in labels(duel("Sword"), "Ana")


@pytest.mark.parametrize(
    "event",
    [
        lambda play: play.harm("Ana", amount=1, stress=True),
        lambda play: play.next().attack("Ana", MISS),
        lambda play: play.move("Move"),
        lambda play: play.next_round(),
    ],
)
def test_overwatch_ends_with_harm_a_blow_spent_points_or_the_next_turn(event):
    assert event(duel().move("Overwatch")).conditions("Ana") == []


def test_the_target_of_a_blow_may_reply_while_it_has_the_points():
    play = duel().next()
    replies = play.rules.replies(play.state, play.strike("Ana"))
    assert [(each.aim.attack.defence, each.cost) for each in replies[:2]] == [("none", ""), ("parry", "1 action point")]
    assert not play.overrule("Ana", unaware=True).rules.replies(play.state, play.strike("Ana"))
    assert not duel().rules.replies(play.state, duel().strike("Bo"))


def test_range_is_kept_for_the_pair():
    play = duel("Accelerator rifle", foe={"weapons": [armed("Thermal rifle")]})
    play.attack("Bo", MISS, attack={"range": "long"})

    def range_to(name):
        return play.rules.aim_at(play.state, play.acting, play.acting.aim, play[name]).attack.range

    assert (range_to("Cy"), range_to("Bo")) == ("short", "long")
    play.next()
    assert remembered(play).attack.range == "long"
    play.attack("Ana", MISS, attack={"range": "extreme"}).next_round()
    assert (remembered(play).attack.range, play.reopened().fighters) == ("extreme", play.fight.fighters)


def test_cover_is_taken_with_its_material():
    play = duel().next().move("Take cover", material="stone").next_round()
    assert (dice(play, "Bo"), play.scenario("Bo").cover.dr) == (2, 2)


def test_a_pin_is_the_holders_next_attack_for_as_long_as_they_hold():
    play = duel("Sword").attack("Bo", [6, 1, 1, 1], buying(Spend.GRAPPLE)).next_round()
    assert (remembered(play).attack.action, remembered(play).weapon, play.conditions("Ana")) == (
        "pin",
        None,
        ["Holds Bo"],
    )
    assert (remembered(play.move("Let go")).attack.action, remembered(play).weapon) == ("normal", 0)


def test_the_advised_attack_becomes_the_aim():
    play = duel()
    advised = with_attack(play.scenario("Bo"), action="aimed")
    aim = play.rules.aim_for(play.state, play.strike("Bo"), advised)
    assert aim == attrs.evolve(play.strike("Bo").aim, attack=advised.attack)
