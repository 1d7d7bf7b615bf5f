"""Trigonometric identities: the addition formulas, and the sines and cosines of arctangents."""

from functools import partial
from math import lcm, prod

from ....derived import PLAIN, WAVES, canonical, linearised, region_of
from ....kernel import PI, ZERO, Goal, Json, Term, call, compare, fmpq, subterms, to_term
from ...core.context import Context
from ...core.evidence import above, written
from ..logic import by_alternatives
from .inequality import is_scalar, size_of
from .view import View

_ANGLES: Json = {"rule": "angles"}
_MOST_PRODUCTS = 300  # in an expansion of a sine


def identity(context: Context, goal: Goal) -> Json | None:
    """For a goal that denies an equation between sines, cosines or arctangents."""
    fact = goal.facts[-1] if goal.facts else ZERO
    if not {part.op for part in subterms(fact)} & {*WAVES, "atan"} or not is_scalar(fact):
        return None
    if fact.op == "or" and any(part.op == "!=" for part in fact.args):
        return by_alternatives(context, goal, fact, fact.args)
    if fact.op not in ("!=", "<", "<="):
        return None
    if any(part.op in WAVES for part in subterms(fact)) and context.subgoals(goal, _ANGLES) is not None:
        return _ANGLES
    return _without_arctangents(context, goal, fact) or _by_its_sine(context, goal, fact)


def as_fourier_sum(context: Context, view: View) -> Json | None:
    """Write products of sines and cosines as sums, if the slack is then shorter."""
    if not any(part.op in WAVES and part.free for part in subterms(view.slack)):
        return None
    if not view.strict and not any(view.signs) and context.subgoals(view.whole, _ANGLES) is not None:
        return _ANGLES
    shorter, _ = linearised(view.normal, view.slack)
    if size_of(shorter) >= size_of(view.slack) or len(view.normal.polynomial(shorter)) > len(view.polynomial):
        return None
    step = {"rule": "substitute", "shows": view.claim(view.slack, ZERO), "term": view.text(view.slack)}
    return _rewritten(context, view.whole, step | {"as": view.text(shorter)})


def _going_on(context: Context, goal: Goal) -> Json | None:
    """The table would first evaluate a constant, to the limit of precision."""
    is_left = any(part.op in WAVES and _multiples(part.args[0]) for part in subterms(goal.formula))
    return (identity(context, goal) if is_left else None) or context.attempt(goal)


def _rewritten(context: Context, goal: Goal, step: Json) -> Json | None:
    """After a substitution that the addition formulas justify."""
    if not (subgoals := context.subgoals(goal, step)):
        return None
    *equal, rest = subgoals
    if any(context.subgoals(each, _ANGLES) is None for each in equal) or not (proof := _going_on(context, rest)):
        return None
    return above(step, [*[_ANGLES] * len(equal), proof])


def _without_arctangents(context: Context, goal: Goal, fact: Term) -> Json | None:
    """The innermost sine or cosine of a sum with arctangents is expanded, and is algebraic in their arguments."""
    waves = [part for part in subterms(fact) if part.op in WAVES and _multiples(part.args[0])]
    if not waves:
        return None
    wave = min(waves, key=lambda wave: wave.depth)
    if (angle := wave.args[0]).op != "atan":
        expanded = _expanded(angle)[WAVES.index(wave.op)]
        return _rewritten(
            context, goal, {"rule": "substitute", "term": written(wave, goal), "as": written(expanded, goal)}
        )
    x = angle.args[0]
    value = (x if wave.op == "sin" else 1) / (1 + x**2) ** fmpq(1, 2)
    step = {"rule": "substitute", "term": written(wave, goal), "as": written(value, goal)}
    equal, rest = context.search.driver.apply(goal, step)
    cited = {"rule": "lemma", "name": "sin and cos of atan", "instances": [{"x": written(x, goal)}]}
    first = context.by(equal, cited, lambda goal: context.by(goal, {"rule": "enclose" if x.free else "combine"}))
    proof = first and _going_on(context, rest)
    return above(step, [first, proof]) if first and proof else None


def _multiples(angle: Term) -> dict[Term, int]:
    """The arctangents of which the angle holds whole multiples, unless those are too large."""
    monomials = ((to_term({each: fmpq(1)}), c) for each, c in PLAIN.polynomial(angle).items())
    found = {term: int(c.p) for term, c in monomials if term.op == "atan" and c.q == 1}
    return found if prod(abs(k) + 1 for k in found.values()) <= _MOST_PRODUCTS else {}


def _expanded(angle: Term) -> tuple[Term, Term]:
    """Its sine and its cosine, as polynomials in those of the arctangents."""
    multiples = _multiples(angle)
    rest = canonical(angle - sum(k * term for term, k in multiples.items()))
    sine, cosine = call("sin", rest), call("cos", rest)
    for term, k in multiples.items():
        s, c = (1 if k > 0 else -1) * call("sin", term), call("cos", term)
        for _ in range(abs(k)):
            sine, cosine = canonical(sine * c + cosine * s), canonical(cosine * c - sine * s)
    return sine, cosine


def _by_its_sine(context: Context, goal: Goal, fact: Term) -> Json | None:
    """A sum of arctangents is 0 if it lies between -pi and pi and its sine is 0."""
    gap, region = PLAIN.polynomial(fact.args[0] - fact.args[1]), region_of(goal.without(fact))
    units = [c.q for each, c in gap.items() if to_term({each: fmpq(1)}).op == "atan"]
    angle = canonical(lcm(*map(int, units)) * to_term(gap))
    if fact.op == "<=" or not _multiples(angle) or not region.may_vanish(angle):
        return None
    if region.truth(compare("<", call("abs", angle), PI)) is not True and not angle.free:
        return None
    others = goal.without(fact).facts
    step = {"rule": "cases", "first": [written(compare("!=", call("sin", angle), 0), goal)]}
    apart, level = context.search.driver.apply(goal, step)
    if fact.op != "!=" and angle.free:
        return None
    first = _going_on(context.testing(None), apart.with_facts(*others, apart.facts[-1]))
    cited = {"rule": "lemma", "name": "zero of sin", "at": {"x": written(angle, goal)}}
    second = context.testing(None).by(level, cited, partial(context.by, step={"rule": "combine"}))
    return above(step, [first, second]) if first and second else None
