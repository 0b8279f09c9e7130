"""What all definitions share: strict, frozen models that forgive letter case and stray spaces."""

import re
import unicodedata
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

MAX_BOARD = 1000
MAX_UNITS = 4000
MAX_TURNS = 500
MAX_SIDES = 8
MAX_MISSILES = 30_000


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)


def _lower(word: Any) -> Any:
    return word.strip().lower() if isinstance(word, str) else word


def _upper(word: Any) -> Any:
    return word.strip().upper() if isinstance(word, str) else word


def tidy(text: str) -> str:
    """One spelling for text that looks the same: accents composed, and no spaces at the ends."""
    return unicodedata.normalize("NFC", text).strip()


def _one_line(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in text):
        raise ValueError("must be one line with no control characters")
    return tidy(text)


def _paragraphs(text: str) -> str:
    return "\n".join(_one_line(line.expandtabs()) for line in text.strip().splitlines())


AnyCase = BeforeValidator(_lower)
"""Marks a `Literal` of fixed words, so that they match in any letter case."""
OneOrMore = BeforeValidator(
    lambda value: [value] if isinstance(value, str) else value, json_schema_input_type=str | list[str]
)
"""Marks a list of texts, so that a single one needs no brackets."""

Flag: TypeAlias = Annotated[bool, Field(strict=True)]
Count: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=1000)]
Positive: TypeAlias = Annotated[int, Field(strict=True, ge=1, le=1000)]
Percent: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=100)]
Modifier: TypeAlias = Annotated[int, Field(strict=True, ge=-50, le=50)]
Skill: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=30)]
Speed: TypeAlias = Annotated[int, Field(strict=True, ge=0, le=32)]
Amount: TypeAlias = Annotated[float, Field(strict=True, gt=0, le=1e9)]

Name: TypeAlias = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80), AfterValidator(_one_line)
]
Word: TypeAlias = Annotated[Name, AfterValidator(lambda word: re.sub(r"[\s_]+", "-", word.lower()))]
"""The name of a roll, an event or a reason, in any letter case and with any of "-", "_" and " "."""
Line: TypeAlias = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=300), AfterValidator(_one_line)
]
Prose: TypeAlias = Annotated[str, StringConstraints(max_length=10_000), AfterValidator(_paragraphs)]

Facing: TypeAlias = Annotated[Literal["A", "B", "C", "D", "E", "F"], BeforeValidator(_upper)]
_Coordinate: TypeAlias = Annotated[int, Field(strict=True, ge=0, lt=MAX_BOARD)]
Hex: TypeAlias = tuple[_Coordinate, _Coordinate]
"""[column, row], from 0, as Tiled shows them."""
