"""Keeps Python's garbage collector from scanning a game's history, which would drop frames."""

import gc


def freeze_live_objects(*, new_game: bool = False) -> None:
    """Exempts all live objects from collection until a `new_game`. Nearly all last as long as the game."""
    if new_game:
        gc.unfreeze()
    gc.collect()
    gc.freeze()
