"""The scene as the GM sets it: on the line-up's card, and later in the sheet "This fight"."""

import htpy as h

from pyrules.contracts.fight import Scene
from pyrules.fight import roster
from web.screens.fight.page import MAIN, badges, in_brief
from web.screens.fight.saved import SavedFight
from web.ui.moves import move_buttons
from web.ui.nested import NestedDraft
from web.ui.widgets import button

_SCENE = "scene"
_FAIR = button("Is it fair?", "simulation.fight")


class Setting:
    def __init__(self, fight: SavedFight) -> None:
        self._fight, self._scene = fight, fight.encounter.scene
        self._draft = NestedDraft.holding(_SCENE, self._scene)

    @property
    def draft(self) -> NestedDraft[Scene]:
        """It starts afresh whenever something else has changed the scene."""
        if self._scene != self._fight.encounter.scene:
            self._scene = self._fight.encounter.scene
            self._draft = NestedDraft.holding(_SCENE, self._scene)
        return self._draft

    def edit(self, name: str, value: object) -> None:
        fight, draft = self._fight, self.draft
        fight.session.edit_draft(draft, name, value)
        if revised := draft.inner:
            entry = fight.act(lambda state: roster.overrule_scene(fight.rules, state, revised), subject=draft)
            self._scene = fight.encounter.scene
            if entry and entry.facts[1:]:
                fight.session.notify(in_brief(entry), "Undo", "fight.undo")

    def line_up(self) -> h.Element:
        return h.section(".card.stack.turn.line-up")[
            self._form(),
            badges(self._fight.views.in_play(self._fight.state())),
            h.p(".note")["Tap a fighter to change them. Start when everyone is here."],
            button("Start the fight", "fight.next", look="primary wide", id=MAIN),
            _FAIR,
        ]

    def sheet(self) -> h.Node:
        return [
            self._fight.encounter.scene.round > 0 and self._form(),
            h.div(".moves")[
                move_buttons("scene", 0, self._fight.rules.scene_moves(self._fight.state())),
                self._fight.encounter.scene.round > 0 and _FAIR,
                button("End the fight", "fight.finish"),
                button("Remove everyone", "fight.clear", look="danger"),
            ],
            h.p(".note")["When a fight ends, the party stays for the next one, with its wounds. Both can be undone."],
        ]

    def _form(self) -> h.Node:
        form, name = self._fight.session.form("fight", self.draft), self._scene.name
        return [
            name and h.div(".row")[h.h3(".grow")[name], button("Notes", "encounters.notes")],
            h.form(data_edit="fight")[form.fields(*(f"{_SCENE}.{key}" for key in self._fight.views.SCENE))],
        ]
