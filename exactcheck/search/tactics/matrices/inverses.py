"""An inverse gives way to a variable, of which it is only known that its products with the matrix are the identity."""

from collections.abc import Iterator
from functools import partial

from ....derived import delta, show
from ....kernel import (
    MINUS_ONE,
    Goal,
    Json,
    Sort,
    Statement,
    Term,
    at,
    compare,
    conjoin,
    domains,
    length,
    mul,
    negate,
    over_indices,
    rewrite,
    subterms,
    variable,
)
from ...core.context import Context, Counterexample, GaveUp, committed
from ...core.evidence import unused_name, written
from ..falsify import by_sampling
from .script import Script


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


def by_any_inverse(context: Context, goal: Goal, table: Term) -> Json:
    """Prove a lemma for every two-sided inverse of the matrix, and cite it for the one that there is."""
    script, d = Script(context, goal), length(table)
    script.cite_at("inverse", [written(d, goal), written(table, goal)])
    x = variable(unused_name("X", {*goal.scope, *context.search.claim.scope}), Sort.REAL, [d, d])

    def named(term: Term) -> Term:
        return next((rest * at(at(x, i), j) for matrix, rest, (i, j) in _quotients(term) if matrix is table), term)

    *facts, denial = (rewrite(fact, named) for fact in goal.facts)
    variables = [*goal.variables, (x, domains.vectors(domains.vectors(domains.reals(), d), d))]
    binders = ", ".join(f"{term.name} in {show(domain)}" for term, domain in variables)
    where = conjoin(*facts, _is_identity(x, table), _is_identity(table, x))
    lemma = Statement(f"forall {binders} where {show(where)}: {show(negate(denial))}", context.search.claim.scope)
    context.cached((by_sampling, lemma), lambda: True)  # the claim itself has been sampled
    try:
        evidence = context.establish(lemma)
    except Counterexample:
        raise GaveUp from None
    context.record_lemma(name := unused_name("any inverse", context.search.driver.lemmas), lemma, evidence)
    script.cite_at(name, [*(term.name for term, _ in goal.variables), f"inv({written(table, goal)})"])
    return script.above(committed(context.by(script.goal, {"rule": "combine"})))


def _is_identity(a: Term, b: Term) -> Term:
    each = partial(over_indices, "all", d := length(a))
    return each(
        lambda i: each(
            lambda j: compare("==", over_indices("sum", d, lambda k: at(at(a, i), k) * at(at(b, k), j)), delta(i, j))
        )
    )
