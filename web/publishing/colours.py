"""The two shades of an author's colour that the page needs, each moved only as far as legibility asks."""

from collections.abc import Sequence

# The darkest of the light theme's grounds and the lightest of the dark theme's, from `web/styles/base.css`.
_LIGHT_GROUND, _DARK_GROUND = "#efe9dd", "#282c3b"
#: WCAG 2 asks for 4.5 in ordinary text. A little more allows for the grounds that are tinted with the colour.
MIN_CONTRAST = 5
_STEPS = 50


def properties(accent: str) -> str:
    """Return the CSS declarations for a colour given as "#rrggbb": its shade on light grounds, and on dark ones."""
    on_light, on_dark = _legible(accent, _LIGHT_GROUND, 0), _legible(accent, _DARK_GROUND, 255)
    return f"--on-light:{on_light};--glow:{on_dark};"


def stylesheet(accent: str) -> str:
    """Return the stylesheet that puts this colour in place of the game's."""
    root = ":root,:root[data-game]"
    dark = f"@media (prefers-color-scheme:dark){{{root}{{--accent:var(--glow)}}}}"
    return f"{root}{{{properties(accent)}--accent:var(--on-light)}}{dark}\n"


def contrast(one: str, other: str) -> float:
    """Return WCAG 2's contrast ratio of two colours."""
    darker, lighter = sorted(_luminance(_channels(colour)) for colour in (one, other))
    return (lighter + 0.05) / (darker + 0.05)


def _legible(colour: str, ground: str, towards: int) -> str:
    """Return the colour, mixed with as little black (0) or white (255) as makes it stand out from the ground."""
    mixes = (
        "#" + bytes(round(value + (towards - value) * step / _STEPS) for value in _channels(colour)).hex()
        for step in range(_STEPS + 1)
    )
    return next(mix for mix in mixes if contrast(mix, ground) >= MIN_CONTRAST)


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))


def _luminance(channels: Sequence[int]) -> float:
    red, green, blue = (_linear(value / 255) for value in channels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _linear(value: float) -> float:
    return value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)
