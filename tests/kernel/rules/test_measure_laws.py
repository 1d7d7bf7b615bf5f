"""Each law of measures on examples. Floats judge the premises and the conclusion, as the formulas that the rule gives.

A measure is read as weighted points. Those of an interval fill shells that halve towards its ends and towards 0, and a
body is integrable if the last shells hold next to none of it. So an example has its poles and kinks only there.
"""

import math
from collections import Counter
from itertools import pairwise, permutations, product

import pytest
from numpy.polynomial import hermite_e, legendre

from exactcheck import kernel as k
from exactcheck.derived.measures.laws import MEASURE_LAWS, measure_law

_SHELLS, _LATE, _TOLERANCE = 40, 1e9, 1e-5
_SAMPLES = (-10, -2, -1, -0.5, 0, 0.01, 0.5, 1, 2, 10)
_LEGENDRE, _HERMITE = (
    [(float(z), float(w / weights.sum())) for z, w in zip(nodes, weights, strict=True)]
    for nodes, weights in (legendre.leggauss(8), hermite_e.hermegauss(6))
)
_FUNCTIONS = {
    **{op: getattr(math, op) for op in ("floor", "sin", "cos", "atan")},
    "abs": abs,
    "max": max,
    "pi": lambda: math.pi,
    "inf": lambda: math.inf,
    "-inf": lambda: -math.inf,
    "true": lambda: True,
    "false": lambda: False,
    "and": lambda *xs: all(xs),
    "or": lambda *xs: any(xs),
    "add": lambda *xs: sum(xs),
    "mul": lambda *xs: math.prod(xs),
    "pow": lambda x, y: 1 if y == 0 else x**y if x > 0 or (x < 0 and y % 1 == 0) else 0,
    "exp": lambda x: math.exp(min(x, 700)),
    "log": lambda x: math.log(x) if x > 0 else 0,
    "if": lambda condition, then, otherwise: then if condition else otherwise,
    "at": lambda entries, i: entries[int(i) - 1] if 1 <= i <= len(entries) else 0,
}
_FOLDS = {"all": all, "any": any, "sum": sum, "prod": math.prod}


def lebesgue(lo, hi):
    """Each point with its weight, and whether it lies in a last shell."""
    if lo < 0 < hi:
        return lebesgue(lo, 0) + lebesgue(0, hi)
    if lo >= hi:
        return []
    if lo == -math.inf:
        return [(-x, weight, is_last) for x, weight, is_last in lebesgue(-hi, -lo)]
    if hi == math.inf:
        cuts = [lo + 2.0**j for j in range(-_SHELLS, _SHELLS)]
    else:
        gaps = [(hi - lo) / 2**j for j in range(1, _SHELLS)]
        cuts = [lo + gap for gap in gaps[::-1]] + [hi - gap for gap in gaps[1:]]
    return [
        ((a + b + z * (b - a)) / 2, w * (b - a), a == cuts[0] or b == cuts[-1])
        for a, b in pairwise(cuts)
        for z, w in _LEGENDRE
    ]


def weighted(measure, point, is_coarse=False):
    """Several normal draws take a coarse rule, which serves for polynomials."""
    op, args = measure.op, measure.args
    if op == "add":
        return [each for arg in args for each in weighted(arg, point)]
    if op == "mul":
        return [(x, value(args[0], point) * w, is_last) for x, w, is_last in weighted(args[1], point)]
    if op == "uniform_on":
        return [(x, 1 / len(members(args[0], point)), False) for x in members(args[0], point)]
    if op == "draws":
        n = int(value(args[1], point))
        rows = product(weighted(args[0], point, n > 1), repeat=n) if n >= 0 else ()
        return [(tuple(x[0] for x in row), math.prod(x[1] for x in row), any(x[2] for x in row)) for row in rows]
    a, b = value(args[0], point), value(args[-1], point)
    if op in ("interval", "uniform"):
        return [(x, w if op == "interval" else w / (b - a), is_last) for x, w, is_last in lebesgue(a, b)]
    if op == "normal":
        line = lebesgue(-math.inf, math.inf)
        fine = [(z, w * math.exp(-z * z / 2) / math.sqrt(2 * math.pi), is_last) for z, w, is_last in line]
        standard = [(z, w, False) for z, w in _HERMITE] if is_coarse else fine
        return [(a + math.sqrt(b) * z, w, is_last) for z, w, is_last in standard] if b >= 0 else []
    return {"atom": [(a, 1, False)], "bernoulli": [(0, 1 - a, False), (1, a, False)]}[op]


def integrated(binder, point):
    """The values of `integrable` and of `integral`."""
    bound, measure, body = binder.args
    weights, last = Counter(), set()
    for x, w, is_last in weighted(measure, point):
        weights[x] += w
        last.update([x] * is_last)
    if measure.op != "interval" and (abs(weights.total() - 1) > _TOLERANCE or min(weights.values()) < 0):
        return 0, 0
    parts = {x: w * value(body, point | {bound.name: x}) for x, w in weights.items() if w}
    return (1, sum(parts.values())) if sum(abs(parts.get(x, 0)) for x in last) < 1e-3 else (0, 0)


def members(domain, point):
    """Of an interval, only some samples. One that starts at a variable is a tail, as in the definition of a limit."""
    if domain.op == "power":
        return list(product(members(domain.args[0], point), repeat=int(value(domain.args[1], point))))
    args = [value(arg, point) for arg in domain.args]
    if domain.op == "interval":
        samples = [_LATE] if domain.args[0].op == "var" else _SAMPLES
        ends = [end for end, is_open in zip(args, domain.data, strict=True) if not is_open and args[0] <= args[1]]
        return [x for x in samples if args[0] < x < args[1]] + ends
    if domain.op == "hyperedges":
        return list(permutations(range(1, int(args[0]) + 1), int(args[1])))
    return list(set(args) if domain.op == "set" else range(int(args[0]), int(args[1]) + 1))


def value(term, point):
    op, args = term.op, term.args
    if op in ("number", "var"):
        return float(term.data) if op == "number" else point[term.name]
    if op in ("integrable", "integral"):
        return integrated(term, point)[op == "integral"]
    if op in _FOLDS:
        return _FOLDS[op](value(args[2], point | {args[0].name: x}) for x in members(args[1], point))
    if op == "limit":
        late, later = (value(args[2], point | {args[0].name: y}) for y in (_LATE, 1000 * _LATE))
        return later if abs(later - late) < 1e-3 else 0
    values = [value(arg, point) for arg in args]
    if op in k.COMPARISONS:
        is_tie = math.isclose(*values, abs_tol=_TOLERANCE if term.height else 0)
        return op in ("==", "<=") if is_tie else op == "!=" or (op != "==" and values[0] < values[1])
    return _FUNCTIONS[op](*values)


def applied(name, example):
    """An example is a measure, and then the terms u, v and a where they are not 0."""
    text, *fields = example.replace("G", "normal(0, var=1)").split("; ")
    if text.startswith("in "):
        measure = k.read_term(f"integral(1 for t {text})", {}).term.args[1]
    else:
        measure = k.read_term(text, {}, "distribution or law of vectors").term
    x, given = k.variable("x", *k.shape(measure)), dict(each.split("=", 1) for each in fields)
    return measure_law(name, x, measure, *(k.read_term(given.get(each, "0"), {"x": x}).term for each in "uva"))


UNIT, BOTH_SIDES, SIGN = "in (0, 1)", "in (-1, 1)", "uniform({-1, 1})"

# For each law: examples that meet its premises. Then examples with a false conclusion, of which one premise fails.
EXAMPLES = {
    "zero": (["in reals", "G"], ["bernoulli(2)"]),
    "divergence": ([f"{UNIT}; u=1/x"], [f"{UNIT}; u=1"]),
    "linearity": ([f"{UNIT}; u=log(x); v=x; a=-3"], [f"{UNIT}; u=1/x; v=1; a=1", f"{UNIT}; u=1; v=1/x; a=1"]),
    "sum": ([f"{UNIT}; u=sum(x^i for i in 0..2)"], [f"{UNIT}; u=sum(x^i for i in -1..1)"]),
    "equality": (
        [f"{BOTH_SIDES}; u=x/x; v=1", f"{UNIT}; u=x/x^2; v=1/x"],
        ["bernoulli(1/2); u=x/x; v=1", "G/2 + atom(0)/2; u=x/x; v=1", "in reals; u=1; v=0"],
    ),
    "monotonicity": (
        [f"{UNIT}; u=x^2; v=x", f"{BOTH_SIDES}; u=1/2; v=x/x"],
        [f"{UNIT}; u=-1/x; v=-1", f"{UNIT}; u=1; v=1/x", f"{UNIT}; u=x; v=x^2"],
    ),
    "positivity": ([f"{UNIT}; u=x^2; v=x", f"{UNIT}; u=1; v=1/x"], [f"{UNIT}; u=x; v=x^2"]),
    "no law": (["bernoulli(2); u=1", "2*G; u=x^2"], ["G; u=1"]),
    "exponential moments": (["G; u=x*exp(x); a=2", "bernoulli(1/3)^2; u=2*x[1]; v=1"], ["G; u=1/x; a=1; v=1"]),
    "domination": ([f"{UNIT}; u=log(x); v=1/sqrt(x)"], [f"{UNIT}; u=1/x; v=1/x", f"{UNIT}; u=-1/x; v=1"]),
    "absolute value": ([f"{UNIT}; u=log(x)"], [f"{BOTH_SIDES}; u=1/x"]),
    "vanishing": ([f"{BOTH_SIDES}; u=1 if x == 0 else 0"], [f"{UNIT}; u=1/x", f"{UNIT}; u=1", f"{BOTH_SIDES}; u=x"]),
    "constant": (
        ["G; a=3", "2*atom(0) + atom(1) - 2*atom(0); a=3", "bernoulli(1/3)^0; a=3"],
        [
            f"{law}; a=3"
            for law in (
                *("bernoulli(-1)", "normal(0, var=-1)", "uniform(1, 0)", "uniform(1..0)", "2*atom(0)"),
                *("2*atom(0) - atom(1)", "atom(0)/2 + uniform(1, 0)/2", "bernoulli(1/2)^-1", "bernoulli(2)^2"),
            )
        ],
    ),
    "moderate growth": (["G; u=x^3*exp(2*x)", "G; u=x^-cos(pi)"], ["G; u=x^cos(pi)"]),
    "draw": (
        [
            *("normal(1, var=4); u=x^2", "uniform(1, 4); u=x^2", "G/4 + 3*bernoulli(1/3)/4; u=exp(x)"),
            *("G/2 + atom(1)/2; u=1/x", "G + atom(1) - G; u=1/x", "0*G + atom(1); u=1/x"),
        ],
        ["2*G; u=1"],
    ),
    "count": (
        [
            *("bernoulli(1/3)^3; u=x[1] + x[2]*x[3]", "uniform(hyperedges(4, 2)); u=x[1]*x[2]"),
            *("atom(1)/4 + atom(3)/2 + atom(1)/4; u=x", "uniform({1, -cos(pi), 3}); u=x"),
        ],
        ["bernoulli(2); u=x"],
    ),
    "independence": (
        ["bernoulli(1/3)^3; v=prod(E(i + z for z ~ bernoulli(1/3)) for i in 1..3)"],
        ["G^1; v=prod(E(1/z for z ~ G) for i in 1..1)"],
    ),
    "redraw": (
        ["bernoulli(1/3)^2; u=exp(x[1] + 2*x[2]); a=2"],
        ["bernoulli(1/3)^2; u=x[3]; a=3", "bernoulli(1/3)^2; u=x[0]; a=0"],
    ),
    "normal sum": (["normal(1, var=2)^2; v=integral(t^4 for t in reals); a=sum(3*i - 4 for i in 1..2)"], []),
    "split": (
        ["in reals; u=exp(-abs(x)); a=0", f"{BOTH_SIDES}; u=1/x if x > 0 else 1; a=0"],
        [f"{UNIT}; u=1; a=2", f"{UNIT}; u=1; a=-1"],
    ),
    "compact": ([f"{BOTH_SIDES}; u=abs(x)"], [f"{UNIT}; u=1/x", "in (-1, 0); u=1/x", f"{BOTH_SIDES}; u=1/x"]),
    "antiderivative": (
        [f"{UNIT}; u=sqrt(x)", "in reals; u=atan(x)", f"{UNIT}; u=log(x)", "in (1, inf); u=sin(x)/x"],
        ["in (1, 0); u=x", f"{BOTH_SIDES}; u=atan(1/x)"],
    ),
    "rising substitution": (
        [f"{UNIT}; u=log(x); v=integral({body} for t in (-inf, 0))" for body in ("exp(2*t)", "1")],
        [
            "in (1, 0); u=-x; v=integral(1 for t in (-1, 0))",
            f"{UNIT}; u=-x; v=integral(1 for t in (0, -1))",
            f"{BOTH_SIDES}; u=x - atan(1/x); v=integral(1 for t in (pi/4 - 1, 1 - pi/4))",
            f"{UNIT}; u=x; v=integral(1 for t in (-1, 1))",
            f"{UNIT}; u=x; v=integral(1 for t in (0, 2))",
        ],
    ),
    "falling substitution": (
        [f"{UNIT}; u=1/x; v=integral(1/t^3 for t in (1, inf))"],
        [
            f"{UNIT}; u=x; v=integral(1 for t in (1, 0))",
            f"{UNIT}; u=1/x; v=integral(1/t^3 for t in (1, 2))",
            f"{UNIT}; u=1/x; v=integral(1/t^3 for t in (2, inf))",
            "in (1, 0); u=x; v=integral(1 for t in (0, 1))",
        ],
    ),
}


@pytest.fixture(autouse=True)
def budget():
    with k.budget():
        yield


@pytest.mark.parametrize(("name", "example"), [(name, each) for name in MEASURE_LAWS for each in EXAMPLES[name][0]])
def test_the_conclusion_holds_where_the_premises_do(name, example):
    theorem = applied(name, example)
    assert all(value(each, {}) for each in theorem.hypotheses) and value(theorem.formula, {})


@pytest.mark.parametrize(("name", "example"), [(name, each) for name in MEASURE_LAWS for each in EXAMPLES[name][1]])
def test_one_premise_stands_before_a_false_conclusion(name, example):
    theorem = applied(name, example)
    assert not value(theorem.formula, {})
    assert sum(not value(each, {}) for each in theorem.hypotheses) == 1
