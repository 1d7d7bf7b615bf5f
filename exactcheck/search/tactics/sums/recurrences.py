"""Guesses at what holds all along a vector that a recurrence governs: its solution, or its telescoped sum."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from ....derived import PLAIN, Goal, canonical
from ....kernel import (
    HALF,
    ONE,
    ZERO,
    Term,
    add,
    at,
    bind,
    body_at,
    compare,
    conjoin,
    conjuncts,
    integers,
    substitute,
    to_term,
    variables,
)
from ...shared.late import sympy
from ...shared.polynomials import grouped
from .closed import asked, simplified
from .lemmas import put, unknowns


class Solution(NamedTuple):
    """The entry at m stands in this relation to the value."""

    array: Term
    m: Term
    relation: str
    value: Term

    def entries_in(self, term: Term) -> list[Term]:
        return [leaf for leaf in unknowns(term) if leaf.op == "at" and leaf.args[0] is self.array and leaf.args[1].free]

    def at(self, entry: Term) -> Term:
        return substitute(self.value, {self.m.name: entry.args[1]})


class _Recurrence(NamedTuple):
    """x[m] R coefficients[0]*x[m - 1] + ... + forcing, from m = start + order to m = end."""

    array: Term
    relation: str
    coefficients: list[Term]
    forcing: Term
    start: Term
    end: Term


def invariants(goal: Goal, m: Term) -> Iterator[tuple[Term, Solution | None]]:
    """Claims about each m, with the bound on x[m] that each gives, if it does."""
    for fact in (fact for fact in goal.facts if fact.op == "all" and fact.args[1].op == "range"):
        for comparison in conjuncts(body_at(fact, m)):
            if (rule := _recurrence(comparison, m, fact.args[1])) is None:
                yield from ((claim, None) for claim in _telescoped(comparison, m, fact.args[1], goal))
                continue
            x, order = rule.array, len(rule.coefficients)
            if (value := _solved(rule, goal, m)) is not None:
                solution = Solution(x, m, rule.relation, value)
                held = (compare(rule.relation, at(x, m - k), solution.at(at(x, m - k))) for k in range(order))
                yield bind("all", m, integers(rule.start + (order - 1), rule.end), conjoin(*held)), solution
            elif order == 2:
                rising = conjoin(compare("<=", 0, at(x, m - 1)), compare("<=", at(x, m - 1), at(x, m)))
                yield bind("all", m, integers(rule.start + 1, rule.end), rising), None


def _telescoped(comparison: Term, m: Term, indices: Term, goal: Goal) -> Iterator[Term]:
    """The sum up to m of a comparison that holds a potential at m less the same at m + 1."""
    if comparison.op not in ("<", "<=", "=="):
        return
    gap = comparison.args[0] - comparison.args[1]
    terms = [to_term({monomial: c}) for monomial, c in PLAIN.polynomial(gap).items()]

    def moved(term: Term, index: Term) -> Term:
        return substitute(term, {m.name: index})

    varying = (term for term in terms if m.name in term.free and any(leaf.op != "var" for leaf in unknowns(term)))
    if (potential := add(*(term for term in varying if canonical(-moved(term, m + 1)) in terms))) is not ZERO:
        (lo, hi), rest = indices.args, canonical(gap - potential + moved(potential, m + 1))
        total = moved(potential, lo) - moved(potential, m + 1) + bind("sum", m, integers(lo, m), rest)
        summed = add(*(leaf for leaf in unknowns(goal.formula) if leaf.op == "sum"))
        if all(x in variables(summed) for x in variables(rest) if x.rank):
            yield bind("all", m, integers(lo - 1, hi), compare("==" if comparison.op == "==" else "<=", total, 0))


def _recurrence(comparison: Term, m: Term, indices: Term) -> _Recurrence | None:
    if comparison.op not in ("<", "<=", "=="):
        return None
    gap = PLAIN.polynomial(comparison.args[0] - comparison.args[1])
    groups = grouped(gap, lambda base, _: any(leaf.op == "at" and m.name in leaf.free for leaf in unknowns(base)))
    rest, by_shift, arrays = to_term(groups.pop((), {})), {}, set()
    for ((entry, k), *more), coefficient in groups.items():
        if more or k != 1 or entry.op != "at" or not (shift := canonical(entry.args[1] - m)).is_whole:
            return None
        by_shift[int(shift.data.p)] = to_term(coefficient)
        arrays.add(entry.args[0])
    if len(arrays) != 1 or len(by_shift) < 2 or any(m.name in each.free for each in (*by_shift.values(), *arrays)):
        return None
    first, last = min(by_shift), max(by_shift)
    if (lead := by_shift[last]).op != "number" or last - first > 2:
        return None
    return _Recurrence(
        arrays.pop(),
        "==" if comparison.op == "==" else "<=" if lead.data > 0 else ">=",
        [canonical(-by_shift.get(shift, ZERO) / lead) for shift in range(last - 1, first - 1, -1)],
        canonical(substitute(-rest / lead, {m.name: m - last})),
        canonical(indices.args[0] + first),
        canonical(indices.args[1] + last),
    )


def _solved(rule: _Recurrence, goal: Goal, m: Term) -> Term | None:
    """The solution of the equation. Only one with no irrational root is of use."""
    sides = (pair for fact in goal.facts if fact.op == "==" for pair in (fact.args, fact.args[::-1]))
    given = {canonical(entry): value for entry, value in sides if entry.op == "at" and not value.free}
    initial = [put(at(rule.array, rule.start + k), given) for k in range(len(rule.coefficients))]
    if len(initial) == 1 and m.name not in rule.forcing.free:
        if (ratio := rule.coefficients[0]) is ONE:
            return initial[0] + (m - rule.start) * rule.forcing
        fixed = simplified(goal, rule.forcing / canonical(1 - ratio))
        return fixed + ratio ** canonical(m - rule.start) * (initial[0] - fixed)
    if not rule.start.is_whole or any(each.free for each in rule.coefficients[1:]):
        return None

    def solve(m: Any, forcing: Any, *numbers: Any) -> Any:
        x, order = sympy.Function("x"), len(initial)
        equation = x(m) - forcing - sum(c * x(m - k) for k, c in enumerate(numbers[:order], 1))
        return sympy.rsolve(equation, x(m), {x(int(rule.start.data.p) + k): v for k, v in enumerate(numbers[order:])})

    if len(initial) == 2 and not _has_rational_roots(*rule.coefficients):
        return None
    return asked(goal, solve, m, rule.forcing, *rule.coefficients, *initial)


def _has_rational_roots(a: Term, b: Term) -> bool:
    return (canonical(a * a + 4 * b) ** HALF).op == "number"
