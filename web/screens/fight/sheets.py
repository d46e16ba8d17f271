"""The Fight screen's sheets that only show and offer things."""

from collections.abc import Mapping

import htpy as h

from pyrules.contracts.characters import Persona
from pyrules.contracts.fight import Fighter
from pyrules.encounter.turns import AnyRules, AnyTable
from web.app.session import Session
from web.games import views
from web.screens.characters import listing
from web.screens.characters.editor import Editor
from web.screens.characters.saved import Saved
from web.screens.fight.lineup import badges
from web.ui.moves import move_buttons
from web.ui.nested import Nested
from web.ui.widgets import button

NEWEST_NAMED = 2


def recruits(session: Session) -> dict[str, Mapping[str, Persona]]:
    saved = {f"saved {key}": each for key, each in Saved(session.store, session.game).all().items()}
    return {"Your characters": saved, **listing.templates(session)}


def adding(session: Session, table: AnyTable, batch: Nested) -> h.Node:
    return [
        h.form(data_edit="fight")[session.form("fight", batch).fields("batch.copies")],
        listing.headed_rows(session.game, recruits(session), "fight.add"),
        button("Make a character", "app.show", "characters", symbol="person"),
        h.div(".apply.stack")[
            bool(table.fighters) and h.p(".note")[f"{len(table.fighters)} in the fight. Newest: {_newest(table)}."],
            button("Done", "app.close", look="primary wide"),
        ],
    ]


def _newest(table: AnyTable) -> str:
    return ", ".join(table.fighters[each].name for each in sorted(table.fighters, reverse=True)[:NEWEST_NAMED])


def moves(rules: AnyRules, table: AnyTable, fighter: Fighter) -> h.Node:
    return h.div(".moves")[move_buttons("own", fighter.id, rules.moves(table, fighter))]


def fighter(rules: AnyRules, table: AnyTable, editor: Editor) -> h.Node:
    me, scene = table.now(editor.character), table.scene
    may_act = scene.round > 0 and scene.acting != me.id
    return [
        badges(rules.conditions(table, me)),
        editor.view(in_fight=True),
        h.div(".moves")[
            button("Harm", "fight.harm", me.id),
            move_buttons("mishap", me.id, rules.mishaps(table, me)),
            may_act and button("Act now", "fight.give-turn", me.id),
            not scene.round and button("Other action", "fight.moves", me.id),
            button("Save as a character", "fight.keep", me.id),
            button("Remove", "fight.remove", me.id, look="danger"),
        ],
    ]


def scene(session: Session, rules: AnyRules, table: AnyTable, draft: Nested) -> h.Node:
    paths = [f"{draft.key}.{key}" for key in views(session.game, "fight").SCENE]
    return [
        h.form(data_edit="fight")[session.form("fight", draft).fields(*paths)],
        h.div(".moves")[
            move_buttons("scene", 0, rules.scene_moves(table)),
            button("End the fight", "fight.finish"),
            button("Remove everyone", "fight.clear", look="danger"),
        ],
        h.p(".note")["When a fight ends, the party stays for the next one, with its wounds. Both can be undone."],
    ]
