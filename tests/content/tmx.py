"""Writes small Tiled maps for tests."""

import base64
import gzip
import struct
import zlib

import pygame

from game.content.maps import load_board

KINDS = ["asteroids", "nebula", "busy", "jump-point", "moon", "planet"]
ASTEROIDS, NEBULA, BUSY, JUMP_POINT, MOON, PLANET, PLAIN = range(1, 8)
COLUMNS, ROWS = 9, 8
STAGGERS = [(axis, index) for axis in "xy" for index in ("odd", "even")]
FORMATS = ["csv", "xml", "base64", "zlib", "gzip"]


def tileset(tiles=None, head='firstgid="1"', inside=""):
    if tiles is None:
        tiles = "".join(f'<tile id="{number}" type="{kind}"/>' for number, kind in enumerate(KINDS))
    return (
        f'<tileset {head} name="test" tilewidth="40" tileheight="40" margin="3" spacing="2" tilecount="8" '
        f'columns="4">{inside}<image source="sheet.png" width="172" height="88"/>{tiles}</tileset>'
    )


def paint_sheet(folder):
    """Eight tiles, each a disc of its own colour with marks that show how it is flipped and turned."""
    sheet = pygame.Surface((172, 88), pygame.SRCALPHA)
    for number in range(8):
        x, y = 23 + number % 4 * 42, 23 + number // 4 * 42
        pygame.draw.circle(sheet, (30 * number, 250 - 30 * number, 90), (x, y), 18)
        sheet.fill("white", (x - 3, y - 16, 8, 14))
        sheet.fill("black", (x + 5, y - 3, 10, 10))
    folder.mkdir(exist_ok=True)
    pygame.image.save(sheet, folder / "sheet.png")


def data(gids, form="csv"):
    if form == "csv":
        return f'<data encoding="csv">\n{",".join(map(str, gids))}\n</data>'
    if form == "xml":
        return "<data>" + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in gids) + "</data>"
    packed = struct.pack(f"<{len(gids)}L", *gids)
    packed = {"zlib": zlib.compress, "gzip": lambda raw: gzip.compress(raw, mtime=0)}.get(form, bytes)(packed)
    compression = "" if form == "base64" else f' compression="{form}"'
    return f'<data encoding="base64"{compression}>\n   {base64.b64encode(packed).decode()}\n  </data>'


def layer(cells, form="csv", head=""):
    gids = [cells.get((column, row), 0) for row in range(ROWS) for column in range(COLUMNS)]
    return f'<layer name="ground" width="{COLUMNS}" height="{ROWS}" {head}>{data(gids, form)}</layer>'


def objects(*things, head=""):
    return f'<objectgroup name="things" {head}>{"".join(things)}</objectgroup>'


def properties(**values):
    entries = "".join(f'<property name="{name}" value="{value}"/>' for name, value in values.items())
    return f"<properties>{entries}</properties>"


def text(body, tilesets=None, **changes):
    """By default, hex (c, r) has its middle at x = 20 + 30c, y = 20 + 40r, and 20 lower in odd columns."""
    settings = {"orientation": "hexagonal", "width": COLUMNS, "height": ROWS, "tilewidth": 40}
    settings |= {"tileheight": 40, "hexsidelength": 20, "staggeraxis": "x", "staggerindex": "odd"} | changes
    head = " ".join(f'{key}="{value}"' for key, value in settings.items())
    return f'<map version="1.8" {head}>{tileset() if tilesets is None else tilesets}{body}</map>'


def load(folder, body, tilesets=None, **changes):
    return load_text(folder, text(body, tilesets, **changes))


def load_text(folder, content):
    if not (folder / "sheet.png").exists():
        paint_sheet(folder)
    (folder / "map.tmx").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_board("map.tmx", folder)


def marked(board):
    """The terrain of each hex that has any."""
    rows = enumerate(board.terrain)
    return {(column, row): cell for row, cells in rows for column, cell in enumerate(cells) if cell}
