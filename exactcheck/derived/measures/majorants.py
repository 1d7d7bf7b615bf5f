"""Bounds |u| <= exp(c + k·h), for a variable h >= 0, and their arithmetic. Each step is proved once, for letters."""

from collections.abc import Callable, Sequence
from functools import wraps
from itertools import islice
from typing import Any, NamedTuple, TypeVar, cast

from ...kernel import (
    ONE,
    ZERO,
    Sort,
    Term,
    Theorem,
    add,
    assume,
    call,
    compare,
    congruence,
    conjuncts,
    extremum,
    identity,
    is_within,
    law,
    mul,
    number,
    variable,
)
from ..analysis.exponential import (
    below_exp,
    exp,
    exp_increases,
    exp_is_positive,
    exp_of_log,
    exponents_compare,
    log,
)
from ..analysis.ordered import by_intervals, multiplied, product_within, size
from ..logic.general import general
from ..logic.linear import derive, granted
from ..logic.rules import (
    absurd,
    as_equality,
    as_formula,
    by_alternatives,
    by_cases,
    by_contradiction,
    chain,
    part_of,
    put_in,
    using,
)

F = TypeVar("F", bound=Callable[..., Any])
H = variable("_h", Sort.REAL)
_H_SIGN = compare("<=", ZERO, H)


def majorant(c: Term, k: Term) -> Term:
    return exp(c + k * H)


class Bound(NamedTuple):
    """The theorem says that the term is within `majorant(c, k)`. It may assume 0 <= h."""

    term: Term
    c: Term
    k: Term
    theorem: Theorem

    def given(self, *facts: Theorem) -> "Bound":
        return self._replace(theorem=using(self.theorem, *facts))


def on_bounds(proof: F) -> F:
    """`general`, for a function that gives a bound and may take some."""

    @general
    def flat(shape: str, *parts: Any) -> Bound:
        rest = iter(parts)
        return proof(*(_assumed(*islice(rest, 3)) if kind == "b" else next(rest) for kind in shape))

    @wraps(proof)
    def instantiated(*args: Term | Bound | str) -> Bound:
        shape = "".join("b" if isinstance(arg, Bound) else "." for arg in args)
        parts = (part for arg in args for part in (arg[:3] if isinstance(arg, Bound) else [arg]))
        return Bound(*flat(shape, *parts)).given(*(arg.theorem for arg in args if isinstance(arg, Bound)))

    return cast(F, instantiated)


def _assumed(term: Term, c: Term, k: Term) -> Bound:
    return Bound(term, c, k, assume(is_within(term, majorant(c, k))))


def _shown(term: Term, c: Term, k: Term, *facts: Theorem | Term) -> Bound:
    return Bound(term, c, k, derive(is_within(term, majorant(c, k)), *facts))


# Absolute values


@general
def size_is_unsigned(x: Term) -> Theorem:
    return by_intervals(compare("<=", ZERO, size(x)))


@general
def _sum_within(x: Term, a: Term, y: Term, b: Term) -> Theorem:
    return derive(is_within(x + y, a + b), is_within(x, a), is_within(y, b))


def _joined(op: Callable[..., Term], parts: list[tuple[Term, Term]]) -> Theorem:
    """That the sum or the product of the terms is within that of their bounds. Each is assumed within its own."""

    def by_halves(parts: list[tuple[Term, Term]]) -> Theorem:
        if len(parts) == 1:
            return assume(is_within(*parts[0]))
        halves = by_halves(parts[: len(parts) // 2]), by_halves(parts[len(parts) // 2 :])
        sides = (side for half in halves for side in (half.term.args[0].args[0], half.term.args[1]))
        return using((_sum_within if op is add else product_within)(*sides), *halves)

    nested = by_halves(parts)
    return put_in(nested, identity(nested.term.args[0].args[0], op(*(term for term, _ in parts)), ()))


@general
def _power_within(x: Term, y: Term, z: Term) -> Theorem:
    """y·log|x| <= z gives that x^y is within exp(z), if x is not 0."""
    logarithmic = as_formula(law("power by exp", [size(x), y]))
    rising = exp_increases("<=", y * log(size(x)), z)
    return derive(is_within(x**y, exp(z)), law("size of a power", [x, y]), logarithmic, rising)


def _of_any_base(x: Term, y: Term, z: Term, theorem: Theorem, at_zero: Theorem) -> Theorem:
    """That x^y is within exp(z), from a theorem that assumes 0 < |x|, and one that 1 <= exp(z) if y is 0."""
    claim, is_zero = is_within(x**y, exp(z)), compare("==", y, ZERO)
    base = as_equality(x, ZERO, derive(compare("==", x, ZERO), compare("<=", size(x), ZERO)))
    nothing = chain(congruence(x**y, [base]), law("power of zero", [ZERO, y]))
    flat = derive(claim, as_formula(congruence(x**y, [as_equality(y, ZERO)])), at_zero)
    vanishing = by_cases(is_zero, flat, derive(claim, as_formula(nothing), exp_is_positive(z)))
    return by_cases(compare("<", ZERO, size(x)), theorem, vanishing)


@general
def power_by_exp(x: Term, y: Term) -> Theorem:
    """x^y is within exp(|y·log|x||)."""
    z = size(y * log(size(x)))
    signed = using(_power_within(x, y, z), derive(compare("<=", z.args[0], z)))
    return _of_any_base(x, y, z, signed, by_intervals(compare("<=", ONE, exp(z))))


# Bounds


@on_bounds
def of_fixed(x: Term) -> Bound:
    return _shown(x, size(x), ZERO, below_exp(size(x)))


@on_bounds
def of_majorant(c: Term, k: Term) -> Bound:
    return _shown(majorant(c, k), c, k, exp_is_positive(c + k * H))


@on_bounds
def of_smaller(x: Term, larger: Bound) -> Bound:
    """It assumes that x is within the larger term."""
    return _shown(x, larger.c, larger.k, is_within(x, larger.term), larger.theorem)


@on_bounds
def of_size(x: Bound) -> Bound:
    return _shown(size(x.term), x.c, x.k, x.theorem)


@on_bounds
def raised(x: Bound, c: Term, k: Term) -> Bound:
    """It assumes that c and k are at least the bound's own."""
    order = compare("<=", x.c + x.k * H, c + k * H)
    exponents = derive(order, compare("<=", x.c, c), multiplied(compare("<=", x.k, k), _H_SIGN))
    return _shown(x.term, c, k, x.theorem, using(exp_increases("<=", *order.args), exponents))


@on_bounds
def of_product(*factors: Bound) -> Bound:
    theorem = _joined(mul, [(x.term, majorant(x.c, x.k)) for x in factors])
    c, k = add(*(x.c for x in factors)), add(*(x.k for x in factors))
    return Bound(
        mul(*(x.term for x in factors)), c, k, put_in(theorem, identity(theorem.term.args[1], majorant(c, k), ()))
    )


def _in_common(bounds: Sequence[Bound]) -> tuple[Term, Term, list[Theorem]]:
    """The largest c and k, and that each term is within their majorant."""
    c, k = call("max", *(x.c for x in bounds)), call("max", *(x.k for x in bounds))
    largest = extremum(c), extremum(k)
    return c, k, [using(raised(x, c, k).theorem, *largest) for x in bounds]


@on_bounds
def of_sum(*terms: Bound) -> Bound:
    """n terms within exp(z) add up to at most n·exp(z), and so to at most exp(n + z)."""
    (c, k, each), n = _in_common(terms), number(len(terms))
    total = using(_joined(add, [(x.term, majorant(c, k)) for x in terms]), *each)
    spare = multiplied(below_exp(n), exp_is_positive(c + k * H))
    return _shown(add(*(x.term for x in terms)), c + n, k, total, spare)


@on_bounds
def of_extremum(op: str, *terms: Bound) -> Bound:
    """It equals one of its arguments."""
    (c, k, each), best = _in_common(terms), call(op, *(x.term for x in terms))
    definition = extremum(best)
    attained = part_of(definition, conjuncts(definition.term)[-1])
    cases = (absurd(put_in(fact, as_equality(x.term, best))) for x, fact in zip(terms, each, strict=True))
    clash = by_alternatives(attained, zip(attained.term.args, cases, strict=True))
    return Bound(best, c, k, by_contradiction(is_within(best, majorant(c, k)), clash))


@on_bounds
def of_power(base: Bound, y: Term) -> Bound:
    """It assumes 0 <= y."""
    x, z, logarithm = base.term, y * base.c + (y * base.k) * H, log(size(base.term))
    order = derive(compare("<=", exp(logarithm), majorant(base.c, base.k)), base.theorem, exp_of_log(size(x)))
    logs = using(exponents_compare("<=", logarithm, base.c + base.k * H), order)
    scaled = derive(compare("<=", y * logarithm, z), multiplied(logs, compare("<=", ZERO, y)))
    at_zero = derive(compare("<=", ONE, exp(z)), as_formula(congruence(exp(z), [as_equality(y, ZERO)])))
    return Bound(x**y, y * base.c, y * base.k, _of_any_base(x, y, z, using(_power_within(x, y, z), scaled), at_zero))


@on_bounds
def of_exp(x: Term, c: Term, k: Term) -> Bound:
    """It assumes that x is within c + k·h."""
    rising = granted(exp_increases("<=", x, c + k * H), is_within(x, c + k * H))
    return _shown(exp(x), c, k, rising, exp_is_positive(x))
