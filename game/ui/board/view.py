"""The board as one component. It reads only pictures and events, so it shows no more than they hold."""

import math
from collections.abc import Mapping, Sequence

from pygame import Rect, Surface, Vector2
from pygame.typing import Point

from game.battle.declaring.events import Event
from game.battle.views.picture import Picture
from game.content.scenery import Scenery
from game.definitions.board import Board
from game.definitions.classes import Weapon
from game.ui.board import light
from game.ui.board.effects import fire
from game.ui.board.effects.flashes import FlashEffects
from game.ui.board.frame import BoardFrame
from game.ui.board.ground.backdrop import Backdrop
from game.ui.board.ground.camera import Camera
from game.ui.board.ground.layout import HexLayout
from game.ui.board.ground.terrain import TerrainTiles
from game.ui.board.minimap import Minimap
from game.ui.board.overlays import marks
from game.ui.board.overlays.areas import AreaOutlines
from game.ui.board.overlays.shapes import Overlays
from game.ui.board.units import sprites
from game.ui.board.units.drawing import draw_units
from game.ui.board.units.labels import Labels
from game.ui.board.units.looks import Looks
from game.ui.board.units.motion import Motion, UnitToken, token_radius
from game.ui.drawing.images import ImageBudget
from game.ui.drawing.theme import Theme

_BARE = Overlays()
_NEW_IMAGES = 3
_LARGEST_GLIDE = 0.3
"""A greater change in the logarithm of the zoom is a cut to another camera, which is drawn exactly."""
_ALWAYS_NAMED = 3
"""A selection no larger than this is named at any zoom."""


class BoardView:
    """Make one for each battle, and another if the theme changes. Each `rect` is where the board is drawn."""

    def __init__(
        self, board: Board, scenery: Scenery, looks: Looks, weapons: Mapping[str, Weapon], theme: Theme
    ) -> None:
        self.layout, self.theme, self._weapons = HexLayout(board), theme, weapons
        self.looks = looks
        terrain = TerrainTiles(self.layout, scenery)
        self.minimap = Minimap(self.layout, terrain, self.looks, theme)
        self._backdrop = Backdrop(self.layout, terrain)
        self._areas = AreaOutlines(self.layout)
        self._flashes = FlashEffects()
        self._zoom = 0.0
        self._motion: Motion | None = None
        light.prepare()
        for silhouette in {"missile"} | {look.silhouette for look in self.looks.units.values()}:
            sprites.prepare(silhouette)

    def camera(self, rect: Rect) -> Camera:
        """A new camera that shows the whole board."""
        camera = Camera(self.layout, self.theme.scale)
        camera.fit(rect)
        return camera

    def draw(
        self,
        surface: Surface,
        rect: Rect,
        camera: Camera,
        previous: Picture,
        current: Picture,
        events: Sequence[Event] = (),
        progress: float = 1,
        now: float = 0,
        overlays: Overlays = _BARE,
    ) -> None:
        """Draws the moment `progress` (0 to 1) of the way through the impulse that led to `current`.

        `now` is any clock, in seconds. Frames may come in any order. When play skips impulses, pass the last
        picture shown as `previous`, and all the events since.
        """
        progress = min(max(progress, 0), 1)
        zooming = 0 < abs(math.log(camera.zoom / (self._zoom or camera.zoom))) < _LARGEST_GLIDE
        self._zoom, ImageBudget.allowance = camera.zoom, _NEW_IMAGES if zooming else math.inf
        tokens = self._between(previous, current).tokens(rect, camera, progress)
        frame = BoardFrame(surface, rect, camera, self.theme, tokens, token_radius(camera), progress, now)
        shown = [token for token in tokens.values() if token.present and frame.shows(token.at, token.length)]
        labels = Labels(self.theme, rect, shown)

        clip = surface.get_clip()
        surface.set_clip(clip.clip(rect))
        self._backdrop.draw(surface, rect, camera, overlays.grid)
        labels.name(
            [overlays.hovered or "", *(overlays.selected if len(overlays.selected) <= _ALWAYS_NAMED else ())]
        )
        self._areas.draw(frame, labels, overlays.areas)
        marks.draw_under_units(frame, labels, overlays)
        draw_units(surface, self.theme, shown, now)
        marks.draw_over_units(frame, shown, overlays)
        fire.draw_missiles(frame, previous, current, events, self.looks.styles)
        fire.draw_fire(frame, events, self._weapons)
        self._flashes.notice(frame, current, events)
        self._flashes.draw(frame)
        labels.name_others(overlays.labels)
        labels.draw(surface)
        surface.set_clip(clip)
        ImageBudget.allowance = math.inf

    def unit_at(self, rect: Rect, camera: Camera, picture: Picture, pixel: Point) -> str | None:
        """The unit nearest a point, of those drawn under it."""
        least = self.theme.px(10)
        under = [
            (away, token.name)
            for token in self._standing(rect, camera, picture)
            if (away := token.at.distance_to(pixel)) <= max(least, token.length / 2)
        ]
        return min(under)[1] if under and rect.collidepoint(pixel) else None

    def positions(self, rect: Rect, camera: Camera, picture: Picture) -> dict[str, Vector2]:
        """The middle of each unit on the board, in pixels, allowing for stacks."""
        return {token.name: token.at for token in self._standing(rect, camera, picture)}

    def _standing(self, rect: Rect, camera: Camera, picture: Picture) -> list[UnitToken]:
        motion = self._motion
        if motion is None or motion.current is not picture:
            motion = Motion(self.layout, self.looks, picture, picture)
        return [token for token in motion.tokens(rect, camera, 1).values() if token.present]

    def _between(self, previous: Picture, current: Picture) -> Motion:
        if not (self._motion and self._motion.previous is previous and self._motion.current is current):
            self._motion = Motion(self.layout, self.looks, previous, current)
        return self._motion
