"""The commands that make any move but an attack."""

from collections.abc import Iterable

from pyrules.contracts.fight import BaseTable, Move
from pyrules.encounter import moves, strikes
from pyrules.encounter.moves import Answers
from web.app.screen import Sheet, command
from web.screens.fight import sheets
from web.screens.fight.asking import MoveRoll, MoveSheet
from web.screens.fight.commands import FightCommands


class MoveCommands(FightCommands):
    @command
    def moves(self, number: str) -> None:
        fighter = self.fight.fighter(number)
        self.session.open_sheet(Sheet(f"{fighter.name}: other actions", lambda: sheets.moves(self.fight, fighter)))

    def _offered(self, table: BaseTable, source: str, number: str) -> Iterable[Move]:
        rules = self.fight.rules
        match source:
            case "own":
                return rules.moves(table, self.fight.fighter(number))
            case "mishap":
                return self.fight.mishaps(table, self.fight.fighter(number))
            case "remedy":
                return strikes.remedies(rules, table, self._strike(table))
            case "interruption":
                return rules.interruptions(table)
            case _:
                return self.fight.scene_moves(table)

    @command
    def move(self, value: str) -> None:
        """Begin the move "<source> <fighter> <key>". A move on the whole scene starts with that fighter picked."""
        move, (source, number, _) = self._move(self.fight.table(), value), value.split(maxsplit=2)
        if move.asks:
            picked = (int(number),) if source == "scene" and int(number) else ()
            self._ask(MoveSheet(self.fight, value, move, picked))
        else:
            self._make(value, Answers())

    def _move(self, table: BaseTable, value: str) -> Move:
        source, number, key = value.split(maxsplit=2)
        return moves.find(self._offered(table, source, number), key)

    def _make(self, value: str, answers: Answers) -> None:
        """Make a move that has its picks and form, or ask for its dice."""
        fight, move = self.fight, self._move(self.fight.table(), value)

        def make(table: BaseTable, answers: Answers) -> None:
            # A move is bound to its table, so it is found again on the one that the action changes.
            moves.make(table, self._move(table, value), answers)

        self._notifies = value.startswith(("mishap", "scene")) or not fight.encounter.scene.round
        if roll := moves.roll_of(move, answers):
            self._roll(lambda: MoveRoll(fight, value, move, answers, roll, make))
        else:
            self._act(lambda table: make(table, answers), notify=self._notifies)

    @command
    def harm(self, number: str) -> None:
        self.move(f"scene {number or 0} harm")
