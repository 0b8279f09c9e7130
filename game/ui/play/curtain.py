"""Between one player's secrets and the other's. It is drawn from the next player's name and nothing else."""

from game.ui.board import emblem
from game.ui.kit import Action, Kit
from game.ui.menus.sky import draw_stars
from game.ui.panels.scene import Scene
from game.ui.screen import Screen
from game.ui.theme import MUTED, TEXT
from game.ui.widgets import button
from game.ui.window import Window


class Curtain(Screen):
    deaf_for = 0.7
    wary = True

    def __init__(self, window: Window, scene: Scene, side: str | None, lift: Action) -> None:
        """With no side, it leads to the screen that everyone watches."""
        super().__init__(window)
        self.side, self._lift = side, lift
        self._title = scene.title_of(side) if side else scene.scenario.title
        self._livery = scene.liveries[side] if side else None

    def draw(self, kit: Kit) -> None:
        draw_stars(kit, 0)
        box = kit.whole.centred(900, 330)
        mark = box.top(96, 18)
        if self._livery:
            kit.image(mark, emblem(self._livery, kit.theme.px(96)))
        kit.text(box.top(56, 4), self._title, self._livery.ink if self._livery else TEXT, 44, True, "centre")
        line = "Your orders are next. Everyone else, look away." if self.side else "Everyone may watch."
        kit.text(box.top(28, 40), line, MUTED, 17, align="centre")
        lift = None if self.window.deaf else self._lift
        button(kit, box.top(48).centred(240, 48), "I am ready", lift, primary=True, size=16)
        kit.hotkeys["confirm"] = self._lift
