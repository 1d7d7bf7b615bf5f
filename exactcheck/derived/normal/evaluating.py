"""The proof of a closed formula by evaluation. The kernel's evaluator knows no ties, so these are first written out."""

from typing import Any

from ...kernel import (
    BINDERS,
    FIRST_BITS,
    INFINITE,
    ONE,
    Evaluator,
    Real,
    Rejected,
    Sort,
    Term,
    Theorem,
    arb,
    assume,
    bounded,
    choose,
    compare,
    congruence,
    enclose,
    fmpq,
    instantiate,
    negate,
    number,
    precision,
    require,
    substitute,
    subterms,
    symmetric,
    transitive,
    unfold,
)
from ..logic.calls import from_definition
from ..logic.enclosures import replay_bits
from ..logic.linear import schema
from ..logic.rules import as_equality, as_formula, by_cases, chain, falsity, local, reflexive, using, with_args
from .deciding import WithTies, precisions
from .ties import zero

_SHORT_RANGE, _MOST_EXCEPTIONS = 1000, 200


class EvaluatesToFalse(Rejected):
    """The formula that was to be proved."""


def evaluated(formula: Term) -> Theorem:
    for bits in precisions():
        with precision(bits):
            plain = bounded(bits) or Evaluator()  # the kernel's own, which keeps its values
            if truth := plain.of(formula):
                return enclose(formula, (), bits)
            if truth is None and bits > FIRST_BITS and (truth := (tracing := _Tracing(_sharp(plain))).of(formula)):
                same = tracing.without_ties(formula)
                return transitive(same, enclose(same.value, (), bits if plain.of(same.value) else replay_bits(bits)))
        if truth is False:
            raise EvaluatesToFalse("it evaluates to false")
    raise Rejected("no precision within the limit decides it")


def _sharp(evaluator: Evaluator) -> dict[Term, Any]:
    """Its values that no tie could improve."""
    return {term: value for term, value in evaluator.known.items() if isinstance(value, bool | fmpq | arb)}


class _Tracing(WithTies):
    """It notes which values rest on a tie."""

    def __init__(self, values: dict[Term, Real] | None = None, outer: "_Tracing | None" = None) -> None:
        super().__init__(values, outer)
        self.root: _Tracing = outer.root if outer else self
        self.uses = 0  # of ties, or of values that rest on one. Only the root counts
        self.tied: set[Term] = set()
        self.pairs: dict[Term, tuple[Term, Term]] = {}  # for a term, an argument and what that ties with

    def of(self, term: Term) -> Any:
        before, value = self.root.uses, super().of(term)
        if term in self.tied or self.root.uses > before:
            self.tied.add(term)
            self.root.uses += 1
        return value

    def ties(self, term: Term, arg: Term, other: Term) -> bool:
        if found := super().ties(term, arg, other):
            self.pairs[term] = arg, other
            self.root.uses += 1
        return found

    def without_ties(self, term: Term) -> Theorem:
        """The closed term as one that has its value by enclosures alone."""
        theorem = reflexive(term)
        while self._rests_on_a_tie(theorem.value):
            step = self._step(theorem.value)
            require(step.value is not step.term, "a tie stands where it cannot be written out")
            theorem = chain(theorem, step)
        return theorem

    def _rests_on_a_tie(self, term: Term) -> bool:
        self.of(term)
        return term in self.tied

    def _step(self, term: Term) -> Theorem:
        if term in self.pairs:
            arg, other = self.pairs[term]
            proof = zero(arg - other)
            assert proof
            return with_args(term, using(schema("x - y == 0 implies x == y", arg, other), as_formula(proof())))
        if term.op == "ends":  # which is its own indicator
            condition, value = ("0 < x", 1) if self.of(term) else ("x <= 0", 0)
            return using(schema(f"{condition} implies (1 if 0 < x else 0) == {value}", term), self._ending(term))
        outermost = subterms(term, lambda part: part is term or part not in self.tied)
        if parts := [part for part in outermost if part is not term and part in self.tied]:
            return congruence(term, [self.without_ties(part) for part in parts])
        if (exact := self._with_exact_args(term)).value is not term:
            return exact
        if term.op == "call":
            body = term.data.unfolded(term.args)[2]
            return as_equality(term, body, from_definition(term, compare("==", term, body), self._ending(term)))
        if term.op in BINDERS and term.op not in INFINITE and (pointwise := self._with_exceptions(term)):
            return pointwise
        return unfold(term) if term.op in BINDERS or term.op == "det" else reflexive(term)

    def _with_exact_args(self, term: Term) -> Theorem:
        """With a number for each argument of a call, and each end and size of a domain, that is known exactly."""
        parts = subterms(term.args[1], lambda part: part.sort == Sort.DOMAIN) if term.op in BINDERS else term.args
        numbers = (x for x in parts if x.sort <= Sort.REAL and not x.rank and x.args and isinstance(self.of(x), fmpq))
        values = {x: number(self.of(x)) for x in numbers}
        return congruence(term, [as_equality(x, at, evaluated(compare("==", x, at))) for x, at in values.items()])

    def _ending(self, term: Term) -> Theorem:
        """That the evaluation of a call ends, or that it does not."""
        function = term.data
        call = function.value([*term.args, *[ONE] * (len(function.parameters) - len(term.args))])
        ends, defined = function.ends(call.args), function.unfolded(call.args)[1]
        if self.of(defined):
            return from_definition(call, ends, evaluated(defined))
        return from_definition(call, negate(ends), evaluated(negate(defined)))

    def _with_exceptions(self, binder: Term) -> Theorem | None:
        """A long range is not written out, if few of its members tie. The body gets a branch for each of these."""
        bound, domain, *parts = binder.args
        if domain.op != "range" or not all(end.is_whole for end in domain.args):
            return None
        lo, hi = (int(end.data.p) for end in domain.args)
        if hi - lo < _SHORT_RANGE:
            return None
        branching = []
        for part in parts:
            places = [number(i) for i in range(lo, hi + 1) if self._ties_at(part, bound, i)]
            if len(places) > _MOST_EXCEPTIONS:
                return None
            branching.append(self._branching(part, bound, places))
        return congruence(binder, branching)

    def _ties_at(self, part: Term, bound: Term, index: int) -> bool:
        before = self.uses
        self.inside(bound, fmpq(index)).of(part)
        return self.uses > before

    def _branching(self, part: Term, bound: Term, places: list[Term]) -> Theorem:
        k = local(Sort.INT)
        theorem = reflexive(substitute(part, {bound.name: k}))
        for place in places:
            there, value = compare("==", k, place), congruence(theorem.term, [as_equality(k, place)])
            value = chain(value, self.without_ties(value.value))
            branch = choose(there, value.value, theorem.value)
            cases = ((value, assume(there)), (theorem, falsity(assume(negate(there)))))
            theorem = by_cases(there, *(chain(each, symmetric(with_args(branch, truth))) for each, truth in cases))
        return instantiate(theorem, [k], [bound])
