"""A proof that is written from the top down, and ends in a scalar problem."""

from collections.abc import Sequence

from ....derived import abstracted, contraction_in, show
from ....kernel import Goal, Json, Statement, Term, Variable, conjoin
from ...core.context import Context, Counterexample, GaveUp, Tactic
from ...core.evidence import above, unused_name, written
from ..falsify import by_sampling
from .arrays import Instance, is_root, unknowns_in


class Script:
    """Steps in a row, each for the last subgoal of the one before. Whatever fails raises GaveUp."""

    def __init__(self, context: Context, goal: Goal) -> None:
        self.context, self.goal = context.testing(None), goal
        self.given = goal.facts[:-1]  # what side goals may use: all but the denial of the claim
        self.steps: list[tuple[Json, list[Json]]] = []

    def take(self, step: Json, by_entries: bool = False) -> None:
        if (subgoals := self.context.subgoals(self.goal, step)) is None:
            raise GaveUp
        self.steps.append((step, [self._side(side, by_entries) for side in subgoals[:-1]]))
        self.goal = subgoals[-1]

    def _side(self, side: Goal, by_entries: bool) -> Json:
        denial = [fact for fact in side.facts if fact not in self.goal.facts]
        if by_entries and denial[-1].op == "any":
            script = Script(self.context, side)
            entry = script.witnesses(denial[-1])
            return script.finished([*(fact for fact in side.facts if not fact.height), entry])
        return self.context.prove_from(side, [*self.given, *denial])

    def cite(self, instance: Instance) -> None:
        texts = [written(value, self.goal) for value in instance.values]
        self.cite_at(instance.name, texts, by_entries=instance.name.endswith("is monotone"))

    def cite_at(self, name: str, texts: Sequence[str], by_entries: bool = False, **more: object) -> None:
        if (lemma := self.context.search.driver.citable_lemma(name)) is None:
            raise GaveUp
        point = dict(zip(lemma.names, texts, strict=True))
        self.take({"rule": "lemma", "name": name, "at": point, "fitted": True, **more}, by_entries)

    def witnesses(self, fact: Term, over_vectors: bool = False) -> Term:
        """What is left of a fact, once the members of which it speaks have names."""
        while fact.op == "any" and (over_vectors or fact.args[1].op == "range"):
            name = unused_name("v" if fact.args[0].rank else "p", self.goal.scope)
            self.take({"rule": "witness", "of": written(fact, self.goal), "name": name})
            fact = self.goal.facts[-1]
        return fact

    def finished(self, facts: Sequence[Term]) -> Json:
        """The whole proof, if these facts are absurd as a scalar problem."""
        facts = [*map(contraction_in(self.goal), facts)]
        self.take({"rule": "contract"})
        terms: dict[str, Term] = {}
        for term in unknowns_in(conjoin(*facts), with_roots=True):
            terms[unused_name("r" if is_root(term) else "s", {*self.goal.scope, *terms})] = term
        self.take({"rule": "generalize", "terms": {name: written(term, self.goal) for name, term in terms.items()}})
        letters = {term: self.goal.scope[name] for name, term in terms.items()}
        return self.above(self.context.prove_from(self.goal, [abstracted(fact, letters) for fact in facts]))

    def above(self, proof: Json) -> Json:
        for step, sides in reversed(self.steps):
            proof = above(step, [*sides, proof])
        return proof


def general_lemma(
    context: Context,
    stem: str,
    variables: Sequence[Variable],
    where: Sequence[Term],
    body: Term,
    tactic: Tactic | None = None,
) -> str:
    """Prove a lemma, and give its name. Raises GaveUp."""
    binders = ", ".join(f"{term.name} in {show(domain)}" for term, domain in variables)
    lemma = Statement(f"forall {binders} where {show(conjoin(*where))}: {show(body)}", context.search.claim.scope)
    context.cached((by_sampling, lemma), lambda: True)  # the claim itself has been sampled
    try:
        evidence = context.establish(lemma, tactic)
    except Counterexample:
        raise GaveUp from None
    context.record_lemma(name := unused_name(stem, context.search.driver.lemmas), lemma, evidence)
    return name
