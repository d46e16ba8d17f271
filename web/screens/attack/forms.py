"""The contents of the calculator's five forms."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cache, partial

from pyrules.core.fields import Choice
from pyrules.core.records import Gear, Part
from pyrules.rulesets import ruleset
from web.app.sides import ARMS
from web.contracts.attack import Layout, Section
from web.ui import html as h
from web.ui.form import Form
from web.ui.icons import icon
from web.ui.phrases import summary
from web.ui.widgets import button, fold, list_button, with_figures_attached

_SWAPS = "Swap attacker and target"
_SWAP = button(None, "attack.swap", look="quiet corner", symbol="swap", aria_label=_SWAPS, title=_SWAPS)
_PLAIN = button("Quick setup", "plain.open", look="quiet corner")


class Forms:
    """Draws each form, but only when something that it shows has changed."""

    def __init__(self) -> None:
        #: The pickers in which the user has chosen Custom. Their gear's figures are in view.
        self.customised: set[str] = set()
        self._drawn: dict[str, tuple[object, h.Element]] = {}

    def regions(self, form: Form, layout: Layout, *, has_characters: bool) -> dict[str, h.Node]:
        def section(symbol: str, content: Section, *parts: str) -> h.Element:
            who = [parts[0]] if has_characters and parts[0] in ARMS else []
            shown = list(_with_figures(form, list(dict.fromkeys([*who, *content.shown])), self.customised))
            draw = partial(_section, form, symbol, content.summary, shown, parts, layout.attack)
            return self._kept(parts[0], (form.basis(*parts, *shown), content.summary, layout.attack), draw)

        name = form.draft.last_good.name if form.draft.last_good else ""
        options = form.basis("attack", "rulings", "name", *layout.attack), form.basis(*layout.folded)
        return {
            "attacker": [
                bool(name) and h.h2(".title")[name],
                h.div(".cornered")[section("person", layout.attacker, "attacker"), layout.total and _PLAIN],
            ],
            "weapon": section("weapon", layout.weapon, "weapon"),
            "target": h.div(".cornered")[section("attack", layout.target, "target", "target_weapon"), _SWAP],
            "cover": section("cover", layout.cover, "cover"),
            "attack": self._kept("attack", options, partial(_options, form, layout)),
        }

    def _kept(self, region: str, basis: object, draw: Callable[[], h.Element]) -> h.Element:
        if region not in self._drawn or self._drawn[region][0] != basis:
            self._drawn[region] = basis, draw()
        return self._drawn[region][1]


def _section(
    form: Form, symbol: str, gist: str, shown: Sequence[str], parts: Sequence[str], elsewhere: Sequence[str]
) -> h.Element:
    part, *also = parts
    picker = [part] if form.part(part).presets else []
    title = summary("More", *form.changes(path for path in form.paths(part) if form.draft.slots[path].item))
    more = _more(form, part, title, [*picker, *form.paths(part), *also], {*shown, *elsewhere})
    wrong = any(path.partition(".")[0] in parts for path in form.errors)
    gist = "Has a value to correct" if wrong else with_figures_attached(gist)
    return h.details(id=f"{part}-section", class_={"section": True, "wrong": wrong})[
        h.summary[icon("warning" if wrong else symbol), h.span[h.strong[form.label(part)], h.small[gist]]],
        h.div(".stack")[form.fields(*shown), more],
    ]


def _options(form: Form, layout: Layout) -> h.Element:
    switches = [path for path in form.paths("rulings") if isinstance(form.draft.slots[path].kind, Choice)]
    paths = [*(path for path in form.paths("attack") if path != "attack.name"), *switches]
    title = summary("More options", *form.changes([*layout.folded, *switches]))
    more = _more(form, "attack", title, [*paths, "name"], layout.attack)
    return h.div(".attack-options")[
        h.div(".card.first-option")[form.fields(*layout.attack[:1])],
        h.div(".card.stack")[form.fields(*layout.attack[1:]), more],
        _further(form.pickers.game),
    ]


@cache
def _further(game: str) -> h.Element:
    advice = list_button("Advice", "The best move for this attack", "app.show", "advice", "advice")
    guide = list_button("Help", "What this is, and where things are", "help.open", "", "help")
    return h.div(".card.list.further")[bool(ruleset(game).advice) and advice, guide]


def _with_figures(form: Form, shown: Sequence[str], customised: Collection[str]) -> Iterator[str]:
    """Yield the paths in view, and the figures of customised gear. If the layout has chosen some, add only its kind."""
    for path in shown:
        yield path
        if "." in path and form.has_part(path) and not issubclass(form.part(path).record, Gear):
            # Such as special ammunition, whose figures have no fold of their own.
            yield from (figure for figure in form.paths(path) if not figure.endswith(".name"))
        elif path in customised and form.has_part(path) and issubclass(form.part(path).record, Gear):
            figures = [figure for figure in form.whole(path) if not figure.endswith((".name", ".notes"))]
            is_chosen = any(figure in shown for figure in figures)
            yield from (figure for figure in figures if figure == f"{path}.kind" or not is_chosen)


def _more(form: Form, part: str, title: str, paths: list[str], shown: Collection[str]) -> h.Element:
    """Draw a fold with every key that is not in view, so that all of them can be set."""
    inner = [path for path in paths if path != part and form.has_part(path)]
    gear = [path for path in inner if issubclass(form.part(path).record, Gear)]
    rest = [path for path in paths if path not in shown]
    rest += [within for path in inner if path not in gear for within in form.whole(path, shown)]
    rest.sort(key=lambda path: not form.draft.slots[path].item)
    figures = [_figures(form, path, shown) for path in gear]
    keep = _keep(form.pickers.game, part, form.part(part))
    return fold(f"{part}-more", title, form.fields(*rest), keep, *figures)


def _figures(form: Form, part: str, shown: Collection[str]) -> h.Element:
    rest = [path for path in form.whole(part) if path not in shown]
    keep = _keep(form.pickers.game, part, form.part(part))
    return fold(f"{part}-figures", f"Edit {form.label(part).lower()}", form.fields(*rest), keep)


@cache
def _keep(game: str, path: str, part: Part) -> h.Element:
    can_keep = ruleset(game).tables and issubclass(part.record, Gear)
    return button("Save to the armoury", "armoury.keep", path, symbol="add") if can_keep else h.fragment
