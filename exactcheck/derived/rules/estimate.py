"""estimate: a new variable `name` takes the place of `of`, a closed series or a long sum, with rational bounds.

They aim at so many `bits`, by a bound on the tail or by Euler and Maclaurin's formula. A series is shown to converge.
"""

from ...kernel import Evaluator, Interval, Rejected, Term, Theorem, compare, conjoin, enclose, fmpq, precision, require
from ..goal import Goal
from ..logic.enclosures import exactly
from ..logic.linear import derive
from ..normal.canonical import canonical
from ..series.estimating import estimate_of
from ..series.occurrences import naming, occurrence
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    whole, bits = occurrence(goal, step.binder("limit", "sum")), step.take("bits", int)
    require(not whole.free and 0 < bits <= _MOST_BITS, f"`of` must be closed, and `bits` from 1 to {_MOST_BITS}")
    if (found := estimate_of(whole, bits)) is None:
        raise Rejected("no bound on its tail is found")
    with precision(working := 2 * bits + 64):
        span = Evaluator().bounds(found.lower) | Evaluator().bounds(found.upper)
    require(span.bounded, "its bounds have no finite enclosure")
    lo, hi = (exactly(end) for end in _rounded_outwards(span, bits))

    def facts(term: Term) -> Term:
        return conjoin(compare("<=", lo, term), compare("<=", term, hi))

    def proof() -> Theorem:
        ends = enclose(conjoin(compare("<=", lo, found.lower), compare("<=", found.upper, hi)), (), working)
        return derive(facts(whole), ends, found.proof())

    return [naming(goal, step, whole, found.truths, facts, proof)]


_MOST_BITS = 1000


def _rounded_outwards(span: Interval, bits: int) -> tuple[fmpq, fmpq]:
    """To a multiple of a power of 2, which does not depend on how tight the library's enclosures are."""
    lo, hi = (canonical(exactly(end.at)).data for end in (span.lo, span.hi))
    size = max(abs(lo), abs(hi))
    unit = fmpq(2) ** (int(size.p.bit_length() - size.q.bit_length()) - bits - 8)
    return unit * (lo / unit).floor(), unit * (hi / unit).ceil()
