"""The player's settings, kept in their configuration folder."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import platformdirs
from pydantic import ConfigDict, Field

from game.content import writing
from game.definitions.base import Flag, Line, Model
from game.definitions.checking import checked
from game.records.files import Format
from game.records.folders import ensure_folder
from game.ui.controls.hotkeys import HOTKEYS


class UserSettings(Model):
    model_config = ConfigDict(extra="ignore")

    scale: Annotated[float, Field(ge=0.5, le=4)] | None = None
    """None to suit the window."""
    volume: Annotated[int, Field(strict=True, ge=0, le=10)] = 7
    fullscreen: Flag = False
    odds: Flag = True
    keys: dict[str, Line] = Field({}, max_length=200)
    """Those that the player has changed."""

    @property
    def bindings(self) -> dict[str, str]:
        return {hotkey: self.keys.get(hotkey, key) for hotkey, (_, key) in HOTKEYS.items()}

    def rebound(self, hotkey: str, key: str) -> "UserSettings":
        """A hotkey that had that key gets this one's old key."""
        bindings = self.bindings
        swapped = {other: bindings[hotkey] for other, its in bindings.items() if its == key}
        return self.model_copy(update={"keys": self.keys | swapped | {hotkey: key}})


_FILE = Format("settings", lambda body, source: checked(UserSettings, body, source))


def settings_path() -> Path:
    return platformdirs.user_config_path("hyperspeed", appauthor=False) / "settings.json"


def load_settings() -> UserSettings:
    return _FILE.read_alone(settings_path()) if settings_path().exists() else UserSettings()


def save_settings(settings: UserSettings) -> None:
    ensure_folder(settings_path().parent)
    anything = replace(_FILE.kind, start=b"")  # However damaged the old file is, it becomes the backup.
    writing.write(settings_path(), _FILE.wrap(settings.model_dump_json().encode()), anything)
