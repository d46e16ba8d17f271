"""Excommunicatis's skill rolls."""

from fractions import Fraction
from random import Random

import pytest

from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import evolve
from pyrules.fight import moves
from pyrules.fight.running import Fight
from pyrules.games.excommunicatis.roll.contest import Throw
from pyrules.records.store import Store
from tests.fight.playing import Play

PLAYER = {"side": "party", "player": True, "fate_points": 1}


def party(**ada):
    return Play(
        "excommunicatis",
        Ada={**PLAYER, "skills": {"lore": 2, "Occult": 4}, **ada},
        Bo={**PLAYER, "skills": {"lore": 3}},
        Cy=PLAYER,
        Rat={"notice": 1},
    )


def skill(play, name, state=None):
    return next(each for each in play.rules.skills(state or play.state, play["Ada"]) if each.name == name)


def start(play, name, **options):
    move = skill(play, name).with_options
    return move.roll(evolve(move.form, **options))


def test_a_sheet_has_the_default_skills_and_its_own():
    play = party(shoot=3, talents=[{"name": "Bookworm", "skill": "Lore"}])
    figures = {each.name: each.figure for each in play.rules.skills(play.state, play["Ada"])}
    assert len(figures) == 19
    rated = {name: each for name, each in figures.items() if each != "0"}
    assert rated == {
        "Lore": "+4",
        "Occult": "+4",
        "Shoot": "+3",
    }


def test_the_odds_are_exact():
    ways = {"Success with style": 5, "Success": 26, "Tie": 19, "Failure": 31}
    odds = {outcome: Fraction(count, 81) for outcome, count in ways.items()}
    assert skill(party(), "Lore").roll.odds() == odds
    assert start(party(), "Occult", skill="", modifier=-1, against=-1).odds() == odds


@pytest.mark.parametrize(
    ("dice", "against", "told"),
    [
        (-4, 2, "Failure: Terrible (−2) against Fair (+2)"),
        (-2, 0, "Tie: Mediocre (0) against Mediocre (0)"),
        (2, 2, "Success: Great (+4) against Fair (+2)"),
        (3, 2, "Success with style: Superb (+5) against Fair (+2)"),
        (4, 9, "Failure: Fantastic (+6) against +9"),
    ],
)
def test_a_result_is_told_on_the_ladder(dice, against, told):
    assert str(start(party(), "Lore", against=against).enter(Who.ATTACKER, Throw(dice)).lines()[-1]) == told


def test_in_teamwork_the_best_rolls_and_only_the_skilled_add():
    play = party()
    roll = start(play, "Lore", helpers=(play["Bo"].id, play["Cy"].id)).enter(Who.ATTACKER, Throw(0))
    assert str(roll.lines()[0]) == "Bo rolls 0, total +4 = Lore 3 + teamwork 1"


def test_an_opponent_rolls_their_own_skill():
    play = party()
    roll = start(play, "Stealth", opponent=play["Rat"].id, opposing_skill="notice", against=7)
    assert roll.title == "Ada rolls Stealth against Rat's Notice"
    assert roll.odds() == start(play, "Stealth", against=1, opposed=True).odds()
    assert roll.odds()["Tie"] == Fraction(1016, 81**2)
    with pytest.raises(ImpossibleError, match="both help and oppose"):
        start(play, "Stealth", opponent=play["Bo"].id, helpers=(play["Bo"].id,))


@pytest.mark.parametrize("rounds", [0, 1])
def test_an_invoke_is_paid_for_and_style_gives_a_boost_only_in_a_fight(rounds):
    play = party().next(rounds)

    def invoke(state):
        move = skill(play, "Lore", state).roll
        roll = move.roll().enter(Who.ATTACKER, Throw(1)).invoke_bonus(Who.ATTACKER)
        moves.make(state, move, moves.Answers(roll=roll))

    ada = play.act(invoke)["Ada"]
    assert (ada.fate_points, ada.boosts, ada.acted) == (0, rounds, False)


def test_the_whole_party_rolls_at_once():
    play = party().move("party-skill", by="Ada", skill="lore", dice=[0] * 12)
    assert [result.split(",")[0] for result in play.said.split(". ")] == [
        "The party rolls Lore",
        "Ada: tie",
        "Bo: success",
        "Cy: failure",
    ]


def test_a_character_without_a_name_is_listed_as_unnamed_and_their_sheet_stays_nameless():
    fight = Fight(Store(), "excommunicatis")
    blank = fight.ruleset.characters().Character.new_player()
    company = {"a": evolve(blank, name="Ada"), "b": evolve(blank, fate_points=0)}
    for sheet_id, sheet in company.items():
        fight.sheets.put(sheet_id, sheet)

    state = fight.state_at_rest(company, Random(0))
    choices = next(fight.rules.skills(state, state.fighters[1])).with_options.choices()
    assert choices["opponent"]["2"] == choices["helpers"]["2"] == "Unnamed"

    entry = fight.act_for_party(lambda state: moves.find(fight.rules.party_moves(state), "evening").do(), state)
    assert "Unnamed has 3 fate points" in entry.facts
    assert fight.sheets.get("b") == blank
