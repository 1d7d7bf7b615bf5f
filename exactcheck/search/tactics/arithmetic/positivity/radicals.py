"""Roots give way to rational bounds, by AM-GM for a root r and a guess q of it. A single root is raised to its power.

The bounds are exact where the guess is right. So each guess is right at the centre. Cauchy-Schwarz and Hölder, as they
are used on such sums, are these bounds with particular guesses.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import lcm

from .....derived import Goal, canonical, unroll
from .....kernel import (
    ONE,
    TRUE,
    ZERO,
    Exponent,
    Json,
    Monomial,
    Point,
    Statement,
    Term,
    add,
    compare,
    fmpq,
    mul,
    negate,
    number,
    substitute,
    to_term,
)
from ....core import budget
from ....core.context import Context, GaveUp
from ....core.evidence import above, written
from ....shared.polynomials import grouped
from ..combine import refutation
from ..proofs import Leaf, Summand
from ..writing import evidence
from .centre import Centre
from .inequality import BY_PROPAGATION, Inequality, citing, inequality_in, moved
from .rational import inner_roots, subdivided
from .symmetry import without_loss

_ROOT = "forall r in [0, inf), p in [0, inf), q in"


@dataclass(frozen=True)
class Root:
    """A product of roots with its coefficient in the gap. Its power `index` is the `radicand`."""

    term: Term
    index: int
    radicand: Term
    coefficient: Term
    sign: int  # of the coefficient

    def bound(self, guess: Term) -> tuple[Term, str, Point]:
        """A bound that makes the gap no greater, with its lemma and point: Newton's step, for r or for 1/r."""
        k, (n, m), (u, v) = self.index, _fraction(self.radicand), _fraction(guess)
        lemma = f"forall r in [0, inf), n in [0, inf), m in (0, inf), u in (0, inf), v in (0, inf) where m*r^{k} == n: "
        if self.sign < 0:
            lemma += f"r <= ({k - 1}*m*u^{k} + n*v^{k})/({k}*m*u^{k - 1}*v)"
        else:
            lemma += f"r >= {k}*n*u*v^{k - 1}/({k - 1}*n*v^{k} + m*u^{k})"
        point = {"r": self.term, "n": n, "m": m, "u": u, "v": v}
        return substitute(Statement(lemma, {}).body.term.args[self.sign < 0], point), lemma, point


def _fraction(term: Term) -> tuple[Term, Term]:
    """A product's numerator and denominator."""
    if term.op == "mul":
        tops, bottoms = zip(*map(_fraction, term.args), strict=True)
        return mul(*tops), mul(*bottoms)
    if term.op == "pow" and term.args[1].is_whole:
        top, bottom = _fraction(term.args[0])[:: 1 if term.args[1].data > 0 else -1]
        return top ** abs(term.args[1].data), bottom ** abs(term.args[1].data)
    return term, ONE


def by_bounds_on_roots(context: Context, goal: Goal) -> Json | None:
    if (inequality := inequality_in(goal)) is None or not inequality.is_algebraic:
        return None
    if not inner_roots(inequality.denial) and all(base.free for each in inequality.gap for base, _ in each):
        return None
    if (centre := Centre(inequality)).sign(to_term(inequality.gap)) < 0:
        return None
    for method in (_distributed, _raised, _guessed):
        with budget.share(0.7 * budget.left()), suppress(GaveUp):
            if proof := method(context, inequality, centre):
                context.check(goal, proof)
                return proof
    return None


def _distributed(context: Context, inequality: Inequality, centre: Centre) -> Json | None:
    """The root of a product of unknowns is the product of their roots, which are unknowns as good as any."""
    pairs = {}
    for root in inner_roots(inequality.denial):
        base, k = root.args
        if len(factors := base.args) > 1 and base.op == "mul" and all(map(partial(_is_plain, inequality), factors)):
            pairs[root] = mul(*(pow(*_power(factor, k.data)) for factor in factors))
    if not pairs or unroll(inequality.denial) is not inequality.denial:
        return None
    gap = moved(inequality.denial.args[0] - inequality.denial.args[1], pairs)
    plainer = inequality.restated(gap)
    proof = _raised(context, plainer, centre) if inner_roots(gap) else without_loss(context, plainer, subdivided)
    if proof is None:
        return None
    equations = [compare("==", *pair) for pair in pairs.items()]
    step = {
        "rule": "rewrite",
        "terms": {written(a, inequality.goal): written(b, inequality.goal) for a, b in pairs.items()},
    }
    return inequality.given(context, equations, lambda _: above(step, [BY_PROPAGATION, proof]))


def _is_plain(inequality: Inequality, factor: Term) -> bool:
    base = _power(factor, fmpq(1))[0]
    return base.op in ("number", "var", "at") and inequality.is_evident(compare("<=", 0, base))


def _guessed(context: Context, inequality: Inequality, centre: Centre) -> Json | None:
    """The guesses are positive, unless every unknown is 0."""
    goal, total = inequality.goal, add(*inequality.unknowns)
    if not inner_roots(inequality.denial) or not all(inequality.is_evident(compare("<=", 0, x)) for x in total.args):
        return None
    if not inequality.is_evident(positive := compare("<", 0, total)) and positive not in goal.facts:
        apart = Inequality(goal.with_facts(*inequality.hypotheses, positive, goal.facts[-1]), inequality.denial)
        proof = _guessed(context, apart, centre)
        origin = proof and refutation(context.testing(None), goal.given(negate(positive)), budget.left())
        return (
            above({"rule": "cases", "first": [written(positive, goal)]}, [proof, origin]) if proof and origin else None
        )
    for scale in _scales(inequality, centre):
        rest, roots = _parts(inequality, centre, scale)
        if not all(root.sign and not inner_roots(root.radicand) for root in roots):
            return None
        for guesses in filter(all, dict.fromkeys(zip(*(_guesses(root, centre) for root in roots), strict=True))):
            with budget.share(budget.left() // 2), suppress(GaveUp):
                if proof := _bounded(context, inequality, scale, rest, dict(zip(roots, guesses, strict=True))):
                    return proof
    return None


def _power(base: Term, k: fmpq) -> tuple[Term, fmpq]:
    """A power of an atom, as one of what is inside its roots and reciprocals."""
    return _power(base.args[0], k * base.args[1].data) if base.op == "pow" else (base, k)


def _radical_parts(inequality: Inequality, only_inner: bool = False) -> dict[Monomial, Term]:

    def is_root(base: Term, k: Exponent) -> bool:
        inside, exponent = _power(base, fmpq(k))
        return exponent.q > 1 and not (only_inner and inside in inequality.unknowns)

    parts = grouped(inequality.gap, is_root)
    return {monomial: to_term(coefficient) for monomial, coefficient in parts.items()}


def _scales(inequality: Inequality, centre: Centre) -> Iterator[Monomial]:
    """What to multiply the gap by: 1, or if every term has a root, one that has a side to itself."""
    parts = _radical_parts(inequality)
    yield ()
    if len(parts) > 1 and all(any(base.free for base, _ in each) for each in parts):
        for sign in (1, -1):
            if len(side := [each for each, c in parts.items() if centre.sign(c) == sign]) == 1:
                yield side[0]
                return


def _parts(
    inequality: Inequality, centre: Centre, scale: Monomial, only_inner: bool = False
) -> tuple[Term, list[Root]]:
    """The scaled gap's terms without roots, and the others. Beside roots of unknowns, those of numbers do not count."""
    rest, roots = ZERO, []
    parts = _radical_parts(inequality, only_inner)
    are_numbers = not any(base.free for monomial in parts for base, _ in monomial)
    for monomial, coefficient in parts.items():
        term, powers = mul(*(base**k for base, k in (*monomial, *scale))), dict[Term, fmpq]()
        for base, k in (_power(base, fmpq(k)) for base, k in (*monomial, *scale)):
            powers[base] = powers.get(base, 0) + k
        index = lcm(*(int(k.q) for k in powers.values()))
        if term.free or (are_numbers and monomial):
            radicand = mul(*(base ** (k * index) for base, k in powers.items()))
            roots.append(Root(term, index, radicand, coefficient, centre.sign(coefficient)))
        else:
            rest += coefficient * term
    return rest, roots


def _guesses(root: Root, centre: Centre) -> Iterator[Term | None]:
    """Times a power of the unknowns' sum: 1, the root's tangent, and what makes the terms or their slopes equal."""
    xs, value = centre.unknowns, centre.at(root.term)
    if root.index == 1 or centre.sign(root.radicand) <= 0:
        yield from [ONE if root.index == 1 else None] * 5
        return
    mean = add(*xs) / (len(xs) * centre.value)

    def elasticities(term: Term) -> list[Term]:
        return [canonical(centre.slope(term, x) * centre.value / centre.at(term)) for x in xs]

    def scaled(shape: Term, degree: Term) -> Term | None:
        return value * shape * mean**degree if degree.is_whole else None

    weights = [each / root.index for each in elasticities(root.radicand)]
    degree, c, slope = add(*weights), root.coefficient, add(*weights)
    if centre.constraint is not None and degree.op == "number":  # along it, any power of the sum is as good
        near = (number(j) for j in sorted(range(-3, 4), key=lambda j: abs(j - slope.data)))
        degree = next(
            (j for j in near if canonical(value / centre.value**j).op == "number"), number(slope.data.round())
        )
    own = canonical(add(*elasticities(c)))
    yield scaled(ONE, degree) or value
    weights = [each + (1 - slope) / len(xs) for each in weights]
    is_positive = all(each.op == "number" and each.data >= 0 for each in weights)
    yield scaled(add(*map(mul, weights, xs)) / centre.value, degree - 1) if is_positive else None
    yield value
    yield scaled(c / centre.at(c), degree - own)
    yield scaled(centre.at(c) / c, degree + own)


def _bounded(
    context: Context, inequality: Inequality, scale: Monomial, rest: Term, guesses: dict[Root, Term]
) -> Json | None:
    goal, bounds = inequality.goal, {root: root.bound(q) for root, q in guesses.items()}
    weaker = inequality.restated(add(rest, *(root.coefficient * bound for root, (bound, *_) in bounds.items())))
    if (proof := without_loss(context, weaker, subdivided)) is None:
        return None
    positive = compare("<", 0, to_term({scale: fmpq(1)}))
    summands = [(ONE, (inequality.denial, positive)), (ONE, (negate(weaker.denial),))]
    for root, (bound, *_) in bounds.items():
        size, sides = canonical(root.sign * root.coefficient), (root.term, bound)[:: -root.sign]
        summands.append((size if size.op == "number" else ONE, (compare("<=", *sides), compare("<=", 0, size))))
    facts = [positive, *(compare("<=", 0, root.sign * root.coefficient) for root in guesses)]

    def combined(_: Inequality) -> Json:
        step = _summed(goal, summands)
        for _bound, lemma, point in bounds.values():
            step = citing(context, goal, lemma, point, step)
        return above({"rule": "cases", "first": [written(weaker.denial, goal)]}, [proof, step])

    return inequality.given(context, facts, combined)


def _raised(context: Context, inequality: Inequality, centre: Centre) -> Json | None:
    """For a gap that is c*r - q or q - c*r, with c not negative."""
    rest, roots = _parts(inequality, centre, (), only_inner=True)
    if len(roots) != 1 or not (root := roots[0]).sign or inner_roots(root.radicand):
        return None
    goal, k, sign = inequality.goal, root.index, root.sign
    c, q = sign * root.coefficient, -sign * rest
    raised = inequality.restated(sign * (c**k * root.radicand - q**k))
    proof = without_loss(context, raised, subdivided)
    if (proof := proof or refutation(context.testing(None), raised.goal, budget.left() // 4)) is None:
        return None
    op = {"<": "<=", "<=": "<"}[inequality.denial.op]
    if sign < 0:
        lemma = f"{_ROOT} [0, inf) where r^{k} == p and p {op} q^{k}: r {op} q"
    else:
        lemma = f"{_ROOT} reals where r^{k} == p and q^{k} {op} p: q {op} r"
    point, holds = {"r": c * root.term, "p": c**k * root.radicand, "q": q}, negate(raised.denial)

    def combined(bare: Inequality) -> Json:
        cited = citing(
            context, bare.goal.with_facts(*bare.hypotheses, holds, bare.denial), lemma, point, BY_PROPAGATION
        )
        return above({"rule": "cases", "first": [written(raised.denial, goal)]}, [proof, cited])

    return inequality.given(context, [], combined)


def _summed(goal: Goal, summands: list[tuple[Term, tuple[Term, ...]]]) -> Json:
    factors = (tuple(each for each in product if each is not TRUE) for _, product in summands)
    return evidence(goal, Leaf(0, tuple(map(Summand, (c for c, _ in summands), factors)), ()))
