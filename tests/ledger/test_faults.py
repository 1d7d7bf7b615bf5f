"""Ctrl-C, a kill, a full disk or a read-only folder loses nothing, and the next run repairs the set."""

import ctypes
import errno
import itertools
import os
import shutil
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from driving import SLOW, claim_file, contents, finish, heed_ctrl_c, is_running, posix_only, start, wait_until

import exactcheck
from exactcheck import InputError
from exactcheck.ledger.options import Options
from exactcheck.ledger.store import PENDING
from exactcheck.running import run_file

OLD = {"same": "1 < 2", "changed": "2 < 3", "dropped": "3 < 4"}
NEW = {"same": "1 < 2", "changed": "2 < 5", "added": "4 < 5"}


@pytest.fixture
def out(tmp_path):
    exactcheck.run(claim_file(tmp_path / "p.toml", **OLD), tmp_path / "out")
    (tmp_path / "out" / "notes.txt").write_text("mine")
    return tmp_path / "out"


def assert_repaired(out):
    paper = claim_file(out.parent / "p.toml", **NEW)
    if not (out.parent / "clean").exists():
        exactcheck.run(paper, out.parent / "clean")
    run = exactcheck.run(paper, out)
    assert contents(out) == {**contents(out.parent / "clean"), "notes.txt": b"mine"}
    assert not (out / PENDING).exists()
    return run


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_stopped_run_leaves_the_old_set_and_keeps_its_finished_work(out, name):
    before, how = contents(out), signal.Signals[name]
    paper = claim_file(out.parent / "p.toml", **NEW, slow=SLOW)

    with start("run", paper, "--out", out, "--jobs", 1, preexec_fn=heed_ctrl_c) as process:
        try:
            wait_until(lambda: any(path.stat().st_size for path in (out / PENDING).glob("added.json.*")))
            workers = psutil.Process(process.pid).children()
        finally:
            process.send_signal(how)
        assert process.communicate(timeout=60) == ("", "exactcheck: interrupted\n" if how == signal.SIGINT else "")
    assert workers and wait_until(lambda: not any(map(is_running, workers)))
    assert contents(out, hidden=False) == before
    assert all(outcome.reused for outcome in assert_repaired(out).all_outcomes)


@posix_only
def test_a_second_ctrl_c_changes_nothing(tmp_path):
    paper = claim_file(tmp_path / "p.toml", a=SLOW, b=SLOW)
    with start("run", paper, "--jobs", 1, cwd=tmp_path, preexec_fn=heed_ctrl_c) as process:
        try:
            workers = wait_until(psutil.Process(process.pid).children)
            for _ in range(2):
                process.send_signal(signal.SIGINT)
                time.sleep(0.01)
            assert process.communicate(timeout=30) == ("", "exactcheck: interrupted\n") and process.returncode == 130
        finally:
            process.kill()
    assert wait_until(lambda: not any(map(is_running, workers)))


@posix_only
@pytest.mark.parametrize(
    "moment",
    ["event == 'import' and about[0] == 'flint'", "event == 'os.rename' and 'claim.json' in str(about)"],
    ids=["at start-up", "at saving"],
)
def test_ctrl_c_leaves_no_traceback_and_no_draft(tmp_path, moment):
    script = f"""
import runpy, signal, sys
sys.addaudithook(lambda event, about: {moment} and signal.raise_signal(signal.SIGINT))
runpy.run_module("exactcheck", run_name="__main__")"""
    settings = {"program": ["-c", script], "cwd": tmp_path, "preexec_fn": heed_ctrl_c}
    assert finish("prove", "1 < 2", "--out", "claim.json", **settings) == (130, "", "exactcheck: interrupted\n")
    assert not contents(tmp_path)


@pytest.mark.parametrize("call", [(os, "fsync"), (Path, "mkdir"), (Path, "write_bytes"), (Path, "replace")], ids=str)
def test_a_fault_at_each_write_in_turn(out, monkeypatch, call):
    old = shutil.copytree(out, out.parent / "old")
    real = getattr(*call)
    for survivors in itertools.count():
        calls = itertools.count()

        def failing(*arguments, calls=calls, survivors=survivors, **settings):
            if next(calls) >= survivors:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
            return real(*arguments, **settings)

        paper = claim_file(out.parent / "p.toml", **NEW)
        with monkeypatch.context() as patch:
            patch.setattr(*call, failing)
            try:
                exactcheck.run(paper, out)
                break
            except InputError as error:
                assert "No space left" in str(error)
        left = contents(out, hidden=False)
        assert_repaired(out)
        assert all(text in (contents(old).get(name), contents(out).get(name)) for name, text in left.items())
        assert call[1] == "replace" or left == contents(old)
        shutil.rmtree(out)
        shutil.copytree(old, out)
    assert survivors > 0


def test_a_disk_that_takes_only_part_of_a_file(out):
    resource = pytest.importorskip("resource")
    before = contents(out)

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400))

    paper = claim_file(out.parent / "p.toml", **NEW)
    status, _, message = finish("run", paper, "--out", out, preexec_fn=fill_up, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert (status, message.count("\n")) == (2, 1) and "cannot write" in message
    assert contents(out, hidden=False) == before
    assert_repaired(out)


def obey_permissions():
    """Root gives up its right to ignore them. Another uid might not be allowed to start this Python."""
    drop_from_bounding_set, override_permissions = 24, 1
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(drop_from_bounding_set, override_permissions, 0, 0, 0) == 0


@posix_only
def test_a_read_only_folder(out):
    if os.geteuid() == 0 and sys.platform != "linux":
        pytest.skip("root may write in a read-only folder")

    def attempt(*arguments):
        return finish(*arguments, preexec_fn=obey_permissions)[::2]

    before = contents(out)
    out.chmod(0o555)
    assert attempt("run", out.parent / "p.toml", "--out", out) == (0, "")  # there is nothing to write
    status, message = attempt("run", claim_file(out.parent / "p.toml", **NEW), "--out", out)
    assert (status, message) == (2, f"exactcheck: cannot write in {out}: Permission denied\n")
    status, message = attempt("prove", SLOW, "--out", out / "new" / "slow.json")  # refused before the search
    assert status == 2 and "in which you may write" in message
    out.chmod(0o755)
    assert contents(out) == before
    assert_repaired(out)


def test_a_run_that_finishes_second_leaves_another_files_set(tmp_path):
    first, second = (claim_file(tmp_path / f"{name}.toml", title=name, a="1 < 2") for name in ("first", "second"))
    with pytest.raises(InputError, match="another claim file"):
        run_file(second, tmp_path / "out", Options(), progress=lambda *_: exactcheck.run(first, tmp_path / "out"))
    exactcheck.run(first, tmp_path / "clean")
    assert contents(tmp_path / "out", hidden=False) == contents(tmp_path / "clean")


def test_runs_at_the_same_time_take_turns(out):
    paper = claim_file(out.parent / "p.toml", **{f"c{n}": f"{n} < 99" for n in range(40)})
    with ThreadPoolExecutor() as threads:
        assert all(threads.map(lambda _: exactcheck.run(paper, out, jobs=1), range(3)))
    assert len(exactcheck.verify(out)) == 40
    assert_repaired(out)


@posix_only
def test_an_ascii_locale_writes_the_same_bytes(tmp_path):
    paper = claim_file(tmp_path / "müller.toml", title="ε-nets", δ="1 < 2")
    exactcheck.run(paper, tmp_path / "utf8")
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    status, printed, message = finish("run", paper, "--out", tmp_path / "ascii", env=locale)
    assert (status, message) == (0, "") and printed.isascii()
    assert contents(tmp_path / "ascii") == contents(tmp_path / "utf8")
    assert finish("prove", "ε ≤ π", "--let", "ε = 1", env=locale)[0] == 0
    assert "left:  ~3.14159" in finish("prove", "π < 3", env=locale)[1]


@posix_only
def test_a_closed_pipe_is_no_traceback():
    reading, writing = os.pipe()
    os.close(reading)
    assert finish("hermite", 5, stdout=writing)[::2] == (141, "")
    os.close(writing)


@posix_only
@pytest.mark.parametrize("stream", [1, 2])
def test_a_closed_stream_leaves_the_exit_status(stream):
    assert finish("prove", "1 < 2", preexec_fn=lambda: os.close(stream))[0] == 0


def test_bad_input_is_no_refutation_when_its_message_is_lost():
    reading, writing = os.pipe()
    os.close(reading)
    assert finish("prove", "1 <", stderr=writing)[0] == 2
    os.close(writing)
