"""Choosing a campaign: its sector, and who plays each side."""

import secrets
from functools import partial
from pathlib import Path

from game.content.files import locate
from game.core.problems import printable
from game.core.words import amount
from game.pursuit.files.config_files import FIRST_SECTOR, load_setup
from game.pursuit.files.record import Player
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.files.sectors import bundled_sectors
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import FLEET, HUNTER, SIDES, SideName
from game.ui.app.screen import BusyScreen, Screen
from game.ui.app.window import Window
from game.ui.board import emblem
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui, unwrapped
from game.ui.controls.widgets import RULE, Scroll, button, card, choices, heading
from game.ui.drawing.theme import MUTED, TEXT
from game.ui.panels.menu_background import draw_stars
from game.ui.pursuit.chart import SectorChart
from game.ui.pursuit.flow import CampaignFlow
from game.ui.pursuit.looks import STYLES, picture_of
from game.ui.pursuit.panels import aim_of

_PLAYERS: dict[Player, str] = {"person": "A person", "ai": "The AI"}


class SectorPicker(Screen):
    def __init__(
        self, window: Window, sector: str = FIRST_SECTOR, terms: Path | None = None, seed: int | None = None
    ) -> None:
        """With no seed, the dice are new."""
        super().__init__(window)
        self._terms, self._seed, self._scroll = terms, seed, Scroll()
        self.players: dict[SideName, Player] = {FLEET: "person", HUNTER: "ai"}
        path = locate(sector, bundled_sectors(), Path(), "sector")
        self._paths = list(dict.fromkeys([*bundled_sectors().values(), path]))
        self._choose(path)

    def _choose(self, path: Path) -> None:
        self._setting = load_setup(str(path), self._terms)
        self._path, self._chart = path, SectorChart(self._setting)
        self._views = [Campaign(self._setting).world.view(side) for side in SIDES]

    def draw(self, gui: Gui) -> None:
        draw_stars(gui, gui.now)
        box, sector = gui.whole.centred(1220, min(gui.whole.height - 40, 760)), self._setting.sector
        foot = box.bottom(44, 12)
        button(gui, foot.left(220, 16), "Back", self.window.close, hotkey="back")
        button(gui, foot.right(220, 16), "Start", self._start, primary=True, hotkey="confirm", size=16)
        gui.text(foot, "A sector of your own can be dropped on the title screen.", MUTED, 12)
        page = card(gui, box.left(390, 16), margin=18)
        heading(gui, page, "Pursuit: choose a sector")
        names = {path: printable(path.stem).replace("-", " ").capitalize() for path in self._paths}
        choices(gui, page.top(32, 12), names, self._path, self._choose)
        with self._scroll.over(gui, page) as content:
            gui.paragraph(content, sector.title, TEXT, 28, True, 2)
            gui.text(
                content.top(20, 6),
                f"{amount(len(sector.systems), 'system')}  ·  supplies for {amount(sector.days, 'day')}",
                MUTED,
            )
            gui.paragraph(content, unwrapped(sector.briefing), TEXT, 14, gap=12)
            for place, side in enumerate(SIDES):
                self._side(gui, content, side, place)
        self._chart.draw(gui, card(gui, box, margin=4), self._views)

    def _side(self, gui: Gui, box: GuiBox, side: SideName, place: int) -> None:
        setup = self._setting
        gui.fill(box.top(1, 10), RULE)
        line = box.top(28, 4)
        choices(
            gui,
            line.right(180),
            _PLAYERS,
            self.players[side],
            partial(self.players.__setitem__, side),
            name=side,
        )
        gui.image(line.left(18, 8), emblem(STYLES[side], gui.theme.px(18)))
        gui.text(line, setup.config.force(side).title, STYLES[side].ink, 18, True)
        gui.paragraph(box, f"{aim_of(setup, side)}.", TEXT, 13, True)
        row = GuiBox(0, 0, 0, 0)
        for one in (one for one in self._views[place].vessels if one.name in setup.ships):
            row = row if row.width >= 40 else box.top(58)
            cell = row.left(40)
            gui.image(cell, picture_of(setup, one, gui.theme.px(46), 0))
            gui.tip(cell, f"{one.name}, {setup.members[one.name].ship_class}")
        box.top(8)

    def _start(self) -> None:
        seed = secrets.randbelow(10**9) if self._seed is None else self._seed
        chronicle = CampaignRecorder(Campaign(self._setting, seed), self.players)
        self.window.show(
            BusyScreen(
                self.window, "Charting the sector…", lambda: CampaignFlow(self.window, chronicle).go_on()
            )
        )
