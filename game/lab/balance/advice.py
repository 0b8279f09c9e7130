"""Runs a balance search under the scenario's captains, and again under each doctrine."""

from dataclasses import dataclass

from game.content.captains import doctrines
from game.core.problems import BadInput
from game.lab.balance.additions import additions, ship_to_refit
from game.lab.balance.search import BalanceGoal, SearchResult, confirm, opposed, search
from game.lab.experiment import Lab
from game.lab.stats.scores import Estimate
from game.lab.variants import Variant
from game.lab.vary.sweeps import Sweep


@dataclass(frozen=True)
class BalanceResult:
    search: SearchResult | None
    rate: Estimate
    """On fresh dice, at the value that was found under the scenario's own captains."""
    worth: dict[str, Estimate]
    """What each addition does to the win rate at that value."""


@dataclass(frozen=True)
class BalanceAdvice:
    question: BalanceGoal
    key: str | None
    own: BalanceResult
    doctrines: dict[str, BalanceResult]

    @property
    def confirmed(self) -> bool:
        return self.question.judge(self.own.rate) == "on target"

    @property
    def flips(self) -> list[str]:
        """The conclusions that change with the doctrine, by more than their intervals allow."""
        answers, flips = [self.own, *self.doctrines.values()], []
        lows, highs = zip(*(answer.rate.interval for answer in answers), strict=True)
        if min(highs) < self.question.target < max(lows):
            flips.append("the win rate is above the target under one doctrine and below it under another")
        if self.key and self.question.judge(self.own.rate) != "off target":
            judged = {name: self.question.judge(answer.rate) for name, answer in self.doctrines.items()}
            if off := [name for name, verdict in judged.items() if verdict == "off target"]:
                flips.append(f"that value is off target under {', '.join(off)}")
        if opposed([answer.search.trend for answer in answers if answer.search]):
            flips.append(f"{self.key} helps under one doctrine and hurts under another")
        return flips + [
            f"{label} helps under one doctrine and hurts under another"
            for label in self.own.worth
            if opposed([answer.worth[label] for answer in answers])
        ]


def advise(
    lab: Lab,
    base: Variant,
    question: BalanceGoal,
    sweep: Sweep | None,
    *,
    worth: bool = True,
    ship: str | None = None,
    each_doctrine: bool = True,
) -> BalanceAdvice:
    side = base.sides[question.side]
    ship_to_refit(base, side, ship)
    if sweep and base.side_of_captain_key(sweep.key):
        raise BadInput(f"--vary {sweep.key}: compare captains with sim or tournament")
    found = sweep and search(lab, base, sweep, question)
    tuned = base.changed({sweep.key: found.value}) if sweep and found else base
    more = additions(tuned, side, ship) if worth else {}

    def answer(searched: SearchResult | None, captains: dict[str, str]) -> BalanceResult:
        variants = [variant.with_captains(captains) for variant in (tuned, *more.values())]
        scores = lab.scores(variants, question.seed, question.battles)[1:] if more else []
        gains = {label: score.difference(question.side) for label, score in zip(more, scores, strict=True)}
        return BalanceResult(searched, confirm(lab, variants[0], question), gains)

    own, others = answer(found, {}), {}
    for name in doctrines() if each_doctrine else ():
        captains = {side: name for side, captain in base.captains.items() if captain.lower() != "none"}
        if base.captains | captains != base.captains:
            others[name] = answer(
                sweep and search(lab, base.with_captains(captains), sweep, question), captains
            )
    return BalanceAdvice(question, sweep.key if sweep else None, own, others)
