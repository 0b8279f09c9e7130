"""Positions agree with Tiled's own rendering, and its own files are read. Skipped without Tiled."""

import os
import shutil
import subprocess
from itertools import product

import numpy as np
import pygame
import pytest

from game.content.maps import load_board, load_scenery
from game.content.tiled.reader import read_map
from game.core.problems import BadInput
from tests.content import tmx
from tests.content.tmx import layer, objects, properties

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled's tmxrasterizer")

STAMP = (
    '<template><tileset firstgid="5" source="set.tsx"/><object gid="6" width="50" height="70"/></template>'
)


def run(folder, *command):
    """With none of the user's own settings."""
    apart = {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "DATA", "CACHE")}
    environment = os.environ | apart | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, cwd=folder, check=True, capture_output=True, env=environment)


def saved_by_tiled(folder, *flags):
    run(folder, "tiled", *flags, "--export-map", "tmx", "map.tmx", "saved.tmx")
    return load_board("saved.tmx", folder)


def rendered_by_tiled(folder):
    saved_by_tiled(folder, "--detach-templates")  # tmxrasterizer 1.8 cannot read templates.
    run(folder, "tmxrasterizer", "saved.tmx", "tiled.png")
    return pygame.image.load(folder / "tiled.png")


def rendered_by_us(scenery, grid, size):
    canvas = pygame.Surface(size)
    canvas.fill("grey50")
    for each in scenery.layers:
        for column, row, tile in each.tiles:
            image = pygame.transform.scale(pygame.image.load(tile.image).subsurface(tile.rect), tile.size)
            image = pygame.transform.flip(image, tile.flip_x, tile.flip_y)
            image = pygame.transform.rotate(image, -tile.rotation)
            image.set_alpha(round(255 * each.opacity))
            canvas.blit(image, image.get_rect(center=pygame.Vector2(grid.middle(column, row)) + tile.offset))
    return canvas


def on_grey(image):
    canvas = pygame.Surface(image.size)
    canvas.fill("grey50")
    canvas.blit(image)
    return pygame.surfarray.array3d(canvas).astype(int)


@pytest.mark.parametrize(("axis", "index"), tmx.STAGGERS)
@pytest.mark.parametrize(("width", "height", "side"), [(40, 40, 20), (51, 47, 24)])
def test_scenery_looks_as_in_tiled(tmp_path, axis, index, width, height, side):
    """Sides are even here, as older versions of Tiled draw tiles off their own grid when they are odd."""
    turned = {(bits % 4 * 2, bits // 4): 1 + bits % 8 | bits << 28 for bits in range(16)}
    shifted = layer({(1, 3): 2, (2, 4): 3}, head='offsetx="11" offsety="9" opacity="0.8"')
    stamps = objects(
        '<object gid="7" x="30" y="240" width="80" height="60"/>',
        '<object template="stamp.tx" x="90" y="200" rotation="-20"/>',
        f'<object gid="{8 | 1 << 31}" x="170" y="170" width="60" height="60" rotation="40"/>',
        head='draworder="index"' * (axis == "y"),
    )
    anchor = "center" if index == "even" else "unspecified"
    (tmp_path / "set.tsx").write_text(tmx.tileset(head='objectalignment="top"'))
    (tmp_path / "stamp.tx").write_text(STAMP)
    board = tmx.load(
        tmp_path,
        f'{layer(turned)}<group offsetx="28" offsety="16">{shifted}{stamps}</group>',
        tmx.tileset(head=f'firstgid="1" objectalignment="{anchor}"', inside='<tileoffset x="4" y="6"/>'),
        staggeraxis=axis, staggerindex=index, tilewidth=width, tileheight=height, hexsidelength=side,
    )  # fmt: skip
    theirs = rendered_by_tiled(tmp_path)
    ours = rendered_by_us(load_scenery(board), read_map(tmp_path / "map.tmx").grid, theirs.size)
    wrong = abs(on_grey(theirs) - on_grey(ours)).max(axis=2) > 40
    # Edges differ by a pixel with the smoothing, so only a patch three pixels square counts.
    assert not np.lib.stride_tricks.sliding_window_view(wrong, (3, 3)).all(axis=(2, 3)).any()


@pytest.mark.parametrize(("axis", "index"), tmx.STAGGERS)
@pytest.mark.parametrize(
    "shape",
    [
        'x="90" y="10" width="190" height="110" rotation="35"><ellipse/>',
        'x="30" y="120" width="170" height="90" rotation="-25">',
        'x="40" y="20" rotation="10"><polygon points="0,0 200,10 90,80 190,170 10,160"/>',
    ],
)
def test_a_shape_covers_the_hexes_that_tiled_shades(tmp_path, axis, index, shape):
    things = objects(f'<object type="nebula" {shape}</object>', head='offsetx="7"')
    board = tmx.load(tmp_path, f'<group offsety="13">{things}</group>', staggeraxis=axis, staggerindex=index)
    shaded = pygame.surfarray.array_alpha(rendered_by_tiled(tmp_path)) > 0
    grid, verdicts = read_map(tmp_path / "map.tmx").grid, []
    for spot in product(range(tmx.COLUMNS), range(tmx.ROWS)):
        x, y = grid.middle(*spot)
        patch = shaded[x - 4 : x + 4, y - 4 : y + 4]
        if patch.all() or not patch.any():
            verdicts.append(patch.all())
            assert bool(board.terrain_at(*spot)) == patch.all(), spot
    assert 8 < sum(verdicts) < len(verdicts) - 8


@pytest.mark.parametrize(
    ("form", "flags"),
    [
        *((form, ()) for form in tmx.FORMATS),
        ("csv", ("--embed-tilesets", "--detach-templates", "--minimize")),
    ],
)
def test_a_map_is_the_same_once_tiled_has_saved_it(tmp_path, form, flags):
    (tmp_path / "set.tsx").write_text(tmx.tileset(head='objectalignment="top"'))
    (tmp_path / "stamp.tx").write_text(STAMP)
    things = objects(
        '<object template="stamp.tx" x="190" y="200"/>',
        f'<object name="Séléné" type="moon" x="50" y="150">{properties(radius_km=1737.5)}<point/></object>',
        '<object type="busy" x="95" y="95" width="90" height="50" rotation="30"><ellipse/></object>',
    )
    cells = layer({(bits % 8, bits // 8): 1 + bits % 4 | bits << 28 for bits in range(16)}, form)
    body = f'{properties(hex_km=2_500_000)}<group offsetx="30" offsety="20">{cells}{things}</group>'
    board = tmx.load(tmp_path, body, '<tileset firstgid="1" source="set.tsx"/>', staggerindex="even")
    assert len(set(tmx.marked(board).values())) >= 5
    assert saved_by_tiled(tmp_path, *flags).model_dump(exclude={"name"}) == board.model_dump(exclude={"name"})


@pytest.mark.parametrize(
    ("form", "change", "setting"),
    [
        ("csv", {"orientation": "orthogonal"}, "set Orientation to Hexagonal"),
        ("csv", {"orientation": "isometric"}, "set Orientation to Hexagonal"),
        ("zlib", {"infinite": 1}, "untick Infinite"),
    ],
)
def test_a_map_that_tiled_saved_with_another_setting_names_it(tmp_path, form, change, setting):
    tmx.paint_sheet(tmp_path)
    (tmp_path / "map.tmx").write_text(tmx.text(layer({(1, 1): 1}, form), **change))
    with pytest.raises(BadInput, match=setting):
        saved_by_tiled(tmp_path)
