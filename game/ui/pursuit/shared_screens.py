"""The screens that everyone may see: the eve of a battle, and the end of the campaign."""

from game.core.words import amount
from game.pursuit.rules.campaign import Campaign
from game.pursuit.rules.config import SIDES, SideName
from game.pursuit.rules.setup import CampaignSetup
from game.pursuit.rules.state import Vessel, clock
from game.ui.app.screen import Screen
from game.ui.board.emblems import draw_side_title
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import Scroll, button, card
from game.ui.drawing.colours import MUTED, TEXT
from game.ui.panels.pages import draw_ending_buttons, draw_headline, draw_stars
from game.ui.pursuit import panels
from game.ui.pursuit.chart import SectorChart
from game.ui.pursuit.looks import STYLES, picture_of


def _side_card(gui: Gui, box: GuiBox, setup: CampaignSetup, side: SideName, margin: float) -> GuiBox:
    inner = card(gui, box, margin=margin)
    draw_side_title(gui, inner.top(28, 6), STYLES[side], setup.config.force(side).title)
    return inner


class BeforeBattleScreen(Screen):
    """Ships are shown as new, since their damage is secret."""

    ignores_presses_for = 0.7

    def __init__(self, campaign: Campaign, play: Action, skip: Action, menu: Action) -> None:
        assert campaign.engagement
        self._setup, self._engagement, self._now = campaign.setup, campaign.engagement, campaign.world.now
        self._play, self._skip, self._menu = play, skip, menu
        self._scrolls = {side: Scroll() for side in SIDES}

    def draw(self, gui: Gui) -> None:
        draw_stars(gui, gui.now)
        box = gui.whole.centred(1000, 560)
        when = f"{clock(self._now).capitalize()}. Damage and losses last. Everyone may watch."
        draw_headline(gui, box, f"Battle at {self._engagement.place}", TEXT, when, 18)
        row = box.bottom(44, 18)
        button(gui, row.left(110), "Menu", self._menu, hotkey="back")
        button(
            gui, row.right(220, 10), "Play the battle", self._play, primary=True, hotkey="confirm", size=15
        )
        tip = "On the same engine, with the same dice"
        button(gui, row.right(220), "Let the AI fight it", self._skip, tip=tip, size=15)
        for side, column in zip(SIDES, box.columns(2, 16), strict=True):
            own = [one for one in self._engagement.vessels if one.side == side]
            rows = [own[at : at + 4] for at in range(0, len(own), 4)]
            inner = _side_card(gui, column, self._setup, side, 18)
            for four, line in self._scrolls[side].rows(gui, inner, rows, 106):
                for one, cell in zip(four, line.columns(4), strict=False):
                    self._vessel(gui, cell, Vessel(one.name, side, "", (0,) * len(one.destroyed)))

    def _vessel(self, gui: Gui, cell: GuiBox, vessel: Vessel) -> None:
        size = 68 if vessel.name in self._setup.ships else 34
        gui.image(cell.top(72), picture_of(self._setup, vessel, gui.theme.px(size), 0))
        gui.text(cell.top(16), vessel.name, TEXT, 12.5, True, "centre")
        gui.text(cell.top(14), self._setup.members[vessel.name].ship_class, MUTED, 11, align="centre")


class CampaignResultScreen(Screen):
    ignores_presses_for = 0.7

    def __init__(
        self, campaign: Campaign, chart: SectorChart, home: Action, save: Action, watch: Action
    ) -> None:
        assert campaign.ending
        self.ending, self._battles, self._chart = campaign.ending, campaign.battles, chart
        self._home, self._save, self._watch = home, save, watch
        self._views = [campaign.view(side) for side in SIDES]
        self._scrolls = {side: Scroll() for side in SIDES}

    def draw(self, gui: Gui) -> None:
        draw_stars(gui, gui.now)
        setup, winner = self._chart.setup, self.ending.winner
        box = gui.whole.centred(1240, min(gui.whole.height - 30, 780))
        how = f"On {clock(self._views[0].now)}, after {amount(self._battles, 'battle')}, {self.ending}."
        draw_headline(gui, box, f"Victory: {setup.config.force(winner).title}", STYLES[winner].ink, how, 14)
        row = draw_ending_buttons(gui, box, self._home, self._save)
        tip = "Both sides' moves, and every battle"
        button(gui, row.right(160, 8), "Watch it again", self._watch, tip=tip)
        for view, column in zip(self._views, (box.left(284, 12), box.right(284, 12)), strict=True):
            with self._scrolls[view.side].over(gui, _side_card(gui, column, setup, view.side, 14)) as content:
                panels.draw_groups(gui, content, setup, view)
        self._chart.draw(gui, card(gui, box, margin=4), self._views)
