"""Induction along a recursion.

The hypothesis is the claim with the calls' definedness, at as many depths in a row as one step reaches down. It is
generalised over the variables that the recursion changes, and is strengthened by invariants if it must be.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, product

from ....derived import Goal, box, canonical
from ....kernel import (
    Json,
    Sort,
    Term,
    all_of,
    bind,
    body_at,
    conjoin,
    conjuncts,
    fmpq,
    fresh,
    implies,
    integers,
    negate,
    number,
    precision,
    substitute,
    subterms,
)
from ...core import budget
from ...core.context import Context, GaveUp, name_of
from ...core.evidence import above, unused_name, written
from .calls import calls_in, depth_of, has_call, offset, order, outermost, own_calls
from .invariants import invariants
from .unfolding import as_unknowns, in_turn, unfolded

_MOST_INSTANCES = 8


def along_recursion(context: Context, goal: Goal) -> Json | None:
    if (
        not has_call(*goal.facts)
        or name_of(as_unknowns) in context.path
        or context.path.count(name_of(along_recursion)) > 3
    ):
        return None
    context = context.testing(None)
    if some := next((x for x in outermost(goal.facts, "any") if not any(p.op == "call" for p in subterms(x))), None):
        return _defined_throughout(context, goal, some)
    for n, start in _depth_variables(goal):
        induction = _Induction(context, goal, n, start)
        for extra in induction.strengthenings():
            with suppress(GaveUp), budget.share(budget.left() / 2):
                return induction.proof(extra)
    return as_unknowns(context, goal) if outermost(goal.facts, "call") else None


def _defined_throughout(context: Context, goal: Goal, undefined: Term) -> Json:
    """Deal first with the case that a call under a comprehension is undefined at some index."""
    split = {"rule": "cases", "on": written(undefined, goal)}
    somewhere, nowhere = context.search.driver.apply(goal, split)
    witness = {"rule": "witness", "of": written(undefined, goal), "name": unused_name("k", goal.scope)}
    (at_index,) = context.search.driver.apply(somewhere, witness)
    own = [fact for fact in at_index.facts if not has_call(fact) or fact not in somewhere.facts]
    rest = [fact for fact in nowhere.facts if fact is not negate(undefined)]
    return above(split, [above(witness, [context.prove_from(at_index, own)]), context.prove_from(nowhere, rest)])


def _depth_variables(goal: Goal) -> Iterator[tuple[Term, Term]]:
    """Each integer variable on which a depth, or the length of a sum of calls, depends; with a lower bound on it."""
    sums = [x.args[1] for x in outermost(goal.facts, "sum", "prod")]
    names = frozenset().union(*(x.free for x in (*map(depth_of, calls_in(goal.facts)), *sums)))
    with precision(128):
        bounds = box(goal)
    for n, _ in reversed(goal.variables):
        if n.name in names and n.sort == Sort.INT and not n.rank:
            ends = [x.args[0] for x in goal.facts if x.op == "<=" and x.args[1] is n and n.name not in x.args[0].free]
            least = bounds[n].lo.at if n in bounds else None
            symbolic = [end for end in ends if end.free and end.sort == Sort.INT and end.free & names]
            for start in (*symbolic[:1], *([number(least)] if isinstance(least, fmpq) else [])):
                yield n, start


class _Induction:
    def __init__(self, context: Context, goal: Goal, n: Term, start: Term) -> None:
        self.context, self.goal, self.n, self.start = context, goal, n, start
        self.sums = [x for x in outermost(goal.facts, "sum", "prod") if n.name in x.args[1].free]
        terms = [*goal.facts, *(body_at(x, n) for x in self.sums)]
        self.calls = [x for x in calls_in(terms) if offset(depth_of(x), n) is not None]
        self.reach = max(map(order, self.calls), default=1)
        scalars = [x for x, _ in goal.variables if not x.rank and x is not n]
        self.moving = [x for x in scalars if any(x.name in arg.free for call in self.calls for arg in _changing(call))]

    def strengthenings(self) -> Iterator[list[Term]]:
        yield []
        yield from invariants(self.goal, self.n, self.start, self.calls, self.sums)

    def proof(self, extra: Sequence[Term]) -> Json:
        """Raises GaveUp."""
        apply, goal, n = self.context.search.driver.apply, self.goal, self.n
        names = {n.name, *(x.name for x in self.moving)}
        facts = [fact for fact in goal.facts if not names.isdisjoint(fact.free) or has_call(fact)]
        premises = [x for x in facts if not has_call(x) and not _is_start(x, n, self.start)]
        premise, denied = conjoin(*premises), conjoin(*filter(has_call, facts))
        held = conjoin(*(call.data.ends(call.args) for call in self.calls), *extra, negate(denied))
        claim = implies(premise, held)
        for x in self.moving:
            claim = bind("all", x, all_of(x.sort), claim)
        m = fresh(Sort.INT)
        window = conjoin(*(substitute(claim, {n.name: m + j}) for j in range(self.reach)))
        whole = bind("all", m, integers(self.start, n), window)
        step = {"rule": "induction", "of": written(whole, goal), "name": unused_name("m", goal.scope)}
        base, advance, done = apply(goal, step)
        m, kept = advance.variables[-1].term, [x for x in goal.facts if x not in facts]
        offsets = [offset(depth_of(call), n) or 0 for call in self.calls] or [0]
        known = min(offsets) + self.reach

        def is_due(depth: Term) -> bool:
            return (gap := offset(depth, m)) is not None and gap >= known

        def is_near_start(depth: Term) -> bool:
            return (gap := offset(depth, self.start)) is not None and gap >= min(offsets) and bool(self.start.free)

        return above(
            step,
            [
                self._case(base, goal, kept, is_near_start),
                self._case(advance, goal, kept, is_due),
                self._use(done, whole),
            ],
        )

    def _case(self, case: Goal, goal: Goal, kept: Sequence[Term], is_due: Callable[[Term], bool]) -> Json:
        """The base or the step. The facts of the goal that speak of its own depth are of no use there."""
        narrowed = case.with_facts(
            *kept, *(x for x in case.facts if x not in goal.facts or not has_call(x) and self.n.name not in x.free)
        )
        proof = self._denied(narrowed, is_due)
        self.context.check(case, proof)
        return proof

    def _denied(self, goal: Goal, is_due: Callable[[Term], bool]) -> Json:
        """Take the denial apart, down to values for the variables that were generalised."""
        apply, denial = self.context.search.driver.apply, goal.facts[-1]
        if denial.op == "or" and denial.args[0].op == "any" and has_call(denial) and self.moving:
            step = {"rule": "cases", "on": written(denial.args[0], goal)}
            return above(step, [self._denied(each, is_due) for each in apply(goal, step)])
        if some := next((x for x in reversed(goal.facts) if x.op == "any" and has_call(x) and self.moving), None):
            step = {"rule": "witness", "of": written(some, goal), "name": unused_name("z", goal.scope)}
            (named,) = apply(goal, step)
            return above(step, [self._denied(named.without(some), is_due)])
        return unfolded(self.context, goal, is_due, self._with_hypotheses)

    def _with_hypotheses(self, goal: Goal) -> Json:
        """Use each general hypothesis at the arguments of the calls that are left."""
        steps = []
        for fact in [x for x in goal.facts if x.op == "all" and has_call(x) and self.moving]:
            for point in islice(
                _matches(fact, len(self.moving), calls_in(x for x in goal.facts if x.op != "all")), _MOST_INSTANCES
            ):
                steps.append({"rule": "instance", "of": written(fact, goal), "at": [written(x, goal) for x in point]})
        for step in steps:
            (goal,) = self.context.search.driver.apply(goal, step)
        return in_turn(steps, as_unknowns(self.context, goal))

    def _use(self, goal: Goal, whole: Term) -> Json:
        steps = [{"rule": "instance", "of": written(whole, goal), "at": [self.n.name]}]
        if self.moving:
            here = conjuncts(body_at(whole, self.n))[0]
            steps.append({"rule": "instance", "of": written(here, goal), "at": [x.name for x in reversed(self.moving)]})
        self.context.check(goal, proof := in_turn(steps, {"rule": "combine"}))
        return proof


def _is_start(fact: Term, n: Term, start: Term) -> bool:
    return fact.op == "<=" and fact.args == (start, n)


def _changing(call: Term) -> list[Term]:
    """Its arguments, besides the depth, that are numbers which the recursion changes."""
    function = call.data
    places = (i for i, rank in enumerate(function.ranks) if not rank and i != function.depth)
    return [call.args[i] for i in places if any(each.args[i] is not function.parameters[i] for each in own_calls(call))]


def _matches(claim: Term, count: int, calls: Sequence[Term]) -> Iterator[tuple[Term, ...]]:
    """Values for the variables of a general hypothesis, which make calls in it some of these."""
    variables = []
    for _ in range(count):
        variables.append(fresh(claim.args[0].sort))
        claim = body_at(claim, variables[-1])
    choices: dict[Term, dict[Term, None]] = {x: {} for x in variables}
    for pattern, call in product(calls_in([claim]), calls):
        if pattern.data is call.data and offset(depth_of(pattern), depth_of(call)) == 0:
            for (old, new), x in product(zip(pattern.args, call.args, strict=True), variables):
                if not old.rank and x.name not in (shift := canonical(old - x)).free and x.name in old.free:
                    choices[x][canonical(new - shift)] = None
    points = product(*choices.values())
    return iter(sorted(points, key=lambda point: -len(set(point))))
