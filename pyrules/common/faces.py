"""Reading the faces of dice that the user gives."""

import re
from collections.abc import Collection, Mapping

from pyrules.contracts.rolling import GivenDice
from pyrules.core.errors import MalformedError
from pyrules.core.text import MINUS_SIGNS, quote

_MAX_LETTERS = 1000
_FACE = re.compile(r"[+-]1|[^\s,;]")
_WORD = re.compile(r"[^\s,;]+")


def read_faces(given: GivenDice, faces: Mapping[str, int], needed: Collection[int], key: str) -> tuple[int, ...]:
    """Read the dice, with or without spaces and commas. `faces` has each way to write one, the plainest first."""
    needs = f"this roll needs {' or '.join(map(str, sorted(needed)))} {'die' if set(needed) == {1} else 'dice'}"
    if len(given) > _MAX_LETTERS:
        raise MalformedError(f"far too long; {needs}", key)
    words = _words(given.translate(MINUS_SIGNS), faces) if isinstance(given, str) else [str(face) for face in given]
    for word in words:
        if word not in faces:
            known = " ".join(list(faces)[: len(set(faces.values()))])
            raise MalformedError(f"{quote(word)} is not a face of these dice; use {known}", key)
    if words and not any(needed):
        raise MalformedError(f"the target does not roll against this attack, so {needs}", key)
    if len(words) not in needed:
        raise MalformedError(f"{needs}, not {len(words)}", key)
    return tuple(faces[word] for word in words)


def _words(text: str, faces: Mapping[str, int]) -> list[str]:
    """Split text into faces. Where "12" could be one face or two, it is one."""
    return [face for word in _WORD.findall(text) for face in ([word] if word in faces else _FACE.findall(word))]
