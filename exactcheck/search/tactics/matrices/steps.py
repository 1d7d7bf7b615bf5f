"""The steps of an argument about arrays, which ends in a scalar problem. Whatever fails raises GaveUp."""

from collections.abc import Sequence

from ....derived import Goal, Variable, abstracted, contraction_in, show
from ....kernel import Json, Rejected, Statement, Term, conjoin
from ...core.argument import Argument
from ...core.context import Context, Counterexample, GaveUp, Tactic
from ...core.evidence import unused_name
from ..falsify import by_sampling
from .arrays import Instance, is_root, unknowns_in


def given(argument: Argument) -> tuple[Term, ...]:
    """What side goals may use: all but the denial of the claim."""
    return (argument.start or argument.goal).facts[:-1]


def taken(argument: Argument, rule: str, fields: Json, by_entries: bool = False) -> Argument:
    """One more step, with its side goals proved at once."""

    def prove_side(context: Context, side: Goal) -> Json:
        denial = [fact for fact in side.facts if fact not in argument.goal.facts]
        if by_entries and denial[-1].op == "any":
            named, entry = witnessed(Argument(context, side), denial[-1])
            return finished(named, [*(fact for fact in side.facts if not fact.height), entry])
        return context.prove_from(side, [*given(argument), *denial])

    try:
        return argument.then(rule, fields, prove_side).checked(since=argument)
    except Rejected:
        raise GaveUp from None


def citing(argument: Argument, instance: Instance) -> Argument:
    return citing_at(argument, instance.name, instance.values, by_entries=instance.name.endswith("is monotone"))


def citing_at(
    argument: Argument, name: str, values: Sequence[Term | str], by_entries: bool = False, **more: object
) -> Argument:
    if (lemma := argument.context.search.driver.citable_lemma(name)) is None:
        raise GaveUp
    point = dict(zip(lemma.names, values, strict=True))
    return taken(argument, "lemma", {"name": name, "at": point, "fitted": True, **more}, by_entries)


def witnessed(argument: Argument, fact: Term, over_vectors: bool = False) -> tuple[Argument, Term]:
    """With names for the members of which a fact speaks, and what is left of that fact."""
    while fact.op == "any" and (over_vectors or fact.args[1].op == "range"):
        name = unused_name("v" if fact.args[0].rank else "p", argument.goal.scope)
        argument = taken(argument, "witness", {"of": fact, "name": name})
        fact = argument.goal.facts[-1]
    return argument, fact


def finished(argument: Argument, facts: Sequence[Term]) -> Json:
    """The whole proof, if these facts are absurd as a scalar problem."""
    facts = [*map(contraction_in(argument.goal), facts)]
    argument = taken(argument, "contract", {})
    terms: dict[str, Term] = {}
    for term in unknowns_in(conjoin(*facts), with_roots=True):
        terms[unused_name("r" if is_root(term) else "s", {*argument.goal.scope, *terms})] = term
    argument = taken(argument, "generalize", {"terms": terms})
    letters = {term: argument.goal.scope[name] for name, term in terms.items()}
    return argument.closed_by(lambda context, goal: context.prove_from(goal, [abstracted(f, letters) for f in facts]))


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
