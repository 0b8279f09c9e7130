"""One campaign. It runs until a group needs an order, a battle must be fought, or it is over."""

from collections.abc import Callable
from typing import Any

from game.battle.battle import Refused
from game.core import dice
from game.pursuit.rules import agenda
from game.pursuit.rules.actions import combat, detection, in_system, scouting, travel
from game.pursuit.rules.battles import Aftermath, Engagement
from game.pursuit.rules.config import FLEET, HUNTER, SIDES, SideName, enemy_of
from game.pursuit.rules.drives import fuel_for
from game.pursuit.rules.estimates import refuelling_here, sublight_minutes
from game.pursuit.rules.refusals import refusal
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Clue, Doing, Ending, Group, GroupOrder, OrderKind
from game.pursuit.rules.view import SideView
from game.pursuit.rules.world import THE_FLEET, SectorWorld

MOST_CAMPAIGNS = 1_000_000_000
BATTLES_A_CAMPAIGN = 1_000_000
"""Numbers set aside for each campaign's battles, so that no two share their dice."""

_CARRIED_OUT: dict[OrderKind, Callable[[SectorWorld, Group, GroupOrder], object]] = {
    "jump": travel.begin_jump,
    "sublight": travel.begin_sublight,
    "refuel": in_system.refuel,
    "retune": in_system.retune,
    "recalibrate": in_system.recalibrate,
    "wait": in_system.wait,
    "abandon": in_system.abandon,
    "split": in_system.split,
    "join": in_system.join,
    "scout": scouting.scout,
    "attack": detection.attack,
    "carry-on": lambda world, group, _: world.change(group, alert=False),
}
_ENDED: dict[Doing, Callable[[SectorWorld, Group], object]] = {
    "at sublight": travel.end_sublight,
    "refuelling": in_system.refuelled,
    "re-tuning": in_system.retuned,
    "recalibrating": in_system.recalibrated,
    "closing": detection.closed_in,
}
"""Any other task that ends leaves its group idle."""


def _end_task(world: SectorWorld, due: agenda.TaskEnds) -> None:
    group = world.groups[due.group]
    _ENDED.get(group.task.doing, SectorWorld.set_task)(world, group)


_HAPPENS: dict[type, Callable[[SectorWorld, Any], None]] = {
    agenda.TaskEnds: _end_task,
    agenda.ShipTuned: in_system.tune,
    agenda.Joins: in_system.meet,
    agenda.GroupJumps: travel.jump,
    agenda.Emerges: travel.emerge,
    agenda.JuryRig: in_system.jury_rig,
    agenda.ScoutLooks: scouting.look,
    agenda.ScoutReturns: scouting.report,
    agenda.ScoutLost: scouting.give_up,
    agenda.SeenLeaving: detection.notice,
}


class Campaign:
    def __init__(self, setup: CampaignSetup, seed: int = 0, number: int = 0) -> None:
        self.setup, self.seed, self.number = setup, seed, number
        self.world = world = SectorWorld(setup, seed, number)
        self.asked: Group | None = None
        self.engagement: Engagement | None = None
        self.ending: Ending | None = None
        self.battles = 0
        self.jump: GroupOrder | None = None
        """The jump that the fleet tries in the battle that is due."""
        self.scanned_at = 0
        sector = setup.sector
        for group in list(world.groups.values()):
            travel.arrive(world, group, group.hex, 0)
            world.clues[enemy_of(group.side)].append(Clue("seen", group.hex, 0))
            if group.side == HUNTER and sector.head_start_hours:
                world.set_timed_task(group, "regrouping", sector.head_start_hours * 60)
        for side in SIDES:
            world.tell(
                side,
                f"The fleet is at {sector.start}, bound for {sector.haven}. The hunter is at {sector.lair}.",
            )
        self._run()

    def view(self, side: SideName) -> SideView:
        return self.world.view(side, self.asked.name if self.asked and self.asked.side == side else "")

    def whim(self, side: SideName) -> dice.Keys:
        """Dice for a side's AI. No rule uses them."""
        return self.world.keys("whim", [side])

    def give(self, order: GroupOrder) -> None:
        """Give an order to the `asked` group. If it is refused, nothing has changed."""
        group, world = self.asked, self.world
        if why := refusal(self.setup, self.view(group.side if group else FLEET), order):
            raise Refused(why)
        assert group
        if world.attacker:
            self.engage(order)
        else:
            _CARRIED_OUT[order.kind](world, group, order)
            self._run()

    def engage(self, answer: GroupOrder) -> None:
        """Sets up the battle that follows the fleet's answer to an attack."""
        number = self.number * BATTLES_A_CAMPAIGN + self.battles
        self.engagement, self.jump = combat.engage(self.world, number, answer)
        self._run()

    def resolve(self, aftermath: Aftermath) -> None:
        """Go on from the battle that `engagement` describes."""
        if not self.engagement or set(aftermath.units) != {one.name for one in self.engagement.vessels}:
            raise Refused("That is not the battle that is being fought.")
        self.engagement, self.battles = None, self.battles + 1
        combat.apply_aftermath(self.world, self.jump, aftermath)
        self._run()

    def _run(self) -> None:
        world, self.asked = self.world, None
        while not self._ended() and not self.engagement:
            if world.attacker:
                self.asked = world.fleet
            elif world.agenda and world.agenda[0].time <= world.now:
                due = world.agenda.pop(0)
                _HAPPENS[type(due)](world, due)
            else:
                self.asked = next(
                    (one for one in world.groups.values() if one.alert or one.task.doing == "idle"), None
                )
                if not self.asked:
                    self._tick()
            if self.asked:
                return

    def _tick(self) -> None:
        """Move the clock on to the next thing that can happen. Within a minute, scans come last."""
        world, beat = self.world, self.setup.numbers.scan_minutes
        due = min(world.agenda[0].time if world.agenda else self.setup.deadline, self.setup.deadline)
        scan_at = -(-max(world.now, self.scanned_at + 1) // beat) * beat
        if scan_at < due and any(detection.neighbours(world)):
            world.now = self.scanned_at = scan_at
            detection.scan(world)
        else:
            world.now = due

    def _stranded(self, fleet: Group) -> bool:
        """Whether it cannot refuel, has too little fuel to jump, and has no time to go at sublight."""
        setup, now = self.setup, self.world.now
        if fleet.task.doing != "idle" or refuelling_here(setup, fleet, now):
            return False
        return not any(
            now + sublight_minutes(setup, leg) < setup.deadline
            or any(fuel_for(setup, one.name, leg.sectors) <= fleet.fuel for one in self.world.ships(fleet))
            for leg in setup.legs(fleet.hex).values()
        )

    def _ended(self) -> bool:
        world, setup = self.world, self.setup
        fleet = world.groups[THE_FLEET]
        adrift = bool(world.attacker) and all(one.next_try for one in world.ships(fleet))
        if len(world.ships(fleet)) < setup.sector.needed or adrift:
            self.ending = Ending.FLEET_BROKEN
        elif fleet.hex == setup.haven.hex:
            self.ending = Ending.HAVEN
        elif len(world.groups) == 1:
            self.ending = Ending.HUNTER_DESTROYED
        elif self._stranded(fleet):
            self.ending = Ending.STRANDED
        elif world.now >= setup.deadline:
            self.ending = Ending.SUPPLIES
        else:
            return False
        self.engagement = None
        for side in SIDES:
            world.tell(
                side, f"The campaign is over: {self.ending}.", "good" if side == self.ending.winner else "bad"
            )
        return True
