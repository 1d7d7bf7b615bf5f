"""Formulas as `and` and `or` of bounds on polynomials, and what follows from some of them by unit propagation."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from ...kernel import (
    FALSE,
    TRUE,
    Rejected,
    Term,
    Theorem,
    assume,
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
    transitive,
)
from ..logic.conversions import Rewrite
from ..logic.linear import bound_on, schema
from ..logic.rules import (
    Proof,
    absurd,
    by_cases,
    chain,
    falsity,
    forwards,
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
            gap = canonical(args[1] - args[0])
            bound, scaling = bound_on(op, normal.polynomial(gap))

            def proof() -> Theorem:
                with suppress(Rejected):  # mostly, multiplying out is all that is left once the leaves are normal
                    first = congruence(formula, normal.leaf_equalities(args[1] - args[0]))
                    if first.value.args and bound.args:
                        return chain(first, scaling(first.value))
                theorem = schema(f"(x {op} y) == (0 {op} y - x)", *args)
                theorem = chain(
                    theorem, with_args(theorem.value, chain(normal.equality(args[1] - args[0]), normal.equality(gap)))
                )
                return chain(theorem, scaling(theorem.value)) if theorem.value.args else theorem

            return bound, proof
        case "==" | "!=":
            both = conjoin(make("<=", args), make("<=", args[::-1]))
            return _via(both if op == "==" else negate(both), lambda: congruence(formula, [law("trichotomy", args)]))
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


def _via(other: Term, proof: Proof) -> Rewrite:
    return bounds_form(other), lambda: chain(proof(), as_bounds(other))


def _alike_if(formula: Term, other: Term, case: Theorem) -> Theorem:
    first, second = congruence(formula, [case]), congruence(other, [case])
    return chain(first, same_parts(first.value, second.value), symmetric(second))


def strength(bound: Term) -> tuple[fmpq, bool]:
    """Of two bounds on one polynomial, the one for which this is greater implies the other."""
    return bound.args[0].data, bound.op == "<"


class Consequences(Scratch):
    """What is true wherever the given formulas are. Its methods take formulas in `bounds_form`."""

    def __init__(self, facts: Iterable[tuple[Term, Proof]]) -> None:
        self.true: dict[Term, Proof] = {TRUE: lambda: reflexive(TRUE)}
        self._best: dict[Term, Term] = {}  # the strongest bound on each polynomial
        self._open: list[Term] = []  # disjunctions of which no part is known yet
        self._answers: dict[Term, bool] = {}  # of `holds`, until more is known
        for formula, proof in facts:
            self._add(bounds_form(formula), partial(_converted, formula, proof))
        size = 0
        while size < len(self.true):
            size, disjunctions, self._open = len(self.true), self._open, []
            for disjunction in disjunctions:
                possible = [part for part in disjunction.args if not self.holds(opposite(part))]
                if len(possible) > 1:
                    self._open.append(disjunction)
                elif disjoin(*possible) not in self.true:
                    denials = [self._denial(part) for part in disjunction.args if part not in possible]
                    self._add(disjoin(*possible), partial(_resolved, self.true[disjunction], denials))

    def holds(self, formula: Term) -> bool:
        limits.spend(1)
        if formula in self.true:
            return True
        if formula.op in BOUNDS:
            return formula.args[1] in self._best and strength(self._best[formula.args[1]]) >= strength(formula)
        if formula.op in ("and", "or") and formula not in self._answers:
            self._answers[formula] = (all if formula.op == "and" else any)(map(self.holds, formula.args))
        return self._answers.get(formula, False)

    def proof(self, formula: Term) -> Proof:
        """Of a formula that `holds`, from what is known now."""
        if formula in self.true:
            return self.true[formula]
        if formula.op in BOUNDS:
            best = self._best[formula.args[1]]
            return lambda: cut(
                enclose(formula, [best], 64 + max(each.args[0].data.height_bits() for each in (best, formula))),
                [self.true[best]()],
            )
        parts = [
            self.proof(part)
            for part in (formula.args if formula.op == "and" else [next(filter(self.holds, formula.args))])
        ]
        return lambda: with_args(formula, *(proof() for proof in parts))

    def contradiction(self) -> Proof | None:
        if FALSE in self.true:
            return self.true[FALSE]
        clash = next((formula for formula in self.true if self.holds(opposite(formula))), None)
        return (lambda: absurd(self.true[clash](), self._denial(clash)())) if clash else None

    def _denial(self, formula: Term) -> Proof:
        proof = self.proof(opposite(formula))
        return lambda: transitive(as_bounds(negate(formula)), proof())

    def _add(self, formula: Term, proof: Proof) -> None:
        if formula in self.true:
            return
        if formula.op in BOUNDS and not self.holds(formula):
            self._best[formula.args[1]] = formula
        elif formula.op == "or":
            self._open.append(formula)
        self.true[formula], self._answers = _Once(proof), {}
        for part in formula.args if formula.op == "and" else ():
            self._add(part, partial(_part, self.true[formula], part))


class _Once:
    """A proof that is made at most once."""

    def __init__(self, proof: Proof) -> None:
        self.proof = proof
        self.theorem: Theorem | None = None

    def __call__(self) -> Theorem:
        self.theorem = self.theorem or self.proof()
        return self.theorem


def _converted(formula: Term, proof: Proof) -> Theorem:
    return forwards(proof(), as_bounds(formula))


def _part(whole: Proof, part: Term) -> Theorem:
    return part_of(whole(), part)


def _resolved(disjunction: Proof, denials: list[Proof]) -> Theorem:
    fact = disjunction()
    return forwards(fact, with_args(fact.term, *(falsity(denial()) for denial in denials)))
