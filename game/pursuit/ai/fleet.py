"""The fleet's AI: it prices each choice by its odds, its hours and the hunter, and takes the cheapest."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from math import exp
from typing import NamedTuple

from game.core import dice
from game.definitions.base import Hex
from game.pursuit.ai import costs
from game.pursuit.ai.common import retuning, whims
from game.pursuit.ai.costs import HOPELESS, MOST_WEAR
from game.pursuit.rules import prospects
from game.pursuit.rules.refusals import refusal
from game.pursuit.rules.setting import Leg, Setting
from game.pursuit.rules.state import Order
from game.pursuit.rules.terms import DAY, FLEET
from game.pursuit.rules.view import View
from game.pursuit.rules.watching import closing_minutes


class _Choice(NamedTuple):
    cost: float
    order: Order
    leg: Leg | None = None


def fleet_order(setting: Setting, view: View, whim: dice.Keys) -> Order:
    return _Commodore(setting, view, whim).order()


class _Commodore:
    def __init__(self, setting: Setting, view: View, whim: dice.Keys) -> None:
        self.setting, self.view, self.whim, self.mind = setting, view, whim, setting.terms.fleet_ai
        self.group = view.group
        self.members = view.members(self.group)
        self.ships = [one for one in self.members if one.name in setting.ships]
        self.wear = min(max(one.untuned for one in self.ships), MOST_WEAR)
        self.to_go = costs.costs_to_go(setting, len(self.ships))

    def order(self) -> Order:
        view, task = self.view, self.group.task
        if task.doing == "calculating" and not (
            view.under_fire and self._minutes_under_fire(task.reached_at - view.now)
        ):
            return Order("carry-on")
        choices = self._insisting(list(self._jumps()))
        if view.under_fire:
            if task.doing == "calculating" and task.order:
                delay = self._minutes_under_fire(task.reached_at - view.now)
                after = self.to_go[
                    self.setting.systems[task.order.to].hex,
                    self.group.fuel // 2,
                    min(self.wear + 1, MOST_WEAR),
                ]
                choices.append(_Choice(after + delay, Order("carry-on")))
            return min(choices, key=lambda choice: choice.cost, default=_Choice(0, Order("stand"))).order
        choices += self._chores(min((choice.cost for choice in choices), default=HOPELESS))
        best = min(choices, key=lambda choice: choice.cost)
        return self._scouting(best, choices) or best.order

    def _minutes_under_fire(self, minutes: float) -> float:
        """The cost of a calculation that outlasts the drives' spin-up."""
        rules, most = self.setting.rules, self.setting.numbers.battle_turns
        extra = min(max(minutes / rules.turn_minutes - rules.spin_up_turns, 0), most)
        return extra / max(rules.spin_up_turns, 1) * self.mind.battle

    @cached_property
    def _minutes_to_battle(self) -> float:
        here = self.group.spot_at(self.view.now)
        near = (
            closing_minutes(self.setting, complex(*one.spot), here) + max(one.ready_at - self.view.now, 0)
            for one in self.group.contacts
        )
        return min(near, default=float("inf"))

    def _exposure(self, minutes: float) -> float:
        """What a hunter that is known to be here adds to the cost of staying so long."""
        return self.mind.battle * (minutes >= self._minutes_to_battle) * (1 + minutes / DAY)

    def _threat(self, where: Hex) -> float:
        """Of going where the hunter was lately seen."""
        clue = next((clue for clue in reversed(self.view.clues) if clue.hex == where), None)
        if clue is None or clue.kind != "seen" or where == self.setting.haven.hex:
            return 0
        return self.mind.threat * exp((clue.time - self.view.now) / 60 / self.mind.threat_hours)

    def _jumps(self) -> Iterator[_Choice]:
        setting, view, mind, group = self.setting, self.view, self.mind, self.group
        if mind.untuned == "never" and not view.under_fire and prospects.worn_modules(setting, self.members):
            return
        worn, tank = min(self.wear + 1, MOST_WEAR), setting.terms.fleet.tank
        lots = whims(setting, self.whim, group.arrived_at)
        for leg in costs.worth_a_look(setting, group.hex):
            whim = lots[leg.to.hex] * mind.whim + self._threat(leg.to.hex)
            for aim in costs.sensible_aims(leg):
                order = Order("jump", leg.to.name, aim, spares=leg.number is None and not view.under_fire)
                prospect = prospects.jump_prospect(setting, view, order)
                if (
                    not prospect
                    or prospect.fuel > group.fuel
                    or (view.under_fire and prospect.to_recalibrate)
                ):
                    break
                after = self.to_go[leg.to.hex, group.fuel - prospect.fuel, worn]
                dry = costs.dry_cost(setting, leg.to.hex, group.fuel - prospect.fuel, worn)
                skim = prospects.fuel_minutes(setting, FLEET, leg.to, aim, prospect.scatter_au)
                if skim and after and (usual := prospects.fuel_minutes(setting, FLEET, leg.to, "star", 1)):
                    full = self.to_go[leg.to.hex, tank, worn]
                    stops = after >= full + usual / 60 * mind.hour - 1e-6
                    after = full + skim / 60 * mind.hour if stops else after
                minutes = prospect.ready_minutes + setting.numbers.recalibrate_minutes * bool(
                    prospect.to_recalibrate
                )
                danger = (
                    self._minutes_under_fire(prospect.calculation_minutes)
                    if view.under_fire
                    else self._exposure(minutes)
                )
                cost = costs.jump_cost(setting, len(self.ships), prospect) + danger + after + dry + whim
                yield _Choice(cost, Order("recalibrate") if prospect.to_recalibrate else order, leg)
                if not view.under_fire and (wait := self._better_window(order, prospect)):
                    yield _Choice(cost + wait.cost, wait.order)

    def _better_window(self, order: Order, today: prospects.Prospect) -> _Choice | None:
        """What waiting for tomorrow's would add to the cost of this jump."""
        view, minutes = self.view, DAY - self.view.now % DAY
        if (view.window(today.leg, 1) or -DAY) <= (view.window(today.leg) or 0) or not today.leg.to.has_fuel:
            return None
        tomorrow = prospects.jump_prospect(self.setting, view, order, days_on=1)
        assert tomorrow
        saved = prospects.crossing_minutes(self.setting, FLEET, today.scatter_au - tomorrow.scatter_au)
        return _Choice(
            (minutes - saved) / 60 * self.mind.hour + self._exposure(minutes), Order("wait", minutes=minutes)
        )

    def _insisting(self, choices: list[_Choice]) -> list[_Choice]:
        """Under a policy of "always", a risky leg is taken whenever one gets nearer the haven."""
        setting, haven = self.setting, self.setting.haven.hex
        far = (
            setting.distance(self.group.hex, haven)
            if "always" in (self.mind.uncharted, self.mind.tunnel)
            else 0
        )
        risky = [
            choice._replace(cost=min(choice.cost, HOPELESS - 1))
            for choice in choices
            if far
            and (leg := choice.leg)
            and setting.distance(leg.to.hex, haven) < far
            and (
                (self.mind.uncharted == "always" and leg.number is None)
                or (self.mind.tunnel == "always" and costs.is_tunnel(setting, leg))
            )
        ]
        return risky or choices

    def _chores(self, best_jump: float) -> Iterator[_Choice]:
        setting, view, group, hour = self.setting, self.view, self.group, self.mind.hour / 60
        tank, task = setting.terms.fleet.tank, group.task

        def then(order: Order, doing: str, minutes: int, fuel: int, wear: int) -> _Choice:
            if task.doing == doing:
                order, minutes = Order("carry-on"), task.until - view.now
            after = self.to_go.get((group.hex, fuel, wear), best_jump) + self.mind.whim / 2
            return _Choice(minutes * hour + self._exposure(minutes) + after, order)

        if group.fuel < tank and (way := prospects.refuelling_here(setting, group, view.now)):
            yield then(Order("refuel"), "refuelling", way.minutes, tank, self.wear)
        if self.mind.untuned != "always" and (ends := prospects.retuning_minutes(setting, self.members)):
            tuning = then(retuning(setting, self.ships), "re-tuning", max(ends.values()), group.fuel, 0)
            dry = costs.dry_cost(setting, group.hex, group.fuel, 0) * bool(group.contacts)
            yield tuning._replace(cost=tuning.cost + dry)
        if stragglers := [one for one in self.ships if one.next_try]:
            minutes = max(min(one.next_try for one in stragglers) - view.now, 1)
            fails = [
                1 - prospects.jury_rig(setting, setting.members[one.name].engineering) for one in stragglers
            ]
            waiting = then(Order("wait", minutes=minutes), "waiting", minutes, group.fuel, self.wear)
            yield waiting._replace(
                cost=min(waiting.cost + costs.ships_cost(setting, len(self.ships), fails), HOPELESS - 2)
            )
        if best_jump >= HOPELESS:
            for leg in setting.legs(group.hex).values():
                minutes, order = prospects.sublight_minutes(setting, leg), Order("sublight", leg.to.name)
                if view.now + minutes < setting.deadline and not refusal(setting, view, order):
                    yield _Choice(minutes * hour + self.to_go[leg.to.hex, group.fuel, self.wear], order)
        yield _Choice(HOPELESS, Order("wait", minutes=DAY))

    def _scouting(self, best: _Choice, choices: list[_Choice]) -> Order | None:
        """While it re-tunes, a fighter looks at where it means to go next."""
        jumps = [choice for choice in choices if choice.leg]
        if best.order.kind != "retune" or not jumps or any(one.scouting for one in self.members):
            return None
        leg = min(jumps, key=lambda choice: choice.cost).leg
        order = replace(Order("scout"), to=leg.to.name if leg else "")
        return (
            None if order.to == self.setting.haven.name or refusal(self.setting, self.view, order) else order
        )
