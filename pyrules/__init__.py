"""Exact combat odds for the Dancer and Excommunicatis house rules.

The names in `__all__` are the public API, and are kept from release to release. Every submodule is private.
"""

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError, MalformedError, PyrulesError
from pyrules.core.odds import Odds
from pyrules.links import link, read_link
from pyrules.roll import Roll, roll
from pyrules.scenario import odds, read, write
from pyrules.simulate import Simulation, simulate

__all__ = [
    "ImpossibleError",
    "MalformedError",
    "Odds",
    "PyrulesError",
    "Roll",
    "Scenario",
    "Simulation",
    "link",
    "odds",
    "read",
    "read_link",
    "roll",
    "simulate",
    "write",
]
