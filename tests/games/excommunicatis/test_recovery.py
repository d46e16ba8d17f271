"""Between fights: consequences, fate points, and the mark of being taken out."""

import pytest

from pyrules.fight import moves, turns
from tests.fight.playing import Play
from tests.games.excommunicatis.test_fight import BLANK, skirmish


def party(*values, recovering=False, **figures):
    taken = [{"value": value, "recovering": recovering} for value in values]
    ana = {"side": "party", "consequences": [], "used_consequences": taken, **figures}
    return Play("excommunicatis", Ana=ana, Di={"side": "party"})


def do(play, key, picked=None, **form):
    def action(state):
        move = moves.find([*play.rules.party_moves(state), *play.rules.care(state, play["Ana"])], key)
        picks = (play[picked].id,) if picked else ()
        moves.make(state, move, moves.Answers(picks, move.form and type(move.form)(**form)))

    play.random.coming = BLANK
    return play.act(action)


@pytest.mark.parametrize(
    ("healer", "skill", "works"), [("Di", 4, True), ("Di", 3, False), ("Ana", 5, False), ("Ana", 6, True)]
)
def test_treatment_is_against_the_value_and_harder_on_oneself(healer, skill, works):
    assert do(party(4), "treat-0", healer, skill=skill)["Ana"].used_consequences[0].recovering is works


@pytest.mark.parametrize(
    ("spans", "left"),
    [
        (["scene"], (4, 6)),
        (["evening"], (4, 6)),
        (["evening", "scene", "evening"], (6,)),
        (["evening", "evening", "evening", "scenario"], (6,)),
        (["scenario", "evening", "scenario"], ()),
    ],
)
def test_a_treated_consequence_waits_for_a_whole_span(spans, left):
    treated, untreated = party(2, 4, 6, recovering=True), party(2, 4, 6)
    for span in spans:
        do(treated, span), do(untreated, span)
    assert (treated["Ana"].taken_consequences, treated["Ana"].all_consequences) == (left, (2, 4, 6))
    assert untreated["Ana"].taken_consequences == (2, 4, 6)


def test_a_fight_is_a_whole_scene():
    play = party(2, 4, recovering=True)
    assert play.rules.leaving(play["Ana"]).taken_consequences == (2, 4)
    assert play.next().do(turns.finish)["Ana"].taken_consequences == (4,)


@pytest.mark.parametrize(
    ("points", "span", "after"), [(1, "scene", 1), (1, "evening", 2), (5, "evening", 5), (5, "scenario", 2)]
)
def test_an_evening_raises_fate_points_and_a_scenario_resets_them(points, span, after):
    assert do(party(fate_points=points, refresh=2), span)["Ana"].fate_points == after


def test_whoever_was_taken_out_stays_marked_until_the_gm_clears_it():
    play = skirmish().harm("Ana", amount=4).harm("Ana", amount=20).do(turns.finish)
    assert list(play.rules.ailments(play["Ana"])) == ["Was taken out", "Mild consequence: untreated"]
    assert do(play, "scenario").next().do(turns.finish)["Ana"].was_taken_out
    assert not do(play, "bring-back")["Ana"].was_taken_out
