"""An unknown that helps: which links hold, how near the samples came to a failure, and what to try next."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..derived import MOST_BITS, Driver, Goal, domain_goal, is_elementary, main_goal, show, text_of
from ..kernel import (
    FALSE,
    INFINITY,
    MINUS_INFINITY,
    Json,
    LimitExceeded,
    Rejected,
    Statement,
    Term,
    arb,
    limits,
    negate,
)
from .core import budget
from .core.context import Context, Counterexample, GaveUp
from .shared.counterexamples import offer
from .shared.falsifier import Falsifier, falsifier_of
from .shared.hints import Lemmas
from .shared.rewording import links, reworded
from .tactics.falsify import sample
from .tactics.lemmas import as_instance
from .tactics.logic import by_alternatives
from .tactics.quantifiers.prefix import is_nested, is_testable
from .tactics.sums.occurrences import size_variables

_FOR_LINKS = 1_200_000  # steps, beyond what the memo gives
_MOST_LINKS = 50
_FOR_QUANTIFIERS = 'give a witness with --witness "NAME = TERM", or put one into the claim to see what stays open'
_FOR_ANALYSIS = "fix the sizes and parameters to check single cases, or write the steps as a chain a <= b <= c"
_TIGHT = 1e-6  # a slack


class Part(NamedTuple):
    statement: str  # one link, as it is written
    verdict: str


@dataclass(frozen=True)
class Unknown:
    reason: str
    parts: tuple[Part, ...] = ()
    samples: int = 0  # points in the claim's scope at which it did not fail
    least_slack: str | None = None  # of the first open link, and where
    next_step: str | None = None

    def diagnosis(self) -> Json:
        """All but the reason, as plain data."""
        fields = {**vars(self), "parts": [part._asdict() for part in self.parts]}
        return {name: value for name, value in fields.items() if name != "reason" and value is not None}


def by_links(context: Context, statement: Statement) -> Json | None:
    """Prove each link as a lemma. If all hold, the evidence of the whole. May raise Counterexample."""
    if not 1 < len(texts := links(statement.body_tree)) <= _MOST_LINKS:
        return None
    names = [f"link {place}" for place in range(1, len(texts) + 1)]
    with limits.budget(int(_FOR_LINKS * context.search.effort)):
        for name, text in zip(names, texts, strict=True):
            link = Statement(reworded(statement, text), statement.definitions)
            with suppress(GaveUp, Rejected), budget.share(budget.left() // 2):
                context.record_lemma(name, link, context.refunded(partial(_link, context, statement, link)))
        if context.search.driver.lemmas.keys() >= set(names):
            with suppress(GaveUp, LimitExceeded):
                return context.establish(statement, lambda inner, goal: as_instance(inner, goal, names, {}))
    return None


def _link(context: Context, whole: Statement, link: Statement) -> Json:
    """Its failure is taken apart from its being undefined, as the search for the whole did, so that the memo helps."""

    def apart(inner: Context, goal: Goal) -> Json | None:
        parts = [negate(link.body.defined), negate(link.body.term)]
        return (
            by_alternatives(inner, goal, goal.facts[-1], parts)
            if FALSE not in parts and goal.variables
            else inner.prove(goal)
        )

    try:
        return context.establish(link, apart)
    except Counterexample as found:
        offer(context.testing(whole), found.point, MOST_BITS)
        raise GaveUp from None


def diagnosed(context: Context, reason: str) -> Unknown:
    statement = context.search.claim.parsed
    texts = links(statement.body_tree) if statement.kind != "eventually" else [text_of(statement.body_tree)]
    if context.search.hints.outline:
        return Unknown(reason, (), next_step="mend that line of the proof, or put further lines before it")
    if len(texts) == 1 and is_nested(context) and not is_testable(statement.body.holds):  # no sample speaks of it
        return Unknown(reason, (Part(texts[0], "unknown"),), next_step=_FOR_QUANTIFIERS)
    proved = _checked_lemmas(context) if len(texts) > 1 else set()
    parts = tuple(Part(text, "proved" if f"link {i}" in proved else "unknown") for i, text in enumerate(texts, 1))
    falsifier, least = _of_open_link(context, statement, parts), None
    if falsifier.least:
        at = ", ".join(f"{name} = {_brief(value)}" for name, value in falsifier.least[1].items())
        least = f"{falsifier.least[0]:.3g} at {at if len(at) <= 200 else at[:200] + '...'}"
    return Unknown(
        reason, parts, len(falsifier_of(context, statement).tried), least, _next_step(context, parts, falsifier)
    )


def _of_open_link(context: Context, statement: Statement, parts: Sequence[Part]) -> Falsifier:
    """The slack of a link that is proved is of no interest."""
    text = next((part.statement for part in parts if part.verdict != "proved"), None)
    if len(parts) > 1 and text is not None:
        statement = Statement(reworded(statement, text), statement.definitions)
        with suppress(Counterexample):  # where an earlier link guards it
            sample(context, statement, _FOR_LINKS // 6, rounds=4)
    return falsifier_of(context, statement)


def _brief(value: Term) -> str:
    if value.op == "list":
        return f"[{', '.join(map(_brief, value.args))}]"
    return text if len(text := show(value)) <= 8 or value.op != "number" else f"≈{float(arb(value.data)):.6g}"


def _checked_lemmas(context: Context) -> set[str]:
    """The names of those that the kernel accepts from their evidence."""
    driver = Driver(context.search.claim.scope)
    for lemma in context.search.lemmas:
        with suppress(Rejected, LimitExceeded), limits.budget():
            driver.add_lemma(lemma, context.search.claim.scope)
    return set(driver.lemmas)


def _next_step(context: Context, parts: Sequence[Part], falsifier: Falsifier) -> str:
    statement, effort = context.search.claim.parsed, f"--effort {10 * context.search.effort:g}"
    still_open = [part.statement for part in parts if part.verdict != "proved"]
    if context.cached(Lemmas, Lemmas).failures:
        return "mend or drop the lemma that is not proved"
    if 0 < len(still_open) < len(parts):
        return f"check `{still_open[0]}` alone, with a further step between its sides or with {effort}"
    if statement.binders and not is_elementary(statement.body.term) and not context.search.is_cut_short:
        return _FOR_ANALYSIS
    if statement.kind == "forall" and not falsifier.tried and is_elementary(statement.body.term):
        return 'no sample met the domains and the where: if you suspect a point, give it with --witness "NAME = VALUE"'
    if context.search.is_cut_short:
        return f"the search was cut short by its budget: try {effort}"
    if sizes := size_variables(main_goal(statement)):
        return f"give the inequality for one term as a --lemma, or fix {sizes[0]} to check single sizes"
    if falsifier.least and falsifier.least[0] < _TIGHT:
        return "it is tight where the slack is least: check it apart from that point, or give a --lemma for near it"
    if wide := [x for x, domain in domain_goal(statement).variables if {INFINITY, MINUS_INFINITY} & set(domain.args)]:
        return f"split the range of {wide[0]} into a bounded part and a tail, to see which stays open"
    return "write a further step between the two sides, as a chain a <= b <= c, to see which link stays open"
