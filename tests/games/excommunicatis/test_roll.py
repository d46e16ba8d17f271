"""A real Excommunicatis roll: stances, invokes, absorbing stress, reloading and the secret alignment."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyrules
from pyrules import ImpossibleError
from pyrules.contracts.rolling import Who
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import Combatant
from pyrules.games.excommunicatis.roll import Aligning, Reloading, start
from pyrules.games.excommunicatis.roll.contest import Throw
from pyrules.games.excommunicatis.rules.absorbing import MAX_WAYS, TAKEN_OUT, Absorption, is_legal, most_absorbed, ways
from pyrules.games.excommunicatis.rules.accessories import Aligned
from tests.strategies import SEEDED, scenarios

ATTACKER, TARGET = Who
SWORD = {"kind": "melee", "damage": 1, "reach": 1}


def scenario(**parts):
    return pyrules.read({"ruleset": "excommunicatis", "weapon": {"damage": 1}, **parts})


def rolled(dice, target_dice=0, **parts):
    return start(scenario(**parts)).enter(ATTACKER, Throw(dice)).enter(TARGET, Throw(target_dice))


def steps(roll):
    return [str(line) for line in roll.lines()]


def totals(coloured=0):
    found = Counter(Throw.of(faces, coloured).total for faces in product((-1, 0, 1), repeat=4))
    return [(Throw(total), Fraction(count, 81)) for total, count in found.items()]


def endings(exchange, who):
    """Every total that a side can end on, when it takes any free reroll on less than 0."""
    ends, throws = Counter(), totals(exchange.side(who).coloured_dice)
    for throw, chance in throws:
        rerolls = throw.total < 0 and exchange.enter(who, throw).may_reroll_free(who)
        for last, then in throws if rerolls else [(throw, 1)]:
            ends[last] += chance * then
    return ends.items()


@SEEDED
@given(scenarios("excommunicatis", legal=True))
def test_resolving_every_possible_roll_reproduces_the_odds(drawn):
    fresh = start(drawn)
    rolls = [(fresh.enter_alignment(throw), chance) for throw, chance in totals()] if fresh.aligning else [(fresh, 1)]
    for who in fresh.hands:
        ends = endings(fresh, who)
        rolls = [(roll.enter(who, throw), chance * then) for roll, chance in rolls for throw, then in ends]
    outcomes = Counter()
    for roll, chance in rolls:
        outcomes[roll.outcome] += chance
    odds = pyrules.odds(drawn)
    for name in odds.chances.keys() - {"reload"}:
        assert sum(weight for outcome, weight in outcomes.items() if getattr(outcome, name)) == odds.chances[name]
    for name, distribution in odds.amounts.items():
        found = Counter()
        for outcome, weight in outcomes.items():
            found[getattr(outcome, name)] += weight
        assert found == distribution
    reloads = totals() if drawn.weapon.is_firearm else []
    assert sum(chance for throw, chance in reloads if fresh.enter_reload(throw).must_reload) == odds.chances["reload"]


def test_an_invoke_adds_two_or_rerolls():
    exchange = rolled(-1, 0).invoke_bonus(ATTACKER)
    assert exchange.outcome.damage == 2
    rerolling = exchange.reroll(TARGET)
    assert rerolling.waiting == {TARGET}
    exchange = rerolling.enter(TARGET, Throw.of((1, 1, 1, 1)))
    assert steps(exchange) == [
        "The attacker has 1 = dice −1 + invokes 2",
        "The target rolls 0",
        "The target rerolls: dice + + + +, total +4 = dice 4",
        "A miss by 3 shifts",
        "The target gains a boost",
    ]
    assert (exchange.hand(ATTACKER).invokes, exchange.hand(TARGET).invokes) == (1, 1)


def test_each_throw_the_stress_and_the_reload_take_one_step_apiece():
    burst = start(scenario(attacker={"shoot": 3}, weapon={"damage": 1, "modes": ["burst"]}, attack={"fire": "focus"}))
    burst = burst.enter(ATTACKER, Throw.of((1, -1, -1, 0))).enter(TARGET, Throw.of((0, 0, 0, 0)))
    assert steps(burst.enter_reload(Throw(1))) == [
        "The attacker rolls + − − 0, total +2 = dice −1 + Shoot 3",
        "The target rolls 0 0 0 0, total 0",
        "A hit by 2 shifts",
        "4 normal damage = shifts 2 + focus fire 1 + weapon 1",
        "The target takes 4 stress with stress box 2 + mild consequence (2) and gives the attacker 1 free invoke",
        "Must reload: dice +1 with Shoot +3 make +4 against 5 = weapon 4 + focus fire 2 − burst 1",
    ]


def test_a_wide_miss_gives_a_boost_only_to_a_target_who_defended():
    assert rolled(-3, 0).outcome.boost_back
    assert not start(scenario(attack={"tn": 0})).enter(ATTACKER, Throw(-3)).outcome.boost_back


def test_only_a_success_with_style_trades_a_shift_for_a_boost():
    traded = rolled(3).trade_shift(True)
    assert (traded.outcome.damage, traded.outcome.boost) == (3, True)
    assert not traded.invoke_bonus(TARGET).outcome.boost
    with pytest.raises(ImpossibleError, match="with style"):
        rolled(2).trade_shift(True)


def test_a_locked_stance_is_unseen_and_the_winner_has_coloured_dice():
    locked = start(scenario(weapon=SWORD)).take_stance(ATTACKER, Stance.REACH).lock_stance(ATTACKER)
    assert steps(locked) == []
    with pytest.raises(ImpossibleError, match="fixed"):
        locked.take_stance(ATTACKER, Stance.SPEED)
    shown = locked.take_stance(TARGET, Stance.SPEED).revealed()
    assert steps(shown.enter(ATTACKER, Throw.of((1, -1, 1, 0), 2))) == [
        "The attacker's stance, Reach, wins: 2 coloured dice = weapon 1 + free hand 1",
        "The attacker rolls (coloured + −) + 0 for +2",
    ]


def test_the_free_reroll_at_rating_0_is_had_once_and_is_no_invoke():
    exchange = rolled(-2, weapon="Unarmed", attacker={"stance": "reach"})
    assert not exchange.may_reroll_free(TARGET)
    exchange = exchange.reroll(ATTACKER, is_free=True).enter(ATTACKER, Throw(-3))
    assert (exchange.outcome.damage_back, exchange.hand(ATTACKER).invokes) == (3, 0)
    assert exchange.absorption(ATTACKER) == Absorption(1, (2,))
    with pytest.raises(ImpossibleError, match="one free reroll"):
        exchange.reroll(ATTACKER, is_free=True)


def test_an_automatic_side_rerolls_for_free_below_0():
    fresh = start(scenario(weapon="Unarmed", attacker={"stance": "reach"}))
    hands = [fresh.played(Random(seed)).hands[ATTACKER] for seed in range(40)]
    assert {hand.rerolls[0].throw.total < 0 for hand in hands if hand.rerolls} == {True}
    assert {hand.total < 0 for hand in hands if not hand.rerolls} == {False}


def test_the_ways_to_absorb_a_hit_start_with_the_cheapest():
    exchange = rolled(2)
    assert list(map(str, exchange.ways(TARGET))) == [
        "stress box 1 + mild consequence (2)",
        "stress box 2 + mild consequence (2)",
        "moderate consequence (4)",
        "severe consequence (6)",
        "taken out",
    ]
    assert exchange.absorption(TARGET) == Absorption(1, (2,))
    assert steps(exchange.absorb(TARGET, TAKEN_OUT))[-1] == "The target takes 3 stress and chooses to be taken out"
    assert exchange.absorb(TARGET, TAKEN_OUT).invoke_bonus(ATTACKER).absorption(TARGET) == Absorption(1, (4,))
    for illegal in Absorption(2), Absorption(3), Absorption(0, (2, 2)):
        with pytest.raises(ImpossibleError, match="no way to absorb"):
            exchange.absorb(TARGET, illegal)


@SEEDED
@given(st.lists(st.integers(0, 4), max_size=3), st.lists(st.integers(0, 7), max_size=4), st.integers(1, 16))
def test_the_ways_to_absorb_are_all_those_with_nothing_spare(boxes, consequences, stress):
    victim = Combatant(stress_boxes=tuple(boxes), consequences=tuple(consequences))
    sets = {taken for size in range(5) for taken in combinations(sorted(consequences), size)}
    expected = {
        Absorption(box, taken)
        for box, taken in product({0, *boxes}, sets)
        if stress <= box + sum(taken) < stress + min((*taken, box or 99))
    }
    found = ways(victim, stress)
    assert set(found) == expected | {TAKEN_OUT}
    assert (found[0] == TAKEN_OUT) == (stress > most_absorbed(victim))
    assert sum(found[0].consequences) == min((sum(way.consequences) for way in expected), default=0)


def test_twenty_consequences_give_a_short_list_led_by_the_cheapest():
    victim = Combatant(stress_boxes=tuple(range(1, 21)), consequences=tuple(range(1, 21)))
    found = ways(victim, 120)
    assert len(found) <= MAX_WAYS + 1
    assert (found[0].box, sum(found[0].consequences)) == (20, 100)
    assert all(is_legal(way, victim, 120) for way in found)


def test_the_reload_roll_is_bare_shoot_and_a_tie_passes():
    exchange = rolled(0, attacker={"shoot": 3, "modifier": 5})
    assert [exchange.enter_reload(Throw(dice)).must_reload for dice in (0, 1)] == [True, False]
    assert start(scenario(weapon={"kind": "thrown"})).finished(Random(1)).must_reload is None


@pytest.mark.parametrize(
    ("feed", "dice", "rounds"), [("magazine", 2, 0), ("magazine", 1, 1), ("revolver", 2, 1), ("belt", 1, 2)]
)
def test_the_quick_and_the_slow_reload(feed, dice, rounds):
    reloading = Reloading(scenario(attacker={"shoot": 2}, weapon={"feed": feed}, attack={"fire": "suppress"}))
    assert reloading.enter(Throw(dice)).result().value == rounds


def test_alignment_fails_holds_for_a_round_or_holds_for_good():
    aligning = Aligning(scenario(attacker={"shoot": 3}))
    rolls = [aligning.enter(Throw(dice)) for dice in (0, 1, 3, 4)]
    assert [roll.result() for roll in rolls] == [Aligned.MISALIGNED, *[Aligned.FOR_THE_ROUND] * 2, Aligned.FOR_GOOD]
    assert len({roll.lines() for roll in rolls}) == 1


def test_the_steps_are_the_same_whichever_way_the_secret_roll_went():
    fresh = start(scenario(attacker={"shoot": 3}, attack={"alignment": "combat", "accessory_bonus": 2, "tn": 3}))
    aligned = fresh.enter_alignment(Throw(1)).enter(ATTACKER, Throw(-1))
    misaligned = fresh.enter_alignment(Throw(0)).enter(ATTACKER, Throw(2))
    assert steps(aligned) == steps(misaligned)
    assert "A hit by 1 shift" in steps(aligned)
    assert "Against 4 = fixed 3 + misaligned accessory 1" in map(str, misaligned.secret_lines())
    assert misaligned.result().scenario == fresh.scenario


@pytest.mark.parametrize("who", [ATTACKER, TARGET])
def test_no_stance_changes_after_the_reveal(who):
    shown = start(scenario(weapon=SWORD)).lock_stance(ATTACKER).revealed()
    with pytest.raises(ImpossibleError, match="fixed"):
        shown.take_stance(who, Stance.REACH)
    assert not shown.restarted().may_change_stance
