"""The fleet's AI: it gives the order that leaves it the best chance of winning."""

from collections.abc import Iterator
from dataclasses import replace
from math import exp, inf
from typing import NamedTuple

from game.core import dice
from game.definitions.base import Hex
from game.pursuit.ai.chances import Chances, each_risking, fighting, later
from game.pursuit.ai.common import retuning, whims
from game.pursuit.ai.jumps import worth_a_look
from game.pursuit.ai.outlook import outlook_of
from game.pursuit.ai.ways import way_home
from game.pursuit.rules import prospects
from game.pursuit.rules.drives import is_tunnel
from game.pursuit.rules.prospects import Prospect
from game.pursuit.rules.refusals import refusal
from game.pursuit.rules.setting import Leg, Setting
from game.pursuit.rules.state import Order
from game.pursuit.rules.terms import DAY, FLEET
from game.pursuit.rules.view import View
from game.pursuit.rules.watching import closing_minutes

_CARRY_ON = Order("carry-on")


class _Choice(NamedTuple):
    chance: float
    order: Order
    leg: Leg | None = None


def fleet_order(setting: Setting, view: View, whim: dice.Keys) -> Order:
    return _Commodore(setting, view, whim).order()


class _Commodore:
    def __init__(self, setting: Setting, view: View, whim: dice.Keys) -> None:
        self.setting, self.view, self.mind = setting, view, setting.terms.fleet_ai
        self.group = group = view.group
        self.members = view.members(group)
        self.ships = [one for one in self.members if one.name in setting.ships]
        self.outlook = outlook_of(setting)
        self.plight = self.outlook.plight(group.hex, group.fuel, max(one.untuned for one in self.ships))
        self.whims = whims(setting, whim, group.arrived_at)
        here = group.spot_at(view.now)
        near = (
            closing_minutes(setting, complex(*one.spot), here) + max(one.ready_at - view.now, 0)
            for one in group.contacts
        )
        self.minutes_to_battle = min(near, default=inf)
        self.enemies = max((one.ships for one in group.contacts), default=0)

    def order(self) -> Order:
        jumps = self._insisting(list(self._jumps()))
        others = self._standing() if self.view.under_fire else self._chores(jumps)
        best = self._best([*jumps, *others])
        return (best.order.kind == "retune" and self._scouting(jumps)) or best.order

    def _best(self, choices: list[_Choice]) -> _Choice:
        """Of those that are as good, the one that ends nearest the haven."""
        return max(
            choices,
            key=lambda one: (
                round(one.chance, 12),
                -way_home(self.setting, one.leg.to.hex if one.leg else self.group.hex),
            ),
        )

    def _now(self, chances: Chances) -> float:
        spare = min(len(self.ships) - self.setting.sector.needed, chances.shape[-2] - 1)
        return float(later(self.setting, chances[0, spare], self.view.now)[-1])

    def _after(self, minutes: float, then: Chances) -> Chances:
        return self.outlook.staying(self.plight, minutes, then, seen=minutes >= self.minutes_to_battle)

    def _ambush(self, where: Hex) -> float:
        """The chance that the hunter is still where it was last seen."""
        clue = next((clue for clue in reversed(self.view.clues) if clue.hex == where), None)
        if clue is None or clue.kind != "seen":
            return 0
        return self.mind.threat * exp((clue.time - self.view.now) / 60 / self.mind.threat_hours)

    def _leaving(self, order: Order, prospect: Prospect, calculation: float, minutes: float) -> float:
        """Under fire it runs if the calculation ends while its drives spin up, and else outlasts the pack."""
        setting, mind, to = self.setting, self.mind, prospect.leg.to.hex
        chances = self.outlook.jumping(self.plight, order, prospect, self._ambush(to))
        if not self.view.under_fire:
            chances = self._after(minutes, chances)
        elif calculation <= setting.rules.spin_up_turns * setting.rules.turn_minutes:
            chances = fighting(setting, chances, self.enemies, mind.running)
        else:
            chances = fighting(setting, self.outlook.besieged(minutes, chances), self.enemies, mind.standing)
        return self._now(chances) * (1 - mind.whim * self.whims[to])

    def _jumps(self) -> Iterator[_Choice]:
        setting, view, task = self.setting, self.view, self.group.task
        if task.order and (one := prospects.jump_prospect(setting, view, task.order)):
            chance = self._leaving(task.order, one, task.reached_at - view.now, task.until - view.now)
            yield _Choice(chance, _CARRY_ON, one.leg)
        if self.mind.untuned != "never" or not prospects.worn_modules(setting, self.members):
            for order in worth_a_look(setting, self.outlook.daring, self.group.hex):
                if not task.order or order.to != task.order.to:
                    yield from self._jump(replace(order, spares=False) if view.under_fire else order)

    def _jump(self, order: Order) -> Iterator[_Choice]:
        """Now, or in tomorrow's window if that is better."""
        setting, view = self.setting, self.view
        today = prospects.jump_prospect(setting, view, order)
        if not today or today.fuel > self.group.fuel or (view.under_fire and today.to_recalibrate):
            return
        leg, chance = (
            today.leg,
            self._leaving(order, today, today.calculation_minutes, today.minutes_to_leave),
        )
        yield _Choice(chance, Order("recalibrate") if today.to_recalibrate else order, leg)
        window, wait = view.window(leg, 1), DAY - view.now % DAY
        if window is not None and window > (view.window(leg) or 0) and not view.under_fire:
            tomorrow = prospects.jump_prospect(setting, view, order, days_on=1)
            assert tomorrow
            chance = self._leaving(order, tomorrow, 0, wait + tomorrow.minutes_to_leave)
            yield _Choice(chance, Order("wait", minutes=wait), leg)

    def _insisting(self, jumps: list[_Choice]) -> list[_Choice]:
        """Under a policy of "always", a risky leg is taken whenever one gets nearer the haven."""
        setting, mind = self.setting, self.mind
        risky = [
            one
            for one in jumps
            if one.leg
            and way_home(setting, one.leg.to.hex) < way_home(setting, self.group.hex)
            and (
                (mind.uncharted == "always" and one.leg.number is None)
                or (mind.tunnel == "always" and is_tunnel(setting, one.leg))
            )
        ]
        return risky if risky and not self.view.under_fire else jumps

    def _standing(self) -> Iterator[_Choice]:
        after = fighting(self.setting, self.outlook.stood(self.plight), self.enemies, self.mind.standing)
        yield _Choice(self._now(after), Order("stand"))

    def _chores(self, jumps: list[_Choice]) -> Iterator[_Choice]:
        setting, view, group, outlook = self.setting, self.view, self.group, self.outlook

        def chore(order: Order, doing: str, minutes: int, then: Chances) -> _Choice:
            if group.task.doing == doing:
                order, minutes = _CARRY_ON, group.task.until - view.now
            return _Choice(self._now(self._after(minutes, then)) * (1 - self.mind.whim / 2), order)

        way = prospects.refuelling_here(setting, group, view.now)
        if way and group.fuel < setting.terms.fleet.tank:
            yield chore(Order("refuel"), "refuelling", way.minutes, outlook.full(self.plight))
        if self.mind.untuned != "always" and (ends := prospects.retuning_minutes(setting, self.members)):
            tuned = outlook.settling_in(self.plight._replace(wear=0), way and way.minutes)
            yield chore(retuning(setting, self.ships), "re-tuning", max(ends.values()), tuned)
        if tries := [one.next_try for one in self.ships if one.next_try]:
            minutes = max(min(tries) - view.now, 1)
            fails = tuple(
                bool(one.next_try) * (1 - prospects.jury_rig(setting, setting.members[one.name].engineering))
                for one in self.ships
            )
            rigged = each_risking(setting, outlook.settling_in(self.plight, way and way.minutes), fails)
            yield chore(Order("wait", minutes=minutes), "waiting", minutes, rigged)
        for leg in setting.legs(group.hex).values():
            minutes, order = prospects.sublight_minutes(setting, leg), Order("sublight", leg.to.name)
            if view.now + minutes < setting.deadline and not refusal(setting, view, order):
                skim = prospects.fuel_minutes(setting, FLEET, leg.to, "star", 0)
                there = outlook.settling_in(self.plight._replace(where=leg.to.hex), skim)
                yield _Choice(self._now(later(setting, there, minutes)), order, leg)
        yield _Choice(-1, Order("wait", minutes=DAY))

    def _scouting(self, jumps: list[_Choice]) -> Order | None:
        """While it re-tunes, a fighter looks at where it means to go next."""
        leg = self._best(jumps).leg if jumps else None
        if not leg or leg.to is self.setting.haven or any(one.scouting for one in self.members):
            return None
        order = Order("scout", leg.to.name)
        return None if refusal(self.setting, self.view, order) else order
