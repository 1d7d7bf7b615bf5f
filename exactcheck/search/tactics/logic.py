"""Case splits that a goal's form calls for."""

from collections.abc import Sequence
from itertools import combinations
from math import prod

from ...derived import PLAIN, Goal, canonical, possible_values, quantifiers_in, unroll
from ...kernel import (
    BINDERS,
    COMPARISONS,
    FALSE,
    Json,
    Sort,
    Term,
    compare,
    conjoin,
    dimensions,
    domains,
    negate,
    read_term,
    subterms,
)
from ..core.context import Context, GaveUp
from ..core.evidence import above, written
from .arithmetic.combine import is_algebraic, refutation
from .arithmetic.problem import balanced

_DEEPEST = 40
_MOST_VALUES, _MOST_PARTS = 5000, 200
_STEPS = 300_000


def settle_widths(context: Context, goal: Goal) -> Json | None:
    """A matrix is defined only if its width is not negative. Settle that once, where it stands within quantifiers."""
    infinite = (each for fact in goal.facts for each in quantifiers_in(fact) if not domains.is_finite(each.args[1]))
    parts = dict.fromkeys(subterms(conjoin(*infinite)))
    for width in dict.fromkeys(dimensions(x)[1] for x in parts if x.op == "var" and x.rank == 2):
        test = compare("<=", 0, width)
        if parts.keys().isdisjoint((test, negate(test))) or not width.free or not width.free <= goal.scope.keys():
            continue
        step, plainly = {"rule": "cases", "on": written(test, goal)}, {"rule": "combine"}
        usual, negative = context.search.driver.apply(goal, step)
        if excluded := context.by(negative, plainly):
            last = [fact for fact in goal.facts[-1:] if fact in usual.facts]  # the denied claim keeps its place
            facts = [*(fact for fact in usual.facts if fact not in last), *last]
            return above(step, [context.by(usual, plainly) or context.prove_from(usual, facts), excluded])
    return None


def split_conjunction(context: Context, goal: Goal) -> Json | None:
    """Prove apart the parts of a conjunction, the links of a chain, or the members of a small `all`.

    The goal denies the claim, so they are the alternatives of its last fact. `combine` splits for itself.
    """
    if not goal.facts or not goal.variables or (fact := goal.facts[-1]).op not in ("or", "any") or is_algebraic(goal):
        return None
    undefined = negate(context.target.body.defined) if context.target else FALSE
    parts = _alternatives(fact, undefined)
    if fact.op == "or" and len([part for part in parts if part is not undefined]) < 2 and fact.args[-1] in parts:
        return None
    return by_alternatives(context, goal, fact, parts) if parts != [fact] and len(parts) <= _MOST_PARTS else None


def _alternatives(formula: Term, whole: Term) -> list[Term]:
    if formula is whole:
        return [formula]
    if formula.op == "or":
        return list(dict.fromkeys(part for arg in formula.args for part in _alternatives(arg, whole)))
    if formula.op == "any" and (written_out := PLAIN.written_out(formula)) is not formula:
        return _alternatives(written_out, whole)
    return [formula]


def simplify(context: Context, goal: Goal) -> Json | None:
    """Put a comparison in its normal form, if a variable or a comprehension then cancels."""
    for fact in (fact for fact in goal.facts[-1:] if fact.op in COMPARISONS and fact.free):
        gap = canonical(fact.args[0] - fact.args[1])
        if gap.op == "number":
            return context.by(goal, {"rule": "combine"})
        if gap.free < fact.free or gap.height < unroll(fact).height:
            return by_alternatives(context, goal, fact, [balanced(compare(fact.op, gap, 0))])
    return None


def merge_mirrored(context: Context, goal: Goal) -> Json | None:
    """abs(-u) gives way to abs(u), where both occur. The normal form keeps them apart."""
    parts = subterms(conjoin(*goal.facts[-1:]), lambda part: part.op not in BINDERS)
    sizes = {canonical(part.args[0]): part for part in parts if part.op == "abs" and part.free}
    pairs = [(a, b) for u, a in sizes.items() if (b := sizes.get(canonical(-u))) and a.key < b.key]
    if not pairs or is_algebraic(goal):
        return None
    return context.by(goal, {"rule": "rewrite", "terms": {written(a, goal): written(b, goal) for a, b in pairs}})


def open_sizes(context: Context, goal: Goal) -> Json | None:
    """A hypothesis abs(x) <= c gives way to two bounds, which intervals can hold. `combine` opens it for itself."""
    for fact in (fact for fact in goal.facts[:-1] if fact.op in ("<", "<=") and fact.args[0].op == "abs"):
        (x,), bound = fact.args[0].args, fact.args[1]
        if x.op == "var" and x.name not in bound.free and not goal.formula.height and not is_algebraic(goal):
            bounds = [compare(fact.op, -bound, x), compare(fact.op, x, bound)]
            step = {"rule": "cases", "first": [written(negate(each), goal) for each in bounds]}
            *outside, inside = context.search.driver.apply(goal, step)
            proofs = [context.testing(None).prove_from(case, [fact, case.facts[-1]]) for case in outside]
            return above(step, [*proofs, context.prove_from(inside, [*bounds, *goal.without(fact).facts])])
    return None


def by_alternatives(context: Context, goal: Goal, fact: Term, parts: Sequence[Term]) -> Json:
    """For a fact that plainly implies one of the parts: each part in its place. Raises GaveUp."""
    texts = [written(part, goal) for part in parts]
    step, others = {"rule": "cases", "first": texts}, goal.without(fact).facts
    *cases, none = context.search.driver.apply(goal, step)
    last = context.by(none, {"rule": "combine"}) or refutation(context.testing(None), none, _STEPS)
    if last is None:
        raise GaveUp
    read = (read_term(text, {**context.search.driver.recursions, **goal.scope}, "formula").term for text in texts)
    proofs = []
    for case, part in zip(cases, read, strict=True):
        proofs.append(context.prove_from(case, [*others, part]))
        others = (*others, *filter(_bounds_a_variable, [negate(part)]))  # a later link may need that region
    return above(step, [*proofs, last])


def _bounds_a_variable(fact: Term) -> bool:
    """By other variables."""
    sides = (fact.args, fact.args[::-1]) if fact.op in ("<", "<=") and not fact.height else ()
    return any(x.op == "var" and other.free and x.name not in other.free for x, other in sides)


def split_disjunction(context: Context, goal: Goal) -> Json | None:
    """Take the first fact that is a disjunction or a conditional, one branch at a time."""
    fact = next((fact for fact in goal.facts if fact.op in ("or", "if")), None)
    if fact is None or len(context.path) > _DEEPEST:
        return None
    return _in_cases(context, goal, {"rule": "cases", "on": written(fact.args[0], goal)})


def shared_count(context: Context, goal: Goal) -> Json | None:
    """Where vectors matter only through a few integer sums, such as their weights, go through the values of one."""
    vectors = {term.name for term, _ in goal.variables if term.rank}
    if not vectors:
        return None
    counts: dict[Term, range] = {}
    for fact in goal.facts:
        if fact.op == "==" and fact.args[1].op == "number" and _is_count(fact.args[0], goal):
            continue  # one that an earlier step has fixed
        for term in subterms(fact, lambda term: not _is_count(term, goal)):
            if _is_count(term, goal) and (values := possible_values(goal, term)) is not None:
                counts[term] = values
            elif _is_count(term, goal) or (term.op == "var" and term.name in vectors):
                return None
    are_related = any(not a.free.isdisjoint(b.free) for a, b in combinations(counts, 2))
    if not counts or are_related or prod(values.stop - values.start for values in counts.values()) > _MOST_VALUES:
        return None
    return _in_cases(context, goal, {"rule": "cases", "value": written(next(iter(counts)), goal)})


def _in_cases(context: Context, goal: Goal, step: Json) -> Json | None:
    cases = context.computed(goal, step)
    return None if cases is None else above(step, [context.prove_part(case) for case in cases])


def _is_count(term: Term, goal: Goal) -> bool:
    """Whether this is an integer sum of fixed length over nothing but vectors, with no sum of that kind inside."""
    if term.op != "sum" or term.sort != Sort.INT or not term.free or term.args[1].free:
        return False
    if not term.free <= {variable.name for variable, _ in goal.variables if variable.rank}:
        return False
    return not any(part.op in BINDERS and _is_count(part, goal) for part in subterms(term.args[2]))
