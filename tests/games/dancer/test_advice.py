from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import prod

import pytest
from hypothesis import given, settings

import pyrules
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import evolve
from pyrules.games.dancer.advice.turns import assumptions
from pyrules.games.dancer.attack import prepare
from pyrules.games.dancer.model.gear import Armour
from pyrules.games.dancer.model.presets import WEAPONS
from pyrules.games.dancer.model.scenario import Action, with_attack, with_target
from pyrules.games.dancer.resolve import outcome_key, resolve
from tests.advice.helpers import dancer, figures, labels, named, ranked, reaches, study
from tests.strategies import SEEDED, scenarios

POINTS = {"quick": 1, "normal": 2, "aimed": 3, "autofire": 3}
KEEPING = {"Two quick shots", "A normal shot"}


def every_roll(pool):
    """The number of sixes for each way in which the dice can fall, face by face."""
    if pool is None:
        return Counter([0])
    return Counter(faces.count(6) for faces in product(range(1, 7), repeat=pool.dice))


def brute_force(attacks):
    each = [
        [
            (resolve(attack, own, theirs), ways * their_ways)
            for own, ways in every_roll(attack.pool).items()
            for theirs, their_ways in every_roll(attack.defence).items()
        ]
        for attack in map(prepare, attacks)
    ]
    sums, total = Counter(), 0
    for turn in product(*each):
        ways = 1
        for _, more in turn:
            ways *= more
        total += ways
        for back, victim in (("", attacks[0].target), ("_back", attacks[0].attacker)):
            damage, stress, crits = (
                sum(getattr(outcome, name + back) for outcome, _ in turn) for name in ("damage", "stress", "crit")
            )
            sums["down" + back] += ways * (victim.hit_points - damage <= 0 or victim.mind_points - stress <= 0)
            sums["crit" + back] += ways * (crits > 0)
            sums["mean_damage" + back] += ways * damage
            sums["mean_stress" + back] += ways * stress
    return {key: Fraction(value, total) for key, value in sums.items()}


@pytest.mark.parametrize(
    "parts",
    [
        {"weapon": "Accelerator carbine", "target": {"armour": "Heavy armour"}, "attack": {"spend": "crit"}},
        {"weapon": "Vulcan Scorpion", "target": {"hp": 3}},
        {"weapon": "Stun gun", "target": {"mp": 4}},
        {"weapon": "Vulcan pistol", "target": {"stress_resistance": 2, "mp": 2}, "attack": {"spend": "intimidate"}},
        {"weapon": "Vulcan carbine", "target": {"mp": 4}, "attack": {"spend": "stress"}},
        {"weapon": "Thermal rifle", "attacker": {"ranged": 1}, "target": {"armour": "Martyr's animate armour"}},
        {"weapon": "Dura knife", "target_weapon": "Dura knife", "attack": {"defence": "counter-crit", "spend": "crit"}},
        {"weapon": "Knife", "target_weapon": "Axe", "attack": {"defence": "parry"}, "rulings": {"parry": "success"}},
        {"attack": {"action": "pin"}, "target": {"hp": 2}},
    ],
)
def test_every_option_matches_brute_force(parts):
    for option in ranked(dancer(**parts)).options:
        assert figures(option) == brute_force(option.move.attacks), option.move.label


def test_three_quick_shots_by_hand():
    # One die each, 3 damage a hit, and two hits needed.
    option = named(ranked(dancer(weapon={"damage": 3})).options, "Three quick shots")
    assert figures(option)["down"] == Fraction(3 * 5 + 1, 216)
    assert figures(option)["mean_damage"] == Fraction(3, 2)


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (
            {"weapon": "Vulcan carbine"},
            {"Three quick shots", "A normal shot and a quick shot", "An aimed shot", "Autofire", *KEEPING},
        ),
        (
            {"weapon": "Vulcan pistol", "attack": {"range": "close", "action": "autofire"}},
            {"Three quick shots", "A normal shot and a quick shot", *KEEPING},
        ),
        ({"weapon": "Accelerator carbine", "attack": {"range": "extreme"}}, {"An aimed shot", "A normal shot"}),
        ({"weapon": "Vulcan carbine", "attack": {"spend": "stress"}}, {"Autofire"}),
        (
            {"weapon": "Vulcan carbine", "attack": {"spend": "stress", "action": "suppressing"}},
            {"Autofire", "Suppressing fire"},
        ),
        ({"weapon": "Sword", "attack": {"action": "pin"}}, {"A normal blow"}),
        ({"weapon": "Sword", "target": {"unaware": True}, "attack": {"defence": "parry"}}, {"A normal blow"}),
        ({}, {"Three quick blows", "A normal blow and a quick blow", "Two quick blows", "A normal blow"}),
    ],
)
def test_only_legal_turns_are_offered(parts, expected):
    assert sorted(labels(dancer(**parts))) == sorted(expected)


def test_a_turn_says_when_it_keeps_a_point():
    options = ranked(dancer(weapon="Vulcan carbine")).options
    assert {option.move.label for option in options if "keeps a point" in option.move.remark} == KEEPING


def test_a_pinned_target_defends_against_no_blow():
    options = ranked(dancer(attack={"action": "pin", "defence": "parry"})).options
    assert not any(attack.is_defended for attack in named(options, "A pin and a quick blow").move.attacks)


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"weapon": "Vulcan carbine", "cover": "Complete cover"}, "complete cover"),
        ({"weapon": "Vulcan carbine", "attack": {"range": "extreme", "action": "quick"}}, "cannot reach"),
        ({"weapon": "Sword", "attack": {"spend": "stress"}}, "as stress"),
    ],
)
def test_with_no_legal_turn_the_reason_is_what_stops_them_all(parts, reason):
    with pytest.raises(pyrules.ImpossibleError, match=reason):
        ranked(dancer(**parts))


def test_the_goal_changes_the_winner():
    scenario = dancer(attacker={"ranged": 3}, weapon="Accelerator rifle", attack={"spend": "crit"})
    assert labels(scenario, "damage")[0] == "Three quick shots"
    scenario = dancer(weapon="Accelerator rifle", attack={"spend": "crit"})
    assert labels(scenario, "crit")[0] == "An aimed shot"


def test_the_sentence_falls_back_on_what_can_be_done():
    assert ranked(dancer(weapon="Sword", target={"hp": 99})).sentence == (
        "Your only move is a normal blow. "
        "It deals 1.2 damage on average, though none of these moves can put the target down."
    )
    assert ranked(dancer(target={"armour": {"dr": 20}})).sentence == "None of these moves can harm the target."


def test_a_long_shot_is_explained_by_the_figure_that_moves():
    scenario = dancer(weapon="Sword", attacker={"melee": 1}, target={"hp": 6})
    assert ranked(scenario).grounds == "It puts the target down <0.1% of the time and deals 1.4 damage on average."
    assert study(scenario, "prayer").verdict.startswith("Praying on a miss takes the average damage from 1.4 to")
    assert study(scenario, "defence").verdict.startswith("Parrying is safest: it takes the average damage from 1.4")


def test_a_later_place_in_a_burst_is_among_the_assumptions():
    assert any("target 3 of" in line for line in assumptions(dancer(weapon="Vulcan carbine", attack={"nth_target": 3})))


@settings(SEEDED, max_examples=40)
@given(scenarios("dancer", legal=True))
def test_every_way_to_spend_three_points_is_offered_and_follows_from_the_odds_of_its_attacks(scenario):
    def is_legal(action):
        data = pyrules.write(scenario)
        with suppress(pyrules.ImpossibleError):
            return pyrules.odds({**data, "attack": {**data.get("attack", {}), "action": action}})

    points = {action: cost for action, cost in POINTS.items() if is_legal(action)}
    turns = (turn for length in (1, 2, 3) for turn in combinations_with_replacement(sorted(points), length))
    options = ranked(with_attack(scenario, points_spent=0)).options
    offered = {tuple(sorted(attack.attack.action for attack in option.move.attacks)) for option in options}
    assert offered >= {turn for turn in turns if sum(map(points.get, turn)) == 3}
    for option in options:
        odds = [pyrules.odds(pyrules.write(attack)) for attack in option.move.attacks]
        # A plan deals either damage or stress, so the two never add up to a fall.
        falls = []
        for name, health in (("damage", scenario.target.hit_points), ("stress", scenario.target.mind_points)):
            rolls = (
                [(0, 1 - lands), *((amount, lands * chance) for amount, chance in one.amounts[name].items())]
                for lands, one in zip(map(reaches, option.move.attacks), odds, strict=True)
            )
            ways = product(*rolls)
            falls.append(sum(prod(chance for _, chance in way) for way in ways if sum(n for n, _ in way) >= health))
        assert figures(option)["down"] == max(falls)


def test_a_prayer_is_reported_beside_the_options_and_never_added():
    scenario = dancer(weapon={"kind": "melee", "damage": 9})
    assert [figures(option)["down"] for option in ranked(scenario).options] == [1 - Fraction(5, 6) ** 3]
    prayer = study(scenario, "prayer")
    assert figures(named(prayer.options, "Pray on a miss"))["down"] == 1 - Fraction(25, 36) ** 3
    assert prayer.verdict == "Praying on a miss takes the chance to put the target down from 42% to 67%."


def test_the_defender_is_told_the_safest_reply():
    melee = study(dancer(weapon="Axe", target={"shield": "Shield", "shield_use": "cover", "hp": 3}), "defence")
    assert melee.verdict.startswith("Parrying is safest")
    parry = dancer(weapon="Axe", target={"shield": "Shield", "hp": 3}, attack={"defence": "parry"})
    assert figures(melee.options[0])["down"] == pyrules.odds(parry).chances["down"]
    assert named(melee.options, "Hiding behind the shield").figures == named(melee.options, "No defence").figures

    shot = study(dancer(weapon="Vulcan pistol", target={"shield": "Riot shield"}), "defence")
    assert [option.move.label for option in shot.options] == ["Hiding behind the shield", "No defence"]
    assert "cannot defend" in study(dancer(target={"unaware": True}), "defence").verdict


def test_autofire_and_quick_shots_each_win_somewhere():
    grid = study(dancer(weapon="Vulcan carbine"), "autofire", "damage").grid
    for pool, cells in grid.rows:
        for dr, cell in zip(grid.columns, cells, strict=True):
            square = dancer(weapon="Vulcan carbine", attacker={"ranged": int(pool) - 4}, target={"armour": {"dr": dr}})
            auto, quick = (
                figures(named(ranked(square).options, label))["mean_damage"]
                for label in ("Autofire", "Three quick shots")
            )
            if auto != quick:
                assert (cell.text, cell.value) == ("Auto" if auto > quick else "Quick", abs(auto - quick))
    assert {cell.text for _, cells in grid.rows for cell in cells} >= {"Auto", "Quick"}


@pytest.mark.parametrize("armour", ["Heavy primitive", "Martyr's animate armour", {"dr": 6}])
@pytest.mark.parametrize("uses", [None, 2])
def test_the_readers_own_square_of_the_autofire_grid_agrees_with_the_ranking(armour, uses):
    weapon = {**WEAPONS["Vulcan carbine"], "uses": uses}
    scenario = dancer(attacker={"agility": 4, "ranged": 3}, weapon=weapon, target={"armour": armour})
    (own,) = (cell for _, cells in study(scenario, "autofire").grid.rows for cell in cells if cell.mark == "yours")
    options = ranked(scenario).options
    rivals = [named(options, label) for label in ("Autofire", "Two quick shots" if uses else "Three quick shots")]
    leads = (figures(rivals[0])[key] - figures(rivals[1])[key] for key in ("down", "mean_damage"))
    assert own.value == abs(next(filter(None, leads)))
    if (armour, uses) == ("Heavy primitive", None):
        assert (own.text, own.detail) == ("Quick", "by 41%")


@pytest.mark.parametrize(("goal", "spend"), [("crit", "damage"), ("crit", "intimidate"), ("damage", "intimidate")])
def test_a_ranking_spends_successes_on_what_it_ranks_by(goal, spend):
    asked, suited = (ranked(dancer(weapon="Vulcan carbine", attack={"spend": each}), goal) for each in (spend, goal))
    assert asked.options == suited.options
    assert asked.options[0].figures[asked.goal.order[0]] > 0
    assert asked.sentence.startswith(f"{suited.sentence} Spend successes on")


def test_advice_plans_only_the_points_that_are_left():
    def moves(spent, weapon="Vulcan carbine"):
        options = ranked(dancer(weapon=weapon, attack={"points_spent": spent})).options
        return {option.move.label: bool(option.move.remark) for option in options}

    assert moves(1) == {"Two quick shots": False, "A normal shot": False, "A quick shot": True}
    assert moves(2) == {"A quick shot": False}
    with pytest.raises(ImpossibleError, match="No attack fits in the 1 action point left"):
        moves(2, "Axe")


def test_a_target_defends_only_the_blows_that_it_can_pay_for():
    scenario = dancer(weapon="Knife", attack={"defence": "parry", "defences": 1})
    three = named(ranked(scenario).options, "Three quick blows")
    assert [attack.is_defended for attack in three.move.attacks] == [True, False, False]
    assert [each.is_defended for each in named(study(scenario, "defence").options, "Parrying").move.attacks[:2]] == [
        True,
        False,
    ]


@settings(SEEDED, max_examples=25)
@given(scenarios("dancer", legal=True))
def test_attacks_that_share_their_outcomes_would_each_have_had_the_same(scenario):
    armours = [scenario.target.armour, Armour(dr=1), Armour(dr=2, animate=True), Armour(dr=2, ranged_weak=True)]
    weapons = [evolve(scenario.weapon, bonus=bonus, piercing=piercing) for bonus, piercing in ((-9, 0), (0, 1), (2, 0))]
    by_key = {}
    for action, armour, weapon in product(Action, armours, weapons):
        with suppress(ImpossibleError):
            attack = prepare(with_attack(with_target(evolve(scenario, weapon=weapon), armour=armour), action=action))
            outcomes = [resolve(attack, *sixes) for sixes in ((0, 1), (1, 0), (2, 2), (5, 1))]
            assert by_key.setdefault(outcome_key(attack), outcomes) == outcomes
