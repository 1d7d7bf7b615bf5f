"""Search for `cases`, where `combine` does not lead it."""

from dataclasses import replace
from itertools import combinations
from math import prod

from ..derived import PLAIN, Goal, possible_values
from ..kernel import BINDERS, Json, Sort, Term, call, compare, floor, subterms
from .prover import Prover, above, written

_DEEPEST = 40
_MOST_VALUES, _MOST_RESIDUES = 5000, 64


def split_disjunction(prover: Prover, goal: Goal) -> Json | None:
    """Take the first fact that is a disjunction or a conditional, one branch at a time."""
    fact = next((fact for fact in goal.facts if fact.op in ("or", "if")), None)
    if fact is None or len(prover.path) > _DEEPEST:
        return None
    return prover.by(goal, {"rule": "cases", "on": written(fact.args[0], goal)})


def shared_count(prover: Prover, goal: Goal) -> Json | None:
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
    return prover.by(goal, {"rule": "cases", "value": written(next(iter(counts)), goal)})


def residues(prover: Prover, goal: Goal) -> Json | None:
    """For the remainder of a polynomial in an integer n: write n as m*q + r, for each r."""
    for term in subterms(goal.formula, lambda term: term.op not in BINDERS):
        if term.op == "mod" and term.args[1].op == "number" and 2 <= (m := term.args[1]).data <= _MOST_RESIDUES:
            products = (each for each in PLAIN.polynomial(term.args[0]) if sum(k for _, k in each) > 1)
            if n := next((base for each in products for base, _ in each if base.op == "var"), None):
                return _by_residue(prover, goal, n, m) if n.sort == Sort.INT else None
    return None


def _by_residue(prover: Prover, goal: Goal, n: Term, m: Term) -> Json | None:
    remainder, proofs = call("mod", n, m), []
    split = {"rule": "cases", "first": [written(compare("<=", remainder, r), goal) for r in range(int(m.data.p) - 1)]}
    for r, case in enumerate(prover.driver.apply(goal, split)):
        step = {"rule": "rewrite", "terms": {n.name: written(m * floor(n / m) + r, goal)}}
        differs, rewritten = prover.driver.apply(case, step)
        equal = prover.prove(replace(differs, facts=differs.facts[len(goal.facts) :]), ["combine.polynomial"])
        proofs.append(above(step, [equal, prover.prove(rewritten)]))
    return above(split, proofs)


def _is_count(term: Term, goal: Goal) -> bool:
    """Whether this is an integer sum of fixed length over nothing but vectors, with no sum of that kind inside."""
    if term.op != "sum" or term.sort != Sort.INT or not term.free or term.args[1].free:
        return False
    if not term.free <= {variable.name for variable, _ in goal.variables if variable.rank}:
        return False
    return not any(part.op in BINDERS and _is_count(part, goal) for part in subterms(term.args[2]))
