"""Using a statement that has been proved."""

from collections.abc import Sequence
from itertools import starmap

from .. import limits
from ..errors import require
from ..language.statement import Obligation, Statement
from ..terms.binders import substitute
from ..terms.formulas import implies
from ..terms.graph import Sort, Term
from ..terms.members import membership
from .theorem import Sequent, Theorem, given, rule


@rule
def lemma(statement: Statement, theorems: Sequence[Theorem], values: Sequence[Term]) -> Sequent:
    """If the theorems close a statement's goals, its body is true at any point that meets its domains and its `where`.

    The statement is defined there, so it reads no vector outside its indices, and any vector term may be put in.
    """
    require(statement.kind != "eventually" and len(values) == len(statement.binders), "each variable needs a value")
    for binder, value in zip(statement.binders, values, strict=True):
        require(value.rank == binder.term.rank and value.sort <= Sort.REAL, "a value has the wrong shape")
    point = dict(zip(statement.names, values, strict=True))
    left = _established(statement, *theorems)
    return Sequent(left, implies(statement.admits(point), substitute(statement.body.term, point)))


@limits.remembered
def _established(statement: Statement, *theorems: Theorem) -> frozenset[Term]:
    return closing([*statement.definedness_obligations(), statement.main_obligation()], theorems)


def closing(goals: Sequence[Obligation], theorems: Sequence[Theorem]) -> frozenset[Term]:
    """Reject unless each theorem closes its goal, given some closed formulas, which are returned."""
    require(len(goals) == len(theorems), f"expected {len(goals)} theorems")
    require(all(type(each) is Theorem and each.is_absurd for each in theorems), "a theorem is no contradiction")
    granted = (given(formula, *starmap(membership, variables)) for formula, variables in goals)
    left = frozenset().union(*(each.hypotheses - known for known, each in zip(granted, theorems, strict=True)))
    require(not any(hypothesis.free for hypothesis in left), "a theorem assumes more than its goal gives")
    return left
