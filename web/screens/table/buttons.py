"""A prompt, drawn on a player's phone. It knows neither game, and every word in it stays text."""

from collections.abc import Iterator
from itertools import count, groupby

from pyrules.table.prompts import FATE, Die, Group, Look, Option, Prompt
from web.ui import html as h
from web.ui.controls import Control, text_field
from web.ui.dice import fate_die, sized_die
from web.ui.widgets import bare_button, button, fold

#: The id of the first prompt that the table is waiting for.
FIRST_DUE = "due-0"
_D6 = 6


def card(prompt: Prompt, place: int, *, is_live: bool) -> h.Element:
    """Draw a prompt. Each button sends the prompt's basis and its own number."""
    # The page keeps an element in view by its id, so a prompt that is no longer due must not pass its id on.
    element_id = f"due-{place}" if prompt.is_due else f"prompt-{_slug(prompt.name)}"
    numbers, parts = count(), list[h.Node]()
    for title, groups in groupby(prompt.groups, key=lambda group: group.fold):
        drawn = [_group(group, [f"{prompt.basis} {next(numbers)}" for _ in group.options]) for group in groups]
        parts.append(fold(f"{element_id}-{_slug(title)}", title, drawn) if title else drawn)
    look = {"card": True, "stack": True, "prompt": True, "due": prompt.is_due}
    drawn_prompt = h.fieldset(id=element_id, class_=look, disabled=not is_live, aria_label=prompt.name)[
        h.h2[prompt.name],
        bool(prompt.dice) and _dice(prompt.dice),
        bool(prompt.lines) and h.div[(h.p[line] for line in prompt.lines)],
        parts,
    ]
    # A button sends the fields of the form that it is in.
    return h.form[drawn_prompt] if any(group.look is Look.TEXT for group in prompt.groups) else drawn_prompt


def _slug(title: str) -> str:
    return "".join(filter(str.isalnum, title.partition(":")[0]))


def _dice(dice: tuple[Die, ...]) -> h.Element:
    def drawn(die: Die) -> h.Node:
        if die.sides == FATE:
            return fate_die(die.face if die.face in (-1, 0, 1) else None, coloured=die.lit)
        return sized_die(die.sides, die.face and max(0, min(die.face, max(die.sides, _D6))), lit=die.lit)

    # The lines beneath say what they show.
    return h.div(".felt", aria_hidden="true")[h.div(".dice.pool")[h.span(".laid")[map(drawn, dice)]]]


def _group(group: Group, values: list[str]) -> h.Node:
    pairs = list(zip(group.options, values, strict=True))
    if group.look is Look.COUNTER:
        return _counter(group, pairs)
    if group.look is Look.TEXT:
        return text_field(Control(f"prompt-{_slug(group.name)}", "typed", group.name), group.value)
    label = group.name or None
    look = {"field wide": True, "main": group.look is Look.MAIN, "keypad": group.look is Look.NUMBERS}
    return h.div(class_=look, role="group", aria_label=label)[
        group.name and h.small[group.name],
        h.div(class_=_CLASSES[group.look])[_buttons(group.look, pairs)],
        group.note and h.small[group.note],
    ]


_CLASSES = {Look.ACTIONS: "options", Look.MAIN: "stack", Look.CHOICES: "options choose", Look.NUMBERS: "numbers"}


def _buttons(look: Look, pairs: list[tuple[Option, str]]) -> Iterator[h.Element]:
    for option, value in pairs:
        label = [option.name, option.detail and h.small[option.detail]]
        if look in (Look.CHOICES, Look.NUMBERS):
            pressed = str(option.chosen).lower()
            yield bare_button("table.choose", value, aria_pressed=pressed, disabled=option.barred)[label]
        else:
            style = "primary wide" if look is Look.MAIN else ""
            yield button(label, "table.choose", value, look=style, disabled=option.barred)


def _counter(group: Group, pairs: list[tuple[Option, str]]) -> h.Element:
    sides = [
        bare_button("table.choose", value, aria_label=f"{option.name}: {group.name}", disabled=option.barred)[sign]
        for (option, value), sign in zip(pairs, "−+", strict=False)
    ]
    return h.div(".tally")[
        h.span[h.strong[group.name], h.small[group.note]], h.div(".stepper")[sides[:1], h.b[group.value], sides[1:]]
    ]
