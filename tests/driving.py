"""Driving exactcheck as a user does."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[1]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, terminals or limits")

# True, since -1 is no square modulo this prime; but only a long enumeration can show it.
NO_ROOT = "forall a in 1..{0}, b in 1..{0}: (a*a + b*b) % 100003 != 0"
SLOW = NO_ROOT.format(60000)
UNDECIDED = "log(sinh(1) + sqrt(sinh(1)^2 + 1)) == 1"  # true, but a tie that no normal form shows


def start(*arguments, program=("-m", "exactcheck"), env=None, **settings):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), **(env or {})}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    return subprocess.Popen([sys.executable, *program, *map(str, arguments)], env=environment, **pipes | settings)


def heed_ctrl_c():
    """For `preexec_fn`, since a shell's background job ignores the signal."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def finish(*arguments, **settings):
    """The exit status, standard output and standard error of a whole process."""
    with start(*arguments, **settings) as process:
        try:
            out, err = process.communicate(timeout=120)
        finally:
            process.kill()
    return process.returncode, out, err


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return found


def claim_file(path, title="A paper", **statements):
    claims = (f'[[claim]]\nid = "{id}"\nstatement = "{statement}"\n' for id, statement in statements.items())
    path.write_text(f'title = "{title}"\n' + "".join(claims), encoding="utf-8")
    return path


def contents(folder, hidden=True):
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    return {name: path.read_bytes() for name, path in files.items() if hidden or not name.startswith(".")}
