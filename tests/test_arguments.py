"""Some versions of typer, with a newer click, let a verb run without its required arguments."""

import pytest

from tests.command import hyperspeed


@pytest.mark.parametrize("verb", ["sim", "run", "balance", "explain", "replay", "check"])
def test_a_missing_argument_is_named(verb):
    ran = hyperspeed(verb)
    assert (ran.status, "Missing argument" in ran.err) == (2, True)
