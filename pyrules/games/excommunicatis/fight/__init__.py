"""Excommunicatis from round to round."""

from collections.abc import Iterator
from fractions import Fraction

from pyrules.common.characters import in_hand
from pyrules.contracts.fight import FightRules, Skill
from pyrules.core.records import JsonObject, evolve
from pyrules.games.excommunicatis.fight import attacks, downtime, moves, sheet
from pyrules.games.excommunicatis.fight.conditions import conditions
from pyrules.games.excommunicatis.fight.harm import Harm, deal
from pyrules.games.excommunicatis.fight.skills import Skills
from pyrules.games.excommunicatis.fight.state import Aim, Fighter, FightState, Scene
from pyrules.games.excommunicatis.model.gear import Cover
from pyrules.games.excommunicatis.roll import Exchange
from pyrules.games.excommunicatis.rules import (
    aspects,
    invokes,
    melee,
    recovery,
    reloading,
    suppressing_fire,
    turns,
    zones,
)


class ExcommunicatisRules(FightRules[FightState, Fighter, Scene, Aim, Harm, Exchange]):
    """Excommunicatis's rules for whole fights."""

    state = FightState
    fighter = Fighter
    scene = Scene
    harm = Harm()
    place = ("zone", "cover", "hidden")
    lasting = ("gm_points_due",)

    precedence = staticmethod(turns.precedence)
    leaving = staticmethod(recovery.leaving)
    conditions = staticmethod(conditions)
    mishaps = staticmethod(moves.mishaps)
    scene_moves = staticmethod(moves.scene_moves)
    moves = staticmethod(moves.moves)
    scene_changed = staticmethod(zones.follow_edited_zones)
    groups = staticmethod(zones.groups)
    deal = staticmethod(deal)
    aim_for = staticmethod(attacks.aim_for)
    spread = staticmethod(attacks.spread)
    replies = staticmethod(attacks.replies)
    secrets = staticmethod(attacks.secrets)
    triggered_aim = staticmethod(attacks.triggered_aim)
    hindrance = staticmethod(attacks.hindrance)
    scenario = staticmethod(attacks.scenario)
    roll = staticmethod(attacks.roll)
    apply = staticmethod(attacks.apply)
    foresee = staticmethod(attacks.foresee)
    ailments = staticmethod(downtime.ailments)
    party_moves = staticmethod(downtime.party_moves)
    solo_attacks = staticmethod(sheet.solo_attacks)
    sheet_moves = staticmethod(sheet.sheet_moves)
    care = staticmethod(downtime.care)

    def skills(self, state: FightState, me: Fighter) -> Iterator[Skill]:
        return Skills(state).skills(me)

    def is_out(self, fighter: Fighter) -> bool:
        return fighter.out is not None

    def health_left(self, fighter: Fighter) -> Fraction:
        """Return the share that is left of all they could absorb, plus the point that takes them out.

        A mob counts every member.
        """
        whole = 1 + sum(fighter.all_boxes) + sum(fighter.all_consequences)
        left = 1 + sum(fighter.stress_boxes) + sum(fighter.consequences) + whole * (fighter.mob - 1)
        return Fraction(0 if fighter.out else left, whole * (fighter.mob + fighter.fallen))

    def visible(self, state: FightState, foe: Fighter) -> JsonObject:
        seen: JsonObject = {key: getattr(foe, key) for key in ("zone", "out", "defending")}
        if melee.has_picked_stance(state, foe):  # It was shown with the dice.
            seen |= {"stance": foe.stance, "stance_picked": foe.stance_picked}
        # That they are in cover shows, but not how good it is.
        return seen | {"cover": Cover(tn=int(bool(foe.cover.tn or foe.cover.armour or foe.cover.complete)))}

    def forget_absent(self, state: FightState) -> None:
        state.set(aspects=tuple(each for each in state.scene.aspects if each.fighter in (0, *state.fighters)))

    def health_in_words(self, fighter: Fighter) -> str:
        boxes = f"{len(fighter.stress_boxes)}/{len(fighter.all_boxes)} boxes"
        return f"{boxes} · {len(fighter.consequences)}/{len(fighter.all_consequences)} slots"

    def place_in_words(self, state: FightState, fighter: Fighter) -> str:
        return state.scene.zone_name(fighter.zone)

    def setting(self, state: FightState) -> Iterator[str]:
        yield f"Zones: {' – '.join(state.scene.zones)}"
        for aspect in state.scene.aspects:
            if not aspect.fighter:  # Those are among a fighter's conditions.
                yield f"{aspect.name}, on {aspects.place_of(state, aspect)}"

    def entering(self, fighter: Fighter) -> Fighter:
        return evolve(
            fighter, aim=Aim(weapon=in_hand(fighter.weapons)), old_consequences=len(fighter.used_consequences)
        )

    def settle(self, state: FightState) -> None:
        aspects.clear_away(state)
        if state.is_over:
            invokes.reset_gm_pool(state)
        for each in list(state.fighters.values()):
            if state.scene.suppressions:
                suppressing_fire.end_if_unarmed(state, each)
            if each.out and (each.defending or each.reloading is not None):
                state.change(each, defending=False, reloading=None)

    def start_round(self, state: FightState) -> None:
        if state.scene.round == 1:
            invokes.reset_gm_pool(state)
            for each in list(state.fighters.values()):
                state.change(each, old_consequences=len(each.used_consequences))

    def start_turn(self, state: FightState, fighter: Fighter) -> None:
        reloading.finish_reload(state, state.change(fighter, acted=False, moved=False, defending=False))


RULES = ExcommunicatisRules()
