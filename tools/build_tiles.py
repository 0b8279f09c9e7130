"""Paints the bundled tilesets into maps/tiles. Needs pillow. Run: python tools/build_tiles.py"""

from collections.abc import Callable
from functools import partial
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

import numpy as np
from numpy.random import Generator, default_rng
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from game.content.bundled import MAPS

Floats = NDArray[np.float64]
Size = tuple[int, int]
Painter = Callable[[Generator, Size], Image.Image]

HEX = (128, 110)
FINE = 3
"""Tiles are painted this many times too large, then shrunk, which smooths their edges."""
LIGHT = np.array([-0.55, -0.55, 0.63])
RADIUS_KM = {"moon": 500, "planet": 6371}


def noise(dice: Generator, size: Size, coarsest: int, octaves: int = 4) -> Floats:
    """Clouds with a mean of 0 and a deviation of 1."""
    total = np.zeros(size[::-1])
    for octave in range(octaves):
        cells = coarsest << octave
        grain = Image.fromarray(dice.normal(size=(cells, cells)).astype(np.float32))
        total += np.asarray(grain.resize(size, Image.Resampling.BICUBIC)) * 0.55**octave
    return (total - total.mean()) / total.std()


def plane(size: Size) -> tuple[Floats, Floats]:
    """Each pixel's x and y, from -1 to 1 across the shorter side."""
    y, x = np.indices(size[::-1]) + 0.5
    return (2 * x - size[0]) / min(size), (2 * y - size[1]) / min(size)


def to_edge(size: Size) -> Floats:
    """How far out each pixel is: 0 in the middle of the hex and 1 on its edge."""
    x, y = np.abs(plane(size))
    return np.maximum(y, x * 0.866 + y / 2)


def picture(colour: Floats, alpha: Floats) -> Image.Image:
    return Image.fromarray(np.dstack([colour, 255 * alpha]).clip(0, 255).astype(np.uint8))


def blend(first: tuple[int, ...], second: tuple[int, ...], share: Floats) -> Floats:
    return np.array(first) + (np.array(second) - first) * share.clip(0, 1)[..., None]


def sunlight(x: Floats, y: Floats, relief: Floats) -> Floats:
    """How brightly each point of a unit ball with this relief is lit."""
    down, across = np.gradient(relief * len(relief))
    normal = np.dstack([x - across, y - down, np.sqrt((1 - x * x - y * y).clip(0))])
    normal /= np.linalg.norm(normal, axis=2, keepdims=True)
    return (0.16 + 0.95 * (normal @ LIGHT).clip(0))[..., None]


def rock(dice: Generator, width: int) -> Image.Image:
    size = (width, width)
    x, y = plane(size)
    faces = np.linspace(0, 2 * np.pi, 8, endpoint=False) + dice.uniform(0, 0.7, 8)
    reach = sum(((x * np.cos(a) + y * np.sin(a)).clip(0) / dice.uniform(0.6, 0.95)) ** 10 for a in faces)
    edge = reach**0.1
    grain = noise(dice, size, 4, 3)
    stone = blend((150, 140, 132), (178, 148, 116), dice.uniform() + 0.15 * grain)
    swell = 0.9 * edge / np.maximum(np.hypot(x, y), 1e-6)
    return picture(stone * sunlight(x * swell, y * swell, 0.014 * grain), 1.0 * (edge < 1))


def asteroids(dice: Generator, size: Size) -> Image.Image:
    tile = Image.new("RGBA", size)
    placed: list[tuple[Floats, float]] = []
    for radius in FINE * np.array([21, 15, 12, 10, 8, 7, 5, 5, 4, 3, 3, 2, 2, 2]) * dice.uniform(0.8, 1.1):
        for spot in dice.uniform(-60 * FINE, 60 * FINE, (60, 2)):
            inside = np.hypot(*spot) + radius < 54 * FINE
            if inside and all(np.hypot(*(spot - other)) > radius + room for other, room in placed):
                placed.append((spot, radius + FINE))
                left, top = (spot + np.array(size) / 2 - radius).astype(int)
                tile.alpha_composite(rock(dice, int(2 * radius)), (left, top))
                break
    return tile


def nebula(warmth: float, dice: Generator, size: Size) -> Image.Image:
    """A puff that fades out at its neighbours' middles, so that a field of them has no seams."""
    fade = np.cos(np.hypot(*plane(size)).clip(0, 1) * np.pi / 2) ** 2
    wisps = np.exp(-2 * noise(dice, size, 3, 3) ** 2)
    colour = blend((62, 84, 214), (214, 98, 204), warmth + 0.06 * noise(dice, size, 3, 2))
    density = 0.33 + 0.13 * warmth + 0.03 * noise(dice, size, 4, 3) + 0.04 * wisps
    return picture(colour + 8 * wisps[..., None], fade * density)


def glowing(marks: Image.Image, colour: tuple[int, int, int], ground: Floats | float = 0) -> Image.Image:
    halo = np.asarray(marks.filter(ImageFilter.GaussianBlur(3 * FINE)))
    alpha = (np.asarray(marks) / 255 + halo / 400 + ground).clip(0, 1)
    return picture(blend(colour, (255, 255, 255), alpha**3 * 0.5), alpha)


def busy(dice: Generator, size: Size) -> Image.Image:
    """Running lights with dotted wakes."""
    marks = Image.new("L", size)
    pen = ImageDraw.Draw(marks)
    heading = np.exp(1j * dice.uniform(0, 2 * np.pi))
    for lane, way in ((-27, 1), (0, -1), (27, 1)):
        nose = dice.uniform(14, 34)
        for back in range(7):
            spot = complex(*size) / 2 + FINE * heading * complex(way * (nose - 9 * back), lane)
            pen.circle((spot.real, spot.imag), FINE * (1.8 if back else 3.4), 235 - 24 * back)
    return glowing(marks, (255, 190, 96), 0.07 * (to_edge(size) < 0.97))


def jump_point(dice: Generator, size: Size) -> Image.Image:
    """A broken ring on a tinted hex."""
    marks = Image.new("L", size)
    pen = ImageDraw.Draw(marks)
    middle, turn = np.array(size * 2) / 2, dice.uniform(0, 120)
    for radius, sweep, light in ((30, 84, 150), (17, 60, 100)):
        box = list(middle + FINE * radius * np.array([-1, -1, 1, 1]))
        for start in turn + 3 * radius + np.array([0, 120, 240]):
            pen.arc(box, start, start + sweep, light, 2 * FINE)
    edge = to_edge(size)
    return glowing(marks, (70, 226, 208), (edge < 0.97) * (0.08 + 0.1 * edge**6))


def moon(dice: Generator, size: Size) -> Image.Image:
    x, y = np.array(plane(size)) / 0.97
    depth = np.sqrt((1 - x * x - y * y).clip(0))
    relief = 0.0012 * noise(dice, size, 10)
    for spot in dice.normal(size=(70, 3)):
        cx, cy, cz = spot / np.linalg.norm(spot)
        radius = 0.04 + 0.2 * dice.uniform() ** 3
        away = np.sqrt((x - cx) ** 2 + (y - cy) ** 2 + (depth - abs(cz)) ** 2) / radius
        relief += radius * (0.025 * np.exp(-30 * (away - 1) ** 2) - 0.07 * (1 - away**3).clip(0))
    dust = blend((150, 152, 162), (226, 223, 216), 0.7 + 0.3 * noise(dice, size, 4))
    return picture(dust * sunlight(x, y, relief), 1.0 * (np.hypot(x, y) < 1))


def planet(dark: tuple[int, ...], pale: tuple[int, ...], dice: Generator, size: Size) -> Image.Image:
    """A banded ball with a rim of air."""
    x, y = np.array(plane(size)) / 0.92
    out = np.hypot(x, y)
    latitude = y + 0.25 * x - 0.2 * np.sqrt((1 - out**2).clip(0)) + 0.025 * noise(dice, size, 6)
    bands = 0.5 + 0.3 * np.sin(11 * latitude + dice.uniform(0, 6)) + 0.2 * np.sin(27 * latitude)
    ground = blend(dark, pale, bands) * sunlight(x, y, 0 * x)
    air = np.exp(-abs(out - 1) * 40) * (0.5 - 0.3 * (x + y)).clip(0.1, 1)
    colour = np.where((out < 1)[..., None], ground + air[..., None] * pale * 0.5, pale)
    return picture(colour, np.where(out < 1, 1, air * ((1.08 - out) / 0.08).clip(0)))


def build(name: str, size: Size, columns: int, tiles: list[tuple[str, Painter]], centred: bool) -> None:
    """Write a sheet and its tileset. A `centred` tile overhangs its hex equally on all sides."""
    width, height = size
    sheet = Image.new("RGBA", (width * columns, height * len(tiles) // columns))
    facts = {"tilewidth": width, "tileheight": height, "tilecount": len(tiles), "columns": columns}
    tileset = Element("tileset", {"version": "1.8", "name": name} | {k: str(v) for k, v in facts.items()})
    if centred:
        SubElement(tileset, "tileoffset", x=str((HEX[0] - width) // 2), y=str((height - HEX[1]) // 2))
    SubElement(tileset, "image", source=f"{name}.png", width=str(sheet.width), height=str(sheet.height))
    for number, (kind, paint) in enumerate(tiles):
        large = paint(default_rng([number, width]), (width * FINE, height * FINE))
        sheet.paste(large.reduce(FINE), (number % columns * width, number // columns * height))
        tile = SubElement(tileset, "tile", id=str(number), type=kind)
        if kind in RADIUS_KM:
            properties = SubElement(tile, "properties")
            SubElement(properties, "property", name="radius_km", type="float", value=str(RADIUS_KM[kind]))
    pixels = np.array(sheet)
    pixels[..., :3] &= 0xFC  # Too fine to see, and it makes the file much smaller.
    pixels[pixels[..., 3] == 0] = 0
    Image.fromarray(pixels).save(MAPS / "tiles" / f"{name}.png", optimize=True)
    indent(tileset, " ")
    ElementTree(tileset).write(MAPS / "tiles" / f"{name}.tsx", "UTF-8", xml_declaration=True)


def main() -> None:
    bodies: list[tuple[str, Painter]] = [
        ("moon", moon),
        ("moon", moon),
        ("planet", partial(planet, (28, 84, 150), (170, 220, 236))),
        ("planet", partial(planet, (150, 74, 44), (240, 208, 160))),
    ]
    fields = [("asteroids", asteroids)] * 8 + [("busy", busy)] * 4 + [("jump-point", jump_point)] * 4
    build("terrain", HEX, 4, [*fields, *bodies], centred=True)
    puffs: list[tuple[str, Painter]] = [("nebula", partial(nebula, step / 5)) for step in range(6)]
    build("nebula", (216, 216), 3, puffs, centred=True)
    build("bodies", (320, 320), 2, bodies, centred=False)


if __name__ == "__main__":
    main()
