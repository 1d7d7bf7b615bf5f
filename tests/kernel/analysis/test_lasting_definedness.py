"""A term that is defined at one value of t, but not beside it, has no derivative there."""

import pytest
from support import certificate, replay

from exactcheck.kernel import Rejected

STANDARD = "normal(0, var=1)"


@pytest.mark.parametrize(
    ("term", "order", "t"),
    [
        (f"chi2((1 - t)*{STANDARD} + t*normal(0, var=3))", 2, 0),  # infinite for every t > 0
        (f"chi2((1 - t^2)*{STANDARD} + t^2*atom(3))", 1, 0),
        (f"density((1 - t)*{STANDARD} + t*atom(0), 0)", 1, 0),
        ("moment(t*atom(1), 1)", 1, 1),  # the weights sum to 1 only there
        ("moment((1 + t^2)*atom(1), 1)", 2, 0),
        ("moment(atom(2), t)", 1, 1),
    ],
)
def test_an_accident_of_the_point_gives_no_derivative(term, order, t):
    let, derivative = [f"t = {t}"], f"diff({term}, t, {order})"
    assert certificate(f"diff({term}, t, 0) == {term}", let).verdict == "proved"
    assert certificate(f"{derivative} < 100", let).verdict == "refuted"
    with pytest.raises(Rejected, match="the closed facts are true"):
        replay(f"{derivative} < 100", {"rule": "evaluate"}, definitions=let)


@pytest.mark.parametrize(
    ("term", "order", "t", "expected"),
    [
        (f"chi2((1 - t)*{STANDARD} + t*normal(1, var=1))", 2, 0, "2*(e - 1)"),  # it is t^2*(e - 1)
        ("moment(t/(1 + t)*atom(1) + 1/(1 + t)*atom(0), 1)", 2, 1, "-1/4"),
        ("moment(sin(t)^2*atom(1) + cos(t)^2*atom(0), 1)", 2, 0, "2"),
        (f"density({STANDARD} + t*atom(0) - t*atom(0), 0)", 1, 0, "0"),
        (f"t*density({STANDARD} + 0*atom(0), 0)", 1, 0, "phi(0)"),
    ],
)
def test_conditions_that_last_leave_the_derivative_defined(term, order, t, expected):
    assert certificate(f"diff({term}, t, {order}) == {expected}", [f"t = {t}"]).verdict == "proved"
