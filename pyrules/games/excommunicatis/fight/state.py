"""What an Excommunicatis fight keeps track of."""

from typing import Annotated, Self

import attrs

from pyrules.common.characters import with_item
from pyrules.contracts import fight
from pyrules.contracts.fight import Count, FighterId, WeaponPlace, changer, setter
from pyrules.core.errors import MalformedError
from pyrules.core.fields import Choice, Flag, Many, Maybe, Signed, Text, Whole
from pyrules.core.records import Part, Record, evolve, missing_slots
from pyrules.games.excommunicatis.model import presets
from pyrules.games.excommunicatis.model.character import MAX_ZONES, Carried, Character
from pyrules.games.excommunicatis.model.gear import Cover, Mode, Stance
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS, Fire, Grip, Rulings
from pyrules.games.excommunicatis.rules.absorbing import Out
from pyrules.games.excommunicatis.rules.aspects import MAX_ASPECTS, Aspect
from pyrules.games.excommunicatis.rules.invokes import Payment


@attrs.frozen(kw_only=True)
class Aim(fight.Aim):
    """The attack that an Excommunicatis fighter means to make."""

    mode: Annotated[Mode | None, Maybe(Choice("Firing mode", Mode), "The weapon's own")] = None
    fire: Annotated[Fire, Choice("Fire", Fire)] = Fire.NORMAL
    zones: Annotated[int | None, Maybe(Whole("Zones away"), "By zone")] = None
    tn: Annotated[int | None, Maybe(Signed("Difficulty"), "Defender rolls")] = None
    modifier: Annotated[int, Signed("Modifier")] = 0
    stance: Annotated[Stance | None, Maybe(Choice("Stance", Stance), "Secret")] = None
    target_stance: Annotated[Stance | None, Maybe(Choice("Target's stance", Stance), "Secret")] = None
    grip: Annotated[Grip | None, Maybe(Choice("Grip", Grip), "As on the sheet")] = None
    payment: Annotated[
        Payment, Choice("Invokes are paid with", Payment, hint="Cheapest: boosts, free invokes, then fate points")
    ] = Payment.CHEAPEST

    def turned_on(self, target: int) -> Self:
        return self if target == self.target else evolve(self, target=target, zones=None, target_stance=None)

    def armed_with(self, weapon: int | None) -> Self:
        """Return the aim with another weapon, and without the mode, fire and grip, which that one may lack."""
        return evolve(self, weapon=weapon, mode=None, fire=Fire.NORMAL, grip=None)


@attrs.frozen(kw_only=True)
class AbsorbedHarm(Record):
    """Stress that came from no attack, and the way that it was absorbed."""

    round: Count = 0
    stress: Count = 0
    box: Annotated[int, Whole("Stress box")] = 0
    consequences: Annotated[tuple[int, ...], Many(Whole("Consequences"))] = ()


class _Slotted(Character, fight.Fighter):
    __slots__ = missing_slots(Character, fight.Fighter)


@attrs.frozen(kw_only=True)
class Fighter(_Slotted):
    """An Excommunicatis character in a fight."""

    aim: Annotated[Aim, Part("Last attack", Aim)] = Aim()
    cover: Annotated[Cover, Part("Cover", Cover, presets.COVERS)] = Cover()
    out: Annotated[Out | None, Maybe(Choice("Out of the fight", Out), "No")] = None
    boosts: Annotated[int, Whole("Boosts", high=MAX_POINTS)] = 0
    # An aspect's name for each free invoke on it.
    free_invokes: Annotated[tuple[str, ...], Many(Text("Free invokes"), MAX_POINTS)] = ()
    fate_points_due: Annotated[int, Whole("Fate points due after the fight", high=MAX_POINTS)] = 0
    failed_reloads: Annotated[int, Whole("Failed reload rolls", high=MAX_POINTS)] = 0
    initiative: Annotated[int | None, Maybe(Signed("Turn order, if not by Notice"), "Notice")] = None
    acted: Annotated[bool, Flag("Has used this turn's action")] = False
    moved: Annotated[bool, Flag("Has used this turn's free move")] = False
    defending: Annotated[bool, Flag("Full defence")] = False
    # The weapon whose reload also takes their next turn.
    reloading: WeaponPlace = None
    # The last stress that they took, if it was harm: the way to absorb it can still be changed.
    harmed: Annotated[AbsorbedHarm | None, Maybe(Part("Last harm", AbsorbedHarm))] = None
    # How many of a mob have been taken out.
    fallen: Count = 0
    # How many consequences they brought into this fight.
    old_consequences: Count = 0
    took_extreme: Annotated[bool, Flag("Took an extreme consequence in this fight")] = False
    # The last round in which each happened.
    quick_reloaded: Count = 0
    stance_picked: Count = 0
    aligned: Count = 0
    autofired: Count = 0
    autofired_at: FighterId = 0

    def carried(self, place: int | None) -> Carried | None:
        """Return the weapon at that place, or None."""
        return self.weapons[place] if place is not None and place < len(self.weapons) else None


@attrs.frozen(kw_only=True)
class Scene(fight.Scene):
    """All of an Excommunicatis fight but its fighters."""

    zones: Annotated[tuple[str, ...], Many(Text("Zones", hint="In a row, with commas between"), MAX_ZONES)] = (
        "Doorway",
        "Hall",
        "Gallery",
    )
    aspects: Annotated[tuple[Aspect, ...], Many(Part("Aspects", Aspect), MAX_ASPECTS)] = ()
    gm_points: Annotated[int, Whole("The GM's fate points", high=MAX_POINTS)] = 0
    gm_points_due: Annotated[int, Whole("The GM's fate points for the next fight", high=MAX_POINTS)] = 0

    def __attrs_post_init__(self) -> None:
        if not self.zones:
            raise MalformedError("name at least one", "zones")

    def zone_name(self, zone: int) -> str:
        """Return the name of the zone at that place in the row."""
        return self.zones[zone] if zone < len(self.zones) else f"Zone {zone + 1}"


class FightState(fight.FightState[Fighter, Scene]):
    """A working copy of an Excommunicatis fight."""

    rulings: Rulings
    change = changer(Fighter, Scene)
    set = setter(Fighter, Scene)

    def put_weapon(self, me: Fighter, place: int, weapon: Carried) -> None:
        """Replace the fighter's weapon at that place."""
        self.change(me, weapons=with_item(self.now(me).weapons, place, weapon))


Strike = fight.Strike[Fighter, Aim]
