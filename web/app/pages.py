"""The screens, each imported when first needed, and the pages that a game offers."""

from functools import cache

from pyrules.core.records import fields_of
from pyrules.records.kinds import RULINGS
from pyrules.rulesets import ruleset
from web.app.screen import Screen
from web.games import game_views

#: Each tab is named for the first of its pages. The others stand beside that one, under the masthead.
TABS = {
    "attack": ("attack", "advice"),
    "roll": ("roll",),
    "me": ("me",),
    "fight": ("fight", "encounters", "simulation"),
    "characters": ("characters", "armoury", "member"),
    "rules": ("rules", "house"),
}


@cache
def pages_of(game: str) -> tuple[str, ...]:
    """Return the screens that can fill the page in this game. The others only open sheets."""
    has = ruleset(game)
    needs = {
        "roll": has.roll,
        "advice": has.advice,
        "fight": has.fight,
        "me": has.fight,
        "member": has.fight,
        "encounters": has.fight,
        "simulation": has.fight,
        "table": has.fight,
        "armoury": has.tables,
        "characters": has.characters,
        "rules": has.reference,
        "house": fields_of(RULINGS.type_in(game)).keys() - {"name"},
        "printing": game_views(game).printing,
        "publish": has.reference and has.tables,
    }
    return "attack", *(page for page, feature in needs.items() if feature), "backup"


def screen_class(key: str) -> type[Screen]:
    SCREEN: type[Screen]  # noqa: N806 (the name that each screen exports)
    match key:
        case "attack":
            from web.screens.attack import SCREEN
        case "roll":
            from web.screens.roll import SCREEN
        case "advice":
            from web.screens.advice import SCREEN
        case "fight":
            from web.screens.fight import SCREEN
        case "encounters":
            from web.screens.encounters import SCREEN
        case "simulation":
            from web.screens.simulation import SCREEN
        case "armoury":
            from web.screens.armoury import SCREEN
        case "characters":
            from web.screens.characters import SCREEN
        case "rules":
            from web.screens.rules import SCREEN
        case "house":
            from web.screens.house import SCREEN
        case "table":
            from web.screens.table import SCREEN
        case "backup":
            from web.screens.backup import SCREEN
        case "exchange":
            from web.screens.exchange import SCREEN
        case "host":
            from web.kit.roll_host import SCREEN
        case "menu":
            from web.screens.menu import SCREEN
        case "help":
            from web.screens.help import SCREEN
        case "me":
            from web.screens.me import SCREEN
        case "member":
            from web.screens.member import SCREEN
        case "picker":
            from web.screens.picker import SCREEN
        case "plain":
            from web.screens.plain import SCREEN
        case "items":
            from web.screens.items import SCREEN
        case "printing":
            from web.screens.printing import SCREEN
        case "publish":
            from web.screens.publish import SCREEN
        case "share":
            from web.screens.share import SCREEN
        case _:
            raise LookupError(f"There is no screen {key!r}")
    return SCREEN
