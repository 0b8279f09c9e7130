"""The `hyperspeed` command. Each verb imports what is slow only once it runs."""

import os
import sys

from game.cli.shared.streams import guarded_errors, guarded_output
from game.content import inputs
from game.core.problems import BadInput

BAD_INPUT = 2


def main() -> None:
    # Else numpy starts a spinning thread for each core, here and in every worker, that nothing uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.cli.app import app

    with guarded_errors():
        try:
            with guarded_output(), inputs.protected():
                app(prog_name="hyperspeed")
        except BadInput as error:
            print(error, file=sys.stderr)
            sys.exit(BAD_INPUT)
