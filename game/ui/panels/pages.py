"""Parts of the screens that have no board: the stars behind them, headlines, pickers and endings."""

import secrets
from collections.abc import Callable
from pathlib import Path

from game.core.problems import printable
from game.ui.board.ground.layout import toward
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button
from game.ui.drawing.colours import MUTED, Colour
from game.ui.drawing.images import fill_with_stars

HEADING = 60
"""Of the stars' drift, in degrees."""


def draw_stars(gui: Gui, now: float) -> None:
    fill_with_stars(gui.surface, gui.surface.get_rect(), toward(HEADING) * now * 9)


def draw_headline(gui: Gui, box: GuiBox, title: str, colour: Colour, line: str, gap: float) -> None:
    gui.text(box.top(56), title, colour, 40, True, "centre")
    gui.text(box.top(26, gap), line, MUTED, 15, align="centre")


def draw_ending_buttons(gui: Gui, box: GuiBox, go_home: Action, save: Action) -> GuiBox:
    """Cuts their row off the foot of `box`, and returns the rest of the row."""
    row = box.bottom(40, 14)
    button(gui, row.right(180, 8), "Title screen", go_home, primary=True, hotkey="confirm")
    button(gui, row.right(160, 8), "Save the record", save, tip="For hyperspeed replay")
    return row


def draw_picker(
    gui: Gui, back: Action, start: Callable[[int], object], seed: int | None
) -> tuple[GuiBox, GuiBox]:
    """Returns the page, and the room between Back and Start. With no seed, the dice are new."""

    def start_with_seed() -> None:
        start(secrets.randbelow(10**9) if seed is None else seed)

    draw_stars(gui, gui.now)
    box = gui.whole.centred(1220, min(gui.whole.height - 40, 760))
    foot = box.bottom(44, 12)
    button(gui, foot.left(220, 16), "Back", back, hotkey="back")
    button(gui, foot.right(220, 16), "Start", start_with_seed, primary=True, hotkey="confirm", size=16)
    return box, foot


def label_of(path: Path) -> str:
    return printable(path.stem).replace("-", " ").capitalize()
