"""Where the game's own assets and maps are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries them inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"


def bundled(folder: Path, suffix: str) -> dict[str, Path]:
    """The bundled files of one kind, by name."""
    return {path.stem: path for path in sorted(folder.glob(f"*{suffix}"))}
