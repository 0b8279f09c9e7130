"""Keeps Python's garbage collector from looking through a game's history, which would drop frames."""

import gc


def freeze_live_objects(*, new_game: bool = False) -> None:
    """Nearly all that is alive now lasts as long as the game. Cycles among the rest wait for a `new_game`."""
    if new_game:
        gc.unfreeze()
    gc.collect()
    gc.freeze()
