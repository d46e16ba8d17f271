"""Fate Core's zones, which lie in a row here, and moving between them."""

from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from pyrules.core.records import evolve
from pyrules.games.excommunicatis.model.gear import Cover
from pyrules.games.excommunicatis.rules import aspects
from pyrules.games.excommunicatis.rules.suppressing_fire import fire_on, provoke
from pyrules.games.excommunicatis.rules.turns import ACTION, FREE, use_action

if TYPE_CHECKING:
    from pyrules.games.excommunicatis.fight.state import Fighter, FightState, Scene, Strike


def distance(strike: "Strike") -> int:
    """Return the zones between the two fighters, unless the GM has overruled that."""
    return abs(strike.attacker.zone - strike.target.zone) if strike.aim.zones is None else strike.aim.zones


def groups(state: "FightState") -> dict[str, list[int]]:
    """Return who stands in each zone, by its name."""
    found: dict[str, list[int]] = {}
    for each in sorted(state.fighters.values(), key=lambda each: each.zone):
        if not each.out:
            found.setdefault(state.scene.zone_name(each.zone), []).append(each.id)
    return found


def cost(me: "Fighter", zone: int) -> str:
    """Return what moving to the zone costs.

    [Base] One move to the next zone is free. [Ruling] Any other takes the action.
    """
    return ACTION if me.moved or abs(zone - me.zone) > 1 else FREE


def is_in_reach(state: "FightState", strike: "Strike") -> bool:
    """Return whether the attacker can reach the target in melee.

    [Ruling] Melee needs a shared zone. A blow includes the free move there, unless that move would draw fire.
    """
    me = strike.attacker
    if (away := distance(strike)) != 1:
        return away == 0
    return not (me.moved or fire_on(state, me) or fire_on(state, evolve(me, zone=strike.target.zone)))


def move(state: "FightState", me: "Fighter", zone: int) -> None:
    """Move the fighter to the zone, paying for it and drawing any suppressing fire."""
    if cost(state.now(me), zone) == ACTION:
        use_action(state, me)
    state.say(f"{me.name} moves to {state.scene.zone_name(zone)}")
    # Fire on the zone that they leave, or on the one that they enter.
    provoke(state, me)
    _arrive(state, state.change(me, moved=state.scene.round > 0), zone)
    provoke(state, me)


def put(state: "FightState", me: "Fighter", zone: int) -> None:
    """Move a fighter by the GM's word, which costs nothing and draws no fire."""
    _arrive(state, me, zone)
    state.say(f"{me.name} is put in {state.scene.zone_name(zone)}")


def follow_edited_zones(state: "FightState", before: "Scene") -> None:
    """Keep everyone in their zone after the row of zones is edited. Those whose zone is gone go to the nearest."""
    places = _new_places(before.zones, state.scene.zones)
    for each in list(state.fighters.values()):
        if each.zone in places:
            state.change(each, zone=places[each.zone])
        elif each.zone < len(before.zones):
            put(state, each, places[min(places, key=lambda place: abs(place - each.zone))])
        elif state.scene.zone_name(each.zone) != before.zone_name(each.zone):
            state.say(f"{each.name} is in {state.scene.zone_name(each.zone)}")
    for gone in [each for each in state.scene.aspects if each.zone is not None and each.zone not in places]:
        aspects.remove(state, gone)
    moved = (each if each.zone is None else evolve(each, zone=places[each.zone]) for each in state.scene.aspects)
    state.set(aspects=tuple(moved))
    for fire in state.scene.suppressions:
        if fire.zone in places:
            state.put_suppression(fire.shooter, evolve(fire, zone=places[fire.zone]))
        elif fire.zone is not None:
            state.put_suppression(fire.shooter, None)
            state.say(f"{state.fighters[fire.shooter].name} stops suppressing {before.zone_name(fire.zone)}")


def _new_places(old: tuple[str, ...], new: tuple[str, ...]) -> dict[int, int]:
    """Return where each zone that is left has gone. A new name where an old one went missing is that zone, renamed."""
    changes = SequenceMatcher(a=old, b=new).get_opcodes()
    places = {was + at: now + at for tag, was, end, now, _ in changes if tag == "equal" for at in range(end - was)}
    for was, name in enumerate(old):
        same = [now for now, each in enumerate(new) if each == name and now not in places.values()]
        if same and was not in places:
            places[was] = same[0]
    for _, was, was_end, now, now_end in changes:
        gone = [place for place in range(was, was_end) if place not in places]
        added = [place for place in range(now, now_end) if place not in places.values()]
        places |= zip(gone, added, strict=False)
    return places


def _arrive(state: "FightState", me: "Fighter", zone: int) -> None:
    """Change their zone. Their cover stays behind, and so does any overruled distance to or from them."""
    state.change(me, zone=zone, cover=Cover())
    for each in list(state.fighters.values()):
        if each.aim.zones is not None and me.id in (each.id, each.aim.target):
            state.change(each, aim=evolve(each.aim, zones=None))
