"""Loads a battle's board, and its scenery, from a Tiled map."""

import contextlib
import os
from pathlib import Path

from game.content.boards.drawing import map_scenery, plain_scenery
from game.content.boards.terrain import make_board
from game.content.bundled import MAPS, bundled
from game.content.files import as_text, locate, on_disk, with_slashes
from game.content.scenery import Scenery
from game.content.tiled.reader import read_map
from game.core.problems import BadInput
from game.definitions.board import Board


def bundled_maps() -> dict[str, Path]:
    return bundled(MAPS, ".tmx")


def load_board(name: str, beside: Path) -> Board:
    """The board of a bundled map, or of a .tmx file at a path from the folder `beside`."""
    path = locate(on_disk(name), bundled_maps(), beside, "map")
    return make_board(read_map(path), map_name(path))


def map_name(path: Path) -> str:
    """What a record calls a map. Records are shared, so it names neither the account nor the installation."""
    path, home = path.parent.resolve() / path.name, _home()
    for name, known in _every_bundled_map().items():
        if path == known:
            return name
    return as_text("~" / path.relative_to(home) if path.is_relative_to(home) else path)


def _home() -> Path:
    return Path(os.path.expanduser("~")).resolve()  # noqa: PTH111 - Path.home() raises if there is none.


def _every_bundled_map() -> dict[str, Path]:
    return {path.relative_to(MAPS).with_suffix("").as_posix(): path for path in MAPS.rglob("*.tmx")}


def load_scenery(board: Board) -> Scenery:
    """How to draw a board: from its map, or with the bundled tiles if that is gone or has changed."""
    name = with_slashes(on_disk(board.name).strip())
    # A record from a stranger must not make Windows log in to a network share.
    if board.terrain and not name.startswith(("//", "/??/")):
        with contextlib.suppress(BadInput):
            hexmap = read_map(locate(name.removeprefix("~/"), _every_bundled_map(), _home(), "map"))
            if make_board(hexmap, board.name).model_dump() == board.model_dump():
                return map_scenery(hexmap, board)
    return plain_scenery(board)
