"""Small steps in the ordered field."""

from ...kernel import Term, Theorem, call, combine, compare, enclose, is_within
from ..logic.general import general
from ..logic.linear import derive, granted
from ..logic.rules import using


def size(term: Term) -> Term:
    return call("abs", term)


def by_intervals(formula: Term, *bounds: Term) -> Theorem:
    return enclose(formula, bounds, 64)


def multiplied(*facts: Theorem | Term) -> Theorem:
    """The sign of the product of the gaps in these inequalities. A term is assumed."""
    product = combine([[fact if isinstance(fact, Term) else fact.term for fact in facts]])
    return using(product, *(fact for fact in facts if isinstance(fact, Theorem)))


@general
def product_within(x: Term, a: Term, y: Term, b: Term) -> Theorem:
    """x·y is within a·b, if x is within a and y within b."""
    products = [multiplied(compare("<=", s, a), compare("<=", t, b)) for s in (x, -x) for t in (y, -y)]
    return granted(derive(is_within(x * y, a * b), *products), is_within(x, a), is_within(y, b))
