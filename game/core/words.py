"""Figures and keys, as a sentence says them."""

from typing import Any


def amount(number: Any, unit: str) -> str:
    figure = f"{float(number):,.2f}".rstrip("0").rstrip(".") if number >= 0.1 else f"{float(number):.2g}"
    return f"{figure} {unit}{'' if figure == '1' else 's'}"


def spoken(key: str) -> str:
    return key.lower().replace("_", " ").replace("-", " ")


def percent(chance: float, places: int = 2) -> str:
    """Only what is impossible or certain shows as 0% or 100%."""
    chance, least = round(chance, 12), 1 / 10 ** (places + 2)
    if chance in (0, 1):
        return f"{chance:.0%}"
    sign = "<" if chance < least else ">" if chance > 1 - least else ""
    return f"{sign}{min(max(chance, least), 1 - least):.{places}%}"


def signed(modifier: Any) -> str:
    return f"{int(modifier):+}" if modifier else "0"
