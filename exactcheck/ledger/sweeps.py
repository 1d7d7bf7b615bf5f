"""A sweep's values: lists, ranges, their products, and the filter on them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TypeVar

from ..derived import value
from ..doubts import refuse_dashed_range, refuse_doubtful
from ..kernel import InputError, Limit, fmpz, parse
from .fields import as_list, as_text, located
from .model import Sweep, label

T = TypeVar("T")

VALUES = Limit(100_000, "values in a sweep")  # before its filter
DIGITS = Limit(200_000_000, "digits in a sweep that is written out")
_INTEGER = re.compile(r"-?[0-9]+")
_RANGE = re.compile(r"([^\[\]{}]+?)\.\.([^\[\]{}]+)")


def expand(sweep: object, where: str, definitions: Sequence[str]) -> list[Sweep]:
    """The combinations of a table, the last parameter running fastest; or those of several tables in turn."""
    rows = limited(chain.from_iterable(_product(table, definitions) for table in as_list(sweep)))
    if len(rows) > 1 and not all(rows):
        raise InputError("one of its tables is empty")
    if where:
        refuse_doubtful(where, guard=True)
        parse(where, "term")
        rows = [row for row in rows if integer(f"1 if ({where}) else 0", row, definitions)]
    if not rows:
        raise InputError("it has no values, so nothing would be checked")
    return list({label(row): row for row in rows}.values())


def _product(table: object, definitions: Sequence[str]) -> list[Sweep]:
    if not isinstance(table, dict):
        raise InputError('write it as in sweep = { k = [2, 3], n = "k..8" }')
    rows: list[Sweep] = [{}]
    for name, listed in table.items():
        rows = limited({**row, name: term} for row in rows for term in values(name, listed, row, definitions))
    return rows


def limited(items: Iterable[T]) -> list[T]:
    listed = list(islice(items, VALUES.most + 1))
    VALUES.check(len(listed))
    return listed


def values(name: str, listed: object, earlier: Sweep, definitions: Sequence[str]) -> Iterator[str]:
    """The terms listed for one parameter, with each range "a..b" written out."""
    for item in as_list(listed):
        text = as_text(item, name)
        if ends := _RANGE.fullmatch(text):
            first, last = (integer(end.strip(), earlier, definitions) for end in ends.groups())
            if first > last and all(_INTEGER.fullmatch(end.strip()) for end in ends.groups()):
                raise InputError(f"{text} has no values: a range runs upwards, as in {ends[2].strip()}..{ends[1]}")
            VALUES.check(last - first + 1)
            DIGITS.check((last - first + 1) * last.bit_length() // 3)
            yield from (str(fmpz(number)) for number in range(first, last + 1))
        else:
            refuse_dashed_range(text, lambda term: _is_negative(term, earlier, definitions))
            refuse_doubtful(text)
            parse(text, "term")
            yield text


def _is_negative(term: str, row: Sweep, definitions: Sequence[str]) -> bool:
    try:
        return bool(integer(f"1 if ({term}) < 0 else 0", row, definitions))
    except InputError:  # it is no number, or a fault that is named where the value is used
        return False


def integer(term: str, row: Sweep, definitions: Sequence[str]) -> int:
    """The value of an integer term, which may use the row's parameters."""
    text = row.get(term, term)
    if not _INTEGER.fullmatch(text):
        with located(label(row) or term):
            found = value(term, [*(f"{name} = {text}" for name, text in row.items()), *definitions], 20)
        if not (found and found.exact and _INTEGER.fullmatch(found.lower)):
            raise InputError(f"{term} must be exactly an integer")
        text = found.lower
    return int(fmpz(text))
