"""Guesses at a sum's partial sums, for induction to prove: closed forms, and a product's plain bounds."""

from collections.abc import Callable, Iterator, Sequence
from math import comb
from typing import Any, NamedTuple

from ....derived import PLAIN, Goal, box, canonical, normaliser_at, span
from ....kernel import (
    BINDERS,
    MINUS_ONE,
    ONE,
    TRUE,
    ZERO,
    Monomial,
    Term,
    add,
    body_at,
    call,
    choose,
    compare,
    fmpq,
    make,
    mul,
    number,
    over,
    precision,
    rewrite,
    substitute,
    subterms,
    to_term,
)
from ...core import budget
from ...core.context import Context
from ...shared.late import gosper, sympy
from ...shared.polynomials import solve_linear
from ...shared.symbolic import Bridge
from .candidates import replaced
from .occurrences import solved

_HIGHEST_DEGREE = 12
_FOR_SYMPY = 1_200_000
_HYPERGEOMETRIC = ("var", "add", "mul", "pow", "exp", "factorial", "binomial")


class Estimate(NamedTuple):
    """For m from `start` on, the sum up to m stands in this relation to the value."""

    start: Term
    relation: str
    value: Term


def closed_form(context: Context, goal: Goal, total: Term, m: Term) -> Estimate | None:
    """Polynomials times geometric sequences are summed here, since that is quicker than loading sympy."""
    lo, body = total.args[1].args[0], body_at(total, m)
    if total.op == "sum" and (value := _in_pieces(body, m, lo)) is not None:
        return Estimate(lo - 1, "==", rewrite(simplified(goal, value), _by_parity))
    if not _is_hypergeometric(body, m) or (total.op == "sum" and _is_power(body, m)):
        return None
    question = _gosper if total.op == "sum" else _telescoped
    value = context.cached((closed_form, total), lambda: asked(goal, question, body, m, lo))
    return None if value is None else Estimate(lo - 1, "==", value)


def asked(goal: Goal, question: Callable[..., Any], *terms: Term) -> Term | None:
    """What sympy answers within a moderate number of steps."""
    with budget.share(_FOR_SYMPY):
        return Bridge(goal).ask(question, *terms)
    return None


def simplified(goal: Goal, term: Term) -> Term:
    """In normal form, on the goal's bounds."""
    with precision(128):
        return normaliser_at(128, box(goal)).term(term)


def _is_power(term: Term, i: Term) -> bool:
    """Whether it is a constant times a power of something linear in i."""
    factors = [each for each in (term.args if term.op == "mul" else (term,)) if i.name in each.free]
    if len(factors) != 1:
        return False
    if (factor := factors[0]).op == "pow":
        return i.name not in factor.args[1].free and _is_power(factor.args[0], i)
    return solve_linear(PLAIN.polynomial(factor), i) is not None


def _is_hypergeometric(term: Term, i: Term) -> bool:
    """By its look: whether the ratio of neighbouring terms may be a rational function."""
    parts = [part for part in subterms(term) if i.name in part.free]
    roots = (part for part in parts if part.op == "pow" and i.name in part.args[0].free and not part.args[1].is_whole)
    return bool(parts) and all(part.op in _HYPERGEOMETRIC for part in parts) and not any(roots)


def _gosper(term: Any, m: Any, lo: Any) -> Any:
    """Gosper's algorithm gives r with r(m + 1)*term(m + 1) - r(m)*term(m) = term(m)."""
    if (ratio := gosper.gosper_term(term, m)) is None:
        return None
    before = sympy.factor(ratio * term)
    return sympy.factor((ratio + 1) * term) - before.subs(m, lo)


def _telescoped(factor: Any, m: Any, lo: Any) -> Any:
    i = sympy.Symbol("i", integer=True)
    value = sympy.combsimp(sympy.product(sympy.factor(factor.subs(m, i)), (i, lo, m)))
    return value if value.is_rational_function(m) else None


def product_bounds(product: Term, m: Term, others: Sequence[Term]) -> Iterator[Estimate]:
    """The product's sign, and its comparisons with 1, with the products over its range, and with the powers."""
    lo = product.args[1].args[0]
    rivals = [ONE]
    for other in others:
        if other.op == "pow" and canonical(other.args[1] - span(product.args[1])) is ZERO:
            rivals.append(other.args[0] ** (m + (1 - lo)))
        elif other.op == "prod" and other is not product and other.args[1] is product.args[1]:
            rivals.append(over(other, lo, m))
    yield from (Estimate(lo - 1, relation, ZERO) for relation in (">", ">="))
    yield from (Estimate(lo - 1, relation, rival) for rival in rivals for relation in ("<=", ">="))


def _by_parity(term: Term) -> Term:
    """A power of -1 as a conditional, on which later steps can split."""
    if term.op != "pow" or term.args[0] is not MINUS_ONE:
        return term
    return choose(compare("==", call("mod", term.args[1], number(2)), 0), ONE, MINUS_ONE)


def _at(term: Term, index: Term, value: Term) -> Term:
    return substitute(term, {index.name: value})


def _in_pieces(body: Term, i: Term, lo: Term) -> Term | None:
    """The sum up to i of a term that may change its form at one index, as relu(s - i) does."""
    parts = subterms(body, lambda part: part.op not in BINDERS)
    kink = next((part for part in parts if part.op in ("max", "min", "abs", "if") and i.name in part.free), None)
    if kink is None:
        whole = antidifference(body, i)
        return whole and canonical(whole - _at(whole, i, lo - 1))
    if (pieces := _pieces(kink, i)) is None:
        return None
    last, *forms = pieces
    first, second = (antidifference(replaced(body, kink, form), i) for form in forms)
    if first is None or second is None:
        return None
    last, start = canonical(call("max", last, lo - 1)), _at(first, i, lo - 1)
    return choose(
        compare("<=", i, last), canonical(first - start), canonical(_at(first - second, i, last) - start + second)
    )


def _pieces(kink: Term, i: Term) -> tuple[Term, Term, Term] | None:
    """The last index at which the term has its first form, and its two forms."""
    if kink.op == "if":
        condition, then, otherwise = kink.args
    else:
        then, otherwise, *more = (kink.args[0], -kink.args[0]) if kink.op == "abs" else kink.args
        condition = TRUE if more else compare("<=" if kink.op == "min" else ">=", then, otherwise)
    if condition.op not in ("<", "<=") or (root := solved(gap := condition.args[1] - condition.args[0], i)) is None:
        return None
    falls = canonical(_at(gap, i, root + 1)) is MINUS_ONE
    last = root if falls == (condition.op == "<=") else root - 1
    return (last, then, otherwise) if falls else (last, otherwise, then)


def antidifference(body: Term, i: Term) -> Term | None:
    """F with F(i) - F(i - 1) = body, for a sum of powers of i times geometric sequences."""
    parts = [_of_monomial(monomial, i) for monomial in PLAIN.polynomial(body)]
    pairs = zip(PLAIN.polynomial(body).values(), parts, strict=True)
    return add(*(c * part for c, part in pairs if part)) if all(parts) else None


def _of_monomial(monomial: Monomial, i: Term) -> Term | None:
    degree = dict(monomial).get(i, 0)
    rest = to_term({tuple(factor for factor in monomial if factor[0] is not i): fmpq(1)})
    varying = [factor for factor in monomial if factor[0] is not i and i.name in factor[0].free]
    ratios = [_ratio(base, i) for base, _ in varying]
    if degree not in range(_HIGHEST_DEGREE) or not all(ratios):
        return None
    ratio = canonical(mul(*(r**k for r, (_, k) in zip(ratios, varying, strict=True) if r)))
    sums: list[Term] = []  # of i^d*rest, for each d in turn
    for d in range(int(degree) + 1):
        top = d + (ratio is ONE)
        lower = add(*(comb(top, j) * (-1) ** (top - j) * each for j, each in enumerate(sums)))
        sums.append((ratio * i**top * rest + lower) / (top if ratio is ONE else ratio - 1))
    return sums[-1]


def _ratio(atom: Term, i: Term) -> Term | None:
    """r, if the atom is a constant times r^i."""
    if atom.op not in ("exp", "pow") or any(i.name in base.free for base in atom.args[:-1]):
        return None
    slope = canonical(_at(atom.args[-1], i, i + 1) - atom.args[-1])
    return None if i.name in slope.free else make(atom.op, [*atom.args[:-1], slope])
