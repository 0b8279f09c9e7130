"""The `hyperspeed` command. Each verb imports what is slow only once it runs."""

import io
import sys

from game.core.problems import BadInput

BAD_INPUT = 2


def main() -> None:
    from game.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="hyperspeed")
    except BadInput as error:
        print(error, file=sys.stderr)
        sys.exit(BAD_INPUT)
