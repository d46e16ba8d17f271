"""HTML from Python expressions: `h.p(".note", id="why")["Some text", h.b["and more"]]`.

The notation is htpy's. That library renders lazily, for streaming, which is about a third of Python's work in a tap.
Here an element is rendered as it is made. MarkupSafe does the escaping.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TypeAlias, Union

import attrs
from markupsafe import Markup, escape

#: What an element may hold. Text is escaped unless it is Markup. None, True and False stand for nothing.
Node: TypeAlias = Union["Element", str, int, Iterable["Node"], None]
#: An attribute's value. None and False leave it out. A class may be several names, or names that each have a condition.
Attribute: TypeAlias = str | int | list[str] | dict[str, bool] | None

_VOID = ("input", "link", "meta")


@attrs.define(unsafe_hash=True)  # Nothing changes one, but a frozen class is slower to make.
class Element:
    """An element, or with no tag a fragment. Calling it sets its attributes, and indexing it sets its children."""

    _tag: str
    #: Both are HTML already.
    _attributes: str = ""
    _children: str = ""

    def __call__(self, selector: str = "", /, **attributes: Attribute) -> "Element":
        """Return the element with a selector's "#id.class" and these attributes: `for_` is for, `aria_x` is aria-x."""
        written = _selected(selector)
        for name, value in attributes.items():
            written += _attribute(name, _class_names(value) if isinstance(value, (list, dict)) else value)
        return Element(self._tag, written, self._children)

    def __getitem__(self, children: Node) -> "Element":
        return Element(self._tag, self._attributes, render(children))

    def __str__(self) -> str:
        if not self._tag:
            return str(self._children)
        start = f"<{self._tag}{self._attributes}>"
        return start if self._tag in _VOID else f"{start}{self._children}</{self._tag}>"


fragment = Element("")


def __getattr__(tag: str) -> Element:
    """Return the empty element that `h.div` or the like stands for."""
    if not tag.isalnum():
        raise AttributeError(tag)
    return Element(tag)


def render(node: Node) -> str:
    """Return a node's HTML."""
    if isinstance(node, Element):
        return str(node)
    if isinstance(node, str):
        return node if isinstance(node, Markup) else _escaped(node)
    if node is None or isinstance(node, bool):
        return ""
    return str(node) if isinstance(node, int) else "".join(map(render, node))


# Most words and attributes are the same from one tap to the next.
_escaped = lru_cache(maxsize=1024)(escape)


@lru_cache(maxsize=1024, typed=True)
def _attribute(keyword: str, value: str | int | None) -> str:
    if value is None or value is False:
        return ""
    name = keyword.removesuffix("_").replace("_", "-")
    # Even Markup is escaped here, since it may hold quotes.
    return f" {name}" if value is True else f' {name}="{escape(str(value))}"'


def _class_names(names: list[str] | dict[str, bool]) -> str | None:
    chosen = [name for name in names if names[name]] if isinstance(names, dict) else filter(None, names)
    return " ".join(chosen) or None


@cache
def _selected(selector: str) -> str:
    element_id, *classes = selector.split(".")
    return _attribute("id", element_id.removeprefix("#") or None) + _attribute("class", _class_names(classes))
