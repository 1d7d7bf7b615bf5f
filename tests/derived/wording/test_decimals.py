"""Decimals that are read and written, against Python's fractions."""

from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest

from exactcheck.derived.wording.decimals import write_bounds, write_decimal
from exactcheck.kernel.errors import InputError, LimitExceeded
from exactcheck.kernel.numeric.decimals import read_decimal
from exactcheck.kernel.numeric.numbers import arb, precision


def ends(ball):
    middle, radius = (int(m) * Fraction(2) ** int(e) for m, e in (ball.mid().man_exp(), ball.rad().man_exp()))
    return middle - radius, middle + radius


@pytest.mark.parametrize("text", ["0", "007", "-0.50", "+1.25e-7", "1.5E+3", "-12e02"])
def test_reading(text):
    assert str(read_decimal(text)) == str(Fraction(text))


@pytest.mark.parametrize("text", ["", "1 2", ".5", "1.", "1e", "--1", "1\n", "٣"])
def test_what_is_no_decimal_is_refused(text):
    with pytest.raises(InputError):
        read_decimal(text)


def test_a_huge_exponent_is_refused():
    with pytest.raises(LimitExceeded):
        read_decimal("1e-9999999")


@pytest.mark.parametrize(
    ("ball", "text"),
    [
        ("0", "0"),
        ("1", "1.00"),
        ("-1.2351", "-1.24"),
        ("9.9996", "10.0"),
        ("0.12341", "0.123"),
        ("0.00012341", "0.000123"),
        ("0.000012341", "1.23e-5"),
        ("123.41", "123"),
        ("999.6", "1.00e3"),
        ("1.234 +/- 0.004", "1.23"),
        ("1.234 +/- 0.006", None),
        ("0 +/- 1e-9", None),
        ("1 +/- inf", None),
        ("nan", None),
    ],
)
def test_three_digits(ball, text):
    assert write_decimal(arb(ball), 3) == text


@pytest.mark.parametrize("seed", range(20))
def test_what_is_written_is_true_of_the_whole_ball(seed):
    rng = Random(seed)
    for _ in range(10):
        digits, scale = rng.randint(1, 6), 10.0 ** rng.randint(-9, 9)
        with precision(64):
            ball = arb(rng.choice([rng.uniform(-9, 9), 1 - 1e-7]), rng.random() / 10 ** rng.randint(-1, 8)) * scale
        (lo, hi), (lower, upper) = ends(ball), write_bounds(ball, digits)
        assert Fraction(lower) <= lo and hi <= Fraction(upper)
        if text := write_decimal(ball, digits):
            _, shown, place = Decimal(text).as_tuple()
            assert len(shown) == digits
            assert all(abs(Fraction(text) - end) < Fraction(10) ** place for end in (lo, hi))


def test_a_bound_of_zero_has_no_sign():
    assert write_bounds(arb(0), 3) == ("0", "0")
