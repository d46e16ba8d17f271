"""Dice, drawn. They are decoration: whatever holds them says in words what they show."""

from functools import cache

from web.ui import html as h

# Pips by their place on a grid of three by three.
_PIPS = {0: (), 1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
_OUTLINES = {
    8: "24,-2 50,23.5 24,49 -2,23.5",
    10: "24,-2 48,21 48,30 24,48 0,30 0,21",
    12: "24,-1 39,4 48,16.5 48,31.5 39,43 24,48 9,43 0,31.5 0,16.5 9,4",
}
_NUMERAL = {"text-anchor": "middle", "font-weight": "700", "fill": "var(--mark)"}
_FATE_MARKS = {-1: "M14 23h20", 0: "", 1: "M14 23h20M24 13v20"}
_DOUBLE_PLUS = "M10 23h11M15.5 17.5v11M27 23h11M32.5 17.5v11"


def _die(look: str, marks: str, trim: h.Node = None) -> h.Element:
    return h.svg(class_=["die", look], viewBox="0 0 48 50", aria_hidden="true")[
        h.rect(".edge", x=1, y=4, width=46, height=45, rx=11),
        h.rect(".face", x=1, y=1, width=46, height=44, rx=11),
        trim,
        marks and h.path(d=marks),
    ]


@cache
def d6(face: int | None, *, lit: bool = False) -> h.Element:
    """Draw a six-sided die. None is one not yet thrown, and 0 one whose face is not known."""
    marks = "".join(f"M{13 + pip % 3 * 11} {12 + pip // 3 * 11}h0" for pip in _PIPS[face or 0])
    return _die("unthrown" if face is None else "pipped lit" if lit else "pipped dim", marks)


@cache
def sized_die(sides: int, face: int | None, *, lit: bool = False) -> h.Element:
    """Draw a die in the outline of its size, with a face as `d6` takes it. While that is unknown, its size shows."""
    if sides not in _OUTLINES:
        return d6(face, lit=lit)
    look = "unthrown" if face is None else "lit" if lit else "dim"
    return h.svg(class_=["die", look], viewBox="0 0 48 50", aria_hidden="true")[
        h.polygon(".edge", points=_OUTLINES[sides], transform="translate(0 3)"),
        h.polygon(".face", points=_OUTLINES[sides]),
        h.text(x=24, y=31 if face else 29, font_size=21 if face else 13, **_NUMERAL)[face or f"d{sides}"],
    ]


@cache
def fate_die(face: int | None, *, coloured: bool = False) -> h.Element:
    """Draw a Fate die. A coloured one also has a ring, and its plus is drawn twice."""
    marks = _DOUBLE_PLUS if coloured and face == 1 else _FATE_MARKS[face or 0]
    ring = coloured and h.rect(".ring", x=5, y=5, width=38, height=36, rx=8)
    looks = {"unthrown": face is None, "lit": coloured}
    return _die(" ".join(look for look, applies in looks.items() if applies), marks, ring)
