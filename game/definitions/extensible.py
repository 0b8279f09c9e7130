"""Models whose keys the mechanics declare, each in its own module."""

from functools import cache
from typing import Any, Self

from pydantic import GetCoreSchemaHandler, create_model
from pydantic_core import CoreSchema

from game.definitions.base import Model

_PARTS: dict[type, list[type[Model]]] = {}


class Extensible(Model):
    """Each instance is of a subclass that also has the keys of every part."""

    @classmethod
    def extend(cls, part: type[Model]) -> None:
        if _whole.cache_info().currsize:
            raise TypeError(f"{part.__name__} is declared too late; import it in game.battle.schedule")
        declared = {key for one in (cls, *cls.parts()) for key in one.model_fields}
        if taken := part.model_fields.keys() & declared:
            raise TypeError(f"{part.__name__}: {', '.join(taken)} is declared already")
        _PARTS.setdefault(cls, []).append(part)

    @classmethod
    def parts(cls) -> list[type[Model]]:
        return [part for base, parts in _PARTS.items() if issubclass(cls, base) for part in parts]

    @classmethod
    def whole(cls) -> type[Self]:
        if not (parts := cls.parts()):
            raise TypeError(f"the keys of {cls.__name__} are not known until game.battle is imported")
        whole: type[Self] = cls if issubclass(cls, parts[0]) else _whole(cls)
        return whole

    def __new__(cls, /, **_: Any) -> Self:
        return super().__new__(cls.whole())

    def __reduce__(self) -> tuple[Any, ...]:
        base = type(self).__bases__[-1]
        return base.__new__, (base,), self.__getstate__()

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return handler(cls) if cls is cls.whole() else handler.generate_schema(cls.whole())


@cache
def _whole(base: Any) -> Any:
    return create_model(base.__name__, __base__=(*reversed(base.parts()), base), __module__=base.__module__)
