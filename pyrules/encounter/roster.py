"""What the GM does to fighters: adding, removing, overruling and harming them."""

import re
from collections.abc import Iterable
from itertools import count, islice

import attrs

from pyrules.common.characters import in_hand, recast
from pyrules.contracts.characters import Persona, Side
from pyrules.contracts.fight import MAX_FIGHTERS, BaseRules, BaseTable, Fighter, Scene
from pyrules.contracts.ruleset import Ruleset
from pyrules.core.differences import differences
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import Record, read_record
from pyrules.encounter.turns import finish, next_turn

_NUMBER_AT_END = re.compile(r" [0-9]+$")
_SIDES = {Side.PARTY: "The party", Side.ENEMY: "All enemies"}


def add(rules: BaseRules, table: BaseTable, character: Persona, copies: int = 1, origin: str = "") -> None:
    if len(table.fighters) + copies > MAX_FIGHTERS:
        raise ImpossibleError(f"A fight holds at most {MAX_FIGHTERS} fighters, and has {len(table.fighters)}.")
    names = _names(character.name or "Fighter", copies, {each.name for each in table.fighters.values()})
    for name in names:
        number = max(table.scene.last_id, *table.fighters, 0) + 1
        fighter = recast(character, rules.fighter, id=number, name=name, origin=origin if copies == 1 else "")
        table.put(rules.entering(fighter))
        table.scene = attrs.evolve(table.scene, last_id=number)
    table.say(f"{names[0]} joins the fight" if copies == 1 else f"{_listed(names)} join the fight")


def _listed(names: list[str]) -> str:
    return f"{names[0]} and {names[1]}" if len(names) == 2 else f"{len(names)} fighters, {names[0]} to {names[-1]},"


def stem(name: str) -> str:
    """A name without the number that tells copies apart."""
    return _NUMBER_AT_END.sub("", name)


def groups(rules: BaseRules, table: BaseTable) -> dict[str, tuple[int, ...]]:
    """Those still standing who may be picked at once: each side, and the game's own groups."""
    standing = [each for each in table.fighters.values() if not rules.is_out(each)]
    sides = {label: [each.id for each in standing if each.side is side] for side, label in _SIDES.items()}
    return {label: tuple(ids) for label, ids in {**sides, **rules.groups(table)}.items() if ids}


def _names(name: str, copies: int, taken: set[str]) -> list[str]:
    bare = stem(name)
    if copies == 1 and name not in taken and (bare != name or f"{bare} 1" not in taken):
        return [name]
    numbered = (f"{bare} {number}" for number in count(2 if bare in taken else 1))
    return list(islice((each for each in numbered if each not in taken), copies))


def remove(rules: BaseRules, table: BaseTable, fighter: Fighter) -> None:
    del table.fighters[fighter.id]
    table.put_suppression(fighter.id, None)
    table.say(f"{fighter.name} leaves the fight")
    if not table.fighters:
        finish(rules, table)
    elif table.scene.acting == fighter.id:
        next_turn(rules, table)


def remove_all(rules: BaseRules, table: BaseTable) -> None:
    table.say("Everyone leaves")
    table.fighters.clear()
    finish(rules, table)


def start_example(rules: BaseRules, table: BaseTable, game: Ruleset) -> None:
    characters = examples(game)
    table.say("An example fight begins")
    for name, copies in game.characters().EXAMPLE_FIGHT.items():
        add(rules, table, characters[name], copies)
    next_turn(rules, table)
    table.steps[:0] = table.said[1:]
    del table.said[1:]


def examples(game: Ruleset) -> dict[str, Persona]:
    module = game.characters()
    return {name: read_record(module.Character, {"name": name, **data}) for name, data in module.EXAMPLES.items()}


def overrule(table: BaseTable, revised: Fighter) -> None:
    before = table.now(revised)
    table.put(revised)
    if [each.held for each in revised.weapons] != [each.held for each in before.weapons]:
        table.put(attrs.evolve(revised, aim=revised.aim.armed_with(in_hand(revised.weapons))))
    if changes := list(differences(before, revised, deep=False)):
        table.say(f"The GM changes {before.name}", *changes)


def overrule_scene(rules: BaseRules, table: BaseTable, revised: Scene) -> None:
    before, table.scene = table.scene, revised
    table.say(*differences(before, revised, deep=False))
    rules.scene_changed(table, before)


def deal_harm(rules: BaseRules, table: BaseTable, victims: Iterable[int], harm: Record) -> None:
    names = [table.fighters[victim].name for victim in victims]
    if not names:
        raise ImpossibleError("Pick who is harmed.")
    table.say(f"{harm.name or 'Harm'} strikes {', '.join(names)}")
    for victim in victims:
        rules.deal(table, table.fighters[victim], harm)
