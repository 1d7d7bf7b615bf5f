"""A hypothesis on every vector, such as that a matrix is semidefinite, as a lemma that takes any vector term."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations

from ....derived import Goal, Variable
from ....kernel import MINUS_ONE, ONE, Json, Term, body_at, domains, variable
from ...core.context import Context, GaveUp, committed
from ...core.evidence import unused_name, written
from .arrays import Array, Instance, Space, cite
from .steps import general_lemma


def instances(context: Context, goal: Goal, space: Space, arrays: Sequence[Array]) -> Iterator[Instance]:
    """At these arrays, at the variables, and at their sums and differences."""
    for fact in (fact for fact in goal.facts if is_on_every_vector(fact)):
        sizes = (fact.args[1].args[1],)
        if name := context.cached((instances, goal, fact), partial(_as_lemma, context, goal, fact)):
            plain = [x for term, _ in goal.variables if term.rank == 1 and (x := space.of(term)) and x.sizes == sizes]
            pairs = (((ONE, x), (c, y)) for x, y in combinations(plain[:3], 2) for c in (MINUS_ONE, ONE))
            for x in (*arrays, *plain, *(space.combination(*pair) for pair in pairs)):
                if x.sizes == sizes:
                    yield cite(name, *(term for term, _ in goal.variables), x)


def is_on_every_vector(fact: Term) -> bool:
    return fact.op == "all" and fact.args[1].op == "power" and fact.args[1].args[0] is domains.reals()


def _as_lemma(context: Context, goal: Goal, fact: Term) -> str | None:
    name, domain = unused_name("w", {*goal.scope, *context.search.claim.scope}), fact.args[1]
    w = variable(name, *domains.shape(domain))

    def by_instance(context: Context, inner: Goal) -> Json:
        return committed(context.by(inner, {"rule": "instance", "of": written(fact, inner), "at": [name]}))

    with suppress(GaveUp):
        where = [*(each for each in goal.facts if not each.height), fact]
        return general_lemma(
            context, "hypothesis", [*goal.variables, Variable(w, domain)], where, body_at(fact, w), by_instance
        )
    return None
