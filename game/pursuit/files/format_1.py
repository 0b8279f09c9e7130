"""Format 1 held both sides' views, but no secrets. These are worked out again from the same dice.

Each step is played again, and the views that were recorded after it then replace its results. So ships,
places and times are the file's own even if the rules have changed. Only what is still to happen can differ.
"""

from contextlib import suppress
from dataclasses import replace

from game.battle.battle import Refused
from game.jump.arrival import Arrival
from game.jump.crew.skill import SkillResult
from game.jump.drive.tunnel import TunnelProblem
from game.jump.voyage import Fate
from game.pursuit.files.record import CampaignRecord, CampaignStep
from game.pursuit.files.saved_state import CampaignSecrets, attacker_in, restore_from_views
from game.pursuit.rules import agenda
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import DAY
from game.pursuit.rules.state import Clue, Group, GroupOrder, Task, Vessel
from game.pursuit.rules.world import SectorWorld


def recover(record: CampaignRecord) -> CampaignSecrets:
    campaign = Campaign(record.setup, record.seed, record.number)
    world, battles = campaign.world, 0
    for step in record.steps:
        attacker = world.attacker
        _do(campaign, step)
        played, played_vessels = world.groups, world.vessels
        restore_from_views(campaign, step.views)
        campaign.ending, campaign.battles = None, (battles := battles + bool(step.aftermath))
        fighting = bool(attacker and step.order and not campaign.asked)
        world.attacker = attacker if fighting else attacker_in(step.views)
        campaign.engagement = campaign.engagement if fighting else None
        _repair_agenda(world, played, played_vessels)
        for view in step.views.values():
            for route, known in view.windows.items():
                with suppress(IndexError):
                    for day, window in enumerate(known, view.now // DAY):
                        world.windows[route][day] = window
    if due := campaign.engagement:
        names = record.battle.scenario.ships if record.battle else due.vessels
        vessels = tuple(world.vessels[one.name] for one in names if one.name in world.vessels)
        campaign.engagement = replace(due, vessels=vessels)
    return CampaignSecrets.of(campaign)


def _do(campaign: Campaign, step: CampaignStep) -> None:
    with suppress(Refused):
        if step.aftermath:
            campaign.resolve(step.aftermath)
        elif step.order and campaign.world.attacker and step.order.kind == "jump":
            if step.order.to in campaign.setup.legs(campaign.world.fleet.hex):
                campaign.engage(step.order)
        elif step.order:
            campaign.give(step.order)


def _repair_agenda(world: SectorWorld, played: dict[str, Group], played_vessels: dict[str, Vessel]) -> None:
    """Keeps the agenda where the replayed step agrees with the views, and assumes success for the rest."""

    def errand(vessel: Vessel) -> tuple[object, ...]:
        return vessel.next_try, vessel.scouting, vessel.due_back, vessel.loss

    due, world.agenda = world.agenda, []
    same = {
        name for name, one in world.groups.items() if name in played and _alike(one.task, played[name].task)
    }
    for one in due:
        if isinstance(one, agenda.OfTask):
            if one.group in same:
                world.schedule(_fitted(world, one))
        elif isinstance(one, agenda.SeenLeaving) or errand(world.vessels[one.ship]) == errand(
            played_vessels[one.ship]
        ):
            world.schedule(one)
    for group in world.groups.values():
        if group.name not in same and group.task.doing != "idle":
            world.schedule(_assumed_end(world, group))
        noticing = {
            one.leaver
            for one in world.agenda
            if isinstance(one, agenda.SeenLeaving) and one.watcher == group.name
        }
        for enemy in filter(
            None, (world.groups.get(one.group) for one in group.contacts if one.group not in noticing)
        ):
            if not enemy.present or enemy.hex != group.hex:
                clue = Clue("left", group.hex, enemy.task.since)
                world.schedule(agenda.SeenLeaving(world.now, group.name, enemy.name, enemy.side, clue))
    for name, vessel in world.vessels.items():
        if not vessel.loss and errand(vessel) != errand(played_vessels[name]):
            if vessel.next_try:
                world.schedule(agenda.JuryRig(vessel.next_try, name))
            if vessel.scouting:
                home, order = world.groups[vessel.group].hex, GroupOrder("scout", vessel.scouting)
                world.schedule(agenda.ScoutLooks(world.now, name, home, order, 0))


def _alike(task: Task, other: Task) -> bool:
    return (task.doing, task.since, task.order) == (other.doing, other.since, other.order)


def _fitted(world: SectorWorld, due: agenda.Due) -> agenda.Due:
    """Moves it to the recorded task's end. Only a jump can end at another time than its task says."""
    assert isinstance(due, agenda.OfTask)
    group = world.groups[due.group]
    if isinstance(due, agenda.Emerges):
        party = {name: one for name, one in due.party.items() if not world.vessels[name].loss}
        return replace(due, party=party) if party else _assumed_end(world, group)
    until = group.task.until
    return replace(due, time=min(due.time, until) if isinstance(due, agenda.ShipTuned) else until)


def _assumed_end(world: SectorWorld, group: Group) -> agenda.Due:
    """A navigator succeeds, a jump ends where and when it was meant to, and a pack joins any near it."""
    task, name = group.task, group.name
    if task.doing == "calculating":
        return agenda.GroupJumps(task.until, name, SkillResult.SUCCESS, unsafe=False)
    if task.doing == "in hyperspace" and task.order:
        leg = world.setup.legs(group.hex)[task.order.to]
        arrival = Arrival(
            destination=leg.to.name,
            fate=Fate.ARRIVES,
            hours=max(task.until - task.since, 0) / 60,
            scatter_au=0,
            distance_au=0,
            sectors=leg.sectors,
            direction=0,
            problem=TunnelProblem.NONE,
            battery_days=0,
            drive_harmed=False,
        )
        return agenda.Emerges(task.until, name, leg.to.hex, {one.name: arrival for one in world.ships(group)})
    near = (
        one
        for one in world.groups.values()
        if (one.side, one.hex) == (group.side, group.hex) and one != group
    )
    if task.doing == "joining" and (other := next(near, None)):
        return agenda.Joins(task.until, name, other.name)
    return agenda.TaskEnds(task.until, name)
