"""The turns of like NPCs as one action."""

from random import Random

import pytest

from pyrules.core.errors import ImpossibleError
from pyrules.fight import attacks, crowds, strikes, turns
from pyrules.rulesets import TITLES
from tests.fight.playing import Play, held, play_crowd

PLAYER = {"side": "party", "player": True}
QUICK = {"action": "quick"}


def speed(game, level):
    return {"dancer": {"dexterity": level}, "excommunicatis": {"notice": level}}[game]


def thugs(game, weapon, hero=None, **figures):
    return Play(game, Ada=PLAYER | (hero or {})).add("Thug", 3, **speed(game, 5), weapons=[weapon], **figures).next()


def attack_together(play, target="Ada", **aim):
    return play.do(play_crowd, crowds.of(play.rules, play.state, play.strike(target, **aim)))


def members(play):
    return [each.name for each in crowds.members(play.rules, play.state, play.acting)]


@pytest.mark.parametrize("game", TITLES)
def test_only_copies_with_the_same_arms_that_have_yet_to_act_are_a_crowd(game):
    play = thugs(game, held(game, "Knife")).add("Thug", **speed(game, 4), weapons=[held(game, "Sword")])
    first = play.acting.name
    assert sorted([first, *members(play.next())]) == ["Thug 1", "Thug 2", "Thug 3"]


@pytest.mark.parametrize("game", TITLES)
def test_a_crowd_never_overtakes_a_foe(game):
    play = thugs(game, held(game, "Knife"), speed(game, 3))
    slow = play.order[2]
    assert members(play.overrule(slow, **speed(game, 1))) == play.order[:2]


def test_a_crowd_acts_one_by_one_until_an_overwatch_has_had_its_shot():
    gun = held("dancer", "Vulcan pistol")
    play = thugs("dancer", gun, {"dexterity": 6, "weapons": [gun]}, max_hp=99).move("Overwatch").next()
    assert members(play) == [play.acting.name]
    play.act(lambda state: next(play.rules.interruptions(state)).do())
    assert len(members(play.carry_out(play.owed))) == 3


def test_each_of_a_crowd_gets_ready_by_itself():
    play = thugs("dancer", held("dancer", "Vulcan pistol", held=False), {"max_hp": 99})
    said = attack_together(play, weapon=0).said
    assert (said.count("draws the Vulcan pistol"), said.count(" attacks Ada"), play.acting.name) == (3, 3, "Ada")


def test_a_crowd_set_to_quick_shots_fires_three_each():
    play = attack_together(thugs("dancer", held("dancer", "Vulcan pistol"), {"max_hp": 99}), attack=QUICK)
    assert play.said.count(" attacks Ada") == 9
    assert [play[f"Thug {number}"].points for number in (1, 2, 3)] == [0, 0, 0]


def test_those_with_no_foe_left_keep_their_turn():
    frail = {"stress_boxes": [], "consequences": []}
    play = thugs("excommunicatis", held("excommunicatis", "Revolver"), frail, shoot=12)
    assert attack_together(play).said.count("waits: No foe is standing") == 2
    assert (play.scene.round, play.acting.name, play.acting.acted) == (1, "Thug 2", False)


def test_those_who_need_a_choice_are_left_to_the_gm_unchanged():
    play = thugs("dancer", held("dancer", "Vulcan pistol"), {"max_hp": 99})
    last = play.order[2]
    before = play.overrule(last, weapons=[held("dancer", "Vulcan pistol", uses=0)])[last]
    assert f"{last} waits: The Vulcan pistol is used up" in attack_together(play).said
    assert (play.acting.name, play.acting.points) == (last, before.points)


def test_a_crowd_that_can_do_nothing_is_refused_with_the_cause_and_logs_nothing():
    play = thugs("dancer", held("dancer", "Vulcan pistol", uses=0))
    done = play.fight.done
    with pytest.raises(ImpossibleError, match="The Vulcan pistol is used up"):
        attack_together(play)
    assert play.fight.done == done


@pytest.mark.parametrize("game", TITLES)
def test_an_attack_that_ends_a_round_is_logged_under_that_round(game):
    sturdy = {"dancer": {"max_hp": 99}, "excommunicatis": {"athletics": 20, "fight": 20}}[game]
    play = thugs(game, held(game, GUNS[game][0]), sturdy | speed(game, 6))
    attack_together(play.next())
    assert (play.scene.round, next(play.fight.history()).round) == (2, 1)
    assert next(play.next_round().fight.history()).round == 3


GUNS = {"dancer": ["Vulcan pistol", "Vulcan carbine"], "excommunicatis": ["Revolver"]}
AUTOMATIC = {"dancer": {}, "excommunicatis": {"modes": ["semi", "auto"]}}


def line_up(game, chance):
    """Return a random fight in which a crowd is about to act, perhaps under suppressing fire, and its first attack."""
    is_dancer = game == "dancer"
    play = Play(game)
    for name in ("Ada", "Bo"):
        health = {"max_hp": chance.choice([2, 30])} if is_dancer else {"consequences": chance.choice([[], [2, 4, 6]])}
        skills = {"ranged": 4, "melee": 3} if is_dancer else {"shoot": 4, "fight": 2}
        gun = held(game, GUNS[game][-1], **AUTOMATIC[game])
        play.add(name, **PLAYER, **health, **skills, **speed(game, 6 if name == "Ada" else 0), weapons=[gun])
    weapon = held(game, chance.choice([*GUNS[game], "Knife", "Grenade"]), held=chance.random() < 0.7)
    skills = {"ranged": 3, "melee": 3} if is_dancer else {"shoot": 3, "fight": 3, "consequences": []}
    play.add("Thug", chance.randint(2, 5), **speed(game, 3), **skills, weapons=[weapon]).next()
    if chance.random() < 0.6:
        crowd = [each for each in play.fight.fighters.values() if not each.player]
        play.move("Suppress a", tuple(each.id for each in crowd) if is_dancer else crowd[0].zone)
    attack = {"action": chance.choice(["quick", "normal"]), "defence": chance.choice(["none", "parry", "counter"])}
    return play.next(), play.strike(chance.choice(["Ada", "Bo"]), weapon=0, **({"attack": attack} if is_dancer else {}))


def take_turn_alone(play, planned):
    """Play a turn as the GM does with the big button, one logged action at a time. Return whether it was finished."""
    rules, aim = play.rules, planned.aim
    while True:
        state, me = play.state, play[planned.attacker.name]
        if shot := play.owed:
            play.do(attacks.play, attacks.of(rules, state, shot))
            continue
        strike = strikes.planned_strike(state, me, aim)
        hindrance = rules.hindrance(state, strike)
        if hindrance and hindrance.ends_turn:
            return True
        if rules.is_out(strike.target):
            if not (foes := strikes.foes(rules, state, me)):
                return False
            aim = strikes.turned(rules, state, strike, foes[0]).aim
        elif not hindrance:
            play.do(attacks.play, attacks.of(rules, state, strike))
            aim = play[me.name].aim
        elif hindrance.remedies:
            play.act(lambda state, strike=strike: strikes.remedies(rules, state, strike)[0].do())
        else:
            return False


@pytest.mark.parametrize("game", TITLES)
def test_a_crowds_turn_comes_out_as_the_same_turns_would_one_by_one(game):
    told = ""
    for seed in range(60):
        (together, strike), (alone, _) = line_up(game, Random(seed)), line_up(game, Random(seed))
        crowd = crowds.of(together.rules, together.state, strike)
        told += together.do(play_crowd, crowd).said
        for planned in crowd.strikes:
            if not alone.rules.is_out(alone[planned.attacker.name]):
                alone.do(turns.give_turn, alone[planned.attacker.name])
                if take_turn_alone(alone, planned):
                    alone.act(lambda state, me=planned.attacker: (state.say("Done"), turns.end_turn(state, me)))
                elif "No foe" in together.said:
                    break
        alone.do(turns.carry_on)
        assert (together.scene, together.fight.fighters) == (alone.scene, alone.fight.fighters), seed
    for event in ("Ada attacks Thug", "draws the", "No foe is standing", "attacks Bo"):
        assert event in told
