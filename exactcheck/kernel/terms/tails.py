"""What happens as a real variable y grows. "limit" is the finite limit of its body, or 0 if there is none."""

from .binders import bind
from .domains import INFINITY, MINUS_INFINITY, reals
from .formulas import compare
from .graph import ZERO, Sort, Term, call, fresh


def eventually(y: Term, formula: Term) -> Term:
    start = fresh(Sort.REAL)
    return bind("any", start, reals(), bind("all", y, reals(start), formula))


def tends(y: Term, term: Term, value: Term) -> Term:
    bound, far = fresh(Sort.REAL), {INFINITY: term, MINUS_INFINITY: -term}.get(value)
    near = compare(">", far, bound) if far else compare("<", call("abs", term - value), bound)
    return bind("all", bound, reals(ZERO), eventually(y, near))


def limit(y: Term, term: Term) -> Term:
    return bind("limit", y, reals(), term)


def converges(y: Term, term: Term) -> Term:
    return tends(y, term, limit(y, term))


def approach(y: Term, end: Term, side: int) -> Term:
    """A point that tends to the end, from above if `side` is 1 and from below if it is -1."""
    return y if end is INFINITY else -y if end is MINUS_INFINITY else end + side / y
