"""Drafts whose controls' names start with a word of their own, so that several can share one screen."""

from functools import cache
from typing import Annotated, Any, cast

import attrs

from pyrules.core.records import JsonObject, Part, Record, write_record
from web.ui.draft import Draft


@cache
def _wrapper(key: str, record: Any) -> Any:
    field = attrs.field(type=Annotated[Any, Part(key.title(), record)])  # type: ignore[call-overload]
    return attrs.make_class("Wrapper", {key: field}, bases=(Record,), frozen=True, kw_only=True)


class Nested(Draft[Any]):
    def __init__(self, key: str, record: type[Record], data: JsonObject) -> None:
        self.key = key
        super().__init__(_wrapper(key, cast(Any, record)), {key: data})

    @classmethod
    def holding(cls, key: str, record: Record) -> "Nested":
        return cls(key, type(record), write_record(record))

    def owns(self, name: str) -> bool:
        return name.startswith(f"{self.key}.")

    @property
    def inner(self) -> Any:
        """The record, or None while a field is wrong."""
        return self.record and getattr(self.record, self.key)
