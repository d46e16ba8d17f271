"""A record of rulings as HTML, grouped by the kind of each field."""

import htpy as h

from pyrules.core.differences import differences
from pyrules.core.facts import counted
from pyrules.core.fields import Choice, Flag, Many, Whole
from pyrules.core.records import Field, Record, values_of
from web.ui.form import Form
from web.ui.widgets import button, card


def standing(rulings: Record, *, is_visiting: bool) -> h.Element:
    changes = len(list(differences(type(rulings)(), rulings)))
    how = f"{counted(changes, 'rule differs', 'rules differ')} from the source." if changes else "All as in the source."
    reach = (
        "They belong to the visiting attack alone, and your table's own are unchanged."
        if is_visiting
        else "The odds, rolls, advice, fights and reference all follow what you set here."
    )
    return h.p[h.strong[how], " ", h.span(".note")[reach]]


def groups(form: Form, rulings: Record) -> h.Node:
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
