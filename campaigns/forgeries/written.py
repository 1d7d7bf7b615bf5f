"""Hostile evidence, written from nothing: a proof of 1 == 2 by a split whose two cases are closed by two rules.

It splits on a function near an edge, such as a stationary point, a pole or a branch point, of an argument that
cancellation has made a wide ball. Two rules work at different precisions, so one wrong enclosure makes them disagree.
"""

import json
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

from ..reference import Number, mp
from ..trials import Fault
from .originals import rejection

_TINY = mp.mpf(10) ** -400


class Edge(NamedTuple):
    text: str  # with @ for the argument
    function: Callable[[Number], Number]  # it only aims the split, so it need not be what the text means
    at: Number


@cache
def _edges() -> list[Edge]:
    least_gamma, halves = mp.findroot(mp.digamma, 1.5) - 1, [mp.pi * k / 2 for k in (0, 1, 2, 3, 2 * 10**6 + 1)]
    table = [
        ("factorial(@)", mp.factorial, [least_gamma, 0, 1, 2, 20]),
        ("binomial(3, @)", lambda x: mp.binomial(3, x), [least_gamma, 3 - least_gamma, 0, 1.5, 3]),
        ("binomial(@, 1/4)", lambda x: mp.binomial(x, 0.25), [least_gamma, least_gamma + 0.25, 0.25]),
        ("sin(@)", mp.sin, halves),
        ("cos(@)", mp.cos, halves),
        ("atan(1/@)", lambda x: mp.atan(1 / x), [0]),
        ("exp(-1/@^2)", lambda x: mp.exp(-1 / (x**2 + 1e-4)), [0]),
        ("exp(@)", mp.exp, [0]),
        ("log(@)", mp.log, [0, 1]),
        ("log2(@)", lambda x: mp.log(x, 2), [0, 1, 2]),
        ("sqrt(@)", mp.sqrt, [0]),
        ("@^(1/3)", mp.cbrt, [0]),
        ("@^@", lambda x: x**x, [0, 1 / mp.e, -1]),
        ("(-2)^@", lambda x: (-2) ** x, [0, 1, -2]),
        ("0^@", lambda x: 1, [0]),
        ("1/@", lambda x: 1 / x, [0]),
        ("@^(-2)", lambda x: x**-2, [0]),
        ("@^2", lambda x: x**2, [0]),
        ("abs(@)", abs, [0]),
        ("max(@, 0)", lambda x: max(x, 0), [0]),
        ("floor(@)", mp.floor, [0, -1, 3]),
        ("7 % @", lambda x: 7 % x, [0, 1, 3.5]),
        ("phi(@)", mp.npdf, [0]),
        ("Phi(@)", mp.ncdf, [0, -38, 9]),
        (
            "Phi_inv(@)",
            lambda p: mp.sqrt(2) * mp.erfinv(2 * p - 1) if 1e-60 < p < 1 - mp.mpf(1e-60) else 0,
            [0, 0.5, 1],
        ),
        ("He(3, @)", lambda t: t**3 - 3 * t, [1, -1, mp.sqrt(3)]),
        ("He(@, 2)", lambda m: 3, [2]),
        ("node(2, @)", lambda i: 1, [2]),
    ]
    return [Edge(text, function, mp.mpf(at)) for text, function, places in table for at in places]


# False statements, each with the fields that it needs and the term, equal to 0, that joins the argument.
_STATEMENTS = [
    ({"statement": "1 == 2"}, ""),
    ({"statement": "forall k in 0..0: 1 == 2", "example": {"k": "0"}}, " + k"),
    ({"statement": "forall x in [0, 0]: 1 == 2", "example": {"x": "0"}}, " + x"),
]


def _decimal(x: Number) -> str:
    return f"({Fraction(mp.nstr(x, 100)) if _TINY < abs(x) < 1 / _TINY else 0})"


def _split(rng: Random, edge: Edge, moving: str) -> str:
    """At some rule's first precision the argument is a wide ball. Its midpoint, its value or an end is at the edge."""
    bits, (text, constant) = rng.choice([64, 64, 64, 128, 256]), rng.choice([("pi", +mp.pi), ("sqrt(2)", mp.sqrt(2))])
    lost = bits - rng.randint(4, 40)
    midpoint, radius = mp.fadd(2**lost, constant, prec=bits, rounding="d") - 2**lost, mp.mpf(2) ** (lost + 1 - bits)
    shift = edge.at - rng.choice([*[midpoint] * 3, constant, midpoint + radius * rng.choice([-2, -1, 1, 2])])
    argument = f"(((2^{lost} + {text}) - 2^{lost}) + {_decimal(shift)}{moving})"
    between = edge.at + (constant + shift - edge.at + radius / 1000) * rng.randint(6, 17) / 16
    level = rng.choice([mp.re(edge.function(between))] * 7 + [0])
    return f"{edge.text.replace('@', argument)} {rng.choice(['<', '<=', '>', '>='])} {_decimal(mp.mpf(level))}"


def trial(rng: Random) -> str:
    fields, moving = rng.choices(_STATEMENTS, weights=[4, 1, 1])[0]
    formula = _split(rng, rng.choice(_edges()), moving)
    rules = [{"rule": "enclose"}, {"rule": "enclose", "boxes": 4}]
    rules += [{"rule": "combine", "about": [text]} for text in (formula, f"not {formula}")]
    rules += {"": [{"rule": "evaluate"}], " + k": [{"rule": "enumerate", "over": ["k"]}]}.get(moving, [])

    def forged(*then: dict) -> dict:
        proof = {"rule": "cases", "first": [formula], "then": list(then)}
        return {"format": "exactcheck/1", "definitions": [], "verdict": "proved", "evidence": {"proof": proof}} | fields

    closing = [rule for rule in rules if "no such rule" in str(rejection(forged(rule, {"rule": "none"})))]
    for pair in product(closing, rules):
        if not rejection(forgery := forged(*pair)):
            raise Fault(f"accepted: {json.dumps(forgery)}")
    return f"rejected, {'with' if closing else 'without'} its first case closed"
