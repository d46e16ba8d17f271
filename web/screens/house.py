"""The table's rules: a game's switches, numbers and lists, each beside the source's."""

import attrs

from pyrules.core.differences import differences
from pyrules.core.facts import counted
from pyrules.core.fields import Choice, Flag, Many, Whole
from pyrules.core.records import Field, Record, fields_of, values_of, write_record
from pyrules.records import kinds
from pyrules.rulesets import ruleset
from web.app.calculator import RULINGS, Visitor
from web.app.screen import Screen, command
from web.games import game_views
from web.kit.editor import Editor
from web.ui import html as h
from web.ui.commands import Command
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
        self._take(key, type(self._rulings())(), "the source")

    @command
    def reset_to_edition(self, key: str) -> None:
        """Put one ruling back to the edition's, or with no key all of them."""
        self._take(key, self.session.calculator.usual_rulings(self.session.game), "this edition")

    def _take(self, key: str, model: Record, whose: str) -> None:
        before = self._rulings()
        after, self._made = attrs.evolve(before, **{key: getattr(model, key)}) if key else model, None
        if after != before:
            what = f"“{fields_of(type(before))[key].kind.label}” is" if key else "All the rules are"
            self._put(after)
            self.session.offer_undo(f"{what} as in {whose} again.")

    def view(self) -> h.Node:
        game, rulings, visitor = self.session.game, self._rulings(), self._visitor
        form = self._editor.form()
        form.labels = game_views(game).attack().LABELS
        usual = self.session.calculator.usual_rulings(game)
        is_changed, can_send = rulings != type(rulings)(), bool(ruleset(game).tables) and not visitor
        tuning = button("What did my change do?", "advice.tune", _VISITOR if visitor else "", look="primary")
        return [
            card(
                f"{self.session.title}: {'the rules of this attack' if visitor else 'your table’s rules'}",
                self.session.calculator.visitor and switch("Whose rules", "house.whose", _WHOSE, self._whose),
                _standing(rulings, is_visiting=visitor is not None),
                h.div(".actions")[
                    is_changed and bool(ruleset(game).advice) and tuning,
                    can_send and button("Send to players", "exchange.send_rules", symbol="share"),
                    rulings != usual
                    and button("Reset all", "house.reset" if usual == type(usual)() else "house.reset_to_edition"),
                ],
            ),
            h.form(".columns", data_edit=KEY)[_groups(form, rulings, usual)],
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


def _groups(form: Form, rulings: Record, usual: Record) -> h.Node:
    def rows(*kinds: type) -> list[h.Node]:
        return [
            _row(form, field, value, getattr(usual, field.key))
            for field, value in values_of(rulings)
            if isinstance(field.kind, kinds)
        ]

    titled = {"Switches": rows(Choice, Flag), "Numbers": rows(Whole), "Your own": rows(Many)}
    return [card(title, h.div(".list")[group]) for title, group in titled.items() if group]


def _row(form: Form, field: Field, value: object, usual: object) -> h.Element:
    """Return a ruling's control, with the source's figure and, where that differs, the edition's `usual` one."""

    def origin(whose: str, figure: object, reset: Command, label: str) -> h.Element:
        differs = value != figure or field.key in form.errors
        described = f"{label}: {form.label(field.key)}"
        return h.div(".from-source")[
            h.small[f"{whose}: ", h.b[_in_words(field, figure)]],
            differs and button(label, reset, field.key, look="quiet", aria_label=described),
        ]

    if usual == field.default:
        origins = [origin("Source", usual, "house.reset", "Reset")]
    else:
        edition = origin("This edition", usual, "house.reset_to_edition", "Reset")
        origins = [edition, origin("Source", field.default, "house.reset", "Use")]
    is_changed = value != usual or field.key in form.errors
    return h.div(class_={"house-rule": True, "changed": is_changed})[
        form.control(field.key), h.div(".usual-figures")[origins]
    ]


def _in_words(field: Field, value: object) -> str:
    if isinstance(field.kind, Flag):
        return "on" if value else "off"
    return field.kind.in_words(value)


SCREEN = HouseScreen
