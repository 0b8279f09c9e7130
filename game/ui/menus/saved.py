"""The saves in the player's folder, newest first."""

from datetime import datetime
from functools import partial

from game.core.problems import printable
from game.records.autosaves import saves_folder
from game.ui.kit import Kit
from game.ui.loading import open_save, watch_save
from game.ui.screen import Screen
from game.ui.theme import MUTED, TEXT
from game.ui.widgets import Scroll, button, card
from game.ui.window import Window


class SavedGames(Screen):
    modal = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._folder, self._scroll = saves_folder(), Scroll()
        files = (path for path in self._folder.glob("*.json") if path.is_file())
        self._saves = sorted(((path.stat().st_mtime, path) for path in files), reverse=True)

    def draw(self, kit: Kit) -> None:
        box = card(kit, kit.whole.centred(760, 560), margin=24)
        kit.text(box.top(28), "Saves and replays", TEXT, 20, True)
        kit.text(box.top(22, 12), printable(str(self._folder)), MUTED, 12)
        foot = box.bottom(36, 12)
        button(kit, foot.right(110), "Back", self.window.close, hotkey="back")
        kit.text(foot, "A save or a scenario from elsewhere can be dropped on the title screen.", MUTED, 12)
        if not self._saves:
            kit.text(box, "There are no saves yet.", MUTED, 15, align="centre")
        for (when, path), row in self._scroll.rows(kit, box, self._saves, 36):
            name = printable(path.stem)
            button(
                kit,
                row.right(80, 6).inset(0, 3),
                "Open",
                partial(open_save, self.window, path),
                name=f"Open {name}",
            )
            watch = partial(watch_save, self.window, path)
            button(kit, row.right(80, 14).inset(0, 3), "Watch", watch, name=f"Watch {name}")
            kit.text(row.right(130), f"{datetime.fromtimestamp(when):%Y-%m-%d %H:%M}", MUTED, align="right")
            kit.text(row, name, TEXT, 14)
