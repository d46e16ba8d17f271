"""What the GM does to fighters: adding, removing, overruling and harming them."""

import re
from collections.abc import Iterable
from itertools import count, islice

import attrs

from pyrules.common.characters import has_changed_hands, in_hand, recast
from pyrules.contracts.characters import BaseCharacter, Side
from pyrules.contracts.fight import MAX_FIGHTERS, BaseRules, BaseState, Fighter, Scene
from pyrules.contracts.ruleset import Ruleset
from pyrules.core.differences import differences
from pyrules.core.errors import ImpossibleError
from pyrules.core.records import Record, read_record
from pyrules.fight.turns import finish, next_turn

_NUMBER_AT_END = re.compile(r" [0-9]+$")
_SIDES = {Side.PARTY: "The party", Side.ENEMY: "All enemies"}


def add(rules: BaseRules, state: BaseState, character: BaseCharacter, copies: int = 1, origin: str = "") -> None:
    """Add copies of a character to the fight, numbered if their names would clash."""
    if len(state.fighters) + copies > MAX_FIGHTERS:
        raise ImpossibleError(f"A fight holds at most {MAX_FIGHTERS} fighters, and has {len(state.fighters)}.")
    names = _names(character.name or "Fighter", copies, {each.name for each in state.fighters.values()})
    for name in names:
        number = state.next_id()
        fighter = recast(character, rules.fighter, id=number, name=name, origin=origin if copies == 1 else "")
        state.put(rules.entering(fighter))
        state.scene = attrs.evolve(state.scene, last_id=number)
    state.say(f"{names[0]} joins the fight" if copies == 1 else f"{_listed(names)} join the fight")


def _listed(names: list[str]) -> str:
    return f"{names[0]} and {names[1]}" if len(names) == 2 else f"{len(names)} fighters, {names[0]} to {names[-1]},"


def stem(name: str) -> str:
    """Return a name without the number that tells copies apart."""
    return _NUMBER_AT_END.sub("", name)


def groups(rules: BaseRules, state: BaseState) -> dict[str, tuple[int, ...]]:
    """Return the groups of standing fighters who may be picked at once: each side, and the game's own groups."""
    standing = [each for each in state.fighters.values() if not rules.is_out(each)]
    sides = {label: [each.id for each in standing if each.side is side] for side, label in _SIDES.items()}
    return {label: tuple(ids) for label, ids in {**sides, **rules.groups(state)}.items() if ids}


def _names(name: str, copies: int, taken: set[str]) -> list[str]:
    bare = stem(name)
    if copies == 1 and name not in taken and (bare != name or f"{bare} 1" not in taken):
        return [name]
    numbered = (f"{bare} {number}" for number in count(2 if bare in taken else 1))
    return list(islice((each for each in numbered if each not in taken), copies))


def remove(rules: BaseRules, state: BaseState, fighter: Fighter) -> None:
    """Take a fighter out of the fight. If it was their turn, the next one begins."""
    del state.fighters[fighter.id]
    state.put_suppression(fighter.id, None)
    state.say(f"{fighter.name} leaves the fight")
    if not state.fighters:
        finish(rules, state)
    elif state.scene.acting == fighter.id:
        next_turn(rules, state)


def remove_all(rules: BaseRules, state: BaseState) -> None:
    """Take everyone out, which ends the fight."""
    state.say("Everyone leaves")
    state.fighters.clear()
    finish(rules, state)


def start_example(rules: BaseRules, state: BaseState, game: Ruleset) -> None:
    """Line up the game's example fight, and begin its first turn."""
    characters = examples(game)
    state.say("An example fight begins")
    for name, copies in game.characters().EXAMPLE_FIGHT.items():
        add(rules, state, characters[name], copies)
    next_turn(rules, state)
    state.summarise()


def examples(game: Ruleset) -> dict[str, BaseCharacter]:
    """Return the game's example characters, by name."""
    module = game.characters()
    return {name: read_record(module.Character, {"name": name, **data}) for name, data in module.EXAMPLES.items()}


def overrule(state: BaseState, revised: Fighter) -> None:
    """Replace a fighter with the GM's edited version, and log what changed."""
    before = state.now(revised)
    state.put(revised)
    if has_changed_hands(before, revised):
        state.put(attrs.evolve(revised, aim=revised.aim.armed_with(in_hand(revised.weapons))))
    if changes := list(differences(before, revised, deep=False)):
        state.say(f"The GM changes {before.name}", *changes)


def overrule_scene(rules: BaseRules, state: BaseState, revised: Scene) -> None:
    """Replace the scene with the GM's edited version, and log what changed."""
    before, state.scene = state.scene, revised
    state.say(*differences(before, revised, deep=False))
    rules.scene_changed(state, before)


def deal_harm(rules: BaseRules, state: BaseState, victims: Iterable[int], harm: Record) -> None:
    """Deal harm that comes from no attack to each victim."""
    names = [state.fighters[victim].name for victim in victims]
    if not names:
        raise ImpossibleError("Pick who is harmed.")
    state.say(f"{harm.name or 'Harm'} strikes {', '.join(names)}")
    for victim in victims:
        rules.deal(state, state.fighters[victim], harm)
