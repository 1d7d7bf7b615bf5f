"""Goals with simpler facts: by one more fact, or with other terms in place of some."""

from collections.abc import Mapping, Sequence
from functools import partial

from ...kernel import (
    FALSE,
    TRUE,
    ZERO,
    Sort,
    Term,
    Theorem,
    assume,
    compare,
    congruence,
    conjoin,
    conjuncts,
    negate,
    substitute,
    transitive,
)
from ..goal import Goal, Variable
from ..logic.conversions import Conversion, Reasons, Rewrite
from ..logic.linear import schema
from ..logic.rules import as_equality, chain, falsity, forwards, using
from ..normal.canonical import canonical, plain, unroll, unroll_proof


def assuming(goal: Goal, formula: Term, reasons: Reasons | None = None) -> Goal:
    """The goal with one more fact, and the others simplified by it and by what then follows at once.

    Each round keeps the facts that it simplifies by, so that the goal's points stay the same.
    """
    facts, fresh = goal.facts, tuple(conjuncts(formula))
    while fresh and FALSE not in fresh:
        simplify = _by_facts(fresh)
        simpler, old = conjuncts(conjoin(*map(simplify, facts))), set(facts)
        for fact in facts if reasons else ():
            if simplify(fact) is not fact:
                reasons.add(simplify(fact), partial(_converted, simplify, fact))  # type: ignore[union-attr]
        facts, fresh = (*(f for f in simpler if f in old), *fresh), tuple(f for f in simpler if f not in old)
    return goal.with_facts(*facts, *fresh)


def _converted(conversion: Conversion, fact: Term) -> Theorem:
    return forwards(assume(fact), conversion.proof(fact))


def _by_facts(facts: tuple[Term, ...]) -> Conversion:
    """Put in the truth values that are known, and resolve each abs, and min or max of two, whose branch is known."""
    known = {canonical(fact): (fact, True) for fact in facts} | {
        canonical(negate(fact)): (fact, False) for fact in facts
    }

    def truth(formula: Term) -> Theorem:
        fact, is_true = known[canonical(formula)]
        same = plain().equal(formula, fact if is_true else negate(fact))
        return transitive(same, assume(fact) if is_true else falsity(assume(fact)))

    def branch(text: str, a: Term, b: Term, result: Term, *args: Term) -> Rewrite | None:
        """The result, if a is known to be at most b."""
        for op in ("<=", "<", "=="):
            if known.get(canonical(order := compare(op, a, b)), (None, False))[1]:
                return result, lambda: using(schema(text.replace("?", op), *args), truth(order))  # noqa: B023
        return None

    def step(term: Term) -> Rewrite | None:
        if term.op == "abs":
            (x,) = term.args
            return branch("0 ? x implies abs(x) == x", ZERO, x, x, x) or branch(
                "x ? 0 implies abs(x) == -x", x, ZERO, -x, x
            )
        if term.op in ("min", "max") and len(term.args) == 2:
            (x, y), (first, second) = term.args, ("y", "x") if term.op == "max" else ("x", "y")
            ordered = branch(f"x ? y implies {term.op}(x, y) == {first}", x, y, y if term.op == "max" else x, x, y)
            return ordered or branch(
                f"y ? x implies {term.op}(x, y) == {second}", y, x, x if term.op == "max" else y, x, y
            )
        if term.sort == Sort.BOOL and canonical(term) in known:
            return TRUE if known[canonical(term)][1] else FALSE, lambda: truth(term)
        return None

    return Conversion(step)


def replacing(
    goal: Goal, terms: Mapping[Term, Term], reasons: Reasons | None = None, *, unrolling: bool = False
) -> Goal:
    """The goal with other terms in place of these, however its facts spell them. The reasons assume them equal.

    Domains stay as they are, since the point does.
    With `unrolling`, the comprehensions whose size is then known are written out, and searched in turn.
    """
    table, ops = {canonical(old): old for old in terms}, {old.op for old in terms}
    values = {old: new for old, new in terms.items() if old.op == "var"}

    def step(term: Term) -> Rewrite | None:
        if term.op not in ops or (old := table.get(canonical(term))) is None:
            return None
        return terms[old], lambda: chain(plain().equal(term, old), as_equality(old, terms[old]))

    def proof(fact: Term) -> Theorem:
        theorem = congruence(fact, [as_equality(*pair) for pair in values.items() if pair[0].name in fact.free])
        for stage in (replace.proof, unroll_proof, replace.proof) if unrolling else (replace.proof,):
            theorem = chain(theorem, stage(theorem.value))
        return forwards(assume(fact), theorem)

    replace, facts = Conversion(step), []
    for fact in goal.facts:
        changed = replace(substitute(fact, {old.name: new for old, new in values.items()}))
        facts.append(replace(unroll(changed)) if unrolling else changed)
        if reasons and facts[-1] is not fact:
            reasons.add(facts[-1], partial(proof, fact))
    return goal.with_facts(*facts)


def changed(facts: Sequence[Term], equalities: Sequence[Theorem], reasons: Reasons) -> list[Term]:
    """The facts with these equalities put in, wherever their left sides stand just as they are written."""
    changes = [congruence(fact, equalities) for fact in facts]
    for change in changes:
        reasons.add(change.value, partial(forwards, assume(change.term), change))
    return [change.value for change in changes]


def fixing(goal: Goal, values: Mapping[str, Term]) -> Goal:
    """The goal at these values of some of its variables."""
    left = (each for each in goal.variables if each.term.name not in values)
    variables = tuple(Variable(substitute(term, values), substitute(domain, values)) for term, domain in left)
    names = tuple((name, substitute(term, values)) for name, term in goal.names)
    return Goal(variables, (), names).given(*(substitute(fact, values) for fact in goal.facts))
