"""An inverse gives way to a variable, of which it is only known that its products with the matrix are the identity."""

from collections.abc import Iterator
from functools import partial

from ....derived import Goal, delta, show
from ....kernel import (
    MINUS_ONE,
    Json,
    Sort,
    Term,
    at,
    compare,
    domains,
    length,
    mul,
    negate,
    of_matrix,
    over_indices,
    rewrite,
    subterms,
    variable,
)
from ...core.argument import Argument
from ...core.context import Context, committed
from ...core.evidence import unused_name
from .steps import citing_at, general_lemma


def innermost_inverted(goal: Goal) -> Term | None:
    """The table of a matrix whose inverse occurs, if its size is a symbol."""
    tables = (table for term in subterms(goal.formula) for table, _, _ in _quotients(term))
    closed = [table for table in tables if table.free <= goal.formula.free and length(table).free]
    return min(closed, key=lambda table: table.depth, default=None)


def _quotients(product: Term) -> Iterator[tuple[Term, Term, tuple[Term, Term]]]:
    """If it holds an entry of an inverse, by Cramer's rule: the matrix, the other factors, and the entry's place."""
    for above, below in zip(product.args, product.args[1:], strict=False) if product.op == "mul" else ():
        if above.op == "det" and below.op == "pow" and (below.args[0].op, below.args[1]) == ("det", MINUS_ONE):
            changed = above.args[0].args[2].args[2]
            if changed.op == "if" == changed.args[1].op and changed.args[0].op == "==" == changed.args[1].args[0].op:
                rest = mul(*(factor for factor in product.args if factor not in (above, below)))
                yield below.args[0].args[0], rest, (changed.args[0].args[1], changed.args[1].args[0].args[1])


def by_any_inverse(context: Context, goal: Goal) -> Json:
    """Prove a lemma for all two-sided inverses of the matrices, and cite it for those that there are."""
    argument, general, inverses = Argument(context.testing(None), goal), goal, list[Term]()
    while table := innermost_inverted(general):
        name, d = unused_name("X", {*general.scope, *context.search.claim.scope}), length(table)
        argument = citing_at(argument, "inverse", [show(d), show(table)], let=[f"{name} = inv({show(table)})"])
        x = variable(name, Sort.REAL, [d, d])
        kept = general.without(compare("!=", of_matrix("det", table), 0)).facts  # X says that
        general = general.with_facts(*(rewrite(fact, partial(_named, table, x)) for fact in kept))
        general = general.declare(x, domains.vectors(domains.vectors(domains.reals(), d), d))
        inverses += [_is_identity(x, table), _is_identity(table, x)]
    *facts, denial = general.facts
    lemma = general_lemma(context, "any inverse", general.variables, [*facts, *inverses], negate(denial))
    argument = citing_at(argument, lemma, [term.name for term, _ in general.variables])
    return argument.closed_by(lambda _, left: committed(context.by(left, {"rule": "combine"})))


def _named(table: Term, x: Term, term: Term) -> Term:
    return next((rest * at(at(x, i), j) for matrix, rest, (i, j) in _quotients(term) if matrix is table), term)


def _is_identity(a: Term, b: Term) -> Term:
    each = partial(over_indices, "all", d := length(a))
    return each(
        lambda i: each(
            lambda j: compare("==", over_indices("sum", d, lambda k: at(at(a, i), k) * at(at(b, k), j)), delta(i, j))
        )
    )
