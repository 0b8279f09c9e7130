"""The board as a picture, with each hex lit by how much happened in it."""

import base64
import io
from functools import lru_cache

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.image import imsave

from game.core.lanes import Ints
from game.definitions.board import Board, Terrain
from game.lab.report.charts import colours
from game.lab.report.collector import findings_on
from game.lab.stats.scores import Score

_SPACE = "#0d1424"
_TERRAIN = {
    Terrain.BUSY: "#1a2a33",
    Terrain.NEBULA: "#2b2047",
    Terrain.ASTEROIDS: "#3b352d",
    Terrain.JUMP_POINT: "#1c6650",
    Terrain.BODY: "#7d8798",
}
_PIXELS = 1000


def terrain_on(board: Board) -> list[tuple[str, str]]:
    """The names and colours of what the board has, for a legend."""
    present = int(np.bitwise_or.reduce(np.array(board.terrain, int), axis=None))
    names = {kind: str(kind.name).lower().replace("_", " ") for kind in _TERRAIN if kind & present}
    return [(name, _TERRAIN[kind]) for kind, name in names.items()]


def heat_map(score: Score, topic: str) -> str:
    """A `data:` address. Brightness is the square root of a hex's share of the busiest one's count."""
    board, sides = score.variant.scenario.board, score.variant.sides
    terrain = np.array(board.terrain or 0) + np.zeros((board.rows, board.columns), int)
    paint = np.zeros((board.rows, board.columns, 3)) + to_rgb(_SPACE)
    for kind, colour in _TERRAIN.items():
        paint[terrain & kind > 0] = to_rgb(colour)
    counts = np.zeros((len(sides), board.rows, board.columns))
    for side in range(len(sides)):
        for (column, row), amount in findings_on(score.findings, topic, side).items():
            counts[side, row, column] = amount
    for glow, colour in zip(np.sqrt(counts / max(counts.max(), 1))[..., None], colours(sides), strict=True):
        light = np.minimum(glow * 1.5, 1) * to_rgb(colour) + 0.45 * glow**3
        paint = 1 - (1 - paint) * (1 - np.minimum(light, 1))
    column, row = _hex_under_each_pixel(board)
    inside = (column >= 0) & (column < board.columns) & (row >= 0) & (row < board.rows)
    image = (paint * 255).astype(np.uint8)[row * inside, column * inside]
    image[~inside] = np.array(to_rgb(_SPACE)) * 255
    imsave(png := io.BytesIO(), image, format="png", metadata={"Software": "hyperspeed"})
    return f"data:image/png;base64,{base64.b64encode(png.getvalue()).decode()}"


@lru_cache(maxsize=1)
def _hex_under_each_pixel(board: Board) -> tuple[Ints, Ints]:
    """Lengths are in hexes, centre to centre. `along` is the axis on which lines of hexes are staggered."""
    flat, pitch = board.stagger_axis == "x", np.sqrt(3) / 2
    lines, length = (board.columns, board.rows) if flat else (board.rows, board.columns)
    pixel = max((lines + 1) * pitch, length + 1.5) / _PIXELS
    along, across = np.meshgrid(np.arange(-1, lines, pixel / pitch), np.arange(-1, length + 0.5, pixel))
    across = across - along / 2 - (board.stagger_index == "even") / 2
    q, r = (along, across) if flat else (across.T, along.T)
    whole_q, whole_r = np.floor(q).astype(np.int32), np.floor(r).astype(np.int32)
    gaps = [(q - whole_q - more_q, r - whole_r - more_r) for more_q in (0, 1) for more_r in (0, 1)]
    nearest = np.argmin([dq * dq + dq * dr + dr * dr for dq, dr in gaps], axis=0)
    return board.to_hex(whole_q + nearest // 2, whole_r + nearest % 2)
