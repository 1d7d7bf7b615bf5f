"""Case splits that leave smooth inequalities: on alternatives, on kinks, and between the facts that fail."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations

from ....derived import Goal, gives_sign, pruned, region_of
from ....kernel import MINUS_ONE, ZERO, Json, Term, compare, fmpq, negate, number, substitute, subterms
from ...core import budget
from ...core.context import Context, committed
from ...core.evidence import above, written
from ...shared.counterexamples import offer
from ...shared.numeric import boundary, rounded, roundest_between, sign_at, sign_on, truth_at, value_at
from ...shared.sampling import ladder
from ..arithmetic.combine import refutation
from .boxes import cover, enclosed
from .constants import closed_forms
from .inequality import Space, is_bound, is_rational, is_scalar, variables_of
from .periods import by_residues
from .view import View, is_own, likeliest_view, remainders_in, views_of

_FAR = 10**5


def of_logic(context: Context, goal: Goal) -> Json | None:
    """For a goal in which no one fact is shown to be false throughout."""
    facts, views = pruned(goal).facts, [] if likeliest_view(context, goal) else list(views_of(context, goal))
    if views and any(truth_at(goal.formula, sample) for sample in views[0].samples):
        return None
    if fact := next((fact for fact in facts if fact.op in ("or", "if")), None):
        return context.split(goal, _with_sign(context, goal, _first_comparison(fact)))
    if formula := side_of_gap(facts):
        return context.split(goal, formula)
    if len(views) < 2:
        return None
    if proof := by_residues(context, views[0]) or at_kink(context, views[0]):
        return proof
    if len(variables_of(goal)) > 1 and not context.round:
        return None
    return (
        cover(context, goal, 64)
        or _between_facts(context, goal, views)
        or (cover(context, goal, 2000) if context.depth > 1 and context.round else None)
    )


def beside_point(context: Context, goal: Goal) -> Json | None:
    """A variable that differs from a term lies on one side of it. So does one whose size no box can hold."""
    main = max(goal.facts, key=lambda fact: fact.depth, default=None)
    orders = (fact.args for fact in goal.facts if fact.op in ("<", "<=") and fact is not main)
    sizes = (side for small, large in orders for side in ((small, large) if large.free else ()))
    sides = (compare("<=", size.args[0], 0) for size in sizes if size.op == "abs" and size.args[0].op == "var")
    formula = side_of_gap(goal.facts, simple=True) or next(sides, None)
    return None if formula is None else committed(context.split(goal, formula))


def beyond_facts(context: Context, goal: Goal) -> Json | None:
    """Give the box the bound that a fact such as x^2 < 6 sets on its one variable."""
    for fact in (
        each for each in goal.facts[:-1] if len(each.free) == 1 and each.op in ("<", "<=") and not is_bound(each)
    ):
        for x in (x for x in variables_of(goal) if x.name in fact.free):
            span = region_of(goal).bounds(x)
            for side in (side for side, end in ((1, span.hi), (-1, span.lo)) if not end.finite):
                points = [at for at in ladder(span, False)[::side] if abs(at) < _FAR]
                last = max((place for place, at in enumerate(points) if truth_at(fact, {x: at})), default=len(points))
                if last + 1 < len(points):
                    _, edge = boundary(partial(_holds, fact, x), points[last], points[last + 1], 20)
                    beyond = compare(">" if side > 0 else "<", x, rounded(edge, 4, up=side > 0))
                    if enclosed(context, Goal(goal.variables, (fact, beyond))):
                        return committed(context.split(goal, beyond))
    return None


def _holds(fact: Term, x: Term, at: fmpq) -> bool:
    return bool(truth_at(fact, {x: at}))


def _with_sign(context: Context, goal: Goal, formula: Term) -> Term:
    """For d == 0, where d is a denominator, d <= 0 or d >= 0: its sign will be of more use than that it is not 0."""
    if formula.op != "==" or formula.args[1] is not ZERO or not gives_sign(compare("<=", *formula.args)):
        return formula
    sign = View(goal.given(formula), formula, remainders_in(context, goal)).sign_of(formula.args[0])
    return compare("<=" if sign > 0 else ">=", *formula.args) if sign else formula


def side_of_gap(facts: Sequence[Term], simple: bool = False) -> Term | None:
    """a < b or b < a, for a fact a != b whose side is not yet known. With `simple`, a is a variable."""
    for a, b in (fact.args for fact in facts if fact.op == "!=" and (fact.args[0].op == "var" or not simple)):
        sides = [compare("<", a, b), compare("<", b, a)]
        if not any(side in facts for side in sides) and (
            open_ := [side for side in sides if negate(side) not in facts]
        ):
            return open_[0]
    return None


def at_singular_end(context: Context, view: View) -> Json | None:
    """A function such as sqrt(x) is smooth only inside its interval. Then a closed end is a case of its own."""
    for x in view.main if context.depth else ():
        bases = view.singular_where_zero(x)
        barely = [each for each in (*bases, *[view.slack] * view.strict) if _is_barely_signed(view, each)]
        for end in (end for end in view.ends(x) if not end.open):
            at_end = [view.normal.term(substitute(base, {x.name: end.at})) for base in bases]
            if ZERO in at_end or (end.at is ZERO and any(x.name in each.free for each in barely)):
                return context.split(view.whole, compare(">=" if end.upper else "<=", x, end.at))
    return None


def _is_barely_signed(view: View, term: Term) -> bool:
    bounds = view.region.bounds(term)
    return (bounds.nonnegative or bounds.nonpositive) and not bounds.nonzero


def by_floor(context: Context, goal: Goal) -> Json | None:
    """The floor of a transcendental term that seems to have one value: show that it has."""
    last = goal.facts[-1] if goal.facts and all(map(is_scalar, goal.facts)) else ZERO
    for part in (part for part in subterms(last) if part.op == "floor" and part.free and not is_rational(part.args[0])):
        samples = Space(rest := goal.without(last)).scattered(variables_of(goal), 20)
        values = {value_at(part, sample, 0).single for sample in samples} - {None}
        if len(values) == 1 and len(samples) > 2:
            value, inner = number(values.pop()), part.args[0]
            step = {
                "rule": "cases",
                "first": [
                    written(each, goal) for each in (compare("<", inner, value), compare(">=", inner, value + 1))
                ],
            }
            *outside, inside = context.search.driver.apply(goal, step)
            proofs = [context.testing(None).prove_from(case, [*rest.facts, case.facts[-1]]) for case in outside]
            fixing = {"rule": "substitute", "term": written(part, goal), "as": written(value, goal)}
            *equal, fixed = context.search.driver.apply(inside, fixing)
            sides = [
                refutation(context.testing(None), side, budget.left() // 4) or context.prove(side) for side in equal
            ]
            return above(step, [*proofs, above(fixing, [*sides, context.prove(fixed)])])
    return None


def at_denominator(context: Context, view: View) -> Json | None:
    """A denominator that seems to have one sign, such as cos(x) up to pi/2, is first shown to have it."""
    for base in (part.args[0] for part in subterms(view.slack) if part.op == "pow" and part.args[1] is MINUS_ONE):
        if base.free and not view.region.bounds(base).nonzero and (sign := view.sign_of(base)):
            wrong = compare("<=" if sign > 0 else ">=", base, 0)
            if gives_sign(wrong) and not {wrong, negate(wrong)} & {*view.whole.facts}:
                step = {"rule": "cases", "first": [view.text(wrong)]}
                apart, signed = context.search.driver.apply(view.whole, step)
                proofs = [context.prove_from(apart, [*view.goal.facts, apart.facts[-1]]), context.attempt(signed)]
                return above(step, [*filter(None, proofs)]) if all(proofs) else None
    return None


def between_ends(context: Context, view: View) -> Json | None:
    """Split where one of a variable's bounds takes over from another."""
    for ends in (ends for x in view.main if view.line is None and context.depth for ends in view.all_ends(x)):
        for first, second in combinations(ends, 2):
            if sign_on(first.at - second.at, view.samples) is None:
                return context.split(view.whole, compare("<=", first.at, second.at))
    return None


def _first_comparison(formula: Term) -> Term:
    return _first_comparison(formula.args[0]) if formula.op in ("or", "and", "if") else formula


def _between_facts(context: Context, goal: Goal, views: list[View]) -> Json | None:
    """Cut the line where the fact that is false at its start stops being so."""
    x = views[0].line
    on_line = [view for view in views if view.variables == [x] and -1 in view.signs and view.signs[0] >= 0]
    if x is None or not on_line:
        return None
    view = max(on_line, key=lambda view: view.samples[view.signs.index(-1)][x])
    turn = view.signs.index(-1)
    good, bad = view.samples[turn - 1][x], view.samples[turn][x]
    edge, _ = boundary(lambda at: sign_at(view.written, {x: at}) >= 0, good, bad, 100)
    for share in (2, 2**4, 2**8, 2**16, 2**32):
        at = roundest_between(edge - (edge - good) / share, edge - (edge - good) / share / 2)
        if good < at < edge and any(
            other is not view and other.variables == [x] and sign_at(other.written, {x: at}) > 0 for other in views
        ):
            return context.split(goal, compare("<=", x, number(at)))
    exact = next(closed_forms(edge, goal.formula), None)
    if exact is None or any(end.at is exact for ends in view.all_ends(x) for end in ends):
        return None
    if is_own(context, view):
        offer(context, {x.name: exact})
    return context.split(goal, compare("<" if view.strict else "<=", x, exact))


def at_kink(context: Context, view: View) -> Json | None:
    """Split where the innermost abs, min, max or conditional changes branch."""
    kinks = [
        part
        for part in subterms(view.written)
        if part.op in ("abs", "min", "max", "if") and part.free and part.sort <= 1
    ]
    for kink in sorted(kinks, key=lambda kink: kink.depth):
        if any(part.op == kink.op for part in subterms(view.normal.term(kink))):
            sides = (ZERO, *kink.args) if kink.op == "abs" else kink.args[:2]
            formula = _first_comparison(kink.args[0]) if kink.op == "if" else compare("<=", *sides)
            if formula not in view.whole.facts and negate(formula) not in view.whole.facts:
                return context.split(view.whole, formula)
    return None
