"""A Dancer character's own sheet: points, injuries, ammunition and attributes."""

from pyrules.games.dancer.fight.state import Fighter, FightState
from pyrules.games.dancer.model.character import Carried
from pyrules.games.dancer.rules.autofire import rounds_of_fire
from web.contracts.own_sheet import Offers
from web.games.dancer import attack, fight_sheet
from web.ui import html as h
from web.ui.phrases import summary
from web.ui.widgets import entries, tile

ACTIONS = ("take-harm", "injure", "stabilise", "revive", "wait")


def health(me: Fighter, offers: Offers) -> h.Node:
    """Draw hit and mind points, and under them each injury."""
    points = ("HP", me.hit_points, me.full_hit_points), ("MP", me.mind_points, me.full_mind_points)
    states = {"Dead": me.dead, "Broken": me.is_broken and not me.dead}
    return [
        h.div(".gauges")[[offers.gauge(name, [left, h.span[f"/{full}"]], name.lower()) for name, left, full in points]],
        [h.p(".ailment.urgent")[h.strong[state]] for state, holds in states.items() if holds],
        [_injury(*fight_sheet.describe(each), is_fatal=each.fatal_in is not None) for each in me.injuries],
    ]


def _injury(name: str, effects: str, *, is_fatal: bool) -> h.Element:
    return h.p(class_={"ailment": True, "urgent": is_fatal})[h.strong[name], " ", h.small[effects]]


def weapon(state: FightState, me: Fighter, place: int | None) -> tuple[str, str, h.Node]:
    """Return a weapon's name, its figures, and what is left of its ammunition."""
    carried = me.wielding(place)
    figures = summary(
        *attack.weapon_figures(carried),
        carried.piercing and f"piercing {carried.piercing}",
        not carried.is_melee and f"{carried.range} range",
    )
    return carried.name or "Weapon", figures, _ammunition(state, carried)


def _ammunition(state: FightState, carried: Carried) -> h.Node:
    if carried.jammed:
        return "Jammed"
    if carried.uses is not None:
        return f"{carried.uses} left"
    if not (load := rounds_of_fire(carried.autofire, state.rulings)):
        return "Empty" if carried.empty else None
    left = 0 if carried.empty else max(0, load - carried.fired)
    pips = (h.i(class_={"spent": place >= left}) for place in range(load))
    return h.span(".pips", role="img", aria_label=f"{left} of {load} rounds of autofire left")[pips]


def traits(me: Fighter) -> h.Node:
    """Draw the attributes, the protection and the talents."""
    attributes = {"Strength": me.strength, "Agility": me.agility, "Wits": me.wits, "Empathy": me.empathy}
    worn = [(me.armour.name or "Armour", me.armour.sentence)] if me.armour.name or me.armour.dr else []
    shield = [(me.shield.name or "Shield", "")] if me.shield else []
    veteran = [("Combat Veteran", "")] if me.veteran else []
    return [
        h.dl(".tiles")[[tile(name, level) for name, level in attributes.items()]],
        entries([*worn, *shield, *veteran, *((each.name or "Talent", each.sentence) for each in me.talents)]),
    ]
