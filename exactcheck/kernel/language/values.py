"""What a piece of text means, and how definedness passes from the parts to the whole."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..terms.formulas import conjoin, conjuncts, implies, negate
from ..terms.graph import TRUE, Sort, Term


class Value(NamedTuple):
    """A total term, and the formula that says its text is defined."""

    term: Term
    defined: Term = TRUE

    @property
    def holds(self) -> Term:
        """A quantified formula that is true is defined, so that need not be said."""
        quantified = {part for part in conjuncts(self.term) if part.op in ("all", "any")} if self.term.height else ()
        needless = (
            [x for x in conjuncts(self.defined) if x.op == "or" and x.args[0] in quantified] if quantified else ()
        )
        if needless:
            return conjoin(*(part for part in conjuncts(self.defined) if part not in needless), self.term)
        return conjoin(self.defined, self.term)


def kind_of(term: Term) -> str:
    if term.rank:
        return "vector" if term.rank == 1 else "matrix"
    return {Sort.BOOL: "formula", Sort.DISTRIBUTION: "distribution", Sort.LAW: "law of vectors"}.get(
        term.sort, "number"
    )


def strict(term: Term, parts: Iterable[Value], *conditions: Term) -> Value:
    """A value that evaluates all of its parts."""
    return Value(term, conjoin(*(part.defined for part in parts), *conditions))


def negation(formula: Value) -> Value:
    return Value(negate(formula.term), formula.defined)


def conjunction(parts: Sequence[Value]) -> Value:
    """Each part is evaluated only if those before it hold."""
    defined = TRUE
    for part in reversed(parts):
        defined = conjoin(part.defined, implies(part.term, defined))
    return Value(conjoin(*(part.term for part in parts)), defined)
