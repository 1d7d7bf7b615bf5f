"""combine: multiples of products of known comparisons add up to a contradiction.

`sum` maps each product, written "C1; C2; ...", to its multiplier. A comparison a <= b, a < b or a == b stands for
b - a, and one that is plainly true, such as 1 > 0, for 1. A multiplier is not negative, unless its product holds an
equation. So no summand is negative, and it is absurd that their sum is a negative number, or 0 if one is positive.

A comparison is known if interval evaluation shows it, or if it follows by unit propagation from the goal's facts and
the meanings of the comparisons' atoms. `about` adds to these: the meanings of terms and equations, and inequalities
that interval evaluation shows. With no `sum`, the propagation must itself end in a contradiction.
"""

from functools import cache, partial

from ...kernel import (
    COMPARISONS,
    FALSE,
    TRUE,
    ZERO,
    Evaluator,
    Polynomial,
    Rejected,
    Term,
    Theorem,
    add,
    assume,
    combination,
    combine,
    compare,
    conjoin,
    conjuncts,
    constant,
    enclose,
    limits,
    mul,
    negate,
    precision,
    require,
    to_term,
    transitive,
)
from ..facts.box import bounding, box
from ..facts.meanings import atoms, explained
from ..facts.propagation import BOUNDS, Consequences, bounds_form
from ..goal import Goal
from ..logic.enclosures import replay_bits
from ..logic.linear import schema, times_zero
from ..logic.rules import (
    Proof,
    absurd,
    by_contradiction,
    forwards,
    part_of,
    reflexive,
    rewritten,
    using,
    with_args,
)
from ..normal.canonical import canonical, plain
from ..scratch import Scratch
from ..step import Step
from ..wording.printer import show

BITS = 128

Summand = tuple[Term, list[Term]]  # a multiplier, and the comparisons of its product


def check(goal: Goal, step: Step) -> list[Goal]:
    summands = [
        (step.read(multiplier), [step.read(text, "formula") for text in product.split(";")])
        for product, multiplier in step.take("sum", dict, {}).items()
    ]
    about = [step.read(text, "number or formula") for text in step.take("about", list, [])]
    if not summands and goal.facts and goal.facts[-1].height and negate(goal.facts[-1]) in goal.hypotheses:
        step.justify = lambda: absurd(assume(goal.facts[-1]))  # it may deny that a vector lies in its domain
        return []
    cited = dict.fromkeys(factor for _, factors in summands for factor in factors if factor is not TRUE)
    require(all(factor.op in ("<", "<=", "==") for factor in cited), "a factor is one comparison, and not by !=")
    known = _Known(goal, about, list(cited))
    try:
        require(summands, "the facts do not contradict each other outright")
        proofs = [known.proof(factor) for factor in cited if factor not in goal.facts]
        total = _total(summands)
        step.justify = lambda: using(_added_up(summands, total), *(proof() for proof in proofs))
    except Rejected:
        outright = known.consequences().contradiction()
        if not outright or (summands and not known.consequences().holds(FALSE)):
            raise
        step.justify = outright
    return []


class _Known(Scratch):
    def __init__(self, goal: Goal, about: list[Term], cited: list[Term]) -> None:
        self.goal, self.evident = goal, evidence_in(goal)
        self.meanings = cache(
            lambda: [explained(term, goal.variables) for term in (*about, *atoms(conjoin(*map(bounds_form, cited))))]
        )
        about = [_with_canonical_sides(term) for term in about]
        self.inequalities = [term for term in about if term.op in BOUNDS]
        self.consequences = cache(self._consequences)

    def _consequences(self) -> Consequences:
        evident = [(term, partial(self.evident.proof, term)) for term in self.inequalities if self.evident(term)]
        return Consequences([*((fact, partial(assume, fact)) for fact in self.goal.facts), *self.meanings(), *evident])

    def proof(self, factor: Term) -> Proof:
        for formula, proof in self.meanings():
            if factor in conjuncts(formula):
                return lambda: part_of(proof(), factor)
        if self.consequences().holds(form := bounds_form(factor)):
            return self.consequences().proof(form, factor)
        if not self.evident(factor):
            raise Rejected(f"`{show(factor)}` is not known")
        return partial(self.evident.proof, factor)


class _Evidence(Scratch):
    """The test of whether interval evaluation shows a comparison, within the bounds on the goal's variables."""

    def __init__(self, goal: Goal) -> None:
        self.box = cache(lambda: box(goal))
        self.evaluator = cache(lambda: Evaluator(self.box()))
        self.proof = cache(self._proof)

    def __call__(self, comparison: Term) -> bool:
        with precision(BITS):
            return self.box().is_empty or self.evaluator()(_with_canonical_sides(comparison)) is True

    def _proof(self, comparison: Term) -> Theorem:
        if self.box().is_empty:
            return by_contradiction(comparison, self.box().prove(FALSE))
        form = with_args(comparison, *map(plain().equality, comparison.args))
        return transitive(form, self.box().prove(form.value))


def evidence_in(goal: Goal) -> _Evidence:
    return _evidence(bounding(goal))


_evidence = limits.remembered(_Evidence)  # the branches of a proof mostly have one box


def _with_canonical_sides(term: Term) -> Term:
    return compare(term.op, *map(canonical, term.args)) if term.op in COMPARISONS else canonical(term)


def _total(summands: list[Summand]) -> Term:
    normal, positive = (
        plain(),
        [_sign(*summand) == "<" and all(x.op != "<=" for x in summand[1]) for summand in summands],
    )
    total = combination((1, normal.product([normal.polynomial(m), *map(_value, factors)])) for m, factors in summands)
    require(not any(total), "the sum is not constant")
    require(total[()] < 0 if total else any(positive), "the sum is no contradiction")
    return to_term(total)


def _value(comparison: Term) -> Polynomial:
    return constant(1) if comparison is TRUE else plain().polynomial(comparison.args[1] - comparison.args[0])


def _sign(multiplier: Term, factors: list[Term]) -> str:
    """How 0 compares with the multiplier, which must not be negative; or == if the product holds an equation."""
    if any(factor.op == "==" for factor in factors):
        return "=="
    with precision(BITS):
        bounds = Evaluator().bounds(multiplier)
    require(bounds.nonnegative, "a multiplier of inequalities may be negative")
    return "<" if bounds.positive else "<="


def _added_up(summands: list[Summand], total: Term) -> Theorem:
    products, signs, zeros = [], [], []
    for multiplier, factors in summands:
        factors = [factor for factor in factors if factor is not TRUE]
        if (op := _sign(multiplier, factors)) == "==":
            (a, b), rest = (equation := next(x for x in factors if x.op == "==")).args, list(factors)
            rest.remove(equation)
            zeros.append(
                times_zero(
                    mul(multiplier, *(x.args[1] - x.args[0] for x in rest)), schema("x == y implies y - x == 0", a, b)
                )
            )
        elif multiplier.op == "number":
            products += [[multiplier, *factors]] if multiplier is not ZERO else []
        else:
            signs.append(enclose(compare(op, ZERO, multiplier), (), replay_bits(BITS)))
            products.append([signs[-1].term, *factors])
    sign = using(combine(products), *signs)
    op, whole = sign.term.op, sign.term.args[1] if sign.term.args else add(*(product[0] for product in products))
    if zeros:
        op = op if sign.term.args else "<" if products else "<="
        padded = rewritten(reflexive(add(whole, *(each.term for each in zeros))), *zeros, reflexive(whole))
        sign, whole = transitive(with_args(compare(op, ZERO, padded.term), padded), sign), padded.term
    return forwards(sign, with_args(sign.term, plain().by_algebra(whole, total)))
