"""The fleet's chance of winning from each system, if it chooses well from there on.

It is worked back from the haven, from the exact odds of each jump and a hunter that may come at any hour.
"""

from functools import lru_cache, reduce
from math import ceil, exp
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.definitions.base import Hex
from game.pursuit.ai.chances import MOST_SPARE, STEPS, Chances, each_risking, either, fighting, later
from game.pursuit.ai.jumps import Daring, usual_jumps, whole_fleet
from game.pursuit.ai.ways import way_home
from game.pursuit.rules import prospects
from game.pursuit.rules.drives import force_reach
from game.pursuit.rules.prospects import Prospect
from game.pursuit.rules.setting import Setting
from game.pursuit.rules.state import Order
from game.pursuit.rules.terms import FLEET, System

_WORN_OUT = 4
"""It plans no jump on drives that have made this many since they were tuned."""
_FUEL_LEVELS = 24
"""More fuel counts as this much. A level is one sector, or a sixth of a range that is longer than six."""
_TOO_LATE = 1e-4
"""The haven is worth this after the supplies have run out, so that a hopeless fleet still makes for it."""
_SETTLED = 0.002

_Jump: TypeAlias = tuple[Order, Prospect]


class Plight(NamedTuple):
    where: Hex
    fuel: NDArray[np.intp]
    """The levels to answer for."""
    wear: int


class Outlook:
    def __init__(self, setting: Setting) -> None:
        self.setting, self.mind = setting, setting.terms.fleet_ai
        self.daring = Daring(self.mind.uncharted != "never", self.mind.tunnel != "never")
        self._unit = ceil(force_reach(setting, FLEET) / 6)
        worn, fuel = whole_fleet(setting, 1), np.arange(self._level(setting.terms.fleet.tank) + 1)
        self._minutes_to_tune = max(prospects.retuning_minutes(setting, worn).values())
        shape = _WORN_OUT + 1, len(fuel), min(len(worn) - setting.sector.needed, MOST_SPARE) + 1, STEPS + 1
        self._ready = {where: np.zeros(shape) for where in setting.system_at}
        """Of going on with the fuel that it has."""
        self._caught = {where: np.zeros(shape) for where in setting.system_at}
        self._stood = {where: np.zeros(shape) for where in setting.system_at}
        """After a battle that it did not run from."""
        self._deep_space = np.zeros(shape)
        self._ready[setting.haven.hex][...] = [_TOO_LATE, *[1] * STEPS]
        _, *systems = sorted(setting.system_at, key=lambda where: way_home(setting, where))
        plights = (Plight(where, fuel, wear) for where in systems for wear in range(_WORN_OUT + 1))
        options = [(plight, *self._options(plight)) for plight in plights]
        while max((self._reconsider(*one) for one in options), default=0) > _SETTLED:
            pass

    def plight(self, where: Hex, fuel: int, wear: int) -> Plight:
        return Plight(where, np.array([self._level(fuel)]), min(wear, _WORN_OUT))

    def ready(self, plight: Plight) -> Chances:
        return self._look_up(self._ready, plight)

    def caught(self, plight: Plight) -> Chances:
        return self._look_up(self._caught, plight)

    def stood(self, plight: Plight) -> Chances:
        return self._look_up(self._stood, plight)

    def besieged(self, minutes: float, then: Chances) -> Chances:
        """If it must first spend so long beside a pack that attacks again each time that it has rearmed."""
        setting, chances = self.setting, later(self.setting, then, minutes)
        battles = min(minutes / setting.numbers.regroup_minutes - 0.5, MOST_SPARE)
        for fought in range(ceil(battles)):
            again = fighting(setting, chances, self.mind.pack, self.mind.standing)
            chances = either(min(battles - fought, 1), again, chances)
        return chances

    def full(self, plight: Plight) -> Chances:
        return self.ready(plight._replace(fuel=np.array([-1])))

    def staying(self, plight: Plight, minutes: float, then: Chances, *, seen: bool = False) -> Chances:
        """If it must first spend so long in the system. With `seen`, a battle will come before then."""
        risk = 1 if seen else 1 - exp(-minutes / 60 / self.mind.hours_to_battle)
        battle = later(self.setting, self.caught(plight), minutes / 2 * (not seen))
        return either(risk, battle, later(self.setting, then, minutes))

    def settling_in(self, plight: Plight, fuel_minutes: int | None) -> Chances:
        """It may refuel first, if that can be done here."""
        if fuel_minutes is None or plight.where == self.setting.haven.hex:
            return self.ready(plight)
        return np.maximum(self.ready(plight), self.staying(plight, fuel_minutes, self.full(plight)))

    def jumping(self, plight: Plight, order: Order, prospect: Prospect, ambush: float = 0) -> Chances:
        """From the moment that it leaves. A straggler counts as lost, and a fleet that strays as beaten."""
        setting, leg = self.setting, prospect.leg
        fuel = plight.fuel - ceil(prospect.fuel / self._unit)

        def coming_out(system: System, ambush: float) -> Chances:
            there = Plight(system.hex, fuel.clip(0), min(plight.wear + 1, _WORN_OUT))
            skim = prospects.fuel_minutes(setting, FLEET, system, order.aim, prospect.scatter_au)
            return either(ambush, self.caught(there), self.settling_in(there, skim))

        after = coming_out(leg.to, ambush) * (1 - prospect.strays - prospect.pulled_out)
        if leg.mass:
            after += coming_out(leg.mass[1], 0) * prospect.pulled_out
        dead = prospect.stragglers / len(prospect.risks) * (leg.to is not setting.haven)
        risks = (
            *(min(risk + dead, 1) for risk in prospect.risks.values()),
            *(1.0 for _ in prospect.left_behind),
        )
        after = each_risking(setting, later(setting, after, prospect.travel_minutes), risks)
        return after * (fuel >= 0)[:, None, None]

    def _level(self, fuel: int) -> int:
        return min(fuel // self._unit, _FUEL_LEVELS)

    def _look_up(self, tables: dict[Hex, Chances], plight: Plight) -> Chances:
        chances: Chances = tables.get(plight.where, self._deep_space)[plight.wear]
        return chances.take(plight.fuel, axis=0)

    def _options(self, plight: Plight) -> tuple[list[_Jump], list[_Jump]]:
        """At leisure, and under fire, when only a safe route is calculated in time."""
        if plight.wear >= (1 if self.mind.untuned == "never" else _WORN_OUT):
            return [], []
        calm = usual_jumps(self.setting, self.daring, plight.where, plight.wear)
        runs = usual_jumps(self.setting, Daring(False, False), plight.where, plight.wear, under_fire=True)
        return calm, [(order, one) for order, one in runs if one.leg.route == "safe"]

    def _reconsider(self, plight: Plight, calm: list[_Jump], runs: list[_Jump]) -> float:
        """Returns the most by which a chance has risen."""
        setting, mind, before = self.setting, self.mind, self.ready(plight)
        jumps = [(one.minutes_to_leave, self.jumping(plight, order, one)) for order, one in calm]
        outs = [self.besieged(*jump) for jump in jumps]
        stood = reduce(np.maximum, outs, fighting(setting, before, mind.pack, mind.standing))
        battles = [fighting(setting, self.jumping(plight, *run), mind.pack, mind.running) for run in runs]
        battles.append(fighting(setting, stood, mind.pack, mind.standing))
        self._stood[plight.where][plight.wear] = stood
        self._caught[plight.where][plight.wear] = reduce(np.maximum, battles)
        ways = [self.staying(plight, *jump) for jump in jumps]
        if plight.wear and mind.untuned != "always":
            ways.append(self.staying(plight, self._minutes_to_tune, self.ready(plight._replace(wear=0))))
        after = self._ready[plight.where][plight.wear] = reduce(np.maximum, ways, before)
        return float((after - before).max())


outlook_of = lru_cache(maxsize=4)(Outlook)
