"""The sky behind the board, and battle scars."""

import numpy as np
import pygame
from numpy.typing import NDArray
from scipy import ndimage

SKY = 1536
Field = NDArray[np.float64]


def _clouds(size: int, seed: int, roughness: float) -> Field:
    """Fractal noise that tiles, with a mean of 0 and a deviation of 1."""
    frequency = np.hypot(*np.meshgrid(np.fft.fftfreq(size), np.fft.fftfreq(size))) * size
    spectrum = np.fft.fft2(np.random.default_rng(seed).normal(size=(size, size)))
    noise = np.fft.ifft2(spectrum / (frequency + 2) ** roughness).real
    return (noise - noise.mean()) / noise.std()


def _image(pixels: Field) -> pygame.Surface:
    height, width, channels = pixels.shape
    data = pixels.clip(0, 255).astype(np.uint8).tobytes()
    return pygame.image.frombytes(data, (width, height), "RGBA" if channels == 4 else "RGB")


def sky() -> pygame.Surface:
    pixels = np.zeros((SKY, SKY, 3)) + np.array((6, 9, 18))
    for seed, colour in ((1, (2, 6, 11)), (5, (5, 1.5, 8))):
        pixels += np.logaddexp(0, 1.3 * _clouds(SKY, seed, 2.0))[..., None] * colour * 0.8
    dice = np.random.default_rng(7)
    colours = np.array([(0.75, 0.85, 1), (1, 1, 1), (1, 0.88, 0.72)])
    for count, blur, power in ((2600, 0.5, 120), (420, 0.7, 480), (40, 1.0, 1500)):
        stars = np.zeros_like(pixels)
        shine = colours[dice.integers(3, size=count)] * dice.uniform(0.2, 1, (count, 1)) * power
        stars[tuple(dice.integers(SKY, size=(2, count)))] = shine
        for spread in (blur, blur * 4):
            pixels += ndimage.gaussian_filter(stars, (spread, spread, 0), mode="wrap")
    return _image(pixels)


def scars(crippled: bool) -> pygame.Surface:
    """Multiplies a ship's picture: soot, and holes burnt through a crippled ship."""
    burn = _clouds(256, 21, 1.25) + (0.35 if crippled else -0.15)
    shades = np.array([(255, 255, 255), (150, 138, 130), (46, 40, 38), (40, 26, 22), (255, 110, 30)])
    soot = np.dstack([np.interp(burn, (0, 0.55, 1, 1.45, 1.7), shade) for shade in shades.T])
    holes = np.interp(burn, (1.75, 1.9), (255, 0 if crippled else 255))
    return _image(np.dstack([soot * (0.82 if crippled else 1), holes]))
