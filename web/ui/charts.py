"""Bar charts of chances, as SVG."""

from collections.abc import Mapping
from fractions import Fraction

from pyrules.core.odds import Distribution, percent
from web.ui import html as h

_WIDTH, _HEIGHT = 320, 170
_LEFT, _TOP, _BASE = 44, 16, 132
_MAX_LABELS = 9
_WIDEST_BAR = 36
_LETTER_WIDTH = 7


def bar_chart(chances: Mapping[int, Fraction], x_label: str, y_label: str = "Chance") -> h.Element:
    """A bar for each whole number from the least key to the greatest. Give its figures as text beside it."""
    amounts = range(min(chances), max(chances) + 1)
    tallest = max(map(float, chances.values()))
    top = next(scale for scale in (0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 1) if scale >= tallest)
    pitch = (_WIDTH - _LEFT) / len(amounts)
    width = min(pitch * 0.76, _WIDEST_BAR)
    every = -(-len(amounts) // (2 * _MAX_LABELS))
    bars, labels = [], []
    for place, amount in enumerate(amounts):
        middle, chance = _LEFT + pitch * (place + 0.5), chances.get(amount, Fraction())
        height = max(float(chance) / top * (_BASE - _TOP), 1) if chance else 0
        bars.append(f"M{middle - width / 2:.1f} {_BASE}v{-height:.1f}h{width:.1f}V{_BASE}z")
        if place % every == 0:
            labels.append(_text(middle, _BASE + 14, str(amount)))
        figure = percent(chance)
        fits = len(amounts) <= _MAX_LABELS and len(figure) * _LETTER_WIDTH <= pitch
        if chance and (fits or float(chance) == tallest < 1):
            labels.append(_text(middle, _BASE - height - 4, figure, "figure"))
    levels = {_BASE - (_BASE - _TOP) * share: f"{top * share:.0%}" for share in (0, 0.5, 1)}
    label = f"{y_label} by {x_label.lower()}, as a bar chart"
    return h.svg(".chart", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=label)[
        h.path(".grid", d="".join(f"M{_LEFT} {y}H{_WIDTH}" for y in levels)),
        h.path(".bars", d="".join(bars)),
        labels,
        [_text(_LEFT - 4, y + 3, text, "level") for y, text in levels.items()],
        h.text(x=(_LEFT + _WIDTH) // 2, y=_HEIGHT - 5)[x_label],
        h.text(transform=f"translate(9 {(_TOP + _BASE) // 2}) rotate(-90)")[y_label],
    ]


def _text(x: float, y: float, figure: str, look: str | None = None) -> h.Element:
    return h.text(x=f"{x:.1f}", y=f"{y:.1f}", class_=look)[figure]


def spark(distribution: Distribution) -> h.Element:
    """The distribution's outline, small enough to stay in view."""
    tallest = max(map(float, distribution.values()))
    bars = (
        f"M{amount} 20v{-max(float(chance) / tallest * 20, 0.8):.1f}h.8V20z" for amount, chance in distribution.items()
    )
    box = f"0 0 {max(max(distribution) + 1, 6)} 20"
    return h.svg(".spark", viewBox=box, preserveAspectRatio="none", aria_hidden="true")[h.path(d="".join(bars))]
