"""Sums, products and integrals compare as their bodies do."""

from ...kernel import (
    Sort,
    Term,
    Theorem,
    bind,
    compare,
    congruence,
    conjuncts,
    domains,
    instantiate,
    member,
    negate,
    require,
    substitute,
    symmetric,
    variable,
)
from ...kernel import almost_everywhere as almost
from ..logic.conversions import equal_by
from ..logic.linear import derive, granted
from ..logic.rules import (
    absurd,
    as_equality,
    as_formula,
    by_cases,
    by_contradiction,
    chain,
    detach,
    local,
    part_of,
    using,
)
from ..normal.sums import by_induction, empty, grown
from .evident import cited, evident
from .members import for_every


def members_of(whole: Term) -> Term:
    """The domain on which the bodies are compared."""
    return domains.support(whole.args[1]) if whole.op == "integral" else whole.args[1]


def pointwise(whole: Term, x: Term, op: str, left: Term, right: Term, theorem: Theorem) -> Theorem:
    """The binder of `left` op that of `right`. The theorem says so of the bodies, at an x among the members."""
    if whole.op == "integral":
        return _of_integrals(whole.args[1], x, op, left, right, theorem)
    require(whole.args[1].op == "range" and (op == "==" or whole.op == "sum"), "expected a range, and == for a product")
    (lo, hi), m = whole.args[1].args, local(Sort.INT)
    sides = [bind(whole.op, x, domains.integers(lo, m), body) for body in (left, right)]

    def at(end: Term) -> list[Term]:
        return [substitute(side, {m.name: end}) for side in sides]

    def related(terms: list[Term], equalities: list[Theorem], *facts: Theorem | Term) -> Theorem:
        if op == "<=":
            return derive(compare(op, *terms), *map(as_formula, equalities), *facts)
        return as_formula(equal_by(terms[0], terms[1], *equalities))

    def when_empty(end: Term, *facts: Term) -> Theorem:
        return related(at(end), [granted(empty(each), *facts) for each in at(end) if each.op == whole.op])

    known, claim = (compare("<=", lo - 1, m), compare("<", m, hi)), compare(op, *sides)
    last = instantiate(theorem, [x], [m + 1])
    last = using(last, *(derive(each, *known) for each in conjuncts(member(m + 1, whole.args[1]))))
    longer = [granted(grown(side), *known) for side in sides if side.op == whole.op]
    if op == "==":
        after = {x.name: m + 1}
        same = [as_equality(sides[0], sides[1]), as_equality(substitute(left, after), substitute(right, after), last)]
        step = as_formula(_equal_after(at(m + 1), longer, same))
    else:
        step = related(at(m + 1), longer, claim, last)
    reached = compare("<=", lo - 1, hi)
    full = by_induction(m, lo - 1, hi, claim, when_empty(lo - 1), step)
    return full if not conjuncts(reached) else by_cases(reached, full, when_empty(hi, negate(reached)))


def _equal_after(terms: list[Term], first: list[Theorem], then: list[Theorem]) -> Theorem:
    left, right = (congruence(term, first) for term in terms)
    return chain(left, equal_by(left.value, right.value, *then), symmetric(right))


def _of_integrals(measure: Term, x: Term, op: str, left: Term, right: Term, theorem: Theorem) -> Theorem:
    formula = compare(op, left, right)
    every = for_every(bind("all", x, domains.support(measure), formula), x, theorem)
    surely = by_contradiction(almost(x, measure, formula), absurd(every))
    y = variable(x.name, x.sort, domains.shape(measure)[1])
    law = cited(
        "monotonicity" if op == "<=" else "equality", y, measure, *(substitute(u, {x.name: y}) for u in (left, right))
    )
    return using(law if op == "<=" else agreeing(law), surely)


def agreeing(theorem: Theorem) -> Theorem:
    """From `u agrees with (F, w)`, that the integral is w. It assumes F, unless either side is evident."""
    parts = conjuncts(theorem.term)
    if (equation := next((each for each in parts if each.op == "=="), None)) is not None:
        return part_of(theorem, equation)
    forth, back = parts[0], parts[-1]
    finite, gives = negate(back.args[0]), back.args[1]
    value = part_of(detach(part_of(theorem, back), finite, gives), conjuncts(gives)[-1])
    if (known := evident(finite)) is None and (own := evident(negate(forth.args[0]))) is not None:
        known = using(detach(part_of(theorem, forth), own.term, finite), own)
    return using(value, known) if known else value
