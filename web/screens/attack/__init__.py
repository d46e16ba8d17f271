"""The calculator: four forms and the attack's options, with the odds always in view."""

from collections.abc import Sequence

from pyrules.contracts.ruleset import Scenario
from pyrules.core.errors import ImpossibleError, PyrulesError
from pyrules.core.records import write_record
from pyrules.links import latest_odds
from web.app.calculator import RULINGS
from web.app.screen import Screen, command
from web.app.session import Session
from web.app.sides import ARMS, CHARACTER, WIELDERS
from web.contracts.attack import Layout
from web.games import game_views
from web.kit import talents
from web.screens.attack import answer, embed
from web.screens.attack.forms import Forms
from web.screens.attack.options import fit_to_weapon, forbidden_options
from web.ui import html as h
from web.ui.draft import CUSTOM, Draft
from web.ui.form import Form
from web.ui.odds import in_words


class AttackScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._chart_mode = answer.EXACTLY
        self._forms = Forms()
        #: An embed keeps the controls that it opened with, so that none moves under the thumb.
        self._essentials: Sequence[str] = ()

    def edit(self, name: str, value: object) -> None:
        calculator = self.session.calculator
        draft = calculator.draft
        self.session.edit_draft(draft, name, value)
        self._forms.customised.discard(name)
        if name in WIELDERS and value != CUSTOM:
            calculator.sides.equip(draft, WIELDERS[name])
        if value == CUSTOM and name in draft.slots and draft.slots[name].part:
            self._forms.customised.add(name)
        elif name in ARMS and str(value).startswith(CHARACTER):
            self._say_what_followed(draft, calculator.sides.arm(draft, name))
        elif name in ("weapon", "weapon.kind"):
            self._say_what_followed(draft, self.session.notice.text if self.session.notice else "")
        part, _, switch = name.partition(".")
        if part == RULINGS and name in draft.slots and not calculator.visitor:
            calculator.set_ruling(calculator.game, switch, value)
        calculator.save()

    def _say_what_followed(self, draft: Draft[Scenario], said: str) -> None:
        """Fit the attack to a new weapon, and offer to undo all that the pick or the swap has changed."""
        if reasons := fit_to_weapon(draft):
            said = " ".join([said, *reasons, "The attack is changed to suit the weapon."]).strip()
        if said:
            self.session.offer_undo(said)

    @command
    def leave(self) -> None:
        if self.session.calculator.visitor:
            self.session.calculator.leave()
            self.session.offer_undo("This is your own attack.")

    @command
    def keep(self) -> None:
        calculator, visiting = self.session.calculator, self.session.scenario
        if calculator.visitor:
            if visiting is None:
                raise PyrulesError("Correct the marked value first: then the attack can be kept.")
            rulings = "" if visiting == calculator.with_rulings(visiting) else ", with your table's rulings"
            self.session.make_own(visiting, f"This attack is yours{rulings}.")

    @command
    def swap(self) -> None:
        """Trade the two sides and their weapons, and fit the attack to the weapon that now makes it."""
        calculator = self.session.calculator
        draft = calculator.draft
        swaps = {"attacker": "target", "target": "attacker", "weapon": "target_weapon", "target_weapon": "weapon"}
        draft.update({key: draft.value(other) for key, other in swaps.items()})
        calculator.sides.swap()
        self._say_what_followed(draft, "")
        calculator.save()

    @command
    def reset(self, path: str) -> None:
        draft = self.session.calculator.draft
        draft.set(path, draft.slots[path].default)
        self.session.calculator.save()

    @command
    def talent(self, value: str) -> None:
        draft = self.session.calculator.draft
        if draft.record is None:
            raise PyrulesError("Correct the marked value first.")
        side, switched = talents.switched(self.session, draft.record, value)
        self.edit(f"{side}.talents", [write_record(talent) for talent in switched])

    @command
    def roll(self) -> None:
        """Go to the Roll page, with fresh dice thrown for this attack."""
        self.session.show("roll")
        page = self.session.screen("roll")
        page.run("kind", "attack", {})
        page.run("step", "again", {})

    @command
    def chart(self, mode: str) -> None:
        self._chart_mode = mode

    def regions(self) -> dict[str, h.Node]:
        draft = self.session.calculator.draft
        assert draft.last_good, "the calculator opens on a good scenario"
        layout = game_views(self.session.game).attack().layout(draft.last_good)
        form = self.session.form("attack", draft)
        form.labels, form.offered, form.placeholders = layout.labels, layout.offered, layout.placeholders
        form.headed = ("attacker", "weapon", "target", "cover")
        form.forbidden = forbidden_options(draft.last_good, layout.judged)
        if self.session.is_embedded:
            self._essentials = self._essentials or layout.essentials or layout.attacker.shown
            return embed.regions(self.session, form, draft.last_good, self._essentials)
        forms = self._forms.regions(form, layout, has_characters=bool(self.session.calculator.sides.everyone()))
        return forms | self._answer(draft.last_good, form, layout)

    def regions_ahead(self) -> dict[str, h.Node]:
        scenario = self.session.scenario
        if scenario is None or self.session.is_embedded:
            return {}
        try:
            return {"answer": self._headline(scenario, game_views(self.session.game).attack().layout(scenario))}
        except ImpossibleError:
            return {}

    def _headline(self, scenario: Scenario, layout: Layout) -> h.Element:
        session, game = self.session, self.session.game
        odds, chips = latest_odds(scenario), talents.chips(session, scenario, "attack.talent")
        is_example = not session.visitor and scenario == session.calculator.example(game)
        return answer.headline(game, odds, chips, layout.roll, stale=session.scenario is None, is_example=is_example)

    def _answer(self, scenario: Scenario, form: Form, layout: Layout) -> dict[str, h.Node]:
        game = self.session.game
        if form.errors:
            path, cause = next(iter(form.errors.items()))
            self.session.announcement = f"{form.label(path)}: {cause}"
            return {"answer": answer.malformed(form, path), "breakdown": None}
        try:
            result = latest_odds(scenario)
        except ImpossibleError as error:
            self.session.announcement = f"Impossible. {error.reason}"
            return {"answer": answer.impossible(game, error, form), "breakdown": None}
        self.session.announcement = in_words(game, result)
        return {
            "answer": self._headline(scenario, layout),
            "breakdown": answer.breakdown(game, result, layout, self._chart_mode),
        }


SCREEN = AttackScreen
