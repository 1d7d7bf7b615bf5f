"""The prover: enumeration beside z3 and on two cores, and start-up beside sympy's."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from .measure import Line, command, least, python, race

_CLOSED_FORMULA = "exp(pi) - pi < 20"
_LAYER = [
    "bit(S, j, l) = 0 if S[j] == l else 1",
    "neuron(x, b, S) = 2 + sum(3*bit(S, j, l) - 3 for j in 1..{k} for l in 1..{n} if x[l] != b[j])",
]
_LEMMA = (
    "forall P in predicates({k}), x in {{0,1}}^{n}, S in hyperedges({n}, {k}):"
    " any(neuron(x, b, S) >= 2 for b in {{0,1}}^{k} if P(b) == 1) if P(x[S]) == 1"
    " else all(neuron(x, b, S) <= -1 for b in {{0,1}}^{k} if P(b) == 1)"
)

# Both sides start in a fresh process, so that nothing is cached, and start their clock after their imports.
_OURS = """
import time, numpy
from exactcheck.kernel import Claim
from exactcheck.search import decide
start = time.process_time()
assert decide(Claim({statement!r}, {definitions!r})).verdict == "proved"
print(time.process_time() - start)
"""


def _our_lemma(n: int, k: int) -> float:
    script = _OURS.format(statement=_LEMMA.format(n=n, k=k), definitions=[text.format(n=n, k=k) for text in _LAYER])
    return least(lambda: float(python("-c", script).output))


def _z3_lemma(encoding: str, n: int, k: int) -> float:
    return least(lambda: float(python("-m", "benchmarks.z3_lemma", encoding, str(n), str(k)).output))


def enumeration() -> Iterator[Line]:
    work, ours = "Lemma A.2, all predicates, n = 8, k = 4", _our_lemma(8, 4)
    yield race(work, ours, "z3, as stated", lambda: _z3_lemma("as-stated", 8, 4))
    yield race(work, ours, "z3, recast one-hot", lambda: _z3_lemma("one-hot", 8, 4))


def two_jobs() -> Iterator[Line]:
    lemma = _LEMMA.format(n=10, k=5), *(f"--let={text.format(n=10, k=5)}" for text in _LAYER)
    one, two = (command("prove", *lemma, "--jobs", jobs).wall for jobs in "12")
    yield race("Lemma A.2, all predicates, n = 10, k = 5, `--jobs 2`", two, "`--jobs 1`", lambda: one)


def start_up() -> Iterator[Line]:
    def seconds(*arguments: str | Path) -> float:
        return least(lambda: command(*arguments).wall)

    peer = "`import sympy`", cache(lambda: least(lambda: python("-c", "import sympy").wall))
    yield race("`prove` a closed formula, as a whole process", seconds("prove", _CLOSED_FORMULA), *peer)
    with TemporaryDirectory() as folder:
        path = Path(folder, "closed.json")
        command("prove", _CLOSED_FORMULA, "--out", path)
        yield race("`verify` its certificate, as a whole process", seconds("verify", path), *peer)
