"""Where each unit is drawn, between one picture and the next. Units that share a hex fan out."""

import math
from collections import defaultdict
from typing import NamedTuple, TypeAlias

import numpy as np
from pygame import Rect, Vector2

from game.battle.views.picture import Picture, Sheet
from game.ui.board.ground.camera import Camera
from game.ui.board.ground.layout import Hex, HexLayout, toward
from game.ui.board.units.looks import Looks, UnitLook
from game.ui.drawing.colours import SideStyle

LEAVES_AT = 0.7
"""How far through an impulse a unit blows up or jumps."""

_Placement: TypeAlias = tuple[float, float, float, float, float, float]
"""The hex's x and y, the fan's x and y, the share of its full size, and its angle."""


class UnitToken(NamedTuple):
    """A unit on the screen."""

    name: str
    sheet: Sheet
    look: UnitLook
    style: SideStyle
    at: Vector2
    angle: float
    length: float
    present: bool
    """False once it has blown up, jumped or landed, during this impulse."""


def hexes_on_board(picture: Picture) -> list[Hex]:
    return [sheet.contact.hex for sheet in picture.units.values() if sheet.contact.status == "on-board"]


def token_radius(camera: Camera) -> float:
    """The hex radius that units are drawn for. From afar they shrink less than the board does."""
    near = 30 * camera.scale
    return max(camera.zoom, near * (camera.zoom / near) ** 0.65, 7 * camera.scale)


class Motion:
    def __init__(self, layout: HexLayout, looks: Looks, previous: Picture, current: Picture) -> None:
        self.previous, self.current = previous, current
        before, after = _spots(layout, looks, previous), _spots(layout, looks, current)
        # The largest are drawn first, so that craft fly over them.
        names = sorted(before | after, key=lambda name: (-looks.units[name].length, name))
        self._units = []
        legs = []
        for name in names:
            was, now = previous.units.get(name), current.units.get(name)
            stays = name in after
            sheet = now if stays else was
            assert sheet is not None
            start = before.get(name) or _aboard(before, was, after[name])
            end = after.get(name) or _aboard(after, now, _last_spot(layout, now, start))
            if math.dist(start[:2], end[:2]) > 4 * max(1, current.time - previous.time):
                start = end
            legs.append((start, end))
            lands = now is not None and now.contact.status == "landed"
            until = 2 if stays else 1 if lands else LEAVES_AT
            self._units.append((name, sheet, looks.units[name], looks.styles[sheet.side], until))
        self._start, self._end = np.array(legs).reshape(-1, 2, 6).transpose(1, 0, 2)
        self._end[:, 5] = self._start[:, 5] + (self._end[:, 5] - self._start[:, 5] + 180) % 360 - 180
        self._pace = np.array([min(1, unit[1].contact.speed / 24) for unit in self._units]).reshape(-1, 1)

    def tokens(self, rect: Rect, camera: Camera, progress: float) -> dict[str, UnitToken]:
        # A slow unit eases from hex to hex; a fast one moves every impulse, and must not pulse.
        eased = progress * progress * (3 - 2 * progress)
        now = self._start + (self._end - self._start) * (eased + (progress - eased) * self._pace)
        radius = token_radius(camera)
        places = camera.all_to_screen(rect, now[:, :2]) + now[:, 2:4] * radius
        tokens = {}
        for unit, at, (size, angle) in zip(self._units, places.tolist(), now[:, 4:].tolist(), strict=True):
            name, sheet, look, style, until = unit
            length = look.length * size * radius
            tokens[name] = UnitToken(name, sheet, look, style, Vector2(at), angle, length, progress < until)
        return tokens


def _aboard(spots: dict[str, _Placement], sheet: Sheet | None, otherwise: _Placement) -> _Placement:
    """A craft grows out of its carrier, and shrinks into it."""
    if sheet and sheet.contact.status == "landed" and (carrier := spots.get(sheet.contact.carrier or "")):
        return (*carrier[:4], 0.3, carrier[5])
    return otherwise


def _last_spot(layout: HexLayout, sheet: Sheet | None, start: _Placement) -> _Placement:
    """A unit may move before it is destroyed."""
    if sheet is None or not layout.board.contains(*sheet.contact.hex):
        return start
    x, y = layout.centre(sheet.contact.hex)
    return (x, y, *start[2:])


def _spots(layout: HexLayout, looks: Looks, picture: Picture) -> dict[str, _Placement]:
    stacks: dict[Hex, list[str]] = defaultdict(list)
    for name, sheet in picture.units.items():
        if sheet.contact.status == "on-board":
            stacks[sheet.contact.hex].append(name)
    spots = {}
    for place, names in stacks.items():
        x, y = layout.centre(place)
        fanned = [(names[0], Vector2(), 1.0)] if len(names) == 1 else _fan(looks, sorted(names))
        for name, offset, size in fanned:
            spots[name] = (x, y, offset.x, offset.y, size, layout.angle(picture.units[name].contact.facing))
    return spots


def _fan(looks: Looks, names: list[str]) -> list[tuple[str, Vector2, float]]:
    """Ships share the middle of the hex, and craft circle them."""
    ships = [name for name in names if not looks.units[name].craft]
    craft = [name for name in names if looks.units[name].craft]
    fanned = []
    for group, radius, crowd in ((ships, 0.58, 1), (craft, 0.95 if ships else 0.5, 5)):
        count = len(group)
        size = max(0.4, min(1, (crowd / max(count, 1)) ** 0.42))
        for index, name in enumerate(group):
            if count == 1 and group is ships:
                offset = Vector2()
            elif count <= 6 or (group is craft and ships and count <= 14):
                offset = toward(360 * index / count - 65) * radius * (1 + 0.03 * min(count, 6))
            else:
                hollow = count / 2 if group is craft and ships else 0.5
                offset = toward(137.5 * index) * math.sqrt((index + hollow) / (count + hollow)) * radius * 1.7
            fanned.append((name, offset, size))
    return fanned
