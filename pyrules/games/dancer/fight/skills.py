"""Offering and rolling a Dancer character's skills."""

from collections.abc import Mapping, Sequence
from typing import Annotated

import attrs

from pyrules.common.skills import NO_SKILL, SkillMoves, SkillOptions
from pyrules.contracts.characters import title
from pyrules.contracts.fight import MAX_COUNT, Choices
from pyrules.contracts.rolling import Who
from pyrules.core.errors import ImpossibleError
from pyrules.core.facts import Fact, counted
from pyrules.core.fields import Maybe, Text, Whole
from pyrules.games.dancer.fight.state import Fighter, FightState
from pyrules.games.dancer.model.scenario import Talent
from pyrules.games.dancer.roll import SkillRoll
from pyrules.games.dancer.roll.checks import OPPOSITION, bare_hand
from pyrules.games.dancer.roll.hands import Hand
from pyrules.games.dancer.rules import actions, darkness, skills
from pyrules.games.dancer.rules.critical_injuries import strain
from pyrules.games.dancer.rules.dice import Pool
from pyrules.games.dancer.text.notes import Note, Rule

_USUAL = "observation"


@attrs.frozen(kw_only=True)
class Options(SkillOptions):
    """The form for a skill roll."""

    gear: Annotated[int, Whole("Gear dice")] = 0
    helpers: Annotated[int, Whole("Helpers", high=skills.MAX_HELPERS)] = 0
    opposing_dice: Annotated[int | None, Maybe(Whole("Opposing dice", low=1))] = None
    opponent: Annotated[int, Whole("Or opposed by", high=MAX_COUNT)] = 0
    opposing_skill: Annotated[str, Text("Their skill")] = NO_SKILL
    points: Annotated[int, Whole("Action points", high=actions.POINTS_A_ROUND)] = 0


class Skills(SkillMoves[FightState, Fighter, Options, SkillRoll]):
    """Dancer's skill rolls."""

    options = Options(skill=_USUAL)
    party_options = SkillOptions(skill=_USUAL)
    bare = "pool"

    def able(self) -> list[Fighter]:
        return [each for each in self.state.fighters.values() if not each.is_down]

    def levels(self, me: Fighter) -> Mapping[str, int]:
        return me.skill_levels

    def talents(self, me: Fighter) -> Sequence[Talent]:
        return me.talents

    def figure(self, me: Fighter, skill: str) -> str:
        return str(max(0, skills.pool(me, skill, self.state.rulings.big_dice).size.amount))

    def penalty(self, me: Fighter, skill: str) -> int:
        return skills.injury_dice(me, skill)

    def barred(self, me: Fighter, skill: str) -> str:
        if me.is_down:
            return "down"
        return "untrained" if skills.is_untrained(me, skill) else ""

    def choices(self, rollers: Sequence[Fighter]) -> Choices:
        return {**super().choices(rollers), **({} if self.state.scene.round else {"points": {}})}

    def start(self, me: Fighter, options: Options) -> SkillRoll:
        if not actions.can_afford(self.state, me, options.points):
            raise ImpossibleError(actions.why_unaffordable(me, options.points))
        extras = Fact(Note.GEAR, options.gear), Fact(Note.HELP, options.helpers), Fact(Note.ASKED, options.modifier)
        pool = self._pool(me, options.skill, *extras, switched_on=options.talents)
        hands, subject = {Who.ATTACKER: Hand(pool)}, title(options.skill) or counted(pool.dice, "die", "dice")
        if opponent := self.opponent(me, options.opponent):
            if not (skill := options.opposing_skill or options.skill):
                raise ImpossibleError(f"Pick the skill that {opponent.name} rolls.")
            hands[Who.TARGET] = Hand(self._pool(opponent, skill))
            subject += f" against {opponent.name}'s {title(skill)}"
        elif options.opposing_dice:
            hands[Who.TARGET] = bare_hand(OPPOSITION, options.opposing_dice)
            subject += f" against {counted(options.opposing_dice, 'die', 'dice')}"
        return SkillRoll(hands, subject, darkness.can_pay(me, self.state.scene.darkness))

    def _pool(self, roller: Fighter, skill: str, *extras: Fact, switched_on: Sequence[str] = ()) -> Pool:
        if roller.is_down:
            raise ImpossibleError(f"{roller.name} is down, and cannot roll.", rule=Rule.HEALTH)
        if skills.is_untrained(roller, skill):
            reason = f"{title(skill)} is an advanced skill, and {roller.name} has no level in it."
            raise ImpossibleError(reason, rule=Rule.SKILLS)
        pool = skills.pool(roller, skill, self.state.rulings.big_dice, *extras, switched_on=switched_on)
        pool.check("skill")
        return pool

    def apply(self, me: Fighter, options: Options, roll: SkillRoll) -> None:
        if options.points:
            actions.spend(self.state, me, options.points)
        if roll.prayed(Who.ATTACKER):
            darkness.pay_for_prayer(self.state, me)
        opponent = self.state.fighters.get(options.opponent)
        for roller, skill in ((me, options.skill), (opponent, options.opposing_skill or options.skill)):
            if roller and skill in skills.STRENUOUS:
                strain(self.state, roller)
