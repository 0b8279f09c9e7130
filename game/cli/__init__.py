"""The `hyperspeed` command. Each verb imports what is slow only once it runs."""

import io
import os
import sys

from game.core.problems import BadInput

BAD_INPUT = 2


def main() -> None:
    # Else numpy starts a spinning thread for each core, here and in every worker, that nothing uses.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from game.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="hyperspeed")
    except BadInput as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
