"""The screens that everyone may see: the eve of a battle, and the end of the campaign."""

from typing import TYPE_CHECKING

from game.core.words import amount
from game.pursuit.rules.config import SIDES, SideName
from game.pursuit.rules.state import Vessel, clock
from game.ui.board import emblem
from game.ui.box import Box
from game.ui.kit import Kit
from game.ui.menus.sky import draw_stars
from game.ui.pursuit import panels
from game.ui.pursuit.looks import LIVERY, picture_of
from game.ui.screen import Screen
from game.ui.theme import MUTED, TEXT
from game.ui.widgets import Scroll, button, card

if TYPE_CHECKING:
    from game.ui.pursuit.chase import Chase


def _title(kit: Kit, box: Box, chase: "Chase", side: SideName) -> None:
    line = box.top(28, 6)
    kit.image(line.left(18, 8), emblem(LIVERY[side], kit.theme.px(18)))
    kit.text(line, chase.setup.config.force(side).title, LIVERY[side].ink, 18, True)


class Meeting(Screen):
    """Ships are shown as new, since their damage is secret."""

    deaf_for = 0.7

    def __init__(self, chase: "Chase") -> None:
        super().__init__(chase.window)
        assert chase.campaign.engagement
        self._chase, self._engagement = chase, chase.campaign.engagement
        self._scrolls = {side: Scroll() for side in SIDES}

    def draw(self, kit: Kit) -> None:
        draw_stars(kit, kit.now)
        chase, box = self._chase, kit.whole.centred(1000, 560)
        kit.text(box.top(56), f"Battle at {self._engagement.place}", TEXT, 40, True, "centre")
        when = f"{clock(chase.campaign.world.now).capitalize()}. Damage and losses last. Everyone may watch."
        kit.text(box.top(26, 18), when, MUTED, 15, align="centre")
        row = box.bottom(44, 18)
        button(kit, row.left(110), "Menu", chase.pause, hotkey="back")
        button(
            kit,
            row.right(220, 10),
            "Play the battle",
            chase.play_battle,
            primary=True,
            hotkey="confirm",
            size=15,
        )
        button(
            kit,
            row.right(220),
            "Let the AI fight it",
            chase.skip_battle,
            tip="On the same engine, with the same dice",
            size=15,
        )
        for side, column in zip(SIDES, box.columns(2, 16), strict=True):
            inner = card(kit, column, margin=18)
            _title(kit, inner, chase, side)
            own = [
                Vessel(one.name, side, "", (0,) * len(one.destroyed))
                for one in self._engagement.vessels
                if one.side == side
            ]
            for four, line in self._scrolls[side].rows(
                kit, inner, [own[at : at + 4] for at in range(0, len(own), 4)], 106
            ):
                for one, cell in zip(four, line.columns(4), strict=False):
                    size = 68 if one.name in chase.setup.ships else 34
                    kit.image(cell.top(72), picture_of(chase.setup, one, kit.theme.px(size), 0))
                    kit.text(cell.top(16), one.name, TEXT, 12.5, True, "centre")
                    kit.text(
                        cell.top(14), chase.setup.members[one.name].ship_class, MUTED, 11, align="centre"
                    )


class Epilogue(Screen):
    deaf_for = 0.7

    def __init__(self, chase: "Chase") -> None:
        super().__init__(chase.window)
        assert chase.campaign.ending
        self._chase, self.ending = chase, chase.campaign.ending
        self._views = [chase.campaign.view(side) for side in SIDES]
        self._scrolls = {side: Scroll() for side in SIDES}

    def draw(self, kit: Kit) -> None:
        draw_stars(kit, kit.now)
        chase, winner = self._chase, self.ending.winner
        box = kit.whole.centred(1240, min(kit.whole.height - 30, 780))
        kit.text(
            box.top(56),
            f"Victory: {chase.setup.config.force(winner).title}",
            LIVERY[winner].ink,
            40,
            True,
            "centre",
        )
        how = (
            f"On {clock(self._views[0].now)}, after {amount(chase.campaign.battles, 'battle')}, "
            f"{self.ending}."
        )
        kit.text(box.top(26, 14), how, MUTED, 15, align="centre")
        row = box.bottom(40, 14)
        button(kit, row.right(180, 8), "Title screen", self.window.go_home, primary=True, hotkey="confirm")
        button(kit, row.right(160, 8), "Save the record", chase.autosaver.save, tip="For hyperspeed replay")
        button(
            kit, row.right(160, 8), "Watch it again", chase.watch, tip="Both sides' moves, and every battle"
        )
        for view, column in zip(self._views, (box.left(284, 12), box.right(284, 12)), strict=True):
            inner = card(kit, column)
            _title(kit, inner, chase, view.side)
            with self._scrolls[view.side].over(kit, inner) as content:
                panels.draw_groups(kit, content, chase.setup, view)
        chase.charts[winner].draw(kit, card(kit, box, margin=4), self._views)
