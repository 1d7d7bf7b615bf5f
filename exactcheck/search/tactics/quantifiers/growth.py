"""Witnesses that are only known to be large enough: a threshold, or a place along a family of points."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from ....derived import Eventually, Goal, canonical, show
from ....kernel import (
    BINDERS,
    FALSE,
    INFINITY,
    MINUS_INFINITY,
    ONE,
    TRUE,
    ZERO,
    Json,
    Sort,
    Term,
    call,
    compare,
    conjoin,
    disjoin,
    floor,
    fmpq,
    implies,
    negate,
    number,
    placeholder,
    rewrite,
    substitute,
    subterms,
    variable,
)
from ...core import budget
from ...core.context import Context
from ...core.evidence import above, unused_name, written
from ...shared.numeric import Sample, sign_at, truth_at
from ...shared.points import simple_members
from ...shared.sampling import is_inside, ladder
from ...shared.slices import span_of
from .candidates import arrays, candidates
from .estimates import estimates, is_rough, rates
from .playing import Values, by_way_of, opening, played, resolved, with_values
from .prefix import Game, Level, is_testable
from .solving import KINKS, branches
from .synthesis import by_rank

_MOST_SETTINGS, _MOST_FAMILIES, _MOST_TRIES = 12, 150, 14
_PER_LIMIT, _PER_THRESHOLD = 60_000, 600_000  # steps; there are many families to try, and few thresholds
_MODERATE, _FAR = fmpq(50), fmpq(10) ** 200


class Argument(NamedTuple):
    """A formula follows from `inequalities` that hold for all large t, and from `bounds` on its rough terms."""

    inequalities: tuple[Term, ...] = ()
    bounds: tuple[Term, ...] = ()


def by_limits(context: Context, game: Game) -> Json | None:
    if not is_testable(game.goals[-1].formula) or not (last := _last_levels(game.levels)):
        return None
    first, is_threshold = game.levels[: -len(last)], not last[-1].is_unknown
    taken = {*game.goal.scope, *context.search.claim.scope, *(level.x.name for level in game.levels)}
    t = last[-1].x if is_threshold else variable(unused_name("t", taken), Sort.INT)
    lists = [_settings(context, game, level) for level in first if level.is_unknown]
    lists += [] if is_threshold else [_paths(level, t, last[:place]) for place, level in enumerate(last)]
    tries = 0
    for choice in islice(by_rank(lists), _MOST_SETTINGS if is_threshold else _MOST_FAMILIES):
        values = resolved({level.x.name: term for level, term in zip(game.unknowns, choice, strict=False)})
        known = with_values(last[0].before, values)
        failure, equations = _at(game.goals[-1].formula if is_threshold else game.failure, values)
        if t.name not in failure.free or (tries and _fails_far_out(known, failure, t, last[0].x)):
            continue
        if (tries := tries + 1) > _MOST_TRIES:
            break
        outer = known.declare(last[0].x, last[0].domain) if is_threshold else known
        argument = _Arguing(outer, t, _PER_THRESHOLD if is_threshold else _PER_LIMIT).about(negate(failure))
        if argument is None or not argument.inequalities:
            continue
        large = {"rule": "large", "name": t.name, "holds": [*map(show, argument.inequalities)]}
        if is_threshold:
            start = variable(last[0].x.name, Sort.INT)
            large["from"], lo = start.name, substitute(last[0].domain.args[0], values)
            is_inside_domain = lo is MINUS_INFINITY or (
                lo.op == "number" and lo.data < 1 + (last[0].x.sort == Sort.INT)
            )
            values[start.name] = start if is_inside_domain else call("max", start, floor(lo) + 1)
        steps = [*opening(first, values), large, *opening(last, values)]
        if proof := played(context, game, steps, partial(_concluded, (*equations, *argument.bounds), t)):
            return proof
    return None


def _at(formula: Term, values: Values) -> tuple[Term, list[Term]]:
    """The formula at these values. A vector stays a variable in the proof, so its sums need their closed forms."""
    tables = {name: value for name, value in values.items() if value.rank}
    formula = substitute(formula, {name: value for name, value in values.items() if not value.rank})
    parts = subterms(formula, lambda part: part.op not in BINDERS)
    sums = (part for part in parts if part.op in BINDERS and part.sort <= Sort.REAL and part.free & tables.keys())
    sizes = {
        call("max", value, ZERO): value
        for value in values.values()
        if tables and value.sort == Sort.INT and not value.rank
    }
    forms = {each: rewrite(canonical(substitute(each, tables)), lambda x: sizes.get(x, x)) for each in sums}
    formula = substitute(rewrite(formula, lambda part: forms.get(part, part)), tables)
    return formula, [compare("==", *pair) for pair in forms.items()]


def _last_levels(levels: Sequence[Level]) -> Sequence[Level]:
    """A threshold with the variable that runs on from it, or else the unknowns at the end."""
    count = next((n for n, level in enumerate(reversed(levels)) if not level.is_unknown), len(levels))
    last = levels[-(count or 2) :]
    if any(level.domain.op not in ("range", "interval", *["power"] * bool(count)) for level in last):
        return []
    is_threshold = len(last) == 2 and last[0].is_unknown and all(x.domain.args[1] is INFINITY for x in last)
    return last if count or is_threshold else []


def _settings(context: Context, game: Game, level: Level) -> list[Term]:
    found = candidates(context, game, level)
    extremes = [
        substitute(c.term, {x: number(c.scale[-1]) for x in c.term.free if x[0] == "_"}) for c in found if c.scale
    ]
    plain = [c.term for c in found if not c.scale]
    return [*plain[:6], *extremes[:2], *plain[6:]]


def _paths(level: Level, t: Term, earlier: Sequence[Level]) -> list[Term]:
    """Terms in t that go to an end of the domain, that stay, or that close in on an earlier variable."""
    if level.x.rank:
        return list(arrays(level, []))[1:]
    (lo, hi), is_real = level.domain.args, level.x.sort == Sort.REAL

    def to_ends(speed: Term) -> Iterator[Term]:
        yield from [speed] if hi is INFINITY else [hi - 1 / speed] * is_real
        yield from [-speed] if lo is MINUS_INFINITY else [lo + 1 / speed] * is_real
        yield from [1 / speed, -1 / speed] if is_real and lo is MINUS_INFINITY else []

    fixed = [end for end in (lo, hi) if end not in (INFINITY, MINUS_INFINITY)]
    stay = fixed if level.domain.free else simple_members(level.domain)[:3]
    beside = [
        each
        for x in (other.x for other in earlier if not other.x.rank)
        for each in (x + 1 / t, x, x + 1, canonical(2 * x), x / 2)
    ]
    near = [c + side / t for c in (x for x, _ in level.before.variables if not x.rank) for side in (1, -1)]
    near += [c + side / t for c in (*stay, 2 * ONE) for side in (1, -1)]
    paths = [*to_ends(t), *stay, *beside, *to_ends(t**2), *to_ends(2 * t), *to_ends(2 * t + 1), *near]
    return [path for path in dict.fromkeys(paths) if path.sort <= level.x.sort]


def _samples(known: Goal) -> Iterator[Sample]:
    """With each number near one value: a plain one, a large one and a small one."""
    for wish in (fmpq(2), fmpq(30), fmpq(1, 10)):
        sample: Sample = {}
        for x, domain in (each for each in known.variables if not each.term.rank):
            span, whole = span_of(domain, sample), x.sort == Sort.INT
            points = [wish] if is_inside(wish, span) and (wish.q == 1 or not whole) else ladder(span, whole)[1:-1:4]
            sample[x] = min(points, key=lambda at: abs(at - wish), default=wish)  # noqa: B023
        yield sample


def _fails_far_out(known: Goal, failure: Term, t: Term, start: Term) -> bool:
    with budget.share(20_000):
        return any(truth_at(failure, {**sample, t: _FAR, start: fmpq(1)}) for sample in _samples(known))
    return False


class _Arguing:
    def __init__(self, known: Goal, t: Term, steps: int) -> None:
        self.known, self.t, self.tail, self.steps = known, t, Eventually(known), steps
        self.sample = {**next(_samples(known)), t: _MODERATE}

    def about(self, formula: Term) -> Argument | None:
        """What it leaves out, the table must show at the end: parts without t, equations and comprehensions."""
        if formula is FALSE or negate(formula) in self.known.facts:
            return None
        if formula.op == "or":
            parts = sorted(formula.args, key=lambda part: self.t.name not in part.free)
            return next(filter(None, map(self.about, parts)), None)
        if formula.op == "and":
            return self._together(formula.args)
        if self.t.name not in formula.free or formula.op in ("==", "all", "any"):
            truths = (truth_at(formula, {**sample, self.t: _MODERATE}) for sample in _samples(self.known))
            return None if False in truths else Argument()
        if formula.op == "!=":
            return self.about(disjoin(compare(">", *formula.args), compare("<", *formula.args)))
        if formula.op == "if":
            condition, then, otherwise = formula.args
            return self.about(disjoin(conjoin(condition, then), conjoin(negate(condition), otherwise)))
        return self._inequality(formula)

    def _together(self, formulas: Sequence[Term], *bounds: Term) -> Argument | None:
        parts = [Argument((), bounds)]
        for formula in formulas:
            if (part := self.about(formula)) is None:
                return None
            parts.append(part)
        return Argument(*(tuple(dict.fromkeys(x for part in parts for x in part[i])) for i in (0, 1)))

    def _inequality(self, formula: Term) -> Argument | None:
        if canonical(formula) is TRUE:
            return Argument()
        if not formula.height and self._holds_late(formula):
            return Argument((formula,))
        return self._by_estimate(formula) or self._by_rate(formula)

    def _holds_late(self, inequality: Term) -> bool:
        with budget.share(min(self.steps, budget.left() // 2)):
            return self.tail.reason(substitute(inequality, {self.t.name: self.tail.y})) is not None
        return False

    def _by_rate(self, formula: Term) -> Argument | None:
        """Put a term in t for the one other variable, such as sqrt(t) for the C of an O(.), which it will overtake."""
        others = [x for x, _ in self.known.variables if x.name in formula.free]
        if len(others) != 1 or others[0].sort != Sort.REAL or others[0].rank:
            return None
        x, t, is_small = others[0], self.t, self._rises(formula, others[0])
        if (rate := next(rates(formula, x, t, is_small), None)) is None:
            return None
        overtakes = compare("<" if is_small else ">", rate, x)
        if not self._holds_late(overtakes):
            return None
        return Argument((compare(">=", t, 2), overtakes), (substitute(formula, {x.name: rate}),))

    def _by_estimate(self, formula: Term) -> Argument | None:
        parts = (part for part in subterms(formula) if self.t.name in part.free)
        part = next((part for part in parts if part.op in KINKS or is_rough(part)), None)
        if part is None:
            return None

        def put(value: Term) -> Term:
            return rewrite(formula, lambda each: value if each is part else each)

        if not is_rough(part):
            condition, then, otherwise = branches(part)
            cases = (condition, put(then)), (negate(condition), put(otherwise)), (put(then), put(otherwise))
            return next(filter(None, map(self._together, cases)), None)
        is_lower = self._rises(put(value := placeholder(formula)), value)
        for bound, conditions in estimates(part, self.t, is_lower, self.sample):
            estimate = implies(conjoin(*conditions), compare("<=" if is_lower else ">=", bound, part))
            if found := self._together([put(bound), compare(">=", self.t, 1), *conditions], estimate):
                return found
        return None

    def _rises(self, inequality: Term, value: Term) -> bool:
        """Whether the inequality seems to gain as the value grows."""
        gap = inequality.args[1] - inequality.args[0]
        rise = substitute(gap, {value.name: 3 * ONE}) - substitute(gap, {value.name: 2 * ONE})
        return sign_at(rise, self.sample) >= 0


def _concluded(bounds: Sequence[Term], t: Term, context: Context, goal: Goal) -> Json | None:
    """The inequalities are first taken at t, if they are known from a threshold on."""
    if (onwards := next((fact for fact in reversed(goal.facts) if not is_testable(fact)), None)) is None:
        return by_way_of(context, goal, bounds)
    step = {"rule": "exhibit", "fact": written(onwards, goal), "name": t.name, "value": t.name}
    if (subgoals := context.subgoals(goal, step)) is None:
        return by_way_of(context, goal, bounds)
    proofs = [by_way_of(context, each, bounds if each is subgoals[-1] else ()) for each in subgoals]
    return None if None in proofs else above(step, [*filter(None, proofs)])
