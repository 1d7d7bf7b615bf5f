"""Formulas as `and` and `or` of bounds on polynomials, and what follows from some of them by unit propagation."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial

from ...kernel import (
    FALSE,
    TRUE,
    Monomial,
    Polynomial,
    Rejected,
    Term,
    Theorem,
    assume,
    combination,
    congruence,
    conjoin,
    cut,
    disjoin,
    enclose,
    fmpq,
    implies,
    in_order,
    law,
    limits,
    make,
    negate,
    symmetric,
    to_term,
    transitive,
)
from ..logic.conversions import Rewrite
from ..logic.linear import both_ways, bound_on, schema
from ..logic.rules import (
    Once,
    Proof,
    by_cases,
    chain,
    falsity,
    forwards,
    implication,
    part_of,
    reflexive,
    same_parts,
    with_args,
)
from ..normal.canonical import canonical, plain
from ..scratch import Scratch

BOUNDS = ("<", "<=")


def bounds_form(formula: Term) -> Term:
    """An equivalent formula, whose leaves are `number < polynomial`, `number <= polynomial` and quantifiers."""
    return _bounds_form(formula)[0]


def opposite(formula: Term) -> Term:
    return _bounds_form(negate(formula))[0]


@limits.remembered
def as_bounds(formula: Term) -> Theorem:
    """That a formula is equivalent to its `bounds_form`."""
    form, proof = _bounds_form(formula)
    return reflexive(formula) if form is formula else proof()


@limits.remembered
def _bounds_form(formula: Term) -> Rewrite:
    op, args, normal = formula.op, formula.args, plain()
    match op:
        case "<" | "<=":
            difference = normal.polynomial(gap := args[1] - args[0]).items()
            bound, scaling = bound_on(op, combination((c, _renormalised(monomial)) for monomial, c in difference))

            def proof() -> Theorem:
                with suppress(Rejected):  # mostly, multiplying out is all that is left once the leaves are normal
                    leaves = normal.leaf_equalities(gap)
                    if not leaves and bound.args:
                        return scaling(formula)
                    first = congruence(formula, leaves)
                    if first.value.args and bound.args:
                        return chain(first, scaling(first.value))
                theorem = schema(f"(x {op} y) == (0 {op} y - x)", *args)
                theorem = chain(
                    theorem, with_args(theorem.value, chain(normal.equality(gap), normal.equality(canonical(gap))))
                )
                return chain(theorem, scaling(theorem.value)) if theorem.value.args else theorem

            return bound, proof
        case "==" | "!=":
            both = conjoin(make("<=", args), make("<=", args[::-1]))
            if op == "==":
                return _via(both, lambda: law("trichotomy", args))
            return _via(negate(both), lambda: congruence(formula, [law("trichotomy", args)]))
        case "if":
            clauses = conjoin(implies(args[0], args[1]), disjoin(args[0], args[2]))
            cases = (assume(case) for case in (args[0], negate(args[0])))
            return _via(clauses, lambda: by_cases(args[0], *(_alike_if(formula, clauses, case) for case in cases)))
        case "and" | "or":
            form = make(
                op, in_order([part for arg in map(bounds_form, args) for part in (arg.args if arg.op == op else [arg])])
            )
            return form, lambda: chain(
                inner := with_args(formula, *map(as_bounds, args)), same_parts(inner.value, form)
            )
        case "all" | "any" if (written := normal.written_out(formula)) is not formula:
            return _via(written, lambda: normal.writing_out(formula))
        case "all":
            return canonical(formula), lambda: normal.equality(formula)
        case "any":
            return negate(canonical(negate(formula))), lambda: congruence(formula, [normal.equality(negate(formula))])
    return formula, lambda: reflexive(formula)


@limits.remembered
def _renormalised(monomial: Monomial) -> Polynomial:
    """The normal form of a normal form's monomial, which is nearly always itself."""
    return plain().polynomial(to_term({monomial: fmpq(1)}))


def _via(other: Term, proof: Proof) -> Rewrite:
    return bounds_form(other), lambda: chain(proof(), as_bounds(other))


def _alike_if(formula: Term, other: Term, case: Theorem) -> Theorem:
    first, second = congruence(formula, [case]), congruence(other, [case])
    return chain(first, same_parts(first.value, second.value), symmetric(second))


def strength(bound: Term) -> tuple[fmpq, bool]:
    """Of two bounds on one polynomial, the one for which this is greater implies the other."""
    return bound.args[0].data, bound.op == "<"


class Consequences(Scratch):
    """What is true wherever the given formulas are. Its methods take formulas in `bounds_form`.

    The proof of a form that is `true` may give any formula of that form, so that only the parts in use are converted.
    """

    def __init__(self, facts: Iterable[tuple[Term, Proof]]) -> None:
        self.true: dict[Term, Proof] = {TRUE: lambda: reflexive(TRUE)}
        self._best: dict[Term, Term] = {}  # the strongest bound on each polynomial
        self._open: list[Term] = []  # disjunctions of which no part is known yet
        self._answers: dict[Term, bool] = {}  # of `holds`, until more is known
        for formula, proof in facts:
            self._add(bounds_form(formula), proof)
        size = 0
        while size < len(self.true):
            size, disjunctions, self._open = len(self.true), self._open, []
            for disjunction in disjunctions:
                possible = [part for part in disjunction.args if not self.holds(opposite(part))]
                if len(possible) > 1:
                    self._open.append(disjunction)
                elif disjoin(*possible) not in self.true:
                    denials = {part: self._source(opposite(part)) for part in disjunction.args if part not in possible}
                    self._add(disjoin(*possible), partial(_resolved, self.true[disjunction], disjunction, denials))

    def holds(self, formula: Term) -> bool:
        limits.spend(1)
        if formula in self.true:
            return True
        if formula.op in BOUNDS:
            return formula.args[1] in self._best and strength(self._best[formula.args[1]]) >= strength(formula)
        if formula.op in ("and", "or") and formula not in self._answers:
            self._answers[formula] = (all if formula.op == "and" else any)(map(self.holds, formula.args))
        return self._answers.get(formula, False)

    def proof(self, form: Term, formula: Term | None = None) -> Proof:
        """Of a form that `holds`, or of a formula of that form, from what is known now."""
        source = self._source(form)
        return lambda: _restated(source(), form, formula or form)

    def contradiction(self) -> Proof | None:
        if FALSE in self.true:
            return self.proof(FALSE)
        if not (clash := next((form for form in self.true if self.holds(opposite(form))), None)):
            return None
        source, denial = self.true[clash], self._source(opposite(clash))
        return lambda: forwards(fact := source(), _denied(fact.term, clash, denial()))

    def _source(self, form: Term) -> Proof:
        """Of some formula of this form, which `holds`."""
        if form in self.true:
            return self.true[form]
        if form.op in BOUNDS:
            best = self._best[form.args[1]]
            return lambda: _weakened(self.proof(best)(), form)
        parts = [*map(self.proof, form.args if form.op == "and" else [next(filter(self.holds, form.args))])]
        return lambda: with_args(form, *(proof() for proof in parts))

    def _add(self, form: Term, proof: Proof) -> None:
        if form in self.true:
            return
        if form.op in BOUNDS and not self.holds(form):
            self._best[form.args[1]] = form
        elif form.op == "or":
            self._open.append(form)
        self.true[form], self._answers = Once(proof), {}
        for part in form.args if form.op == "and" else ():
            self._add(part, partial(_part, self.true[form], form, part))


@limits.remembered
def _restated(fact: Theorem, form: Term, wanted: Term) -> Theorem:
    """The fact as the formula that is wanted. Each of the two is this form, or has it."""
    if fact.term is wanted:
        return fact
    if wanted is form:
        return forwards(fact, as_bounds(fact.term))
    return transitive(as_bounds(wanted), _restated(fact, form, form))


@limits.remembered
def _weakened(fact: Theorem, bound: Term) -> Theorem:
    bits = 64 + max(each.args[0].data.height_bits() for each in (fact.term, bound))
    return cut(enclose(bound, [fact.term], bits), [fact])


@limits.remembered
def _denied(formula: Term, form: Term, denial: Theorem) -> Theorem:
    """formula ≡ false, if it is this form or has it, from a theorem of the opposite form."""
    if denial.term is negate(formula):
        return falsity(denial)
    if formula is form:
        return falsity(_restated(denial, opposite(form), negate(form)))
    return transitive(as_bounds(formula), _denied(form, form, denial))


def _part(whole: Proof, form: Term, part: Term) -> Theorem:
    return _conjunct(whole(), form, part)


@limits.remembered
def _conjunct(fact: Theorem, form: Term, part: Term) -> Theorem:
    """A formula whose form is this part of the fact's form."""
    if form is part:
        return fact
    for each in _clauses(fact.term) if fact.term is not form else ():
        if (inner := bounds_form(each)) is part or (inner.op == "and" and part in inner.args):
            return _conjunct(_clause(fact, each), inner, part)
    return part_of(_restated(fact, form, form), part)


def _clauses(formula: Term) -> Sequence[Term]:
    """The formulas that its form is the conjunction of, if each is easily drawn from it."""
    args = formula.args
    match formula.op:
        case "and":
            return args
        case "==":
            return make("<=", args), make("<=", args[::-1])
        case "if" if args[0] not in args[1:]:
            return implies(args[0], args[1]), implies(negate(args[0]), args[2])
        case "all" if (written := plain().written_out(formula)) is not formula:
            return (written,)
    return ()


@limits.remembered
def _clause(fact: Theorem, clause: Term) -> Theorem:
    formula = fact.term
    match formula.op:
        case "==":
            return part_of(both_ways(fact), clause)
        case "if":
            case = formula.args[0] if clause is _clauses(formula)[0] else negate(formula.args[0])
            return implication(case, forwards(fact, with_args(formula, congruence(formula.args[0], [assume(case)]))))
        case "all":
            return forwards(fact, plain().writing_out(formula))
    return part_of(fact, clause)


def _resolved(disjunction: Proof, form: Term, denials: Mapping[Term, Proof]) -> Theorem:
    """A formula whose form is the one alternative that is not denied, or false."""

    def pruned(formula: Term, form: Term) -> Theorem:
        if form in denials:
            return _denied(formula, form, denials[form]())
        if form.op != "or":
            return as_bounds(formula) if form is FALSE else reflexive(formula)
        if formula.op == "or" and formula is not form:
            theorem = with_args(formula, *(pruned(each, bounds_form(each)) for each in formula.args))
            if theorem.value.op != "or":  # or else what is left is written in two ways
                return theorem
        first = as_bounds(formula) if formula is not form else reflexive(form)
        return chain(first, with_args(form, *(pruned(each, each) for each in form.args)))

    return forwards(fact := disjunction(), pruned(fact.term, form))
