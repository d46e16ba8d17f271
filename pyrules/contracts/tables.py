"""How a game describes its gear to the armoury: the kinds, their columns, and the words in their cells."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from pyrules.core.records import Gear, JsonObject, Presets, Record

R_co = TypeVar("R_co", bound=Record, covariant=True)

#: What a cell says, as pairs of a key path and its value. NOTES and the keys under it may come more than once.
Reading = Iterable[tuple[str, object]]
NAME = "name"
NOTES = "notes"
#: Tells the user of something that was inferred. Like HINT and QUESTION, it is no part of the item.
REMARK = "remark"
#: A word that settles nothing by itself, for `TableKind.infer` to weigh.
HINT = "hint"
QUESTION = "question"


class YesOrNo(NamedTuple):
    """What only the user can say. Until they agree, the answer is no."""

    statement: str
    yes: Reading
    no: Reading


class Clues(NamedTuple):
    """What a whole row has said, and what stands around it."""

    name: str
    figures: JsonObject
    hints: list[str]
    #: The `term` of the title or subheading that it stands under.
    caption: str
    #: The figures of the preset of its name, if there is one.
    preset: JsonObject


class SheetCell(NamedTuple):
    text: str
    heading: str


class Column(NamedTuple):
    key: str
    label: str
    #: A regular expression for the `term` of each heading that means this column.
    headings: str
    read: Callable[[SheetCell], Reading]


class TableKind(NamedTuple, Generic[R_co]):
    """What a table's rows can be: a kind of gear, or characters."""

    record: type[R_co]
    label: str
    plural: str
    #: Its key in the output of `pyrules gear`, and in a set.
    group: str
    presets: Presets
    #: A regular expression for the headings that show a table to be of this kind.
    signs: str
    columns: tuple[Column, ...]
    #: How a summary words each figure, as a format string. The others go by their label.
    wording: Mapping[str, str] = {}
    #: For each value of a weapon's `kind`, the fields that do not bear on it.
    unused: Mapping[str, tuple[str, ...]] = {}
    #: For its form, by key path: the labels that differ from a field's own, and the values to suggest.
    labels: Mapping[str, str] = {}
    offered: Mapping[str, Sequence[object]] = {}
    #: The fields that most gear does without. A summary gives one only if it is set, and an export may lack its column.
    rare: tuple[str, ...] = ()
    #: What follows from a whole row.
    infer: Callable[[Clues], Reading] = lambda _: ()

    @property
    def key(self) -> str:
        return self.record.__name__.lower()


GearKind = TableKind[Gear]
AnyKind = TableKind[Record]
