"""Dancer from round to round."""

import attrs

from pyrules.common.characters import in_hand, recast
from pyrules.contracts.fight import FightRules
from pyrules.games.dancer.fight import attacks, events, moves
from pyrules.games.dancer.fight.conditions import conditions
from pyrules.games.dancer.fight.events import Harm, deal
from pyrules.games.dancer.fight.state import Aim, Fighter, Scene, Strike, Table
from pyrules.games.dancer.model.character import Character
from pyrules.games.dancer.roll import AttackRoll, start
from pyrules.games.dancer.rules import actions, autofire, cover, grappling, healing, health, initiative, shields


class DancerRules(FightRules[Table, Fighter, Scene, Aim, Harm, AttackRoll]):
    table = Table
    fighter = Fighter
    scene = Scene
    harm = Harm()

    precedence = staticmethod(initiative.precedence)
    conditions = staticmethod(conditions)
    mishaps = staticmethod(events.mishaps)
    scene_moves = staticmethod(events.scene_moves)
    moves = staticmethod(moves.moves)
    deal = staticmethod(deal)
    triggered_aim = staticmethod(attacks.triggered_aim)
    hindrance = staticmethod(attacks.hindrance)
    scenario = staticmethod(attacks.scenario)
    apply = staticmethod(attacks.apply)

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.is_down

    def entering(self, fighter: Fighter) -> Fighter:
        return attrs.evolve(fighter, aim=Aim(weapon=in_hand(fighter.weapons)))

    def leaving(self, fighter: Fighter) -> Character:
        """The character once they have got up, picked up what they dropped, and reloaded."""
        if fighter.disarmed and in_hand(fighter.weapons) is None:
            fighter = fighter.holding(fighter.dropped)
        weapons = tuple(each.reloaded() for each in fighter.weapons)
        return recast(
            fighter, Character, weapons=weapons, prone=False, grappled=False, disarmed=False, stunned=0, unaware=False
        )

    def roll(self, table: Table, strike: Strike) -> AttackRoll:
        return start(attacks.scenario(table, strike))

    def settle(self, table: Table) -> None:
        for rule in (health.settle, grappling.settle, autofire.settle, shields.settle):
            rule(table)
        if table.scene.round:
            initiative.settle(table)

    def start_round(self, table: Table) -> None:
        if table.scene.round > 1:
            healing.pass_time(table, 1)
        for fighter in list(table.fighters.values()):
            actions.start_round(table, fighter)
            initiative.start_round(table, fighter)

    def start_turn(self, table: Table, fighter: Fighter) -> None:
        cover.start_turn(table, fighter)
        autofire.start_turn(table, fighter)


RULES = DancerRules()
