"""Tactics that make a goal more general, and so simpler: fewer kinds of term, fewer variables, no particular size."""

import re
from contextlib import suppress
from functools import partial

from ...derived import PLAIN, Goal, box, canonical, main_goal, text_of, unroll
from ...kernel import (
    BINDERS,
    TRUE,
    Evaluator,
    InputError,
    Json,
    Sort,
    Term,
    domains,
    entries_of,
    free_names,
    precision,
    reals,
    subterms,
)
from ..core.context import Context, GaveUp
from ..core.evidence import above, unused_name, written
from ..shared.polynomials import solve_linear
from .analysis.changes import span_text
from .analysis.inequality import is_scalar
from .arithmetic.combine import is_algebraic
from .lemmas import as_instance
from .logic import by_alternatives
from .sums.lemmas import is_transcendental

_MOST_SCALARS = 12


def eliminate_defined(context: Context, goal: Goal) -> Json | None:
    """Put a real variable's value in its place, where an equation gives it. `combine` solves for itself."""
    for fact in (fact for fact in goal.facts if fact.op == "==" and fact.free):
        gap = PLAIN.polynomial(fact.args[0] - fact.args[1])
        scalars = [x for x, _ in reversed(goal.variables) if x.sort == Sort.REAL and not x.rank]
        for x in sorted(scalars, key=lambda x: x not in fact.args):
            if (line := solve_linear(gap, x)) and line[0].op == "number" and not is_algebraic(goal):
                alone = [side for side in fact.args if x in fact.args and x.name not in side.free]
                value = next(iter(alone), canonical(-line[1] / line[0]))
                return context.by(
                    goal,
                    {"rule": "substitute", "term": x.name, "as": written(value, goal)},
                    partial(_without_trivia, context),
                )
    return None


def _without_trivia(context: Context, goal: Goal) -> Json:
    return context.prove_from(goal, [fact for fact in goal.facts if canonical(fact) is not TRUE])


def to_scalars(context: Context, goal: Goal) -> Json | None:
    """Put a variable with the same bounds for each entry and each sum, and leave aside the facts with quantifiers."""
    if not goal.facts or is_scalar(fact := goal.facts[-1]) or not is_transcendental(unroll(fact)):
        return None
    if unroll(fact) is not fact:
        return by_alternatives(context, goal, fact, [unroll(fact)])
    parts = subterms(fact, lambda part: part.op not in ("at", *BINDERS))
    terms = [part for part in parts if part.op in ("at", *BINDERS)]
    if len(terms) > _MOST_SCALARS or any(term.rank or term.sort > Sort.REAL for term in terms):
        return None
    with suppress(GaveUp):  # its reason would speak of variables that the claim does not have
        return _named(context.testing(None), goal, list({canonical(term): term for term in terms}.values()))
    return None


def _named(context: Context, goal: Goal, terms: list[Term]) -> Json | None:
    if not terms:
        return context.prove_from(goal, [*filter(is_scalar, goal.facts)])
    name, text = unused_name("t", goal.scope), written(terms[0], goal)
    step = {"rule": "substitute", "new": name, "is": text, "in": _range_of(terms[0], goal), "term": text, "as": name}
    if (subgoals := context.subgoals(goal, step)) is None:
        return None
    bounded = [context.prove(each) for each in subgoals[:-1]]
    proof = _named(context, subgoals[-1], terms[1:])
    return proof and above(step, [*bounded, proof])


def _range_of(term: Term, goal: Goal) -> str:
    """An entry's domain, or else the term's interval bounds."""
    array, indices = term, 0
    while array.op == "at":
        array, indices = array.args[0], indices + 1
    domain = dict(goal.variables).get(array)
    for _ in range(indices):
        domain = domain and entries_of(domain)
    if domain is not None and domain.op == "interval" and domain is not reals():
        return written(domain, goal)
    with precision(128):
        return span_text(Evaluator(box(goal)).bounds(term))


def to_every_size(context: Context, goal: Goal) -> Json | None:
    """Prove a statement about vectors of one fixed size as a lemma for every size, which is often easier."""
    return _for_every_size(context, goal, 1)


def of_norms(context: Context, goal: Goal) -> Json | None:
    """The same at once, and for each size, where there are norms: written out, they are roots in many variables."""
    names = free_names(context.target.tree) - context.search.claim.scope.keys() if context.target else set()
    return _for_every_size(context, goal, 4) if names & {"norm", "frobenius", "opnorm"} else None


def _for_every_size(context: Context, goal: Goal, most: int) -> Json | None:
    """Each numeral gives way to a variable in the sizes and the ranges, or else wherever it is no exponent."""
    if (statement := context.target) is None or len(context.path) > 1 or goal != main_goal(statement):
        return None
    sizes = dict.fromkeys(size for binder in statement.binders for size in domains.shape(binder.domain.term)[1])
    point: dict[str, Term] = {}
    for size in (size for size in list(sizes)[:most] if size.is_whole and size.data >= 2):
        point[unused_name("n", {*re.findall(r"\w+", statement.text), *statement.definitions, *point})] = size
    if not point:
        return None
    binders = text_of(statement.tree.children[0])
    rest = everywhere = statement.text.removeprefix(f"forall {binders}")
    for n, size in point.items():
        numeral = rf"{size.data}(?![\w.])"
        binders = re.sub(rf"(\^|\.\.|\^\(|\^\(\w+, ){numeral}", rf"\g<1>{n}", binders)
        binders = re.sub(rf"(\^\(\w+, ){numeral}", rf"\g<1>{n}", binders)
        rest = re.sub(rf"(\.\.|\beye\(){numeral}", rf"\g<1>{n}", rest)
        everywhere = re.sub(rf"(?<![\w^])(?<![^.]\.){numeral}", n, everywhere)
    for text in dict.fromkeys([rest, everywhere]):
        with suppress(GaveUp, InputError):
            context.add_lemma(
                name := unused_name("every size", context.search.driver.lemmas),
                f"forall {''.join(f'{n} in 1..inf, ' for n in point)}{binders}{text}",
            )
            return as_instance(context, goal, [name], point)
    return None
