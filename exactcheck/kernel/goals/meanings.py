"""What a term's outermost function means, as a formula that is true for all values of a goal's variables."""

from collections.abc import Iterator
from functools import lru_cache

from .. import limits
from ..evaluation.canonical import PLAIN
from ..terms.domains import entries_of, integers
from ..terms.formulas import choose, compare, conjoin, disjoin, implies
from ..terms.graph import BINDERS, FALSE, ONE, TRUE, Sort, Term, subterms
from ..terms.members import member
from ..terms.polynomials import to_term
from .goal import Variable


def atoms(formula: Term) -> Iterator[Term]:
    """The terms that a formula's sums and products are made of, with the bases of its constant powers."""

    def is_arithmetic(term: Term) -> bool:
        return term.op in ("add", "mul") or (term.sort == Sort.BOOL and term.op not in BINDERS)

    parts = subterms(formula, lambda term: is_arithmetic(term) or (term.op == "pow" and term.args[1].op == "number"))
    return (term for term in parts if term.sort != Sort.BOOL and term.op not in ("add", "mul", "number"))


@lru_cache(maxsize=1 << 14)
def meaning(term: Term, variables: tuple[Variable, ...]) -> Term:
    args = term.args
    match term.op:
        case "max" | "min":
            return _greatest(term, args) if term.op == "max" else _greatest(-term, tuple(-arg for arg in args))
        case "abs":
            return _greatest(term, (args[0], -args[0]))
        case "floor":
            return conjoin(compare("<=", term, args[0]), compare("<", args[0], term + 1))
        case "if" if term.sort != Sort.BOOL:
            return choose(args[0], compare("==", term, args[1]), compare("==", term, args[2]))
        case "pow":
            return _power(term) if args[1].op == "number" else _exponential(term)
        case "at" if args[0].op == "list":
            places = enumerate(args[0].args, 1)
            return conjoin(*(implies(compare("==", args[1], i), compare("==", term, entry)) for i, entry in places))
        case "at" if place := _place(term, variables):
            return implies(place[0], member(term, place[1]))
        case "==":
            return conjoin(_congruence(*args), _distinctness(args[0], args[1], variables))
    return TRUE


def _greatest(value: Term, args: tuple[Term, ...]) -> Term:
    above = conjoin(*(compare(">=", value, arg) for arg in args))
    if len(args) != 2:
        return conjoin(above, disjoin(*(compare("<=", value, arg) for arg in args)))
    return conjoin(above, *(implies(compare(">=", a, b), compare("<=", value, a)) for a, b in (args, args[::-1])))


def _power(term: Term) -> Term:
    """A reciprocal or a root. Each is 0 where it is undefined."""
    base, k = term.args[0], term.args[1].data
    if k < 0:
        inverse = base**-k
        signs = (implies(compare(op, inverse, 0), compare(op, term, 0)) for op in ("<", ">", "=="))
        product = to_term(PLAIN.product(map(PLAIN.polynomial, (term, inverse))))  # written out, uncancelled
        return conjoin(implies(compare("!=", inverse, 0), compare("==", product, 1)), *signs)
    if k.q == 1:
        return TRUE
    root = implies(compare(">=", base, 0), compare("==", term**k.q, base**k.p))
    return conjoin(root, choose(compare(">", base, 0), compare(">", term, 0), compare("==", term, 0)))


def _exponential(term: Term) -> Term:
    """A positive base's power is positive, and the constant in its exponent splits off."""
    base, exponent = term.args
    k = PLAIN.polynomial(exponent).get((), 0)
    split = compare("==", term, base ** (exponent - k) * base**k)
    return implies(compare(">", base, 0), conjoin(compare(">", term, 0), split))


def _place(term: Term, variables: tuple[Variable, ...]) -> tuple[Term, Term] | None:
    """For a variable, or a row or an entry of one: that its indices are in range, and its domain if they are."""
    if term.op != "at":
        return next(((TRUE, domain) for variable, domain in variables if variable is term), None)
    if (whole := _place(term.args[0], variables)) and (entries := entries_of(whole[1])):
        return conjoin(whole[0], member(term.args[1], integers(ONE, whole[1].args[1]))), entries
    return None


def _congruence(a: Term, b: Term) -> Term:
    """One function has equal values at equal arguments."""

    def same_arguments(a: Term, b: Term) -> Term:
        if (a.op, a.data, len(a.args)) != (b.op, b.data, len(b.args)) or a.op in BINDERS:
            return FALSE
        return conjoin(*map(same, a.args, b.args))

    def same(a: Term, b: Term) -> Term:
        limits.spend(2)
        if a is b or a.sort > Sort.REAL or b.sort > Sort.REAL:
            return TRUE if a is b else FALSE
        return same_arguments(a, b) if a.rank or b.rank else compare("==", a, b)

    return implies(same_arguments(a, b), compare("==", a, b))


def _distinctness(a: Term, b: Term, variables: tuple[Variable, ...]) -> Term:
    """Two entries of a hyperedge are equal only at one index."""
    edge = a.op == b.op == "at" and a.args[0] is b.args[0] and _place(a.args[0], variables)
    if not edge or edge[1].op != "hyperedges":
        return TRUE
    i, j, indices = a.args[1], b.args[1], integers(ONE, edge[1].args[1])
    return implies(conjoin(edge[0], member(i, indices), member(j, indices), compare("==", a, b)), compare("==", i, j))
