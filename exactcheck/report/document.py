"""A document, before it has a format. A `str` in it is never markup, though a page typesets its `$...$`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from .latex import Kind
from .status import Status


@dataclass(frozen=True)
class Math:
    """Claim-language text, to be typeset."""

    text: str
    kind: Kind = "statement"
    defined: frozenset[str] | None = None  # the names that the claim defines, where they are known


@dataclass(frozen=True)
class Number:
    """A decimal such as -12, 0.25 or 1.5e-7, to be set as text."""

    text: str
    exact: bool = True


@dataclass(frozen=True)
class Span:
    style: Literal["strong", "quiet", "code"]
    text: str


@dataclass(frozen=True)
class Link:
    text: str
    target: str  # a file beside the page, or #anchor
    hint: str = ""


@dataclass(frozen=True)
class Strong:
    text: "Inline"


@dataclass(frozen=True)
class Aside:
    """What a narrow screen leaves out, because a link beside it leads there."""

    text: "Inline"


@dataclass(frozen=True)
class Badge:
    status: Status
    label: str


@dataclass(frozen=True)
class Lines:
    """Several lines within one cell."""

    lines: Sequence["Inline"]


Inline: TypeAlias = "str | Math | Number | Span | Link | Strong | Aside | Badge | Lines | Sequence[Inline]"


@dataclass(frozen=True)
class Heading:
    level: int
    text: Inline
    anchor: str = ""


@dataclass(frozen=True)
class Paragraph:
    text: Inline
    role: str = ""  # a class of the style sheet


@dataclass(frozen=True)
class Display:
    math: Math


@dataclass(frozen=True)
class Item:
    text: Inline
    below: Sequence["Item"] = ()
    anchor: str = ""
    label: str = ""  # as in "2.1", where other items refer to it
    detail: Sequence["Item"] = ()  # what a reader may open


@dataclass(frozen=True)
class Listing:
    items: Sequence[Item]
    numbered: bool = False


@dataclass(frozen=True)
class Table:
    head: Sequence[Inline]
    rows: Sequence[Sequence[Inline]]
    role: str = ""


@dataclass(frozen=True)
class Picture:
    file: str
    svg: str
    description: str
    linked: bool = False  # it holds links, so a page must hold it as elements and not as an image


@dataclass(frozen=True)
class Group:
    role: str
    blocks: Sequence["Block"]


@dataclass(frozen=True)
class Fold:
    """Detail that a reader may open."""

    label: str
    blocks: Sequence["Block"]
    role: str = ""
    anchor: str = ""


@dataclass(frozen=True)
class Card:
    """An entry: one line with its standing, which opens to the rest."""

    title: Inline
    standing: Sequence[Inline]  # in lines
    blocks: Sequence["Block"]
    anchor: str
    level: int = 3  # of its heading, in a format that cannot fold it


@dataclass(frozen=True)
class Row:
    label: Inline
    blocks: Sequence["Block"]
    tone: str = ""


@dataclass(frozen=True)
class Rows:
    rows: Sequence[Row]
    role: str = ""


@dataclass(frozen=True)
class Navigation:
    links: Sequence[Link]


@dataclass(frozen=True)
class Finder:
    """The place of the search and the filter, in a format that can have them."""


Block: TypeAlias = (
    Heading | Paragraph | Display | Listing | Table | Picture | Group | Fold | Card | Rows | Navigation | Finder
)


def joined(parts: Iterable[Inline], separator: str = ", ", last: str = "") -> list[Inline]:
    """The parts that are not empty, with separators between them."""
    result = [piece for part in parts if part for piece in (separator, part)][1:]
    if last and len(result) > 1:
        result[-2] = last
    return result


def listed(parts: Iterable[Inline], most: int = 12) -> list[Inline]:
    """As in "a, b and c", or "a, b and 7 more"."""
    shown = list(parts)
    if len(shown) > most + 1:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return joined(shown, last=" and ")


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"
