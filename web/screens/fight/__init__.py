"""The Fight screen's commands.

One attack: `turn.py` draws the planned attack, `strike` below hands its aim to the roll host (`web/kit/roll_host.py`),
and Apply there plays it on the fight (`pyrules/play/pending.py`).
"""

from collections.abc import Callable
from functools import partial

from pyrules.contracts.adviser import AdvisedMove
from pyrules.contracts.fight import Aim, BaseRules, BaseState, BaseStrike, Fighter, Scene
from pyrules.contracts.pending import Intent
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import write_record
from pyrules.fight import roster, strikes, turns
from pyrules.fight.running import Action, Fight
from pyrules.play.aiming import AimEditor, aim_for, best_turn
from pyrules.play.moves import fighter_named
from pyrules.play.pending import PendingAttack
from pyrules.records.entries import Entry
from web.app.screen import Screen, Sheet, command
from web.app.session import Session
from web.kit import fight_advice, talents
from web.kit.character_editor import CharacterEditor
from web.kit.editor import Editor
from web.kit.fights import (
    aiming_of,
    fight_of,
    in_brief,
    keep_plan,
    log_sheet,
    notify_with_undo,
    perform,
    redo,
    state_of,
    undo,
)
from web.kit.roll_host import FIGHT, host_of
from web.screens.fight import page, sheets, turn
from web.ui import html as h
from web.ui.moves import read_picks
from web.ui.nested import NestedDraft

KEY = "fight"
LOG_PAGE = 50


class FightScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._logged, self._shows_all = LOG_PAGE, False
        #: The controls of the planned attack, and the aim that they were last in step with.
        self._options: tuple[NestedDraft[Aim], Aim] | None = None
        #: The editor whose further edits may join the log's last entry, and that entry.
        self._amendable: tuple[object, int, Entry | None] | None = None
        #: The seed of the last attack from a player's phone that the plan has taken up.
        self._followed: int | None = None
        self.enter()

    @property
    def fight(self) -> Fight:
        return fight_of(self.session)

    @property
    def keeps_awake(self) -> bool:
        return bool(self.fight.scene.round)

    def enter(self) -> None:
        self._adding = sheets.Adding(self.session)
        self._scene = Editor(self.session, KEY, lambda: self.fight.scene, self._overrule_scene)

    def view(self) -> h.Node:
        session, host, state = self.session, host_of(self.session), state_of(self.session)
        waiting = host.waiting(FIGHT)
        if not state.fighters:
            return page.welcome(self.fight)
        if not state.scene.round:
            top: h.Node = [sheets.line_up(session, self._scene), page.dock(self.fight, state)]
        elif aiming := aiming_of(session, state):
            keep_plan(self.fight, aiming)
            self._follow_phone(aiming)
            card = turn.TurnCard(session, state, aiming, self._draft(aiming), host.slot(FIGHT).record)
            top = [page.board(self.fight, state, card.strike), card.view(), page.dock(self.fight, state, card.is_over)]
        else:
            top = [page.board(self.fight, state, None), turn.between_turns(), page.dock(self.fight, state)]
        return page.under_way(self.fight, state, [top, waiting], shows_all=self._shows_all)

    def _follow_phone(self, aiming: AimEditor) -> None:
        """Plan the attack that a player has begun on their phone, so that the GM's button leads to those dice."""
        attack = host_of(self.session).slot(FIGHT).load()
        if isinstance(attack, PendingAttack) and attack.strike.aim.from_phone and attack.record.seed != self._followed:
            aiming.aim, self._followed = attack.strike.aim, attack.record.seed

    def edit(self, name: str, value: object) -> None:
        aiming = aiming_of(self.session, state_of(self.session))
        if self._adding.batch.owns(name):
            self.session.edit_draft(self._adding.batch, name, value)
        elif self._scene.draft.slot(name):
            self._scene.edit(name, value)
        elif aiming and name == turn.ALSO:
            aiming.reach(read_picks(value, self.fight.fighters))
        elif aiming and name == turn.WEAPON:
            aiming.aim = aiming.aim.armed_with(int(str(value)) if value else None)
        elif aiming and (draft := self._draft(aiming)).owns(name):
            self.session.edit_draft(draft, name, value)
            aiming.aim = draft.inner or aiming.aim
            self._options = draft, aiming.aim

    # Lining up an attack, and making it.

    @command
    def target(self, number: str) -> None:
        if aiming := aiming_of(self.session, state := state_of(self.session)):
            aiming.aim_at(state, fighter_named(state, number))

    @command
    def group(self, name: str) -> None:
        if aiming := aiming_of(self.session, state := state_of(self.session)):
            aiming.aim_at_group(state, roster.groups(self.fight.rules, state).get(name, ()))

    @command
    def talent(self, value: str) -> None:
        state, aiming, strike = self._planned()
        side, _ = talents.switched(self.session, self._scenario(state, strike), value)
        aiming.switch_talent(side, int(value.split()[1]))

    @command
    def advise(self) -> None:
        state, _, strike = self._planned()
        met = strikes.answered(self.fight.rules, state, strike)
        fight_advice.consult(self.session, self.fight.rules.scenario_for_advice(state, met))

    @command
    def best(self) -> None:
        state, _, strike = self._planned()
        self._take(best_turn(self.fight.rules, state, strike))

    def receive(self, data: object) -> None:
        """Take the move that was chosen in Advice."""
        if isinstance(data, AdvisedMove):
            self._take(data)
            self.session.notify(f"From Advice: {data.label}.")

    @command
    def strike(self, how: str) -> None:
        """Begin the attack: `TOGETHER`, `BY_HAND`, with that step of real dice, or else with the app's."""
        _, _, strike = self._planned()
        step = "" if how in (turn.TOGETHER, turn.BY_HAND) else how
        # Two players each throw their own dice, and may pick in secret first.
        if not (how or strike.target.player):
            step = "roll"
        host_of(self.session).begin(Intent(aim=write_record(strike.aim), together=how == turn.TOGETHER), FIGHT, step)

    @command
    def hold(self) -> None:
        if strike := strikes.owed_strike(self.fight.rules, state_of(self.session)):
            self._act(lambda rules, state: strikes.hold_fire(state, strike))

    def attack(self) -> Scenario | None:
        aiming = aiming_of(self.session, state := state_of(self.session))
        strike = aiming.strike(state) if aiming else None
        return self._scenario(state, strike) if strike else None

    def _planned(self) -> tuple[BaseState, AimEditor, BaseStrike]:
        state = state_of(self.session)
        if (aiming := aiming_of(self.session, state)) and (strike := aiming.strike(state)):
            return state, aiming, strike
        raise ImpossibleError("There is nobody to attack.")

    def _scenario(self, state: BaseState, strike: BaseStrike) -> Scenario:
        """Return the attack as the calculator would hold it, with the target's first reply."""
        return self.fight.rules.scenario(state, strikes.answered(self.fight.rules, state, strike))

    def _take(self, move: AdvisedMove[Scenario] | None) -> None:
        state, aiming, strike = self._planned()
        if not (move and (aim := aim_for(self.fight.rules, state, strike, move))):
            raise ImpossibleError("This turn has no room left for that move.")
        aiming.aim = aim

    def _draft(self, aiming: AimEditor) -> NestedDraft[Aim]:
        """Return the controls of the planned attack. They start afresh whenever anything else has set its aim."""
        if self._options is None or self._options[1] is not aiming.aim:
            self._options = NestedDraft.holding(turn.PLAN, aiming.aim), aiming.aim
        return self._options[0]

    # Other actions. The roll host asks about them and makes them.

    @command
    def moves(self, number: str) -> None:
        fighter = self._fighter(number)
        self.session.open_sheet(
            Sheet(f"{fighter.name}: other actions", partial(sheets.moves, self.session, fighter.id))
        )

    @command
    def harm(self, number: str) -> None:
        host_of(self.session).move(f"scene {number or 0} harm")

    # The fight as a whole.

    @command
    def example(self) -> None:
        self._act(lambda rules, state: roster.start_example(rules, state, self.fight.ruleset))

    @command
    def next(self, turn_shown: str) -> None:
        """End the turn, unless it is no longer the one that the button was drawn for: its player may have ended it."""
        if turn_shown not in ("", page.turn_key(self.fight.scene)):
            raise ImpossibleError("That turn had already ended.")
        self._act(turns.next_turn)

    @command
    def give_turn(self, number: str) -> None:
        self._act(lambda rules, state: turns.give_turn(rules, state, fighter_named(state, number)))

    @command
    def finish(self) -> None:
        self._act(turns.finish, notify=True)

    @command
    def clear(self) -> None:
        self._act(roster.remove_all, notify=True)

    @command
    def undo(self, value: str) -> None:
        undo(self.session, value)

    @command
    def redo(self, value: str) -> None:
        redo(self.session, value)

    @command
    def scene(self) -> None:
        self.session.open_sheet(Sheet("This fight", lambda: sheets.menu(self.session, self._scene)))

    @command
    def show_all(self) -> None:
        self._shows_all = not self._shows_all

    @command
    def log(self) -> None:
        self._logged = LOG_PAGE
        self.session.open_sheet(Sheet("Log", lambda: log_sheet(self.fight, self._logged)))

    @command
    def earlier(self) -> None:
        self._logged *= 2

    def _act(self, action: Callable[[BaseRules, BaseState], None], *, notify: bool = False) -> None:
        perform(self.session, partial(action, self.fight.rules), notify=notify)
        self.session.close_sheets()

    # Adding, changing and removing fighters.

    @command
    def recruit(self) -> None:
        self._adding = sheets.Adding(self.session)
        self.session.open_sheet(Sheet("Add fighters", self._adding.view))

    @command
    def add(self, value: str) -> None:
        (self._adding if self.session.is_open(self._adding.view) else sheets.Adding(self.session)).add(value)

    @command
    def open(self, number: str) -> None:
        fighter = self._fighter(number)

        def overrule(revised: Fighter) -> None:
            self._overrule(editor, lambda state: roster.overrule(state, revised))

        editor = CharacterEditor(self.session, "fighter", lambda: self.fight.fighters.get(fighter.id), overrule)
        editor.open(fighter.name, partial(sheets.fighter, self.session, fighter.id, editor))

    @command
    def remove(self, number: str) -> None:
        self._act(lambda rules, state: roster.remove(rules, state, fighter_named(state, number)), notify=True)

    @command
    def keep(self, number: str) -> None:
        sheets.save_as_character(self.session, self._fighter(number))

    def _fighter(self, number: str) -> Fighter:
        return fighter_named(state_of(self.session), number)

    def _overrule_scene(self, revised: Scene) -> None:
        entry = self._overrule(self._scene, lambda state: roster.overrule_scene(self.fight.rules, state, revised))
        if entry and entry.facts[1:]:
            notify_with_undo(self.session, in_brief(entry))

    def _overrule(self, editor: object, action: Action) -> Entry | None:
        """Log the GM's correction. A run of them from one editor is one entry."""
        fight = self.fight
        joins = self._amendable == (editor, fight.done, next(fight.history(), None))
        entry = (fight.amend if joins else fight.act)(action, self.session.random)
        self._amendable = (editor, fight.done, next(fight.history(), None)) if entry else None
        return entry


SCREEN = FightScreen
