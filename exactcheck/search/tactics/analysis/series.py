"""Series at a tight end: where the slack vanishes to some order k, its k-th derivative decides."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product, takewhile

from ....derived import Goal
from ....kernel import ONE, ZERO, Json, Sort, Term, compare, conjoin, differentiate, fmpq, number, substitute, variable
from ...core.context import Context
from ...core.evidence import above
from ...shared.numeric import rational, roundest_between, sign_at, sign_on, truth_at, value_at
from ...shared.polynomials import by_powers_of
from ..arithmetic.combine import refutation
from .algebra import denominator
from .boxes import enclosed
from .inequality import End, slope_of
from .slopes import monotone_step, through
from .view import View, new_name, viewed

_LOWEST, _HIGHEST = 3, 16  # orders. Below these, slopes find a plainer proof
_CURVED = fmpq(1, 10**7)  # the least slack at a hundredth from a point of contact that counts as lone
_GLANCE = 100_000
_LONGEST = 150  # monomials


def at_tight_end(context: Context, view: View) -> Json | None:
    """Each lower derivative starts at 0 and rises, since the next is positive. That may hold only near the end."""
    if view.line is None and not all(view.region.bounds(x).bounded for x in view.main):
        return None
    for x, end in _ends(context, view):
        vanishing = []
        for term in _derivatives(view, x, end):
            if not _vanishes(view, term, x, end):
                break
            vanishing.append(term)
        else:
            continue
        far = len(vanishing) >= (_LOWEST if view.line else 2) and _reach(view, term, x, end)
        if far and (proof := _rising(context, view, vanishing, x, end, far)):
            return proof
    return None


def by_higher_derivative(context: Context, view: View) -> Json | None:
    """With several variables: the derivatives in one seem positive, until one term is left. Show each at the end."""
    for x, end in _ends(context, view) if view.line is None and not view.strict else ():
        terms = list(takewhile(lambda term: sign_on(term, view.samples) == 1, islice(_derivatives(view, x, end), 9)))
        order = next((k for k, term in enumerate(terms) if len(by_powers_of(view.normal.polynomial(term), x)) == 1), 0)
        if order >= _LOWEST:
            return _rising(context, view, terms[:order], x, end, view.ends(x)[not end.upper])
    return None


def _ends(context: Context, view: View) -> list[tuple[Term, End]]:
    reals = [x for x in view.main if x.sort == Sort.REAL and context.depth and len(view.polynomial) <= _LONGEST]
    return [(x, end) for x in reals for end in view.ends(x) if not end.infinite]


def _derivatives(view: View, x: Term, end: End) -> Iterator[Term]:
    """The slack without its denominators, and its derivatives away from the end, as long as they are short."""
    term: Term | None = denominator(view) * view.slack
    for _ in range(_HIGHEST + 1):
        if term is None or len(view.normal.polynomial(term)) > _LONGEST:
            return
        yield (term := view.normal.term(term))
        term = slope_of(-term if end.upper else term, x)


def _vanishes(view: View, term: Term, x: Term, end: End) -> bool:
    """Whether it is 0 at the end, and smooth there."""
    there = {x.name: end.at}
    if not view.normal.is_zero(substitute(term, there)) or slope_of(term, x) is None:
        return False
    return bool(view.region.truth(substitute(differentiate(term, x)[1], there)))


def _rising(context: Context, view: View, terms: list[Term], x: Term, end: End, far: End) -> Json | None:
    """Each of these derivatives rises from the end, as far as `far`. Search shows the rest of the interval."""
    steps: list[Json] = []
    if far not in view.ends(x):
        steps.append({"rule": "cases", "on": view.text(compare("<" if end.upper else ">", x, far.at))})
    if (factor := denominator(view)) is not ONE:
        steps.append({"rule": "scale", "shows": view.tidy(view.polynomial), "by": view.text(factor)})
    for term in terms:
        ends = (far, end) if end.upper else (end, far)
        step = monotone_step(view, view.tidy(view.normal.polynomial(term)), x, ends, not end.upper)
        steps.append(step | {"strictly": True} if view.strict else step)
    return through(context.at(context.depth - 1), view.whole, steps)


def at_tight_point(context: Context, view: View) -> Json | None:
    """In two variables, blow up a lone point where the slack and its slopes vanish.

    In each of four sectors, one offset from the point is u times the other with u in [-1, 1]. That leaves a tight end.
    """
    if len(view.variables) != 2 or not context.depth or (point := _lone_contact(view)) is None:
        return None
    (x, a), (y, b) = point.items()
    sectors = [(x, a, y, b, 1), (x, a, y, b, -1), (y, b, x, a, 1), (y, b, x, a, -1)]
    cases = [
        conjoin(compare(">" if side > 0 else "<", s, c), *(compare("<=", k * (t - d), side * (s - c)) for k in (1, -1)))
        for s, c, t, d, side in sectors
    ]
    cases.append(conjoin(*(compare(op, s, c) for s, c in point.items() for op in ("<=", ">="))))
    step, u = {"rule": "cases", "first": [*map(view.text, cases)]}, new_name(context, view.whole, "u")
    *_, none = context.search.driver.apply(view.whole, step)
    proofs = [refutation(context.testing(None), none, _GLANCE), context.attempt(view.whole.given(cases[-1]))]
    for (s, c, t, d, _), case in zip(sectors[::-1], cases[-2::-1], strict=True):
        ratio = {"rule": "substitute", "new": u, "is": view.text((t - d) / (s - c)), "in": "[-1, 1]", "term": t.name}
        ratio["as"] = view.text(d + variable(u, Sort.REAL) * (s - c))
        if all(proofs):
            sector = view.whole.given(case)
            proofs.append(enclosed(context, sector) or context.by(sector, ratio, partial(_from_the_end, context)))
    if not all(proofs):
        return None
    context.check(view.whole, proof := above(step, [*filter(None, proofs[::-1])]))
    return proof


def _from_the_end(context: Context, goal: Goal) -> Json | None:
    return viewed(at_tight_end)(context, goal)


def _lone_contact(view: View) -> dict[Term, Term] | None:
    """Among 0, 1 and the ends. The slack must not vanish along an axis or a diagonal through it."""
    x, y = view.variables
    slopes = [slope_of(view.slack, each) for each in (x, y)]
    if x.sort == Sort.INT or y.sort == Sort.INT or None in slopes:
        return None
    places = ([ZERO, ONE, *(end.at for end in view.ends(each) if end.at.op == "number")] for each in (x, y))
    for a, b in dict.fromkeys(product(*places)):
        point, near = {x: a.data, y: b.data}, [fmpq(j, 100) for j in (-1, 0, 1)]
        around = [{x: a.data + h, y: b.data + k} for h, k in product(near, near) if h or k]
        inside = [each for each in around if truth_at(view.goal.formula, each)]
        is_flat = inside and not any(sign_at(f, point) for f in (view.slack, *slopes) if f)
        if is_flat and all(sign_at(view.slack - _CURVED, each) > 0 for each in inside):
            return {x: a, y: b}
    return None


def _reach(view: View, term: Term, x: Term, end: End) -> End | None:
    """An end of an interval from this end, on which the term seems positive."""
    other = view.ends(x)[not end.upper]
    is_easy = view.region.sharp_bounds(term).nonnegative or not (other.infinite or other in view.hard_ends)
    if is_easy and sign_on(term, view.samples) == 1:
        return other
    if end.at.free or sign_on(substitute(term, {x.name: end.at}), view.samples) != 1:
        return None
    start = rational(value_at(end.at, {}, 0).lo.at)
    wrong = [sample[x] - start for sample in view.samples if sign_at(term, sample) <= 0]
    width = max((sample[x] - start for sample in view.samples), key=abs)
    step = min([*wrong, width, fmpq(-2 if end.upper else 2)], key=abs)
    while step != 0 and any(sign_at(term, {**sample, x: start + step * 3 / 4}) <= 0 for sample in view.samples[:12]):
        step = step / 2 if abs(step) > fmpq(1, 10**6) else fmpq(0)
    at = roundest_between(*sorted((start + step / 2, start + step * 2 / 3)))
    return End(number(at), False, not end.upper) if step != 0 else None
