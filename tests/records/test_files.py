import json
import os
import shutil
from pathlib import Path

import pytest

from game.content.writing import backup_of
from game.core.problems import BadInput
from game.records import files
from game.records.files import Format, Unreadable

NOTE = Format("note", lambda body, source: body["text"])


def note(text):
    return json.dumps({"text": text}).encode()


def test_a_file_is_json_that_names_its_kind_and_version(tmp_path):
    NOTE.write(path := tmp_path / "заметка.json", note("é"))
    assert json.loads(path.read_bytes()) == {"hyperspeed": "note", "format": 1, "note": {"text": "é"}}
    assert NOTE.read(path) == "é"


def test_a_windows_editor_changes_nothing(tmp_path):
    NOTE.write(path := tmp_path / "a.json", note("one"))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert NOTE.read(path) == "one"


def test_migrations_run_from_the_files_version_on(tmp_path):
    steps = [lambda body: {"text": body["text"] + " two"}, lambda body: {"text": body["text"] + " three"}]
    second, third = Format("note", NOTE.parse, steps[:1]), Format("note", NOTE.parse, steps)
    NOTE.write(tmp_path / "1.json", note("one"))
    second.write(tmp_path / "2.json", note("two"))
    assert [third.read(tmp_path / name) for name in ("1.json", "2.json")] == ["one two three", "two three"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\0" * 500, "is empty"),
        (NOTE.wrap(note("two"))[:-9], "cut short"),
        (NOTE.wrap('{"text":"é"}'.encode()).partition(b"\xa9")[0], "cut short"),
        (b'{"hyperspeed":"note","format":2}', "newer Hyperspeed"),
        (b'{"hyperspeed":"note","format":true}', "format: must be"),
        (b'{"hyperspeed":"campaign","format":1}', "holds a campaign, not a note"),
        (b"[1]", "not a Hyperspeed note"),
        (b'title = "Duel"', "not JSON"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (b"[" * 100_000, "not JSON"),
        (b"[" * 33 + b"]" * 33, "nest more than 32 deep"),
        (json.dumps([dict.fromkeys(range(4001))]).encode(), "limit of 4,000 keys"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_a_plain_message_and_the_offer_of_its_backup(tmp_path, content, cause):
    path = tmp_path / "a.json"
    NOTE.write(path, note("one"))
    NOTE.write(path, note("two"))
    path.write_bytes(content)
    with pytest.raises(Unreadable, match=cause) as caught:
        NOTE.read(path)
    assert str(caught.value).startswith(f"{path}: ")
    assert str(caught.value.backup) in str(caught.value)
    assert NOTE.read(caught.value.backup) == "one"


def test_a_bad_backup_is_not_offered(tmp_path):
    for name in ("a.json", "a.json.bak"):
        (tmp_path / name).write_bytes(b"{")
    with pytest.raises(Unreadable) as caught:
        NOTE.read(tmp_path / "a.json")
    assert caught.value.backup is None


def test_a_file_that_was_cut_short_never_replaces_a_good_backup(tmp_path):
    path = tmp_path / "a.json"
    NOTE.write(path, note("one"))
    NOTE.write(path, note("two"))
    path.write_bytes(path.read_bytes()[:20])
    NOTE.write(path, note("three"))
    assert NOTE.read(backup_of(path)) == "one"


@pytest.mark.parametrize(("owner", "name"), [(os, "fsync"), (Path, "replace"), (shutil, "copyfile")])
def test_a_failed_write_leaves_the_previous_save_whole(tmp_path, monkeypatch, owner, name):
    def fail(*_):
        raise OSError(28, "No space left on device")

    NOTE.write(path := tmp_path / "a.json", note("one"))
    monkeypatch.setattr(owner, name, fail)
    with pytest.raises(BadInput, match="not saved: No space left"):
        NOTE.write(path, note("two"))
    assert NOTE.read(path) == "one"
    assert list(tmp_path.iterdir()) == [path]


def test_a_folder_or_a_missing_folder_is_refused(tmp_path):
    for path in (tmp_path, tmp_path / "absent" / "a.json"):
        with pytest.raises(BadInput, match="not saved"):
            NOTE.write(path, note("one"))


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_BRACKETS"])
def test_the_size_limits_hold_for_writing_and_reading(tmp_path, monkeypatch, limit):
    NOTE.write(path := tmp_path / "a.json", note([[]] * 200))
    monkeypatch.setattr(files, limit, 100)
    for attempt in (lambda: NOTE.read(path), lambda: NOTE.write(path, note([{}] * 200))):
        with pytest.raises(BadInput, match="limit"):
            attempt()


@pytest.mark.parametrize("name", ["autosave-note-{:04}.json", "{:04}-autosave-note.json"])
def test_a_damaged_autosave_is_still_of_its_kind_and_the_one_before_is_offered(tmp_path, name):
    paths = [tmp_path / name.format(number) for number in (8, 9, 10, 11)]
    for path in paths:
        NOTE.write(path, note(path.name))
    paths[2].write_bytes(b"")
    with pytest.raises(Unreadable) as caught:
        NOTE.read(paths[2])
    assert (NOTE.holds(paths[2]), caught.value.backup) == (True, paths[1])
