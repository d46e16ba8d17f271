"""Dancer's skill rolls."""

from fractions import Fraction
from itertools import product

import pytest

from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.records import evolve, read_record, write_record
from pyrules.fight import moves
from pyrules.games.dancer.model.character import Character
from tests.fight.playing import Play

PLAYER = {"side": "party", "player": True}


def party(**ada):
    return Play("dancer", Ada={**PLAYER, **ada}, Bo={**PLAYER, "skills": {"pilot": 1}}, Rat={"wits": 1, "agility": 1})


def skill(play, name, who="Ada", state=None):
    return next(each for each in play.rules.skills(state or play.state, play[who]) if each.name == name)


def start(play, name, who="Ada", **options):
    move = skill(play, name, who).with_options
    return move.roll(evolve(move.form, **options))


def test_skills_are_read_in_any_spelling_and_written_in_one():
    character = read_record(Character, {"skills": {"DataDjinn": 2, "mystic_powers": "1", "Card  Sharp": 3}})
    assert write_record(character) == {"skills": {"card sharp": 3, "data djinn": 2, "mystic powers": 1}}


@pytest.mark.parametrize(
    ("skills", "error"),
    [
        ({"Melee Combat": 2}, "skills: Melee Combat has its own key, melee"),
        ({"ranged": 2}, "Ranged Combat has its own key, ranged"),
        ({"data djinn": 1, "DataDjinn": 2}, "given twice"),
        ({"pilot": 21}, "skills.pilot: must be from -20 to 20"),
    ],
)
def test_a_wrong_skill_is_named(skills, error):
    with pytest.raises(MalformedError, match=error):
        read_record(Character, {"skills": skills})


@pytest.mark.parametrize(
    ("name", "d66", "figure", "penalty"),
    [
        ("Observation", 13, "6", 0),
        ("Observation", 34, "4", -2),
        ("Science", 15, "4", -1),
        ("Infiltration", 33, "1", -2),
        ("Melee Combat", 32, "0", -3),
        ("Cooking", 15, "5", 0),
        ("Gambling (empathy)", 13, "3", 0),
    ],
)
def test_a_pool_is_attribute_and_skill_less_injuries(name, d66, figure, penalty):
    skills = {"observation": 2, "science": 1, "cooking": 1, "gambling (empathy)": 1}
    found = skill(party(wits=4, empathy=2, skills=skills, injuries=[{"d66": d66}]), name)
    assert (found.figure, found.penalty) == (figure, penalty)


def test_a_roll_gives_its_reasons():
    talents = [{"name": "Hawk", "skill": "Observation"}, {"name": "At night", "skill": "observation", "off": True}]
    play = party(skills={"observation": 1}, talents=[*talents, {"name": "Deadeye", "bonus": 2}], injuries=[{"d66": 34}])
    assert skill(play, "Observation").figure == "4"
    roll = start(play, "Observation", gear=1, helpers=2, modifier=-1, talents=("At night",)).enter(Who.ATTACKER, 3)
    assert list(map(str, roll.lines())) == [
        "8 dice = Wits 3 + Observation 1 + Hawk 2 + At night 2 − injuries 2 + gear 1 + help 2 − modifier 1",
        "Critical success: 3 successes",
    ]


def test_the_odds_are_exact():
    miss = Fraction(5, 6)
    odds = {"Success": 1 - miss**3, "Critical": Fraction(1, 216), "With a prayer": 1 - miss**6}
    assert skill(party(), "Survival").roll.odds() == odds
    assert start(party(), "Survival", modifier=-5).odds()["Success"] == Fraction(1, 36)
    assert start(party(), "Survival", skill="", modifier=2).odds()["Success"] == Fraction(11, 36)


def test_an_advanced_skill_needs_a_level():
    play = party()
    untrained = skill(play, "Pilot").roll
    assert (untrained.affordable, untrained.cost) == (False, "untrained")
    assert skill(play, "Pilot", "Bo").roll.affordable
    for attempt in (untrained.roll, lambda: start(play, "Pilot", "Bo", opponent=play["Ada"].id)):
        with pytest.raises(ImpossibleError, match="Ada has no level"):
            attempt()


def test_an_opposed_roll_needs_more_successes_and_only_the_one_who_acts_prays():
    play = party(agility=2)
    roll = start(play, "Infiltration", opponent=play["Rat"].id, opposing_skill="observation")
    wins = sum(dice[:2].count(6) > dice[2:].count(6) for dice in product(range(1, 7), repeat=3))
    assert roll.chance() == Fraction(wins, 216) == start(play, "Infiltration", opposing_dice=1).chance()
    tied = roll.enter(Who.ATTACKER, 1).enter(Who.TARGET, 1)
    assert (tied.outcome, tied.may_pray(Who.ATTACKER), tied.may_pray(Who.TARGET)) == ("Failure", True, False)
    assert tied.pray(Who.ATTACKER).enter(Who.ATTACKER, 1).outcome == "Success"


def test_a_prayer_gives_darkness_and_an_npc_needs_it():
    play = party()
    assert not start(play, "Survival", "Rat").enter(Who.ATTACKER, 0).may_pray(Who.ATTACKER)

    def pray(state, who):
        move = skill(play, "Survival", who, state).roll
        moves.make(state, move, moves.Answers(roll=move.roll().enter(Who.ATTACKER, 0).pray(Who.ATTACKER)))

    assert play.act(lambda state: pray(state, "Ada")).scene.darkness == 1
    assert play.act(lambda state: pray(state, "Rat")).scene.darkness == 0


def test_a_roll_in_a_fight_costs_what_is_asked_and_strains_an_injury():
    play = party(injuries=[{"d66": 25, "heals_in": 99}]).next()
    play.move("skill", by="Ada", skill="force", points=2)
    assert (play["Ada"].points, play["Ada"].hit_points) == (1, 5)
    play.move("skill", by="Ada", skill="survival")
    assert (play["Ada"].points, play["Ada"].hit_points) == (1, 5)


def test_the_whole_party_rolls_at_once():
    play = party().move("party-skill", by="Ada", skill="pilot", dice=[6, 6, 1, 1])
    assert play.said == "The party rolls Pilot. Ada: untrained. Bo: limited success (2)"


def test_a_party_of_one_with_no_name_is_not_asked_who_rolls():
    play = Play("dancer", Ada=PLAYER)
    state = play.state
    state.change(play["Ada"], name="")
    move = moves.find(play.rules.party_moves(state), "skill")
    assert (move.among, move.roll(move.form).title) == (None, "Someone rolls Observation")
