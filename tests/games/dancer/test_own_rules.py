"""Talents, bigger dice and a table's own numbers, wherever they count."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given

import pyrules
from pyrules import ImpossibleError, MalformedError
from pyrules.contracts.rolling import Who
from pyrules.core.records import fields_of, read_record
from pyrules.core.work import finish
from pyrules.fight import moves
from pyrules.games.dancer.advice import ADVISER
from pyrules.games.dancer.model.scenario import Rulings, Talent, with_attacker
from pyrules.games.dancer.roll import start
from pyrules.games.dancer.text.reference import REFERENCE
from pyrules.records.kinds import RULINGS
from tests.fight.playing import Play
from tests.games.dancer.test_fight import MISS, armed, buying
from tests.strategies import SEEDED, scenarios

MIXED = {"attacker": {"agility": 2, "ranged": 2, "ranged_d8": 1}, "weapon": {"damage": 2, "bonus": 1, "die": 12}}


def read(**parts):
    return pyrules.read({"ruleset": "dancer", **parts})


def figures(scenario):
    odds = pyrules.odds(scenario)
    return odds.chances, odds.amounts


def under(rulings, **fighters):
    """A fight, just begun, at a table with those rulings."""
    play = Play("dancer", **fighters)
    play.store.of(RULINGS, "dancer").put("", read_record(Rulings, rulings))
    return play.next()


@SEEDED
@given(scenarios("dancer", legal=True))
def test_a_talent_of_two_dice_equals_a_modifier_of_two(scenario):
    who = scenario.attacker
    talented = with_attacker(scenario, talents=(*who.talents, Talent(bonus=2)))
    assert figures(talented) == figures(with_attacker(scenario, modifier=who.modifier + 2))
    assert figures(with_attacker(scenario, talents=(*who.talents, Talent(bonus=2, off=True)))) == figures(scenario)


@SEEDED
@given(scenarios("dancer", legal=True))
def test_each_number_at_its_default_changes_nothing(scenario):
    plain = {key: value for key, value in pyrules.write(scenario).items() if key != "rulings"}
    source = {"quick_dice": -2, "aimed_dice": 2, "autofire_dice": -2, "next_target_dice": -1, "autofire_damage": 1}
    source |= {"animate": 1, "crit_gate": "base", "suppression_stress": 1, "rounds_s": 3, "rounds_m": 8, "veteran": 2}
    assert pyrules.odds(plain | {"rulings": source | {"big_dice": "steps", "spends": []}}) == pyrules.odds(plain)


def test_a_talent_is_a_named_factor_in_the_odds_the_roll_and_the_fight_and_counts_in_the_advice():
    ana = {"dexterity": 3, "talents": ["Deadeye"], "weapons": [armed("Vulcan pistol")]}
    play = under({}, Ana=ana, Bo={})
    scenario, pool = (
        play.scenario("Bo", attack={"action": "aimed"}),
        "8 dice = Agility 3 + weapon 1 + Deadeye 2 + aimed 2",
    )
    assert str(pyrules.odds(scenario)._lines[0]) == str(start(scenario).lines()[0]) == pool
    assert pool in next(play.attack("Bo", MISS, attack={"action": "aimed"}).fight.history()).steps
    aimed = next(ADVISER.assess(move) for move in ADVISER.moves(scenario) if move.label == "An aimed shot")
    assert pyrules.odds(scenario).chances["down"] in aimed.figures.values()


def test_a_mixed_pool_loses_its_smallest_dice_and_names_the_rest():
    assert str(pyrules.odds(read(**MIXED))._lines[0]).startswith("3d6 + 1d8 + 1d12 = ")
    assert start(read(**MIXED, cover={"penalty": 3})).attack.pool.sides == (8, 12)


def test_given_dice_are_listed_smallest_first():
    assert pyrules.roll(read(**MIXED), dice="6 1 4 8 12").amounts["damage"] == 2 + 6
    with pytest.raises(MalformedError, match="a d6 has no 8"):
        pyrules.roll(read(**MIXED), dice="8 1 4 6 12")


def test_real_dice_of_a_mixed_pool_are_one_number_and_so_is_a_prayer():
    roll = start(read(**MIXED)).enter(Who.ATTACKER, 3).pray(Who.ATTACKER).enter(Who.ATTACKER, 2)
    assert roll.outcome.damage == 2 + 4
    with pytest.raises(ImpossibleError):
        start(read(**MIXED)).enter(Who.ATTACKER, 10)


@pytest.mark.parametrize("pray", ["never", "on-miss", "always"])
def test_rolls_of_a_mixed_pool_follow_the_odds(pray):
    scenario, random, rolls = read(**MIXED | {"attacker": MIXED["attacker"] | {"pray": pray}}), Random(1), 2000
    fresh = start(scenario)
    seen = Counter(fresh.played(random).outcome.damage for _ in range(rolls))
    odds = pyrules.odds(scenario).amounts["damage"]
    assert set(seen) <= set(odds)
    assert all(abs(Fraction(seen[damage], rolls) - chance) < 0.035 for damage, chance in odds.items())


def test_a_pool_past_the_limit_is_refused_with_the_limit():
    with pytest.raises(ImpossibleError, match="at most 120 successes"):
        pyrules.odds(read(attacker={"talents": [{"bonus": 20, "die": 12}] * 20}))


# Each number that bears on one attack, with another value and an attack on which it bears.
IN_AN_ATTACK = {
    "quick_dice": (0, {"action": "quick"}),
    "aimed_dice": (4, {"action": "aimed"}),
    "autofire_dice": (1, {"action": "autofire"}),
    "next_target_dice": (-3, {"action": "autofire"}),
    "autofire_damage": (3, {"action": "autofire"}),
    "animate": (2, {"action": "normal"}),
    "crit_gate": ("none", {"action": "normal", "spend": "crit"}),
    "big_dice": ("six", {"action": "normal"}),
}
OVER_ROUNDS = {"suppression_stress": 3, "rounds_s": 1, "rounds_m": 2, "veteran": 5}


def followers(rulings, attack):
    """What the odds, a roll, the advice and a fight make of an attack on the second target of a burst."""
    ana = {"dexterity": 3, "ranged": 5, "ranged_d8": 2, "weapons": [armed("Vulcan carbine")]}
    play = under(rulings, Ana=ana, Bo={"max_hp": 99, "armour": {"dr": 3, "animate": True}})
    strike = play.strike("Bo", attack=attack)._replace(nth=attack["action"] == "autofire")
    scenario = play.rules.scenario(play.state, strike)
    fresh = start(scenario)
    rolls = [fresh.played(Random(seed)).outcome for seed in range(30)]
    advice = [ADVISER.assess(move).figures for move in ADVISER.moves(scenario)]
    wounds = []
    for _ in range(20):
        play.overrule("Ana", points=3, weapons=ana["weapons"]).overrule("Bo", hp=99, injuries=[])
        play.carry_out(strike._replace(attacker=play["Ana"], target=play["Bo"]))
        wounds.append((play["Bo"].hp, len(play["Bo"].injuries)))
    return figures(scenario), rolls, advice, wounds


@pytest.mark.parametrize("key", IN_AN_ATTACK)
def test_the_odds_the_roll_the_advice_and_the_fight_follow_a_number(key):
    value, attack = IN_AN_ATTACK[key]
    changed, source = followers({key: value}, attack), followers({}, attack)
    assert [ours != theirs for ours, theirs in zip(changed, source, strict=True)] == [True] * 4


@pytest.mark.parametrize(("key", "weapon"), [("rounds_s", "Vulcan Scorpion"), ("rounds_m", "Vulcan carbine")])
def test_the_fight_and_the_advice_follow_the_rounds_of_a_load(key, weapon):
    play = under({key: 1}, Ana={"dexterity": 3, "weapons": [armed(weapon)]}, Bo={})
    burst = next(move for move in ADVISER.moves(play.scenario("Bo")) if move.label == "Autofire")
    assert any("After 1 round of autofire" in each for each in finish(ADVISER.rounds(burst)).assumptions)
    assert play.attack("Bo", MISS, attack={"action": "autofire"})["Ana"].weapons[0].empty


def test_the_fight_follows_the_stress_of_suppression_and_the_veterans_bonus():
    ana = {"veteran": True, "weapons": [armed("Vulcan carbine")]}
    play = under(OVER_ROUNDS, Ana=ana, Bo={"dexterity": 4})
    assert play.order == ["Ana", "Bo"]
    assert play.move("Suppress", (play["Bo"].id,)).next()["Bo"].mp == 3


@pytest.mark.parametrize("medicurgy", [0, -1])
def test_first_aid_needs_medicurgy_unless_the_table_allows_it_on_wits(medicurgy):
    def offers(rulings):
        play = under(rulings, Ana={"dexterity": 3, "wits": 4, "medicurgy": medicurgy}, Bo={"hp": 0})
        own, care = play.rules.moves(play.state, play["Ana"]), play.rules.care(play.state, play["Bo"])
        return play, [moves.find(each, "revive") for each in (own, care)]

    play, barred = offers({})
    assert [(move.affordable, move.cost) for move in barred] == [(False, "needs Medicurgy")] * 2
    with pytest.raises(pyrules.ImpossibleError, match="needs Medicurgy"):
        play.move("revive")
    play, allowed = offers({"untrained_aid": True})
    assert [list(move.among.values()) for move in allowed] == [["Bo, 4 dice"], ["Ana, 4 dice"]]
    assert play.move("revive", play["Bo"].id, sixes=2)["Bo"].hp == 2


def test_the_reference_follows_every_number():
    changes = {key: value for key, (value, _) in IN_AN_ATTACK.items()} | OVER_ROUNDS | {"spends": [{"name": "Feint"}]}
    changes["untrained_aid"] = True
    assert set(changes) == set(fields_of(Rulings)) - {"name", "parry"}
    for key, value in changes.items():
        assert REFERENCE.under(read_record(Rulings, {key: value})) != REFERENCE.CHAPTERS, key


def test_a_spend_of_the_tables_own_costs_successes_and_is_told():
    feint = {"name": "Feint", "cost": 2, "notes": "They lose their footing"}
    play = under({"spends": [feint]}, Ana={"dexterity": 3}, Bo={}).attack("Bo", [6, 6, 6], buying("own-1"))
    assert (play["Bo"].hp, "Ana uses Feint: They lose their footing" in play.said) == (5, True)
