"""The names that skills go by, in English and in the translations of Foundry's Fate Core Official."""

import re

from pyrules.common.columns import term

#: Other names of the keyed skills, as patterns: English first, then Czech, German, Spanish and Portuguese.
ALIASES = {
    "shoot": "shooting|střelba|schiessen|disparar|atirar",
    "fight": "fighting|boj|kämpfen|kampf|pelear|lutar",
    "athletics": "ath|atletika|athletik|leichtathletik|atletismo",
    "notice": "vnímání|wahrnehmung|percepción|percepção",
    "physique": "phys?|kondice|kraft|körperbau|físico|vigor",
}
_WILL = ("will", "vůle", "wille", "voluntad", "vontade")
_PREFIX = re.compile(r"\[[^\[\]]*\]")


def skill_named(name: str) -> str:
    """Return the key of the skill that goes by a name such as "[Combat] Fight", or an empty string."""
    word = term(_PREFIX.sub("", name))
    return next((key for key, aliases in ALIASES.items() if re.fullmatch(f"{key}|{aliases}", word)), "")


def plain_name(name: str) -> str:
    """Return a skill's name without a prefix such as "[Social]". Will's is in English."""
    return "Will" if is_will(name) else _PREFIX.sub("", name).strip()


def is_will(name: str) -> bool:
    """Return whether this names Will, the skill to which mental tracks are linked."""
    return term(_PREFIX.sub("", name)) in _WILL
