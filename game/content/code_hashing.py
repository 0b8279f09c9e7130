"""Finds the files that Python code imports, and hashes code, without running any of it."""

import ast
import sys
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path


def code_digest(paths: Iterable[Path]) -> str:
    """The same whatever the order of the files, and whatever their line endings."""
    texts = (path.read_bytes().replace(b"\r\n", b"\n") for path in paths if not path.name.startswith("."))
    return sha256(b"\0".join(sorted(texts))).hexdigest()


def imported_by(path: Path) -> Iterator[Path]:
    """The files of every import statement in this one, including those inside functions."""
    try:
        tree = ast.parse(path.read_bytes())
    except SyntaxError:  # Python reports it, if the file is ever imported.
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from module_files(alias.name)
        elif isinstance(node, ast.ImportFrom):
            folders = [str(folder) for folder in path.parents[node.level - 1 : node.level]]
            for alias in node.names:
                yield from module_files(f"{node.module or ''}.{alias.name}".lstrip("."), folders)


def module_files(name: str, folders: Sequence[str] = ()) -> Iterator[Path]:
    """Those of `a`, `a.b` and `a.b.c`, as far as they exist: in `folders`, or else on Python's path.

    The standard library is left out.
    """
    if not folders and name.partition(".")[0] in sys.stdlib_module_names:
        return
    for part in name.split("."):
        if not folders and (module := sys.modules.get(part)):
            file, inside = getattr(module, "__file__", None), getattr(module, "__path__", None)
        elif spec := PathFinder.find_spec(part, folders) if folders else find_spec(part):
            file, inside = spec.origin, spec.submodule_search_locations
        else:
            return
        if file and Path(file).is_file():
            yield Path(file).resolve()
        if not (folders := list(inside or ())):
            return
