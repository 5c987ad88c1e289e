"""No command deletes or overwrites what it did not write."""

import json

import pytest

from linclass._tooling.installation import CommandError
from linclass._tooling.outputs import RECORD, write_file, write_files


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and path.name != RECORD]
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_our_own_files_are_replaced_and_withdrawn_and_no_others(tmp_path):
    (tmp_path / "CNAME").write_bytes(b"theirs")
    write_files(tmp_path, {"a": b"1", "b/old": b"1", "b/edited": b"1"}, withdraw=True)
    write_file(tmp_path / "book.pdf", b"1")
    (tmp_path / "b/edited").write_bytes(b"theirs")
    write_files(tmp_path, {"a": b"2"}, withdraw=True)
    assert contents(tmp_path) == {
        "CNAME": b"theirs",
        "a": b"2",
        "b/edited": b"theirs",
        "book.pdf": b"1",
    }


@pytest.mark.parametrize("ours_first", [True, False])
def test_a_file_of_theirs_in_the_way_stops_everything(tmp_path, ours_first):
    if ours_first:
        write_file(tmp_path / "b", b"1")
    (tmp_path / "b").write_bytes(b"theirs")
    with pytest.raises(CommandError, match=r"would overwrite .*b, which"):
        write_files(tmp_path, {"a": b"2", "b": b"2"})
    assert contents(tmp_path) == {"b": b"theirs"}


def test_a_file_of_theirs_that_happens_to_equal_ours_is_never_withdrawn(tmp_path):
    (tmp_path / ".nojekyll").touch()
    write_files(tmp_path, {".nojekyll": b""}, withdraw=True)
    write_files(tmp_path, {}, withdraw=True)
    assert contents(tmp_path) == {".nojekyll": b""}


def test_a_folder_from_before_the_record_is_adopted_once(tmp_path):
    (tmp_path / "a").write_bytes(b"0")
    write_files(tmp_path, {"a": b"1"}, adopt=True)
    (tmp_path / "a").write_bytes(b"theirs")
    with pytest.raises(CommandError):
        write_files(tmp_path, {"a": b"2"}, adopt=True)


def test_a_record_reaches_nothing_outside_its_folder(tmp_path):
    write_files(tmp_path / "out", {"a": b"1"}, withdraw=True)
    (tmp_path / "a").write_bytes(b"1")
    record = tmp_path / "out" / RECORD
    record.write_text(json.dumps({"../a": json.loads(record.read_text())["a"]}))
    write_files(tmp_path / "out", {}, withdraw=True)
    assert (tmp_path / "a").exists()
