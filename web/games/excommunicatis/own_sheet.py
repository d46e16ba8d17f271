"""An Excommunicatis character's own sheet: stress, consequences, fate points, ammunition and aspects."""

from pyrules.games.excommunicatis.fight.state import Fighter, FightState
from pyrules.games.excommunicatis.model.character import Consequence
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import BARE_HANDS
from pyrules.games.excommunicatis.rules.absorbing import consequence_name
from web.contracts.own_sheet import Offers
from web.games.excommunicatis import attack
from web.ui import html as h
from web.ui.icons import icon
from web.ui.phrases import summary
from web.ui.widgets import entries

ACTIONS = ("take-harm", "name-extreme", "treat-", "bring-back", "scene", "evening", "scenario", "milestone", "extreme")


def health(me: Fighter, offers: Offers) -> h.Node:
    """Draw the stress boxes and fate points, and under them the consequences."""
    free = [
        offers.press(f"suffer-{value}", aria_label=f"Take a {consequence_name(value)}")[h.small[_weight(value)], value]
        for value in sorted(me.consequences)
    ]
    return [
        h.div(".gauges")[
            _track("Stress", [_box(box, offers, is_used=is_used) for box, is_used in me.marked_boxes]),
            offers.gauge("Fate", me.fate_points, "fate"),
        ],
        _track("Consequences", free),
        [
            h.div(".ailment.row")[
                h.p(".grow")[h.strong[each.title], " ", h.small[_details(each)]],
                offers.press(f"recover-{place}", class_="icon-button", aria_label=f"Clear {each.title}")[icon("close")],
            ]
            for place, each in enumerate(me.used_consequences)
        ],
        me.extreme and h.p(".ailment")[h.strong["Extreme consequence"], " ", h.small["until a major milestone"]],
        me.was_taken_out and h.p(".ailment.urgent")[h.strong["Was taken out"]],
    ]


def _details(consequence: Consequence) -> str:
    """Return how grave it is, unless its name says so, and whether it is recovering."""
    has_own_name = consequence.title.lower() != consequence_name(consequence.value)
    return summary(has_own_name and _weight(consequence.value), consequence.recovering and "recovering")


def _weight(value: int) -> str:
    return consequence_name(value).removesuffix(" consequence").capitalize()


def _track(label: str, boxes: list[h.Element]) -> h.Node:
    return bool(boxes) and h.div(".marks", role="group", aria_label=label)[h.small[label], h.div[boxes]]


def _box(box: int, offers: Offers, *, is_used: bool) -> h.Element:
    key = f"{'clear' if is_used else 'mark'}-{box}"
    return offers.press(key, aria_label=f"Stress box {box}", aria_pressed=str(is_used).lower())[box]


def weapon(state: FightState, me: Fighter, place: int | None) -> tuple[str, str, h.Node]:
    """Return a weapon's name, its figures, and what is left of its ammunition."""
    carried = me.carried(place)
    if carried is None:
        return BARE_HANDS.name, summary(*attack.weapon_figures(BARE_HANDS)), None
    figures = summary(
        carried.ammunition,
        *attack.weapon_figures(carried),
        carried.piercing and f"piercing {carried.piercing}",
        *(f"{stance} {carried.rating(stance)}" for stance in Stance if carried.is_melee),
    )
    loaded = carried.is_firearm and ("Empty" if carried.empty else "Loaded")
    return carried.name or "Weapon", figures, loaded if carried.uses is None else f"{carried.uses} left"


def traits(me: Fighter) -> h.Node:
    """Draw the aspects, the armour and the stunts."""
    armour = me.armour
    ratings = summary(f"Armour {armour.rating}", *(f"{rating} against {kind}" for kind, rating in armour.against))
    worn = [(armour.name or "Armour", ratings)] if armour.name or armour.rating or armour.against else []
    stunts = ((each.name or "Stunt", each.sentence) for each in me.talents)
    return [
        bool(me.aspects) and h.ul(".aspects", aria_label="Aspects")[[h.li[aspect] for aspect in me.aspects]],
        entries([*worn, *stunts, ("Refresh", str(me.refresh))]),
    ]
