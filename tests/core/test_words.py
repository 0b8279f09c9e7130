import pytest

from game.core.words import percent


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0, ["0%", "0%", "0%"]),
        (0.00004, ["<1%", "<0.1%", "<0.01%"]),
        (0.001, ["<1%", "0.1%", "0.10%"]),
        (0.4567, ["46%", "45.7%", "45.67%"]),
        (0.99, ["99%", "99.0%", "99.00%"]),
        (0.9999, [">99%", ">99.9%", "99.99%"]),
        (1 - 1e-15, ["100%", "100%", "100%"]),
    ],
)
def test_only_the_impossible_and_the_certain_look_so(chance, words):
    assert [percent(chance, places) for places in range(3)] == words
