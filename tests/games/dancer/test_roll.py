"""A real Dancer roll: dice, prayer, purchases, injuries, bursts and pins."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pyrules
from pyrules import ImpossibleError
from pyrules.contracts.rolling import Who
from pyrules.games.dancer.model.durations import Unit
from pyrules.games.dancer.model.scenario import SpendPlan
from pyrules.games.dancer.roll import Escape, start
from pyrules.games.dancer.roll.hands import Hand
from pyrules.games.dancer.rules.critical_injuries import INJURIES, Trait, suffer
from pyrules.games.dancer.rules.spends import Spend
from tests.strategies import SEEDED, scenarios

ATTACKER, TARGET = Who
DUEL = {"attacker": {"melee": 5}, "weapon": "Sword", "target": {"melee": 4}, "target_weapon": "Knife"}


def begin(**parts):
    return start(pyrules.read({"ruleset": "dancer", "weapon": "Vulcan pistol", **parts}))


def duel(sixes, defence_sixes, plan="parry", **parts):
    return begin(**DUEL | parts, attack={"defence": plan}).enter(ATTACKER, sixes).enter(TARGET, defence_sixes)


def showing(strike, *faces):
    return strike.with_hand(ATTACKER, Hand(strike.hands[ATTACKER].pool, faces))


def steps(strike):
    return [str(line) for line in strike.lines()]


def refusal(step, *arguments):
    with pytest.raises(ImpossibleError) as caught:
        step(*arguments)
    return caught.value.reason


def throws(hand):
    """Every way in which the throw that is due can fall, telling apart only what each size of die is worth."""
    ways = {(): Fraction(1)}
    for sides in hand.latest_sides:
        faces = [max((1, *(step for step in (6, 8, 10, 12) if step <= face))) for face in range(1, sides + 1)]
        before, ways = ways, Counter()
        for (dice, chance), face in product(before.items(), faces):
            ways[tuple(sorted([*dice, (sides, face)]))] += chance / sides
    for dice, chance in ways.items():
        yield attrs.evolve(hand, **{"second" if hand.prayed else "first": tuple(face for _, face in dice)}), chance


def endings(strike, who):
    """Every way in which one side's dice can end, with any planned prayer."""
    by_sixes = {}
    for first, chance in throws(strike.hands[who]):
        for hand, then in throws(attrs.evolve(first, prayed=True)) if first.pool.prays(first.sixes) else [(first, 1)]:
            by_sixes[hand.sixes] = hand, by_sixes.get(hand.sixes, (hand, 0))[1] + chance * then
    return by_sixes.values()


@SEEDED
@given(scenarios("dancer", legal=True))
def test_resolving_every_possible_roll_reproduces_the_odds(scenario):
    fresh = start(scenario)
    rolls = [(fresh, 1)]
    for who in fresh.hands:
        ends = endings(fresh, who)
        rolls = [(roll.with_hand(who, hand), chance * then) for roll, chance in rolls for hand, then in ends]
    outcomes = Counter()
    for roll, chance in rolls:
        outcomes[roll.outcome] += chance
    odds = pyrules.odds(scenario)
    for name, chance in odds.chances.items():
        assert sum(weight for outcome, weight in outcomes.items() if getattr(outcome, name)) == chance
    for name, distribution in odds.amounts.items():
        found = Counter()
        for outcome, weight in outcomes.items():
            found[getattr(outcome, name)] += weight
        assert found == distribution


def assert_lawful(strike):
    """The rules of spending, stated afresh."""
    scenario, attack = strike.scenario, strike.attack
    ours, theirs = strike.bought(ATTACKER), strike.bought(TARGET)
    cancelled = theirs[Spend.DECREASE] if scenario.rulings.parry == "success" else 0
    costs = {Spend.CRIT: scenario.weapon.crit, Spend.COUNTER_CRIT: (scenario.defending_weapon.crit or 0) + 1}
    defence = strike.hands[TARGET].successes if TARGET in strike.hands else 0
    for bought, successes in (ours, max(0, strike.hands[ATTACKER].successes - cancelled)), (theirs, defence):
        assert all(count > 0 for count in bought.values())
        assert sum(count * costs.get(spend, 1) for spend, count in bought.items()) <= successes
        assert max(bought[once] for once in (Spend.CRIT, Spend.COUNTER, Spend.COUNTER_CRIT, Spend.GRAPPLE)) <= 1
        assert scenario.is_melee or not {Spend.GRAPPLE, Spend.KNOCK_BACK, Spend.KNOCK_DOWN} & set(bought)
    assert not {Spend.DECREASE, Spend.COUNTER, Spend.COUNTER_CRIT} & set(ours)
    assert not {Spend.DAMAGE, Spend.CRIT, Spend.REROLL} & set(theirs)
    assert ours[Spend.CRIT] or not ours[Spend.REROLL]
    if ours[Spend.CRIT]:
        harm = (
            scenario.weapon.damage
            + (scenario.attack.action == "autofire")
            + ours[Spend.DAMAGE]
            - 1
            - attack.reduction.amount
        )
        assert ours[Spend.DAMAGE] and harm - (theirs[Spend.DECREASE] - cancelled) >= scenario.weapon.damage
        assert not scenario.weapon.stun
    if theirs[Spend.COUNTER_CRIT]:
        assert theirs[Spend.COUNTER] and strike.outcome.damage_back == scenario.defending_weapon.damage
    assert min(strike.injury_rolls_left(who) for who in Who) >= 0


DUELS = st.builds(
    lambda armour, own, plan, parry: pyrules.read(
        {"ruleset": "dancer", **DUEL, "attack": {"defence": plan, "spend": "crit"}, "rulings": {"parry": parry}}
        | {"attacker": {"melee": 5, "armour": {"dr": own}}, "target": {"melee": 4, "armour": {"dr": armour}}}
    ),
    st.integers(0, 2),
    st.integers(0, 1),
    st.sampled_from(["parry", "counter", "counter-crit"]),
    st.sampled_from(["damage", "success"]),
)


@SEEDED
@given(scenarios("dancer", legal=True) | DUELS, st.integers(0, 2**32))
def test_no_sequence_of_picks_overspends_or_buys_what_is_illegal(scenario, seed):
    random, strike = Random(seed), start(scenario)
    for who, hand in strike.hands.items():
        strike = strike.enter(who, random.randint(0, hand.pool.dice))
    for _ in range(120):
        who, spend, luck = random.choice(list(strike.hands)), random.choice(list(Spend)), random.random()
        with suppress(ImpossibleError):
            if luck < 0.02:
                strike = strike.enter(who, random.randint(0, strike.hands[who].latest_dice))
            elif luck < 0.04:
                strike = strike.pray(who).rolled(random)
            elif luck < 0.06:
                strike = strike.roll_injuries(who, random)
            else:
                strike = strike.buy(who, spend) if luck < 0.6 else strike.give_up(who, spend)
        assert_lawful(strike)


def test_a_pool_of_three_behind_full_cover_needs_two_sixes_and_says_why():
    strike = begin(weapon={"damage": 2}, cover={"penalty": 3})
    assert strike.hands[ATTACKER].latest_dice == 2
    assert "desperation roll: two dice, and both must be sixes" in steps(strike)[1]
    assert [strike.enter(ATTACKER, sixes).outcome.damage for sixes in range(3)] == [0, 0, 2]


def test_prayer_keeps_the_sixes_updates_everything_and_is_said_once():
    strike = showing(begin(attacker={"ranged": 1}), 6, 6, 1, 2, 3).buy(ATTACKER, Spend.DISARM)
    assert strike.prayer_chance(ATTACKER) == 1 - Fraction(5, 6) ** 3
    praying = strike.pray(ATTACKER)
    assert (praying.is_decided, praying.hands[ATTACKER].latest_dice) == (False, 3)
    prayed = praying.enter(ATTACKER, 1)
    assert (prayed.bought(ATTACKER), prayed.outcome.damage) == ({Spend.DAMAGE: 3}, 4)
    assert steps(prayed)[2].startswith("The attacker prays, keeps 2 sixes and rolls 1 six. The GM gains a Darkness")
    assert refusal(prayed.pray, ATTACKER) == "Only one prayer for each roll."
    assert prayed.prayed(ATTACKER)


def test_the_chance_that_prayer_helps_allows_for_animate_armour_and_desperation():
    animate = begin(weapon={"damage": 2}, target={"armour": {"animate": True}}).enter(ATTACKER, 0)
    assert animate.prayer_chance(ATTACKER) == Fraction(16, 216)
    desperate = begin(attacker={"modifier": -9, "prayer_bonus": 1})
    assert desperate.enter(ATTACKER, 1).prayer_chance(ATTACKER) == Fraction(11, 36)
    assert not desperate.enter(ATTACKER, 2).may_pray(ATTACKER)


def test_the_largest_pool_prays_with_two_more_dice():
    attacker = {"agility": 20, "ranged": 20, "modifier": 20, "prayer_bonus": 2, "pray": "always"}
    options = {"action": "aimed", "range": "close", "braced": True, "spend": "crit"}
    weapon, target = {"damage": 20, "bonus": 20, "crit": 1}, {"unaware": True, "size": "large"}
    strike = begin(attacker=attacker, weapon=weapon, target=target, attack=options).played(Random(1))
    hand = strike.hands[ATTACKER]
    assert (len(hand.first), len(hand.second) + hand.first.count(6)) == (87, 89)
    assert strike.outcome.damage == 20 + hand.sixes - 2


def test_the_first_success_may_buy_a_manoeuvre_in_place_of_damage():
    strike = begin().enter(ATTACKER, 1)
    assert strike.outcome.damage == 2
    disarming = strike.buy(ATTACKER, Spend.DISARM)
    assert (disarming.outcome.hit, disarming.outcome.damage) == (True, 0)
    assert steps(disarming)[-1] == "The attacker disarms the target"
    assert disarming.give_up(ATTACKER, Spend.DISARM).outcome.damage == 2


def test_a_success_may_be_left_unspent():
    strike = duel(3, 0).buy(ATTACKER, Spend.GRAPPLE).give_up(ATTACKER, Spend.DAMAGE).give_up(ATTACKER, Spend.DAMAGE)
    assert (strike.bought(ATTACKER), strike.outcome.damage) == ({Spend.GRAPPLE: 1}, 0)


def test_each_refusal_says_why():
    armoured = begin(attacker={"ranged": 3}, target={"armour": "Heavy armour"})
    assert [refusal(armoured.enter(ATTACKER, sixes).buy, ATTACKER, Spend.CRIT) for sixes in (1, 3, 4)] == [
        "2 more successes to get through the armour first, then 2 for the injury.",
        "Needs 2 more successes.",
        "Needs 1 more success.",
    ]
    critical = armoured.enter(ATTACKER, 5).buy(ATTACKER, Spend.CRIT)
    assert refusal(critical.give_up, ATTACKER, Spend.DAMAGE) == "The critical injury needs the weapon's full damage."
    assert refusal(critical.buy, ATTACKER, Spend.REROLL) == "Needs 1 more success."
    assert refusal(critical.buy, ATTACKER, Spend.CRIT) == "Only once."
    assert refusal(critical.buy, ATTACKER, Spend.GRAPPLE) == "Only in melee."
    assert refusal(armoured.buy, ATTACKER, Spend.DAMAGE) == "The dice come first."
    assert "through the parry first" in refusal(duel(1, 2).buy, ATTACKER, Spend.CRIT)
    assert refusal(duel(1, 4).buy, TARGET, Spend.COUNTER_CRIT) == "Needs the counterattack first."
    plated = duel(1, 5, "counter", attacker={"armour": "Light armour"})
    assert refusal(plated.buy, TARGET, Spend.COUNTER_CRIT) == "The attacker's armour rules it out."
    stun = begin(weapon="Stun gun").enter(ATTACKER, 4)
    assert refusal(stun.buy, ATTACKER, Spend.CRIT) == "This weapon cannot inflict one."


def test_the_defender_spends_first_and_may_buy_manoeuvres():
    strike = duel(3, 1, "counter").buy(ATTACKER, Spend.CRIT)
    parrying = strike.give_up(TARGET, Spend.COUNTER)
    assert (parrying.bought(ATTACKER), parrying.outcome.damage) == ({Spend.DAMAGE: 3}, 3)
    wrestling = duel(0, 3).buy(TARGET, Spend.KNOCK_DOWN).buy(TARGET, Spend.RAISE_INITIATIVE)
    assert steps(wrestling.buy(TARGET, Spend.KNOCK_BACK))[-3:] == [
        "The target gains 2 initiative from the next round",
        "The target knocks the attacker back",
        "The target knocks the attacker down",
    ]


def test_rerolls_are_bought_before_the_injury_is_rolled_and_any_result_may_be_kept():
    strike = duel(5, 0).buy(ATTACKER, Spend.CRIT).buy(ATTACKER, Spend.REROLL)
    assert strike.injury_rolls_left(ATTACKER) == 2
    assert "two dice from 1 to 6" in refusal(strike.enter_injury, ATTACKER, 17, Random(1))
    strike = strike.enter_injury(ATTACKER, 44, Random(1))
    assert "undo that first" in refusal(strike.buy, ATTACKER, Spend.REROLL)
    assert not strike.may_pray(ATTACKER)
    strike = strike.enter_injury(ATTACKER, 13, Random(1))
    assert refusal(strike.enter_injury, ATTACKER, 66, Random(1)) == "No roll on the injury table is due."
    assert steps(strike)[-6:] == [
        "The target's injury is 44, picked from 44, 13: Crushed knee",
        "Stunned for 1 turn",
        "Falls down",
        "Fatal in 2 hours, unless someone passes Medicurgy",
        "While healing: Dexterity −3; Infiltration −3; moves at half speed",
        "Heals in 10 days",
    ]
    assert strike.keep_injury(ATTACKER, 1).inflicted(ATTACKER).injury.name == "Sprained wrist"


def test_finishing_rolls_a_counterattacks_injury_for_the_attacker():
    result = duel(0, 4, "counter-crit").finished(Random(1)).result()
    assert (result.outcome.damage_back, result.inflicted(TARGET).injury.d66, result.inflicted(ATTACKER)) == (
        2,
        25,
        None,
    )


def test_the_injury_table():
    assert list(INJURIES) == [10 * tens + ones for tens in range(1, 7) for ones in range(1, 7)]
    assert Counter(row.fatal_in for row in INJURIES.values()) == {None: 17, Unit.DAY: 4, Unit.HOUR: 5, Unit.MINUTE: 10}
    assert Counter(row.aid for row in INJURIES.values()) == {0: 27, -1: 7, -2: 2}
    assert INJURIES[66].penalty(Trait.AGILITY, Trait.RANGED) == -2
    assert INJURIES[32].penalty(Trait.STRENGTH, Trait.MELEE) == -3
    assert list(suffer(65, Random(1)).consequences()) == [
        "Unconscious until healed",
        "Fatal in 2 minutes, unless someone passes Medicurgy at −2",
        "While healing: Strength −2; Agility −2",
        "Heals in 10 days",
    ]
    assert next(suffer(45, Random(1)).consequences()) == "Unconscious for 5 hours"


def test_autofire_splits_its_damage_and_loses_a_die_for_each_earlier_target():
    parts = {"attacker": {"ranged": 3}, "weapon": "Vulcan carbine", "attack": {"action": "autofire"}}
    first = begin(**parts, target={"armour": "Light armour"}).enter(ATTACKER, 2)
    assert (first.split(3).outcome.damage, first.split(3).outcome.stress) == (1, 3)
    assert refusal(first.split, 5) == "At most 4 can be dealt as stress."
    second = first.next_target(begin(**parts, cover="Chair").scenario)
    assert [roll.hands[ATTACKER].pool.dice for roll in (first, second, second.next_target())] == [5, 2, 1]
    assert begin().next_target() is None


def test_damage_in_a_pin_has_two_more_dice_and_no_defence():
    strike = begin(weapon="Unarmed", attack={"action": "pin"})
    assert {who: hand.pool.dice for who, hand in strike.hands.items()} == {ATTACKER: 5}
    assert strike.enter(ATTACKER, 2).outcome.damage == 2


def test_breaking_a_pin_needs_more_sixes_and_only_the_one_pinned_may_pray():
    fighters = begin(attacker={"melee": 1}, target={"melee": 2, "pray": "always"}).scenario
    escape = Escape.between(fighters.attacker, fighters.target, force=2, holder_force=1)
    assert steps(escape) == ["5 dice = Strength 3 + Force 2", "5 dice = Strength 3 + Melee 2"]
    assert not escape.played(Random(1)).hands[TARGET].prayed
    tied = escape.enter(ATTACKER, 1).enter(TARGET, 1)
    assert steps(tied)[-1] == "1 success against 1: the pin holds"
    assert (tied.may_pray(TARGET), tied.prayer_chance(ATTACKER)) == (False, 1 - Fraction(5, 6) ** 4)
    prayed = tied.pray(ATTACKER).enter(ATTACKER, 1)
    assert (prayed.freed, prayed.prayed(ATTACKER)) == (True, True)


@SEEDED
@given(scenarios("dancer", legal=True))
def test_a_crit_is_possible_as_often_as_the_plan_to_buy_one_succeeds(scenario):
    planned = attrs.evolve(scenario, attack=attrs.evolve(scenario.attack, spend=SpendPlan.CRIT))
    assert pyrules.odds(scenario).chances["crit_possible"] == pyrules.odds(planned).chances["crit"]


def test_the_steps_say_what_every_success_went_on():
    roll = start(pyrules.read({"ruleset": "dancer", "attacker": {"agility": 7}, "weapon": "Vulcan pistol"}))
    roll = roll.enter(Who.ATTACKER, 7)
    for spend in (Spend.CRIT, Spend.REROLL, Spend.DISARM):
        roll = roll.buy(Who.ATTACKER, spend)
    assert [str(line) for line in roll.give_up(Who.ATTACKER, Spend.DAMAGE).lines()][1:7] == [
        "The attacker has 7 successes",
        "The attacker spends 2 successes on damage",
        "The attacker spends 2 successes on a critical injury",
        "The attacker spends 1 success on rerolling the injury",
        "The attacker spends 1 success on disarming",
        "The attacker leaves 1 success unspent",
    ]
