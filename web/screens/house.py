"""The table's rules: a game's switches, numbers and lists, each beside the source's."""

import htpy as h

from pyrules.core.differences import differences
from pyrules.core.facts import counted
from pyrules.core.fields import Choice, Flag, Many, Whole
from pyrules.core.records import Field, Record, fields_of, read_record, values_of, write_record
from pyrules.records import kinds
from pyrules.rulesets import TITLES, ruleset
from web.app.calculator import RULINGS, Visitor
from web.app.screen import Screen, command
from web.games import game_views
from web.kit.editor import Editor
from web.ui.draft import Draft
from web.ui.form import Form
from web.ui.widgets import button, card, switch

KEY = "house"
_VISITOR = "visitor"
_WHOSE = {_VISITOR: "This attack's", "table": "Your table's"}


class HouseScreen(Screen):
    _whose = ""
    _made: Editor[Record] | None = None

    def enter(self) -> None:
        self.whose(_VISITOR if self.session.visitor else "table")

    @command
    def whose(self, whose: str) -> None:
        self._whose, self._made = whose, None

    @property
    def _editor(self) -> Editor[Record]:
        if self._made is None or self._made.is_gone:
            self._made = Editor(self.session, KEY, self._rulings, self._put)
        return self._made

    @property
    def draft(self) -> Draft[Record]:
        return self._editor.draft

    def edit(self, name: str, value: object) -> None:
        self._editor.edit(name, value)

    @command
    def reset(self, key: str) -> None:
        """Put one ruling back to the source's, or with no key all of them."""
        before = self._rulings()
        kept = {each: value for each, value in write_record(before).items() if key and each != key}
        after, self._made = read_record(type(before), kept), None
        if after != before:
            what = f"“{fields_of(type(before))[key].kind.label}” is" if key else "All the rules are"
            self._put(after)
            self.session.offer_undo(f"{what} as in the source again.")

    def view(self) -> h.Node:
        game, rulings, visitor = self.session.game, self._rulings(), self._visitor
        form = self._editor.form()
        form.labels = game_views(game).attack().LABELS
        is_changed, can_send = rulings != type(rulings)(), bool(ruleset(game).tables) and not visitor
        tuning = button("What did my change do?", "advice.tune", _VISITOR if visitor else "", look="primary")
        return [
            card(
                f"{TITLES[game]}: {'the rules of this attack' if visitor else 'your table’s rules'}",
                self.session.calculator.visitor and switch("Whose rules", "house.whose", _WHOSE, self._whose),
                _standing(rulings, is_visiting=visitor is not None),
                h.div(".actions")[
                    is_changed and bool(ruleset(game).advice) and tuning,
                    can_send and button("Send to players", "exchange.send_rules", symbol="share"),
                    is_changed and button("Reset all", "house.reset"),
                ],
            ),
            h.form(".columns", data_edit=KEY)[_groups(form, rulings)],
        ]

    @property
    def _visitor(self) -> Visitor | None:
        """The visiting attack, if it is its rulings that are shown."""
        return self.session.calculator.visitor if self._whose == _VISITOR else None

    def _rulings(self) -> Record:
        scenario = visitor.draft.last_good if (visitor := self._visitor) else None
        return scenario.rulings if scenario else self.session.calculator.rulings(self.session.game)

    def _put(self, rulings: Record) -> None:
        if visitor := self._visitor:
            visitor.draft.set(RULINGS, write_record(rulings))
            self.session.calculator.save()
        else:
            self.session.records(kinds.RULINGS).put("", rulings)


def _standing(rulings: Record, *, is_visiting: bool) -> h.Element:
    changes = len(list(differences(type(rulings)(), rulings)))
    how = f"{counted(changes, 'rule differs', 'rules differ')} from the source." if changes else "All as in the source."
    reach = (
        "They belong to the visiting attack alone, and your table's own are unchanged."
        if is_visiting
        else "The odds, rolls, advice, fights and reference all follow what you set here."
    )
    return h.p[h.strong[how], " ", h.span(".note")[reach]]


def _groups(form: Form, rulings: Record) -> h.Node:
    def rows(*kinds: type) -> list[h.Node]:
        return [_row(form, field, value) for field, value in values_of(rulings) if isinstance(field.kind, kinds)]

    titled = {"Switches": rows(Choice, Flag), "Numbers": rows(Whole), "Your own": rows(Many)}
    return [card(title, h.div(".list")[group]) for title, group in titled.items() if group]


def _row(form: Form, field: Field, value: object) -> h.Element:
    is_changed = value != field.default or field.key in form.errors
    label = f"Reset: {form.label(field.key)}"
    return h.div(class_={"house-rule": True, "changed": is_changed})[
        form.control(field.key),
        h.div(".from-source")[
            h.small["Source: ", h.b[_source(field)]],
            is_changed and button("Reset", "house.reset", field.key, look="quiet", aria_label=label),
        ],
    ]


def _source(field: Field) -> str:
    if isinstance(field.kind, Flag):
        return "on" if field.default else "off"
    return field.kind.in_words(field.default)


SCREEN = HouseScreen
