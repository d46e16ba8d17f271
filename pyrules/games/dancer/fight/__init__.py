"""Dancer from round to round."""

from collections.abc import Iterator
from fractions import Fraction

import attrs

from pyrules.common.characters import recast
from pyrules.contracts.fight import FightRules, Skill
from pyrules.core.records import JsonObject
from pyrules.games.dancer.fight import attacks, events, first_aid, moves, sheet
from pyrules.games.dancer.fight.conditions import conditions
from pyrules.games.dancer.fight.events import Harm, deal
from pyrules.games.dancer.fight.skills import Skills
from pyrules.games.dancer.fight.state import Aim, Fighter, FightState, Scene
from pyrules.games.dancer.model.character import Character
from pyrules.games.dancer.model.gear import Cover
from pyrules.games.dancer.roll import AttackRoll, Throw
from pyrules.games.dancer.rules import (
    actions,
    autofire,
    cover,
    grappling,
    healing,
    health,
    initiative,
    overwatch,
)


class DancerRules(FightRules[FightState, Fighter, Scene, Aim, Harm, AttackRoll | Throw]):
    """Dancer's rules for whole fights."""

    state = FightState
    fighter = Fighter
    scene = Scene
    harm = Harm()
    lasting = ("darkness",)

    precedence = staticmethod(initiative.precedence)
    conditions = staticmethod(conditions)
    mishaps = staticmethod(events.mishaps)
    scene_moves = staticmethod(events.scene_moves)
    interruptions = staticmethod(moves.interruptions)
    moves = staticmethod(moves.moves)
    deal = staticmethod(deal)
    aim_at = staticmethod(attacks.aim_at)
    aim_for = staticmethod(attacks.aim_for)
    triggered_aim = staticmethod(attacks.triggered_aim)
    spread = staticmethod(attacks.spread)
    replies = staticmethod(attacks.replies)
    hindrance = staticmethod(attacks.hindrance)
    scenario = staticmethod(attacks.scenario)
    scenario_for_advice = staticmethod(attacks.scenario_for_advice)
    roll = staticmethod(attacks.roll)
    apply = staticmethod(attacks.apply)
    foresee = staticmethod(attacks.foresee)
    ailments = staticmethod(events.ailments)
    party_moves = staticmethod(events.party_moves)
    solo_attacks = staticmethod(sheet.solo_attacks)
    sheet_moves = staticmethod(sheet.sheet_moves)
    care = staticmethod(first_aid.care)

    def skills(self, state: FightState, me: Fighter) -> Iterator[Skill]:
        return Skills(state).skills(me)

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.is_down

    def health_left(self, fighter: Fighter) -> Fraction:
        if fighter.is_down:
            return Fraction(0)
        body = Fraction(fighter.hit_points, fighter.full_hit_points)
        return min(body, Fraction(fighter.mind_points, fighter.full_mind_points))

    def visible(self, state: FightState, foe: Fighter) -> JsonObject:
        seen: JsonObject = {key: getattr(foe, key) for key in ("prone", "grappled", "holder", "disarmed", "dead")}
        # That they are down or in cover shows, but not their points or how good the cover is.
        return seen | {"hp": 0 if foe.is_down else None, "cover": Cover(dr=int(foe.in_cover))}

    def health_in_words(self, fighter: Fighter) -> str:
        body = f"HP {fighter.hit_points}/{fighter.full_hit_points}"
        return f"{body} · MP {fighter.mind_points}/{fighter.full_mind_points}"

    def entering(self, fighter: Fighter) -> Fighter:
        return attrs.evolve(fighter, aim=Aim(weapon=fighter.in_hand))

    def leaving(self, fighter: Fighter) -> Character:
        """Return the character once they have got up, picked up what they dropped, and reloaded."""
        if fighter.disarmed and fighter.in_hand is None:
            fighter = fighter.holding(fighter.dropped)
        weapons = tuple(each.reloaded() for each in fighter.weapons)
        return recast(
            fighter, Character, weapons=weapons, prone=False, grappled=False, disarmed=False, stunned=0, unaware=False
        )

    def settle(self, state: FightState) -> None:
        for rule in (health.settle, grappling.settle, autofire.settle, overwatch.settle):
            rule(state)
        if state.scene.round:
            initiative.settle(state)

    def start_round(self, state: FightState) -> None:
        if state.scene.round > 1:
            healing.pass_time(state, 1)
        for fighter in list(state.fighters.values()):
            actions.start_round(state, fighter)
            initiative.start_round(state, fighter)

    def start_turn(self, state: FightState, fighter: Fighter) -> None:
        cover.start_turn(state, fighter)
        autofire.start_turn(state, fighter)


RULES = DancerRules()
