"""The claim that each printed entry of a rule is right. Its certificate is the table's."""

from ..kernel import limits
from .printed import Printed
from .rule import gauss_hermite

_SCALES = {"normal": ("", ""), "physicist": ("/sqrt(2)", "*sqrt(pi)")}


def table_claim(m: int, digits: int = 30, convention: str = "normal") -> tuple[str, list[str]]:
    """A statement and its definitions. A row of the table is [node, its last unit, weight, its last unit]."""
    rule = gauss_hermite(m, digits, convention)
    rows = [f"[{_with_unit(x)}, {_with_unit(w)}]" for x, w in zip(rule.node_texts, rule.weight_texts, strict=True)]
    rows_in_part = max(limits.TEXT_LENGTH.most // 2 // max(map(len, rows)), 1)
    node_scale, weight_scale = _SCALES[convention]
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
