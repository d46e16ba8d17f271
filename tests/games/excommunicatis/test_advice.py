from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pyrules
from pyrules.core.dice import fate_total
from pyrules.games.excommunicatis.attack import prepare
from pyrules.games.excommunicatis.equilibrium import from_the_other_side, safest_mix
from pyrules.games.excommunicatis.resolve import resolve
from tests.advice.helpers import excommunicatis, figures, labels, named, ranked, study

STANCES = ("reach", "speed", "defence")
ROLLS = list(product((-1, 0, 1), repeat=4))
THUG = {"fight": 1, "athletics": 1, "stress_boxes": [1, 2], "consequences": [2]}
DUELS = [
    {"attacker": {"fight": 3}, "weapon": "Sword", "target": {"fight": 2}, "target_weapon": "Spear"},
    {"attacker": {"other_hand": "Shield"}, "weapon": "Knife", "target": THUG, "target_weapon": "Sledgehammer"},
    {"weapon": "Spear", "target": "Stone guardian"},
    {},
]


def every_total(side):
    totals = [fate_total(faces, side.coloured_dice) for faces in ROLLS]
    return Counter(again if side.may_reroll and first < 0 else first for first in totals for again in totals)


def net_stress(parts, own, theirs, grip):
    data = pyrules.write(excommunicatis(**parts))
    data["attacker"] = {**data.get("attacker", {}), "stance": own, "grip": grip}
    data["target"] = {**data.get("target", {}), "stance": theirs}
    odds = pyrules.odds(data)
    return odds.mean("damage") - odds.mean("damage_back")


@pytest.mark.parametrize("parts", [*DUELS[:2], {"attacker": {"shoot": 2}, "weapon": "Assault rifle", "target": THUG}])
def test_every_option_matches_brute_force(parts):
    for option in ranked(excommunicatis(**parts)).options:
        attack, sums = prepare(*option.move.attacks), Counter()
        for (own, ways), (theirs, more) in product(
            *(every_total(side).items() for side in (attack.attacker, attack.target))
        ):
            outcome = resolve(attack, own, theirs)
            sums.update(down=outcome.down * ways * more, mean_damage=outcome.damage * ways * more)
        assert {key: figures(option)[key] for key in sums} == {key: Fraction(sums[key], 81**4) for key in sums}


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        (
            {"weapon": "Assault rifle"},
            ["Focused full auto", "Focused burst fire", "Burst fire", "Semi-auto", "Full auto"],
        ),
        (
            {"weapon": "Burst pistol", "attack": {"zones": 2, "fire": "focus", "mode": "auto"}},
            ["Semi-auto", "Burst fire"],
        ),
        ({"weapon": "Standard Handgun", "attack": {"fire": "suppress"}}, ["Semi-auto", "Suppressing semi-auto"]),
        ({"weapon": "Revolver", "attack": {"quick_reload": True}}, ["Single fire"]),
        ({"weapon": "Grenade"}, ["A throw"]),
    ],
)
def test_firing_modes_rank_by_harm_and_then_by_the_risk_of_a_reload(parts, expected):
    assert labels(excommunicatis(attacker={"shoot": 2}, **parts)) == expected


def test_complete_cover_leaves_no_move():
    with pytest.raises(pyrules.ImpossibleError, match="complete cover"):
        ranked(excommunicatis(weapon="Revolver", cover="Complete cover", attack={"quick_reload": True, "mode": "auto"}))


def test_only_a_free_hand_gives_a_choice_of_grip():
    assert len(labels(excommunicatis(weapon="Sword"))) == 6
    full_hands = {"other_hand": "Shield", "grip": "both"}
    for weapon in ("Sword", "Spear"):
        scenario = excommunicatis(weapon=weapon, attacker=full_hands, target=full_hands)
        assert sorted(labels(scenario)) == ["Defence stance", "Reach stance", "Speed stance"]
        assert "no choice" in study(scenario, "grip").verdict


def test_the_best_grip_depends_on_the_armour():
    assert study(excommunicatis(weapon="Sword"), "grip", "damage").verdict.startswith("Both hands against")
    harmless = {"weapon": "Sword", "target": {"immune": ["normal"]}, "target_weapon": "Sledgehammer"}
    assert study(excommunicatis(**harmless), "grip", "net").verdict.startswith("One hand against")


def test_an_invoke_by_hand():
    # Down needs dice of +1, or −1 with the bonus. Under that, a reroll has its 31 chances in 81.
    scenario = excommunicatis(
        weapon="Standard Handgun", target={"stress_boxes": [], "consequences": []}, attack={"tn": 0}
    )
    downs = [figures(option)["down"] for option in study(scenario, "invoke").options]
    assert downs == [Fraction(31, 81), Fraction(66, 81), Fraction(66, 81) + Fraction(15, 81) * Fraction(31, 81)]


@pytest.mark.parametrize(
    "parts", [DUELS[1], {"weapon": "Revolver", "attack": {"alignment": "combat", "accessory_bonus": 2}}]
)
def test_the_invoked_bonus_is_a_modifier_of_two(parts):
    attacker = {**parts.get("attacker", {}), "shoot": 3}
    plain, bonus, either = study(excommunicatis(**{**parts, "attacker": attacker}), "invoke", "damage").options
    data = pyrules.write(*plain.move.attacks)
    data["attacker"]["modifier"] = 2
    assert figures(bonus)["mean_damage"] == pyrules.odds(data).mean() < figures(either)["mean_damage"]


@pytest.mark.parametrize(
    ("shoot", "bonus", "verdict"),
    [(5, 1, "Yes"), (2, 1, "No:"), (2, -1, "No:"), (4, 0, "It pays for an accessory that gives +1"), (-1, 0, "No acc")],
)
def test_combat_alignment_pays_only_for_a_good_shot(shoot, bonus, verdict):
    scenario = excommunicatis(attacker={"shoot": shoot}, weapon="Revolver", attack={"accessory_bonus": bonus})
    assert study(scenario, "alignment", "damage").verdict.startswith(verdict)


@pytest.mark.parametrize("parts", DUELS)
def test_the_table_marks_the_best_reply_and_no_pure_stance_beats_the_mix(parts):
    scenario = excommunicatis(**parts)
    grip = ranked(scenario).options[0].move.attacks[0].attacker.grip
    payoffs = [[net_stress(parts, own, theirs, grip) for theirs in STANCES] for own in STANCES]
    state = [cells for _, cells in study(scenario, "stances").grid.rows]
    assert [[cell.value for cell in cells] for cells in state] == payoffs
    for column in zip(*state, strict=True):
        assert [cell.mark == "best" for cell in column] == [
            cell.value == max(c.value for c in column) for cell in column
        ]
    own, theirs = ([cell.value for cell in cells] for _, cells in study(scenario, "mix").grid.rows)
    assert_equilibrium(payoffs, own, theirs)


def assert_equilibrium(payoffs, own, theirs):
    assert sum(own) == sum(theirs) == 1
    assert min(*own, *theirs) >= 0
    best_row = max(sum(share * payoff for share, payoff in zip(theirs, row, strict=True)) for row in payoffs)
    columns = zip(*payoffs, strict=True)
    worst_column = min(sum(share * payoff for share, payoff in zip(own, column, strict=True)) for column in columns)
    assert best_row == worst_column


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(st.integers(-3, 3).map(Fraction), min_size=3, max_size=3), min_size=3, max_size=3))
def test_any_game_has_its_equilibrium_found(payoffs):
    assert_equilibrium(payoffs, safest_mix(payoffs).shares, safest_mix(from_the_other_side(payoffs)).shares)


def test_equal_fighters_mix_evenly():
    assert study(excommunicatis(), "mix").verdict.startswith("Pick Reach 33%, Speed 33%, Defence 33% of the time")
    assert figures(named(ranked(excommunicatis()).options, "Speed stance"))["mean_net_stress"] == 0
