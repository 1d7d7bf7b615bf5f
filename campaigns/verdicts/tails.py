"""Bounds on tails and beside poles, against mpmath at distances from 2^-700 to 2^700.

A bound is set by the samples, so that many claims fail narrowly, or only at an extreme scale. Search may refute such a
claim before it tries a proof, so the kernel is also handed stock proofs of every claim that is known to be false.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cache
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import mpmath as mp

from exactcheck.derived import Driver
from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Certificate, Claim, Json, LimitExceeded, Rejected, limits
from exactcheck.search.tactics.analysis import deepening

from ..trials import Fault, judged

_BITS, _TRUSTED_BITS, _FARTHEST = 2000, 300, 700  # exp(u^2) loses 1400 bits at the farthest u
_WORK, _ROUNDS = 150_000, (150_000, 60_000, 30_000)  # for search; the few claims that need more take most of the time
_LARGE = [Fraction(2**k) for k in (1, 2, 3, 4, 5, 6, 8, 10, 14, 20, 40, 70, 130, 250, 400, _FARTHEST)]
_WHOLE = [Fraction(1), Fraction(3), Fraction(10), *_LARGE]
_SMALL = [Fraction(9, 10), Fraction(3, 4), Fraction(1, 3), *(1 / d for d in _LARGE)]

_ATOMS: dict[str, Callable[[mp.mpf], mp.mpf]] = {  # each is defined wherever its argument @ is positive
    "@": lambda u: u,
    "@^3": lambda u: u**3,
    "1/@": lambda u: 1 / u,
    "sqrt(@)": mp.sqrt,
    "@^(-1/100)": lambda u: 1 / mp.root(u, 100),
    "1/(1 + @)": lambda u: 1 / (1 + u),
    "log(@)": mp.log,
    "log(1 + @)": mp.log1p,
    "log(1 + 1/@)": lambda u: mp.log1p(1 / u),
    "1/log(2 + @)": lambda u: 1 / mp.log(2 + u),
    "log(log(3 + @))": lambda u: mp.log(mp.log(3 + u)),
    "exp(@)": mp.exp,
    "exp(-@)": lambda u: mp.exp(-u),
    "exp(1/@)": lambda u: mp.exp(1 / u),
    "exp(-1/@)": lambda u: mp.exp(-1 / u),
    "exp(@/10^30)": lambda u: mp.exp(u / 10**30),
    "exp(-sqrt(@))": lambda u: mp.exp(-mp.sqrt(u)),
    "exp(@^2/2)": lambda u: mp.exp(u**2 / 2),
    "(1 + 1/@)^@": lambda u: mp.exp(u * mp.log1p(1 / u)),
    "atan(@)": mp.atan,
    "atan(1/@)": lambda u: mp.atan(1 / u),
}


class Side(NamedTuple):
    """A domain for x, written by the distance d > 0 at which x lies from a pole."""

    domain: str
    interval: str  # the reals that it spans
    distance: str
    of: Callable[[Fraction], Fraction]  # d at x
    samples: list[Fraction]  # of d


_SIDES = [
    Side("1..inf", "[1, inf)", "x", lambda x: x, _WHOLE),
    Side("[1, inf)", "[1, inf)", "x", lambda x: x, _WHOLE),
    Side("16..inf", "[16, inf)", "x", lambda x: x, _LARGE[3:]),
    Side("(-inf, -1]", "(-inf, -1]", "(-x)", lambda x: -x, _WHOLE),
    Side("(0, 1)", "(0, 1)", "x", lambda x: x, _SMALL),
    Side("(0, 1/8]", "(0, 1/8]", "x", lambda x: x, _SMALL[5:]),
    Side("[0, 1)", "[0, 1)", "(1 - x)", lambda x: 1 - x, [Fraction(1), *_SMALL]),
    Side("(0, inf)", "(0, inf)", "x", lambda x: x, _SMALL + _WHOLE),
]


class Parameter(NamedTuple):
    """A second variable y, and a positive term in d and y that atoms may take in place of d."""

    binder: str
    text: str
    value: Callable[[Fraction, Fraction], Fraction]
    samples: list[Fraction]


_NO_PARAMETER = Parameter("", "@", lambda d, y: d, [Fraction(1)])
_PARAMETERS = [
    Parameter(", y in (0, 1]", "(y*@)", lambda d, y: y * d, [Fraction(1), Fraction(1, 2), Fraction(1, 2**70)]),
    Parameter(", y in [0, inf)", "(@ + y)", lambda d, y: d + y, [Fraction(0), Fraction(1), Fraction(2**70)]),
    Parameter(", y in 1..inf", "(@/y)", lambda d, y: d / y, [Fraction(1), Fraction(2), Fraction(2**70)]),
    Parameter(", y in 1..2", "[@, @ + 1][y]", lambda d, y: d + y - 1, [Fraction(1), Fraction(2)]),
]


@cache
def _atom(text: str, u: Fraction) -> mp.mpf:
    return _ATOMS[text](mp.mpf(u.numerator) / u.denominator)


class Function:
    """A multiple of a product of atoms, or the sum of two. Most products are 0 times infinity at the `far` distance."""

    def __init__(self, rng: Random, parameter: Parameter, far: Fraction) -> None:
        vanishing = [atom for atom in _ATOMS if abs(_atom(atom, far)) < 0.01]
        growing = [atom for atom in _ATOMS if abs(_atom(atom, far)) > 5]

        def factors() -> list[tuple[str, Parameter]]:
            atoms = [rng.choice(vanishing), rng.choice(growing)] if rng.random() < 0.7 else []
            atoms += rng.sample(list(_ATOMS), rng.choice([0, 0, 1] if atoms else [1, 2]))
            return [(atom, rng.choice([parameter, _NO_PARAMETER])) for atom in atoms]

        self.parts = [(rng.choice([-2, -1, 1, 1]), factors()) for _ in range(rng.choice([1, 1, 2]))]

    def text(self, distance: str) -> str:
        products = ([str(c), *(f"({atom.replace('@', of.text)})" for atom, of in factors)] for c, factors in self.parts)
        return " + ".join(map("*".join, products)).replace("@", distance)

    def summands(self, d: Fraction, y: Fraction) -> list[mp.mpf]:
        return [c * mp.fprod(_atom(atom, of.value(d, y)) for atom, of in factors) for c, factors in self.parts]

    def exceeds(self, bound: str, d: Fraction, y: Fraction = Fraction(1)) -> bool | None:
        """None where rounding leaves it in doubt."""
        if not 1 / _LARGE[-1] <= d <= _LARGE[-1]:
            return None
        parts = [*self.summands(d, y), -mp.mpf(bound)]
        excess = mp.fsum(parts)
        return excess > 0 if abs(excess) > mp.ldexp(max(map(abs, parts)), -_TRUSTED_BITS) else None


def _bound(rng: Random, values: list[mp.mpf]) -> str:
    """Near the greatest of the values, or of the first few, which are those at the moderate scales."""
    top = max(values[: rng.choice([len(values), rng.randint(1, len(values))])])
    if not 1e-100 < abs(top) < 1e100:
        return rng.choice(["0", "1e-100", "-1e-100"]) if abs(top) < 1 else "1e100" if top > 0 else "-1e100"
    return mp.nstr(top + abs(top) * rng.choice([0, 0, -1e-12, -1e-3, 1e-3, 1, 1e6]), 15)


def _stock_proofs(shows: str, interval: str) -> Iterator[Json]:
    enclose = {"rule": "enclose"}
    yield from (enclose, enclose | {"boxes": 12})
    yield {"rule": "scale", "shows": shows, "logs": True, "each": enclose}
    for slack in ("increasing", "decreasing"):
        yield {"rule": "monotone", "shows": shows, "slack": slack, "in": "x", "on": interval, "each": enclose}


def _refuse_stock_proofs(statement: str, shows: str, interval: str) -> None:
    goal = main_goal(Claim(statement).parsed)
    for proof in _stock_proofs(shows, interval):
        with suppress(Rejected, LimitExceeded), limits.budget():
            Driver().close(goal, proof)
            raise Fault(f"it fails at a sample, but the derived rules accept {proof}: {statement}")


def _forall(rng: Random) -> str:
    side, parameter = rng.choice(_SIDES), rng.choice([_NO_PARAMETER, rng.choice(_PARAMETERS)])
    f, least, where = Function(rng, parameter, side.samples[-1]), Fraction(0), ""
    if parameter.binder and rng.random() < 0.5:  # a region that is no box
        least = rng.choice(side.samples[:6])
        where = f" where {parameter.text.replace('@', side.distance)} >= {least}"
    points = [(d, y) for d in side.samples for y in parameter.samples if parameter.value(d, y) >= least]
    bound = _bound(rng, [mp.fsum(f.summands(*point)) for point in points])
    shows = f"{f.text(side.distance)} {rng.choice(['<', '<='])} {bound}"
    statement = f"forall x in {side.domain}{parameter.binder}{where}: {shows}"
    if is_false := any(f.exceeds(bound, *point) for point in points):
        _refuse_stock_proofs(statement, shows, side.interval)
    if (found := judged(statement)) is None:
        return f"forall, {'false' if is_false else 'true at every sample'}: unknown"
    if found.verdict == "proved" and is_false:
        raise Fault(f"proved, but it fails at a sample: {statement}")
    point = {"y": "1"} | (found.counterexample or {})
    if found.verdict == "refuted" and set("".join(point.values())) <= set("-/0123456789"):
        d, y = side.of(Fraction(point["x"])), Fraction(point["y"])
        if parameter.value(d, y) < least or f.exceeds(bound, d, y) is False:
            raise Fault(f"refuted, but not by {point}: {statement}")
    return f"forall: {found.verdict}"


def _eventually(rng: Random) -> str:
    f = Function(rng, _NO_PARAMETER, _WHOLE[-1])
    values = [mp.fsum(f.summands(d, Fraction(1))) for d in sorted(_WHOLE)]
    bound = _bound(rng, values[rng.randrange(len(values)) :])
    statement = f"eventually x: {f.text('x')} {rng.choice(['<', '<='])} {bound}"
    if (found := judged(statement)) is None:
        return "eventually: unknown"
    if not _fits(found, lambda x: f.exceeds(bound, x)):
        raise Fault(
            f"a sample denies that it is {found.verdict}, from {found.threshold or found.fails_at}: {statement}"
        )
    return f"eventually: {found.verdict}"


def _fits(found: Certificate, fails: Callable[[Fraction], bool | None]) -> bool:
    """Whether the samples agree with a threshold, or with failure at every integer from some point on."""
    if found.fails_at and found.fails_at["term"] != "m":
        return True
    text = found.fails_at["from"] if found.fails_at else found.threshold
    start = Fraction(text if len(text) < _FARTHEST else 10**_FARTHEST)
    failures = {fails(x) for x in (start, start + 1, 2 * start, *_WHOLE) if x >= start}
    holds_before = found.least and start > 1 and fails(start - 1) is False
    return not holds_before and (found.verdict == "proved") not in failures


def trial(rng: Random) -> str:
    with mp.workprec(_BITS), patch.object(limits, "WORK", _WORK), patch.object(deepening, "_STEPS", _ROUNDS):
        return rng.choice([_forall, _forall, _forall, _eventually])(rng)
