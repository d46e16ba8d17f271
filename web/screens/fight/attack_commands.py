"""The commands that line up an attack, and roll it."""

from pyrules.contracts.adviser import AdvisedMove
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.encounter import roster, strikes
from web.app.screen import Sheet, command
from web.screens.advice import errand
from web.screens.attack import talents
from web.screens.fight import turn
from web.screens.fight.asking import MoveSheet
from web.screens.fight.attack_sheet import AttackSheet
from web.screens.fight.commands import FightCommands
from web.screens.fight.plan import aim_for, best, scenario_of


class AttackCommands(FightCommands):
    def _scenario(self) -> Scenario:
        table = self.fight.table()
        return scenario_of(self.fight.rules, table, self._strike(table))

    def attack(self) -> Scenario | None:
        table = self.fight.table()
        plan = self._current_plan(table)
        return self._scenario() if plan and plan.strike(table) else super().attack()

    @command
    def target(self, number: str) -> None:
        table = self.fight.table()
        if plan := self._current_plan(table):
            plan.turn_on(table, self.fight.fighter(number))

    @command
    def group(self, name: str) -> None:
        table = self.fight.table()
        if isinstance(self._asked, MoveSheet) and self.session.sheets:
            self._asked.pick_group(name)
        elif plan := self._current_plan(table):
            plan.cover(table, roster.groups(self.fight.rules, table).get(name, ()))

    @command
    def talent(self, value: str) -> None:
        side, _ = talents.switched(self.session, self._scenario(), value)
        if plan := self.fight.plan:
            plan.switch_talent(side, int(value.split()[1]))

    @command
    def advise(self) -> None:
        errand.consult(self.session, self._scenario())

    @command
    def best(self) -> None:
        table = self.fight.table()
        self._take(best(self.fight.rules, table, self._strike(table)))

    def receive(self, data: object) -> None:
        """Take the move that was chosen in Advice."""
        if isinstance(data, AdvisedMove):
            self._take(data)
            self.session.notify(f"From Advice: {data.label}.")

    def _take(self, move: AdvisedMove[Scenario] | None) -> None:
        table = self.fight.table()
        aim = move and aim_for(self.fight.rules, table, self._strike(table), move)
        if not (aim and self.fight.plan):
            raise ImpossibleError("This turn has no room left for that move.")
        self.fight.plan.take(aim)

    @command
    def strike(self, how: str) -> None:
        """Begin the attack: `TOGETHER`, `BY_HAND`, with that step of real dice, or else with the app's."""
        strike = self._strike(self.fight.table())
        sheet = self._roll(lambda: AttackSheet(self.fight, strike, together=how == turn.TOGETHER))
        # Two players each throw their own dice, and may pick in secret first.
        step = how or "roll" * (not strike.target.player)
        if sheet.is_single and not sheet.is_resumed and step not in ("", turn.BY_HAND):
            sheet.step(step)

    def _attack(self) -> AttackSheet:
        if isinstance(self._asked, AttackSheet):
            return self._asked
        raise ImpossibleError("That attack is over.")

    @command
    def reply(self, value: str) -> None:
        self._attack().reply(*value.split(maxsplit=1))

    @command
    def roll_all(self) -> None:
        self._attack().declare(rolls_all=True)

    @command
    def line(self, key: str) -> None:
        """Open one roll of a volley: the one with that key, or else the next that needs a player's dice."""
        sheet = self._attack()
        sheet.declare(rolls_all=False)
        if line := sheet.lines.get(key) or sheet.waiting:
            sheet.opened = line.key
            self.session.sheets[:] = [each for each in self.session.sheets if each.view != sheet.line_view]
            self.session.open_sheet(Sheet(line.title, sheet.line_view))

    @command
    def hold(self) -> None:
        if strike := strikes.owed_strike(self.fight.rules, self.fight.table()):
            self._act(lambda table: strikes.hold_fire(table, strike))
