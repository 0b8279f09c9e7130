"""Settings: the scale, the sound and the hotkeys."""

from functools import partial

from game.ui.box import Box
from game.ui.display import display
from game.ui.keys import HOTKEYS, key_label
from game.ui.kit import Kit
from game.ui.screen import Screen
from game.ui.sound import Cue
from game.ui.theme import MUTED, TEXT, largest_scale
from game.ui.widgets import button, card, heading, slider, tick
from game.ui.window import Window

_SCALES = (None, 0.8, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0)


class Options(Screen):
    modal = True

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._rebinding = ""

    def key(self, name: str) -> bool:
        hotkey, self._rebinding = self._rebinding, ""
        if hotkey and name:
            self.window.change_settings(self.window.settings.rebound(hotkey, name))
        return bool(hotkey)

    def draw(self, kit: Kit) -> None:
        settings, box = self.window.settings, card(kit, kit.whole.centred(900, 580), margin=24)
        kit.text(box.top(28, 12), "Settings", TEXT, 20, True)
        cells = self._labelled(kit, box, "Scale").left(600).columns(len(_SCALES), 3)
        for scale, cell in zip(_SCALES, cells, strict=True):
            fits = (scale or 0) <= largest_scale(display().size)
            label, choose = f"{scale:.0%}" if scale else "Auto", partial(self._set, "scale", scale)
            tip = "" if fits else "The window is too small for this"
            button(kit, cell, label, choose if fits else None, on=scale == settings.scale, tip=tip, size=12)
        row = self._labelled(kit, box, "Sound")
        slider(kit, row.left(300, 12), "Sound", settings.volume, 10, self._set_volume)
        kit.text(row, f"{settings.volume * 10}%" if settings.volume else "Off")
        row = self._labelled(kit, box, "Window")
        tick(kit, row.left(140), "Full screen", settings.fullscreen, partial(self._set, "fullscreen"))
        tick(kit, row.left(140), "Live odds", settings.odds, partial(self._set, "odds"))
        foot = box.bottom(36, 8)
        button(kit, foot.right(110), "Done", self.window.close, primary=True, hotkey="back")
        button(
            kit, foot.left(150), "Standard keys", partial(self._set, "keys", {}) if settings.keys else None
        )
        heading(kit, box, "Hotkeys", "Click one, then press its new key")
        columns, each = box.columns(3, 28), -(-len(HOTKEYS) // 3)
        for place, (hotkey, (label, _)) in enumerate(HOTKEYS.items()):
            row, waiting = columns[place // each].top(28, 5), hotkey == self._rebinding
            key = "Press a key" if waiting else key_label(kit.keys[hotkey])
            rebind = partial(setattr, self, "_rebinding", "" if waiting else hotkey)
            button(kit, row.right(96), key, rebind, on=waiting, name=f"key {hotkey}", size=12)
            kit.text(row, label)

    def _labelled(self, kit: Kit, box: Box, label: str) -> Box:
        row = box.top(30, 10)
        kit.text(row.left(90), label, MUTED, 14)
        return row

    def _set(self, key: str, value: object) -> None:
        self.window.change_settings(self.window.settings.model_copy(update={key: value}))

    def _set_volume(self, volume: int) -> None:
        if volume != self.window.settings.volume:
            self._set("volume", volume)
            self.window.speaker.play(Cue.READY)
