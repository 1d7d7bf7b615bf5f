"""The behaviour of numpy that enumeration rests on. docs/libraries.md says which of it is documented."""

import operator
import random
from collections import Counter
from fractions import Fraction
from itertools import product
from math import comb
from types import SimpleNamespace

import numpy as np
import pytest

from exactcheck.derived import value
from exactcheck.kernel.evaluation.arrays.columns import Column

KINDS = {7: np.int8, 15: np.int16, 31: np.int32, 63: np.int64, 100: object}  # by the bits in their largest value
STEPS = {
    np.add: operator.add,
    np.multiply: operator.mul,
    np.floor_divide: operator.floordiv,
    np.maximum: max,
    np.minimum: min,
    np.less: operator.lt,
    np.less_equal: operator.le,
    np.equal: operator.eq,
    np.not_equal: operator.ne,
}


def edges(bits):
    """With neighbours that no float tells apart."""
    sizes = [0, 1, 2, 3, 7, 2 ** (bits // 2), 2**bits // 3, 2 ** (bits - 1), 2**bits - 2, 2**bits - 1]
    return sizes + [-size for size in sizes]


@pytest.mark.parametrize("bits", KINDS)
@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.__name__)
def test_a_step_whose_values_fit_agrees_with_python(step, bits):
    kind, reference = KINDS[bits], STEPS[step]
    for y in (y for y in edges(bits) if y > 0 or step is not np.floor_divide):
        xs = [x for x in edges(bits) if abs(reference(x, y)) < 2**bits] * 10  # long enough for vector instructions
        for ys in ([y], [y] * len(xs)):
            result = step(np.array(xs, kind), np.array(ys, kind))
            assert result.tolist() == [reference(x, y) for x in xs]
            assert result.dtype == (bool if isinstance(reference(1, 1), bool) else kind)


@pytest.mark.parametrize("bits", KINDS)
def test_true_is_the_byte_one(bits):
    truths = np.less(np.array(edges(bits) * 10, KINDS[bits]), np.array([1], KINDS[bits]))
    assert truths.view(np.int8).tolist() == [int(x < 1) for x in edges(bits) * 10]


@pytest.mark.parametrize(("first", "second"), list(product(KINDS, repeat=2)))
def test_a_cast_keeps_values_that_fit_and_objects_are_python_integers(first, second):
    values = edges(min(first, second))
    cast = np.array(values, KINDS[first]).astype(KINDS[second], copy=False).tolist()
    assert cast == values and {type(x) for x in cast} == {int}


def test_a_python_integer_keeps_the_width_or_is_refused():
    assert (np.arange(3) + (2**63 - 3)).tolist() == [2**63 - 3, 2**63 - 2, 2**63 - 1]
    assert (np.arange(2).astype(object) + 2**80).tolist() == [2**80, 2**80 + 1]
    with pytest.raises(OverflowError):
        np.arange(3) + 2**63


def test_case_numbers_past_32_bits():
    start = 2**34 - 2
    assert (np.arange(start, start + 4) // 3 % 2**33).tolist() == [n // 3 % 2**33 for n in range(start, start + 4)]


@pytest.mark.parametrize("bits", KINDS)
def test_a_sum_runs_in_the_type_asked_for(bits):
    array = np.array([2**bits - 1] * 20_000, KINDS[bits])
    assert int(array.sum(dtype=np.int64 if bits < 63 else object)) == 20_000 * (2**bits - 1)


@pytest.mark.parametrize("bits", [31, 63, 100])
def test_unique_gives_first_places_counts_and_ranks(bits):
    values = random.Random(1).choices(edges(bits), k=5000)
    array, distinct, counts = np.array(values, KINDS[bits]), sorted(set(values)), Counter(values)
    _, firsts, numbers = np.unique(array, return_index=True, return_counts=True)
    assert firsts.tolist() == [values.index(x) for x in distinct] and numbers.tolist() == [counts[x] for x in distinct]
    assert np.unique(array, return_inverse=True)[1].tolist() == [distinct.index(x) for x in values]
    assert np.unique(np.broadcast_to(array[:1], 5), return_inverse=True)[1].tolist() == [0] * 5


FORMS = [  # in the claim language and in Python alike
    "({} + {})",
    "({} - {})",
    "({} * {})",
    "({0} + {1} - {0})",
    "max({}, {})",
    "min({}, {})",
    "abs({})",
    "({} % (abs({}) + 1))",
    "floor({} / (2*{} + 1))",
    "({} if {} < {} else {})",
]


def random_term(rng, depth):
    if depth == 0:
        near_an_edge = rng.choice([-1, 1]) * 2 ** rng.choice([3, 6, 7, 14, 15, 30, 31, 62, 63]) + rng.randint(-8, 8)
        return rng.choice(["x[1]", "x[2]", "x[1]", "x[2]", f"number({near_an_edge})"])
    return rng.choice(FORMS).format(*(random_term(rng, rng.randrange(depth)) for _ in range(4)))


def test_reach_bounds_every_step_at_the_edges_of_the_widths(monkeypatch):
    """Each step is done again in Python's integers, and each sum again in Fractions."""
    rng, compute, kinds = random.Random(1), Column.compute, set()

    def checked(column, arrays):
        kinds.add(column.dtype)
        exact = SimpleNamespace(op=column.op, dtype=object)
        result, expected = compute(column, arrays), compute(exact, arrays).ravel().tolist()
        assert result.ravel().tolist() == expected and column.lo <= min(expected) <= max(expected) <= column.hi
        return result

    monkeypatch.setattr(Column, "compute", checked)
    for _ in range(150):
        term, lo = random_term(rng, 4), rng.choice([-6, 116, 122, -128, 2**15 - 12, -(2**31), 2**63 - 12, -(2**63)])
        names = {"number": Fraction, "floor": lambda x: Fraction(x // 1)}
        body = eval(f"lambda x: {term}", names)
        total = sum(body((None, *x)) for x in product(map(Fraction, range(lo, lo + 12)), repeat=2))
        assert value(f"sum({term} for x in ({lo}..{lo + 11})^2)", ["number(n) = n"]).text == str(total)
    assert kinds == set(KINDS.values())


@pytest.mark.parametrize("bits", [8, 16, 29, 32, 64])
def test_rows_too_long_for_one_key_are_told_apart(bits):
    """The arrays compute each binomial's argument. Ten of these, side by side, need more than 64 bits."""
    most = 2**bits - 1
    term = " + ".join(f"{i}*binomial({most}*x[{i}], 2)" for i in range(1, 11))
    assert value(f"sum({term} for x in (0..1)^10)").text == str(2**9 * sum(range(1, 11)) * comb(most, 2))
