"""The players' view holds what is listed, and nothing else."""

import attrs
import pytest

from pyrules.core.records import read_record, write_record
from pyrules.fight import party, roster, turns
from pyrules.rulesets import TITLES
from pyrules.table.messages import encode
from pyrules.table.view import players_view
from tests.fight.playing import Play, held

GUNS = {"dancer": "Vulcan pistol", "excommunicatis": "Assault rifle"}
#: Two foes who differ in every way that the players cannot see.
DISGUISES = {
    "dancer": ({"max_hp": 9, "ranged": 1}, {"max_hp": 40, "ranged": 5, "armour": "Heavy armour", "notes": "A spy"}),
    "excommunicatis": (
        {"shoot": 1, "stance": "speed"},
        {"shoot": 4, "stress_boxes": [4, 5], "aspects": ["A spy"], "fate_points": 3, "weak": ["fire"]},
    ),
}


def fight(game, *, hidden=False, **foe):
    play = Play(game)
    sheet = {"name": "Ada", "side": "party", "player": True, "weapons": [held(game, GUNS[game])]}
    play.fight.sheets.put("ada", read_record(play.game.characters().Character, sheet))
    play.do(party.enlist, play.fight.sheets.get("ada"), "ada")
    play.add("Rook", **{"weapons": [held(game, GUNS[game])], **foe})
    return play.overrule("Rook", hidden=hidden)


def tokens(play, **options):
    return {each.name: each for each in players_view(play.fight, **options).order}


@pytest.mark.parametrize("game", TITLES)
def test_a_line_up_shows_the_party_alone(game):
    play = fight(game)
    assert list(tokens(play)) == ["Ada"]
    assert "Rook" not in encode(players_view(play.fight))
    assert set(tokens(play.next())) == {"Ada", "Rook"}


@pytest.mark.parametrize("game", TITLES)
def test_foes_who_differ_only_in_secrets_look_the_same(game):
    one, other = (tokens(fight(game, **each).next())["Rook"] for each in DISGUISES[game])
    assert attrs.evolve(one, acts=False, is_next=False) == attrs.evolve(other, acts=False, is_next=False)
    assert (one.standing, one.health, one.percent) == ("unhurt", "", None)


@pytest.mark.parametrize("game", TITLES)
def test_a_foe_is_hurt_and_then_down_with_no_figure(game):
    play = fight(game).next()
    for amount, standing in ((1, "hurt"), (20, "down")):
        play.do(roster.deal_harm, [play["Rook"].id], attrs.evolve(play.rules.harm, amount=amount))
        view = players_view(play.fight)
        assert (tokens(play)["Rook"].standing, view.results[0]) == (standing, f"Rook is {standing}.")
    assert tokens(play)["Ada"].percent == 100
    assert tokens(play, shows_figures=True)["Rook"].percent == 0


@pytest.mark.parametrize("game", TITLES)
def test_an_ambusher_is_absent_until_the_gm_shows_them(game):
    play = fight(game, hidden=True).next()
    play.do(turns.give_turn, play["Rook"]).attack("Ada")
    view = players_view(play.fight)
    assert "Rook" not in encode(view)
    assert view.results[0].startswith("Someone unseen attacks Ada.")
    assert not any(each.acts for each in view.order)
    assert players_view(play.overrule("Rook", hidden=False).fight).results[0] == "Rook appears."
    assert "Rook" not in encode(players_view(play.overrule("Rook", hidden=True).fight))


def test_a_hidden_foe_does_not_hide_the_lines_about_a_longer_name():
    play = fight("dancer", hidden=True).add("Rook 12").next()
    play.do(turns.give_turn, play["Ada"]).attack("Rook 12")
    assert players_view(play.fight).results[0].startswith("Ada attacks Rook 12.")


def test_aspects_show_unless_they_are_on_someone_hidden():
    play = fight("excommunicatis", hidden=True).next()
    aspects = [{"name": "On fire"}, {"name": "Lurking", "fighter": play["Rook"].id}]
    scene = read_record(play.rules.scene, write_record(play.scene) | {"name": "The betrayal", "aspects": aspects})
    view = players_view(play.do(roster.overrule_scene, scene).fight)
    assert view.setting == ("Zones: Doorway – Hall – Gallery", "On fire, on the scene")
    assert not any(secret in encode(view) for secret in ("Lurking", "betrayal"))


@pytest.mark.parametrize("game", TITLES)
def test_undo_takes_back_the_public_line(game):
    play = fight(game).next()
    before = players_view(play.fight)
    play.do(roster.deal_harm, [play["Ada"].id], play.rules.harm)
    assert players_view(play.fight) != before
    play.fight.undo()
    assert players_view(play.fight) == before
