"""A distribution at a glance."""

from fractions import Fraction

import mpmath
import pytest

from exactcheck import InputError
from exactcheck.search.summary import summarise


def test_the_uniform_with_variance_one():
    """Its fourth moment is 9/5, and its chi-squared is pi·erfi(sqrt(3/2))/6 - 1."""
    assert summarise("uniform(-a, a)", ["a = sqrt(3)"], digits=6).fields() == {
        "is_distribution": True,
        "matched": "3",
        "mismatch": {"order": "4", "moment": "9/5", "normal": "3", "difference": "-6/5"},
        "chi2": "≈ 0.328557",
    }


def test_an_irrational_mismatch_has_its_closed_form():
    summary = summarise("atom(sqrt(8))", digits=4)
    assert (summary.matched, summary.mismatch.moment) == ("0", "2*sqrt(2) ≈ 2.828")
    assert summary.lines()[-1] == "chi-squared: infinite (it has an atom)"


def test_the_standard_normal_matches_for_ever():
    assert summarise("normal(0, var=1)").lines() == ["distribution: yes", "matched moments: all", "chi-squared: 0"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("atom(0)/2 + atom(1)/3", "the sum of the weights is 5/6, not 1"),
        ("2*atom(0) - atom(1)", "a weight is negative"),
        ("atom(0)/2 + uniform(1, 0)/2", "`uniform(1, 0)` is undefined"),
    ],
)
def test_why_it_is_no_distribution(text, reason):
    summary = summarise(text)
    assert (summary.is_distribution, summary.reason, summary.complete) == (False, reason, True)


def test_what_is_undecided_is_not_reported_as_no():
    summary = summarise("(4*atan(1/2) + 4*atan(1/3))/pi*atom(0)")
    assert (summary.is_distribution, summary.complete) == (None, False)


def test_a_figure_past_the_limits_leaves_the_others():
    summary = summarise("smooth(uniform(-1, 1), 1e-9)")
    assert (summary.matched, summary.chi2, summary.complete) == ("1", "unknown", False)


def test_a_number_is_bad_input():
    with pytest.raises(InputError, match="expected a distribution"):
        summarise("1/2")


@pytest.mark.parametrize("law", ["atom({})", "normal({}, var=1/2)"])
def test_the_chi_squared_of_a_long_mixture_is_its_integral(law):
    centres = [Fraction(i * i % 17 - 8, 5) for i in range(1, 25)]
    parts = (f"{i}/300*{law.format(centre)}" for i, centre in enumerate(centres, 1))
    found = summarise(f"smooth({' + '.join(parts)}, 1/3)", digits=12).chi2
    scale, spread = mpmath.sqrt(2 / 3), mpmath.sqrt(1 / 3 if "atom" in law else 2 / 3)

    def square(t):
        return sum(i / 300 * mpmath.npdf(t, scale * float(c), spread) for i, c in enumerate(centres, 1)) ** 2

    expected = mpmath.quad(lambda t: square(t) / mpmath.npdf(t), [-12, -4, -2, 0, 2, 4, 12]) - 1
    assert abs(float(found.removeprefix("≈ ")) - expected) < 1e-10
