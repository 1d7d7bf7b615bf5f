"""Shrinking, as in property-based testing: each number of a point gives way to the simplest that still fails."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from ...kernel import ZERO, LimitExceeded, Point, Term, fmpq, number, size, vector
from .numeric import boundary, rounded, simplest_near

Place = tuple[str, tuple[int, ...]]  # a variable, and the indices of an entry
_SMALL = 10**7  # below this, the least failing integer is simpler than a round one


def shrunk(point: Point, fails: Callable[[Point], bool | None]) -> Point:
    """Numbers of one size first move together, which keeps a tie. It stops early when the budget is used up."""

    def moved(places: Sequence[Place], old: fmpq, new: fmpq) -> Point:
        values = dict(point)
        for name, indices in places:
            values[name] = _scaled(values[name], indices, new / old)
        return values

    def simplify(places: Sequence[Place], value: fmpq) -> Point:
        return moved(places, value, _simplest(value, lambda new: bool(fails(moved(places, value, new)))))

    with suppress(LimitExceeded):
        ties: dict[Term, list[Place]] = {}
        for place, value in _numbers(point):
            ties.setdefault(number(abs(value)), []).append(place)
        for magnitude, places in ties.items():
            point = simplify(places, magnitude.data) if len(places) > 1 else point
        for _ in range(2):
            for place, value in list(_numbers(point)):
                point = simplify([place], value)
    return point


def _numbers(point: Point) -> Iterator[tuple[Place, fmpq]]:
    """Those that are not 0."""

    def inside(value: Term, name: str, indices: tuple[int, ...]) -> Iterator[tuple[Place, fmpq]]:
        if value.op == "number" and value is not ZERO:
            yield (name, indices), value.data
        for i, entry in enumerate(value.args if value.op == "list" else ()):
            yield from inside(entry, name, (*indices, i))

    return (each for name, value in point.items() for each in inside(value, name, ()))


def _scaled(value: Term, indices: tuple[int, ...], factor: fmpq) -> Term:
    if not indices:
        return number(value.data * factor)
    return vector(*(_scaled(x, indices[1:], factor) if i == indices[0] else x for i, x in enumerate(value.args)))


def _simplest(value: fmpq, fails: Callable[[fmpq], bool]) -> fmpq:
    for unit in (fmpq(0), sign := value / abs(value)):
        if unit == value or fails(unit):
            return unit
    if abs(value) > 2:
        value = boundary(fails, value, fmpq(0), 60, whole=value.q == 1)[0]
    if value.q == 1 and abs(value) < _SMALL:
        return value
    fractions = [simplest_near(value, most) for most in (1, 2, 3, 4, 5)] if abs(value) < 100 else []
    decimals = [rounded(value, digits, up) for digits in (*range(1, 13), 16, 20, 30) for up in (False, True)]
    plain = [sign / q for q in (2, 10, 100, 1000) if abs(value) < fmpq(1, q)]
    simpler = (
        each for each in [*decimals[:2] * (abs(value) >= 1), *fractions, *plain, *decimals] if size(each) <= size(value)
    )
    return next((each for each in dict.fromkeys(simpler) if each == value or fails(each)), value)
