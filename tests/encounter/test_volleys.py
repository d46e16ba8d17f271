"""Several strikes as one action."""

import pytest

from pyrules.encounter import volleys
from pyrules.rulesets import TITLES
from tests.encounter.playing import Play, held

PLAYER = {"side": "party", "player": True}
FIRST = {"dancer": {"dexterity": 5}, "excommunicatis": {"notice": 5}}


def thugs(game, weapon, hero=None, **figures):
    return Play(game, Ada=PLAYER | (hero or {})).add("Thug", 3, **FIRST[game], weapons=[weapon], **figures).next()


def attack_together(play):
    return play.do(volleys.play, volleys.batch(play.rules, play.table, play.strike("Ada")))


@pytest.mark.parametrize("game", TITLES)
def test_only_copies_with_the_same_arms_that_have_yet_to_act_are_alike(game):
    play = thugs(game, held(game, "Knife")).add("Thug", weapons=[held(game, "Sword")])
    first = play.acting.name
    alike = [each.name for each in volleys.alike(play.rules, play.next().table, play.acting)]
    assert sorted([first, *alike]) == ["Thug 1", "Thug 2", "Thug 3"]


def test_each_of_a_batch_gets_ready_by_itself():
    play = thugs("dancer", held("dancer", "Vulcan pistol", held=False), {"max_hp": 99})
    said = play.do(volleys.play, volleys.batch(play.rules, play.table, play.strike("Ada", weapon=0))).said
    assert (said.count("draws the Vulcan pistol"), said.count(" attacks Ada"), play.acting.name) == (3, 3, "Ada")


def test_those_whose_target_has_fallen_keep_their_turn():
    play = thugs(
        "excommunicatis", held("excommunicatis", "Revolver"), {"stress_boxes": [], "consequences": []}, shoot=12
    )
    assert attack_together(play).said.count("waits: Ada is already down.") == 2
    assert (play.scene.round, play.acting.name, play.acting.acted) == (1, "Thug 2", False)


def test_those_who_need_a_choice_are_left_to_the_gm_unchanged():
    play = thugs("dancer", held("dancer", "Vulcan pistol"), {"max_hp": 99})
    last = play.order[2]
    before = play.overrule(last, weapons=[held("dancer", "Vulcan pistol", uses=0)])[last]
    assert f"{last} waits: The Vulcan pistol is used up" in attack_together(play).said
    assert (play.acting.name, play.acting.points) == (last, before.points)
