"""Proofs by monotonicity, and the scalings that make a derivative simpler than its function."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ....derived import Goal
from ....kernel import Exponent, Json, Monomial, Polynomial, Term, call, combination, fmpq, mul, subterms, to_term
from ...core import budget
from ...core.context import Context
from ...core.evidence import above
from ...shared.numeric import sign_on, value_at
from ...shared.polynomials import grouped
from . import expansions
from .algebra import denominator
from .boxes import enclosed
from .inequality import End, interval_between, size_of, slope_of
from .view import View, is_own, remainders_in

_COSTLIEST = (130, 300, 1000)  # slope that is followed, in each round
_SIMPLE = 70  # a costlier slope is not followed at first, if both ends are hard
_SHARE = 0.7  # for a slope in one of several variables, so that another gets its turn
_NEW_LOG = 40
_LARGEST = 150  # monomials
_WEIGHTS = {"log": 12, "Phi": 30, "atan": 12, "Phi_inv": 12, "exp": 6, "sin": 3, "cos": 3}


@dataclass(frozen=True)
class Form:
    """An equivalent inequality: the `scale` step that gives it, if any, and its slope in one variable."""

    step: Json | None
    slope: Term
    cost: int


def evidently_monotone(context: Context, view: View) -> Json | None:
    """The inequality is monotone as it stands, and one enclosure shows it."""
    for x in view.main if context.depth and not expansions.are_needed(view) else ():
        if (slope := slope_of(view.slack, x)) is not None:
            sign = view.region.sharp_bounds(slope)
            if (sign.nonnegative or sign.nonpositive) and (proof := monotone(context, view, x, sign.nonnegative)):
                return proof
    return None


def evidently_monotone_when_scaled(context: Context, view: View) -> Json | None:
    """The same for the simplest form, on an infinite interval."""
    x = view.line
    if x is None or expansions.are_needed(view) or not any(end.infinite for end in view.ends(x)):
        return None
    for form in forms(view, x, 0)[:2]:
        sign = view.region.sharp_bounds(form.slope)
        if sign.nonnegative or sign.nonpositive:
            return in_form(context.at(1), view, form, x, sign.nonnegative)
    return None


def by_one_derivative(context: Context, view: View) -> Json | None:
    return monotone_when_scaled(context.at(1), view) if context.depth > 1 and view.line else None


def monotone_when_scaled(context: Context, view: View) -> Json | None:
    """Some form of the inequality is monotone in some variable."""
    options = [(form, x) for x in view.main if context.depth for form in forms(view, x, context.round)]
    options = [each for each in options if each[0].cost < _SIMPLE or context.round or len(view.hard_ends) < 2]
    signs = ((form, x, sign_on(form.slope, view.samples)) for form, x in sorted(options, key=lambda pair: pair[0].cost))
    signed = ((form, x, sign) for form, x, sign in signs if sign is not None)
    for form, x, sign in islice(signed, context.round + len(view.main)):
        for rising in (sign > 0,) if sign else (True, False):
            with budget.share(budget.left() * (1 if len(view.main) < 2 else _SHARE)):
                if proof := in_form(context, view, form, x, rising):
                    return proof
    return None


def in_logs(context: Context, view: View) -> Json | None:
    """With several variables, take logarithms of two products of powers, and see what is left."""

    def has_powers(slack: Term) -> bool:
        return any(part.op == "exp" and part.free for part in subterms(view.normal.term(slack)))

    for x in view.main if context.depth and len(view.main) > 1 and has_powers(view.slack) else ():
        for step, slack in _logarithms(view, x):
            if not has_powers(slack):
                return context.by(view.whole, step)
    return None


def in_form(context: Context, view: View, form: Form, x: Term, rising: bool) -> Json | None:
    def scaled(goal: Goal) -> Json | None:
        inner = (
            View(goal, goal.facts[-1], remainders_in(context, goal))
            if goal.facts and goal.facts[-1].op in ("<", "<=")
            else None
        )
        return enclosed(context, goal) or (monotone(context, inner, x, rising) if inner else None)

    if form.step is None:
        return monotone(context, view, x, rising)
    return context.at(context.depth - 1).by(view.whole, form.step, scaled)


def monotone(context: Context, view: View, x: Term, rising: bool) -> Json | None:
    ends = view.ends(x)
    anchor = ends[not rising]
    for text in view.texts() if is_own(context, view) and not view.reduced else [view.tidy(view.polynomial)]:
        for extra in ({}, {"strictly": True}) if anchor.open and view.strict else ({},):
            subgoals = context.subgoals(view.whole, whole := monotone_step(view, text, x, ends, rising) | extra)
            if subgoals is None:
                break
            *conditions, slope, start = subgoals
            if (first := context.at(context.depth if len(view.main) > 1 else 0).attempt(start)) is None:
                continue
            proofs = [context.at(context.depth - 1).attempt(condition) for condition in conditions]
            if None in proofs:
                break
            last = context.at(context.depth - 1).attempt(slope)
            return last and above(whole, [*filter(None, proofs), last, first])
        else:
            return None
    return None


def monotone_step(view: View, shows: str, x: Term, ends: Sequence[End], rising: bool) -> Json:
    step = {"rule": "monotone", "shows": shows, "slack": "increasing" if rising else "decreasing", "in": x.name}
    return step | {"on": view.text(interval_between(*ends))}


def through(context: Context, goal: Goal, steps: Sequence[Json]) -> Json | None:
    """Each step goes on with the last subgoal of the one before, or with its slope. Search closes all the others."""
    if not steps:
        return context.attempt(goal)
    if (subgoals := context.subgoals(goal, step := steps[0])) is None:
        return None
    main, proofs = len(subgoals) - 1 - (step["rule"] == "monotone"), {}
    for place in sorted(range(len(subgoals)), key=lambda place: (place == main) != (step["rule"] == "cases")):
        if (proof := through(context, subgoals[place], steps[1:] if place == main else ())) is None:
            return None
        proofs[place] = proof
    return above(step, [proofs[place] for place in sorted(proofs)])


def forms(view: View, x: Term, round: int) -> list[Form]:
    """The forms whose slope exists, the simplest slope first."""
    known = view.forms
    if x not in known:
        found: dict[Term, Form] = {}
        for step, slack in _scalings(view, x) if len(view.polynomial) <= _LARGEST else [(None, view.slack)]:
            if (slope := slope_of(view.normal.term(slack), x)) is not None:
                slope = view.normal.term(slope)
                cost = _cost(slope, x) + 3 * (step is not None) + _NEW_LOG * _gains_logs(view, slope)
                found.setdefault(slope, Form(step, slope, cost // 8 if _separates(view, slope, x) else cost))
        known[x] = sorted(found.values(), key=lambda form: form.cost)
    return [form for form in known[x] if form.cost <= _COSTLIEST[round]]


def _gains_logs(view: View, slope: Term) -> bool:
    """As a slope in an exponent does, where one in the base would be simpler."""
    old, new = (
        {base for monomial in each for base, _ in monomial if base.op == "log" and base.free}
        for each in (view.polynomial, view.normal.polynomial(slope))
    )
    return len(view.main) > 1 and bool(new) and not old


def _separates(view: View, slope: Term, x: Term) -> bool:
    """Whether the other variables seem to cancel in the slope, though its normal form holds them."""
    if len(view.main) < 2 or slope.free <= {x.name} or len(view.samples) < 4:
        return False
    first, *others = view.samples[:4]
    moved = [
        {**sample, x: first[x]} for sample in others if any(sample[y] != first[y] for y in view.main if y is not x)
    ]
    value = value_at(slope, first, 0)
    return bool(moved) and value.nonzero and not any((value - value_at(slope, each, 0)).nonzero for each in moved)


def _cost(slope: Term, x: Term) -> int:
    return size_of(slope) + sum(_WEIGHTS.get(part.op, 0) * 2 for part in subterms(slope) if x.name in part.free)


def _scalings(view: View, x: Term) -> Iterator[tuple[Json | None, Term]]:
    yield None, view.slack
    shows = view.texts()[0]
    for factor in dict.fromkeys(_factors(view, x)):
        if x.name in factor.free and (sign := view.sign_of(factor)):
            factor = factor if sign > 0 else -factor
            yield {"rule": "scale", "shows": shows, "by": view.text(factor)}, factor * view.slack
    yield from _logarithms(view, x)


def _logarithms(view: View, x: Term) -> Iterator[tuple[Json, Term]]:
    if any(_is_power(part, x) for part in subterms(view.slack)):
        for greater, smaller in _sides(view, x):
            if view.sign_of(smaller) == 1 and view.sign_of(greater) == 1:
                step = {"rule": "scale", "shows": view.claim(greater, smaller), "logs": True}
                yield step, call("log", greater) - call("log", smaller)


def _is_power(term: Term, x: Term) -> bool:
    return x.name in term.free and (term.op == "exp" or (term.op == "pow" and term.args[1].sort != 0))


def _groups(polynomial: Polynomial, x: Term) -> dict[Monomial, Polynomial]:
    """The polynomial by its transcendental monomials in x, each with a coefficient that is rational in x."""

    def is_transcendental(base: Term, k: Exponent) -> bool:
        return x.name in base.free and base.op != "var" and (base.op != "add" or isinstance(k, fmpq))

    return grouped(polynomial, is_transcendental)


def _factors(view: View, x: Term) -> Iterator[Term]:
    """Factors that clear the denominators, or leave a transcendental part alone for the derivative to remove."""
    polynomial = view.polynomial
    yield denominator(view)
    yield from (b for each in polynomial for b, k in each if k == -1 and b.op == "add" and len(b.free) > 1)
    groups = _groups(polynomial, x)
    for key, coefficient in list(groups.items())[: 6 * (len(groups) > 1)]:
        growing = tuple(pair for pair in key if pair[0].op in ("exp", "add", "pow") or pair[1] < 0)
        yield 1 / to_term(coefficient) / to_term({growing: fmpq(1)})
        yield 1 / to_term({growing: fmpq(1)})
    if 1 < len(polynomial) <= 4:
        yield from (
            view.normal.term(1 / to_term({tuple(p for p in each if x.name in p[0].free): fmpq(1)}))
            for each in polynomial
        )
    for base in dict.fromkeys(b for each in polynomial for b, j in each if isinstance(j, fmpq) and j.q == 2 and b.free):
        yield to_term({each: -c if isinstance(dict(each).get(base), fmpq) else c for each, c in polynomial.items()})


def _sides(view: View, x: Term) -> Iterator[tuple[Term, Term]]:
    """Ways to write the inequality between two products."""
    yield view.greater, view.smaller
    groups = _groups(view.polynomial, x)
    for key in [key for key in groups if any(_is_power(base, x) or isinstance(k, fmpq) for base, k in key)][
        : 2 * (len(groups) < 5)
    ]:
        alone = mul(to_term(groups[key]), to_term({key: fmpq(1)}))
        rest = to_term(combination([(1, view.polynomial), (-1, view.normal.polynomial(alone))]))
        yield (alone, -rest) if view.sign_of(alone) == 1 else (rest, -alone)
