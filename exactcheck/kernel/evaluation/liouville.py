"""Whether an algebraic term is 0: one made of rationals, roots, and the positive nodes of rules with their weights.

Liouville's inequality: an algebraic number of degree D or less that is not 0 has size at least H^-D, if it is a
quotient of algebraic integers whose conjugates all have size H or less, since H then bounds its Weil height.
So an enclosure narrower than that decides.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate
from math import comb, lcm, prod
from typing import NamedTuple

from .. import limits
from ..numeric.numbers import arb, fmpz, precision
from ..terms.binders import make, rewrite, substitute
from ..terms.graph import Sort, Term, in_order, mul, subterms, variable
from .evaluator import Evaluator

RULE_ENTRIES = ("node", "weight")
Place = tuple[int, int]  # (m, i), for node i of the m-point rule and its weight
_MOST_BITS, _MOST_SUBTERMS = 1 << 17, 20_000


def is_algebraic(term: Term) -> bool:
    def is_allowed(part: Term) -> bool:
        if part.op in RULE_ENTRIES:
            return all(arg.op == "number" for arg in part.args) and 2 * part.args[1].data > part.args[0].data + 1
        return part.args[1].op == "number" if part.op == "pow" else part.op in ("number", "add", "mul")

    return all(map(is_allowed, subterms(term)))


def is_too_small(term: Term) -> bool:
    """True only if the algebraic term is 0. Its symmetries are those that show when sums and products are sorted."""
    with suppress(_TooHigh):
        bits, degree = height(term), 1
        for factor in degree_factors(term):
            degree *= factor
            _afford((degree + 2) * bits)
        with precision(1 << ((degree + 2) * bits + 64).bit_length()):
            return abs(Evaluator().bounds(term).ball()) < arb(2) ** (-degree * bits)
    return False


def _sorted(term: Term) -> Term:
    """An equal term. A sign moves out of a whole power and of a product, and the args are put in order."""
    if term.op == "pow" and term.args[1].is_whole and term.args[0].op == "mul":
        term = mul(*(factor ** term.args[1] for factor in term.args[0].args))
    if term.op not in ("add", "mul"):
        return term
    parts = (part for arg in term.args for part in (arg.args if arg.op == term.op else [arg]))
    return make(term.op, in_order(parts))


class _TooHigh(Exception):
    """The bound asks for more precision than is worth trying."""


def _afford(bits: int) -> None:
    if bits > _MOST_BITS:
        raise _TooHigh


# The height


def height(term: Term) -> int:
    """log2 of H."""
    sizes: dict[Term, _Size] = {}
    if len(parts := sorted(subterms(term), key=lambda part: part.depth)) > _MOST_SUBTERMS:
        raise _TooHigh
    for part in parts:
        sizes[part] = _size(part, [sizes[arg] for arg in part.args])
    return sizes[term].height


class _Size(NamedTuple):
    """The number is U/(denominator·L) for algebraic integers U and L.

    The conjugates of U/denominator have size 2^above or less, and those of L have size 2^below or less.
    Neither exponent is negative, so every size holds for 0 = 0/1, the value of 1/0 and of a root of a negative number.
    """

    denominator: fmpz
    above: int
    below: int = 0

    @property
    def height(self) -> int:
        return self.denominator.bit_length() + max(self.above, self.below)


def _size(term: Term, parts: list[_Size]) -> _Size:
    denominators, below = [part.denominator for part in parts], sum(part.below for part in parts)
    match term.op:
        case "number":
            return _Size(term.data.q, abs(term.data).ceil().bit_length())
        case "node":  # an algebraic integer of size below 2·sqrt(m)
            return _Size(fmpz(1), _place(term)[0].bit_length() // 2 + 2)
        case "weight":  # Q_m(node)²/m!, with Q_m as in hermite.exact
            return _Size(fmpz.fac_ui(_place(term)[0]), 0)
        case "add":  # over the least common denominator and the product of the Ls
            for common in accumulate(denominators, fmpz.lcm):
                _afford(common.bit_length())
            above = max(part.above - part.below for part in parts) + below + len(parts).bit_length()
            return _Size(common, above, below)
        case "mul":
            _afford(sum(part.height for part in parts))
            return _Size(prod(denominators), sum(part.above for part in parts), below)
    (denominator, above, below), k = parts[0], term.args[1].data
    times = abs(int(k.p))
    _afford(times * parts[0].height)
    if k < 0:
        denominator, above, below = fmpz(1), denominator.bit_length() + below, denominator.bit_length() + above
    if k.q > 1:  # the q-th root of U/V is that of U·V^(q - 1), over V
        above = max(above, below)
    return _Size(denominator**times, times * above, times * below)


# The degree


def degree_factors(term: Term) -> Iterator[int]:
    """Their product bounds the index of a group of field automorphisms that fix the term, and so its degree.

    An automorphism permutes a rule's positive nodes, with their weights, and changes some of their signs. Take those
    that fix every root and every node under a root, that move a node only within a class of nodes in which the term
    is symmetric, and that change the sign of a node only if the term is even in it.
    """
    roots = [part for part in subterms(term) if part.op == "pow" and part.args[1].sort != Sort.INT]
    orders: dict[Term, int] = {}
    for root in roots:
        orders[root.args[0]] = lcm(orders.get(root.args[0], 1), int(root.args[1].data.q))
    yield prod(orders.values())

    fixed = {place for root in roots for place in _places(root)}
    generic = rewrite(term, lambda part: _symbol(part.op, _place(part)) if part.op in RULE_ENTRIES else _sorted(part))
    cost = 30 * sum(len(part.args) for part in subterms(generic))

    def survives(*changes: tuple[Term, Term]) -> bool:
        limits.spend(cost)
        return rewrite(substitute(generic, {old.name: new for old, new in changes}), _sorted) is generic

    def are_alike(a: Place, b: Place) -> bool:
        swaps = [(_symbol(op, p), _symbol(op, q)) for op in RULE_ENTRIES for p, q in ((a, b), (b, a))]
        return a[0] == b[0] and fixed.isdisjoint({a, b}) and survives(*swaps)

    left = _places(term)
    unplaced = {m: m // 2 for m, _ in left}
    while left:
        first, *others = left
        left = [other for other in others if not are_alike(first, other)]
        m, count, x = first[0], 1 + len(others) - len(left), _symbol("node", first)
        yield comb(unplaced[m], count) * (1 if first not in fixed and survives((x, -x)) else 2**count)
        unplaced[m] -= count


def _place(entry: Term) -> Place:
    return int(entry.args[0].data.p), int(entry.args[1].data.p)


def _places(term: Term) -> list[Place]:
    return sorted({_place(part) for part in subterms(term) if part.op in RULE_ENTRIES})


def _symbol(op: str, place: Place) -> Term:
    return variable(f"{op}_{place[0]}_{place[1]}", Sort.REAL)
