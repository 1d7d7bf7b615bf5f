"""What a certificate shows beside its verdict. The kernel has checked all of it."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from operator import itemgetter

from ...derived import Witnesses, library
from ...kernel import FACTS, Certificate, InputError, parse
from ...ledger.telling import clipped
from ...ledger.undefined import holds_where_defined, undefined_cause, undefined_term
from ..document import Block, Display, Inline, Math, Number, Paragraph, Span, joined
from ..latex import Kind
from ..numbers import LONGEST, rounded

_LONGEST_TYPESET, _LONGEST_IN_LINE = 2000, 600  # characters


def term(text: str, kind: Kind = "statement") -> Inline:
    """Typeset, if it is short enough to be read. A bare range, which evidence may hold, needs brackets to be read."""
    if len(text) > _LONGEST_TYPESET:
        return Span("code", clipped(text))
    for reading in (text, f"({text})"):
        with suppress(InputError):
            parse(reading, kind)
            return Math(reading, kind)
    return Span("code", text)


def with_notation(statement: str, definitions: Iterable[str]) -> Inline:
    """With the usual signs for norms and the like, but for the names that these definitions give another meaning."""
    names = frozenset(re.split(r"[(=]", text)[0].strip() for text in definitions)
    return replace(shown, defined=names) if isinstance(shown := term(statement), Math) else shown


def display(statement: str, definitions: Iterable[str]) -> Block:
    shown = with_notation(statement, definitions)
    return Display(shown) if isinstance(shown, Math) else Paragraph(shown)


def variable(statement: str) -> str:
    """That of an `eventually`."""
    return str(parse(statement, "statement").children[0])


def point(values: Mapping[str, str]) -> Inline:
    return joined([Math(name), "\xa0=\xa0", value(text)] for name, text in values.items())


def value(text: str, digits: int = 6) -> Inline:
    """A value as a certificate writes it. One that is too long is rounded to so many digits."""
    if (near := rounded(text, digits)) is None:
        return Span("code", text) if text.startswith(("≈", "?")) else term(text)
    approximation = Number(f"{near:g}".replace("e+", "e"), exact=False)
    if len(text) > LONGEST:
        return approximation
    if "/" in text:
        return [text.replace("-", "−"), ["\xa0", approximation] if len(text) > 9 else ""]
    return Number(text.lstrip("≈"), exact=not text.startswith("≈"))


def threshold(text: str) -> Inline:
    return [value(text), Span("quiet", f" ({len(text):,}\xa0digits)") if len(text) > LONGEST else ""]


def sides(side: Mapping[str, str]) -> tuple[Inline, Inline, str]:
    """The two values, and a remark if their shortened forms do not show that they differ."""
    left, right = side["left"], side["right"]
    apart = (digits for digits in (6, 12, 18, 28) if rounded(left, digits) != rounded(right, digits))
    digits = next(apart, 0)
    alike = not digits and left != right and rounded(left, 6) is not None
    return value(left, digits or 6), value(right, digits or 6), "they differ in later digits" if alike else ""


def sentences(certificate: Certificate) -> Iterator[Inline]:
    yield from outcome(certificate)
    yield from citations([certificate])


def hypothesis(name: str, statement: str) -> Inline:
    return ["It assumes ", Span("strong", name), ", which is not proved: ", term(statement), "."]


def outcome(certificate: Certificate) -> Iterator[Inline]:
    """Its hypotheses, its threshold, its counterexample and its witnesses."""
    yield from (hypothesis(name, text) for name, text in (certificate.hypotheses or {}).items())
    if certificate.threshold:
        n = Math(variable(certificate.statement))
        least = ", and this threshold is the least." if certificate.least else ". This threshold is not shown least."
        yield ["It holds for every integer ", n, "\xa0≥\xa0", threshold(certificate.threshold), least]
    if certificate.fails_at:
        n, start = Math(variable(certificate.statement)), threshold(certificate.fails_at["from"])
        at: Inline = [n, "\xa0=\xa0", term(certificate.fails_at["term"])]
        yield [
            "It fails at ",
            at,
            " for every integer ",
            Math("m"),
            "\xa0≥\xa0",
            start,
            ", so for arbitrarily large ",
            n,
            ".",
        ]
    how = _failure(certificate)
    if certificate.counterexample or how:
        is_huge = len(certificate.threshold or "") > LONGEST  # rounded, the two would look the same
        at = "the integer before" if is_huge else point(certificate.counterexample or {})
        yield ["It fails", at and [" at ", at], how and [": ", how], "."]
    if parts := Witnesses(certificate).sentence():
        opening = "There it " if certificate.counterexample and certificate.verdict == "refuted" else "It "
        yield [opening, *(part if isinstance(part, str) else term(*part) for part in parts), "."]


def citations(certificates: Iterable[Certificate]) -> Iterator[Inline]:
    for name in sorted({name for certificate in certificates for name in library.cited_by(certificate)}):
        if name in FACTS:
            yield [
                "It uses the classical fact ",
                Span("code", name),
                " without proof: ",
                with_notation(FACTS[name], ()),
                ".",
            ]
        else:
            statement = with_notation(library.certificate(name).statement, ())
            yield ["It uses the library's lemma ", Span("code", name), ", whose proof is checked too: ", statement, "."]


def _failure(certificate: Certificate) -> Inline:
    if undefined := undefined_term(certificate):
        subterm, _, at = undefined.partition(" at ")
        elsewhere = "; the statement holds wherever it is defined" * holds_where_defined(certificate)
        because = f" ({cause})" if (cause := undefined_cause(certificate)) else ""
        return [term(subterm), " is undefined", at and [" at ", _indices(at)], because, elsewhere]
    return joined(
        (_compared(list(group)) for _, group in groupby(certificate.sides or (), itemgetter("comparison"))), "; "
    )


def _compared(places: list[dict[str, str]]) -> Inline:
    """One comparison, at one or more values of the indices around it."""
    told: list[Inline] = []
    for side in places:
        left, right, remark = sides(side)
        words: Inline = (
            [" they are ", left, " and ", right]
            if told
            else [" the left side is ", left, " and the right side is ", right]
        )
        told.append([[" at ", _indices(side["at"])] if "at" in side else "", words, remark and f" ({remark})"])
    comparison = places[0]["comparison"]
    return [
        "in ",
        term(comparison) if len(comparison) <= _LONGEST_IN_LINE else Span("code", clipped(comparison)),
        joined(told, ";"),
    ]


def _indices(text: str) -> Inline:
    """As in "j = 1, S = [1, 2]"."""
    return point(dict(pair.split(" = ", 1) for pair in re.split(r", (?=\w+ = )", text)))
