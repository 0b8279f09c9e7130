"""The whole board in small, with a mark for each unit and a frame round what the camera sees."""

import pygame
from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from game.battle.views.picture import Picture
from game.ui.board.emblems import emblem
from game.ui.board.ground.camera import Camera
from game.ui.board.ground.layout import HexLayout
from game.ui.board.ground.terrain import TerrainTiles
from game.ui.board.units.looks import Looks
from game.ui.drawing.colours import LINE, SPACE, TEXT
from game.ui.drawing.images import blit_centred, opaque
from game.ui.drawing.theme import Theme


class Minimap:
    def __init__(self, layout: HexLayout, terrain: TerrainTiles, looks: Looks, theme: Theme) -> None:
        self._layout, self._terrain, self._looks, self._theme = layout, terrain, looks, theme
        self._ground = opaque((0, 0))
        self._marked: tuple[Picture | None, Surface] = None, self._ground

    def size_within(self, width: int, height: int) -> tuple[int, int]:
        """The largest size with the board's own shape."""
        fitted = self._layout.bounds.fit(0, 0, width, height)
        return max(1, round(fitted.width)), max(1, round(fitted.height))

    def move(self, rect: Rect, camera: Camera, pixel: Point) -> None:
        """Centres the camera where the minimap in `rect` was clicked or dragged."""
        camera.look_at(self._camera(rect).to_board(rect, pixel))

    def draw(self, surface: Surface, rect: Rect, picture: Picture) -> None:
        small = self._camera(rect)
        if self._marked[0] is not picture or self._ground.size != rect.size:
            self._marked = picture, self._mark(Rect((0, 0), rect.size), small, picture)
        surface.blit(self._marked[1], rect)
        pygame.draw.rect(surface, LINE, rect, self._theme.px(1))

    def draw_frame(self, surface: Surface, rect: Rect, camera: Camera, board_rect: Rect) -> None:
        """Round what the camera sees. `board_rect` is where the board itself is drawn."""
        small, seen = self._camera(rect), camera.visible(board_rect)
        frame = Rect(small.to_screen(rect, Vector2(seen.topleft)), Vector2(seen.size) * small.zoom)
        pygame.draw.rect(surface, TEXT, frame.inflate(2, 2).clip(rect), self._theme.px(1))

    def _camera(self, rect: Rect) -> Camera:
        bounds = self._layout.bounds
        zoom = max(1, bounds.fit(0, 0, *rect.size).width) / bounds.width
        return Camera(self._layout, 1, *bounds.center, zoom)

    def _mark(self, rect: Rect, small: Camera, picture: Picture) -> Surface:
        if self._ground.size != rect.size:
            self._ground = opaque(rect.size)
            self._ground.fill(SPACE, self._layout.bounds.fit(rect))
            self._terrain.draw(self._ground, rect, small, at_rest=True)
            # Terrain this small is faint, so it is doubled.
            self._ground.blit(self._ground.copy(), special_flags=pygame.BLEND_RGB_ADD)
        marked = self._ground.copy()
        largest = 8 if len(picture.units) < 100 else 6
        for name, sheet in picture.units.items():
            if sheet.contact.status == "on-board":
                size = self._theme.px(4 if self._looks.units[name].craft or sheet.hidden else largest)
                mark = emblem(self._looks.styles[sheet.side], size)
                blit_centred(marked, mark, small.hex_to_screen(rect, sheet.contact.hex))
        return marked
