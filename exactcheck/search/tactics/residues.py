"""Residue classes, for terms that are periodic in an integer: (-1)^n, n % q, floor(n/q), sines and cosines."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import lcm

from ...derived import PLAIN, Goal
from ...kernel import BINDERS, MINUS_ONE, ONE, PI, Json, Sort, Term, subterms
from ..core.context import Context
from ..core.evidence import unused_name
from .analysis.boxes import enclosed_if_small

_LONGEST = 64


def of_polynomials(context: Context, goal: Goal) -> Json | None:
    """For the remainder of a polynomial that is not linear. An enclosure closes the side goals, which hold it too."""
    for term in subterms(goal.formula, lambda term: term.op not in BINDERS):
        if term.op == "mod":
            products = (each for each in PLAIN.polynomial(term.args[0]) if sum(k for _, k in each) > 1)
            integers = [base for each in products for base, _ in each if base.op == "var"]
            if proof := enclosed_if_small(context, goal) or by_period(context, goal, term, integers):
                return proof
    return None


def by_period(context: Context, goal: Goal, term: Term, variables: Sequence[Term]) -> Json | None:
    """Write the first integer in which parts of the term have a period q as q*m + j, and take each j in turn."""
    periods = ((x.name, lcm(*_periods(term, x))) for x in variables if x.sort == Sort.INT)
    n, q = next(((n, q) for n, q in periods if 1 < q <= _LONGEST), ("", 0))
    if not q:
        return None
    m, j = (unused_name(stem, goal.scope | context.root.scope) for stem in "mj")
    residue, new = f"{n} % {q}", {"rule": "substitute", "new": m}
    quotient = new | {"is": f"floor({n}/{q})", "in": "-inf..inf", "term": n, "as": f"{q}*{m} + {residue}"}
    remainder = new | {"new": j, "is": residue, "in": f"0..{q - 1}", "term": residue, "as": j}
    each = partial(context.by, step={"rule": "enumerate", "over": [j]})
    return context.by(goal, quotient, partial(context.by, step=remainder, last=each))


def _periods(term: Term, n: Term) -> Iterator[int]:
    for part in (part for part in subterms(term) if n.name in part.free):
        if part.op == "pow" and part.args[0] is MINUS_ONE:
            turns = PLAIN.polynomial(part.args[1] / 2)
        elif part.op in ("floor", "mod", "sin", "cos"):
            turns = PLAIN.polynomial(part.args[0] / {"floor": ONE, "mod": part.args[-1]}.get(part.op, 2 * PI))
        else:
            continue
        powers = [pair for monomial in turns for pair in monomial]
        if all(base.op == "var" and base.sort == Sort.INT and isinstance(k, int) and k > 0 for base, k in powers):
            yield from (int(c.q) for monomial, c in turns.items() if n in dict(monomial))
