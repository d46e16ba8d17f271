"""Excommunicatis on the Fight screen."""

from collections import Counter
from collections.abc import Iterator

from pyrules.contracts.rolling import Rolling, Who
from pyrules.core import dice
from pyrules.core.facts import counted, signed
from pyrules.games.excommunicatis.fight import advantages, harm, moves
from pyrules.games.excommunicatis.fight.attacks import weapon_of
from pyrules.games.excommunicatis.fight.state import Fighter, FightState, Scene, Strike
from pyrules.games.excommunicatis.model.character import Ammunition
from pyrules.games.excommunicatis.model.gear import NAMED_TYPES
from pyrules.games.excommunicatis.model.scenario import Fire
from pyrules.games.excommunicatis.roll import Attempt, Exchange
from pyrules.games.excommunicatis.rules.aspects import place_of
from pyrules.games.excommunicatis.rules.melee import has_picked_stance, stance_of
from pyrules.games.excommunicatis.rules.zones import distance
from web.contracts.fight import Keypad, Options
from web.games.excommunicatis import attack
from web.ui import html as h
from web.ui.moves import move_buttons
from web.ui.phrases import summary

LABELS = attack.LABELS
OFFERED = {"type": NAMED_TYPES}
#: What the name of a move's form stands for, where it is asked.
NAMES = {
    moves.Deed: "What they do",
    advantages.Advantage: "The new aspect",
    advantages.NewAspect: "The aspect",
    harm.Replacement: "The extreme consequence",
    Ammunition: "Kind of ammunition",
    harm.Harm: "Cause, such as a grenade",
}
SCENE = ("zones",)


def scene_summary(scene: Scene) -> str:
    return counted(len(scene.zones), "zone")


def in_play(state: FightState) -> Iterator[str]:
    """Yield the GM's fate points, and each aspect that this fight has made: where it is, and its free invokes."""
    if state.scene.round:
        yield f"GM: {counted(state.scene.gm_points, 'fate point')}"
    free = Counter(name for each in state.fighters.values() for name in each.free_invokes)
    for aspect in state.scene.aspects:
        is_local = aspect.fighter or aspect.zone is not None
        yield summary(
            aspect.name, is_local and place_of(state, aspect), free[aspect.name] and f"{free[aspect.name]} free"
        )


def overview(state: FightState) -> h.Node:
    """Draw the row of zones, under each player's offer to absorb harm another way or to name a consequence."""
    players = (each for each in state.fighters.values() if each.player)
    offers = ((each.id, [*harm.other_ways(state, each), *harm.name_extreme(state, each)]) for each in players)
    return [[move_buttons("mishap", *each) for each in offers], _zones(state)]


def _zones(state: FightState) -> h.Element:
    """Draw the row of zones, with who stands in each."""
    standing = [each for each in state.fighters.values() if not each.out]
    suppressed = {fire.zone for fire in state.scene.suppressions}

    def zone(place: int) -> h.Element:
        sides = Counter(each.side for each in standing if each.zone == place for _ in range(each.mob))
        holds = [f"{side.title()}: {number}" for side, number in sides.items()]
        if place in suppressed:
            holds.append("Under fire")
        return h.li[h.strong[state.scene.zone_name(place)], [h.small[each] for each in holds or ["Empty"]]]

    length = max([len(state.scene.zones), *(each.zone + 1 for each in standing)])
    return h.ol(".zones", aria_label="Zones")[[zone(place) for place in range(length)]]


def whereabouts(state: FightState, fighter: Fighter) -> Iterator[str]:
    yield state.scene.zone_name(fighter.zone)
    if fighter.fate_points:
        yield f"{fighter.fate_points} fate"
    if fighter.fate_points_due:
        yield f"+{fighter.fate_points_due} fate after the fight"
    yield from (f"{words} {types}" for words, types in attack.susceptibilities(fighter).items())


def turn_status(state: FightState, fighter: Fighter) -> h.Node:
    return h.span(".badge")[state.scene.zone_name(fighter.zone)]


def glance(state: FightState, fighter: Fighter) -> str:
    zone = state.scene.zone_name(fighter.zone)
    return f"×{fighter.mob} {zone}" if fighter.mob > 1 else zone


def health(fighter: Fighter) -> h.Node:
    return [
        _boxes("Stress", fighter.stress_boxes, fighter.used_boxes),
        _boxes("Conseq.", fighter.consequences, fighter.taken_consequences),
    ]


def _boxes(label: str, free: tuple[int, ...], used: tuple[int, ...]) -> h.Node:
    boxes = sorted([(value, False) for value in free] + [(value, True) for value in used])
    drawn = [h.s(".box")[value, h.span(".unseen")[" used"]] if gone else h.span(".box")[value] for value, gone in boxes]
    return bool(boxes) and h.span(".track")[h.small[label], drawn]


def keypad(roll: Rolling, who: Who) -> Keypad | None:
    if not isinstance(roll, Exchange | Attempt) or (isinstance(roll, Exchange) and roll.locked):
        return None
    if who in roll.waiting:
        coloured = roll.side(who).coloured_dice
        colours = f", {coloured} coloured (a plus counts 2)" if coloured else ""
        return _totals(f"Roll {dice.FATE_DICE} Fate dice{colours}: what total?", who, coloured)
    is_due = isinstance(roll, Exchange) and roll.has_reload_roll and not roll.reload
    return _totals(f"Roll {dice.FATE_DICE} Fate dice for the reload roll: what total?", "reload") if is_due else None


def _totals(question: str, name: str, coloured: int = 0) -> Keypad:
    return Keypad(question, {f"{name} total {total}": signed(total) for total in sorted(dice.fate(coloured))})


def options(state: FightState, strike: Strike) -> Options:
    me, aim, weapon = strike.attacker, strike.aim, weapon_of(strike)
    if weapon.is_melee:
        return _melee_options(state, strike)
    away, mode = distance(strike), aim.mode or weapon.modes[0]
    setting = weapon.ammunition, weapon.is_firearm and mode, aim.fire is Fire.FOCUS and "focus", counted(away, "zone")
    return Options(
        summary(weapon.name or "Weapon", *setting, aim.modifier and signed(aim.modifier)),
        [*(("mode", "fire") if weapon.is_firearm and not strike.triggered else ()), "tn", "zones", "modifier"],
        offered={"mode": weapon.modes, "fire": (Fire.NORMAL, Fire.FOCUS)},
        placeholders={"mode": mode, "zones": str(away)},
        detail=summary(weapon.uses is not None and f"{weapon.uses} left", me.mob > 1 and f"a mob of {me.mob}"),
    )


def _melee_options(state: FightState, strike: Strike) -> Options:
    """Return a melee's options. A player picks their stance, and the GM may name an NPC's in place of a secret one."""
    me, target, aim, weapon = strike.attacker, strike.target, strike.aim, weapon_of(strike)
    sides = {"stance": (me, aim.stance), "target_stance": (target, aim.target_stance)}
    held = [each for each, _ in sides.values() if has_picked_stance(state, each)]
    npcs = {key: named for key, (each, named) in sides.items() if not (each.player or each in held)}
    picks = me.player and me not in held
    told = (f"{sides[key][0].name}'s stance: {named or 'secret'}" for key, named in npcs.items())
    return Options(
        summary(weapon.name or "Weapon", aim.grip and f"grip: {aim.grip}", aim.modifier and signed(aim.modifier)),
        [*npcs, *(["grip"] if weapon.hands == 1 else []), "zones", "modifier"],
        offered={},
        placeholders={"zones": str(distance(strike)), "stance": picks and stance_of(state, me, aim.stance)},
        detail=summary(*(f"{each.name} holds {each.stance.title()} this round" for each in held), *told),
        upfront=["stance"] if picks else [],
    )
