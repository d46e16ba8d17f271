"""Excommunicatis from round to round."""

import attrs

from pyrules.common.characters import in_hand, recast
from pyrules.contracts.fight import Rules
from pyrules.games.excommunicatis.fight import attacks, guns, moves, stress, zones
from pyrules.games.excommunicatis.fight.conditions import conditions
from pyrules.games.excommunicatis.fight.state import Aim, Fighter, Scene, Table
from pyrules.games.excommunicatis.model.character import Character


class ExcommunicatisRules(Rules[Fighter, Scene]):
    fighter = Fighter
    scene = Scene
    harm = stress.Harm()

    conditions = staticmethod(conditions)
    mishaps = staticmethod(moves.mishaps)
    moves = staticmethod(moves.moves)
    scene_changed = staticmethod(zones.follow_row)
    deal = staticmethod(stress.deal)
    triggered_aim = staticmethod(attacks.triggered_aim)
    hindrance = staticmethod(attacks.hindrance)
    scenario = staticmethod(attacks.scenario)
    limited = staticmethod(attacks.limited)
    apply = staticmethod(attacks.apply)

    def precedence(self, fighter: Fighter) -> tuple[int, int, int]:
        return fighter.notice if fighter.initiative is None else fighter.initiative, fighter.athletics, fighter.physique

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.out is not None

    def entering(self, fighter: Fighter) -> Fighter:
        return attrs.evolve(
            fighter, aim=Aim(weapon=in_hand(fighter.weapons)), old_consequences=len(fighter.used_consequences)
        )

    def leaving(self, fighter: Fighter) -> Character:
        loaded = tuple(attrs.evolve(weapon, empty=False) for weapon in fighter.weapons)
        return recast(fighter.unstressed(), Character, suppressed=False, weapons=loaded, zone=0)

    def settle(self, table: Table) -> None:
        for each in list(table.fighters.values()):
            guns.end_unarmed_suppression(table, each)
            if each.out and (each.defending or each.reloading is not None):
                table.change(each, defending=False, reloading=None)

    def start_round(self, table: Table) -> None:
        if table.scene.round == 1:
            for each in list(table.fighters.values()):
                table.change(each, old_consequences=len(each.used_consequences))

    def start_turn(self, table: Table, fighter: Fighter) -> None:
        guns.finish_reload(table, table.change(fighter, acted=False, moved=False, defending=False))


RULES = ExcommunicatisRules()
