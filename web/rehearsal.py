"""Using the first screen in every game. What that imports is the start bundle, and is in the image of memory."""

import json

from pyrules.core.records import JsonObject
from pyrules.rulesets import TITLES, ruleset
from web.app import App


def rehearse() -> None:
    """Start as a new visitor does, and switch to each game."""
    app = App()
    start: JsonObject = {"kind": "start", "address": "", "place": None, "records": {}, "storage": True}
    app.handle(json.dumps(start))
    for game in TITLES:
        if characters := ruleset(game).characters:
            characters()  # The calculator offers the saved ones.
        app.handle(json.dumps({"kind": "command", "name": "app.game", "value": game, "fields": {}}))
