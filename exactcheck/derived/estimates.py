"""What theorems say of the closed terms and formulas that the evaluator cannot enclose."""

from collections.abc import Callable, Sequence
from typing import Any

from ..kernel import (
    FACTS,
    INFINITE,
    MOST_BITS,
    REALS,
    Evaluator,
    Term,
    Theorem,
    Truth,
    allowed_by,
    conjuncts,
    domains,
    fact_formula,
    interval,
    negate,
    precision,
    require,
    subterms,
)
from .normal.canonical import decide

# Each gives theorems on such a part: the formula or its negation, or bounds on the term, to about so many bits.
# A bound compares the term with a closed one. It gives none for a part that is not its business.
ESTIMATORS: tuple[Callable[[Term, int], Sequence[Theorem]], ...] = ()

_BITS = (64, 160, 400)


def is_beyond_evaluation(part: Term) -> bool:
    return part.op in INFINITE or (part.op in ("all", "any") and not domains.is_finite(part.args[1]))


def hard_parts(term: Term) -> list[Term]:
    """The closed ones, the innermost first."""
    parts = subterms(term, lambda part: part.height > 0)
    return sorted((part for part in parts if is_beyond_evaluation(part) and not part.free), key=lambda x: x.depth)


def estimates(term: Term, bits: int) -> dict[Term, Any]:
    """Values for an `Evaluator`, at the working precision."""
    known: dict[Term, Any] = {}
    for part in hard_parts(term):
        theorems = [] if part in known else [each for estimator in ESTIMATORS for each in estimator(part, bits)]
        for theorem in theorems:
            require(theorem.hypotheses <= _classical(theorem), "an estimate assumes something")
            for formula in conjuncts(theorem.formula):
                known |= {formula: True, negate(formula): False}
                if formula.op in ("<", "<=", "==") and part in formula.args:
                    known[part] = _narrowed(part, formula, known)
    return known


def _classical(theorem: Theorem) -> set[Term]:
    return set(map(fact_formula, FACTS)) if theorem.hypotheses else set()


def _narrowed(part: Term, bound: Term, known: dict[Term, Any]) -> Any:
    is_upper = bound.args[0] is part
    other = Evaluator(known).of(bound.args[is_upper])
    if bound.op == "==":
        return other
    return interval(known.get(part, REALS)) & allowed_by(bound.op, interval(other), is_upper)


def decided(formula: Term, most_bits: int = MOST_BITS) -> Truth:
    """`decide`, with estimates."""
    for bits in _BITS if hard_parts(formula) else ():
        with precision(2 * bits):
            if not (known := estimates(formula, bits)):
                break
        if (truth := decide(formula, known, min(2 * bits, most_bits))) is not None or bits == _BITS[-1]:
            return truth
    return decide(formula, most_bits=most_bits)
