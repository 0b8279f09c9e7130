"""One campaign. It runs until a group needs an order, a battle must be fought, or it is over."""

from collections.abc import Callable
from typing import Any

from game.battle.battle import Refused
from game.core import dice
from game.pursuit.rules import agenda, chores, meeting, passages, scouting, watching
from game.pursuit.rules.battles import Aftermath, Engagement
from game.pursuit.rules.drives import fuel_for
from game.pursuit.rules.prospects import refuelling_here, sublight_minutes
from game.pursuit.rules.refusals import refusal
from game.pursuit.rules.setting import Setting
from game.pursuit.rules.state import Clue, Doing, Ending, Group, Order, OrderKind
from game.pursuit.rules.terms import FLEET, HUNTER, SIDES, SideName, enemy_of
from game.pursuit.rules.view import View
from game.pursuit.rules.world import THE_FLEET, World

MOST_CAMPAIGNS = 1_000_000_000
BATTLES_A_CAMPAIGN = 1_000_000
"""Numbers set aside for each campaign's battles, so that no two share their dice."""

_CARRIED_OUT: dict[OrderKind, Callable[[World, Group, Order], object]] = {
    "jump": passages.begin_jump,
    "sublight": passages.crawl,
    "refuel": chores.refuel,
    "retune": chores.retune,
    "recalibrate": chores.recalibrate,
    "wait": chores.wait,
    "abandon": chores.abandon,
    "split": chores.split,
    "join": chores.join,
    "scout": scouting.scout,
    "attack": watching.attack,
    "carry-on": lambda world, group, _: world.change(group, alert=False),
}
_ENDED: dict[Doing, Callable[[World, Group], object]] = {
    "at sublight": passages.crawled,
    "refuelling": chores.refuelled,
    "re-tuning": chores.retuned,
    "recalibrating": chores.recalibrated,
    "closing": watching.closed_in,
}
"""Any other task that ends leaves its group idle."""


def _end_task(world: World, due: agenda.TaskEnds) -> None:
    group = world.groups[due.group]
    _ENDED.get(group.task.doing, World.set_task)(world, group)


_HAPPENS: dict[type, Callable[[World, Any], None]] = {
    agenda.TaskEnds: _end_task,
    agenda.ShipTuned: chores.tune,
    agenda.Joins: chores.meet,
    agenda.Jumps: passages.jump,
    agenda.Emerges: passages.emerge,
    agenda.JuryRig: chores.jury_rig,
    agenda.ScoutLooks: scouting.look,
    agenda.ScoutReturns: scouting.report,
    agenda.ScoutLost: scouting.give_up,
    agenda.SeenLeaving: watching.notice,
}


class Campaign:
    def __init__(self, setting: Setting, seed: int = 0, number: int = 0) -> None:
        self.setting, self.seed, self.number = setting, seed, number
        self.world = world = World(setting, seed, number)
        self.asked: Group | None = None
        self.engagement: Engagement | None = None
        self.ending: Ending | None = None
        self.battles = 0
        self.jump: Order | None = None
        """The one that the fleet tries in that battle."""
        self.scanned_at = 0
        sector = setting.sector
        for group in list(world.groups.values()):
            passages.arrive(world, group, group.hex, 0)
            world.clues[enemy_of(group.side)].append(Clue("seen", group.hex, 0))
            if group.side == HUNTER and sector.head_start_hours:
                world.occupy(group, "regrouping", sector.head_start_hours * 60)
        for side in SIDES:
            world.tell(
                side,
                f"The fleet is at {sector.start}, bound for {sector.haven}. The hunter is at {sector.lair}.",
            )
        self._run()

    def view(self, side: SideName) -> View:
        return self.world.view(side, self.asked.name if self.asked and self.asked.side == side else "")

    def whim(self, side: SideName) -> dice.Keys:
        """Dice for a side's AI. No rule uses them."""
        return self.world.keys("whim", [side])

    def give(self, order: Order) -> None:
        """To the group that is asked. If it is refused, nothing has changed."""
        group, world = self.asked, self.world
        if why := refusal(self.setting, self.view(group.side if group else FLEET), order):
            raise Refused(why)
        assert group
        if world.attacker:
            self.engage(order)
        else:
            _CARRIED_OUT[order.kind](world, group, order)
            self._run()

    def engage(self, answer: Order) -> None:
        """Sets up the battle that follows the fleet's answer to an attack."""
        number = self.number * BATTLES_A_CAMPAIGN + self.battles
        self.engagement, self.jump = meeting.engage(self.world, number, answer)
        self._run()

    def resolve(self, aftermath: Aftermath) -> None:
        """Go on from the battle that `engagement` describes."""
        if not self.engagement or set(aftermath.units) != {one.name for one in self.engagement.vessels}:
            raise Refused("That is not the battle that is being fought.")
        self.engagement, self.battles = None, self.battles + 1
        meeting.take_stock(self.world, self.jump, aftermath)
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
        """To the next thing that can happen. At any one minute, scans come last."""
        world, beat = self.world, self.setting.numbers.scan_minutes
        due = min(world.agenda[0].time if world.agenda else self.setting.deadline, self.setting.deadline)
        scan_at = -(-max(world.now, self.scanned_at + 1) // beat) * beat
        if scan_at < due and any(watching.neighbours(world)):
            world.now = self.scanned_at = scan_at
            watching.scan(world)
        else:
            world.now = due

    def _stranded(self, fleet: Group) -> bool:
        """With no fuel to be had, too little for any jump, and no time to go anywhere at sublight."""
        setting, now = self.setting, self.world.now
        if fleet.task.doing != "idle" or refuelling_here(setting, fleet, now):
            return False
        return not any(
            now + sublight_minutes(setting, leg) < setting.deadline
            or any(fuel_for(setting, one.name, leg.sectors) <= fleet.fuel for one in self.world.ships(fleet))
            for leg in setting.legs(fleet.hex).values()
        )

    def _ended(self) -> bool:
        world, setting = self.world, self.setting
        fleet = world.groups[THE_FLEET]
        adrift = bool(world.attacker) and all(one.next_try for one in world.ships(fleet))
        if world.ships_left(FLEET) < setting.sector.needed or adrift:
            self.ending = Ending.FLEET_BROKEN
        elif fleet.hex == setting.haven.hex:
            self.ending = Ending.HAVEN
        elif len(world.groups) == 1:
            self.ending = Ending.HUNTER_DESTROYED
        elif self._stranded(fleet):
            self.ending = Ending.STRANDED
        elif world.now >= setting.deadline:
            self.ending = Ending.SUPPLIES
        else:
            return False
        self.engagement = None
        for side in SIDES:
            world.tell(
                side, f"The campaign is over: {self.ending}.", "good" if side == self.ending.winner else "bad"
            )
        return True
