"""Exact linear programming: a point that meets some inequalities, or multiples of them that add up to an absurdity.

This is the general simplex of Dutertre and de Moura. Each linear form is a variable and each inequality a bound on one,
so the tableau of one call is a good start for the next. A value (a, b) is a + b*epsilon, which makes bounds strict.
"""

from collections.abc import Hashable, Iterable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

from ....kernel import fmpq
from ...core import budget

Column = TypeVar("Column", bound=Hashable)
Value = tuple[fmpq, fmpq]
ZERO, ONE = fmpq(0), fmpq(1)
_GREEDY_PIVOTS = 200  # after so many, Bland's rule takes over, which cannot cycle


class Bound(NamedTuple):
    variable: int
    is_lower: bool
    value: Value
    scale: fmpq  # the inequality as given is this positive multiple of the bound


Farkas = list[tuple[fmpq, Any]]  # multipliers, with the tags of their inequalities


class Simplex(Generic[Column]):
    def __init__(self) -> None:
        self.columns: dict[Column, int] = {}
        self.forms: dict[int, dict[int, fmpq]] = {}  # what each variable that is no column stands for
        self._named: dict[tuple[tuple[int, str], ...], int] = {}
        self._rows: dict[int, dict[int, fmpq]] = {}  # basic variables in terms of the others
        self._values: dict[int, Value] = {}  # of the columns, and of the forms that are in the tableau
        self._lower: dict[int, tuple[Bound, Any]] = {}
        self._upper: dict[int, tuple[Bound, Any]] = {}

    def bound(self, form: Mapping[Column, fmpq], least: fmpq, strict: bool) -> Bound:
        """The inequality form >= least, or form > least. The form is not empty."""
        entries = sorted((self.column(column), coefficient) for column, coefficient in form.items())
        variable, lead = entries[0]
        if len(entries) > 1:
            scaled = {index: coefficient / lead for index, coefficient in entries}
            key = tuple((index, str(coefficient)) for index, coefficient in scaled.items())
            variable = self._named.setdefault(key, len(self.columns) + len(self.forms))
            self.forms[variable] = scaled
        return Bound(variable, lead > 0, (least / lead, (ONE if lead > 0 else -ONE) if strict else ZERO), abs(lead))

    def column(self, column: Column) -> int:
        if column not in self.columns:
            self.columns[column] = index = len(self.columns) + len(self.forms)
            self._values[index] = ZERO, ZERO
        return self.columns[column]

    def conflict(self, bounds: Iterable[tuple[Bound, Any]]) -> Farkas | None:
        """Why the tagged bounds cannot all hold, or None if they can: then `point` meets them."""
        if clash := self._impose(bounds):
            return clash
        pivots = 0
        while violated := [(variable, side) for variable in self._rows if (side := self._violated(variable))]:
            budget.spend(len(self._rows))
            greedy = pivots < _GREEDY_PIVOTS
            basic, (bound, tag) = min(violated, key=lambda each: (greedy and len(self._rows[each[0]]), each[0]))
            row = self._rows[basic]
            stops = {other: self._stop(other, (a > 0) == bound.is_lower) for other, a in row.items()}
            if all(stops.values()):
                stopped = [(abs(row[other]) / stop[0].scale, stop[1]) for other, stop in stops.items() if stop]
                return [(1 / bound.scale, tag), *stopped]
            free = (other for other, stop in stops.items() if not stop)
            entering = min(free, key=lambda other: (greedy and (other in self._lower) + (other in self._upper), other))
            self._pivot(basic, entering, bound.value)
            pivots += 1
        return None

    def point(self) -> dict[Column, fmpq]:
        """The columns' values, with a power of 1/2 for epsilon."""
        epsilon = ONE
        for bound, _ in (*self._lower.values(), *self._upper.values()):
            (a, b), (c, d) = self._values[bound.variable], bound.value
            if a != c and (a < c) != (b < d) and b != d and (room := (a - c) / (d - b)) < epsilon:
                epsilon = ONE / 2 ** (1 / room).ceil().bit_length()
        values = self._values
        return {column: values[i][0] + values[i][1] * epsilon for column, i in self.columns.items()}

    def bounded_forms(self) -> list[dict[Column, fmpq]]:
        """The forms that the last call bounded on both sides."""
        names = {index: column for column, index in self.columns.items()}
        forms = (self.forms.get(variable, {variable: ONE}) for variable in self._lower if variable in self._upper)
        return [{names[index]: coefficient for index, coefficient in form.items()} for form in forms]

    def _impose(self, bounds: Iterable[tuple[Bound, Any]]) -> Farkas | None:
        """Keep the tightest bounds, give the tableau just the rows that they need, and put the rest within theirs."""
        self._lower, self._upper = {}, {}
        lower, upper = self._lower, self._upper
        for entry in bounds:
            variable, is_lower, value, _ = entry[0]
            side = lower if is_lower else upper
            if variable not in side or (
                value > side[variable][0].value if is_lower else value < side[variable][0].value
            ):
                side[variable] = entry
        budget.spend(20 + 3 * (len(lower) + len(upper)))
        for variable, (bound, tag) in lower.items():
            if variable in upper and upper[variable][0].value < bound.value:
                return [(1 / bound.scale, tag), (1 / upper[variable][0].scale, upper[variable][1])]
        for variable in [each for each in self._rows if each in self.forms and each not in lower and each not in upper]:
            del self._rows[variable], self._values[variable]
        for variable in (*lower, *upper):
            if variable not in self._values:
                self._add_row(variable)
            elif variable not in self._rows and (side_broken := self._violated(variable)):
                budget.spend(len(self._rows))
                self._move(variable, side_broken[0].value)
        return None

    def _add_row(self, variable: int) -> None:
        row: dict[int, fmpq] = {}
        a = b = ZERO
        for index, coefficient in self.forms[variable].items():
            part = self._rows.get(index, {index: ONE})
            budget.spend(2 + len(part))
            _add_multiple(row, coefficient, part)
            a, b = a + coefficient * self._values[index][0], b + coefficient * self._values[index][1]
        self._rows[variable], self._values[variable] = row, (a, b)

    def _violated(self, variable: int) -> tuple[Bound, Any] | None:
        value = self._values[variable]
        if (entry := self._lower.get(variable)) and value < entry[0].value:
            return entry
        return entry if (entry := self._upper.get(variable)) and value > entry[0].value else None

    def _stop(self, variable: int, upwards: bool) -> tuple[Bound, Any] | None:
        """The bound that keeps a variable from moving that way."""
        entry = (self._upper if upwards else self._lower).get(variable)
        return entry if entry and entry[0].value == self._values[variable] else None

    def _move(self, variable: int, value: Value) -> None:
        values = self._values
        da, db = value[0] - values[variable][0], value[1] - values[variable][1]
        values[variable] = value
        for basic, row in self._rows.items():
            if variable in row:
                a, b = values[basic]
                values[basic] = a + row[variable] * da, b + row[variable] * db

    def _pivot(self, basic: int, entering: int, value: Value) -> None:
        """Bring a basic variable to this value, and exchange it for another."""
        (a, b), (c, d), lead = self._values[basic], self._values[entering], self._rows[basic][entering]
        self._move(entering, (c + (value[0] - a) / lead, d + (value[1] - b) / lead))
        solved = {other: -coefficient / lead for other, coefficient in self._rows.pop(basic).items()}
        del solved[entering]
        solved[basic] = 1 / lead
        affected = [row for row in self._rows.values() if entering in row]
        budget.spend(10 + (len(affected) + 1) * (3 + len(solved)) * (1 + lead.height_bits() // 128))
        for row in affected:
            _add_multiple(row, row.pop(entering), solved)
        self._rows[entering] = solved


def _add_multiple(row: dict[int, fmpq], factor: fmpq, other: Mapping[int, fmpq]) -> None:
    for index, coefficient in other.items():
        if index not in row:
            row[index] = factor * coefficient
        elif total := row[index] + factor * coefficient:
            row[index] = total
        else:
            del row[index]
