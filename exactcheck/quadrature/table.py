"""Reading somebody's table of `node, weight` rows."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from ..kernel import limits
from ..kernel.errors import InputError
from .notation import plain
from .printed import NUMBER, Printed

_DECORATION = re.compile(r"[-=+|:_,;\"\s]*")  # a blank line, an empty row or a ruled line
_REMARK = re.compile(r"(?<=[0-9,;]) +(#|%|!|//) .*")  # after a row
_COMMENT = re.compile(r"(#|%|!|//)(?!N/A|[A-Z/0]+[!?])")  # but not a spreadsheet's #VALUE!
_DECIMAL_COMMAS = re.compile(r"[^\s.,]+(,[^\s.,]+)?(\s+[^\s.,]+(,[^\s.,]+)?)+")
_INNER_SPACE = re.compile(r"(?<=[-+±×]) | (?=[0-9]+(?![0-9.,])|×)")  # as in "± 0.70710 67811 × 10^0"
_COLUMN_NAMES = [re.compile(rf"({names})(_?[ijk])?", re.I) for names in ("x|nodes?|abscissa[es]?", "w|weights?")]
_WORD = re.compile("[a-z]{3,}", re.IGNORECASE)
_DECIMAL = re.compile(
    r"""[0-9][.,][0-9]{5} | \.[0-9]+[ed][-+]?[0-9]      # a long decimal, or one with an exponent
      | ^\W*([0-9]+\))?[0-9]*\.[0-9](?!.*[a-z]{3})      # a decimal first, and no word""",
    re.IGNORECASE | re.VERBOSE,
)
_MISSING_FIRST = re.compile(r"\W*(nan|inf|null|n/?a|[a-z/0]+[!?])\W*[,;\s]", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    line: int
    node: Printed
    weight: Printed


def read_table(text: str) -> tuple[list[Row], list[int]]:
    """The rows, and the numbers of the lines that were taken for titles, headers or comments."""
    limits.FILE_BYTES.check(len(text))
    numeric: dict[int, list[str]] = {}
    other: dict[int, str] = {}
    for number, line, cells in _lines(text):
        if len(cells) > 1 and all(map(NUMBER.fullmatch, cells)):
            numeric[number] = cells
            limits.HERMITE_POINTS.check(len(numeric) - 1)  # one may prove to be a header
        elif _is_damaged_row(line):
            raise _not_a_row(number, cells)
        else:
            other[number] = line
    if not numeric:
        raise InputError("the table has no row of two numbers, a node and its weight")
    if _has_numeric_header(list(numeric.values())):
        number = min(numeric)
        other[number] = " ".join(numeric.pop(number))
    first, last = min(numeric), max(numeric)
    headers = {line for number, line in other.items() if number < first}
    for number, line in other.items():
        if first < number < last and line not in headers and not _COMMENT.match(line):
            raise _not_a_row(number, _cells(line))
    return _rows(numeric), sorted(other)


def _is_damaged_row(line: str) -> bool:
    """A decimal among several words is in a title, as in "From arXiv:2302.07426"."""
    has_decimal = _DECIMAL.search(line) and len(_WORD.findall(line)) < 2
    return bool(has_decimal or _MISSING_FIRST.match(line)) and not _COMMENT.match(line)


def _has_numeric_header(lines: list[list[str]]) -> bool:
    """Such as the sizes of the table, or the names 0 and 1 that pandas gives to columns."""
    is_whole = [all(map(str.isdigit, cells)) for cells in lines]
    return len(lines[0]) == 2 and is_whole[0] and len(lines) > 1 and not any(is_whole[1:])


def _lines(text: str) -> Iterator[tuple[int, str, list[str]]]:
    """Each line with content: its number, text and cells. Under a header that names them, just the node and weight."""
    header: list[str] = []
    named: list[int] = []
    for number, line in enumerate(re.split(r"\r\n?|\n", plain(text)), 1):
        if _DECORATION.fullmatch(line):
            continue
        cells = _cells(line)
        if named and len(cells) == len(header):
            cells = [cells[column] for column in named]
        elif not named and not any(map(NUMBER.fullmatch, cells)):
            found = [[column for column, cell in enumerate(cells) if name.fullmatch(cell)] for name in _COLUMN_NAMES]
            header, named = cells, (found[0] + found[1] if len(found[0]) == len(found[1]) == 1 else [])
        yield number, line.strip(), [cell for cell in cells if cell]


def _cells(line: str) -> list[str]:
    """Semicolons, tabs and bars separate for certain. Commas do unless they are decimal ones, as in `-0,7 0,8`."""
    line = _REMARK.sub("", line).strip()
    inner = line.rstrip(";| ") if "." in line else line  # code ends a row with ; or &
    separator = next((mark for mark in ";\t|" if mark in inner), None)
    if not separator:
        line, separator = inner, ","
    if separator == "," and ("," not in line or _DECIMAL_COMMAS.fullmatch(line)):
        separator = " "
    cells = line.split(None if separator == " " else separator)
    if '"' in line:
        with suppress(csv.Error):
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return [_INNER_SPACE.sub("", cell.strip()) for cell in cells]


def _not_a_row(number: int, cells: list[str]) -> InputError:
    cell = next((cell for cell in cells if cell and not NUMBER.fullmatch(cell)), None)
    cause = f"{cell[:60]!r} is not a number" if cell else "a row needs two numbers, a node and its weight"
    return InputError(f"line {number}: {cause}; mend the row, or start the line with # if it is no row")


def _rows(lines: dict[int, list[str]]) -> list[Row]:
    """A leading column that counts the rows is dropped. Weights come first if only the second column has signs."""
    counts = [cells[0] for cells in lines.values()]
    is_counted = any(counts == [str(start + i) for i in range(len(counts))] for start in (0, 1))
    width = 3 if is_counted and any(len(cells) > 2 for cells in lines.values()) else 2
    for number, cells in lines.items():
        if len(cells) != width:
            wanted = "a node and its weight" if width == 2 else "its number, a node and its weight"
            advice = "; a header that names the columns 'node' and 'weight' picks them out" * (len(cells) > width)
            raise InputError(f"line {number}: a row is {wanted}, but this one has {len(cells)} numbers{advice}")
    rows = [Row(number, Printed(cells[-2]), Printed(cells[-1])) for number, cells in lines.items()]
    signed_weights = sum(row.weight.sign in ("-", "±") for row in rows)
    if 3 * signed_weights >= len(rows) and not any(row.node.sign in ("-", "±") for row in rows):
        return [Row(row.line, row.weight, row.node) for row in rows]
    return rows
