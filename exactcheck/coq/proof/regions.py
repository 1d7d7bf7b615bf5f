"""Regions of real variables: their bounds, their sample points, and the signs that are plain on them."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from ...kernel import arb, fmpq
from ..statement.code import infix, numeral
from .atoms import Atoms
from .enclosures import BALLS, INTERVALS, span
from .ratios import ZERO, Ratio, constant, generator

Values = dict[int, Any]  # of atoms
_STEPS = [fmpq(*pair) for pair in ((1, 1), (1, 1000), (1, 8), (4, 1), (1, 2), (30, 1), (1, 40), (1000, 1), (10**9, 1))]
_SHARES = [fmpq(k, 64) for k in (32, 1, 63, 8, 56, 20, 44)]


class Fact(NamedTuple):
    """That 0 <= slack, or 0 < slack."""

    slack: Ratio
    is_strict: bool = False

    @property
    def sign(self) -> str:
        return "<" if self.is_strict else "<="


class End(NamedTuple):
    side: int  # 1 if the variable lies above it, and -1 if below
    at: Ratio
    is_strict: bool

    def fact(self, x: int) -> Fact:
        return Fact(constant(self.side) * (generator(x) - self.at), self.is_strict)


class Region:
    """There is one object for each list of facts, so that what is worked out about it is kept."""

    def __init__(
        self, atoms: Atoms, facts: tuple[Fact, ...] = (), family: dict[tuple[Fact, ...], "Region"] | None = None
    ) -> None:
        self.atoms, self.facts, self._family = atoms, facts, family or {facts: self}
        self._ends: dict[int, list[End]] = {}
        self._plain: dict[Fact, bool] = {}
        self._samples: dict[tuple[int, ...], list[Values]] = {}

    def _having(self, facts: Iterable[Fact]) -> "Region":
        key = tuple(dict.fromkeys(fact for fact in facts if self.atoms.variables(fact.slack)))
        return self._family.setdefault(key, Region(self.atoms, key, self._family))

    def given(self, *facts: Fact) -> "Region":
        return self._having([*self.facts, *facts])

    def only(self, variables: Iterable[int]) -> "Region":
        kept = set(variables)
        return self._having(fact for fact in self.facts if kept.issuperset(self.atoms.variables(fact.slack)))

    @cached_property
    def variables(self) -> list[int]:
        return self.atoms.variables(*(fact.slack for fact in self.facts))

    def end(self, fact: Fact, x: int) -> End | None:
        """The fact as a bound on x, if it is linear in x."""
        slope = fact.slack.partial(x).constant
        if not slope or x in self.atoms.within(at := generator(x) - fact.slack / constant(slope)):
            return None
        return End(1 if slope > 0 else -1, at, fact.is_strict)

    def ends(self, x: int) -> list[End]:
        if x not in self._ends:
            self._ends[x] = [end for fact in self.facts if x in fact.slack.atoms and (end := self.end(fact, x))]
        return self._ends[x]

    def bounds(self, x: int) -> tuple[fmpq | None, fmpq | None]:
        return self._bounds.get(x, (None, None))

    @cached_property
    def _bounds(self) -> dict[int, tuple[fmpq | None, fmpq | None]]:
        def numbers(x: int, side: int) -> list[fmpq]:
            return [end.at.constant for end in self.ends(x) if end.side == side and end.at.constant is not None]

        return {x: (max(numbers(x, 1), default=None), min(numbers(x, -1), default=None)) for x in self.variables}

    @cached_property
    def propagated(self) -> "Region":
        """With the bounds by numbers that a linear bound by other variables gives."""
        region = self
        for x in self.variables:
            for side, at, is_strict in region.ends(x):
                if (
                    at.atoms
                    and at.bottom.is_one()
                    and at.top.total_degree() == 1
                    and region.bounds(x)[side < 0] is None
                ):
                    worst = {y: region.bounds(y)[at.partial(y).top.leading_coefficient() * side < 0] for y in at.atoms}
                    if None not in worst.values():
                        value = at.replaced({y: constant(bound) for y, bound in worst.items()})
                        region = region.given(End(side, value, is_strict).fact(x))
        return region

    def hypothesis(self, fact: Fact) -> str:
        if len(fact.slack.atoms) == 1 and (end := self.end(fact, x := fact.slack.atoms[0])) and not end.at.atoms:
            sides = [numeral(end.at.constant), self.atoms.codes[x]][:: end.side]
            return infix(sides[0], fact.sign, sides[1]).text
        return infix(numeral(0), fact.sign, self.atoms.code(fact.slack)).text

    @cached_property
    def box(self) -> Values:
        return {x: span(*bounds) for x, bounds in self._bounds.items()}

    def enclose(self, f: Ratio, box: Values | None = None) -> Any:
        return INTERVALS.value(self.atoms, f, self.box if box is None else box)

    def shows(self, fact: Fact, box: Values | None = None) -> bool:
        lower = self.enclose(fact.slack, box).a
        return lower > 0 if fact.is_strict else lower >= 0

    def plain_sign(self, f: Ratio) -> int:
        """1 or -1 if f plainly has that sign and is not 0, and otherwise 0."""
        return next((sign for sign in (1, -1) if self.is_plain(Fact(constant(sign) * f, True))), 0)

    def is_plain(self, fact: Fact) -> bool:
        """Whether the tactic `sign` shows it at once."""
        if fact not in self._plain:
            self._plain[fact] = self._by_shape(fact) or self.shows(fact)
        return self._plain[fact]

    def _by_shape(self, fact: Fact) -> bool:
        f, atom = fact.slack, self.atoms.alone(fact.slack)
        if atom and atom.argument and atom.name in ("exp", "sqrt", "ln"):
            inner = atom.argument - constant(int(atom.name == "ln"))
            if atom.name == "exp" or self.is_plain(Fact(inner, fact.is_strict)):
                return True
        for slack, is_strict in self.facts if f.atoms else ():
            slope = f.partial(f.atoms[0]).constant, slack.partial(f.atoms[0]).constant
            if slope[0] and slope[1] and slope[0] * slope[1] > 0:
                rest = (f - slack * constant(slope[0] / slope[1])).constant
                if rest is not None and (rest > 0 or rest == 0 and is_strict >= fact.is_strict):
                    return True
        if not atom and f.terms and len(f.terms) == 1 and f.terms[0][0] > 0 and f.atoms:
            return all(self.is_plain(Fact(generator(i), fact.is_strict or k < 0)) for i, k in f.terms[0][1].items())
        return f == ZERO and not fact.is_strict

    def sampled(self, f: Ratio) -> Iterator[arb]:
        """Its values at a few points. With one variable, the last is the farthest out."""
        if (key := tuple(self.atoms.variables(f))) not in self._samples:
            facts = self.only(key).facts
            inside = (p for p in self._points(key) if not any(BALLS.value(self.atoms, g, p) < 0 for g, _ in facts))
            self._samples[key] = list(islice(inside, 4 + 12 * len(key)))
        return (BALLS.value(self.atoms, f, point) for point in self._samples[key])

    def is_ever_negative(self, f: Ratio) -> bool:
        return any(value < 0 for value in self.sampled(f))

    def _points(self, variables: tuple[int, ...]) -> Iterator[Values]:
        rng, choices = Random(0), {x: _spread(*self.bounds(x)) for x in variables}
        for place in range(200 if len(variables) > 1 else max(map(len, choices.values()), default=1)):
            yield {x: arb(rng.choice(each) if len(variables) > 1 else each[place]) for x, each in choices.items()}


def _spread(lo: fmpq | None, hi: fmpq | None) -> list[fmpq]:
    if lo is not None and hi is not None:
        return [lo + (hi - lo) * share for share in _SHARES]
    if lo is None and hi is None:
        return [step * sign for step in _STEPS[:6] for sign in (1, -1)]
    end, sign = (fmpq(hi), -1) if lo is None else (lo, 1)
    return [end + sign * (abs(end) + 1) * step for step in _STEPS]
