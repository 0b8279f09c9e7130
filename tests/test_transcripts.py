"""A seed gives the same battle on every Python and numpy, and after any change that is only for speed."""

import pytest

from tools.build_transcripts import BATTLES, FOLDER, transcript


@pytest.mark.parametrize("name", BATTLES)
def test_a_battle_goes_as_it_did(name):
    expected = (FOLDER / f"{name}.txt").read_text("utf-8")
    assert transcript(name).splitlines() == expected.splitlines(), "if meant, run tools.build_transcripts"
