"""Vectors, binders and substitution, each of which is defined through the others."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import combinations

from .. import limits
from ..numeric.primitives import PRIMITIVES
from .domains import (
    DISTRIBUTIONS,
    distribution,
    draws,
    finite_set,
    hyperedges,
    integers,
    shape,
    unclipped,
    uniform_on,
    vectors,
)
from .formulas import choose, compare, conjoin, disjoin
from .graph import (
    BINDERS,
    COMPARISONS,
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Sort,
    Term,
    add,
    call,
    floor,
    fresh,
    mul,
    node,
    number,
    power,
    variable,
    widest,
)

# Vectors


def vector(*entries: Term, rank: int = 1) -> Term:
    """A list. `rank` is that of an empty one, which may be a matrix with no rows."""
    rank = entries[0].rank + 1 if entries else rank
    return node("list", entries, widest(entries), rank, rank)


def at(array: Term, index: Term) -> Term:
    """An entry or a row. Only variables and lists of scalars stay inside a scalar, so no scalar holds a "build"."""
    limits.spend(4)  # the branches of a conditional may share their parts, and are not remembered
    index = floor(index)
    if array.op == "build":
        return substitute(array.args[2], {array.args[0].name: index})
    if array.op == "if":
        return choose(array.args[0], at(array.args[1], index), at(array.args[2], index))
    if array.op == "at" and array.args[0].op == "list":  # pick the column first, so that only scalars are looked up
        return at(vector(*(at(row, index) for row in array.args[0].args), rank=array.rank), array.args[1])
    if array.op == "list" and index.op == "number":
        if 1 <= (place := int(index.data.p)) <= len(array.args):
            return array.args[place - 1]
        if array.rank == 1:
            return ZERO
    return node("at", (array, index), array.sort, rank=array.rank - 1)


def length(array: Term) -> Term:
    limits.spend(2)
    match array.op:
        case "list":
            return number(len(array.args))
        case "build":
            return array.args[1].args[1]
        case "if":
            return choose(array.args[0], length(array.args[1]), length(array.args[2]))
        case "at" if array.args[0].op == "list":
            return at(vector(*map(length, array.args[0].args)), array.args[1])
    root = root_of(array)
    return root.args[root.rank - array.rank]


def root_of(term: Term) -> Term:
    """The array of which the term is a row or an entry, or else the term itself."""
    return root_of(term.args[0]) if term.op == "at" else term


def dimensions(array: Term) -> list[Term]:
    """Its length, that of its first row, and so on."""
    return [length(array), *dimensions(at(array, ONE))] if array.rank else []


def tabulated(array: Term, sizes: Sequence[Term]) -> Term:
    """The array as a nest of "build" with these sizes."""
    return over_indices("build", unclipped(sizes[0]), lambda i: tabulated(at(array, i), sizes[1:])) if sizes else array


def of_matrix(op: str, table: Term) -> Term:
    """The "det" of a table's leading square, whose side is the table's length, or its "opnorm"."""
    return node(op, (table,), Sort.REAL)


def expanded_determinant(table: Term, size: int) -> Term:
    """By Laplace's expansion along each row in turn, with equal minors shared."""
    limits.spend(max(size, 0) << min(max(size, 0) + 4, 64))
    minors: dict[tuple[int, ...], Term] = {(): ONE}
    for row in range(1, size + 1):
        entries = [at(at(table, number(row)), number(j)) for j in range(1, size + 1)]
        for columns in combinations(range(size), row):
            parts = (entries[j] * minors[columns[:k] + columns[k + 1 :]] for k, j in enumerate(columns))
            minors[columns] = add(*((-1) ** (row + k + 1) * part for k, part in enumerate(parts)))
    return minors[tuple(range(size))]


# Binders


def bind(op: str, bound: Term, domain: Term, body: Term, *condition: Term) -> Term:
    """A binder. Its variable is renamed by its height, so that terms which differ only in that name are one."""
    if (op, body) in (("all", TRUE), ("any", FALSE), ("sum", ZERO), ("prod", ONE), ("integral", ZERO)):
        return body
    parts = (body, *condition)
    height = max(part.height for part in parts) + 1
    while f"_{height}" != bound.name and any(f"_{height}" in part.free for part in (domain, *parts)):
        height += 1
    sort, dimensions = shape(domain)  # a substitution may have put a real into a set of integers
    if (named := variable(f"_{height}", max(sort, bound.sort), dimensions)) is not bound:
        parts = tuple(map(Substitution({bound.name: named}).apply, parts))
    sort = {"limit": Sort.REAL, "integral": Sort.REAL, "integrable": Sort.INT}.get(op, parts[0].sort)
    return node(op, (named, domain, *parts), sort, rank=parts[0].rank + (op == "build"))


def over_indices(op: str, size: Term, body: Callable[[Term], Term]) -> Term:
    """The binder op(body(i) for i in 1..size)."""
    index = fresh(Sort.INT)
    return bind(op, index, integers(ONE, size if op == "build" else unclipped(size)), body(index))


def nested(op: str, sizes: Sequence[Term], body: Callable[..., Term]) -> Term:
    """The binder op(body(i, j, ...)), with one index for each size."""
    return over_indices(op, sizes[0], lambda i: nested(op, sizes[1:], partial(body, i))) if sizes else body()


def body_at(binder: Term, value: Term) -> Term:
    """The body at a value. The value must be of sort INT if the bound variable is."""
    return substitute(binder.args[2], {binder.args[0].name: value})


def over(binder: Term, lo: Term, hi: Term) -> Term:
    """The same binder over another range."""
    return bind(binder.op, binder.args[0], integers(lo, hi), binder.args[2])


def some(bound: Term, domain: Term, formula: Term) -> Term:
    """That the formula holds at a member of the domain."""
    is_plain = domain.op == "range" and formula is TRUE
    return compare("<=", *domain.args) if is_plain else bind("any", bound, domain, formula)


# Rebuilding and substitution

CONSTRUCTORS: dict[str, Callable[..., Term]] = {
    **{op: partial(call, op) for op in PRIMITIVES},
    "add": add,
    "mul": mul,
    "pow": power,
    "and": conjoin,
    "or": disjoin,
    "if": choose,
    "list": vector,
    "at": at,
    **{op: partial(of_matrix, op) for op in ("det", "opnorm")},
    "range": integers,
    "set": finite_set,
    "power": vectors,
    "hyperedges": hyperedges,
    **{op: partial(distribution, op) for op in DISTRIBUTIONS},
    "uniform_on": uniform_on,
    "draws": draws,
    **{op: partial(compare, op) for op in COMPARISONS},
    **{op: partial(bind, op) for op in BINDERS},
}


def make(op: str, args: Sequence[Term]) -> Term:
    """The simplified term with this operation and these arguments."""
    return CONSTRUCTORS[op](*args)


def rebuild(term: Term, args: Sequence[Term]) -> Term:
    """The term with other arguments."""
    if tuple(args) == term.args:
        return term
    if term.op in CONSTRUCTORS:
        return CONSTRUCTORS[term.op](*args)
    return node(term.op, tuple(args), term.sort, term.data, term.rank)


class Substitution:
    def __init__(self, values: Mapping[str, Term]) -> None:
        self.values, self.names = values, frozenset(values)
        self.done: dict[Term, Term] = {}

    def apply(self, term: Term) -> Term:
        if self.names.isdisjoint(term.free):
            return term
        if term not in self.done:
            limits.spend(7 + len(term.args))
            if term.op == "var" and term.name in self.values:
                self.done[term] = self.values[term.name]
            elif term.op in BINDERS:
                self.done[term] = self._under_binder(term)
            else:
                self.done[term] = rebuild(term, [self.apply(arg) if arg.free else arg for arg in term.args])
        return self.done[term]

    def _under_binder(self, term: Term) -> Term:
        """The variable gets a fresh name if a value holds its own, or has binders that will move it anyway."""
        bound, domain, *parts = term.args
        values = {name: self.values[name] for name in term.free & self.names}
        dimensions = [self.apply(size) for size in bound.args]
        captures = any(value.height or bound.name in value.free for value in values.values())
        renamed = fresh(bound.sort, dimensions) if captures else variable(bound.name, bound.sort, dimensions)
        if renamed is not bound or bound.name in values:
            values[bound.name] = renamed
        return bind(term.op, renamed, self.apply(domain), *map(Substitution(values).apply, parts))


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    """Put values for free variables, all at once and without capture."""
    return Substitution(values).apply(term)


def rewrite(term: Term, step: Callable[[Term], Term]) -> Term:
    """Apply `step` to every subterm, from the leaves up, under binders too."""
    done: dict[Term, Term] = {}

    def visit(term: Term) -> Term:
        if term not in done:
            limits.spend(4 + len(term.args))
            done[term] = term if term.op == "var" else step(rebuild(term, [visit(arg) for arg in term.args]))
        return done[term]

    return visit(term)
