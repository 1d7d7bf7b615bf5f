"""Holding somebody's table to our standard: each entry within one unit of its last printed digit."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from ..kernel import LimitExceeded, arb, fmpq, hermite, precision
from .diagnosis import likely_causes
from .printed import Printed
from .rule import Rule, decimal, gauss_hermite
from .table import Row, read_table


@dataclass(frozen=True)
class Mistake:
    line: int  # in the file
    column: str  # "node" or "weight"
    index: int  # in the rule, from 1, in ascending order of node
    printed: str
    right: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.column} {self.index} is printed as {self.printed}, and should be {self.right}"


@dataclass(frozen=True)
class Audit:
    m: int
    convention: str
    digits: tuple[int, int]  # the fewest and the most significant digits of an entry that is not zero
    mistakes: list[Mistake]
    notes: list[str]  # how the table was read, what in the file was not checked, and likely causes of its mistakes

    def __bool__(self) -> bool:
        return not self.mistakes


@dataclass(frozen=True)
class _Reading:
    """One way to match the rows with the last len(rows) points of the m-point rule."""

    m: int
    rows: list[Row]
    note: str | None = None
    is_swapped: bool = False  # its columns are; believed only if most entries are then right


def audit(text: str, convention: str = "normal") -> Audit:
    """Of the ways to read the table, the one with the fewest wrong entries."""
    table = read_table(text)
    has_weights_first = not table.is_named and _only_weights_have_signs(table.rows)
    rows = _swapped(table.rows) if has_weights_first else table.rows
    counts = [len(entry.significant) for row in rows for entry in (row.node, row.weight) if entry.significant] or [1]
    digits = max(counts)
    rules: dict[int, Rule] = {}
    outcomes = []
    for reading in chain(_readings(rows), () if table.is_named else _readings_with_weights_first(rows)):
        rule = rules[reading.m] = rules.get(reading.m) or gauss_hermite(reading.m, digits + 20, convention)
        mistakes = _mistakes(reading.rows, rule, digits)
        if not reading.is_swapped or len(mistakes) < len(rows):
            outcomes.append((mistakes, reading))
        if not mistakes:
            break
    mistakes, reading = min(outcomes, key=lambda outcome: len(outcome[0]))
    notes = [reading.note] if reading.note else []
    if reading.is_swapped or has_weights_first:
        notes.append("the weights are taken to come first")
    elif table.is_named and _only_weights_have_signs(rows):
        notes.append("only the weights have signs: are the columns the other way round from their header?")
    notes += [f"not checked: {part}" for part in table.unchecked]
    if mistakes:
        notes += likely_causes(
            reading.rows, rules[reading.m], [(mistake.printed, mistake.right) for mistake in mistakes]
        )
    return Audit(reading.m, convention, (min(counts), digits), mistakes, notes)


def _readings(rows: list[Row]) -> Iterator[_Reading]:
    """The rows as they stand, reversed, or sorted; as a whole rule, or as its half if no node is negative."""
    signs = {row.node.sign for row in rows if row.node.significant}
    by_node = sorted(rows, key=lambda row: row.node.order)
    orders = [by_node] if by_node in (rows, rows[::-1]) else [rows, rows[::-1], by_node]
    for order in orders:
        if "±" not in signs or "-" in signs:
            yield _Reading(len(rows), order)
        if signs and "-" not in signs:
            m = 2 * len(rows) - (not order[0].node.significant)
            yield _Reading(m, order, f"no node is negative, so the table is read as half of the {m}-point rule")


def _readings_with_weights_first(rows: list[Row]) -> Iterator[_Reading]:
    """In a half table no sign tells which column holds the nodes."""
    if not any(entry.sign in ("-", "±") for row in rows for entry in (row.node, row.weight)):
        for reading in _readings(_swapped(rows)):
            yield replace(reading, is_swapped=True)


def _only_weights_have_signs(rows: list[Row]) -> bool:
    signed_weights = sum(row.weight.sign in ("-", "±") for row in rows)
    return 3 * signed_weights >= len(rows) and not any(row.node.sign in ("-", "±") for row in rows)


def _swapped(rows: list[Row]) -> list[Row]:
    return [Row(row.line, row.weight, row.node) for row in rows]


def _mistakes(rows: list[Row], rule: Rule, digits: int) -> list[Mistake]:
    found = []
    for column, balls, exact in (
        ("node", rule.node_balls, hermite.exact_node),
        ("weight", rule.weight_balls, hermite.exact_weight),
    ):
        entries: list[Printed] = [getattr(row, column) for row in rows]
        is_fixed_point = len({entry.place for entry in entries}) == 1 and any(entry.significant for entry in entries)
        for index, (row, entry) in enumerate(zip(rows, entries, strict=True), rule.m - len(rows) + 1):
            # A zero has no significant digit: it claims to be exact, unless its whole column ends at the same place.
            slack = int(bool(entry.significant) or is_fixed_point)
            ball = balls[index - 1]
            rational = exact(rule.m, index) if rule.convention == "normal" else None
            has_two_signs = column == "weight" and entry.sign == "±"
            if has_two_signs or not _is_within(entry, slack, ball if rational is None else rational, 4 * rule.digits):
                right = decimal(ball, len(entry.significant) or digits)
                found.append(Mistake(row.line, column, index, entry.text, right))
    return sorted(found, key=lambda mistake: mistake.line)


def _is_within(entry: Printed, slack: int, true: arb | fmpq, bits: int) -> bool:
    """Whether the entry is within so many units of the true value. Only a rational can be just on the boundary."""
    with precision(bits):
        units = true / entry.unit if isinstance(true, fmpq) else true / arb(10) ** entry.place
        low, high = entry.units - slack, entry.units + slack
        is_inside, is_outside = low <= units <= high, units < low or units > high
    if not (is_inside or is_outside):
        raise LimitExceeded(f"{entry.text} is too close to one unit off to be decided")
    return is_inside
