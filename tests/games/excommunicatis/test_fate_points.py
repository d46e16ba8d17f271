"""The GM's pool of fate points."""

from pyrules.contracts.rolling import Who
from pyrules.fight import turns
from tests.fight.playing import Play

PLAYER = {"side": "party", "player": True, "fate_points": 1}


def fight(**rat):
    return Play("excommunicatis", Rat={"notice": 3, **rat}, Ada=PLAYER, Bo=PLAYER, Ally={"side": "party"}).next()


def invoking(times):
    def invoke(roll):
        for _ in range(times):
            roll = roll.invoke_bonus(Who.ATTACKER)
        assert not roll.may_invoke(Who.ATTACKER)
        return roll

    return invoke


def test_an_npc_spends_their_own_points_and_then_one_for_each_player():
    play = fight(fate_points=1)
    assert play.scene.gm_points == 2
    play.attack("Ada", then=invoking(3))
    assert (play["Rat"].fate_points, play.scene.gm_points, play["Ada"].fate_points) == (0, 0, 1)
    assert play.do(turns.finish).scene.gm_points == 2


def test_the_pool_is_not_for_players_nor_for_one_npc_against_another():
    play = fight()
    assert not play.rules.roll(play.state, play.strike("Ally")).may_invoke(Who.ATTACKER)
    assert play.next().attack("Rat", then=invoking(1)).scene.gm_points == 2


def test_points_from_conceding_carry_into_the_next_fight_and_no_further():
    play = fight().move("suffer", 2, by="Rat").move("concede", by="Rat")
    assert (play["Rat"].fate_points, play.scene.gm_points) == (0, 2)
    assert play.do(turns.finish).add("Rook").next().scene.gm_points == 4
    assert play.do(turns.finish).add("Rook").next().scene.gm_points == 2
