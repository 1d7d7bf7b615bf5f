"""What the rules for quantifiers and sums share: reading a binder, opening it, and adding what follows to a goal."""

from collections.abc import Iterator, Sequence

from ..errors import require
from ..evaluation.canonical import PLAIN, canonical
from ..language.names import new_name
from ..language.syntax import parse
from ..numeric.numbers import fmpq
from ..terms import domains
from ..terms.binders import bind, rewrite
from ..terms.formulas import compare, conjoin, conjuncts, implies
from ..terms.graph import ZERO, Sort, Term, add, call, subterms, variable
from ..terms.polynomials import to_term
from .goal import Goal
from .step import Step


def read_binder(step: Step, *ops: str, over_range: bool = False) -> Term:
    """The field `of`, which must be one of these binders."""
    binder = step.read(step.take("of", str), "number or formula")
    require(binder.op in ops, f"`of` must be a comprehension of the kind {' or '.join(ops)}")
    require(binder.args[1].op == "range" or not over_range, "`of` must run over a range a..b")
    return binder


def over(binder: Term, lo: Term, hi: Term) -> Term:
    """The same binder over another range."""
    return bind(binder.op, binder.args[0], domains.integers(lo, hi), binder.args[2])


def span(indices: Term) -> Term:
    return indices.args[1] + (1 - indices.args[0])


def introduce(goal: Goal, step: Step, sort: Sort, dimensions: Sequence[Term] = ()) -> tuple[Goal, Term]:
    """A new variable called `name`, of which nothing is known. Its domain is never empty, so it assumes nothing."""
    name = step.take("name", str)
    tree = parse(name, "term")
    require(tree.data == "name" and tree.children[0] == name, "`name` must be a plain name")
    domain = domains.integers(domains.MINUS_INFINITY, domains.INFINITY) if sort == Sort.INT else domains.reals()
    for size in reversed(dimensions):
        domain = domains.vectors(domain, call("max", domains.unclipped(size), ZERO))
    term = variable(new_name(name, goal.scope), *domains.shape(domain))
    return goal.declare(term, domain), term


def unsettled(goal: Goal, condition: Term) -> Term:
    """The condition less those of its parts that are facts already."""
    known = {canonical(fact) for fact in goal.facts}
    return conjoin(*(part for part in conjuncts(condition) if canonical(part) not in known))


def provided(goal: Goal, condition: Term, conclusion: Term) -> Goal:
    return goal.given(implies(unsettled(goal, condition), conclusion))


def distributed(total: Term) -> tuple[Term, Term]:
    """A condition, and what the sum equals under it: each sum in it over a range, taken monomial by monomial.

    The condition is that a..b has b - a + 1 members, for each such range that depends on no index.
    """
    ranges = [part.args[1] for part in subterms(total) if is_range_sum(part) and part.args[1].free <= total.free]

    def spread(index: Term, indices: Term, body: Term) -> Iterator[Term]:
        size = span(indices) if indices in ranges else call("max", span(indices), ZERO)
        for monomial, coefficient in PLAIN.polynomial(body).items():
            inside = tuple(factor for factor in monomial if index.name in factor[0].free)
            outside = to_term({tuple(factor for factor in monomial if factor not in inside): coefficient})
            yield outside * (bind("sum", index, indices, to_term({inside: fmpq(1)})) if inside else size)

    condition = conjoin(*(compare(">=", span(indices), 0) for indices in ranges))
    return condition, rewrite(total, lambda part: add(*spread(*part.args)) if is_range_sum(part) else part)


def is_range_sum(term: Term) -> bool:
    return term.op == "sum" and term.args[1].op == "range"
