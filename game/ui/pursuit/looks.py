"""How the campaign's things look, wherever they are drawn."""

from pygame import Surface

from game.pursuit.rules.config import SIDES
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Vessel
from game.ui.board.units.sprites import HullLook, ShipDesign, portrait
from game.ui.drawing.colours import DANGER, DRIVE, GOOD, MUTED, TEXT, WARNING, Colour, mix, side_styles

STYLES = side_styles(SIDES)
STARS: dict[str, Colour] = {
    "yellow": (255, 214, 110),
    "orange": (255, 150, 70),
    "red": (255, 92, 70),
    "white": (220, 228, 255),
    "blue": (110, 160, 255),
}
GIANT: Colour = (226, 176, 120)
PLANET: Colour = (110, 190, 200)
TONES: dict[str, Colour] = {
    "plain": mix(MUTED, TEXT, 0.4),
    "drive": DRIVE,
    "enemy": WARNING,
    "bad": mix(DANGER, TEXT, 0.2),
    "good": GOOD,
}


def risk_colour(chance: float) -> Colour:
    return DANGER if chance >= 0.25 else WARNING if chance >= 0.03 else TEXT


def window_colour(modifier: int) -> Colour:
    return GOOD if modifier > 0 else WARNING if modifier < 0 else MUTED


def health(setup: CampaignSetup, vessel: Vessel) -> float:
    made = setup.class_of[vessel.name]
    return 1 - (
        sum(vessel.destroyed) / sum(made.boxes) if made.kind == "ship" else vessel.damage / made.hit_points
    )


def picture_of(setup: CampaignSetup, vessel: Vessel, size: int, angle: int = 90) -> Surface:
    left = health(setup, vessel)
    wear = HullLook.WHOLE if left > 0.9 else HullLook.DAMAGED if left > 0.5 else HullLook.CRIPPLED
    design = ShipDesign(setup.members[vessel.name].ship_class, setup.class_of[vessel.name])
    return portrait(design, STYLES[vessel.side], size, HullLook.GHOST if vessel.loss else wear, angle)
