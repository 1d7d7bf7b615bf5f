"""Counterexamples at small sizes. A point is found by a form that can be evaluated, and counts once it is proved."""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from itertools import chain, islice

from ....derived import (
    METHODS,
    Expectations,
    Goal,
    abstracted,
    decide,
    domain_goal,
    has_expectation,
    is_about_integrability,
    unroll,
)
from ....kernel import (
    Point,
    Rejected,
    Sort,
    Statement,
    Term,
    Value,
    compare,
    conjoin,
    conjuncts,
    implies,
    negate,
    reals,
    rewrite,
    substitute,
    subterms,
    variable,
)
from ...core import budget
from ...core.context import Context, Counterexample, GaveUp
from ...core.evidence import unused_name
from ...shared.falsifier import Falsifier
from ...shared.points import simple_points
from ...shared.shrinking import shrunk
from .estimates import by_laws, exactly, outermost, parameter_of, plain_sign

_STEPS, _DRAWS, _MOST_POINTS, _MOST_TRIED = 400_000, 40, 30, 2


def _with_body(statement: Statement, body: Term) -> Statement:
    other = copy(statement)
    other.body = Value(body)
    return other


def _failures(statement: Statement, rounds: int) -> Iterator[Point]:
    falsifier = Falsifier(statement)
    drawn = (point for _ in range(rounds * bool(statement.binders)) for point in falsifier.failures(_DRAWS))
    for point in chain(islice(simple_points(statement), _MOST_POINTS), drawn):
        if decide(statement.fails_at(point), most_bits=256):
            yield point


def is_plausible(context: Context, goal: Goal, formula: Term) -> bool:
    """Whether a few points of the claim's scope all meet the formula. A poor bound is so passed over."""
    statement = context.search.claim.parsed
    equations = (fact.args for fact in goal.facts if fact.op == "==" and fact.args[0].op == "var")
    formula = substitute(formula, {x.name: value for x, value in equations if x.name not in statement.names})
    case = conjoin(*(fact for fact in goal.facts if not fact.height and fact.free <= set(statement.names)))
    formula = implies(case, formula)
    with budget.share(_STEPS // 3):
        return (
            not formula.free <= set(statement.names) or next(_failures(_with_body(statement, formula), 1), None) is None
        )
    return True


def look_for_failure(context: Context, rounds: int) -> None:
    """Raises Counterexample. Where no form serves at every size, small sizes are taken one by one, and then points."""
    if (target := context.target) is None or (look_for_failure, target, rounds) in context.search.memo:
        return
    context.search.memo[look_for_failure, target, rounds] = True
    chances = (part for part in conjuncts(target.body.defined) if part.op == "<" and not is_about_integrability(part))
    claim = conjoin(*chances, target.body.term)
    with budget.share(_STEPS * rounds), suppress(Rejected):
        form = claim
        with budget.share(_STEPS * rounds * 0.7):
            form = _evaluable(context, domain_goal(target).given(target.where.term), claim)
        _sample(context, target, form, rounds)
        for sizes in islice(_small_sizes(target), rounds // 2 + 1) if has_expectation(form) else ():
            case = conjoin(*(compare("==", x, size) for x, size in sizes.items()))
            there = unroll(substitute(claim, {x.name: size for x, size in sizes.items()}))
            with budget.share(_STEPS * rounds // 4), suppress(Rejected):
                there = _evaluable(context, domain_goal(target).given(target.where.term, case), there)
                _sample(context, target, implies(case, there), rounds)
        admitted = (
            point
            for point in islice(simple_points(target), _MOST_POINTS)
            if len(point) == len(target.binders) and decide(target.admits(point), most_bits=256)
        )
        for point in islice(admitted, _MOST_TRIED * rounds) if has_expectation(form) and target.binders else ():
            if decide(_evaluable(context, Goal(), unroll(substitute(claim, point))), most_bits=256) is False:
                _confirm(context, target, point)


def _small_sizes(target: Statement) -> Iterator[dict[Term, Term]]:
    """Values for the variables that say how many draws there are, if there are other variables to sample."""
    counts = [part.args[1] for part in subterms(target.body.term) if part.op == "draws"]
    variables = [binder.term for binder in target.binders]
    if 0 < len(sizes := [x for x in variables if any(x.name in n.free for n in counts)]) < len(variables):
        points = (point for point in islice(simple_points(target), _MOST_POINTS) if len(point) == len(variables))
        for values in dict.fromkeys(tuple(point[x.name] for x in sizes) for point in points):
            yield dict(zip(sizes, values, strict=True))


def _sample(context: Context, target: Statement, form: Term, rounds: int) -> None:
    statement = _with_body(target, form)
    for point in islice(_failures(statement, rounds), 1) if not has_expectation(form) else ():
        _confirm(context, target, shrunk(point, lambda at: decide(statement.fails_at(at), most_bits=256)))


def _confirm(context: Context, target: Statement, point: Point) -> None:
    with suppress(GaveUp):
        context.testing(None).prove_part(Goal().given(negate(target.fails_at(point))))
        raise Counterexample(point)


def _evaluable(context: Context, goal: Goal, formula: Term) -> Term:
    """With closed forms where there are some, and else sums over all outcomes."""
    if total := parameter_of(normal := by_laws(formula).value):
        u = variable(unused_name("u", goal.scope), Sort.REAL)
        scalars = Goal(tuple(x for x in goal.variables if not x.term.rank)).declare(u, reals())
        scalars = scalars.given(*(fact for fact in goal.facts if not fact.height), plain_sign(total, u))
        general = rewrite(normal, lambda part: u if part is total else part)
        return substitute(_evaluable(context, scalars, general), {u.name: total})
    values = {part: found.value for part in outermost(formula) if (found := exactly(context, goal, part))}
    return Expectations(METHODS["counting"])(abstracted(formula, values)).value
