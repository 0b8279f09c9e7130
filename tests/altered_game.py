"""Runs a module of the tests in a copy of the game that has been edited, as a later version would be."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def run_in_altered_game(folder, edits, module):
    """`edits` gives, by file, some text and what replaces it. Returns the JSON that the module prints."""
    for part in ("game", "assets", "maps"):
        shutil.copytree(ROOT / part, folder / part)
    for name, changes in edits.items():
        text = (folder / name).read_text("utf-8") if (folder / name).exists() else ""
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in text, name
            text = text.replace(old, new, 1)
        (folder / name).write_text(text, "utf-8")
    paths = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (folder, ROOT)))}
    ran = subprocess.run(
        [sys.executable, "-m", module], cwd=folder, env=paths, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    return json.loads(ran.stdout.splitlines()[-1])
