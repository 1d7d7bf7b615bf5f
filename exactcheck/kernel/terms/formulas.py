"""Formulas. There is no "not": `negate` pushes it inwards."""

from collections.abc import Iterable

from .. import limits
from .graph import COMPARISONS, FALSE, ONE, TRUE, ZERO, Operand, Sort, Term, as_term, flattened, floor, node

OPPOSITES = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}


def compare(op: str, left: Operand, right: Operand) -> Term:
    """A comparison by <, <=, ==, !=, >= or >."""
    left, right = as_term(left), as_term(right)
    if op in (">", ">="):
        op, left, right = op.replace(">", "<"), right, left
    if left is right:
        return TRUE if op in ("<=", "==") else FALSE
    if left.op == right.op == "number":
        return TRUE if op == "!=" or (op != "==" and left.data < right.data) else FALSE
    return node(op, (left, right), Sort.BOOL)


def is_integer(term: Term) -> Term:
    return compare("==", floor(term), term)


def is_count(term: Term, least: int = 0) -> Term:
    return conjoin(is_integer(term), compare(">=", term, least))


def _connect(op: str, neutral: Term, decisive: Term, args: Iterable[Term]) -> Term:
    rest = dict.fromkeys(args)
    rest.pop(neutral, None)
    if decisive in rest:
        return decisive
    return node(op, tuple(rest), Sort.BOOL) if len(rest) > 1 else next(iter(rest), neutral)


def conjoin(*args: Term) -> Term:
    return _connect("and", TRUE, FALSE, args)


def disjoin(*args: Term) -> Term:
    return _connect("or", FALSE, TRUE, args)


def implies(premise: Term, conclusion: Term) -> Term:
    return TRUE if conclusion is TRUE else disjoin(negate(premise), conclusion)


@limits.remembered
def negate(formula: Term) -> Term:
    op, args = formula.op, formula.args
    if op in COMPARISONS:
        return compare(OPPOSITES[op], *args)
    if op == "if":
        return choose(args[0], negate(args[1]), negate(args[2]))
    if op in ("all", "any"):
        return node("any" if op == "all" else "all", (*args[:2], negate(args[2])), Sort.BOOL)
    return (disjoin if op in ("and", "true") else conjoin)(*[negate(arg) for arg in args])


def choose(condition: Term, then: Term, otherwise: Term) -> Term:
    if condition is TRUE or condition is FALSE or then is otherwise:
        return otherwise if condition is FALSE else then
    is_indicator = then is ONE and otherwise is ZERO and condition.op == "<" and condition.args[0] is ZERO
    if is_indicator and condition.args[1].op in ("ends", "integrable"):
        return condition.args[1]  # so that its text reads back
    return node("if", (condition, then, otherwise), max(then.sort, otherwise.sort), rank=then.rank)


def conjuncts(formula: Term) -> list[Term]:
    return [] if formula is TRUE else flattened("and", formula)
