"""Plays from an installed Hyperspeed, to show that it has all its assets and gives the same battles.

Run it by its path, with the installation's Python, from a folder outside the checkout.
"""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from build_transcripts import BATTLES, FOLDER, transcript
from hands import Hands, unseen

import game


def hyperspeed(line: str) -> dict[str, object]:
    command = [Path(sys.executable).with_name("hyperspeed"), *line.split(), "--json"]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def main() -> None:
    assert FOLDER.parents[1] not in Path(game.__file__).parents, "this is the checkout, not an installation"
    for name in BATTLES:
        assert transcript(name) == (FOLDER / f"{name}.txt").read_text("utf-8"), f"{name} went differently"
    assert hyperspeed("run convoy --record convoy.json")["turn"]
    hyperspeed("replay convoy.json --verify")
    hyperspeed("check studies")
    assert hyperspeed("sim squadrons -n 6000 --jobs 2 --report report.html")["battles"] == 6000
    assert hyperspeed("pursuit sim -n 20")["campaigns"] == 20
    with unseen():
        for way_in in (("Tutorial",), ("New battle", "Start"), ("Pursuit",)):
            hands = Hands()
            hands.click(*way_in)
            assert len(hands.window.screens) > 1
            assert type(hands.screen).__name__ != "Dialog", f"{way_in} ended in an error"
    print(f"The installation works, on Python {sys.version.split()[0]} and numpy {np.__version__}.")


if __name__ == "__main__":
    main()
