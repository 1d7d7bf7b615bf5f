"""The search for `termwise` moves: the candidates that are tried for the sums over each range."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, islice

from ....derived import canonical, distributed, is_range_sum
from ....kernel import COMPARISONS, ONE, ZERO, Sort, Term, body_at, choose, compare, negate, number, subterms
from . import candidates, fitting
from .candidates import Pair, Suggestion
from .generic import GenericIndex, notice_at
from .lemmas import is_transcendental
from .occurrences import signed_parts
from .oracle import Oracle
from .ranges import align
from .saturation import Saturation

_MOST_EXCEPTIONS = 6
_MOST_LEMMAS = 4
_MOST_BLENDS = 6  # pairs of comparisons that are taken together


def termwise_by_range(state: Saturation, oracle: Oracle, sums: Sequence[Term]) -> list["Termwise"]:
    by_range: dict[Term, list[Term]] = {}
    for total in filter(is_range_sum, sums):
        by_range.setdefault(canonical(total.args[1]), []).append(total)
    return [Termwise(state, oracle, totals) for totals in by_range.values()]


class Termwise:
    """Of some sums over one range. The exceptions are the indices that the state speaks of."""

    def __init__(self, outer: Saturation, oracle: Oracle, totals: list[Term]) -> None:
        self.outer, self.oracle, self.totals = outer, oracle, totals
        special = {canonical(term): term for total in totals for term in outer.values_for(total)}
        self.generic = GenericIndex(outer, oracle, totals[0].args[1], list(special.values())[:_MOST_EXCEPTIONS])
        self.summands = {canonical(total): body_at(total, self.generic.index) for total in totals}
        self.terms = list(self.summands.values())

    @cached_property
    def suggestions(self) -> list[Suggestion]:
        comparisons = self.outer.of_kind(*COMPARISONS)
        return list(candidates.from_comparisons(comparisons, self.summands, self.generic.indices))

    @cached_property
    def wanted(self) -> list[Pair]:
        """The pairs of terms that the comparisons of these sums ask for."""
        return list(dict.fromkeys(pair for each in self.suggestions for pair in each[: 2 + self.outer.thorough]))

    def add_what_holds(self) -> bool:
        """Add up each candidate that holds at every generic index, and say whether that is anything new."""
        outer, before = self.outer, self.outer.facts
        if not outer.is_new(*self.summands, *self.generic.exceptions, len(outer.universals)):
            return False
        self._enter()
        thorough_stages = (self._add_by_lemmas, self._add_far, self._add_fitted) if outer.thorough else ()
        for stage in (self._add_wanted, self._add_bounds, *thorough_stages):
            known = outer.facts
            stage()
            if outer.facts != known and self.oracle.refutes(outer.facts):
                break
        return outer.facts != before

    def add_forced_index(self) -> bool:
        """Name an index at which a term differs from a likely value, if the facts say that there is one."""
        pairs = [pair for pair in [*self._constant_pairs(), *self.wanted] if self._is_discrete(pair[0] - pair[1])]
        if self.outer.thorough:
            pairs += self._constant_pairs()
        return any(self.generic.name_difference(*pair) for pair in pairs)

    def _is_discrete(self, term: Term) -> bool:
        """Whether the term depends on the index through entries that are integers, or that a lemma may round."""
        entries = [part for part in subterms(term) if part.op == "at" and self.generic.index.name in part.free]
        return bool(entries) and (
            term.sort == Sort.INT or all(entry.sort == Sort.INT for entry in entries) or bool(self.outer.closed)
        )

    def _enter(self) -> None:
        """Learn what holds at a generic index, of the sums inside the terms too."""
        for total in self.totals:
            notice_at(self.outer, total, self.generic.exceptions)
        inner = self.generic.enter()
        for pair in [*self.wanted, *((term, ZERO) for term in self.terms)]:
            inner.notice(compare("==", *pair))
        align(inner)
        while inner.existentials:
            inner.name_witness(inner.existentials.pop(0))
            align(inner)
        inside = {part for term in self.terms for part in subterms(term) if self.generic.index.name in part.free}
        for termwise in termwise_by_range(
            inner, self.oracle, [total for total in inner.of_kind("sum") if total in inside]
        ):
            termwise.add_what_holds()
        inner.saturate()

    # The stages

    def _add_wanted(self) -> None:
        for pair in self.wanted:
            self.generic.add_strongest(*pair)

    def _add_bounds(self) -> None:
        for pair in dict.fromkeys([*self._constant_pairs(), *self._known_pairs()]):
            self.generic.add_strongest(*pair)

    def _add_by_lemmas(self) -> None:
        stated = [each for each in self.generic.inner.of_kind("<", "<=") if not is_transcendental(each)]
        stated += [*map(negate, stated)]
        pairs = [
            pair for pair in [*self.wanted, *candidates.from_pairs(self.terms)] if is_transcendental(pair[0] - pair[1])
        ]
        for pair in pairs[:_MOST_LEMMAS]:
            if not self.oracle.refutes(self.outer.facts):
                any(self.generic.add_by_lemma(compare(op, *pair), stated) for op in ("<=", ">="))

    def _add_far(self) -> None:
        """The sums that only these moves speak of, such as that of y in x*y <= c*y, come into sight."""
        index, size = self.generic.index, len(self.outer.moves)
        bounds = [pair for a, b in self._stated() for pair in ((a, b), (b, a)) if index.name not in pair[1].free]
        for pair in [
            *self._two_valued(),
            *candidates.from_pairs(self.terms),
            *candidates.from_products(self.terms, bounds),
            *candidates.in_proportion(self.suggestions),
        ]:
            self.generic.add_strongest(*pair)
        known = {part for total in self.totals for part in subterms(distributed(total)[1])}
        for made in self.outer.moves[size:]:
            for part, _ in signed_parts(made.formula):
                if is_range_sum(part) and part not in known:
                    self.outer.notice(part, 1)
        for square in candidates.squares(self.summands, index, self.generic.indices):
            self.generic.add_unaided(compare(">=", square, 0))

    def _add_fitted(self) -> None:
        fitting.fit_cuts(self.generic, self.summands)
        gaps = dict.fromkeys(each.with_multiples[0] - each.with_multiples[1] for each in self.suggestions)
        for first, second in islice(combinations(gaps, 2), _MOST_BLENDS):
            for sign in (1, -1):
                fitting.fit_multiple(self.generic, sign * first, second)

    # Candidates from what is known at the generic index

    def _constant_pairs(self) -> list[Pair]:
        """Each term with the ends of its interval bounds, and with 0."""
        ends = (dict.fromkeys([*map(number, self.oracle.rational_ends(term)), ZERO]) for term in self.terms)
        return [(term, end) for term, values in zip(self.terms, ends, strict=True) for end in values]

    def _two_valued(self) -> Iterator[Pair]:
        """A term that is -1 or 1, say, in terms of a count, which gives its sum a parity."""
        for term in self.terms:
            if term.sort == Sort.INT and len(ends := self.oracle.rational_ends(term)) == 2 and ends[0] - ends[1] > 1:
                yield term, choose(compare("==", term, ends[0]), ONE, ZERO) * (ends[0] - ends[1]) + ends[1]

    def _stated(self) -> list[Pair]:
        """The comparisons in sight that speak of the generic index, and of no variable that came after it."""
        index = self.generic.index.name
        names = {index}.union(*(fact.free for fact in self.outer.facts), self.outer.goal.scope)
        comparisons = self.generic.inner.of_kind(*COMPARISONS)
        return [(each.args[0], each.args[1]) for each in comparisons if index in each.free and each.free <= names]

    def _known_pairs(self) -> Iterator[Pair]:
        """Those of them whose parts all belong to the sums."""
        index, monomials = self.generic.index, self.generic.monomials
        summed = {monomial for term in self.terms for monomial in monomials(term)}
        pairs = (pair for pair in self._stated() if index not in pair or index in self.terms)
        return (pair for pair in pairs if summed.issuperset(monomials(pair[0] - pair[1])))
