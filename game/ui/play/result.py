"""Who won, who escaped, who did not, and why. The battle is over, so nothing is secret."""

from functools import partial
from typing import TYPE_CHECKING

from game.table.debrief import Fate, fates
from game.ui.board import emblem
from game.ui.box import Box
from game.ui.kit import Kit
from game.ui.menus.sky import draw_stars
from game.ui.panels.log import LogPanel
from game.ui.screen import Screen
from game.ui.theme import DANGER, DRIVE, MUTED, TEXT
from game.ui.widgets import Scroll, button, card

if TYPE_CHECKING:
    from game.ui.play.match import Match

_ENDINGS = {
    "objective": "The objective was met",
    "board-clear": "A side had nothing left on the board",
    "turn-limit": "The turns ran out",
}
_DECIDED = {"objective": "", "points": ", and points decided it", "draw": ""}
_COLOURS = {"jumped": DRIVE, "destroyed": DANGER, "lost": DANGER}
_COUNTED = {
    "jumped": "jumped",
    "on-board": "still here",
    "landed": "in a bay",
    "destroyed": "destroyed",
    "lost": "lost",
}


class Result(Screen):
    deaf_for = 0.7

    def __init__(self, match: "Match") -> None:
        super().__init__(match.window)
        self._match, battle = match, match.table.battle
        assert battle.outcome
        self.outcome, self._picture = battle.outcome, battle.picture()
        self._fates = fates(match.table.setup, self._picture, battle.events)
        self._scrolls = {side: Scroll() for side in battle.sides}
        self._log, self._reading, self._first = LogPanel(match.scene), False, 0

    def draw(self, kit: Kit) -> None:
        draw_stars(kit, kit.now)
        scene, winner, sides = self._match.scene, self.outcome.winner, list(self._scrolls)
        box = kit.whole.centred(1240, min(kit.whole.height - 40, 780))
        title = f"Victory: {scene.title_of(winner)}" if winner else "A draw"
        kit.text(box.top(56), title, scene.liveries[winner].ink if winner else TEXT, 40, True, "centre")
        kit.text(box.top(26, 14), self._ending(), MUTED, 15, align="centre")
        row = box.bottom(40, 14)
        button(kit, row.right(180, 8), "Title screen", self.window.go_home, primary=True, hotkey="confirm")
        button(
            kit, row.right(160, 8), "Save the record", self._match.autosaver.save, tip="For hyperspeed replay"
        )
        button(kit, row.right(160, 8), "Watch the replay", self._watch)
        flip = partial(setattr, self, "_reading", not self._reading)
        button(kit, row.right(160, 8), "The whole log", flip, on=self._reading)
        if self._reading:
            self._log.draw(kit, card(kit, box.centred(760, box.height)), self._match.table.battle.events)
            return
        if len(sides) > 2:
            button(
                kit,
                row.left(160),
                "Other sides",
                partial(setattr, self, "_first", (self._first + 2) % len(sides)),
            )
        shown = (sides * 2)[self._first : self._first + min(len(sides), 2)]
        for side, column in zip(
            shown, box.centred(620 * len(shown), box.height).columns(len(shown), 16), strict=True
        ):
            self._side(kit, card(kit, column, margin=16), side)

    def _ending(self) -> str:
        outcome = self.outcome
        how = _DECIDED[outcome.decided_by]
        return f"{_ENDINGS[outcome.ending]} on turn {outcome.turn}, impulse {outcome.impulse}{how}."

    def _side(self, kit: Kit, box: Box, side: str) -> None:
        scene, line = self._match.scene, box.top(28)
        own = [fate for fate in self._fates if fate.side == side]
        kit.image(line.left(18, 8), emblem(scene.liveries[side], kit.theme.px(18)))
        kit.text(line.right(130), f"{self.outcome.points[side]:g} points", TEXT, 15, align="right")
        kit.text(line, scene.title_of(side), scene.liveries[side].ink, 18, True)
        ships = [fate for fate in own if scene.figure(fate.name, "is_ship")]
        counts = (
            (sum(fate.status == status for fate in ships or own), word) for status, word in _COUNTED.items()
        )
        tally = ", ".join(f"{count} {word}" for count, word in counts if count)
        kit.text(
            box.top(20, 8),
            f"Had to {scene.aim_of(side)}. Its {'ships' if ships else 'craft'}: {tally}.",
            MUTED,
        )
        for fate, row in self._scrolls[side].rows(kit, box, own, 29):
            self._fate(kit, row, fate)

    def _fate(self, kit: Kit, row: Box, fate: Fate) -> None:
        view = self._match.scene.view(kit.theme)
        kit.image(
            row.left(34, 8), view.portrait(fate.name, self._picture.units[fate.name], kit.theme.px(32), 90)
        )
        kit.text(row.left(96, 6), fate.name, TEXT, 13, True)
        kit.text(row, fate.why, _COLOURS.get(fate.status, MUTED), 12.5)

    def _watch(self) -> None:
        from game.ui.replay.opening import watch  # It starts matches, which end here.

        watch(self.window, self._match.table.recorder.record())
