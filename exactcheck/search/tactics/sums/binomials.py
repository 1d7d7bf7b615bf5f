"""Sums along a row of Pascal's triangle: the binomial theorem, its first two moments, and bounds on a row's start."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice

from ....derived import PLAIN, Goal, canonical, library
from ....kernel import (
    ONE,
    ZERO,
    E,
    Json,
    Point,
    Sort,
    Term,
    add,
    bind,
    body_at,
    call,
    compare,
    conjoin,
    integers,
    substitute,
    subterms,
    to_term,
    variable,
)
from ...core.argument import Argument
from ...core.context import Context, GaveUp
from ...shared.polynomials import by_powers_of, solve_linear
from .direct import directly
from .families import Family
from .lemmas import put, unknowns
from .numbers import at_few_sizes, attempted, by_logic, concluding, denial_of, from_premises, plainly

_MOST_COEFFICIENTS = 6
_K = variable("_k", Sort.INT)


def of_rows(context: Context, goal: Goal) -> Json | None:
    denial, argument = denial_of(context, goal), Argument(context, goal)
    totals = [leaf for leaf in unknowns(denial) if leaf.op == "sum" and leaf.args[1].op == "range"]
    if not (rows := {total: row for total in totals if (row := _row(body_at(total, _K)))}):
        return None

    def whole_rows() -> Json:
        rest, values = argument, {}
        for total, point in rows.items():
            whole, n = bind("sum", _K, integers(ZERO, point["n"]), body_at(total, _K)), point["n"]
            name = "binomial moments"
            if point["b"] is point["c"] is ZERO:
                name, value = "binomial theorem", point["a"] * (point["x"] + point["y"]) ** n
            else:
                rest, value = rest.have(compare(">=", n, 2), at_few_sizes), _instance(name, point).args[1]
            rest = rest.have(compare("==", whole, value), partial(_by_terms, name, point, whole))
            lo, hi = total.args[1].args
            if lo in (ZERO, ONE) and (short := canonical(n - hi)) in (ZERO, ONE):  # at most its end terms are missing
                missing = add(*(body_at(total, k) for k, gone in ((ZERO, lo), (n, short)) if gone is ONE))
                rest = rest.have(compare("==", total, whole - missing), from_premises)
                values[canonical(total)] = value - missing
        if not values.keys() >= set(map(canonical, rows)):
            return rest.closed_by(directly)
        bound = conjoin(*(compare("==", *pair) for pair in values.items()))
        return rest.have(bound, by_logic).closed_by(concluding(denial, bound, put(denial, values)))

    def start_of_row(total: Term, name: str, point: Point) -> Json:
        bound = _instance(name, point)
        rest = argument.then("lemma", {"name": name, "at": point}, at_few_sizes)
        return rest.closed_by(concluding(denial, bound, put(denial, {canonical(total): bound.args[1]})))

    def attempts() -> Iterator[partial[Json]]:
        for total, point in rows.items():
            (lo, d), n = total.args[1].args, point["n"]
            if lo is ZERO and body_at(total, _K).op == "binomial" and canonical(d - n).free:
                yield partial(start_of_row, total, "sauer bound", {"d": d, "n": n})
                yield partial(start_of_row, total, "binomial tail", {"n": n, "d": d, "x": ONE})
        yield partial(whole_rows)

    return attempted(attempts(), 3)


def by_recurrences(context: Context, goal: Goal) -> Json | None:
    """For a goal about numbers: a coefficient vanishes beyond its row, and is tied to its neighbours in sight."""
    if goal.formula.height:
        return None
    found = (part for part in subterms(goal.formula) if part.op == "binomial" and part.args[1].free)
    coefficients = {canonical(part): part for part in found if part.args[0].sort == part.args[1].sort == Sort.INT}
    argument = Argument(context, goal)
    for part in islice(coefficients.values(), _MOST_COEFFICIENTS):
        n, k = part.args
        above, diagonal, before = (
            canonical(call("binomial", *each)) for each in ((n - 1, k), (n - 1, k - 1), (n, k - 1))
        )
        argument = argument.then("lemma", {"name": "binomial vanishes", "instances": [{"n": n, "k": k}]})
        if above in coefficients or diagonal in coefficients:
            point = {"n": canonical(n - 1), "k": canonical(k - 1)}
            argument = argument.then("lemma", {"name": "pascal rule everywhere", "instances": [point]})
        if (above in coefficients) != (diagonal in coefficients):
            argument = argument.then("unfold", {"of": above})
        if before in coefficients:
            argument = argument.then("unfold", {"of": part})
    with suppress(GaveUp):
        return argument.closed_by(plainly) if coefficients else None
    return None


def _row(body: Term) -> Point | None:
    """The point at which the term is (a + b*k + c*k*(k - 1))*binomial(n, k)*x^k*y^(n - k)."""
    factors = _factors(body)
    coefficients = [each for each in factors if each.op == "binomial" and each.args[1] is _K]
    if len(coefficients) != 1 or _K.name in (n := coefficients[0].args[0]).free or not n.free:
        return None
    x, y, rest = ONE, ONE, ONE
    for factor in (each for each in factors if each is not coefficients[0]):
        base, exponent = (E, *factor.args) if factor.op == "exp" else factor.args if factor.op == "pow" else (ONE, ZERO)
        if _K.name in base.free or (line := solve_linear(PLAIN.polynomial(exponent), _K)) is None:
            rest *= factor
        elif n.free <= line[1].free and n.free.isdisjoint(canonical(line[1] + line[0] * n).free):
            y, rest = y * base ** -line[0], rest * base ** canonical(line[1] + line[0] * n)
        else:
            x, rest = x * base ** line[0], rest * base ** line[1]
    parts = by_powers_of(PLAIN.polynomial(rest), _K)
    a, b, c = (to_term(parts.pop(monomial, {})) for monomial in ((), ((_K, 1),), ((_K, 2),)))
    return None if parts else {"n": n, "x": x, "y": y, "a": a, "b": canonical(b + c), "c": c}


def _factors(term: Term) -> list[Term]:
    if term.op == "pow" and term.args[0].op == "pow" and term.args[1].is_whole:
        return [term.args[0].args[0] ** (term.args[0].args[1] * term.args[1])]
    return [factor for arg in term.args for factor in _factors(arg)] if term.op == "mul" else [term]


def _instance(name: str, point: Point) -> Term:
    return substitute(library.statement(name).body.term, point)


def _by_terms(name: str, point: Point, total: Term, context: Context, goal: Goal) -> Json:
    """The lemma's sum has the same terms, but for a constant factor."""
    at = {x: point[x] for x in library.statement(name).names}
    standard, factor = _instance(name, at).args[0], ONE if "a" in at else point["a"]
    argument = Argument(context, goal).then("lemma", {"name": name, "at": at}, from_premises)
    family = Family(context, goal, [total, standard])
    return family.added_up(argument, compare("==", family.summands[total], factor * family.summands[standard]))
