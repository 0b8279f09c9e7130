"""Restores and checks a saved campaign's state: both sides' views, and the secrets that neither shows."""

from collections.abc import Iterator
from typing import Annotated, TypeAlias

from pydantic import Field

from game.definitions.base import Count, Line, Model, Modifier
from game.jump.arrival import Arrival
from game.pursuit.rules import agenda
from game.pursuit.rules.agenda import Due
from game.pursuit.rules.battles import Engagement
from game.pursuit.rules.campaign import BATTLES_A_CAMPAIGN, Campaign
from game.pursuit.rules.config import FLEET, HUNTER, SIDES, SideName
from game.pursuit.rules.drives import able_to_jump
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Clue, Doing, Group, GroupOrder, Minutes, Vessel
from game.pursuit.rules.view import SideView
from game.pursuit.rules.world import THE_FLEET

BothViews: TypeAlias = dict[SideName, SideView]

_LONGEST_TRIP = 1e7
_BOUND_FOR_A_SYSTEM: tuple[Doing, ...] = "calculating", "in hyperspace", "at sublight"
_TASK_OF: dict[type, Doing] = {agenda.GroupJumps: "calculating", agenda.Emerges: "in hyperspace"}


class CampaignSecrets(Model):
    """`World` and `Campaign` say what each means."""

    windows: list[list[Modifier]]
    agenda: list[Due]
    trail: tuple[Clue, Count, Clue | None] | None
    attacker: Line
    engagement: Engagement | None
    jump: GroupOrder | None
    battles: Annotated[int, Field(ge=0, lt=BATTLES_A_CAMPAIGN)]
    scanned_at: Minutes

    @classmethod
    def of(cls, campaign: Campaign) -> "CampaignSecrets":
        return cls.model_construct(**{key: getattr(_holder(campaign, key), key) for key in cls.model_fields})

    def put_into(self, campaign: Campaign) -> None:
        for key, value in self.model_copy(deep=True):
            setattr(_holder(campaign, key), key, value)


def _holder(campaign: Campaign, key: str) -> object:
    return campaign.world if hasattr(campaign.world, key) else campaign


def restore_from_views(campaign: Campaign, both: BothViews) -> None:
    """Put into the world all that the two views say about their own sides."""
    world, views = campaign.world, [both[side] for side in SIDES]
    world.now = views[0].now
    world.groups = {group.name: group for view in views for group in view.groups}
    world.vessels = {vessel.name: vessel for view in views for vessel in view.vessels}
    world.clues = {view.side: list(view.clues) for view in views}
    world.journals = {view.side: list(view.journal) for view in views}
    campaign.asked = next((view.group for view in views if view.asked), None)


def view_faults(setup: CampaignSetup, side: SideName, view: SideView) -> Iterator[str]:
    groups = {group.name for group in view.groups}
    if view.side != side or view.asked not in {"", *groups} or any(one.side != side for one in view.groups):
        yield f"the {side}'s view is of another side, or of a group that it does not have"
    if (side == FLEET) != (THE_FLEET in groups) or len(groups) != (1 if side == FLEET else len(view.groups)):
        yield f"the {side}'s groups have the wrong names"
    own = [name for name, member in setup.members.items() if member.side == side]
    if sorted(one.name for one in view.vessels) != sorted(own):
        yield "it names a ship that the campaign does not have, or leaves one out"
    for one in view.vessels:
        if _lost_more_than_built(setup, one) or one.side != side or not (one.loss or one.group in groups):
            yield f"no campaign could have left '{one.name}' like that"
    places = [*(group.hex for group in view.groups), *(clue.hex for clue in view.clues)]
    travelling = (one for one in view.groups if one.task.order or one.task.doing in _BOUND_FOR_A_SYSTEM)
    on_the_map = all(setup.sector.board.contains(*one) for one in places)
    if not (on_the_map and all(_has_way(setup, one, one.task.order) for one in travelling)):
        yield "it names a place that the sector does not have"


def both_views_faults(setup: CampaignSetup, both: BothViews) -> Iterator[str]:
    """What is impossible about the two views of a campaign that is not over."""
    if both[FLEET].now != both[HUNTER].now or both[FLEET].now > setup.deadline:
        yield "its time is not one at which the campaign could go on"
    if both[FLEET].under_fire and not _attackers(both):
        yield "the fleet is under fire from nobody"
    for view in both.values():
        for group in view.groups:
            order, members = group.task.order, view.members(group)
            if not any(one.name in setup.ships for one in members):
                yield f"{group.name} has no ship"
            elif order and not able_to_jump(setup, members, 0):
                yield f"{group.name} has no ship that can move"


def attacker_in(both: BothViews) -> str:
    return _attackers(both)[-1] if both[FLEET].under_fire else ""


def _attackers(both: BothViews) -> list[str]:
    """The pack that has caught the fleet is the last that came into its sight."""
    packs = {group.name for group in both[HUNTER].groups}
    return [contact.group for contact in both[FLEET].groups[0].contacts if contact.group in packs]


def secret_faults(setup: CampaignSetup, both: BothViews, secrets: CampaignSecrets) -> Iterator[str]:
    """What is impossible about the secrets of a campaign that is not over."""
    groups = {group.name: group for view in both.values() for group in view.groups}
    days = setup.sector.days + setup.numbers.forecast_days + 1
    if [len(route) for route in secrets.windows] != [days] * len(setup.sector.routes):
        yield f"windows: must have {days} days for each route"
    if secrets.attacker not in {"", *groups} - {THE_FLEET}:
        yield "attacker: is no pack"
    asked = any(view.asked for view in both.values())
    if asked == bool(secrets.engagement) or bool(secrets.attacker) != (both[FLEET].under_fire or not asked):
        yield "engagement: there must be a group that needs an order, or else a battle"
    if (battle := secrets.engagement) and (
        battle.arena not in setup.config.arenas
        or not 0 <= battle.number < 2**63
        or {one.side for one in battle.vessels if one.name in setup.ships} != set(SIDES)
        or not set(battle.vessels) <= {one for view in both.values() for one in view.vessels}
        or (secrets.jump and not _has_way(setup, groups[THE_FLEET], secrets.jump))
    ):
        yield "engagement: is no battle of this campaign"
    clues = filter(None, secrets.trail[::2]) if secrets.trail else ()
    if not all(isinstance(clue, Clue) and setup.sector.board.contains(*clue.hex) for clue in clues):
        yield "trail: is off the map"
    for place, due in enumerate(secrets.agenda, 1):
        if not _could_be_due(setup, groups, due):
            yield f"agenda[{place}]: could not happen in this campaign"


def _could_be_due(setup: CampaignSetup, groups: dict[str, Group], due: agenda.Due) -> bool:
    if isinstance(due, agenda.OfTask) and (
        due.group not in groups or _TASK_OF.get(type(due)) not in (None, groups[due.group].task.doing)
    ):
        return False
    match due:
        case agenda.Emerges():
            known = all(name in setup.ships and could_arrive(one) for name, one in due.party.items())
            return known and setup.sector.board.contains(*due.hex)
        case agenda.ScoutLooks():
            legs = setup.routes(due.home) if setup.sector.board.contains(*due.home) else []
            return due.ship in setup.members and any(leg.to.name == due.order.to for leg in legs)
        case agenda.ScoutReturns() | agenda.SeenLeaving() if not setup.sector.board.contains(*due.clue.hex):
            return False
        case agenda.OfShip() | agenda.ShipTuned():
            return due.ship in setup.members
    return True


def could_arrive(trip: Arrival) -> bool:
    figures = trip.hours, trip.distance_au, trip.sectors, trip.battery_days
    return trip.direction in range(6) and all(0 <= one < _LONGEST_TRIP for one in figures)


def _has_way(setup: CampaignSetup, group: Group, order: GroupOrder | None) -> bool:
    system = setup.systems.get(order.to) if order else None
    return bool(system and system.hex != group.hex)


def _lost_more_than_built(setup: CampaignSetup, vessel: Vessel) -> bool:
    made = setup.class_of[vessel.name]
    return any(lost > built for lost, built in zip(vessel.destroyed, made.boxes, strict=True))
