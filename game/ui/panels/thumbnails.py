"""The picture of a save. Anyone may open the Load screen, so it shows only what every player knows."""

import io
from functools import cached_property

import pygame
from PIL import Image
from pygame import Rect, Surface

from game.battle.picture import Picture
from game.battle.setup import Setup
from game.hotseat.common_knowledge import common_picture
from game.hotseat.saves.any_kind import Saved
from game.hotseat.saves.referee import SavedRefereeSession
from game.pursuit.files.record import CampaignRecord
from game.pursuit.rules.setup import CampaignSetup
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.drawing.images import opaque
from game.ui.drawing.theme import SPACE, Theme
from game.ui.panels.scenario_info import ScenarioInfo
from game.ui.pursuit.chart import SectorChart

SIZE = 512, 320
_MAP = 1024, 1024
"""The room for a whole board, of which a picture shows the part that has the units."""
_MARGIN = 48


class Thumbnail:
    def __init__(self, image: Surface) -> None:
        """`image` has the shape of `SIZE`."""
        self._size, self._pixels = image.size, pygame.image.tobytes(image, "RGBX")

    @cached_property
    def jpeg(self) -> bytes:
        """Safe in any thread."""
        image = Image.frombytes("RGBX", self._size, self._pixels).convert("RGB")
        content = io.BytesIO()
        image.resize(SIZE).save(content, "JPEG", quality=88, subsampling=0)
        return content.getvalue()


class BattleThumbnails:
    """Makes one battle's. The first has to draw the terrain, so the rest are quick."""

    def __init__(self, info: ScenarioInfo) -> None:
        self._board, self._map = info.scenario.board, info.minimap(Theme(2.5))
        self._whole = Rect((0, 0), self._map.size_within(*_MAP))
        self._last: tuple[Picture, Thumbnail] | None = None

    def of(self, picture: Picture) -> Thumbnail:
        """`picture` must be the one that the players have in common."""
        if not self._last or self._last[0] is not picture:
            part = self._part_with_units(picture)
            image = opaque(part.size)
            image.fill(SPACE)
            self._map.draw(image, self._whole.move(-part.x, -part.y), picture)
            self._last = picture, Thumbnail(image)
        return self._last[1]

    def _part_with_units(self, picture: Picture) -> Rect:
        board, whole = self._board, self._whole
        hexes = (sheet.contact.hex for sheet in picture.units.values() if sheet.contact.status == "on-board")
        hotspots = [
            Rect(x * whole.width / board.columns, y * whole.height / board.rows, 1, 1) for x, y in hexes
        ]
        units = hotspots[0].unionall(hotspots).inflate(2 * _MARGIN, 2 * _MARGIN) if hotspots else whole
        part = Rect((0, 0), SIZE).scale_by(max(1, units.width / SIZE[0], units.height / SIZE[1]))
        part.center = units.center
        return part.clamp(whole.inflate(_MARGIN, _MARGIN))


def sector_thumbnail(setup: CampaignSetup) -> Thumbnail:
    """The bare sector, which is given nothing of either side."""
    gui = Gui(opaque(SIZE), Theme(0.8))
    SectorChart(setup).draw(gui, GuiBox(0, 0, SIZE[0] / 0.8, SIZE[1] / 0.8), key=False)
    return Thumbnail(gui.surface)


def thumbnail_of(saved: Saved) -> Thumbnail:
    if isinstance(saved, CampaignRecord):
        return sector_thumbnail(saved.setup)
    record = saved.record if isinstance(saved, SavedRefereeSession) else saved
    info = ScenarioInfo(Setup(record.scenario))
    return BattleThumbnails(info).of(
        common_picture(info.setup, record.film.picture(record.film.last), record.people)
    )
