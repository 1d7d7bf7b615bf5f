"""Trigonometric identities: the addition formulas, and the sines and cosines of arctangents."""

from contextlib import suppress
from functools import partial
from math import lcm, prod

from ....derived import PLAIN, WAVES, Goal, canonical, linearised, region_of
from ....kernel import PI, ZERO, Json, Term, add, call, compare, fmpq, subterms, to_term
from ...core.context import Context, GaveUp
from ...core.evidence import above, unused_name, written
from ..arithmetic.combine import refutation
from ..logic import by_alternatives
from .inequality import is_scalar, size_of
from .view import View

_ANGLES: Json = {"rule": "angles"}
_GLANCE = 60_000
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


def by_quadrant(context: Context, view: View) -> Json | None:
    """The sign of one sine or cosine. No box shows it where the angle may reach a multiple of pi/2."""
    waves = [base for monomial in view.polynomial for base, _ in monomial if base.op in WAVES and base.free]
    if len(waves) != 1 or len(view.polynomial) != 1:
        return None
    step = {"rule": "lemma", "name": f"sign of {waves[0].op}", "instances": [{"x": view.text(waves[0].args[0])}]}
    return context.by(view.whole, step, lambda goal: refutation(context.testing(None), goal, _GLANCE))


def on_circle(context: Context, goal: Goal) -> Json | None:
    """A polynomial in the sines and cosines of multiples of an angle is one in a point of the unit circle."""
    if not goal.facts or not all(map(is_scalar, goal.facts)) or (fact := goal.facts[-1]).op not in ("<", "<="):
        return None
    parts = list(subterms(fact, lambda part: part.op not in WAVES))
    waves = [part for part in parts if part.op in WAVES and part.free]
    angles = {name for wave in waves for name in wave.free}
    if not waves or len(angles) > 2 or any(part.op == "var" and part.name in angles for part in parts):
        return None
    units = {wave: _multiples(wave.args[0], "var") for wave in waves}
    if not all(units.values()) or any(
        canonical(w.args[0] - add(*(k * x for x, k in units[w].items()))).free for w in waves
    ):
        return None
    steps: list[Json] = [
        {"rule": "substitute", "term": written(wave, goal), "as": written(_expanded(wave, "var"), goal)}
        for wave in waves
        if wave.args[0].op != "var"
    ]
    steps.append(
        {"rule": "lemma", "name": "sin squared plus cos squared", "instances": [{"x": x} for x in sorted(angles)]}
    )
    taken = {*goal.scope}
    for wave in (f"{op}({x})" for x in sorted(angles) for op in WAVES):
        taken.add(name := unused_name(wave[0], taken))
        steps.append({"rule": "substitute", "new": name, "is": wave, "in": "[-1, 1]", "term": wave, "as": name})
    return _algebraically(context.testing(None), goal, steps, angles)


def _algebraically(context: Context, goal: Goal, steps: list[Json], angles: set[str]) -> Json | None:
    if not steps:
        with suppress(GaveUp):  # its reason would speak of variables that the claim does not have
            return context.prove_from(goal, [fact for fact in goal.facts if fact.free.isdisjoint(angles)])
        return None
    *sides, rest = context.search.driver.apply(goal, steps[0])
    proof = _algebraically(context, rest, steps[1:], angles)
    return proof and above(steps[0], [*[{"rule": "enclose"} if "new" in steps[0] else _ANGLES] * len(sides), proof])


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
        expanded = _expanded(wave)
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


def _multiples(angle: Term, op: str = "atan") -> dict[Term, int]:
    """The arctangents, or the variables, of which the angle holds whole multiples, unless those are too large."""
    monomials = ((to_term({each: fmpq(1)}), c) for each, c in PLAIN.polynomial(angle).items())
    found = {term: int(c.p) for term, c in monomials if term.op == op and c.q == 1}
    return found if prod(abs(k) + 1 for k in found.values()) <= _MOST_PRODUCTS else {}


def _expanded(wave: Term, op: str = "atan") -> Term:
    """As a polynomial in the sines and cosines of those."""
    multiples = _multiples(angle := wave.args[0], op)
    rest = canonical(angle - sum(k * term for term, k in multiples.items()))
    sine, cosine = call("sin", rest), call("cos", rest)
    for term, k in multiples.items():
        s, c = (1 if k > 0 else -1) * call("sin", term), call("cos", term)
        for _ in range(abs(k)):
            sine, cosine = canonical(sine * c + cosine * s), canonical(cosine * c - sine * s)
    return sine if wave.op == "sin" else cosine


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
    cited = {"rule": "lemma", "name": "sign of sin", "at": {"x": written(angle, goal)}}
    second = context.testing(None).by(level, cited, partial(refutation, context.testing(None), steps=_GLANCE))
    return above(step, [first, second]) if first and second else None
