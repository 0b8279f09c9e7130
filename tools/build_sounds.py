"""Synthesises assets/sounds again: `python -m tools.build_sounds`. Needs scipy, from the `test` extra."""

import numpy as np
from numpy.typing import NDArray
from scipy import signal
from scipy.io import wavfile

from game.ui.app.sound import SOUNDS, Sound

RATE = 22_050
Wave = NDArray[np.float64]


def _decay(seconds: float, attack: float) -> Wave:
    time = np.arange(round(seconds * RATE)) / RATE
    return (
        np.minimum(time / attack, 1) * np.exp(-4 * (time - attack).clip(0) / seconds) * (1 - time / seconds)
    )


def tone(seconds: float, start: float, end: float = 0, buzz: float = 0, attack: float = 0.004) -> Wave:
    """A note that glides between two pitches. `buzz` roughens it."""
    shape = _decay(seconds, attack)
    phase = 2 * np.pi * np.cumsum(np.geomspace(start, end or start, len(shape))) / RATE
    return np.sin(phase + buzz * shape * np.sin(1.505 * phase)) * shape


def noise(seconds: float, low: float, high: float, attack: float = 0.003) -> Wave:
    shape = _decay(seconds, attack)
    band = signal.butter(2, (low, high), "bandpass", fs=RATE, output="sos")
    hiss = signal.sosfilt(band, np.random.default_rng(int(low + high)).normal(size=len(shape)))
    return hiss / abs(hiss).max() * shape


def together(*parts: tuple[float, Wave]) -> Wave:
    """Each part starts at its own time."""
    delayed = [np.pad(wave, (round(start * RATE), 0)) for start, wave in parts]
    length = max(map(len, delayed))
    return sum(np.pad(wave, (0, length - len(wave))) for wave in delayed)


def echoing(wave: Wave) -> Wave:
    return together((0, wave), (0.083, wave * 0.3), (0.191, wave * 0.15), (0.307, wave * 0.07))


def sounds() -> dict[Sound, tuple[float, Wave]]:
    """Each with its peak loudness."""
    boom = together((0, noise(1.5, 30, 320) * 2), (0, noise(0.5, 300, 2600)), (0, tone(0.9, 96, 34)))
    shimmer = (
        (0.04 * step, tone(1.1, 220 * step, 660 * step, 0.6, 0.06) / (2 * step)) for step in (1, 2, 3, 5)
    )
    return {
        Sound.CLICK: (0.15, tone(0.05, 1250, 900)),
        Sound.ALERT: (
            0.28,
            echoing(together((0, tone(0.22, 740, buzz=0.4)), (0.14, tone(0.3, 587, buzz=0.4)))),
        ),
        Sound.BEAM: (0.2, echoing(tone(0.22, 1500, 260, 1.6))),
        Sound.HEAVY: (0.36, echoing(together((0, tone(0.6, 420, 62, 3.5)), (0, noise(0.3, 200, 1800))))),
        Sound.FLAK: (
            0.16,
            together(*((0.055 * shot, noise(0.07, 500 + 40 * shot, 3200)) for shot in range(4))),
        ),
        Sound.MISSILE: (
            0.2,
            together((0, noise(0.7, 500, 2800, 0.09)), (0, tone(0.5, 170, 520, 1, 0.03) / 4)),
        ),
        Sound.SHIELD: (0.18, echoing(together((0, tone(0.32, 310, 290, 2.4)), (0, tone(0.26, 931) / 3)))),
        Sound.IMPACT: (0.36, together((0, noise(0.5, 60, 900) * 1.5), (0, tone(0.3, 140, 48)))),
        Sound.EXPLOSION: (0.5, echoing(boom)),
        Sound.LAUNCH: (
            0.14,
            together((0, noise(0.35, 300, 1500, 0.05)), (0, tone(0.3, 260, 780, 0, 0.04) / 2)),
        ),
        Sound.CHARGE: (
            0.22,
            together((0, tone(1.1, 82, 330, 1.2, 0.6)), (0, tone(1.1, 124, 495, 0, 0.7) / 2)),
        ),
        Sound.READY: (
            0.2,
            echoing(together(*((0.07 * n, tone(0.3, pitch)) for n, pitch in enumerate((523, 659, 988))))),
        ),
        Sound.ABORT: (0.28, together((0, tone(0.8, 392, 70, 1.8)), (0, tone(0.8, 370, 66)))),
        Sound.JUMP: (
            0.48,
            echoing(together((0, tone(0.7, 170, 36)), (0, noise(0.9, 900, 6000, 0.03) / 2), *shimmer)),
        ),
    }


def main() -> None:
    for cue, (peak, wave) in sounds().items():
        wavfile.write(SOUNDS / f"{cue}.wav", RATE, (wave / abs(wave).max() * peak * 32767).astype(np.int16))


if __name__ == "__main__":
    main()
