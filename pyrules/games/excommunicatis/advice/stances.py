"""Advice on melee stances: the best reply to each, the best grip, and the mix that cannot be exploited."""

from fractions import Fraction
from itertools import product

from pyrules.common.advice import best_first
from pyrules.contracts.adviser import HIT, AdvisedMove, Cell, Finding, Grid, Option, Question
from pyrules.core.odds import percent
from pyrules.core.work import Work, map_in_steps
from pyrules.games.excommunicatis.advice.turns import GRIPS, NET, assess, grips
from pyrules.games.excommunicatis.equilibrium import Mix, Payoffs, from_the_other_side, safest_mix
from pyrules.games.excommunicatis.model.gear import Stance
from pyrules.games.excommunicatis.model.scenario import ExcommunicatisScenario, with_attacker, with_target
from pyrules.games.excommunicatis.rules.multiple_weapons import grip_on

_NAMES = [stance.title() for stance in Stance]
_NET_STRESS = "Net stress is what you deal less what you take, on average."

# A row for each of the attacker's stances, and a column for each of the target's.
Meetings = list[list[Option[ExcommunicatisScenario]]]


def _meetings(scenario: ExcommunicatisScenario) -> Work[Meetings]:
    def meeting(stances: tuple[Stance, Stance]) -> Option[ExcommunicatisScenario]:
        own, theirs = stances
        attack = with_target(with_attacker(scenario, stance=own), stance=theirs)
        return assess(AdvisedMove(f"{own.title()} against {theirs.title()}", (attack,)))

    options = yield from map_in_steps(meeting, list(product(Stance, Stance)))
    return [options[start : start + len(Stance)] for start in range(0, len(options), len(Stance))]


def replies(question: Question[ExcommunicatisScenario]) -> Work[Finding]:
    """Find the best stance against each of the target's."""
    (scenario,) = question.best.move.attacks
    meetings = yield from _meetings(scenario)
    columns = list(zip(*_payoffs(meetings), strict=True))
    most = [max(column) for column in columns]
    answers = (
        f"{theirs} with {' or '.join(own for own, net in zip(_NAMES, column, strict=True) if net == max(column))}"
        for theirs, column in zip(_NAMES, columns, strict=True)
    )
    rows = [(own, list(map(_cell, row, most))) for own, row in zip(_NAMES, meetings, strict=True)]
    return Finding(
        "Meet {}, {}, and {}.".format(*answers),
        grid=Grid("You", "The target's stance", _NAMES, rows),
        notes=(f"Each square has the net stress and your chance to hit. {_NET_STRESS}", *_grip_note(scenario)),
    )


def _cell(meeting: Option[ExcommunicatisScenario], most: Fraction) -> Cell:
    net, hit = meeting.figures[NET], meeting.figures[HIT]
    mark = "best" if net == most else ""
    return Cell(NET.change(net), f"hit {percent(hit)}", net, meeting.move, float(net == most), mark)


def grip(question: Question[ExcommunicatisScenario]) -> Work[Finding]:
    """Compare a one-handed and a two-handed grip on the weapon."""
    holdings = grips(*question.best.move.attacks)
    if len(holdings) == 1:
        return Finding("There is no choice: only a one-handed weapon, with the other hand empty, has two grips.")
    theirs = list(Stance).index(question.scenario.target.stance)
    options, guarantees = [], {}
    for holding in holdings:
        name = GRIPS[grip_on(holding.attacker, holding.weapon)]
        meetings = yield from _meetings(holding)
        best = best_first((row[theirs] for row in meetings), question.goal)[0]
        options.append(Option(AdvisedMove(name.capitalize(), best.move.attacks, best.move.label), best.figures))
        guarantees[name] = safest_mix(_payoffs(meetings)).value
    ranked = best_first(options, question.goal)
    safest = max(guarantees, key=guarantees.__getitem__)
    worth = " and ".join(f"{NET.change(value)} with {name}" for name, value in guarantees.items())
    blind = "and also" if safest == ranked[0].move.label.lower() else f"but {safest}"
    return Finding(
        f"{ranked[0].move.label} against this stance, {blind} if you cannot guess the stance.",
        ranked,
        notes=(f"Whatever the target does, mixing your stances is sure of a net stress of {worth}.", _NET_STRESS),
    )


def mix(question: Question[ExcommunicatisScenario]) -> Work[Finding]:
    """Find how often each side should take each stance."""
    (scenario,) = question.best.move.attacks
    if not scenario.is_melee:
        return Finding("Stances count only in melee: give the attacker a melee weapon to see the mix.")
    payoffs = _payoffs((yield from _meetings(scenario)))
    own, theirs = safest_mix(payoffs), safest_mix(from_the_other_side(payoffs))
    played = [f"{name} {percent(share)}" for name, share in zip(_NAMES, own.shares, strict=True) if share]
    return Finding(
        f"Pick {', '.join(played)} of the time: no stance holds you below {NET.change(own.value)} net stress.",
        grid=Grid("Who", "How often to pick", _NAMES, [("You", _shares(own)), ("Target", _shares(theirs))]),
        notes=("Pick at random each round, so that you cannot be read.", _NET_STRESS, *_grip_note(scenario)),
    )


def _shares(played: Mix) -> list[Cell]:
    return [Cell(percent(share), value=share, heat=float(share)) for share in played.shares]


def _payoffs(meetings: Meetings) -> Payoffs:
    return [[meeting.figures[NET] for meeting in row] for row in meetings]


def _grip_note(scenario: ExcommunicatisScenario) -> list[str]:
    held = GRIPS[grip_on(scenario.attacker, scenario.weapon)]
    return [f"You hold the weapon in {held}, as in the best move."] if len(grips(scenario)) > 1 else []
