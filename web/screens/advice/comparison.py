"""The current attack beside a pinned one, or beside itself under the source's rules."""

from pyrules.advice.comparison import Assessment, Comparison, compare, move_changes, tuning_topics, under_the_source
from pyrules.advice.ranking import rank
from pyrules.contracts.adviser import Goal, Measure
from pyrules.contracts.ruleset import Scenario
from pyrules.core.work import Work
from pyrules.records.kinds import PINNED
from web.app.session import Session
from web.screens.advice.pieces import Links, figure, grid_table, notes
from web.screens.advice.sections import matchup, rendered
from web.ui import html as h
from web.ui.widgets import button, table

_RULES_COMPARED = "Source", "Yours"


def pinned_in(session: Session) -> Scenario | None:
    return session.records(PINNED).get()


def pin_in(session: Session, scenario: Scenario | None) -> None:
    session.records(PINNED).put("", scenario)


def invitation() -> h.Node:
    return [
        h.p["Pin this attack, change it in the calculator, and come back to see the two side by side."],
        button("Pin this attack", "advice.pin", look="primary"),
    ]


def beside(pinned: Scenario, current: Scenario) -> Work[h.Element]:
    yield 0
    comparison = compare(pinned, current)
    if not comparison.differences:
        actions = button("Go to the calculator", "app.show", "attack"), button("Unpin", "advice.unpin")
        return rendered(h.p["This attack is pinned. Change it to see what differs."], h.div(".actions")[actions])
    return rendered(
        _tables(comparison, "Pinned", "Now"),
        h.div(".actions")[
            button("Open the pinned one", "advice.open_pinned"),
            button("Pin this one", "advice.pin"),
            button("Unpin", "advice.unpin"),
        ],
    )


def beside_the_source(scenario: Scenario, goal: Goal, links: Links) -> Work[h.Element]:
    """Compare the table's rules with the source's: on this attack, each move, and each topic for tuning a rule."""
    measure, moves = yield from move_changes(scenario, goal)
    turns = [_row(label, each, measure) for label, each in moves.items()]
    parts: list[h.Node] = [
        h.p(".note")[matchup(scenario)],
        _tables(compare(under_the_source(scenario), scenario), *_RULES_COMPARED),
        table("Each move", (f"{measure.label} in a turn", *_RULES_COMPARED, "Change"), turns),
    ]
    for subject, asked in tuning_topics(scenario):
        studies = []
        for name, attack in zip(_RULES_COMPARED, (under_the_source(subject), subject), strict=True):
            ranking = yield from rank(attack, goal)
            finding = yield from asked.study(ranking.question)
            grid = finding.grid and grid_table(finding.grid, links)
            studies.append(h.div(".stack")[h.p[h.strong[f"{name}. "], finding.verdict], grid])
        borrowed = [] if subject == scenario else [f"This is the example attack: {matchup(subject)}."]
        parts += h.h4[asked.title], h.div(".pair")[studies], notes([*borrowed, *finding.notes])
    return rendered(parts, button("Back to the table's rules", "app.show", "house"))


def _tables(comparison: Comparison, before: str, after: str) -> h.Node:
    both = {before: comparison.pinned, after: comparison.current}
    figures = [_row(measure.label, comparison, measure) for measure in comparison.measures]
    return [
        [
            h.p(".quote")[f"{name}: the attack is impossible. {each.refusal}"]
            for name, each in both.items()
            if each.refusal
        ],
        bool(figures) and table("The odds", ("One attack", before, after, "Change"), figures),
        table("What differs", ("What differs", before, after), comparison.differences),
    ]


def _row(label: str, comparison: Comparison, measure: Measure) -> list[h.Node]:
    def of(attack: Assessment) -> h.Node:
        return "–" if attack.refusal else figure(measure, attack.figures[measure])

    return [label, of(comparison.pinned), of(comparison.current), h.strong[comparison.change(measure)]]
