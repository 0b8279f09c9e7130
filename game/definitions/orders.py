"""An order to one unit, as a person or a script gives it. The mechanics declare its keys."""

from typing import TYPE_CHECKING, Any

from game.definitions.extensible import Extensible


class Order(Extensible):
    """Keys that are left out stay as they were. `false` clears a name or a facing."""

    if TYPE_CHECKING:

        def __init__(self, **keys: Any) -> None: ...
        def __getattr__(self, key: str) -> Any: ...

    def given(self) -> dict[str, Any]:
        """The order's keys that are not left out."""
        keys = Order.whole().model_fields
        return {key: value for key, value in vars(self).items() if value is not None and key in keys}
