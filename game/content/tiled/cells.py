"""Checks a tile layer's data before pytmx unpacks it, as pytmx takes any number of cells of any size."""

import base64
import re
import zlib
from xml.etree.ElementTree import Element

from game.content.tiled.grid import Grid
from game.content.tiled.markup import Node

_SETTING = "in Tiled, set Map > Map Properties > Tile Layer Format to CSV"
_WINDOWS = {"zlib": zlib.MAX_WBITS, "gzip": zlib.MAX_WBITS + 16}
_NOT_CSV = re.compile(r"[^0-9,\s]|\d\s+\d|\d{11}|,\s*,|^,|,$", re.ASCII)


def checked_cells(layer: Node, grid: Grid) -> Element:
    """The layer's `<data>`, uncompressed, and with exactly a cell for each hex."""
    data = layer.child("data")
    if data is None:
        raise layer.fault("it has no <data>")
    if (layer.whole("width", grid.columns), layer.whole("height", grid.rows)) != (grid.columns, grid.rows):
        raise layer.fault("its size is not the map's; in Tiled, use Map > Resize Map")
    encoding, wanted = data.word("encoding", ("xml", "csv", "base64")), grid.columns * grid.rows
    text = (data.element.text or "").strip()
    if encoding == "base64":
        packed = _unpacked(data, text, 4 * wanted)
        count, text = len(packed) / 4, base64.b64encode(packed).decode()
    else:
        if encoding == "xml":
            encoding, text = "csv", ",".join(tile.get("gid", "0") for tile in data.element.iterfind("tile"))
        if stray := _NOT_CSV.search(text):
            raise data.fault(f"cell {text.count(',', 0, stray.end()) + 1} is not a tile's number")
        count = text.count(",") + 1 if text else 0
    if count != wanted:
        amount = "few" if count < wanted else "many"
        raise data.fault(f"too {amount} cells for a map of {grid.columns} × {grid.rows}")
    clean = Element("data", encoding=encoding)
    clean.text = text
    return clean


def _unpacked(data: Node, text: str, size: int) -> bytes:
    """The bytes of base64 data. Decompression stops just past `size`."""
    compression = data.text("compression", "")
    if compression and compression not in _WINDOWS:
        name = "Zstandard (zstd)" if compression == "zstd" else f"{compression!r:.80}"
        raise data.fault(f"{name} compression cannot be read; {_SETTING} or Base64 (zlib compressed)")
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
        if not compression:
            return packed
        stream = zlib.decompressobj(_WINDOWS[compression])
        cells = stream.decompress(packed, size + 1)
    except (ValueError, zlib.error) as error:
        raise data.fault(f"damaged: {error}") from None
    if len(cells) <= size and not stream.eof:
        raise data.fault("damaged: it stops short")
    return cells
