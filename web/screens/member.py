"""The sheet of whoever was last opened from the Party page."""

from pyrules.contracts.fight import Fighter
from web.kit.character_sheet import SheetCommands
from web.kit.sheet_screen import SheetScreen
from web.ui import html as h
from web.ui.widgets import button, empty_state


class MemberScreen(SheetScreen):
    key = "member"
    sheet_commands = SheetCommands("member.move", "member.pick")
    dice_command = "member.dice"
    undo_command = "member.undo"

    def way_out(self, me: Fighter) -> h.Element:
        return button("This is me", "me.choose", me.origin)

    def nobody(self) -> h.Node:
        back = button("Back to the party", "app.show", "characters", look="primary")
        return empty_state("person", "Nobody is open", "Pick someone in the party to see their sheet.", back)


SCREEN = MemberScreen
