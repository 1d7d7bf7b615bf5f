"""Every case of some variables: the arrays compute what they can of a term, and the rest of it is left over."""

from collections.abc import Callable, Iterator, Mapping
from math import prod

from ... import limits
from ...numeric.numbers import fmpq
from ...terms.binders import make, rebuild, substitute
from ...terms.formulas import compare, conjoin, conjuncts
from ...terms.graph import FALSE, TRUE, ZERO, Sort, Term, bundle, fresh, number
from ...terms.members import Listing, fold, unrolled
from .columns import Column
from .fractions import Compiler
from .programs import Program, Row, add_up, tally_rows

_MOST_VALUES = 1001  # of one hole; over a range, a plain loop is then quicker


class Enumeration:
    """The cases of some variables in which the first term, a condition, may hold, grouped by what is left of all.

    What is left is the `skeleton` with a row of integers put for its `holes`. Its args are the rest of the
    condition, then the other terms. Counters that occur nowhere are not run through.
    """

    def __init__(self, domains: Mapping[str, Term], written_out: Callable[[Term], Term], *terms: Term) -> None:
        self.listing = listing = Listing()
        self.members = {name: listing.add(domain) for name, domain in domains.items()}  # as terms in the counters
        condition, *others = substitute(bundle(*terms), self.members).args
        self._whole = whole = unrolled(bundle(conjoin(*listing.valid, condition), *others), written_out)
        self.counters = {counter: values for counter, values in listing.counters.items() if counter.name in whole.free}
        self.cases = prod(values.stop - values.start for values in self.counters.values()) if listing.count() else 0
        limits.CASES.check(self.cases)
        self._compile = Compiler(self.counters if self.cases else {})
        self.holes: dict[Term, Column] = {}
        self._left: dict[Term, Term] = {}
        facts = conjuncts(whole.args[0])
        self._mask = conjoin(*(fact for fact in facts if self._compile(fact)))
        rest = conjoin(*(fact for fact in facts if not self._compile(fact)))
        self.skeleton = self._leftover(rebuild(whole, [rest, *whole.args[1:]]))
        self.is_closed = whole.free <= self._compile.names

    def _leftover(self, term: Term) -> Term:
        """The term with a hole for each largest part that the arrays can compute."""
        if self._compile.names.isdisjoint(term.free):
            return term
        if term not in self._left:
            if fraction := self._compile(term):
                above, below = map(self._hole, fraction)
                self._left[term] = compare("!=", above, ZERO) if term.sort == Sort.BOOL else above / below
            else:
                self._left[term] = rebuild(term, [self._leftover(arg) for arg in self._grouped(term)])
        return self._left[term]

    def _grouped(self, term: Term) -> list[Term]:
        """The arguments, with those of a sum, say, that the arrays can compute made into one."""
        if term.op in ("add", "mul", "and", "or", "min", "max"):
            inside = [arg for arg in term.args if self._compile(arg)]
            if 1 < len(inside) < len(term.args):
                return [make(term.op, inside), *(arg for arg in term.args if not self._compile(arg))]
        return list(term.args)

    def _hole(self, column: Column) -> Term:
        if column.lo == column.hi:
            return number(column.lo)
        hole = fresh(Sort.INT)
        self.holes[hole] = column
        return hole

    def _program(self, *outputs: Column) -> Program:
        *counters, mask = (self._compile.needed(term)[0] for term in (*self.counters, self._mask))
        return Program(counters, mask, outputs)

    def total(self) -> fmpq | None:
        """The sum of the last term over the cases that meet the condition, if the arrays can compute all of that."""
        fraction = self._compile(self._whole.args[-1])
        if fraction and fraction[1].lo == fraction[1].hi and self.skeleton.args[0] is TRUE:
            return fmpq(sum(self._program(fraction[0]).run(add_up)), fraction[1].lo)
        return None

    def rows(self) -> Iterator[tuple[Row, int, int]]:
        """Rows in the order of their first cases, each with that case and a number of cases. A row may recur."""
        if self.cases:
            for tally in self._program(*self.holes.values()).run(tally_rows):
                limits.spend(len(tally) * (5 + len(self.holes)))
                yield from ((row, first, count) for row, (first, count) in tally.items())

    def values(self, row: Row) -> dict[Term, fmpq]:
        return dict(zip(self.holes, map(fmpq, row), strict=True))

    def filled(self, row: Row) -> tuple[Term, ...]:
        return substitute(self.skeleton, {hole.name: number(at) for hole, at in self.values(row).items()}).args


def tallied(binder: Term, domain: Term, point: Mapping[str, Term], written_out: Callable[[Term], Term]) -> Term | None:
    """A binder over a large domain of known size, at this point, written out with equal members taken together.

    None for a range whose members would all be left over, one by one.
    """
    bound, _, *parts = binder.args
    body, *condition = substitute(bundle(*parts), {name: at for name, at in point.items() if name != bound.name}).args
    if domain.op == "range" and body.height:
        return None
    cases = Enumeration({bound.name: domain}, written_out, conjoin(*condition), body)
    copies = cases.listing.count() // cases.cases  # of each case, by the counters that occur nowhere
    if binder.op == "sum" and (total := cases.total()) is not None:
        return number(total * copies)
    if domain.op == "range" and any(column.span > _MOST_VALUES for column in cases.holes.values()):
        return None
    rows = []
    for row, _, count in cases.rows():
        counts, value = cases.filled(row)
        times = count * copies
        rows.append((counts, value * times if binder.op == "sum" else value**times if binder.op == "prod" else value))
        if counts is TRUE and (binder.op, value) in (("all", FALSE), ("any", TRUE)):
            break
    return fold(binder.op, rows)
