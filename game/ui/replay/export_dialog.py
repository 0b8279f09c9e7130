"""The viewer's Export dialog."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

import platformdirs

from game.records.folders import made, slug
from game.ui.app.screen import Screen
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import bar, button, card, stepper
from game.ui.drawing.theme import ACCENT, MUTED, TEXT
from game.ui.replay.image_export import MOST_IMPULSES, ExportRequest, ImageExport

if TYPE_CHECKING:
    from game.ui.replay.screen import ReplayScreen

_USUAL_IMPULSES = 16


class ExportDialog(Screen):
    modal = True

    def __init__(self, replay: "ReplayScreen") -> None:
        super().__init__(replay.window)
        self._replay, self._most = replay, min(replay.time - replay.source.first, MOST_IMPULSES)
        self.impulses = min(_USUAL_IMPULSES, self._most)
        self._job: tuple[ImageExport, Iterator[float]] | None = None
        self._done = 0.0

    def update(self, seconds: float) -> None:
        if job := self._job:
            self._job = None  # So that a failure is reported once.
            if (done := next(job[1], None)) is None:
                self.window.close()
                self.window.say(f"Saved as {job[0].path}")
            else:
                self._job, self._done = job, done

    def draw(self, gui: Gui) -> None:
        box = card(gui, gui.whole.centred(520, 276), margin=24)
        gui.text(box.top(28, 6), "Export", TEXT, 20, True)
        gui.text(box.top(20, 14), "The board as you see it, into your folder of pictures.", MUTED)
        button(gui, box.bottom(36).left(100), "Cancel", self.window.close, hotkey="back")
        if self._job:
            gui.text(box.top(40), "Drawing…", TEXT, 14)
            bar(gui, box.top(6), self._done, ACCENT)
            return
        row = box.top(36, 12)
        button(gui, row.right(120), "Save a PNG", partial(self._start, ".png"))
        gui.text(row, "This moment", TEXT, 14)
        row = box.top(36)
        button(gui, row.right(120), "Save a GIF", partial(self._start, ".gif") if self._most else None)
        gui.text(row.left(64), "The last", TEXT, 14)
        set_to = partial(setattr, self, "impulses")
        stepper(gui, row.left(84, 10).inset(0, 4), "Impulses", self.impulses, (1, self._most), set_to)
        gui.text(row, "impulses, up to here", TEXT, 14)

    def _start(self, suffix: str) -> None:
        replay, pane = self._replay, self._replay.viewer.pane
        folder = made(platformdirs.user_pictures_path() / "Hyperspeed")
        title, picture = slug(replay.info.scenario.title), replay.shown.after
        moment = f"turn-{picture.turn}-impulse-{picture.impulse}"
        path = folder / f"{title}-{moment}-{datetime.now():%Y%m%d-%H%M%S}{suffix}"
        shot = ExportRequest(
            replay.time, self.impulses, replay.side, None if pane.following else pane.camera, pane.rect.width
        )
        export = ImageExport(replay.record.film, shot, path)
        self._job = export, export.work()
