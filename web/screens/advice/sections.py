"""The sections of the Advice screen. Those that take time are work that ends in their HTML."""

from typing import NamedTuple

from pyrules.advice.heat_map import armour_of
from pyrules.advice.ranking import Ranking, adviser_for, assumptions, rank
from pyrules.common.advice import rounds_summary
from pyrules.contracts.adviser import AdvisedMove, Goal, Measure, Place, Topic
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Words
from pyrules.core.work import Work
from web.screens.advice.pieces import Links, evidence, figure, notes, options_list
from web.ui import html as h
from web.ui.charts import bar_chart
from web.ui.commands import Command
from web.ui.icons import icon
from web.ui.widgets import button, fold, rule_link, switch

DOWN_BY = Measure("down_by", "Out by")


class Turn(NamedTuple):
    """The leading section. `ranking` is None when no move is legal."""

    ranking: Ranking | None
    sentence: str
    html: h.Element


def rendered(*nodes: h.Node) -> h.Element:
    return h.fragment[nodes]


def goal_switch(scenario: Scenario, goal: Goal, label: str, command: Command) -> h.Element:
    goals = {goal.key: goal.label for goal in adviser_for(scenario).goals(scenario)}
    return h.div(".row")[
        h.span(".note", aria_hidden="true")[label], h.div(".grow")[switch(label, command, goals, goal.key)]
    ]


def turn(scenario: Scenario, goal: Goal, links: Links) -> Work[Turn]:
    try:
        ranking = yield from rank(scenario, goal)
    except ImpossibleError as error:
        html = rendered(
            h.h2(".row")[icon("warning"), "No attack is possible"],
            h.p[rule_link(scenario.ruleset, Words(error.reason, error.rule))],
            button("Change the attack", "app.show", "attack"),
        )
        return Turn(None, f"No attack is possible. {error.reason}", html)
    html = rendered(
        h.header[h.h2[ranking.headline], ranking.grounds and h.p[ranking.grounds], h.p(".note")[matchup(scenario)]],
        goal_switch(scenario, goal, "Rank by", "advice.goal"),
        h.div(".ranking")[options_list(ranking.options, goal, links)],
        fold("advice-assumptions", "What this assumes", notes(assumptions(ranking.scenario))),
    )
    return Turn(ranking, ranking.sentence, html)


def matchup(scenario: Scenario) -> str:
    """Return the calculator's weapon, target and armour in a few words."""
    weapon, target = scenario.weapon.name or "Your weapon", scenario.target.name or "the target"
    return f"{weapon} against {target}" + (f" in {armour}" if (armour := armour_of(scenario.target).name) else "")


def topic(asked: Topic[Scenario], ranking: Ranking, links: Links) -> Work[h.Element]:
    """Study a topic. One beside the ranking shows only its verdict until it is opened, unless it has a grid."""
    finding = yield from asked.study(ranking.question)
    details = evidence(finding, ranking.goal, links)
    if asked.place is not Place.BESIDE:
        return rendered(h.p[finding.verdict], details)
    heading = h.span[h.strong[asked.title], h.span[finding.verdict]]
    if not (finding.options or finding.grid or finding.notes):
        return rendered(h.div(".aside")[h.p[heading]])
    opened = finding.grid is not None
    return rendered(
        h.details(".aside", id=f"advice-{asked.key}", open=opened)[h.summary[heading], h.div(".stack")[details]]
    )


def rounds(move: AdvisedMove[Scenario]) -> Work[h.Element]:
    result = yield from adviser_for(move.attacks[0]).rounds(move)
    chances = dict(enumerate(result.down_by, 1))
    return rendered(
        h.p[rounds_summary(result)],
        bar_chart(chances, "Round", "Taken out by then"),
        h.dl(".rounds")[
            [h.div[h.dt[f"Round {number}"], h.dd[figure(DOWN_BY, chance)]] for number, chance in chances.items()]
        ],
        notes(result.assumptions),
    )
