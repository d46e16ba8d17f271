"""Stunts and the table's own numbers, in an attack and in a fight."""

from collections import Counter
from random import Random

import attrs
import pytest

import pyrules
from pyrules.advice.ranking import goal_named, rank
from pyrules.core.records import read_record, write_record
from pyrules.core.work import finish
from pyrules.games.excommunicatis.advice.turns import contenders
from pyrules.games.excommunicatis.model.scenario import Rulings, Stunt
from pyrules.games.excommunicatis.text.reference import chapters
from tests.games.excommunicatis.test_fight import skirmish

WEAPONS = ("Assault rifle", "Revolver", "Throwing knife", "Sword", "Unarmed")


def scenario(weapon="Assault rifle", **parts):
    return {"ruleset": "excommunicatis", "weapon": weapon, **parts}


def odds(weapon="Assault rifle", **parts):
    return pyrules.odds(scenario(weapon, **parts))


def having(**stunt):
    return {"talents": [{"name": "Knack", **stunt}]}


@pytest.mark.parametrize("seed", range(25))
def test_a_stunt_equals_a_modifier_and_leaves_the_reload_and_alignment_rolls_alone(seed):
    random = Random(seed)
    weapon, amount = random.choice(WEAPONS), random.choice([2, 2, -1, 3])
    own, theirs = ({skill: random.randint(-1, 5) for skill in ("shoot", "fight", "athletics")} for _ in range(2))
    attack = {"alignment": random.choice(["aligned", "combat"]), "accessory_bonus": 1, "tn": random.choice([None, 2])}

    def figures(attacker=(), target=()):
        return odds(weapon, attacker=own | dict(attacker), target=theirs | dict(target), attack=attack).to_json()

    assert figures(having(bonus=amount)) == figures({"modifier": amount}) != figures()
    assert figures(target=having(defence=amount)) == figures(target={"modifier": amount})
    assert figures(having(bonus=amount))["chances"]["reload"] == figures()["chances"]["reload"]
    assert figures(having(bonus=amount, off=True), having(bonus=amount)) == figures()


def test_each_stunt_is_a_named_factor():
    attacker = {"shoot": 1, "talents": [{"name": "Deadeye", "bonus": 2, "damage": 1}, {"name": "Chink", "piercing": 5}]}
    target = {"armour": {"rating": 1}, "talents": [{"name": "Wiry", "defence": 1, "armour": 2}]}
    assert odds(attacker=attacker, target=target).reasons[:3] == (
        "The attacker rolls at +3 = Shoot 1 + Deadeye 2",
        "The target rolls at +1 = Wiry 1",
        "A hit by 1 shift deals 4 normal damage = shifts 1 + Deadeye 1 + weapon 2 − armour 1 − Wiry 2 + Chink 3",
    )


def test_the_key_stunts_is_read_as_talents():
    stunts = having(bonus=2)["talents"]
    assert pyrules.read(scenario(attacker={"stunts": stunts})) == pyrules.read(scenario(attacker={"talents": stunts}))


def test_a_stunt_counts_once_in_a_fight():
    play = skirmish("Sword", foe=having(defence=1, when="melee"), **having(bonus=2, damage=1, weapon="SWORD"))
    assert "Bo takes 3 stress" in play.attack("Bo", [0] * 8, stance="speed", target_stance="speed").said


def test_advice_tells_apart_moves_that_only_a_stunt_makes_different():
    def labels(**attacker):
        plain = scenario(attacker=attacker, target={"armour": {"rating": 3}}, rulings={"focus_burst": 0})
        return [move.label for move in contenders(pyrules.read(plain))]

    assert set(labels(**having(when="focus", piercing=2))) - set(labels()) == {"Focused burst fire"}


@pytest.mark.parametrize(
    ("stunt", "sentence"),
    [
        ({"bonus": 2, "when": "firearm", "weapon": "assault rifle"}, "+2 to hit on shots with an assault rifle"),
        ({"damage": 2, "piercing": 1, "when": "firearm, focus"}, "2 more shifts and 1 more piercing on focus fire"),
        ({"damage": -1, "armour": 1}, "1 fewer shift on all attacks; 1 more armour against all attacks"),
        (
            {"defence": 1, "when": "melee, thrown"},
            "+1 to defend against no attack, since none is both throws and melee attacks",
        ),
        ({}, "Changes no figure"),
    ],
)
def test_a_stunt_reads_as_a_sentence(stunt, sentence):
    assert read_record(Stunt, stunt).sentence == sentence


@pytest.mark.parametrize(
    ("number", "parts", "reason"),
    [
        ("zone_tn", {"attack": {"zones": 5}}, "The target rolls at +10 = zones past the range 10"),
        ("suppress_tn", {"attack": {"fire": "suppress"}}, "The target rolls at +5 = suppressing fire 5"),
        ("suppressed_tn", {"attacker": {"suppressed": True}}, "The target rolls at +5 = under suppression 5"),
        ("suppressed_tn", {"weapon": "Sword", "target": {"suppressed": True}}, "under suppression −5"),
        ("focus_burst", {"attack": {"fire": "focus", "mode": "burst"}}, "focus fire 5 + weapon 2"),
        ("focus_auto", {"attack": {"fire": "focus", "mode": "auto"}}, "focus fire 5 + weapon 2"),
        ("heavy_fire_reload", {"attack": {"fire": "suppress"}}, "Reload TN 7 = weapon 2 + suppressing fire 5"),
    ],
)
def test_each_number_changes_its_own_factor_and_nothing_at_its_default(number, parts, reason):
    assert any(reason in each for each in odds(**parts, rulings={number: 5}).reasons)
    assert odds(**parts, rulings=write_record(Rulings(), defaults=True)) == odds(**parts)


def test_the_reload_roll_for_laying_suppressing_fire_follows_the_tables_number():
    def runs_dry(rulings):
        play = skirmish()
        state = attrs.evolve(play.state, rulings=rulings)
        move = next(each for each in play.offers(state, play["Ana"]) if each.key == "suppress-auto-0")
        move.do(1, attrs.evolve(move.form, dice=0))
        return state.now(play["Ana"]).weapons[0].empty

    assert (runs_dry(Rulings()), runs_dry(Rulings(heavy_fire_reload=0))) == (True, False)


@pytest.mark.parametrize(
    ("number", "hero", "aim"),
    [
        ("zone_tn", {}, {"zones": 5}),
        ("suppress_tn", {}, {"fire": "suppress"}),
        ("suppressed_tn", {"suppressed": True}, {}),
        ("focus_burst", {}, {"fire": "focus", "mode": "burst"}),
        ("focus_auto", {}, {"fire": "focus", "mode": "auto"}),
        ("heavy_fire_reload", {}, {"fire": "focus", "mode": "auto"}),
    ],
)
def test_the_odds_the_roll_the_advice_the_fight_and_the_reference_follow_each_number(number, hero, aim):
    def answers(rulings):
        play = skirmish(shoot=4, **hero)
        state, strike = attrs.evolve(play.state, rulings=rulings), play.strike("Bo", **aim)
        attack = play.rules.scenario(state, strike)
        play.random.coming = [1, 1, 0, 0, *[0] * 8]
        play.rules.apply(state, strike, play.rules.roll(state, strike).played(play.random))
        ranking = finish(rank(attack, goal_named(attack, None)))
        advice = {option.move.label: option.figures for option in ranking.options}
        return pyrules.odds(attack).to_json(), pyrules.roll(attack, seed=5).steps, advice, state.said, chapters(rulings)

    usual, changed = answers(Rulings()), answers(Rulings(**{number: 5}))
    assert [before != after for before, after in zip(usual, changed, strict=True)] == [True] * 5


def test_rolls_follow_the_odds_with_stunts_and_a_mob():
    attacker, target = having(bonus=2, damage=1), {"mob": 3, "fight": 1, "stance": "reach", **having(armour=1)}
    attack, rolls = pyrules.read(scenario("Sword", attacker=attacker, target=target)), 1500
    rolled = Counter(pyrules.roll(attack, seed=seed).amounts["damage"] for seed in range(rolls))
    for amount, chance in pyrules.odds(attack).amounts["damage"].items():
        assert rolled[amount] / rolls == pytest.approx(chance, abs=0.035)
