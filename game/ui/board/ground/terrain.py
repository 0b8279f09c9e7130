"""The map's tiles, at any zoom."""

import math
from functools import lru_cache
from pathlib import Path

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.content.scenery import Scenery, Tile
from game.core.problems import BadInput
from game.ui.board.ground.camera import Camera
from game.ui.board.ground.layout import HexLayout
from game.ui.drawing.images import blank, cached_images, converted, opaque, stepped, tinted

_MOST_TILES = {False: 3500, True: 40_000}
"""With more than this in view, moving or at rest, each hex is only a patch of colour."""
_LARGEST = 900
"""Of a tile wider than this many pixels, only the part in view is scaled."""
_LANDMARK = 3
"""A tile that reaches this many hex radii from its middle is never reduced to a patch."""


class TerrainTiles:
    def __init__(self, layout: HexLayout, scenery: Scenery) -> None:
        self._layout = layout
        stretch = layout.pitch.elementwise() / Vector2(scenery.step)
        kinds: dict[tuple[Tile, float], int] = {}
        placed = [
            (column, row, kinds.setdefault((tile, layer.opacity), len(kinds)))
            for layer in scenery.layers
            for column, row, tile in layer.tiles
        ]
        columns, rows, self._kind = np.array(placed, np.int32).reshape(-1, 3).T
        self._images = [_picture(tile, opacity) for tile, opacity in kinds]
        self._sizes = np.array([_extent(tile) for tile, _ in kinds]).reshape(-1, 2) * stretch
        offsets = np.array([tile.offset for tile, _ in kinds]).reshape(-1, 2) * stretch
        self._centres = layout.centres(columns, rows) + offsets[self._kind]
        self._x, self._y = self._centres.T.astype(np.float32, order="C")
        reach = self._sizes.max(1, initial=0) / 2
        self._reach = reach.astype(np.float32)[self._kind]
        self._landmarks = np.flatnonzero(self._reach >= _LANDMARK)

        board = layout.board
        small = (self._reach < _LANDMARK) & (columns >= 0) & (columns < board.columns)
        small &= (rows >= 0) & (rows < board.rows)
        shades = np.array([pygame.transform.average_color(one.premul_alpha())[:3] for one in self._images])
        shades = shades.reshape(-1, 3) * self._sizes.prod(1, keepdims=True) / math.prod(layout.pitch)
        patches = np.zeros((board.columns, board.rows, 3), np.uint8)
        patches[columns[small], rows[small]] = shades.clip(0, 255).astype(np.uint8)[self._kind[small]]
        self._patches = opaque((board.columns, board.rows))
        pygame.surfarray.blit_array(self._patches, patches)

    def draw(self, surface: Surface, rect: Rect, camera: Camera, at_rest: bool) -> None:
        area = camera.visible(rect)
        near = abs(self._x - camera.x) < self._reach + area.width / 2
        near &= abs(self._y - camera.y) < self._reach + area.height / 2
        if np.count_nonzero(near) > _MOST_TILES[at_rest]:
            pitch = self._layout.pitch
            whole = pygame.FRect(
                camera.to_screen(rect, -pitch / 2),
                pitch.elementwise() * Vector2(self._patches.size) * camera.zoom,
            )
            part, corner = _part_in_view(self._patches, whole, rect, at_rest)
            surface.blit(part, corner, special_flags=pygame.BLEND_RGB_ADD)
            shown = self._landmarks[near[self._landmarks]]
        else:
            shown = np.flatnonzero(near)
        kinds = self._kind[shown]
        sizes = self._sizes * camera.zoom
        corners = camera.all_to_screen(rect, self._centres[shown])
        stamps = {}
        for kind in np.unique(kinds).tolist():
            if sizes[kind].max() <= _LARGEST:
                width = stepped(sizes[kind, 0], 24)
                height = max(1, round(width * sizes[kind, 1] / max(sizes[kind, 0], 1)))
                sizes[kind] = width, height
                stamps[kind] = _scaled(self._images[kind], width, height)
        corners = np.rint(corners - sizes[kinds] / 2).astype(int)
        surface.fblits([
            (stamps[kind], corner) if kind in stamps
            else _part_in_view(self._images[kind], pygame.FRect(corner, sizes[kind].tolist()), rect, at_rest)
            for kind, corner in zip(kinds.tolist(), corners.tolist(), strict=True)
        ])  # fmt: skip


def _part_in_view(image: Surface, whole: pygame.FRect, rect: Rect, smooth: bool) -> tuple[Surface, Vector2]:
    """What `rect` shows of an image stretched over `whole`, and where that goes."""
    across, down = whole.width / image.width, whole.height / image.height
    wanted = (rect.x - whole.x) / across - 1, (rect.y - whole.y) / down - 1
    cut = Rect(wanted, (rect.width / across + 3, rect.height / down + 3)).clip(image.get_rect())
    resize = pygame.transform.smoothscale if smooth else pygame.transform.scale
    part = resize(image.subsurface(cut), (round(cut.width * across), round(cut.height * down)))
    return part, Vector2(whole.x + cut.x * across, whole.y + cut.y * down)


@cached_images(32)
def _scaled(image: Surface, width: int, height: int) -> Surface:
    if width < image.width // 2 and height < image.height // 2:
        return _scaled(_scaled(image, image.width // 2, image.height // 2), width, height)
    return pygame.transform.smoothscale(image, (width, height))


def _extent(tile: Tile) -> tuple[float, float]:
    """The size of the upright box that holds it once it is turned."""
    cos, sin = abs(math.cos(math.radians(tile.rotation))), abs(math.sin(math.radians(tile.rotation)))
    width, height = tile.size
    return width * cos + height * sin, width * sin + height * cos


@lru_cache(8)
def _sheet(path: Path) -> Surface:
    try:
        return pygame.image.load(path)
    except (pygame.error, OSError) as error:
        raise BadInput(f"{path}: cannot be read as a tileset's picture: {error}") from error


@cached_images(32)
def _picture(tile: Tile, opacity: float) -> Surface:
    """Cut out, flipped and turned, at about the resolution that it has in the tileset."""
    sheet = _sheet(tile.image)
    cut = sheet.get_rect().clip(tile.rect)
    if not cut or min(tile.size) <= 0:
        return blank((1, 1))
    image = sheet.subsurface(cut)
    if tile.colour_key:
        image.set_colorkey(tile.colour_key)
    image = pygame.transform.flip(converted(image), tile.flip_x, tile.flip_y)
    if tile.rotation % 360:
        shape = Vector2(tile.size) * (max(cut.size) / max(tile.size))
        image = pygame.transform.smoothscale(image, (math.ceil(shape.x), math.ceil(shape.y)))
        image = pygame.transform.rotozoom(image, -tile.rotation, 1)
    return tinted(image, (255, 255, 255, round(255 * min(max(opacity, 0), 1))))
