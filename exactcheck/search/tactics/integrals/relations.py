"""Several integrals as one: by additivity, by symmetry, by linearity and by parts."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import permutations

from ....derived import PLAIN, Goal, canonical, normaliser_at
from ....kernel import COMPARISONS, ONE, POSITIVE, ZERO, Json, Term, bind, body_at, compare, reals, substitute, to_term
from ...core.argument import Argument
from ...core.context import Context, GaveUp
from ...shared.polynomials import by_powers_of, grouped
from ..logic import by_alternatives
from .antiderivatives import remainders
from .calculation import smooth_piece, without
from .pieces import Piece
from .setting import ENDLESS, Depends, Setting, Stuck, side
from .steps import alone, as_numbers, key_of, only, opened, pending, taken

_MOST_STEPS = 60


def flattened(argument: Argument, reflecting: bool = False) -> Argument:
    """Each integral runs over a smooth piece that no other's end cuts, and all is known to converge."""
    for _ in range(_MOST_STEPS):
        integrals = [each for each in pending(argument.goal) if each.op == "integral"]
        steps = (_flatter(argument, each, integrals, reflecting) for each in integrals)
        if (longer := next(filter(None, steps), None)) is None:
            break
        argument = longer
    while flags := [each for each in pending(argument.goal) if each.op == "integrable"]:
        argument = without(argument, flags[0])
    return argument


def _flatter(argument: Argument, binder: Term, integrals: list[Term], reflecting: bool) -> Argument | None:
    if isinstance(piece := smooth_piece(argument, binder), Argument):
        return piece
    lo, hi = piece.span.args

    def is_below(left: Term, right: Term) -> bool:
        with suppress(Depends, Stuck):
            return piece.setting.is_below(left, right)
        return False

    ends = [end for each in integrals if each.args[1].op == "interval" for end in each.args[1].args]
    for point in [*ends, *[ZERO] * reflecting]:
        if is_below(lo, point) and is_below(point, hi):
            return taken(argument, "transform", binder, {"at": point})
    if reflecting and is_below(lo, ZERO):
        mirrored = reals(canonical(-hi)) if lo in ENDLESS else reals(canonical(-hi), canonical(-lo))
        return taken(argument, "transform", binder, {"by": -piece.x, "in": mirrored, "falling": True})
    return None


def coefficients(fact: Term) -> dict[Term, Term]:
    """Of the integrals in which the difference of a comparison's sides is linear, in their canonical spelling."""
    if fact.op not in COMPARISONS:
        return {}
    groups = grouped(PLAIN.polynomial(fact.args[1] - fact.args[0]), lambda base, _: base.op == "integral")
    return {key[0][0]: to_term(rest) for key, rest in groups.items() if len(key) == 1 and key[0][1] == 1}


def by_linearity(context: Context, goal: Goal, reflecting: bool = False) -> Json | None:
    """The integrals of the last fact become one, whose body may be 0, have one sign or have an antiderivative."""
    if not reflecting and len(pending(goal)) < 2:
        return None
    argument = flattened(Argument(context, goal), reflecting)
    found = coefficients(argument.goal.facts[-1]) if argument.goal.facts else {}
    setting = Setting(context, goal, goal.formula)
    for u, v in permutations(sorted(found, key=lambda each: found[each].depth), 2):
        if u.args[1] is v.args[1] and setting.at_sight(compare("!=", found[u], 0)):
            merged, whole = _merged(argument, u, v, ratio := canonical(found[v] / found[u]))
            return _solved(merged, u, whole - ratio * v, argument.goal).closed_by(_cancelled)
    return None


def _solved(argument: Argument, integral: Term, value: Term, before: Goal) -> Argument:
    """The facts that were added to a goal give this value, which takes the integral's place."""
    argument = argument.then("rewrite", {"terms": {integral: value}}, as_numbers)
    return only(argument, argument.goal.facts[: len(before.facts)])


def _cancelled(context: Context, goal: Goal) -> Json:
    fact = goal.facts[-1]
    gap = Setting(context, goal, fact).region.term(fact.args[0] - fact.args[1])
    return by_alternatives(context.whole().testing(None), goal, fact, [compare(fact.op, gap, 0)])


def _merged(argument: Argument, u: Term, v: Term, ratio: Term) -> tuple[Argument, Term]:
    """With the fact that the integral of u + ratio·v is that combination of theirs."""
    x, span, first = opened(u, argument.goal)
    fields = {"law": "linearity", "name": x.name, "in": span, "u": body_at(v, x), "v": first, "a": ratio}
    return argument.then("measure", fields, alone), bind("integral", x, span, ratio * body_at(v, x) + first)


def by_parts(context: Context, goal: Goal) -> Json | None:
    """Integration by parts turns one of the goal's integrals into a multiple of another."""
    if len(pending(goal)) < 2:
        return None
    argument = flattened(Argument(context, goal))
    for u, v in permutations(pending(argument.goal)[::-1], 2):
        if canonical(u.args[1]) is canonical(v.args[1]) and key_of(u) != key_of(v):
            piece = Piece(Setting(context, goal, u + v), *opened(u, goal)[:2])
            for ratio in _ratios(piece, body_at(u, piece.x), body_at(v, piece.x)):
                with suppress(GaveUp, Stuck):
                    merged = without(*_merged(argument, u, v, -ratio))
                    return _solved(merged, u, merged.goal.facts[-1].args[0] + ratio * v, argument.goal).closed_by(
                        as_numbers
                    )
    return None


def _ratios(piece: Piece, body: Term, other: Term) -> Iterator[Term]:
    """The variables are taken to be positive here, so that a constant factor cancels."""
    generic = normaliser_at(128, dict.fromkeys((x for x, _ in piece.inside.goal.variables if not x.rank), POSITIVE))
    ratios = (generic.term(rest / other) for rest in remainders(piece, body))
    return (ratio for ratio in ratios if piece.x.name not in ratio.free)


def by_scaling(context: Context, goal: Goal) -> Json | None:
    """A bounded interval becomes (0, 1), where that leaves the parameters in a constant factor."""
    argument = start = flattened(Argument(context, goal))
    for binder in (each for each in pending(start.goal) if each.args[1].free):
        x, span, body = opened(binder, goal)
        if (lo := span.args[0]) in ENDLESS or (hi := span.args[1]) in ENDLESS:
            continue
        unit, point = reals(ZERO, ONE), lo + (hi - lo) * x
        region = Setting(context, goal, binder).inside(x, unit).region
        summands = by_powers_of(region.polynomial(pulled := substitute(body, {x.name: point}) * (hi - lo)), x)
        if all(base.free <= {x.name} for monomial in summands for base, _ in monomial):
            argument = taken(argument, "transform", binder, {"by": point, "in": unit})
            new = bind("integral", x, unit, region.term(pulled))
            argument = taken(argument, "transform", bind("integral", x, unit, pulled), {"as": region.term(pulled)})
            argument = argument.then("expect", {"of": [new], "by": "linearity"}, alone)
    return argument.closed_by(side) if argument is not start else None
