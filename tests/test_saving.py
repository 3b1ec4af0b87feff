"""A file is written whole, or not at all."""

import os
import subprocess
import sys

import pytest

from rasterlib.saving import write_file, write_files

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX links, modes and limits")


def test_text_is_utf8_with_the_line_ends_given(tmp_path):
    write_file(tmp_path / "a.txt", "é\r\n李\n")
    assert (tmp_path / "a.txt").read_bytes() == b"\xc3\xa9\r\n\xe6\x9d\x8e\n"
    assert os.listdir(tmp_path) == ["a.txt"]


def test_the_home_folder_is_expanded(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    write_file("~/a.txt", "new")
    assert (tmp_path / "a.txt").read_text() == "new"


@pytest.mark.parametrize(("bad", "cause"), [("missing/b", "does not exist"), ("folder", "folder")])
def test_one_bad_path_leaves_every_file_as_it_was(tmp_path, bad, cause):
    (tmp_path / "a").write_text("old")
    (tmp_path / "folder").mkdir()
    with pytest.raises(OSError, match=cause) as raised:
        write_files({tmp_path / "a": "new", tmp_path / bad: "new"})
    assert raised.value.filename == str(tmp_path / bad)
    assert (tmp_path / "a").read_text() == "old"
    assert sorted(os.listdir(tmp_path)) == ["a", "folder"]


@posix
def test_a_write_that_runs_out_of_room_keeps_the_old_file(tmp_path):
    (tmp_path / "a").write_text("old")
    code = (
        "import resource, sys; from rasterlib.saving import write_file;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); write_file(sys.argv[1], bytes(999))"
    )
    run = subprocess.run([sys.executable, "-c", code, tmp_path / "a"], capture_output=True)
    assert f"File too large: '{tmp_path / 'a'}'" in run.stderr.decode()
    assert (tmp_path / "a").read_text() == "old"
    assert os.listdir(tmp_path) == ["a"]


@posix
def test_a_link_and_the_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    write_file(link, "new")
    assert link.is_symlink() and real.read_text() == "new"
    assert real.stat().st_mode & 0o777 == 0o600


@posix
def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(OSError, match="not an ordinary file"):
        write_file(tmp_path / "pipe", "new")
    assert (tmp_path / "pipe").is_fifo()
