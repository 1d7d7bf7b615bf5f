"""The way into this section. Each limit is settled or named, and then the whole table has a goal without any."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from functools import partial

from ....derived import Goal, decide, elementary_part, is_long_sum, limits_in, region_of, show, tending
from ....kernel import BINDERS, COMPARISONS, FALSE, ZERO, Json, Term, compare, disjoin, flattened, placeholder, subterms
from ...core import budget
from ...core.argument import Argument
from ...core.context import Context, Counterexample, GaveUp, Tactic, name_of
from ...core.evidence import above, unused_name, written
from ..logic import by_alternatives
from ..quantifiers.playing import afresh
from .bases import with_named_base
from .refuting import offer_proved, refute_at_samples, rough_truth
from .slopes import by_slopes
from .squeezing import squeezed
from .steps import is_series, tried, with_facts
from .summing import solved_for, summed
from .tails import bounded

_FEW_BITS, _MANY_BITS = 32, (128, 400)
_MOST_LIMITS, _MOST_SPLITS = 40, 2


class _Series(Enum):
    """What becomes of each series, before bounds are sought on those that are left."""

    NAMED = auto()  # so that two may be compared term by term
    SUMMED = auto()  # if it telescopes
    ESTIMATED = auto()  # if it is closed, and else summed
    CITED = auto()  # summed, also by the library


def eliminate(context: Context, goal: Goal) -> Json | None:
    if not goal.formula.height or not (wholes := _wholes(goal)):
        return None
    if all(whole.op == "sum" for whole in wholes):
        return _by_digits((_FEW_BITS, *_MANY_BITS), context, goal)
    reason = ""
    for route in _routes(goal, wholes):
        try:
            with budget.share(budget.left() * 3 // 4):
                if proof := route(context, goal):
                    return proof
        except GaveUp as obstacle:
            reason = reason or obstacle.args[0]
            if obstacle.final:
                break
    raise GaveUp(reason, final=not any(part.op in ("integral", "integrable") for part in subterms(goal.formula)))


def _wholes(goal: Goal) -> list[Term]:
    parts = subterms(goal.formula, lambda part: part.height > 0 and part.op != "limit")
    return [*limits_in(goal.formula), *filter(is_long_sum, parts)]


def _routes(goal: Goal, wholes: Sequence[Term]) -> Iterator[Tactic]:
    """A known value may hide how a series compares with its partial sums, so only an equation cites one at once."""
    comparisons = [each for each in flattened("or", goal.facts[-1]) if each.op in COMPARISONS and limits_in(each)]
    is_closed, has_series = not goal.variables, any(map(is_series, wholes))
    if is_closed:
        yield partial(_by_digits, (_FEW_BITS,))
    else:
        yield with_named_base
    if has_series and len({frozenset(limits_in(each)) for each in comparisons}) > 1:
        yield _by_parts
    if not comparisons or comparisons[-1].op != "!=":
        if sum(map(is_series, wholes)) > 1:
            yield partial(_symbolically, _Series.NAMED)
        yield partial(_symbolically, _Series.SUMMED)
        if has_series and not is_closed and not all(whole.free for whole in wholes):
            yield partial(_symbolically, _Series.ESTIMATED)
    yield refute_at_samples
    yield partial(_symbolically, _Series.CITED)
    yield partial(_by_digits, _MANY_BITS) if is_closed else _in_cases


def _by_parts(context: Context, goal: Goal) -> Json:
    """Each comparison apart, since its series may need a method of their own."""
    cases = flattened("or", goal.facts[-1])
    undefined = disjoin(*(each for each in cases if each.op not in COMPARISONS))
    parts = [undefined, *(each for each in cases if each.op in COMPARISONS)]
    return by_alternatives(context, goal, goal.facts[-1], [each for each in parts if each is not FALSE])


def _by_digits(precisions: Sequence[int], context: Context, goal: Goal) -> Json | None:
    """They decide a goal with no variable, unless its sides are equal."""
    for bits in precisions:
        if (truth := False if goal.variables else rough_truth(context, goal.formula, bits)) is True:
            offer_proved(context, {})
            raise GaveUp(final=True)
        if truth is False:
            argument: Argument | None = _defined(Argument(context, goal))
            while argument and (wholes := _wholes(argument.goal)):
                argument = _estimated(argument, wholes[0], bits) or tried(argument, "limit", {"of": wholes[0]})
            return argument.closed_by(_finish) if argument else None
    return None


def _estimated(argument: Argument, whole: Term, bits: int) -> Argument | None:
    if whole.free or not (whole.op == "sum" or whole.args[2].height):
        return None
    return tried(argument, "estimate", {"of": whole, "name": unused_name("s", argument.goal.scope), "bits": bits})


def _defined(argument: Argument) -> Argument:
    return tried(argument, "late", {}) or argument


def _symbolically(way: _Series, context: Context, goal: Goal) -> Json | None:
    argument, named = _defined(Argument(context, goal)), list[Term]()
    for _ in range(_MOST_LIMITS):
        if not (wholes := limits_in(argument.goal.formula)):
            return bounded(solved_for(argument, goal), named).closed_by(_finish)
        whole, name = wholes[0], unused_name("s", argument.goal.scope)
        further = _estimated(argument, whole, _FEW_BITS) if way is _Series.ESTIMATED else None
        if not further and not is_series(whole):
            further = tried(argument, "limit", {"of": whole}) or squeezed(argument, whole)
        if not further and way is _Series.CITED:
            further = by_slopes(argument, whole)
        if further:
            argument = further
        elif further := tried(argument, "converges", {"of": whole, "name": name}):
            named.append(letter := further.goal.scope[name])
            closed = None if way is _Series.NAMED else summed(further, whole, letter, way is _Series.CITED)
            argument = closed or further
        elif further := tried(argument, "limit", {"of": whole}):
            argument = further
        elif is_series(whole):
            raise GaveUp(f"no test shows whether `{show(whole)[:200]}` converges")
        else:
            raise GaveUp(f"no law finds the value of `{show(whole)[:200]}`")
    return None


def _in_cases(context: Context, goal: Goal) -> Json | None:
    """A parameter lies below, above or at a value where the limit may jump."""
    pivot = next((pair for pair in _pivots(goal) if _is_undecided(goal, *pair)), None)
    if pivot is None or context.path.count(name_of(eliminate)) > _MOST_SPLITS:
        return None
    x, value = pivot
    step = {"rule": "cases", "first": [written(compare(op, x, value), goal) for op in "<>"]}
    *apart, equal = context.search.driver.apply(goal, step)

    def proof(case: Goal) -> Json:
        known = elementary_part(case.with_facts(*(fact for fact in case.facts if fact is not goal.facts[-1])))
        if (empty := context.by(known, {"rule": "combine"})) is not None:
            return empty
        argument = Argument(context, case)
        argument = (case is equal and tried(argument, "rewrite", {"terms": {x: value}})) or argument
        return with_facts(argument, sorted(argument.goal.facts, key=lambda fact: fact.height)).closed_by(Context.prove)

    return above(step, [*map(proof, (*apart, equal))])


def _pivots(goal: Goal) -> Iterator[tuple[Term, Term]]:
    """Where the claim itself branches, the ends that a domain holds, and 0."""
    names = {name for whole in limits_in(goal.formula) for name in whole.free}
    for part in subterms(goal.facts[-1], lambda part: part.op not in BINDERS):
        sides = part.args[0].args if part.op == "if" else part.args if part.op in ("max", "min") else ()
        if len(sides) == 2 and all(side.op in ("var", "number") for side in sides):
            yield (sides[0], sides[1]) if sides[0].op == "var" else (sides[1], sides[0])
    reals_in_limits = [(x, domain) for x, domain in goal.variables if x.name in names and domain.op == "interval"]
    for x, domain in reals_in_limits:
        yield from ((x, end) for end, is_open in zip(domain.args, domain.data, strict=True) if not is_open)
    yield from ((x, ZERO) for x, _ in reals_in_limits)


def _is_undecided(goal: Goal, x: Term, value: Term) -> bool:
    return x.name in goal.facts[-1].free and not region_of(elementary_part(goal)).sharp_bounds(x - value).nonzero


def _finish(context: Context, goal: Goal) -> Json:
    """Without the facts that name the limits. A point at which what is left fails may refute the claim."""
    if FALSE in goal.facts:
        return {"rule": "evaluate"}
    y = placeholder(goal.formula)
    argument = with_facts(Argument(context, goal), [fact for fact in goal.facts if not tending(fact, y)])
    if not argument.goal.formula.free and decide(argument.goal.formula, ties=False):
        offer_proved(context, {})
        raise GaveUp
    try:
        return argument.closed_by(afresh)
    except Counterexample as found:
        offer_proved(context, found.point)
        raise GaveUp("the bounds that were found on a series do not suffice") from None
