"""The module that writes files, and the proof that no other does."""

import ast
import re
import stat
from pathlib import Path

import pytest

from game.content import inputs, writing
from game.content.files import read_bytes
from game.core.problems import BadInput

NOTE = writing.FileKind("a note", b"note")
LEDGER = writing.FileKind("a ledger", b"note", keeps_every_backup=True)
GAME = Path(writing.__file__).parents[1]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("kind", "backups"),
    [(NOTE, {"a.bak": b"note 2"}), (LEDGER, {"a.bak": b"note 1", "a.2.bak": b"note 2"})],
)
def test_what_is_replaced_is_kept_and_a_rerun_pushes_out_nothing(tmp_path, kind, backups):
    for number in (1, 2, 3, 3, 3):
        writing.write(tmp_path / "a", b"note %d" % number, kind)
    assert contents(tmp_path) == {"a": b"note 3"} | backups


def test_an_empty_file_is_replaced_with_no_backup(tmp_path):
    (tmp_path / "a").touch()
    writing.write(tmp_path / "a", b"note", NOTE)
    assert contents(tmp_path) == {"a": b"note"}


@pytest.mark.parametrize(("held", "is_read"), [(b"a letter", False), (b"note 0", True)])
def test_a_backup_replaces_no_input_and_no_file_of_another_kind(tmp_path, held, is_read):
    (tmp_path / "a").write_bytes(b"note 1")
    (tmp_path / "a.bak").write_bytes(held)
    with inputs.protected():
        if is_read:
            read_bytes(tmp_path / "a.bak", 100)
        writing.write(tmp_path / "a", b"note 2", NOTE)
    assert contents(tmp_path) == {"a": b"note 2", "a.bak": held, "a.2.bak": b"note 1"}


def test_only_a_command_is_kept_from_saving_over_what_it_loaded(tmp_path):
    (path := tmp_path / "a").write_bytes(b"note 1")
    with inputs.protected():
        read_bytes(path, 100)
        with pytest.raises(BadInput, match="reads that file"):
            writing.write(path, b"note 2", NOTE)
    writing.write(path, read_bytes(path, 100) + b"0", NOTE)
    assert path.read_bytes() == b"note 10"


def test_a_link_and_a_private_files_mode_survive(tmp_path):
    (real := tmp_path / "real").write_bytes(b"note 1")
    real.chmod(0o600)
    mode = stat.S_IMODE(real.stat().st_mode)
    (link := tmp_path / "link").symlink_to(real)
    writing.write(link, b"note 2", NOTE)
    assert (link.is_symlink(), real.read_bytes()) == (True, b"note 2")
    assert [stat.S_IMODE(path.stat().st_mode) for path in (real, writing.backup_of(real))] == [mode, mode]


def test_nothing_is_added_to_a_file_that_another_program_has_changed(tmp_path):
    (path := tmp_path / "a").write_bytes(b"note 12")
    with pytest.raises(BadInput, match="another program"):
        writing.append(path, b"3", len(b"note 1"))
    assert path.read_bytes() == b"note 12"


WRITERS = re.compile(
    r"(?!writing\.).*\.(write_text|write_bytes|touch|rename|truncate|symlink_to|hardlink_to|tofile|FileIO|FileHandler)"
    r"|os\.(open|fdopen|replace|link|symlink)|shutil\.(copy\w*|move)|(tempfile|sqlite3|shelve)\..*"
    r"|(np|numpy)\.save\w*|pygame\.image\.save\w*"
)


def writes(source):
    """The calls that may write a file. A picture or a chart may be saved into memory."""
    nodes = list(ast.walk(ast.parse(source)))
    imported = {
        name.asname or name.name: f"{node.module}.{name.name}"
        for node in nodes
        if isinstance(node, ast.ImportFrom)
        for name in node.names
    }
    draws = re.search(r"^\s*(from|import) (PIL|matplotlib)", source, re.MULTILINE)
    buffers = re.findall(r"(\w+)(?:, \w+)* ?(?::=|=|:) io\.(?:Bytes|String)IO\b", source)
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        name = imported.get(ast.unparse(call.func), ast.unparse(call.func))
        method, given = name.rpartition(".")[2], [*call.args, *(key.value for key in call.keywords)]
        words = [str(one.value) for one in given if isinstance(one, ast.Constant)]
        if (
            WRITERS.fullmatch(name)
            or (method == "open" and any(re.fullmatch(r"[rbt]*[wax+][bt+]*", word) for word in words))
            or (method == "replace" and name != "dataclasses.replace" and len(given) == 1)
            or (method in ("save", "savefig") and draws and not (given and ast.unparse(given[0]) in buffers))
        ):
            yield ast.unparse(call)


@pytest.mark.parametrize(
    "source",
    [
        "path.write_text(page)",
        "open(name, 'w')",
        "path.open(mode='r+b')",
        "gzip.open(path, 'ab')",
        "draft.replace(path)",
        "from shutil import copyfile\ncopyfile(one, other)",
        "pygame.image.save(surface, path)",
        "from PIL import Image\nimage.save(path)",
        "import matplotlib\nfigure.savefig(path)",
    ],
)
def test_other_ways_to_write_are_noticed(source):
    assert len(list(writes(source))) == 1


def test_no_other_module_writes_a_file():
    found = {
        (path.relative_to(GAME).as_posix(), call)
        for path in GAME.rglob("*.py")
        if path != Path(writing.__file__)
        for call in writes(path.read_text("utf-8"))
    }
    assert found == {("cli/shared/streams.py", "os.open(os.devnull, os.O_WRONLY)")}
