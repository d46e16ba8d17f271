"""Publishing an edition: the author names it, sees what becomes public, and downloads the whole site as a zip."""

import json
import re

import attrs

from pyrules.common.search import entries_of
from pyrules.core.errors import MalformedError, PyrulesError
from pyrules.core.fields import MAX_NOTES
from pyrules.core.records import read_record
from pyrules.links import title_of
from pyrules.rulesets import TITLES, ruleset
from web.app.edition import Edition
from web.app.screen import Screen, command
from web.app.session import Session
from web.kit.pager import Pager
from web.kit.ticks import Ticks
from web.publishing import colours
from web.publishing.edition_file import DETAILS, read_edition_file
from web.publishing.site import PARTS, make_site
from web.screens.publish.plan import Contents, Plan, first_plan, read_plan
from web.ui import html as h
from web.ui.controls import Control, Option, checkbox, colour_field, select, text_area, text_field
from web.ui.odds import brief_answer
from web.ui.widgets import brand, button, card, fold

KEY = "publish"
_RULE, _NOTE, _WITH_NOTES = "rule", "note.", "with_notes"
#: What the colour picker starts from.
_FIRST_ACCENT = "#1f6b43"


class PublishScreen(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        #: The rule whose note is being written.
        self._rule = ""
        self._pager = Pager("publish.more")

    @property
    def _key(self) -> str:
        return f"app/publishing/{self.session.game}"

    @property
    def _plan(self) -> Plan:
        plan = self.session.store.get(self._key, read_plan) or first_plan(self.session)
        return plan._replace(details={"accent": _FIRST_ACCENT, **plan.details})

    def edit(self, name: str, value: object) -> None:
        plan = self._plan
        if name == _RULE:
            self._rule = str(value)
            return
        if name in DETAILS:
            plan = plan._replace(details={**plan.details, name: str(value)})
        elif name.startswith(_NOTE):
            plan = plan._replace(notes={**plan.notes, name.removeprefix(_NOTE): str(value)})
        elif name == _WITH_NOTES:
            plan = plan._replace(with_notes=bool(value))
        else:
            keys = self._ticks(Contents(self.session, plan)).keys_of(name)
            plan = plan._replace(ticks={**plan.ticks, **dict.fromkeys(keys, bool(value))})
        self.session.store.put(self._key, plan._asdict())

    def _ticks(self, contents: Contents) -> Ticks:
        return Ticks(KEY, self._pager, contents.items, contents.is_public)

    @command
    def more(self, heading: str) -> None:
        self._pager.lengthen(heading)

    @command
    def download(self, parts_json: str) -> None:
        """Have the shell zip the whole site. It has fetched the build's list of parts for this."""
        _, edition = self._checked_file()
        name = "-".join(re.findall(r"\w+", edition.title.lower())) or "edition"
        self.session.effects.append({"do": "zip", "name": f"{name}.zip", **make_site(parts_json, edition)._asdict()})

    @command
    def save_file(self) -> None:
        """Download the edition alone, for `build.py --edition`."""
        self.session.download("edition.json", "application/json", self._checked_file()[0])

    def _checked_file(self) -> tuple[str, Edition]:
        """Return the edition file's text, and the edition that the build would read in it."""
        if not self._plan.details.get("title", "").strip():
            raise PyrulesError("Not published. Give your version a title first, at the top of this page.")
        text = json.dumps(Contents(self.session, self._plan).file(), indent=2, ensure_ascii=False)
        try:
            return text, read_edition_file(text)
        except MalformedError as error:
            label = DETAILS[error.key].label if error.key in DETAILS else error.key or "The edition"
            raise PyrulesError(f"Not published. {label}: {error.cause}.") from None

    def view(self) -> h.Node:
        plan, title = self._plan, TITLES[self.session.game]
        contents = Contents(self.session, plan)
        accent = Control(KEY, "accent", DETAILS["accent"].label)
        return [
            card(
                "Publish your version",
                h.p[f"Make a site of your own for {title}, with your gear and house rules built in."],
                h.form(".stack", data_edit=KEY)[
                    _detail(plan, "title"), _detail(plan, "home"), colour_field(accent, _accent(plan))
                ],
                fold(
                    "publish-notes", "Your notes beside the rules", h.form(".stack", data_edit=KEY)[self._notes(plan)]
                ),
                fold("publish-more", "Live tables", h.form(data_edit=KEY)[_detail(plan, "relay")]),
            ),
            card("Preview", self._preview(plan, contents)),
            card("What becomes public", self._public(plan, contents)),
            card(
                "Put it online",
                button(
                    "Download the site", "publish.download", look="primary wide", symbol="download", data_fetch=PARTS
                ),
                h.p(".note")[
                    "It is a zip of about 9 MB. Unzip it, and upload the folder to any static host. To update it, "
                    "download it again and replace the files: your visitors keep their own changes."
                ],
                button("Save only the edition file", "publish.save_file", look="quiet"),
            ),
        ]

    def _titles(self) -> dict[str, str]:
        """Return the title of each rule, by id."""
        rules = entries_of(ruleset(self.session.game).reference().CHAPTERS)
        return {str(rule): entry.title for rule, entry in rules.items()}

    def _notes(self, plan: Plan) -> h.Node:
        titles = self._titles()
        rule = self._rule if self._rule in titles else next(iter(titles))
        options = tuple(
            Option(key, f"{name} (has a note)" if plan.notes.get(key) else name) for key, name in titles.items()
        )
        note = Control(KEY, _NOTE + rule, f"Your note on “{titles[rule]}”")
        return select(Control(KEY, _RULE, "Rule"), options, rule), text_area(note, plan.notes.get(rule, ""), MAX_NOTES)

    def _preview(self, plan: Plan, contents: Contents) -> h.Node:
        game, attack = ruleset(self.session.game), contents.attack()
        scenario = attrs.evolve(read_record(game.scenario, attack or game.example), rulings=contents.rulings())
        return [
            h.div(".edition-preview.stack", data_colours=colours.properties(_accent(plan)))[
                brand(h.h3, plan.details.get("title", "").strip() or "Your title"),
                h.div(".headline.brief")[brief_answer(scenario)],
                h.p(".note")[title_of(scenario)],
            ],
            h.p(".note")[
                "Visitors open on the attack that is in your calculator."
                if attack
                else "Your calculator's attack has something that is left out below, so visitors open on the example."
            ],
        ]

    def _public(self, plan: Plan, contents: Contents) -> h.Node:
        noted = ", ".join(title for rule, title in self._titles().items() if plan.notes.get(rule, "").strip())
        with_notes = Control(KEY, _WITH_NOTES, "Private notes", "Those on the ticked characters, gear and encounters")
        return [
            h.p(".note")["Anyone can read what is ticked here. A character brings the gear that they carry."],
            self._ticks(contents).view(),
            h.form(".ticks", data_edit=KEY)[checkbox(with_notes, plan.with_notes)],
            noted and h.p[h.strong["Also your notes beside these rules: "], noted],
        ]


def _detail(plan: Plan, key: str) -> h.Node:
    kind, text = DETAILS[key], plan.details.get(key, "")
    return text_field(Control(KEY, key, kind.label, kind.hint, _fault(key, text)), text)


def _fault(key: str, text: str) -> str:
    try:
        DETAILS[key].read(text)
    except MalformedError as error:
        return error.cause
    return ""


def _accent(plan: Plan) -> str:
    accent = plan.details["accent"]
    return accent if accent and not _fault("accent", accent) else _FIRST_ACCENT


SCREEN = PublishScreen
