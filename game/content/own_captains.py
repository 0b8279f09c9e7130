"""Imports a captain of the user's own, and keeps track of the code and the data that it was made from."""

import importlib
import os
import pkgutil
import sys
import sysconfig
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from hashlib import file_digest
from pathlib import Path
from traceback import walk_stack
from typing import Any

import game
from game.battle.views.view import Captain
from game.content import inputs
from game.content.bundled import ASSETS
from game.content.code_hashing import code_digest, imported_by, module_files
from game.core.problems import BadInput

_NOT_THE_USERS = Path(sysconfig.get_path("stdlib")).resolve(), Path(game.__file__).resolve().parent, ASSETS
_ANY_VERSION = ("game", "numpy")
"""Libraries that are left out: the game is hashed apart, and its battles are the same under every numpy."""

_loading: ContextVar[str | None] = ContextVar("loading", default=None)
"""The name of the captain that this thread is importing or making."""
_opened: defaultdict[Path | str, set[Path]] = defaultdict(set)
"""The files read while a module (by its path) was imported, or a captain (by its name) was made."""
_hashed: dict[Path, tuple[str, list[Path]]] = {}
"""Each file's hash and imports, from when it was loaded. It may have been edited since."""
_makers: dict[str, object] = {}


def import_captain(name: str) -> Captain:
    """`name` is `module:Class`."""
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)
    with _noting_files(name):
        try:
            make = pkgutil.resolve_name(name)
        except (ImportError, AttributeError, ValueError) as error:
            raise BadInput(f"cannot load the captain '{name}': {error}") from None
        captain: Captain = make() if isinstance(make, type) else make
    interval = getattr(captain, "interval", None)
    if not (callable(getattr(captain, "command", None)) and isinstance(interval, int) and interval > 0):
        raise BadInput(f"the captain '{name}' needs a method command(view) and an interval of 1 or more")
    if _makers.get(name, make) is not make:  # The user's program has reloaded it.
        _hashed.clear()
    _makers[name] = make
    captain_files(name)  # Hashed now, before they can be edited.
    return captain


def captain_files(name: str) -> set[tuple[str, str]]:
    """The name and hash of each module, data file and library of a captain that has been imported."""
    modules = list(module_files(name.partition(":")[0]))
    home = _library_of(modules[0]) if modules else None
    waiting, found = {*modules, *_opened[name]}, set()
    seen: set[Path] = set()
    while waiting := waiting - seen:
        seen.add(path := waiting.pop())
        if (library := _library_of(path)) and library.name not in _ANY_VERSION:
            found.add((library.name, _library_digest(library, "*" if library == home else "*.py")))
            waiting.update(_hash(path)[1] if library == home else ())
        elif _is_users(path) and (path in _hashed or path.exists()):
            digest, imports = _hash(path)
            found.add((path.name, digest))
            waiting.update(imports, _opened[path])
    return found


def forget_captains() -> None:
    """Unload the user's modules, so that the next captain is read from disk."""
    loaded = [name for name in sys.modules.copy().keys() - _start_watching() if _is_users_module(name)]
    for name in loaded:
        del sys.modules[name]
    for record in (_opened, _hashed, _makers):
        record.clear()
    importlib.invalidate_caches()


def _is_users_module(name: str) -> bool:
    spec = getattr(sys.modules[name], "__spec__", None)
    places = spec and ([spec.origin] if spec.has_location else spec.submodule_search_locations)
    return any(_is_users(Path(place).resolve()) for place in places or ())


def _is_users(path: Path) -> bool:
    return not (_library_of(path) or any(map(path.is_relative_to, _NOT_THE_USERS)))


def _library_of(path: Path) -> Path | None:
    """The installed package that holds this file, or the file itself if it is a compiled module."""
    for part in (path, *path.parents):
        if part.parent.name in ("site-packages", "dist-packages"):
            return part
    return path if path.suffix in (".so", ".pyd") else None


@cache
def _library_digest(library: Path, pattern: str) -> str:
    """Kept for the life of the process, as a library cannot safely be imported twice."""
    paths = library.rglob(pattern) if library.is_dir() else [library]
    return code_digest(path for path in paths if path.is_file() and path.parent.name != "__pycache__")


def _hash(path: Path) -> tuple[str, list[Path]]:
    if path not in _hashed and path.suffix == ".py":
        _hashed[path] = code_digest([path]), list(imported_by(path))
    elif path not in _hashed:
        with path.open("rb") as file:
            _hashed[path] = file_digest(file, "sha256").hexdigest(), []
    return _hashed[path]


@contextmanager
def _noting_files(name: str) -> Iterator[None]:
    """It writes no bytecode, which Python would trust after an edit of the same size in the same second."""
    _start_watching()
    token, usual = _loading.set(name), sys.dont_write_bytecode
    sys.dont_write_bytecode = True
    try:
        yield
    finally:
        sys.dont_write_bytecode = usual
        _loading.reset(token)


@cache
def _start_watching() -> frozenset[str]:
    """Returns the modules that were loaded before any captain."""
    sys.addaudithook(_note_file)
    return frozenset(sys.modules)


def _note_file(event: str, arguments: tuple[Any, ...]) -> None:
    if event != "open" or not (name := _loading.get()):
        return
    file, _, flags = arguments
    if isinstance(file, int) or flags & os.O_WRONLY:
        return
    path = Path(os.fsdecode(file)).resolve()
    if path.parent.name == "__pycache__":
        path = path.parents[1] / f"{path.name.partition('.')[0]}.py"
    if _is_users(path) and path.is_file() and path.stat().st_size:  # Not a device, nor a file in /proc.
        _opened[_importing() or name].add(path)
        _hashed.pop(path, None)
        inputs.note(path)


def _importing() -> Path | None:
    """The innermost module that `import_captain` is in the middle of importing."""
    for frame, _ in walk_stack(sys._getframe()):
        if frame.f_code is import_captain.__code__:
            break
        if frame.f_code.co_name == "<module>":
            return Path(frame.f_code.co_filename).resolve()
    return None
