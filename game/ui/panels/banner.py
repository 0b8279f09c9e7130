"""The strip along the top of a battle or a campaign: whose screen it is, and the clock."""

from game.ui.board.emblems import draw_emblem
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Action, Gui
from game.ui.controls.widgets import button, panel, pips
from game.ui.drawing.colours import ACCENT, MUTED, TEXT, SideStyle
from game.ui.panels.scenario_info import ScenarioInfo


def start_banner(
    gui: Gui, box: GuiBox, style: SideStyle | None, title: str, width: float, menu: Action, label: str
) -> GuiBox:
    """Cuts the strip off `box`, and draws its title and its button. Returns the room between them."""
    row = panel(gui, box.top(44)).inset(12, 7)
    button(gui, row.right(72, 14), label, menu, hotkey="back")
    if style:
        draw_emblem(gui, row.left(18, 8), style, 18)
    gui.text(row.left(width, 12), title, style.ink if style else TEXT, 17, True)
    return row


def draw_banner(
    gui: Gui,
    box: GuiBox,
    info: ScenarioInfo,
    side: str | None,
    clock: tuple[int, int],
    note: str,
    menu: Action,
) -> None:
    """`clock` is the turn, and how many of its impulses are over. With no `side`, it names the scenario."""
    (turn, played), impulses = clock, info.scenario.rules.impulses
    title, style = (info.title_of(side), info.styles[side]) if side else (info.scenario.title, None)
    row = start_banner(
        gui, box, style, title, min(max(gui.width_of(title, 17, True), 170), 300), menu, "Menu"
    )
    gui.text(row.left(112), f"Turn {turn} of {info.scenario.turns}", TEXT, 15, True)
    pips(gui, row.left(258, 10).inset(0, 9), played, impulses, ACCENT)
    gui.text(row.left(132), f"Impulse {played} of {impulses}" if played else "The turn opens", MUTED)
    gui.text(row, note, MUTED, align="right")
