"""unfold: one step of the recursion that defines the term `of`.

A sum over a..b is that over a..b-1 plus its last term if a <= b, and otherwise 0; a product likewise.
For an integer m >= 0, r^m is r*r^(m-1) and m! is m*(m-1)!, or 1 if m = 0. For any integer m, (-1)^m goes by m's parity.
For integers n and k >= 1, binomial(n, k) is binomial(n, k-1)*(n-k+1)/k.
"""

from ...kernel import (
    MINUS_ONE,
    ONE,
    TRUE,
    ZERO,
    Sort,
    Term,
    Theorem,
    assume,
    body_at,
    call,
    choose,
    compare,
    congruence,
    floor,
    is_count,
    is_integer,
    negate,
    number,
    over,
    require,
    symmetric,
)
from ..analysis.function_laws import law
from ..goal import Goal
from ..logic.conversions import joined
from ..logic.linear import for_whole, granted, lifted
from ..logic.rules import Proof, as_equality, as_formula, by_cases, chain, reflexive, rewritten, using, with_args
from ..normal.sums import empty, grown, join
from ..step import Step


def check(goal: Goal, step: Step) -> list[Goal]:
    term = step.term("of")
    if term.op == "binomial":
        return [_along_row(goal, step, term)]
    condition, test, then, otherwise = _recursion(term)
    value = choose(test, then[0], otherwise[0])

    def branch(case: Term, result: Term, proof: Proof) -> Theorem:
        theorem = joined(joined(reflexive(term), proof()), reflexive(result))
        chosen = (
            with_args(value, congruence(test, [assume(case)]))
            if test.args and value is not result
            else reflexive(value)
        )
        return granted(chain(theorem, symmetric(chosen)), case, condition)

    def proof() -> Theorem:
        cases = [
            branch(case, *each) for case, each in ((test, then), (negate(test), otherwise)) if case is not negate(TRUE)
        ]
        return as_formula(by_cases(test, *cases) if len(cases) > 1 else cases[0])

    return [step.provided(goal, condition, compare("==", term, value), proof)]


def _along_row(goal: Goal, step: Step, term: Term) -> Goal:
    n, k = term.args
    require(n.sort == k.sort == Sort.INT, "the binomial's arguments must be integers")
    condition, value = compare(">=", k, 1), call("binomial", n, k - 1) * (n - k + 1) / k

    def proof() -> Theorem:
        theorem = joined(joined(reflexive(term), law("next binomial", [n, k - 1])), reflexive(value))
        return as_formula(granted(theorem, condition))

    return step.provided(goal, condition, compare("==", term, value), proof)


def _recursion(term: Term) -> tuple[Term, Term, tuple[Term, Proof], tuple[Term, Proof]]:
    """A condition; a test; and the value if the test holds and if it does not."""
    if term.op in ("sum", "prod") and term.args[1].op == "range":
        lo, hi = term.args[1].args
        rest, nothing = over(term, lo, hi - 1), ZERO if term.op == "sum" else ONE
        return (
            TRUE,
            compare("<=", lo, hi),
            (join(term, rest, body_at(term, hi)), lambda: grown(rest)),
            (nothing, lambda: empty(term)),
        )
    require(term.op in ("pow", "factorial"), "`of` must be a sum or a product over a range, a power or a factorial")
    base, m = term.args[0], term.args[-1]
    if base is MINUS_ONE:  # a power, since factorial(-1) folds to a number
        is_even = compare("==", call("mod", m, number(2)), 0)
        return (
            is_integer(m),
            is_even,
            (ONE, lambda: _sign(m, 0)),
            (MINUS_ONE, lambda: _sign(m, 1)),
        )
    if term.op == "pow":
        later: tuple[Term, Proof] = base * base ** (m - 1), lambda: _whole(law("next power", [base, m - 1]), m)
    else:
        later = base * call("factorial", m - 1), lambda: law("next factorial", [m - 1])
    return is_count(m), compare(">=", m, 1), later, (ONE, lambda: _at_zero(term, m))


def _whole(theorem: Theorem, m: Term) -> Theorem:
    return using(theorem, for_whole(m, lambda x: [is_integer(x - 1)]))


def _at_zero(term: Term, m: Term) -> Theorem:
    zero = as_equality(m, ZERO, for_whole(m, lambda x: [compare("==", x, 0), compare(">=", x, 0), compare("<", x, 1)]))
    if term.op == "factorial":
        return with_args(term, zero)
    return lifted("x^y", reflexive(term.args[0]), zero)


def _sign(m: Term, parity: int) -> Theorem:
    def halved(x: Term) -> list[Term | Theorem]:
        case = compare("!=" if parity else "==", call("mod", x, number(2)), 0)
        return [compare("==", x, 2 * floor(x / 2) + parity), case, as_formula(law("remainder", [x, number(2)]))]

    half = floor(m / 2)
    same = as_equality(m, 2 * half + parity, for_whole(m, halved))
    even = law("even power", [ZERO, half])
    return chain(
        with_args(MINUS_ONE**m, same), rewritten(law("sign of a sum", [2 * half, ONE]), even) if parity else even
    )
