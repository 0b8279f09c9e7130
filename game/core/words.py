"""Figures and keys, as a sentence says them."""

from typing import Any


def amount(number: Any, unit: str) -> str:
    figure = f"{float(number):,.2f}".rstrip("0").rstrip(".") if number >= 0.1 else f"{float(number):.2g}"
    return f"{figure} {unit}{'' if figure == '1' else 's'}"


def spoken(key: str) -> str:
    return key.lower().replace("_", " ").replace("-", " ")


def percent(chance: float) -> str:
    """Only what is impossible or certain shows as 0% or 100%."""
    chance = round(chance, 12)
    if chance in (0, 1):
        return f"{chance:.0%}"
    return "<0.01%" if chance < 0.0001 else ">99.99%" if chance > 0.9999 else f"{chance:.2%}"
