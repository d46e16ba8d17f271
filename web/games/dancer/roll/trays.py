"""One side's dice: on the table, entered by their sixes, and prayed over."""

from collections.abc import Sequence

from pyrules.contracts.rolling import Who
from pyrules.core.dice import SIX
from pyrules.core.facts import Words, counted
from pyrules.core.odds import percent
from pyrules.games.dancer.roll import AttackRoll, Escape, SkillRoll, Throw, wording
from pyrules.games.dancer.roll.hands import ENTERED_SUCCESS, UNSEEN, Hand
from pyrules.games.dancer.rules.dice import named, scale_in_words
from pyrules.games.dancer.text.notes import Rule
from web.ui import html as h
from web.ui.dice import sized_die
from web.ui.rolls import Keys, tray
from web.ui.widgets import explanation, fold, rule_link

Roll = AttackRoll | Escape | SkillRoll | Throw

GAME = "dancer"
# Two rows of buttons on a phone. More sixes than these are rare enough to fold away.
_USUAL_COUNTS = 12
_CROWD = 18


def dice_tray(roll: Roll, who: Who, name: str, keys: Keys) -> h.Element:
    hand = roll.hands[who]
    due = "The failed dice" if hand.is_total_only else named(hand.latest_sides)
    return tray(
        name,
        counted(hand.successes, "success", "successes") if hand.is_thrown else f"{due} to roll",
        _dice(hand, who, keys),
        hand.first is None and isinstance(roll, Escape) and _force(roll, who, keys),
        (hand.first is None or hand.pool.is_desperate) and explanation(GAME, wording.pool(hand)),
        _prayer(roll, who, keys),
        bool(hand.pool.big) and h.p(".note")[f"{scale_in_words(hand.pool.scale)}."],
        bool(hand.pool.dice) and _entry(hand, who, keys),
    )


def _dice(hand: Hand, who: Who, keys: Keys) -> h.Element:
    latest, kept = hand.latest, hand.kept if hand.prayed else []
    faces: Sequence[int | None] = latest or [None] * hand.latest_dice
    if ENTERED_SUCCESS in faces:
        faces = [UNSEEN] * hand.latest_dice
    thrown = sorted(zip(hand.latest_sides, faces, strict=True), key=lambda die: (-(die[1] or 0), die[0]))
    words = [f"Kept {wording.sixes(hand, hand.worth(hand.first))}"] if hand.prayed and hand.worth(hand.first) else []
    words.append("Not yet rolled" if latest is None else f"Rolled {wording.faces(hand, latest)}")
    look = {"dice": True, "pool": True, "crowd": len(kept) + len(thrown) > _CROWD}
    return h.div(class_=look, role="img", aria_label=". ".join(words))[
        bool(kept) and h.span(".kept")[[sized_die(*die, lit=True) for die in kept], h.small["kept"]],
        # A new id makes the shell put in new elements, and so the dice tumble.
        h.span(".thrown", id=keys.id(who, hash(latest or ())))[
            [sized_die(sides, face, lit=(face or 0) >= SIX) for sides, face in thrown]
        ],
    ]


def _force(escape: Escape, who: Who, keys: Keys) -> h.Node:
    less, more, force = ("force", who, -1), ("force", who, 1), escape.forces[who]
    return keys.counter("Force", "Used if above Melee Combat", force, less, more, barred="" if force else "−")


def _prayer(roll: Roll, who: Who, keys: Keys) -> h.Node:
    reminder = h.small[rule_link(GAME, Words(wording.DARKNESS, Rule.PRAYER))]
    if roll.hands[who].prayed:
        return h.div(".prayer")[h.strong["Prayed"], reminder]
    if not roll.may_pray(who):
        return None
    aim = "to break free" if isinstance(roll, Escape) else "to gain a success"
    if isinstance(roll, SkillRoll) and not roll.succeeds:
        aim = "to succeed"
    label: h.Node = ["Pray ", h.small[f"{percent(roll.prayer_chance(who))} {aim}"]]
    return h.div(".prayer")[keys.button(label, "pray", who), reminder]


def _entry(hand: Hand, who: Who, keys: Keys) -> h.Element:
    chosen = hand.worth(hand.latest) if hand.is_thrown and hand.is_physical else None
    what = "successes" if hand.pool.big else "sixes"

    def counts(numbers: range) -> h.Node:
        return keys.choice(f"{what.title()} rolled", ("sixes", who), {str(n): n for n in numbers}, chosen, "numbers")

    every = range(hand.most_sixes + 1)
    is_asked = (hand.is_physical or who not in keys.automatic) and not keys.has_foot
    return keys.entry(
        who,
        f"Real dice: how many {'new ' * hand.prayed}{what}?",
        counts(every[:_USUAL_COUNTS]),
        len(every) > _USUAL_COUNTS and fold(keys.id(who, "more"), f"More {what}", counts(every[_USUAL_COUNTS:])),
        opened=is_asked and not hand.is_thrown,
    )
