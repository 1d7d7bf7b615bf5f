"""Reading somebody's table of `node, weight` rows."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby

from ..kernel import InputError, limits
from .notation import plain
from .printed import NUMBER, Printed

_DECORATION = re.compile(r"[-=+|:_,;\"\s]*")  # a blank line, an empty row or a ruled line
_REMARK = re.compile(r"(?<=[0-9,;]) +(#|%|!|//) .*")  # after a row
_LINE_END = re.compile(r"\r\n?|\n")
_COMMENT = re.compile(r"\s*(#|%|!|//)(?!N/A|[A-Z/0]+[!?])")  # but not a spreadsheet's #VALUE!
_DECIMAL_COMMAS = re.compile(r"[^\s.,]+(,[^\s.,]+)?(\s+[^\s.,]+(,[^\s.,]+)?)+")
_INNER_SPACE = re.compile(r"(?<=[-+±×]) | (?=[0-9]+(?![0-9.,])|×)")  # as in "± 0.70710 67811 × 10^0"
_COLUMN_NAMES = [re.compile(rf"({names})(_?[ijk])?", re.I) for names in ("x|nodes?|abscissa[es]?", "w|weights?")]
_WORD = re.compile("[a-z]{3,}", re.IGNORECASE)
_DECIMAL = re.compile(
    r"""[0-9][.,][0-9]{5} | \.[0-9]+[ed][-+]?[0-9]      # a long decimal, or one with an exponent
      | ^\W*([0-9]+\))?[0-9]*\.[0-9](?!.*[a-z]{3})      # a decimal first, and no word""",
    re.IGNORECASE | re.VERBOSE,
)
_ROW_WITH_WORDS = re.compile(
    r"""^\W*[0-9]*[.,][0-9]{4}                                          # a long decimal first
      | (?<![\w.])(0|[0-9]*+[.,][0-9]++([ed][-+]?[0-9]++)?+)  [\s,;|"()]++  [-+±]?[0-9]*+\.[0-9]  # or two side by side
      | (?<![\w.])[0-9]++(,[0-9]++)?+  [\s;|"()]++  [-+±]?[0-9]++,[0-9]{2}                        # with decimal commas
      | ^\W*[0-9]++  [\s,;|"()]++  [-+±]?[0-9]*+\.[0-9]""",
    re.IGNORECASE | re.VERBOSE,
)
_MISSING_FIRST = re.compile(r"\W*(nan|inf|null|n/?a|[a-z/0]+[!?])\W*[,;\s]", re.IGNORECASE)


@dataclass(frozen=True)
class Row:
    line: int
    node: Printed
    weight: Printed


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    is_named: bool  # whether a header says which column is which
    unchecked: list[str]  # all that the file holds besides its rows and that header


@dataclass(frozen=True)
class _Header:
    line: int
    names: list[str]
    picked: list[int]  # the columns of the node and the weight


def read_table(text: str) -> Table:
    limits.FILE_BYTES.check(len(text))
    numeric: dict[int, list[str]] = {}
    other: dict[int, str] = {}
    remarks: list[int] = []
    unread: set[int] = set()
    header = None
    for number, line, typed in _lines(text):
        cells, besides = _cells(line), set()
        if not header and not numeric:
            header = _header(number, cells, typed)
        elif header and len(cells) == len(header.names) and not _COMMENT.match(line):
            besides = {column for column, cell in enumerate(cells) if cell and column not in header.picked}
            cells = [cells[column] for column in header.picked]
        cells = [cell for cell in cells if cell]
        if len(cells) > 1 and all(map(NUMBER.fullmatch, cells)):
            numeric[number] = cells
            limits.HERMITE_POINTS.check(len(numeric) - 1)  # one may prove to be a header
            unread |= besides
            remarks += [number] if _REMARK.search(line) else []
        elif _is_damaged_row(line):
            raise _not_a_row(number, cells)
        else:
            other[number] = line
    if not numeric:
        raise InputError("the table has no row of two numbers, a node and its weight")
    if not header and _has_numeric_header(list(numeric.values())):
        number = min(numeric)
        other[number] = " ".join(numeric.pop(number))
    _refuse_text_among_rows(other, min(numeric), max(numeric))
    skipped = sorted(number for number, line in other.items() if not header or line != other[header.line])
    unchecked = [f"column {column + 1}, {header.names[column][:40]!r}" for column in sorted(unread)] if header else []
    unchecked += [f"{_listed(skipped)}, read as text and not as a row"] if skipped else []
    unchecked += [f"the remark on {_listed(remarks)}"] if remarks else []
    return Table(_rows(numeric), bool(header), unchecked)


def _lines(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line with content: its number, in plain notation, and as typed."""
    lines = zip(_LINE_END.split(plain(text)), _LINE_END.split(text), strict=True)
    for number, (line, typed) in enumerate(lines, 1):
        if not _DECORATION.fullmatch(line):
            yield number, line.strip(" "), typed


def _header(number: int, cells: list[str], typed: str) -> _Header | None:
    """The line as a header, if it names one column of nodes and one of weights."""
    nodes, weights = ([column for column, cell in enumerate(cells) if name.fullmatch(cell)] for name in _COLUMN_NAMES)
    if len(nodes) != 1 or len(weights) != 1 or any(map(NUMBER.fullmatch, cells)):
        return None
    names = _cells(typed.lstrip("\ufeff"))
    return _Header(number, names if len(names) == len(cells) else cells, nodes + weights)


def _is_damaged_row(line: str) -> bool:
    """A lone decimal among several words is in a title, as in "From arXiv:2302.07426"."""
    has_decimal = _DECIMAL.search(line) and len(_WORD.findall(line)) < 2
    return bool(has_decimal or _ROW_WITH_WORDS.search(line) or _MISSING_FIRST.match(line)) and not _COMMENT.match(line)


def _has_numeric_header(lines: list[list[str]]) -> bool:
    """Such as the sizes of the table, or the names 0 and 1 that pandas gives to columns."""
    is_whole = [all(map(str.isdigit, cells)) for cells in lines]
    return len(lines[0]) == 2 and is_whole[0] and len(lines) > 1 and not any(is_whole[1:])


def _refuse_text_among_rows(texts: dict[int, str], first: int, last: int) -> None:
    headers = {line for number, line in texts.items() if number < first}
    for number, line in texts.items():
        if first < number < last and line not in headers and not _COMMENT.match(line):
            raise _not_a_row(number, _cells(line))


def _listed(lines: list[int]) -> str:
    """The line numbers, with a run of them as a range."""
    runs = [[line for _, line in run] for _, run in groupby(enumerate(lines), lambda pair: pair[1] - pair[0])]
    shown = ", ".join(f"{run[0]} to {run[-1]}" if run[2:] else ", ".join(map(str, run)) for run in runs)
    return f"line{'s' * (len(lines) > 1)} {shown}"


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
    if cell and re.fullmatch(r"\(.*\)", cell) and NUMBER.fullmatch(inner := cell[1:-1].strip()):
        cause = f"brackets may mean a minus sign, so write -{inner[:60]} or {inner[:60]} for {cell[:62]}"
    return InputError(f"line {number}: {cause}; mend the row, or start the line with # if it is no row")


def _rows(lines: dict[int, list[str]]) -> list[Row]:
    """A leading column that counts the rows is dropped."""
    counts = [cells[0] for cells in lines.values()]
    is_counted = any(counts == [str(start + i) for i in range(len(counts))] for start in (0, 1))
    width = 3 if is_counted and any(len(cells) > 2 for cells in lines.values()) else 2
    for number, cells in lines.items():
        if len(cells) != width:
            wanted = "a node and its weight" if width == 2 else "its number, a node and its weight"
            advice = "; a header that names the columns 'node' and 'weight' picks them out" * (len(cells) > width)
            raise InputError(f"line {number}: a row is {wanted}, but this one has {len(cells)} numbers{advice}")
    return [Row(number, Printed(cells[-2]), Printed(cells[-1])) for number, cells in lines.items()]
