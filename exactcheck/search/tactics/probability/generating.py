"""Bounds on the logarithm of a moment generating function, and the choice of its parameter."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from operator import or_

from ....derived import Goal, abstracted, canonical, distributed, has_expectation
from ....kernel import (
    BINDERS,
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    E,
    Evaluator,
    Interval,
    Json,
    NotSmooth,
    Ring,
    Sort,
    Term,
    add,
    at,
    bind,
    body_at,
    call,
    choose,
    compare,
    differentiate,
    domains,
    fmpq,
    number,
    precision,
    rewrite,
    substitute,
    subterms,
    to_term,
)
from ...core.argument import Argument, Prover
from ...core.context import Context
from ...shared.late import sympy
from ...shared.symbolic import Bridge
from .estimates import Estimate, at_member, by_laws, exactly, in_place, outermost, pointwise
from .provers import arithmetic, at_a_point, by_lemma, elementary

STYLES = ("hoeffding", "generating", "poisson")


def logarithm(term: Term) -> Term:
    """Of a product of exponentials and powers."""
    match term.op:
        case "exp":
            return term.args[0]
        case "mul":
            return add(*map(logarithm, term.args))
        case "pow":
            return term.args[1] * logarithm(term.args[0])
    return call("log", term)


def of_exponential(context: Context, goal: Goal, whole: Term, style: str) -> Estimate | None:
    """exp(something), above the expectation of an exponential of a sum of independent terms."""
    apart = by_laws(whole, "independence")
    parts = outermost(apart.value)
    if len(parts) != 1 or (found := _below_exp(context, goal, parts[0], style)) is None:
        return None
    outside = abstracted(apart.value, {parts[0]: ONE})
    return apart.then(in_place(apart.value, parts[0], 1, found))._replace(
        value=E ** (logarithm(outside) + logarithm(found.value))
    )


def _below_exp(context: Context, goal: Goal, whole: Term, style: str) -> Estimate | None:
    inner, x = at_member(goal, whole)
    if whole.op == "prod":
        return _of_product(context, goal, whole, style)
    if whole.op != "integral" or x.rank:
        return None
    if style == "hoeffding":
        return _hoeffding(context, goal, whole)
    if (exact := exactly(context, goal, whole)) is None:
        return None
    if style == "poisson":
        at = {"x": exact.value - 1, "a": ZERO}
        tangent = Estimate(
            E ** (exact.value - 1),
            lambda argument: argument.then("lemma", {"name": "tangent of exp", "at": at}, elementary),
        )
        return exact.then(tangent)
    value = E ** logarithm(exact.value)
    return exact.then(Estimate(value, lambda argument: argument.have(compare("<=", exact.value, value), elementary)))


def _of_product(context: Context, goal: Goal, whole: Term, style: str) -> Estimate | None:
    inner, i = at_member(goal, whole)
    factor, (_, n) = body_at(whole, i), whole.args[1].args
    if (found := of_exponential(context, inner, factor, style)) is None:
        return None
    factors, exponents = (
        bind("build", i, whole.args[1], each)
        for each in (factor, found.value.args[0] if found.value.op == "exp" else ZERO)
    )
    total = bind("sum", i, whole.args[1], at(exponents, i))
    below = bind("all", i, whole.args[1], compare("<=", factor, found.value))
    signs = bind("all", i, whole.args[1], compare("<=", ZERO, factor))

    def at_index(prover: Prover) -> Prover:
        return lambda context, goal: (
            Argument(context, goal).then("witness", {"of": goal.facts[-1], "name": i.name}).closed_by(prover)
        )

    def steps(argument: Argument) -> Argument:
        argument = argument.have(signs, at_index(_is_not_negative)).have(below, at_index(found.prove))
        at = {"n": n, "x": factors, "y": exponents}
        argument = argument.then("lemma", {"name": "product below exp", "at": at, "fitted": True}, elementary)
        return argument.then("linear", {"of": total}) if total.op == "sum" else argument

    return Estimate(E ** distributed(total)[1], steps).stated(whole, 1)


def _is_not_negative(context: Context, goal: Goal) -> Json:
    argument = Argument(context, goal)
    for whole in outermost(goal.facts[-1]):
        argument = pointwise(goal, whole, -1, at_member(goal, whole)[1], ZERO, at_a_point).steps(argument)
    return argument.closed_by(arithmetic)


def _hoeffding(context: Context, goal: Goal, whole: Term) -> Estimate | None:
    """Hoeffding's lemma. The chord of exp lies below a line whose mean is the bound."""
    inner, x = at_member(goal, whole)
    y = logarithm(body_at(whole, x))
    ends, mean = (
        _range(y, x, domains.support(whole.args[1])),
        exactly(context, goal, bind("integral", x, whole.args[1], y)),
    )
    if ends is None or mean is None:
        return None
    (a, b), m = ends, canonical(mean.value)
    value, slope = E ** (m + (b - a) ** 2 / 8), choose(compare("==", a, b), E**a, (E**b - E**a) / (b - a))
    line = pointwise(goal, whole, 1, x, value + slope * (y - m), by_lemma("hoeffding", a=a, b=b, y=y, m=m))
    rest = exactly(context, goal, line.value)
    return rest and line.then(rest)._replace(value=value).stated(whole, 1)


def _range(y: Term, x: Term, values: Term) -> tuple[Term, Term] | None:
    """Two terms between which y lies: for c·f(x) + d, its values at the ends of an enclosure of f."""
    varying = {base for monomial in Ring().polynomial(y) for base, _ in monomial if x.name in base.free}
    if len(varying) != 1:
        return None
    (f,) = varying
    with precision(64):
        is_plain = f is x and (values.op != "set" or len(values.args) == 2)
        span = Evaluator({x: _hull(values)}).bounds(f)
    ends = (
        values.args
        if is_plain
        else [number(end.at) if isinstance(end.at, fmpq) else INFINITY for end in (span.lo, span.hi)]
    )
    if any(end in (INFINITY, MINUS_INFINITY) for end in ends):
        return None
    a, b = (canonical(abstracted(to_term(Ring().polynomial(y)), {f: end})) for end in ends)
    return a, b


def _hull(values: Term) -> Interval:
    return reduce(or_, map(Evaluator().bounds, values.args))


def cancelled(term: Term) -> Term:
    """A guess, as if no divisor were 0."""
    divisors = [part.args[0] for part in subterms(term) if part.op == "pow"]
    ring = Ring(
        compare("!=", part, 0)
        for each in divisors
        for part in subterms(each)
        if not part.rank and part.sort <= Sort.REAL
    )
    return rewrite(term, lambda part: part if part.rank or part.sort > Sort.REAL else to_term(ring.polynomial(part)))


def minimisers(goal: Goal, exponent: Term, s: Term) -> Iterator[Term]:
    """Values of s at which the exponent is small: Newton's step from 0, and the roots of the slope.

    If it is a parabola, so is that of the claimed bound, which has the same slope at 0 but may be less deep.
    """
    with suppress(NotSmooth):
        slope, curvature = (differentiate(exponent, s, order)[0] for order in (1, 2))
        first, second = (canonical(substitute(each, {s.name: ZERO})) for each in (slope, curvature))
        yield (newton := cancelled(-first / second))
        if s.name not in canonical(curvature).free:
            if (claimed := _claimed_exponent(goal)) and (guess := cancelled(2 * claimed / first)) is not newton:
                yield guess
            return
        if root := Bridge(goal).ask(lambda f, x: sympy.simplify(next(iter(sympy.solve(f, x)), None)), slope, s):
            yield cancelled(root)
        yield newton / 2


def _claimed_exponent(goal: Goal) -> Term | None:
    facts = filter(has_expectation, goal.facts)
    parts = (part for fact in facts for part in subterms(fact, lambda part: part.op not in BINDERS))
    return next((part.args[0] for part in parts if part.op == "exp" and part.free), None)
