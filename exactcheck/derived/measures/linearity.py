"""An integral, taken monomial by monomial, with constant factors and finite sums outside it."""

from collections.abc import Iterator
from contextlib import suppress

from ...kernel import (
    BINDERS,
    HALF,
    ONE,
    ZERO,
    Rejected,
    Ring,
    Sort,
    Term,
    Theorem,
    add,
    assume,
    bind,
    body_at,
    call,
    choose,
    compare,
    congruence,
    conjuncts,
    enclose,
    fmpq,
    in_order,
    indicator,
    mul,
    negate,
    subterms,
    symmetric,
    to_term,
)
from ..logic.conversions import Conversion, Rewrite, equal_by, ring_identity
from ..logic.linear import schema
from ..logic.rules import as_equality, at_values, by_cases, chain, falsity, local, part_of, using, with_args
from ..normal.canonical import plain
from ..normal.sums import is_range_sum, linear
from ..rules.generalize import abstracted
from .evident import cited

_HIGHEST_DEGREE = 4  # in sums that are multiplied out


def value_in(theorem: Theorem, whole: Term) -> Theorem:
    """whole ≡ w, from a law's conclusion that its body gives w."""
    last = conjuncts(theorem.term)[-1]
    return as_equality(whole, last.args[1], part_of(theorem, last)) if last.op == "==" else congruence(whole, ())


def of_constant(whole: Term) -> Theorem | None:
    x, measure, body = whole.args
    if x.name in body.free or measure.op == "interval":
        return None
    return value_in(cited("constant", x, measure, a=body), whole)


def by_fixed_condition(whole: Term) -> Theorem | None:
    """A condition in the body that does not depend on the variable moves outside."""
    x, _, body = whole.args
    conditions = (part.args[0] for part in subterms(body, lambda part: x.name in part.free) if part.op == "if")
    parts = (part for each in conditions for part in subterms(each, lambda part: part.op in ("and", "or")))
    fixed = next(
        (part for part in parts if part.sort == Sort.BOOL and part.free <= whole.free and _is_outer(part, whole)), None
    )
    if fixed is None:
        return None
    truths = assume(fixed), falsity(assume(negate(fixed)))
    branches = [congruence(whole, [truth]) for truth in truths]
    split = choose(fixed, *(branch.value for branch in branches))
    picks = (with_args(split, truth) for truth in truths)
    return by_cases(fixed, *(chain(branch, symmetric(pick)) for branch, pick in zip(branches, picks, strict=True)))


def _is_outer(part: Term, whole: Term) -> bool:
    """Whether no binder in the whole has the name of one of the part's variables."""
    return part.free.isdisjoint(each.args[0].name for each in subterms(whole) if each.op in BINDERS)


def in_normal_form(body: Term, x: Term) -> Theorem:
    """Multiplied out, with comprehensions and conditions as they are written."""
    flat = Conversion(lambda term: _as_indicator(term, x) if term in outermost else _without_abs(term) or _as_abs(term))
    outermost = {part for part in subterms(body, lambda part: part.op in ("add", "mul", "pow")) if part.op == "if"}
    first = flat.proof(body)
    kept = in_order({part for part in subterms(first.value, _is_arithmetic) if _is_kept(part)})
    letters = {part: local() for part in kept}
    second = at_values(plain().equality(abstracted(first.value, letters)), [*letters.values()], kept)
    signs = list(_signs_of_radicands(second.value))
    form = to_term(Ring(each.term for each in signs).polynomial(second.value))
    third = using(ring_identity(second.value, form, [each.term for each in signs]), *signs)
    return chain(first, equal_by(first.value, second.term), second, third)


def _is_kept(term: Term) -> bool:
    return not term.rank and term.sort <= Sort.REAL and term.op in ("if", "at", *BINDERS)


def _is_arithmetic(term: Term) -> bool:
    return not _is_kept(term)


def _as_indicator(term: Term, x: Term) -> Rewrite | None:
    """A choice between two constants."""
    condition, then, otherwise = term.args
    if x.name in then.free | otherwise.free or (then, otherwise) == (ONE, ZERO):
        return None
    form = otherwise + (then - otherwise) * indicator(condition)
    truths = assume(condition), falsity(assume(negate(condition)))
    return form, lambda: by_cases(condition, *(equal_by(term, form, truth) for truth in truths))


def _without_abs(term: Term) -> Rewrite | None:
    if term.op != "pow" or term.args[0].op != "abs" or not term.args[1].is_whole or term.args[1].data.p % 2:
        return None
    (s,), k = term.args[0].args, term.args[1]
    return s**k, lambda: _even_power(s, k)


def _even_power(s: Term, k: Term) -> Theorem:
    z = local()
    signs = schema("0 <= x implies abs(x) == x", z), schema("x < 0 implies abs(x) == -x", z)
    cases = (equal_by(call("abs", z) ** k, z**k, sign) for sign in signs)
    return at_values(by_cases(compare("<=", 0, z), *cases), [z], [s])


def _as_abs(term: Term) -> Rewrite | None:
    if term.op != "pow" or term.args[1] is not HALF or term.args[0].op != "pow" or term.args[0].args[1] is not ONE + 1:
        return None
    s, size = term.args[0].args[0], call("abs", term.args[0].args[0])

    def proof() -> Theorem:
        sign = enclose(compare("<=", ZERO, size), (), 64)
        root = using(ring_identity((size**2) ** HALF, size, [sign.term]), sign)
        return chain(with_args(term, symmetric(_even_power(s, ONE + 1))), root)

    return size, proof


def _signs_of_radicands(term: Term) -> Iterator[Theorem]:
    for part in subterms(term, _is_arithmetic):
        if part.op == "pow" and part.args[1] in (HALF, -HALF) and part.args[0].op != "number":
            with suppress(Rejected):
                yield enclose(compare("<=", ZERO, part.args[0]), (), 64)
                yield enclose(compare("<=", ZERO, 1 / part.args[0]), (), 64)


def monomials(body: Term, x: Term) -> dict[Term, Term]:
    """Each product of the factors that hold x, with its coefficient."""
    outsides = dict[Term, list[Term]]()
    for monomial, coefficient in Ring().polynomial(body).items():
        inside = tuple(factor for factor in monomial if x.name in factor[0].free)
        outside = to_term({tuple(factor for factor in monomial if factor not in inside): coefficient})
        outsides.setdefault(to_term({inside: fmpq(1)}), []).append(outside)
    return {inside: add(*factors) for inside, factors in outsides.items()}


def linear_steps(whole: Term) -> tuple[Theorem, list[Theorem]]:
    """The body as a sum of monomials, and the law of linearity for each in turn."""
    x, measure, body = whole.args
    form, total, laws = in_normal_form(body, x), ZERO, []
    for inside, factor in monomials(form.value, x).items():
        laws.append(cited("linearity", x, measure, inside, total, factor))
        total = factor * inside + total
        laws[-1] = using(laws[-1], *laws[-2:-1])
    return chain(form, ring_identity(form.value, total)), laws


def by_linearity(whole: Term) -> Theorem | None:
    x, _, body = whole.args
    form = in_normal_form(body, x)
    if [*monomials(form.value, x).values()] == [ONE] and x.name in form.value.free:
        return None if form.value is body else with_args(whole, form)
    (spread, laws), theorem = linear_steps(whole), congruence(ZERO, ())
    for law in laws:
        one = value_in(law, conjuncts(law.term)[-1].args[0])
        theorem = chain(one, congruence(one.value, [theorem] if theorem.term is not theorem.value else ()))
    return chain(with_args(whole, spread), theorem)


def by_swapping(whole: Term) -> Theorem | None:
    """A sum among the factors of a polynomial in sums and entries moves outside."""
    x, measure, body = whole.args
    powers = [_as_power(factor) for factor in (body.args if body.op == "mul" else [body])]
    sums = [(base, k) for base, k in powers if is_range_sum(base) and x.name not in base.args[1].free]
    others = [base for base, k in powers if (base, k) not in sums]
    if not sums or sum(k for _, k in sums) > _HIGHEST_DEGREE or any(_holds_binder(base, x) for base in others):
        return None
    first = sums[0][0]
    rest = mul(*(base ** (k - (base is first)) for base, k in powers))
    i = local(Sort.INT)
    inside = bind("sum", i, first.args[1], rest * body_at(first, i))
    pulled = ring_identity(body, inside) if rest is ONE else _taken_in(body, inside, rest, first)
    moved = with_args(whole, pulled)
    return chain(moved, value_in(cited("sum", *moved.value.args), moved.value))


def _taken_in(body: Term, inside: Term, factor: Term, total: Term) -> Theorem:
    apart = linear(inside, [(factor, body_at(total, inside.args[0]))])
    return chain(ring_identity(body, apart.value), symmetric(apart))


def _as_power(factor: Term) -> tuple[Term, int]:
    is_power = factor.op == "pow" and factor.args[1].is_whole and factor.args[1].data > 0
    return (factor.args[0], int(factor.args[1].data.p)) if is_power else (factor, 1)


def _holds_binder(term: Term, x: Term) -> bool:
    return any(part.op in BINDERS and x.name in part.free for part in subterms(term))
