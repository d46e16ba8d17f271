"""What many fights add up to, against what can be worked out another way."""

from collections import Counter
from functools import cache
from itertools import product
from math import prod

import pytest

import pyrules
from pyrules.advice.ranking import goal_named, rank
from pyrules.contracts.characters import Side
from pyrules.core.records import evolve
from pyrules.core.work import finish
from pyrules.games.excommunicatis.equilibrium import stance_mixes
from pyrules.rulesets import TITLES
from pyrules.simulation import reading, wording
from pyrules.simulation.fight import MAX_ROUNDS
from pyrules.simulation.study import Study
from pyrules.simulation.tally import ANYONE, DOWN
from tests.fight.playing import held
from tests.simulation.line_ups import a_set, four_against_six, tally_of

FIGHTS = 1200


def trial_of(game, *characters, distance=None, **choices):
    trial = reading.read(a_set(game, *characters), 1, distance)
    return evolve(trial, choices=evolve(trial.choices, **choices))


def duel(game, ana, bo, **choices):
    """Ana acts first."""
    first = {"dexterity" if game == "dancer" else "notice": 1, "side": "party", "player": True, "name": "Ana"}
    return trial_of(game, ana | first, bo | {"name": "Bo"}, **choices)


def log_of(trial, fights=1):
    return " | ".join(fact for n in range(fights) for entry in finish(trial.story(n))[0] for fact in entry.facts)


def chance_to_win(start, play_round):
    """`play_round` gives each state that follows with its chance. True and False are a win and a loss."""

    @cache
    def chance(state, rounds):
        if isinstance(state, bool) or not rounds:
            return state is True
        return sum(weight * chance(after, rounds - 1) for after, weight in play_round(state))

    return chance(start, MAX_ROUNDS)


def assert_within_margin(trial, exact):
    tally = tally_of(trial, range(FIGHTS))
    assert 0.2 < exact < 0.8
    assert abs(tally.chance - exact) <= tally.margin < 0.03


@pytest.mark.parametrize(("distance", "pray"), [("short", "never"), ("long", "on-miss")])
def test_a_dancer_duel_falls_within_its_margin(distance, pray):
    ana, bo = {"ranged": 3, "pray": pray}, {"ranged": 4, "armour": {"dr": 1}}
    gun = {"kind": "ranged", "damage": 2, "bonus": 1, "range": "long"}

    def turn(attacker, target):
        scenario = {"ruleset": "dancer", "attacker": attacker, "target": target, "weapon": gun}
        scenario = pyrules.read(scenario | {"attack": {"range": distance}})
        best = finish(rank(scenario, goal_named(scenario, "damage"))).options[0]
        rolls = product(*(pyrules.odds(each).amounts["damage"].items() for each in best.move.attacks))
        totals = Counter()
        for roll in rolls:
            totals[sum(amount for amount, _ in roll)] += float(prod(chance for _, chance in roll))
        return totals

    hers, his = turn(ana, bo), turn(bo, ana)

    @cache
    def play_round(state):
        own, theirs = state
        return [
            (dealt >= theirs or (taken < own and (own - taken, theirs - dealt)), chance * his_chance)
            for (dealt, chance), (taken, his_chance) in product(hers.items(), his.items())
        ]

    armed = {"weapons": [gun | {"held": True}]}
    trial = duel("dancer", ana | armed, bo | armed, distance=distance, resourceful=pray != "never")
    assert_within_margin(trial, chance_to_win((6, 6), play_round))


@pytest.mark.parametrize("weapons", [("Throwing knife", "Acid flask"), ("Spear", "Sledgehammer")])
def test_an_excommunicatis_duel_falls_within_its_margin(weapons):
    fighters = [{"fight": 2, "athletics": 1, "consequences": []} for _ in range(2)]

    def scenario(who, stances=("speed", "speed")):
        sides = [fighters[at] | {"stance": stances[at]} for at in (who, 1 - who)]
        arms = {"weapon": weapons[who], "target_weapon": weapons[1 - who], "attack": {"zones": 0}}
        return pyrules.read({"ruleset": "excommunicatis", "attacker": sides[0], "target": sides[1], **arms})

    @cache
    def exchange(who, stances):
        """Who takes how much, with its chance."""
        dealt, back = pyrules.odds(scenario(who, stances)).amounts.values()
        hits = [(1 - who, *each) for each in dealt.items() if each[0]] + [
            (who, *each) for each in back.items() if each[0]
        ]
        return [*hits, (who, 0, 1 - sum(chance for *_, chance in hits))]

    def after(state, victim, stress):
        if isinstance(state, bool) or not stress:
            return state
        box = next((box for box in state[victim] if box >= stress), None)
        left = tuple(tuple(each for each in boxes if (at, each) != (victim, box)) for at, boxes in enumerate(state))
        return left if box else victim == 1

    mixes = stance_mixes(scenario(0)) if scenario(0).is_melee else [[("speed", 1)]] * 2

    @cache
    def play_round(state):
        return [
            (after(after(state, *first[:2]), *second[:2]), float(share * his_share * first[2] * second[2]))
            for (own, share), (his, his_share) in product(*mixes)
            for first, second in product(exchange(0, (own, his)), exchange(1, (own, his)))
        ]

    # A two-handed weapon leaves no choice of grip.
    armed = [each | {"weapons": [held("excommunicatis", name)]} for each, name in zip(fighters, weapons, strict=True)]
    assert_within_margin(duel("excommunicatis", *armed, resourceful=False), chance_to_win(((1, 2), (1, 2)), play_round))


@pytest.mark.parametrize(("game", "weapon"), [("dancer", "Vulcan pistol"), ("excommunicatis", "Assault rifle")])
def test_two_identical_sides_come_out_even(game, weapon):
    one = {"weapons": [held(game, weapon)], **({"ranged": 4} if game == "dancer" else {"shoot": 3, "consequences": []})}
    tally = tally_of(
        trial_of(game, *[one | {"side": side} for side in ("party", "party", "enemy", "enemy")]), range(800)
    )
    assert abs(tally.chance - 0.5) <= tally.margin
    assert tally.fates[1, DOWN] == pytest.approx(tally.fates[2, DOWN], rel=0.1)


def test_a_fight_that_nobody_can_win_is_a_draw():
    ghost = {"immune": ["normal"]}
    tally = tally_of(duel("excommunicatis", ghost, ghost), range(5))
    assert (tally.winners, tally.rounds) == ({None: 5}, {MAX_ROUNDS: 5})
    assert wording.verdict(tally) == "Neither side can finish the other"


def test_a_fighter_with_nothing_in_range_closes_in():
    sword = {"weapons": [held("dancer", "Dura sword")]}
    told = log_of(duel("dancer", sword, {}, distance="extreme"))
    assert (
        told.index("at long range")
        < told.index("at short range")
        < told.index("at close range")
        < told.index("attacks")
    )
    told = log_of(duel("excommunicatis", {"weapons": [held("excommunicatis", "Sword")]}, {"zone": 2}))
    assert told.index("Ana moves to Gallery") < told.index("attacks")


@pytest.mark.parametrize(
    ("game", "ana", "bo", "sign"),
    [
        ("dancer", {"pray": "always"}, {}, "Ana prays"),
        ("dancer", {"weapons": [held("dancer", "Knife"), "Grenade"], "ranged": 3, "dexterity": 1}, {}, "Grenade"),
        ("excommunicatis", {"fate_points": 3}, {"zone": 1}, "Ana spends a fate point"),
        ("excommunicatis", {"weapons": [held("excommunicatis", "Revolver"), "Grenade"]}, {"zone": 1}, "Grenade"),
    ],
)
def test_one_switch_turns_off_what_players_really_do(game, ana, bo, sign):
    fighters = [ana | {"name": "Ana", "side": "party", "player": True}, bo, bo, bo]
    assert sign in log_of(trial_of(game, *fighters), 3)
    assert sign not in log_of(trial_of(game, *fighters, resourceful=False), 3)


def test_a_defence_is_made_when_it_pays():
    def chance(resourceful):
        fencer = {"side": "party", "player": True, "melee": 8, "weapons": [held("dancer", "Dura sword")]}
        brute = {"dexterity": 3, "melee": 9, "strength": 5, "weapons": [held("dancer", "Dura sword")]}
        return tally_of(trial_of("dancer", fencer, brute, distance="close", resourceful=resourceful), range(400)).chance

    assert chance(True) > chance(False) + 0.1


def test_a_grenade_is_thrown_once():
    ana = {"name": "Ana", "side": "party", "notice": 1, "weapons": ["Grenade"], "consequences": [20]}
    assert log_of(trial_of("excommunicatis", ana, *[{"zone": 2, "consequences": [20]}] * 2)).count("Grenade:") == 1


def test_a_side_concentrates_on_the_best_target_or_spreads():
    gunman = {"side": "party", "notice": 1, "weapons": [held("excommunicatis", "Revolver")]}
    foes = [{"name": "Bo", "consequences": [20]}, {"name": "Cy", "consequences": [19], "fight": 3}]

    def targets(**choices):
        told = log_of(trial_of("excommunicatis", gunman, gunman, *foes, **choices)).split(" | ")
        return [fact.split()[-1] for fact in told if " attacks " in fact][:2]

    assert (targets(), sorted(targets(spreading=frozenset({Side.PARTY})))) == (["Cy", "Cy"], ["Bo", "Cy"])


def test_spare_successes_leave_some_injured_or_dying():
    killer = {"ranged": 12, "weapons": [held("dancer", "Accelerator pistol")]}
    tally = tally_of(duel("dancer", {"hp": 1}, killer), range(200))
    assert tally.fates[ANYONE, DOWN] > tally.fates[ANYONE, "injured"] > tally.fates[ANYONE, "dying"] > 0


@pytest.mark.parametrize("game", TITLES)
def test_the_bad_fight_goes_worse_than_the_typical_one(game):
    trial = reading.read(four_against_six(game), 1, None)
    tally = tally_of(trial, range(60))
    course = {number: each for each, number in tally.examples.items()}
    assert course[tally.bad] > course[tally.typical]
    assert finish(trial.story(tally.bad))[1].rounds == course[tally.bad].rounds


@pytest.mark.parametrize("foes", [[{}, {}], [{"mob": 2}]], ids=["each", "mob"])
def test_what_if_finds_the_most_foes_that_leave_the_chance_wanted(foes):
    ana = {"side": "party", "fight": 3, "consequences": [2]}
    thugs = [{"name": "Thug", "fight": 1, "consequences": [], "stress_boxes": [1], **each} for each in foes]
    study = Study(trial_of("excommunicatis", ana, *thugs, resourceful=False))
    for _ in (*study.estimate(), *study.what_if("Thug", 0.5)):
        pass
    most, tried = study.most("Thug", 0.5), study.known("Thug")
    assert study.is_sharp and {1, 2, 3} <= tried.keys()
    assert tried[most].chance >= 0.5 > tried[most + 1].chance
