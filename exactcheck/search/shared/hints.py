"""What a claim offers: its witnesses as terms, and its lemmas as proved statements."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from ...derived import Goal
from ...kernel import InputError, LimitExceeded, Scope, Statement, Term, read_term
from ..core import budget
from ..core.context import Context, GaveUp


@dataclass
class Lemmas:
    proved: list[tuple[str, Statement]] = field(default_factory=list)  # by name
    failures: list[str] = field(default_factory=list)
    begun: bool = False


def offered_lemmas(context: Context) -> Lemmas:
    """They are proved in order at the first call, each with a budget of its own. Each sees those before it."""
    lemmas = context.cached(Lemmas, Lemmas)

    def add(name: str, text: str) -> None:
        try:
            lemmas.proved.append((name, context.add_lemma(name, text)))
        except (GaveUp, LimitExceeded) as obstacle:
            lemmas.failures.append(f"{name} is not proved: {obstacle}")

    if not lemmas.begun:
        lemmas.proved += ((name, context.search.driver.lemmas[name]) for name in context.search.hints.offered)
    texts, lemmas.begun = () if lemmas.begun else context.search.hints.lemmas, True
    for place, text in enumerate(texts, 1):
        context.refunded(partial(add, f"lemma {place}", text), int(budget.STEPS * context.search.effort))
    return lemmas


def offered_terms(context: Context, goal: Goal) -> dict[str, Term]:
    """The witnesses, which read `name = term`, as far as they speak of this goal's variables."""
    scope: Scope = {**context.search.claim.scope, **context.fixed, **goal.scope}
    offered = {}
    for name, _, text in (witness.partition("=") for witness in context.search.hints.witnesses):
        with suppress(InputError):
            offered[name.strip()] = read_term(text, scope, "number or vector or matrix").term
    return offered
