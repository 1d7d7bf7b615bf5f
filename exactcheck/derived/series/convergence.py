"""Whether a term converges: the tests of series, and two ways to infinity with different limits."""

from collections.abc import Iterator
from functools import partial

from ...kernel import (
    FALSE,
    HALF,
    INFINITY,
    MINUS_ONE,
    ONE,
    PI,
    TRUE,
    ZERO,
    Term,
    Theorem,
    call,
    compare,
    converges,
    deny,
    subterms,
    to_term,
)
from ..analysis.limits import START, Limit
from ..logic.conversions import joined
from ..logic.linear import derive, granted
from ..logic.rules import Proof, as_formula, reflexive, using
from .differences import Increment, Sequences, cleared, increment, shifted, slope_at, tangent, value_at
from .tails import INFINITIES, converging

# Hardly a series converges more slowly than that of the steps of the first, or diverges more slowly than the second's.
_FALLING, _UNBOUNDED = "1/log(log(x))", "-sqrt(log(log(x)))"


class Convergence(Sequences):
    def convergence(self, term: Term) -> Proof | None:
        """The proof of `converges`, by comparison of the sequence's steps with those of a known one."""
        for u, steps, smoothing in self._sequences(term):
            ratio = self._ratio(steps.term, _FALLING)
            if ratio and ratio.value is ZERO:
                return partial(self._converges, term, u, steps, smoothing, ratio)
        return None

    def divergence(self, term: Term) -> Proof | None:
        """The proof that it does not converge."""
        found = self._apart(term) or (None if self.convergence(term) else self._by_steps(term))
        return found and (lambda: deny(converges(self.y, term), found()))

    def _sequences(self, term: Term) -> Iterator[tuple[Term, Increment, Limit]]:
        """u + t, its steps, and the limit of t. For steps of alternating sign, t is also half the next one."""
        if (u := self.at_index(term)) is None or (steps := increment(u, self.n)) is None:
            return
        yield u, steps, self.constant(ZERO)
        form = self.beyond(self.n).term(steps.term)
        half = self.of_sequence(steps.term / 2) if MINUS_ONE**self.n in subterms(form) else None
        if half and half.value is ZERO and (smoothed := increment(u + steps.term / 2, self.n)):
            yield u + steps.term / 2, smoothed, half

    def _ratio(self, step: Term, function: str) -> Limit | None:
        """The limit of the step over -f'(n + 1). It is found one index earlier, where the terms are simplest."""
        n = self.n
        found = self.of_sequence(-shifted(step, n, -1) / slope_at(function, n))
        following = self.of_sequence(n + 1)
        ratio = self.sequence(-step / slope_at(function, n + 1))
        return found and following and self.equal(self.along(found, following), ratio)

    def _scaled(self, step: Term, function: str, op: str, bound: Term) -> Theorem:
        """step op -bound·f'(n + 1), if their ratio is so to the bound."""
        slope = slope_at(function, self.n + 1)
        sign = self.beyond(self.n).bounds.prove(compare("<", slope, 0))
        return using(cleared(step, slope, op, bound), sign)

    def _converges(self, term: Term, u: Term, steps: Increment, smoothing: Limit, ratio: Limit) -> Theorem:
        n, rising = self.n, self.of_sequence(-value_at(_FALLING, self.n))
        assert rising
        above, below = (self.above(self.signed(ratio, sign), MINUS_ONE) for sign in (1, -1))
        facts = [
            self._scaled(steps.term, _FALLING, ">", MINUS_ONE),
            granted(self._scaled(steps.term, _FALLING, "<", ONE), self._at_n(below), compare("<=", START, n), about=n),
            as_formula(steps.proof()),
            granted(tangent(_FALLING, -1, n), compare("<=", START, n)),
        ]
        room = value_at(_FALLING, n) - value_at(_FALLING, n + 1)
        order = derive(compare("<=", call("abs", shifted(u, n) - u), room), *facts)
        total = self.dominated(u, rising, order, [above, below])
        whole = total if total.term is term else self.less(total, smoothing, self.at_index(term) or ZERO)
        return converging(whole, self.y)[0]

    def _at_n(self, late: Theorem) -> Term:
        return self.at_index(self.body(late.term)) or TRUE

    def _by_steps(self, term: Term) -> Proof | None:
        """The steps of a convergent sequence tend to 0, and do not outgrow those of an unbounded one."""
        whole = self.assumed(term)
        for u, steps, smoothing in self._sequences(term):
            found = (
                whole if smoothing.term is ZERO else self.equal(self.joined("sum", whole, smoothing), self.sequence(u))
            )
            if smoothing.term is ZERO and (clash := self._apart(self.sequence(steps.term), self._steps(found, steps))):
                return clash
            if (ratio := self._ratio(steps.term, _UNBOUNDED)) and ratio.value in INFINITIES:
                return partial(self._outgrown, found, steps, ratio)
        return None

    def _steps(self, found: Limit, steps: Increment) -> Limit:
        def proof() -> Theorem:
            following = self.of_sequence(self.n + 1)
            assert following
            gap = self.valued(self.joined("sum", self.along(found, following), self.signed(found, -1)), ZERO)
            same = self.onwards(as_formula(joined(reflexive(self.at_index(gap.term) or ZERO), steps.proof())))
            return self.law("equal", gap.proof(), same, u=gap.term, v=self.sequence(steps.term))

        return Limit(self.sequence(steps.term), ZERO, proof)

    def _outgrown(self, found: Limit, steps: Increment, ratio: Limit) -> Theorem:
        n, sign = self.n, 1 if ratio.value is INFINITY else -1
        slow, rising, late = (
            -value_at(_UNBOUNDED, n + 1),
            self.signed(found, sign),
            self.above(self.signed(ratio, sign), ONE),
        )
        large = [self._at_n(late), compare("<=", START, n)]
        facts = [
            granted(self._scaled(sign * steps.term, _UNBOUNDED, ">", ONE), *large, about=n),
            as_formula(steps.proof()),
            granted(tangent(_UNBOUNDED, 1, n), large[1]),
            granted(tangent(_UNBOUNDED, -1, n + 1), large[1]),
            self.beyond(n).bounds.prove(compare("<", slope_at(_UNBOUNDED, n + 1 + 1), 0)),
        ]
        v, unbounded = self.at_index(rising.term) or ZERO, self.of_sequence(slow)
        assert unbounded
        order = derive(compare("<=", call("abs", shifted(slow, n) - slow), shifted(v, n) - v), *facts)
        return self.clash(self.dominated(slow, rising, order, [late]), unbounded)

    def _apart(self, term: Term, known: Limit | None = None) -> Proof | None:
        """That it is absurd for the term to have the known limit, or any: it has another along some path."""
        whole, seen = known or self.assumed(term), list[tuple[Proof, Term]]()
        for path in filter(None, map(self.of_sequence, self._paths(term))):
            claimed = self.along(whole, path)
            if path.value is not INFINITY or (found := self.limit(claimed.term)) is None:
                continue
            if found.value in INFINITIES:
                return partial(self.clash, claimed, found)
            same = partial(self.clash, claimed, found)
            for other, value in [(lambda: reflexive(TRUE), known.value)] if known else seen:
                if self.region.sharp_bounds(gap := found.value - value).nonzero:
                    return lambda: derive(FALSE, same(), other(), self.region.sharply(gap, "!="))  # noqa: B023
            seen.append((same, found.value))
        return None

    def _paths(self, term: Term) -> Iterator[Term]:
        """Even and odd numbers, points between integers, and those at which a wave has some phase."""
        y, n = self.y, self.n
        yield from (2 * n, 2 * n + 1, n + HALF if self.at_index(term) is None else 4 * n + 2)
        waves = (part for part in subterms(term) if part.op in ("sin", "cos", "floor") and y.name in part.free)
        for wave in waves if self.at_index(term) is None else ():
            moving = [
                each for each in self.region.polynomial(wave.args[0]).items() if y.name in to_term(dict([each])).free
            ]
            powers = dict(moving[0][0]) if len(moving) == 1 else {}
            if (k := powers.pop(y, 0)) > 0 or powers.pop(call("log", y), 0) == 1:
                size = call("abs", to_term({tuple(powers.items()): moving[0][1]}))
                for phase in (ZERO, HALF / 2, HALF):
                    turns = (n + phase) * (1 if wave.op == "floor" else 2 * PI) / size
                    yield turns ** (ONE / k) if k > 0 else call("exp", turns)
