"""Choosing a campaign: its sector, and who plays each side."""

from functools import partial
from pathlib import Path

from game.content.files import locate
from game.core.words import amount
from game.pursuit.files.config_files import FIRST_SECTOR, load_setup
from game.pursuit.files.record import Player
from game.pursuit.files.recorder import CampaignRecorder
from game.pursuit.files.sectors import bundled_sectors
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import FLEET, HUNTER, SIDES, SideName
from game.ui.app.screen import Screen
from game.ui.app.window import Window
from game.ui.board.emblems import draw_side_title
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui, unwrapped
from game.ui.controls.widgets import RULE, Scroll, card, choices, heading
from game.ui.drawing.colours import MUTED, TEXT
from game.ui.panels.pages import draw_picker, label_of
from game.ui.pursuit.chart import SectorChart
from game.ui.pursuit.flow import CampaignFlow
from game.ui.pursuit.looks import STYLES, picture_of
from game.ui.pursuit.panels import objective_of

_PLAYERS: dict[Player, str] = {"person": "A person", "ai": "The AI"}


class SectorPicker(Screen):
    def __init__(
        self, window: Window, sector: str = FIRST_SECTOR, config: Path | None = None, seed: int | None = None
    ) -> None:
        """With no seed, the dice are new."""
        self.window = window
        self._config, self._seed, self._scroll = config, seed, Scroll()
        self.players: dict[SideName, Player] = {FLEET: "person", HUNTER: "ai"}
        path = locate(sector, bundled_sectors(), Path(), "sector")
        self._paths = list(dict.fromkeys([*bundled_sectors().values(), path]))
        self._choose(path)

    def _choose(self, path: Path) -> None:
        self._setup = load_setup(str(path), self._config)
        self._path, self._chart = path, SectorChart(self._setup)
        self._views = [Campaign(self._setup).world.view(side) for side in SIDES]

    def draw(self, gui: Gui) -> None:
        box, foot = draw_picker(gui, self.window.close, self._start, self._seed)
        sector = self._setup.sector
        gui.text(foot, "A sector of your own can be dropped on the title screen.", MUTED, 12)
        page = card(gui, box.left(390, 16), margin=18)
        heading(gui, page, "Pursuit: choose a sector")
        names = {path: label_of(path) for path in self._paths}
        choices(gui, page.top(32, 12), names, self._path, self._choose)
        with self._scroll.over(gui, page) as content:
            gui.paragraph(content, sector.title, TEXT, 28, True, 2)
            facts = f"{amount(len(sector.systems), 'system')}  ·  supplies for {amount(sector.days, 'day')}"
            gui.text(content.top(20, 6), facts, MUTED)
            gui.paragraph(content, unwrapped(sector.briefing), TEXT, 14, gap=12)
            for place, side in enumerate(SIDES):
                self._side(gui, content, side, place)
        self._chart.draw(gui, card(gui, box, margin=4), self._views)

    def _side(self, gui: Gui, box: GuiBox, side: SideName, place: int) -> None:
        setup = self._setup
        gui.fill(box.top(1, 10), RULE)
        line = box.top(28, 4)
        choose = partial(self.players.__setitem__, side)
        choices(gui, line.right(180), _PLAYERS, self.players[side], choose, name=side)
        draw_side_title(gui, line, STYLES[side], setup.config.force(side).title)
        gui.paragraph(box, f"{objective_of(setup, side)}.", TEXT, 13, True)
        ships = [one for one in self._views[place].vessels if one.name in setup.ships]
        for one, cell in zip(ships, box.wrapping([40] * len(ships), 0, 58, 0), strict=True):
            gui.image(cell, picture_of(setup, one, gui.theme.px(46), 0))
            gui.tip(cell, f"{one.name}, {setup.members[one.name].ship_class}")
        box.top(8)

    def _start(self, seed: int) -> None:
        window, recorder = self.window, CampaignRecorder(Campaign(self._setup, seed), self.players)
        window.work("Charting the sector…", lambda: CampaignFlow(window, recorder).go_on(), replacing=True)
