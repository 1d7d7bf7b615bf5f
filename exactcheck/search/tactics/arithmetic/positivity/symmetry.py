"""Without loss of generality: where the unknowns can be rotated, the first is the least. Then the same for the rest.

So a cyclic inequality is proved with one unknown least, and a symmetric one with all of them in order.
"""

from collections.abc import Callable

from .....derived import Goal, bounds_form, unroll
from .....kernel import Json, Sort, Statement, Term, compare, conjoin, entries_of, negate, variable
from ....core import budget
from ....core.context import Context, Counterexample, GaveUp
from ....core.evidence import above, unused_name, written
from ..combine import refutation
from .inequality import BY_PROPAGATION, Inequality, inequality_in, moved, unknowns_of

Method = Callable[[Context, Inequality], Json | None]


def without_loss(context: Context, inequality: Inequality, method: Method, placed: int = 0) -> Json | None:
    """The method's proof, by way of a lemma if there is symmetry. So many unknowns are in order already."""
    goal, xs = inequality.goal, _in_order(inequality)
    facts = [unroll(fact) for fact in (*inequality.hypotheses, inequality.denial)]
    facts = [fact for fact in facts if not fact.height and {*unknowns_of(fact)} <= {*xs}]
    rotations = [xs[:placed] + xs[i:] + xs[placed:i] for i in range(placed, len(xs))]
    if len(xs) < 3 or len(rotations) < 2 or not _is_kept(goal, facts, dict(zip(xs, rotations[1], strict=True))):
        return method(context, inequality)

    def in_lemma(context: Context, goal: Goal) -> Json | None:
        found = inequality_in(goal)
        return without_loss(context.testing(None), found, method, placed + 1) if found else None

    names = {x: variable(f"x{i}", Sort.REAL) for i, x in enumerate(xs, 1)}
    order = conjoin(*(compare("<=", xs[placed], x) for x in xs[placed + 1 :]))
    where, body = (written(moved(each, names), Goal()) for each in (conjoin(*facts[:-1], order), negate(facts[-1])))
    binders = ", ".join(f"{names[x].name} in {written(_domain(goal, x), goal)}" for x in xs)
    lemma = Statement(f"forall {binders} where {where}: {body}", {})
    try:
        evidence = context.establish(lemma, in_lemma)
    except (GaveUp, Counterexample):
        return None
    context.record_lemma(name := unused_name("without loss", context.search.driver.lemmas), lemma, evidence)
    orders = [moved(order, dict(zip(xs, each, strict=True))) for each in rotations]
    if (none := refutation(context.testing(None), goal.with_facts(*map(negate, orders)), budget.left())) is None:
        return None
    admitted = {**BY_PROPAGATION, "about": [written(x, goal) for x in xs]}
    points = ({names[x].name: written(y, goal) for x, y in zip(xs, each, strict=True)} for each in rotations)
    cited = [above({"rule": "lemma", "name": name, "at": point}, [admitted, BY_PROPAGATION]) for point in points]
    step = above({"rule": "cases", "first": [written(each, goal) for each in orders]}, [*cited, none])
    return inequality.given(context, [], lambda _: step)


def _in_order(inequality: Inequality) -> list[Term]:
    """The unknowns as they were declared."""
    names = [x.name for x, _ in inequality.goal.variables]
    return sorted(inequality.unknowns, key=lambda x: (names.index(min(x.free)), written(x, inequality.goal)))


def _domain(goal: Goal, x: Term) -> Term:
    return (entries_of(_domain(goal, x.args[0])) if x.op == "at" else None) or dict(goal.variables).get(x, x)


def _is_kept(goal: Goal, facts: list[Term], images: dict[Term, Term]) -> bool:
    domains, forms = {_domain(goal, x) for x in images}, {*map(bounds_form, facts)}
    is_alike = len(domains) == 1 and not domains.pop().free
    return is_alike and all(bounds_form(moved(fact, images)) in forms for fact in facts)
