"""The textbook's counterexamples. Random entries seldom give an orthogonal matrix, a projection or a unit vector."""

from itertools import islice
from random import Random

from ....derived import canonical, decide
from ....kernel import Sort, Statement, Term, fmpq, member, number, shape, substitute, vector
from ...core import budget
from ...core.context import Context
from ...shared.counterexamples import offer
from ...shared.points import simple_members

_STEPS, _DRAWS = 200_000, 300
_VECTORS = ["1 0", "0 1", "1 1", "3/5 4/5", "1 -1", "-1 0", "1 2", "0 0", "1/2 0"]
_MATRICES = [
    *("1 0 0 1", "0 1 1 0", "3/5 -4/5 4/5 3/5", "1 0 0 -1", "0 -1 1 0"),  # orthogonal
    *("1 0 0 0", "1/2 1/2 1/2 1/2", "1 1 0 0", "0 1 0 0", "0 0 0 0"),  # idempotent or nilpotent
    *("2 0 0 1", "2 1 1 2", "1 1 0 1", "1/2 0 0 1/2"),
]


def special_arrays(context: Context) -> None:
    """For a claim with a `where` on arrays of reals. Raises Counterexample."""
    target, rng = context.target, Random(0)
    if target is None or (special_arrays, target) in context.search.memo:
        return
    context.search.memo[special_arrays, target] = True
    if any(x.term.rank and x.term.sort == Sort.REAL and x.term.name in target.where.term.free for x in target.binders):
        with budget.share(_STEPS):
            for _ in range(_DRAWS):
                if point := _drawn(target, rng):
                    offer(context.testing(target), point, bits=256)


def _drawn(target: Statement, rng: Random) -> dict[str, Term] | None:
    point: dict[str, Term] = {}
    sizes = {size for binder in target.binders for size in binder.term.args}
    for binder in target.binders:
        domain = canonical(substitute(binder.domain.term, point))
        if (lengths := shape(domain)[1]) and all(each.is_whole and 0 < each.data < 5 for each in lengths[:3]):
            choices = [_array([int(each.data.p) for each in lengths], rng)] if len(lengths) < 3 else []
        elif binder.term in sizes and decide(member(number(2), domain)):
            choices = [number(2)]
        else:
            choices = list(islice(simple_members(domain), 4))
        if not choices:
            return None
        point[binder.term.name] = rng.choice(choices)
    return point


def _array(sizes: list[int], rng: Random) -> Term:
    """A vector goes on with zeros, and a matrix as the identity does."""
    known = [fmpq(each) for each in rng.choice(_VECTORS if len(sizes) == 1 else _MATRICES).split()]
    if len(sizes) == 1:
        return vector(*(number(known[i] if i < 2 else 0) for i in range(sizes[0])))
    rows = ([known[2 * i + j] if max(i, j) < 2 else int(i == j) for j in range(sizes[1])] for i in range(sizes[0]))
    return vector(*(vector(*map(number, row)) for row in rows))
