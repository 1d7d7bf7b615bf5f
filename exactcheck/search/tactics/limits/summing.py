"""The sum of a series in closed form: its tail telescopes, as it is or less a multiple of a series of the library."""

from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from ....derived import PLAIN, Goal, canonical, elementary_part, limits_in, shifted
from ....kernel import (
    INFINITY,
    ONE,
    ZERO,
    Term,
    add,
    body_at,
    call,
    fmpq,
    integers,
    number,
    placeholder,
    read_term,
    substitute,
    subterms,
    to_term,
)
from ...core.argument import Argument
from ...core.evidence import unused_name
from ...shared.late import gosper, sympy
from ...shared.numeric import sign_at
from ...shared.polynomials import solve_linear
from ..sums.closed import antidifference, asked
from .steps import is_series, new_index, samples_of, telescoping, tried, with_facts

_FARTHEST = 4  # by which the index of a known series is shifted


class Known(NamedTuple):
    """A lemma of the library on the sum of `term`. Far out, its ratio to the one before is rate·x^stride/n^fall."""

    lemma: str
    term: str
    rate: fmpq
    stride: int
    fall: int


_KNOWN = (
    Known("exponential series", "x^n/factorial(n)", fmpq(1), 1, 1),
    Known("logarithmic series", "x^n/n", fmpq(1), 1, 0),
    Known("sine series", "(-1)^n*x^(2*n + 1)/factorial(2*n + 1)", fmpq(-1, 4), 2, 2),
    Known("cosine series", "(-1)^n*x^(2*n)/factorial(2*n)", fmpq(-1, 4), 2, 2),
    Known("hyperbolic sine series", "x^(2*n + 1)/factorial(2*n + 1)", fmpq(1, 4), 2, 2),
    Known("hyperbolic cosine series", "x^(2*n)/factorial(2*n)", fmpq(1, 4), 2, 2),
    Known("arctangent series", "(-1)^n*x^(2*n + 1)/(2*n + 1)", fmpq(-1), 2, 0),
)
_ZETA = "zeta at even integers"


def summed(argument: Argument, whole: Term, letter: Term, may_cite: bool) -> Argument | None:
    """With an equation for the letter, which names the series."""
    if not is_series(whole):
        return None
    n, total, goal = new_index(argument.goal), whole.args[2], elementary_part(argument.goal)
    (lo, hi), y = total.args[1].args, whole.args[0]
    first, term = (lo, body_at(total, n)) if y.name in hi.free else (-hi, body_at(total, -n))
    for tail in _tails(goal, term, n, first):
        for start in (first - 1, first):
            if is_possible(argument, tail, n, start, term) and (
                found := telescoping(argument, letter, n, start, tail, True)
            ):
                return found
    return _by_known_series(argument, letter, term, n, first) if may_cite else None


def is_possible(argument: Argument, tail: Term, n: Term, start: Term, term: Term) -> bool:
    """Whether the first step holds at the simplest points. At a pole it may not."""
    gap = substitute(tail - shifted(tail, n) - shifted(term, n), {n.name: start})
    samples = samples_of(argument.context, argument.goal, 8)
    return not any(sign_at(gap, sample) for sample in samples)


def _tails(goal: Goal, term: Term, n: Term, first: Term) -> Iterator[Term]:
    """Terms b with b(n) - b(n + 1) = term(n + 1). Geometric and plainly telescoping ones need no sympy."""
    if (whole := antidifference(term, n)) is not None:
        yield shifted(term - whole, n)
    elif (tail := _by_shifts(goal.declare(n, integers(first, INFINITY)), term, n)) is not None:
        yield tail
    elif (tail := asked(goal, _gosper, term, n)) is not None:
        yield shifted(tail, n)


def _by_shifts(goal: Goal, term: Term, n: Term) -> Term | None:
    """If its summands cancel once each is shifted back to the earliest of its kind, as in sqrt(n + 1) - sqrt(n)."""
    polynomial = PLAIN.polynomial(term)
    atoms, rest, tail = [to_term({each: fmpq(1)}) for each in polynomial], [], []
    for atom, c in zip(atoms, polynomial.values(), strict=True):
        earlier = (
            (k, other) for k in range(_FARTHEST, -1, -1) for other in atoms if canonical(shifted(other, n, k)) is atom
        )
        k, other = next(earlier, (0, atom))
        rest.append(c * other)
        tail += [-c * shifted(other, n, j + 1) for j in range(k)]
    return add(*tail) if canonical(add(*rest)) is ZERO else None


def _gosper(term: Any, n: Any) -> Any:
    """The tail from n on, for a hypergeometric term, a sum of such, or the logarithm of a rational function."""
    if isinstance(term, sympy.log):
        i = sympy.Symbol("i", integer=True, positive=True)
        product = sympy.combsimp(sympy.product(sympy.factor(term.args[0].subs(n, i)), (i, 2, n - 1)))
        return -sympy.log(product) if product.is_rational_function(n) else None
    if (ratio := gosper.gosper_term(term, n)) is not None:
        return -sympy.factor(ratio * term)
    tails = [_gosper(each, n) for each in term.args] if term.is_Add else [None]
    return None if None in tails else sympy.Add(*tails)


def _by_known_series(argument: Argument, letter: Term, term: Term, n: Term, first: Term) -> Argument | None:
    goal = elementary_part(argument.goal)
    for lemma, point, known in _candidates(goal, term, n):
        for k in sorted(range(-_FARTHEST, _FARTHEST + 1), key=abs):
            if (found := _as_multiple(goal, term, known, n, k)) and (
                cited := tried(argument, "lemma", {"name": lemma, "at": point})
            ):
                *earlier, last, value = cited.goal.facts
                cited = with_facts(cited, [*earlier, value, last])
                other, name = limits_in(value)[0], unused_name("s", cited.goal.scope)
                if named := tried(cited, "converges", {"of": other, "name": name}):
                    start = canonical(call("max", first, number(1 - min(k, 0))))
                    return telescoping(named, letter - found[0] * named.goal.scope[name], n, start, found[1], True)
    return None


def _candidates(goal: Goal, term: Term, n: Term) -> Iterator[tuple[str, dict[str, Term], Term]]:
    """The lemmas whose terms are, at some point, a rational function of n times the given ones."""
    if (ratio := asked(goal, _leading_ratio, term, n)) is None:
        return
    first, second = (substitute(ratio, {n.name: number(k)}) for k in (1, 2))
    for lemma, text, rate, stride, fall in _KNOWN:
        known = read_term(text, {"n": n, "x": (x := placeholder(term))}, "number").term
        if canonical(second * 2**fall - first) is not ZERO or not _are_in_step(term, known, stride):
            continue
        if value := asked(goal, partial(_root, stride), first / rate):
            yield lemma, {"x": value}, substitute(known, {x.name: value})
    if ratio is ONE:
        for k in (1, 2, 3):
            if asked(goal, partial(_limit_times_power, 2 * k), term, n) is not None:
                yield _ZETA, {"k": number(k)}, 1 / n ** (2 * k)


def _ratio(term: Any, n: Any) -> Any:
    """Of neighbouring terms. Unlike sympy's `hypersimp`, it sees that exp(t·n) is geometric."""
    ratio = sympy.powsimp(term.subs(n, n + 1) / term, combine="exp")
    return sympy.cancel(sympy.combsimp(ratio.replace(sympy.exp, lambda power: sympy.exp(sympy.expand(power)))))


def _leading_ratio(term: Any, n: Any) -> Any:
    """The leading monomial in n of the ratio of neighbouring terms."""
    if not (ratio := _ratio(term, n)).is_rational_function(n):
        return None
    above, below = (sympy.Poly(each, n) for each in ratio.as_numer_denom())
    return sympy.factor(above.LC() / below.LC()) * n ** (above.degree() - below.degree())


def _are_in_step(term: Term, known: Term, stride: int) -> bool:
    """Whether a shift of the index turns the known term's factorial into one of the other's."""
    mine, theirs = ([x.args[0] for x in subterms(each) if x.op == "factorial"] for each in (term, known))
    gaps = (canonical((a - b) / stride) for a in mine for b in theirs)
    return not theirs or any(gap.is_whole for gap in gaps)


def _root(stride: int, power: Any) -> Any:
    return sympy.powdenest(sympy.factor(power) ** sympy.Rational(1, stride), force=True)


def _limit_times_power(k: int, term: Any, n: Any) -> Any:
    return sympy.limit(term * n**k, n, sympy.oo) if term.is_rational_function(n) else None


def _as_multiple(goal: Goal, term: Term, known: Term, n: Term, k: int) -> tuple[Term, Term] | None:
    """c and b with term(n + 1) - c·known(n + 1) = b(n) - b(n + 1), if term is a polynomial times known(n + k)."""
    later, c = shifted(known, n, k), placeholder(term, known)
    if (both := asked(goal, _by_ansatz, term, later, n, c)) is None:
        return None
    rest = substitute(both, {c.name: ZERO})
    factor = canonical(substitute(both, {c.name: ONE}) - rest)
    between = (shifted(known, n, j + 1) for j in (range(k) if k > 0 else range(k, 0)))
    return factor, shifted(rest * later, n) - (1 if k > 0 else -1) * factor * add(*between)


def _by_ansatz(term: Any, known: Any, n: Any, mark: Any) -> Any:
    """mark·c + r, where term - c·known is the step of the tail r·known. As for Gosper, r is b(n - 1)·q(n)."""
    quotient = sympy.cancel(
        sympy.powsimp(sympy.combsimp(sympy.expand_power_base(term / known, force=True)), force=True)
    )
    if not quotient.is_polynomial(n):
        return None
    a, b = _ratio(known, n).as_numer_denom()
    c, *coefficients = sympy.symbols(f"c:{max(sympy.degree(quotient, n), 0) + 1}")
    q = sympy.Add(*(each * n**j for j, each in enumerate(coefficients)))
    equations = sympy.Poly(quotient - c - b.subs(n, n - 1) * q + a * q.subs(n, n + 1), n).coeffs()
    solution = sympy.solve(equations, [c, *coefficients], dict=True)
    return (mark * c + b.subs(n, n - 1) * q).subs(solution[0]) if solution else None


def solved_for(argument: Argument, before: Goal) -> Argument:
    """With its value in place of each new variable for which a step has given an equation."""
    for letter, _ in reversed(argument.goal.variables[len(before.variables) :]):
        for fact in (each for each in argument.goal.facts if each.op == "==" and letter.name in each.free):
            line = solve_linear(PLAIN.polynomial(fact.args[0] - fact.args[1]), letter)
            if line and line[0].op == "number":
                argument = tried(argument, "rewrite", {"terms": {letter: canonical(-line[1] / line[0])}}) or argument
                break
    return argument
