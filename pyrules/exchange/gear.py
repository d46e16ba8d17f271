"""The kinds of gear that a game has, and how items are told apart and described."""

from collections.abc import Sequence

from pyrules.contracts.importing import NAME, NOTES, GearKind
from pyrules.core.records import Gear, JsonObject, fields_of, write_record
from pyrules.rulesets import ruleset


def kinds_of(game: str) -> Sequence[GearKind]:
    """Return the game's kinds of gear: none, if it has no tables."""
    return ruleset(game).tables() if ruleset(game).tables else ()


def kind_of(game: str, item: Gear) -> GearKind:
    """Return the kind of gear that an item is."""
    return next(kind for kind in kinds_of(game) if type(item) is kind.record)


def keys_in_use(kind: GearKind, figures: JsonObject) -> list[str]:
    """Return the fields that bear on gear with these figures, and any other that has been given a value."""
    fields = fields_of(kind.record)
    unused = kind.unused.get(figures.get("kind", fields["kind"].default), ()) if kind.unused else ()
    keys = [key for key in fields if key not in (NAME, NOTES) and (key not in unused or figures.get(key))]
    return sorted(keys, key=lambda key: (key != "kind", key != "damage"))


def summary(kind: GearKind, item: Gear) -> str:
    """Return an item's figures in one line."""
    given, figures = write_record(item), write_record(item, defaults=True)
    keys = [key for key in keys_in_use(kind, given) if key in given or (figures[key] and key not in kind.rare)]
    return " · ".join(_phrase(kind, key, figures[key]) for key in keys) or "no effect on an attack"


def _phrase(kind: GearKind, key: str, value: object) -> str:
    label = fields_of(kind.record)[key].kind.label
    label = label[0].lower() + label[1:]
    return label if value is True else kind.wording.get(key, f"{label} {{}}").format(_written(value))


def _written(value: object) -> object:
    match value:
        case {"type": str(word), **rest}:
            return f"{word} {rest.get('rating', 0)}"
        case dict():
            return ", ".join(f"{word} {rating}" for word, rating in value.items())
        case list():
            return "/".join(value)
        case _:
            return value
