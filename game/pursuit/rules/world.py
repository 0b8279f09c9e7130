"""The whole state of one campaign, its dice, and what is due to happen. Only the rules see it."""

from bisect import insort
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from game.core import dice
from game.jump import rolls
from game.jump.crew import skill
from game.jump.route import windows
from game.pursuit.rules.agenda import Due, OfTask, TaskEnds
from game.pursuit.rules.config import DAY, FLEET, HUNTER, SIDES, SideName
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Clue, Doing, Group, JournalLine, LossCause, Task, Tone, Vessel, spot_of
from game.pursuit.rules.view import SideView

THE_FLEET = "Fleet"
"""The name of the fleet's only group."""


class SectorWorld:
    def __init__(self, setup: CampaignSetup, seed: int, number: int) -> None:
        self.setup, self.rules, self.numbers = setup, setup.rules, setup.numbers
        self.key = dice.throw(dice.battle_keys(seed, number), "pursuit")
        self.now = 0
        self.groups: dict[str, Group] = {}
        self.vessels: dict[str, Vessel] = {}
        self.clues: dict[SideName, list[Clue]] = {side: [] for side in SIDES}
        self.journals: dict[SideName, list[JournalLine]] = {side: [] for side in SIDES}
        self.agenda: list[Due] = []
        """In the order in which it will happen."""
        self.trail: tuple[Clue, int, Clue | None] | None = None
        """The fleet's latest: where it led, the warp that left it, and where a misjump ended."""
        self.attacker = ""
        """The pack that has caught the fleet, until their battle is over."""
        names = [" to ".join(route.ends) for route in setup.sector.routes]
        days = setup.sector.days + self.numbers.forecast_days + 1
        cycles = islice(windows.forecast(self.rules.jump, self.throw("windows", names, 0)), days)
        self.windows: list[list[int]] = np.array(list(cycles)).T.tolist()
        """By route and day."""
        starts = (FLEET, THE_FLEET, setup.sector.start), (HUNTER, "Pack 1", setup.sector.lair)
        for side, name, system in starts:
            self.groups[name] = Group(
                name, side, setup.systems[system].hex, (0, 0), setup.config.force(side).fuel
            )
            for ship in setup.config.ships:
                if ship.side == side:
                    self.vessels[ship.name] = Vessel(
                        ship.name, side, name, tuple(ship.destroyed.by_box()), ship.damage, ship.untuned,
                        min(ship.untuned, 1), ship.drive_harmed, ship.damaged_jumps,
                    )  # fmt: skip

    @property
    def fleet(self) -> Group:
        return self.groups[THE_FLEET]

    def keys(self, purpose: str, names: Iterable[str]) -> dice.Keys:
        """Dice depend on who throws, when and why, so that nothing one side does can change the other's."""
        return np.array([dice.key(purpose, name) for name in names], np.uint64) ^ self.key

    def throw(self, purpose: str, names: Iterable[str], time: int | None = None) -> rolls.Throw:
        return rolls.hashed(self.keys(purpose, names), self.now if time is None else time)

    def random_below(self, purpose: str, name: str, limit: int) -> int:
        return int(dice.below(dice.throw(self.keys(purpose, [name]), purpose, self.now), limit)[0])

    def succeeds(self, purpose: str, name: str, level: Any) -> bool:
        """A skill roll, made now."""
        total = self.throw(purpose, [name])(purpose, np.array(3), 6)
        return bool(skill.succeeds(self.rules.jump, np.asarray(level), total)[0])

    def schedule(self, due: Due) -> None:
        """Add to the agenda, after all else that is due at the same time."""
        insort(self.agenda, replace(due, time=max(due.time, self.now)), key=lambda one: one.time)

    def _call_off(self, group: str) -> None:
        self.agenda = [due for due in self.agenda if not (isinstance(due, OfTask) and due.group == group)]

    def set_task(self, group: Group, doing: Doing = "idle", minutes: int = 0, **details: Any) -> Group:
        """Give a group a task, calling off the one that it had."""
        self._call_off(group.name)
        spot = self.groups[group.name].spot_at(self.now)
        task = Task(doing, self.now, self.now + minutes, **details)
        return self.change(group, spot=spot_of(spot), task=task, alert=False)

    def set_timed_task(self, group: Group, doing: Doing, minutes: int, **details: Any) -> None:
        """Give a group a task that ends when its minutes are up."""
        self.set_task(group, doing, minutes, **details)
        self.schedule(TaskEnds(self.now + minutes, group.name))

    def disband(self, name: str) -> None:
        self._call_off(name)
        del self.groups[name]

    def change(self, group: Group, **changes: Any) -> Group:
        self.groups[group.name] = changed = replace(self.groups[group.name], **changes)
        return changed

    def change_vessel(self, name: str, **changes: Any) -> None:
        self.vessels[name] = replace(self.vessels[name], **changes)

    def members(self, group: Group) -> list[Vessel]:
        return [one for one in self.vessels.values() if one.group == group.name and not one.loss]

    def ships(self, group: Group) -> list[Vessel]:
        return self.setup.ships_among(self.members(group))

    def lose(self, name: str, loss: LossCause, how: str = "") -> None:
        """Lose a unit for good, and its craft with it. A pack with no ship left is disbanded."""
        vessel = self.vessels[name]
        if vessel.loss:
            return
        self.change_vessel(name, loss=loss)
        self.tell(vessel.side, how or f"{name} is lost: {loss}.", "bad")
        for craft in self.vessels.values():
            if self.setup.members[craft.name].carrier == name and not craft.loss:
                self.change_vessel(craft.name, loss=LossCause.WITH_CARRIER)
        if vessel.side == HUNTER and not self.ships(self.groups[vessel.group]):
            self.disband(vessel.group)

    def tell(self, side: SideName, text: str, tone: Tone = "plain") -> None:
        self.journals[side].append(JournalLine(self.now, text, tone))

    def learn(self, side: SideName, clue: Clue, text: str) -> None:
        """News of the enemy gets every group that could act on it a fresh order."""
        self.clues[side].append(clue)
        self.tell(side, text, "plain" if clue.kind == "empty" else "enemy")
        for group in list(self.groups.values()):
            if group.side == side and group.present and clue.kind != "empty":
                self.change(group, alert=group.task.doing != "regrouping")

    def view(self, side: SideName, asked: str = "") -> SideView:
        groups = tuple(group for group in self.groups.values() if group.side == side)
        return SideView(
            side=side,
            now=self.now,
            groups=groups,
            vessels=tuple(one for one in self.vessels.values() if one.side == side),
            windows=self._known_windows(groups),
            asked=asked,
            under_fire=bool(asked and self.attacker),
            clues=tuple(self.clues[side]),
            journal=tuple(self.journals[side]),
        )

    def _known_windows(self, groups: Sequence[Group]) -> dict[int, tuple[int, ...]]:
        """Rule 4.7: a port publishes every route's forecast, and a navigator may make this system's."""
        today, known = self.now // DAY, dict[int, tuple[int, ...]]()
        for group in (group for group in groups if group.present):
            port = self.setup.has_port(group.hex)
            foreseen = port or (group.forecast_from is not None and group.forecast_from <= self.now)
            days = 1 + self.numbers.forecast_days * foreseen
            near = (leg.number for leg in self.setup.routes(group.hex))
            for number in range(len(self.windows)) if port else near:
                if number is not None and days > len(known.get(number, ())):
                    known[number] = tuple(self.windows[number][today : today + days])
        return known
