"""The Simulation screen: is this fight fair?"""

from collections.abc import Iterator
from random import Random
from time import monotonic

from pyrules.contracts.characters import Side
from pyrules.contracts.fight import BaseState
from pyrules.core.errors import ImpossibleError
from pyrules.core.fields import Text
from pyrules.core.records import evolve
from pyrules.core.work import finish
from pyrules.fight import encounters, turns
from pyrules.records.kinds import ENCOUNTER
from pyrules.rulesets import ruleset
from pyrules.simulate import FIGHTS
from pyrules.simulation.study import Study
from pyrules.simulation.trial import Choices, Trial
from web.app.screen import NOTHING_TO_SHOW, Screen, Sheet, command
from web.app.session import Session
from web.kit.fights import fight_of
from web.screens.simulation import views
from web.ui import html as h

KEY = "simulation"
# The longest that a tap waits behind the work, and how often the figures are drawn again meanwhile.
SLICE_SECONDS = 0.04
REDRAW_SECONDS = 1
# The same fight always gets the same answer, and the page's own dice are left alone.
SEED = 0
_ID = Text("Encounter")


class SimulationScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._choices = Choices()
        self._study: Study | None = None
        self._refusal = ""
        self._kind, self._wanted = "", views.CHANCES[1]
        self._is_stopped = False

    @property
    def _source(self) -> str:
        """The id of the prepared encounter that is simulated, or nothing for the Fight screen's fight."""
        chosen = self.session.store.get(f"app/simulated/{self.session.game}", _ID.read) or ""
        return chosen if self.session.records(ENCOUNTER).get(chosen) else ""

    def _choose(self, source: str) -> None:
        self.session.store.put(f"app/simulated/{self.session.game}", source or None)

    @command
    def fight(self) -> None:
        self.encounter("")

    @command
    def encounter(self, key: str) -> None:
        self._choose(key)
        self._is_stopped = False
        self.session.show(KEY)

    @command
    def stop(self) -> None:
        self._is_stopped = True
        self._restart()

    @command
    def go_on(self) -> None:
        self._is_stopped = False
        self._restart()

    @command
    def more(self) -> None:
        if self._study and not self.work:
            self._study.least = self._study.tally.fights + FIGHTS
            self.go_on()

    @command
    def story(self, which: str) -> None:
        if (study := self._study) and study.tally.fights:
            log, ending = finish(study.trial.story(study.tally.bad if which == "bad" else study.tally.typical))
            told = h.fragment[views.story(study.trial, log, ending)]
            self.session.open_sheet(Sheet(views.STORIES[which], lambda: told))

    def edit(self, name: str, value: object) -> None:
        choices = self._choices
        match name:
            case "source":
                self._choose(str(value))
            case "kind":
                self._kind = str(value)
            case "wanted" if str(value) in map(str, views.CHANCES):
                self._wanted = int(str(value))
            case "distance":
                self._choices = evolve(choices, distance=str(value))
            case "resourceful":
                self._choices = evolve(choices, resourceful=bool(value))
            case Side.PARTY | Side.ENEMY:
                others = choices.spreading - {Side(name)}
                self._choices = evolve(choices, spreading=others | {Side(name)} if value == views.SPREAD else others)
        self._is_stopped = False
        self.enter()

    def enter(self) -> None:
        """Take up the fight as it now is. What is known of it is kept, if nothing has changed."""
        game, study = ruleset(self.session.game), self._study
        if self._choices.distance not in game.tactics().distances:
            self._choices = evolve(self._choices, distance="")
        try:
            trial = Trial.of(game, self._table(), self._choices, SEED)
        except ImpossibleError as error:
            self._study, self._refusal = None, error.reason
        else:
            if not (study and study.trial == trial):
                self._study = study = Study(trial)
                self._is_stopped = False
            self._kind = self._kind if self._kind in study.kinds else next(iter(study.kinds))
        self._restart()

    def reload(self) -> None:
        if self.session.page == KEY:
            self.enter()

    def _table(self) -> BaseState:
        """Return a copy of the fight, or the encounter as starting it would lay it out."""
        fight = fight_of(self.session)
        table = fight.state(Random(SEED))
        if encounter := self.session.records(ENCOUNTER).get(self._source):
            if table.scene.round:
                turns.finish(fight.rules, table)
            encounters.lay_out(fight.rules, table, encounter, fight.sheets.all())
        return table

    def _restart(self) -> None:
        self.work = self._slices(self._study) if self._study and not self._is_stopped else None

    def _slices(self, study: Study) -> Iterator[object]:
        for stage in (study.estimate(), study.what_if(self._kind, self._wanted / 100)):
            redraw, pause = 0.0, monotonic() + SLICE_SECONDS
            try:
                for _ in stage:
                    now = monotonic()
                    if is_due := now >= redraw and study.tally.fights >= views.FIRST_ESTIMATE:
                        redraw = now + REDRAW_SECONDS
                    if is_due or now >= pause:
                        yield None if is_due else NOTHING_TO_SHOW
                        pause = monotonic() + SLICE_SECONDS
            except ImpossibleError as error:
                self._study, self._refusal = None, error.reason
                return
        self.session.announcement = views.announcement(study)

    def view(self) -> h.Node:
        session, scene = self.session, fight_of(self.session).scene
        encounters = {key: each.name for key, each in session.records(ENCOUNTER).all().items()}
        picker = views.sources(scene, encounters, self._source)
        if self._study is None:
            return views.nothing(picker, self._refusal)
        state = views.State(self._kind, self._wanted, is_working=self.work is not None, is_stopped=self._is_stopped)
        return views.page(picker, self._study, state)


SCREEN = SimulationScreen
