"""Bounds on a product such as log(x)/x, in which interval arithmetic sees 0 times infinity.

Fix all variables but x. If each factor f is smooth and not 0 on the box, then log|product| has the derivative
sum(f'/f). If that has one sign, the product's size is monotone in x, and lies between its sizes at the two ends.
An end may be open, so its value counts only if every factor is smooth, and therefore continuous, there too.
"""

from contextlib import suppress
from functools import reduce
from typing import NamedTuple

from ...kernel import (
    ONE,
    POSITIVE,
    REALS,
    TRUE,
    ZERO,
    End,
    Evaluator,
    Interval,
    NotSmooth,
    Term,
    Theorem,
    add,
    call,
    compare,
    congruence,
    conjoin,
    differentiate,
    enclose,
    instantiate,
    mul,
    placeholder,
    substitute,
    transitive,
    variables,
)
from ..facts.box import Box, real_twin
from ..logic.conversions import identity_in
from ..logic.enclosures import end_formula, exactly, replay_bits, span_formulas
from ..logic.linear import contradiction, derive, granted
from ..logic.rules import Proof, as_equality, by_cases, by_contradiction, local, using
from ..logic.spans import is_tame
from ..normal.ties import Normaliser
from .slopes import rises

_DEEPEST = 2  # products that are being bounded at once, each for the sake of the one before


class _Trend(NamedTuple):
    """Of some factors f in a variable x: bounds on Σ f'/f, times abs(x) if that is not 0, and Π f at each end."""

    rate: Interval
    first: Interval | None
    last: Interval | None
    rates: tuple[Term, ...]  # the terms that `rate` adds up

    def times(self, other: "_Trend") -> "_Trend":
        """A factor with no known value at an end may grow there faster than another falls to 0."""
        first, last = (a * b if a and b else None for a, b in ((self.first, other.first), (self.last, other.last)))
        return _Trend(self.rate + other.rate, first, last, self.rates + other.rates)


class Products:
    """On the whole of a box, since the way from a point to an end may leave a smaller region."""

    def __init__(self, whole: Normaliser, box: Box) -> None:
        self.region, self.box, self.depth = whole, box, 0
        self._trends: dict[tuple[Term, Term], _Trend | None] = {}
        self._ends: dict[tuple[Term, Term], list[Theorem]] = {}  # many monomials have the same wild factors

    def bounds(self, product: Term, variable: Term) -> tuple[Interval, Proof] | None:
        """The `wild` factors, which may near 0 or infinity, are bounded together, in a span with its proof."""
        bounds = self.region.bounds
        wild = [f for f in product.args if variable.name in f.free and bounds(f).nonzero and not is_tame(bounds(f))]
        if len(wild) < 2 or all(map(_is_algebraic, wild)) or self.depth >= _DEEPEST:
            return None
        exponential = call("exp", add(*(factor.args[0] for factor in wild if factor.op == "exp")))
        self.depth += 1
        trends = [self._trend(f, variable) for f in (exponential, *(f for f in wild if f.op != "exp"))]
        self.depth -= 1
        if None in trends:
            return None
        trend = reduce(_Trend.times, filter(None, trends))
        if not (trend.rate.nonnegative or trend.rate.nonpositive):
            return None
        least, most = (trend.first, trend.last) if trend.rate.nonnegative else (trend.last, trend.first)
        size, sign = (
            Interval(abs(least or REALS).lo, abs(most or REALS).hi) & POSITIVE,
            (-1) ** sum(bounds(f).negative for f in wild),
        )
        rest = mul(*(factor for factor in product.args if factor not in wild))
        span = (size if sign > 0 else -size) * bounds(rest)

        def proof() -> Theorem:
            if (key := (mul(*wild), variable)) not in self._ends:
                self._ends[key] = self._by_ends(*key, trend, sign)
            ends, whole = self._ends[key], mul(*wild) * rest
            theorem = using(bounds.prove(conjoin(*span_formulas(whole, span)), *(end.term for end in ends)), *ends)
            same = identity_in(product.args, product, whole)
            return transitive(congruence(conjoin(*span_formulas(product, span)), [same]), theorem)

        return span, proof

    def growth(self, factor: Term, x: Term) -> Term | None:
        """f'/f in a real variable, if the factor f is smooth and not 0 throughout."""
        with suppress(NotSmooth):
            slope, smooth = differentiate(factor, x)
            if self.region.bounds.truth(smooth) and self.region.bounds(factor).nonzero:
                return differentiate(factor.args[0], x)[0] if factor.op == "exp" else slope / factor
        return None

    def _scale(self, variable: Term) -> Term:
        """Positive, and the same for every factor."""
        x, span = real_twin(variable), self.box[variable]
        return x if span.positive else -x if span.negative else ONE

    def _trend(self, factor: Term, variable: Term) -> _Trend | None:
        if (factor, variable) not in self._trends:
            self._trends[factor, variable] = self._find_trend(factor, variable)
        return self._trends[factor, variable]

    def _find_trend(self, factor: Term, variable: Term) -> _Trend | None:
        x, span = real_twin(variable), self.box[variable]
        factor = substitute(factor, {x.name: x})
        if (growth := self.growth(factor, x)) is None:
            return None
        _, smooth = differentiate(factor, x)

        def value_at(end: End) -> Interval | None:
            there = Evaluator({**self.box, x: end.at})
            return there.bounds(factor) if end.finite and there(smooth) else None

        rate = self._scale(variable) * growth
        return _Trend(self.region.sharp_bounds(rate), value_at(span.lo), value_at(span.hi), (rate,))

    def _by_ends(self, product: Term, variable: Term, trend: _Trend, sign: int) -> list[Theorem]:
        """The product against its value at each end that has one."""
        x, span, prove, point = real_twin(variable), self.box[variable], self.region.bounds.prove, placeholder(product)
        function, direction = substitute(product, {x.name: x}), sign * (1 if trend.rate.nonnegative else -1)
        if not (trend.first or trend.last):
            return []
        slope, smooth = differentiate(function, x)
        rising = self._slope_sign(function, slope, variable, trend, sign, direction)
        here = next(each for each in variables(product) if each.name == x.name)
        theorems, known = [], span_formulas(point, span)
        ends = [(span.lo, False)] * bool(trend.first) + [(span.hi, True)] * bool(trend.last)
        for end, is_upper in ends:
            at, inside = exactly(end.at), prove(smooth)
            if end.open and smooth is not TRUE:
                there = congruence(smooth, [as_equality(x, at)])
                beside = derive(
                    end_formula(x, end, is_upper), end_formula(x, End(end.at), is_upper), compare("!=", x, at)
                )
                inside = by_cases(compare("==", x, at), transitive(there, prove(there.value)), using(inside, beside))
            lo, hi = (point, at) if is_upper else (at, point)
            theorem = granted(rises(function, x, lo, hi, inside, rising, *known, sign=direction), *known, about=point)
            theorems.append(instantiate(theorem, [point], [here]))
        return [each for each in theorems if each.term.args]

    def _slope_sign(
        self, function: Term, slope: Term, variable: Term, trend: _Trend, sign: int, direction: int
    ) -> Theorem:
        """0 <= direction·f', since scale·f' is f times the sum of the rates."""
        region, rates = self.region, [self.region.within(rate, self.region.sharp_bounds(rate)) for rate in trend.rates]
        facts = [each for some in rates for each in some if each.term.args]
        letters = [local() for _ in trend.rates]
        spans = [
            each
            for x, rate in zip(letters, trend.rates, strict=True)
            for each in span_formulas(x, region.sharp_bounds(rate))
        ]
        general = enclose(compare("<=", 0, sign * direction * add(*letters)), spans, replay_bits(region.bounds.bits))
        rate = using(instantiate(general, letters, trend.rates), *facts)
        size, scale = (region.bounds.prove(compare("<", 0, each)) for each in (sign * function, self._scale(variable)))
        wanted = compare("<=", 0, direction * slope)
        products = [
            [*([scale.term] if scale.term.args else []), compare("<", direction * slope, 0)],
            *([[size.term, rate.term]] if rate.term.args else []),
        ]
        clash = contradiction(products, lambda whole: region.equal_as_is(whole, ZERO))
        return by_contradiction(wanted, using(clash, size, scale, rate))


def _is_algebraic(factor: Term) -> bool:
    return (factor.args[0] if factor.op == "pow" else factor).op in ("var", "add")
