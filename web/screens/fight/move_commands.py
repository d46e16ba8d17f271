"""The commands that make any move but an attack."""

from collections.abc import Iterable

from pyrules.contracts.fight import BaseTable, Move
from pyrules.encounter import moves, strikes
from pyrules.encounter.moves import Answers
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

    def _offered(self, table: BaseTable, source: str, number: str) -> Iterable[Move]:
        rules = self._acting.fight.rules
        match source:
            case "own":
                return rules.moves(table, self._acting.fight.fighter(number))
            case "mishap":
                return self._acting.fight.mishaps(table, self._acting.fight.fighter(number))
            case "remedy":
                return strikes.remedies(rules, table, self._acting.strike(table))
            case "interruption":
                return rules.interruptions(table)
            case _:
                return self._acting.fight.scene_moves(table)

    @command
    def move(self, value: str) -> None:
        """Begin the move "<source> <fighter> <key>". A move on the whole scene starts with that fighter picked."""
        move, (source, number, _) = self.find(self._acting.fight.table(), value), value.split(maxsplit=2)
        if move.asks:
            picked = (int(number),) if source == "scene" and int(number) else ()
            self._acting.ask(MoveSheet(self._acting.fight, value, move, picked))
        else:
            self.begin(value, Answers())

    def find(self, table: BaseTable, value: str) -> Move:
        source, number, key = value.split(maxsplit=2)
        return moves.find(self._offered(table, source, number), key)

    def begin(self, value: str, answers: Answers) -> None:
        """Make a move that has its picks and form, or ask for its dice."""
        fight, move = self._acting.fight, self.find(self._acting.fight.table(), value)

        def make(table: BaseTable, answers: Answers) -> None:
            # A move is bound to its table, so it is found again on the one that the action changes.
            moves.make(table, self.find(table, value), answers)

        self._acting.notifies = value.startswith(("mishap", "scene")) or not fight.encounter.scene.round
        if roll := moves.roll_of(move, answers):
            self._acting.roll(lambda: MoveRoll(fight, value, move, answers, roll, make))
        else:
            self._acting.act(lambda table: make(table, answers), notify=self._acting.notifies)

    @command
    def harm(self, number: str) -> None:
        self.move(f"scene {number or 0} harm")
