"""Enclosures around stationary points, poles and branch points, where a bound from the midpoint's slope goes wrong."""

from itertools import product

import mpmath
import pytest
from flint import arb, arb_poly, ctx, fmpq
from mpmath import mp, mpf
from support import replay

from exactcheck.kernel import End, Interval, Rejected, apply, hermite, interval, precision

BITS = [16, 32, 53, 64, 128, 300]
RADII = [2**-200, 2**-70, 2**-40, 2**-26, 2**-18, 2**-17, 2**-16, 2**-15, 2**-10, 2**-8, 2**-7, 2**-3, 0.5, 1, 3, 40]
OFFSETS = [0, 0.001, -0.5, 0.999, -1, 1.001]  # of the point from the ball's centre, in radii


@pytest.fixture(autouse=True)
def many_digits():
    with mpmath.workprec(700):
        yield


def real(x):
    return mpf(int(x.p)) / int(x.q) if isinstance(x, fmpq) else mpmath.ldexp(*map(int, x.man_exp()))


def around(point):
    """Balls that hold the point or nearly do, each with its ends, its centre and the point, if that is inside."""
    for radius, offset in product(RADII, OFFSETS):
        with mpmath.workprec(300):
            centre = mpf(point) - mpf(radius) * offset
        ball = arb(arb((int(mpmath.sign(centre)) * int(centre.man), int(centre.exp))), radius)
        lo, hi = real(ball.mid()) - real(ball.rad()), real(ball.mid()) + real(ball.rad())
        yield ball, [lo, hi, real(ball.mid()), *([mpf(point)] if lo <= point <= hi else [])]


def is_inside(value, lo, hi):
    slack = abs(value) * mpf(2) ** -600  # for mpmath's own rounding
    return lo - slack <= value <= hi + slack


def he(m):
    return lambda x: mpmath.hermite(m, x / mpmath.sqrt(2), zeroprec=3000) / mpmath.sqrt(2) ** m


def turns():
    return [k * mp.pi / 2 for k in (-2, -1, 0, 1, 2, 3, 2 * 10**6 + 1)]


def power(k):
    return lambda x: x ** real(k) if x > 0 or (k.q == 1 and (x or k > 0)) else 0 if x == 0 and k > 0 else None


EXPONENTS = [fmpq(text) for text in ("2", "3", "-1", "-2", "1/2", "-1/2", "1/3", "5/2", "200")]
GAMMA_LEAST = mpf("1.46163214496836234126265954232572132846819620400644")

# The library's function; mpmath's, which gives None where there is no real value; and the points.
LIBRARY = {
    "exp": (arb.exp, mpmath.exp, lambda: [0, -800, 800]),
    "log": (arb.log, lambda x: mpmath.log(x) if x > 0 else None, lambda: [0, 1]),
    "sqrt": (arb.sqrt, lambda x: mpmath.sqrt(x) if x >= 0 else None, lambda: [0, 1]),
    "reciprocal": (lambda x: 1 / x, lambda x: 1 / x if x else None, lambda: [0]),
    "abs": (abs, abs, lambda: [0]),
    "square": (lambda x: x * x, lambda x: x * x, lambda: [0]),
    "sin": (arb.sin, mpmath.sin, turns),
    "cos": (arb.cos, mpmath.cos, turns),
    "cosh": (arb.cosh, mpmath.cosh, lambda: [0]),
    "atan": (arb.atan, mpmath.atan, lambda: [0, 1, -1]),
    "erfc": (arb.erfc, mpmath.erfc, lambda: [0, 1, -6]),
    **{f"x^{k}": (lambda x, k=k: x ** arb(k), power(k), lambda: [0, 1]) for k in EXPONENTS},
    "x^x": (lambda x: x**x, lambda x: x**x if x > 0 else ..., lambda: [1 / mp.e, 1]),
    "2^x": (lambda x: arb(2) ** x, lambda x: 2**x, lambda: [0, -1]),
    "He(3)": (lambda x: arb_poly(hermite.polynomial(3))(x), he(3), lambda: [-1, 1, mpmath.sqrt(3)]),
    "He(4)": (lambda x: arb_poly(hermite.polynomial(4))(x), he(4), lambda: [0, mpmath.sqrt(3)]),
    "He(60)": (lambda x: arb_poly(hermite.polynomial(60))(x), he(60), lambda: [0]),
}


@pytest.mark.parametrize("name", LIBRARY)
def test_a_library_function_encloses_or_is_not_finite(name):
    function, reference, points = LIBRARY[name]
    finite = 0
    for ball, members in (each for point in points() for each in around(point)):
        values = [value for x in members if (value := reference(x)) is not ...]
        for bits in BITS:
            with ctx.workprec(bits):
                found = function(ball)
            if found.is_finite():
                middle, radius, finite = real(found.mid()), real(found.rad()), finite + 1
                assert None not in values, (ball, bits)
                assert all(is_inside(x, middle - radius, middle + radius) for x in values), (ball, bits, found)
    assert finite


@pytest.mark.parametrize("point", [0, 1, 2])
def test_erfcinv_encloses_or_is_not_finite(point):
    """erfc decreases, so it takes the ends of an enclosure to the outside of the ball."""
    for (ball, (lo, hi, *_)), bits in product(around(point), BITS[::2]):
        with ctx.workprec(bits):
            found = ball.erfcinv()
        if found.is_finite():
            middle, radius = real(found.mid()), real(found.rad())
            assert lo > 0 and hi < 2, (ball, bits)
            assert mpmath.erfc(middle + radius) <= lo and hi <= mpmath.erfc(middle - radius), (ball, bits)


def factorial(x):
    return mpmath.fprod(x - j for j in range(int(mpmath.floor(x)))) if x >= 0 else 0


def binomial(n, k):
    return factorial(n) / factorial(k) / factorial(n - k) if 0 <= k <= n else 0


def quantile(p):
    return mpmath.sqrt(2) * mpmath.erfinv(2 * p - 1) if 0.01 < p < 0.99 else ... if 0 < p < 1 else 0


# The kernel's total functions, with their args and a place for x.
PRIMITIVES = {
    **{(op, None): LIBRARY[op][1:] for op in ("exp", "sin", "cos", "atan", "abs")},
    **{("pow", None, k): (lambda x, k=k: power(k)(x) or 0, lambda: [0, 1]) for k in EXPONENTS},
    ("pow", fmpq(0), None): (lambda x: int(x == 0), lambda: [0]),
    ("pow", None, None): (lambda x: x**x if x > 0 or x % 1 == 0 else 0, lambda: [0, 1 / mp.e, -1]),
    ("log", None): (lambda x: mpmath.log(x) if x > 0 else 0, lambda: [0, 1]),
    ("log2", None): (lambda x: mpmath.log(x, 2) if x > 0 else 0, lambda: [0, 1]),
    ("Phi", None): (mpmath.ncdf, lambda: [0]),
    ("Phi_inv", None): (quantile, lambda: [0, 1]),
    ("floor", None): (mpmath.floor, lambda: [0, -1]),
    ("factorial", None): (factorial, lambda: [-1, 0, GAMMA_LEAST - 1, 1, 3]),
    ("binomial", None, fmpq(2)): (lambda x: binomial(x, 2), lambda: [2, GAMMA_LEAST + 1]),
    ("binomial", fmpq(4), None): (lambda x: binomial(mpf(4), x), lambda: [0, GAMMA_LEAST - 1, 2, 4]),
    ("He", fmpq(3), None): LIBRARY["He(3)"][1:],
}


@pytest.mark.parametrize("call", PRIMITIVES, ids=str)
def test_a_primitive_encloses_on_balls_and_on_intervals(call):
    (op, *args), (reference, points) = call, PRIMITIVES[call]
    for place, (ball, members) in enumerate(each for point in points() for each in around(point)):
        values = [value for x in members if (value := reference(x)) is not ...]
        with ctx.workprec(700):
            span = Interval(End(ball.lower()), End(ball.upper()))
        for x, bits in product((ball, span), BITS[place % 5 :: 5]):
            with precision(bits):
                found = interval(apply(op, [x if arg is None else arg for arg in args]))
            lo, hi = (real(end.at) if end.finite else far for end, far in ((found.lo, -mp.inf), (found.hi, mp.inf)))
            assert all(is_inside(value, lo, hi) for value in values), (ball, bits, found)


BLURRED = "(((2^{} + pi) - 2^{}) - 2.67995415874258)"  # 0.46163849..., as a wide ball at the first precision
RULES = [{"rule": "evaluate"}, {"rule": "enclose"}, {"rule": "combine"}]


@pytest.mark.parametrize("bits", [30, 44, 46, 48, 110])
@pytest.mark.parametrize(
    "formula",
    [
        "factorial({}) > 0.88560319441952105",
        "factorial({}) < 0.88560319442",
        "binomial(2*{0}, {0}) > 1.2365",
        "1/binomial(1 + {0}, {0}) > 0.684",
    ],
)
def test_a_split_near_the_least_value_of_gamma_proves_no_falsehood(formula, bits):
    """If two rules judged the formula differently, each would close one of its cases."""
    for then in product(RULES, repeat=2):
        proof = {"rule": "cases", "first": [formula.format(BLURRED.format(bits, bits))], "then": then}
        with pytest.raises(Rejected):
            replay("1 == 2", proof)
