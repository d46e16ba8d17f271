"""What holds for every scenario."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pyrules
from pyrules.core.odds import percent
from pyrules.core.records import write_record
from pyrules.rulesets import TITLES
from tests.strategies import JSON, SCENARIOS, SEEDED, scenarios

each_game = pytest.mark.parametrize("game", TITLES)


@each_game
@SEEDED
@given(data=st.data())
def test_probabilities_sum_to_one(game, data):
    odds = pyrules.odds(data.draw(scenarios(game, largest=8, legal=True)))
    for distribution in odds.amounts.values():
        assert sum(distribution.values()) == 1
        assert all(amount >= 0 and chance > 0 for amount, chance in distribution.items())
    assert all(0 <= chance <= 1 for chance in odds.chances.values())
    assert 1 - odds.amounts["damage"].get(0, 0) <= odds.chances["hit"]


@each_game
@SEEDED
@given(data=st.data())
def test_a_scenario_survives_its_file_and_its_link(game, data):
    scenario = data.draw(SCENARIOS[game])
    assert pyrules.read(json.dumps(pyrules.write(scenario))) == scenario
    assert pyrules.read_link(pyrules.link(scenario, "https://example.org/")) == scenario


def places(data):
    """Every (object, key) in some JSON."""
    for key, value in data.items():
        yield data, key
        if isinstance(value, dict):
            yield from places(value)


@each_game
@settings(SEEDED, max_examples=200)
@given(data=st.data())
def test_any_json_anywhere_gives_an_answer_or_a_known_error(game, data):
    body = {"format": 1, "ruleset": game, **write_record(data.draw(SCENARIOS[game]), defaults=True)}
    parent, key = data.draw(st.sampled_from(list(places(body))))
    parent[key] = data.draw(JSON)
    try:
        assert sum(pyrules.odds(json.dumps(body)).amounts["damage"].values()) == 1
    except pyrules.MalformedError as error:
        assert error.key and error.cause
    except pyrules.ImpossibleError as error:
        assert error.reason


@SEEDED
@given(st.binary(max_size=40) | JSON.map(json.dumps))
def test_any_other_file_is_malformed(content):
    with pytest.raises(pyrules.MalformedError):
        pyrules.odds(content)


@SEEDED
@given(st.fractions(0, 1))
def test_only_a_certainty_reads_as_one(chance):
    assert (percent(chance) in ("0%", "0.0%")) == (chance == 0)
    assert (percent(chance) in ("100%", "100.0%")) == (chance == 1)


def d6_rolls(dice):
    return [(faces.count(6), Fraction(1, 6**dice)) for faces in product(range(1, 7), repeat=dice)]


@pytest.mark.parametrize(
    ("pool", "pray", "bonus", "animate"), list(product((0, 1, 2), ("never", "on-miss", "always"), (0, 2), (0, 1)))
)
def test_dancer_die_by_die(pool, pray, bonus, animate):
    def successes(sixes):
        return max(0, (sixes if pool else min(1, sixes // 2)) - animate)

    dice, damage = pool or 2, Counter()
    for first, chance in d6_rolls(dice):
        prays = pray == "always" or (pray == "on-miss" and not successes(first))
        for more, then in d6_rolls(dice - first + bonus if prays else 0):
            spent = successes(first + more)
            damage[3 + (spent - 1) - 1 if spent else 0] += chance * then
    odds = pyrules.odds(
        {
            "ruleset": "dancer",
            "attacker": {"modifier": pool - 3, "pray": pray, "prayer_bonus": bonus},
            "weapon": {"damage": 3},
            "target": {"armour": {"dr": 1, "animate": animate}},
        }
    )
    assert odds.amounts["damage"] == damage


def test_a_dancer_duel_die_by_die():
    found = Counter()
    for (sixes, chance), (parries, then) in product(d6_rolls(3), d6_rolls(2)):
        damage = max(0, 2 + (sixes - 1) - max(0, parries - 1)) if sixes else 0
        crit = sixes >= 2 and damage - 1 >= 2
        found["crit"] += chance * then * crit
        found["down"] += chance * then * (damage - crit >= 3)
        found["down_back"] += chance * then * (parries > 0)
    blade = {"kind": "melee", "damage": 2, "crit": 1}
    odds = pyrules.odds(
        {
            "ruleset": "dancer",
            "attacker": {"hp": 2},
            "weapon": blade,
            "target": {"strength": 2, "hp": 3},
            "target_weapon": blade,
            "attack": {"spend": "crit", "defence": "counter"},
        }
    )
    assert {name: odds.chances[name] for name in found} == found


@pytest.mark.parametrize("rating", range(5))
def test_an_excommunicatis_melee_die_by_die(rating):
    rolls = list(product((-1, 0, 1), repeat=4))
    totals = [sum(faces) + faces[:rating].count(1) for faces in rolls]
    final = Counter(again if not rating and first < 0 else first for first in totals for again in totals)
    damage, damage_back = Counter(), Counter()
    for (total, weight), faces in product(final.items(), rolls):
        margin = total - sum(faces)
        damage[margin + 1 if margin > 0 else 0] += Fraction(weight, 81**3)
        damage_back[max(0, -margin)] += Fraction(weight, 81**3)
    odds = pyrules.odds(
        {
            "ruleset": "excommunicatis",
            "weapon": {"kind": "melee", "damage": 1, "hands": 2, "speed": rating},
            "target": {"stance": "defence"},
        }
    )
    assert odds.amounts == {"damage": damage, "damage_back": damage_back}


def test_the_largest_pools_have_odds():
    fighter = {"strength": 20, "melee": 20, "modifier": 20, "pray": "always", "prayer_bonus": 2}
    weapon = {"kind": "melee", "damage": 1, "bonus": 20}
    sides = {"attacker": fighter, "weapon": weapon, "target": fighter, "target_weapon": weapon}
    odds = pyrules.odds({"ruleset": "dancer", **sides, "attack": {"defence": "counter"}})
    assert odds.chances["hit"] == 1 - Fraction(5, 6) ** (80 + 82)
