"""Covering a goal's box by smaller ones, on each of which some fact is false."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from ...kernel import (
    FALSE,
    REALS,
    End,
    Evaluator,
    Interval,
    NotSmooth,
    Real,
    Sort,
    Term,
    Theorem,
    arb,
    assume,
    compare,
    conjoin,
    enclose,
    limits,
    negate,
    precision,
)
from ..facts.box import Box, Point, middle, real_twin
from ..goal import Goal
from ..logic.conversions import Reasons
from ..logic.enclosures import Enclosures, exactly, replay_bits, span_formulas
from ..logic.linear import schema
from ..logic.rules import Proof, absurd, as_formula, by_alternatives, by_cases, forwards, put_in, using
from ..logic.spans import closure
from ..normal.canonical import unroll, unroll_proof
from ..normal.deciding import decide
from ..normal.evaluating import evaluated
from .centred_form import CentredForm
from .region import GoalRegion, Region, gives_sign, region_of
from .shows import pruned
from .taylor_form import TaylorForm

_DEEPEST = 60  # halvings for each variable
_MANY = 4  # summands

Settled = dict[Term, Real]


def open_box(goal: Goal, most: int) -> Box | None:
    """None if so many boxes show that the facts are true nowhere; else a box that stayed open."""
    found = cover(goal, most, Reasons(()))
    return found if isinstance(found, dict) else None


def cover(goal: Goal, most: int, reasons: Reasons, order: int = 0) -> Box | Proof:
    """The proof that the facts are absurd, or a box that stayed open. An `order` asks for Taylor forms."""
    region = region_of(goal)
    if region.box.is_empty:
        return lambda: region.box.prove(FALSE)
    if region.truth(goal.formula) is False:
        false = next(fact for fact in goal.facts if region.truth(fact) is False)
        return lambda: region.grounded(absurd(assume(false), region.bounds.prove(negate(false))))
    goal = pruned(goal, reasons)
    if most > 1:
        with precision(region.bits):
            return _Cover(goal, region, order).found(most)
    for fact in reversed(goal.facts):
        if proof := _refuted(fact, others := goal.without(fact), region_of(others) if gives_sign(fact) else region):
            return proof
    return region.box


def _refuted(fact: Term, others: Goal, region: GoalRegion) -> Proof | None:
    if fact.op == "or":
        proofs = []
        for part in fact.args:
            if not (proof := _refuted(part, others, region)):
                return None
            proofs.append((part, proof))
        return lambda: by_alternatives(assume(fact), [(part, proof()) for part, proof in proofs])
    if fact.op == "!=" and {compare("<=", *fact.args), compare(">=", *fact.args)} <= set(others.facts):
        return lambda: absurd(as_formula(schema("x <= y <= x implies x == y", *fact.args)))
    if negate(fact) in others.facts:
        return lambda: absurd(assume(fact))
    if region.term(fact) is FALSE:
        return lambda: forwards(assume(fact), region.grounded(region.equality(fact)))
    if fact.op in ("<", "!=") and region.may_vanish(gap := fact.args[0] - fact.args[1]) and region.is_zero(gap):
        step = f"x - y == 0 implies not x {fact.op} y"
        return lambda: absurd(using(schema(step, *fact.args), region.grounded(as_formula(region.vanishing(gap)))))
    return None


@dataclass
class _Part:
    """A box of the cover. It is closed by a `leaf`, or else cut in two."""

    box: Box
    leaf: Proof | None = None
    cut: tuple[Term, Point, "_Part", "_Part"] | None = None  # the variable, the place, and the parts above and below


class _Cover:
    """A box inherits `settled` terms from a larger one. Any bounds from there hold; these are as good as new ones."""

    def __init__(self, goal: Goal, region: GoalRegion, order: int) -> None:
        self.region, self.bits = region, region.bits
        self.facts = {unroll(fact): fact for fact in goal.facts if not Evaluator(region.box)(fact)}
        self.formula = conjoin(*self.facts)
        self.variables = [term for term, _ in goal.variables if not term.rank and term.name in self.formula.free]
        self.smooth: list[CentredForm] = []
        self.forms: list[TaylorForm] = []
        for fact in self.facts:
            with suppress(NotSmooth):
                self.smooth += [CentredForm(fact, self.variables)] if fact.op in ("<", "<=", "==") else []
                held = [x for x in self.variables if x.name in fact.free]
                if order and fact.op in ("<", "<=") and len(held) == len(fact.free) == 1:
                    self.forms.append(TaylorForm(fact, held[0], order))

    def found(self, most: int) -> Box | Proof:
        root = _Part(dict.fromkeys(self.variables, REALS) | self.region.box)
        pending: list[tuple[_Part, Settled, int]] = [(root, {}, 0)]
        while pending:
            part, settled, depth = pending.pop()
            limits.spend(100)
            box, blame = part.box, dict[Term, arb]()
            part.leaf = self._closes(box, settled, blame)
            if part.leaf:
                continue
            wide = [term for term in self.variables if not box[term].lo.at >= box[term].hi.at]
            centre, most = {term: middle(term, box[term]) for term in self.variables}, most - 1
            is_spent = not wide or most < 1 or depth > _DEEPEST * len(centre)
            if is_spent or Evaluator(settled | box | centre)(self.formula):
                return box
            by_turns = not blame.keys() >= set(wide) or depth % 4 == 3
            x = wide[depth // (4 if blame else 1) % len(wide)] if by_turns else max(wide, key=blame.__getitem__)
            above, below = (_Part(box | {x: half}) for half in _halves(x, box[x], centre[x]))
            part.cut = x, centre[x], above, below
            pending += [(half, dict(settled), depth + 1) for half in (above, below)]
        return partial(self._proof, root)

    def _proof(self, root: _Part) -> Theorem:
        written = (forwards(assume(fact), unroll_proof(fact)) for form, fact in self.facts.items() if form is not fact)
        return using(self.region.grounded(self._closed(root)), *written)

    def _closed(self, part: _Part) -> Theorem:
        if part.leaf:
            return part.leaf()
        assert part.cut
        x, place, *halves = part.cut
        beyond, known, cases = compare(">", x, exactly(place)), span_formulas(x, part.box[x]), []
        for half, case in zip(halves, (beyond, negate(beyond)), strict=True):
            theorem = self._closed(half)
            new = [
                each
                for each in span_formulas(x, half.box[x])
                if each in theorem.hypotheses and each not in (case, *known)
            ]
            cases.append(using(theorem, *(enclose(each, [*known, case], replay_bits(self.bits)) for each in new)))
        return by_cases(beyond, *cases)

    def _closes(self, box: Box, settled: Settled, blame: dict[Term, arb]) -> Proof | None:
        """Why a fact is false throughout. If none is, `blame` is told how much each variable widened the bounds."""
        spans = [box[term] for term in self.variables]
        if all(span.single is not None for span in spans):
            is_false = decide(self.formula, box | {x: box[x].lo.at for x in self.variables}, 8 * self.bits) is False
            return partial(self._at_point, box) if is_false else None
        closed: Box = {real_twin(x): closure(box[x]) for x in self.variables}
        throughout = Evaluator(settled | box | closed)  # on the closed box, since a centre may lie at an open end
        if (truth := throughout(self.formula)) is not None:
            return None if truth else self._enclosed(box, throughout)
        for each in self.smooth:
            if proof := each.refuted(box, throughout, blame, self.bits):
                return proof
        for form in self.forms:
            if throughout(form.fact) is None and (proof := form.refuted(box[form.x], self.bits)):
                return proof
        settled |= _settled(throughout)
        if not blame and any(map(_is_extreme, spans)):
            region = Region(box, self.bits)
            return (
                (lambda: forwards(assume(self.formula), region.equality(self.formula)))
                if region.term(self.formula) is FALSE
                else None
            )
        if (
            any(span.lo.open or span.hi.open for span in spans)
            and (inside := Evaluator(settled | box))(self.formula) is False
        ):
            return self._enclosed(box, inside)
        return None

    def _enclosed(self, box: Box, evaluator: Evaluator) -> Proof:
        false = next(fact for fact in self.facts if evaluator(fact) is False)
        return lambda: absurd(assume(false), Enclosures(self.bits, box).prove(negate(false)))

    def _at_point(self, box: Box) -> Theorem:
        there = put_in(
            assume(self.formula),
            *(schema("x <= y <= x implies x == y", x, exactly(box[x].lo.at)) for x in self.variables),
        )
        if there.term.free:
            return absurd(there, Enclosures(8 * self.bits, box).prove(negate(there.term)))
        return absurd(there, evaluated(negate(there.term)))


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


def _halves(variable: Term, span: Interval, cut: Point) -> list[Interval]:
    halves = [Interval(End(cut, variable.sort == Sort.INT), span.hi), Interval(span.lo, End(cut))]
    return [half.integers() for half in halves] if variable.sort == Sort.INT else halves
