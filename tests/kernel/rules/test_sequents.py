"""What the rules on binders give for random terms is true at every point, by Fractions."""

from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random

import pytest
from random_terms import Texts
from total_values import TooClose, is_true, term

from exactcheck import kernel as k

POINTS = [(("n", Fraction(n)), ("x", Fraction(x))) for n, x in product((-2, 0, 1, 3), ("-3/2", "0", "5/2"))]


@pytest.mark.parametrize("seed", range(25))
def test_the_definitions_of_the_binders(seed):
    rng = Random(seed)
    texts, names = Texts(rng, binders=False), ["n", "x", "i", "i"]
    body, formula, at = texts.number(names, 2)[0], texts.formula(names, 1)[0], texts.number(["n", "x"], 1)[0]
    over = f"for i in {rng.choice(['1', '-n', 'x'])}..{rng.choice(['n', '2', 'x + 1'])}"
    listed = f"for i in {rng.choice(['-1..2', '2..1', '{n, x, 1}'])} if {formula}"
    wholes = [term(f"{op}({body} + 2*i {listed})") for op in ("sum", "prod", "min", "max")]
    with k.budget():
        theorems = [
            *(k.recursion(term(f"{op}({body} + 2*i {over})")) for op in ("sum", "prod")),
            *(k.extremum(term(f"{op}({body} {over} if {formula})")) for op in ("min", "max")),
            *(k.extremum(term(f"{op}({at}, x, n)")) for op in ("min", "max")),
            *(k.unfold(whole) for whole in wholes if whole.op in k.BINDERS),  # a filter may fold to false
            k.unfold(term(f"He({seed % 7}, x)")),
        ]
        if (claim := term(f"all({formula} {over})")).op == "all":
            theorems += [k.induction(claim), k.instance(claim, k.floor(term(at)))]
    for theorem, point in product(theorems, POINTS):
        with suppress(TooClose):
            assert is_true(theorem, point), (theorem.step, point)
