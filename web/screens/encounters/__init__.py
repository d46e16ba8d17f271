"""The Encounters screen."""

from web.app.screen import Screen


class EncountersScreen(Screen):
    def view(self) -> str:
        return "Encounters"


SCREEN = EncountersScreen
