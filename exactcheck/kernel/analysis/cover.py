"""Covering a goal's box by smaller ones, on each of which some fact is false.

Only `_closes` and `_halves` bear on soundness. Which box is cut, where, and when to give up are matters of effort.
"""

from contextlib import suppress

from .. import limits
from ..evaluation.calculus import NotSmooth, differentiate, real_twin
from ..evaluation.canonical import unroll
from ..evaluation.evaluator import Evaluator, decide
from ..goals.box import Box, middle
from ..goals.goal import Goal
from ..numeric.intervals import REALS, ZERO, End, Interval, interval, truth_of_sign
from ..numeric.numbers import arb, precision
from ..numeric.primitives import Real
from ..terms.binders import substitute
from ..terms.formulas import compare, conjoin, negate
from ..terms.graph import FALSE, Sort, Term
from .region import Region, gives_sign, region_of
from .shows import pruned

_DEEPEST = 60  # halvings for each variable
_MANY = 4  # summands
Settled = dict[Term, Real]


def open_box(goal: Goal, most: int) -> Box | None:
    """None if so many boxes show that the facts are true nowhere; else a box that stayed open."""
    region = region_of(goal)
    if any(span.empty for span in region.box.values()) or region.truth(goal.formula) is False:
        return None
    goal = pruned(goal)
    if most > 1:
        with precision(region.bits):
            return _Cover(goal, region).open_box(most)
    for fact in reversed(goal.facts):
        if _is_false(fact, others := goal.without(fact), region_of(others) if gives_sign(fact) else region):
            return None
    return region.box


def _is_false(fact: Term, others: Goal, region: Region) -> bool:
    if fact.op == "or":
        return all(_is_false(part, others, region) for part in fact.args)
    if fact.op == "!=" and {compare("<=", *fact.args), compare(">=", *fact.args)} <= set(others.facts):
        return True
    if negate(fact) in others.facts or region.term(fact) is FALSE:
        return True
    return fact.op in ("<", "!=") and region.may_vanish(gap := fact.args[0] - fact.args[1]) and region.is_zero(gap)


class _Cover:
    """A box inherits `settled` terms from a larger one. Any bounds from there hold; these are as good as new ones."""

    def __init__(self, goal: Goal, region: Region) -> None:
        self.bits, facts = region.bits, [unroll(fact) for fact in goal.facts if not Evaluator(region.box)(fact)]
        self.formula = conjoin(*facts)
        self.variables = [term for term, _ in goal.variables if not term.rank and term.name in self.formula.free]
        self.root = dict.fromkeys(self.variables, REALS) | region.box
        self.smooth: list[_Smooth] = []
        for fact in facts:
            with suppress(NotSmooth):
                self.smooth += [_Smooth(fact, self.variables)] if fact.op in ("<", "<=", "==") else []

    def open_box(self, most: int) -> Box | None:
        pending: list[tuple[Box, Settled, int]] = [(self.root, {}, 0)]
        while pending:
            box, settled, depth = pending.pop()
            limits.spend(100)
            blame: dict[Term, arb] = {}
            if self._closes(box, settled, blame):
                continue
            wide = [term for term in self.variables if not box[term].lo.at >= box[term].hi.at]
            centre, most = {term: middle(term, box[term]) for term in self.variables}, most - 1
            is_spent = not wide or most < 1 or depth > _DEEPEST * len(centre)
            if is_spent or Evaluator(settled | box | centre)(self.formula):
                return box
            by_turns = not blame.keys() >= set(wide) or depth % 4 == 3
            variable = wide[depth // (4 if blame else 1) % len(wide)] if by_turns else max(wide, key=blame.__getitem__)
            pending += [(box | {variable: half}, dict(settled), depth + 1) for half in _halves(variable, box[variable])]
        return None

    def _closes(self, box: Box, settled: Settled, blame: dict[Term, arb]) -> bool:
        """Whether a fact is false throughout. If not, `blame` is told how much each variable widened the bounds."""
        spans = [box[term] for term in self.variables]
        if all(span.single is not None for span in spans):
            return decide(self.formula, box | {x: box[x].lo.at for x in self.variables}, 8 * self.bits) is False
        closed: Box = {real_twin(x): box[x].closure() for x in self.variables}
        throughout = Evaluator(settled | box | closed)  # on the closed box, since a centre may lie at an open end
        if (truth := throughout(self.formula)) is not None:
            return not truth
        if any(truth_of_sign(each.op, each.bounds(box, throughout, blame)) is False for each in self.smooth):
            return True
        settled |= _settled(throughout)
        if not blame and any(map(_is_extreme, spans)):
            return Region(box, self.bits).term(self.formula) is FALSE
        return any(span.lo.open or span.hi.open for span in spans) and Evaluator(settled | box)(self.formula) is False


def _is_extreme(span: Interval) -> bool:
    """Whether the span lies by infinity or by 0, where normal forms may be worth their cost."""
    size = abs(span)
    return span.nonzero and bool(size.lo.at >= 16 if not span.bounded else size.lo.at == 0 and size.hi.at <= 1)


def _settled(evaluator: Evaluator) -> Settled:
    """The values of the closed terms, and of the summands that vary by next to nothing beside another summand."""
    known = {term: value for term, value in evaluator.known.items() if term.sort <= Sort.REAL and term.args}
    settled = {term: value for term, value in known.items() if not term.free}
    for term in [term for term in known if term.op == "add" and len(term.args) > _MANY and term not in evaluator.given]:
        sizes = {arg: abs(evaluator.bounds(arg)) for arg in term.args}
        slight = max(arb(size.lo.at).lower() for size in sizes.values()) / 2**64
        settled |= {arg: known[arg] for arg, size in sizes.items() if arg in known and size.hi.at < slight}
    return settled


class _Smooth:
    """A comparison whose difference f has derivatives. Then f(box) lies in f(c) + the sum of f'(box)*(box - c)."""

    def __init__(self, fact: Term, variables: list[Term]) -> None:
        self.op, self.twins = fact.op, {term: real_twin(term) for term in variables if term.name in fact.free}
        self.difference = substitute(fact.args[0] - fact.args[1], {x.name: x for x in self.twins.values()})
        derivatives = {term: differentiate(self.difference, x) for term, x in self.twins.items()}
        self.slopes = {term: slope for term, (slope, _) in derivatives.items()}
        self.condition = conjoin(*(smooth for _, smooth in derivatives.values()))

    def bounds(self, box: Box, throughout: Evaluator, blame: dict[Term, arb]) -> Interval:
        """Any c in the closed box will do. Where a derivative has one sign, an end makes the lower bound sharp."""
        if not all(box[term].bounded for term in self.twins) or not throughout(self.condition):
            return REALS
        centre, spread = {}, interval(ZERO)
        for term, x in self.twins.items():
            slope, span = throughout.bounds(self.slopes[term]), box[term]
            centre[x] = span.lo.at if slope.nonnegative else span.hi.at if slope.nonpositive else middle(x, span)
            spread += (part := slope * (span - interval(centre[x])))
            blame[term] = blame.get(term, 0) + arb(part.hi.at - part.lo.at).abs_upper() / (1 + 7 * slope.nonzero)
        return Evaluator({**throughout.given, **centre}).bounds(self.difference) + spread


def _halves(variable: Term, span: Interval) -> list[Interval]:
    cut = middle(variable, span)
    halves = [Interval(End(cut, variable.sort == Sort.INT), span.hi), Interval(span.lo, End(cut))]
    return [half.integers() for half in halves] if variable.sort == Sort.INT else halves
