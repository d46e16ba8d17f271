"""Whatever the scenario, advice is legal, and its figures are the calculator's."""

import csv
import io
from fractions import Fraction

import attrs
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import pyrules
from pyrules.advice.comparison import Assessment, Comparison, compare
from pyrules.advice.heat_map import heat_map, preset_gear
from pyrules.advice.ranking import adviser_for, goal_named
from pyrules.common.advice import objection
from pyrules.contracts.adviser import DAMAGE, DOWN
from pyrules.core.work import finish
from pyrules.rulesets import TITLES, ruleset
from tests.advice.helpers import dancer, excommunicatis, figures, ranked, reaches
from tests.strategies import SCENARIOS

QUICKLY = settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))


def assert_is_the_calculators(option):
    odds = [pyrules.odds(pyrules.write(attack)) for attack in option.move.attacks]
    assert figures(option)["mean_damage"] == sum(
        reaches(attack) * one.mean() for attack, one in zip(option.move.attacks, odds, strict=True)
    )
    if len(odds) == 1 and reaches(*option.move.attacks) == 1:
        assert all(figures(option).get(name, chance) == chance for name, chance in odds[0].chances.items())


@pytest.mark.parametrize("game", TITLES)
@QUICKLY
@given(data=st.data())
def test_any_scenario_gets_legal_advice_with_the_calculators_figures(game, data):
    scenario = data.draw(SCENARIOS[game])
    adviser = adviser_for(scenario)
    goal = data.draw(st.sampled_from(adviser.goals(scenario)))
    try:
        ranking = ranked(scenario, goal.key)
    except pyrules.ImpossibleError as error:
        assert error.key == "attack.points_spent" or objection(ruleset(game).check, scenario)
        return
    scenario = ranking.scenario
    leading = [option.figures[goal.order[0]] for option in ranking.options]
    assert leading == sorted(leading, reverse=True)
    for option in ranking.options:
        assert_is_the_calculators(option)
        for attack in option.move.attacks:
            for part, kept in (("attack", "spend"), ("attacker", "pray"), ("attacker", "modifier"), ("target", "hp")):
                assert getattr(getattr(attack, part), kept, None) == getattr(getattr(scenario, part), kept, None)

    contender = max(adviser.assess(move).figures[goal.order[0]] for move in adviser.contenders(scenario))
    assert contender == leading[0]

    for topic in adviser.topics(scenario):
        finding = finish(topic.study(ranking.question))
        assert finding.verdict.endswith(".")
        for option in finding.options:
            if option.move.attacks:
                assert_is_the_calculators(option)
        for _, cells in finding.grid.rows if finding.grid else ():
            if cells[0].move:
                pyrules.odds(pyrules.write(cells[0].move.attacks[0]))

    down_by = list(finish(adviser.rounds(ranking.options[0].move)).down_by)
    assert down_by == sorted(down_by)
    assert down_by[0] == figures(ranking.options[0])["down"]


@pytest.mark.parametrize("game", TITLES)
def test_each_square_of_the_heat_map_is_that_pairs_best_turn(game):
    scenario = pyrules.read({"ruleset": game, **ruleset(game).example})
    weapons, armours = preset_gear(scenario)
    result = finish(heat_map(scenario, goal_named(scenario, "damage"), weapons, armours))
    heading, *rows = csv.reader(io.StringIO(result.to_csv().removeprefix("\ufeff")))
    assert sorted(heading[1:]) == sorted(["No armour", *(armour.name for armour in armours)])
    for weapon, row in list(zip(weapons, rows, strict=True))[::3]:
        assert row[0] == weapon.name
        for armour in armours:
            pair = attrs.evolve(scenario, weapon=weapon, target=attrs.evolve(scenario.target, armour=armour))
            best = figures(ranked(pair, "damage").options[0])["mean_damage"]
            assert float(row[heading.index(armour.name)]) == pytest.approx(best, abs=5e-5)


@pytest.mark.parametrize("game", TITLES)
@settings(QUICKLY, max_examples=15)
@given(data=st.data())
def test_what_a_row_of_the_heat_map_shares_holds_for_each_of_its_armours(game, data):
    scenario = pyrules.read(data.draw(SCENARIOS[game]))
    goal, armours = goal_named(scenario, None), [scenario.target.armour, *preset_gear(scenario)[1]]
    result = finish(heat_map(scenario, goal, [scenario.weapon], armours))
    for square, (armour, *_) in zip(result.squares[0], result.columns, strict=True):
        pair = attrs.evolve(scenario, target=attrs.evolve(scenario.target, armour=armour))
        if square is None:
            assert objection(adviser_for(pair).moves, pair)
        else:
            assert goal.score(square.figures) == goal.score(ranked(pair).options[0].figures)
            assert square == adviser_for(pair).assess(square.move)


def test_the_csv_keeps_names_as_text_and_leaves_impossible_squares_empty():
    scenario = dancer(weapon={"name": "=1+1", "damage": 1}, attack={"range": "extreme"})
    result = finish(heat_map(scenario, goal_named(scenario, None), [scenario.weapon], []))
    assert result.to_csv().splitlines()[1] == "'=1+1,"


def test_a_comparison_names_what_differs_and_what_it_does():
    pinned = dancer(weapon={"damage": 1}, target={"shield": "Shield", "shield_use": "active"})
    comparison = compare(pinned, dancer(weapon={"damage": 1}, attacker={"agility": 4}, attack={"braced": True}))
    assert comparison.differences == (
        ("Attacker › Agility", "3", "4"),
        ("Target › Shield", "Shield", "none"),
        ("Target › Shield's use", "to parry", "best"),
        ("Attack › Braced", "no", "yes"),
    )
    assert comparison.change(comparison.measures[0]) == "+18%"


def test_an_impossible_attack_can_be_compared():
    comparison = compare(excommunicatis(weapon="Revolver", cover={"complete": True}), excommunicatis(weapon="Revolver"))
    assert "complete cover" in comparison.pinned.refusal
    assert {comparison.change(measure) for measure in comparison.measures} == {"–"}


@pytest.mark.parametrize(
    ("measure", "before", "after", "change"),
    [
        (DAMAGE, "1.96", "1.34", "−0.7"),
        (DAMAGE, "0.01", "1", "+1.0"),
        (DOWN, "0.0005", "0", "about the same"),
        (DOWN, "0.504", "0.496", "about the same"),
        (DOWN, "0.053", "0.124", "+6.7%"),
        (DOWN, "0.9999", "0.5", "−50%"),
        (DOWN, "0.5", "0.5", "same"),
    ],
)
def test_a_change_agrees_with_the_two_figures_as_they_are_written(measure, before, after, change):
    pinned, current = (Assessment({measure: Fraction(value)}) for value in (before, after))
    assert Comparison(pinned, current, ()).change(measure) == change


def test_a_bound_is_never_given_a_sign():
    tiny = Fraction(1, 100)
    assert {DAMAGE.written(-tiny), DAMAGE.change(-tiny), DAMAGE.change(tiny)} == {"about 0"}
