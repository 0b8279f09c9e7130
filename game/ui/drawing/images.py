"""Making, scaling and caching the small images that the window is drawn with."""

import math
from collections.abc import Callable, Hashable, Iterable
from functools import cache, wraps
from typing import Concatenate, ParamSpec, TypeAlias

import pygame
from pygame import Rect, Surface
from pygame.typing import Point

from game.content.bundled import ASSETS

ART = ASSETS / "art"
P = ParamSpec("P")
Sized: TypeAlias = Callable[Concatenate[int, P], Surface]
_NEAR_ENOUGH = 1.35
_MOST_REMEMBERED = 20_000


def cached_images(megabytes: int) -> Callable[[Callable[P, Surface]], Callable[P, Surface]]:
    """Like `functools.cache`, but drops the oldest images past a budget. Callers must not draw on them."""

    def decorate(make: Callable[P, Surface]) -> Callable[P, Surface]:
        images: dict[Hashable, Surface] = {}
        used = 0

        @wraps(make)
        def recall(*args: P.args, **kwargs: P.kwargs) -> Surface:
            nonlocal used
            key = (args, *kwargs.items()) if kwargs else args
            if (image := images.get(key)) is None:
                image = make(*args, **kwargs)
                used += _weight(image)
                while images and used > megabytes << 20:
                    used -= _weight(images.pop(next(iter(images))))
                images[key] = image
            return image

        return recall

    return decorate


class ImageBudget:
    """Limits how many images one frame of a zoom may make, as a zoom needs them all at a new size."""

    allowance = math.inf
    """How many more may be made in this frame."""


def cached_by_size(megabytes: int) -> Callable[[Sized[P]], Sized[P]]:
    """Like `cached_images`. Once the `ImageBudget` is spent, it reuses an image of about that size."""

    def decorate(make: Sized[P]) -> Sized[P]:
        latest: dict[Hashable, int] = {}

        @cached_images(megabytes)
        def made(size: int, /, *args: P.args, **kwargs: P.kwargs) -> Surface:
            ImageBudget.allowance -= 1
            return make(size, *args, **kwargs)

        def recall(size: int, /, *args: P.args, **kwargs: P.kwargs) -> Surface:
            key = (args, *kwargs.items()) if kwargs else args
            if ImageBudget.allowance <= 0 and 1 / _NEAR_ENOUGH < latest.get(key, 0) / size < _NEAR_ENOUGH:
                size = latest[key]
            elif len(latest) > _MOST_REMEMBERED:
                latest.clear()
            latest[key] = size
            return made(size, *args, **kwargs)

        return recall

    return decorate


def _weight(image: Surface) -> int:
    return image.width * image.height * 4 + 1000


def blank(size: Point) -> Surface:
    """Clear, and in the pixel format that blits fastest."""
    return Surface(size, pygame.SRCALPHA, 32)


def opaque(size: Point) -> Surface:
    return Surface(size, 0, 32)


def converted(image: Surface) -> Surface:
    """A copy in the format of `blank`. Unlike `convert_alpha`, this needs no window."""
    copy = blank(image.size)
    copy.blit(image)
    return copy


@cache
def art(name: str) -> Surface:
    return converted(pygame.image.load(ART / f"{name}.png"))


@cache
def _sky() -> Surface:
    sky = opaque(art("sky").size)
    sky.blit(art("sky"))
    return sky


def fill_with_stars(surface: Surface, rect: Rect, scrolled: Iterable[float]) -> None:
    sky = _sky()
    left, top = (-(round(along) % sky.width) for along in scrolled)
    surface.fblits(
        (sky, (rect.x + x, rect.y + y))
        for x in range(left, rect.width, sky.width)
        for y in range(top, rect.height, sky.width)
    )


def tinted(image: Surface, colour: tuple[int, ...]) -> Surface:
    """Each channel multiplied by the colour's; a fourth number fades it."""
    wash = Surface(image.size, image.get_flags() & pygame.SRCALPHA, 32)
    wash.fill(colour)
    wash.blit(image, special_flags=pygame.BLEND_RGBA_MULT)
    return wash


def stepped(size: float, steps: int = 12) -> int:
    """The nearest of a few sizes per doubling, so that a zoom reuses most of its images."""
    return _step(int(size + 0.5), steps)


@cache
def _step(size: int, steps: int) -> int:
    return max(2, int(0.5 + 2 ** (round(math.log2(max(size, 1)) * steps) / steps)))


def stepped_angle(degrees: float) -> int:
    step = 6 if ImageBudget.allowance == math.inf else 30
    return int((degrees + step / 2) // step) * step % 360


def turned(image: Surface, angle: float, margin: float = 1) -> Surface:
    """Clockwise and unsmoothed, so scale it down afterwards. The result is `margin` times as wide."""
    whole = pygame.transform.rotate(image, -angle)
    square = Surface((image.width * margin, image.height * margin), image.get_flags() & pygame.SRCALPHA, 32)
    square.blit(whole, whole.get_rect(center=square.get_rect().center), None, pygame.BLEND_RGBA_ADD)
    return square


def blit_centred(surface: Surface, image: Surface, centre: Point, blend: int = 0) -> None:
    surface.blit(image, (centre[0] - image.width / 2 + 0.5, centre[1] - image.height / 2 + 0.5), None, blend)
