"""Draws a record's board off the screen, as a PNG or an animated GIF."""

import io
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pygame
from PIL import Image
from pygame import Surface

from game.battle.setup.setup import Setup
from game.content import writing
from game.records.film import Film
from game.ui.board.ground.camera import Camera
from game.ui.board.overlays.shapes import Overlays
from game.ui.board.units.motion import hexes_on_board
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.drawing.colours import LINE, PANEL
from game.ui.drawing.theme import Theme
from game.ui.panels.playback import seconds_to_show
from game.ui.panels.scenario_info import ScenarioInfo

MOST_IMPULSES = 64
PNG_SIZE, GIF_SIZE = (1920, 1080), (800, 500)

# Their size tells exports from other pictures, such as a tileset's.
_PNG = writing.FileKind("an exported PNG", rb"\x89PNG.{8}IHDR" + re.escape(struct.pack(">II", *PNG_SIZE)))
_GIF = writing.FileKind("an exported GIF", rb"GIF8[79]a" + re.escape(struct.pack("<HH", *GIF_SIZE)))

_FRAME_MS, _LAST_FRAME_MS = 70, 1500
_SETTLING_FRAMES = 12
"""For flashes to fade after the last impulse."""


class ExportRequest(NamedTuple):
    """What to export: so many impulses up to `time`. With no camera, every unit is kept in view."""

    time: int
    impulses: int = 0
    side: str | None = None
    camera: Camera | None = None
    seen_width: int = 0
    """How many pixels across that camera's view is on the screen."""


class ImageExport:
    def __init__(self, film: Film, request: ExportRequest, path: Path) -> None:
        self.path, self._film, self._request = path, film, request
        self.animated = path.suffix.lower() == ".gif"
        self._start = max(request.time - request.impulses, film.first) if self.animated else request.time
        # A view of its own, because a view remembers its flashes.
        self._info = info = ScenarioInfo(Setup(film.scenario))
        self._kind = _GIF if self.animated else _PNG
        writing.check(path, self._kind)
        self._gui = gui = Gui(
            Surface(GIF_SIZE if self.animated else PNG_SIZE), Theme(1 if self.animated else 1.5)
        )
        self._camera = camera = info.view(gui.theme).camera(gui.surface.get_rect())
        if request.camera:
            camera.x, camera.y = request.camera.x, request.camera.y
            camera.zoom = request.camera.zoom * gui.surface.width / request.seen_width
        else:
            pictures = (
                film.picture(time, request.side) for time in (max(self._start - 1, film.first), request.time)
            )
            camera.fit(gui.surface.get_rect(), (place for one in pictures for place in hexes_on_board(one)))

    def work(self) -> Iterator[float]:
        """Yields the share that is done after each frame, and writes the file at the end."""
        content, moments, frames = io.BytesIO(), self._moments(), []
        for number, (time, progress) in enumerate(moments):
            frames.append(self._frame(time, progress, number * _FRAME_MS / 1000))
            yield number / len(moments)
        if self.animated:
            durations = [_FRAME_MS] * (len(frames) - 1) + [_LAST_FRAME_MS]
            first, *rest = _in_one_palette(frames)
            first.save(content, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
        else:
            frames[0].save(content, "PNG")
        writing.write(self.path, content.getvalue(), self._kind)

    def _moments(self) -> list[tuple[int, float]]:
        moments = [(self._start, 1.0)]
        for time in range(self._start + 1, self._request.time + 1):
            count = round(1000 * seconds_to_show(self._film.events(time, self._request.side)) / _FRAME_MS)
            moments += [(time, (frame + 1) / count) for frame in range(count)]
        return moments + moments[-1:] * _SETTLING_FRAMES * self.animated

    def _frame(self, time: int, progress: float, now: float) -> Image.Image:
        gui, info, film, side = self._gui, self._info, self._film, self._request.side
        after, moving = film.picture(time, side), time > self._start
        before, events = (film.picture(time - 1, side), film.events(time, side)) if moving else (after, [])
        overlays = Overlays(areas=[*info.gravity, *info.jump_points])
        rect, view = gui.surface.get_rect(), info.view(gui.theme)
        view.draw(gui.surface, rect, self._camera, before, after, events, progress, now, overlays)
        caption = f"{info.scenario.title}  ·  {film.moment(time)}"
        plate = GuiBox(8, 8, min(gui.width_of(caption) + 20, gui.surface.width / gui.theme.scale - 16), 26)
        gui.plate(plate, PANEL, LINE)
        gui.text(plate.inset(9, 0), caption)
        return Image.frombytes("RGB", rect.size, pygame.image.tobytes(gui.surface, "RGB"))


def _in_one_palette(frames: list[Image.Image]) -> Iterator[Image.Image]:
    """With one palette, what does not move is the same in every frame, so the file holds it once."""
    samples, (width, height) = frames[:: max(len(frames) // 12, 1)], frames[0].size
    strip = Image.new("RGB", (width, height * len(samples)))
    for place, sample in enumerate(samples):
        strip.paste(sample, (0, place * height))
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
    return (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
