"""The undefined term by which a claim with nested quantifiers fails.

The claim is evaluated with a few members for each infinite domain: the refutation's witness, or else the simplest ones
and the zeros of what definedness speaks of. The term that is named is undefined at the values named with it.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice

from ...kernel import (
    COMPARISONS,
    ONE,
    ZERO,
    Certificate,
    Claim,
    Elaborator,
    ExactcheckError,
    InputError,
    Node,
    NotListable,
    Term,
    comprehensions,
    domains,
    extended,
    limits,
    member,
    members,
    number,
    read_term,
    substitute,
    subterms,
)
from ..facts.members import simple_members
from ..normal.canonical import canonical
from ..normal.deciding import decide
from .failure import Place
from .witnesses import QUANTIFIERS, Witnesses

_QUANTIFIER = re.compile(r"\b(forall|exists|eventually) ")
_MOST_MEMBERS, _MOST_ROOTS = 200, 8
_NEAR, _FAR = 1000, 10**100  # integers that stand for the large ones
Outcome = bool | Place | None  # a formula's truth, or its subterm that is undefined, or neither if that stays open


def undefined_within(certificate: Certificate) -> Place | None:
    """None unless the claim has nested quantifiers, is refuted, and is seen to fail by being undefined."""
    texts = [certificate.statement.removeprefix("forall").removeprefix("eventually"), *certificate.definitions]
    if certificate.verdict != "refuted" or not any(map(_QUANTIFIER.search, texts)):
        return None
    with suppress(ExactcheckError, NotListable), limits.budget(limits.WORK // 10):
        statement = Claim(certificate.statement, certificate.definitions, certificate.sweep).parsed
        point = certificate.counterexample or {}
        found = {name: term for name, kind, term in Witnesses(certificate).found if kind == "value"}
        whole = Place(Elaborator(), statement.tree, statement.definitions)
        outcome = _Sampling({**found, **point}, frozenset(point)).outcome(whole)
        return outcome if isinstance(outcome, Place) else None
    return None


@dataclass
class _Sampling:
    witnesses: Mapping[str, str]
    shown: frozenset[str]  # the variables whose values the reader has been told

    def outcome(self, place: Place) -> Outcome:
        parts = [place.to(child) for child in place.node.children if not isinstance(child, str)]
        match kind := place.node.data:
            case "eventually":
                return self._eventually(parts[0], str(place.node.children[0]))
            case _ if kind in QUANTIFIERS:
                return self._quantified(place)
            case "group":
                return self.outcome(parts[0])
            case "not":
                return _negated(self.outcome(parts[0]))
            case "conjunction" | "disjunction":
                outcomes, neutral = map(self.outcome, parts), kind == "conjunction"
                return next((each for each in outcomes if each is not neutral), neutral)
            case "implies":
                return self.outcome(parts[1]) if (premise := self.outcome(parts[0])) is True else _negated(premise)
            case "conditional":
                condition = self.outcome(parts[1])
                return self.outcome(parts[0 if condition else 2]) if isinstance(condition, bool) else condition
        if place.definition:
            *arguments, body = place.evaluated()
            return next((each.culprit() for each in arguments if each.is_undefined), None) or self.outcome(body)
        return place.culprit() if place.is_undefined else place.truth

    def _eventually(self, body: Place, name: str) -> Outcome:
        def beyond(start: int) -> Outcome:
            return _over((self.outcome(body.binding(name, number(n))) for n in (start, start + 1)), decisive=False)

        if isinstance(far := beyond(_FAR), bool):
            return far
        return near if isinstance(near := beyond(_NEAR), Place) else far

    def _quantified(self, place: Place) -> Outcome:
        kind, (binders, *parts) = str(place.node.data), place.node.children
        (first, *others), is_universal = binders.children, kind.startswith("forall")
        body = Node("implies" if is_universal else "conjunction", parts) if parts[1:] else parts[0]
        rest = place.to(Node(kind, [Node("binders", others), *parts]) if others else body)
        name, bound, domain = comprehensions.declare(place.reader, first, place.scope)
        if not decide(domain.defined):
            return place.to(first.children[1]) if decide(domain.defined) is False else None
        values = self._witness(place, name, domain.term) if is_universal else []
        places = (
            rest.to(rest.node, extended(rest.scope, {name: x})) if name in self.shown else rest.binding(name, x)
            for x in values or _tried(rest, name, bound, canonical(domain.term))
        )
        return _over(map(self.outcome, places), decisive=not is_universal)

    def _witness(self, place: Place, name: str, domain: Term) -> list[Term]:
        with suppress(KeyError, InputError):  # as for one that is written in a threshold
            value = canonical(read_term(self.witnesses[name], place.scope, "number or vector or matrix").term)
            return [value] if value.rank == len(domains.shape(domain)[1]) and decide(member(value, domain)) else []
        return []


def _tried(body: Place, name: str, bound: Term, domain: Term) -> Iterator[Term]:
    if domains.is_finite(domain):
        yield from (value for value, _ in islice(members(domain), _MOST_MEMBERS))
        return
    yield from simple_members(domain)
    defined = body.reader.value(body.node, extended(body.scope, {name: bound})).defined
    parts = [part for part in subterms(defined) if part.free == {bound.name} and not bound.rank]
    gaps = [part.args[0] - part.args[1] for part in parts if part.op in COMPARISONS and not part.args[0].rank]
    for gap in [*gaps, *(part for part in parts if part.op == "add")][:_MOST_ROOTS]:
        at_0, at_1 = (substitute(gap, {bound.name: x}) for x in (ZERO, ONE))
        if decide(member(root := canonical(at_0 / (at_0 - at_1)), domain)):  # it is one if the term is linear
            yield root


def _over(outcomes: Iterable[Outcome], decisive: bool) -> Outcome:
    """Of a quantifier, from those at its members."""
    found: Outcome = not decisive
    for outcome in outcomes:
        if outcome is decisive:
            return decisive
        if not isinstance(found, Place) and not isinstance(outcome, bool):
            found = outcome
    return found


def _negated(outcome: Outcome) -> Outcome:
    return not outcome if isinstance(outcome, bool) else outcome
