"""The Simulation screen."""

from web.app.screen import Screen


class SimulationScreen(Screen):
    def view(self) -> str:
        return "Simulation"


SCREEN = SimulationScreen
