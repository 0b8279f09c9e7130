"""Several names in one phrase."""

import re
from collections.abc import Iterable, Mapping, Sequence

_MOST_RUNS = 9


def joined(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def listed(names: Iterable[str], most: int = 3) -> str:
    """In the order given, as in "Aegis, Warden and 4 more"."""
    return _cut_short(dict.fromkeys(names, 1), most)


def in_runs(names: Iterable[str]) -> str:
    """Sorted, as in "Aegis and Moth 1-4"."""
    return _cut_short(name_runs(names), _MOST_RUNS)


def name_runs(names: Iterable[str]) -> dict[str, int]:
    """Names in order, with each run of numbers as one, like "Moth 1-4"; and how many each stands for."""
    runs: list[list[tuple[str, str]]] = []
    split = map(stem_and_number, set(names))
    for stem, number in sorted(split, key=lambda name: (name[0], int(name[1] or -1))):
        last = runs[-1][-1] if runs else ("", "")
        if number and last[1] and (stem, int(number)) == (last[0], int(last[1]) + 1):
            runs[-1].append((stem, number))
        else:
            runs.append([(stem, number)])
    return {"".join(run[0]) + (f"-{run[-1][1]}" if len(run) > 1 else ""): len(run) for run in runs}


def stem_and_number(name: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.* )([1-9][0-9]*)", name)
    return (found[1], found[2]) if found else (name, "")


def _cut_short(counts: Mapping[str, int], most: int) -> str:
    words = list(counts)
    if len(words) > most:
        words[most - 1 :] = [f"{sum(counts[word] for word in words[most - 1 :])} more"]
    return joined(words)
