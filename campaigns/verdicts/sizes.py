"""Claims at every size, against Python's own evaluation of them at small sizes."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import Any

from exactcheck.api import read_constant

from ..trials import Fault, judged

_DOMAINS = {"{0,1}": (0, 1), "{-1,1}": (-1, 1), "(0..2)": (0, 1, 2)}
_TERMS = ("x[i]", "y[i]", "x[i]*y[i]", "1 - x[i]", "abs(x[i] - y[i])", "max(x[i], y[i])", "i*x[i]", "i", "x[j]*y[i]")
_RANGES = ("1..n",) * 5 + ("2..n", "1..n - 1", "1..j", "j..n")
_RELATIONS = ("<=", ">=", "<=", ">=", "<", ">", "==", "!=")
_LARGEST = 3


def trial(rng: Random) -> str:
    """Of many random claims it takes one that holds at the first size, so that its fate is not plain."""
    domain, least = rng.choice(list(_DOMAINS)), rng.choice((1, 1, 2))
    bodies = (
        f"not ({_formula(rng)}) or {_formula(rng)}" if rng.random() < 0.4 else _formula(rng) for _ in range(10**4)
    )
    body = next(body for body in bodies if _holds(body, _points(_DOMAINS[domain], least)))
    statement = f"forall n in {least}..inf, j in 1..n, x in {domain}^n, y in {domain}^n: {body}"
    if (certificate := judged(statement)) is None:
        return "unknown"
    if certificate.verdict == "proved":
        right = all(_holds(body, _points(_DOMAINS[domain], n)) for n in range(least, _LARGEST + 1))
    else:
        point: dict[str, Any] = {name: read_constant(text) for name, text in (certificate.counterexample or {}).items()}
        vectors = {name: dict(enumerate(point[name], 1)) for name in "xy"}
        right = point["n"] >= least and not _holds(body, iter([point | vectors]))
    if not right:
        raise Fault(f"{certificate.verdict}: {statement}")
    return certificate.verdict


def _formula(rng: Random) -> str:
    relation, term = rng.choice(_RELATIONS), rng.choice(_TERMS)
    if rng.random() < 0.25:
        bound = rng.choice(("0", "1", "y[j]"))
        return f"{rng.choice(('all', 'any'))}({term} {relation} {bound} for i in {rng.choice(_RANGES)})"
    other = _total(rng) if rng.random() < 0.5 else rng.choice(("0", "n", "-n", "2*n", "x[j]", "n*n", "j"))
    return f"{_total(rng)} {relation} {other}{rng.choice(('', '', '', ' + 1', ' - 1'))}"


def _total(rng: Random) -> str:
    kind = rng.choice(("sum",) * 6 + ("max", "min"))
    condition = rng.choice(("",) * 6 + (" if i != j", " if y[i] == 1")) if kind == "sum" else ""
    return f"{kind}({rng.choice(_TERMS)} for i in {rng.choice(_RANGES) if kind == 'sum' else '1..n'}{condition})"


def _points(values: tuple[int, ...], n: int) -> Iterator[dict[str, Any]]:
    vectors = [dict(enumerate(entries, 1)) for entries in product(values, repeat=n)]
    return ({"n": n, "j": j, "x": x, "y": y} for j in range(1, n + 1) for x in vectors for y in vectors)


def _holds(body: str, points: Iterator[dict[str, Any]]) -> bool:
    """But for its ranges, the claim is Python already."""
    for text in set(_RANGES):
        body = body.replace(f" in {text})", " in range({}, {} + 1))".format(*text.split("..")))
        body = body.replace(f" in {text} if", " in range({}, {} + 1) if".format(*text.split("..")))
    code = compile(body, "<claim>", "eval")
    return all(eval(code, point) for point in points)
