"""The verdict of a simulation, and the cards that bear it out."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from pyrules.contracts.characters import Side
from pyrules.contracts.fight import Fighter, Scene
from pyrules.core.facts import counted
from pyrules.fight.log import as_text
from pyrules.records.entries import Entry
from pyrules.rulesets import ruleset
from pyrules.simulate import FIGHTS
from pyrules.simulation import wording
from pyrules.simulation.fight import Ending, side_of
from pyrules.simulation.study import Study
from pyrules.simulation.tally import ANYONE, BAD_ONE_IN, Tally
from pyrules.simulation.trial import Trial
from web.kit.fights import log_entries
from web.ui import controls
from web.ui import html as h
from web.ui.charts import bar_chart
from web.ui.controls import Control, Option
from web.ui.widgets import button, card, copy_button, empty_state, fold, list_button, sheet_foot, table, tile

#: The fights that a figure needs before it is shown.
FIRST_ESTIMATE = 10
CHANCES = (50, 75, 90, 95)
SPREAD = "spread"
STORIES = {"typical": "A typical fight", "bad": "A bad fight"}

_FORM = "simulation"
_AIMS = (Option("best", "The best target"), Option(SPREAD, "Spread out"))
_SIDES = {Side.PARTY: "The party", Side.ENEMY: "The enemy"}


class State(NamedTuple):
    kind: str
    # The chance of winning that is asked for, in hundredths.
    wanted: int
    is_working: bool
    is_stopped: bool


def sources(scene: Scene, encounters: Mapping[str, str], chosen: str) -> h.Node:
    own = Option("", f"This fight, from round {scene.round}" if scene.round else "This line-up")
    options = (own, *(Option(key, name or "Unnamed", group="Encounters") for key, name in encounters.items()))
    return (
        bool(encounters)
        and h.form(data_edit=_FORM)[controls.select(Control(_FORM, "source", "Simulate"), options, chosen)]
    )


def nothing(picker: h.Node, refusal: str) -> h.Node:
    ways = button("This fight", "app.show", "fight"), button("Encounters", "app.show", "encounters")
    return h.div(".stack")[picker, empty_state("fight", "Is it fair?", refusal, *ways)]


def page(picker: h.Node, study: Study, state: State) -> h.Node:
    has_figures = study.tally.fights >= FIRST_ESTIMATE
    cards = (
        [_cost(study), _what_if(study, state), _rounds(study.tally), _harm(study), _stories()] if has_figures else []
    )
    return h.div(".stack.simulation")[
        picker, _verdict(study, state, has_figures), h.div(".columns")[cards, _tactics(study.trial)]
    ]


def announcement(study: Study) -> str:
    return f"{wording.verdict(study.tally)}: {wording.chance(study.tally)} to win."


def _verdict(study: Study, state: State, has_figures: bool) -> h.Element:
    tally, fights = study.tally, study.tally.fights
    outcomes = {"Party wins": Side.PARTY, "Loses": Side.ENEMY, "Draw": None}
    figures = [
        tile(label, wording.share(tally.winners[side], fights) if has_figures else "…")
        for label, side in outcomes.items()
    ]
    if state.is_working:
        action = button("Stop", "simulation.stop")
    elif state.is_stopped:
        action = button("Go on simulating", "simulation.go_on")
    else:
        action = button(f"{FIGHTS:,} more", "simulation.more")
    margin = f"{wording.margin(tally)} after {counted(fights, 'fight')}. " if has_figures else ""
    status = "Stopped." if state.is_stopped else "" if has_figures else "Playing…"
    return h.section("#verdict.stack", data_fights=str(fights if has_figures else 0), data_working=state.is_working)[
        h.h2[wording.verdict(tally) if has_figures else "Is it fair?"],
        h.dl(".tiles")[figures],
        h.progress(value=f"{study.progress:.2f}", aria_label="Progress of the estimate"),
        h.div(".row")[h.p(".grow")[margin, status], action],
    ]


def _cost(study: Study) -> h.Element:
    tally, fates = study.tally, wording.fates(ruleset(study.trial.game).tactics())

    def rows(names: Mapping[int, str]) -> list[list[str]]:
        return [
            [name, *(wording.share(tally.fates[at, key], tally.fights) for key in fates)] for at, name in names.items()
        ]

    party, enemy = ({each.id: each.name for each in _side(study.trial, side)} for side in _SIDES)
    return card(
        "What it costs",
        table("The party's chances", ["Who", *fates.values()], rows({ANYONE: "Anyone", **party})),
        fold("simulation-foes", "The enemy", table("The enemy's chances", ["Who", *fates.values()], rows(enemy))),
    )


def _side(trial: Trial, side: Side) -> list[Fighter]:
    return [each for each in trial.fighters if side_of(each) is side]


def _bars(label: str, rows: Sequence[tuple[h.Node, float, h.Node]]) -> h.Element:
    """Draw a bar for each row, which has a name, a length from 0 to 1, and a figure."""
    bars = (
        h.div[h.dt[name], h.dd[h.progress(value=f"{length:.2f}", aria_hidden="true"), h.span[figure]]]
        for name, length, figure in rows
    )
    return h.dl(".bars", aria_label=label)[bars]


def _what_if(study: Study, state: State) -> h.Element:
    kind, present = state.kind, study.present(state.kind)
    kinds, chances = tuple(Option(each, each) for each in study.kinds), tuple(Option(str(n), f"{n}%") for n in CHANCES)
    notes = {present - 1: "one fewer", present: "as it is", present + 1: "one more"}
    rows: list[tuple[h.Node, float, h.Node]] = [
        (
            [h.strong[f"×{number}"], " ", h.small[notes.get(number)]],
            tally.chance,
            [wording.chance(tally), " ", h.small[wording.margin(tally)]],
        )
        for number, tally in study.known(kind).items()
    ]
    return card(
        "What if",
        h.form(".stack", data_edit=_FORM)[
            len(kinds) > 1 and controls.select(Control(_FORM, "kind", "More or fewer of"), kinds, kind),
            controls.radios(Control(_FORM, "wanted", "The party's chance should be"), chances, str(state.wanted)),
        ],
        h.p("#how-many.quote")[_how_many(study, state)],
        _bars("The party's chance of winning", rows),
    )


def _how_many(study: Study, state: State) -> str:
    if state.is_working or state.is_stopped:
        return f"Trying more and fewer of {state.kind}…" if state.is_working else "Not worked out yet."
    most, numbers = study.most(state.kind, state.wanted / 100), study.numbers(state.kind)
    if most is None:
        return f"Even with {state.kind} ×{numbers.start}, the party's chance is under {state.wanted}%."
    limit = "even" if most == numbers[-1] else "up to about"
    return f"The party has {state.wanted}% or better against {limit} {state.kind} ×{most}."


def _rounds(tally: Tally) -> h.Element:
    lengths = dict(sorted(tally.rounds.items()))
    figures = [[str(rounds), wording.share(count, tally.fights)] for rounds, count in lengths.items()]
    return card(
        ["How long", h.small[f"{tally.mean_rounds:.1f} rounds on average"]],
        bar_chart({rounds: Fraction(count, tally.fights) for rounds, count in lengths.items()}, "Rounds", "Fights"),
        fold("simulation-rounds", "As figures", table("Fights by their length", ["Rounds", "Fights"], figures)),
    )


def _harm(study: Study) -> h.Element:
    tally = study.tally
    most = max(1, *tally.harm.values())

    def bars(side: Side) -> h.Node:
        dealt = sorted(((tally.harm[each.id], each.name) for each in _side(study.trial, side)), key=lambda it: -it[0])
        rows = [(name, harm / most, f"{harm / tally.fights:.1f}") for harm, name in dealt]
        return [h.h3[_SIDES[side]], _bars(f"Harm dealt by {_SIDES[side].lower()}", rows)]

    return card(["Who deals the harm", h.small["in each fight"]], [bars(side) for side in _SIDES])


def _stories() -> h.Element:
    details = {"typical": "As many go better as go worse", "bad": f"One in {BAD_ONE_IN} goes this badly, or worse"}
    rows = (list_button(title, details[key], "simulation.story", key) for key, title in STORIES.items())
    return card("Read a simulated fight", h.div(".list")[rows])


def story(trial: Trial, log: list[Entry], ending: Ending) -> h.Node:
    down = ", ".join(each.name for each in _side(trial, Side.PARTY) if each.id in ending.down)
    return [
        h.p(".quote")[
            f"{wording.ending(ending.winner, ending.rounds)}. ", f"Down: {down}." if down else "None go down."
        ],
        log_entries(log),
        sheet_foot(copy_button("Copy as text", as_text(log))),
    ]


def _tactics(trial: Trial) -> h.Element:
    game, choices = ruleset(trial.game).tactics(), trial.choices
    distances = tuple(Option(each, each.capitalize()) for each in game.distances)
    aims = (
        controls.radios(Control(_FORM, side, f"{name} attacks"), _AIMS, _AIMS[side in choices.spreading].value)
        for side, name in _SIDES.items()
    )
    hint = "Where the fight has none for a pair"
    ranges = Control(_FORM, "distance", "Range between the sides", hint if trial.scene.round else "")
    return card(
        "Tactics",
        h.form(".stack", data_edit=_FORM)[
            bool(distances) and controls.radios(ranges, distances, choices.distance or game.usual_distance),
            aims,
            controls.checkbox(Control(_FORM, "resourceful", game.resourcefulness), choices.resourceful),
        ],
        h.ul(".notes.note")[(h.li[sentence] for sentence in wording.tactics(game, choices))],
    )
