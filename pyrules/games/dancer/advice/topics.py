"""What a prayer would add to the best turn, and how the target can best meet it."""

from collections.abc import Iterator

from pyrules.common.moves import altered, gain, objection
from pyrules.contracts.adviser import Finding, Question
from pyrules.core.work import Work, each
from pyrules.games.dancer.advice.figures import Turn, assess
from pyrules.games.dancer.advice.turns import defended_while_able
from pyrules.games.dancer.attack import check
from pyrules.games.dancer.model.scenario import (
    DancerScenario,
    DefencePlan,
    Pray,
    ShieldUse,
    with_attack,
    with_attacker,
    with_target,
)

_PRAYERS = {Pray.NEVER: "No prayer", Pray.ON_MISS: "Pray on a miss", Pray.ALWAYS: "Pray on every roll"}
_DEFENCES = {
    DefencePlan.PARRY: "Parrying",
    DefencePlan.COUNTER: "Counterattacking",
    DefencePlan.COUNTER_CRIT: "Counterattacking for a crit",
}


def prayer(question: Question[DancerScenario]) -> Work[Finding]:
    move = question.best.move
    never, on_miss, always = yield from each(
        assess, [altered(move, label, with_attacker, pray=plan) for plan, label in _PRAYERS.items()]
    )
    every_time = question.scenario.attacker.pray is Pray.ALWAYS
    when, after = ("on every roll", always) if every_time else ("on a miss", on_miss)
    return Finding(
        f"Praying {when} {gain(question.goal, never, after)}.",
        (never, on_miss, always),
        notes=(f"The figures are for {move.label.lower()}. A prayer gives the GM a Darkness Point; an NPC pays one.",),
    )


def defence(question: Question[DancerScenario]) -> Work[Finding]:
    goal, move = question.goal, question.best.move
    legal = [reply for reply in _replies(move) if not any(objection(check, attack) for attack in reply.attacks)]
    idle, *others = yield from each(assess, legal)
    # Sorting is stable, so doing nothing stays first when nothing helps.
    options = sorted((idle, *others), key=lambda option: goal.score(option.figures))
    if options[0] is not idle:
        verdict = f"{options[0].move.label} is safest: it {gain(goal, idle, options[0])}."
    elif question.scenario.is_melee and not any(other.move.attacks[0].is_defended for other in others):
        verdict = "An unaware or pinned target cannot defend."
    else:
        verdict = "No defence makes a difference."
    return Finding(verdict, options, notes=tuple(_defence_notes(move)))


def _replies(move: Turn) -> Iterator[Turn]:
    scenario = move.attacks[0]
    shield = scenario.target.shield
    in_the_open = altered(move, "", with_target, shield_use=ShieldUse.ACTIVE) if shield else move
    idle = altered(in_the_open, "No defence", with_attack, defence=DefencePlan.NONE)
    yield idle
    if scenario.is_melee:
        for plan, label in _DEFENCES.items():
            yield defended_while_able(altered(in_the_open, label, with_attack, defence=plan))
    if shield:
        yield altered(idle, "Hiding behind the shield", with_target, shield_use=ShieldUse.COVER)


def _defence_notes(move: Turn) -> Iterator[str]:
    scenario = move.attacks[0]
    yield f"The figures are for the attacker's best turn, {move.label.lower()}. The safest for the target is first."
    if not scenario.is_melee:
        yield "A shot cannot be parried or countered."
        return
    yield "Each blow that is parried or countered costs the target an action point."
    if scenario.target.shield:
        yield "Hiding behind a shield helps only against shots; in melee it helps as part of a defence roll."
