"""Times the board's frames in processor time: `python -m tools.benchmark_board`.

Each case plays a melee at 5 impulses a second with every overlay on, for 600 frames. It exits with
status 1 if a 99th percentile misses its target.
"""

import math
import sys
import time

import numpy as np
import pygame

from game.ui.board.camera import CLOSEST
from tools.board_scene import Melee

FRAMES = 600
FRAMES_AN_IMPULSE = 12
CASES = (("harrow-gate", 24, 6), ("shoals", 24, 6), ("last-harbour", 300, 18))
"""The map, the number of units and the target in milliseconds."""


def frame_times(melee: Melee, moving: str, size: tuple[int, int] = (1920, 1080)) -> list[float]:
    screen = pygame.Surface(size, 0, 32)
    rect, view = screen.get_rect(), melee.view
    camera = view.camera(rect)
    farthest = camera.zoom
    view.fit(rect, camera, melee.picture)
    x, y, times = camera.x, camera.y, []
    for frame in range(FRAMES):
        if frame % FRAMES_AN_IMPULSE == 0:
            impulse, overlays = melee.advance(), melee.overlays()
        if moving == "panning":
            camera.look_at((x + 22 * math.sin(frame / 50), y + 16 * math.sin(frame / 35)))
        elif moving == "zooming":
            goal = farthest * (CLOSEST * camera.scale / farthest) ** (0.5 - math.cos(frame / 40) / 2)
            camera.zoom_by(rect, goal / camera.zoom)
        progress = (frame % FRAMES_AN_IMPULSE + 1) / FRAMES_AN_IMPULSE
        start = time.process_time()
        view.draw(screen, rect, camera, *impulse, progress, frame / 60, overlays)
        view.minimap.draw(screen, pygame.Rect(0, 0, 260, 180), impulse[1], camera, rect)
        times.append((time.process_time() - start) * 1000)
    return times


def main() -> int:
    missed = False
    for board, units, target in CASES:
        for moving in ("still", "panning", "zooming"):
            median, worst = np.percentile(frame_times(Melee(board, units), moving), (50, 99))
            missed |= bool(worst > target)
            case = f"{board:13}{units:4} units, {moving:8}"
            print(f"{case} median {median:5.1f} ms, 99% {worst:5.1f} ms (target {target})")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
