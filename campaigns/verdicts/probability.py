"""Claims about expectations over finite laws, against exact enumeration of the outcomes at small sizes."""

from fractions import Fraction
from itertools import product
from math import prod
from random import Random

from exactcheck.api import read_constant

from ..trials import Fault, judged

_LARGEST = 5  # size at which a proved claim is compared
_LAWS = {
    "bernoulli(p)": lambda p: {0: 1 - p, 1: p},
    "bernoulli(1 - p/2)": lambda p: {0: p / 2, 1: 1 - p / 2},
    "uniform({-1, 1})": lambda p: {-1: Fraction(1, 2), 1: Fraction(1, 2)},
    "uniform(0..2)": lambda p: dict.fromkeys(range(3), Fraction(1, 3)),
    "(p*atom(2) + (1 - p)*atom(-1))": lambda p: {2: p, -1: 1 - p},
}
_BODIES = {
    "sum(x)": sum,
    "sum(x)^2/n": lambda x: Fraction(sum(x) ** 2, len(x)),
    "x[1]*x[n]": lambda x: x[0] * x[-1],
    "x[1]*sum(x)": lambda x: x[0] * sum(x),
    "prod(x)": prod,
    "max(x)": max,
    "abs(sum(x))": lambda x: abs(sum(x)),
    "sum(i*x[i]^2 for i in 1..n)/n": lambda x: Fraction(sum(i * v * v for i, v in enumerate(x, 1)), len(x)),
    "1/(sum(x) + 1)": lambda x: Fraction(1, sum(x) + 1),
}
_EVENTS = {
    "sum(x) >= 1": lambda x: sum(x) >= 1,
    "sum(x) == 1": lambda x: sum(x) == 1,
    "sum(x) >= n": lambda x: sum(x) >= len(x),
    "x[1] == x[n]": lambda x: x[0] == x[-1],
    "x[1] > 0 and x[n] > 0": lambda x: x[0] > 0 and x[-1] > 0,
    "max(x) <= 0": lambda x: max(x) <= 0,
    "any(x[i] == 1 for i in 1..n)": lambda x: 1 in x,
    "x[1] == 1": lambda x: x[0] == 1,
}
_BOUNDS = {
    "0": lambda n, p: 0,
    "1": lambda n, p: 1,
    "p": lambda n, p: p,
    "p^2": lambda n, p: p**2,
    "n*p": lambda n, p: n * p,
    "n": lambda n, p: n,
    "p^n": lambda n, p: p**n,
    "1/2^n": lambda n, p: Fraction(1, 2**n),
    "1 - (1 - p)^n": lambda n, p: 1 - (1 - p) ** n,
}
_RELATIONS = {"<=": lambda a, b: a <= b, ">=": lambda a, b: a >= b, "==": lambda a, b: a == b}


def trial(rng: Random) -> str:
    head, bodies = rng.choice([("E", _BODIES), ("Pr", _EVENTS)])
    (law, chances), (body, value) = (rng.choice(list(table.items())) for table in (_LAWS, bodies))
    given, passes = rng.choice(list(_EVENTS.items())) if rng.random() < 0.25 else ("", lambda x: True)
    start, points = rng.randint(1, 2), [(n, Fraction(k, 4)) for n in range(1, _LARGEST) for k in range(5)]

    def mean(n: int, p: Fraction) -> Fraction | None:
        weights = {x: prod(chances(p)[v] for v in x) for x in product(chances(p), repeat=n) if passes(x)}
        try:
            return Fraction(sum(w * value(x) for x, w in weights.items() if w)) / sum(weights.values())
        except ZeroDivisionError:
            return None

    means = {point: mean(*point) for point in points if point[0] >= start}

    def misses(relation: str, bound: str) -> int:
        return sum(m is None or not _RELATIONS[relation](m, _BOUNDS[bound](*point)) for point, m in means.items())

    options = [(rng.choice([*_RELATIONS]), rng.choice([*_BOUNDS])) for _ in range(rng.choice([1, 4, 12]))]
    relation, bound = min(options, key=lambda option: misses(*option))  # so that many claims are true or nearly
    term = f"{head}({body} for x ~ {law}^n{given and ' if '}{given})"
    statement = f"forall n in {start}..inf, p in [0, 1]: {term} {relation} {bound}"
    if (certificate := judged(statement, [])) is None:
        return "unknown"
    if certificate.verdict == "refuted":
        n, p = (Fraction(read_constant(text)) for text in certificate.counterexample.values())
        if n > 2 * _LARGEST:
            return "refuted at a size too large to compare"
        is_right = (m := mean(int(n), p)) is None or not _RELATIONS[relation](m, _BOUNDS[bound](int(n), p))
    else:
        is_right = not misses(relation, bound)
    if not is_right:
        raise Fault(f"{statement} is wrongly {certificate.verdict}")
    return certificate.verdict
