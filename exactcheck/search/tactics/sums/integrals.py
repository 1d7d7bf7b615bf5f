"""Guesses at bounds on partial sums: the comparison, integral and ratio tests."""

from collections.abc import Iterator
from typing import Any

from ....derived import Goal, box, canonical, middle, normaliser_at, real_twin
from ....kernel import (
    INFINITY,
    MINUS_INFINITY,
    REALS,
    TOP,
    End,
    Interval,
    Term,
    add,
    body_at,
    call,
    conjuncts,
    differentiate,
    entries_of,
    fmpq,
    mul,
    precision,
    substitute,
    subterms,
    to_term,
    variables,
)
from ...core.context import Context
from ...shared.late import sympy
from ...shared.numeric import rational, sign_at, truth_at
from .closed import Estimate, antidifference, asked, simplified
from .lemmas import put, unknowns

_LATER_STARTS = (0, 1, 3)  # so many terms after the first are added up exactly
_LATER_FACTORS = (1, 3, 7)
_ELEMENTARY = ("var", "add", "mul", "pow", "exp", "log")


def sum_bounds(context: Context, goal: Goal, total: Term, m: Term) -> Iterator[Estimate]:
    lo, body = total.args[1].args[0], body_at(total, m)
    varying = [leaf for leaf in unknowns(body) if leaf is not m and m.name in leaf.free]
    if len(varying) == 1 and varying[0].op == "at":
        for relation, value in _entry_bounds(goal, varying[0], m):
            if (whole := antidifference(put(body, {canonical(varying[0]): value}), m)) is not None:
                yield Estimate(lo - 1, relation, simplified(goal, whole - _at(whole, m, lo - 1)))
    elif not varying and m.name in body.free:
        has_factorial = any(part.op == "factorial" and m.name in part.free for part in subterms(body))
        yield from _ratio_test(body, m, lo) if has_factorial else _integral_test(context, goal, body, m, lo)


def product_tails(context: Context, goal: Goal, product: Term, m: Term) -> Iterator[Estimate]:
    """Past its first factors, a product of terms 1 + a lies between 1 + s and 1/(1 - s), if s bounds the sum of a."""
    lo, factor = product.args[1].args[0], body_at(product, m)
    if not lo.is_whole or unknowns(factor) != [m]:
        return
    excess, is_small = canonical(factor - 1), sign_at(_at(factor - 1, m, lo + 9), {}) < 0
    whole = antidifference(excess, m) or context.cached(
        (antiderivative, excess), lambda: antiderivative(goal, excess, m)
    )
    if whole is None:
        return
    for later in _LATER_FACTORS:
        head = canonical(mul(*(_at(factor, m, lo + k) for k in range(later + 1))))
        tail = whole - _at(whole, m, lo + later)
        yield Estimate(lo + later, ">=" if is_small else "<=", head * (1 + tail) if is_small else head / (1 - tail))


def _at(term: Term, index: Term, value: Term) -> Term:
    return substitute(term, {index.name: value})


def _entry_bounds(goal: Goal, entry: Term, m: Term) -> Iterator[tuple[str, Term]]:
    """From the universal facts, and from its domain."""
    for fact in (fact for fact in goal.facts if fact.op == "all" and fact.args[1].op == "range"):
        for comparison in (each for each in conjuncts(body_at(fact, m)) if each.op in ("<", "<=", "==")):
            for (side, value), relation in zip((comparison.args, comparison.args[::-1]), ("<=", ">="), strict=True):
                if entry in (side, *(side.args if side.op == "abs" else ())) and entry not in unknowns(value):
                    yield from ((each, value) for each in (("<=", ">=") if comparison.op == "==" else (relation,)))
    domain = dict(goal.variables).get(entry.args[0])
    if domain and (entries := entries_of(domain)) and entries.op in ("interval", "range"):
        ends = zip((">=", "<="), entries.args, strict=True)
        yield from ((relation, end) for relation, end in ends if end not in (INFINITY, MINUS_INFINITY))


def _head(body: Term, i: Term, lo: Term, later: int) -> Term:
    return add(*(_at(body, i, lo + k) for k in range(later + 1)))


def _ratio_test(body: Term, i: Term, lo: Term) -> Iterator[Estimate]:
    """Where the ratios of neighbouring terms fall, the tail is at most a geometric series."""
    for later in _LATER_STARTS if lo.is_whole else ():
        last, following = _at(body, i, lo + later), _at(body, i, lo + later + 1)
        if (ratio := canonical(following / last)).op == "number" and 0 < ratio.data < 1:
            yield Estimate(lo + later, "<=", _head(body, i, lo, later) + ratio / (1 - ratio) * (last - body))


def _integral_test(context: Context, goal: Goal, body: Term, i: Term, lo: Term) -> Iterator[Estimate]:
    """The sum of monotone terms lies between two integrals."""
    if (integral := context.cached((antiderivative, body), lambda: antiderivative(goal, body, i))) is None:
        return
    with precision(128):
        bounds = box(goal)
        point = {
            x: rational(middle(x, bounds.get(x, REALS))) for x in variables(body + lo) if x is not i and not x.rank
        }
    falling = sign_at(_at(body, i, lo + 9) - _at(body, i, lo + 8), point) < 0
    right, left = ("<=", ">=") if falling else (">=", "<=")  # by the end of each unit interval that gives the term
    x = real_twin(i)
    if truth_at(_at(differentiate(_at(integral, i, x), x)[1], x, lo - 1), point):
        yield Estimate(lo - 1, right, integral - _at(integral, i, lo - 1))
    yield Estimate(lo - 1, left, _at(integral, i, i + 1) - _at(integral, i, lo))
    for later in _LATER_STARTS:
        head = _head(body, i, lo, later)
        yield Estimate(lo + later, right, head + integral - _at(integral, i, lo + later))
        if later:
            yield Estimate(lo + later, left, head + _at(integral, i, i + 1) - _at(integral, i, lo + later + 1))


def antiderivative(goal: Goal, body: Term, i: Term) -> Term | None:
    """That of c*i^a is found without sympy."""
    with precision(128):
        positive = normaliser_at(128, {i: Interval(End(fmpq(1)), TOP)}).polynomial(body)
    if len(positive) == 1:
        ((monomial, c),) = positive.items()
        if not any(base is not i and i.name in base.free for base, _ in monomial):
            a, factor = (
                fmpq(dict(monomial).get(i, 0)),
                to_term({tuple(each for each in monomial if each[0] is not i): c}),
            )
            return factor * (call("log", i) if a == -1 else i ** (a + 1) / (a + 1))

    def integrate(term: Any, index: Any) -> Any:
        x = sympy.Symbol("x", positive=True)
        return sympy.integrate(term.subs(index, x), x, conds="none", meijerg=False).subs(x, index)

    is_smooth = all(part.op in _ELEMENTARY for part in subterms(body) if i.name in part.free)
    return asked(goal, integrate, body, i) if is_smooth else None
