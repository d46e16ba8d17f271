"""Quick setup: the odds from a weapon, one number and the target's armour."""

from collections.abc import Sequence

import attrs

from pyrules.contracts.ruleset import Scenario
from pyrules.core.records import fields_of
from web.app.screen import Screen, Sheet, command
from web.app.session import HOME
from web.contracts.attack import Total
from web.games import game_views
from web.ui import controls
from web.ui import html as h
from web.ui.controls import Control, Option
from web.ui.form import Form
from web.ui.odds import brief_answer
from web.ui.widgets import button, sheet_foot

KEY = "plain"
_TOTAL = "total"
_WEAPON = "weapon"
_ARMOUR = "target.armour"


class PlainScreen(Screen):
    @command
    def open(self) -> None:
        """Start afresh, but for the weapon and a character who was picked. The attack before stays under More."""
        calculator, was = self.session.calculator, self._scenario
        plain, weapon = type(was)(weapon=was.weapon), calculator.draft.value(_WEAPON)
        is_unfinished = any(path.startswith(f"{_WEAPON}.") for path in calculator.draft.errors)
        if calculator.sides.on(calculator.draft, "attacker"):
            plain = attrs.evolve(plain, attacker=was.attacker)
        if calculator.visitor or calculator.with_rulings(plain) != was or calculator.draft.errors:
            self.session.make_own(plain)
        if is_unfinished:
            calculator.draft.set(_WEAPON, weapon)
        self.session.open_sheet(Sheet("Quick setup", self._questions))

    def edit(self, name: str, value: object) -> None:
        if name == _TOTAL:
            if not (total := self._total):
                return
            draft = self.session.calculator.draft
            name, value = total.path, int(draft.value(total.path)) + int(str(value)) - total.value
        self.session.edit(HOME, name, value)

    @property
    def _scenario(self) -> Scenario:
        scenario = self.session.calculator.draft.last_good
        assert scenario, "the calculator opens on a good scenario"
        return scenario

    @property
    def _total(self) -> Total | None:
        """The one number to ask for, or None while the weapon lacks a figure that it would rest on."""
        scenario = self.session.calculator.draft.record
        return game_views(self.session.game).attack().layout(scenario).total if scenario else None

    def _questions(self) -> h.Node:
        form = self.session.form(KEY, self.session.calculator.draft)
        usual = game_views(self.session.game).attack().layout(self._scenario).weapon.shown
        total, figures = self._total, form.fields(_WEAPON, *_figures_to_enter(form, usual))
        return [
            h.div(".headline.brief")[self._answer()],
            h.form(".stack", data_edit=KEY)[figures, total and _numbers(total), _armours(form)],
            sheet_foot(button("Done", "app.close", look="primary")),
        ]

    def _answer(self) -> h.Node:
        if (scenario := self.session.calculator.draft.record) is None:
            return h.p["Enter the weapon's figures to see the odds."]
        return brief_answer(scenario)


def _figures_to_enter(form: Form, usual: Sequence[str]) -> list[str]:
    """Return the paths that are wrong, after any of the usual figures that an unfinished preset leaves to the table."""
    fields = fields_of(form.part(_WEAPON).record)
    preset = form.part(_WEAPON).presets.get(form.draft.value(f"{_WEAPON}.name"))
    missing = {f"{_WEAPON}.{key}": field for key, field in fields.items() if preset and key not in preset}
    is_unfinished = any(field.required for field in missing.values())
    unpublished = [path for path in usual if is_unfinished and path in missing]
    return list(dict.fromkeys([*unpublished, *form.draft.errors]))


def _numbers(total: Total) -> h.Node:
    options = tuple(Option(str(each), str(each).replace("-", "−")) for each in total.usual)
    control = Control(KEY, _TOTAL, total.label, total.hint)
    return controls.radios(control, options, str(total.value), "segments in-sixes")


def _armours(form: Form) -> h.Node:
    options = (Option("", "None"), *(Option(name, name) for name in form.part(_ARMOUR).presets))
    worn = form.draft.value(f"{_ARMOUR}.name")
    return controls.radios(Control(KEY, _ARMOUR, "The target's armour"), options, worn, "chips")


SCREEN = PlainScreen
