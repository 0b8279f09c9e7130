"""Loads a battle's board, and its scenery, from a Tiled map."""

import contextlib
from pathlib import Path

from game.content.boards.drawing import map_scenery, plain_scenery
from game.content.boards.terrain import make_board
from game.content.bundled import MAPS, bundled
from game.content.files import as_text, locate, on_disk
from game.content.scenery import Scenery
from game.content.tiled.reader import read_map
from game.core.problems import BadInput
from game.definitions.board import Board


def bundled_maps() -> dict[str, Path]:
    return bundled(MAPS, ".tmx")


def load_board(name: str, beside: Path) -> Board:
    """The board of a bundled map, or of a .tmx file at a path from the folder `beside`."""
    known = bundled_maps()
    path = locate(on_disk(name), known, beside, "map")
    return make_board(
        read_map(path), path.stem if path in known.values() else as_text(path.parent.resolve() / path.name)
    )


def load_scenery(board: Board) -> Scenery:
    """How to draw a board: from its map, or with the bundled tiles if that is gone or has changed."""
    if board.terrain:
        with contextlib.suppress(BadInput):
            hexmap = read_map(locate(on_disk(board.name), bundled_maps(), Path(), "map"))
            if make_board(hexmap, board.name).model_dump() == board.model_dump():
                return map_scenery(hexmap, board)
    return plain_scenery(board)
