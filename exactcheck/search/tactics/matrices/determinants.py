"""What the classical facts say of a determinant: of a low-rank update, a diagonal matrix, a product, a transpose."""

from collections.abc import Iterator, Sequence

from ....derived import canonical, delta
from ....kernel import (
    MINUS_ONE,
    ONE,
    ZERO,
    Term,
    add,
    at,
    bind,
    compare,
    integers,
    number,
    over_indices,
    vector,
)
from .arrays import Array, Instance, Space, as_term, cite

_HIGHEST_RANK = 3


def about(space: Space, m: Array, equal: Sequence[tuple[Array, Array]]) -> Iterator[Instance]:
    """`equal` has the sides of the equations that are known."""
    d, diagonal = m.sizes[0], canonical(delta(*m.indices))
    c = next((coefficient for monomial, coefficient in m.parts.items() if as_term(monomial) is diagonal), ZERO)
    rest = space.combination((ONE, m), (-c, space.identity(d)))
    if all((diagonal, 1) in monomial for monomial in m.parts):
        yield cite("determinant of a triangle", d, m)
    if c is ONE and (update := _low_rank(rest)):
        yield cite("sylvester", d, *update, m)
    elif c is ONE:
        for u, v in space.peeled(rest):
            yield from [cite("sylvester", *u.sizes, u, v, m)] * (space.product(u, v) == rest)
    elif c is not ZERO and space.contracted.is_known(compare("!=", c, 0)):
        yield cite("determinant of a multiple", d, c, space.combination((ONE, space.identity(d)), (1 / c, rest)), m)
    elif len(m.parts) == 1 and (c := next(iter(m.parts.values()))) is not ONE:
        yield cite("determinant of a multiple", d, c, space.over(m.indices, as_term(next(iter(m.parts)))), m)
    if space.transpose(m) != m and len(m.parts) == 1:
        yield cite("determinant of a transpose", d, m)
    for whole, same in ((m, m), *equal, *(pair[::-1] for pair in equal)):
        for a, b in space.peeled(whole) if whole.sizes == m.sizes else ():
            if a.sizes == m.sizes and space.product(a, b) == whole:
                yield cite("determinant of a product", d, a, b, same)
    for a, inverse in _inverses(space, equal, space.identity(d)):
        yield cite("determinant of a product", d, a, inverse, space.identity(d))
        if _low_rank(rest := space.combination((ONE, m), (MINUS_ONE, a))):  # the matrix determinant lemma
            b = space.combination((ONE, space.identity(d)), (ONE, space.product(inverse, rest)))
            yield cite("determinant of a product", d, a, b, m)


def _inverses(space: Space, equal: Sequence[tuple[Array, Array]], identity: Array) -> Iterator[tuple[Array, Array]]:
    """The pairs of A and B with A @ B known to be the identity."""
    for whole in (left for left, right in equal if right == identity):
        for pair in space.peeled(space.transpose(whole)):
            b, a = map(space.transpose, pair)
            if a.sizes == identity.sizes and space.product(a, b) == whole:
                yield a, b


def _low_rank(m: Array) -> tuple[Term, Term, Term] | None:
    """k, and U and V with k columns and rows whose product is the matrix."""
    (i, j), columns = m.indices, dict[Term, list[Term]]()
    for monomial, coefficient in m.parts.items():
        if any(i.name in base.free and j.name in base.free for base, _ in monomial):
            return None
        row = as_term(tuple(each for each in monomial if j.name in each[0].free))
        columns.setdefault(row, []).append(coefficient * as_term(tuple(x for x in monomial if j.name not in x[0].free)))
    if not 0 < len(columns) <= _HIGHEST_RANK:
        return None
    k, u, v = number(len(columns)), vector(*(add(*each) for each in columns.values())), vector(*columns)
    rows = bind("build", i, integers(ONE, m.sizes[0]), u)
    return k, rows, over_indices("build", k, lambda r: bind("build", j, integers(ONE, m.sizes[1]), at(v, r)))
