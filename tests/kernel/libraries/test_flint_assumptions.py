"""The behaviour of python-flint that soundness rests on. docs/libraries.md says which of it is documented."""

import math
import operator
import random
from fractions import Fraction

import mpmath
import pytest
from flint import arb, arb_poly, ctx, fmpq, fmpq_poly, fmpz, fmpz_poly

RELATIONS = [operator.lt, operator.le, operator.eq, operator.ne, operator.ge, operator.gt]
INF, NAN = arb.pos_inf(), arb.nan()


@pytest.fixture(params=[16, 64, 300])
def bits(request):
    with ctx.workprec(request.param):
        yield request.param


@pytest.fixture
def rng():
    return random.Random(1)


def exact(number):
    """An integer, a rational or a ball of radius 0, as a Fraction."""
    if isinstance(number, arb):
        mantissa, exponent = number.man_exp()
        return int(mantissa) * Fraction(2) ** int(exponent)
    return Fraction(int(number.numerator), int(number.denominator))


def ends(number):
    middle, radius = (exact(number.mid()), exact(number.rad())) if isinstance(number, arb) else (exact(number), 0)
    return middle - radius, middle + radius


def holds(ball, value):
    lo, hi = ends(ball)
    return lo <= value <= hi


def integer(rng):
    """Often at the edge of a machine word."""
    length = rng.choice([1, 8, 30, 53, 62, 63, 64, 128, 400])
    return rng.choice([-1, 1]) * rng.choice([rng.getrandbits(length) + 1, 2**length + rng.randint(-1, 1)])


def rational(rng):
    return fmpq(integer(rng), integer(rng))


def ball(rng):
    """Exact, narrow or wide, with a midpoint that may be longer than the precision."""
    middle = arb((integer(rng), rng.randint(-200, 20)))
    return arb(middle, middle * rng.choice([0, 0, 2.0**-60, 2.0**-10, 0.4, 3]))


# Comparisons


def test_a_true_comparison_holds_for_every_point(bits, rng):
    for _ in range(100):
        q, n = rational(rng), integer(rng)
        numbers = [q, arb(q), arb(q).mid(), arb(q).lower(), arb(q).upper(), fmpz(n), n + 1, arb(n), ball(rng)]
        for _ in range(10):
            a, b = rng.choices(numbers, k=2)
            (a_lo, a_hi), (b_lo, b_hi) = ends(a), ends(b)
            always = [a_hi < b_lo, a_hi <= b_lo, a_lo == a_hi == b_lo == b_hi, a_hi < b_lo or b_hi < a_lo]
            for relation, truth in zip(RELATIONS, [*always, a_lo >= b_hi, a_lo > b_hi], strict=True):
                assert relation(a, b) is False or (truth and relation(a, b) is True)


def test_exact_balls_and_integers_compare_exactly_at_any_precision(bits):
    n = 3**400
    for relation in RELATIONS:
        for shift in (-1, 0, 1):
            for other in (n + shift, fmpz(n + shift), arb(n + shift)):
                assert relation(arb(n), other) is relation(0, shift)
        assert relation(arb((-1, -(10**30))), 0) is relation(-1, 0)


def test_infinities_are_ordered_and_nan_is_not():
    minus_inf = INF.neg(exact=True)
    for finite in (0, fmpq(10**400, 3), arb((1, 10**30)), arb(0, 1)):
        for relation in RELATIONS:
            assert relation(finite, INF) is relation(minus_inf, finite) is relation(0, 1)
            assert relation(INF, INF) is relation(minus_inf, minus_inf) is relation(0, 0)
            assert relation(NAN, finite) is relation(finite, NAN) is relation(NAN, NAN) is False


# Balls


@pytest.mark.parametrize("step", [operator.add, operator.sub, operator.mul, operator.truediv])
def test_mixed_arithmetic_encloses(step, bits, rng):
    for _ in range(100):
        pair = [ball(rng), rng.choice([ball, rational, integer])(rng)]
        rng.shuffle(pair)
        lo, hi = ends(pair[1])
        if step is operator.truediv and lo <= 0 <= hi:
            assert not step(*pair).is_finite()
        else:
            assert all(holds(step(*pair), step(x, y)) for x in ends(pair[0]) for y in (lo, hi))


def test_ends_are_exact_and_rounded_outwards(bits, rng):
    for _ in range(200):
        a = ball(rng)
        lo, hi = ends(a)
        assert exact(a.lower()) <= lo and hi <= exact(a.upper()) and max(-lo, hi) <= exact(a.abs_upper())
        assert ends(a.neg(exact=True)) == (-hi, -lo) and ends(arb(a)) == (lo, hi)


def test_hulls_extrema_and_sizes_enclose(bits, rng):
    for _ in range(100):
        a, b = ball(rng), ball(rng)
        for x, y in zip(ends(a), ends(b), strict=True):
            assert holds(a.union(b), x) and holds(a.union(b), y) and holds(abs(a), abs(x)) and holds(-a, -x)
            assert holds(a.min(b), min(x, y)) and holds(a.max(b), max(x, y))


def test_a_radius_given_as_a_ball_counts_in_full(bits, rng):
    for _ in range(100):
        radius = ball(rng)
        assert all(holds(arb(0, radius), x) and holds(arb(0, radius), -x) for x in ends(radius))
    assert not any(arb(0, radius).is_finite() for radius in (NAN, INF, arb(0, INF)))


def test_accuracy_and_decimals_do_not_overstate(bits, rng):
    for _ in range(100):
        a = ball(rng)
        assert a.is_exact() or exact(a.rad()) * Fraction(2) ** a.rel_accuracy_bits() <= abs(exact(a.mid()))
        middle, radius, exponent = map(int, a.mid_rad_10exp(rng.randint(1, 120)))
        assert all(abs(x / Fraction(10) ** exponent - middle) <= radius for x in ends(a))
    assert all(a.rel_accuracy_bits() < 0 for a in (NAN, arb(1, INF), arb(0, 1e-300)))


FUNCTIONS = {  # with a second opinion, and the powers of two between which arguments are drawn
    "exp": (arb.exp, mpmath.exp, -80, 12),
    "log": (arb.log, mpmath.log, -2000, 2000),
    "sqrt": (arb.sqrt, mpmath.sqrt, -2000, 2000),
    "sin": (arb.sin, mpmath.sin, -80, 200),
    "cos": (arb.cos, mpmath.cos, -80, 200),
    "cosh": (arb.cosh, mpmath.cosh, -80, 12),
    "atan": (arb.atan, mpmath.atan, -80, 200),
    "erfc": (arb.erfc, mpmath.erfc, -80, 7),
    "erfc of a negative": (lambda x: (-x).erfc(), lambda x: mpmath.erfc(-x), -80, 4),
    "a root": (lambda x: x ** arb(fmpq(-2, 7)), lambda x: x ** (mpmath.mpf(-2) / 7), -200, 200),
    "a half power": (lambda x: x ** arb(fmpq(5, 2)), lambda x: x**2.5, -200, 200),
    "a whole power": (lambda x: x ** arb(-37), lambda x: x**-37, -200, 200),
}


def positive_balls(rng, least, most):
    for _ in range(15):
        exponent = rng.choice([rng.randint(least, most), rng.randint(-3, min(most, 3))])
        middle = arb((2**80 + rng.getrandbits(80), exponent - 81))
        yield arb(middle, min(middle, arb(1)) * rng.choice([0, 0, 2.0**-50, 2.0**-12, 0.01]))


def at(function, x):
    """By mpmath, to far more bits than any ball here has."""
    with mpmath.workprec(800):
        value = function(mpmath.mpf(x.numerator) / x.denominator)
    return int(mpmath.sign(value)) * int(abs(value.man)) * Fraction(2) ** int(value.exp)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_functions_enclose(name, bits, rng):
    function, reference, least, most = FUNCTIONS[name]
    for a in positive_balls(rng, least, most):
        assert all(holds(function(a), at(reference, x)) for x in ends(a))


def test_erfcinv_encloses(bits, rng):
    for a in [*positive_balls(rng, -1200, 0), arb(fmpq(3, 2)), arb(fmpq(199, 100)), arb(fmpq(1001, 1000))]:
        (lo, hi), (least, most) = ends(a), ends(a.erfcinv())
        assert at(mpmath.erfc, most) <= lo and hi <= at(mpmath.erfc, least)


def test_gamma_encloses_at_exact_integers(bits):
    assert all(holds(arb(n + 1).gamma(), math.factorial(n)) for n in (*range(70), 170, 171, 1000, 20_000))
    for n in (10**6, 2**31, 2**64, 2**64 + 1, 3**200):
        with mpmath.workprec(2000):
            found, expected = arb(n).gamma(), mpmath.gamma(n)
            assert mpmath.ldexp(*map(int, found.lower().man_exp())) <= expected
            assert mpmath.ldexp(*map(int, found.upper().man_exp())) >= expected


def test_constants_enclose(bits):
    assert holds(arb.pi(), at(mpmath.acos, Fraction(-1))) and holds(arb.const_log2(), at(mpmath.log, Fraction(2)))
    assert all(holds(arb.fac_ui(n), math.factorial(n)) for n in (0, 20, 21, 1000, 20_000))


def test_a_ball_that_leaves_a_domain_gives_no_finite_value(bits):
    around_zero = arb(1, 2)
    outside = [arb(0).log(), arb(-1).log(), around_zero.log(), around_zero.sqrt(), 1 / arb(0)]
    outside += [arb(x).erfcinv() for x in (0, 2, arb(1e-9, 1e-8), arb(1.999, 0.01))]
    outside += [NAN.exp(), NAN + 1, INF + fmpq(1, 3), INF - INF, arb_poly([1, 1])(NAN)]
    assert not any(value.is_finite() for value in outside)


def test_ball_polynomials_enclose_for_every_choice_of_coefficients(bits, rng):
    for length in (2, 5, 60):  # long ones are evaluated and multiplied by other algorithms
        left, right, t = [ball(rng) for _ in range(length)], [rational(rng) for _ in range(length)], arb(-0.75, 1e-9)
        p, product = arb_poly(left), arb_poly(left) * arb_poly(right)
        chosen, x = [rng.choice(ends(c)) for c in left], rng.choice(ends(t))
        assert holds(p(t), sum(c * x**k for k, c in enumerate(chosen)))
        assert holds(p.derivative()(t), sum(k * c * x ** (k - 1) for k, c in enumerate(chosen)))
        for k in range(length):
            assert holds(product[k], sum(chosen[j] * exact(right[k - j]) for j in range(k + 1)))
        whole = [integer(rng) for _ in range(length)]
        assert holds(arb_poly(fmpz_poly(whole))(t), sum(c * x**k for k, c in enumerate(whole)))


# Exact numbers


def test_integer_division_and_shifts_round_down(rng):
    for _ in range(500):
        a, b, k = integer(rng), integer(rng), rng.randrange(500)
        assert [int(fmpz(a) // b), int(fmpz(a) % b)] == list(divmod(a, b))
        assert [int(fmpz(a) >> fmpz(k)), int(fmpz(a) << k), fmpz(a).bit_length()] == [a >> k, a << k, a.bit_length()]
        assert [int(fmpq(a, b).floor()), int(fmpq(a, b).ceil())] == [a // b, -(-a // b)]


def test_rationals_are_in_lowest_terms_and_one_key_with_equal_integers(rng):
    for _ in range(200):
        a, b = integer(rng), integer(rng)
        q, expected = fmpq(6 * a, 6 * b), Fraction(a, b)
        assert (int(q.p), int(q.q)) == expected.as_integer_ratio() and exact(q**-3) == expected**-3
        assert q.height_bits() == max(n.bit_length() for n in expected.as_integer_ratio())
        assert len({a, fmpz(a), fmpq(a * b, b)}) == 1


def test_no_float_or_ball_becomes_an_exact_number():
    for kind in (fmpz, fmpq):
        for inexact in (0.5, 2.0, arb(2)):
            with pytest.raises(TypeError):
                kind(inexact)


def test_long_integers_are_read_and_written_in_decimal():
    assert int(fmpz("010")) == 10 and int(fmpz("9" * 5000)) == 10**5000 - 1
    assert str(fmpq(-(10**5000), 3)) == f"-1{'0' * 5000}/3"


def test_a_common_divisor_of_rationals_leaves_coprime_integers(rng):
    for _ in range(200):
        a, b = rational(rng), rational(rng)
        x, y = (exact(q) / exact(a.gcd(b)) for q in (a, b))
        assert x.denominator == y.denominator == math.gcd(x.numerator, y.numerator) == 1
        assert int(a.q.lcm(b.q)) == math.lcm(int(a.q), int(b.q))


def test_partial_factors_multiply_to_the_number(rng):
    for _ in range(200):
        factors = ((rng.getrandbits(rng.choice([4, 15, 17, 33, 70])) + 2) ** rng.randint(1, 4) for _ in range(3))
        n = math.prod(factors) ** rng.randint(1, 3)
        assert math.prod(int(p) ** times for p, times in fmpz(n).factor_smooth(16)) == n


def test_counting_functions(rng):
    for k in (0, 1, 2, 21, 64, 700):
        n = abs(integer(rng)) + k
        assert int(fmpz(n - k + 1).rising(k)) == math.perm(n, k) and int(fmpz.fac_ui(k)) == math.factorial(k)
        assert int(fmpz.bin_uiui(3 * k, k)) == math.comb(3 * k, k)


@pytest.mark.parametrize("call", [fmpz.fac_ui, arb.fac_ui, fmpz(1).rising, fmpz(1).root, lambda n: fmpz(1) << n])
def test_an_argument_past_a_machine_word_does_not_wrap(call):
    with pytest.raises(OverflowError):
        call(2**64 + 3)


def test_division_by_a_monic_polynomial_drops_the_remainder():
    for length in (1, 3, 40, 300):
        quotient, remainder, rest = (
            fmpz_poly([(-7) ** (k + j) % 10**9 - 5000 for k in range(length)]) for j in (1, 2, 3)
        )
        divisor = rest + fmpz_poly([1]).left_shift(length)
        assert (quotient * divisor + remainder) // divisor == quotient


def test_a_ball_of_radius_zero_is_a_rational():
    for ball in (arb(0), arb(-3) / 4, arb.pi().upper(), (arb(10) ** -90).mid(), (arb(10) ** 90).lower()):
        assert exact(ball.fmpq()) == exact(ball)


def test_exact_polynomials_return_new_values_and_zeros_past_their_end():
    p = fmpz_poly([1, -2, 3])
    results = [p.left_shift(2), p.inflate(2), p.truncate(2), p.truncate(9), p.derivative(), p]
    expected = [[0, 0, 1, -2, 3], [1, 0, -2, 0, 3], [1, -2], [1, -2, 3], [-2, 6], [1, -2, 3]]
    assert [each.coeffs() for each in results] == expected
    assert fmpq_poly(p)[7] == 0 and arb_poly(p)[7].is_zero() and exact(p(fmpq(1, 2))) == Fraction(3, 4)
    assert fmpq_poly([0, 0, 1]) % fmpq_poly(p) == fmpq_poly([fmpq(-1, 3), fmpq(2, 3)])
    assert (fmpq_poly([0, 1]) == 0, fmpq_poly(p) % fmpq_poly(p) == 0) == (False, True)
