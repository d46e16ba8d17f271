"""One example for each of Excommunicatis's rules of a single attack: its numbers, and the sentence behind them."""

from fractions import Fraction

import pytest

import pyrules
from pyrules.core import dice
from pyrules.core.odds import percent

FATE = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))
RIFLE = {"modes": ["single", "semi", "burst", "auto"]}
SWORD = {"kind": "melee", "damage": 1, "reach": 1, "speed": 2, "defence": 4}


def attack(weapon=RIFLE, **parts):
    return pyrules.odds({"ruleset": "excommunicatis", "weapon": weapon, **parts})


def shot(weapon=RIFLE, options=None, **parts):
    """At Shoot 0 against a fixed 0, so that the dice are the shifts."""
    return attack(weapon, **parts, attack={"tn": 0, **(options or {})})


def at_least(total):
    return Fraction(sum(weight for rolled, weight in FATE.items() if rolled >= total), 81)


def by_shifts(*amounts):
    """The distribution in which 1 to 4 shifts deal these amounts, and less deals nothing."""
    dealt = {total: amounts[total - 1] if total > 0 else 0 for total in FATE}
    return {
        amount: Fraction(sum(FATE[total] for total in FATE if dealt[total] == amount), 81) for amount in dealt.values()
    }


def test_four_fate_dice():
    assert dice.fate() == FATE


def test_an_opposed_roll_at_equal_skill():
    odds = attack(attacker={"shoot": 2}, target={"athletics": 2})
    assert (odds.chances["hit"], odds.chances["tie"]) == (Fraction(2727, 6561), Fraction(1107, 6561))
    assert odds.reasons[:2] == ("The attacker rolls at +2 = Shoot 2", "The target rolls at +2 = Athletics 2")


def test_shifts_decide_between_a_tie_a_hit_and_style():
    odds = shot({"damage": 2})
    assert [odds.chances[name] for name in ("tie", "hit", "style")] == [Fraction(19, 81), at_least(1), at_least(3)]
    assert odds.amounts["damage"] == by_shifts(3, 4, 5, 6)
    assert "A hit by 1 shift deals 3 normal damage = shifts 1 + weapon 2" in odds.reasons


@pytest.mark.parametrize(
    ("shoot", "athletics", "exact", "shown"), [(8, 0, "6560/6561", ">99.9%"), (0, 7, "1/6561", "<0.1%")]
)
def test_what_is_not_certain_never_reads_as_certain(shoot, athletics, exact, shown):
    hit = attack(attacker={"shoot": shoot}, target={"athletics": athletics}).chances["hit"]
    assert (str(hit), percent(hit)) == (exact, shown)


def test_the_tie_switch_makes_a_tied_shot_a_hit_but_not_a_tied_melee():
    odds = shot({"damage": 2}, rulings={"tie": "hit"})
    assert odds.chances["hit"] == at_least(0)
    assert odds.amounts["damage"][2] == odds.chances["tie"] == Fraction(19, 81)
    assert "A tie counts as a hit of 0 shifts" in odds.reasons
    assert attack(SWORD, rulings={"tie": "hit"}) == attack(SWORD)


FIRE = {"damage": 2, "extra": {"type": "fire", "rating": 2}}
DAMAGE = {
    "armour": ({}, {"armour": {"rating": 2}}, (0, 0, 1, 2), "deals 0 normal damage = shifts 1 − armour 2"),
    "piercing": ({"piercing": 1}, {"armour": {"rating": 2}}, (0, 1, 2, 3), "− armour 2 + piercing 1"),
    "piercing adds none": ({"piercing": 9}, {"armour": {"rating": 2}}, (1, 2, 3, 4), "− armour 2 + piercing 2"),
    "impact": ({"type": "impact"}, {"armour": {"rating": 9}}, (1, 2, 3, 4), "deals 1 impact damage = shifts 1"),
    "rated armour": (
        {"type": "Psychic", "piercing": 2},
        {"armour": {"against": {"psychic": 1}}},
        (0, 1, 2, 3),
        "deals 0 psychic damage = shifts 1 − armour 1",
    ),
    "weakness": ({}, {"armour": {"rating": 1}, "weak": ["normal"]}, (0, 2, 4, 6), "Weakness to normal doubles"),
    "resistance": ({}, {"resistant": ["normal"]}, (0, 1, 1, 2), "Resistance to normal halves that to 0"),
    "immunity": ({}, {"immune": ["normal"]}, (0, 0, 0, 0), "Immunity to normal makes that 0"),
    "mixed": (FIRE, {"armour": {"rating": 9}}, (2, 2, 2, 2), "And 2 fire damage = weapon 2"),
    "mixed, weak": (FIRE, {"weak": ["fire"]}, (7, 8, 9, 10), "Weakness to fire doubles that to 4"),
    "mixed, weak and resistant": (FIRE, {"weak": ["fire"], "resistant": ["normal"]}, (5, 6, 7, 8), "neither counts"),
    "mixed, resistant and weak": (FIRE, {"weak": ["normal"], "resistant": ["fire"]}, (5, 6, 7, 8), "neither counts"),
    "mixed, immune and weak": (FIRE, {"weak": ["fire"], "immune": ["normal"]}, (2, 2, 2, 2), "is not doubled"),
    "mixed, weak and immune": (FIRE, {"weak": ["normal"], "immune": ["fire"]}, (6, 8, 10, 12), "doubles that to 6"),
}


@pytest.mark.parametrize(("weapon", "target", "amounts", "words"), DAMAGE.values(), ids=DAMAGE)
def test_damage_type_by_type(weapon, target, amounts, words):
    odds = shot(weapon, target=target)
    assert odds.amounts["damage"] == by_shifts(*amounts)
    assert words in "\n".join(odds.reasons)


def test_the_halving_switch():
    odds = shot(target={"resistant": ["normal"]}, rulings={"halving": "up"})
    assert odds.amounts["damage"] == by_shifts(1, 1, 2, 2)
    assert "Resistance to normal halves that to 1" in odds.reasons


def test_cover_adds_to_the_plain_armour_rating():
    assert shot(cover={"armour": 2}).amounts["damage"] == by_shifts(0, 0, 1, 2)
    assert shot({"type": "fire"}, cover={"armour": 2}).amounts["damage"] == by_shifts(1, 2, 3, 4)


@pytest.mark.parametrize(("boxes", "consequences", "absorbs"), [([1, 2], [], 2), ([1], [2], 3), ([], [], 0)])
def test_one_box_and_any_consequences_absorb_a_hit(boxes, consequences, absorbs):
    odds = shot(target={"stress_boxes": boxes, "consequences": consequences})
    assert odds.chances["down"] == at_least(absorbs + 1)
    assert f"The target can absorb {absorbs} stress from one hit" in odds.reasons


TARGET_NUMBERS = {
    "Target number 2 = zones past the range 2": {"options": {"zones": 3}},
    "Target number 3 = fixed 2 + cover 1": {"options": {"tn": 2}, "cover": {"tn": 1}},
    "Target number 2 = suppressing fire 2": {"options": {"mode": "semi", "fire": "suppress"}},
    "Target number 4 = under suppression 2 + suppressing fire 2": {
        "options": {"mode": "auto", "fire": "suppress"},
        "attacker": {"suppressed": True},
    },
    "Target number 1 = quick reload 1": {"options": {"quick_reload": True}},
    "Target number 1 = misaligned accessory 1": {"options": {"alignment": "misaligned", "accessory_bonus": 2}},
}


@pytest.mark.parametrize("sentence", TARGET_NUMBERS)
def test_each_modifier_of_the_target_number(sentence):
    odds = shot(**TARGET_NUMBERS[sentence])
    assert odds.reasons[1] == sentence
    assert odds.chances["hit"] == at_least(int(sentence.split()[2]) + 1)


def test_sustained_automatic_fire_and_an_accessory_add_to_shoot():
    odds = shot(options={"mode": "auto", "sustained": True, "accessory_bonus": 2})
    assert odds.reasons[0] == "The attacker rolls at +3 = accessory 2 + sustained fire 1"
    assert odds.chances["hit"] == at_least(-2)


def test_combat_alignment_is_part_of_the_odds():
    odds = shot(options={"alignment": "combat", "accessory_bonus": 1, "tn": 3}, attacker={"shoot": 3})
    assert odds.chances["hit"] == at_least(1) * at_least(0) + (1 - at_least(1)) * at_least(2)
    assert "Combat alignment works 38% of the time; if not, the bonus is lost and the TN is 1 more" in odds.reasons


@pytest.mark.parametrize(("mode", "free"), [("burst", 1), ("auto", 2)])
def test_focus_fire_gives_free_shifts_that_do_not_count_for_style(mode, free):
    odds = shot(options={"mode": mode, "fire": "focus"})
    assert odds.amounts["damage"] == by_shifts(*range(1 + free, 5 + free))
    assert odds.chances["style"] == at_least(3)
    assert f"A hit by 1 shift deals {1 + free} normal damage = shifts 1 + focus fire {free}" in odds.reasons


RELOADS = [
    ("Reload TN 4 = weapon 4", ["semi"], "magazine", "normal"),
    ("Reload TN 6 = weapon 4 + suppressing fire 2", ["semi"], "belt", "suppress"),
    ("Reload TN 6 = weapon 4 + focus fire 2", ["auto"], "magazine", "focus"),
    ("Reload TN 4 = weapon 4", ["auto"], "belt", "focus"),
    ("Reload TN 4 = weapon 4", ["burst"], "magazine", "normal"),
    ("Reload TN 3 = weapon 4 − burst 1", ["burst", "auto"], "magazine", "normal"),
    ("Reload TN 5 = weapon 4 + focus fire 2 − burst 1", ["burst"], "magazine", "focus"),
    ("Reload TN 3 = weapon 4 − burst 1", ["burst", "auto"], "box", "focus"),
]


@pytest.mark.parametrize(("sentence", "modes", "feed", "fire"), RELOADS)
def test_the_reload_roll_is_bare_shoot_and_a_tie_passes(sentence, modes, feed, fire):
    odds = shot({"modes": modes, "feed": feed}, {"fire": fire}, attacker={"shoot": 3, "modifier": 2})
    assert sentence in odds.reasons
    assert odds.chances["reload"] == 1 - at_least(int(sentence.split()[2]) - 3)


def test_a_throw_uses_athletics_and_has_a_range_but_no_reload():
    odds = shot({"kind": "thrown"}, {"zones": 2}, attacker={"athletics": 2, "shoot": 5})
    assert odds.reasons[0] == "The attacker rolls at +2 = Athletics 2"
    assert (odds.chances["hit"], odds.chances["reload"]) == (at_least(0), 0)


def test_whoever_wins_a_melee_deals_the_margin_and_their_weapon():
    odds = attack(SWORD, target_weapon={**SWORD, "damage": 3})
    assert odds.amounts["damage"][2] == odds.amounts["damage_back"][4] == Fraction(1016, 6561)
    assert "Both take the Speed stance, so neither gains" in odds.reasons
    assert "The target's win by 1 shift deals 4 normal damage = shifts 1 + weapon 3" in odds.reasons


def test_a_suppressed_fighter_rolls_at_minus_two():
    odds = attack(SWORD, target={"fight": 2, "suppressed": True})
    assert odds.chances["hit"] == Fraction(2727, 6561)
    assert "The target rolls at 0 = Fight 2 − under suppression 2" in odds.reasons


HOLDS = {
    "Speed, wins: 3 coloured dice = weapon 2 + free hand 1": (1, {}),
    "Speed, wins: 1 coloured die = weapon 2 − both hands 1": (1, {"grip": "both"}),
    "Speed, wins: 2 coloured dice = weapon 2": (2, {}),
    "Speed, wins: 1 coloured die = weapon 2 − weaker second weapon 1": (1, {"other_hand": {"speed": 1}}),
    "Reach, wins: 3 coloured dice = weapon 1 + shield 2": (1, {"other_hand": {"role": "shield", "reach": 2}}),
    "Reach, wins: 2 coloured dice = weapon 1 + off-hand 1": (1, {"other_hand": {"role": "off-hand", "reach": 1}}),
    "Reach, wins: 1 coloured die = weapon 1": (0, {}),
    "Defence, wins: 4 coloured dice = weapon 4 + free hand 1 − limit 1": (1, {}),
}


@pytest.mark.parametrize("sentence", HOLDS)
def test_a_winning_stance_colours_dice_by_its_rating_and_hold(sentence):
    (hands, hold), (stance, _, coloured, *_) = HOLDS[sentence], sentence.replace(",", "").split()
    beaten = {"Reach": "speed", "Speed": "defence", "Defence": "reach"}[stance]
    odds = attack({**SWORD, "hands": hands}, attacker={"stance": stance, "fight": 9, **hold}, target={"stance": beaten})
    assert f"The attacker's stance, {sentence}" in odds.reasons
    # Fight 9 always wins, and each coloured die adds a third of a shift on average.
    assert odds.mean() == 9 + SWORD["damage"] + ("grip" in hold) + Fraction(int(coloured), 3)


def test_a_rating_of_zero_rerolls_which_is_worth_more_than_a_rating_of_one():
    odds = attack("Unarmed", attacker={"fight": 9}, target={"stance": "defence"})
    assert "The attacker's stance, Speed, wins at rating 0: one free reroll" in odds.reasons
    assert round(float(odds.mean() - 9), 2) == 0.64


def test_a_two_handed_weapon_in_one_hand_is_unbalanced():
    odds = shot({"hands": 2}, attacker={"grip": "one"})
    assert "The attacker is Unbalanced: a two-handed weapon in one hand" in odds.reasons
    assert odds.chances == shot().chances


FORBIDDEN = {
    "This weapon has no auto mode.": {"weapon": "Standard Handgun", "attack": {"mode": "auto"}},
    "Suppressing fire needs the semi or auto mode.": {"attack": {"mode": "burst", "fire": "suppress"}},
    "Focus fire needs the burst or auto mode.": {"attack": {"mode": "semi", "fire": "focus"}},
    "Focus fire reaches only the same or the next zone.": {"attack": {"mode": "auto", "fire": "focus", "zones": 2}},
    "Only a magazine can be reloaded quickly.": {"weapon": "Revolver", "attack": {"quick_reload": True}},
    "The target is in complete cover.": {"weapon": "Grenade", "cover": {"complete": True}},
    "The target cannot grip with both hands while the other hand holds something.": {
        "weapon": SWORD,
        "target": {"grip": "both", "other_hand": {}},
    },
}


@pytest.mark.parametrize("reason", FORBIDDEN)
def test_a_forbidden_attack_says_why(reason):
    with pytest.raises(pyrules.ImpossibleError) as refusal:
        attack(**FORBIDDEN[reason])
    assert refusal.value.reason == reason


@pytest.mark.parametrize("fire", ["suppress", "focus"])
def test_single_shots_neither_suppress_nor_focus(fire):
    with pytest.raises(pyrules.ImpossibleError, match="fire needs the"):
        attack(attack={"mode": "single", "fire": fire})


GUNPLAY = {"mode": "burst", "fire": "focus", "quick_reload": True, "accessory_bonus": 2, "alignment": "misaligned"}


@pytest.mark.parametrize(
    ("weapon", "ignored"),
    [
        (SWORD, {"cover": {"tn": 2, "armour": 2, "complete": True}, "attack": {**GUNPLAY, "zones": 5, "tn": 4}}),
        (SWORD, {"target_weapon": "Machine gun"}),
        ("Grenade", {"attack": GUNPLAY}),
        (RIFLE, {"attack": {"sustained": True}, "target": {"suppressed": True, "stance": "reach"}}),
        (RIFLE, {"attacker": {"grip": "both", "other_hand": {}}}),
    ],
)
def test_what_does_not_bear_on_the_attack_is_ignored(weapon, ignored):
    assert attack(weapon, **ignored) == attack(weapon)


def test_a_fixed_target_number_ignores_the_targets_roll():
    assert shot(target={"modifier": 3, "athletics": 3}) == shot()
