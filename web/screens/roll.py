"""The Roll screen: a real roll of the attack that the calculator holds."""

from contextlib import suppress

from pyrules.contracts.pending import SavedRoll
from pyrules.contracts.rolling import ATTACK
from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Words
from pyrules.core.fields import Text
from pyrules.play.pending import ONLY, PendingScenario
from pyrules.play.progress import is_fresh
from pyrules.play.slots import RollSlot
from pyrules.rulesets import ruleset
from web.app.screen import Screen, command
from web.app.session import HOME, Session
from web.kit.roll_panel import Panel
from web.ui import html as h
from web.ui.widgets import button, empty_state, rule_link, switch

_KIND = Text("Kind of roll")
_RETARGET = "If this target differs, change it on the Attack tab. The earlier rolls will wait."
_CHANGED = "The attack has changed, so this is a new roll. Undo brings back the last one."
_OUTDATED = "This roll is of the attack as it was. Clear starts the new one."


class RollScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        #: The burst's target that was asked for. None is the last.
        self._place: int | None = None

    @command
    def kind(self, kind: str) -> None:
        self.session.store.put(f"app/roll-kind/{self.session.game}", kind)

    @command
    def step(self, value: str) -> None:
        """Take a step of the roll, or show the burst's target at that place."""
        if value.isdecimal():
            self._place = int(value)
        elif scenario := self.session.scenario:
            slot, before, _ = self.shown(scenario)
            slot.take_step(before, ONLY, value, self.session.random)
            after = before.revised(slot.record or SavedRoll())
            if len(after.progress[ONLY].rolls) != len(before.progress[ONLY].rolls):
                self._place = None
            self._panel(slot, after).announce(self.session, self._panel(slot, before), value)

    def view(self) -> h.Node:
        scenario, back = self.session.scenario, button("Change the attack", "app.show", HOME, look="primary")
        if scenario is None:
            return empty_state("warning", "Nothing to roll", "One of the attack's fields needs correcting.", back)
        try:
            body = self._roll_view(*self.shown(scenario))
        except ImpossibleError as error:
            reason = rule_link(scenario.ruleset, Words(error.reason, error.rule))
            body = empty_state("warning", "Not possible", reason, back)
        labels = _labels(scenario)
        return [len(labels) > 1 and switch("Kind of roll", "roll.kind", labels, self._kind(scenario)), body]

    def shown(self, scenario: Scenario) -> tuple[RollSlot, PendingScenario, str]:
        """Return the chosen kind's roll, and the name of any that has changed the attack, as a quick reload does."""
        if (chosen := self._kind(scenario)) != ATTACK:
            return *self._load(scenario, chosen), ""
        for kind, label in _labels(scenario).items():
            with suppress(ImpossibleError):
                is_begun = kind != ATTACK and self._slot(kind).record
                if is_begun and (attack := self._panel(*self._load(scenario, kind)).verdict.leads_to):
                    return *self._load(attack, ATTACK), label.lower()
        return *self._load(scenario, ATTACK), ""

    def _load(self, scenario: Scenario, kind: str) -> tuple[RollSlot, PendingScenario]:
        """Return a kind's roll. One of an attack that has changed since is put aside, one Undo away."""
        slot = self._slot(kind)
        pending = PendingScenario(scenario, kind, slot.record or SavedRoll())
        if not pending.fits:
            slot.save(pending := pending.revised(SavedRoll()))
            self.session.add_to_notice("The last roll could not be played again, and is dropped.")
        elif pending.is_overtaken:
            pending = pending.caught_up()
            slot.save_undoably(pending, _CHANGED if pending.progress[ONLY].is_clear else _RETARGET)
        return slot, pending

    def _roll_view(self, slot: RollSlot, pending: PendingScenario, follows: str) -> h.Node:
        panel, progress = self._panel(slot, pending), pending.progress[ONLY]
        if pending.is_outdated:
            note = _OUTDATED
        elif slot.last_change == _CHANGED:
            note = _CHANGED
        else:
            note = _RETARGET if panel.place and is_fresh(progress.rolls[panel.place]) else ""
        has_next = progress.is_decided and progress.roller.next_target(progress.rolls[-1]) is not None
        return [
            follows and h.p(".quote")[f"This attack follows the {follows}. Clear that roll to attack without it."],
            bool(panel.verdict.leads_to) and button("On to the attack", "roll.kind", ATTACK, look="primary"),
            panel.view(
                note,
                has_next and button("Next target", "roll.step", "next", symbol="add"),
                progress.commitment and button("Start a new exchange", "roll.step", "new"),
            ),
        ]

    def _panel(self, slot: RollSlot, pending: PendingScenario) -> Panel:
        return Panel(slot, pending, ONLY, "roll.step", self._place)

    def _kind(self, scenario: Scenario) -> str:
        chosen = self.session.store.get(f"app/roll-kind/{self.session.game}", _KIND.read)
        return chosen if chosen and chosen in _labels(scenario) else ATTACK

    def _slot(self, kind: str) -> RollSlot:
        """Return where a kind of roll is kept. A visitor's leaves the user's own alone."""
        return RollSlot(self.session.store, self.session.game, f"{'visitor' if self.session.visitor else 'own'}-{kind}")


def _labels(scenario: Scenario) -> dict[str, str]:
    return {key: kind.label for key, kind in ruleset(scenario.ruleset).roll().kinds(scenario).items()}


SCREEN = RollScreen
