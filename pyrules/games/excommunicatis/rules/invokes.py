"""Fate Core's invokes, and what pays for them: boosts, free invokes, fate points and the GM's pool for all NPCs."""

from collections.abc import Iterator
from enum import StrEnum
from typing import TYPE_CHECKING, NamedTuple

from pyrules.core.facts import counted
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState, Scene

INVOKE_BONUS = 2  # [Base] After the roll, an invoke adds this or rerolls all four dice.


class Payment(StrEnum):
    """What a side spends first on its invokes."""

    CHEAPEST = "cheapest"
    FATE_POINTS = "fate points"


def grant_free_invokes(state: "FightState", fighter: "Fighter", aspect: str, *, with_style: bool = False) -> None:
    """Give the fighter a free invoke on the aspect.

    [Base] Creating an advantage or inflicting a consequence earns one, and an advantage with style two.
    """
    earned = [aspect, aspect] if with_style else [aspect]
    state.change(fighter, free_invokes=(*state.now(fighter).free_invokes, *earned)[-MAX_POINTS:])
    state.say(f"{fighter.name} has {counted(len(earned), 'free invoke')} on {aspect}")


def grant_boost(state: "FightState", fighter: "Fighter") -> None:
    """Give the fighter a boost."""
    state.change(fighter, boosts=min(MAX_POINTS, state.now(fighter).boosts + 1))
    state.say(f"{fighter.name} gains a boost")


class Price(StrEnum):
    """The kinds of thing that pay for an invoke."""

    BOOST = "boost"
    FREE = "free invoke"
    FATE = "fate point"


class Source(NamedTuple):
    """What pays for one invoke. `lender` is the ally who passes a free one, by their id and name.

    `bearer` is the other character that the aspect is on, who is owed the fate point.
    """

    price: Price
    aspect: str = ""
    lender: tuple[int, str] | None = None
    bearer: tuple[int, str] | None = None

    def __str__(self) -> str:
        whose = f"{self.lender[1]}'s" if self.lender else "a"
        aspect = f" on {self.aspect}" if self.aspect else ""
        payee = f" (it goes to {self.bearer[1]})" if self.bearer else ""
        return f"{whose} {self.price}{aspect}{payee}"


class Purse(NamedTuple):
    """What a fighter can pay for invokes with, in a roll against `foe`."""

    owner: "Fighter"
    foe: "Fighter"
    everyone: "tuple[Fighter, ...]"
    scene: "Scene"
    payment: Payment

    @property
    def fate_points(self) -> int:
        """The owner's fate points, and any of the GM's that they may spend."""
        return self.owner.fate_points + gm_points_open_to(self.scene, self.owner, self.foe)

    def left(self, paid: tuple[Source, ...]) -> list[Source]:
        """Return what can still pay for an invoke, in the order of use.

        [Ruling] Boosts go first, then free invokes (those on this foe's consequences first), then fate points.
        """
        free = list(self._free())
        for each in paid:
            if each in free:
                free.remove(each)
        has_fate = sum(each.price is Price.FATE for each in paid) < self.fate_points
        # [Base] A fate point invokes each aspect once a roll. The nameless one stands for any that the group knows.
        fate = [Source(Price.FATE), *self._on_aspects()] if has_fate else []
        fate = [each for each in fate if not (each.aspect and each in paid)]
        return list(dict.fromkeys(free + fate if self.payment is Payment.CHEAPEST else fate + free))

    def _free(self) -> Iterator[Source]:
        """Yield the boosts and free invokes at hand.

        [Base] Whoever holds a free invoke may pass it to an ally, and several may be used on one roll.
        [Ruling] Nobody passes one for a roll against themselves, as when their grenade catches a friend.
        """
        me, on_foe = self.owner, f"{self.foe.name}'s "
        yield from [Source(Price.BOOST)] * me.boosts
        pair = me.id, self.foe.id
        allies = [each for each in self.everyone if each.free_invokes and each.side is me.side and each.id not in pair]
        held = [Source(Price.FREE, aspect) for aspect in me.free_invokes]
        held += [Source(Price.FREE, aspect, (ally.id, ally.name)) for ally in allies for aspect in ally.free_invokes]
        yield from sorted(held, key=lambda source: not source.aspect.startswith(on_foe))

    def _on_aspects(self) -> Iterator[Source]:
        """Yield a fate point for each aspect on the scene, on either fighter, and in either's zone."""
        me, foe = self.owner, self.foe
        other = None if foe.id == me.id else (foe.id, foe.name)
        for each in self.scene.aspects:
            if each.fighter in (0, me.id, foe.id) and each.zone in (None, me.zone, foe.zone):
                yield Source(Price.FATE, each.name, bearer=other if each.fighter == foe.id else None)
        yield from (Source(Price.FATE, aspect) for aspect in me.aspects)
        yield from (Source(Price.FATE, aspect, bearer=other) for aspect in foe.own_aspects)


def purse(state: "FightState", owner: "Fighter", foe: "Fighter", payment: Payment = Payment.CHEAPEST) -> Purse:
    """Return what the owner can pay for invokes with, in a roll against the foe."""
    return Purse(owner, foe, tuple(state.fighters.values()), state.scene, payment)


def pay(state: "FightState", fighter: "Fighter", paid: tuple[Source, ...]) -> None:
    """Take the boosts, free invokes and fate points that a fighter used on a roll."""
    for source in paid:
        payer = state.fighters[source.lender[0] if source.lender else fighter.id]
        if source.price is Price.BOOST:
            state.change(payer, boosts=payer.boosts - 1)
        elif source.price is Price.FATE:
            _spend_fate_point(state, payer)
            if source.bearer:
                _pass_fate_point(state, state.fighters[source.bearer[0]])
        else:
            held, place = payer.free_invokes, payer.free_invokes.index(source.aspect)
            state.change(payer, free_invokes=held[:place] + held[place + 1 :])
        state.say(f"{fighter.name} {'spends' if source.price is Price.FATE else 'uses'} {source}")


def _spend_fate_point(state: "FightState", payer: "Fighter") -> None:
    """[Ruling] Any points on an NPC's own sheet go before the GM's."""
    if payer.fate_points:
        state.change(payer, fate_points=payer.fate_points - 1)
    else:
        state.set(gm_points=state.scene.gm_points - 1)


def _pass_fate_point(state: "FightState", bearer: "Fighter") -> None:
    """[Base] A fate point spent on another character's aspect goes to them when the scene ends.

    [Ruling] That is when they leave the fight, or at once if no fight is under way. An NPC's go to the GM.
    """
    if not bearer.player:
        carry_over_gm_points(state, 1)
    elif state.scene.round:
        state.change(bearer, fate_points_due=min(MAX_POINTS, bearer.fate_points_due + 1))
    else:
        state.change(bearer, fate_points=min(MAX_POINTS, bearer.fate_points + 1))


def reset_gm_pool(state: "FightState") -> None:
    """[Base] Reset the pool to a point for each player character. [Ruling] Points that carry over wait for a fight."""
    points = sum(each.player for each in state.fighters.values())
    if state.scene.round and state.scene.gm_points_due:
        state.say(f"The GM brings {counted(state.scene.gm_points_due, 'fate point')} from an earlier scene")
        points += state.scene.gm_points_due
        state.set(gm_points_due=0)
    state.set(gm_points=min(MAX_POINTS, points))


def carry_over_gm_points(state: "FightState", points: int) -> None:
    """[Base] Keep what an NPC has earned for the GM's next scene."""
    state.set(gm_points_due=min(MAX_POINTS, state.scene.gm_points_due + points))


def gm_points_open_to(scene: "Scene", owner: "Fighter", foe: "Fighter") -> int:
    """Return the pool's points that a character may spend. [Ruling] None are spent by one NPC against another."""
    return scene.gm_points if not owner.player and (foe.player or foe.id == owner.id) else 0
