"""The screens that everyone may see: the eve of a battle, and the end of the campaign."""

from typing import TYPE_CHECKING

from game.core.words import amount
from game.pursuit.rules.config import SIDES, SideName
from game.pursuit.rules.state import Vessel, clock
from game.ui.app.screen import Screen
from game.ui.board import emblem
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import Scroll, button, card
from game.ui.drawing.theme import MUTED, TEXT
from game.ui.panels.menu_background import draw_stars
from game.ui.pursuit import panels
from game.ui.pursuit.looks import STYLES, picture_of

if TYPE_CHECKING:
    from game.ui.pursuit.flow import CampaignFlow


def _title(gui: Gui, box: GuiBox, flow: "CampaignFlow", side: SideName) -> None:
    line = box.top(28, 6)
    gui.image(line.left(18, 8), emblem(STYLES[side], gui.theme.px(18)))
    gui.text(line, flow.setup.config.force(side).title, STYLES[side].ink, 18, True)


class BeforeBattleScreen(Screen):
    """Ships are shown as new, since their damage is secret."""

    ignores_presses_for = 0.7

    def __init__(self, flow: "CampaignFlow") -> None:
        super().__init__(flow.window)
        assert flow.campaign.engagement
        self._flow, self._engagement = flow, flow.campaign.engagement
        self._scrolls = {side: Scroll() for side in SIDES}

    def draw(self, gui: Gui) -> None:
        draw_stars(gui, gui.now)
        flow, box = self._flow, gui.whole.centred(1000, 560)
        gui.text(box.top(56), f"Battle at {self._engagement.place}", TEXT, 40, True, "centre")
        when = f"{clock(flow.campaign.world.now).capitalize()}. Damage and losses last. Everyone may watch."
        gui.text(box.top(26, 18), when, MUTED, 15, align="centre")
        row = box.bottom(44, 18)
        button(gui, row.left(110), "Menu", flow.pause, hotkey="back")
        button(
            gui,
            row.right(220, 10),
            "Play the battle",
            flow.play_battle,
            primary=True,
            hotkey="confirm",
            size=15,
        )
        button(
            gui,
            row.right(220),
            "Let the AI fight it",
            flow.skip_battle,
            tip="On the same engine, with the same dice",
            size=15,
        )
        for side, column in zip(SIDES, box.columns(2, 16), strict=True):
            inner = card(gui, column, margin=18)
            _title(gui, inner, flow, side)
            own = [
                Vessel(one.name, side, "", (0,) * len(one.destroyed))
                for one in self._engagement.vessels
                if one.side == side
            ]
            for four, line in self._scrolls[side].rows(
                gui, inner, [own[at : at + 4] for at in range(0, len(own), 4)], 106
            ):
                for one, cell in zip(four, line.columns(4), strict=False):
                    size = 68 if one.name in flow.setup.ships else 34
                    gui.image(cell.top(72), picture_of(flow.setup, one, gui.theme.px(size), 0))
                    gui.text(cell.top(16), one.name, TEXT, 12.5, True, "centre")
                    gui.text(cell.top(14), flow.setup.members[one.name].ship_class, MUTED, 11, align="centre")


class CampaignResultScreen(Screen):
    ignores_presses_for = 0.7

    def __init__(self, flow: "CampaignFlow") -> None:
        super().__init__(flow.window)
        assert flow.campaign.ending
        self._flow, self.ending = flow, flow.campaign.ending
        self._views = [flow.campaign.view(side) for side in SIDES]
        self._scrolls = {side: Scroll() for side in SIDES}

    def draw(self, gui: Gui) -> None:
        draw_stars(gui, gui.now)
        flow, winner = self._flow, self.ending.winner
        box = gui.whole.centred(1240, min(gui.whole.height - 30, 780))
        gui.text(
            box.top(56),
            f"Victory: {flow.setup.config.force(winner).title}",
            STYLES[winner].ink,
            40,
            True,
            "centre",
        )
        how = (
            f"On {clock(self._views[0].now)}, after {amount(flow.campaign.battles, 'battle')}, {self.ending}."
        )
        gui.text(box.top(26, 14), how, MUTED, 15, align="centre")
        row = box.bottom(40, 14)
        button(gui, row.right(180, 8), "Title screen", self.window.go_home, primary=True, hotkey="confirm")
        button(gui, row.right(160, 8), "Save the record", flow.autosaver.save, tip="For hyperspeed replay")
        button(
            gui, row.right(160, 8), "Watch it again", flow.watch, tip="Both sides' moves, and every battle"
        )
        for view, column in zip(self._views, (box.left(284, 12), box.right(284, 12)), strict=True):
            inner = card(gui, column)
            _title(gui, inner, flow, view.side)
            with self._scrolls[view.side].over(gui, inner) as content:
                panels.draw_groups(gui, content, flow.setup, view)
        flow.charts[winner].draw(gui, card(gui, box, margin=4), self._views)
