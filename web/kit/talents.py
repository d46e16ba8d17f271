"""Chips beside the odds, for the talents whose circumstance only the table can judge."""

import attrs

from pyrules.contracts.characters import Talent, Talented
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import PyrulesError
from pyrules.core.fields import Many, Text
from pyrules.core.text import shorten
from web.app.session import Session
from web.games import game_views
from web.ui import html as h
from web.ui.commands import Command
from web.ui.widgets import bare_button

_MAX_REMEMBERED = 100


def chips(session: Session, scenario: Scenario, command: Command) -> h.Node:
    """Draw a chip for each talent that may count. Each sends the command with a value for `switched`."""
    if not (_talents(scenario, "attacker") or _talents(scenario, "target")):
        return None
    holding, judged = game_views(scenario.ruleset).attack().layout(scenario).conditions, _judged(session)
    buttons = [
        bare_button(command, f"{side} {place}", aria_pressed=str(not talent.off).lower(), title=talent.sentence)[
            side == "target" and "Target: ", shorten(talent.name) or talent.sentence
        ]
        for side in ("attacker", "target")
        for place, talent in enumerate(_talents(scenario, side))
        if talent.suits(holding, scenario.weapon.name) and (talent.off or talent.name in judged)
    ]
    return h.div(".talents", role="group", aria_label="Counts in this attack")[buttons] if buttons else None


def switched(session: Session, scenario: Scenario, value: str) -> tuple[str, tuple[Talent, ...]]:
    """Return the side whose chip was tapped, "attacker" or "target", and its talents after that."""
    side, place = value.split()[0], int(value.split()[1])
    talents = list(_talents(scenario, side))
    if place >= len(talents):
        raise PyrulesError("That is no longer part of this attack.")
    talents[place] = attrs.evolve(talents[place], off=not talents[place].off)
    names = list(dict.fromkeys([talents[place].name, *_judged(session)]))
    session.store.put(f"app/judged/{session.game}", names[:_MAX_REMEMBERED])
    return side, tuple(talents)


def _talents(scenario: Scenario, side: str) -> tuple[Talent, ...]:
    who = scenario.attacker if side == "attacker" else scenario.target
    return who.talents if isinstance(who, Talented) else ()


def _judged(session: Session) -> tuple[str, ...]:
    """Return the names of the talents that have been switched here, which keep their chips once they are on."""
    return session.store.get(f"app/judged/{session.game}", Many(Text("Name"), _MAX_REMEMBERED).read) or ()
