"""Dancer from round to round."""

import attrs

from pyrules.common.characters import holding_only, in_hand, recast
from pyrules.contracts.fight import Rules
from pyrules.games.dancer.action_points import POINTS_A_ROUND
from pyrules.games.dancer.fight import attacks, events, grapples, health, initiative, moves, suppression
from pyrules.games.dancer.fight.conditions import conditions
from pyrules.games.dancer.fight.harm import Harm, deal
from pyrules.games.dancer.fight.state import Aim, Fighter, Scene, Table
from pyrules.games.dancer.model.character import Character
from pyrules.games.dancer.model.scenario import MAX_POINTS, ShieldUse


class DancerRules(Rules[Fighter, Scene]):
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
        """They get up, pick up what they dropped, and reload."""
        weapons = tuple(attrs.evolve(each, fired=0, empty=False, jammed=False) for each in fighter.weapons)
        if fighter.disarmed and in_hand(weapons) is None:
            weapons = holding_only(weapons, fighter.dropped)
        return recast(
            fighter, Character, weapons=weapons, prone=False, grappled=False, disarmed=False, stunned=0, unaware=False
        )

    def settle(self, table: Table) -> None:
        health.settle(table)
        grapples.settle(table)
        suppression.settle(table)
        for fighter in [each for each in table.fighters.values() if each.shield and not each.shield_use]:
            # A shield is used one way at a time, so it starts the way that suits the weapon.
            weapon = fighter.carried(in_hand(fighter.weapons))
            table.change(fighter, shield_use=ShieldUse.COVER if weapon and not weapon.is_melee else ShieldUse.ACTIVE)
        if table.scene.round:
            initiative.settle_ties(table)

    def start_round(self, table: Table) -> None:
        if table.scene.round > 1:
            health.pass_time(table, 1)
        for fighter in list(table.fighters.values()):
            table.change(
                fighter,
                points=0 if fighter.stunned else POINTS_A_ROUND,
                dazed=fighter.stunned > 0,
                stunned=max(0, fighter.stunned - 1),
                raised=min(MAX_POINTS, fighter.raised + fighter.raising),
                raising=0,
            )

    def start_turn(self, table: Table, fighter: Fighter) -> None:
        table.change(fighter, cover=attrs.evolve(fighter.cover, pop_out=None), burst=())
        suppression.start_turn(table, fighter)


RULES = DancerRules()
