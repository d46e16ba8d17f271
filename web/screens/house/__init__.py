"""The table's rules: a game's switches, numbers and lists, each beside the source's."""

import htpy as h

from pyrules.core.records import Record, fields_of, read_record, write_record
from pyrules.records import kinds
from pyrules.rulesets import TITLES, ruleset
from web.app.calculator import RULINGS, Visitor
from web.app.screen import Screen, command
from web.app.session import Session
from web.games import game_views
from web.screens.house import views
from web.ui.draft import Draft
from web.ui.widgets import button, card, switch

KEY = "house"
_VISITOR = "visitor"
_WHOSE = {_VISITOR: "This attack's", "table": "Your table's"}


class HouseScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._whose = ""
        # What was typed, good or bad, and the rulings as they stood after that.
        self._typed: tuple[Draft[Record], Record] | None = None

    def enter(self) -> None:
        self.whose(_VISITOR if self.session.visitor else "table")

    @command
    def whose(self, whose: str) -> None:
        self._whose, self._typed = whose, None

    def edit(self, name: str, value: object) -> None:
        draft = self._draft()
        self.session.edit_draft(draft, name, value)
        self._keep(draft)

    @command
    def reset(self, key: str) -> None:
        """Put one ruling back to the source's, or with no key all of them."""
        game, visitor, before = self.session.game, self._visitor, self._rulings()
        kept = {each: value for each, value in write_record(before).items() if key and each != key}
        after, self._typed = read_record(type(before), kept), None
        if after != before:
            what = f"“{fields_of(type(before))[key].kind.label}” is" if key else "All the rules are"
            self._put(game, visitor, after)
            self.session.offer_undo(f"{what} as in the source again.")

    def view(self) -> h.Node:
        game, rulings, visitor = self.session.game, self._rulings(), self._visitor
        form = self.session.form(KEY, self._draft())
        form.labels = game_views(game).attack().LABELS
        is_changed = rulings != type(rulings)()
        tuning = bool(ruleset(game).advice) and button(
            "What did my change do?", "advice.tune", _VISITOR if visitor else "", look="primary"
        )
        can_send = bool(ruleset(game).tables) and not visitor
        sending = can_send and button("Send to players", "armoury.send_rules", symbol="share")
        return [
            card(
                f"{TITLES[game]}: {'the rules of this attack' if visitor else 'your state’s rules'}",
                self.session.calculator.visitor and switch("Whose rules", "house.whose", _WHOSE, self._whose),
                views.standing(rulings, is_visiting=visitor is not None),
                is_changed and h.div(".actions")[tuning, sending, button("Reset all", "house.reset")],
            ),
            h.form(".columns", data_edit=KEY)[views.groups(form, rulings)],
        ]

    @property
    def _visitor(self) -> Visitor | None:
        """The visiting attack, if it is its rulings that are shown."""
        return self.session.calculator.visitor if self._whose == _VISITOR else None

    def _rulings(self) -> Record:
        scenario = visitor.draft.last_good if (visitor := self._visitor) else None
        return scenario.rulings if scenario else self.session.calculator.rulings(self.session.game)

    def _draft(self) -> Draft[Record]:
        rulings = self._rulings()
        if not self._typed or self._typed[1] != rulings:
            self._typed = Draft.of(rulings), rulings
        return self._typed[0]

    def _keep(self, draft: Draft[Record]) -> None:
        """Save each ruling that reads well, whatever is wrong with another."""
        rulings = draft.sound_part(self._rulings())
        self._typed = draft, rulings
        self._put(self.session.game, self._visitor, rulings)

    def _put(self, game: str, visitor: Visitor | None, rulings: Record) -> None:
        if visitor:
            visitor.draft.set(RULINGS, write_record(rulings))
            self.session.calculator.save()
        else:
            self.session.store.of(kinds.RULINGS, game).put("", rulings)


SCREEN = HouseScreen
