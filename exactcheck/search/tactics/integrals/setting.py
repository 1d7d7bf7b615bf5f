"""What a goal says of an integral's parameters, and the proofs of side conditions."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial
from random import Random

from ....derived import Goal, background, canonical, evident, quantifiers_in, region_of
from ....kernel import (
    FALSE,
    INFINITY,
    MINUS_INFINITY,
    PRIMITIVES,
    TRUE,
    ZERO,
    Interval,
    Json,
    Sort,
    Term,
    bundle,
    call,
    compare,
    fmpq,
    negate,
    subterms,
)
from ...core import budget
from ...core.context import Context, GaveUp, committed
from ...core.evidence import above, unused_name
from ...shared.numeric import Sample, rational, truth_at, value_at
from ...shared.sampling import plain_point, random_point
from ..quantifiers.solving import branches

ENDLESS = (MINUS_INFINITY, INFINITY)
_SAMPLES, _DRAWS = 7, 60
_STEPS = 300_000
_ROUNDING = fmpq(1, 10**20)
_FRACTIONS = (fmpq(5, 11), fmpq(1, 97), fmpq(3, 13), fmpq(13, 17), fmpq(88, 89))


class Depends(Exception):
    """The answer depends on whether this formula about the parameters holds."""

    def __init__(self, formula: Term) -> None:
        self.formula = formula


class Stuck(Exception):
    """No method applies."""


def side(context: Context, goal: Goal) -> Json:
    """Most side conditions are plain from a normal form. Raises GaveUp."""
    last = goal.facts[-1] if goal.facts else TRUE
    if last.height and evident(negate(last)):
        return committed(context.by(goal, {"rule": "integrable"}, partial(side, context)))
    if context.subgoals(goal, step := {"rule": "enclose"}) is not None:
        return step
    if last.op == "any" and last.args[1].op == "interval" and not quantifiers_in(last.args[2]):
        step = {"rule": "fix", "name": unused_name("t", goal.scope)}
        return above(step, [side(context, each) for each in context.search.driver.apply(goal, step)])
    if last.op == "!=" and not last.height and (proof := _by_branches(context, goal)):
        return proof
    return context.whole().testing(None).prove_part(goal)


def _by_branches(context: Context, goal: Goal) -> Json | None:
    """For an equation with one kink. On a smooth piece one branch cannot be taken, which is an inequality to show."""
    kinks = [part for part in subterms(goal.facts[-1]) if part.op in ("abs", "min", "max")]
    with budget.share(budget.left() // 2):
        return context.whole().testing(None).split(goal, branches(kinks[0])[0]) if len(kinks) == 1 else None
    return None


def inner_points(span: Term) -> Iterator[Term]:
    """Some points of an open interval, of no special kind. The first is near its middle."""
    lo, hi = span.args
    for f in _FRACTIONS:
        if lo is MINUS_INFINITY:
            yield ZERO + (f / (1 - f) - (1 - f) / f) if hi is INFINITY else hi - f / (1 - f)
        else:
            yield lo + f / (1 - f) if hi is INFINITY else lo + f * (hi - lo)


class Setting:
    """The facts of a goal that speak of no integral. `about` holds the parameters of interest."""

    def __init__(self, context: Context, goal: Goal, about: Term) -> None:
        self.context, self.goal, self._about = context, background(goal), about
        self.region = region_of(self.goal)

    def inside(self, x: Term, span: Term) -> "Setting":
        return Setting(self.context, self.goal.declare(x, span), bundle(self._about, x))

    @cached_property
    def samples(self) -> list[Sample]:
        """Values of the parameters at which no fact is false. An entry of a vector, or a sum, counts as one."""
        facts = [fact for fact in self.goal.facts if not fact.height]
        parts = subterms(bundle(self._about, *facts), lambda part: not _is_parameter(part, self.goal))
        unknowns, rng, found = [part for part in parts if _is_parameter(part, self.goal)], Random(0), list[Sample]()
        defining = {fact: sides for fact in facts if (sides := _solved(fact))}
        for turn in range(_DRAWS if unknowns else 1):
            draw = partial(_end_point, turn) if turn in (1, 2) else random_point if turn % 4 == 3 else plain_point
            drawn = {x: draw(self.region.bounds(x), x.sort == Sort.INT, rng) for x in unknowns}
            sample = {x: at for x, at in drawn.items() if at is not None}
            for x, term in defining.values():  # no draw would meet an equation
                if (value := value_at(term, sample)).bounded:
                    sample[x] = rational(value.lo.at)
            if len(sample) == len(drawn) and all(_may_hold(fact, sample, fact in defining) for fact in facts):
                found.append(sample)
            if len(found) == _SAMPLES:
                break
        return found

    def seen(self, formula: Term) -> set[bool | None]:
        return {truth_at(formula, sample) for sample in self.samples}

    def at_sight(self, formula: Term) -> bool | None:
        if (form := self.region.term(formula)) in (TRUE, FALSE):
            return form is TRUE
        facts = set(map(canonical, self.goal.facts))
        if (is_fact := canonical(formula) in facts) or canonical(negate(formula)) in facts:
            return is_fact
        return None

    def holds(self, formula: Term) -> bool:
        """Raises Depends, unless the facts settle it at sight. A case split then makes it one of them."""
        if (truth := self.at_sight(formula)) is None:
            raise Depends(formula) if formula.free else Stuck
        return truth

    def contradiction(self) -> Json | None:
        """A short proof that the facts hold nowhere."""
        if not self.samples:
            with budget.share(_STEPS), suppress(GaveUp):
                return side(self.context, self.goal)
        return None

    def is_below(self, left: Term, right: Term) -> bool:
        if left in ENDLESS or right in ENDLESS:
            return left is not right and (left is MINUS_INFINITY or right is INFINITY)
        return self.holds(compare("<", left, right))


def _solved(fact: Term) -> tuple[Term, ...] | None:
    """A real variable, and the term in other variables that this fact gives for it."""
    for x, term in (fact.args, fact.args[::-1]) if fact.op == "==" else ():
        if x.op == "var" and x.sort == Sort.REAL and term.free and x.name not in term.free:
            return x, term
    return None


def _may_hold(fact: Term, sample: Sample, is_solved: bool) -> bool:
    """A solution may be rounded, and a later one may have moved it."""
    if is_solved:
        fact = compare("<=", call("abs", fact.args[0] - fact.args[1]), (1 + call("abs", fact.args[0])) * _ROUNDING)
    return truth_at(fact, sample) is not False


def _end_point(which: int, span: Interval, whole: bool, rng: Random) -> fmpq | None:
    end = span.lo if which == 1 else span.hi
    return end.at if isinstance(end.at, fmpq) and not end.open else plain_point(span, whole, rng)


def _is_parameter(term: Term, goal: Goal) -> bool:
    is_number = term.sort <= Sort.REAL and not term.rank and term.free and term.free <= goal.scope.keys()
    return bool(is_number) and term.op not in (*PRIMITIVES, "add", "mul", "if")
