"""Dancer on the Fight screen."""

from collections.abc import Iterator

from pyrules.contracts.rolling import Rolling, Who
from pyrules.core.facts import counted, signed
from pyrules.core.odds import percent
from pyrules.games.dancer.attack import throw_pool
from pyrules.games.dancer.fight import events, moves
from pyrules.games.dancer.fight.attacks import cost_of, kinds_of_attack, scenario, traits_for, why_not
from pyrules.games.dancer.fight.state import Fighter, FightState, Scene, Strike
from pyrules.games.dancer.model.gear import Weapon
from pyrules.games.dancer.model.scenario import Action, SpendPlan
from pyrules.games.dancer.roll.hands import Contest
from pyrules.games.dancer.rules import defence, initiative
from pyrules.games.dancer.rules.dice import named
from web.contracts.fight import Keypad, Options
from web.games.dancer import attack
from web.ui import html as h
from web.ui.moves import move_buttons
from web.ui.phrases import summary

LABELS = {
    **attack.LABELS,
    "defence": "Target's defence, for 1 action point",
    "source=blow": "Blow",
    "source=blast": "Blast",
    "source=direct": "Unstoppable",
}
OFFERED: dict[str, tuple[str, ...]] = {}
#: What the name of a move's form stands for, where it is asked.
NAMES = {moves.Deed: "What they do", events.Harm: "Cause, such as a grenade"}
SCENE = ("darkness",)
_KEYS_IN_A_ROW = 6
_PURPOSES = {
    SpendPlan.CRIT: "for a critical injury",
    SpendPlan.STRESS: "as stress",
    SpendPlan.INTIMIDATE: "to intimidate",
}


def scene_summary(scene: Scene) -> str:
    return f"Darkness {scene.darkness}"


def in_play(state: FightState) -> tuple[()]:
    return ()


def overview(state: FightState) -> h.Node:
    """Offer a player who is tied for initiative their own dice, in the line-up. Later, the fight's menu does."""
    player_is_tied = not state.scene.round and any(each.player for tied in initiative.ties(state) for each in tied)
    return player_is_tied and move_buttons("scene", 0, events.roll_offs(state))


def whereabouts(state: FightState, fighter: Fighter) -> Iterator[str]:
    yield f"initiative {initiative.score(state, fighter)}"
    if state.scene.round and not fighter.is_down:
        yield counted(fighter.points, "action point")


def turn_status(state: FightState, fighter: Fighter) -> h.Node:
    return h.span(".badge")[counted(fighter.points, "action point")]


def health(fighter: Fighter) -> h.Node:
    tracks = ("HP", fighter.hit_points, fighter.full_hit_points), ("MP", fighter.mind_points, fighter.full_mind_points)
    return [
        h.span(class_=["track", name.lower()])[
            h.small[f"{name} {left}/{full}"], h.progress(value=str(left), max=full, aria_hidden="true")
        ]
        for name, left, full in tracks
    ]


def glance(state: FightState, fighter: Fighter) -> str:
    return f"{fighter.hit_points} HP"


def options(state: FightState, strike: Strike) -> Options:
    weapon, cost = strike.attacker.wielding(strike.aim.weapon), cost_of(state, strike)
    name, no_defence = weapon.name or "Weapon", defence.why_not(state, strike) if weapon.is_melee else ""
    # A quick attack, and one picked for another weapon, stay in view with the reason why they are out of reach.
    actions = list(dict.fromkeys([Action.QUICK, *kinds_of_attack(weapon), strike.aim.attack.action]))
    if strike.triggered:
        actions, folded, upfront = [], ["spend", "braced"], ["range"]
    elif weapon.is_melee:
        folded, upfront = ["spend"], ["action"] if no_defence or strike.target.player else ["action", "defence"]
    else:
        folded, upfront = ["range", "spend", "braced"], ["action"]
    return Options(
        f"{name} in melee" if weapon.is_melee else f"{name} at {strike.aim.attack.range} range",
        [*(f"attack.{field}" for field in folded), "modifier"],
        offered={"action": actions},
        placeholders={},
        note=f"No defence: {no_defence}" if no_defence else _throw_note(state, strike, weapon),
        cost=counted(cost, "action point") if cost else "free",
        detail=_detail(strike, weapon),
        upfront=[f"attack.{field}" for field in upfront],
        forbidden={f"attack.action={each}": reason for each in actions if (reason := why_not(state, strike, each))},
    )


def _throw_note(state: FightState, strike: Strike, weapon: Weapon) -> str:
    """Return the chance that an explosive lands on target, which the odds of its blast leave out."""
    if not weapon.explodes or strike.nth or why_not(state, strike, strike.aim.attack.action):
        return ""
    chance = throw_pool(scenario(state, strike)).chance()
    return f"It lands {percent(chance)} of the time. Odds if it does:"


def keypad(roll: Rolling, who: Who) -> Keypad | None:
    if not (isinstance(roll, Contest) and who in roll.waiting):
        return None
    hand = roll.hands[who]
    keys = {f"sixes {who} {count}": str(count) for count in range(min(hand.most_sixes + 1, _KEYS_IN_A_ROW))}
    due = "the failed dice" if hand.is_total_only else named(hand.latest_sides)
    if hand.is_total_only and hand.pool.prayer_sides:
        due += f" and {named(hand.pool.prayer_sides)} more"
    counts = "successes" if hand.pool.big else "sixes"
    return Keypad(f"Roll {due}: how many {'new ' if hand.prayed else ''}{counts}?", keys)


def _detail(strike: Strike, weapon: Weapon) -> str:
    """Return a summary of the options that are set in the closed fold, and of the attacker's injuries."""
    aim, injuries = strike.aim, strike.attacker.injury_dice(*traits_for(weapon))
    return summary(
        _PURPOSES.get(aim.attack.spend),
        aim.attack.braced and "braced",
        aim.modifier and f"modifier {signed(aim.modifier)}",
        injuries and f"injuries {signed(injuries)}",
    )
