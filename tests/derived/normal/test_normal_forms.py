"""On any box, a term has the value of its normal form, and lies within its sharp bounds."""

import random
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from random_terms import random_text
from total_values import SCOPE, TooClose, assert_follows_from, holds, order, points, span, term, value

from exactcheck.derived.analysis.region import Region
from exactcheck.derived.logic.enclosures import span_formulas
from exactcheck.derived.normal.canonical import canonical, plain
from exactcheck.kernel import TRUE, conjuncts, limits
from exactcheck.kernel.errors import LimitExceeded
from exactcheck.kernel.terms.graph import Sort

SPANS = ["(-inf, inf)", "[0, inf)", "(0, inf)", "(-inf, 0]", "(-inf, 0)", "[1, inf)", "[0, 1]", "(0, 1)", "[1/2, 1]"]
SPANS += ["(-inf, -1]"]
SIGNS = SPANS[:5]

# Each stands next to an identity, at whose edge it would be wrong.
TERMS = """
x/x; x^2/x; 1/(1/x); x^-2*x^3; (1/x)^-2; (x + 1)/(x + 1); (x - 1)^2/(1 - x); (x^2 + x)/(x + 1); (2*x - 2)^-2*(x - 1)
(x + 1/x)^-1; (x^2 + x)^-1*x; (1/(x + 1) + 1)^-1; (x/(x - 1) + 2)^(1/2); (x/(x^2 + 1) + 2)^(1/2); (x + 1)^2/(x^2 + 1)
(x*sqrt(x^2 + 1) + sqrt(x^2 + 1))/(x^2 + 1)/(x + 1); (x + 1)*(x^2 + 1)/(x^2 + 1); (x + 1)^2*(x - 2)/(x^2 + 1)^2
sqrt(x)^2; sqrt(x^2); sqrt(x)*sqrt(x); sqrt(x)/sqrt(x); x/sqrt(x); sqrt(-x)^2; sqrt(-2*x); sqrt(1 - x)^3; sqrt(x^2 - x)
(x^2)^(3/2); (x^3)^(1/3); (-x)^(-1/2); sqrt(x^3 + x^2); sqrt(1/x); sqrt(1 + 1/x); sqrt(1 - 1/x); (-x - 1)^(1/2)
sqrt(x*y); sqrt(x)*sqrt(y); (x*y)^(-1/2); x*y/(x*y); (x*y + x)^(1/2); (x + y)/(x + y); (x*y)^n; x^y; x^y*x^-y
0^x; (x - x)^y; x^(y - y); (x^y)^2; (x^2)^y; x^n; x^(n + 1); (-2)^n; (-2)^(3*n + m); (-2)^x; (-2)^(n*(n + 1)/2)
(-2)^floor(x); (-2)^(n/2); x^(2*n); sqrt(8)*sqrt(2/3); 12^(-3/2); 4^x/2^x; (2/3)^(x + 1/2); x^(1/3)*x^(2/3)
(x - y)^(x - y); sqrt(x - 1)^(3/2); (sqrt(2)/n)^(3/2); x^9*exp(1/x); log(1 + x)/x^2; (1 - x)*exp(1/(1 - x)); x*exp(-1/x)
(x^(-1/2))^(-1/2); ((1/log(x))^(1/3))^-1; (((x + 1)^-2)^-2)^(-1/2); 1/sqrt((x - y)^2)
exp(log(x)); exp(2*log(x)); exp(-log(x)); exp(log(x)/2 + y); exp(x*log(y)); exp(x)*exp(-x); exp(sin(x)); log(exp(x))
log(x^2); log(x*y); log(x/y); log(-x); log(2*x); log(-2*x); log(x^y); log(sqrt(x)); log(x - x); log(x^2 + x)
log(1 + 2/x); log(x - 1); log(2*x + 2); log(x*exp(x)); log(x^3 - x^2); log(x + log(x)); log2(x); log2(2^x); log(12)
log(x*y + x); log(-x*y*2); log(abs(x)); log(max(x, 1)); log(exp(x) + 1); log((x - 1)*(x - 2)); log(x*(x + 1) - x)
abs(x); abs(-x); abs(x - 1); abs(x*y); max(x, 0); min(x, 0); max(x, y, 0); min(x, y, 1); max(x, x^2); min(-x, x, 1)
floor(x); floor(x + 3/2); floor(x + n); floor(n/2 + 1); floor(2^n); floor(x^n); floor(2^x); floor(m^n); floor(-x)
floor(sqrt(n)); floor(log(x)); floor(max(n, m)/2); floor(exp(x)); n % 2; n % m; (n + 1) % -3; floor(x/2)
factorial(n + 1); factorial(n - 1); factorial(n + 2); factorial(n - 2); factorial(x + 1/2); factorial(x + 1)
binomial(n, 2); binomial(n, n - 1); binomial(x, 2); binomial(n, m); binomial(x, y); binomial(n, -1); binomial(n, 0)
binomial(n, 1/2); binomial(n + m, n); binomial(n, n + 1); He(3, x); He(0, x); He(n, x); He(-1, x); He(1/2, x)
Phi(x); Phi(-x); Phi(x - 1); Phi(Phi_inv(x)); Phi_inv(Phi(x)); Phi_inv(x); Phi_inv(1 - x); Phi(sin(x)); Phi(-log(x))
sin(-x); cos(-x); sin(x + pi); cos(x + pi/2); sin(x + pi/2); sin(x - 3*pi/2); cos(n*pi); sin(n*pi/2); sin(x*pi)
sin(pi/6); cos(5*pi/6); sin(-pi/4); cos(pi/3); cos(pi/2); sin(pi/5); sin(pi/12); sin(x + pi/6); sin(pi^2); cos(pi/24)
sqrt(9 + 1/((x - 2)^2 - 9/2)); (1/(x^2 + 1) + 2)/(2*x^2 + 3); (x - 1)^(-1/2); cos(11*pi/12); sin(x - x); sqrt(-exp(x))
atan(-x); atan(x - x + 1); atan(1 - x); x - log(x); log(x)/x; x*log(x); x*exp(-x); x^2*exp(x); exp(x)/x; x^2 - x
exp(x - x^2); exp(x^2 - x); exp(-x)*x^3; log(x)/sqrt(x); log(-x)/x; x*exp(1/x); x*sin(1/x); exp(x)*abs(x); x*y*exp(-x)
exp(-x*y)*x; log(n)/n; 2^n/n; exp(n)/(2*n - 1); exp(-n)*(2*n - 5); exp(-x)*(x + floor(x)); atan(x)/x; Phi(x)*x
x < 0; x <= 0; x == 0; x != 0; 1 - x < 0; -2*x <= -1; x*y < 0; x/x == 1; x < x^2; x > 0 and y > 0; x > 0 or y >= 0
n < 1; 2*n == 1; sqrt(2 + sqrt(2))^2 < 2 + sqrt(2) + x; x if x > 0 else y; sqrt(3 + 2*sqrt(2)) <= 1 + sqrt(2)
sqrt(3 + 2*sqrt(2)) < 1 + sqrt(2); sqrt(3 + 2*sqrt(2)) != 1 + sqrt(2); sqrt(3 + 2*sqrt(2)) == 1 + sqrt(2)
"""


# A term, the span of each of its variables, and a term with the same normal form there.
IDENTITIES = [
    ("factorial(n - 2)*n*(n - 1)", "[2, inf)", "factorial(n)"),
    ("binomial(n, n - 2)", "[0, inf)", "n*(n - 1)/2"),
    ("binomial(n + m, n)", "[0, inf)", "factorial(n + m)/(factorial(n)*factorial(m))"),
    ("Phi(x) + Phi(-x)", "(-inf, inf)", "1"),
    ("Phi(x) + Phi(-x)", "[0, inf)", "1"),
    ("Phi_inv(x) + Phi_inv(1 - x)", "[1/2, 1)", "0"),
    ("cos(pi/3) + cos(5*pi/6) + sin(3*pi/4)", "", "(1 - sqrt(3) + sqrt(2))/2"),
    ("sqrt(x + 1)^2", "[0, inf)", "x + 1"),
    ("(x - 1)^-2*(1 - x)^3", "(1, inf)", "1 - x"),
    ("log(2*x + 2) - log(x + 1)", "[0, inf)", "log(2)"),
    ("log(x^y)", "(0, inf)", "y*log(x)"),
    ("(-2)^(2*n)", "(-inf, inf)", "4^n"),
]


@pytest.mark.parametrize(("left", "each", "right"), IDENTITIES)
def test_the_listed_identities_are_used(left, each, right):
    region = Region({SCOPE[name]: span(each) for name in sorted(term(left).free)}, 64)
    assert region.term(term(left)) is region.term(term(right))


def assert_proved(original, region, bounds):
    """The kernel accepts the proofs of both normal forms, and of the bounds."""
    for normal, box in ((region, region.box), (plain(), {})):
        theorem = normal.equality(original)
        assert (theorem.term, theorem.value) == (original, normal.term(original))
        assert_follows_from(box, theorem)
    if original.sort != Sort.BOOL:
        theorems = region.within(original, bounds)
        assert {part for each in theorems for part in conjuncts(each.formula)} >= {*span_formulas(original, bounds)} - {
            TRUE
        }
        for theorem in theorems:
            assert_follows_from(region.box, theorem)


def assert_faithful(original, box):
    region = Region({x: bounds.integers() if x.sort == Sort.INT else bounds for x, bounds in box.items()}, 64)
    with limits.budget():
        forms = {region.term(original), canonical(original)}
        bounds = span("[0, 1]") if original.sort == Sort.BOOL else region.sharp_bounds(original)
        assert_proved(original, region, bounds)
    for point in points(box):
        with suppress(TooClose):
            expected = value(original, point)
            assert holds(bounds, expected), (original, box, point, bounds)
            assert all(order(value(form, point), expected) == 0 for form in forms), (original, box, point, forms)


@pytest.mark.parametrize("text", TERMS.strip().replace("\n", "; ").split("; "))
def test_terms_at_the_edges_of_identities(text):
    names = sorted(term(text).free)
    for spans in product(SPANS if len(names) < 2 else SIGNS, repeat=len(names)):
        assert_faithful(term(text), {SCOPE[name]: span(each) for name, each in zip(names, spans, strict=True)})


@pytest.mark.parametrize("seed", range(20))
def test_random_terms(seed):
    rng = random.Random(seed)
    for _ in range(5):
        original = term(random_text(rng, rng.randint(2, 7)))
        assert_faithful(original, {SCOPE[name]: span(rng.choice(SPANS)) for name in sorted(original.free)})


def test_the_floor_of_a_number_too_long_to_write_out_stays_a_term():
    assert canonical(term("floor(2^(10^6)/2)")).op != "number"


def test_a_coefficient_cannot_grow_past_the_limit_on_numbers():
    with limits.budget(), pytest.raises(LimitExceeded, match="bits in a number"):
        canonical(term("prod(1e400000 for i in 1..5000)"))


@pytest.mark.parametrize(
    ("text", "at"),
    [
        ("(x*sqrt(x^2 + 1) + sqrt(x^2 + 1))/(x^2 + 1)/(x + 1)", "-1"),
        ("(1/(x^2 + 1) + 2)/(2*x^2 + 3)", "1"),
        ("(1 + x)*(2 + x)", "1"),
        ("exp(x)*(exp(x) + 1)*(exp(x) + 2)", "1"),
    ],
)
def test_products_of_sums_at_one_point(text, at):
    form = Region({SCOPE["x"]: span(f"[{at}, inf)")}, 64).term(term(text))
    point = (("x", Fraction(at)),)
    assert order(value(form, point), value(term(text), point)) == 0


@pytest.mark.parametrize(
    "text", ["sqrt(2*x*y)", "sqrt(x*y*exp(x) + x - x)", "log(x*y*exp(x))", "log(1 - x*exp(-x))", "(-2)^(n + 2*x)"]
)
def test_a_condition_that_one_part_meets_is_not_met_by_all(text):
    form = Region(dict.fromkeys(map(SCOPE.get, "nxy"), span("(-inf, -1]")), 64).term(term(text))
    point = (("n", Fraction(-2)), ("x", Fraction(-3, 2)), ("y", Fraction(-2)))
    assert order(value(form, point), value(term(text), point)) == 0


def test_only_denominators_are_cleared():
    region = Region({SCOPE["x"]: span("[0, 1]"), SCOPE["y"]: span("[1, 2]")}, 64)
    with limits.budget(10_000):
        assert region.numerator(region.polynomial(term("x/y + x"))) == region.polynomial(term("x + x*y"))
