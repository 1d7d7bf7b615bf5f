"""Each box that a centred form closes has a proof."""

from random import Random

import pytest

from exactcheck.derived.analysis.centred_form import CentredForm
from exactcheck.derived.facts.box import real_twin
from exactcheck.derived.logic.enclosures import span_formulas
from exactcheck.derived.logic.spans import closure
from exactcheck.kernel import (
    NONNEGATIVE,
    End,
    Evaluator,
    Interval,
    Sort,
    compare,
    fmpq,
    limits,
    number,
    precision,
    read_term,
    variable,
)

SCALARS = [variable("x", Sort.REAL), variable("y", Sort.REAL), variable("n", Sort.INT)]
V = variable("v", Sort.REAL, [number(2)])
SCOPE = {each.name: each for each in (*SCALARS, V)}
FUNCTIONS = [
    "x - x^2",
    "x - sin(x)",
    "x - x + y",
    "x*exp(-x) + y*(y - x)",
    "n^2 - 3*n",
    "log(n + 1) - log(n)",
    "x^n - n*x + y/n",
    "2^n/n - atan(x*y)",
    "(x - 1)*v[1] + x^2 - x",
    "sum(x^i/i - i*y for i in 1..3)",
    "(x^2 - x if v[2] > 1 else x*y - y)",
    "integral(exp(-s^2) for s in [-1, x]) - x",
]


def random_span(rng, term):
    lo, width = fmpq(rng.randint(1, 4)), fmpq(rng.randint(0, 2))
    if term.sort == Sort.INT:
        return Interval(End(lo), End(lo + width))
    return Interval(*(End(at, width > 0 and rng.random() < 0.3) for at in (lo / 2, lo / 2 + width / 8)))


@pytest.mark.parametrize("text", FUNCTIONS)
def test_a_box_that_is_closed_has_a_proof(text):
    rng, function, closed = Random(text), read_term(text, SCOPE).term, 0
    with limits.budget(), precision(128):
        for _ in range(60):
            sides = [function, number(fmpq(rng.randint(-8, 8), 4))][:: rng.choice([1, -1])]
            fact = compare(rng.choice(["<", "<=", "=="]), *sides)
            box = {x: random_span(rng, x) for x in SCALARS} | {V: NONNEGATIVE}
            throughout = Evaluator(box | {real_twin(x): closure(box[x]) for x in SCALARS})
            if proof := CentredForm(fact, SCALARS).refuted(box, throughout, {}, 128):
                theorem, closed = proof(), closed + 1
                assert theorem.is_absurd
                assert theorem.hypotheses <= {fact, *(each for x in box for each in span_formulas(x, box[x]))}
    assert closed
