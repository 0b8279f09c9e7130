"""Why an order cannot be given. It goes by the side's own view, so a refusal gives nothing away."""

from game.core.problems import suggest
from game.core.words import amount
from game.pursuit.rules import estimates
from game.pursuit.rules.actions.scouting import scout_for
from game.pursuit.rules.config import HUNTER
from game.pursuit.rules.drives import aims, may_recalibrate
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import GroupOrder
from game.pursuit.rules.view import SideView

_TO_A_SYSTEM = ("jump", "sublight", "scout")
_HUNTERS = ("attack", "split", "join")


def refusal(setup: CampaignSetup, view: SideView, order: GroupOrder) -> str:
    """Empty if the order can be given."""
    if not view.asked:
        return "No group is waiting for an order."
    group, kind = view.group, order.kind
    members = view.members(group)
    ships = setup.ships_among(members)
    names = {one.name for one in ships}
    if view.under_fire and kind not in ("jump", "stand", "carry-on"):
        return "There is no time for that under fire."
    if kind in _HUNTERS and view.side != HUNTER:
        return "Only the hunter can do that."
    if kind in _TO_A_SYSTEM:
        if order.to not in (legs := setup.legs(group.hex)):
            return f"No other system is called '{order.to}'{suggest(order.to, legs)}"
        if view.side == HUNTER and order.to == setup.haven.name:
            return "The haven's guns keep the hunter out."
    match kind:
        case "jump":
            return _jump_refusal(setup, view, order)
        case "sublight" | "attack" | "join" | "refuel" if all(one.next_try for one in ships):
            return "No ship has a working drive."
        case "scout" if not scout_for(setup, members, setup.legs(group.hex)[order.to]):
            longest = amount(setup.rules.jump.routes.hop_sectors, "sector")
            return f"That takes a fighter with two stored hops, and a charted route of at most {longest}."
        case "refuel" if not estimates.refuelling_here(setup, group, view.now):
            return "There is no port or gas giant here."
        case "retune" if not estimates.worn_modules(setup, members):
            return "Every drive is in tune."
        case "recalibrate" if not any(may_recalibrate(setup, one) for one in ships):
            return "No engineer has a drive left to recalibrate."
        case "wait" if not 0 < order.minutes <= setup.deadline:
            return "A wait is at least a minute, and no longer than the campaign."
        case "abandon" | "split" if not (order.ships and set(order.ships) < names):
            return "Choose some of the group's ships, and not all of them."
        case "attack" if not group.contacts:
            return "The fleet is not in sight."
        case "join" if not any(one.name == order.to and one.is_near(group) for one in view.groups):
            return "No such pack is in this system."
        case "stand" if not view.under_fire:
            return "Nobody is attacking."
        case "carry-on" if group.task.doing == "idle" or (
            view.under_fire and group.task.doing != "calculating"
        ):
            return "There is nothing to carry on with."
    return ""


def _jump_refusal(setup: CampaignSetup, view: SideView, order: GroupOrder) -> str:
    if order.aim not in aims(setup.systems[order.to]):
        return f"{order.to} has no {order.aim.replace('-', ' ')}."
    if view.under_fire and (order.spares or order.shave):
        return "Under fire, there are no hands for spare modules or for shaving the trip."
    estimate = estimates.estimate_jump(setup, view, order)
    if estimate is None:
        return "No ship can jump that far."
    if estimate.fuel > view.group.fuel:
        return f"That takes {estimate.fuel} fuel, and there is {view.group.fuel}."
    if estimate.to_recalibrate:
        return "That is past the drives' range, so they must first be recalibrated for a tunnel."
    return ""
