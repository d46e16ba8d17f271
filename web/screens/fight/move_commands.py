"""The commands that make any move but an attack."""

from collections.abc import Iterable

from pyrules.contracts.fight import BaseState, Move
from pyrules.fight import moves, strikes
from pyrules.fight.moves import Answers
from web.app.screen import Commands, Sheet, command
from web.screens.fight import sheets
from web.screens.fight.acting import Acting
from web.screens.fight.asking import MoveRoll, MoveSheet


class MoveCommands(Commands):
    def __init__(self, acting: Acting) -> None:
        self._acting = acting

    @command
    def moves(self, number: str) -> None:
        fighter = self._acting.fight.fighter(number)
        self._acting.session.open_sheet(
            Sheet(f"{fighter.name}: other actions", lambda: sheets.moves(self._acting.fight, fighter))
        )

    def _offered(self, state: BaseState, source: str, number: str) -> Iterable[Move]:
        rules = self._acting.fight.rules
        match source:
            case "own":
                return rules.moves(state, self._acting.fight.fighter(number))
            case "mishap":
                return self._acting.fight.mishaps(state, self._acting.fight.fighter(number))
            case "remedy":
                return strikes.remedies(rules, state, self._acting.strike(state))
            case "interruption":
                return rules.interruptions(state)
            case _:
                return self._acting.fight.scene_moves(state)

    @command
    def move(self, value: str) -> None:
        """Begin the move "<source> <fighter> <key>". A move on the whole scene starts with that fighter picked."""
        move, (source, number, _) = self.find(self._acting.fight.state(), value), value.split(maxsplit=2)
        if move.asks:
            picked = (int(number),) if source == "scene" and int(number) else ()
            self._acting.ask(MoveSheet(self._acting.fight, value, move, picked))
        else:
            self.begin(value, Answers())

    def find(self, state: BaseState, value: str) -> Move:
        source, number, key = value.split(maxsplit=2)
        return moves.find(self._offered(state, source, number), key)

    def begin(self, value: str, answers: Answers) -> None:
        """Make a move that has its picks and form, or ask for its dice."""
        fight, move = self._acting.fight, self.find(self._acting.fight.state(), value)

        def make(state: BaseState, answers: Answers) -> None:
            # A move is bound to its table, so it is found again on the one that the action changes.
            moves.make(state, self.find(state, value), answers)

        self._acting.notifies = value.startswith(("mishap", "scene")) or not fight.encounter.scene.round
        if roll := moves.roll_of(move, answers):
            self._acting.roll(lambda: MoveRoll(fight, value, move, answers, roll, make))
        else:
            self._acting.act(lambda state: make(state, answers), notify=self._acting.notifies)

    @command
    def harm(self, number: str) -> None:
        self.move(f"scene {number or 0} harm")
