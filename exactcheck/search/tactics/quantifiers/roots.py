"""A witness that solves an equation, by the intermediate value theorem."""

from collections.abc import Iterator
from itertools import islice, pairwise

from ....derived import show
from ....kernel import (
    Evaluator,
    Json,
    Sort,
    Term,
    compare,
    conjoin,
    fmpq,
    interval,
    member,
    negate,
    number,
    precision,
    substitute,
    subterms,
)
from ...core.context import Context
from ...shared.numeric import boundary, rounded, sign_at
from ...shared.sampling import ladder
from ...shared.slices import span_of
from .candidates import candidates
from .playing import opening, played, proof_of, resolved, text_for, with_values
from .prefix import Game, Level
from .synthesis import Synthesis, by_rank

Bracket = tuple[Term, Term, Term]  # a term, a point where it is not positive, and a later one where it is not negative
_MOST_SETTINGS, _MOST_BRACKETS = 6, 3


def by_intermediate_value(context: Context, game: Game) -> Json | None:
    *first, level = game.levels
    x, leaf = level.x, game.goals[-1]
    parts = subterms(leaf.formula, lambda part: part.op in ("and", "or"))
    equation = next((part for part in parts if part.op == "!=" and x.name in part.free), None)
    if not equation or not level.is_unknown or x.sort != Sort.REAL or level.domain.op != "interval":
        return None
    lists = [[c.term for c in candidates(context, game, each) if not c.scale] for each in game.unknowns[:-1]]
    for setting in islice(by_rank(lists), _MOST_SETTINGS):
        values = resolved({each.x.name: term for each, term in zip(game.unknowns, setting, strict=False)})
        gap = substitute(equation.args[0] - equation.args[1], values)
        here = level._replace(domain=substitute(level.domain, values), before=with_values(level.before, values))
        if gap.free | here.domain.free <= {x.name}:
            brackets = _by_bisection(gap, here, substitute(game.failure, values))
        else:
            brackets = _by_synthesis(context, gap, here)
        for function, lo, hi in islice(brackets, _MOST_BRACKETS):
            root = {"rule": "root", "name": x.name, "of": show(function), "in": f"[{text_for(lo)}, {text_for(hi)}]"}
            if proof := played(
                context, game, [*opening(first, values), root, *opening([level], {x.name: x})], proof_of
            ):
                return proof
    return None


def _by_bisection(gap: Term, level: Level, failure: Term) -> Iterator[Bracket]:
    """Short decimals around each change of sign, the nearest to 0 first, where the rest of the formula may hold."""
    x = level.x
    signs = [(at, sign) for at in ladder(span_of(level.domain, {}), False) if (sign := sign_at(gap, {x: at}))]
    changes = [(a, b, sign) for (a, sign), (b, other) in pairwise(signs) if sign != other]
    for a, b, sign in sorted(changes, key=lambda change: (abs(change[0] + change[1]), change[0] < 0)):
        lo, hi = boundary(lambda at, sign=sign: sign_at(gap, {x: at}) == sign, a, b, 40)  # type: ignore[misc]
        for digits in (4, 9):
            ends: list[fmpq] = [max(rounded(lo, digits, up=False), a), min(rounded(hi, digits, up=True), b)]
            if not _fails_between(failure, x, *ends):
                yield -sign * gap, number(ends[0]), number(ends[1])


def _fails_between(failure: Term, x: Term, lo: fmpq, hi: fmpq) -> bool:
    with precision(128):
        return bool(Evaluator({x: interval(lo) | interval(hi)})(failure))


def _by_synthesis(context: Context, gap: Term, level: Level) -> Iterator[Bracket]:
    """Each end is a witness of a game of its own."""
    x = level.x

    def ends(*conditions: Term) -> Iterator[Term]:
        goal = level.before.given(negate(conjoin(member(x, level.domain), *conditions)))
        found = Synthesis(context, Game(level.before, [level], [goal])).guesses()
        return (values[x.name] for values in found)

    for function in (gap, -gap):
        for lo in islice(ends(compare("<=", function, 0)), 1):
            yield from ((function, lo, hi) for hi in ends(compare("<=", lo, x), compare(">=", function, 0)))
