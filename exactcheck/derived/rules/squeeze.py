"""squeeze: the body of `of`, a limit, lies `between` two terms in an index `name`, once that has reached `from`.

Both must tend to one value, which takes the limit's place as in the rule `limit`. A single term is equal to the body if
its limit is finite, and else lies nearer 0. The index is an integer for a sequence. The comparison is a subgoal.
"""

from ...kernel import (
    INFINITY,
    MINUS_INFINITY,
    Sort,
    Theorem,
    are_texts,
    body_at,
    call,
    compare,
    conjoin,
    floor,
    instantiate,
    negate,
    read_term,
    require,
    substitute,
)
from ..analysis.limits import START, Limit
from ..goal import Goal
from ..logic.rules import by_contradiction
from ..series.occurrences import elementary_part, given_way, occurrence
from ..series.settling import settled_by
from ..series.tails import Tails
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    whole, plain, start = occurrence(goal, step.binder("limit")), elementary_part(goal), step.term("from")
    tails, texts = Tails(plain, whole), step.take("between", list)
    require(are_texts(texts, list) and len(texts) in (1, 2), "`between` is a list of one text or two")
    term = body_at(whole, tails.y)
    is_sequence = tails.at_index(term) is not None
    side, x = step.introduce(Sort.INT if is_sequence else Sort.REAL, goal=plain)
    place = floor(tails.y) if is_sequence else tails.y
    ends = [read_term(text, {**step.scope, x.name: x}, "number").term for text in texts]
    bounds = [found for end in ends if (found := tails.limit(substitute(end, {x.name: place})))]
    require(len(bounds) == len(ends), "the laws of limits do not find the limit of a bound")
    value = bounds[0].value
    require(bounds[-1].value is value, "the bounds have different limits")
    body = substitute(tails.at_index(term) or term, {(tails.n if is_sequence else tails.y).name: x})
    if len(ends) == 1:
        order = compare({INFINITY: ">=", MINUS_INFINITY: "<="}.get(value, "=="), body, ends[0])
    else:
        order = conjoin(compare("<=", ends[0], body), compare("<=", body, ends[1]))
    shown = list[Theorem]()

    def proof() -> Theorem:
        return tails.squeezed(term, bounds, instantiate(shown[0], [x], [place]), call("max", START, start + 1)).proof()

    def justify(first: Theorem, closed: Theorem) -> Theorem:
        shown.append(by_contradiction(order, first))
        return closed

    known, step.justify = settled_by(tails, Limit(term, value, proof)), justify
    rest = given_way(goal, step.reasons, known.truths, {whole: known.value} if known.value else {})
    return [side.given(compare("<=", start, x), negate(order)), rest]
