"""Text that the grammar reads one way, and that its writer may have meant another. It is refused where it comes in.

A statement is echoed with regular spacing, which raises none of these doubts. Certificates are never asked.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from textwrap import shorten
from typing import NoReturn

from .derived import text_of
from .kernel import InputError, free_names, limits, parse

Doubt = tuple[str, str]  # the passage, and how to write either meaning

_PASTED_MINUS = "[−–‐‑]"
_MINUS = "[-−–‐‑]"
_SIGN = "[-+−–‐‑]"
_NUMBER = r"[0-9]++(?:\.[0-9]++)?+(?:[eE][-+]?[0-9]++)?+"
_FRACTION = rf"{_NUMBER}(?:/{_NUMBER})?+"
_START = r"(?<![\w.])"  # of a number or a name
_RANGE_OR_DIFFERENCE = r"write \1..\2 for a range, or \1 - \2 to subtract"

_ANYWHERE = [
    (
        rf"{_START}([0-9]++(?:\.[0-9]++)?+)[eE]{_PASTED_MINUS}([0-9]+)",
        r"write \1e-\2 for a power of ten, \1*e^-\2 for a power of e, or \1*e - \2",
    ),
    (r"(?<![\w.*/^×·⋅])([0-9]++)–([0-9]++)(?![.*/^])", _RANGE_OR_DIFFERENCE),
    (
        rf"{_START}(?<![/^])(e|2|10){_PASTED_MINUS}(\w+)",
        r"pasting flattens an exponent, so write \1^-\2 for a power, or \1 - \2 to subtract",
    ),
    (
        rf"{_START}({_NUMBER})%\s*{_SIGN}",
        r"% is the remainder, so write \1/100 for a percentage, or put a space before the %",
    ),
    (rf"\+{_MINUS}\s+[\w.]*", "write a tolerance as abs(a - b) <= c, or a single sign"),
    (rf"{_START}[0-9]++,0[0-9]++(?:(?<!,0..)|(?=\.))", "write a decimal point, or a space after the comma"),
]
_DEFINITION = re.compile(r"\s*+\w++\s*+(\([^()]*\))?\s*+=(?!=)")
_HYPHENED = re.compile(rf"\s*({_MINUS}?{_FRACTION}){_MINUS}({_FRACTION})\s*")
_SIGNED_TERMS = re.compile(rf"\s*+\S++(?:(?<=[\w)\]])\s++{_SIGN}\S++)++\s*")
_SIGNED_NUMBERS = re.compile(rf"\s*+{_SIGN}?{_FRACTION}(?:\s++{_SIGN}{_FRACTION})++\s*")
_EXCLAIMED = re.compile(rf"{_START}(?<![%^])(?:(?<![-+*/])([0-9]++)|\w++|\([^()]*+\))!=(\s*)")
_TOKEN = re.compile(r"[\[\](){},]|\bfor\b")


def refuse_doubtful(text: str, guard: bool = False) -> None:
    """Raise InputError on the first doubt. A guard is a formula that selects, and asserts nothing."""
    if len(text) > limits.TEXT_LENGTH.most:
        return  # the parser names the limit
    for doubt in _doubts(text, guard):
        _refuse(*doubt)


def refuse_dashed_range(text: str, is_negative: Callable[[str], bool]) -> None:
    """Among a sweep's values, 2-5 is more likely a range than -3. So is 1-n where it is negative, unlike 2^10-1."""
    tree = parse(text.replace("—", "-"), "term")
    if tree.data == "sum" and len(tree.children) == 3 and tree.children[1] == "-":
        first, _, last = map(text_of, tree.children)
        numbers = all(re.fullmatch(f"-?{_NUMBER}", end) for end in (first, last))
        if numbers or (not (" - " in text and free_names(tree)) and is_negative(text_of(tree))):
            _refuse(text, f"write {first}..{last} for a range of integers, or ({first} - {last}) to subtract")


def _refuse(passage: str, advice: str) -> NoReturn:
    raise InputError(f"`{shorten(passage, 60)}` can be read in two ways: {shorten(advice, 200)}")


def _doubts(text: str, guard: bool) -> Iterator[Doubt]:
    for pattern, advice in _ANYWHERE:
        if found := re.search(pattern, text):
            yield found[0], found.expand(advice)
    definition = _DEFINITION.match(text)
    if definition:
        yield from _ranges(text[definition.end() :])
    yield from _factorials(text, asserts=not (guard or definition))
    for written_out, items in _bracketed(text):
        yield from _thousands(items)
        for item in items if written_out else ():
            yield from _ranges(item)
            yield from _missing_commas(item, alone=len(items) == 1)


def _ranges(item: str) -> Iterator[Doubt]:
    if ends := _HYPHENED.fullmatch(item):
        yield item, ends.expand(_RANGE_OR_DIFFERENCE)


def _missing_commas(item: str, alone: bool) -> Iterator[Doubt]:
    """numpy and MATLAB part entries and rows by spaces, so that [1 -2] would be [-1], and [[1] [1]] would be [1]."""
    if _SIGNED_NUMBERS.fullmatch(item) or (alone and _SIGNED_TERMS.fullmatch(item)):
        yield item, "put commas between entries, or a space on both sides of a sign that adds or subtracts"
    if re.match(r"\s*\[\]\s+\[", item):
        yield "] [", "put commas between rows, and no space before an index"


def _thousands(items: list[str]) -> Iterator[Doubt]:
    """Where some commas have a space after them, one that has three digits after it may be within a number."""
    if any(item[:1].isspace() for item in items[1:]):
        for before, after in zip(items, items[1:], strict=False):
            if re.fullmatch(r"\s*-?[1-9][0-9]{0,2}", before) and re.fullmatch(r"[0-9]{3}(\.[0-9]+)?\s*", after):
                yield f"{before},{after}", "write a number without commas, and a space after a comma between two"


def _factorials(text: str, asserts: bool) -> Iterator[Doubt]:
    """5!=121 and n!= 6 may be factorials anywhere, and n!=n^2 where a claim asserts it. None is 0 or negative."""
    conclusion = max(text.rfind(":"), text.rfind("implies"))
    condition = re.compile(r"\bif\b").search(text, conclusion + 1)
    for found in _EXCLAIMED.finditer(text):
        left, after = found[0].split("!=")[0], text[found.end() : found.end() + 2]
        asserted = asserts and conclusion < found.start() < (condition.start() if condition else len(text))
        if (found[1] or found[2] or asserted) and left not in ("pi", "e") and not re.match(rf"{_MINUS}|0(?!\.)", after):
            operand = left[1:-1] if left.startswith("(") else left
            yield f"{left}!=", f"write factorial({operand}) == for a factorial, or a space before != for inequality"


def _bracketed(text: str) -> Iterator[tuple[bool, list[str]]]:
    """For each pair of brackets but a comprehension's: whether it writes out a list or a set, and its items.

    The brackets within an item are left empty.
    """
    opened: list[tuple[bool, list[list[str]]]] = []
    end = 0
    for token in islice(_TOKEN.finditer(text), limits.WORDS.most):
        between, mark, end = text[end : token.start()], token[0], token.end()
        if opened:
            opened[-1][1][-1].append(between)
        if mark in "([{":
            last = text[token.start() - 1 : token.start()]
            index = mark == "[" and bool(re.match(r"[\w\])]", last))
            if opened:
                opened[-1][1][-1].append("()" if mark == "(" else "[]")
            opened.append((mark != "(" and not index, [[]]))
        elif opened and mark == ",":
            opened[-1][1].append([])
        elif opened and mark == "for":
            opened[-1] = (False, opened[-1][1])
        elif opened:
            written_out, items = opened.pop()
            yield written_out, ["".join(item) for item in items]
