"""TeX's tokens, a stream that takes them as TeX takes arguments, and the error that points at some of them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from ...kernel import InputError

_VERBATIM = r"\\begin\{(?P<name>comment|verbatim\*?|lstlisting|minted|filecontents\*?)\}.*?(\\end\{(?P=name)\}|\Z)"
_SKIPPED = rf"%[^\n]*(\n[ \t]*+(?!\n))?|{_VERBATIM}|\\verb\*?(?P<fence>[^\w\s])[^\n]*?(?P=fence)|\\url\{{[^{{}}\n]*\}}"
_TOKEN = re.compile(rf"(?P<skipped>{_SKIPPED})|\\[A-Za-z@]+|\\.|#+[1-9]|\s+|.", re.DOTALL)
_SHOWN = 70  # characters on each side of a fault


class Span(Protocol):
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Token(NamedTuple):
    text: str
    start: int = 0  # in its file; for one that a macro has made, where the macro stands
    file: str = ""
    depth: int = 0  # how many macros, one within another, have made it

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Unread(InputError):
    """LaTeX that has no one plain reading. The message says what to write or to supply."""

    def __init__(self, problem: str, first: Span | None = None, last: Span | None = None) -> None:
        super().__init__(problem)
        self.problem = problem
        self._span = None if first is None else (first.start, (last or first).end)

    def __reduce__(self) -> tuple[type[InputError], tuple[str]]:
        return InputError, (str(self),)

    def point_into(self, source: str) -> None:
        """Add the line of the source to the message, with the place marked."""
        if self._span:
            start, end = self._span
            before, after = source[:start].rpartition("\n")[2][-_SHOWN:], source[start:].partition("\n")[0]
            width = max(1, min(end - start, len(after), 2 * _SHOWN))
            line = "".join(c if c.isprintable() else " " for c in before + after[: width + _SHOWN])
            self.args = (f"{self.problem}\n  {line}\n  {' ' * len(before)}{'^' * width}",)


def two_ways(passage: str, one: str, other: str, first: Span, last: Span | None = None) -> Unread:
    return Unread(f"`{passage}` can be read in two ways: write `{one}` or `{other}`", first, last)


def tokenize(text: str, file: str = "") -> list[Token]:
    """Without comments and verbatim text."""
    return [Token(found[0], found.start(), file) for found in _TOKEN.finditer(text) if not found["skipped"]]


def pieces(tokens: Sequence[Token]) -> Iterator[str]:
    """The text of each token, with a space where a command would run into a letter."""
    for token, following in zip(tokens, [*tokens[1:], Token("")], strict=False):
        runs_on = token.text[0] == "\\" and token.text[-1].isalpha() and following.text[:1].isalpha()
        yield token.text + " " * runs_on


def written(tokens: Sequence[Token]) -> str:
    """On one line."""
    return " ".join("".join(pieces(tokens)).split())


class Stream:
    """Tokens that are taken from the front, and may be put back."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._stack = list(tokens)[::-1]

    def __iter__(self) -> Iterator[Token]:
        while self._stack:
            yield self._stack.pop()

    def push(self, tokens: Sequence[Token]) -> None:
        self._stack += reversed(tokens)

    def ahead(self, count: int = 1) -> str:
        """The text of the next tokens, spaces included."""
        return "".join(token.text for token in self._stack[: -count - 1 : -1])

    def peek(self) -> str:
        """The next token that is no space."""
        return next((token.text for token in reversed(self._stack) if not token.text.isspace()), "")

    def take(self) -> list[Token]:
        """The next token that is no space, if there is one."""
        return next(([token] for token in self if not token.text.isspace()), [])

    def skip(self, *texts: str) -> bool:
        return self.peek() in texts and bool(self.take())

    def until(self, *closers: str) -> list[Token]:
        """The tokens before the first closer outside braces, which is dropped."""
        taken, depth = [], 0
        for token in self:
            if depth == 0 and token.text in closers:
                break
            depth += (token.text == "{") - (token.text == "}")
            taken.append(token)
        return taken

    def argument(self) -> list[Token]:
        return self.until("}") if self.skip("{") else self.take()

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.skip("[") else None

    def word(self) -> str:
        """An argument that is a name."""
        return written(self.argument())
