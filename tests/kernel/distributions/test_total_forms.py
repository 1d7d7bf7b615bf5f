"""The closed forms at their edges, and outside their domains, where evidence may still write them."""

import pytest

from exactcheck.derived import decide
from exactcheck.derived.normal.ties import small_rule
from exactcheck.kernel import limits
from exactcheck.kernel.errors import InputError, LimitExceeded
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.language.names import define
from exactcheck.kernel.numeric.intervals import interval
from exactcheck.kernel.numeric.numbers import arb, fmpq, precision
from exactcheck.kernel.numeric.primitives import PRIMITIVES, apply
from exactcheck.kernel.terms.graph import Sort, variable

HALF = fmpq(1, 2)


@pytest.mark.parametrize(
    "text",
    [
        "[density(uniform(1, 3), t) for t in 0..4] == [0, 1/2, 1/2, 1/2, 0]",
        "density(smooth(uniform(1, 3) + atom(0) - atom(0), 0), 2) == 1/2",
        "moment(gauss_hermite(1), 0) == 1",
        "all(moment(uniform(a, 3), 2) == (27 - a^3)/(9 - 3*a) for a in 0..2)",
        "matched_moments(uniform(-sqrt(3), sqrt(3))) == 3",
        "matched_moments(gauss_hermite(4)) == 7",
        "abs(chi2(smooth(atom(1), 1/2)) - (2*exp(1/3)/sqrt(3) - 1)) < 1e-9",
        "abs(chi2(gauss_hermite(1) - atom(0) + normal(1, var=1)) - (e - 1)) < 1e-9",
    ],
)
def test_defined_and_true(text):
    with limits.budget():
        assert decide(read_term(text, {}).holds) is True


@pytest.mark.parametrize(
    "matrix", ["[[0, 0], [0]]", "[[0, 0]]", "[[[0]]]", "[[0 for j in 1..0] for i in 1..0]", "[[0] for i in 1..n]"]
)
def test_the_matrix_of_a_correlation_is_square(matrix):
    with pytest.raises(InputError, match="must be square"):
        read_term(f"correlation(normal(0, var=1), {matrix})", {"n": variable("n", Sort.INT)})


@pytest.mark.parametrize("text", ["moment(D40, 1)", f"correlation(D2, {[[0] * 8] * 8})"])
def test_work_that_makes_no_new_terms_is_charged_too(text):
    doubling = ["D0 = normal(0, var=1)", *(f"D{k + 1} = D{k} + D{k}" for k in range(40))]
    with pytest.raises(LimitExceeded), limits.budget(100_000):
        read_term(text, define(doubling))


@pytest.mark.parametrize("args", ["n 1/2 1", "5/2 1/2 1", "0 1/2 1", "2 0 1", "2 3 1", "2 1/2 2"])
def test_a_rule_is_written_out_only_inside_its_domain(args):
    scope = {"n": variable("n", Sort.INT)}
    assert small_rule(*(read_term(text, scope).term for text in args.split())) is None


@pytest.mark.parametrize(("m", "d", "rho"), [(5 * HALF, HALF, 1), (0, HALF, 1), (2, 0, 1), (2, HALF, 3), (2, 1, 1)])
def test_the_correlation_of_a_rule_is_zero_outside_its_domain(m, d, rho):
    args, primitive = [fmpq(x) for x in (m, d, rho)], PRIMITIVES["rule_correlation"]
    with precision(64):
        assert primitive.exact(64, *args) == 0
        assert not primitive.ball(*args).is_finite()
        assert not primitive.enclose(*map(interval, args)).nonzero


@pytest.mark.parametrize(
    ("m", "rho"),
    [((1, 2), (HALF, HALF)), ((2, 2), (HALF, 2)), ((2, 2), (HALF, 3)), ((arb(2), arb(2)), (0, HALF))],
    ids=["m may be 3/2", "s may be 1", "s may be more", "m is a ball"],
)
def test_its_enclosure_holds_that_zero(m, rho):
    with precision(64):
        m, rho = (interval(x if isinstance(x, arb) else fmpq(x)) | interval(y * fmpq(1)) for x, y in (m, rho))
        assert not apply("rule_correlation", [m, HALF, rho]).nonzero


def test_its_enclosure_at_a_ball():
    with precision(64):  # for one point it is 1/sqrt(1 - s²) - 1, which is 1/4 at s = 3/5
        assert interval(apply("rule_correlation", [fmpq(1), arb(fmpq(2, 5)), fmpq(1)])).ball().contains(arb(0.25))
        assert interval(apply("rule_correlation", [arb(1, 0.5), fmpq(2, 5), fmpq(1)])).lo.at == 0
