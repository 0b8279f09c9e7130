"""Figures and keys, as a sentence says them."""

from typing import Any


def amount(number: Any, unit: str) -> str:
    figure = f"{float(number):,.2f}".rstrip("0").rstrip(".") if number >= 0.1 else f"{float(number):.2g}"
    return f"{figure} {unit}{'' if figure == '1' else 's'}"


def spoken(key: str) -> str:
    return key.lower().replace("_", " ").replace("-", " ")
