"""The card for the turn in progress: who acts, with what, the odds, and one big button."""

from itertools import islice

import htpy as h

from pyrules.contracts.fight import BaseState, BaseStrike, Hindrance, names
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import lines_of
from pyrules.core.records import write_record
from pyrules.fight import crowds, roster, strikes, volleys
from web.contracts.fight import Options
from web.screens.attack import talents
from web.screens.attack.answer import tiles
from web.screens.fight import picking
from web.screens.fight.page import MAIN, badges
from web.screens.fight.plan import PLAN, WEAPON, Plan, aim_for, best
from web.screens.fight.rolling import keypad
from web.screens.fight.saved import SavedFight
from web.ui import controls
from web.ui.commands import Command
from web.ui.controls import Control, Option
from web.ui.icons import icon
from web.ui.moves import move_buttons, priced
from web.ui.widgets import bare_button, button, explanation, fold

ALSO = "also"
#: The values of the command `fight.strike` that are no step of its roll.
TOGETHER, BY_HAND = "together", "by-hand"


def card(fight: SavedFight, state: BaseState, plan: Plan) -> h.Element:
    rules, strike = fight.rules, plan.strike(state)
    if strike and strike.triggered:
        return h.section(".card.stack.turn")[_triggered(fight, state, plan, strike)]
    me, interruptions = state.fighters[state.scene.acting], move_buttons("interruption", 0, rules.interruptions(state))
    return h.section(".card.stack.turn")[
        h.div(".row.turn-head")[
            h.h2[f"{me.name}'s turn"], fight.views.turn_status(state, me), badges(rules.conditions(state, me))
        ],
        bool(interruptions) and h.div(".choices")[interruptions],
        _own(fight, state, plan, strike) if strike else _without_foes(),
    ]


def _triggered(fight: SavedFight, state: BaseState, plan: Plan, strike: BaseStrike) -> h.Node:
    (odds, refusal), fire = _odds(fight, state, plan, strike), state.suppression_by(strike.attacker)
    return [
        h.h2[f"{strike.attacker.name} fires at {strike.target.name}"],
        h.p(".note")[f"{fire.kind.capitalize()} has been triggered, and comes first."] if fire else None,
        _options(fight, fight.views.options(state, strike), strike, plan),
        _spread(fight, state, strike),
        odds,
        h.p(".hindrance")[refusal] if refusal else _attack_buttons(fight, state, strike, "Roll the shot"),
        _big("Hold fire", "fight.hold") if refusal else button("Hold fire", "fight.hold"),
    ]


def _own(fight: SavedFight, state: BaseState, plan: Plan, strike: BaseStrike) -> h.Node:
    hindrance, options = fight.rules.hindrance(state, strike), fight.views.options(state, strike)
    is_over = bool(hindrance and hindrance.ends_turn)
    odds, refusal = (None, "") if is_over else _odds(fight, state, plan, strike)
    hindrance = hindrance or (Hindrance(refusal) if refusal else None)
    label = priced(f"Attack {strike.target.name}", options.cost)
    together = None if is_over or refusal else _together(fight, state, strike)
    return [
        h.div(".stack.turn-choices")[
            _options(fight, options._replace(note="") if is_over else options, strike, plan),
            not is_over and _spread(fight, state, strike),
            bool(odds and fight.encounter.ruleset.advice) and _advice(fight, state, strike),
        ],
        h.div(".stack.turn-outcome")[
            odds,
            _way_on(hindrance, together) if hindrance else _attack_buttons(fight, state, strike, label, together),
        ],
    ]


def _without_foes() -> h.Node:
    return [h.p(".hindrance")["No foe is standing."], _big("End the fight", "fight.finish")]


def _big(label: h.Node, command: Command, value: str = "", symbol: str = "") -> h.Element:
    return button(label, command, value, look="primary wide", symbol=symbol, id=MAIN)


def _together(fight: SavedFight, state: BaseState, strike: BaseStrike) -> h.Node:
    """Offer a crowd's turn if at least two of them would attack, or get ready to."""
    if strike.attacker.player:
        return None
    crowd = crowds.of(fight.rules, state, strike)
    first = list(islice(crowds.outlook(fight.rules, state, crowd), 2)) if len(crowd.strikes) > 1 else []
    verb = "act" if any(each.excuse for each in first) else "attack"
    return len(first) > 1 and button(f"All {len(crowd.strikes)} {verb} together", "fight.strike", TOGETHER, look="wide")


def _way_on(hindrance: Hindrance, together: h.Node) -> h.Node:
    remedies = [(priced(move.label, move.cost), f"remedy 0 {move.key}") for move in hindrance.remedies]
    buttons = [
        button(label, "fight.move", value) if place else _big(label, "fight.move", value)
        for place, (label, value) in enumerate(remedies)
    ]
    return [
        h.p(".hindrance")[hindrance.reason],
        h.div(".choices")[_big("Next turn", "fight.next") if hindrance.ends_turn else buttons, together],
    ]


def _attack_buttons(
    fight: SavedFight, state: BaseState, strike: BaseStrike, label: h.Node, together: h.Node = None
) -> h.Node:
    """The big button throws the app's dice. Under it, one tap enters a player's own."""
    waiting = fight.roll
    if waiting and isinstance(waiting.purpose, dict) and waiting.purpose.get("aim") == write_record(strike.aim):
        return h.div(".choices")[_big("Back to the roll", "fight.resume", symbol="roll"), together]
    return [
        h.div(".choices")[_big(label, "fight.strike", symbol="roll"), together],
        _real_dice(fight, state, strike),
    ]


def _real_dice(fight: SavedFight, state: BaseState, strike: BaseStrike) -> h.Node:
    """Ask for a player's own dice, but only if no choice that is still to come could change which they roll."""
    rules = fight.rules
    if not strike.attacker.player or len(volleys.of(rules, state, strike).strikes) > 1:
        return None
    if rules.secrets(state, strike) or strike.target.player:
        return button("Real dice: see which to roll", "fight.strike", BY_HAND, look="wide")
    keys = fight.views.keypad(rules.roll(state, strike), Who.ATTACKER)
    other = bare_button("fight.strike", BY_HAND, aria_label="Other real dice")[icon("others")]
    return keys and keypad(keys, "fight.strike", other)


def _advice(fight: SavedFight, state: BaseState, strike: BaseStrike) -> h.Element:
    """The move that Advice ranks first, marked while the attack is part of it, and the way to the rest."""
    move, mark = best(fight.rules, state, strike), None
    if move and aim_for(fight.rules, state, strike, move):
        is_taken = any(fight.rules.aim_for(state, strike, attack) == strike.aim for attack in move.attacks)
        mark = bare_button("fight.best", class_="best", aria_pressed=str(is_taken).lower())[
            h.b["Best turn"], " ", move.label
        ]
    return h.div(".advised")[mark, bare_button("fight.advise", aria_label="Ask Advice")[icon("advice"), "Advice"]]


def _odds(fight: SavedFight, state: BaseState, plan: Plan, strike: BaseStrike) -> tuple[h.Node, str]:
    """The odds, and why the attack cannot be made, if it cannot."""
    game, met = fight.encounter.ruleset, strikes.answered(fight.rules, state, strike)
    scenario = fight.rules.scenario(state, met)
    chips = talents.chips(fight.session, scenario, "fight.talent")
    try:
        odds = strikes.odds(game, state, met)
    except ImpossibleError as error:
        return chips, error.reason
    figures = tiles(game.key, odds)
    why = h.details("#fight-why")[h.summary[figures], explanation(game.key, lines_of(odds))]
    refusal = "One of the attack's options needs correcting." if plan.draft.errors else ""
    return [chips, why], refusal


def _options(fight: SavedFight, options: Options, strike: BaseStrike, plan: Plan) -> h.Element:
    form = fight.session.form("fight", plan.draft)
    form.labels, form.offered, form.placeholders = fight.views.LABELS, options.offered, options.placeholders
    form.forbidden = {f"{PLAN}.{value}": reason for value, reason in options.forbidden.items()}
    weapons = [Option(str(place), each.name or "Weapon") for place, each in enumerate(strike.attacker.weapons)]
    in_use = str(strike.aim.weapon) if strike.aim.weapon in range(len(weapons)) else ""
    picker = controls.radios(Control("fight", WEAPON, "Weapon"), (*weapons, Option("", "Bare hands")), in_use)
    folded, upfront = (form.fields(*(f"{PLAN}.{path}" for path in each)) for each in (options.paths, options.upfront))
    summary = h.span[options.summary, options.detail and h.small[options.detail]]
    return h.form(".stack", data_edit="fight")[
        # The shell keeps a fold open by its id, and the next fighter's should start shut.
        fold(f"fight-options-{strike.attacker.id}", summary, not strike.triggered and picker, folded),
        h.div(".upfront")[upfront] if options.upfront else None,
        options.note and h.p(".note")[options.note],
    ]


def _spread(fight: SavedFight, state: BaseState, strike: BaseStrike) -> h.Node:
    spread = fight.rules.spread(state, strike)
    if spread is None:
        return None
    also = volleys.also(fight.rules, state, strike)
    among = names(each for each in strikes.targets(fight.rules, state, strike.attacker) if each.id != strike.target.id)
    groups = picking.within(roster.groups(fight.rules, state), {strike.target.id, *among})
    picks = picking.several(ALSO, "Who", among, (strike.target.id, *also), groups)
    # The board marks them, and a summary that grew would move the chips under the thumb.
    summary = f"{spread.label}: {len(also) or 'nobody'}"
    return h.form(data_edit="fight")[fold(f"fight-spread-{strike.attacker.id}", summary, picks)]
