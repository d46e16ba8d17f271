"""Finding the move that a button or a request names, and the state that it is made in.

A move is named "<source> <who> <key>". For the sources "care", "skill" and "sheet", `who` is a saved character's id,
and they need not be in the fight. For the others it is a fighter's id, where 0 is whoever is acting.
"""

from collections.abc import Iterable, Iterator
from itertools import chain
from random import Random
from typing import Literal, NamedTuple

from pyrules.contracts.characters import BaseCharacter
from pyrules.contracts.fight import BaseRules, BaseState, Fighter, Move, Skill, SoloAttack
from pyrules.contracts.pending import Intent
from pyrules.contracts.rolling import Rolling
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import read_record
from pyrules.fight import moves, party, strikes
from pyrules.fight.moves import Answers
from pyrules.fight.running import Fight
from pyrules.play.aiming import strike_of
from pyrules.records.entries import Entry

#: The list that a move is on.
Source = Literal["own", "mishap", "remedy", "interruption", "scene", "rest", "care", "skill", "sheet"]
#: These are on offer only between fights.
AT_REST = ("rest", "care")
#: These are part of the turn in progress, and end with it.
IN_TURN = ("own", "remedy", "interruption")
#: These are a saved character's own, in a fight or out of one.
_OF_A_SHEET = ("skill", "sheet")


class MoveName(NamedTuple):
    """The three parts of a move's name."""

    source: str
    who: str
    key: str

    @classmethod
    def read(cls, name: str) -> "MoveName":
        """Return the parts. Any that are missing are empty."""
        source, _, rest = name.partition(" ")
        who, _, key = rest.partition(" ")
        return cls(source, who, key)


def state_for(fight: Fight, name: str, random: Random) -> BaseState:
    """Return a working copy of the fight with everyone on it whom the move can concern."""
    source, who, key = MoveName.read(name)
    state = fight.state(random)
    if source in AT_REST:
        if state.scene.round:
            raise ImpossibleError("A fight is going on. End it first.")
        return fight.state_at_rest(company(fight, who), random)
    if source == "scene" or source in _OF_A_SHEET:
        # Time passes for the whole party, lined up or not.
        whole = state.copy()
        party.gather(fight.rules, whole, company(fight, who if source in _OF_A_SHEET else ""))
        whole.fighters = dict(sorted((state.fighters | whole.fighters).items()))
        if source in _OF_A_SHEET or any(each.key == key for each in fight.rules.party_moves(whole)):
            return whole
    return state


def company(fight: Fight, patient: str = "") -> dict[str, BaseCharacter]:
    """Return the party by id, and with them one more saved character."""
    return {key: each for key, each in fight.sheets.all().items() if each.is_in_party or key == patient}


def care_for(rules: BaseRules, state: BaseState, patient: Fighter) -> Iterator[Move]:
    """Yield what can be done for one character between fights. One who is not of the party rests on their own."""
    yield from rules.care(state, patient)
    if not patient.is_in_party:
        state.fighters = {patient.id: patient}
        yield from rules.party_moves(state)


def on_sheet(
    rules: BaseRules, state: BaseState, me: Fighter, rolls: Iterable[Skill | SoloAttack] | None = None
) -> Iterator[Move]:
    """Yield all that a character's own sheet offers. Time that is passed from there passes for them alone.

    `rolls` are their skills and attacks, if the caller has worked those out already.
    """
    # These are the quickest to list, and a search for one move stops when it is found.
    yield from rules.sheet_moves(state, me)
    if rolls is None:
        rolls = chain(rules.skills(state, me), rules.solo_attacks(state, me))
    for each in rolls:
        yield from (each.roll, each.with_options)
    if not state.scene.round:
        yield from rules.care(state, me)
        state.fighters = {me.id: me}
        yield from rules.party_moves(state)


def find(rules: BaseRules, state: BaseState, intent: Intent) -> tuple[Move, Answers]:
    """Return the move, bound to this state, and its answers. Raises PyrulesError if it is no longer on offer."""
    move = moves.find(_offered(rules, state, intent), MoveName.read(intent.move).key)
    if not set(intent.picked) <= set(move.among or ()):
        raise ImpossibleError("That choice is no longer on offer.")
    form = read_record(type(move.form), intent.form) if move.form and intent.form is not None else None
    return move, Answers(intent.picked, form)


def make(fight: Fight, intent: Intent, random: Random, roll: Rolling | None = None) -> Entry | None:
    """Make a move and log it. Without a `roll`, any dice are played automatically."""
    state = state_for(fight, intent.move, random)

    def action(state: BaseState) -> None:
        move, answers = find(fight.rules, state, intent)
        moves.make(state, move, answers._replace(roll=roll))

    if state.fighters.keys() == fight.fighters.keys() and MoveName.read(intent.move).source not in AT_REST:
        return fight.act(action, random)
    return fight.act_for_party(action, state)


def fighter_named(state: BaseState, number: str) -> Fighter:
    """Return the fighter with that id or, for none or 0, whoever is acting."""
    wanted = str(state.scene.acting) if number in ("", "0") else number
    if fighter := next((each for each in state.fighters.values() if str(each.id) == wanted), None):
        return fighter
    raise ImpossibleError("That fighter has left the fight.")


def _offered(rules: BaseRules, state: BaseState, intent: Intent) -> Iterable[Move]:
    source, who, _ = MoveName.read(intent.move)
    match source:
        case "own":
            return rules.moves(state, fighter_named(state, who))
        case "mishap":
            return rules.mishaps(state, fighter_named(state, who))
        case "remedy":
            return strikes.remedies(rules, state, strike_of(rules, state, intent.aim or {}))
        case "interruption":
            return rules.interruptions(state)
        case "scene":
            return moves.harm(rules, state), *rules.scene_moves(state)
        case "rest":
            return rules.party_moves(state)
        case "care":
            return care_for(rules, state, _character(state, who))
        case "sheet":
            return on_sheet(rules, state, _character(state, who))
        case "skill":
            skills = rules.skills(state, _character(state, who))
            return (move for skill in skills for move in (skill.roll, skill.with_options))
    return ()


def _character(state: BaseState, sheet_id: str) -> Fighter:
    if sheet_id and (fighter := party.fighter_of(state, sheet_id)):
        return fighter
    raise ImpossibleError("That character has been deleted.")
