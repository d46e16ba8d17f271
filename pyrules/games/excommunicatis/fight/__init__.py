"""Excommunicatis from round to round."""

import attrs

from pyrules.common.characters import in_hand
from pyrules.contracts.fight import FightRules
from pyrules.games.excommunicatis.fight import attacks, moves
from pyrules.games.excommunicatis.fight.conditions import conditions
from pyrules.games.excommunicatis.fight.harm import Harm, deal
from pyrules.games.excommunicatis.fight.state import Aim, Fighter, Scene, Table
from pyrules.games.excommunicatis.roll import Exchange
from pyrules.games.excommunicatis.rules import conceding, reloading, suppressing_fire, turns, zones


class ExcommunicatisRules(FightRules[Table, Fighter, Scene, Aim, Harm, Exchange]):
    table = Table
    fighter = Fighter
    scene = Scene
    harm = Harm()

    precedence = staticmethod(turns.precedence)
    leaving = staticmethod(conceding.leaving)
    conditions = staticmethod(conditions)
    mishaps = staticmethod(moves.mishaps)
    moves = staticmethod(moves.moves)
    scene_changed = staticmethod(zones.follow_row)
    deal = staticmethod(deal)
    triggered_aim = staticmethod(attacks.triggered_aim)
    hindrance = staticmethod(attacks.hindrance)
    scenario = staticmethod(attacks.scenario)
    roll = staticmethod(attacks.roll)
    apply = staticmethod(attacks.apply)

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.out is not None

    def entering(self, fighter: Fighter) -> Fighter:
        return attrs.evolve(
            fighter, aim=Aim(weapon=in_hand(fighter.weapons)), old_consequences=len(fighter.used_consequences)
        )

    def settle(self, table: Table) -> None:
        for each in list(table.fighters.values()):
            suppressing_fire.end_if_unarmed(table, each)
            if each.out and (each.defending or each.reloading is not None):
                table.change(each, defending=False, reloading=None)

    def start_round(self, table: Table) -> None:
        if table.scene.round == 1:
            for each in list(table.fighters.values()):
                table.change(each, old_consequences=len(each.used_consequences))

    def start_turn(self, table: Table, fighter: Fighter) -> None:
        reloading.finish_reload(table, table.change(fighter, acted=False, moved=False, defending=False))


RULES = ExcommunicatisRules()
