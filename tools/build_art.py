"""Paints assets/art again: `python -m tools.build_art`. Needs scipy, from the `test` extra."""

import json

import pygame

from game.content.bundled import ASSETS
from tools.art import lantern, shrike, space
from tools.art.model import Model

ART = ASSETS / "art"


def main() -> None:
    engines = {}
    for design in lantern.SHIPS + shrike.SHIPS:
        name = design.__name__.replace("_", "-")
        model = Model()
        design(model)
        pygame.image.save(model.render(), ART / "ships" / f"{name}.png")
        engines[name] = model.engines
    (ART / "ships" / "engines.json").write_text(json.dumps(engines) + "\n", encoding="utf-8")
    for wear in ("damaged", "crippled"):
        pygame.image.save(space.scars(crippled=wear == "crippled"), ART / "ships" / f"{wear}.png")
    pygame.image.save(space.sky(), ART / "sky.png")


if __name__ == "__main__":
    main()
