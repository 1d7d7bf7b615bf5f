"""Which lemmas bear on the Hermite terms of a formula, and at which values."""

from collections.abc import Iterator
from itertools import combinations, permutations

from ....derived import PLAIN, canonical
from ....kernel import MINUS_ONE, ZERO, Sort, Term, add, call, compare, conjoin, number, subterms

Instance = tuple[str, *tuple[Term, ...]]  # a lemma's name, and a value for each of its variables
_LONGEST_RECURRENCE = 6


def is_symbolic(term: Term) -> bool:
    """Whether it is a Hermite term that cannot be written out."""
    return term.op in ("He", "node", "weight", "rule_moment", "gauss_hermite") and bool(term.args[0].free)


def uses(op: str, formula: Term) -> list[Term]:
    """Those that hold no bound variable of the formula."""
    return [part for part in subterms(formula) if part.op == op and part.free <= formula.free]


def arguments(op: str, formula: Term) -> list[tuple[Term, ...]]:
    return list(dict.fromkeys(tuple(map(canonical, part.args)) for part in uses(op, formula)))


def offset(a: Term, b: Term) -> int | None:
    """a - b, if that is a whole number."""
    return int(gap.data) if (gap := canonical(a - b)).is_whole else None


def as_power(monomial: Term, base: Term) -> tuple[Term, list[Term]]:
    """The exponent of the base in a product, and the other factors but numbers. A sum is one such factor."""
    if len(polynomial := PLAIN.polynomial(monomial)) != 1:
        return ZERO, [monomial]
    exponents, others = [], []
    for factor, times in next(iter(polynomial)):
        if factor is base or (factor.op == "pow" and factor.args[0] is base):
            exponents.append(number(times) if factor is base else number(times) * factor.args[1])
        else:
            others += [factor] * 2 if times == 2 else [factor ** number(times)]
    return canonical(add(*exponents)), others


def identities(formula: Term) -> Iterator[Instance]:
    """The equations between its values of He."""
    values = arguments("He", formula)
    zeros = [(t.args[0], t) for _, t in values if t.op == "node"]
    yield from (("nodes are zeros", n, t.args[1]) for n, t in zeros)
    for (n, t), (m, s) in permutations(dict.fromkeys(values + zeros), 2):
        if s is t and (gap := offset(n, m) or 0) <= _LONGEST_RECURRENCE:
            yield from (("hermite recurrence", canonical(n - k), t) for k in range(1, gap))
    has_sign = any(power.args[0] is MINUS_ONE for power in uses("pow", formula))
    for place, (n, t) in enumerate(values):
        if t is ZERO:
            yield "hermite at zero", n
        elif (n, canonical(-t)) in values[:place]:
            yield "hermite parity" if has_sign else "hermite parity by cases", n, t
        if uses("prod", formula):
            yield "hermite factors", n, t
    yield from (("weight formula", n, i) for n, i in arguments("weight", formula) if values)


def moments(formula: Term) -> Iterator[Instance]:
    """The values of its moments and of its sums."""
    orders = arguments("rule_moment", formula)
    for least in uses("least", formula):
        yield from (("matched moments", part.args[0]) for part in subterms(least) if part.op == "rule_moment")
    for index, domain, body in (total.args for total in uses("sum", formula) if total.args[1].op == "range"):
        n = canonical(domain.args[1])
        j, others = as_power(body, call("node", n, index))
        if others == [call("weight", n, index)]:
            orders.append((n, j))
            yield "moments as sums", n, j
        elif degrees := _degrees(n, index, others) if j is ZERO else None:
            yield "discrete orthogonality", n, *degrees
        elif not others:
            yield "sum of nodes", n
        elif inside := [part for part in subterms(body) if part.op == "rule_moment"]:
            yield from _smoothed(inside[0], index, body)
        elif points := [part.args[1] for part in subterms(body) if part.op == "He" and part.args[0] is index]:
            yield "christoffel darboux", points[0], points[-1], n
    for n, j in orders:
        yield ("gauss remainder", n) if offset(j, 2 * n) == 0 else ("gauss quadrature", n, j)
        if (half := canonical((j - 1) / 2)).sort == Sort.INT:
            yield "odd moments of a rule", n, half


def _degrees(n: Term, index: Term, factors: list[Term]) -> tuple[Term, Term] | None:
    """If the factors are a weight and one or two Hermite polynomials at its node."""
    node = call("node", n, index)
    degrees = [factor.args[0] for factor in factors if factor.op == "He" and factor.args[1] is node]
    if call("weight", n, index) not in factors or len(degrees) != len(factors) - 1 or len(degrees) > 2:
        return None
    return degrees[0], degrees[1] if degrees[1:] else ZERO


def _smoothed(moment: Term, index: Term, body: Term) -> Iterator[Instance]:
    """The body may be that of a smoothed rule's moment, with the factor (v/2)^index."""
    for power in subterms(body):
        if power.op == "pow" and power.args[1] is index:
            yield (
                "smoothed moments",
                moment.args[0],
                canonical(2 * power.args[0]),
                canonical(moment.args[1] + 2 * index),
            )


def order(formula: Term) -> Iterator[Instance]:
    """The linear facts on its nodes and weights."""
    nodes, weights = arguments("node", formula), arguments("weight", formula)
    for entries in (nodes, weights):
        yield from (("rule is symmetric", n, i) for n, i in entries if (n, canonical(n + 1 - i)) in entries)
    yield from (("nodes ascend", n, i, j) for (n, i), (m, j) in combinations(nodes, 2) if n is m)
    yield from (("nodes interlace", n, i, j) for (m, i), (n, j) in permutations(nodes, 2) if offset(m, n) == 1)
    yield from (("weights are positive", n, i) for n, i in weights)


def gaps(formula: Term) -> Iterator[Instance]:
    nodes, values = arguments("node", formula), arguments("He", formula)
    yield from (("nodes are apart", n, i, j) for (m, i), (n, j) in permutations(nodes, 2) if offset(m, n) == 1)
    for (m, s), (n, t) in permutations(values, 2):
        if offset(m, n) == 1:
            yield ("hermite energy", t, m) if s is t else ("hermite zeros are apart", n, s, t)


def bounds(formula: Term) -> Iterator[Instance]:
    nodes, values = arguments("node", formula), arguments("He", formula)
    yield from (("nodes are bounded", n, i) for n, i in nodes)
    yield from (("largest node", n) for n, i in nodes if n is i)
    for n, t in values:
        if t.op == "node":
            yield "weight formula", *t.args
        else:
            yield from ((name, n, t) for name in ("hermite zeros are bounded", "hermite beyond its zeros"))
        if (n, n) in nodes:
            yield "hermite beyond its nodes", n, t


def widened(formula: Term) -> Term:
    """It names the mirror image of each node too, and the nodes of other rules that lie between two of them."""
    nodes = arguments("node", formula)
    more = [(n, n + 1 - i) for n, i in nodes]
    for (m, i), (n, j) in permutations(nodes, 2):
        if offset(m, n) == 2 or (m is n and (offset(i, j) or 0) > 0):
            more += [(m - 1, j)] if m is n else [(m - 1, j), (m - 1, j + 1)]
    return conjoin(formula, *(compare("!=", call("node", n, i), ZERO) for n, i in more))
