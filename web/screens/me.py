"""Me: the sheet of the character whom this device's user has said they are."""

from pyrules.contracts.characters import UNNAMED
from pyrules.contracts.fight import Fighter
from pyrules.fight import party
from pyrules.records.kinds import CHARACTER, INVITATION
from web.kit import recruits
from web.kit.character_sheet import SheetCommands
from web.kit.sheet_screen import SheetScreen
from web.ui import html as h
from web.ui.widgets import button, card, empty_state, list_button


class MeScreen(SheetScreen):
    key = "me"
    sheet_commands = SheetCommands("me.move", "me.pick")
    dice_command = "me.dice"
    undo_command = "me.undo"

    def view(self) -> h.Node:
        session = self.session
        is_invited = (session.store.value(INVITATION) or {}).get("game") == session.game
        is_away = is_invited and not (session.table and session.table.is_joined)
        return [is_away and button("Go to your GM's table", "app.show", "table", symbol="link"), super().view()]

    def way_out(self, me: Fighter) -> h.Element:
        return button(f"I'm not {me.name or UNNAMED}", "me.choose")

    def nobody(self) -> h.Node:
        members = party.members(self.session.records(CHARACTER).all())
        ways_in = [button("Open a link or file", "exchange.open"), button("Make a character", "characters.new")]
        if not members:
            text = "Open the link that your GM sent, or make a character. Their health, weapons and skills go here."
            return empty_state("sheet", "Your character sheet", text, ways_in)
        rows = [
            list_button(each.name or UNNAMED, recruits.outline(self.session.game, each), "me.choose", key, "person")
            for key, each in members.items()
        ]
        return card("Which one are you?", h.div(".list")[rows], h.div(".actions")[ways_in])


SCREEN = MeScreen
