"""What each game adds to the screens: one package for each, named as in `pyrules.rulesets`."""

from functools import cache

from web.contracts.views import GameViews


@cache
def game_views(key: str) -> GameViews:
    match key:
        case "dancer":
            from web.games import dancer

            return dancer.VIEWS
        case "excommunicatis":
            from web.games import excommunicatis

            return excommunicatis.VIEWS
    raise KeyError(key)
