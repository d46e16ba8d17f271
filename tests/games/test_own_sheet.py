"""A character's attacks, wounds and points, with no fight running and no sheet for the target."""

import pytest

from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import read_record, write_record
from pyrules.fight import moves, party
from pyrules.games.dancer.attack import attack_pool
from pyrules.games.dancer.model.durations import Duration
from pyrules.rulesets import TITLES, ruleset
from tests.fight.playing import Loaded, held


class Solo:
    """One character, whose sheet is all that lasts from one move to the next."""

    def __init__(self, game, example, **figures):
        self.game, self.rules = ruleset(game), ruleset(game).fight()
        sheets = self.game.characters()
        self.shape = sheets.Character
        self.sheet = read_record(self.shape, {**sheets.EXAMPLES[example], "name": "Dov", **figures})
        self.random = Loaded(0)

    def state(self):
        state = self.rules.state(self.rules.scene(), {}, self.random, self.game.scenario().rulings)
        party.gather(self.rules, state, {"dov": self.sheet})
        return state, state.fighters[1]

    def attacks(self):
        return {(each.weapon, each.manner): each for each in self.rules.solo_attacks(*self.state())}

    def make(self, key, dice=(), then=lambda roll: roll, **told):
        state, me = self.state()
        attacks = (move for each in self.rules.solo_attacks(state, me) for move in (each.roll, each.with_options))
        move = moves.find([*attacks, *self.rules.sheet_moves(state, me)], key)
        answers = moves.Answers(form=move.form and read_record(type(move.form), write_record(move.form) | told))
        self.random.coming = dice
        roll = moves.roll_of(move, answers)
        moves.make(state, move, answers._replace(roll=roll and then(roll.played(self.random))))
        self.random.coming = ()
        figures = write_record(state.now(me))
        self.sheet = read_record(self.shape, {key: figures[key] for key in figures if hasattr(self.sheet, key)})
        self.working = " | ".join(state.steps)
        return state.said


def soldier(**figures):
    return Solo("dancer", "Soldier", **figures)


def hunter(**figures):
    return Solo("excommunicatis", "Hunter", **figures)


def test_a_pool_has_the_character_s_injuries_and_talents_and_nothing_else():
    figures = {manner: each.figure for (weapon, manner), each in soldier().attacks().items() if weapon == 0}
    assert figures == {"Quick": "6 dice", "Normal": "8 dice", "Aimed": "10 dice", "Auto": "6 dice"}
    talents = [{"name": "Marksman", "bonus": 1}, {"name": "Grudge", "bonus": 3, "off": True}]
    attack = soldier(injuries=[{"d66": 22, "heals_in": 9000}], talents=talents).attacks()[0, "Normal"]
    assert attack.figure == "7 dice"
    told = read_record(type(attack.with_options.form), {"talents": ["Grudge"], "modifier": -1})
    assert attack_pool(attack.with_options.roll(told).scenario).dice == 9


def test_damage_is_told_before_armour_and_nobody_falls():
    dov = soldier()
    assert dov.make("attack-0-normal", [6] * 8) == ["Dov attacks with the Vulcan carbine: 10 damage before armour"]
    assert dov.sheet == soldier().sheet


def test_a_burst_is_counted_once_and_the_last_still_reaches_its_further_targets():
    dov = soldier()
    for _ in range(8):
        dov.make("attack-0-autofire")
    dov.make("attack-0-autofire-options", nth_target=2)
    assert (dov.sheet.weapons[0].fired, dov.sheet.weapons[0].empty) == (8, True)
    with pytest.raises(ImpossibleError, match="is empty"):
        dov.make("attack-0-normal")
    dov.make(dov.attacks()[0, "Normal"].hindrance.remedies[0].key)
    assert dov.sheet == soldier().sheet


@pytest.mark.parametrize(("game", "example"), [("dancer", "Soldier"), ("excommunicatis", "Hunter")])
def test_a_grenade_is_used_up(game, example):
    dov = Solo(game, example, weapons=[held(game, "Grenade", uses=1)])
    manner, attack = next((manner, each) for (weapon, manner), each in dov.attacks().items() if weapon == 0)
    dov.make(attack.roll.key)
    assert "used up" in dov.attacks()[0, manner].hindrance.reason


@pytest.mark.parametrize("game", TITLES)
def test_every_attack_with_every_preset_is_rolled_or_says_why_not(game):
    presets = type(ruleset(game).scenario()).__annotations__["weapon"].__metadata__[0].presets
    example = next(iter(ruleset(game).characters().EXAMPLES))
    for name in presets.keys() - {"Al Sharaf blade"}:
        for attack in Solo(game, example, weapons=[name]).attacks().values():
            assert attack.hindrance is None, name
            assert Solo(game, example, weapons=[name]).make(attack.roll.key)[0].startswith("Dov attacks")


def test_points_go_down_and_up_and_stop_at_the_ends():
    dov = soldier(hp=1)
    assert dov.make("hp-down")[-1] == "Dov is broken"
    assert dov.attacks()[0, "Normal"].hindrance.reason == "Dov is down."
    for _ in range(9):
        dov.make("hp-up")
    assert (dov.sheet.hp, dov.sheet.hit_points) == (None, 8)
    dov.make("take-harm", amount=5)
    assert dov.sheet.hit_points == 5


@pytest.mark.parametrize("d66", [13, 14, 31, 53, 66])
def test_an_injury_lasts_but_its_stun_and_fall_do_not_and_its_times_are_never_rounds(d66):
    dov = soldier()
    said = dov.make("injure", [1] * 6, d66=d66)
    assert [each.d66 for each in dov.sheet.injuries] == [d66]
    assert write_record(dov.sheet) | {"injuries": []} == write_record(soldier().sheet) | {"injuries": []}
    state, me = dov.state()
    assert "round" not in " ".join([*said, *dov.rules.ailments(me), *dov.rules.conditions(state, me)])


def test_a_form_offers_times_in_words():
    words = [Duration("Heals in").in_words(each) for each in Duration.usual]
    assert {"no time", "3 minutes", "1 hour", "24 days"} <= set(words)


def test_a_shot_spends_fate_points_and_ammunition_and_nobody_absorbs_it():
    dov = hunter(shoot=1)
    said = dov.make("attack-0-semi", [1] * 4 + [-1] * 4, lambda roll: roll.invoke_bonus(Who.ATTACKER))
    assert said[0] == "Dov attacks with the Assault rifle: 7 stress before armour"
    assert (dov.sheet.fate_points, dov.sheet.weapons[0].empty) == (2, True)
    assert "stress box" not in dov.working and "taken out" not in dov.working
    dov.make(dov.attacks()[0, "Semi"].hindrance.remedies[0].key)
    assert not dov.sheet.weapons[0].empty


def test_a_melee_asks_for_the_other_stance_and_losing_marks_nothing():
    dov = hunter()
    attack = dov.attacks()[1, "Speed"].roll
    against = read_record(type(attack.form), {"their_stance": "defence"})
    assert [attack.roll(told).side(Who.ATTACKER).coloured_dice for told in (attack.form, against)] == [0, 3]
    assert "the GM says what it costs" in dov.make(attack.key, [-1] * 4 + [1] * 4)[0]
    assert not dov.sheet.used_boxes and not dov.sheet.used_consequences


def test_boxes_and_consequences_are_marked_and_cleared():
    dov = hunter()
    dov.make("mark-2")
    dov.make("suffer-4", aspect="Cracked ribs")
    assert (dov.sheet.stress_boxes, dov.sheet.consequences) == ((1, 3), (2, 6))
    assert [each.title for each in dov.sheet.used_consequences] == ["Cracked ribs"]
    dov.make("clear-2")
    dov.make("recover-0")
    assert dov.sheet == hunter().sheet


def test_a_hit_meets_armour_and_one_too_great_marks_the_sheet():
    dov = hunter()
    dov.make("take-harm", amount=3)
    assert dov.sheet.used_boxes == (2,)
    dov.make("take-harm", amount=20)
    assert dov.sheet.was_taken_out
