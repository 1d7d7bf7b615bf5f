"""Garbled claims, claim files and tables. Each must be read or turned down with a message."""

from contextlib import suppress
from random import Random

from exactcheck.kernel import Claim, InputError, LimitExceeded
from exactcheck.ledger.reader import parse_claim_file
from exactcheck.quadrature import audit

from .mutations import altered, garbled
from .trials import Fault
from .twins import TWINS
from .verdicts.finite import claim

_CLAIM_FILE = """
title = 'On $\\beta$'
let = ["c = 0.5", "f(t) = c*t"]
[[claim]]
id = "a"
statement = "eventually n: n >= f(k)"
sweep = { k = ["2..3", 8], j = "k..8" }
where = "j > 7"
threshold = { "k=2, j=8" = 1 }
[[claim]]
id = "b"
kind = "corollary"
hermite = { points = 2, digits = 5 }
uses = ["a"]
[[figure]]
id = "f"
variable = "t"
interval = [-1, 1.5]
curves = { f = "f(t)" }
"""
_TABLES = [
    "i,node,weight\n1,-1.7320508,0.16666667\n2,0,6.6666667D-01\n3,1.7320508,0.16666667\n",
    "n = 3\n0 & (-1)6.66666 66667 \\\\\n$\\pm 1.7320508$ & $1.6666667 \\times 10^{-1}$ \\\\\n",
]


def trial(rng: Random) -> str:
    try:
        rng.choice([_claim, _claim, _claim_file, _table])(rng)
    except (InputError, LimitExceeded):
        return "turned down"
    return "read"


def _claim(rng: Random) -> None:
    """What is read must print back to itself."""
    statement = rng.choice(TWINS).true if rng.random() < 0.5 else claim(rng, 1)[0]
    text = rng.choice([garbled, garbled, altered])(rng, statement)
    printed = Claim(text).statement
    with suppress(InputError, LimitExceeded):
        if Claim(printed).statement == printed:
            return
    raise Fault(f"{text!r} does not print back")


def _claim_file(rng: Random) -> None:
    parse_claim_file(garbled(rng, _CLAIM_FILE), "paper")


def _table(rng: Random) -> None:
    audit(garbled(rng, rng.choice(_TABLES)))
