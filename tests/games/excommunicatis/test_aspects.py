"""Creating advantages, overcoming, and the aspects and free invokes that come of them."""

from fractions import Fraction

import pytest

from pyrules import ImpossibleError
from pyrules.contracts.rolling import Who
from pyrules.fight import moves, roster, turns
from pyrules.games.excommunicatis.rules.invokes import Price
from tests.games.excommunicatis.test_fight import BLANK, HIGH, LOW, MISS, skirmish

# Ana's Notice is 3, so these are her results against 3.
STYLE, SUCCESS, TIE, FAILURE = HIGH, [1, 0, 0, 0], BLANK, LOW
ON_THE_SCENE, ON_THE_HALL, ON_BO = 0, 2, 5


def aspects(play):
    return [each.name for each in play.scene.aspects]


def smoky(place=ON_THE_SCENE, **hero):
    return skirmish(**hero).move("Add an aspect", place, name="Smoke")


@pytest.mark.parametrize(
    ("dice", "risked", "made", "own", "boosts", "theirs"),
    [
        (STYLE, False, 1, 2, 0, 0),
        (SUCCESS, True, 1, 1, 0, 0),
        (TIE, False, 0, 0, 1, 0),
        (FAILURE, False, 0, 0, 0, 0),
        (FAILURE, True, 1, 0, 0, 1),
    ],
)
def test_creating_an_advantage(dice, risked, made, own, boosts, theirs):
    play = skirmish().move("advantage", ON_THE_HALL, name="Smoke", against=3, risked=risked, dice=dice)
    assert (aspects(play), play["Ana"].boosts, play["Ana"].acted) == (["Smoke"] * made, boosts, True)
    assert (play["Ana"].free_invokes, play["Bo"].free_invokes) == (("Smoke",) * own, ("Smoke",) * theirs)


@pytest.mark.parametrize(("dice", "earned"), [(STYLE, 2), (SUCCESS, 1), (TIE, 1), (FAILURE, 0)])
def test_an_aspect_that_is_there_gains_free_invokes(dice, earned):
    for key, name in (("build", ""), ("advantage", "smoke")):
        play = smoky().move(key, 0, name=name, against=3, dice=dice)
        assert (aspects(play), play["Ana"].free_invokes) == (["Smoke"], ("Smoke",) * earned)
        assert play["Bo"].free_invokes == (("Smoke",) if dice == FAILURE else ())


def test_a_failure_on_an_aspect_helps_its_bearer_or_else_a_foe_before_a_neutral():
    play = smoky(ON_BO + 1).move("build", 0, against=3, dice=FAILURE)
    assert (play["Bo"].free_invokes, play["Cy"].free_invokes) == ((), ("Smoke",))
    play = smoky().overrule("Bo", side="neutral").move("build", 0, against=3, dice=FAILURE)
    assert (play["Bo"].free_invokes, play["Cy"].free_invokes) == ((), ("Smoke",))


@pytest.mark.parametrize(("against", "opposed", "boosts"), [(6, True, 1), (5, True, 0), (6, False, 0)])
def test_a_rolled_defence_with_style_against_an_advantage_earns_a_boost(against, opposed, boosts):
    options = {"against": against, "opposed": opposed, "dice": BLANK * 2}
    made = skirmish().move("advantage", ON_BO, name="Dazed", **options)
    built_on = smoky(ON_BO).move("build", 0, **options)
    assert [(play["Ana"].boosts, play["Bo"].boosts) for play in (made, built_on)] == [(0, boosts)] * 2
    assert smoky(ON_BO).move("overcome", 0, **options)["Bo"].boosts == 0


def invoking(aspect, price, who=Who.ATTACKER):
    def invoke(roll):
        source = next(each for each in roll.offers(who) if (each.aspect, each.price) == (aspect, price))
        return roll.pay_with(who, source).invoke_bonus(who)

    return invoke


@pytest.mark.parametrize(
    ("aspect", "price", "earned"),
    [
        ("Reckless", Price.FATE, 1),
        ("Dazed", Price.FATE, 1),
        ("Bo's mild consequence", Price.FATE, 1),
        ("Dazed", Price.FREE, 0),
        ("Smoke", Price.FATE, 0),
        ("Steady", Price.FATE, 0),
    ],
)
def test_a_fate_point_spent_on_an_npcs_aspect_is_the_gms_after_the_fight(aspect, price, earned):
    play = smoky(fate_points=1, aspects=["Steady"]).move("Add an aspect", ON_BO, name="Dazed").harm("Bo", amount=4)
    play.overrule("Bo", aspects=["Reckless"]).overrule("Ana", free_invokes=["Dazed"])
    play.attack("Bo", MISS, invoking(aspect, price))
    assert (play["Bo"].fate_points, play.scene.gm_points_due) == (0, earned)


def test_a_player_whose_aspect_a_defender_invokes_has_the_point_once_when_the_fight_ends():
    play = skirmish(fate_points=1, aspects=["Rash"]).overrule("Bo", fate_points=1)
    play.attack("Bo", MISS, invoking("Rash", Price.FATE, Who.TARGET))
    assert "Bo spends a fate point on Rash (it goes to Ana)" in play.said
    assert (play["Ana"].fate_points, play["Bo"].fate_points) == (1, 0)
    assert play.do(turns.finish)["Ana"].fate_points == play.do(turns.finish)["Ana"].fate_points == 2


@pytest.mark.parametrize(("dice", "left", "boosts"), [(STYLE, 0, 1), (SUCCESS, 0, 0), (TIE, 0, 0), (FAILURE, 1, 0)])
def test_overcoming_removes_an_aspect_and_its_free_invokes(dice, left, boosts):
    play = smoky().overrule("Bo", free_invokes=["Smoke"]).move("overcome", 0, against=3, dice=dice)
    assert (len(aspects(play)), len(play["Bo"].free_invokes), play["Ana"].boosts) == (left, left, boosts)
    assert ("minor cost" in play.said) is (dice == TIE)


def test_the_odds_of_an_advantage_are_against_a_number_or_a_roll():
    play = skirmish()
    move = moves.find(play.offers(play.state, play["Ana"]), "advantage")
    fixed, rolled = (move.odds(ON_BO, type(move.form)(against=3, opposed=opposed)) for opposed in (False, True))
    assert list(fixed.values()) == [Fraction(each, 81) for each in (5, 26, 19, 31)]
    assert (rolled["Tie"], rolled["Failure"]) == (Fraction(1107, 6561), Fraction(2727, 6561))


def test_an_ally_uses_a_free_invoke_without_a_fate_point():
    play = skirmish(fate_points=1).add("Di", side="party")
    play.overrule("Di", free_invokes=["Smoke"]).overrule("Cy", free_invokes=["Mud"])
    play.attack("Bo", MISS, lambda roll: roll.invoke_bonus(Who.ATTACKER))
    assert (play["Ana"].fate_points, play["Di"].free_invokes, play["Cy"].free_invokes) == (1, (), ("Mud",))
    assert "Ana uses Di's free invoke on Smoke" in play.said


def test_an_ally_who_is_attacked_does_not_pay_with_the_attackers_free_invoke():
    play = skirmish().add("Di", side="party", player=True, fate_points=1).overrule("Ana", free_invokes=["Smoke"])
    roll = play.rules.roll(play.state, play.strike("Di")).played(play.random)
    assert [each.price for each in roll.offers(Who.TARGET)] == [Price.FATE]


def test_a_fate_point_invokes_each_aspect_at_hand_once_a_roll():
    play = smoky(fate_points=2, aspects=["Steady"]).move("Add an aspect", 3, name="Far off").harm("Bo", amount=4)
    roll = play.rules.roll(play.state, play.strike("Bo")).played(play.random)
    offers = roll.offers(Who.ATTACKER)
    assert [each.aspect for each in offers] == ["", "Smoke", "Steady", "Bo's mild consequence"]
    roll = roll.pay_with(Who.ATTACKER, offers[1]).invoke_bonus(Who.ATTACKER)
    assert roll.offers(Who.ATTACKER) == [offers[0], *offers[2:]]
    assert not roll.invoke_bonus(Who.ATTACKER).may_invoke(Who.ATTACKER)


def test_an_aspect_stays_on_its_zone_or_fighter_and_ends_with_them():
    play = smoky(ON_THE_HALL).move("Add an aspect", ON_BO, name="Dazed").set_scene(zones="Yard, Doorway, Hall")
    assert (play.scene.aspects[0].zone, play.conditions("Bo")) == (2, ["Dazed"])
    assert aspects(play.do(roster.remove, play["Bo"])) == ["Smoke"]
    assert aspects(play.set_scene(zones="Yard, Doorway")) == aspects(smoky().do(turns.finish)) == []


@pytest.mark.parametrize(("name", "reason"), [("", "Give the aspect a name"), ("SMOKE", "on the scene already")])
def test_an_aspect_needs_a_name_of_its_own(name, reason):
    with pytest.raises(ImpossibleError, match=reason):
        smoky().move("Add an aspect", ON_THE_SCENE, name=name)
