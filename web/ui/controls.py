"""Form controls. Each is cached by its arguments, as a tap changes one and the rest are drawn again."""

import json
from collections import Counter
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from web.ui import html as h
from web.ui.widgets import bare_button

_cached = lru_cache(maxsize=192)


class Control(NamedTuple):
    """What every control has. `form` and `name` together make its id."""

    form: str
    name: str
    label: str
    hint: str = ""
    error: str = ""

    @property
    def id(self) -> str:
        return f"{self.form}-{self.name.replace(' ', '_')}"


class Option(NamedTuple):
    """One value of a choice. A forbidden one can still be picked, so that the answer says why."""

    value: str
    label: str
    forbidden: str = ""
    group: str = ""


def _attributes(control: Control) -> dict[str, h.Attribute]:
    described = f"{control.id}-note" if control.error or control.hint else None
    return {"name": control.name, "aria_invalid": bool(control.error) and "true", "aria_describedby": described}


def _note(control: Control) -> h.Node:
    text = control.error[:1].upper() + control.error[1:] or control.hint
    return text and h.small(id=f"{control.id}-note", class_={"error": bool(control.error)})[text]


def _field(control: Control, widget: h.Node, look: str = "") -> h.Element:
    return h.div(class_=["field", look])[h.label(for_=control.id)[control.label], widget, _note(control)]


def shortcut(control: Control, label: str, value: object) -> h.Element:
    """A button that gives the control a value."""
    return bare_button("app.put", json.dumps([control.form, control.name, value]), class_="shortcut")[label]


@_cached
def stepper(control: Control, value: str, low: int, high: int, placeholder: str = "", clear: str = "") -> h.Element:
    """A number with buttons to step it. `clear` labels a button that empties it, which no step can do."""

    def step(by: int, sign: str, verb: str) -> h.Element:
        # The arrow keys step the field itself, so the buttons stay out of the tab order.
        return h.button(type="button", data_step=by, tabindex="-1", aria_label=f"{verb} {control.label}")[sign]

    field = h.input(
        **_attributes(control),
        id=control.id,
        value=value,
        placeholder=placeholder or None,
        inputmode="numeric",
        autocomplete="off",
        role="spinbutton",
        aria_valuemin=str(low),
        aria_valuemax=str(high),
        aria_valuenow=value if value.removeprefix("-").isdecimal() else None,
    )
    steps = h.div(".stepper")[step(-1, "−", "Lower"), field, step(1, "+", "Raise")]
    return _field(control, [steps, clear and shortcut(control, clear, "")])


@_cached
def text_field(control: Control, value: str, suggestions: tuple[str, ...] = (), placeholder: str = "") -> h.Element:
    listed = f"{control.id}-list" if suggestions else None
    field = h.input(
        **_attributes(control),
        id=control.id,
        value=value,
        list=listed,
        placeholder=placeholder or None,
        autocomplete="off",
    )
    options = listed and h.datalist(id=listed)[(h.option(value=word) for word in suggestions)]
    return _field(control, [field, options], "wide")


def text_area(control: Control, value: str, longest: int) -> h.Element:
    """Return a field for a few lines of text."""
    field = h.textarea(**_attributes(control), id=control.id, rows=4, maxlength=longest)
    return _field(control, field[value], "wide")


def colour_field(control: Control, value: str) -> h.Element:
    """Return the browser's own colour picker. Its value is "#rrggbb"."""
    return _field(control, h.input(**_attributes(control), id=control.id, type="color", value=value))


@_cached
def checkbox(control: Control, checked: bool) -> h.Element:
    box = h.input(**_attributes(control), id=control.id, type="checkbox", checked=checked)
    return h.div(".field.flag")[h.label[box, control.label], _note(control)]


def group(control: Control, content: h.Node) -> h.Element:
    return h.fieldset(".field.wide", id=control.id)[h.legend[control.label], content, _note(control)]


def _options(control: Control, look: str, inputs: list[tuple[h.Element, Option]], below: h.Node = None) -> h.Element:
    labels = (
        h.label(class_={"forbidden": bool(option.forbidden)}, title=option.forbidden or None)[box, h.span[option.label]]
        for box, option in inputs
    )
    return group(control, [h.div(class_=look)[labels], below])


@_cached
def radios(control: Control, options: tuple[Option, ...], value: str, look: str = "segments") -> h.Element:
    boxes = [h.input(type="radio", name=control.name, value=o.value, checked=o.value == value) for o in options]
    return _options(control, look, list(zip(boxes, options, strict=True)))


@_cached
def chips(control: Control, options: tuple[Option, ...], values: tuple[str, ...], also: str = "") -> h.Element:
    """A choice of several. A value may be offered, and chosen, more than once. `also` is one to suggest."""
    left, inputs = Counter(values), []
    for option in options:
        checked = left[option.value] > 0
        left[option.value] -= 1
        box = h.input(type="checkbox", name=control.name, value=option.value, checked=checked, data_many=True)
        inputs.append((box, option))
    return _options(control, "chips", inputs, also and shortcut(control, f"Tick {also} too", [*values, also]))


@lru_cache(maxsize=32)
def select(control: Control, options: tuple[Option, ...], value: str, beside: h.Element | None = None) -> h.Element:
    groups: list[h.Node] = []
    for title, members in groupby(options, key=lambda option: option.group):
        listed = [h.option(value=option.value, selected=option.value == value)[option.label] for option in members]
        groups.append(h.optgroup(label=title)[listed] if title else listed)
    return _field(control, h.div(".picker")[h.select(**_attributes(control), id=control.id)[groups], beside], "wide")
