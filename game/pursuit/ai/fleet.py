"""The fleet's AI: it gives the order that leaves it the best chance of winning."""

from collections.abc import Iterator
from dataclasses import replace
from math import exp, inf
from typing import NamedTuple

from game.battle.mechanics.escape.charging import ChargeRules
from game.core import dice
from game.definitions.base import Hex
from game.pursuit.ai.candidates import candidate_jumps
from game.pursuit.ai.chance_tables import ChanceTable, each_risking, fighting, later
from game.pursuit.ai.common import retuning, whims
from game.pursuit.ai.paths import length_to_haven
from game.pursuit.ai.win_chances import win_chances_of
from game.pursuit.rules import estimates
from game.pursuit.rules.actions.detection import closing_minutes
from game.pursuit.rules.config import DAY, FLEET
from game.pursuit.rules.drives import is_tunnel
from game.pursuit.rules.estimates import JumpEstimate
from game.pursuit.rules.refusals import refusal
from game.pursuit.rules.setup import CampaignSetup, Leg
from game.pursuit.rules.state import GroupOrder
from game.pursuit.rules.view import SideView

_CARRY_ON = GroupOrder("carry-on")


class _RatedOrder(NamedTuple):
    chance: float
    order: GroupOrder
    leg: Leg | None = None


def fleet_order(setup: CampaignSetup, view: SideView, whim: dice.Keys) -> GroupOrder:
    return _FleetAi(setup, view, whim).order()


class _FleetAi:
    def __init__(self, setup: CampaignSetup, view: SideView, whim: dice.Keys) -> None:
        self.setup, self.view, self.ai = setup, view, setup.config.fleet_ai
        self.group = group = view.group
        self.members = view.members(group)
        self.ships = setup.ships_among(self.members)
        self.win_chances = win_chances_of(setup)
        self.state = self.win_chances.state_at(group.hex, group.fuel, max(one.untuned for one in self.ships))
        self.whims = whims(setup, whim, group.arrived_at)
        here = group.spot_at(view.now)
        near = (
            closing_minutes(setup, complex(*one.spot), here) + max(one.ready_at - view.now, 0)
            for one in group.contacts
        )
        self.minutes_to_battle = min(near, default=inf)
        self.enemies = max((one.ships for one in group.contacts), default=0)

    def order(self) -> GroupOrder:
        jumps = self._forced_by_policy(list(self._jumps()))
        others = self._standing() if self.view.under_fire else self._in_system(jumps)
        best = self._best([*jumps, *others])
        return (best.order.kind == "retune" and self._scouting(jumps)) or best.order

    def _best(self, choices: list[_RatedOrder]) -> _RatedOrder:
        """The choice with the best chance. A tie goes to the one that ends nearest the haven."""
        return max(
            choices,
            key=lambda one: (
                round(one.chance, 12),
                -length_to_haven(self.setup, one.leg.to.hex if one.leg else self.group.hex),
            ),
        )

    def _chance_now(self, chances: ChanceTable) -> float:
        spare = min(len(self.ships) - self.setup.sector.needed, chances.shape[-2] - 1)
        return float(later(self.setup, chances[0, spare], self.view.now)[-1])

    def _after(self, minutes: float, then: ChanceTable) -> ChanceTable:
        return self.win_chances.staying(self.state, minutes, then, seen=minutes >= self.minutes_to_battle)

    def _ambush(self, where: Hex) -> float:
        """The chance that the hunter is still where it was last seen."""
        clue = next((clue for clue in reversed(self.view.clues) if clue.hex == where), None)
        if clue is None or clue.kind != "seen":
            return 0
        return self.ai.threat * exp((clue.time - self.view.now) / 60 / self.ai.threat_hours)

    def _leaving(
        self, order: GroupOrder, estimate: JumpEstimate, calculation: float, minutes: float
    ) -> float:
        """A jump's chance of winning. Under fire, a calculation longer than spin-up means standing first."""
        setup, ai, to = self.setup, self.ai, estimate.leg.to.hex
        chances = self.win_chances.jumping(self.state, order, estimate, self._ambush(to))
        if not self.view.under_fire:
            chances = self._after(minutes, chances)
        elif calculation <= setup.rules.of(ChargeRules).spin_up_turns * setup.rules.turn_minutes:
            chances = fighting(setup, chances, self.enemies, ai.running)
        else:
            chances = fighting(setup, self.win_chances.besieged(minutes, chances), self.enemies, ai.standing)
        return self._chance_now(chances) * (1 - ai.whim * self.whims[to])

    def _jumps(self) -> Iterator[_RatedOrder]:
        setup, view, task = self.setup, self.view, self.group.task
        if task.order and (one := estimates.estimate_jump(setup, view, task.order)):
            chance = self._leaving(task.order, one, task.reached_at - view.now, task.until - view.now)
            yield _RatedOrder(chance, _CARRY_ON, one.leg)
        if self.ai.untuned != "never" or not estimates.worn_modules(setup, self.members):
            for order in candidate_jumps(setup, self.win_chances.allowed, self.group.hex):
                if not task.order or order.to != task.order.to:
                    yield from self._jump(replace(order, spares=False) if view.under_fire else order)

    def _jump(self, order: GroupOrder) -> Iterator[_RatedOrder]:
        """Rates this jump now, and also waiting for tomorrow if its window is better."""
        setup, view = self.setup, self.view
        today = estimates.estimate_jump(setup, view, order)
        if not today or today.fuel > self.group.fuel or (view.under_fire and today.to_recalibrate):
            return
        leg = today.leg
        chance = self._leaving(order, today, today.calculation_minutes, today.minutes_to_leave)
        yield _RatedOrder(chance, GroupOrder("recalibrate") if today.to_recalibrate else order, leg)
        window, wait = view.window(leg, 1), DAY - view.now % DAY
        if window is not None and window > (view.window(leg) or 0) and not view.under_fire:
            tomorrow = estimates.estimate_jump(setup, view, order, days_on=1)
            assert tomorrow
            chance = self._leaving(order, tomorrow, 0, wait + tomorrow.minutes_to_leave)
            yield _RatedOrder(chance, GroupOrder("wait", minutes=wait), leg)

    def _forced_by_policy(self, jumps: list[_RatedOrder]) -> list[_RatedOrder]:
        """Under a policy of "always", a risky leg is taken whenever one gets nearer the haven."""
        setup, ai = self.setup, self.ai
        risky = [
            one
            for one in jumps
            if one.leg
            and length_to_haven(setup, one.leg.to.hex) < length_to_haven(setup, self.group.hex)
            and (
                (ai.uncharted == "always" and one.leg.number is None)
                or (ai.tunnel == "always" and is_tunnel(setup, one.leg))
            )
        ]
        return risky if risky and not self.view.under_fire else jumps

    def _standing(self) -> Iterator[_RatedOrder]:
        after = fighting(self.setup, self.win_chances.stood(self.state), self.enemies, self.ai.standing)
        yield _RatedOrder(self._chance_now(after), GroupOrder("stand"))

    def _in_system(self, jumps: list[_RatedOrder]) -> Iterator[_RatedOrder]:
        setup, view, group, win_chances = self.setup, self.view, self.group, self.win_chances

        def task_choice(order: GroupOrder, doing: str, minutes: int, then: ChanceTable) -> _RatedOrder:
            if group.task.doing == doing:
                order, minutes = _CARRY_ON, group.task.until - view.now
            return _RatedOrder(self._chance_now(self._after(minutes, then)) * (1 - self.ai.whim / 2), order)

        way = estimates.refuelling_here(setup, group, view.now)
        if way and group.fuel < setup.config.fleet.tank:
            yield task_choice(GroupOrder("refuel"), "refuelling", way.minutes, win_chances.full(self.state))
        if self.ai.untuned != "always" and (ends := estimates.retuning_minutes(setup, self.members)):
            tuned = win_chances.on_arrival(self.state._replace(wear=0), way and way.minutes)
            yield task_choice(retuning(setup, self.ships), "re-tuning", max(ends.values()), tuned)
        if tries := [one.next_try for one in self.ships if one.next_try]:
            minutes = max(min(tries) - view.now, 1)
            fails = tuple(
                bool(one.next_try) * (1 - estimates.jury_rig(setup, setup.members[one.name].engineering))
                for one in self.ships
            )
            rigged = each_risking(setup, win_chances.on_arrival(self.state, way and way.minutes), fails)
            yield task_choice(GroupOrder("wait", minutes=minutes), "waiting", minutes, rigged)
        for leg in setup.legs(group.hex).values():
            minutes, order = estimates.sublight_minutes(setup, leg), GroupOrder("sublight", leg.to.name)
            if view.now + minutes < setup.deadline and not refusal(setup, view, order):
                skim = estimates.fuel_minutes(setup, FLEET, leg.to, "star", 0)
                there = win_chances.on_arrival(self.state._replace(where=leg.to.hex), skim)
                yield _RatedOrder(self._chance_now(later(setup, there, minutes)), order, leg)
        yield _RatedOrder(-1, GroupOrder("wait", minutes=DAY))

    def _scouting(self, jumps: list[_RatedOrder]) -> GroupOrder | None:
        """While it re-tunes, a fighter looks at where it means to go next."""
        leg = self._best(jumps).leg if jumps else None
        if not leg or leg.to is self.setup.haven or any(one.scouting for one in self.members):
            return None
        order = GroupOrder("scout", leg.to.name)
        return None if refusal(self.setup, self.view, order) else order
