"""Terms that may serve as a witness, the likeliest first. Each holds only variables that are bound before it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations, permutations, product
from typing import NamedTuple

from ....derived import Goal, canonical, region_of, show
from ....kernel import (
    COMPARISONS,
    HALF,
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    NotSmooth,
    Sort,
    Term,
    at,
    call,
    choose,
    compare,
    conjoin,
    differentiate,
    entries_of,
    floor,
    fmpq,
    length,
    mul,
    negate,
    number,
    over_indices,
    substitute,
    subterms,
    variable,
)
from ...core.context import Context
from ...shared.hints import offered_terms
from ...shared.points import simple_members
from .prefix import Game, Level
from .solving import KINKS, branches, solutions

_FACTORS = [fmpq(c) for c in (1, 2, 3, 4, 5, 6, 8, 10, 20, 50, 100, 1000)]
_POWERS = [fmpq(10) ** k for k in range(-4, 5)]
_MOST_SOLUTIONS, _MOST_BASES, _MOST_BRANCHES = 7, 4, 6


class Candidate(NamedTuple):
    """With a `scale`, its term holds the level's `constant`, whose values run from bold to safe."""

    term: Term
    scale: Sequence[fmpq] = ()


def constant(level: Level) -> Term:
    return variable(f"_c_{level.x.name}", Sort.REAL)


@cache
def _decimals() -> list[fmpq]:
    """All with three digits from 0.001 to a million."""
    return [digits * unit for unit in (fmpq(10) ** k for k in range(-5, 4)) for digits in range(100, 1000)]


def candidates(context: Context, game: Game, level: Level) -> list[Candidate]:
    place = game.levels.index(level)
    earlier = [x for x, _ in level.before.variables] + [each.x for each in game.levels[:place] if each.is_unknown]
    known = Goal(names=tuple((x.name, x) for x in earlier))
    if (offered := offered_terms(context, known).get(level.x.name)) and offered.rank == level.x.rank:
        return [Candidate(floor(offered) if level.x.sort < offered.sort and not offered.rank else offered)]
    outer = [x for x in earlier if x.name in game.failure.free]
    if level.x.rank:
        return [Candidate(term) for term in dict.fromkeys(arrays(level, outer))]
    if level.domain.op == "set":
        return [*map(Candidate, level.domain.args)]
    own, inner = _critical(game, place, frozenset(x.name for x in earlier))
    simple = [] if level.domain.free else [*map(Candidate, simple_members(level.domain))]
    constants = list(_constants(level)) if not all(each.is_unknown for each in game.levels[place:]) else []
    near = [*_near(level, own + inner), *_near(level, [x for x in outer if not x.rank])]
    found = [*constants, *simple] if level.is_constant else [*simple, *constants]
    plain = list(dict.fromkeys([*own, *(each.term for each in simple[:3]), *near]))[:_MOST_BRANCHES]
    by_cases = [choose(each, *pair) for each in _conditions(game, earlier) for pair in permutations(plain, 2)]
    serves = negate(conjoin(*game.goals[-1].facts[-1:]))
    if not serves.height and serves.free <= {level.x.name, *known.scope}:  # one value where it serves, else another
        pairs = permutations([each.term for each in simple[:3]], 2)
        by_cases += [choose(substitute(serves, {level.x.name: a}), a, b) for a, b in pairs]
    found += [*map(Candidate, near + by_cases), *_templates(level, outer)]
    unique = {(each.term, len(each.scale) and each.scale[0]): each for each in found}
    return [each for each in unique.values() if each.term.sort <= level.x.sort]


def _critical(game: Game, place: int, allowed: frozenset[str]) -> tuple[list[Term], list[Term]]:
    """Where a comparison turns or is at its tightest: the values of the unknown, and those of later variables."""
    x, later = game.levels[place].x, [level.x for level in game.levels[place + 1 :] if not level.x.rank]
    unset = {x.name, *(y.name for y in later)}
    parts = subterms(game.failure, lambda part: part.op in ("and", "or"))
    comparisons = [part for part in parts if part.op in COMPARISONS]
    for y in (level.x for level in reversed(game.levels[place + 1 :]) if level.is_unknown and not level.x.rank):
        equations = (each for each in comparisons if each.op == "!=" and y.name in each.free)
        for value in next(filter(None, (solutions(each.args[0], each.args[1], y) for each in equations)), [])[:1]:
            comparisons += [substitute(each, {y.name: value}) for each in comparisons if y.name in each.free]
    for y, domain in ((each.x, each.domain) for each in game.levels[:place:-1] if not each.is_unknown):
        ends = [end for end in domain.args if end not in (INFINITY, MINUS_INFINITY)] if not y.rank else []
        both = [each for each in comparisons if y.name in each.free and len(each.free & unset) > 1]
        comparisons = [substitute(each, {y.name: end}) for each in both for end in ends] + comparisons
    pairs = [each.args for each in reversed(comparisons) if each.args and not each.free.isdisjoint(unset)]
    if x.sort == Sort.REAL:
        for left, right in pairs[:2]:
            with suppress(NotSmooth):
                pairs.insert(2, (differentiate(left - right, x)[0], ZERO))

    pairs += [(part.args[0], ZERO) for part in subterms(game.failure) if part.op == "abs"]

    def values(of: Sequence[Term]) -> list[Term]:
        found = (
            s
            for y in of
            for left, right in pairs
            if y.name in left.free | right.free
            for s in solutions(left, right, y)
        )
        forms = ((s, region_of(game.levels[place].before).term(s)) for s in found if s.free <= allowed)
        return list(dict.fromkeys(min(pair, key=lambda s: len(show(s))) for pair in forms))[:_MOST_SOLUTIONS]

    return values([x]), [s for s in values(later) if s.free]


def _conditions(game: Game, earlier: list[Term]) -> list[Term]:
    """Those on the earlier variables at which a term of the formula changes its branch."""
    names = {x.name for x in earlier}
    kinks = (part for part in subterms(game.failure) if part.op in KINKS and not part.rank)
    return list(dict.fromkeys(each for kink in kinks if (each := branches(kink)[0]).free <= names and each.free))[:2]


def _near(level: Level, points: list[Term]) -> Iterator[Term]:
    """The points, and others beside, between and beyond them."""
    lo = level.domain.args[0]
    beyond = [call("max", *points) + 1, call("min", *points) - 1] if len(points) > 1 else []
    if level.x.sort == Sort.INT:
        for s in sorted(points, key=lambda s: s is not lo):
            yield from (floor(s), floor(s) + 1)
            yield from [call("max", lo, floor(s) + 1)] * (lo is not MINUS_INFINITY and bool(s.free))
        yield from (each for s in points for each in (-floor(-s), floor(s) - 1))
        yield from (
            floor(each) for each in (*beyond, *(2 * s + j for s in points for j in (0, 1)), *(s / 2 for s in points))
        )
        return
    yield from points
    yield from (canonical(each) for s in points for each in (s + 1, s - 1, s / 2, 2 * s, -s))
    yield from (canonical((s + t) / 2) for s, t in combinations(points, 2))
    yield from (each for s in points if s.free for each in (call("abs", s) + 1, call("min", ONE, s)))
    yield from beyond
    positive = [s for s in points if s is not ZERO]
    yield from [call("min", *positive) / 2] if len(positive) > 1 else []


def _constants(level: Level) -> Iterator[Candidate]:
    """A number that is safest near one end of the domain."""
    c, (lo, hi), rising = constant(level), level.domain.args, _decimals() if level.is_constant else _POWERS
    if level.x.sort == Sort.INT:
        whole = [each for each in rising if each.q == 1]
        yield from [Candidate(floor(c), whole)] * (hi is INFINITY) + [Candidate(-floor(c), whole)] * (
            lo is MINUS_INFINITY
        )
        return
    yield Candidate(c, rising) if hi is INFINITY else Candidate(hi - c, rising[::-1])
    yield Candidate(-c, rising) if lo is MINUS_INFINITY else Candidate(lo + c, rising[::-1])


def _templates(level: Level, outer: list[Term]) -> Iterator[Candidate]:
    """A constant times a product of powers of the outer variables: something large, or a small step from an end."""
    c, (lo, hi), bases = constant(level), level.domain.args, _bases(level, outer)[:_MOST_BASES]
    for size in _monomials(bases):
        if level.x.sort == Sort.INT:
            terms = [floor(c * size) + (0 if size.sort == Sort.INT else 1)] * (hi is INFINITY)
        else:
            terms = [c * size, c * size + c] * (hi is INFINITY) + [-c * size, -c * size - c] * (lo is MINUS_INFINITY)
            steps = [size / c, *(call("min", cap, size / c) for cap in (ONE, HALF, *(base / 2 for base in bases[:2])))]
            terms += [(ZERO if lo is MINUS_INFINITY else lo) + step for step in steps]
            terms += [hi - step for step in steps[:2] if hi is not INFINITY]
        yield from (Candidate(term, _FACTORS) for term in terms)


def _bases(level: Level, outer: list[Term]) -> list[Term]:
    """Positive terms that say how large each variable is, or how near to an open end of its interval."""
    region, bases = region_of(level.before), []
    for x, domain in (each for each in level.before.variables if each.term in outer):
        if x.rank == 1:
            bases.append(1 + _norm(x))
        elif not x.rank:
            span = region.bounds(x)
            bases.append(x if span.positive else 1 + (x if span.nonnegative else call("abs", x)))
            if domain.op == "interval" and domain.data[1] and domain.args[1] is not INFINITY:
                bases.append(domain.args[1] - x)
    return bases


def _norm(x: Term) -> Term:
    return over_indices("sum", length(x), lambda i: at(x, i) ** 2) ** HALF


def _monomials(bases: list[Term]) -> list[Term]:
    def powers(b: Term) -> list[tuple[int, Term]]:
        plain = [(0, ONE), (2, b), (2, 1 / b), (3, b**2), (3, b**-2), (4, b**HALF), (4, b**-HALF)]
        return plain + [(5, call("log", 1 + 1 / b)), (6, call("exp", b)), (6, call("exp", -b)), (6, b**3), (7, b**b)]

    choices = [(sum(weight for weight, _ in each), each) for each in product(*map(powers, bases))]
    light = sorted((pair for pair in choices if 0 < pair[0] <= 8), key=lambda pair: pair[0])
    return [mul(*(factor for _, factor in each)) for _, each in light[:80]]


def arrays(level: Level, outer: list[Term]) -> Iterator[Term]:
    """Constant ones, the first unit vector, and multiples of earlier ones."""

    def filled(domain: Term, value: Term) -> Term:
        entries = entries_of(domain)
        return value if entries is None else over_indices("build", domain.args[1], lambda _: filled(entries, value))

    size = level.domain.args[1]
    yield from (filled(level.domain, value) for value in (ZERO, ONE))
    if level.x.rank == 1:
        yield over_indices("build", size, lambda i: choose(compare("==", i, 1), ONE, ZERO))
    if level.x.sort == Sort.REAL:
        yield from (filled(level.domain, value) for value in (1 / size, size**-HALF))
    for x in (x for x in outer if x.rank == level.x.rank == 1):
        yield from [x] * (x.sort <= level.x.sort)
        entries = [lambda t: -t, lambda t: choose(compare(">=", t, 0), ONE, number(-1))]
        entries += [lambda t: t / 2, lambda t: -t / 2, lambda t, x=x: t / _norm(x)]  # type: ignore[misc]
        multiples = (over_indices("build", size, lambda i, f=f, x=x: f(at(x, i))) for f in entries)  # type: ignore[misc]
        yield from (array for array in multiples if array.sort <= level.x.sort)
