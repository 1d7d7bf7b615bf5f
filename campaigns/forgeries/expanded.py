"""Mutants of expanded proofs, which meet the primitive rules with no derived rule in between."""

import json
import re
from functools import cache
from random import Random

from exactcheck.derived.export import expanded
from exactcheck.kernel import Claim, Json, read_certificate

from ..mutations import damage, places
from ..trials import Fault
from ..twins import DEFINITIONS
from .originals import borrowed, rejection

_ALIKE = [["<", "<=", "==", "!="], ["and", "or"], ["all", "any"], ["add", "mul", "min", "max"], ["sum", "prod"]]
_NUMBER = re.compile(r"\d+(?:\.\d+)?")


@cache
def _expanded(text: str) -> str:
    return expanded(read_certificate(text))


def _tamper(rng: Random, evidence: Json, statement: str) -> None:
    """Change a row so that it most likely still reads: towards the statement's numbers, or to a like operation."""
    terms, steps, kind = evidence["terms"], evidence["steps"], rng.random()
    numbers = [row for row in terms if row[0] == "number"]
    alike = [(row, ops) for row in terms for ops in _ALIKE if row[0] in ops]
    if kind < 0.3 and numbers:
        whole, _, digits = rng.choice([*_NUMBER.findall(statement), "0", "1"]).partition(".")
        rng.choice(numbers)[1:] = [rng.choice(["", "", "-"]) + whole + digits, str(10 ** len(digits))]
    elif kind < 0.5 and alike:
        row, ops = rng.choice(alike)
        row[0] = rng.choice(ops)
    elif kind < 0.7:
        place = rng.randrange(len(steps))
        steps[place] = rng.choice([["assume", rng.randrange(len(terms))], json.loads(json.dumps(rng.choice(steps)))])
    else:
        row = rng.choice([evidence["goals"], rng.choice(steps), rng.choice(terms)])
        if spots := [spot for spot in places(row) if type(spot[0][spot[1]]) is int]:
            part, key = rng.choice(spots)
            part[key] = rng.randint(0, part[key] + 1)


def trial(rng: Random) -> str:
    text, twin = borrowed(rng)
    forgery, is_false = json.loads(_expanded(text)), rng.random() < 0.8
    for _ in range(rng.choice([0, 1, 1, 1, 2])):
        _tamper(rng, forgery["evidence"], twin)
    if rng.random() < 0.3:
        damage(rng, forgery["evidence"], {})
    if is_false:
        forgery["statement"] = Claim(twin, DEFINITIONS).statement
    if not (error := rejection(forgery)):
        if is_false:
            raise Fault(f"accepted: {json.dumps(forgery)}")
        return "right verdict: accepted"
    is_late = str(error).startswith(("a theorem", "the proof assumes"))
    return f"{'wrong' if is_false else 'right'} verdict: rejected {'at its goals' if is_late else 'on the way'}"
