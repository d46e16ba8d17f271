"""The calculator as `embed.html` shows it: the odds, the few controls that matter most, and a link to the app."""

from collections.abc import Sequence

from pyrules.contracts.ruleset import Scenario
from pyrules.links import title_of
from web.app.session import Session
from web.ui import html as h
from web.ui.form import Form
from web.ui.odds import brief_answer


def regions(session: Session, form: Form, scenario: Scenario, paths: Sequence[str]) -> dict[str, h.Node]:
    """Return the regions of an embedded attack, with the controls at these key paths."""
    for path in paths:
        # With no sections around them, a field that is not the attacker's must say whose it is.
        if (part := path.partition(".")[0]) in ("target", "cover"):
            form.labels = {**form.labels, path: f"{form.label(part)}: {form.label(path)}"}
    title = title_of(scenario)
    link = h.a(".button.quiet", href=f"{session.base}#{session.calculator.address}", target="_blank")
    return {
        "answer": h.div(".headline.brief")[h.h1[title], _answer(form, scenario)],
        "controls": form.fields(*paths),
        "onward": link["Open the full calculator"],
    }


def _answer(form: Form, scenario: Scenario) -> h.Node:
    if form.draft.record is None:
        faults = [f"{form.label(path)}: {cause}." for path, cause in form.errors.items()]
        return h.p[faults[0] if faults else "Waiting for the number that you are typing."]
    return brief_answer(scenario)
