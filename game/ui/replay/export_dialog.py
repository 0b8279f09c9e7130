"""Asks whether to export a replay's board as a picture or an animation, and shows the progress."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

import platformdirs

from game.records.film import Film
from game.records.folders import ensure_folder, slug
from game.ui.app.screen import Screen
from game.ui.app.window import Window
from game.ui.controls.gui import Gui
from game.ui.controls.widgets import bar, button, dialog_card, stepper
from game.ui.drawing.colours import ACCENT, MUTED, TEXT
from game.ui.replay.image_export import MOST_IMPULSES, ExportRequest, ImageExport

_USUAL_IMPULSES = 16


class ExportDialog(Screen):
    modal = True

    def __init__(self, window: Window, film: Film, request: ExportRequest) -> None:
        self.window, self._film, self._request = window, film, request
        self._most = min(request.time - film.first, MOST_IMPULSES)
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
        box = dialog_card(gui, "Export", (520, 276), 6)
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
        folder = ensure_folder(platformdirs.user_pictures_path() / "Hyperspeed")
        title, picture = slug(self._film.scenario.title), self._film.picture(self._request.time)
        moment = f"turn-{picture.turn}-impulse-{picture.impulse}"
        path = folder / f"{title}-{moment}-{datetime.now():%Y%m%d-%H%M%S}{suffix}"
        export = ImageExport(self._film, self._request._replace(impulses=self.impulses), path)
        self._job = export, export.work()
