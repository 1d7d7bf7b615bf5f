"""The facts that a proof may cite are true at samples: those on numbers by mpmath."""

from fractions import Fraction
from itertools import product

import pytest
import sympy
from support import verdict
from total_values import function, mp, rounded, value

from exactcheck.derived import decide
from exactcheck.derived.citing import from_lemma
from exactcheck.kernel import Statement, limits, read_term
from exactcheck.kernel.facts import FACTS, fact_formula

SIZES = (1, 2, 3, 4, 7, 12)
SAMPLES = {  # with the ends of each range
    "stirling series": [(n,) for n in SIZES],
    "zeta at even integers": [(1,), (2,), (3,)],
    "binomial distribution": [(n, p, (5, -2, 7, 1, 19)[: n + 1]) for n in range(5) for p in (0, "1/3", 1)],
    "fair coins": [
        (n, a, b, tuple(k * k % 7 - 2 for k in range(n * abs(b - a) + 1)))
        for n, a, b in product(range(5), (-1, 0, 2), (-1, 1, 2))
    ],
    "gauss quadrature": [(n, j) for n in SIZES for j in range(2 * n)],
    "gauss remainder": [(n,) for n in SIZES],
    "hermite orthogonality": list(product(range(5), repeat=2)),
    "hermite factors": list(product((0, *SIZES), ("-7/2", 0, 1, "1/99", 6))),
    "interlacing": [(n, i) for n in SIZES for i in range(1, n + 1)],
}

A, U, V = "[[1, 2, 0], [-3, 1/2, 4], [2, 0, 5]]", "[[1, 2], [0, -1], [3, 1/2]]", "[[2, 0, 1], [-1, 4, 1]]"
WIDE = "m = 2; d = 3; A = [[3, 0, 4], [0, -2, 0]]"  # its norm is 5
MATRICES = {
    "inverse": f"d = 3; A = {A}",
    "determinant of a product": f"d = 3; A = {A}; B = transpose(A) + eye(3); C = A @ B",
    "determinant of a transpose": f"d = 3; A = {A}",
    "determinant of a triangle": "d = 3; A = [[2, 7, 1], [0, -3, 5], [0, 0, 1/2]]",
    "sylvester": f"d = 3; k = 2; U = {U}; V = {V}; M = eye(3) + U @ V",
    "operator norm": f"{WIDE}; x = [1, -2, 2]",
    "operator norm is attained": f"{WIDE}; x = [3/5, 0, 4/5]",
}


@pytest.mark.parametrize("name", [name for name in FACTS if name in MATRICES])
def test_a_fact_on_matrices_evaluates_to_true_at_a_sample(name):
    head, *_, body = FACTS[name].split(":")
    for formula in [*head.split(" where ")[1:], body]:
        assert verdict(formula, MATRICES[name].split("; ")) == "proved", formula


def _side(term, point):
    """A side of an equation. The reference reads no moment of a rule, expectation or series, so they are read here."""
    at = dict(point)
    if term.op == "rule_moment":
        n, j = (value(arg, point) for arg in term.args)
        powers = (rounded(function("node", n, i)) ** int(j) for i in range(1, int(n) + 1))
        return mp.fdot((rounded(function("weight", n, i)) for i in range(1, int(n) + 1)), powers)
    if term.op == "limit":
        return mp.zeta(2 * int(at["k"]))
    if term.op != "integral":
        return value(term, point)
    x, law, body = term.args
    if "a" in at:
        tosses = list(product({at["a"], at["b"]}, repeat=int(at["n"])))
        return sum(value(body, (*point, (x.name, faces))) for faces in tosses) / Fraction(len(tosses))
    if law.op == "draws":
        trials = product((Fraction(0), Fraction(1)), repeat=int(at["n"]))
        chances = {bits: at["p"] ** sum(bits) * (1 - at["p"]) ** bits.count(0) for bits in trials}
        return sum(chance * value(body, (*point, (x.name, bits))) for bits, chance in chances.items())
    # A polynomial's mean under N(0,1), from its coefficients and the moments (j - 1)!!
    values = [(t, value(body, (*point, (x.name, Fraction(t))))) for t in range(int(at["j"] + at["k"]) + 2)]
    terms = sympy.Poly(sympy.interpolate(values, t := sympy.Symbol("t")), t).terms()
    return Fraction(sum(c * sympy.factorial2(j - 1) for (j,), c in terms if j % 2 == 0))


@pytest.mark.parametrize("name", [name for name in FACTS if name not in MATRICES])
def test_a_classical_fact_holds_at_samples(name):
    fact = Statement(FACTS[name], {})
    for numbers in SAMPLES[name]:
        numbers = [tuple(map(Fraction, each)) if isinstance(each, tuple) else Fraction(each) for each in numbers]
        point, claim = tuple(zip(fact.names, numbers, strict=True)), fact.body.term
        if claim.op == "==":
            left, right = (rounded(_side(side, point)) for side in claim.args)
            assert mp.almosteq(left, right, 1e-60, 1e-60), numbers
        else:
            assert value(claim, point), numbers


@pytest.mark.parametrize(
    ("values", "applies"),
    [
        ("2; -1; 1; [1, 2, 3, 4, 5]", True),
        ("2; -1; 1; [1, 2, 3, 4]", False),  # a total would read past the end
        ("2; -1/2; 1/2; [1, 2, 3]", False),
        ("1/2; -1; 1; [1, 2]", False),
        ("-1; 0; 0; [1]", False),
    ],
)
def test_fair_coins_takes_only_whole_faces_and_tosses_and_a_value_for_each_total(values, applies):
    with limits.budget():
        theorem = from_lemma("fair coins", *(read_term(text, {}).term for text in values.split("; ")))
        assert all(map(decide, theorem.hypotheses - {fact_formula("fair coins")})) == applies
