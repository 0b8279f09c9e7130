"""Checks a tile layer's data for pytmx, which would unpack any amount, and cannot read the XML form."""

import base64
import re
import zlib
from xml.etree.ElementTree import Element

from game.content.tiled.xml_files import Node, Number

MAX_GID = (1 << 32) - 1
_SETTING = "in Tiled, set Map > Map Properties > Tile Layer Format to CSV"
_WINDOWS = {"zlib": zlib.MAX_WBITS, "gzip": zlib.MAX_WBITS + 16}
_ODD_CELL = re.compile(r",(?!\s*[0-3]?\d{1,9}\s*,)([^,]*)(?=,)", re.ASCII)
"""Any cell but a number below 4,000,000,000."""


def checked_cells(layer: Node, columns: int, rows: int) -> Element:
    """The layer's `<data>`, uncompressed, and with exactly a cell for each hex."""
    if (data := layer.child("data")) is None:
        raise layer.error("it has no <data>")
    size = layer.attributes({"width": Number(columns, 0), "height": Number(rows, 0)})
    if size != {"width": columns, "height": rows}:
        raise layer.error("its size is not the map's; in Tiled, use Map > Resize Map")
    encoding, wanted = data.attributes({"encoding": ("xml", "csv", "base64")})["encoding"], columns * rows
    text = (data.element.text or "").strip()
    if encoding == "base64":
        packed = _unpacked(data, text, 4 * wanted)
        count, text = len(packed) / 4, base64.b64encode(packed).decode()
    else:
        if encoding == "xml":
            encoding, text = "csv", ",".join(tile.get("gid", "0") for tile in data.element.iterfind("tile"))
        for cell in _ODD_CELL.finditer(f",{text}," if text else ""):
            if not re.fullmatch(r"\s*\d{10}\s*", cell[1], re.ASCII):
                raise data.error(f"cell {text.count(',', 0, cell.start()) + 1} is not a tile's number")
            if int(cell[1]) > MAX_GID:
                raise layer.error(f"{int(cell[1])} is too large for a tile's number")
        count = text.count(",") + 1 if text else 0
    if count != wanted:
        raise data.error(f"too {'few' if count < wanted else 'many'} cells for a map of {columns} × {rows}")
    clean = Element("data", encoding=encoding)
    clean.text = text
    return clean


def _unpacked(data: Node, text: str, size: int) -> bytes:
    """The bytes of base64 data. Decompression stops just past `size`."""
    compression = data.element.get("compression", "")
    if compression and compression not in _WINDOWS:
        name = "Zstandard (zstd)" if compression == "zstd" else f"{compression!r:.80}"
        raise data.error(f"{name} compression cannot be read; {_SETTING} or Base64 (zlib compressed)")
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
        if not compression:
            return packed
        stream = zlib.decompressobj(_WINDOWS[compression])
        cells = stream.decompress(packed, size + 1)
    except (ValueError, zlib.error) as error:
        raise data.error(f"damaged: {error}") from None
    if len(cells) <= size and not stream.eof:
        raise data.error("damaged: it stops short")
    return cells
