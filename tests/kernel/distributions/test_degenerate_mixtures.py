"""Mixtures with negative, cancelling and degenerate parts, against a model that adds up equal components first.

Each is read twice: with its numbers written out, and with a variable for each, whose values come afterwards.
"""

from collections import Counter
from fractions import Fraction as F
from itertools import count
from math import comb, prod
from random import Random

import pytest
from mpmath import fp

from exactcheck.derived import decide
from exactcheck.kernel import limits
from exactcheck.kernel.language.elaborate import read_term
from exactcheck.kernel.numeric.numbers import fmpq
from exactcheck.kernel.terms.graph import Sort, variable

STANDARD = (0, 0, 1)
LAWS = [  # a text, its numbers, and the weight of each (centre, radius, variance) in it
    ("atom({})", [0], {(0, 0, 0): 1}),
    ("normal({}, var={})", [0, 0], {(0, 0, 0): 1}),
    ("normal({}, var={})", [0, 1], {STANDARD: 1}),
    ("normal({}, var={})", [0, 2], {(0, 0, 2): 1}),
    ("normal({}, var={})", [1, F(3, 4)], {(1, 0, F(3, 4)): 1}),
    ("smooth(atom({}), {})", [2, F(3, 4)], {(1, 0, F(3, 4)): 1}),
    ("uniform({}, {})", [-1, 2], {(F(1, 2), F(3, 2), 0): 1}),
    ("smooth(uniform({}, {}), {})", [-1, 2, 0], {(F(1, 2), F(3, 2), 0): 1}),
    ("smooth(uniform({}, {}), {})", [-1, 2, 1], {STANDARD: 1}),
    ("smooth(uniform({}, {}), {})", [0, 4, F(3, 4)], {(1, 1, F(3, 4)): 1}),
    ("smooth(gauss_hermite({}), {})", [1, 0], {(0, 0, 0): 1}),
    ("smooth(gauss_hermite({}), {})", [2, 1], {STANDARD: 1}),
    ("gauss_hermite({})", [2], {(-1, 0, 0): F(1, 2), (1, 0, 0): F(1, 2)}),
]


def drawn(rng):
    """Two laws with weights that sum to 1, and a third that is mostly taken out again under any of its names."""
    weight, extra = rng.choice([0, 1, 1, F(1, 3), F(1, 3), 2]), rng.choice(LAWS)
    twin = rng.choice([law for law in LAWS if law[2] == extra[2] or rng.random() < 0.02])
    parts = [(weight, rng.choice(LAWS)), (1 - weight, rng.choice(LAWS)), (1, extra), (-1, twin)][: rng.choice([2, 4])]
    net = Counter()
    for weight, (_, _, components) in parts:
        net.update({shape: weight * share for shape, share in components.items()})
    text = " + ".join("{}*" + law[0] for _, law in parts)
    return text, [x for weight, law in parts for x in (weight, *law[1])], {c: w for c, w in net.items() if w}


def moment(net, j):
    def of(centre, radius, variance):
        flat = [
            sum(comb(n, i) * F(centre ** (n - i) * radius**i, i + 1) for i in range(0, n + 1, 2)) for n in range(j + 1)
        ]
        return sum(comb(j, i) * prod(range(1, i, 2)) * variance ** (i // 2) * flat[j - i] for i in range(0, j + 1, 2))

    return sum(weight * of(*shape) for shape, weight in net.items())


def density(net, t):
    def of(centre, radius, variance):
        if not variance:
            return (abs(t - centre) <= radius) / (2 * radius)
        if not radius:
            return fp.npdf(t, centre, variance**0.5)
        return fp.quad(lambda u: fp.npdf(t, centre + radius * u, variance**0.5), [-1, 1]) / 2

    return sum(weight * of(*map(float, shape)) for shape, weight in net.items())


def has_density(net):
    return all(radius or variance for _, radius, variance in net)


def mass(net):
    spread = {shape: weight for shape, weight in net.items() if has_density([shape])}
    atoms = sum(weight for shape, weight in net.items() if shape not in spread and 0 <= shape[0] <= 1)
    return atoms + fp.quad(lambda t: density(spread, t), [0, 1])


def chi2(net):
    if has_density(net) and all(variance < 2 for *_, variance in net):
        return fp.quad(lambda t: density(net, t) ** 2 / fp.npdf(t), [-9, -4, -1, 2, 5, 12]) - 1
    return None


def matched(net):
    return (
        None if net == {STANDARD: 1} else next(j for j in count() if moment(net, j + 1) != moment({STANDARD: 1}, j + 1))
    )


MODELS = {
    "moment(D, 0)": lambda net: 1,
    "moment(D, 5)": lambda net: moment(net, 5),
    "matched_moments(D)": matched,
    "density(D, 2)": lambda net: density(net, 2) if has_density(net) else None,
    "mass(D, 0, 1)": mass,
    "chi2(D)": chi2,
}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("function", MODELS)
def test_domains_and_values_depend_only_on_the_net_components(function, seed):
    text, numbers, net = drawn(Random(f"{function} {seed}"))
    expected = MODELS[function](net) if min(net.values()) > 0 else None
    claim = f"abs({function} - {float(expected or 0):.12f}) < 1e-7".replace("D", text)
    scope = {f"x{i}": variable(f"x{i}", Sort.REAL) for i in range(len(numbers))}
    values = {x: fmpq(str(number)) for x, number in zip(scope.values(), numbers, strict=True)}
    for spelling in ([f"({number})" for number in numbers], scope):
        with limits.budget():
            read = read_term(claim.format(*spelling), scope)
            assert decide(read.defined, values) is (expected is not None)
            assert expected is None or decide(read.term, values)
