"""The card for the turn in progress: who acts, on whom, the odds, and one big button."""

import htpy as h

from pyrules.contracts.fight import BaseStrike, BaseTable, Fighter, Hindrance
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import lines_of
from pyrules.encounter import strikes
from web.contracts.fight import Options
from web.games import game_views
from web.screens.attack.answer import tiles
from web.screens.fight.page import badges
from web.screens.fight.plan import PLAN, WEAPON, Plan
from web.screens.fight.saved import SavedFight
from web.ui import controls
from web.ui.controls import Control, Option
from web.ui.moves import priced
from web.ui.widgets import bare_button, button, explanation, fold, icon_button

MAX_TARGETS_IN_VIEW = 6
_NEXT_TURN = button("Next turn", "fight.next")


def card(fight: SavedFight, table: BaseTable, plan: Plan) -> h.Element:
    strike = plan.strike(table)
    return _triggered(fight, table, plan, strike) if strike and strike.triggered else _own(fight, table, plan, strike)


def _triggered(fight: SavedFight, table: BaseTable, plan: Plan, strike: BaseStrike) -> h.Element:
    odds, refusal = _odds(fight, table, plan, strike)
    return h.section(".card.stack.turn")[
        h.h2[f"{strike.attacker.name} fires at {strike.target.name}"],
        h.p(".note")["Suppressing fire has been triggered, and comes first."],
        _options(fight, fight.views.options(table, strike), strike, plan),
        odds,
        refusal and h.p(".hindrance")[refusal],
        not refusal and button("Roll the shot", "fight.attack", look="primary wide", symbol="roll"),
        button("Hold fire", "fight.hold", look="primary wide" if refusal else ""),
    ]


def _own(fight: SavedFight, table: BaseTable, plan: Plan, strike: BaseStrike | None) -> h.Element:
    rules, me = fight.rules, table.fighters[table.scene.acting]
    title = h.div(".row")[h.h2[f"{me.name}'s turn"], fight.views.turn_status(table, me)]
    other = button("Other action", "fight.moves", disabled=rules.is_out(me))
    head = h.div(".stack.turn-head")[title, badges(rules.conditions(table, me))]
    if strike is None:
        return h.section(".card.stack.turn")[head, _without_foes(table, other)]
    hindrance = rules.hindrance(table, strike)
    is_over = bool(hindrance and hindrance.ends_turn)
    odds, refusal = (None, "") if is_over else _odds(fight, table, plan, strike)
    if refusal and not hindrance:
        hindrance = Hindrance(refusal)
    options = fight.views.options(table, strike)
    if is_over:
        options = options._replace(note="")
    return h.section(".card.stack.turn")[
        head,
        h.div(".stack.turn-choices")[_targets(fight, table, strike), _options(fight, options, strike, plan)],
        h.div(".stack.turn-outcome")[
            odds,
            hindrance and h.p(".hindrance")[hindrance.reason],
            _main_buttons(strike, hindrance, options.cost),
            h.div(".actions")[other, not is_over and _NEXT_TURN],
        ],
    ]


def _without_foes(table: BaseTable, other: h.Node) -> h.Node:
    return [
        h.p(".hindrance")["No foe is standing."],
        button("End the fight", "fight.finish", look="primary wide"),
        h.div(".actions")[other, _NEXT_TURN, len(table.fighters) > 1 and button("Pick a target", "fight.targets")],
    ]


def _main_buttons(strike: BaseStrike, hindrance: Hindrance | None, cost: str) -> h.Node:
    if hindrance is None:
        return button(priced(f"Attack {strike.target.name}", cost), "fight.attack", look="primary wide", symbol="roll")
    if hindrance.ends_turn:
        return button("Next turn", "fight.next", look="primary wide")
    return [
        button(priced(move.label, move.cost), "fight.move", f"remedy 0 {move.key}", look="primary wide" * (not place))
        for place, move in enumerate(hindrance.remedies)
    ]


def _targets(fight: SavedFight, table: BaseTable, strike: BaseStrike) -> h.Element:
    shown = strikes.foes(fight.rules, table, strike.attacker)[:MAX_TARGETS_IN_VIEW]
    shown += [] if any(each.id == strike.target.id for each in shown) else [strike.target]

    def choice(fighter: Fighter) -> h.Element:
        pressed, glance = str(fighter.id == strike.target.id).lower(), fight.views.glance(fighter)
        return bare_button("fight.target", fighter.id, aria_pressed=pressed)[fighter.name, glance and h.small[glance]]

    more = len(table.fighters) - 1 > len(shown) and icon_button("others", "Other targets", "fight.targets")
    return h.div(".targets", role="group", aria_label="Target")[[choice(each) for each in shown], more]


def _odds(fight: SavedFight, table: BaseTable, plan: Plan, strike: BaseStrike) -> tuple[h.Node, str]:
    """The odds, and why the attack cannot be made, if it cannot."""
    game, scenario = fight.game, fight.rules.scenario(table, strike)
    try:
        odds = fight.encounter.ruleset.odds(scenario)
    except ImpossibleError as error:
        return None, error.reason
    figures = tiles(game, odds, game_views(game).attack().layout(scenario).headline)
    refusal = "One of the attack's options needs correcting." if plan.draft.errors else ""
    return h.details("#fight-why")[h.summary[figures], explanation(game, lines_of(odds))], refusal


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
        fold("fight-options", summary, not strike.triggered and picker, folded),
        h.div(".upfront")[upfront] if options.upfront else None,
        options.note and h.p(".note")[options.note],
    ]
