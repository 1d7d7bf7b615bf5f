"""A guess of c and y with |x[i]| <= c*|y[i]|, where x comes from other vectors by a function of one number."""

from collections.abc import Iterator
from itertools import product

from ....derived import PLAIN, Goal, abstracted, box, leading, middle
from ....kernel import BINDERS, ZERO, Evaluator, Sort, Term, call, fmpq, number, precision, subterms, variable
from ...shared.numeric import rational, value_at
from .arrays import Array, Space

_POINTS = [fmpq(k, 64) for k in (-1280, -200, -65, -20, -1, 0, 1, 21, 63, 64, 210, 1280)]
_CONSTANTS = [fmpq(1, 8), fmpq(1, 4), fmpq(1, 2), fmpq(1), fmpq(2), fmpq(4)]


def dominating(space: Space, goal: Goal, x: Array) -> tuple[Term, Array] | None:
    (i,) = x.indices
    for inputs in _inputs(x.entry, i):
        letters = {each: variable(f"_t{k}", Sort.REAL) for k, each in enumerate(inputs)}
        function = abstracted(x.entry, letters)
        if i.name not in function.free and not function.height and (c := _slope(goal, function, [*letters.values()])):
            gap = inputs[0] - [*inputs, ZERO][1]
            scale = abs(leading(PLAIN.polynomial(gap) or {(): fmpq(1)}))
            return number(c * scale), space.over([i], gap / scale)
    return None


def _inputs(entry: Term, i: Term) -> Iterator[list[Term]]:
    """One or two terms through which the entry may depend on i: entries of vectors, or whole linear arguments."""

    def is_entry(term: Term) -> bool:
        return term.op in ("at", *BINDERS)

    def is_linear(term: Term) -> bool:
        moving = [arg for arg in term.args if i.name in arg.free]
        is_arithmetic = term.op == "add" or (term.op == "mul" and len(moving) == 1)
        return is_entry(term) or (is_arithmetic and all(map(is_linear, moving)))

    for is_input in (is_entry, is_linear) if i.name in entry.free and not is_linear(entry) else ():
        parts = subterms(entry, lambda part, test=is_input: i.name in part.free and not test(part))  # type: ignore[misc]
        if len(inputs := [part for part in parts if i.name in part.free and is_input(part)]) in (1, 2):
            yield inputs


def _slope(goal: Goal, function: Term, letters: list[Term]) -> fmpq | None:
    """The least simple c with |f(s, t)| <= c*|s - t| on a grid, at one value of the parameters."""
    parameters = [x for x, _ in goal.variables if x.name in function.free]
    if any(x.rank for x in parameters):
        return None
    with precision(128):
        spans = {x: Evaluator(box(goal)).bounds(x) for x in parameters}
        point = {x: rational(middle(x, s)) if s.lo.finite and s.hi.finite else fmpq(1) for x, s in spans.items()}
    constants = list(_CONSTANTS[3:] if parameters else _CONSTANTS)
    for values in product(_POINTS, repeat=len(letters)):
        size = value_at(call("abs", function), point | dict(zip(letters, values, strict=True)), 0).lo.at
        while constants and size > constants[0] * abs(values[0] - [*values, 0][1]):
            del constants[0]
        if not constants:
            return None
    return constants[0]
