"""Tells this copy of the game from any other that might play a battle differently."""

from functools import cache
from pathlib import Path

from game import __version__
from game.content.code_hashing import code_digest

_GAME = Path(__file__).resolve().parents[1]
_DISPLAY_ONLY = ("cli", "ui")


@cache
def engine_version() -> str:
    """The version, and a hash of the code as it was when this process first asked."""
    paths = (path for path in _GAME.rglob("*.py") if path.relative_to(_GAME).parts[0] not in _DISPLAY_ONLY)
    return f"{__version__}+{code_digest(paths)[:12]}"
