"""Plans and pointers: paths, waypoints, ghosts, lines between units, the selection and the hover hex."""

from itertools import groupby, pairwise

import pygame
from pygame import Vector2

from game.ui.board.labels import Labels
from game.ui.board.layout import Hex, toward
from game.ui.board.light import ray
from game.ui.board.motion import Token
from game.ui.board.overlays import Line, Overlays, Path
from game.ui.board.ships import Wear
from game.ui.board.stage import Stage
from game.ui.board.units import draw_hull, pip
from game.ui.images import stamp
from game.ui.theme import ACCENT, MUTED, TEXT, Colour


def draw_under_units(stage: Stage, labels: Labels, overlays: Overlays) -> None:
    if overlays.hover_hex is not None:
        _hex(stage, overlays.hover_hex, MUTED, 1, 1)
    for line in overlays.lines:
        _line(stage, line)
    for waypoints in overlays.waypoints:
        for place in waypoints.hexes:
            _hex(stage, place, waypoints.colour, max(0.86, 9 * stage.theme.scale / stage.camera.zoom), 2)
    for path in overlays.paths:
        _path(stage, labels, path)
    for ghost in overlays.ghosts:
        if token := stage.tokens.get(ghost.unit):
            length = token.actor.length * stage.radius
            angle = stage.camera.layout.angle(ghost.facing)
            draw_hull(
                stage.surface, token._replace(at=stage.at(ghost.hex), angle=angle, length=length), Wear.GHOST
            )


def draw_over_units(stage: Stage, tokens: list[Token], overlays: Overlays) -> None:
    for token in tokens:
        if token.name in overlays.selected:
            _brackets(stage, token, ACCENT, 2 if len(overlays.selected) < 4 else 1)
        elif token.name == overlays.hovered:
            _brackets(stage, token, TEXT, 1)


def _brackets(stage: Stage, token: Token, colour: Colour, width: int) -> None:
    reach = token.length * 0.52 + stage.theme.px(2)
    for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
        corner = token.at + Vector2(x, y) * reach
        arms = [corner - (x * reach * 0.35, 0), corner, corner - (0, y * reach * 0.35)]
        pygame.draw.lines(stage.surface, colour, False, arms, stage.theme.px(width))


def _hex(stage: Stage, place: Hex, colour: Colour, size: float, width: int) -> None:
    corners = [stage.at(place) + tip * stage.camera.zoom * size for tip in stage.camera.layout.corners]
    for start, end in pairwise([*corners, corners[0]]):
        ray(stage.surface, colour, start, end, stage.theme.px(width))


def _line(stage: Stage, line: Line) -> None:
    source, target = stage.tokens.get(line.unit), stage.tokens.get(line.to)
    if not (source and target and source.present and target.present):
        return
    px = stage.theme.px
    radius = target.length * 0.56
    if line.sights and stage.shows(target.at, radius):
        pygame.draw.aacircle(stage.surface, line.colour, target.at, radius, px(1))
        for way in map(toward, range(0, 360, 90)):
            ray(
                stage.surface,
                line.colour,
                target.at + way * (radius - px(4)),
                target.at + way * (radius + px(5)),
                px(2),
            )
    length = source.at.distance_to(target.at)
    inside = pygame.FRect(stage.rect).clipline(source.at, target.at)
    if length <= radius + source.length / 2 or not inside:
        return
    way = (target.at - source.at) / length
    near, far = (source.at.distance_to(end) for end in inside)
    near, far = max(near, source.length / 2), min(far, length - radius)
    period = px(16)
    along = near - near % period + stage.now * 1.2 % 1 * period - period
    while along < far:
        if (end := min(along + period * 0.55, far)) > near:
            ray(
                stage.surface,
                line.colour,
                source.at + way * max(along, near),
                source.at + way * end,
                px(1),
                0.8,
            )
        along += period


def _path(stage: Stage, labels: Labels, path: Path) -> None:
    token = stage.tokens.get(path.unit)
    if not (token and path.steps):
        return
    px = stage.theme.px
    arrivals = [next(steps) for _, steps in groupby(path.steps, key=lambda step: step.hex)]
    if arrivals[0].hex == token.sheet.contact.hex:
        del arrivals[0]
    points = [stage.at(step.hex) for step in arrivals]
    for start, end in pairwise([token.at, *points]):
        ray(stage.surface, path.colour, start, end, px(2 if path.numbered else 1), 0.7)
    if path.numbered:
        for step, point in reversed(list(zip(arrivals, points, strict=True))):
            if stage.shows(point, 0):
                stamp(stage.surface, pip(path.colour, px(5)), point)
                labels.caption(
                    str(step.impulse), path.colour, [point], 10 if stage.camera.zoom < px(22) else 12
                )
    ahead = toward(stage.camera.layout.angle(path.steps[-1].facing))
    size = max(px(7), min(px(16), stage.camera.zoom * 0.36))
    base = points[-1] + ahead * px(13) if points else token.at + ahead * token.length * 0.6
    if stage.shows(base, 2 * size):
        arrow = [base + ahead * size * 1.5, base + ahead.rotate(105) * size, base + ahead * size * 0.2]
        arrow.append(base + ahead.rotate(-105) * size)
        pygame.draw.polygon(stage.surface, path.colour, arrow)
        pygame.draw.aalines(stage.surface, path.colour, True, arrow)
