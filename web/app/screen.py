"""What a screen is to the app."""

from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, TypeVar

from pyrules.contracts.ruleset import Scenario
from pyrules.core.records import Record
from web.ui.commands import Command
from web.ui.draft import Draft
from web.ui.html import Node

if TYPE_CHECKING:
    from pyrules.records.kinds import Address
    from web.app.session import Session

#: Leads the value of an undo that the user has asked for although it replaces a later change.
ANYWAY = "anyway "
#: Leads the name of a form that belongs to a sheet's editor. Any other form is named for its screen.
SHEET_FORM = "edit-"
#: What long work yields after a slice that leaves the page as it is.
NOTHING_TO_SHOW = object()

Fields = Mapping[str, Any]
Method = TypeVar("Method", bound=Callable[..., None])
_COMMANDS: list[object] = []


def command(method: Method) -> Method:
    """Let `data-command="<screen>.<method>"` call this method. It may take the value, and then the form's fields."""
    _COMMANDS.append(method)
    return method


class Commands:
    #: The methods marked as commands, by name.
    commands: ClassVar[Mapping[str, Callable[..., None]]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        members = (member for each in reversed(cls.__mro__) for member in vars(each).items())
        cls.commands = {name: method for name, method in members if method in _COMMANDS}

    def run(self, name: str, value: object, fields: Fields) -> None:
        """Call a command with as many of these arguments as it takes."""
        method = self.commands[name]
        method(*(self, value, fields)[: method.__code__.co_argcount])


class Notice(NamedTuple):
    """A message that stays until the next tap, with perhaps one button."""

    text: str
    button: str = ""
    command: Command | None = None
    value: str = ""


class SheetEditor(Protocol):
    """What takes the edits of a sheet's form."""

    #: The name of its form.
    to: str

    @property
    def draft(self) -> Draft[Record]: ...

    @property
    def is_gone(self) -> bool:
        """Whether its record has gone, so that the sheet must close."""

    def edit(self, name: str, value: object) -> None: ...


class Sheet(NamedTuple):
    """A modal panel over the screen. `view` is drawn again after every message."""

    title: str
    view: Callable[[], Node]
    editor: SheetEditor | None = None


class AtTable(NamedTuple):
    """What a live table adds to the sheet of a player who has a seat."""

    #: What the table is waiting for from them, and the view.
    due: Node
    #: All else that they may do.
    offered: Node
    is_fight_running: bool


class LiveTable(Protocol):
    """What the rest of the app knows of the live table, whose code is loaded only when someone uses it."""

    @property
    def is_active(self) -> bool:
        """Whether a phone or a television window follows what happens in this tab."""

    @property
    def is_joined(self) -> bool:
        """Whether this tab is at a table, as its GM or as a player."""

    def hear(self, event: Fields) -> bool:
        """Take the shell's news, and return whether the page must be drawn again."""

    def banner(self) -> Node:
        """Draw the line that says how the table stands."""

    def pending(self) -> str | None:
        """Return what the players are in the middle of, or None unless this tab is hosting."""

    def rolling(self) -> list[str]:
        """Return the names of those who take part from a phone in the roll of the open game's fight."""

    def controls(self, character_id: str) -> AtTable | None:
        """Draw what the table asks of a character's player, and the rest. None unless this tab has their seat."""


class Screen(Commands):
    """A part of the app, made when first needed and kept. One that only opens sheets needs no `view`."""

    def __init__(self, session: "Session") -> None:
        self.session = session
        #: Long work. While the screen shows, and no tap waits, it is advanced one `yield` at a time.
        self.work: Iterator[object] | None = None

    def enter(self) -> None:
        """Get ready to be seen: on coming into view, and if the game is switched underneath."""

    def reload(self) -> None:
        """Read the saved records again, after an undo, another tab or a restore has changed them."""

    def advance(self) -> bool:
        """Do the next slice of the long work, and return whether the page must be drawn again."""
        work = self.work
        step = next(work, work) if work else None
        if step is work and self.work is work:
            self.work = None
        return step is not NOTHING_TO_SHOW

    def view(self) -> Node:
        raise NotImplementedError

    def regions(self) -> Mapping[str, Node]:
        return {"screen": self.view()}

    def regions_ahead(self) -> Mapping[str, Node]:
        """Return the regions that the user is waiting for after an edit, if they are much quicker than the rest."""
        return {}

    def edit(self, name: str, value: Any) -> None:
        """Take the value of a control in a `form[data-edit="<screen>"]`."""
        raise NotImplementedError

    @property
    def draft(self) -> Draft[Record]:
        """What its form shows, for the lists in it."""
        return self.session.calculator.draft

    def attack(self) -> Scenario | None:
        """Return the attack on screen, for Share. None if there is none, or it has a value to correct."""
        return self.session.scenario

    def reveal(self, address: "Address") -> None:
        """Bring a record that has just arrived into view."""

    def receive(self, data: object) -> None:
        """Take the JSON of a link or a file that is for this screen. Raises MalformedError."""
        raise NotImplementedError

    @property
    def keeps_awake(self) -> bool:
        return False
