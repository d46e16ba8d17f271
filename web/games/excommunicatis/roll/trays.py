"""Four Fate dice, which can be rolled here, turned face by face, or entered by their total."""

from collections.abc import Sequence

from pyrules.core import dice
from pyrules.core.dice import FATE_DICE
from pyrules.core.facts import signed
from pyrules.games.excommunicatis.roll.contest import Throw
from web.ui import html as h
from web.ui.dice import fate_die
from web.ui.rolls import Keys

_FACE_NAMES = {-1: "minus", 0: "blank", 1: "plus", None: "not set"}


def fate_dice(name: str, throw: Throw | None, keys: Keys, coloured: int = 0) -> h.Element:
    faces: Sequence[int | None] = throw.faces if throw and throw.faces else [None] * FATE_DICE

    def die(place: int, face: int | None) -> h.Element:
        label = f"Turn {'coloured ' * (place < coloured)}die {place + 1}: {_FACE_NAMES[face]}"
        return keys.bare((name, "turn", place), aria_label=label)[fate_die(face, coloured=place < coloured)]

    # A new id makes the shell put in new elements, and so the dice tumble. Turned dice keep theirs, and the focus.
    is_rolled = throw is not None and not throw.is_physical
    element_id = keys.id(name, "dice", *(faces if is_rolled else ()))
    return h.div(".dice")[
        h.span(class_="thrown" if is_rolled else "laid", id=element_id)[[die(*die_at) for die_at in enumerate(faces)]],
        throw and h.b(".sum")[h.span(".unseen")["Dice total "], signed(throw.total)],
    ]


def total_entry(name: str, throw: Throw | None, keys: Keys, coloured: int = 0, *, opened: bool) -> h.Element:
    totals = {str(total): signed(total) for total in sorted(dice.fate(coloured))}
    chosen = throw.total if throw and throw.is_physical else None
    return keys.entry(
        name,
        "Real dice: what total?",
        keys.choice("Total rolled", (name, "total"), totals, chosen, "numbers totals"),
        h.p(".note")["Or tap each die above to turn it." + " A coloured plus counts 2." * bool(coloured)],
        opened=opened and throw is None,
    )
