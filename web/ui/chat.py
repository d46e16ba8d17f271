"""Text on its way to a chat. Names may come from a stranger's link, so nothing in it may act there."""

import re

from pyrules.core.text import printable

#: Discord's limit. A message is kept below it.
MAX_MESSAGE = 2000
# Escaping, or counting in UTF-16, at most doubles a line's length.
_MAX_LINE = 950

# Emphasis, code, spoilers and masked links, and the start of a tag. "<0.1%" is no tag.
_MARKDOWN = re.compile(r"[\\*_~`|\[\]]|<(?![\d\s])")
# A heading, quote, list or command at the start of a line. The "- " before it is the log's own bullet.
_OPENING_MARK = re.compile(r"^( *+(?:- )?+(?:\d+(?=[.)] ))?)([#>+=/.)-])")
# A backslash stops neither a mention nor a link. An invisible space within does.
_MENTION_OR_LINK = re.compile(r"@|:(?=//)")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def messages(text: str) -> list[str]:
    """Return the text as chat messages that show it as written, cut between lines so that each fits the limit."""
    parts: list[str] = []
    for line in text.strip().split("\n"):
        for start in range(0, len(line) or 1, _MAX_LINE):
            piece = _escaped(line[start : start + _MAX_LINE])
            if parts and _length(joined := f"{parts[-1]}\n{piece}") < MAX_MESSAGE:
                parts[-1] = joined
            else:
                parts.append(piece)
    return [part for part in parts if part.strip()]


def _escaped(line: str) -> str:
    line = _MARKDOWN.sub(r"\\\g<0>", printable(line))
    line = _OPENING_MARK.sub(r"\1\\\2", line)
    return _MENTION_OR_LINK.sub("\\g<0>\N{ZERO WIDTH SPACE}", line)


def _length(text: str) -> int:
    """Count as JavaScript does, in which an emoji is two characters."""
    return len(text) + len(_ASTRAL.findall(text))
