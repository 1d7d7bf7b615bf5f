"""Guesses at antiderivatives: a short table, substitution and integration by parts, and failing those sympy."""

from collections.abc import Iterator
from itertools import chain, combinations
from typing import Any, NamedTuple

from ....derived import PLAIN, Goal, abstracted, region_of
from ....kernel import (
    HALF,
    ONE,
    PI,
    ZERO,
    Monomial,
    NotSmooth,
    Term,
    add,
    call,
    compare,
    differentiate,
    fmpq,
    mul,
    number,
    placeholder,
    reals,
    rewrite,
    substitute,
    subterms,
    to_term,
)
from ...core import budget
from ...shared.late import sympy
from ...shared.polynomials import by_powers_of
from ...shared.symbolic import Bridge
from ..quantifiers.solving import solutions
from .pieces import Piece
from .setting import Setting, Stuck, inner_points

_DEEPEST = 3  # substitutions and integrations by parts, one within another
_HIGHEST = 60  # power of the variable
_MOST_FACTORS = 5
_SYMPY_STEPS = 1_200_000
_SIMPLER_SLOPE = ("log", "atan", "Phi")


class Shape(NamedTuple):
    """x^k·log(x)^m·exp(q·x² + b·x)"""

    k: Term
    m: Term
    q: Term
    b: Term


def shape_of(monomial: Monomial, x: Term) -> Shape | None:
    powers = {base: fmpq(k) for base, k in monomial if base.op != "exp"}
    parts = by_powers_of(PLAIN.polynomial(add(*(k * base.args[0] for base, k in monomial if base.op == "exp"))), x)
    b, q, p = (to_term(parts.pop((power,), {})) for power in ((x, 1), (x, 2), (call("log", x), 1)))
    k, m = number(powers.pop(x, 0)) + p, number(powers.pop(call("log", x), 0))
    return None if parts or powers else Shape(k, m, q, b)


def antiderivative(piece: Piece, body: Term, with_sympy: bool) -> Term | None:
    """Of a body that is smooth on the piece. Raises Depends."""
    if piece.inside.region.is_zero(body):
        return ZERO
    found, rest = (table := _Table(piece.setting, piece.inside.goal, piece.x, _DEEPEST)).in_part(body)
    if rest is not ZERO:
        guesses = chain(table.cancelled(rest), table.products(rest)) if len(table.region.polynomial(rest)) > 1 else ()
        other = next((each for each in guesses if table.region.is_zero(rest - slope_of(each, piece.x))), None)
        if (other := other or (_by_sympy(piece, rest) if with_sympy else None)) is None:
            return None
        found += other
    middle = {piece.x.name: next(inner_points(piece.span))}

    def real(term: Term) -> Term:
        """log(u) has the slope of log(-u)."""
        if term.op == "log" and piece.x.name in term.free:
            is_negative = piece.setting.seen(compare("<", substitute(term.args[0], middle), 0)) == {True}
            return call("log", -term.args[0]) if is_negative else term
        return term

    return rewrite(found, real)


def remainders(piece: Piece, body: Term) -> Iterator[Term]:
    """What each way to integrate by parts leaves of the body."""
    table = _Table(piece.setting, piece.inside.goal, piece.x, 0)
    return (table.region.term(body - slope_of(each, piece.x)) for each in table.products(body))


def slope_of(term: Term, x: Term) -> Term:
    try:
        return differentiate(term, x)[0]
    except NotSmooth:
        raise Stuck from None


def _by_sympy(piece: Piece, body: Term) -> Term | None:
    def integrate(expression: Any, x: Any) -> Any:
        return sympy.integrate(expression, x, conds="none", meijerg=False, heurisch=False)

    def ask() -> Term | None:
        with budget.share(min(_SYMPY_STEPS, budget.left() // 2)):
            return Bridge(piece.inside.goal).ask(integrate, body, piece.x)
        return None

    return piece.setting.context.cached((_by_sympy, piece.inside.goal, body), ask)


class _Table:
    """`goal` declares x, and gives the signs by which bodies are put in normal form."""

    def __init__(self, setting: Setting, goal: Goal, x: Term, depth: int) -> None:
        self.setting, self.goal, self.x, self.depth = setting, goal, x, depth
        self.region = region_of(goal)

    def in_part(self, body: Term) -> tuple[Term, Term]:
        """An antiderivative of some summands, and the sum of the others."""
        found, rest = list[Term](), list[Term]()
        for monomial, coefficient in by_powers_of(self.region.polynomial(body), self.x).items():
            budget.spend(200)
            each = (
                self._listed(monomial)
                or self._waves(monomial)
                or self._arc(monomial)
                or self._substituted(monomial)
                or self._by_parts(monomial)
            )
            (found if each else rest).append(to_term(coefficient) * (each or _product(monomial)))
        return add(*found), add(*rest)

    def of(self, body: Term) -> Term | None:
        found, rest = self.in_part(body)
        return found if rest is ZERO else None

    def cancelled(self, body: Term) -> Iterator[Term]:
        """If its denominators cancel, it is a multiple of what stands above one."""
        for monomial in [*by_powers_of(self.region.polynomial(body), self.x)][:_MOST_FACTORS]:
            if found := self._listed(above := tuple(pair for pair in monomial if pair[0].op != "add")):
                yield self.region.term(substitute(body / _product(above), {self.x.name: ZERO})) * found

    def products(self, body: Term) -> Iterator[Term]:
        """Each summand with some of its factors integrated, as the first term of an integration by parts.

        An exponential may also be integrated together with its exponent's slope.
        """
        for monomial, coefficient in [*by_powers_of(self.region.polynomial(body), self.x).items()][:_MOST_FACTORS]:
            for count in range(len(monomial) if len(monomial) <= _MOST_FACTORS else 0):
                for chosen in combinations(monomial, count):
                    if found := self._listed(chosen):
                        others = tuple(pair for pair in monomial if pair not in chosen)
                        yield to_term(coefficient) * _product(others) * found
            for pair in (pair for pair in monomial if pair[0].op == "exp" and len(monomial) > 1):
                yield to_term(coefficient) * _product(monomial) / slope_of(pair[1] * pair[0].args[0], self.x)

    def _listed(self, monomial: Monomial) -> Term | None:
        """x^k·log(x)^m, or x^k·exp(q·x² + b·x) for a natural number k."""
        if (shape := shape_of(monomial, x := self.x)) is None or not _is_natural(shape.m):
            return None
        k, m, q, b = shape
        if (b is not ZERO or q is not ZERO) and not (m is ZERO and _is_natural(k)):
            return None
        if self.setting.holds(compare("!=", q, 0)):
            return self._gaussian(int(k.data.p), q, b)
        if self.setting.holds(compare("!=", b, 0)):
            return _falling(k, x, b) * call("exp", b * x)
        if self.setting.holds(compare("!=", k + 1, 0)):
            return _falling(m, call("log", x), k + 1) * x ** (k + 1)
        return call("log", x) ** (m + 1) / (m + 1)

    def _gaussian(self, k: int, q: Term, b: Term) -> Term | None:
        """By the slope of x^(k-1)·exp(q·x² + b·x), down to the normal distribution function."""
        x, factors = self.x, [ZERO] * k + [ONE]  # those of the powers that are left
        polynomial = ZERO
        for j in range(k, 0, -1):
            part = self.region.term(factors[j] / (2 * q))
            polynomial, factors[j - 1] = polynomial + part * x ** (j - 1), factors[j - 1] - b * part
            factors[max(j - 2, 0)] -= (j - 1) * part
        found = polynomial * call("exp", q * x**2 + b * x)
        if (last := self.region.term(factors[0])) is ZERO:
            return found
        if not self.setting.holds(compare("<", q, 0)):
            return None
        s = self.region.term((-2 * q) ** HALF)
        return found + last * (2 * PI) ** HALF / s * call("exp", (b / s) ** 2 / 2) * call("Phi", s * x - b / s)

    def _waves(self, monomial: Monomial) -> Term | None:
        """x^k·exp(b·x) times sines and cosines of linear terms. A product of two is first made a sum."""
        pairs = [pair for pair in monomial if pair[0].op in ("sin", "cos") and _is_natural(number(pair[1]))]
        waves, rest = [base for base, k in pairs for _ in range(int(k))], tuple(x for x in monomial if x not in pairs)
        shape = shape_of(rest, x := self.x)
        if not 0 < len(waves) <= _MOST_FACTORS or not shape or not _is_natural(shape.k) or {shape.m, shape.q} != {ZERO}:
            return None
        if any(x.name in self.region.term(slope_of(wave.args[0], x)).free for wave in waves):
            return None
        if len(waves) > 1:
            return self.of(_product_as_sum(*waves[:2]) * mul(*waves[2:]) * _product(rest))
        (angle,), b = waves[0].args, shape.b
        rate = self.region.term(slope_of(angle, x))
        if not self.setting.holds(compare("!=", rate if b is ZERO else b**2 + rate**2, 0)):
            return x * _product(monomial) / (shape.k + 1)
        (s, c), total = (ONE, ZERO) if waves[0].op == "sin" else (ZERO, ONE), ZERO
        for k in range(int(shape.k.data.p), -1, -1):  # by parts, for the factor s·sin + c·cos
            s, c = (self.region.term(each / (b**2 + rate**2)) for each in (b * s + rate * c, b * c - rate * s))
            total, s, c = total + x**k * (s * call("sin", angle) + c * call("cos", angle)), -k * s, -k * c
        return total * call("exp", b * x)

    def _arc(self, monomial: Monomial) -> Term | None:
        """1/Q or 1/sqrt(Q), for a quadratic Q that has no root or is concave. The root may be in two factors."""
        if not (power := {number(-k) for _, k in monomial}) or power not in ({ONE}, {HALF}):
            return None
        x, quadratic = self.x, mul(*(base for base, _ in monomial))
        parts = by_powers_of(PLAIN.polynomial(quadratic), x)
        c, b, a = (to_term(parts.pop(each, {})) for each in ((), ((x, 1),), ((x, 2),)))
        if parts or a is ZERO:
            return None
        if ONE in power and self.setting.at_sight(compare(">", gap := 4 * a * c - b**2, 0)):
            return 2 * call("atan", (2 * a * x + b) / gap**HALF) / gap**HALF
        if HALF in power and self.setting.at_sight(compare("<", a, 0)):
            return call("atan", -(2 * a * x + b) / (2 * (-a) ** HALF) * _product(monomial)) / (-a) ** HALF
        return None

    def _substituted(self, monomial: Monomial) -> Term | None:
        """With a new variable for one of its parts, the largest first."""
        body, x = _product(monomial), self.x
        for u in _inner_parts(body, x) if self.depth else ():
            w = placeholder(self.goal.formula, body, *(each.term for each in self.goal.variables))
            goal = self.goal.declare(w, reals(ZERO) if self.region.sharp_bounds(u).positive else reals())
            slope = self.region.term(slope_of(u, x))
            new = abstracted(self.region.term(body / slope), {u: w})
            inverses = solutions(u, w, x) if x.name in new.free else [x]
            if len(inverses) == 1 or (inverses and self.region.bounds(x).positive):
                table = _Table(self.setting, goal, w, self.depth - 1)
                found = table.of(substitute(new, {x.name: inverses[0]}))
                if found and (x.name in slope.free or self.setting.holds(compare("!=", slope, 0))):
                    return substitute(found, {w.name: u})
        return None

    def _by_parts(self, monomial: Monomial) -> Term | None:
        """A factor whose slope is simpler than itself is differentiated."""
        pair = next((pair for pair in monomial if pair[0].op in _SIMPLER_SLOPE and _is_natural(number(pair[1]))), None)
        if pair is None or not self.depth:
            return None
        table, factor = _Table(self.setting, self.goal, self.x, self.depth - 1), _product((pair,))
        if other := table.of(_product(tuple(each for each in monomial if each is not pair))):
            rest = table.of(slope_of(factor, self.x) * other)
            return rest and factor * other - rest
        return None


def _inner_parts(body: Term, x: Term) -> Iterator[Term]:
    """The arguments of the body's functions, its roots, and the functions whose slopes may be factors."""
    parts = [part for part in subterms(body) if x.name in part.free and part is not x]
    arguments = {part.args[0] for part in parts if part.op not in ("add", "mul")}
    for part in parts:
        if part in arguments or part.op in (*_SIMPLER_SLOPE, "sin"):
            yield part
        if part.op == "pow" and part.args[1].op == "number" and not part.args[1].is_whole:
            yield part.args[0] ** fmpq(1, part.args[1].data.q)


def _product_as_sum(first: Term, second: Term) -> Term:
    (u,), (v,) = (first.args, second.args) if first.op == "sin" else (second.args, first.args)
    if first.op != second.op:
        return (call("sin", u + v) + call("sin", u - v)) / 2
    return (call("cos", u - v) + (1 if first.op == "cos" else -1) * call("cos", u + v)) / 2


def _product(monomial: Monomial) -> Term:
    return to_term({monomial: fmpq(1)})


def _is_natural(term: Term) -> bool:
    return term.is_whole and 0 <= term.data <= _HIGHEST


def _falling(k: Term, u: Term, b: Term) -> Term:
    """The polynomial P in u with P' + b·P = u^k."""
    return (u**k - (ZERO if k is ZERO else k * _falling(k - 1, u, b))) / b
