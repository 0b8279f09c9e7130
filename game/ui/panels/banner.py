"""The strip along the top of a battle: whose screen it is, and the clock."""

from game.ui.board import emblem
from game.ui.box import Box
from game.ui.kit import Action, Kit
from game.ui.panels.scene import Scene
from game.ui.theme import ACCENT, MUTED, TEXT
from game.ui.widgets import button, panel, pips

HEIGHT = 44


def draw_banner(
    kit: Kit, box: Box, scene: Scene, side: str | None, turn: int, played: int, note: str, menu: Action
) -> None:
    """`played` is how many of the turn's impulses are over. With no `side`, it names the scenario."""
    row, impulses = panel(kit, box.top(HEIGHT)).inset(12, 7), scene.scenario.rules.impulses
    button(kit, row.right(72, 14), "Menu", menu, hotkey="back")
    if side:
        kit.image(row.left(18, 8), emblem(scene.liveries[side], kit.theme.px(18)))
    title = scene.title_of(side) if side else scene.scenario.title
    ink = scene.liveries[side].ink if side else TEXT
    kit.text(row.left(min(max(kit.width_of(title, 17, True), 170), 300), 12), title, ink, 17, True)
    kit.text(row.left(112), f"Turn {turn} of {scene.scenario.turns}", TEXT, 15, True)
    pips(kit, row.left(258, 10).inset(0, 9), played, impulses, ACCENT)
    kit.text(row.left(132), f"Impulse {played} of {impulses}" if played else "The turn opens", MUTED)
    kit.text(row, note, MUTED, align="right")
