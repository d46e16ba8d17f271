"""One example for each of Dancer's rules of a single attack: its numbers, and the sentence that explains them."""

from fractions import Fraction
from math import comb

import pytest

import pyrules
from pyrules.core.odds import percent

GUN = {"damage": 2, "crit": 2, "range": "long", "autofire": "M"}
BLADE = {"kind": "melee", "damage": 2, "crit": 1}
MISS = Fraction(5, 6)


def attack(weapon=GUN, **parts):
    """Three dice, unless the parts say otherwise."""
    return pyrules.odds({"ruleset": "dancer", "weapon": weapon, **parts})


def exactly(sixes, dice):
    return Fraction(comb(dice, sixes) * 5 ** (dice - sixes), 6**dice)


def at_least(sixes, dice):
    return sum(exactly(count, dice) for count in range(sixes, dice + 1))


def by_sixes(*amounts):
    """The distribution in which 0, 1, 2… sixes give these amounts."""
    return {
        amount: sum(exactly(sixes, len(amounts) - 1) for sixes, given in enumerate(amounts) if given == amount)
        for amount in amounts
    }


POOLS = {
    "4 dice = Agility 3 + weapon 1": {"weapon": "Vulcan pistol"},
    "5 dice = Agility 4 + Ranged 2 − modifier 1": {"attacker": {"agility": 4, "ranged": 2, "modifier": -1}},
    "6 dice = Strength 5 + Melee 1": {"weapon": BLADE, "attacker": {"strength": 5, "melee": 1, "ranged": 4}},
    "1 die = Agility 3 − quick 2": {"attack": {"action": "quick", "braced": True}},
    "1 die = Strength 3 − quick 2": {"weapon": "Knife", "attack": {"action": "quick"}},
    "6 dice = Agility 3 + aimed 2 + braced 1": {"attack": {"action": "aimed", "braced": True}},
    "5 dice = Strength 3 + pin 2": {"weapon": "Unarmed", "attack": {"action": "pin"}},
    "1 die = Agility 3 − suppressing 2": {"attack": {"action": "suppressing"}},
    "2 dice = Agility 6 − autofire 2 − earlier targets 2": {
        "attacker": {"agility": 6},
        "attack": {"action": "autofire", "nth_target": 3},
    },
    "2 dice = Agility 5 − close range 3": {"attacker": {"agility": 5}, "attack": {"range": "close"}},
    "8 dice = Agility 3 + aimed 2 + close and unaware 3": {
        "target": {"unaware": True},
        "attack": {"range": "close", "action": "aimed"},
    },
    "2 dice = Agility 3 − long range 1": {"attack": {"range": "long"}},
    "1 die = Agility 6 − extreme range 2 − past the weapon's range 3": {
        "attacker": {"agility": 6},
        "attack": {"range": "extreme"},
    },
    "2 dice = Agility 3 − small target 1": {"target": {"size": "small"}},
    "4 dice = Agility 3 + large target 1": {"target": {"size": "large"}},
    "1 die = Agility 3 − cover 2": {"cover": "Chair", "target": {"shield": "Shield"}},
    "1 die = Agility 3 − shield 2": {"cover": "Stone flowerbed", "target": {"shield": "Riot shield"}},
    "3 dice = Agility 3": {"target": {"shield": "Riot shield", "shield_use": "active"}},
    "1 die = Agility 3 − popping out of cover 2": {"cover": {"complete": True, "pop_out": "normal"}},
    "2 dice = Agility 3 − popping out of cover 1": {"cover": {"pop_out": "aimed"}, "target": {"shield": "Riot shield"}},
    "2 dice = Agility 3 − cover 1": {"cover": {"penalty": 1, "pop_out": "quick"}},
}


@pytest.mark.parametrize("sentence", POOLS)
def test_the_pool_and_each_of_its_modifiers(sentence):
    odds = attack(**POOLS[sentence])
    assert odds.reasons[0] == sentence
    assert odds.chances["hit"] == 1 - MISS ** int(sentence.split()[0])


def test_desperation_needs_two_sixes_for_one_success():
    odds = attack(cover="Curtain")
    assert odds.amounts["damage"] == by_sixes(0, 0, 2)
    assert odds.reasons[:2] == (
        "0 dice = Agility 3 − cover 3",
        "No dice are left, so it is a desperation roll: two dice, and both must be sixes for one success",
    )


def test_a_desperate_prayer_still_gives_one_success():
    odds = attack(cover="Curtain", attacker={"pray": "always", "prayer_bonus": 2})
    assert set(odds.amounts["damage"]) == {0, 2}
    assert odds.chances["hit"] == exactly(2, 2) + exactly(1, 2) * at_least(1, 3) + exactly(0, 2) * at_least(2, 4)


def test_prayer_rerolls_with_its_extra_dice():
    odds = attack(attacker={"pray": "on-miss", "prayer_bonus": 2})
    assert odds.chances["hit"] == 1 - MISS**3 * MISS**5
    assert odds.reasons[1:3] == (
        "The attacker prays with no success: sixes stay, and the rest are rerolled",
        "That prayer adds 2 dice",
    )


def test_animate_armour_takes_a_success():
    odds = attack(target={"armour": {"animate": True}})
    assert odds.amounts["damage"] == by_sixes(0, 0, 2, 3)
    assert odds.chances["hit"] == at_least(2, 3)
    assert "Animate armour takes away one success" in odds.reasons


def test_a_lone_six_cancelled_armour_is_a_miss_to_pray_over():
    odds = attack(attacker={"agility": 2, "pray": "on-miss"}, target={"armour": {"animate": True}})
    assert odds.chances["hit"] == Fraction(11, 36) ** 2


def test_the_first_success_buys_base_damage_and_each_other_one_more():
    odds = attack()
    assert odds.amounts["damage"] == by_sixes(0, 2, 3, 4)
    assert "2 damage with one success = weapon 2" in odds.reasons


def test_armour_cover_and_shield_add_up_and_piercing_comes_off():
    odds = attack(
        {"damage": 5, "piercing": 1, "bonus": 2}, target={"armour": "Heavy armour", "shield": "Shield"}, cover="Chair"
    )
    assert odds.amounts["damage"] == by_sixes(0, 2, 3, 4)
    assert "Damage reduction 3 = armour 2 + cover 1 + shield 1 − piercing 1" in odds.reasons


def test_piercing_never_adds_damage():
    odds = attack({"damage": 2, "piercing": 5}, target={"armour": "Light armour"})
    assert odds.amounts["damage"] == by_sixes(0, 2, 3, 4)
    assert "Damage reduction 0 = armour 1 − piercing 1" in odds.reasons


def test_ranged_weak_armour_stops_less_of_a_shot():
    target = {"armour": "Heavy primitive"}
    assert attack(BLADE, target=target).amounts["damage"] == by_sixes(0, 0, 1, 2)
    assert attack(target=target).amounts["damage"] == by_sixes(0, 1, 2, 3)
    assert "Damage reduction 1 = armour 2 − ranged-weak 1" in attack(target=target).reasons
    assert attack(target={"armour": {"ranged_weak": True}}, cover={"dr": 1}).amounts["damage"] == by_sixes(0, 1, 2, 3)


def test_popping_out_keeps_the_reduction():
    assert attack(cover={"penalty": 3, "dr": 1, "pop_out": "aimed"}).amounts["damage"] == by_sixes(0, 1, 2)


def test_a_critical_injury_must_first_make_up_for_the_armour():
    odds = attack(attacker={"agility": 5}, target={"armour": "Light armour"}, attack={"spend": "crit"})
    assert odds.chances["crit"] == at_least(4, 5)
    assert odds.amounts["damage"] == by_sixes(0, 1, 2, 3, 2, 3)
    assert "A critical injury takes 4 successes" in odds.reasons


def test_autofire_adds_damage_that_helps_towards_a_critical_injury():
    parts = {"attacker": {"agility": 5}, "target": {"armour": "Light armour"}}
    odds = attack(**parts, attack={"action": "autofire", "spend": "crit"})
    assert odds.chances["crit"] == at_least(3, 3)
    assert "2 damage with one success = weapon 2 + autofire 1 − reduction 1" in odds.reasons
    assert attack(**parts, attack={"action": "suppressing"}).amounts["damage"] == by_sixes(0, 1, 2, 3)


def test_autofire_as_stress_meets_armour_and_then_the_soldiers_talent():
    odds = attack(
        attacker={"agility": 6},
        target={"armour": {"dr": 3}, "stress_resistance": 2},
        attack={"action": "autofire", "spend": "stress"},
    )
    assert odds.amounts["stress"] == by_sixes(0, 0, 1, 1, 1)
    assert odds.amounts["damage"] == {0: 1}
    assert "The target takes 2 less stress from gunfire, but at least 1" in odds.reasons


def test_a_stun_weapon_deals_only_stress_which_no_talent_resists():
    odds = attack({**GUN, "stun": True}, target={"stress_resistance": 2, "mp": 3}, attack={"spend": "crit"})
    assert odds.amounts["stress"] == by_sixes(0, 2, 3, 4)
    assert (odds.chances["crit"], odds.chances["down"]) == (0, at_least(2, 3))
    assert "This weapon cannot inflict a critical injury" in odds.reasons


def test_neither_armour_nor_a_parry_stops_intimidation():
    odds = attack(BLADE, target={"armour": {"dr": 9}}, attack={"spend": "intimidate", "defence": "parry"})
    assert odds.amounts["stress"] == by_sixes(0, 1, 2, 3)
    assert "Each success intimidates for 1 stress, whatever the armour" in odds.reasons


DEFENCES = {
    "5 dice to defend = Strength 3 + Melee 1 + weapon 1": {"target": {"melee": 1}, "target_weapon": "Sword"},
    "1 die to defend = Strength 3 − unarmed against a weapon 2": {"target_weapon": "Vulcan pistol"},
    "6 dice to defend = Strength 3 + shield 3": {"target": {"shield": "Riot shield"}},
    "2 dice to defend = Strength 4 − unarmed against a weapon 2": {
        "target": {"strength": 4, "shield": "Shield", "shield_use": "cover"}
    },
    "3 dice to defend = Strength 3": {"weapon": "Unarmed"},
}


@pytest.mark.parametrize("sentence", DEFENCES)
def test_the_defence_pool(sentence):
    odds = attack(**{"weapon": BLADE, **DEFENCES[sentence]}, attack={"defence": "counter"})
    assert sentence in odds.reasons
    assert odds.amounts["damage_back"][0] == MISS ** int(sentence.split()[0])


def test_the_parry_switch():
    duel = {"attacker": {"strength": 1}, "attack": {"defence": "parry"}}
    as_written, base_game = attack(BLADE, **duel), attack(BLADE, **duel, rulings={"parry": "success"})
    assert as_written.amounts["damage"] == {0: Fraction(30, 36), 1: Fraction(1, 36), 2: Fraction(5, 36)}
    assert (as_written.chances["hit"], base_game.chances["hit"]) == (Fraction(6, 36), Fraction(5, 36))
    assert "Each parrying success takes off 1 damage" in as_written.reasons
    assert "Each parrying success cancels one of the attacker's" in base_game.reasons


def test_a_counterattack_deals_base_damage_hit_or_miss_and_ignores_animate():
    odds = attack(
        BLADE, attacker={"armour": {"dr": 1, "animate": True}}, target_weapon="Axe", attack={"defence": "counter"}
    )
    assert odds.amounts["damage_back"] == by_sixes(0, 2, 2, 2)
    assert "Counterattack for 2 damage = weapon 3 − reduction 1" in odds.reasons


def test_a_critical_counterattack_costs_one_more_and_needs_its_full_damage():
    duel = {"target_weapon": BLADE, "attack": {"defence": "counter-crit"}}
    assert attack(BLADE, **duel).chances["crit_back"] == at_least(3, 3)
    assert "A critical counterattack takes 3 successes" in attack(BLADE, **duel).reasons
    assert attack(BLADE, **duel, attacker={"armour": "Light armour"}).chances["crit_back"] == 0


def test_a_defender_may_pray():
    odds = attack(BLADE, target={"pray": "on-miss"}, attack={"defence": "counter"})
    assert odds.amounts["damage_back"][0] == MISS**2


@pytest.mark.parametrize(
    ("health", "down", "assumed"),
    [({}, 0, "6 hit points"), ({"hp": 3}, at_least(2, 3), "3 hit points"), ({"mp": 0}, 1, "0 mind points")],
)
def test_down_follows_the_targets_health_and_says_what_it_assumed(health, down, assumed):
    odds = attack(target=health)
    assert odds.chances["down"] == down
    assert f"The target has {assumed}" in odds.reasons


FORBIDDEN = {
    "A quick shot works only at close or short range.": {"attack": {"action": "quick", "range": "long"}},
    "A quick blow needs a light weapon or bare hands.": {"weapon": "Sword", "attack": {"action": "quick"}},
    "Only a shot can be aimed.": {"weapon": BLADE, "attack": {"action": "aimed"}},
    "At close range you can aim only at an unaware target.": {"attack": {"action": "aimed", "range": "close"}},
    "This weapon has no autofire.": {"weapon": "Vulcan pistol", "attack": {"action": "suppressing"}},
    "A melee weapon cannot fire.": {"weapon": {**BLADE, "autofire": "S"}, "attack": {"action": "autofire"}},
    "Autofire reaches long range at most.": {"attack": {"action": "autofire", "range": "extreme"}},
    "A weapon of short range cannot reach extreme range: one band further is the limit.": {
        "weapon": "Vulcan pistol",
        "attack": {"range": "extreme"},
    },
    "The target is in complete cover, and does not pop out.": {"cover": {"complete": True}},
    "Only an unarmed attacker can hurt someone in a pin.": {"weapon": "Knife", "attack": {"action": "pin"}},
    "A pinned target cannot defend.": {"weapon": "Unarmed", "attack": {"action": "pin", "defence": "parry"}},
    "An unaware target cannot defend.": {"weapon": BLADE, "target": {"unaware": True}, "attack": {"defence": "parry"}},
    "Only autofire, suppressing fire or a stun weapon can deal its damage as stress.": {"attack": {"spend": "stress"}},
}


@pytest.mark.parametrize("reason", FORBIDDEN)
def test_a_forbidden_attack_says_why(reason):
    with pytest.raises(pyrules.ImpossibleError) as refusal:
        attack(**FORBIDDEN[reason])
    assert refusal.value.reason == reason


@pytest.mark.parametrize(
    ("weapon", "ignored"),
    [
        (BLADE, {"cover": {"penalty": 3, "dr": 2, "complete": True}}),
        (BLADE, {"attack": {"range": "extreme", "braced": True}, "target": {"size": "large", "shield": "Shield"}}),
        (GUN, {"attack": {"defence": "counter", "nth_target": 3}, "target": {"unaware": True}}),
    ],
)
def test_what_does_not_bear_on_the_attack_is_ignored(weapon, ignored):
    assert attack(weapon, **ignored) == attack(weapon)


def test_the_base_games_table_of_at_least_one_six():
    chances = [attack(attacker={"agility": dice}).chances["hit"] for dice in range(1, 11)]
    assert [round(chance * 100) for chance in chances] == [17, 31, 42, 52, 60, 67, 72, 77, 81, 84]
    assert percent(chances[3]) == "52%"


def test_prayer_follows_the_base_games_rule_and_not_its_table():
    chances = [attack(attacker={"agility": dice, "pray": "always"}).chances["hit"] for dice in (1, 2, 3)]
    assert chances == [1 - Fraction(25, 36) ** dice for dice in (1, 2, 3)]
    assert [round(float(chance) * 100, 1) for chance in chances] == [30.6, 51.8, 66.5]
