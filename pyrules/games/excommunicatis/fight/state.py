"""What an Excommunicatis fight keeps track of."""

from enum import StrEnum
from typing import Annotated, Self

import attrs

from pyrules.contracts import fight
from pyrules.contracts.fight import Count, FighterId, Suppression, WeaponPlace
from pyrules.core.errors import ImpossibleError, MalformedError
from pyrules.core.fields import Choice, Flag, Many, Maybe, Signed, Text, Whole
from pyrules.core.records import Part, Record
from pyrules.games.excommunicatis.model import presets
from pyrules.games.excommunicatis.model.character import MAX_POINTS, MAX_ZONES, Carried, Character
from pyrules.games.excommunicatis.model.gear import Cover, Mode, Stance
from pyrules.games.excommunicatis.model.scenario import Fire


class Out(StrEnum):
    TAKEN_OUT = "taken out"
    CONCEDED = "conceded"


class Payment(StrEnum):
    CHEAPEST = "cheapest"
    FATE_POINTS = "fate points"


@attrs.frozen(kw_only=True)
class Aim(fight.Aim):
    mode: Annotated[Mode | None, Maybe(Choice("Firing mode", Mode), "First")] = None
    fire: Annotated[Fire, Choice("Fire", Fire)] = Fire.NORMAL
    zones: Annotated[int | None, Maybe(Whole("Zones away"), "By zone")] = None
    tn: Annotated[int | None, Maybe(Signed("Fixed TN"), "Rolled")] = None
    modifier: Annotated[int, Signed("Other bonus")] = 0
    stance: Annotated[Stance | None, Maybe(Choice("Stance", Stance), "Same")] = None
    target_stance: Annotated[Stance | None, Maybe(Choice("Target's stance", Stance), "Same")] = None
    payment: Annotated[
        Payment, Choice("Invokes are paid with", Payment, hint="Cheapest: boosts, free invokes, then fate points")
    ] = Payment.CHEAPEST

    def turned_on(self, target: int) -> Self:
        return self if target == self.target else attrs.evolve(self, target=target, zones=None, target_stance=None)

    def armed_with(self, weapon: int | None) -> Self:
        """What suited the last weapon may be impossible with this one."""
        return attrs.evolve(self, weapon=weapon, mode=None, fire=Fire.NORMAL)


@attrs.frozen(kw_only=True)
class Harmed(Record):
    """Stress that came from no attack, and the way that it was absorbed."""

    round: Count = 0
    stress: Count = 0
    box: Annotated[int, Whole("Stress box")] = 0
    consequences: Annotated[tuple[int, ...], Many(Whole("Consequences"))] = ()


@attrs.frozen(kw_only=True)
class Fighter(Character, fight.Fighter):
    aim: Annotated[Aim, Part("Last attack", Aim)] = Aim()
    cover: Annotated[Cover, Part("Cover", Cover, presets.COVERS)] = Cover()
    out: Annotated[Out | None, Maybe(Choice("Out of the fight", Out), "No")] = None
    boosts: Annotated[int, Whole("Boosts", high=MAX_POINTS)] = 0
    # An aspect's name for each free invoke on it.
    free_invokes: Annotated[tuple[str, ...], Many(Text("Free invokes"), MAX_POINTS)] = ()
    failed_reloads: Annotated[int, Whole("Failed reload rolls", high=MAX_POINTS)] = 0
    initiative: Annotated[int | None, Maybe(Signed("Turn order value"), "Notice")] = None
    acted: Annotated[bool, Flag("Has used this turn's action")] = False
    moved: Annotated[bool, Flag("Has used this turn's free move")] = False
    defending: Annotated[bool, Flag("Full defence")] = False
    # The weapon whose reload also takes their next turn.
    reloading: WeaponPlace = None
    # The last stress that they took, if it was harm: the way to absorb it can still be changed.
    harmed: Annotated[Harmed | None, Maybe(Part("Last harm", Harmed))] = None
    # How many consequences they brought into this fight.
    old_consequences: Count = 0
    # The last round in which each happened.
    quick_reloaded: Count = 0
    stance_picked: Count = 0
    aligned: Count = 0
    autofired: Count = 0
    autofired_at: FighterId = 0

    def carried(self, place: int | None) -> Carried | None:
        return self.weapons[place] if place is not None and place < len(self.weapons) else None


@attrs.frozen(kw_only=True)
class Scene(fight.Scene):
    zones: Annotated[tuple[str, ...], Many(Text("Zones", hint="In a row, with commas between"), MAX_ZONES)] = (
        "Doorway",
        "Hall",
        "Gallery",
    )

    def __attrs_post_init__(self) -> None:
        if not self.zones:
            raise MalformedError("name at least one", "zones")

    def zone_name(self, zone: int) -> str:
        return self.zones[zone] if zone < len(self.zones) else f"Zone {zone + 1}"


#: What a move costs: the turn, or nothing.
ACTION = "action"
FREE = "free"

Table = fight.Table[Fighter, Scene]


def suppressing(table: Table, fighter: Fighter) -> list[Suppression]:
    """The fire that the fighter is under: on them, or on their zone from another side."""
    return [
        fire
        for fire in table.scene.suppressions
        if fighter.id in fire.area
        or (fire.zone == fighter.zone and table.fighters[fire.shooter].side is not fighter.side)
    ]


def provoke(table: Table, fighter: Fighter, returning: Suppression | None = None) -> None:
    """Anything but defending or returning suppressing fire draws one attack from each suppressor."""
    fighter = table.now(fighter)
    for fire in suppressing(table, fighter):
        shooter = table.fighters[fire.shooter]
        if not (fighter.id in fire.drawn or fighter.out or shooter.out or returning in suppressing(table, shooter)):
            table.draw_fire(fire, fighter)


def use_action(table: Table, fighter: Fighter) -> None:
    """Between fights there are no turns, and nothing uses one."""
    if table.scene.round:
        if table.now(fighter).acted:
            raise ImpossibleError(f"{fighter.name} has used this turn's action.")
        table.change(fighter, acted=True)
