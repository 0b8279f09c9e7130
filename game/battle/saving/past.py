"""The state of one battle at its start and after each impulse, so that play can go on from any of them."""

import base64
import zlib
from collections.abc import Sequence
from typing import Any, TypeAlias

from pydantic import ConfigDict, TypeAdapter
from pydantic_core import to_json

from game.battle.saving.values import BadState, SavedState, saved
from game.battle.state import State

_Changes: TypeAlias = dict[str, list[tuple[int, Any]]]
"""By field: the place in the block, and the values, of the first state and of each that changed it."""

BLOCK = 32
"""States that are packed together."""
_MOST_BYTES = 128_000_000
_MOST_LISTS = 500_000
_CHANGES = TypeAdapter(_Changes, config=ConfigDict(defer_build=True))


class PastStates:
    def __init__(self, blocks: Sequence[str] = (), length: int = 0) -> None:
        """The first `length` states of these blocks. Raises `BadState`."""
        self._length, (whole, rest) = length, divmod(length, BLOCK)
        self._packed = list(blocks[:whole])
        self._open = _before(_unpacked(blocks[whole]), rest) if rest else {}

    def __len__(self) -> int:
        return self._length

    def add(self, state: State) -> None:
        for key, values in saved(state).items():
            changes = self._open.setdefault(key, [])
            if not changes or changes[-1][1] != values:
                changes.append((self._length % BLOCK, values))
        self._length += 1
        if not self._length % BLOCK:
            self._packed.append(_packed(self._open))
            self._open = {}

    def latest(self) -> SavedState:
        """The last of the states. Raises `BadState`."""
        changes = self._open or _unpacked(self._packed[-1])
        return {key: values[-1][1] for key, values in changes.items() if values}

    def blocks(self) -> list[str]:
        """Each is JSON, compressed with zlib and written in Base64."""
        return [*self._packed, _packed(self._open)] if self._open else list(self._packed)


def _before(changes: _Changes, place: int) -> _Changes:
    earlier = {key: [one for one in values if one[0] < place] for key, values in changes.items()}
    return {key: values for key, values in earlier.items() if values}


def _packed(changes: _Changes) -> str:
    return base64.b64encode(zlib.compress(to_json(changes), 2)).decode()


def _unpacked(block: str) -> _Changes:
    try:
        text = zlib.decompressobj().decompress(base64.b64decode(block), _MOST_BYTES)
        if text.count(b"[") + text.count(b"{") <= _MOST_LISTS and (changes := _CHANGES.validate_json(text)):
            return changes
    except (ValueError, zlib.error):
        pass
    raise BadState("past: the file is damaged there")
