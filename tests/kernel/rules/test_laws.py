"""Each law of the primitive functions at the edges of its domain, by Fractions and mpmath."""

from contextlib import suppress
from fractions import Fraction
from itertools import product
from types import SimpleNamespace

import pytest
from total_values import SCOPE, TooClose, is_true, value

from exactcheck import kernel
from exactcheck.derived.analysis.function_laws import LAWS, law
from exactcheck.kernel import fmpq, limits, number

EDGES = [
    Fraction(text) for text in ["-3", "-2", "-3/2", "-1", "-1/2", "0", "1/3", "1/2", "1", "3/2", "2", "3", "7/2", "4"]
]
FEW = [Fraction(text) for text in ["-2", "-1", "-1/2", "0", "1/2", "1", "2", "3"]]


def points_of(theorem):
    names = sorted(frozenset().union(theorem.term.free, theorem.value.free, *(x.free for x in theorem.hypotheses)))
    return [tuple(zip(names, at, strict=True)) for at in product(EDGES if len(names) < 3 else FEW, repeat=len(names))]


@pytest.mark.parametrize("name", LAWS)
def test_a_law_holds_wherever_its_condition_does(name):
    """Also with the numbers put in, since the constructors then fold constants."""
    met = 0
    with limits.budget():
        general = law(name, [SCOPE[x] for x in "xyz"])
        for point in points_of(general):
            numbers = [number(fmpq(*dict(point).get(x, 0).as_integer_ratio())) for x in "xyz"]
            with suppress(TooClose):
                assert is_true(general, point) and is_true(law(name, numbers), ()), point
                met += all(value(each, point) for each in general.hypotheses)
    assert met


@pytest.mark.parametrize("name", [name for name, text in LAWS.items() if " implies " in text])
def test_the_edges_would_show_a_missing_condition(name):
    with limits.budget():
        general = law(name, [SCOPE[x] for x in "xyz"])
    bare, failures = SimpleNamespace(hypotheses=(), term=general.term, value=general.value), []
    for point in points_of(general):
        with suppress(TooClose):
            failures += [point] * (not is_true(bare, point))
    assert failures or name in ("binomial", "node", "mirrored node", "mirrored weight")  # 0 == 0 outside


@pytest.mark.parametrize("name", [name for name in LAWS if name not in kernel.LAWS])
def test_a_derived_law_says_what_the_kernel_would_make_of_its_text(monkeypatch, name):
    monkeypatch.setitem(kernel.LAWS, name, LAWS[name])
    with limits.budget():
        derived, stated = (each(name, [SCOPE[x] for x in "yzx"]) for each in (law, kernel.law))
    assert (derived.hypotheses, derived.term, derived.value) == (stated.hypotheses, stated.term, stated.value)
