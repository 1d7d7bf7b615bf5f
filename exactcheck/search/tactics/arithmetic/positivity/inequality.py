"""A goal as one denied inequality under some hypotheses, apart from the question whether it is defined."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from .....derived import BOUNDS, PLAIN, Goal, evidence_in, unroll
from .....kernel import (
    TRUE,
    Json,
    Point,
    Polynomial,
    Sort,
    Statement,
    Term,
    compare,
    conjuncts,
    disjoin,
    negate,
    rewrite,
    substitute,
    subterms,
)
from ....core.context import Context, Counterexample, GaveUp
from ....core.evidence import above, unused_name, written

BY_PROPAGATION = {"rule": "combine"}
_MOST_UNKNOWNS = 8


@dataclass(frozen=True)
class Inequality:
    goal: Goal  # its last fact is the denial, or that or something undefined
    denial: Term

    @property
    def hypotheses(self) -> tuple[Term, ...]:
        return self.goal.facts[:-1]

    @cached_property
    def gap(self) -> Polynomial:
        """What the claim says is positive, or not negative."""
        return PLAIN.polynomial(self.denial.args[0] - self.denial.args[1])

    @cached_property
    def unknowns(self) -> list[Term]:
        return unknowns_of(unroll(self.denial))

    @cached_property
    def is_evident(self) -> Callable[[Term], bool]:
        test = evidence_in(self.goal)
        return lambda formula: test(formula) if formula.op in BOUNDS else formula is TRUE

    @cached_property
    def is_algebraic(self) -> bool:
        """Whether it is made of arithmetic and roots."""
        parts = subterms(unroll(self.denial), lambda part: part.op != "at")
        return all(part.op in (*BOUNDS, "number", "var", "at", "add", "mul") or _is_power(part) for part in parts)

    @cached_property
    def is_quadratic(self) -> bool:
        """Whether its gap and its equations are. Then the simplex method and sums of squares suit it better."""
        equations = (PLAIN.polynomial(each.args[0] - each.args[1]) for each in self.hypotheses if each.op == "==")
        monomials = [monomial for polynomial in (self.gap, *equations) for monomial in polynomial]
        powers = [[(base, k) for base, k in monomial if base.free] for monomial in monomials]
        are_plain = all(base.op in ("var", "at") and k in (1, 2) for each in powers for base, k in each)
        return are_plain and all(sum(k for _, k in each) <= 2 for each in powers)

    def restated(self, gap: Term) -> "Inequality":
        """With this in the place of its gap, and nothing said of where it is defined."""
        denial = compare(self.denial.op, gap, 0)
        return Inequality(self.goal.with_facts(*self.hypotheses, denial), denial)

    def refuted(self, context: Context, case: Goal, *facts: Term) -> Json | None:
        """A proof for a subgoal that has these facts, from them and the hypotheses alone."""
        with suppress(GaveUp):
            return context.testing(None).prove_from(case, [*self.hypotheses, *facts])
        return None

    def given(
        self, context: Context, facts: Sequence[Term], then: Callable[["Inequality"], Json | None]
    ) -> Json | None:
        """Go on with these consequences of the hypotheses, and the bare denial. They are proved if that succeeds."""
        last = self.goal.facts[-1]
        undefined = [] if last is self.denial else [disjoin(*(each for each in last.args if each is not self.denial))]
        facts = [fact for fact in dict.fromkeys(facts) if fact not in (TRUE, *self.hypotheses)]
        sides = [*undefined, *map(negate, facts)]
        if not sides:
            return then(self)
        step = {"rule": "cases", "first": [written(side, self.goal) for side in sides]}
        cases = context.subgoals(self.goal, step)
        proof = cases and then(replace(self, goal=self.goal.with_facts(*self.hypotheses, *facts, self.denial)))
        if not cases or not proof:
            return None
        proofs = []
        for case, side in zip(cases, sides, strict=False):
            if (found := self.refuted(context, case, side)) is None:
                return None
            proofs.append(found)
        if undefined:
            denied = {"rule": "cases", "first": [written(self.denial, self.goal)]}
            proof = above(denied, [proof, BY_PROPAGATION])
        return above(step, [*proofs, proof])


def citing(context: Context, goal: Goal, text: str, point: Point, proof: Json) -> Json:
    """The proof below an instance of a lemma, which is proved if it is new. Raises GaveUp."""

    def proved() -> tuple[str, Statement]:
        lemma = Statement(text, {})
        try:
            evidence = context.refunded(lambda: context.establish(lemma))
        except Counterexample:
            raise GaveUp from None
        context.record_lemma(name := unused_name("bound", context.search.driver.lemmas), lemma, evidence)
        return name, lemma

    name, lemma = context.cached((citing, text), proved)
    step = {"rule": "lemma", "name": name, "at": {x: written(term, goal) for x, term in point.items()}}
    hypotheses, conditions = goal.facts[:-1], conjuncts(lemma.admits(point))
    broken = [negate(each) for each in conditions if each not in hypotheses]
    proofs = [context.testing(None).prove_part(goal.with_facts(*hypotheses, each)) for each in broken]
    outside = above({"rule": "cases", "first": [written(each, goal) for each in broken]}, [*proofs, BY_PROPAGATION])
    return above(step, [outside if broken else BY_PROPAGATION, proof])


def moved(term: Term, values: dict[Term, Term]) -> Term:
    """With these values for variables or entries."""
    entries = rewrite(term, lambda part: values.get(part, part))
    return substitute(entries, {x.name: value for x, value in values.items() if x.op == "var"})


def unknowns_of(term: Term) -> list[Term]:
    """Its variables and entries."""
    return [part for part in subterms(term, lambda part: part.op != "at") if part.op in ("var", "at")]


def inequality_in(goal: Goal) -> Inequality | None:
    """None unless the denial has two real unknowns or a few more."""
    if not goal.facts:
        return None
    denial = last.args[-1] if (last := goal.facts[-1]).op == "or" else last
    if denial.op not in BOUNDS or unroll(denial).height:
        return None
    inequality = Inequality(goal, denial)
    are_real = all(each.sort == Sort.REAL and len(each.free) == 1 for each in inequality.unknowns)
    return inequality if are_real and 2 <= len(inequality.unknowns) <= _MOST_UNKNOWNS else None


def _is_power(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op == "number" and abs(term.args[1].data.p) <= 30
