"""Gauss-Hermite rules. Our side always certifies nodes and weights, and converts both to mpmath numbers."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import flint
import mpmath

from exactcheck.kernel import hermite
from exactcheck.quadrature import gauss_hermite

from .measure import Line, command, cpu_seconds, duration, least, multiple, python, race
from .peers import pari

# PARI finds weights for half the nodes only.
_PARI = """my(x = polrootsreal(polhermite({m})), c); if({weights}, c = 2^({m} - 1)*{m}!*sqrt(Pi)/{m}^2; \
vector(({m} + 1)\\2, i, c/polhermite({m} - 1, x[i])^2)); x[#x]"""


def _convert(m: int, digits: int) -> object:
    rule = gauss_hermite(m, digits)
    return rule.nodes, rule.weights


def our_seconds(m: int, digits: int) -> float:
    return cpu_seconds(lambda: _convert(m, digits))


def _pari(m: int, digits: int, weights: bool = False) -> float:
    seconds, last = pari(_PARI.format(m=m, weights=int(weights)), digits)
    if not last.startswith(gauss_hermite(m, digits, "physicist").node_texts[-1][:-5]):
        raise RuntimeError(f"PARI/GP finds another last node at m = {m}: {last}")
    return seconds


def _mpmath(m: int, digits: int) -> float:
    with mpmath.workdps(digits):
        return cpu_seconds(lambda: mpmath.mp.gauss_quadrature(m, "hermite"))


def _flint(m: int, digits: int) -> float:
    with flint.ctx.workdps(digits):
        return cpu_seconds(hermite.polynomial(m).complex_roots)


def twenty_points() -> Iterator[Line]:
    yield race("20 nodes and weights, 30 digits", our_seconds(20, 30), "PARI/GP", lambda: _pari(20, 30, weights=True))


def hundred_points() -> Iterator[Line]:
    work, ours = "100 nodes and weights, 100 digits", our_seconds(100, 100)
    yield race(work, ours, "PARI/GP", lambda: _pari(100, 100, weights=True))
    yield race(work, ours, "mpmath", lambda: _mpmath(100, 100))


def thousand_digits() -> Iterator[Line]:
    yield race("100 nodes, 1,000 digits", our_seconds(100, 1000), "PARI/GP", lambda: _pari(100, 1000))


def four_hundred_points() -> Iterator[Line]:
    work, ours = "400 nodes, 100 digits", our_seconds(400, 100)
    yield race(work, ours, "PARI/GP", lambda: _pari(400, 100))
    yield race(work, ours, "FLINT", lambda: _flint(400, 100))


def thousand_points() -> Iterator[Line]:
    yield race("1,000 nodes, 100 digits", our_seconds(1000, 100), "PARI/GP", lambda: _pari(1000, 100))


def scaling() -> Iterator[Line]:
    """Each size runs in a process of its own. Memory is that process's peak."""
    usages = [
        python("-c", f"from benchmarks.hermite import our_seconds; print(our_seconds({m}, 100))")
        for m in (1000, 10_000, 100_000)
    ]
    for m, small, large in zip((10_000, 100_000), usages, usages[1:], strict=False):
        time_ratio = float(large.output) / float(small.output)
        memory_ratio = large.megabytes / small.megabytes
        ours = f"{duration(float(large.output))}, {large.megabytes:.0f} MB"
        tenth = f"itself at {m // 10:,}: {duration(float(small.output))}, {small.megabytes:.0f} MB"
        result = f"{time_ratio:.1f}x the time, {memory_ratio:.1f}x the memory"
        yield Line(f"{m:,} nodes, 100 digits", ours, tenth, result)


def certificates() -> Iterator[Line]:
    for m in (10_000, 100_000):
        with TemporaryDirectory() as folder:
            path, rule = Path(folder, "rule.json"), ("hermite", str(m), "--digits", "100")
            alone = least(lambda rule=rule: command(*rule).cpu)
            work = f"`{' '.join(rule)} --out`"
            yield multiple(work, command(*rule, "--out", path).cpu, "without `--out`", alone)
            yield multiple("`verify` of that", command("verify", path, "--jobs", "1").cpu, "the same", alone)
