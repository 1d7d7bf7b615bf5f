"""The claim that each printed entry of a rule is right. Its certificate is the table's."""

from ..kernel import Certificate, Claim, Limit, certify, limits
from .printed import Printed
from .rule import Rule, bits_for, gauss_hermite

_SCALES = {"normal": ("", ""), "physicist": ("/sqrt(2)", "*sqrt(pi)")}

# Within these, a table's claim is read and checked within the limits on work for one claim.
_POINTS = Limit(10_000, "points in a table that has a certificate")
_DIGITS = Limit(2_000_000, "points times digits in a table that has a certificate")


def table_claim(m: int, digits: int = 30, convention: str = "normal") -> tuple[str, list[str]]:
    """A statement and its definitions. A row of the table is [node, its last unit, weight, its last unit]."""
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
    m, entries = rule.m, zip(rule.node_texts, rule.weight_texts, strict=True)
    rows = [f"[{_with_unit(x)}, {_with_unit(w)}]" for x, w in entries]
    rows_in_part = max(limits.TEXT_LENGTH.most // 2 // max(map(len, rows)), 1)
    node_scale, weight_scale = _SCALES[rule.convention]
    statements, definitions = [], []
    for part, skipped in enumerate(range(0, m, rows_in_part), 1):
        name = "table" if m <= rows_in_part else f"table{part}"
        members = rows[skipped : skipped + rows_in_part]
        place = f"i + {skipped}" if skipped else "i"
        definitions.append(f"{name} = [{', '.join(members)}]")
        statements.append(
            f"all(abs(node({m}, {place}){node_scale} - {name}[i, 1]) <= {name}[i, 2]"
            f" and abs(weight({m}, {place}){weight_scale} - {name}[i, 3]) <= {name}[i, 4] for i in 1..{len(members)})"
        )
    return " and ".join(statements), definitions


def _with_unit(text: str) -> str:
    return "0, 0" if text == "0" else f"{text}, 1e{Printed(text).place}"
