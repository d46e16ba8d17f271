"""The commands that line up an attack, and roll it."""

from pyrules.contracts.adviser import AdvisedMove
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.fight import roster, strikes
from web.app.screen import Commands, Sheet, command
from web.screens.advice import errand
from web.screens.attack import talents
from web.screens.fight import turn
from web.screens.fight.acting import Acting
from web.screens.fight.asking import MoveSheet
from web.screens.fight.attack_sheet import AttackSheet
from web.screens.fight.plan import aim_for, best, scenario_of


class AttackCommands(Commands):
    def __init__(self, acting: Acting) -> None:
        self._acting = acting

    def _scenario(self) -> Scenario:
        state = self._acting.fight.state()
        return scenario_of(self._acting.fight.rules, state, self._acting.strike(state))

    def on_screen(self) -> Scenario | None:
        state = self._acting.fight.state()
        plan = self._acting.plan(state)
        return self._scenario() if plan and plan.strike(state) else self._acting.session.scenario

    @command
    def target(self, number: str) -> None:
        state = self._acting.fight.state()
        if plan := self._acting.plan(state):
            plan.turn_on(state, self._acting.fight.fighter(number))

    @command
    def group(self, name: str) -> None:
        state = self._acting.fight.state()
        if isinstance(self._acting.asked, MoveSheet) and self._acting.session.sheets:
            self._acting.asked.pick_group(name)
        elif plan := self._acting.plan(state):
            plan.cover(state, roster.groups(self._acting.fight.rules, state).get(name, ()))

    @command
    def talent(self, value: str) -> None:
        side, _ = talents.switched(self._acting.session, self._scenario(), value)
        if plan := self._acting.fight.plan:
            plan.switch_talent(side, int(value.split()[1]))

    @command
    def advise(self) -> None:
        rules, state = self._acting.fight.rules, self._acting.fight.state()
        met = strikes.answered(rules, state, self._acting.strike(state))
        errand.consult(self._acting.session, rules.scenario_for_advice(state, met))

    @command
    def best(self) -> None:
        state = self._acting.fight.state()
        self.take(best(self._acting.fight.rules, state, self._acting.strike(state)))

    def take(self, move: AdvisedMove[Scenario] | None) -> None:
        state = self._acting.fight.state()
        aim = move and aim_for(self._acting.fight.rules, state, self._acting.strike(state), move)
        if not (aim and self._acting.fight.plan):
            raise ImpossibleError("This turn has no room left for that move.")
        self._acting.fight.plan.take(aim)

    @command
    def strike(self, how: str) -> None:
        """Begin the attack: `TOGETHER`, `BY_HAND`, with that step of real dice, or else with the app's."""
        strike = self._acting.strike(self._acting.fight.state())
        sheet = self._acting.roll(lambda: AttackSheet(self._acting.fight, strike, together=how == turn.TOGETHER))
        # Two players each throw their own dice, and may pick in secret first.
        step = how or "roll" * (not strike.target.player)
        if sheet.is_single and not sheet.is_resumed and step not in ("", turn.BY_HAND):
            sheet.step(step)

    def _attack(self) -> AttackSheet:
        if isinstance(self._acting.asked, AttackSheet):
            return self._acting.asked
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
            self._acting.session.sheets[:] = [
                each for each in self._acting.session.sheets if each.view != sheet.line_view
            ]
            self._acting.session.open_sheet(Sheet(line.title, sheet.line_view))

    @command
    def hold(self) -> None:
        if strike := strikes.owed_strike(self._acting.fight.rules, self._acting.fight.state()):
            self._acting.act(lambda state: strikes.hold_fire(state, strike))
