"""The extreme consequence."""

import pytest

from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.fight import turns
from pyrules.games.excommunicatis.rules.absorbing import Absorption, Out
from tests.fight.playing import Play

ADA = {"side": "party", "player": True, "consequences": [2], "aspects": ["Sworn knight", "Proud", "Quick"]}
EXTREME = Absorption(box=1, extreme=True)
NINE_STRESS = {"dice": [0] * 8}


def fight(**ada):
    return Play("excommunicatis", Rat={"notice": 3, "fight": 9}, Ada=ADA | ada).next()


def go_extreme(roll):
    roll = roll.absorb(Who.TARGET, EXTREME)
    assert "extreme consequence (8)" in str(roll.lines()[-1])
    return roll


def keys(play):
    return [each.key for each in play.offers(play.state, play["Ada"])]


def test_it_is_never_taken_unasked():
    assert fight().attack("Ada", **NINE_STRESS)["Ada"].out is Out.TAKEN_OUT


@pytest.mark.parametrize("figures", [{"player": False}, {"extreme": "used"}])
def test_only_a_player_has_it_and_only_once(figures):
    with pytest.raises(ImpossibleError):
        fight(**figures).attack("Ada", **NINE_STRESS, then=go_extreme)


def test_it_absorbs_eight_replaces_an_aspect_and_comes_back_at_a_major_milestone():
    play = fight().attack("Ada", **NINE_STRESS, then=go_extreme)
    assert (play["Ada"].out, play["Rat"].free_invokes) == (None, ("Ada's extreme consequence",))
    assert list(next(each for each in play.offers(play.state, play["Ada"]) if each.key == "name-extreme").among) == [
        1,
        2,
        3,
    ]
    play.move("name-extreme", 2, by="Ada", name="One leg").move("concede", by="Ada").do(turns.finish)
    assert (play["Ada"].aspects, play["Ada"].fate_points) == (("Sworn knight", "Proud", "One leg"), 2)
    assert not any(each.key.startswith("treat") for each in play.rules.care(play.state, play["Ada"]))

    def make(key):
        return lambda state: next(each for each in play.rules.party_moves(state) if each.key == key).do()

    assert not play.act(make("scenario"))["Ada"].may_take_extreme
    assert play.act(make("milestone"))["Ada"].may_take_extreme
    assert play["Ada"].aspects[2] == "One leg"


def test_it_can_undo_being_taken_out_by_harm():
    play = fight().harm("Ada", amount=9)
    assert play["Ada"].out
    play.move("absorb", 1, by="Ada")
    assert (play["Ada"].out, play["Ada"].used_boxes, play["Ada"].may_take_extreme) == (None, (1,), False)
    assert "absorb" not in keys(play)
    assert "absorb" not in keys(fight().harm("Ada", amount=13))
