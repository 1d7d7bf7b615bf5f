"""The graph of terms, and arithmetic on it."""

from _weakref import _remove_dead_weakref  # type: ignore[attr-defined]
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import IntEnum
from itertools import count
from operator import attrgetter, eq, le, lt, ne
from typing import Any, TypeAlias
from weakref import ref
from zlib import crc32

from .. import hints, limits
from ..errors import require
from ..numeric.numbers import fmpq, fmpz, size
from ..numeric.primitives import PRIMITIVES

COMPARISONS = {"<": lt, "<=": le, "==": eq, "!=": ne}
INFINITE = ("limit", "integral", "integrable")  # binders that are never written out
BINDERS = frozenset({"sum", "prod", "least", "greatest", "all", "any", "build", *INFINITE})
OF_TABLES = ("det", "opnorm", "call", "ends")  # these take arrays, as nests of "build" that are never written out
_FOLDED_BITS = 8192  # a longer constant stays a term, and so stays short in print


class Sort(IntEnum):
    """Of a term, or of a vector's entries. A term of sort INT is an integer whatever its variables are."""

    INT = 0
    REAL = 1
    DISTRIBUTION = 2
    BOOL = 3
    DOMAIN = 4
    LAW = 5  # of a vector


_INT, _REAL = Sort.INT, Sort.REAL  # a member of an enum is slow to look up


class Term:
    __slots__ = "__weakref__ args data depth free height key name op rank sort variables".split()  # noqa: SIM905
    op: str
    args: tuple["Term", ...]
    data: Any
    name: str  # only a variable has one
    sort: Sort
    rank: int  # 0 for a scalar, 1 for a vector, 2 for a matrix
    free: frozenset[str]  # the names of the free variables
    depth: int
    height: int  # of nested binders
    key: int  # a structural hash: an order on terms that is the same in every process
    variables: "frozenset[Term] | None"  # the free ones, once `wellformed` has passed the term

    @property
    def is_whole(self) -> bool:
        """Whether this is a written-out integer."""
        return self.op == "number" and self.sort == _INT

    def __add__(self, other: "Operand") -> "Term":
        return add(self, as_term(other))

    def __radd__(self, other: "Operand") -> "Term":
        return add(as_term(other), self)

    def __neg__(self) -> "Term":
        return mul(MINUS_ONE, self)

    def __sub__(self, other: "Operand") -> "Term":
        return add(self, -as_term(other))

    def __rsub__(self, other: "Operand") -> "Term":
        return add(as_term(other), -self)

    def __mul__(self, other: "Operand") -> "Term":
        return mul(self, as_term(other))

    def __rmul__(self, other: "Operand") -> "Term":
        return mul(as_term(other), self)

    def __truediv__(self, other: "Operand") -> "Term":
        return mul(self, power(as_term(other), MINUS_ONE))

    def __rtruediv__(self, other: "Operand") -> "Term":
        return as_term(other) / self

    def __pow__(self, other: "Operand") -> "Term":
        return power(self, as_term(other))

    def __repr__(self) -> str:
        return hints.source().show(self)


Operand: TypeAlias = Term | int | fmpz | fmpq
_table: dict[tuple[Any, ...], "_Entry"] = {}  # a term that dies removes its own entry
_fresh, _NO_NAMES = count(), frozenset[str]()


class _Entry(ref[Term]):
    __slots__ = ("identity",)
    identity: tuple[Any, ...]

    def remove(self, drop: Callable[..., Any] = _remove_dead_weakref, table: Any = _table) -> None:
        drop(table, self.identity)  # in one step, and only if it is dead: another thread may have made the term again


def node(op: str, args: tuple[Term, ...], sort: Sort, data: Any = None, rank: int = 0) -> Term:
    """The one term with these parts, unsimplified. It costs no work, since it may be alive from an earlier claim."""
    label = (2 * int(data.p), int(data.q)) if op == "number" else data  # doubled, since hash(-1) == hash(-2)
    identity = (op, label, args)
    if (entry := _table.get(identity)) and (term := entry()):
        return term
    term = Term()
    term.op, term.args, term.data, term.sort, term.rank = op, args, data, sort, rank
    term.variables = None
    free, depth, height = _NO_NAMES, 0, 0
    if op == "var":
        term.name, free = data[0], frozenset(data[:1])
    keys = [hash(label) if op == "number" else crc32(f"{op}{label}".encode())]
    for arg in args:
        if not arg.free <= free:
            free = free | arg.free if free else arg.free
        if arg.depth > depth:
            depth = arg.depth
        if arg.height > height:
            height = arg.height
        keys.append(arg.key)
    if op in BINDERS:
        free, height = (free - {args[0].name}) | args[1].free, height + 1
    term.free, term.depth, term.height, term.key = free, depth + 1, height, hash(tuple(keys))
    limits.TERM_DEPTH.check(depth)
    entry = _table[identity] = _Entry(term, _Entry.remove)
    entry.identity = identity
    return term


def number(value: int | fmpz | fmpq) -> Term:
    rational = fmpq(value)
    if (bits := size(rational)) > _FOLDED_BITS:
        limits.spend(bits >> 7)
    return node("number", (), _INT if rational.q == 1 else _REAL, rational)


def as_term(value: Operand) -> Term:
    return value if isinstance(value, Term) else (type(value) is int and _SMALL.get(value)) or number(value)


def variable(name: str, sort: Sort, dimensions: Sequence[Term] = ()) -> Term:
    require(name[:2] != "_v", "names that start with _v are the kernel's own")
    return node("var", tuple(dimensions), sort, (name, int(sort)), len(dimensions))


def fresh(sort: Sort, dimensions: Sequence[Term] = ()) -> Term:
    """A variable that occurs nowhere yet, since nothing else can make one with such a name."""
    return node("var", tuple(dimensions), sort, (f"_v{next(_fresh)}", int(sort)), len(dimensions))


def placeholder(*terms: Term, sort: Sort = _REAL) -> Term:
    """A variable that is not free in these terms, for use in canonical forms.

    Their order depends on names, and a fresh variable's name depends on all that ran before.
    """
    names = (f"_p{number}" for number in count())
    return variable(next(name for name in names if not any(name in term.free for term in terms)), sort)


_SMALL = {value: number(value) for value in range(-64, 65)}
ZERO, ONE, MINUS_ONE, HALF = number(0), number(1), number(-1), number(fmpq(1, 2))
PI, TRUE, FALSE = node("pi", (), _REAL), node("true", (), Sort.BOOL), node("false", (), Sort.BOOL)


def widest(args: Iterable[Term]) -> Sort:
    sort = _INT
    for arg in args:
        if arg.sort > sort:
            sort = arg.sort
    return sort


def subterms(term: Term, enter: Callable[[Term], bool] = lambda _: True) -> Iterator[Term]:
    """Each distinct subterm once, outermost and leftmost first, looking inside those that `enter` allows."""
    seen, stack = set(), [term]
    while stack:
        if (term := stack.pop()) not in seen:
            seen.add(term)
            yield term
            if enter(term):
                stack.extend(reversed(term.args))


def flattened(op: str, term: Term) -> list[Term]:
    """The distinct parts of an "and" or an "or", however it is nested."""
    parts = term.args if term.op == op else (term,)
    if op in [part.op for part in parts]:
        return [part for part in subterms(term, lambda part: part.op == op) if part.op != op]
    return list(parts)


def in_order(terms: Iterable[Term]) -> list[Term]:
    return sorted(terms, key=attrgetter("key"))


def bundle(*terms: Term) -> Term:
    """Several terms as the args of one, so that a pass over it shares its work between them."""
    return node("parts", terms, Sort.DOMAIN)


# Arithmetic


def add(*args: Term) -> Term:
    constant, rest = ZERO, []
    for arg in args:
        if arg.op == "number" and size(constant.data) <= _FOLDED_BITS:
            constant = arg if constant is ZERO else number(constant.data + arg.data)
        else:
            rest.append(arg)
    if constant is not ZERO or not rest:
        rest.append(constant)
    return rest[0] if len(rest) == 1 else node("add", tuple(rest), widest(rest))


def mul(*args: Term) -> Term:
    constant, rest = ONE, []
    for arg in args:
        for factor in arg.args if arg.op == "mul" and arg.args[0].op == "number" else (arg,):
            if factor.op == "number" and size(constant.data) <= _FOLDED_BITS:
                constant = factor if constant is ONE else number(constant.data * factor.data)
            else:
                rest.append(factor)
    if len(rest) > 64:  # each factor may be a product of products
        limits.spend(len(rest))
    if constant is ZERO and widest(rest) != Sort.DISTRIBUTION:
        return ZERO
    if constant is not ONE or not rest:
        rest.insert(0, constant)
    return rest[0] if len(rest) == 1 else node("mul", tuple(rest), widest(rest))


def power(base: Term, exponent: Term) -> Term:
    if exponent is ZERO or exponent is ONE:
        return ONE if exponent is ZERO else base
    return call("exp", exponent) if base is E else call("pow", base, exponent)


def call(op: str, *args: Term) -> Term:
    """A primitive function at these arguments."""
    primitive, integers = PRIMITIVES[op], widest(args) == _INT
    numbers = [arg.data for arg in args if arg.op == "number"]
    if len(numbers) == len(args) and (value := primitive.exact(_FOLDED_BITS, *numbers)) is not None:
        return number(value)
    if (op == "floor" and integers) or (op in ("min", "max") and len(args) == 1):
        return args[0]
    natural_power = op == "pow" and args[1].op == "number" and args[1].data >= 0
    integral = op == "floor" or (integers and (primitive.integral or natural_power))
    return node(op, args, _INT if integral else _REAL)


E = call("exp", ONE)


def floor(term: Term) -> Term:
    return term if term.sort == _INT else call("floor", term)


def ceil(term: Term) -> Term:
    return term if term.sort == _INT else -floor(-term)
