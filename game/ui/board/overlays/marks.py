"""Plans and pointers: paths, waypoints, ghosts, lines between units, the selection and the hover hex."""

from itertools import groupby, pairwise

import pygame
from pygame import Vector2

from game.ui.board.frame import BoardFrame
from game.ui.board.ground.layout import Hex, toward
from game.ui.board.light import ray
from game.ui.board.overlays.shapes import DashedLine, Overlays, PlannedPath
from game.ui.board.units.drawing import draw_hull, pip
from game.ui.board.units.labels import Labels
from game.ui.board.units.motion import UnitToken
from game.ui.board.units.sprites import HullLook
from game.ui.drawing.colours import ACCENT, MUTED, TEXT, Colour
from game.ui.drawing.images import blit_centred


def draw_under_units(frame: BoardFrame, labels: Labels, overlays: Overlays) -> None:
    if overlays.hover_hex is not None:
        _hex(frame, overlays.hover_hex, MUTED, 1, 1)
    for line in overlays.lines:
        _line(frame, line)
    for place in overlays.waypoints:
        _hex(frame, place, ACCENT, max(0.86, 9 * frame.theme.scale / frame.camera.zoom), 2)
    for path in overlays.paths:
        _path(frame, labels, path)
    for unit, ghost in overlays.ghosts:
        if token := frame.tokens.get(unit):
            length = token.look.length * frame.radius
            angle = frame.camera.layout.angle(ghost.facing)
            moved = token._replace(at=frame.at(ghost.hex), angle=angle, length=length)
            draw_hull(frame.surface, moved, HullLook.GHOST)


def draw_over_units(frame: BoardFrame, tokens: list[UnitToken], overlays: Overlays) -> None:
    for token in tokens:
        if token.name in overlays.selected:
            _brackets(frame, token, ACCENT, 2 if len(overlays.selected) < 4 else 1)
        elif token.name == overlays.hovered:
            _brackets(frame, token, TEXT, 1)


def _brackets(frame: BoardFrame, token: UnitToken, colour: Colour, width: int) -> None:
    reach = token.length * 0.52 + frame.theme.px(2)
    for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        corner = token.at + Vector2(x, y) * reach
        arms = [corner - (x * reach * 0.35, 0), corner, corner - (0, y * reach * 0.35)]
        pygame.draw.lines(frame.surface, colour, False, arms, frame.theme.px(width))


def _hex(frame: BoardFrame, place: Hex, colour: Colour, size: float, width: int) -> None:
    corners = [frame.at(place) + tip * frame.camera.zoom * size for tip in frame.camera.layout.corners]
    for start, end in pairwise([*corners, corners[0]]):
        ray(frame.surface, colour, start, end, frame.theme.px(width))


def _line(frame: BoardFrame, line: DashedLine) -> None:
    source, target = frame.tokens.get(line.unit), frame.tokens.get(line.to)
    if not (source and target and source.present and target.present):
        return
    px = frame.theme.px
    radius = target.length * 0.56
    if line.sights and frame.shows(target.at, radius):
        pygame.draw.aacircle(frame.surface, line.colour, target.at, radius, px(1))
        for way in map(toward, range(0, 360, 90)):
            inner, outer = target.at + way * (radius - px(4)), target.at + way * (radius + px(5))
            ray(frame.surface, line.colour, inner, outer, px(2))
    length = source.at.distance_to(target.at)
    inside = pygame.FRect(frame.rect).clipline(source.at, target.at)
    if length <= radius + source.length / 2 or not inside:
        return
    way = (target.at - source.at) / length
    near, far = (source.at.distance_to(end) for end in inside)
    near, far = max(near, source.length / 2), min(far, length - radius)
    period = px(16)
    along = near - near % period + frame.now * 1.2 % 1 * period - period
    while along < far:
        if (end := min(along + period * 0.55, far)) > near:
            tail, head = source.at + way * max(along, near), source.at + way * end
            ray(frame.surface, line.colour, tail, head, px(1), 0.8)
        along += period


def _path(frame: BoardFrame, labels: Labels, path: PlannedPath) -> None:
    token = frame.tokens.get(path.unit)
    if not (token and path.steps):
        return
    px = frame.theme.px
    arrivals = [next(steps) for _, steps in groupby(path.steps, key=lambda step: step.hex)]
    if arrivals[0].hex == token.sheet.contact.hex:
        del arrivals[0]
    points = [frame.at(step.hex) for step in arrivals]
    for start, end in pairwise([token.at, *points]):
        ray(frame.surface, path.colour, start, end, px(2 if path.numbered else 1), 0.7)
    if path.numbered:
        for step, point in reversed(list(zip(arrivals, points, strict=True))):
            if frame.shows(point, 0):
                blit_centred(frame.surface, pip(path.colour, px(5)), point)
                labels.caption(str(step.time), path.colour, [point], 10 if frame.camera.zoom < px(22) else 12)
    ahead = toward(frame.camera.layout.angle(path.steps[-1].facing))
    size = max(px(7), min(px(16), frame.camera.zoom * 0.36))
    base = points[-1] + ahead * px(13) if points else token.at + ahead * token.length * 0.6
    if frame.shows(base, 2 * size):
        arrow = [base + ahead * size * 1.5, base + ahead.rotate(105) * size, base + ahead * size * 0.2]
        arrow.append(base + ahead.rotate(-105) * size)
        pygame.draw.polygon(frame.surface, path.colour, arrow)
        pygame.draw.aalines(frame.surface, path.colour, True, arrow)
