"""Advice: the best move for the calculator's scenario, and what lies behind it."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from pyrules.advice.comparison import under_the_source
from pyrules.advice.ranking import Ranking, adviser_for
from pyrules.contracts.adviser import AdvisedMove, Goal, Place, Topic
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import PyrulesError
from pyrules.core.work import Work
from web.app.screen import Screen, command
from web.app.session import Session
from web.kit import fight_advice
from web.screens.advice import comparison, heat_map, sections
from web.screens.advice.jobs import Job, Jobs
from web.screens.advice.pieces import Links, disclosure, progress
from web.ui import controls
from web.ui import html as h
from web.ui.widgets import button, card, empty_state, switch

T = TypeVar("T")

COMPARE = "compare"
PINNED, SOURCE = "pinned", "source"
NEXT = "next"
TURN = "turn/"
_BAD_VALUE = "The calculator has a value to correct first."


class AdviceScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._goal = ""
        self._heat_goal = "damage"
        self._opened: set[str] = set()
        # The label of the move that the rounds chart follows. One that is not on offer stands for the best.
        self._repeated = ""
        self._compared_with = PINNED
        # Whether Compare was asked for from another page, and so comes first.
        self._is_tuning = False
        self._start_afresh()
        if comparison.pinned_in(self.session):
            self._opened.add(COMPARE)

    def enter(self) -> None:
        self._is_tuning = False

    def edit(self, name: str, value: object) -> None:
        self._repeated = str(value)

    @command
    def goal(self, key: str) -> None:
        self._goal, self._repeated = key, ""

    @command
    def heat_goal(self, key: str) -> None:
        self._heat_goal = key

    @command
    def toggle(self, section: str) -> None:
        self._opened ^= {section}

    @command
    def to_fight(self) -> None:
        fight_advice.go_back(self.session, None)

    @command
    def apply(self, name: str) -> None:
        """Take a move back to its fight, or to the calculator. That holds one attack, so the notice leads on."""
        if name not in self._moves:
            raise PyrulesError("That advice is no longer on screen. Please choose again.")
        if name.startswith(TURN) and fight_advice.is_from_fight(self.session):
            fight_advice.go_back(self.session, self._moves[name])
            return
        label, (first, *rest), _ = self._moves[name]
        self.session.visit(first, f"From Advice: {label}.")
        if others := [attack for attack in rest if attack != first]:
            self._moves[NEXT] = AdvisedMove("The turn's other attack", tuple(others))
            self.session.notify("This is the first attack.", "Next attack", "advice.apply", NEXT)
        elif rest:
            self.session.notify(f"These are the odds of each of the {len(rest) + 1} attacks.")

    @command
    def tune(self, of_visitor: str) -> None:
        """Open Compare on what changed rules do: the visitor's, or else the table's."""
        calculator, game = self.session.calculator, self.session.game
        if not of_visitor:
            calculator.leave()
            calculator.switch_game(game)
        self._compared_with = SOURCE
        self._opened.add(COMPARE)
        self.session.show("advice")
        self._is_tuning = True

    @command
    def compare_with(self, other: str) -> None:
        self._compared_with = other

    @command
    def pin(self) -> None:
        comparison.pin_in(self.session, self._scenario())

    @command
    def unpin(self) -> None:
        comparison.pin_in(self.session, None)

    @command
    def open_pinned(self) -> None:
        if pinned := comparison.pinned_in(self.session):
            self.session.visit(pinned, "This is the pinned attack.")

    @command
    def export(self) -> None:
        scenario = self._scenario()
        drawn = self._heat_map(scenario).result
        if drawn is None:
            raise PyrulesError("The heat map is not ready yet.")
        name = f"pyrules-{scenario.ruleset}-{_goal_or_default(scenario, self._heat_goal).key}.csv"
        self.session.download(name, "text/csv", drawn.figures.to_csv())

    def view(self) -> h.Node:
        scenario = self.session.scenario
        if self._subject != (scenario, self.session.store.revision):
            self._start_afresh()
        self._jobs.new_view()
        fix = button("Go to the calculator", "app.show", "attack", look="primary")
        content = self._advice(scenario) if scenario else empty_state("advice", "No advice yet", _BAD_VALUE, fix)
        self.work = self._jobs.slices()
        return content

    def _advice(self, scenario: Scenario) -> h.Node:
        goal = _goal_or_default(scenario, self._goal)
        job = self._job(TURN + goal.key, partial(sections.turn, scenario, goal), at_once=True)
        if job.result is None:
            return card("Working out your best move…", progress(job.progress))
        ranking, self.session.announcement, html = job.result
        topics = list(adviser_for(scenario).topics(scenario)) if ranking else []

        def placed(place: Place) -> list[h.Node]:
            return [self._topic(topic, ranking) for topic in topics if ranking and topic.place is place]

        more = [
            placed(Place.BESIDE),
            ranking and self._fold("rounds", "How long will it take?", partial(self._rounds, ranking)),
            placed(Place.FOLDED),
        ]
        compare = self._fold(COMPARE, "Compare", partial(self._comparison, scenario, ranking))
        heat = self._fold("heat-map", "Weapons against armours", partial(self._heat_section, scenario))
        first, later = (compare, None) if self._is_tuning else (None, compare)
        return [
            first and h.section(".card.list.folds")[first],
            h.div(".pair")[
                h.section(".card.stack", id="advice-turn")[
                    html, fight_advice.is_from_fight(self.session) and _way_back()
                ],
                ranking and h.section(".card.list.folds", id="advice-more", aria_label="More about this turn")[more],
            ],
            h.h2(".part")["For preparing a game"],
            h.section(".card.list.folds", id="advice-preparation")[later, heat, placed(Place.PREPARATION)],
        ]

    def _topic(self, topic: Topic[Scenario], ranking: Ranking) -> h.Node:
        key, start = f"{topic.key}/{ranking.goal.key}", partial(sections.topic, topic, ranking)
        if topic.place is not Place.BESIDE:
            return self._fold(topic.key, topic.title, partial(self._section, key, start))
        job = self._job(key, start)
        return job.result or h.div(".aside")[h.p[h.span[h.strong[topic.title], progress(job.progress)]]]

    def _rounds(self, ranking: Ranking) -> h.Node:
        moves = {option.move.label: option.move for option in ranking.options}
        move = moves.get(self._repeated, ranking.options[0].move)
        choices = tuple(controls.Option(label, label) for label in moves)
        picker = controls.select(controls.Control("advice", "repeated", "Every round"), choices, move.label)
        chart = self._section(f"rounds/{move.label}", lambda _: sections.rounds(move))
        return h.form(data_edit="advice")[picker], chart

    def _comparison(self, scenario: Scenario, ranking: Ranking | None) -> h.Node:
        if ranking is None or scenario == under_the_source(scenario):
            return self._beside_pinned(scenario)
        others = {PINNED: "A pinned attack", SOURCE: "The source's rules"}
        tuning = partial(comparison.beside_the_source, scenario, ranking.goal)
        return [
            switch("Compare with", "advice.compare_with", others, self._compared_with),
            self._section(f"{SOURCE}/{ranking.goal.key}", tuning)
            if self._compared_with == SOURCE
            else self._beside_pinned(scenario),
        ]

    def _beside_pinned(self, scenario: Scenario) -> h.Node:
        pinned = comparison.pinned_in(self.session)
        if pinned is None:
            return comparison.invitation()
        return self._section(f"{COMPARE}/{pinned}", lambda _: comparison.beside(pinned, scenario))

    def _heat_section(self, scenario: Scenario) -> h.Node:
        job, goal = self._heat_map(scenario), _goal_or_default(scenario, self._heat_goal)
        return [
            sections.goal_switch(scenario, goal, "Show", "advice.heat_goal"),
            job.result.html if job.result else progress(job.progress),
        ]

    def _heat_map(self, scenario: Scenario) -> Job[heat_map.Drawn]:
        goal = _goal_or_default(scenario, self._heat_goal)
        return self._job(
            f"heat-map/{goal.key}", partial(heat_map.drawn, scenario, goal, self.session.gear), at_once=True
        )

    def _fold(self, key: str, title: str, content: Callable[[], h.Node]) -> h.Element:
        opened = key in self._opened
        return disclosure(key, title, opened and content(), opened=opened)

    def _section(self, key: str, start: Callable[[Links], Work[h.Element]]) -> h.Node:
        job = self._job(key, start)
        return job.result or progress(job.progress)

    def _job(self, key: str, start: Callable[[Links], Work[T]], *, at_once: bool = False) -> Job[T]:
        return self._jobs.want(key, lambda: start(Links(key, self._moves)), at_once=at_once)

    def _start_afresh(self) -> None:
        """Forget what has been worked out, which holds for one scenario and one state of the table's gear."""
        self._subject = self.session.scenario, self.session.store.revision
        self._jobs = Jobs()
        self._moves: dict[str, AdvisedMove[Scenario]] = {}

    def _scenario(self) -> Scenario:
        if self.session.scenario is None:
            raise PyrulesError(_BAD_VALUE)
        return self.session.scenario


def _way_back() -> h.Node:
    return h.div(".row")[
        h.p(".note.grow")["Tap a move to take it to the fight."], button("Back to the fight", "advice.to_fight")
    ]


def _goal_or_default(scenario: Scenario, key: str) -> Goal:
    """Return the goal of that key, or the default if it was chosen for another kind of attack."""
    goals = adviser_for(scenario).goals(scenario)
    return next((goal for goal in goals if goal.key == key), goals[0])


SCREEN = AdviceScreen
