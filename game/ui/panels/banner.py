"""The strip along the top of a battle: whose screen it is, and the clock."""

from game.ui.board import emblem
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button, panel, pips
from game.ui.drawing.theme import ACCENT, MUTED, TEXT
from game.ui.panels.scenario_info import ScenarioInfo

HEIGHT = 44


def draw_banner(
    gui: Gui,
    box: GuiBox,
    info: ScenarioInfo,
    side: str | None,
    turn: int,
    played: int,
    note: str,
    menu: Action,
) -> None:
    """`played` is how many of the turn's impulses are over. With no `side`, it names the scenario."""
    row, impulses = panel(gui, box.top(HEIGHT)).inset(12, 7), info.scenario.rules.impulses
    button(gui, row.right(72, 14), "Menu", menu, hotkey="back")
    if side:
        gui.image(row.left(18, 8), emblem(info.styles[side], gui.theme.px(18)))
    title = info.title_of(side) if side else info.scenario.title
    ink = info.styles[side].ink if side else TEXT
    gui.text(row.left(min(max(gui.width_of(title, 17, True), 170), 300), 12), title, ink, 17, True)
    gui.text(row.left(112), f"Turn {turn} of {info.scenario.turns}", TEXT, 15, True)
    pips(gui, row.left(258, 10).inset(0, 9), played, impulses, ACCENT)
    gui.text(row.left(132), f"Impulse {played} of {impulses}" if played else "The turn opens", MUTED)
    gui.text(row, note, MUTED, align="right")
