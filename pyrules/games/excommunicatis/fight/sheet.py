"""What a player does on their own sheet: attack a target who has none, and keep track of stress and fate points."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from typing import Annotated

import attrs

from pyrules.common.characters import holding_only, talents_on, with_item
from pyrules.contracts.fight import FIGHT_IS_RUNNING, Choices, Hindrance, Move, SoloAttack
from pyrules.contracts.rolling import BOTH, Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import counted, signed
from pyrules.core.fields import Choice, Flag, Many, Maybe, Signed, Text, Whole
from pyrules.core.records import Record, evolve
from pyrules.games.excommunicatis.attack import prepare
from pyrules.games.excommunicatis.fight import attacks, harm, moves
from pyrules.games.excommunicatis.fight.state import Aim, Fighter, FightState, Strike
from pyrules.games.excommunicatis.model.character import Carried
from pyrules.games.excommunicatis.model.gear import Mode, Stance
from pyrules.games.excommunicatis.model.scenario import MAX_POINTS, Fire, with_attack
from pyrules.games.excommunicatis.odds import odds
from pyrules.games.excommunicatis.roll import Exchange, Limits, start
from pyrules.games.excommunicatis.rules import accessories, invokes, reloading
from pyrules.games.excommunicatis.rules.absorbing import EXTREME, Absorption, absorb, consequence_name, without
from pyrules.games.excommunicatis.rules.skills import attacking, on_ladder

_FAIR = 2


@attrs.frozen(kw_only=True)
class Circumstances(Record):
    """What the GM may say about one attack."""

    difficulty: Annotated[int, Signed("Difficulty", hint="Or the defender's total")] = _FAIR
    zones: Annotated[int, Whole("Zones away")] = 1
    their_stance: Annotated[Stance | None, Maybe(Choice("Their stance", Stance), "The same")] = None
    their_fight: Annotated[int, Signed("Their Fight")] = _FAIR
    modifier: Annotated[int, Signed("Modifier")] = 0
    focus: Annotated[bool, Flag("Focus fire")] = False
    sustained: Annotated[bool, Flag("Same target as last round")] = False
    talents: Annotated[tuple[str, ...], Many(Text("Also counts this time"))] = ()


@attrs.frozen(kw_only=True)
class Wound(Record):
    """The form that names a consequence."""

    aspect: Annotated[str, Text("What is it?", hint="Such as Cracked ribs. You may leave it empty")] = ""


def solo_attacks(state: FightState, me: Fighter) -> Iterator[SoloAttack]:
    """Yield an attack in each mode of each firearm, and in each stance with each melee weapon and with bare hands."""
    for place in (*range(len(me.weapons)), None):
        weapon = me.carried(place)
        if weapon is None or weapon.is_melee:
            aims = [Aim(weapon=place, stance=stance) for stance in Stance]
        else:
            aims = [Aim(weapon=place, mode=mode) for mode in (weapon.modes if weapon.is_firearm else (None,))]
        yield from (_Attack(state, me, aim).offer() for aim in aims)


@attrs.frozen
class _Attack:
    state: FightState
    me: Fighter
    aim: Aim

    @property
    def _weapon(self) -> Carried:
        return attacks.weapon_of(Strike(self.me, self.me, self.aim))

    def offer(self) -> SoloAttack:
        weapon, manner = self._weapon, self.aim.stance or self.aim.mode or "throw"
        usual = Circumstances(zones=min(1, weapon.range))
        label, key = f"Attack: {weapon.title}", f"attack-{self.aim.weapon}-{manner}"
        hindrance = self._hindrance()
        with_options = Move(
            label,
            self._finish,
            form=usual,
            roll=self._start,
            automatic=frozenset({Who.TARGET}),
            affordable=not hindrance,
            key=f"{key}-options",
            odds=self._odds,
            choices=self._choices,
        )
        figure = signed(attacking(self.me, weapon).amount)
        if not hindrance:
            try:
                figure = signed(prepare(self._start(usual).scenario).attacker.bonus.amount)
            except ImpossibleError as error:
                hindrance = Hindrance(error.reason)
        return SoloAttack(
            self.aim.weapon,
            manner.title(),
            f"at {figure}",
            hindrance,
            # The dice of a melee depend on the other stance, so that is always asked.
            with_options if weapon.is_melee else with_options.unasked(key),
            with_options,
            is_usual=self.aim.stance is self.me.stance,
        )

    def _choices(self) -> Choices:
        mode = self.aim.mode
        asked = {
            **dict.fromkeys(("difficulty", "zones"), not self._weapon.is_melee),
            **dict.fromkeys(("their_stance", "their_fight"), self._weapon.is_melee),
            "focus": mode in (Mode.BURST, Mode.AUTO),
            "sustained": mode is Mode.AUTO,
        }
        stunts = {each.name: each.name for each in self.me.talents if each.off}
        return {"talents": stunts, **{key: {} for key, is_asked in asked.items() if not is_asked}}

    def _hindrance(self) -> Hindrance | None:
        if self.state.is_fighting(self.me):
            return Hindrance(FIGHT_IS_RUNNING)
        if self._weapon.uses == 0:
            return Hindrance(f"The {self._weapon.title} is used up.")
        return attacks.hindrance(self.state, Strike(self.me, self.me, self.aim))

    def _strike(self, circumstances: Circumstances) -> Strike:
        """Return the attack on a stand-in for the target, whose sheet only the GM has."""
        me = talents_on(self.me, circumstances.talents)
        target = Fighter(name="Target (before armour)", fight=circumstances.their_fight, zone=me.zone)
        aim = evolve(
            self.aim,
            tn=None if self._weapon.is_melee else circumstances.difficulty,
            zones=circumstances.zones,
            modifier=circumstances.modifier,
            fire=Fire.FOCUS if circumstances.focus else Fire.NORMAL,
            target_stance=circumstances.their_stance or self.aim.stance,
        )
        return Strike(me, target, aim)

    def _start(self, circumstances: Circumstances) -> Exchange:
        if hindrance := self._hindrance():
            raise ImpossibleError(hindrance.reason)
        scenario = attacks.scenario(self.state, self._strike(circumstances))
        scenario = with_attack(
            scenario, sustained=circumstances.sustained, quick_reload=False, alignment=self._weapon.alignment
        )
        purses = {Who.ATTACKER: invokes.purse(self.state, self.me, self.me)}
        return start(scenario, Limits(purses, held_stances=BOTH, has_target=False))

    def _odds(self, circumstances: Circumstances) -> dict[str, Fraction]:
        against = "" if self._weapon.is_melee else f" against {on_ladder(circumstances.difficulty)}"
        return {f"Hit{against}": odds(self._start(circumstances).scenario).chances["hit"]}

    def _finish(self, circumstances: Circumstances, roll: Exchange) -> None:
        state, me, weapon, place = self.state, self.me, self._weapon, self.aim.weapon
        state.say(f"{me.name} attacks {'unarmed' if place is None else f'with the {weapon.title}'}: {_result(roll)}")
        if not weapon.held and weapon.uses is None:
            state.change(me, weapons=holding_only(me.weapons, place))
        invokes.pay(state, me, roll.hand(Who.ATTACKER).paid)
        attacks.use_up(state, Strike(me, me, self.aim))
        if place is not None and roll.alignment:
            accessories.record_alignment(state, me, place, roll.alignment)
        if place is not None and roll.must_reload:
            reloading.run_dry(state, me, place)


def _result(roll: Exchange) -> str:
    outcome = roll.outcome
    if outcome.hit:
        result = f"{outcome.damage} stress before armour"
    elif outcome.tie:
        result = "a tie"
    else:
        result = "they win, and the GM says what it costs" if roll.scenario.is_melee else "a miss"
    return f"{result}, and a boost" if outcome.boost else result


def sheet_moves(state: FightState, me: Fighter) -> Iterator[Move]:
    """Yield the changes that a player would make on a paper sheet."""
    points = me.fate_points
    yield Move(
        "Spend a fate point", partial(_set_points, state, me, points - 1), affordable=points > 0, key="fate-down"
    )
    may_gain = points < MAX_POINTS
    yield Move("Gain a fate point", partial(_set_points, state, me, points + 1), affordable=may_gain, key="fate-up")
    for box in set(me.stress_boxes):
        yield Move(f"Mark stress box {box}", partial(absorb, state, me, box, Absorption(box)), key=f"mark-{box}")
    for box in set(me.used_boxes):
        yield Move(f"Clear stress box {box}", partial(_clear_box, state, me, box), key=f"clear-{box}")
    for value in set(me.consequences):
        label = f"Take a {consequence_name(value)}"
        yield Move(label, partial(_suffer, state, me, value), form=Wound(), key=f"suffer-{value}")
    for place, each in enumerate(me.used_consequences):
        yield Move(f"Clear {each.title}", partial(harm.recover, state, me, place), key=f"recover-{place}")
    yield Move("Take a hit", partial(_take_hit, state, me), form=harm.Harm(), key="take-harm")
    if me.may_take_extreme:
        take = partial(absorb, state, me, EXTREME, Absorption(extreme=True))
        yield Move("Take the extreme consequence", take, key="extreme")
    yield from harm.name_extreme(state, me)
    for place, weapon in enumerate(me.weapons):
        if weapon.is_firearm and weapon.empty:
            yield from moves.reloads(state, me, place)


def _set_points(state: FightState, me: Fighter, points: int) -> None:
    if not 0 <= points <= MAX_POINTS:
        raise ImpossibleError(f"{me.name} has {counted(me.fate_points, 'fate point')}.")
    state.change(me, fate_points=points)
    state.say(f"{me.name} {'gains' if points > me.fate_points else 'spends'} a fate point, and has {points}")


def _clear_box(state: FightState, me: Fighter, box: int) -> None:
    state.put(evolve(me, used_boxes=without(me.used_boxes, (box,))).following(me))
    state.say(f"{me.name} clears stress box {box}")


def _suffer(state: FightState, me: Fighter, value: int, wound: Wound) -> None:
    taken = (hurt := me.absorbing(Absorption(consequences=(value,)))).used_consequences
    if wound.aspect:
        taken = with_item(taken, len(taken) - 1, evolve(taken[-1], name=wound.aspect))
    state.put(evolve(hurt, used_consequences=taken))
    state.say(f"{me.name} takes a {consequence_name(value)}" + (f": {wound.aspect}" if wound.aspect else ""))


def _take_hit(state: FightState, me: Fighter, hit: harm.Harm) -> None:
    harm.deal(state, me, hit)
    # With no fight to be out of, the sheet is marked, as it is when a fight ends.
    if state.now(me).out and not state.is_fighting(me):
        state.change(me, out=None, was_taken_out=True)
