"""Case splits that leave smooth inequalities: on alternatives, on kinks, and between the facts that fail."""

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from ...derived import Goal, gives_sign, pruned
from ...kernel import ZERO, Json, Term, compare, negate, number, substitute, subterms
from .boxes import cover
from .constants import closed_forms
from .inequality import variables_of
from .periods import by_residues
from .samples import boundary, roundest_between, sign_at, sign_on, truth_at
from .view import View

if TYPE_CHECKING:
    from .solver import Solver


def of_logic(solver: "Solver", goal: Goal, views: list[View], depth: int) -> Json | None:
    """For a goal in which no one fact is false throughout."""
    facts = pruned(goal).facts
    if views and any(truth_at(goal.formula, sample) for sample in views[0].samples):
        return None
    if fact := next((fact for fact in facts if fact.op in ("or", "if")), None):
        return solver.split(goal, _with_sign(solver, goal, _first_comparison(fact)), depth)
    if formula := side_of_gap(facts):
        return solver.split(goal, formula, depth)
    if len(views) < 2:
        return None
    if proof := by_residues(solver, views[0], depth) or at_kink(solver, views[0], depth):
        return proof
    if len(variables_of(goal)) > 1 and not solver.round:
        return None
    return (
        cover(solver, goal, 64)
        or _between_facts(solver, goal, views, depth)
        or (cover(solver, goal, 2000) if depth > 1 and solver.round else None)
    )


def _with_sign(solver: "Solver", goal: Goal, formula: Term) -> Term:
    """For d == 0, where d is a denominator, d <= 0 or d >= 0: its sign will be of more use than that it is not 0."""
    if formula.op != "==" or formula.args[1] is not ZERO or not gives_sign(compare("<=", *formula.args)):
        return formula
    sign = View(goal.given(formula), formula, solver.remainders).sign_of(formula.args[0])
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


def at_singular_end(solver: "Solver", view: View, depth: int) -> Json | None:
    """A function such as sqrt(x) is smooth only inside its interval. Then a closed end is a case of its own."""
    for x in view.main if depth else ():
        bases = view.singular_where_zero(x)
        barely = [each for each in (*bases, *[view.slack] * view.strict) if _is_barely_signed(view, each)]
        for end in (end for end in view.ends(x) if not end.open):
            at_end = [view.normal.term(substitute(base, {x.name: end.at})) for base in bases]
            if ZERO in at_end or (end.at is ZERO and any(x.name in each.free for each in barely)):
                return solver.split(view.whole, compare(">=" if end.upper else "<=", x, end.at), depth)
    return None


def _is_barely_signed(view: View, term: Term) -> bool:
    bounds = view.region.bounds(term)
    return (bounds.nonnegative or bounds.nonpositive) and not bounds.nonzero


def between_ends(solver: "Solver", view: View, depth: int) -> Json | None:
    """Split where one of a variable's bounds takes over from another."""
    for ends in (ends for x in view.main if view.line is None and depth for ends in view.all_ends(x)):
        for first, second in combinations(ends, 2):
            if sign_on(first.at - second.at, view.samples) is None:
                return solver.split(view.whole, compare("<=", first.at, second.at), depth)
    return None


def _first_comparison(formula: Term) -> Term:
    return _first_comparison(formula.args[0]) if formula.op in ("or", "and", "if") else formula


def _between_facts(solver: "Solver", goal: Goal, views: list[View], depth: int) -> Json | None:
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
            return solver.split(goal, compare("<=", x, number(at)), depth)
    exact = next(closed_forms(edge, goal.formula), None)
    if exact is None or any(end.at is exact for ends in view.all_ends(x) for end in ends):
        return None
    if solver.owns(view):
        solver.prover.offer({x.name: exact})
    return solver.split(goal, compare("<" if view.strict else "<=", x, exact), depth)


def at_kink(solver: "Solver", view: View, depth: int) -> Json | None:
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
            if formula not in view.whole.facts and formula.negation not in view.whole.facts:
                return solver.split(view.whole, formula, depth)
    return None
