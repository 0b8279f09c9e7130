"""A short run of tools/fuzz.py, and proof that it notices what it looks for."""

import pkgutil
import sys
from collections import Counter

import pytest

from tools.fuzzing.damage import CANARY
from tools.fuzzing.samples import KINDS, sample

CASES = {"scenario": 150, "map": 300, "save": 60}
"""The other kinds take longer to play."""


@pytest.mark.parametrize("kind", KINDS)
def test_a_damaged_file_is_refused_or_can_be_used(tmp_path, kind):
    one = sample(kind, tmp_path)
    assert Counter(map(one.case, range(CASES.get(kind, 15)))).keys() == {"refused", "used"}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize(
    ("job", "said"),
    [
        (lambda: pkgutil.resolve_name(CANARY), "a file had a module imported"),
        (lambda: bytes(2 * 10**9), "MemoryError"),
        (lambda: sum(range(10**12)), "Stopped at the cap"),
    ],
)
def test_running_code_and_passing_a_cap_are_noticed(monkeypatch, job, said):
    from tools import fuzz

    monkeypatch.setattr(fuzz, "SECONDS", 1)
    assert said in fuzz.capped(job)[0]
