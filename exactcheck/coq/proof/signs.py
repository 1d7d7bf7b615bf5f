"""Lemmas that say 0 <= f on a region, each of which Coq's own tactics get from the lemmas before it.

The kernel's `enclose` knows more than Coq's `interval`. What lies between them is bridged by factoring, by dividing by
a term, by the mean value theorem, by logarithms, by the normal tail bound and by cuts.
The search deepens in rounds, and samples prune it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import count
from operator import itemgetter

from ...kernel import fmpq, precision
from ..statement.code import infix, numeral
from .atoms import Atoms, Rewriting
from .enclosures import BALLS, BITS
from .ratios import ONE, TWO, ZERO, NoPlan, Ratio, constant, generator, product_code, total
from .regions import End, Fact, Region, Values

_MOST_BITS, _MOST_BOXES, _MOST_GOALS, _DEPTH = 7_000, 150, 400, 6


@dataclass(frozen=True)
class Lemma:
    name: str
    variables: dict[int, str]

    def at(self, values: dict[int, str] | None = None) -> str:
        arguments = [f"({values[x]})" if values and x in values else name for x, name in self.variables.items()]
        return f"({' '.join([self.name, *arguments])})"


class Planner:
    def __init__(self, atoms: Atoms, cuts: list[fmpq]) -> None:
        self.atoms, self.cuts = atoms, cuts
        self.lemmas: dict[str, str] = {}  # as Coq sentences, by name
        self._known: dict[tuple[Fact, Region], Lemma | int] = {}  # the lemma, or the depth that found none
        self._goals, self._numbers = 0, count(1)

    def plan(self, fact: Fact, region: Region) -> Lemma | None:
        self._goals = 0
        return next(filter(None, (self._prove(fact, region.propagated, depth) for depth in range(1, _DEPTH))), None)

    def interval(self, fact: Fact, region: Region, at: dict[int, Ratio] | None = None) -> str | None:
        """The call of `interval` that shows it, with the precision that a closed term needs."""
        at = at or {}
        if not set(self.atoms.variables(fact.slack, *at.values())) <= at.keys():
            box = {x: region.box[x] for x in region.variables} | {x: region.enclose(value) for x, value in at.items()}
            return f"numerically {BITS + 16}%positive" if region.shows(fact, box if at else None) else None
        bits = BITS
        while bits <= _MOST_BITS:
            with precision(bits):
                value = BALLS.value(
                    self.atoms, fact.slack, {x: BALLS.value(self.atoms, each, {}) for x, each in at.items()}
                )
            if value > 0 or value <= 0:
                return f"numerically {bits + 16}%positive" if value > 0 else None
            bits += bits // 2
        return None

    def _prove(self, fact: Fact, region: Region, depth: int) -> Lemma | None:
        variables = self.atoms.variables(fact.slack)
        region = region.only(variables)
        known = self._known.get((fact, region), -1)
        if isinstance(known, Lemma) or known >= depth or self._goals > _MOST_GOALS:
            return known if isinstance(known, Lemma) else None
        self._goals += 1
        self._known[fact, region] = depth
        if region.is_ever_negative(fact.slack):
            self._known[fact, region] = _DEPTH
            return None
        for method in self._methods(fact.slack, depth):
            with suppress(NoPlan):
                if script := method(fact, region, depth):
                    self._known[fact, region] = lemma = self._lemma(fact, region, variables, script)
                    return lemma
        return None

    def _methods(self, f: Ratio, depth: int) -> Iterator[Callable[[Fact, Region, int], str | None]]:
        yield self._directly
        if [abs(k) for _, k in f.factors()[1]] != [1] or not f.bottom.is_one():
            yield self._by_factors
        elif len(f.top) > 1:
            yield from (self._by_dominant_term, self._by_boxes, self._by_remainder)
            yield from (self._monotone, self._by_logarithms, self._by_cut) if depth else ()
        elif depth:
            yield from (self._monotone, self._by_cut)
        yield from (self._by_tail,) if depth else ()

    def _lemma(self, fact: Fact, region: Region, variables: list[int], script: str) -> Lemma:
        name, names = f"_step{next(self._numbers)}", {x: self.atoms.table[x].name for x in variables}
        heading = f" ({' '.join(names.values())} : R)" if names else ""
        premises = "".join(f"{region.hypothesis(each)} -> " for each in region.facts)
        conclusion = infix(numeral(0), fact.sign, self.atoms.code(fact.slack)).text
        self.lemmas[name] = f"Lemma {name}{heading} : {premises}{conclusion}.\nProof.\n  intros. {script}.\nQed."
        return Lemma(name, names)

    def _rewriting(self, region: Region) -> Rewriting:
        return Rewriting(self.atoms, region.plain_sign)

    def _text(self, f: Ratio) -> str:
        return self.atoms.code(f).text

    # Methods

    def _directly(self, fact: Fact, region: Region, depth: int) -> str | None:
        f = fact.slack
        is_linear = f.bottom.is_one() and f.top.total_degree() <= 1 and self.atoms.variables(f) == f.atoms
        if (is_linear or self.atoms.alone(f)) and region.is_plain(fact):
            return "sign"
        return self.interval(fact, region) or ("sign" if region.is_plain(fact) else None)

    def _by_factors(self, fact: Fact, region: Region, depth: int) -> str | None:
        return self._as_product(fact, region, depth, *fact.slack.factors())

    def _as_product(
        self, fact: Fact, region: Region, depth: int, c: fmpq, factors: list[tuple[Ratio, int]]
    ) -> str | None:
        steps, signed = [], []
        for p, k in sorted(factors, key=lambda pair: len(pair[0].top)):
            is_zero = not region.is_ever_negative(-p) and len(p.top) > 1
            if region.is_ever_negative(p) or is_zero and c < 0:
                p, c = -p, c * (-1) ** (k % 2)
            signed.append((p, k))
        for p, k in signed if c > 0 else ():
            if fact.is_strict or k < 0 or k % 2:
                if not (lemma := self._prove(Fact(p, fact.is_strict or k < 0), region, depth)):
                    return None
                steps.append(f"have {lemma.at()}")
        written = product_code(c, [(self.atoms.code(p), k) for p, k in signed]).text
        return ". ".join([*steps, f"factored ({written})"]) if c > 0 else None

    def _scales(self, f: Ratio, region: Region) -> list[Ratio]:
        """The sizes of the terms that keep one sign, without their coefficients, and the largest far out first."""
        terms = [term / constant(term.top.leading_coefficient()) for term in f.summands()]
        kept = [term for term in terms if all(region.plain_sign(generator(i)) for i in term.atoms)]
        kept = [-term if region.is_ever_negative(term) else term for term in kept]
        return sorted(kept, key=lambda term: [-abs(value).mid() for value in region.sampled(term)][-1:])

    def _scaled(self, fact: Fact, region: Region, scale: Ratio, prove: Callable[[Fact], str | None]) -> str | None:
        """Show f/scale, which stays a sum."""
        quotient = Fact(fact.slack / scale, fact.is_strict)
        if scale == ONE or not (script := prove(quotient)):
            return prove(fact) if scale == ONE else None
        lemma = self._lemma(quotient, region, self.atoms.variables(fact.slack), script)
        positive = self._prove(Fact(scale, True), region, 0)
        written = infix(self.atoms.code(scale), "*", self.atoms.code(quotient.slack))
        return f"have {lemma.at()}. have {positive.at()}. factored ({written.text})" if positive else None

    def _by_dominant_term(self, fact: Fact, region: Region, depth: int) -> str | None:
        scales = self._scales(fact.slack, region)[:6] if region.facts else []
        found = (self._scaled(fact, region, scale, lambda each: self.interval(each, region)) for scale in scales)
        return next(filter(None, found), None)

    def _by_boxes(self, fact: Fact, region: Region, depth: int) -> str | None:
        variables = self.atoms.variables(fact.slack)
        if not variables or any(None in region.bounds(x) for x in variables):
            return None
        pending: list[tuple[Values, int]] = [({x: region.box[x] for x in variables}, 0)]
        for _ in range(_MOST_BOXES * min(len(variables), 2) ** 4):
            box, level = pending.pop()
            if not region.shows(fact, dict(box)):
                whole = box[x := variables[level % len(variables)]]
                halves = [whole.ctx.mpf(ends) for ends in ([whole.a, whole.mid], [whole.mid, whole.b])]
                pending += [(box | {x: half}, level + 1) for half in halves]
            if not pending:
                splits = "".join(f"i_bisect {self.atoms.table[x].name}, " for x in variables)
                return f"interval with ({splits}i_depth 30, i_prec {BITS})"
            if level > 24:
                break
        return None

    def _monotone(self, fact: Fact, region: Region, depth: int) -> str | None:
        """Of f and its quotients by its terms, those with the simplest derivatives come first."""
        options = []
        for x in reversed(self.atoms.variables(fact.slack)):
            scales = [each for each in self._scales(fact.slack, region)[:8] if x in self.atoms.within(each)]
            for scale in (ONE, *scales) if region.ends(x) else ():
                slope = self._rewriting(region).derivative(fact.slack / scale, x)
                size = sum(len(p.top) * len(p.atoms) for p, _ in slope.factors()[1] if not region.plain_sign(p))
                ends = (end for end in region.ends(x) if not region.is_ever_negative(constant(end.side) * slope))
                options += [(size, scale, partial(self._from_end, region, depth, x, end)) for end in ends]
        for _, scale, from_end in sorted(options, key=itemgetter(0))[:4]:
            with suppress(NoPlan):
                if script := self._scaled(fact, region, scale, from_end):
                    return script
        return None

    def _from_end(self, region: Region, depth: int, x: int, end: End, fact: Fact) -> str | None:
        """It holds at the end, and f grows from there."""
        f, name = fact.slack, self.atoms.table[x].name
        others = region.only(set(region.variables) - {x})
        beyond = [each for each in region.ends(x) if each.side != end.side]
        way = others.given(End(end.side, end.at, False).fact(x), *(each.fact(x) for each in beyond)).propagated
        inside = others.given(*(each._replace(is_strict=True).fact(x) for each in (end, *beyond))).propagated
        deriving, ending = self._rewriting(way).keep(f), self._rewriting(others)
        slope = constant(end.side) * deriving.derivative(f, x)
        if inside.is_ever_negative(slope) or not self._is_smooth(f, way):
            return None
        at_end = others.given(*(Fact(constant(each.side) * (end.at - each.at)) for each in beyond)).propagated
        for is_steep in (False, True) if fact.is_strict and end.is_strict else (False,):
            start = Fact(f, fact.is_strict and not is_steep)
            first = self.interval(start, at_end.only(others.variables), {x: end.at})
            if not first:
                ending = self._rewriting(at_end)
                lemma = self._prove(Fact(ending.substituted(f, {x: end.at}), start.is_strict), at_end, depth - 1)
                first = f"use {lemma.at()} after {ending.tactic}" if lemma else None
            if first and (growth := self._prove(Fact(slope, is_steep), inside, depth - 1)):
                chain = "Rle_lt_trans" if is_steep else "Rlt_le_trans" if fact.is_strict else "Rle_trans"
                law = f"{'strictly_' * is_steep}monotone ({end.side}) (fun {name} => {self._text(f)})"
                law += f"\n    (fun {name} => {self._text(slope)}) ({self._text(end.at)}) {name}"
                bounds = "".join(
                    f"assert ({way.hypothesis(each)}) by lra. " for each in way.facts if each not in others.facts
                )
                return (
                    f"refine ({chain} _ _ _ _ ({law} _ _ _ _)); cbv beta; [ | lra | lra | | ].\n"
                    f"  - {first}.\n"
                    f"  - rename {name} into _end. intros {name} ?. {bounds}\n"
                    f"    derivative after {deriving.keep(slope).tactic}.\n"
                    f"  - rename {name} into _end. intros {name} ?. use {growth.at()} after idtac"
                )
        return None

    def _is_smooth(self, f: Ratio, region: Region) -> bool:
        def has_sign(g: Ratio) -> bool:
            return all(region.plain_sign(p) for p, _ in g.factors()[1])

        atoms = [self.atoms.table[i] for i in self.atoms.within(f)]
        parts = [f, *(atom.argument for atom in atoms if atom.argument)]
        singular = [atom.argument for atom in atoms if atom.argument and atom.name in ("ln", "sqrt")]
        return all(map(has_sign, [*singular, *(Ratio(part.bottom) for part in parts)]))

    def _by_logarithms(self, fact: Fact, region: Region, depth: int) -> str | None:
        """b < a if log b < log a, for the positive terms a of a sum and its negative terms -b."""
        f, rewriting = fact.slack, self._rewriting(region)
        if not {"exp", "sqrt"} & {self.atoms.table[i].name for i in f.atoms}:
            return None
        groups: dict[tuple[int, ...], Ratio] = {}
        for term in f.summands():
            key = tuple(i for i in term.atoms if self.atoms.table[i].name in ("exp", "sqrt"))
            groups[key] = groups.get(key, ZERO) + term
        parts = groups.values() if len(groups) == 2 else f.summands()
        a = total(part for part in parts if not region.is_ever_negative(part))
        positive = [each.at() for side in (a, a - f) if (each := self._prove(Fact(side, True), region, 0))]
        if len(positive) < 2:
            return None
        difference = Fact(rewriting.logarithm(a) - rewriting.logarithm(a - f), fact.is_strict)
        if not (lemma := self._prove(difference, region, depth - 1)):
            return None
        steps = [*(f"have {each}" for each in positive), f"logarithms ({self._text(a)}) ({self._text(a - f)})"]
        return ". ".join([*steps, f"use {lemma.at()} after {rewriting.tactic}"])

    def _by_remainder(self, fact: Fact, region: Region, depth: int) -> str | None:
        """log(1 + u) is u - r*u^2 with r in [0, 1]. An exponential that holds it is any number within its enclosure."""
        f = fact.slack
        for i in f.atoms:
            name, argument = self.atoms.table[i].name, self.atoms.table[i].argument
            if name != "ln" or not argument or not self.atoms.variables(u := argument - ONE):
                continue
            if abs(region.enclose(u)).b > 0.5 or not region.plain_sign(u):
                continue
            r = self.atoms.atom(f"_r{i}")
            values, terms = {i: u - r * u * u}, {r.atoms[0]: f"ln_rest ({self._text(u)})"}
            wider = region.given(Fact(r), Fact(ONE - r))
            for j in (j for j in f.atoms if j != i and i in self.atoms.within(generator(j))):
                if not 0 <= (size := region.enclose(generator(j))).a <= size.b < 2**20:
                    return None
                values[j] = y = self.atoms.atom(f"_y{j}")
                terms[y.atoms[0]] = self.atoms.codes[j].text
                wider = wider.given(Fact(y), Fact(constant(fmpq(int(size.b * 64) + 1, 64)) - y))
            if lemma := self._prove(Fact(f.replaced(values), fact.is_strict), wider, depth):
                bounds = f"destruct (ln_rest_bounds ({self._text(u)})); [ sign | sign | ]"
                return f"{bounds}.\n  use {lemma.at(terms)} after (unfold ln_rest; align ({self.atoms.codes[i].text}))"
        return None

    def _by_tail(self, fact: Fact, region: Region, depth: int) -> str | None:
        """The normal tail beyond u is r*exp(-u^2/2)/2, with r in (0, 1]."""
        f = fact.slack
        for i in f.atoms:
            name, u = self.atoms.table[i].name, self.atoms.table[i].argument
            if name != "Phi" or not u or not self.atoms.variables(u):
                continue
            for s in (s for s in (1, -1) if region.is_plain(Fact(constant(s) * u))):
                r, rewriting = self.atoms.atom(f"_r{i}"), self._rewriting(region).keep(f)
                tail = r * rewriting.applied("exp", -u * u / TWO) / TWO
                bounded = Fact(f.replaced({i: ONE - tail if s > 0 else tail}), fact.is_strict)
                if lemma := self._prove(bounded, region.given(Fact(r, True), Fact(ONE - r)), depth - 1):
                    at, size = f"({s}) ({self._text(u)})", self._text(constant(s) * u)
                    bounds = f"destruct (tail_share_bounds {at}); [ lra | factored ({size}) | ]"
                    instance = lemma.at({r.atoms[0]: f"tail_share {at}"})
                    return f"{bounds}.\n  use {instance} after (unfold tail_share; {rewriting.tactic})"
        return None

    def _by_cut(self, fact: Fact, region: Region, depth: int) -> str | None:
        """At a point where the certificate splits, at 0 or 1, or some way from the ends."""
        variables = self.atoms.variables(fact.slack)
        for x in variables if len(variables) == 1 else ():
            lo, hi = region.bounds(x)
            spare = [] if lo is None else [2 * abs(lo) + 2, 16 * abs(lo) + 16] if hi is None else [(lo + hi) / 2]
            spare += [-2 * abs(hi) - 2] if lo is None and hi is not None else []
            for point in dict.fromkeys([*self.cuts, fmpq(0), fmpq(1), *spare]):
                if (lo is None or lo < point) and (hi is None or point < hi):
                    above = self._prove(fact, self._beyond(region, x, End(1, constant(point), False)), depth - 1)
                    below = above and self._prove(
                        fact, self._beyond(region, x, End(-1, constant(point), False)), depth - 1
                    )
                    if above and below:
                        cases = f"destruct (Rle_dec {self.atoms.table[x].name} ({numeral(point).text}))"
                        return f"{cases}; [ use {below.at()} after idtac | use {above.at()} after idtac ]"
        return None

    def _beyond(self, region: Region, x: int, end: End) -> Region:
        kept = (each.fact(x) for each in region.ends(x) if each.side != end.side)
        return region.only(()).given(end.fact(x), *kept)
