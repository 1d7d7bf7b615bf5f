"""The identities of functions that normal forms use. Each gives an equal term, or None if it does not apply."""

from collections.abc import Callable
from functools import partial

from ...kernel import (
    HALF,
    MINUS_ONE,
    ONE,
    PI,
    ZERO,
    Sort,
    Term,
    Theorem,
    call,
    compare,
    congruence,
    conjuncts,
    enclose,
    equation,
    extremum,
    floor,
    fmpq,
    identity,
    in_order,
    instantiate,
    mul,
    number,
    symmetric,
    to_term,
    unfold,
)
from ..analysis.function_laws import law
from ..logic.conversions import Rewrite, joined, ring_identity
from ..logic.linear import derive, granted, schema
from ..logic.rules import (
    absurd,
    by_alternatives,
    by_contradiction,
    chain,
    local,
    part_of,
    reflexive,
    rewritten,
    using,
    with_args,
)
from .exponentials import Exponentials as Normal
from .factors import leading

_LONGEST_PRODUCT = 32
_SINES = {0: ZERO, 2: HALF, 3: number(2) ** HALF / 2, 4: number(3) ** HALF / 2, 6: ONE}  # at multiples of pi/12


def _whole_part(normal: Normal, term: Term) -> Term:
    """The sum of the monomials that are integers, with the floor of the constant."""
    parts = normal.polynomial(term).items()
    return to_term(
        {each: c if each else fmpq(c.floor()) for each, c in parts if not each or to_term({each: c}).sort == Sort.INT}
    )


def _leads_negative(normal: Normal, term: Term) -> bool:
    return bool(polynomial := normal.polynomial(term)) and leading(polynomial) < 0


def _reflected(normal: Normal, name: str, x: Term, image: Term, wrap: Callable[[Term], Term]) -> Rewrite:
    """By a law that writes a function of x through the same function of an image of x."""
    return wrap(normal.term(image)), lambda: rewritten(law(name, [x]), normal.equality(image))


def _abs(normal: Normal, x: Term) -> Rewrite | None:
    bounds = normal.sharp_bounds(x)
    if bounds.nonnegative:
        return x, lambda: using(schema("x >= 0 implies abs(x) == x", x), normal.sharply(x, ">="))
    if bounds.nonpositive:
        return -x, lambda: using(schema("x <= 0 implies abs(x) == -x", x), normal.sharply(x, "<="))
    return None


def _extremum(op: str, normal: Normal, *args: Term) -> Rewrite:
    """A maximum or minimum with its arguments in order, less those that one of them is known to beat."""
    sign, kept, beaten = (ONE if op == "max" else MINUS_ONE), list[Term](), dict[Term, Term]()
    for arg in in_order(dict.fromkeys(args)):
        if kept and normal.sharp_bounds(sign * (arg - kept[-1])).nonnegative:
            beaten[kept.pop()] = arg
        if kept and normal.sharp_bounds(sign * (kept[-1] - arg)).nonnegative:
            beaten[arg] = kept[-1]
        else:
            kept.append(arg)
    relation, factor = ("<=", "") if op == "max" else (">=", "-")

    def beats(best: Term, members: list[Term], arg: Term) -> Theorem:
        if arg in members:
            return (
                part_of(extremum(best), compare(relation, arg, best))
                if len(members) > 1 and best.op == op
                else reflexive(compare(relation, arg, best))
            )
        gap = normal.sharply(sign * (beaten[arg] - arg), ">=")
        step = schema(f"{factor}(y - x) >= 0 and y {relation} z implies x {relation} z", arg, beaten[arg], best)
        return using(step, gap, beats(best, members, beaten[arg]))

    def at_most(best: Term, members: list[Term], other: Term, others: list[Term]) -> Theorem:
        if len(members) == 1 or best.op != op:
            return beats(other, others, best)
        definition, wanted = extremum(best), compare(relation, best, other)
        attained = part_of(definition, conjuncts(definition.term)[-1])
        steps = (schema(f"x == y and x {relation} z implies y {relation} z", arg, best, other) for arg in members)
        cases = [
            (compare("==", arg, best), absurd(using(step, beats(other, others, arg))))
            for arg, step in zip(members, steps, strict=True)
        ]
        return by_contradiction(wanted, by_alternatives(attained, cases))

    def proof() -> Theorem:
        if len(args) == len(kept) == 2:
            return schema(f"{op}(x, y) == {op}(y, x)", *args)
        if len(args) == 2 and beaten:
            ((x, y),) = beaten.items()
            step = schema(f"{factor}(y - x) >= 0 implies {op}({'x, y' if x is args[0] else 'y, x'}) == y", x, y)
            return using(step, normal.sharply(sign * (y - x), ">="))
        old, new = call(op, *args), call(op, *kept)
        halves = at_most(old, list(args), new, kept), at_most(new, kept, old, list(args))
        return using(schema("x <= y <= x implies x == y", old, new), *halves)

    return call(op, *kept), proof


def _hermite(_: Normal, m: Term, t: Term) -> Rewrite | None:
    if not m.is_whole or m.data < 0:
        return None
    theorem = unfold(call("He", m, t))
    return theorem.value, lambda: theorem


def _floor(normal: Normal, x: Term) -> Rewrite | None:
    if x.op == "pow" and x.args[0].sort == x.args[1].sort == Sort.INT and normal.bounds(x.args[1]).nonnegative:
        return x, lambda: using(law("whole power", x.args), normal.bounds.prove(compare(">=", x.args[1], 0)))
    if (value := normal.sharp_bounds(x).floor().single) is not None:
        n = number(value)
        return n, lambda: using(
            schema("n <= x < n + 1 implies floor(x) == n", x, n),
            normal.sharply(x, ">=", n),
            normal.sharply(x, "<", n + 1),
        )
    if (whole := _whole_part(normal, x)) is ZERO:
        return None

    def proof() -> Theorem:
        step = schema("floor(x) == n + floor(x - n)", x, whole)
        inner = congruence(floor(x - whole), [normal.equality(x - whole)])
        return rewritten(step, inner, reflexive(whole))

    return whole + floor(normal.term(x - whole)), proof


def _factorial(normal: Normal, n: Term) -> Rewrite | None:
    """(m + j)! = m!*(m + 1)*...*(m + j) for m >= 0. The shift j is the largest that leaves m's constant 0 or more."""
    shift = normal.polynomial(n).get((), fmpq(0))
    if shift == 0 or shift.q != 1 or abs(shift) > _LONGEST_PRODUCT:
        return None
    m, j = normal.term(n - shift), int(shift.p)
    least = m if j > 0 else n
    if not normal.sharp_bounds(least).nonnegative:
        return None

    def shifted(m: Term) -> Term:
        return mul(
            call("factorial", m), *((m + i for i in range(1, j + 1)) if j > 0 else (1 / (m - i) for i in range(-j)))
        )

    def proof() -> Theorem:
        x, low = local(), min(j, 0)
        known, theorem = compare(">=", x + low, 0), reflexive(call("factorial", x + max(j, 0)))
        for i in reversed(range(low, max(j, 0))):
            step = granted(law("next factorial", [x + i]), known)
            theorem = rewritten(theorem, joined(reflexive(call("factorial", x + (i + 1))), step))
        if j > 0:
            general = joined(theorem, reflexive(shifted(x)))
        else:
            signs = [derive(compare(">", x - i, 0), known) for i in range(-j)]
            back = congruence(shifted(x), [theorem])
            general = symmetric(
                chain(back, using(identity(back.value, call("factorial", x + j), [s.term for s in signs]), *signs))
            )
        same = normal.equal(n, m + j)
        sign = normal.sharply(least, ">=")
        sign = sign if j > 0 else chain(symmetric(with_args(sign.term, same)), sign)
        return chain(with_args(call("factorial", n), same), using(instantiate(general, [x], [m]), sign))

    return shifted(m), proof


def _binomial(normal: Normal, n: Term, k: Term) -> Rewrite | None:
    if not normal.sharp_bounds(n).nonnegative:
        return None
    for lower in (k, n - k):  # for whole n >= 0, the falling product is 0 where the binomial is
        if (
            (j := normal.term(lower)).op == "number"
            and j.sort == n.sort == Sort.INT
            and 0 <= j.data <= _LONGEST_PRODUCT
        ):
            return _falling(n, j), partial(_as_falling, normal, n, k, lower)
    if normal.sharp_bounds(k).nonnegative and normal.sharp_bounds(n - k).nonnegative:

        def proof() -> Theorem:
            order = using(schema("x - y >= 0 implies y <= x", n, k), normal.sharply(n - k, ">="))
            return using(law("binomial", [n, k]), order, normal.sharply(k, ">="))

        return call("factorial", n) / call("factorial", k) / call("factorial", n - k), proof
    return None


def _falling(n: Term, j: Term) -> Term:
    return mul(*(n - i for i in range(int(j.data.p)))) / call("factorial", j)


def _as_falling(normal: Normal, n: Term, k: Term, lower: Term) -> Theorem:
    x, j = local(Sort.INT), normal.term(lower)
    positive = enclose(compare(">", call("factorial", x), 0), [compare(">=", x, 0)], 64)
    first = law("binomial", [x, ZERO])
    theorem = chain(first, using(identity(first.value, ONE, [positive.term]), positive))
    for i in range(int(j.data.p)):
        theorem = rewritten(law("next binomial", [x, number(i)]), theorem)
    general = chain(theorem, ring_identity(theorem.value, _falling(x, j)))
    start = reflexive(call("binomial", n, k)) if lower is k else law("binomial is symmetric", [n, k])
    start = chain(
        start, with_args(start.value, normal.equality(lower)) if lower is not n else congruence(start.value, ())
    )
    return chain(start, using(instantiate(general, [x], [n]), normal.sharply(n, ">=")))


def _normal_cdf(normal: Normal, t: Term) -> Rewrite | None:
    """Phi(t) = 1 - Phi(-t), taken towards the small tail where the sign of t is known."""
    if t.op == "Phi_inv" and normal.sharp_bounds(p := t.args[0]).positive and normal.sharp_bounds(1 - p).positive:

        def proof() -> Theorem:
            below = using(schema("1 - x > 0 implies x < 1", p), normal.sharply(1 - p, ">"))
            return using(law("Phi of Phi_inv", [p]), normal.sharply(p, ">"), below)

        return p, proof
    if t is not normal.term(t):
        return None
    here, opposite = normal.bounds(t), normal.bounds(normal.term(-t))
    if here.nonpositive or opposite.nonnegative:
        return None
    flips = here.nonnegative or opposite.nonpositive or not _leads_negative(normal, t)
    return (
        _reflected(normal, "Phi is symmetric", t, -t, lambda x: 1 - call("Phi", x))
        if flips and t.op != "Phi_inv"
        else None
    )


def _quantile(normal: Normal, p: Term) -> Rewrite | None:
    """Phi_inv(p) = -Phi_inv(1 - p), taken towards the small probability."""
    if p.op == "Phi":
        return p.args[0], lambda: law("Phi_inv of Phi", p.args)
    excess = normal.bounds(p - HALF)
    if excess.nonnegative and not excess.nonpositive:
        return _reflected(normal, "Phi_inv is symmetric", p, 1 - p, lambda x: -call("Phi_inv", x))
    return None


def _wave(op: str, normal: Normal, x: Term) -> Rewrite | None:
    """Sine, or cosine, which is a quarter turn ahead: shifts by multiples of pi/2, symmetry, and simple values."""
    with_pi = {each: c for each, c in normal.polynomial(x).items() if (PI, 1) in each}
    turns = to_term({tuple(pair for pair in each if pair[0] is not PI): c for each, c in with_pi.items()})

    def shifted(rest: Term, shift: Term, result: Term, *values: Theorem) -> Theorem:
        whole = chain(with_args(call(op, x), normal.equal(x, rest + shift)), law(f"{op} of a sum", [rest, shift]))
        return joined(rewritten(whole, *values), reflexive(result))

    if (whole := _whole_part(normal, turns)) is not ZERO:
        inner = normal.term(x - whole * PI)
        result = MINUS_ONE**whole * call(op, inner)
        return result, lambda: shifted(
            inner, whole * PI, result, *(law(f"half turns of {f}", [ZERO, whole]) for f in ("sin", "cos"))
        )
    rest = normal.term(x - turns * PI)
    if turns.op == "number" and rest is ZERO and (12 * turns.data).q == 1:
        twelfths = int((12 * turns.data).p) + (6 if op == "cos" else 0)
        if (size := _SINES.get(min(twelfths % 12, -twelfths % 12))) is None:
            return None
        value = size if twelfths < 12 else -size

        def proof() -> Theorem:
            if 2 * turns.data <= 1:
                return joined(
                    with_args(call(op, x), normal.equal(x, turns * PI)), joined(_value(op, turns), reflexive(value))
                )
            return shifted(
                (turns - HALF) * PI,
                PI / 2,
                value,
                *(_value(f, c) for f in ("sin", "cos") for c in (HALF, turns - HALF)),
            )

        return value, proof
    if turns is HALF:
        other = -call("sin", rest) if op == "cos" else call("cos", rest)
        return other, lambda: shifted(rest, PI / 2, other, _value("sin", HALF), _value("cos", HALF))
    if turns is ZERO and _leads_negative(normal, x):
        name = "cos is even" if op == "cos" else "sin is odd"
        return _reflected(normal, name, x, -x, lambda y: (ONE if op == "cos" else MINUS_ONE) * call(op, y))
    return None


def _value(op: str, turns: Term) -> Theorem:
    """Of the sine or the cosine at 0, or at one of the multiples of pi that the laws list."""
    table, term = law("sines" if op == "sin" else "cosines", []), call(op, turns * PI)
    return next((equation(part_of(table, each)) for each in table.term.args if each.args[0] is term), reflexive(term))


def _arctangent(normal: Normal, x: Term) -> Rewrite | None:
    if _leads_negative(normal, x):
        return _reflected(normal, "atan is odd", x, -x, lambda y: -call("atan", y))
    return (PI / 4, lambda: law("atan of 1", [])) if x is ONE else None


IDENTITIES: dict[str, Callable[..., Rewrite | None]] = {
    "abs": _abs,
    "max": partial(_extremum, "max"),
    "min": partial(_extremum, "min"),
    "He": _hermite,
    "floor": _floor,
    "factorial": _factorial,
    "binomial": _binomial,
    "Phi": _normal_cdf,
    "Phi_inv": _quantile,
    "sin": partial(_wave, "sin"),
    "cos": partial(_wave, "cos"),
    "atan": _arctangent,
}
