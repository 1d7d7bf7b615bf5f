"""Solving for a variable. A solution is only a guess: it may be undefined, or no solution, at some points."""

from ....derived import PLAIN, canonical
from ....kernel import HALF, ZERO, Term, add, call, compare, mul, to_term
from ...shared.polynomials import by_powers_of

KINKS = ("abs", "min", "max", "if")
_INVERSES = {"exp": "log", "log": "exp", "Phi": "Phi_inv", "Phi_inv": "Phi"}


def solutions(left: Term, right: Term, x: Term) -> list[Term]:
    """Of left == right: by undoing one operation after another, or else as a linear or a quadratic equation."""
    if x.name in right.free:
        left, right = (left - right, ZERO) if x.name in left.free else (right, left)
    return _undone(left, right, x) or _undone(canonical(left), right, x) or _roots(left - right, x)


def _undone(term: Term, value: Term, x: Term) -> list[Term]:
    if term is x:
        return [value]
    inside, rest = ([arg for arg in term.args if (x.name in arg.free) == has] for has in (True, False))
    if len(inside) != 1:
        return _roots(term - value, x) if inside else []
    values = []
    if term.op in ("add", "mul"):
        values = [value - add(*rest) if term.op == "add" else value / mul(*rest)]
    elif term.op in _INVERSES:
        values = [call(_INVERSES[term.op], value)]
    elif term.op == "abs":
        values = [value, -value]
    elif term.op == "pow" and inside[0] is term.args[1]:
        values = [call("log", value) / call("log", rest[0])]
    elif term.op == "pow":
        root = value ** (1 / rest[0])
        values = [root, -root] if rest[0].is_whole and rest[0].data.p % 2 == 0 else [root]
    elif term.op in ("floor", "min", "max"):
        values = [value]
    return [found for each in values for found in _undone(inside[0], each, x)]


def _roots(gap: Term, x: Term) -> list[Term]:
    parts = by_powers_of(PLAIN.polynomial(gap), x)
    c, b, a = (to_term(parts.pop(power, {})) for power in ((), ((x, 1),), ((x, 2),)))
    if parts or (a is ZERO and b is ZERO):
        return []
    if a is ZERO:
        return [canonical(-c / b)]
    return [canonical((-b + sign * canonical(b**2 - 4 * a * c) ** HALF) / (2 * a)) for sign in (1, -1)]


def branches(kink: Term) -> tuple[Term, ...]:
    """A condition, and the term's value with it and without."""
    if kink.op == "if":
        return kink.args
    first, other = kink.args[0], -kink.args[0] if kink.op == "abs" else call(kink.op, *kink.args[1:])
    return compare("<=" if kink.op == "min" else ">=", first, other), first, other
