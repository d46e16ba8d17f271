"""Drafts whose controls' names start with a word of their own, so that several can share one screen."""

from typing import Annotated, Generic

import attrs

from pyrules.core.records import JsonObject, Part, R, Record, read_record, write_record
from web.ui.draft import Draft

_WRAPPERS: dict[tuple[str, type[Record]], type[Record]] = {}


class NestedDraft(Draft[Record], Generic[R]):
    def __init__(self, key: str, record: type[R], data: JsonObject) -> None:
        self.key, self._inner = key, record
        if (key, record) not in _WRAPPERS:
            field = attrs.field(type=Annotated[Record, Part(key.title(), record)])  # type: ignore[call-overload]
            _WRAPPERS[key, record] = attrs.make_class("Wrapper", {key: field}, (Record,), frozen=True, kw_only=True)
        super().__init__(_WRAPPERS[key, record], {key: data})

    @classmethod
    def holding(cls, key: str, record: R) -> "NestedDraft[R]":
        return cls(key, type(record), write_record(record))

    def owns(self, name: str) -> bool:
        return name.startswith(f"{self.key}.")

    @property
    def inner(self) -> R | None:
        """The record, or None while a field is wrong."""
        return read_record(self._inner, self.data[self.key]) if self.record else None
