"""What a piece of text means, and how definedness passes from the parts to the whole."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from ..terms.formulas import conjoin, conjuncts, implies, negate
from ..terms.graph import TRUE, Sort, Term

_KINDS = {Sort.BOOL: "formula", Sort.DISTRIBUTION: "distribution", Sort.LAW: "law of vectors"}


class Value(NamedTuple):
    """A total term, and the formula that says its text is defined."""

    term: Term
    defined: Term = TRUE

    @property
    def holds(self) -> Term:
        """A quantified formula that is true is defined, so that need not be said."""
        quantified = {part for part in conjuncts(self.term) if part.op in ("all", "any")} if self.term.height else ()
        parts = conjuncts(self.defined) if quantified else []
        needed = [part for part in parts if part.op != "or" or part.args[0] not in quantified]
        return conjoin(self.defined, self.term) if needed == parts else conjoin(*needed, self.term)


def kind_of(term: Term) -> str:
    return _KINDS.get(term.sort, "number") if not term.rank else "vector" if term.rank == 1 else "matrix"


def strict(term: Term, parts: Iterable[Value], *conditions: Term) -> Value:
    """A value that evaluates all of its parts."""
    return Value(term, conjoin(*(part.defined for part in parts), *conditions))


def applied(function: Callable[..., Value], *args: Value) -> Value:
    """A function of terms, at values that are all evaluated."""
    result = function(*(arg.term for arg in args))
    return strict(result.term, [*args, result])


def negation(formula: Value) -> Value:
    return Value(negate(formula.term), formula.defined)


def conjunction(parts: Sequence[Value]) -> Value:
    """Each part is evaluated only if those before it hold."""
    defined = TRUE
    for part in reversed(parts):
        defined = conjoin(part.defined, implies(part.term, defined))
    return Value(conjoin(*(part.term for part in parts)), defined)


CONNECTIVES: dict[str, Callable[[Sequence[Value]], Value]] = {
    "not": lambda parts: negation(*parts),
    "conjunction": conjunction,
    "disjunction": lambda parts: negation(conjunction([negation(part) for part in parts])),
    "implies": lambda parts: negation(conjunction([*parts[:-1], negation(parts[-1])])),
}
