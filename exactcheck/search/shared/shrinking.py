"""Shrinking, as in property-based testing: each number of a point gives way to the simplest that still fails."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ...kernel import ZERO, LimitExceeded, Point, Term, fmpq, number, size, vector
from .numeric import boundary, rounded, simplest_near

_SMALL = 10**7  # below this, the least failing integer is simpler than a round one


def shrunk(point: Point, fails: Callable[[Point], bool | None]) -> Point:
    """It stops early, with what it has, when the budget is used up."""

    def fails_with(name: str, place: tuple[int, ...], value: fmpq) -> bool:
        return bool(fails({**point, name: _put(point[name], place, number(value))}))

    with suppress(LimitExceeded):
        for name in [*point, *point]:
            for place, value in list(_numbers(point[name])):
                simplest = _simplest(value, partial(fails_with, name, place))
                point = {**point, name: _put(point[name], place, number(simplest))}
    return point


def _numbers(value: Term, place: tuple[int, ...] = ()) -> Iterator[tuple[tuple[int, ...], fmpq]]:
    if value.op == "number" and value is not ZERO:
        yield place, value.data
    for i, entry in enumerate(value.args if value.op == "list" else ()):
        yield from _numbers(entry, (*place, i))


def _put(value: Term, place: tuple[int, ...], new: Term) -> Term:
    if not place:
        return new
    return vector(*(_put(entry, place[1:], new) if i == place[0] else entry for i, entry in enumerate(value.args)))


def _simplest(value: fmpq, fails: Callable[[fmpq], bool]) -> fmpq:
    for unit in (fmpq(0), value / abs(value)):
        if unit == value or fails(unit):
            return unit
    if abs(value) > 2:
        value = boundary(fails, value, fmpq(0), 60, whole=value.q == 1)[0]
    if value.q == 1 and abs(value) < _SMALL:
        return value
    fractions = [simplest_near(value, most) for most in (1, 2, 3, 4, 5)] if abs(value) < 100 else []
    decimals = [rounded(value, digits, up) for digits in (*range(1, 13), 16, 20, 30) for up in (False, True)]
    simpler = (each for each in [*decimals[:2] * (abs(value) >= 1), *fractions, *decimals] if size(each) <= size(value))
    return next((each for each in dict.fromkeys(simpler) if each == value or fails(each)), value)
