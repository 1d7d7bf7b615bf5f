"""Identities between neighbouring powers of a base that may be 0, which the normal form leaves apart."""

from functools import partial

from ...kernel import TRUE, Sort, Term, Theorem, compare, law, subterms
from ..analysis.region import Region, region_of
from ..goal import Goal
from ..logic.conversions import Conversion, Rewrite, joined
from ..logic.linear import granted, lifted, schema
from ..logic.rules import Proof, as_formula, chain, reflexive, using
from ..normal.canonical import canonical

_FARTHEST = 16


def identically(goal: Goal, equation: Term) -> Proof | None:
    """The proof of an equation by normal forms, once b^(k + j) is b^j·b^k for the least such k."""
    if equation.op != "==":
        return partial(reflexive, TRUE) if equation is TRUE else None
    region, gap = region_of(goal), equation.args[0] - equation.args[1]
    form = region.term(gap)
    powers = [
        x
        for x in subterms(form)
        if x.op == "pow" and x.args[1].sort == Sort.INT and x.args[1].free and x.free <= gap.free
    ]

    def step(term: Term) -> Rewrite | None:
        lower = (
            x
            for x in powers
            if term in powers and x.args[0] is term.args[0] and region.sharp_bounds(x.args[1]).nonnegative
        )
        gaps = {int(j.data.p): x for x in lower if (j := canonical(term.args[1] - x.args[1])).is_whole}
        if not 0 < (most := max(gaps, default=0)) <= _FARTHEST:
            return None
        return term.args[0] ** most * gaps[most], partial(_raised, region, term, gaps[most], most)

    lowered = Conversion(step)
    if not region.is_zero(lowered(form)):
        return None

    def proof() -> Theorem:
        zero = chain(region.equality(gap), lowered.proof(form), region.vanishing(lowered(form)))
        return region.grounded(as_formula(using(schema("x - y == 0 implies x == y", *equation.args), as_formula(zero))))

    return proof


def _raised(region: Region, term: Term, lower: Term, j: int) -> Theorem:
    (base, k), theorem = lower.args, reflexive(lower)
    for i in range(j):
        step = granted(law("next power", [base, k + i]), compare("<=", 0, k))
        theorem = joined(step, lifted("x*y", reflexive(base), theorem))
    return using(joined(joined(reflexive(term), theorem), reflexive(base**j * lower)), region.sharply(k, ">="))
