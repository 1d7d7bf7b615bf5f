"""A witness that solves an equation, by the intermediate value theorem."""

from collections.abc import Iterator
from itertools import islice, pairwise

from ....derived import show
from ....kernel import (
    ZERO,
    Evaluator,
    Json,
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
from .playing import Values, opening, played, proof_of, resolved, text_for, with_values
from .prefix import Game, Level
from .solving import solutions
from .synthesis import Synthesis, by_rank

Bracket = tuple[Term, Term, Term]  # a term, a point where it is not positive, and a later one where it is not negative
_MOST_SETTINGS, _MOST_BRACKETS = 6, 3


def by_intermediate_value(context: Context, game: Game) -> Json | None:
    """For the last unknown; or for an earlier one, once further equations have given those after it."""
    parts = subterms(game.goals[-1].formula, lambda part: part.op in ("and", "or"))
    gaps, levels = [part.args[0] - part.args[1] for part in parts if part.op == "!="], list(game.levels)
    solved: dict[str, Term] = {}
    while levels and levels[-1].is_unknown and levels[-1].domain.op == "interval":
        x = (level := levels.pop()).x
        for gap in [gap for gap in reversed(gaps) if x.name in gap.free][:2]:
            if proof := _for_equation(context, game, level, gap, solved):
                return proof
        found = [(gap, value) for gap in gaps for value in solutions(gap, ZERO, x)] if len(gaps) > 1 else []
        if not found:
            break
        used, value = min(found, key=lambda pair: len(show(pair[1])))
        solved = {name: substitute(each, {x.name: value}) for name, each in solved.items()} | {x.name: value}
        gaps = [substitute(gap, {x.name: value}) for gap in gaps if gap is not used]
    return None


def _for_equation(context: Context, game: Game, level: Level, gap: Term, later: Values) -> Json | None:
    x, place = level.x, game.levels.index(level)
    first = [each for each in game.levels[:place] if each.is_unknown]
    lists = [[c.term for c in candidates(context, game, each) if not c.scale] for each in first]
    for setting in islice(by_rank(lists), _MOST_SETTINGS):
        values = resolved({each.x.name: term for each, term in zip(first, setting, strict=True)} | dict(later))
        here = level._replace(domain=substitute(level.domain, values), before=with_values(level.before, values))
        if (function := substitute(gap, values)).free | here.domain.free <= {x.name}:
            brackets = _by_bisection(function, here, substitute(game.failure, values))
        else:
            brackets = _by_synthesis(context, function, here)
        steps = opening(game.levels, {**values, x.name: x})
        for function, lo, hi in islice(brackets, _MOST_BRACKETS):
            root = {"rule": "root", "name": x.name, "of": show(function), "in": f"[{text_for(lo)}, {text_for(hi)}]"}
            if proof := played(context, game, [*steps[:place], root, *steps[place:]], proof_of):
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
