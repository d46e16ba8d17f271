"""The Party page: who is hurt, what can be done about it, and everyone else who is saved.

Its rest and care are moves, which the roll host asks about and makes.
"""

from collections.abc import Mapping
from functools import lru_cache, partial

from pyrules.common.characters import recast
from pyrules.contracts.characters import UNNAMED, BaseCharacter
from pyrules.contracts.fight import BaseState, Fighter, Move, Urgent
from pyrules.contracts.pending import Intent
from pyrules.core.facts import counted
from pyrules.core.records import write_record
from pyrules.fight import encounters, party
from pyrules.play.moves import MoveName, care_for, company, state_for
from pyrules.records.kinds import CHARACTER, ENCOUNTER, RecordKind
from pyrules.rulesets import ruleset
from web.app.screen import Sheet, command
from web.games import game_views
from web.kit import recruits
from web.kit.character_editor import CharacterEditor
from web.kit.collection import Collection
from web.kit.fights import fight_of, perform, state_of
from web.kit.roll_host import REST, host_of
from web.kit.sheet_screen import chosen_id
from web.ui import html as h
from web.ui.draft import Draft
from web.ui.moves import move_buttons
from web.ui.phrases import summary
from web.ui.widgets import bare_button, button, card, fold, sheet_foot

_PARTY_ROLL = "scene 0 party-skill"


class CharactersScreen(Collection[BaseCharacter]):
    key = "characters"

    @property
    def kind(self) -> RecordKind[BaseCharacter]:
        return CHARACTER

    def detail(self, record: BaseCharacter) -> str:
        return recruits.outline(self.session.game, record)

    def open_editor(self, record_id: str, start: Draft[BaseCharacter] | None) -> CharacterEditor[BaseCharacter]:
        load, save = partial(self.saved.get, record_id), partial(self.saved.put, record_id)
        editor = CharacterEditor(self.session, "character", load, save, start)
        editor.open("Character", partial(self._sheet, editor))
        return editor

    @command
    def new(self, starter: str) -> None:
        """Start a player, a "foe", or a copy of an example."""
        shape, original = CHARACTER.type_in(self.session.game), recruits.recruit(self.session, starter)
        blank = shape() if starter == "foe" else shape.new_player()
        self.begin(write_record(original or blank), is_copy=original is not None)

    @command
    def delete(self, record_id: str) -> None:
        """Delete a character. An encounter that has them as a foe keeps them as they last were."""
        if character := self.saved.get(record_id):
            fight, prepared = fight_of(self.session), self.session.records(ENCOUNTER)
            is_fighting = party.fighter_of(state_of(self.session), record_id) is not None
            using = {key: each for key, each in prepared.all().items() if encounters.has_foe(each, record_id)}
            for key, each in using.items():
                prepared.put(key, encounters.up_to_date(fight.rules, each, {record_id: character}))
            if self.session.page == "member" and chosen_id(self.session, "member", self.session.game) == record_id:
                self.session.show(self.key)
            super().delete(record_id)
            if is_fighting:
                self.session.add_to_notice("They leave the fight.")
            if using:
                self.session.add_to_notice(f"They stay in {counted(len(using), 'encounter')}.")

    @command
    def enlist(self, record_id: str) -> None:
        if self.editor:
            self.editor.keep()
            record_id = self.open_id  # A new character has another id if Python was replaced before they were saved.
        if character := self.saved.get(record_id):
            fight = fight_of(self.session)
            entry = perform(self.session, lambda state: party.enlist(fight.rules, state, character, record_id))
            self.session.close_sheets()
            self.session.notify(f"{entry and entry.facts[0]}.", "Show", "app.show", "fight")

    @command
    def roll_all(self, skill: str) -> None:
        host_of(self.session).begin(Intent(move=_PARTY_ROLL, form={"skill": skill}), REST)

    @command
    def tend(self, record_id: str) -> None:
        if character := self.saved.get(record_id):
            self.session.open_sheet(Sheet(character.name or UNNAMED, partial(self._care_sheet, record_id)), keep=0)

    def _care(self, record_id: str) -> tuple[Fighter | None, list[Move]]:
        """Return a saved character at rest, and what can be done for them. During a fight, help is given there."""
        fight = fight_of(self.session)
        state = fight.state_at_rest(company(fight, record_id), self.session.random)
        return party.fighter_of(state, record_id), self._care_in(state, record_id)

    def _care_in(self, state: BaseState, record_id: str) -> list[Move]:
        fighter = None if state.scene.round else party.fighter_of(state, record_id)
        return list(care_for(fight_of(self.session).rules, state, fighter)) if fighter else []

    def _care_sheet(self, record_id: str) -> h.Node:
        fighter, moves = self._care(record_id)
        if fighter is None:
            return h.p(".note")["They have been deleted."]
        return [
            h.div(".ailments")[_ailments(self.session.game, fighter)],
            h.div(".moves")[move_buttons("care", record_id, moves)] if moves else h.p["They need no more care."],
        ]

    def _sheet(self, editor: CharacterEditor[BaseCharacter]) -> h.Node:
        record_id, state = self.open_id, state_of(self.session)
        needs_care = not editor.character.is_template and _any_affordable(self._care(record_id)[1])
        return [
            editor.fields(state),
            self.actions(
                not (editor.character.is_template or editor.character.is_in_party)
                and button("Sheet", "member.choose", record_id, symbol="sheet"),
                needs_care and button("Tend", "characters.tend", record_id),
                bool(ruleset(editor.game).tables)
                and button("Send", "exchange.send_character", record_id, symbol="share"),
            ),
            sheet_foot(
                not party.fighter_of(state, record_id)
                and button("Add to the fight", "characters.enlist", record_id, symbol="fight"),
                self.done_button(),
            ),
        ]

    def view(self) -> h.Node:
        session, saved = self.session, self.saved.all()
        others = {key: each for key, each in saved.items() if not each.is_in_party}
        hint = "A foe is a template, and fights as numbered copies, unless you mark them as one of a kind."
        starters = list(recruits.starters(session, "characters.new"))
        return h.div(".columns")[
            self._party_card(party.members(saved)),
            self._party_skills(),
            h.div(".stack")[
                card(
                    "Foes and others",
                    self.listing(others) if others else h.p(".note")[hint],
                    button("New foe", "characters.new", "foe", symbol="add"),
                ),
                card(
                    None,
                    fold("characters-starters", "Start from a copy", starters, opened=not saved),
                    self.recently_deleted(),
                ),
            ],
        ]

    def _party_skills(self) -> h.Node:
        """Draw a button for each skill, which rolls it for the whole party."""
        fight = fight_of(self.session)
        offered = fight.rules.party_moves(state_for(fight, _PARTY_ROLL, self.session.random))
        skills = next((each.choices()["skill"] for each in offered if each.key == MoveName.read(_PARTY_ROLL).key), {})
        buttons = [
            bare_button("characters.roll_all", skill, aria_label=f"{name}, for everyone")[name]
            for skill, name in skills.items()
            if skill
        ]
        return bool(buttons) and card(["Everyone rolls", h.small["One tap"]], h.div(".skills")[buttons])

    def _party_card(self, members: Mapping[str, BaseCharacter]) -> h.Element:
        fight, game = fight_of(self.session), self.session.game
        state = fight.state_at_rest(members, self.session.random)
        rows = [_member(game, each, key, _any_affordable(self._care_in(state, key))) for key, each in members.items()]
        hint = "Add them once. They keep their wounds from fight to fight."
        may_rest = bool(rows) and not state.scene.round
        return card(
            "The party",
            h.div(".list")[rows] if rows else h.p(".note")[hint],
            host_of(self.session).waiting(REST),
            may_rest and h.div(".actions")[move_buttons("rest", 0, fight.rules.party_moves(state))],
            state.scene.round > 0 and h.p(".note")[f"A fight is in round {state.scene.round}. Rest comes after it."],
            h.div(".actions.party-tools")[
                button("New character", "characters.new", look="" if rows else "primary", symbol="add"),
                bool(ruleset(game).importing) and button("Import", "exchange.bring_characters", symbol="upload"),
                bool(members) and button("Send the party", "exchange.send_party", symbol="share"),
                bool(self.saved.all()) and button("Export", "exchange.export_characters", symbol="download"),
                fight.can_undo and button("Log", "fight.log"),
            ],
        )


def _any_affordable(moves: list[Move]) -> bool:
    return any(move.affordable for move in moves)


def _ailments(game: str, fighter: Fighter) -> list[h.Element]:
    ailments = ruleset(game).fight().ailments(fighter)
    return [h.span(class_={"ailment": True, "urgent": isinstance(each, Urgent)})[each] for each in ailments]


@lru_cache(maxsize=64)
def _member(game: str, character: BaseCharacter, record_id: str, has_care: bool) -> h.Element:
    views, fighter = game_views(game), recast(character, ruleset(game).fight().fighter)
    detail = summary(recruits.role(character), *views.sheet().outline(character, with_health=False))
    name, ailments = character.name or UNNAMED, _ailments(game, fighter)
    tend = has_care and button("Tend", "characters.tend", record_id, aria_label=f"Tend {name}")
    return h.div[
        bare_button("member.choose", record_id, class_="member")[
            h.span(".who")[h.strong[name], h.small[detail]], h.span(".health")[views.fight().health(fighter)]
        ],
        bool(ailments) and h.div(".row.ailing")[h.div(".ailments.grow")[ailments], tend],
    ]


SCREEN = CharactersScreen
