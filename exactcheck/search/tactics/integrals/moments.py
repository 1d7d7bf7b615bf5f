"""Gamma and Beta integrals and Gaussian moments of a symbolic order, by the library's lemmas."""

from ....derived import Goal, canonical, normal_integrand
from ....kernel import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    ZERO,
    Json,
    Sort,
    Term,
    body_at,
    call,
    compare,
    floor,
    reals,
    substitute,
    subterms,
    to_term,
)
from ...core.argument import Argument
from ...core.context import Context
from ...shared.polynomials import by_powers_of
from .antiderivatives import shape_of
from .pieces import Piece
from .setting import Stuck
from .steps import alone, as_numbers, taken
from .substitution import by_substitution


def by_moments(argument: Argument, binder: Term, piece: Piece) -> Argument:
    """A step towards integrals of the lemmas' shapes, or the value of one."""
    x, body, ends = piece.x, body_at(binder, piece.x), piece.span.args
    powers = (part.args for part in subterms(body) if part.op == "pow" and x.name in part.args[0].free)
    if not (bases := [base for base, order in powers if order.free and order.sort == Sort.INT]):
        raise Stuck
    if any(part.op == "log" for part in subterms(piece.inside.region.term(bases[0]))):
        return by_substitution(argument, binder, piece)
    if ends == (ZERO, ONE):
        return _by_lemma(argument, binder, "beta integral", _as_beta(piece, body), x)
    if ends == (MINUS_INFINITY, INFINITY):
        return taken(argument, "transform", binder, {"at": ZERO})
    if ends == (MINUS_INFINITY, ZERO):
        return taken(argument, "transform", binder, {"by": -x, "in": reals(ZERO), "falling": True})
    summands = by_powers_of(piece.inside.region.polynomial(body), x)
    shapes = [*filter(None, (shape_of(monomial, x) for monomial in summands))]
    if ends != (ZERO, INFINITY) or len(shapes) < len(summands):
        raise Stuck
    if len(shapes) > 1:
        longer = argument.then("expect", {"of": [binder], "by": "linearity"}, alone)
        if longer.goal == argument.goal:
            raise Stuck
        return longer
    (n, m, q, b), c, holds = shapes[0], to_term(*summands.values()), piece.setting.holds
    if m is not ZERO or n.sort != Sort.INT or ZERO not in (q, b):
        raise Stuck
    if not (holds(compare("<", q + b, 0)) and holds(compare(">=", n, 0))):
        raise Stuck
    if q is ZERO:
        return _by_lemma(argument, binder, "gamma integral", {"c": c, "n": n, "a": canonical(-b)}, x)
    parity = "even" if holds(compare("==", call("mod", n, ZERO + 2), 0)) else "odd"
    at = {"c": c, "k": canonical(floor(n / 2)), "a": canonical(-q)}
    return _by_lemma(argument, binder, f"{parity} gaussian integral", at, x)


def _as_beta(piece: Piece, body: Term) -> dict[str, Term]:
    """The c, m and n of c·x^m·(1 - x)^n."""
    x, orders, constant = piece.x, {"m": ZERO, "n": ZERO}, ONE
    for factor in factors_in(body):
        base, order = factor.args if factor.op == "pow" else (factor, ONE)
        name = {x: "m", canonical(1 - x): "n"}.get(canonical(base))
        if x.name not in factor.free:
            constant *= factor
        elif name and order.sort == Sort.INT and piece.setting.holds(compare(">=", order, 0)):
            orders[name] += order
        else:
            raise Stuck
    return {"c": constant, **orders}


def factors_in(term: Term) -> list[Term]:
    return [each for arg in term.args for each in factors_in(arg)] if term.op == "mul" else [term]


def _by_lemma(argument: Argument, binder: Term, name: str, at: dict[str, Term], x: Term) -> Argument:
    if (statement := argument.context.search.driver.citable_lemma(name)) is None:
        raise Stuck
    integral, value = substitute(statement.body.term, at).args

    def cited(context: Context, goal: Goal) -> Json:
        return Argument(context, goal).then("lemma", {"name": name, "at": at}, alone).closed_by(as_numbers)

    if normal_integrand(integral) != normal_integrand(binder):
        argument = taken(argument, "transform", binder, {"as": body_at(integral, x)})
    return argument.then("rewrite", {"terms": {integral: value}}, cited)
