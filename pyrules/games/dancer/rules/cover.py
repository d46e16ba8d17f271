"""Cover. [Source] It counts only against shots: its penalty here, and its reduction in `armour`."""

from enum import StrEnum
from typing import TYPE_CHECKING

from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact
from pyrules.core.records import evolve
from pyrules.games.dancer.model.gear import PopOut
from pyrules.games.dancer.model.scenario import Action, DancerScenario
from pyrules.games.dancer.rules import shields
from pyrules.games.dancer.text.notes import Note, Rule

if TYPE_CHECKING:
    from pyrules.games.dancer.fight.state import Fighter, FightState

# [Source] Coming out to attack lowers the penalty to this, even from complete cover. [Ruling] It lowers a shield's too.
POP_OUT_PENALTY = {PopOut.QUICK: 3, PopOut.NORMAL: 2, PopOut.AIMED: 1}


class Material(StrEnum):
    """What cover is made of."""

    CLOTH = "cloth"
    FURNITURE = "furniture"
    STONE = "stone"


# [Source] The reduction goes by what cover is made of, however much it hides.
REDUCTION = {Material.CLOTH: 0, Material.FURNITURE: 1, Material.STONE: 2}


def check(scenario: DancerScenario) -> None:
    """[Source] Forbid a shot into complete cover. [Ruling] A blast reaches there."""
    if (
        not (scenario.is_melee or scenario.weapon.explodes)
        and scenario.cover.complete
        and scenario.cover.pop_out is None
    ):
        raise ImpossibleError("The target is in complete cover, and does not pop out.", "cover.complete", Rule.COVER)


def dice(scenario: DancerScenario) -> Fact:
    """[Source] Return the dice that a shot loses to cover or a shield."""
    cover = scenario.cover
    lost = shields.shot_dice(scenario.target, Fact(Note.COVER, -cover.penalty))
    if cover.pop_out and (cover.complete or -lost.amount > POP_OUT_PENALTY[cover.pop_out]):
        return Fact(Note.POPPING_OUT, -POP_OUT_PENALTY[cover.pop_out])
    return lost


def pop_out(state: "FightState", shooter: "Fighter", action: Action) -> None:
    """[Ruling] Expose a shooter until their next turn, by their slowest shot. Automatic fire counts as aimed."""
    shooter = state.now(shooter)
    if shooter.in_cover:
        shot = PopOut.AIMED if action.is_automatic else PopOut(action)
        slowest = min(shot, shooter.cover.pop_out or shot, key=POP_OUT_PENALTY.__getitem__)
        state.change(shooter, cover=evolve(shooter.cover, pop_out=slowest))


def start_turn(state: "FightState", fighter: "Fighter") -> None:
    """Put a fighter who popped out back behind their cover."""
    if fighter.cover.pop_out:
        state.change(fighter, cover=evolve(fighter.cover, pop_out=None))
