"""Gauss-Hermite rules. Our side always certifies nodes and weights, and converts both to mpmath numbers."""

import shutil
import subprocess
from collections.abc import Iterator

import flint
import mpmath

from exactcheck.kernel import hermite
from exactcheck.quadrature import gauss_hermite

from .measure import PATIENCE, Line, cpu_seconds, duration, python, race

# PARI is timed from inside, in batches since its clock counts milliseconds, and finds weights for half the nodes only.
_PARI = r"""
default(nbthreads, 1); default(realprecision, {digits});
job() = my(x = polrootsreal(polhermite({m})), c); if({weights}, \
    c = 2^({m} - 1)*{m}!*sqrt(Pi)/{m}^2; vector(({m} + 1)\2, i, c/polhermite({m} - 1, x[i])^2)); x[#x];
best = oo; total = 0;
until(total >= {patience}, start = getabstime(); spent = runs = 0; \
    until(spent >= 40, last = job(); runs++; spent = getabstime() - start); \
    total += spent; best = min(best, spent/runs));
printf("%.4f %.{digits}f", best, last);
"""


def _convert(m: int, digits: int) -> object:
    rule = gauss_hermite(m, digits)
    return rule.nodes, rule.weights


def our_seconds(m: int, digits: int) -> float:
    return cpu_seconds(lambda: _convert(m, digits))


def _pari(m: int, digits: int, weights: bool = False) -> float | None:
    if not shutil.which("gp"):
        return None
    script = _PARI.format(m=m, digits=digits, weights=int(weights), patience=int(1000 * PATIENCE))
    milliseconds, last = subprocess.check_output(["gp", "-qf", "-s", "512M"], input=script, text=True).split()
    if not last.startswith(gauss_hermite(m, digits, "physicist").node_texts[-1][:-5]):
        raise RuntimeError(f"PARI/GP finds another last node at m = {m}: {last}")
    return float(milliseconds) / 1000


def _mpmath(m: int, digits: int) -> float:
    with mpmath.workdps(digits):
        return cpu_seconds(lambda: mpmath.mp.gauss_quadrature(m, "hermite"))


def _flint(m: int, digits: int) -> float:
    with flint.ctx.workdps(digits):
        return cpu_seconds(hermite.polynomial(m).complex_roots)


def twenty_points() -> Iterator[Line]:
    yield race("20 nodes and weights, 30 digits", our_seconds(20, 30), "PARI/GP", _pari(20, 30, weights=True))


def hundred_points() -> Iterator[Line]:
    work, ours = "100 nodes and weights, 100 digits", our_seconds(100, 100)
    yield race(work, ours, "PARI/GP", _pari(100, 100, weights=True), 2)
    yield race(work, ours, "mpmath", _mpmath(100, 100), 50)


def thousand_digits() -> Iterator[Line]:
    yield race("100 nodes, 1,000 digits", our_seconds(100, 1000), "PARI/GP", _pari(100, 1000), 2)


def four_hundred_points() -> Iterator[Line]:
    work, ours = "400 nodes, 100 digits", our_seconds(400, 100)
    yield race(work, ours, "PARI/GP", _pari(400, 100), 10)
    yield race(work, ours, "FLINT", _flint(400, 100))


def thousand_points() -> Iterator[Line]:
    yield race("1,000 nodes, 100 digits", our_seconds(1000, 100), "PARI/GP", _pari(1000, 100), 100)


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
        yield Line(f"{m:,} nodes, 100 digits", ours, tenth, result, "at most 15x", max(time_ratio, memory_ratio) <= 15)
