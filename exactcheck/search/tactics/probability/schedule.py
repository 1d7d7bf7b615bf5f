"""The way into goals with expectations: their definedness, their exact values, and then bounds."""

from contextlib import suppress
from functools import partial

from ....derived import Goal, abstracted, canonical, has_expectation, is_about_integrability, is_elementary, unroll
from ....kernel import (
    COMPARISONS,
    HALF,
    MINUS_ONE,
    ZERO,
    Json,
    Rejected,
    Sort,
    Term,
    bind,
    body_at,
    compare,
    conjoin,
    in_order,
    indicator,
    negate,
    subterms,
    variable,
    variables,
)
from ...core import budget
from ...core.argument import Argument
from ...core.context import Context, GaveUp
from ...core.evidence import unused_name, written
from ..logic import by_alternatives
from .bounds import EXPONENTIAL, POLYNOMIAL, bounds, holds, runs_through_outcomes
from .estimates import Estimate, at_member, by_laws, exactly, outermost, parameter_of, plain_sign, pointwise
from .events import event_of
from .provers import arithmetic, at_a_point, elementary
from .refuting import is_plausible, look_for_failure
from .tails import as_tail

_ROUNDS_AT_LAST = 8
_SOME = variable("_some", Sort.REAL)


def _is_over_law(term: Term) -> bool:
    parts = subterms(term, lambda part: part.height > 0)
    return any(part.op in ("integral", "integrable") and part.args[1].op != "interval" for part in parts)


def over_laws(context: Context, goal: Goal) -> Json | None:
    if not goal.facts or not _is_over_law(fact := goal.facts[-1]):
        return None
    look_for_failure(context, 1)
    try:
        return _proved(context, goal, fact)
    except GaveUp:
        look_for_failure(context, _ROUNDS_AT_LAST)
        raise


def _proved(context: Context, goal: Goal, fact: Term) -> Json | None:
    if proof := context.testing(None).by(goal, {"rule": "integrable"}):
        return proof
    if len(goal.facts) > 1 and (somewhere := goal.facts[-2]).op == "any" and fact.op == "or":
        outcome = {"rule": "witness", "of": written(somewhere, goal), "name": unused_name("w", goal.scope)}
        if proof := context.by(goal, outcome, lambda inner: context.by(inner, {"rule": "combine"})):
            return proof
        with suppress(GaveUp):  # what holds everywhere holds almost surely
            return context.testing(None).prove_from(goal, [*filter(is_elementary, goal.facts[:-2]), somewhere])
    if fact.op == "or":
        return by_alternatives(context.testing(None), goal, fact, list(fact.args))
    if fact.op == "any":
        step = {"rule": "witness", "of": written(fact, goal), "name": unused_name("w", goal.scope)}
        return context.testing(None).by(goal, step)
    if fact.op == "all" and not fact.args[1].free and unroll(fact) is not fact:
        return context.by(goal, {"rule": "rewrite", "terms": {}})
    if fact.op not in COMPARISONS or is_about_integrability(negate(fact)):
        return None
    if threshold := _threshold(fact):
        return _named(Argument(context, goal), threshold)
    exact = (_by_parameter, _exactly)
    methods = (*exact, _together, _by_bounds) if _is_easy(fact) else (_by_level, _by_bounds, _together, *exact)
    for method in methods:
        with suppress(GaveUp, Rejected), budget.share(budget.left() * 0.7):
            if proof := method(context, goal, fact):
                return proof
    if context.search.hints.lemmas or any(map(has_expectation, goal.facts[:-1])):
        return None
    raise GaveUp(f"no bound on `{context.describe(Goal().given(fact))}` was found that is good enough", final=True)


def _threshold(fact: Term) -> Term | None:
    """A root of a logarithm in an event, as in a bound that holds with probability 1 - delta. It is better named."""
    inside = (part for whole in outermost(fact) for part in subterms(whole) if part.free <= fact.free)
    roots = (part for part in inside if part.op == "pow" and part.args[1] is HALF and not part.height and part.free)
    return next((root for root in roots if holds(root, "log")), None)


def _is_easy(fact: Term) -> bool:
    """Whether the exact form is likely to be of use: an equation, or no sum over the outcomes of unknown length."""
    form = by_laws(fact).value
    is_tail = any(part.op == "integral" and holds(part, "if") for part in subterms(form)) and holds(fact, "exp")
    return fact.op == "!=" or not fact.free or not (runs_through_outcomes(form) or holds(form, "prod") or is_tail)


def _concluded(context: Context, goal: Goal, fact: Term, estimate: Estimate) -> Json | None:
    """The estimate is of the amount by which the fact holds. What is left is likelier to fail, and goes first.

    Two cases are set aside: where a parameter of the estimate has a pole, and where it is negative.
    """
    argument, left = Argument(context, goal), negate(compare(fact.op, ZERO, estimate.value))
    for x in _poles(goal, estimate):
        argument = argument.have(compare("<", 0, x), partial(_at_zero, x))
    for sign in (compare("<=", 0, s) for s in estimate.signs):
        if not is_plausible(context, argument.goal, sign):
            crude = next(bounds(context, goal, fact.args[1] - fact.args[0], 1, "range"))
            is_enough = negate(compare(fact.op, ZERO, crude.value))
            if not is_plausible(context, argument.goal.given(negate(sign)), is_enough):
                return None
            argument = argument.have(sign, partial(_by_estimate, is_enough, crude))
    return _by_estimate(left, estimate, context, argument) if is_plausible(context, argument.goal, left) else None


def _by_estimate(left: Term, estimate: Estimate, context: Context, start: Goal | Argument) -> Json:
    argument = Argument(context, start) if isinstance(start, Goal) else start
    return estimate.steps(argument.show(left, at_a_point if left.height else elementary)).closed_by(arithmetic)


def _poles(goal: Goal, estimate: Estimate) -> list[Term]:
    """The variables that may be 0, but no less, and by which a parameter divides."""
    powers = (part for s in estimate.signs for part in subterms(s) if part.op == "pow" and part.args[1] is MINUS_ONE)
    divisors = in_order({each.args[0] for each in powers})
    return [x for x in divisors if x.op == "var" and compare("<=", 0, x) in goal.facts]


def _at_zero(x: Term, context: Context, goal: Goal) -> Json:
    argument = Argument(context, goal).then("rewrite", {"terms": {x: ZERO}}, arithmetic)
    return argument.closed_by(_with_expectation_last)


def _with_expectation_last(context: Context, goal: Goal) -> Json:
    last = [*filter(has_expectation, goal.facts)][-1:]
    return context.prove_from(goal, [*(each for each in goal.facts if each not in last), *last])


def _by_parameter(context: Context, goal: Goal, fact: Term) -> Json | None:
    total = parameter_of((normal := by_laws(fact)).value)
    return _named(normal.steps(Argument(context, goal)), total) if total else None


def _by_level(context: Context, goal: Goal, fact: Term) -> Json | None:
    """An upper tail at a level with roots in it. The best parameter of a bound is a short term in a name for that."""
    if fact.op not in ("<", "<=") or outermost(fact) != [whole := fact.args[1]] or whole.op != "integral":
        return None
    x = at_member(goal, whole)[1]
    if not (tail := (event := event_of(whole, x)) and as_tail(event, x)):
        return None
    (level, statistic), u = tail, variable(unused_name("u", goal.scope), Sort.REAL)
    has_root = any(part.op == "pow" and part.args[1] is HALF and part.free for part in subterms(level))
    if level.op != "add" or not has_root or not is_plausible(context, goal, compare("<", 0, level)):
        return None
    argument = Argument(context, goal).then("define", {"name": u.name, "as": level})
    argument = argument.have(compare("<", 0, u), elementary)
    wider = pointwise(argument.goal, whole, 1, x, indicator(compare("<=", u, statistic)), at_a_point)
    argument = argument.have(compare(fact.op, fact.args[0], wider.value), wider.prove)
    return argument.closed_by(lambda context, rest: context.prove_from(rest, rest.without(fact).facts))


def _named(argument: Argument, term: Term) -> Json:
    """With a variable in the term's place, of which its sign is known if that is plain."""
    argument = argument.have(plain_sign(term, term), elementary)
    argument = argument.then("define", {"name": unused_name("u", argument.goal.scope), "as": term, "replacing": True})
    vectors, (_, *others) = {x.name for x in variables(term) if x.rank}, argument.goal.facts
    if vectors and all(vectors.isdisjoint(fact.free) for fact in others):
        argument = argument.then("keep", {"facts": list(range(2, len(others) + 2))})
    return argument.closed_by(_with_expectation_last)


def _exactly(context: Context, goal: Goal, fact: Term) -> Json | None:
    """In the other facts too, where their expectations have closed forms."""
    found = {part: exactly(context, goal, part) for part in outermost(goal.formula)}
    values = {part: estimate.value for part, estimate in found.items() if estimate}
    if has_expectation(left := abstracted(fact, values)):  # single draws may still be enclosed
        normal = by_laws(fact)
        is_simpler = normal.value is not fact and not holds(normal.value, "draws")
        return normal.steps(Argument(context, goal)).closed_by(elementary) if is_simpler else None
    if len(values) == len(outermost(fact)) and fact.free and not is_plausible(context, goal, negate(left)):
        return None
    argument = Argument(context, goal)
    for part, estimate in found.items():
        argument = estimate.stated(part, 0).steps(argument) if estimate else argument
    return argument.then("rewrite", {"terms": values}, arithmetic).closed_by(elementary)


def _by_bounds(context: Context, goal: Goal, fact: Term) -> Json | None:
    tried = set[Term]()
    known = conjoin(*filter(is_elementary, goal.facts), abstracted(fact, dict.fromkeys(outermost(fact), _SOME)))
    methods = EXPONENTIAL if holds(known, "exp") or holds(known, "log") else POLYNOMIAL
    for method in methods if fact.op in ("<", "<=") else ():
        with suppress(GaveUp, Rejected):
            for estimate in bounds(context, goal, fact.args[1] - fact.args[0], 1, method):
                if estimate.value not in tried and not runs_through_outcomes(estimate.value):
                    tried.add(estimate.value)
                    with suppress(GaveUp, Rejected), budget.share(budget.left() * 0.6):
                        if proof := _concluded(context, goal, fact, estimate):
                            return proof
    return None


def _together(context: Context, goal: Goal, fact: Term) -> Json | None:
    """Several expectations over one law, as one whose body is never positive, or is 0."""
    parts, gap = outermost(fact), fact.args[1] - fact.args[0]
    if len(parts) < 2 or any(part.op != "integral" or part.args[1] is not parts[0].args[1] for part in parts):
        return None
    x = at_member(goal, parts[0])[1]
    whole = bind("integral", x, parts[0].args[1], abstracted(gap, {part: body_at(part, x) for part in parts}))
    apart = by_laws(whole - gap, "linearity")
    if canonical(apart.value) is not ZERO or fact.op == "<=":
        return None
    signed = pointwise(goal, whole, int(fact.op == "<"), x, ZERO, at_a_point)
    return signed.then(apart).prove(context, goal)
