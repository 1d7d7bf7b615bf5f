"""Likely causes of a table's mistakes. These are hints for its owner, and decide nothing."""

from collections.abc import Callable, Sequence

from ..kernel import arb, precision
from .printed import Printed
from .rule import Rule, gauss_hermite
from .table import Row

Scaling = Callable[[arb, arb], tuple[arb, arb]]

# Each takes a node and its weight for N(0,1).
_SCALINGS: dict[str, Scaling] = {
    "the convention 'normal', for N(0,1)": lambda x, w: (x, w),
    "the convention 'physicist', for exp(-x^2)": lambda x, w: (x / arb(2).sqrt(), w * arb.pi().sqrt()),
    "the weight exp(-x^2/2): divide its weights by sqrt(2*pi) for the convention 'normal'": lambda x, w: (
        x,
        w * (2 * arb.pi()).sqrt(),
    ),
    "N(0,1/2): multiply its weights by sqrt(pi) for the convention 'physicist'": lambda x, w: (x / arb(2).sqrt(), w),
    "the convention 'physicist' with each weight multiplied by exp(x^2)": lambda x, w: (
        x / arb(2).sqrt(),
        w * arb.pi().sqrt() * (x * x / 2).exp(),
    ),
}


def likely_causes(rows: list[Row], rule: Rule, wrong: list[tuple[str, str]]) -> list[str]:
    """For the rows, matched with the rule's last points, and the printed and right text of each wrong entry."""
    pairs = [(Printed(printed), Printed(right)) for printed, right in wrong]
    if all(not printed.significant for printed, _ in pairs):
        return ["a zero claims to be exact, unless every entry of its column ends at the same decimal place"]
    if all(printed.significant.endswith("00") and _is_padded(printed, right) for printed, right in pairs):
        return ["trailing zeros count as digits: the wrong entries are right without them"]
    if 2 * len(pairs) < len(rows):
        return []
    if all(abs(printed.value - right.value) * 10**11 < (abs(right.value) or 1) for printed, right in pairs):
        return ["the wrong entries are right to about 11 digits or more: were they computed in floating point?"]
    with precision(64):
        return _other_rule(rows, rule)


def _is_padded(printed: Printed, right: Printed) -> bool:
    zeros = len(printed.significant) - len(printed.significant.rstrip("0"))
    return abs(printed.value - right.value) <= printed.unit * 10**zeros


def _other_rule(rows: list[Row], rule: Rule) -> list[str]:
    """A rule in another scaling, or with a few more or fewer points, whose last point is the table's."""
    for m in (rule.m + change for change in (0, 1, -1, 2, -2) if rule.m + change > 0):
        normal = gauss_hermite(m, 10)
        for name, scale in _SCALINGS.items():
            points = [scale(x, w) for x, w in zip(normal.node_balls, normal.weight_balls, strict=True)]
            if m == rule.m and 2 * sum(map(_resembles, rows[::-1], points[::-1])) > len(rows):
                return [] if f"'{rule.convention}', for" in name else [f"the table looks like the rule for {name}"]
            if m != rule.m and (_resembles(rows[-1], points[-1]) or _resembles(rows[0], points[0])):
                return [
                    f"the table has points of the {m}-point rule: is a row {'missing' if m > rule.m else 'repeated'}?"
                ]
    return []


def _resembles(row: Row, point: Sequence[arb]) -> bool:
    pairs = zip((row.node, row.weight), point, strict=True)
    return all(entry.ball.overlaps(ball * arb(1, "1e-5")) for entry, ball in pairs)
