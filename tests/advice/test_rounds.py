"""The rounds chart against fights that are played out die by die."""

import json
import tracemalloc
from fractions import Fraction
from functools import cache
from itertools import count
from math import sqrt
from pathlib import Path
from random import Random

import attrs
import pytest

from pyrules.advice.ranking import adviser_for
from pyrules.common.advice import MAX_SECONDS, ROUNDS, down_by_round, rounds_summary
from pyrules.contracts.adviser import Rounds
from pyrules.core.dice import fate_total, roll_d6, roll_fate
from pyrules.core.errors import ImpossibleError
from pyrules.core.work import finish
from pyrules.games.dancer.attack import prepare as prepare_dancer
from pyrules.games.dancer.model.scenario import Action
from pyrules.games.dancer.model.scenario import with_attack as with_dancer_attack
from pyrules.games.dancer.resolve import resolve as resolve_dancer
from pyrules.games.excommunicatis.attack import prepare
from pyrules.games.excommunicatis.model.scenario import Alignment, with_attack
from pyrules.games.excommunicatis.resolve import resolve
from pyrules.games.excommunicatis.rules.absorbing import cheapest
from pyrules.games.excommunicatis.rules.reloading import reload_tn
from tests.advice.helpers import dancer, excommunicatis, named, ranked

FIGHTS = 2000


def chart(scenario, label):
    move = named(ranked(scenario).options, label).move
    return move, finish(adviser_for(scenario).rounds(move))


def assert_agrees(down_by, fight):
    random = Random(1)
    lengths = [fight(random) for _ in range(FIGHTS)]
    assert len(down_by) == ROUNDS
    assert down_by[-1] > 0.2 and down_by[0] < 0.8, "the case should leave something to chance"
    for number, exact in enumerate(down_by, 1):
        seen = sum(length is not None and length <= number for length in lengths) / FIGHTS
        assert abs(seen - exact) <= 3.5 * sqrt(exact * (1 - exact) / FIGHTS) + 1 / FIGHTS, number


@pytest.mark.parametrize(
    ("parts", "label"),
    [
        ({"weapon": "Vulcan Scorpion", "attacker": {"ranged": 4}, "target": {"hp": 12}}, "Autofire"),
        ({"weapon": "Vulcan carbine", "attack": {"spend": "stress"}, "target": {"mp": 10}}, "Autofire"),
        ({"weapon": "Knife", "target_weapon": "Sword", "attack": {"defence": "parry"}}, "Three quick blows"),
    ],
)
def test_dancer(parts, label):
    scenario = dancer(**parts)
    move, rounds = chart(scenario, label)
    turn = [prepare_dancer(attack) for attack in move.attacks]
    can_snap = scenario.attack.spend == "damage"
    reloading = [prepare_dancer(with_dancer_attack(scenario, action=Action.QUICK))] if can_snap else []
    load = {"S": 3, "M": 8, None: None}[scenario.weapon.autofire]

    def fight(random):
        hp, mp, fired = scenario.target.hit_points, scenario.target.mind_points, 0
        for number in range(1, ROUNDS + 1):
            attacks, fired = (reloading, 0) if fired == load else (turn, fired + 1)
            for attack in attacks:
                sixes = [roll_d6(pool.dice, random).count(6) for pool in (attack.pool, attack.defence) if pool]
                outcome = resolved(attack, *sixes)
                hp, mp = hp - outcome.damage, mp - outcome.stress
            if min(hp, mp) <= 0:
                return number
        return None

    resolved = cache(resolve_dancer)
    assert_agrees(rounds.down_by, fight)


def test_a_round_of_reloading_gains_nothing_where_no_quick_shot_reaches():
    _, rounds = chart(
        dancer(
            weapon={"damage": 9, "autofire": "S", "range": "long"}, attacker={"ranged": 1}, attack={"range": "long"}
        ),
        "Autofire",
    )
    assert list(rounds.down_by[:5]) == [1 - Fraction(5, 6) ** bursts for bursts in (1, 2, 3, 3, 4)]
    assert any("After 3 rounds of autofire" in assumption for assumption in rounds.assumptions)


@pytest.mark.parametrize(
    ("parts", "label"),
    [
        ({"attacker": {"shoot": 2}, "weapon": "Standard Handgun"}, "Semi-auto"),
        ({"attacker": {"shoot": 2}, "weapon": "Assault rifle", "target": {"athletics": 2}}, "Focused full auto"),
        ({"attacker": {"shoot": 2}, "weapon": "Revolver"}, "Single fire"),
        (
            {
                "attacker": {"shoot": 5},
                "weapon": "Standard Handgun",
                "target": {"athletics": 6},
                "attack": {"alignment": "combat", "accessory_bonus": 2},
            },
            "Semi-auto",
        ),
        ({"weapon": "Spear", "target": {"stance": "defence", "stress_boxes": [1, 2, 3]}}, "Speed stance"),
    ],
)
def test_excommunicatis(parts, label):
    move, rounds = chart(excommunicatis(**parts), label)
    (scenario,) = move.attacks
    shoot, weapon = scenario.attacker.shoot, scenario.weapon

    @cache
    def prepared(sustained, quick, alignment):
        return prepare(with_attack(scenario, sustained=sustained, quick_reload=quick, alignment=alignment))

    @cache
    def stress(lead, *circumstances):
        return resolve(prepared(*circumstances), lead).damage

    def total(side, random):
        first = fate_total(roll_fate(random), side.coloured_dice)
        return sum(roll_fate(random)) if side.may_reroll and first < 0 else first

    def fight(random):
        target, failures, busy_until, sustained, quick = scenario.target, 0, 0, False, False
        aligning = scenario.attack.alignment is Alignment.COMBAT
        for number in range(1, ROUNDS + 1):
            if number <= busy_until or failures == 4:
                sustained = False
                continue
            sighting = shoot + sum(roll_fate(random)) if aligning else 7
            aligning = sighting < 7
            circumstances = sustained, quick, Alignment.ALIGNED if sighting >= 4 else Alignment.MISALIGNED
            attack = prepared(*circumstances)
            way = cheapest(
                target, stress(total(attack.attacker, random) - total(attack.target, random), *circumstances)
            )
            if way.taken_out:
                return number
            target = attrs.evolve(
                target,
                stress_boxes=tuple(box for box in target.stress_boxes if box != way.box),
                consequences=tuple(value for value in target.consequences if value not in way.consequences),
            )
            sustained, quick = True, False
            if weapon.is_firearm and shoot + sum(roll_fate(random)) < reload_tn(scenario).amount:
                failures += 1
                fumbled = shoot + sum(roll_fate(random)) < weapon.reload_tn
                busy_until = number + fumbled + (weapon.feed != "magazine")
                quick = busy_until == number
        return None

    assert_agrees(rounds.down_by, fight)


@pytest.mark.parametrize(
    ("tenths", "quoted"),
    [((1, 5, 8, 9), "50% by round 2, and 90% by round 4"), ((10, 10), "100% by round 1"), ((0, 2), "20% by round 2")],
)
def test_the_sentence_quotes_the_rounds_that_matter(tenths, quoted):
    rounds = Rounds([Fraction(tenth, 10) for tenth in tenths], ())
    assert rounds_summary(rounds) == f"The chance that the target is down is {quoted}."


@pytest.mark.parametrize(("seconds_a_step", "charted"), [(MAX_SECONDS * 2, 1), (MAX_SECONDS / 3.5, 3)])
def test_a_slow_chart_stops_early_and_says_so(seconds_a_step, charted):
    clock = count(0, seconds_a_step).__next__
    rounds = finish(down_by_round(0, lambda state: [(None, 1), (state, 1)], ["Given"], clock))
    assert rounds.down_by == [1 - Fraction(1, 2**number) for number in range(1, charted + 1)]
    assert rounds.assumptions == ("Given", f"The chart stops at round {charted}: the next takes too long.")


def test_a_long_stress_track_stops_the_chart_within_its_memory(monkeypatch):
    allowed = 2_000_000
    monkeypatch.setattr("pyrules.common.advice.MAX_BYTES", allowed)
    monkeypatch.setattr("pyrules.common.advice.MAX_SECONDS", float("inf"))
    scenario = excommunicatis(**json.loads((Path(__file__).parents[1] / "data/many-boxes.json").read_text()))
    work = adviser_for(scenario).rounds(ranked(scenario).options[0].move)
    tracemalloc.start()
    try:
        rounds, (_, peak) = finish(work), tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert rounds.assumptions[-1] == f"The chart stops at round {len(rounds.down_by)}: the next takes too much memory."
    assert peak < 2 * allowed


def test_one_grenade_is_thrown_once():
    scenario = excommunicatis(attacker={"shoot": 2}, weapon="Grenade")
    assert set(finish(adviser_for(scenario).rounds(ranked(scenario).options[0].move)).down_by) == {0}


@pytest.mark.parametrize("kind", ["thrown", "melee", "firearm"])
def test_an_excommunicatis_weapon_stops_after_its_last_use(kind):
    def down_by(uses):
        weapon = {"kind": kind, "damage": 4, "reload_tn": -9, "uses": uses}
        scenario = excommunicatis(attacker={"shoot": 3, "fight": 3, "athletics": 3}, weapon=weapon)
        return finish(adviser_for(scenario).rounds(ranked(scenario).options[0].move)).down_by

    endless = down_by(None)
    assert endless[3] > endless[2] > 0
    assert down_by(3) == [*endless[:3], *[endless[2]] * 7]
    with pytest.raises(ImpossibleError, match="no uses left"):
        down_by(0)
