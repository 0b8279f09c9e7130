"""Tells this copy of the game from any other that might play a battle differently."""

from functools import cache
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path

_GAME = Path(__file__).resolve().parents[1]
_PACKAGES = ("core", "definitions", "jump", "battle", "captains")
"""All the code that decides how a loaded scenario goes."""


@cache
def engine_version() -> str:
    """The version, and a hash of that code, which is the same whatever its line endings."""
    paths = (path for package in _PACKAGES for path in (_GAME / package).rglob("*.py"))
    code = "\0".join(sorted(path.read_text("utf-8") for path in paths if not path.name.startswith(".")))
    return f"{version('hyperspeed')}+{sha256(code.encode()).hexdigest()[:12]}"
