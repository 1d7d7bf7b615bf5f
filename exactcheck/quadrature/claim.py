"""The claim that each printed entry of a rule is right. Its certificate is the table's."""

from collections.abc import Iterator
from itertools import groupby

from ..kernel import Certificate, Claim, Limit, certify, limits
from .printed import Printed
from .rule import Rule, bits_for, gauss_hermite

Part = tuple[str, list[str]]  # a statement and its definitions

_MOST_ROWS = 1000
_SCALES = {"normal": ("", ""), "physicist": ("/sqrt(2)", "*sqrt(pi)")}

# Within these, a table's claim is read and checked within the limits on work for one claim.
_POINTS = Limit(100_000, "points in a table that has a certificate")
_DIGITS = Limit(10_000_000, "points times digits in a table that has a certificate")


def table_claim(m: int, digits: int = 30, convention: str = "normal") -> tuple[str, list[str]]:
    """A statement and its definitions."""
    return _claim_of(gauss_hermite(m, digits, convention))


def certified_table(m: int, digits: int = 30, convention: str = "normal") -> tuple[Rule, Certificate]:
    """The rule and the certificate of its claim. A table that is too large to be verified is refused first."""
    _POINTS.check(m)
    _DIGITS.check(max(m, 0) * digits)
    rule = gauss_hermite(m, digits, convention)
    claim, evidence = Claim(*_claim_of(rule)), {"proof": {"rule": "evaluate", "bits": bits_for(digits)}}
    draft = Certificate(statement=claim.statement, definitions=claim.definitions, verdict="proved", evidence=evidence)
    return rule, certify(claim, draft)


def _claim_of(rule: Rule) -> tuple[str, list[str]]:
    parts = list((_in_rows if rule.m <= _MOST_ROWS else _in_columns)(rule, *_SCALES[rule.convention]))
    return " and ".join(statement for statement, _ in parts), [text for _, texts in parts for text in texts]


def _in_rows(rule: Rule, node_scale: str, weight_scale: str) -> Iterator[Part]:
    """The table as it is printed. A row is [node, its last unit, weight, its last unit]."""
    m, entries = rule.m, zip(rule.node_texts, rule.weight_texts, strict=True)
    rows, height = [f"[{_with_unit(x)}, {_with_unit(w)}]" for x, w in entries], _rows_in_part(rule)
    for part, skipped in enumerate(range(0, m, height), 1):
        name = "table" if m <= height else f"table{part}"
        members = rows[skipped : skipped + height]
        place = f"i + {skipped}" if skipped else "i"
        statement = (
            f"all(abs(node({m}, {place}){node_scale} - {name}[i, 1]) <= {name}[i, 2]"
            f" and abs(weight({m}, {place}){weight_scale} - {name}[i, 3]) <= {name}[i, 4] for i in 1..{len(members)})"
        )
        yield statement, [f"{name} = [{', '.join(members)}]"]


def _in_columns(rule: Rule, node_scale: str, weight_scale: str) -> Iterator[Part]:
    """Each node x >= 0 once, for itself and its mirror image, with its weight as w/10^p. A part has one last unit.

    So there are under half as many numbers to read, and none is a fraction whose length grows with m.
    """
    m, half, height = rule.m, rule.m // 2, _rows_in_part(rule)
    weights = (text.partition("e-") for text in rule.weight_texts[half:])
    rows = [(x, w, p or "0") for x, (w, _, p) in zip(rule.node_texts[half:], weights, strict=True)]
    runs = groupby(range(len(rows)), lambda i: (_unit(rows[i][0]), _unit(rows[i][1]), i // height))
    for part, ((node_unit, weight_unit, _), run) in enumerate(runs, 1):
        places, names = list(run), [f"{letter}{part}" for letter in "xwp"]
        (x, w, p), before = names, half + places[0]
        checks = (
            f"abs(node({m}, {place}){node_scale} {sign} {x}[i]) <= {node_unit}"
            f" and abs(weight({m}, {place}){weight_scale}*10^{p}[i] - {w}[i]) <= {weight_unit}"
            for place, sign in ((f"{before} + i", "-"), (f"{m + 1 - before} - i", "+"))
        )
        columns = [f"{name} = [{', '.join(rows[i][k] for i in places)}]" for k, name in enumerate(names)]
        yield f"all({' and '.join(checks)} for i in 1..{len(places)})", columns


def _rows_in_part(rule: Rule) -> int:
    return max(limits.TEXT_LENGTH.most // (4 * rule.digits + 100), 1)


def _with_unit(text: str) -> str:
    return f"{text}, {_unit(text)}"


def _unit(text: str) -> str:
    return "0" if text == "0" else f"1e{Printed(text).place}"
