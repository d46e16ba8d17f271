"""What a screen is to the app."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from htpy import Node

from pyrules.contracts.ruleset import Scenario
from web.ui.commands import Command
from web.ui.form import Form

if TYPE_CHECKING:
    from web.app.session import Session

#: Leads the value of an undo that the user has asked for although it replaces a later change.
ANYWAY = "anyway "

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
    #: Those that take some of its commands: one of each class that the class statement names as `parts`.
    parts: Sequence["Commands"] = ()

    def __init_subclass__(cls, parts: Sequence[type["Commands"]] = ()) -> None:
        members = (member for each in (*parts, cls) for member in vars(each).items())
        cls.commands = {name: method for name, method in members if method in _COMMANDS}

    def run(self, name: str, value: object, fields: Fields) -> None:
        """Call a command with as many of these arguments as it takes."""
        method, receiver = self.commands[name], next((part for part in self.parts if name in part.commands), self)
        method(*(receiver, value, fields)[: method.__code__.co_argcount])


class Notice(NamedTuple):
    """A message that stays until the next tap, with perhaps one button."""

    text: str
    button: str = ""
    command: Command | None = None
    value: str = ""


class Sheet(NamedTuple):
    """A modal panel over the screen. `view` is drawn again after every message."""

    title: str
    view: Callable[[], Node]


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

    def advance(self) -> None:
        """Do the next slice of the long work."""
        work = self.work
        if work and next(work, work) is work and self.work is work:
            self.work = None

    def view(self) -> Node:
        raise NotImplementedError

    def regions(self) -> Mapping[str, Node]:
        return {"screen": self.view()}

    def edit(self, name: str, value: Any) -> None:
        """Take the value of a control in a `form[data-edit="<screen>"]`."""
        raise NotImplementedError

    def arrange_item(self, form: Form) -> Sequence[str]:
        """Word the form of an item from one of this screen's lists, and give the paths to show: none, for the usual."""
        return ()

    def attack(self) -> Scenario | None:
        """The attack that Share sends while this screen fills the page. None while it has a value to correct."""
        return self.session.scenario

    def receive(self, data: object) -> None:
        """Take what a link for this screen holds."""
        raise NotImplementedError

    @property
    def keeps_awake(self) -> bool:
        return False
