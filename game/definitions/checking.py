"""Checks plain data against a definition, and words what is wrong for the person who typed it."""

import copy
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from game.core.problems import BadInput, suggest
from game.definitions.extensible import Extensible

M = TypeVar("M", bound=BaseModel)

_MOST_PROBLEMS = 100
_TOO_MANY_TO_WORD = 10_000
_PLAIN_WORDS = {
    "missing": "is missing",
    "int_type": "must be a whole number",
    "float_type": "must be a number",
    "bool_type": "must be true or false",
    "string_type": "must be text in quotes",
    "tuple_type": "must be a list in square brackets",
    "dict_type": "must be a table",
    "model_type": "must be a table",
}


def checked(model: type[M], data: Any, source: object, under: Sequence[str | int] = ()) -> M:
    """`data` as a `model`, or `BadInput` with every problem. `under` is the key it stands at in `source`."""
    try:
        return model.model_validate(data)
    except ValidationError as failure:
        raise as_bad_input(failure, model, source, under) from None


def salvaged(
    model: type[M], data: dict[str, Any], source: object, placeholders: Mapping[str, Any]
) -> tuple[M, list[str], set[str]]:
    """As much of `data` as is right, so that checking can go on; its problems; and the top-level keys lost.

    Every key of `model` must have a default. In a list of tables, `placeholders` fill required keys.
    """
    try:
        return model.model_validate(data), [], set()
    except ValidationError as failure:
        if failure.error_count() > _TOO_MANY_TO_WORD:
            raise as_bad_input(failure, model, source) from None
        problems, errors = list(as_bad_input(failure, model, source).problems), failure.errors()
    kept = copy.deepcopy(data)
    for error in errors:
        _drop_key(kept, error["loc"])
    for error in _errors(model, kept):
        match error["type"], error["loc"]:
            case "missing", (str(tables), int(number), str(key)) if key in placeholders:
                kept[tables][number][key] = placeholders[key]
    kept = {key: kept[key] for key in kept.keys() - {error["loc"][0] for error in _errors(model, kept)}}
    return model.model_validate(kept), problems, data.keys() - kept.keys()


def _errors(model: type[BaseModel], data: Any) -> list[ErrorDetails]:
    try:
        model.model_validate(data)
    except ValidationError as failure:
        return failure.errors()
    return []


def _drop_key(data: Any, key: Sequence[str | int]) -> None:
    """Remove the innermost key on this path that holds a value or a list of values."""
    table, name = None, None
    for part in key:
        if isinstance(data, dict) and part in data:
            table, name, data = data, part, data[part]
        elif isinstance(data, list) and isinstance(part, int) and part < len(data):
            data = data[part]
        else:
            break
    if table is not None and (not isinstance(data, dict) or key[-1] == name):
        del table[name]


def as_bad_input(
    failure: ValidationError, model: type[BaseModel], source: object, under: Sequence[str | int] = ()
) -> BadInput:
    if (count := failure.error_count()) > _TOO_MANY_TO_WORD:
        return BadInput(f"{source}: has {count:,} problems, so it is not the right kind of file")
    errors = failure.errors(include_url=False)
    lines = [
        ": ".join(filter(None, (str(source), dotted((*under, *error["loc"])), _cause(model, error))))
        for error in errors[:_MOST_PROBLEMS]
    ]
    if len(errors) > _MOST_PROBLEMS:
        lines.append(f"{source}: and {len(errors) - _MOST_PROBLEMS} more problems")
    return BadInput(*lines)


def dotted(key: Sequence[str | int]) -> str:
    """A key as people count: `ships[2].hex` is in the second `[[ships]]` table."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in key if part != "[key]")
    return "".join(parts).removeprefix(".")


def _cause(model: type[BaseModel], error: ErrorDetails) -> str:
    kind, given = error["type"], error["input"]
    if kind == "extra_forbidden":
        *table, key = error["loc"]
        hint = suggest(str(key), _keys_at(model, table))
        if table and key in model.model_fields:
            hint = "; a top-level key must come before the first table" + hint * hint.endswith("?")
        return "unknown key" + hint
    if kind == "literal_error":
        choices = error["ctx"]["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return f"{given!r:.80} is not allowed{suggest(str(given), choices)}"
    cause = _PLAIN_WORDS.get(kind) or error["msg"].removeprefix("Value error, ")
    cause = re.sub("(Input|String|Tuple) should", "must", cause).replace(" after validation", "")
    return cause if isinstance(given, dict | list) or kind == "missing" else f"{cause}, not {given!r:.80}"


def _keys_at(model: type[BaseModel], key: Sequence[str | int]) -> list[str]:
    model = model.whole() if issubclass(model, Extensible) else model
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    for index, part in enumerate(key):
        if part in fields:
            inner = next(_models_in(fields[str(part)].annotation), None)
            return _keys_at(inner, key[index + 1 :]) if inner else []
    return list(fields)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    for argument in get_args(annotation):
        yield from _models_in(argument)
    if not get_args(annotation) and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
