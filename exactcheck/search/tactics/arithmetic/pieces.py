"""Goals made of independent pieces. The cases of n pieces multiply; a fact on each piece makes them add instead."""

from collections.abc import Callable, Iterator
from functools import partial

from ....derived import BOUNDS, PLAIN, bounds_form, opposite
from ....kernel import Json, Polynomial, Term, compare, conjoin, conjuncts, fmpq, subterms, to_term
from ...core import budget
from .faults import is_nonlinear
from .problem import Problem, parts_of, truth_at, value_at
from .tree import Offer, Open, Tree
from .writing import evidence

_STEPS, _TRIES = 200_000, 8  # for one piece
_LARGE = fmpq(10**30)


def local_facts(whole: Problem, offer: Offer) -> Iterator[tuple[Term, Json]]:
    """Facts on a few unknowns each, with the proofs that their opposites are absurd.

    They rule out the parts of a long disjunction, and bound the pieces of a long sum.
    """
    facts = [(fact, _unknowns(fact)) for fact in conjuncts(whole.facts)]

    def refuted(formula: Term, unknowns: frozenset[Term]) -> Json | tuple[Problem, Open]:
        local = conjoin(formula, *(fact for fact, used in facts if used <= unknowns))
        tree = Tree(Problem(whole.setting, local))
        try:
            return evidence(whole.setting.goal, tree.refute(tree.root()))
        except Open as case:
            return tree.problem, case

    for part, unknowns in _small_parts(facts):
        with budget.share(_STEPS):
            if isinstance(outcome := refuted(part, unknowns), dict):
                yield opposite(part), outcome
            else:
                offer(outcome[1].values)
    sums = dict.fromkeys(part.args[1] for part in parts_of(whole.facts) if part.op in BOUNDS)
    polynomials = (branch for each in sums for branch in _branches(PLAIN.polynomial(each)))
    for piece, unknowns in dict(pair for each in polynomials for pair in _pieces(each)).items():
        with budget.share(_STEPS):
            if found := _bound(piece, partial(refuted, unknowns=unknowns)):
                yield found


def _small_parts(facts: list[tuple[Term, frozenset[Term]]]) -> Iterator[tuple[Term, frozenset[Term]]]:
    for fact, unknowns in facts:
        for part in fact.args if fact.op == "or" else ():
            if 3 * len(own := _unknowns(part)) <= len(unknowns):
                yield part, own


def _branches(polynomial: Polynomial) -> list[Polynomial]:
    """The sum, or if one absolute value or maximum ties many unknowns together, the sum with each branch of that."""
    kinks = [
        each for each, c in polynomial.items() if c > 0 and not is_nonlinear(each) and each[0][0].op in ("abs", "max")
    ]
    if len(wide := [each for each in kinks if len(_unknowns(each[0][0])) > 4]) != 1:
        return [polynomial]
    kink, c = wide[0][0][0], polynomial[wide[0]]
    args = kink.args if kink.op == "max" else (kink.args[0], -kink.args[0])
    sums = (PLAIN.polynomial(to_term(polynomial) + c * (arg - kink)) for arg in args)
    return [{monomial: c for monomial, c in each.items() if monomial} for each in sums]


def _unknowns(term: Term) -> frozenset[Term]:
    """The variables and the entries at fixed places that a term depends on."""

    def is_unknown(part: Term) -> bool:
        return part.op == "var" or (part.op == "at" and not part.args[1].free and is_unknown(part.args[0]))

    return frozenset(filter(is_unknown, subterms(term, lambda part: not is_unknown(part))))


def _pieces(polynomial: Polynomial) -> list[tuple[Term, frozenset[Term]]]:
    """The parts of a sum that share no unknown, if there are several, less those that are a mere unknown."""
    groups: list[tuple[Polynomial, frozenset[Term]]] = []
    for monomial, coefficient in polynomial.items():
        piece, unknowns = {monomial: coefficient}, _unknowns(to_term({monomial: coefficient}))
        for other in [group for group in groups if not unknowns.isdisjoint(group[1])]:
            groups.remove(other)
            piece, unknowns = other[0] | piece, other[1] | unknowns
        groups.append((piece, unknowns))
    compound = [(piece, used) for piece, used in groups if any(base not in used for each in piece for base, _ in each)]
    pieces = compound + [group for group in groups if group not in compound and len(group[0]) > 1]
    return [(to_term(piece), unknowns) for piece, unknowns in pieces] if len(pieces) > 2 else []


def _bound(piece: Term, refuted: Callable[[Term], Json | tuple[Problem, Open]]) -> tuple[Term, Json] | None:
    """Each failed proof gives a case in which the piece is greater, and the next try is its greatest value there."""
    most = -_LARGE
    for _ in range(_TRIES):
        excess = bounds_form(compare(">", piece, most))
        if isinstance(outcome := refuted(excess), dict):
            return opposite(excess), outcome
        if (most := _greatest(*outcome, piece)) is None:
            break
    return None


def _greatest(problem: Problem, case: Open, piece: Term) -> fmpq | None:
    """The piece's supremum where all goes as at the point. A value out of reach is lowered by what it is out."""
    if case.cell is None:
        return None
    point, form, most = problem.simplex.point(), PLAIN.polynomial(piece), _LARGE
    if any(map(is_nonlinear, form)):
        return value_at(form, point)  # no more than a guess
    holds = truth_at(point, case.cell)
    chosen = [(next(filter(holds, each.args), each), 0) for each in case.cell.open]
    known = [(each.bound, each.polynomial) for each, _ in problem.known_in(case.cell.given(chosen))]
    known = [(bound._replace(value=(bound.value[0], fmpq(0))), polynomial) for bound, polynomial in known]
    while farkas := problem.simplex.conflict([*known, (problem.simplex.bound(form, most, False), form)]):
        if not (weight := sum(c for c, polynomial in farkas if polynomial is form)):
            return None
        most = sum(c * value_at(polynomial, {}) for c, polynomial in farkas) / weight
    return None if most == _LARGE else most
