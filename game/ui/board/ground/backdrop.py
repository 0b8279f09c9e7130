"""All that lies under the units and does not move: stars, grid, terrain and the board's edge."""

import math

import numpy as np
import pygame
from pygame import Rect, Surface, Vector2

from game.ui.board.ground.camera import Camera
from game.ui.board.ground.layout import HexLayout
from game.ui.board.ground.terrain import TerrainTiles
from game.ui.drawing.colours import LINE, Colour, mix
from game.ui.drawing.images import fill_with_stars, opaque

_GRID: Colour = (17, 24, 36)
_FAINTEST_GRID = 5
"""The hex radius, in pixels, at which the grid has faded away."""
_PARALLAX = 1.5
"""Pixels that the stars move for each hex radius that the camera does."""


class Backdrop:
    def __init__(self, layout: HexLayout, terrain: TerrainTiles) -> None:
        self._layout = layout
        self._terrain = terrain
        self._view: object = None
        self._still = opaque((1, 1))
        self._frames_still = 0
        self._patch = (0.0, opaque((1, 1)), Vector2())

    def draw(self, surface: Surface, rect: Rect, camera: Camera, grid: bool) -> None:
        """A camera that has come to rest gets a finer picture, which is cached."""
        view = (camera.x, camera.y, camera.zoom, rect.size, grid)
        self._frames_still = self._frames_still + 1 if view == self._view else 0
        self._view = view
        if self._frames_still < 2:
            self._paint(surface, rect, camera, grid, at_rest=False)
            return
        if self._frames_still == 2:
            if self._still.size != rect.size:
                self._still = opaque(rect.size)
            self._paint(self._still, self._still.get_rect(), camera, grid, at_rest=True)
        surface.blit(self._still, rect)

    def _paint(self, surface: Surface, rect: Rect, camera: Camera, grid: bool, at_rest: bool) -> None:
        fill_with_stars(surface, rect, (camera.x * _PARALLAX, camera.y * _PARALLAX))
        self._terrain.draw(surface, rect, camera, at_rest)
        bounds = self._layout.bounds
        board = Rect(camera.to_screen(rect, Vector2(bounds.topleft)), Vector2(bounds.size) * camera.zoom)
        if grid and camera.zoom > _FAINTEST_GRID * camera.scale:
            clip = surface.get_clip()
            surface.set_clip(clip.clip(board))
            self._draw_grid(surface, rect, camera)
            surface.set_clip(clip)
        edge = max(1, round(camera.scale))
        pygame.draw.rect(surface, LINE, board.inflate(2, 2).clip(rect.inflate(20, 20)), edge)

    def _draw_grid(self, surface: Surface, rect: Rect, camera: Camera) -> None:
        if self._patch[0] != camera.zoom:
            self._patch = (camera.zoom, *self._grid_patch(camera.zoom, camera.scale))
        _, patch, period = self._patch
        origin = camera.hex_to_screen(rect, (0, 0))
        clip = surface.get_clip()
        across, down = (
            np.rint(np.arange(low - (low - start) % step, high, step)).astype(int).tolist()
            for start, step, low, high in zip(origin, period, clip.topleft, clip.bottomright, strict=True)
        )
        surface.fblits(((patch, (x, y)) for x in across for y in down), pygame.BLEND_RGB_ADD)

    def _grid_patch(self, zoom: float, scale: float) -> tuple[Surface, Vector2]:
        """A piece of grid that repeats, from the middle of hex (0, 0), and its exact size."""
        layout = self._layout
        columns, rows = (2 * math.ceil(48 / (pitch * zoom)) for pitch in layout.pitch)
        period = layout.pitch.elementwise() * Vector2(columns, rows) * zoom
        patch = opaque((round(period.x), round(period.y)))
        # The lines stay a pixel wide on a fine screen, so they are brighter there.
        shade = mix((0, 0, 0), _GRID, min(scale, 4) * min(1, 0.25 + (zoom / scale - _FAINTEST_GRID) / 22))
        for column in range(-1, columns + 1):
            for row in range(-1, rows + 1):
                centre = layout.centre((column, row))
                pygame.draw.aalines(
                    patch, shade, False, [(centre + tip) * zoom for tip in layout.corners[:4]]
                )
        return patch, period
