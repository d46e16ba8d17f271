"""The players' view, drawn. A phone and the television window show the same HTML at different sizes."""

from functools import lru_cache

from pyrules.contracts.characters import Side
from pyrules.table.view import Token, View
from web.ui import html as h

#: The id of the line that says whose turn it is.
HEADING = "players-heading"
_SIDES = {Side.PARTY: "Party", Side.ENEMY: "Foe", Side.NEUTRAL: "Neutral"}


def board(view: View) -> h.Element:
    """Draw who acts, the latest result, the order, the zones and aspects, and the results before it."""
    earlier = view.results[1:]
    return h.div(".players-view")[
        h.header[h.h2(id=HEADING)[headline(view)], bool(view.results) and h.p(".results")[view.results[0]]],
        h.ol(".tokens", aria_label="Order of turns" if view.round else "The party")[map(_token, view.order)],
        h.div(".stack")[
            bool(view.setting) and h.ul(".setting", aria_label="The scene")[(h.li[each] for each in view.setting)],
            bool(earlier) and h.ol(".earlier", aria_label="Earlier results")[(h.li[each] for each in earlier)],
        ],
    ]


def headline(view: View) -> str:
    """Return the round and whose turn it is."""
    if not view.round:
        return "Between fights"
    acting = next((each for each in view.order if each.acts), None)
    return f"Round {view.round} · {acting.name if acting else 'The GM'}'s turn"


@lru_cache(maxsize=64)
def _token(token: Token) -> h.Element:
    tag = "Now" if token.acts else "Next" if token.is_next else ""
    details = filter(None, (_SIDES[token.side], token.place, *token.conditions))
    return h.li(class_=[token.side.value, token.standing.value], aria_current=token.acts and "step")[
        h.strong[tag and h.b[tag], token.name],
        h.span[token.health or token.standing.capitalize()],
        h.small[" · ".join(details)],
        token.percent is not None and h.progress(value=str(token.percent), max=100, aria_hidden="true"),
    ]
