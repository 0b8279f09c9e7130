"""Settings: the scale, the sound and the hotkeys."""

from functools import partial

from game.ui.app.display import display
from game.ui.app.screen import Screen
from game.ui.app.sound import Sound
from game.ui.app.window import Window
from game.ui.controls.box import GuiBox
from game.ui.controls.gui import Gui
from game.ui.controls.hotkeys import HOTKEYS, key_label
from game.ui.controls.widgets import button, checkbox, dialog_card, heading, slider
from game.ui.drawing.colours import MUTED
from game.ui.drawing.theme import largest_scale

_SCALES = (None, 0.8, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0)


class SettingsScreen(Screen):
    modal = True

    def __init__(self, window: Window) -> None:
        self.window = window
        self._rebinding = ""

    def key(self, name: str) -> bool:
        hotkey, self._rebinding = self._rebinding, ""
        if hotkey and name:
            self.window.change_settings(self.window.settings.rebound(hotkey, name))
        return bool(hotkey)

    def draw(self, gui: Gui) -> None:
        settings, box = self.window.settings, dialog_card(gui, "Settings", (900, 580), 12)
        cells = self._labelled(gui, box, "Scale").left(600).columns(len(_SCALES), 3)
        for scale, cell in zip(_SCALES, cells, strict=True):
            fits = (scale or 0) <= largest_scale(display().size)
            label, choose = f"{scale:.0%}" if scale else "Auto", partial(self._set, "scale", scale)
            tip = "" if fits else "The window is too small for this"
            button(gui, cell, label, choose if fits else None, on=scale == settings.scale, tip=tip, size=12)
        row = self._labelled(gui, box, "Sound")
        slider(gui, row.left(300, 12), "Sound", settings.volume, 10, self._set_volume)
        gui.text(row, f"{settings.volume * 10}%" if settings.volume else "Off")
        row = self._labelled(gui, box, "Window")
        checkbox(gui, row.left(140), "Full screen", settings.fullscreen, partial(self._set, "fullscreen"))
        checkbox(gui, row.left(140), "Live odds", settings.odds, partial(self._set, "odds"))
        foot = box.bottom(36, 8)
        button(gui, foot.right(110), "Done", self.window.close, primary=True, hotkey="back")
        button(
            gui, foot.left(150), "Standard keys", partial(self._set, "keys", {}) if settings.keys else None
        )
        heading(gui, box, "Hotkeys", "Click one, then press its new key")
        columns, each = box.columns(3, 28), -(-len(HOTKEYS) // 3)
        for place, (hotkey, (label, _)) in enumerate(HOTKEYS.items()):
            row, waiting = columns[place // each].top(28, 5), hotkey == self._rebinding
            key = "Press a key" if waiting else key_label(gui.keys[hotkey])
            rebind = partial(setattr, self, "_rebinding", "" if waiting else hotkey)
            button(gui, row.right(96), key, rebind, on=waiting, name=f"key {hotkey}", size=12)
            gui.text(row, label)

    def _labelled(self, gui: Gui, box: GuiBox, label: str) -> GuiBox:
        row = box.top(30, 10)
        gui.text(row.left(90), label, MUTED, 14)
        return row

    def _set(self, key: str, value: object) -> None:
        self.window.change_settings(self.window.settings.model_copy(update={key: value}))

    def _set_volume(self, volume: int) -> None:
        if volume != self.window.settings.volume:
            self._set("volume", volume)
            self.window.sound.play(Sound.READY)
