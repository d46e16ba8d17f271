"""What the players may know of a fight, and the public line that each action leaves in the log."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum

import attrs

from pyrules.contracts.fight import BaseRules, BaseState, BaseStrike, Fighter, Scene

UNSEEN = "Someone unseen"


class Standing(StrEnum):
    """All that the players know of a foe's health."""

    UNHURT = "unhurt"
    HURT = "hurt"
    DOWN = "down"


def is_seen(scene: Scene, fighter: Fighter) -> bool:
    """Return whether the players know of a fighter. They see no foe in a line-up."""
    return fighter.is_in_party or (scene.round > 0 and not fighter.hidden)


def name_of(scene: Scene, fighter: Fighter) -> str:
    """Return what the players call a fighter."""
    return fighter.name if is_seen(scene, fighter) else UNSEEN


def standing(rules: BaseRules, fighter: Fighter) -> Standing:
    """Return a fighter's health without its figures."""
    if rules.is_out(fighter):
        return Standing.DOWN
    return Standing.UNHURT if rules.health_left(fighter) == 1 else Standing.HURT


def as_seen(rules: BaseRules, state: BaseState, fighter: Fighter) -> Fighter:
    """Return one of the party as they are, and in place of anyone else a blank fighter with what the game lists."""
    if fighter.is_in_party:
        return fighter
    return rules.fighter(id=fighter.id, name=fighter.name, side=fighter.side, **rules.visible(state, fighter))


def seen_state(rules: BaseRules, state: BaseState) -> BaseState:
    """Return the fight as the players know it. Whatever is worked out from this copy is safe to show them."""
    seen = state.copy()
    fighters = (each for each in state.fighters.values() if is_seen(state.scene, each))
    seen.fighters = {each.id: as_seen(rules, state, each) for each in fighters}
    fires = tuple(fire for fire in state.scene.suppressions if fire.shooter in seen.fighters)
    acting = state.scene.acting if state.scene.acting in seen.fighters else 0
    seen.scene = attrs.evolve(state.scene, name="", acting=acting, suppressions=fires)
    rules.forget_absent(seen)
    return seen


def names_unseen(state: BaseState, text: str) -> bool:
    """Return whether a text names a fighter whom the players do not know of."""
    seen = {each.name for each in state.fighters.values() if is_seen(state.scene, each)}
    unseen = {each.name for each in state.fighters.values() if each.name} - seen
    if not any(name in text for name in unseen):
        return False
    # The longest name is tried first, so that "Corsair 12" is not taken for "Corsair 1".
    names = sorted(filter(None, seen | unseen), key=len, reverse=True)
    return not unseen.isdisjoint(re.findall("|".join(map(re.escape, names)), text))


def announce_attack(state: BaseState, strike: BaseStrike) -> None:
    """Tell the players who attacks whom, unless they know of neither."""
    attacker, target = (name_of(state.scene, each) for each in (strike.attacker, strike.target))
    if is_seen(state.scene, strike.target):
        state.announce(f"{attacker} attacks {target}")
    elif is_seen(state.scene, strike.attacker):
        state.announce(f"{attacker} attacks")


def news(rules: BaseRules, scene: Scene, fighters: Mapping[int, Fighter], after: BaseState) -> str:
    """Return an action's public line: what it announced, and how it changed what the players see of the fight."""
    told = [*after.announced]
    if after.is_over:
        return "The fight is over." if scene.round else ""
    if after.scene.round > scene.round:
        told.append(f"Round {after.scene.round} begins")
    for fighter in after.fighters.values():
        before = fighters.get(fighter.id)
        if fighter is before or not is_seen(after.scene, fighter):
            continue
        if before and is_seen(scene, before):
            told += _changes(rules, after, before, fighter)
        elif scene.round:
            told.append(f"{fighter.name} appears")
    return "".join(f"{sentence}. " for sentence in told).strip()


def _changes(rules: BaseRules, state: BaseState, before: Fighter, after: Fighter) -> Iterator[str]:
    if standing(rules, after) is Standing.DOWN:
        if not rules.is_out(before):
            yield f"{after.name} is down"
        return
    if (left := rules.health_left(after)) != (had := rules.health_left(before)):
        yield f"{after.name} {'is hurt' if left < had else 'recovers'}"
    old, new = as_seen(rules, state, before), as_seen(rules, state, after)
    if old == new:
        return
    if state.scene.round and (place := rules.place_in_words(state, new)) != rules.place_in_words(state, old):
        yield f"{after.name} moves to {place}"
    known = set(rules.conditions(state, old))
    if gained := [each for each in rules.conditions(state, new) if each not in known]:
        yield f"{after.name}: {', '.join(gained)}"
