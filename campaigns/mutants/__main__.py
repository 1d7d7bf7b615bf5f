"""python -m campaigns.mutants [PART OF A NAME...]: run each mutant against the tests that reach its line.

The tests are collected once. Each mutant then runs in a fork, with the changed code swapped into the live functions,
against the quickest tests first. A survivor is a fault unless a file in harmless/ says why it loosens nothing, and
so is a reason that excuses no survivor.
"""

import gc
import os
import pickle
import resource
import sys
import time
import tomllib
from collections import Counter
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path
from pkgutil import walk_packages
from types import FunctionType
from zlib import crc32

import coverage
import pytest
from _pytest.runner import runtestprotocol

import exactcheck.kernel

from .loosening import Mutant, mutants

KERNEL = Path(exactcheck.kernel.__file__).parent
ROOT = KERNEL.parents[1]
TESTS = ["tests/kernel", "tests/derived"]
SOURCES = sorted(KERNEL.rglob("*.py"))
REACH = ROOT / "build" / f"reach-{crc32(b''.join(map(Path.read_bytes, SOURCES)))}.pickle"  # new tests are added to it
SECONDS_OF_TESTS, SECONDS_IF_EXCUSED = 15, 2  # for one mutant, as measured under coverage
SECONDS_TO_HANG = 30
Reach = dict[str, tuple[float, set[tuple[str, int]]]]  # for each test, its processor time and the lines that it runs


def _passes(test: pytest.Item) -> bool:
    return not any(report.failed for report in runtestprotocol(test, log=False))


def _in_a_fork(work: object, *args: object) -> int:
    process = get_context("fork").Process(target=work, args=args)
    process.start()
    process.join()
    return process.exitcode or 0


def _measure(tests: list[pytest.Item], reach: Reach) -> None:
    tracer, seconds = coverage.Coverage(data_file=None, include=f"{KERNEL}/*"), {}
    tracer.start()
    for test in tests:
        tracer.switch_context(test.nodeid)
        start = time.process_time()
        if not _passes(test):
            sys.exit(f"{test.nodeid} fails")
        seconds[test.nodeid] = time.process_time() - start
    tracer.stop()
    reach |= {name: (spent, set()) for name, spent in seconds.items()}
    for path in (data := tracer.get_data()).measured_files():
        for line, names in data.contexts_by_lineno(path).items():
            for name in seconds.keys() & set(names):
                reach[name][1].add((path, line))
    REACH.parent.mkdir(exist_ok=True)
    REACH.write_bytes(pickle.dumps(reach))


def _try(mutant: Mutant, functions: list[FunctionType], tests: list[pytest.Item]) -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_TO_HANG, SECONDS_TO_HANG))
    mutant.swap_into(functions)
    os._exit(0 if all(map(_passes, tests)) else 1)


def _harmless() -> set[str]:
    """Each file maps a reason to the names of the mutants that it excuses."""
    files = (tomllib.loads(path.read_text(encoding="utf-8")) for path in Path(__file__).parent.glob("harmless/*.toml"))
    return {name for reasons in files for names in reasons.values() for name in names}


def _reaching(mutant: Mutant, tests: list[pytest.Item], reach: Reach, allowed: float) -> list[pytest.Item]:
    """The first tests that run the mutant's lines, for so many seconds."""
    lines, chosen, seconds = {(str(mutant.path), line) for line in mutant.lines}, [], 0.0
    for test in tests:
        if seconds < allowed and not lines.isdisjoint(reach[test.nodeid][1]):
            chosen.append(test)
            seconds += reach[test.nodeid][0]
    return chosen


def _is_wanted(name: str) -> bool:
    return any(part in name for part in sys.argv[1:] or [""])


class Campaign:
    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        for module in walk_packages([str(KERNEL)], "exactcheck.kernel."):
            import_module(module.name)
        functions = [each for each in gc.get_objects() if isinstance(each, FunctionType)]
        reach: Reach = pickle.loads(REACH.read_bytes()) if REACH.exists() else {}
        if _in_a_fork(_measure, [test for test in session.items if test.nodeid not in reach], reach):
            pytest.exit("the tests must pass first")
        reach = pickle.loads(REACH.read_bytes())
        tests = sorted(session.items, key=lambda test: reach[test.nodeid][0])
        harmless, survivors = set(filter(_is_wanted, _harmless())), set()
        outcomes: Counter[str] = Counter()
        for mutant in (mutant for path in SOURCES for mutant in mutants(KERNEL, path) if _is_wanted(mutant.name)):
            allowed = SECONDS_IF_EXCUSED if mutant.name in harmless else SECONDS_OF_TESTS
            if _in_a_fork(_try, mutant, functions, _reaching(mutant, tests, reach, allowed)):
                outcomes["killed"] += 1
                continue
            survivors.add(mutant.name)
            outcomes["harmless" if mutant.name in harmless else "survived"] += 1
            if mutant.name not in harmless:
                print(f"line {mutant.lines.start} survived: {mutant.name}", flush=True)
        print(*(f"needs no reason: {name}\n" for name in sorted(harmless - survivors)), dict(outcomes), sep="")
        session.testsfailed = len(harmless ^ survivors)
        return True


if __name__ == "__main__":
    sys.exit(pytest.main(["-q", "-s", "--tb=no", *(str(ROOT / folder) for folder in TESTS)], plugins=[Campaign()]))
