"""Interval arithmetic and the primitives hold every exact value, at open, closed and infinite ends and at 0."""

import operator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations, product
from operator import attrgetter

import pytest
from total_values import GRID, TooClose, exact, function, holds, mp, span

from exactcheck.derived.logic.spans import is_tame
from exactcheck.kernel.numeric.intervals import TOP, End, Interval, interval
from exactcheck.kernel.numeric.numbers import arb, fmpq, precision
from exactcheck.kernel.numeric.primitives import apply


def spans(*ends):
    texts = [f"{left}{lo}, {hi}{right}" for lo, hi in combinations(ends, 2) for left in "[(" for right in ")]"]
    texts += [f"[{end}, {end}]" for end in ends if "inf" not in end]
    return [text for text in texts if "[-inf" not in text and "inf]" not in text]


def inside(text):
    return [at for at in GRID if holds(span(text), at)]


def rational(at):
    return fmpq(at.numerator, at.denominator)


COARSE = {text: inside(text) for text in spans("-inf", "-1", "0", "2", "inf")}
FINE = {text: inside(text) for text in spans("-inf", "-7", "-2", "-1/2", "0", "1/4", "1", "2", "3", "7", "inf")}
TRUE_OF_ALL = {
    "positive": lambda x: x > 0,
    "nonnegative": lambda x: x >= 0,
    "negative": lambda x: x < 0,
    "nonpositive": lambda x: x <= 0,
    "nonzero": lambda x: x != 0,
    "bounded": lambda x: abs(x) < 7,
    "tame": lambda x: 1 / 2 < abs(x) < 7,
    "empty": lambda x: False,
}


@pytest.mark.parametrize("name", TRUE_OF_ALL)
def test_a_property_holds_just_if_it_does_for_every_member(name):
    for text, members in COARSE.items():
        expected = all(map(TRUE_OF_ALL[name], members)) and (name != "tame" or "0" not in text)
        assert (is_tame if name == "tame" else attrgetter(name))(span(text)) == expected, text


def test_empty_intervals():
    assert all(span(text).empty for text in ("(1, 1]", "[1, 1)", "[2, 1]"))


@pytest.mark.parametrize("step", [operator.add, operator.sub, operator.mul])
@pytest.mark.parametrize("left", COARSE)
def test_arithmetic(step, left):
    for right, members in COARSE.items():
        result = step(span(left), span(right))
        assert all(holds(result, x) for x in {step(a, b) for a in COARSE[left] for b in members}), (right, result)


@pytest.mark.parametrize("left", COARSE)
def test_hull_and_intersection(left):
    for right, members in COARSE.items():
        assert all(holds(span(left) | span(right), x) for x in COARSE[left] + members), right
        assert {x for x in GRID if holds(span(left) & span(right), x)} == {*COARSE[left]} & {*members}, right


def test_reciprocals_and_integers():
    for text, members in FINE.items():
        assert all(holds(span(text).reciprocal(), x and 1 / x) for x in members), text
        assert all(holds(span(text).integers(), x) == (x in members) for x in GRID if x % 1 == 0), text


def test_rounded_ends_lie_outside():
    """At 16 bits, a third cannot be told from the nearest binary fractions, and a long rational becomes a ball."""
    with precision(64):
        near = [End(fmpq(1, 3)), End(arb(fmpq(1, 3)).lower()), End(arb(fmpq(1, 3)).upper())]
    long = fmpq(3**3000 + 1, 3**3001)
    with precision(16):
        for a, b in product(near, repeat=2):
            hull = Interval(a, a) | Interval(b, b)
            assert holds(hull, exact(a.at)) and holds(hull, exact(b.at))
        assert holds(interval(long), exact(long)) and holds(interval(-long), -exact(long))
        assert holds(interval(arb(1, 1)), Fraction(0)) and holds(interval(arb(1, 1)), Fraction(2))


@pytest.mark.parametrize("at", [fmpq(1, 3), fmpq(-1, 3), fmpq(5, 7), fmpq(-5, 7)], ids=str)
def test_a_hull_holds_a_rational_and_the_edges_of_its_ball(at):
    with precision(16):
        ball = arb(at)
        for edge in (ball.mid() + ball.rad(), ball.mid() - ball.rad()):
            hull = Interval(End(at, True), TOP) | interval(edge.mid())
            assert holds(hull, exact(at) + Fraction(1, 10**9)) and holds(hull, exact(edge.mid()))


@pytest.mark.parametrize("whole", [3**9, -(3**9)])
def test_products_and_reciprocals_of_binary_ends_are_rounded_outwards(whole):
    with precision(16):
        x = interval(arb(whole))
        assert holds(x * x, Fraction(whole**2)) and holds(x * -x, Fraction(-(whole**2)))
        assert holds(x.reciprocal(), Fraction(1, whole))


@pytest.mark.parametrize("text", ["0", "0.25", "-0.25", "2.5", "-2.5", "-3", "1e-30", "-1e-30", "1024"])
def test_floor_of_binary_ends(text):
    end = End(arb(text).mid())
    whole = Interval(end, end).floor()
    assert exact(whole.lo.at) == exact(whole.hi.at) == Fraction(text) // 1


def assert_encloses(op, args, members):
    result = interval(apply(op, args))
    for point in product(*members):
        with suppress(TooClose):
            assert holds(result, function(op, *point)), (args, point, result)


UNARY = ["abs", "floor", "exp", "log", "log2", "sin", "cos", "atan", "Phi", "Phi_inv", "factorial"]
BINARY = ["pow", "max", "min", "mod", "binomial", "He"]


@pytest.mark.parametrize("op", UNARY)
def test_functions_of_an_interval(op):
    for text, members in FINE.items():
        assert_encloses(op, [span(text)], [members])


@pytest.mark.parametrize("op", BINARY)
@pytest.mark.parametrize("left", COARSE)
def test_functions_of_two_intervals(op, left):
    for right in ("[-1, 0]", "[0, 2]", "(0, 2]", "[-1, 0)", "[-1, 2]", "[2, inf)", "[0, 0]", "[2, 2]"):
        assert_encloses(op, [span(left), span(right)], [COARSE[left], COARSE[right]])


@pytest.mark.parametrize("exponent", [Fraction(halves, 2) for halves in (-6, -4, -2, -1, 0, 1, 3, 4, 6)], ids=str)
def test_fixed_powers_of_an_interval(exponent):
    for text, members in COARSE.items():
        assert_encloses("pow", [span(text), rational(exponent)], [members, [exponent]])


@pytest.mark.parametrize("op", UNARY + BINARY)
@pytest.mark.parametrize("kinds", [(fmpq, fmpq), (arb, fmpq), (fmpq, arb), (arb, arb)], ids=["qq", "bq", "qb", "bb"])
def test_functions_of_rationals_and_balls(op, kinds):
    for point in product(GRID, repeat=1 + (op in BINARY)):
        args = [kind(rational(at)) for kind, at in zip(kinds, point, strict=False)]
        assert_encloses(op, args, [[at] for at in point])
        is_sharp = op not in ("factorial", "binomial") or all(at % 1 == 0 for at in point)
        assert arb in kinds or not is_sharp or interval(apply(op, args)).ball().rel_accuracy_bits() > 40


@pytest.mark.parametrize("op", ["log", "log2", "Phi_inv", "factorial", "floor", "abs"])
def test_a_ball_across_the_edge_of_a_domain(op):
    for middle in (0, 1):
        assert_encloses(op, [arb(middle, 1 / 4)], [[middle + Fraction(step, 4) for step in (-1, 0, 1)]])


def test_the_quantile_of_one_is_zero():
    assert holds(apply("Phi_inv", [span("[3/4, 1]")]), Fraction(0))


def test_a_hull_is_closed_where_an_end_may_be_reached():
    wide, edge = End(arb(1, 1)), End(arb(1, 1).lower(), True)
    assert holds(Interval(edge, TOP) | Interval(wide, TOP), exact(edge.at))


def test_the_limits_of_the_arctangent():
    for bits in range(16, 24):
        with precision(bits):
            assert holds(apply("atan", [span("(-inf, inf)")]), mp.pi / 2 - mp.mpf(10) ** -30)


def test_entries_outside_a_rule_are_zero():
    for op, (m, i) in product(("node", "weight"), [(2, 0), (2, 3), (-2, 1), (fmpq(5, 2), 1), (4, fmpq(3, 2))]):
        assert apply(op, [fmpq(m), fmpq(i)]) == 0
    assert holds(interval(apply("node", [fmpq(3), fmpq(3)])), mp.sqrt(3))
    assert holds(apply("weight", [span("[1, 3]"), span("[0, 1]")]), Fraction(0))
    assert holds(apply("weight", [span("[1, 3]"), span("[0, 1]")]), Fraction(1))
