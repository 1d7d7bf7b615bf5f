"""That a polynomial in algebraic atoms is 0: by a Hermite polynomial's cofactor, or by Liouville's inequality."""

from ...kernel import (
    RULE_ENTRIES,
    Polynomial,
    Rejected,
    Term,
    Theorem,
    add,
    algebraic_zero,
    call,
    compare,
    congruence,
    enclose,
    fmpq_poly,
    fmpz,
    hermite,
    identity,
    law,
    limits,
    number,
    symmetric,
    to_term,
    unfold,
)
from ..logic.linear import lifted, times_zero
from ..logic.rules import Proof, as_equality, chain, reflexive, rewritten, using


def vanishes(polynomial: Polynomial) -> Proof | None:
    atoms = {base for monomial in polynomial for base, _ in monomial}
    natural = all(isinstance(k, int) and k > 0 for monomial in polynomial for _, k in monomial)
    if natural and all(base.op in RULE_ENTRIES for base in atoms) and len(places := {x.args for x in atoms}) == 1:
        return _by_cofactor(polynomial, *places.pop())
    return too_small(to_term(polynomial))


def too_small(term: Term) -> Proof | None:
    try:
        theorem = algebraic_zero(term)
    except Rejected:
        return None
    return lambda: theorem


def _by_cofactor(polynomial: Polynomial, points: Term, place: Term) -> Proof | None:
    """For a polynomial in one node x != 0 and its weight, which is m!/He_m'(x)². It is first multiplied by x."""
    m = int(points.data.p)
    modulus, by_weight = fmpq_poly(hermite.polynomial(m)), dict[int, fmpq_poly]()
    for monomial, coefficient in polynomial.items():
        powers = {"node": 0, "weight": 0} | {base.op: int(k) for base, k in monomial}
        limits.spend(powers["node"] ** 2 // 10 + m * (powers["node"] + m * powers["weight"] ** 2) // 10)
        part = coefficient * fmpz.fac_ui(m) ** powers["weight"] * fmpq_poly([0, 1]).left_shift(powers["node"])
        by_weight[powers["weight"]] = by_weight.get(powers["weight"], 0) + part
    total = fmpq_poly()
    for k in range(max(by_weight) + 1):  # Horner's scheme, cleared of the denominators
        total = total * modulus.derivative() ** 2 + by_weight.get(k, 0)
    cofactor, remainder = divmod(total, modulus)

    def proof() -> Theorem:
        x, root, slope = (
            call("node", points, place),
            law("node", [points, place]),
            unfold(call("He", points - 1, call("node", points, place))),
        )
        signs = [enclose(compare("!=", each, 0), (), 4096) for each in (x, slope.value)]
        nonzero, inverse = [sign.term for sign in signs], slope.value**-2 / points**2
        cleared = reflexive(to_term(polynomial))
        if max(by_weight):
            weighed = law("weight", [points, place])
            weighed = chain(symmetric(congruence(weighed.term, [slope])), weighed)
            whole = as_equality(
                weighed.value, number(fmpz.fac_ui(m)), enclose(compare("==", weighed.value, fmpz.fac_ui(m)), (), 4096)
            )
            weight = lifted("x*y", chain(weighed, whole), reflexive(inverse))
            cleared = rewritten(cleared, chain(identity(call("weight", points, place), weight.term, nonzero), weight))
        factor = add(*(c * x**j for j, c in enumerate(cofactor.coeffs()))) / x * inverse ** max(by_weight)
        multiple = times_zero(factor, chain(symmetric(unfold(root.term)), root))
        return using(chain(cleared, identity(cleared.value, multiple.term, nonzero), multiple), *signs)

    return proof if remainder == 0 else None
