"""The pinned scenario beside the current one."""

from functools import partial

import htpy as h
from markupsafe import Markup

from pyrules.advice.comparison import Assessment, Comparison, compare
from pyrules.contracts.measures import Measure
from pyrules.contracts.ruleset import Scenario
from pyrules.core.records import read_record, write_record
from pyrules.core.work import Work
from pyrules.rulesets import ruleset
from web.app.session import Session
from web.screens.advice.pieces import figure
from web.screens.advice.sections import rendered
from web.ui.widgets import button, table


def pinned_in(session: Session) -> Scenario | None:
    return session.store.get(_key(session), partial(read_record, ruleset(session.game).scenario))


def pin_in(session: Session, scenario: Scenario | None) -> None:
    session.store.put(_key(session), scenario and write_record(scenario), shared=False)


def _key(session: Session) -> str:
    return f"app/pinned/{session.game}"


def invitation() -> h.Node:
    return [
        h.p["Pin this attack, change it in the calculator, and come back to see the two side by side."],
        button("Pin this attack", "advice.pin", look="primary"),
    ]


def beside(pinned: Scenario, current: Scenario) -> Work[Markup]:
    yield 0
    comparison = compare(pinned, current)
    if not comparison.differences:
        actions = button("Go to the calculator", "app.show", "attack"), button("Unpin", "advice.unpin")
        return rendered(h.p["This attack is pinned. Change it to see what differs."], h.div(".actions")[actions])
    both = {"pinned": comparison.pinned, "current": comparison.current}
    figures = [_row(comparison, measure) for measure in comparison.measures]
    return rendered(
        [
            h.p(".quote")[f"The {name} attack is impossible. {attack.refusal}"]
            for name, attack in both.items()
            if attack.refusal
        ],
        bool(figures) and table("The odds", ("One attack", "Pinned", "Now", "Change"), figures),
        table("What differs", ("What differs", "Pinned", "Now"), comparison.differences),
        h.div(".actions")[
            button("Open the pinned one", "advice.open_pinned"),
            button("Pin this one", "advice.pin"),
            button("Unpin", "advice.unpin"),
        ],
    )


def _row(comparison: Comparison, measure: Measure) -> list[h.Node]:
    def of(attack: Assessment) -> h.Node:
        return "–" if attack.refusal else figure(measure, attack.figures[measure])

    return [measure.label, of(comparison.pinned), of(comparison.current), h.strong[comparison.change(measure)]]
