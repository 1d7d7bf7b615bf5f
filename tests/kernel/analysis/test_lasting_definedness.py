"""A term that is defined at one value of t, but not beside it, has no derivative there."""

import pytest
from support import certificate, replay, verdict

from exactcheck.kernel import InputError, Rejected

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


def variance(text):
    """A term that is defined where the text is not negative, and then has its value."""
    return f"moment(normal(0, var={text}), 2)"


ONLY_AT_ZERO = [
    variance("-t^2"),
    variance("-t^4"),
    variance("cos(t) - 1"),
    variance("1 + t - exp(t)"),
    variance("-t^2*(1 + t)"),
    f"{variance('t')} + {variance('-t')}",
    f"{variance('t')} + {variance('-t^3')}",
    f"{variance('t^3')} + {variance('-t^3')}",
    f"sum({variance('s*t')} for s in {{-1, 1}})",
    f"{variance('t')}*{variance('t^2 - t')}",
    "t^2 + 0*sqrt(-t^2)",
    "t^2 + 0*sqrt(t) + 0*sqrt(-t)",
    "t^2 + 0*sqrt(-abs(t))",
    "t^2 + 0*log(1 - ceil(abs(t)))",
    "t^2 + 0*log(1 + floor(t) + floor(-t))",
    "t^2 + 0/(1 - ceil(t^2))",
    "t^2 + 0*factorial(t)",
    "t^2 + 0*[1, 2][t + 1]",
    "t^2 + 0*(-1)^t",
    "moment((1 + t^2)*atom(1), 1)",
    "moment((1 + t^3)*atom(1), 1)",
    "moment(cos(t)*atom(1), 1)",
    "moment((1 + t^2)*atom(1) - t^2*atom(0), 1)",
    "moment((1 - t)*atom(0) + t*atom(1), 1) + moment((1 + t)*atom(0) - t*atom(1), 1)",
]


@pytest.mark.parametrize("term", ONLY_AT_ZERO)
@pytest.mark.parametrize("order", [1, 2])
def test_a_term_that_is_defined_at_one_point_alone_has_no_derivative(term, order):
    assert verdict(f"abs({term}) < 100", ["t = 0"]) == "proved"
    claim = f"abs(diff({term}, t, {order})) < 100"
    assert certificate(claim, ["t = 0"]).undefined
    assert verdict(f"forall t in [0, 0]: {claim}") != "proved"
    with pytest.raises(Rejected):
        replay(claim, {"rule": "evaluate"}, definitions=["t = 0"])


@pytest.mark.parametrize(
    "term",
    [
        "t^2 + 0*sqrt(min(t, -t))",  # these three are defined at 0 alone, and the others beside it too
        "t^2 + 0*sqrt(1 if t == 0 else -1)",
        "t^2 + 0*sqrt(t/t^2*t - 1 - t^2 if t != 0 else 0)",
        "[t^2, sqrt(relu(t))][1]",
        "[t^2, 1/det([[1 + t]])][1]",
        "t + sum(0/(t + n) for n in 1..inf)",
    ],
)
def test_a_condition_with_a_kink_is_refused_and_not_called_undefined(term):
    with pytest.raises(InputError, match="diff takes smooth terms"):
        verdict(f"abs(diff({term}, t, 1)) < 100", ["t = 0"])


@pytest.mark.parametrize(
    ("term", "order", "t", "expected"),
    [
        ("correlation(normal(0, var=1/2), t)", 1, 1, "2/3^(3/2)"),  # it is (1 - t^2/4)^(-1/2) - 1 on [-1, 1]
        (variance("t"), 1, 0, "1"),  # on the right only
        (variance("-t"), 1, 0, "-1"),  # on the left only
        (variance("t^2"), 2, 0, "2"),  # on both sides
        (variance("t - t^2"), 2, 1, "-2"),
        (variance("1 - cos(t)"), 2, 0, "1"),
        (f"{variance('t')} + {variance('t^2')}", 2, 0, "2"),
        (variance("1 - t^2"), 2, 0, "-2"),
        ("moment((1 - t)*atom(0) + t*atom(3), 2)", 1, 0, "9"),
        ("moment((1 - t)*atom(0) + t*atom(3), 2)", 1, 1, "9"),
        ("moment((1 - t^2)*atom(0) + t^2*atom(3), 2)", 2, 0, "18"),
        ("sqrt(t)*log(t)", 1, 1, "1"),
    ],
)
def test_a_derivative_along_an_interval_that_starts_or_ends_at_the_point(term, order, t, expected):
    assert certificate(f"diff({term}, t, {order}) == {expected}", [f"t = {t}"]).verdict == "proved"


def test_an_inner_derivative_does_not_take_the_variable_of_an_outer_one():
    """Or the index would seem to be declared in the range of the empty vector that it reads."""
    let = ["t = 2", "g(x, i, s) = diff([x[j] for j in 1..s][i], s, 0)"]
    assert certificate("diff(sum(g([7], i, 0) for i in 1..max(floor(t), 0)), t, 0) == 7", let).verdict == "refuted"
