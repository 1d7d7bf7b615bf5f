"""Where an image has rational ends, the enclosure is that image, and is open just where the image is."""

import operator

import pytest

from exactcheck.derived.logic.spans import as_range, closure
from exactcheck.kernel.numeric.intervals import BOTTOM, TOP, End, Interval, above, below, interval, truth_of_sign
from exactcheck.kernel.numeric.numbers import arb, fmpq, precision
from exactcheck.kernel.numeric.primitives import PRIMITIVES, apply

OPERATIONS = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "|": operator.or_,
    "&": operator.and_,
    "reciprocal": Interval.reciprocal,
    "integers": Interval.integers,
    "closure": closure,
}
IMAGES = """
+ [1,2] (3,5) = (4,7)
+ (-inf,2) [3,5] = (-inf,7)
+ [1,2] [3,5] = [4,7]
- (1,2] [3,5] = (-4,-1]
* [1,2] (3,5] = (3,10]
* [0,2) (3,inf) = [0,inf)
* (0,2] (0,3) = (0,6)
* [0,2] (0,3] = [0,6]
* [1,2] [-5,-3) = [-10,-3)
* (-5,-3] [1,2] = (-10,-3]
* [-2,-1] (-inf,-3] = [3,inf)
* (-inf,-3] [-2,-1] = [3,inf)
* [-1,2] [-5,3) = [-10,6)
* [-1,2] [3,5] = [-5,10]
* [3,5] [-1,2] = [-5,10]
* [-1,2] [-5,-3] = [-10,5]
* [-5,-3] [-1,2] = [-10,5]
* [-1,1] (-2,2] = [-2,2]
* [0,0] (-inf,inf) = [0,0]
| (0,1) [0,1] = [0,1]
| [0,1] (0,1) = [0,1]
| (0,1) (0,1) = (0,1)
| [1/3,1] [1/3,2] = [1/3,2]
| (0,1) (2,3) = (0,3)
| [2,3] (0,1) = (0,3]
& (0,1) [0,1] = (0,1)
& [0,1] (0,1) = (0,1)
& (0,2] [1,3) = [1,2]
reciprocal [2,4) = (1/4,1/2]
reciprocal (2,4] = [1/4,1/2)
reciprocal (0,inf) = (0,inf)
reciprocal [0,1] = [0,inf)
reciprocal [-2,0) = (-inf,-1/2]
reciprocal [-1,1] = (-inf,inf)
integers (-1,5/2) = [0,2]
integers (-inf,3) = (-inf,2]
closure (1,inf) = [1,inf)
closure (-inf,1) = (-inf,1]
abs [-3,2] = [0,3]
abs (-3,2] = [0,3)
abs [-1,2) = [0,2)
abs (-3,-1] = [1,3)
floor (-1/2,2) = [-1,1]
floor [1,2] = [1,2]
floor (1,inf) = [1,inf)
max (0,3) [1,2] = [1,3)
min (0,3) [1,2] = (0,2]
mod [7,8] 3 = [1,2]
mod [0,8] 3 = [0,3)
mod [0,8] -3 = (-3,0]
pow (-2,3] 3 = (-8,27]
pow (-3,2] 2 = [0,9)
pow (0,4] 1/2 = (0,2]
pow [-9,4] 1/2 = [0,2]
pow [1,2) -2 = (1/4,1]
pow [-1,1] 0 = [1,1]
pow [1,inf) [1,2] = [1,inf)
exp (-inf,0] = (0,1]
exp (0,inf) = (1,inf)
log (0,1) = (-inf,0)
log2 [1/2,8) = [-1,3)
Phi (0,inf) = (1/2,1)
Phi_inv (0,1/2) = (-inf,0)
Phi_inv (1/2,1) = (0,inf)
factorial (1,4] = [1,24]
factorial [5/2,7/2] = [2,24]
factorial [-1,3] = [0,6]
sin (-inf,0] = [-1,1]
sin [0,inf) = [-1,1]
cos [-1,4] = [-1,1]
cos [0,4] = [-1,1]
"""
VALUES = """
pow 8/27 -2/3 = 9/4
pow 4 1/2 = 2
pow 2 1/2 = None
pow -2 3 = -8
pow -8 1/3 = 0
pow -1 1001 = -1
pow 2 1001 = None
pow 0 0 = 1
pow 0 -1 = 0
mod -7 3 = 2
mod 7 0 = 7
log2 1/8 = -3
log2 3 = None
log 0 = 0
Phi_inv 1/2 = 0
factorial 0 = 1
factorial 1000 = None
binomial 10 3 = 120
binomial 100 98 = 4950
binomial 5 5 = 1
binomial 5 6 = 0
binomial 4000 2000 = None
binomial 1000000 1 = 1000000
binomial 1000000 999999 = 1000000
He 3 2 = 2
He 900 2 = None
rule_moment 3 6 = 9
rule_moment 3 1000001 = 0
rule_moment 3 -2 = 0
rule_moment 3 1/2 = 0
rule_moment 0 2 = 0
rule_moment 5/2 2 = 0
rule_moment 3 1000 = None
mean_exp_2d 0 0 0 0 0 = 1
mean_exp_2d 0 0 1 0 0 = None
"""


def read(text):
    if "," not in text:
        return fmpq(text)
    lo, hi = text[1:-1].split(",")
    return Interval(
        BOTTOM if lo == "-inf" else End(fmpq(lo), text[0] == "("),
        TOP if hi == "inf" else End(fmpq(hi), text[-1] == ")"),
    )


@pytest.mark.parametrize("row", IMAGES.strip().splitlines())
def test_images(row):
    op, *args, _, expected = row.split()
    args, expected = list(map(read, args)), read(expected)
    found = OPERATIONS[op](*args) if op in OPERATIONS else apply(op, args)
    assert (found.lo, found.hi) == (expected.lo, expected.hi)


@pytest.mark.parametrize("row", VALUES.strip().splitlines())
def test_values_that_are_rational_and_fit_a_thousand_bits(row):
    op, *args, _, expected = row.split()
    assert str(PRIMITIVES[op].exact(1000, *map(fmpq, args))) == expected


SIGNS = {"[-1,0)": {-1}, "[-1,0]": {-1, 0}, "[0,0]": {0}, "[0,1]": {0, 1}, "(0,1]": {1}, "[-1,1]": {-1, 0, 1}}
RELATIONS = {"<": operator.lt, "<=": operator.le, "==": operator.eq, "!=": operator.ne}


@pytest.mark.parametrize("op", RELATIONS)
def test_a_comparison_is_decided_just_if_every_member_agrees(op):
    for text, signs in SIGNS.items():
        truths = {RELATIONS[op](sign, 0) for sign in signs}
        assert truth_of_sign(op, read(text)) is (truths.pop() if len(truths) == 1 else None)


def test_ranges_single_points_and_balls():
    assert as_range(read("[-3/2,5/2]")) == range(-1, 3)
    assert as_range(read("[0,inf)")) is as_range(read("(-inf,0]")) is None
    assert read("[2,2]").single == 2 and read("[2,3]").single is interval(arb(2)).single is None
    assert read("[2,3]").ball().contains(arb(2)) and read("[2,3]").ball().contains(arb(3))
    assert read("[2,inf)").ball().is_nan()
    assert isinstance(Interval(End(fmpq(2)), End(arb(2))).single, fmpq)
    assert as_range(read("[1,inf)").reciprocal()) == range(2)


@pytest.mark.parametrize("text", ["[1/2, 3)", "(-1, 0]"])
def test_an_interval_prints_as_it_is_written(text):
    assert repr(read(text.replace(" ", ""))) == text


def test_a_reciprocal_is_exact_however_little_room_there_is():
    assert PRIMITIVES["pow"].exact(1, fmpq(1000), fmpq(-1)) == fmpq(1, 1000)


def test_the_edge_of_a_domain_and_a_single_peak_lose_no_sharpness():
    assert interval(apply("factorial", [arb(0)])).single == 1
    assert apply("sin", [read("[1,2]")]).lo.at > fmpq(84, 100)


def test_a_long_rational_is_rounded_outwards():
    with precision(16):
        long = 1 + fmpq(1, 3**3000)
        lo, hi = below(long, True), above(long)
    assert lo.open and not hi.open and lo.at.is_exact() and hi.at.is_exact()
    assert lo.at <= 1 < hi.at


@pytest.mark.parametrize("zero", ["[0,1]", "[-1,0]"])
@pytest.mark.parametrize("empty", ["[1,-1]", "[0,-1]", "[1,0]"])
def test_zero_times_the_bounds_of_no_members_is_zero(zero, empty):
    """The sum over a range that may be empty is bounded by its count times the bounds of its members."""
    assert not (read(zero) * read(empty)).nonzero and not (read(empty) * read(zero)).nonzero
