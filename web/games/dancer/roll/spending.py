"""What a side's successes buy, and the critical injury that follows."""

from collections.abc import Callable

from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted
from pyrules.games.dancer.roll import AttackRoll
from pyrules.games.dancer.rules.critical_injuries import INJURIES, Wound
from web.ui import html as h
from web.ui.dice import d6
from web.ui.rolls import Keys
from web.ui.widgets import fold


def spend_card(roll: AttackRoll, who: Who, name: str, keys: Keys) -> h.Node:
    budget, bought = roll.budget(who), roll.bought(who)
    if not budget.successes:
        return None
    unspent = budget.unspent(bought)
    picked = ", ".join(budget.rows[spend].title for spend in budget.manoeuvres if bought[spend])
    return h.section(".card.stack", aria_label=f"{name}: spends")[
        h.h3[f"{name} spends {budget.successes - unspent} of {counted(budget.successes, 'success', 'successes')}"],
        roll.is_settled(who) and h.p(".note")["The injury is rolled. Undo that to spend differently."],
        h.div(".list")[
            [_row(roll, who, spend, keys) for spend in budget.on_offer if spend not in budget.manoeuvres],
            who is Who.ATTACKER and roll.splittable > 0 and _split(roll, keys),
        ],
        fold(
            keys.id(who, "manoeuvres"),
            f"Manoeuvres: {picked}" if picked else "Manoeuvres: disarm, intimidate…",
            h.div(".list")[[_row(roll, who, spend, keys) for spend in budget.manoeuvres]],
        ),
    ]


def _refusal(step: Callable[[Who, str], AttackRoll], who: Who, spend: str) -> str:
    try:
        step(who, spend)
    except ImpossibleError as error:
        return error.reason
    return ""


def _row(roll: AttackRoll, who: Who, spend: str, keys: Keys) -> h.Node:
    budget, count = roll.budget(who), roll.bought(who)[spend]
    no_more, no_less = _refusal(roll.buy, who, spend), _refusal(roll.give_up, who, spend)
    cost = budget.cost(spend)
    effect = ". ".join(
        filter(None, (budget.effect(spend), "" if cost in (1, None) else f"Costs\N{NO-BREAK SPACE}{cost}"))
    )
    note = effect if count or not no_more or roll.is_settled(who) else no_more
    barred = "+" * bool(no_more) + "−" * bool(no_less)
    return keys.counter(
        budget.rows[spend].title, note, count, ("give-up", who, spend), ("buy", who, spend), barred=barred
    )


def _split(roll: AttackRoll, keys: Keys) -> h.Node:
    stress, total = roll.as_stress, roll.splittable
    less, more = ("stress", Who.ATTACKER, -1), ("stress", Who.ATTACKER, 1)
    barred = "+" * (stress == total) + "−" * (stress == 0)
    return keys.counter("As stress", f"Of the {total} damage. Costs nothing", stress, less, more, barred=barred)


def injury_card(roll: AttackRoll, who: Who, victim: str, keys: Keys) -> h.Node:
    left, rolled, kept = roll.injury_rolls_left(who), roll.picks[who].injuries, roll.inflicted(who)
    if not (left or rolled):
        return None
    results = {str(place): f"{wound.injury.d66} {wound.injury.name}" for place, wound in enumerate(rolled)}
    chosen = next((place for place, wound in enumerate(rolled) if wound is kept), None)
    return h.section(".card.stack", id=keys.due(who), aria_label=f"{victim}: critical injury")[
        h.h3[f"{victim}: critical injury"],
        len(rolled) + left > 1 and bool(rolled) and keys.choice("Result kept", ("keep", who), results, chosen, "ways"),
        _rolls_due(roll, who, keys) if left else kept is not None and _wound(kept),
    ]


def _rolls_due(roll: AttackRoll, who: Who, keys: Keys) -> h.Node:
    left, has_real_dice = roll.injury_rolls_left(who), roll.hands[who].is_physical and who not in keys.automatic
    state = keys.choice("d66 rolled", ("injure", who), {str(d66): d66 for d66 in INJURIES}, None, "numbers d66")
    label = "Roll the injury" if left == 1 else f"Roll the injury {left} times"
    return [
        keys.button(label, "injure", who, look="primary", symbol="roll"),
        # Each roll has a grid of its own, so that a double tap enters only one.
        fold(
            keys.id(who, "d66"),
            "Real dice: which d66?",
            h.div(id=keys.id(who, "d66", left))[state],
            opened=has_real_dice,
        ),
    ]


def _wound(wound: Wound) -> h.Node:
    injury = wound.injury
    return [
        h.div(".felt.wound")[
            h.div(".dice", role="img", aria_label=f"d66: {injury.d66}")[
                h.span(".thrown")[[d6(face, lit=True) for face in divmod(injury.d66, 10)]]
            ],
            h.p[h.strong[injury.name], injury.fatal_in and h.span(".badge")["Fatal"]],
        ],
        h.ul(".explanation")[[h.li[sentence] for sentence in wound.consequences()]],
    ]
