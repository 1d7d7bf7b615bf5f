"""Powers, exp and the like as opaque atoms that keep order, as in Polya's axiom module.

A law is the library's, or is proved when it is first needed. Its instances compare the atoms in sight with each
other, and with the function's value at a plain point, which gives signs.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, permutations

from ...derived import Goal, evidence_in, library
from ...kernel import FALSE, ONE, TRUE, ZERO, Json, Point, Statement, Term, compare, subterms
from ..core import budget
from ..core.context import Context
from ..core.evidence import above, written
from ..shared.matching import instance_of
from .arithmetic.combine import refutation

_MOST_INSTANCES = 60
_FUNCTIONS = {  # that rise, with their domains and a plain point
    "exp": ("reals", ZERO),
    "log": ("(0, inf)", ONE),
    "log2": ("(0, inf)", ONE),
    "atan": ("reals", ZERO),
    "Phi": ("reals", ZERO),
}
_IN_BASE = (
    "forall c in (0, inf), s in (0, inf), t in (s, inf): s^c < t^c",
    "forall c in (-inf, 0), s in (0, inf), t in (s, inf): s^c > t^c",
)
_IN_EXPONENT = (
    "forall c in (1, inf), s in reals, t in (s, inf): c^s < c^t",
    "forall c in (0, 1), s in reals, t in (s, inf): c^s > c^t",
)
_PAST_A_LOGARITHM = {"power past a logarithm below": "<=", "power past a logarithm above": ">="}  # of the base to 1
Instance = tuple[str, dict[str, Term]]


def of_atoms(context: Context, goal: Goal) -> Json | None:
    return _with_laws(context, goal, _instances(goal))


def against_logarithms(context: Context, goal: Goal) -> Json | None:
    """A power is small or large enough once its exponent passes a logarithm, as in bounds on a number of steps."""
    return _with_laws(context, goal, _thresholds(context, goal))


def _with_laws(context: Context, goal: Goal, instances: Iterator[Instance]) -> Json | None:
    """The laws are proved only once they have led to a refutation."""
    if goal.formula.height or len(goal.formula.free) < 2:
        return None
    points: dict[str, list[Point]] = {}
    for law, point in islice(instances, _MOST_INSTANCES):
        points.setdefault(law, []).append(point)
    laws = {law: library.statement(law) if law in library.names() else Statement(law, {}) for law in points}
    facts = [instance_of(laws[law], point) for law in points for point in points[law]]
    if not facts or (proof := refutation(context.testing(None), goal.given(*facts), budget.left() // 2)) is None:
        return None
    for law in points:
        name = law if law in library.names() else f"order: {law.rpartition(': ')[2]}"
        if name != law and name not in context.search.driver.lemmas:
            context.refunded(partial(context.add_lemma, name, law), budget.STEPS // 4)
        texts = [{x: written(term, goal) for x, term in point.items()} for point in points[law]]
        proof = above({"rule": "lemma", "name": name, "instances": texts}, [proof])
    context.check(goal, proof)
    return proof


def _thresholds(context: Context, goal: Goal) -> Iterator[Instance]:
    """Each power of the denial against each logarithm of a hypothesis that bounds its exponent."""
    is_evident = evidence_in(goal)
    for power in (part for part in subterms(goal.facts[-1]) if part.op == "pow" and part.args[1].free):
        c, s = power.args
        bounds = (fact for fact in goal.facts[:-1] if fact.op in ("<", "<=") and not fact.free.isdisjoint(s.free))
        logs = dict.fromkeys(part for fact in bounds for part in subterms(fact) if part.op == "log" and part.free)
        for law, op in _PAST_A_LOGARITHM.items():
            if logs and _evidently(is_evident, compare(op, c, ONE)) and context.search.driver.citable_lemma(law):
                yield from ((law, {"c": c, "s": s, "t": log.args[0]}) for log in logs)


def _instances(goal: Goal) -> Iterator[Instance]:
    families: dict[tuple[tuple[str, ...], Term | None], dict[Term, None]] = {}
    for atom in (part for part in subterms(goal.formula) if part.free):
        if atom.op in _FUNCTIONS:
            (domain, plain), f = _FUNCTIONS[atom.op], atom.op
            law = f"forall s in {domain}, t in (s, inf): {f}(s) < {f}(t)"
            families.setdefault(((law,), None), {plain: None})[atom.args[0]] = None
        elif atom.op == "pow" and not atom.args[1].is_whole:
            base, exponent = atom.args
            if base.free:
                families.setdefault((_IN_BASE, exponent), {ONE: None})[base] = None
            if exponent.free:
                families.setdefault((_IN_EXPONENT, base), {ZERO: None})[exponent] = None
    is_evident = evidence_in(goal)
    for (laws, c), arguments in families.items():
        edge = ONE if laws is _IN_EXPONENT else ZERO
        for law, opposed in zip(laws, ("<=", ">="), strict=False):
            if c is None or not _evidently(is_evident, compare(opposed, c, edge)):
                pairs = (
                    pair for pair in permutations(arguments, 2) if not _evidently(is_evident, compare(">=", *pair))
                )
                yield from ((law, {**({"c": c} if c else {}), "s": s, "t": t}) for s, t in pairs)


def _evidently(is_evident: Callable[[Term], bool], comparison: Term) -> bool:
    return comparison is TRUE or (comparison is not FALSE and is_evident(comparison))
