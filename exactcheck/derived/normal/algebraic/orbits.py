"""Finding the sums and products that run over the nodes of a rule, in a term that has them written out.

The parts of a sum or a product that hold the same places but one are grouped by that one. If nearly all the places of
its rule give the same function, they are an orbit, and its trace or norm takes their place. A part with several places
may lie in several orbits, and each gets an equal share of it.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import lcm
from typing import NamedTuple

from ....kernel import Term, Theorem, compare, congruence, fmpq, limits, make, rebuild
from ...logic.linear import lifted
from ...logic.rules import chain, reflexive, rewritten, with_args
from .lemmas import in_letters
from .places import Place, at_places, generic, is_polynomial, places, positive
from .signs import Undecided, discharged, enclosures
from .traces import Function, norm, normaliser, trace

_FEWEST_MEMBERS, _MOST_MISSING = 3, 2  # of an orbit
_MOST_PLACES = 4  # in one part
_MOST_ROUNDS = 8


class _Orbit(NamedTuple):
    m: int
    others: tuple[Place, ...]
    groups: dict[int, list[int]]  # for each index of the rule, the positions of the parts that hold it and the others


@limits.remembered
def condensed(term: Term) -> Theorem:
    """term ≡ the term without its orbits."""
    if len(places(term)) < _FEWEST_MEMBERS or term.height:
        return reflexive(term)
    if term.op not in ("add", "mul"):
        return with_args(term, *map(condensed, term.args))
    outer = _without_orbits(term)
    if outer.value.op != term.op:
        return chain(outer, condensed(outer.value))
    inner = rewritten(outer, *map(condensed, dict.fromkeys(_parts(outer.value))))
    return inner if inner.value is outer.value else chain(inner, _without_orbits(inner.value))


def _parts(term: Term) -> Iterator[Term]:
    limits.spend(len(term.args))
    for arg in term.args:
        if arg.op == term.op:
            yield from _parts(arg)
        elif arg.op != "number":
            yield arg


def _without_orbits(term: Term) -> Theorem:
    theorem = reflexive(term)
    for _ in range(_MOST_ROUNDS):
        if theorem.value.op not in ("add", "mul") or not (step := _round(theorem.value)):
            break
        theorem = chain(theorem, step)
    return theorem


def _round(term: Term) -> Theorem | None:
    """The term without the orbits of one rule, in parts with as many places as can be."""
    parts, found = list(_parts(term)), dict[tuple[int, tuple[Place, ...]], dict[int, list[int]]]()
    for position, part in enumerate(parts):
        if len(held := places(part)) <= _MOST_PLACES and is_polynomial(part):
            for m, j in sorted(held):
                found.setdefault((m, tuple(sorted(held - {(m, j)}))), {}).setdefault(j, []).append(position)
    kinds: dict[tuple[int, int], list[_Orbit]] = {}
    for (m, others), groups in found.items():
        if _is_most(orbit := _Orbit(m, others, groups), len(groups)):
            kinds.setdefault((len(others), m), []).append(orbit)
    for _, orbits in sorted(kinds.items(), reverse=True):
        inside = {position for orbit in orbits for group in orbit.groups.values() for position in group}
        if theorem := _joined(term.op, parts, orbits, sorted(inside)):
            return rewritten(_gathered(term, parts, inside), *map(reflexive, parts), theorem)
    return None


def _is_most(orbit: _Orbit, members: int) -> bool:
    available = orbit.m // 2 - sum(m == orbit.m for m, _ in orbit.others)
    return members >= max(_FEWEST_MEMBERS, available - _MOST_MISSING)


def _gathered(term: Term, parts: Sequence[Term], inside: set[int]) -> Theorem:
    """The term, with these parts as one."""

    def sides(*letters: Term) -> tuple[Term, Term]:
        unused, numbers = iter(letters), []

        def lettered(part: Term) -> Term:
            if part.op == "number":
                numbers.append(part)
                return part
            return rebuild(part, [*map(lettered, part.args)]) if part.op == term.op else next(unused)

        whole, rest = lettered(term), (x for k, x in enumerate(letters) if k not in inside)
        return whole, make(term.op, [*numbers, *rest, make(term.op, [letters[k] for k in sorted(inside)])])

    return in_letters(sides, *parts)


def _joined(op: str, parts: Sequence[Term], orbits: Sequence[_Orbit], inside: Sequence[int]) -> Theorem | None:
    """The sum or the product of the parts `inside` the orbits. A product of odd functions is found from its square."""
    counts = Counter(position for orbit in orbits for group in orbit.groups.values() for position in group)
    least = lcm(*counts.values())
    for k in [least] if op == "add" else [least, 2 * least]:

        def shares(orbit: _Orbit, values: Sequence[Term], k: int = k) -> dict[int, Term]:
            return {
                j: make(op, [_repeated(op, values[each], k // counts[each]) for each in group])
                for j, group in sorted(orbit.groups.items())
            }

        found = [_over(op, orbit, shares(orbit, parts)) for orbit in orbits]
        if any(theorem.term is not theorem.value for theorem in found):

            def sides(*letters: Term, k: int = k) -> tuple[Term, Term]:
                whole = _repeated(op, make(op, [letters[each] for each in inside]), k)
                return whole, make(op, [make(op, [*shares(orbit, letters).values()]) for orbit in orbits])

            repeated = rewritten(in_letters(sides, *parts), *found)
            return _once(op, make(op, [parts[each] for each in inside]), k, repeated)
    return None


def _repeated(op: str, term: Term, k: int) -> Term:
    return k * term if op == "add" else term**k


def _once(op: str, term: Term, k: int, repeated: Theorem) -> Theorem | None:
    """A term, from the value of k copies of it."""
    if k == 1:
        return repeated
    if op == "add":
        return chain(in_letters(lambda x: (x, k * x / k), term), lifted(f"x/{k}", repeated))
    if not (bounds := enclosures(2048)(term)).nonzero:
        return None
    sign = 1 if bounds.positive else -1
    root = in_letters(
        lambda x: (sign * x, sign * (sign**k * (sign * x) ** k) ** fmpq(1, k), compare(">", x, 0)), sign * term
    )
    return chain(discharged(root), lifted(f"{sign}*({sign**k}*x)^(1/{k})", repeated))


def _over(op: str, orbit: _Orbit, groups: dict[int, Term]) -> Theorem:
    """The sum or the product of the groups, without those that are one function if they are most."""
    m, normal, whole = orbit.m, normaliser(), make(op, [*groups.values()])
    forms = {j: normal.term(generic(group, [*orbit.others, (m, j)])) for j, group in groups.items()}
    ((commonest, count),) = Counter(forms.values()).most_common(1)
    if not _is_most(orbit, count):
        return reflexive(whole)
    members = [j for j in groups if forms[j] is commonest]
    fixed = sorted(
        {*orbit.others, *((m, j) for j in positive(m) if j not in members)}, key=lambda x: (x not in orbit.others, x)
    )
    written = [generic(groups[j], [*fixed, (m, j)]) for j in members]
    function = Function(normal.term(written[0]), m, tuple(n for n, _ in fixed), [*fixed, (m, members[0])])
    try:
        total = (trace if op == "add" else norm)(function, fixed, members)
    except Undecided:
        total = None
    if not total:
        return reflexive(whole)
    each = [at_places(normal.equality(x), [*fixed, (m, j)]) for j, x in zip(members, written, strict=True)]
    inside = chain(congruence(make(op, [groups[j] for j in members]), each), total)

    def sides(*letters: Term) -> tuple[Term, Term]:
        named = dict(zip(groups, letters, strict=True))
        rest = (x for j, x in named.items() if j not in members)
        return make(op, letters), make(op, [*rest, make(op, [named[j] for j in members])])

    return rewritten(in_letters(sides, *groups.values()), *map(reflexive, groups.values()), inside)
