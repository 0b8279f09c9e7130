"""The viewer's Export dialog."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

import platformdirs

from game.records.folders import made, slug
from game.ui.kit import Kit
from game.ui.replay.camerawork import MOST_IMPULSES, Filming, Shot
from game.ui.screen import Screen
from game.ui.theme import ACCENT, MUTED, TEXT
from game.ui.widgets import bar, button, card, stepper

if TYPE_CHECKING:
    from game.ui.replay.viewer import Viewer

_USUAL_IMPULSES = 16


class Export(Screen):
    modal = True

    def __init__(self, viewer: "Viewer") -> None:
        super().__init__(viewer.window)
        self._viewer, self._most = viewer, min(viewer.time - viewer.reel.first, MOST_IMPULSES)
        self.impulses = min(_USUAL_IMPULSES, self._most)
        self._job: tuple[Filming, Iterator[float]] | None = None
        self._done = 0.0

    def update(self, seconds: float) -> None:
        if job := self._job:
            self._job = None  # So that a failure is reported once.
            if (done := next(job[1], None)) is None:
                self.window.close()
                self.window.say(f"Saved as {job[0].path}")
            else:
                self._job, self._done = job, done

    def draw(self, kit: Kit) -> None:
        box = card(kit, kit.whole.centred(520, 276), margin=24)
        kit.text(box.top(28, 6), "Export", TEXT, 20, True)
        kit.text(box.top(20, 14), "The board as you see it, into your folder of pictures.", MUTED)
        button(kit, box.bottom(36).left(100), "Cancel", self.window.close, hotkey="back")
        if self._job:
            kit.text(box.top(40), "Drawing…", TEXT, 14)
            bar(kit, box.top(6), self._done, ACCENT)
            return
        row = box.top(36, 12)
        button(kit, row.right(120), "Save a PNG", partial(self._start, ".png"))
        kit.text(row, "This moment", TEXT, 14)
        row = box.top(36)
        button(kit, row.right(120), "Save a GIF", partial(self._start, ".gif") if self._most else None)
        kit.text(row.left(64), "The last", TEXT, 14)
        set_to = partial(setattr, self, "impulses")
        stepper(kit, row.left(84, 10).inset(0, 4), "Impulses", self.impulses, (1, self._most), set_to)
        kit.text(row, "impulses, up to here", TEXT, 14)

    def _start(self, suffix: str) -> None:
        viewer, pane = self._viewer, self._viewer.desk.pane
        folder = made(platformdirs.user_pictures_path() / "Hyperspeed")
        title, picture = slug(viewer.scene.scenario.title), viewer.shown.after
        moment = f"turn-{picture.turn}-impulse-{picture.impulse}"
        path = folder / f"{title}-{moment}-{datetime.now():%Y%m%d-%H%M%S}{suffix}"
        shot = Shot(
            viewer.time, self.impulses, viewer.side, None if pane.following else pane.camera, pane.rect.width
        )
        filming = Filming(viewer.record.film, shot, path)
        self._job = filming, filming.work()
