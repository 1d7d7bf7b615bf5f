"""The values of a figure's curves and sets, from the kernel's evaluator. Where there is no value, there is a gap."""

import math
from dataclasses import dataclass, replace

from ..derived import decide, precisions
from ..kernel import (
    Definition,
    Evaluator,
    InputError,
    Sort,
    Term,
    Value,
    define,
    fmpq,
    limits,
    precision,
    read_term,
    variable,
)
from ..ledger.model import Figure

_STEPS, _MOST_BITS = 480, 4096
_LARGEST = 1e300  # that the axes can hold


@dataclass(frozen=True)
class Samples:
    places: list[float]
    curves: list[list[float]]
    sets: list[list[bool]]


Row = tuple[float, list[float], list[bool]]


def sample(figure: Figure) -> Samples:
    with limits.budget():
        rows = [_at_point(figure, point) for point in limits.paced(figure.points, len(figure.points))] or _along(figure)
    places, curves, sets = zip(*rows, strict=True)
    return Samples(list(places), *([list(column) for column in zip(*table, strict=True)] for table in (curves, sets)))


def _at_point(figure: Figure, point: str) -> Row:
    """The terms are read anew at each point, which may be the size of something in them."""
    place = _place(figure, point)
    return _row(_approximate(place, {}), *_read(figure, place.term), {})


def _place(figure: Figure, text: str) -> Value:
    return read_term(text, define(figure.definitions), "number")


def _read(figure: Figure, x: Term) -> tuple[list[Value], list[Value]]:
    """The curves and the sets, with the figure's variable standing for this term, in the definitions too."""
    scope: dict[str, Term | Definition] = {figure.variable: x}
    for name, meaning in define([f"{figure.variable} = 0", *figure.definitions]).items():
        if name not in scope:
            scope[name] = replace(meaning, scope={used: scope[used] for used in meaning.scope})
    curves = [read_term(text, scope, "number") for text in figure.curves.values()]
    return curves, [read_term(text, scope, "formula") for text in figure.shade.values()]


def _along(figure: Figure) -> list[Row]:
    low, high = (_approximate(_place(figure, end), {}) for end in figure.interval)
    if not math.isfinite(high - low) or low == high or figure.log_x and min(low, high) <= 0:
        raise InputError("its interval must have two different finite ends, which are positive for a logarithmic axis")
    x = variable(figure.variable, Sort.REAL)
    curves, sets = _read(figure, x)
    shares = [step / _STEPS for step in range(_STEPS + 1)]
    places = [
        low ** (1 - share) * high**share if figure.log_x else low * (1 - share) + high * share for share in shares
    ]
    return [
        _row(place, curves, sets, {x: fmpq(*place.as_integer_ratio())}) for place in limits.paced(places, len(places))
    ]


def _row(place: float, curves: list[Value], sets: list[Value], at: dict[Term, fmpq]) -> Row:
    return (
        place,
        [_approximate(curve, at) for curve in curves],
        [bool(decide(one.holds, at, _MOST_BITS)) for one in sets],
    )


def _approximate(value: Value, at: dict[Term, fmpq]) -> float:
    if not decide(value.defined, at, _MOST_BITS):
        return math.nan
    for bits in precisions(_MOST_BITS):
        with precision(bits):
            ball = Evaluator(at).bounds(value.term).ball()
            if ball.rel_accuracy_bits() > 24 or ball.abs_upper() < 1 / _LARGEST:
                return float(ball) if ball.abs_upper() < _LARGEST else math.nan
    return math.nan
