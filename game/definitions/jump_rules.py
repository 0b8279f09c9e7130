"""The numbers behind how a jump goes (rules 4 to 6): the `[jump]` tables of a rules file."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from game.definitions.base import AnyCase, Model, Modifier, Percent, Positive, Skill

Dice: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=20)]
DisasterName: TypeAlias = Annotated[
    Literal["never-emerges", "fails-to-enter", "explodes-entering", "explodes-emerging"], AnyCase
]


class SkillRules(Model):
    least: Skill
    critical_success: Skill
    best_critical_success: Skill
    critical_margin: Positive
    always_fails: Skill
    spared_critical_failure: Skill
    natural_critical_failure: Skill


class ManeuverModifiers(Model):
    none: Modifier
    drift: Modifier
    other: Modifier
    disabled: Modifier


class PilotRules(Model):
    maneuver: ManeuverModifiers
    unused_module: Modifier
    unused_spare: Modifier
    dice: tuple[Dice, Dice, Dice, Dice, Dice]
    dice_saved: Dice


class WearRules(Model):
    damaged_warp_percent: Percent
    disasters: Annotated[tuple[DisasterName, ...], Field(min_length=6, max_length=6)]


class JumpRules(Model):
    skill: SkillRules
    pilot: PilotRules
    wear: WearRules
