"""What a Dancer fight keeps track of."""

from typing import Annotated, Self

import attrs

from pyrules.common.characters import in_hand, recast
from pyrules.contracts import fight
from pyrules.contracts.fight import MAX_FIGHTERS, FighterId, WeaponPlace, changer, setter
from pyrules.core.facts import counted
from pyrules.core.fields import Choice, Flag, Many, Signed, Text, Whole
from pyrules.core.records import Part, Record, evolve, missing_slots
from pyrules.games.dancer.model import presets
from pyrules.games.dancer.model.character import Carried, Character
from pyrules.games.dancer.model.gear import Cover, Range
from pyrules.games.dancer.model.scenario import (
    BARE_HANDS,
    MAX_POINTS,
    Action,
    AttackOptions,
    DefencePlan,
    Rulings,
    with_attack,
)
from pyrules.games.dancer.rules.actions import POINTS_A_ROUND, can_afford

NO_COVER = Cover()
_HANDS = recast(BARE_HANDS, Carried)
_MAX_ROLL_OFFS = 100


@attrs.frozen(kw_only=True)
class Aim(fight.Aim):
    """The attack that a Dancer fighter means to make."""

    attack: Annotated[AttackOptions, Part("Attack", AttackOptions)] = AttackOptions()
    modifier: Annotated[int, Signed("Modifier")] = 0

    def turned_on(self, target: int) -> Self:
        """Return the aim at that target, without the defence that the last one chose."""
        if target == self.target:
            return self
        return evolve(self, target=target, attack=evolve(self.attack, defence=DefencePlan.NONE))

    def armed_with(self, weapon: int | None) -> Self:
        """Return the aim with that weapon, which gives up a pin."""
        aim = evolve(self, weapon=weapon)
        gives_up = self.attack.action is Action.PIN and weapon is not None
        return with_attack(aim, action=Action.NORMAL) if gives_up else aim


@attrs.frozen(kw_only=True)
class Gap(Record):
    """The range to another fighter."""

    to: FighterId = 0
    range: Annotated[Range, Choice("Range", Range)] = Range.SHORT


class _Slotted(Character, fight.Fighter):
    __slots__ = missing_slots(Character, fight.Fighter)


@attrs.frozen(kw_only=True)
class Fighter(_Slotted):
    """A Dancer character in a fight."""

    aim: Annotated[Aim, Part("Last attack", Aim)] = Aim()
    points: Annotated[int, Whole("Action points")] = POINTS_A_ROUND
    cover: Annotated[Cover, Part("Cover", Cover, presets.COVERS)] = NO_COVER
    raised: Annotated[int, Whole("Initiative raised by", -MAX_POINTS, MAX_POINTS)] = 0
    raising: Annotated[int, Whole("Initiative gained next round", high=MAX_POINTS)] = 0
    # The faces of each roll that settled a tie for initiative.
    roll_offs: Annotated[tuple[str, ...], Many(Text("Roll-offs"), _MAX_ROLL_OFFS)] = ()
    dazed: Annotated[bool, Flag("Lost this round to stun")] = False
    dropped: WeaponPlace = None
    holder: FighterId = 0
    gaps: Annotated[tuple[Gap, ...], Many(Part("Ranges", Gap), MAX_FIGHTERS)] = ()

    def carried(self, place: int | None) -> Carried | None:
        """Return the weapon at that place, or None."""
        return self.weapons[place] if place is not None and place < len(self.weapons) else None

    def wielding(self, place: int | None) -> Carried:
        """Return the weapon at that place, or else bare hands."""
        return self.carried(place) or _HANDS

    @property
    def in_hand(self) -> int | None:
        """The place of the weapon that they hold, or None."""
        return in_hand(self.weapons)

    def can_fire(self, weapon: Carried) -> bool:
        """Return whether they are free to shoot out of turn, and hold that weapon in working order."""
        is_free = not (self.is_stunned or self.grappled or self.cannot_wield(weapon))
        return is_free and weapon.held and not (weapon.is_melee or weapon.explodes or weapon.jammed)

    @property
    def is_stunned(self) -> bool:
        """Whether stun has taken this round's points, or will take a later one's."""
        return self.dazed or self.stunned > 0

    @property
    def in_cover(self) -> bool:
        """Whether they have any cover."""
        return bool(self.cover.penalty or self.cover.dr or self.cover.complete)


@attrs.frozen(kw_only=True)
class Scene(fight.Scene):
    """All of a Dancer fight but its fighters."""

    darkness: Annotated[int, Whole("Darkness Points", high=MAX_POINTS)] = 0


class FightState(fight.FightState[Fighter, Scene]):
    """A working copy of a Dancer fight."""

    rulings: Rulings
    # What the order rested on when its ties were last settled.
    settled_order: object = None
    change = changer(Fighter, Scene)
    set = setter(Fighter, Scene)

    def priced(self, me: Fighter, cost: int, move: fight.Move) -> fight.Move:
        """Return the move, with its price in action points."""
        price = counted(cost, "action point") if cost else "free"
        return evolve(move, cost=price, affordable=can_afford(self, me, cost))


Strike = fight.Strike[Fighter, Aim]
