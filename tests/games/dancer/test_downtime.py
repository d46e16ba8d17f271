"""Between fights: rest, the broken getting up, and wounds in the calculator."""

import pytest

import pyrules
from pyrules.common.characters import as_side
from pyrules.contracts.fight import Urgent
from pyrules.fight import moves
from pyrules.games.dancer.model.durations import duration, time_limit
from tests.fight.playing import Play
from tests.games.dancer.test_fight import armed, duel

DAY = 4 * 60 * 24


def party(**ana):
    return Play("dancer", Ana={"side": "party", **ana}, Doc={"side": "party", "medicurgy": 2})


def points(play):
    return play["Ana"].hit_points, play["Ana"].mind_points


def ailments(play):
    return list(play.rules.ailments(play["Ana"]))


def wait(play, **interval):
    return play.move("wait", by="Ana", **interval)


def test_points_come_back_by_the_hour_and_mind_points_only_with_rest():
    play = party(hp=1, mp=2)
    assert ailments(play) == ["1 of 6 hit points: full in 5 hours", "2 of 6 mind points: full in 4 hours of rest"]
    assert points(wait(play, hours=2, resting=False)) == (3, 2)
    assert points(wait(play, minutes=40)) == (3, 2)
    assert points(wait(play, minutes=20)) == (4, 3)
    assert (wait(play, days=7)["Ana"].hp, play["Ana"].mp, ailments(play)) == (None, None, [])


def test_the_broken_get_up_with_one_point_after_d6_hours():
    play = wait(party(hp=0, mp=3), hours=1, dice=[3])
    assert (points(play), ailments(play)[0]) == ((0, 3), "Broken: gets up in 2 hours")
    assert points(wait(play, hours=2)) == (1, 3)
    assert points(wait(party(hp=0, mp=3), hours=5, dice=[3])) == (3, 5)


def test_nothing_comes_back_until_a_fatal_injury_is_treated():
    play = wait(party(hp=2, injuries=[{"d66": 36, "fatal_in": 3 * DAY, "heals_in": 9 * DAY}]), days=1)
    assert (points(play), isinstance(ailments(play)[0], Urgent)) == ((2, 6), True)

    def treat(state):
        (move,) = play.rules.care(state, play["Ana"])
        assert list(move.odds(play["Doc"].id, move.form).values()) == [pytest.approx(1 - (5 / 6) ** 5)]
        moves.make(state, move, moves.Answers((play["Doc"].id,)))

    play.random.coming = [6] * 5
    assert (points(wait(play.act(treat), days=1)), ailments(play)) == ((6, 6), ["Punctured lung: heals in 7 days"])


@pytest.mark.parametrize(
    ("rounds", "wait", "limit"),
    [
        (3, "1 minute", "under a minute"),
        (9, "3 minutes", "2 minutes"),
        (4 * 90 + 1, "1 hour 31 minutes", "1 hour 30 minutes"),
        (DAY - 1, "1 day", "23 hours 59 minutes"),
        (2 * DAY, "2 days", "2 days"),
        (3 * DAY - 1, "3 days", "2 days 23 hours"),
    ],
)
def test_a_wait_is_rounded_up_and_the_time_left_to_live_down(rounds, wait, limit):
    assert (duration(rounds), time_limit(rounds)) == (wait, limit)


def test_an_injury_has_healed_when_the_time_shown_has_passed():
    play = wait(party(injuries=[{"d66": 13, "heals_in": 3 * DAY}]), hours=1, rounds=3)
    assert ailments(play) == ["Sprained wrist: heals in 2 days 23 hours"]
    assert ailments(wait(play, days=2, hours=23)) == []


@pytest.mark.parametrize("weapon", ["Vulcan pistol", "Sword"])
@pytest.mark.parametrize("talents", [0, 20])
def test_the_calculator_counts_her_wounds_as_a_fight_does(weapon, talents):
    wounds = {"injuries": [{"d66": 22, "heals_in": 9}, {"d66": 35, "heals_in": 9}], "max_hp": 11, "ranged": 4}
    play = duel(weapon, talents=[{}] * talents, foe={"prone": True, "max_hp": 9, "weapons": [armed("Axe")]}, **wounds)
    sides = as_side(play.game, play["Ana"], "attacker") | as_side(play.game, play["Bo"], "target")
    ours, theirs = pyrules.odds({"ruleset": "dancer", **sides}), pyrules.odds(play.scenario("Bo"))
    assert (ours.chances, ours.amounts, sides["attacker"]["hp"]) == (theirs.chances, theirs.amounts, 11)
