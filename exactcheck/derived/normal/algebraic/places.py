"""The nodes and weights that a term holds."""

from collections.abc import Mapping, Sequence

from ....kernel import Sort, Term, Theorem, call, instantiate, limits, number, rewrite, variable
from ..signed import is_natural_power

RULE_ENTRIES = ("node", "weight")
Place = tuple[int, int]  # (m, i), for the positive node i of the m-point rule and its weight


@limits.remembered
def is_algebraic(term: Term) -> bool:
    """Whether it is made of rationals, sums, products, rational powers, He, positive nodes and their weights."""
    if term.op in RULE_ENTRIES:
        return all(arg.op == "number" for arg in term.args) and 2 * term.args[1].data > term.args[0].data + 1
    is_arithmetic = term.args[1].op == "number" if term.op == "pow" else term.op in ("number", "add", "mul")
    return (is_arithmetic or is_hermite(term)) and all(map(is_algebraic, term.args))


def is_hermite(term: Term) -> bool:
    return term.op == "He" and term.args[0].is_whole and term.args[0].data >= 0


@limits.remembered
def places(term: Term) -> frozenset[Place]:
    if _is_entry(term):
        return frozenset([_place(term)])
    found = [places(arg) for arg in term.args]
    limits.spend(2 + sum(map(len, found)) // 8)
    return frozenset().union(*found)


@limits.remembered
def is_polynomial(term: Term) -> bool:
    """Whether it is a polynomial, with algebraic coefficients, in terms that hold no place."""
    is_arithmetic = term.op in ("add", "mul") or is_natural_power(term) or is_hermite(term)
    return is_algebraic(term) or not places(term) or (is_arithmetic and all(map(is_polynomial, term.args)))


def _is_entry(term: Term) -> bool:
    return term.op in RULE_ENTRIES and is_algebraic(term)


def _place(entry: Term) -> Place:
    return int(entry.args[0].data.p), int(entry.args[1].data.p)


def positive(m: int) -> range:
    """The indices of a rule's positive nodes."""
    return range((m + 1) // 2 + 1, m + 1)


def index(position: int) -> Term:
    """The variable that stands for the index of the place at this position in a list."""
    return variable(f"_place{position}", Sort.INT)


def generic(term: Term, listed: Sequence[Place]) -> Term:
    """The term, with the `index` of each of its places."""

    def step(part: Term) -> Term:
        return call(part.op, part.args[0], index(listed.index(_place(part)))) if _is_entry(part) else part

    return rewrite(term, step)


def sample(listed: Sequence[Place]) -> Mapping[str, Term]:
    return {index(position).name: number(i) for position, (_, i) in enumerate(listed)}


def at_places(theorem: Theorem, listed: Sequence[Place], start: int = 0) -> Theorem:
    """A generic theorem, with these places for the indices from a position on."""
    return instantiate(theorem, [index(start + k) for k in range(len(listed))], [number(i) for _, i in listed])
