"""What theorems say of the closed terms and formulas that the evaluator cannot enclose."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from ..kernel import (
    FACTS,
    REALS,
    Evaluator,
    Term,
    Theorem,
    Truth,
    allowed_by,
    congruence,
    conjuncts,
    equation,
    fact_formula,
    fmpq,
    interval,
    limits,
    negate,
    precision,
    require,
    subterms,
)
from .normal.deciding import MOST_BITS, decide
from .series.estimating import is_long_sum, theorems_on
from .series.occurrences import is_beyond_evaluation

# Each gives theorems on such a part: the formula or its negation, or bounds on the term, to about so many bits.
# A bound compares the term with a closed one. It gives none for a part that is not its business.
ESTIMATORS: tuple[Callable[[Term, int], Sequence[Theorem]], ...] = (theorems_on,)

_FIRST_BITS, _SPARE_BITS = 88, 64  # the first are those of the 12 digits that describe a failure


_OF_LONG_SUMS = ContextVar("of long sums", default=True)


@contextmanager
def of_long_sums(are_wanted: bool) -> Iterator[None]:
    """Whether long sums are estimated, or else added up."""
    token = _OF_LONG_SUMS.set(are_wanted)
    try:
        yield
    finally:
        _OF_LONG_SUMS.reset(token)


def hard_parts(term: Term) -> list[Term]:
    """The closed ones, the innermost first."""
    parts = subterms(term, lambda part: part.height > 0)
    hard = (x for x in parts if not x.free and (is_beyond_evaluation(x) or (_OF_LONG_SUMS.get() and is_long_sum(x))))
    return sorted(hard, key=lambda part: part.depth)


def with_exact_values(term: Term, bits: int) -> Term:
    """With the truth of each formula, and the value of each term, that a theorem gives. Ties may then be seen."""
    theorems = [each for part in hard_parts(term) for each in _theorems(part, bits)]
    truths = [each for each in theorems if each.term.op in ("all", "any")]
    return congruence(term, [*truths, *(equation(each) for each in theorems if each.term.op == "==")]).value


def estimates(term: Term, bits: int) -> dict[Term, Any]:
    """Values for an `Evaluator`."""
    known: dict[Term, Any] = {}
    for part in hard_parts(term):
        with precision(bits + _SPARE_BITS):
            evaluator = Evaluator(known)
            for formula in (
                x for each in (() if part in known else _theorems(part, bits)) for x in conjuncts(each.formula)
            ):
                known |= {formula: True, negate(formula): False}
                if formula.op in ("<", "<=", "==") and part in formula.args:
                    known[part] = _narrowed(part, formula, known.get(part, REALS), evaluator)
    return known


@limits.remembered
def _theorems(part: Term, bits: int) -> list[Theorem]:
    theorems = [each for estimator in ESTIMATORS for each in estimator(part, bits)]
    assumed = frozenset().union(*(each.hypotheses for each in theorems))
    require(not assumed or assumed <= set(map(fact_formula, FACTS)), "an estimate assumes something")
    return theorems


def _narrowed(part: Term, bound: Term, before: Any, evaluator: Evaluator) -> Any:
    is_upper = bound.args[0] is part
    other = evaluator.of(bound.args[is_upper])
    if bound.op == "==":
        return other
    span = interval(before) & allowed_by(bound.op, interval(other), is_upper)
    return span.lo.at if isinstance(span.lo.at, fmpq) and span.lo.at == span.hi.at else span


def decided(formula: Term, most_bits: int = MOST_BITS, first_bits: int = _FIRST_BITS) -> Truth:
    """`decide`, with estimates at two precisions."""
    formula = with_exact_values(formula, first_bits) if hard_parts(formula) else formula
    for bits in (first_bits, 3 * first_bits) if hard_parts(formula) else ():
        if not (known := estimates(formula, bits)):
            break
        if (truth := decide(formula, known, min(2 * bits, most_bits))) is not None or bits > first_bits:
            return truth
    return decide(formula, most_bits=most_bits)
