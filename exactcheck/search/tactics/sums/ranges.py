"""Moves that relate sums over different ranges, and powers and factorials whose arguments differ by a little."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import Any

from ....derived import canonical, distributed, is_range_sum, span
from ....kernel import MINUS_ONE, ONE, ZERO, Sort, Term, bind, body_at, fresh, mul, subterms
from .moves import move
from .occurrences import slots
from .saturation import Saturation

Plan = tuple[str, dict[str, Any]]  # a rule, and its fields other than `of`
_FARTHEST = 3  # steps of a recursion
_ROUNDS = 3
_MOST_TERMS = 16


def align(state: Saturation) -> None:
    """Saturate the state, with these moves too."""
    for term in filter(is_range_sum, state.of_kind("sum")) if state.thorough else ():
        if state.parts[term] == 0 and term.args[1].args[0] is not ONE and state.is_new("empty", term):
            state.add(move("unfold", {"of": term}), notice=False)  # in case it is empty
    for _ in range(_ROUNDS):
        state.saturate()
        size = len(state.moves)
        terms = [term for term in state.of_kind("sum", "prod") if term.args[1].op == "range"][:_MOST_TERMS]
        powers = [term for term in state.of_kind("pow", "factorial") if term.args[-1].free][:_MOST_TERMS]
        plans: list[tuple[Term, Plan | None]] = [(term, ("unfold", {})) for term in [*terms, *powers] if _unfolds(term)]
        plans += [(term, _towards(term, other)) for term, other in [*permutations(terms, 2), *permutations(powers, 2)]]
        plans += [(term, _reversal(term)) for term in terms if state.parts[term] == 0]
        plans += [(term, ("swap", {})) for term in _worth_swapping(state, terms)]
        for term, plan in plans:
            if plan and state.is_new(plan[0], canonical(term), *plan[1].values()):
                state.add(move(plan[0], {"of": term, **plan[1]}), state.parts.get(term, 1))
        if len(state.moves) == size:
            return
    state.saturate()


def _worth_swapping(state: Saturation, terms: list[Term]) -> Iterator[Term]:
    """The double sums that the sums in sight are made of, with the factors of each inner sum taken into it."""
    nested = [term for term in terms if is_range_sum(term) and term.height > 1]
    for term in nested if state.thorough and len(nested) > 1 else ():
        if state.parts[term] == 0 and state.is_new("swaps", term):
            for double in filter(
                None, map(_as_double_sum, subterms(distributed(term)[1], lambda part: part.op != "sum"))
            ):
                state.add(move("linear", {"of": double}), notice=False)
                yield double


def _as_double_sum(total: Term) -> Term | None:
    if not is_range_sum(total):
        return None
    i = fresh(Sort.INT)
    body = body_at(total, i)
    factors = body.args if body.op == "mul" else (body,)
    inner = next((each for each in factors if is_range_sum(each) and i.name not in each.args[1].free), None)
    if inner is None:
        return None
    j = fresh(Sort.INT)
    term = mul(*(each for each in factors if each is not inner), body_at(inner, j))
    return bind("sum", i, total.args[1], bind("sum", j, inner.args[1], term))


@lru_cache(maxsize=1 << 12)
def _unfolds(term: Term) -> bool:
    """Whether it is a power of -1, or has only a few terms."""
    return _is_small(span(term.args[1]), least=-_FARTHEST) if term.op in ("sum", "prod") else term.args[0] is MINUS_ONE


def _is_small(term: Term, least: int = 1) -> bool:
    value = canonical(term)
    return value.op == "number" and value.data.q == 1 and least <= value.data <= _FARTHEST


@lru_cache(maxsize=1 << 12)
def _towards(term: Term, other: Term) -> Plan | None:
    """A step that brings the term's range or exponent nearer to the other's."""
    if term.op != other.op or _unfolds(term) or _unfolds(other):
        return None
    if term.op in ("pow", "factorial"):
        near = term.args[:-1] == other.args[:-1] and _is_small(term.args[-1] - other.args[-1])
        return ("unfold", {}) if near else None
    (lo, hi), (other_lo, other_hi) = term.args[1].args, other.args[1].args
    start, end = canonical(lo - other_lo), canonical(hi - other_hi)
    if start is end:
        return ("reindex", {"by": start}) if start is not ZERO and _is_shift(term, other, start) else None
    if _is_small(end):
        return "unfold", {}
    if end is ZERO and (_is_small(-start) or (start.free and _is_akin(term, other))):
        return "split", {"after": canonical(other_lo - 1)}
    return ("split", {"after": other_hi}) if start is ZERO and end.free and _is_akin(term, other) else None


@lru_cache(maxsize=1 << 12)
def _reversal(term: Term) -> Plan | None:
    """For a sum that runs backwards through an array."""
    i, (lo, hi) = term.args[0], term.args[1].args
    indices = (index for part in subterms(term) if part.op == "at" for _, index in slots(part) if i.name in index.free)
    backwards = any(i.name not in canonical(index + i).free for index in indices)
    return ("reindex", {"by": canonical(lo + hi), "reversed": True}) if backwards else None


def _is_shift(term: Term, other: Term, offset: Term) -> bool:
    """Whether the first, moved to the other's range, has just the other's entries."""
    moved = bind(term.op, term.args[0], other.args[1], body_at(term, term.args[0] + offset))
    return _entries(moved) == _entries(other) and (bool(_entries(other)) or term.key < other.key)


def _is_akin(term: Term, other: Term) -> bool:
    """Whether the two have the same terms, or run along the same arrays."""
    places = [
        {slot for entry in _entries(each) for slot, index in slots(entry) if index is canonical(each).args[0]}
        for each in (term, other)
    ]
    return bool(places[0] & places[1]) or canonical(term.args[2]) is canonical(other.args[2])


def _entries(term: Term) -> set[Term]:
    return {part for part in subterms(canonical(term)) if part.op == "at" and not part.rank}
