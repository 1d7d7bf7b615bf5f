"""Polynomials in sines and cosines as Fourier sums. Equal ones come out alike, but for relations between constants.

Each angle is split into a multiple of pi, another constant and the rest. Products of waves of one kind become sums.
"""

from collections.abc import Iterator
from functools import partial

from ...kernel import (
    PI,
    Monomial,
    Polynomial,
    Term,
    Theorem,
    add,
    call,
    congruence,
    fmpq,
    limits,
    symmetric,
    to_term,
)
from ..analysis.function_laws import law
from ..logic.conversions import Rewrite, joined
from ..logic.linear import lifted, read, schema
from ..logic.rules import chain, reflexive, rewritten, with_args
from .normaliser import BasicNormaliser

WAVES = ("sin", "cos")
_PRODUCTS = {
    ("sin", "sin"): "(cos(x - y) - cos(x + y))/2",
    ("sin", "cos"): "(sin(x + y) + sin(x - y))/2",
    ("cos", "cos"): "(cos(x - y) + cos(x + y))/2",
}


def linearised(normal: BasicNormaliser, term: Term) -> Rewrite:
    """The term's Fourier sum."""
    rounds: list[tuple[Term, dict[Term, Rewrite]]] = []
    while True:
        summands = {to_term({each: c}): _lowered(normal, each, c) for each, c in normal.polynomial(term).items()}
        rounds.append((term, {old: new for old, new in summands.items() if new}))
        if not rounds[-1][1]:
            break
        limits.spend(50 * len(summands))
        term = add(*(new[0] if new else old for old, new in summands.items()))

    def proof() -> Theorem:
        theorem = reflexive(rounds[0][0])
        for start, changes in rounds:
            theorem = chain(theorem, normal.equality(start))
            form, steps = theorem.value, [joined(reflexive(old), new[1]()) for old, new in changes.items()]
            theorem = chain(theorem, steps[0] if form in changes else with_args(form, *steps))
        return theorem

    return normal.term(term), proof


def _lowered(normal: BasicNormaliser, monomial: Monomial, c: fmpq) -> Rewrite | None:
    """The summand, with one phase split off or one product of two waves written as a sum."""
    for waves, (value, proof) in _steps(normal, monomial):
        left = ((base, k - waves.count(base)) for base, k in monomial)
        rest = to_term({tuple(pair for pair in left if pair[1]): c})
        return rest * value, lambda: lifted("x*y", reflexive(rest), proof())  # noqa: B023
    return None


def _steps(normal: BasicNormaliser, monomial: Monomial) -> Iterator[tuple[list[Term], Rewrite]]:
    powers = ((base, k) for base, k in monomial if base.op in WAVES and isinstance(k, int))
    waves = sorted((base for base, k in powers for _ in range(min(k, 2))), key=lambda wave: WAVES.index(wave.op))
    for wave in waves:
        if len(parts := _by_kind(normal, wave)) > 1:
            formula = law(f"{wave.op} of a sum", [phase := parts[min(parts)], normal.term(wave.args[0] - phase)])
            yield [wave], (formula.value, partial(_shifted, normal, wave, formula))
    for level in range(3):
        if len(kind := [wave for wave in waves if level in _by_kind(normal, wave)]) > 1:
            ops = kind[0].op, kind[1].op
            formula = schema(_formula(*ops), kind[0].args[0], kind[1].args[0], by=_PROOFS[ops])
            yield kind[:2], (formula.value, partial(chain, formula))


def _by_kind(normal: BasicNormaliser, wave: Term) -> dict[int, Term]:
    """The parts of its angle: a rational multiple of pi, the other constants, and the rest."""
    parts: dict[int, Polynomial] = {}
    for monomial, c in normal.polynomial(wave.args[0]).items():
        term = to_term({monomial: fmpq(1)})
        parts.setdefault(2 if term.free else int(term is not PI), {})[monomial] = c
    return {level: to_term(part) for level, part in parts.items()}


def _shifted(normal: BasicNormaliser, wave: Term, formula: Theorem) -> Theorem:
    return chain(with_args(wave, normal.equal(wave.args[0], formula.term.args[0])), formula)


def _formula(first: str, second: str) -> str:
    return f"{first}(x)*{second}(y) == {_PRODUCTS[first, second]}"


def _product_as_sum(first: str, second: str) -> Theorem:
    x, y = read("x"), read("y")
    sums = [law(f"{op} of a sum", [x, other]) for op in WAVES for other in (y, -y)]
    mirrored = [symmetric(law("cos is even", [y])), joined(law("sin is odd", [-y]), reflexive(-call("sin", y)))]
    expanded = rewritten(congruence(read(_PRODUCTS[first, second]), sums), *mirrored)
    return symmetric(joined(expanded, reflexive(call(first, x) * call(second, y))))


_PROOFS = {ops: partial(_product_as_sum, *ops) for ops in _PRODUCTS}
