"""The card for the turn in progress: who acts, with what, the odds, and one big button."""

from itertools import islice

from pyrules.contracts.fight import Aim, BaseState, BaseStrike, Hindrance, names
from pyrules.contracts.pending import SavedRoll
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.odds import lines_of
from pyrules.core.records import write_record
from pyrules.fight import attacks, crowds, roster, strikes
from pyrules.play.aiming import AimEditor, aim_for, best_turn
from pyrules.rulesets import ruleset
from web.app.session import Session
from web.contracts.fight import Options
from web.games import game_views
from web.kit import talents
from web.kit.fights import badges
from web.kit.roll_host import FIGHT
from web.kit.roll_panel import keypad
from web.screens.fight.page import MAIN
from web.ui import controls
from web.ui import html as h
from web.ui.commands import Command
from web.ui.controls import Control, Option
from web.ui.icons import icon
from web.ui.moves import groups_within, move_buttons, pick_several, priced
from web.ui.nested import NestedDraft
from web.ui.odds import tiles
from web.ui.widgets import bare_button, button, explanation, fold

#: The names of the card's controls. Those of the aim's own fields start with `PLAN`.
PLAN, WEAPON, ALSO = "plan", "weapon-in-use", "also"
#: The values of the command `fight.strike` that are no step of its roll.
TOGETHER, BY_HAND = "together", "by-hand"


def between_turns() -> h.Element:
    """Draw the card for a round in which nobody can act."""
    return h.section(".card.stack.turn")[h.p(".note")["Nobody is acting."], _big("Next turn", "fight.next")]


class TurnCard:
    """Draws the planned attack, whose controls are the `draft`'s. `saved` is any roll that is not yet applied."""

    def __init__(
        self, session: Session, state: BaseState, aiming: AimEditor, draft: NestedDraft[Aim], saved: SavedRoll | None
    ) -> None:
        self._session, self._state, self._draft, self._saved = session, state, draft, saved
        self._game, self._views = ruleset(session.game), game_views(session.game).fight()
        self._rules, self.strike = self._game.fight(), aiming.strike(state)
        is_own = self.strike is not None and not self.strike.triggered
        self._hindrance = self._rules.hindrance(state, self.strike) if self.strike and is_own else None
        #: Whether the turn has no room for the attack, so that the next turn is the way on.
        self.is_over = self._hindrance is not None and self._hindrance.ends_turn

    def view(self) -> h.Node:
        rules, state, strike = self._rules, self._state, self.strike
        if strike and strike.triggered:
            return h.section(".card.stack.turn")[self._triggered(strike)]
        me = state.fighters[state.scene.acting]
        interruptions = move_buttons("interruption", 0, rules.interruptions(state))
        no_foe = [h.p(".hindrance")["No foe is standing."], _big("End the fight", "fight.finish")]
        return h.section(".card.stack.turn")[
            h.div(".row.turn-head")[
                h.h2[f"{me.name}'s turn"], self._views.turn_status(state, me), badges(rules.conditions(state, me))
            ],
            bool(interruptions) and h.div(".choices")[interruptions],
            self._own(strike) if strike else no_foe,
        ]

    def _triggered(self, strike: BaseStrike) -> h.Node:
        (odds, refusal), fire = self._odds(strike), self._state.suppression_by(strike.attacker)
        return [
            h.h2[f"{strike.attacker.name} fires at {strike.target.name}"],
            h.p(".note")[f"{fire.kind.capitalize()} has been triggered, and comes first."] if fire else None,
            self._options(strike, self._views.options(self._state, strike)),
            self._spread(strike),
            odds,
            h.p(".hindrance")[refusal] if refusal else self._attack_buttons(strike, "Roll the shot"),
            _big("Hold fire", "fight.hold") if refusal else button("Hold fire", "fight.hold"),
        ]

    def _own(self, strike: BaseStrike) -> h.Node:
        options = self._views.options(self._state, strike)
        odds, refusal = (None, "") if self.is_over else self._odds(strike)
        hindrance = self._hindrance or (Hindrance(refusal) if refusal else None)
        label = priced(f"Attack {strike.target.name}", options.cost)
        together = None if self.is_over or refusal else self._together(strike)
        # Where only some of the options are out of reach, another may still fit the turn.
        has_advice = bool(self._game.advice and (options.forbidden if self.is_over else odds))
        return [
            h.div(".stack.turn-choices")[
                self._options(strike, options._replace(note="") if self.is_over else options),
                not self.is_over and self._spread(strike),
                has_advice and self._advice(strike),
            ],
            h.div(".stack.turn-outcome")[
                odds, _way_on(hindrance, together) if hindrance else self._attack_buttons(strike, label, together)
            ],
        ]

    def _options(self, strike: BaseStrike, options: Options) -> h.Element:
        form = self._session.form("fight", self._draft)
        form.labels, form.offered, form.placeholders = self._views.LABELS, options.offered, options.placeholders
        form.forbidden = {f"{PLAN}.{value}": reason for value, reason in options.forbidden.items()}
        weapons = [Option(str(place), each.name or "Weapon") for place, each in enumerate(strike.attacker.weapons)]
        in_use = str(strike.aim.weapon) if strike.aim.weapon in range(len(weapons)) else ""
        picker = controls.radios(Control("fight", WEAPON, "Weapon"), (*weapons, Option("", "Bare hands")), in_use)
        folded = form.fields(*(f"{PLAN}.{path}" for path in options.paths))
        upfront = form.fields(*(f"{PLAN}.{path}" for path in options.upfront))
        summary = h.span[options.summary, options.detail and h.small[options.detail]]
        return h.form(".stack", data_edit="fight")[
            # The shell keeps a fold open by its id, and the next fighter's should start shut.
            fold(f"fight-options-{strike.attacker.id}", summary, not strike.triggered and picker, folded),
            h.div(".upfront")[upfront] if options.upfront else None,
            options.note and h.p(".note")[options.note],
        ]

    def _spread(self, strike: BaseStrike) -> h.Node:
        """Draw the choice of whom else a burst or a blast reaches."""
        rules, state = self._rules, self._state
        if (spread := rules.spread(state, strike)) is None:
            return None
        also = attacks.also(rules, state, strike)
        among = names(each for each in strikes.targets(rules, state, strike.attacker) if each.id != strike.target.id)
        groups = groups_within(roster.groups(rules, state), {strike.target.id, *among})
        picks = pick_several(Control("fight", ALSO, "Who"), among, (strike.target.id, *also), groups, "fight.group")
        # The board marks them, and a summary that grew would move the chips under the thumb.
        summary = f"{spread.label}: {attacks.count_in_words(strike.attacker, [state.fighters[each] for each in also])}"
        return h.form(data_edit="fight")[fold(f"fight-spread-{strike.attacker.id}", summary, picks)]

    def _advice(self, strike: BaseStrike) -> h.Node:
        """Draw the move that Advice ranks first, marked while the attack is part of it, and the way to the rest."""
        rules, state = self._rules, self._state
        move, mark = best_turn(rules, state, strike), None
        if move and aim_for(rules, state, strike, move):
            is_taken = any(rules.aim_for(state, strike, attack) == strike.aim for attack in move.attacks)
            mark = bare_button("fight.best", class_="best", aria_pressed=str(is_taken).lower())[
                h.b["Best turn"], " ", move.label
            ]
        elif self.is_over:
            return None
        return h.div(".advised")[mark, bare_button("fight.advise", aria_label="Ask Advice")[icon("advice"), "Advice"]]

    def _odds(self, strike: BaseStrike) -> tuple[h.Node, str]:
        """Return the odds, and why the attack cannot be made, if it cannot."""
        met = strikes.answered(self._rules, self._state, strike)
        chips = talents.chips(self._session, self._rules.scenario(self._state, met), "fight.talent")
        try:
            odds = strikes.odds(self._game, self._state, met)
        except ImpossibleError as error:
            return chips, error.reason
        game = self._game.key
        why = h.details("#fight-why")[h.summary[tiles(game, odds)], explanation(game, lines_of(odds))]
        return [chips, why], "One of the attack's options needs correcting." if self._draft.errors else ""

    def _together(self, strike: BaseStrike) -> h.Node:
        """Offer a crowd's turn if at least two of them would attack, or get ready to."""
        if strike.attacker.player:
            return None
        crowd = crowds.of(self._rules, self._state, strike)
        first = list(islice(crowds.outlook(self._rules, self._state, crowd), 2)) if len(crowd.strikes) > 1 else []
        verb = "act" if any(each.excuse for each in first) else "attack"
        label = f"All {len(crowd.strikes)} {verb} together"
        return len(first) > 1 and button(label, "fight.strike", TOGETHER, look="wide")

    def _attack_buttons(self, strike: BaseStrike, label: h.Node, together: h.Node = None) -> h.Node:
        """Draw the big button, which throws the app's dice. Under it, one tap enters a player's own."""
        if self._saved and not self._saved.intent.move and self._saved.intent.aim == write_record(strike.aim):
            return h.div(".choices")[_big("Back to the roll", "host.resume", FIGHT, symbol="roll"), together]
        return [h.div(".choices")[_big(label, "fight.strike", symbol="roll"), together], self._real_dice(strike)]

    def _real_dice(self, strike: BaseStrike) -> h.Node:
        """Ask for a player's own dice, but only if no choice that is still to come could change which they roll."""
        rules, state = self._rules, self._state
        if not strike.attacker.player or len(attacks.of(rules, state, strike).strikes) > 1:
            return None
        if rules.secrets(state, strike) or strike.target.player:
            return button("Real dice: see which to roll", "fight.strike", BY_HAND, look="wide")
        keys = self._views.keypad(rules.roll(state, strike), Who.ATTACKER)
        other = bare_button("fight.strike", BY_HAND, aria_label="Other real dice")[icon("others")]
        return keys and keypad(keys, "fight.strike", other)


def _way_on(hindrance: Hindrance, together: h.Node) -> h.Node:
    """Draw why the attack must wait, and the moves that would clear the way."""
    remedies = [(priced(move.label, move.cost), f"remedy 0 {move.key}") for move in hindrance.remedies]
    buttons = [
        button(label, "host.move", value) if place else _big(label, "host.move", value)
        for place, (label, value) in enumerate(remedies)
    ]
    return [h.p(".hindrance")[hindrance.reason], h.div(".choices")[not hindrance.ends_turn and buttons, together]]


def _big(label: h.Node, command: Command, value: str = "", symbol: str = "") -> h.Element:
    return button(label, command, value, look="primary wide", symbol=symbol, id=MAIN)
