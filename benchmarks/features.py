"""Each feature at a usual size and at ten times that. `python -m benchmarks.features NAME SIZE` times it in Python."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import exactcheck

from .measure import Line, command, duration, python


class Job(NamedTuple):
    arguments: list[str | Path]  # of the command
    call: Callable[[], object]  # the same in Python; its result is true


def _proving(statement: str, *definitions: str) -> Job:
    arguments = ["prove", statement, *(f"--let={text}" for text in definitions), "--jobs", "1"]
    return Job(arguments, partial(exactcheck.prove, statement, definitions, jobs=1))


def _quantifiers(size: int, _: Path) -> Job:
    part = "(forall eps > 0: exists d > 0: forall x in reals where abs(x - {0}) < d: abs(x^2 - {0}^2) < eps)"
    return _proving(" and ".join(map(part.format, range(1, size + 1))))


def _matrices(size: int, _: Path) -> Job:
    matrix = f"A = [[1/(i + j) + (2 if i == j else 0) for j in 1..{size}] for i in 1..{size}]"
    return _proving(f"det(A) > 2^{size} and opnorm(A) < 6 and trace(A @ A) > 4*{size}", matrix)


def _recursion(size: int, _: Path) -> Job:
    fib = "fib(n) = n if n <= 1 else fib(n - 1) + fib(n - 2)"
    return _proving(f"fib({size} + 1)*fib({size} - 1) - fib({size})^2 == (-1)^{size}", fib)


def _integrals(size: int, _: Path) -> Job:
    text = "integral(exp(-t^2)*cos(t)/(1 + t^2) for t in [0, 3])"
    return Job(["value", text, "--digits", str(size)], partial(exactcheck.value, text, digits=size))


def _probability(size: int, _: Path) -> Job:
    return _proving(f"Pr(sum(x) >= {size}/2 for x ~ bernoulli(1/3)^{size}) <= exp(-{size}/18)")


def _draft(size: int, folder: Path) -> Job:
    lemmas = (
        rf"\begin{{lemma}}\label{{l{i}}} For $x \in (0, 1)$ and every integer $n \ge {i}$, $(1 - x)^n \le e^{{-{i}x}}$."
        rf"\end{{lemma}} \begin{{proof}} \begin{{align}} (1 - x)^n &\le e^{{-nx}} \\ &\le e^{{-{i}x}}. \end{{align}}"
        "\\end{proof}\n"
        for i in range(1, size + 1)
    )
    paper, out = folder / f"{size}.tex", folder / f"{size}.toml"
    paper.write_text(rf"\documentclass{{article}}\begin{{document}} {''.join(lemmas)} \end{{document}}")
    return Job(["draft", paper, "--out", out], partial(exactcheck.draft, paper, out))


def _export(size: int, folder: Path) -> Job:
    parts = " and ".join(f"exp(x/{i}) <= 2 + x^2 + x/{i}" for i in range(1, size + 1))
    exactcheck.prove(f"forall x in [0, 1]: {parts}").save(path := folder / f"{size}.json")
    return Job(["export", path, "--coq"], lambda: exactcheck.verify(path).coq())


FEATURES: dict[str, tuple[str, int, Callable[[int, Path], Job]]] = {
    "quantifiers": ("Continuity at {:,} points, by ε and δ", 2, _quantifiers),
    "matrices": ("`det`, `opnorm` and `@` of a matrix of {:,} rows", 4, _matrices),
    "recursion": ("Cassini's identity at `fib({})`", 1000, _recursion),
    "integral": ("An integral to {:,} digits", 30, _integrals),
    "probability": ("A binomial tail of {:,} draws", 100, _probability),
    "draft": ("`draft` of {:,} lemmas with proofs", 30, _draft),
    "export": ("`export` of {:,} inequalities", 3, _export),
}


def at_two_sizes(name: str) -> Iterator[Line]:
    work, usual, job = FEATURES[name]
    cells, seconds = [], []
    for size in (10 * usual, usual):
        with TemporaryDirectory() as folder:
            usage = command(*job(size, Path(folder)).arguments)
        seconds.append(float(python("-m", __name__, name, str(size)).output))
        cells.append(f"{duration(seconds[-1])}; the command {duration(usage.cpu)}, {usage.megabytes:.0f} MB")
    result = f"{seconds[0] / seconds[1]:.1f}x the time"
    yield Line(work.format(10 * usual), cells[0], f"itself at {usual:,}: {cells[1]}", result)


if __name__ == "__main__":
    _, usual, job = FEATURES[sys.argv[1]]
    with TemporaryDirectory() as folder:
        job(usual // 2, Path(folder)).call()  # for the imports
        call, start = job(int(sys.argv[2]), Path(folder)).call, time.process_time()
        assert call()
        print(time.process_time() - start)
