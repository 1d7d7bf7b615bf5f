"""The usual rules of natural deduction, derived from the kernel's."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import count

from ...kernel import (
    BINDERS,
    FALSE,
    TRUE,
    Sort,
    Term,
    Theorem,
    assume,
    bind,
    body_at,
    compare,
    congruence,
    conjoin,
    conjuncts,
    cut,
    deny,
    equation,
    equivalent,
    floor,
    identity,
    implies,
    induction,
    instance,
    instantiate,
    limits,
    negate,
    obtain,
    symmetric,
    transitive,
    variable,
)

Proof = Callable[[], Theorem]  # a theorem that is made only if it is needed


class Once:
    """A proof that is made at most once."""

    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self.theorem: Theorem | None = None

    def __call__(self) -> Theorem:
        self.theorem = self.theorem or self.proof()
        return self.theorem


@limits.remembered
def _numbers() -> Iterator[int]:
    return count()


def local(sort: Sort = Sort.REAL, sizes: Sequence[Term] = ()) -> Term:
    """A variable for use inside one proof. No text can name it.

    Unlike a bound name, its own does not start with _, so that a substitution need not rename binders to avoid it.
    """
    return variable(f"%{next(_numbers())}", sort, sizes)


# Equality


@limits.remembered
def reflexive(term: Term) -> Theorem:
    return congruence(term, ())


def chain(*theorems: Theorem) -> Theorem:
    """a ≡ b, b ≡ c, ... give a ≡ z. The middle terms may differ in how their arithmetic is written."""
    return reduce(_linked, theorems)


def _linked(first: Theorem, second: Theorem) -> Theorem:
    if first.value is not second.term:
        first = transitive(first, identity(first.value, second.term, ()))
    return first if second.term is second.value else second if first.term is first.value else transitive(first, second)


def rewritten(theorem: Theorem, *equalities: Theorem) -> Theorem:
    """a ≡ b gives a ≡ c, where c is b with these equalities put in."""
    return chain(theorem, congruence(theorem.value, equalities))


def with_args(term: Term, *equalities: Theorem) -> Theorem:
    """The term with other args. Those that no equality speaks of stay as they are, all the way down."""
    changed = {each.term: each for each in equalities if each.term is not each.value}
    kept = (arg for arg in term.args[term.op in BINDERS :] if arg.args and arg not in changed)
    return congruence(term, [*changed.values(), *map(reflexive, kept)] if changed else ())


def forwards(fact: Theorem, equality: Theorem) -> Theorem:
    """F and F ≡ G give G."""
    return fact if equality.term is equality.value else transitive(symmetric(equality), fact)


def put_in(fact: Theorem, *equalities: Theorem) -> Theorem:
    return forwards(fact, congruence(fact.term, equalities))


def as_formula(equality: Theorem) -> Theorem:
    """a ≡ b gives the formula a == b."""
    return with_args(compare("==", equality.term, equality.value), equality)


def as_equality(left: Term, right: Term, fact: Theorem | None = None) -> Theorem:
    """left ≡ right, from the formula left == right, which is assumed unless it is given."""
    return reflexive(left) if left is right else equation(fact or assume(compare("==", left, right)))


# Formulas


def using(theorem: Theorem, *facts: Theorem) -> Theorem:
    """The theorem without the hypotheses that these facts give. A fact that it does not need leaves no trace."""
    needed = [fact for fact in facts if not theorem.hypotheses.isdisjoint(conjuncts(fact.term))]
    return cut(theorem, needed) if needed else theorem


def part_of(fact: Theorem, formula: Term) -> Theorem:
    """A conjunct of a fact, or several."""
    return fact if formula is fact.term else cut(assume(formula), [fact])


def falsity(denial: Theorem) -> Theorem:
    """¬F gives F ≡ false."""
    return congruence(negate(denial.term), [denial])


def absurd(fact: Theorem, denial: Theorem | None = None) -> Theorem:
    """F and ¬F give false. ¬F is assumed unless it is given."""
    return fact if fact.term is FALSE else forwards(fact, falsity(denial or assume(negate(fact.term))))


def by_contradiction(formula: Term, contradiction: Theorem) -> Theorem:
    return deny(negate(formula), contradiction)


def by_cases(formula: Term, if_true: Theorem, if_false: Theorem) -> Theorem:
    """What two theorems both say, if one assumes the formula and the other its negation."""
    if if_true.is_absurd and if_false.is_absurd:
        return using(if_false, deny(formula, if_true))
    either = if_false if if_true.is_absurd else if_true
    if either.value is not TRUE and either.term.sort == Sort.BOOL:
        first = by_cases(formula, *(transitive(each, assume(each.value)) for each in (if_true, if_false)))
        return equivalent(
            first, by_cases(formula, *(forwards(assume(each.term), each) for each in (if_true, if_false)))
        )
    if either.value is not TRUE:
        both = (each if each.is_absurd else as_formula(each) for each in (if_true, if_false))
        return as_equality(either.term, either.value, by_cases(formula, *both))
    return by_contradiction(either.term, by_cases(formula, absurd(if_true), absurd(if_false)))


def by_alternatives(fact: Theorem, alternatives: Iterable[tuple[Term, Theorem]]) -> Theorem:
    """A disjunction is absurd if each of its alternatives is."""
    return put_in(fact, *(falsity(deny(formula, contradiction)) for formula, contradiction in alternatives))


def implication(premise: Term, theorem: Theorem) -> Theorem:
    formula = implies(premise, theorem.term)
    if formula is TRUE or premise is TRUE:
        return reflexive(TRUE) if formula is TRUE else theorem
    return by_contradiction(formula, absurd(theorem))


def detach(fact: Theorem, premise: Term, conclusion: Term) -> Theorem:
    """Modus ponens, with the premise as a hypothesis."""
    if fact.term is conclusion:
        return fact
    if premise is FALSE or premise is conclusion or conclusion is TRUE:
        return by_contradiction(conclusion, assume(FALSE)) if premise is FALSE else assume(conclusion)
    return put_in(fact, falsity(assume(premise)), reflexive(conclusion))


def same_parts(formula: Term, other: Term) -> Theorem:
    """Two conjunctions, or two disjunctions, that differ only in order and nesting are equivalent."""
    if formula is other:
        return reflexive(formula)
    if "or" in (formula.op, other.op) and formula.op != "and":
        return congruence(formula, [equivalent(assume(negate(formula)), assume(negate(other)))])
    return equivalent(assume(formula), assume(other))


# Quantifiers


def generalised(x: Term, domain: Term, theorem: Theorem) -> Theorem:
    """all(F for x in D), from a theorem that assumes no more of x than that it lies in D."""
    claim = bind("all", x, domain, theorem.term)
    return reflexive(TRUE) if claim is TRUE else by_contradiction(claim, obtain(negate(claim), x.name, absurd(theorem)))


def witnessed(claim: Term, value: Term) -> Theorem:
    """any(F(i) for i in D), with the hypotheses that the value lies in D and meets F."""
    if value.sort <= claim.args[0].sort:
        return by_contradiction(claim, absurd(instance(negate(claim), value)))
    theorem, rounding = witnessed(claim, floor(value)), as_equality(floor(value), value)
    unrounded = [congruence(each, [rounding]) for each in theorem.hypotheses]
    return cut(theorem, [transitive(each, assume(each.value)) for each in unrounded])


def inductively(claim: Term, m: Term, base: Theorem, step: Theorem) -> Theorem:
    """all(F for m in a..b), from F at a, which may assume a <= b, and F at m + 1, which may assume a <= m < b and F."""
    (lo, hi), indices = claim.args[1].args, claim.args[1]
    steps = generalised(m, indices, implication(conjoin(compare("<", m, hi), body_at(claim, m)), step))
    return using(induction(claim), implication(compare("<=", lo, hi), base), steps)


def at_values(theorem: Theorem, variables: Sequence[Term], values: Sequence[Term]) -> Theorem:
    return instantiate(theorem, variables, values) if variables else theorem
