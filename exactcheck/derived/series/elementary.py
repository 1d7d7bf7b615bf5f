"""Terms with floors, factorials and powers of either sign, as elementary functions with bounded remainders."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...kernel import (
    HALF,
    ONE,
    ZERO,
    End,
    Interval,
    Sort,
    Term,
    Theorem,
    assume,
    call,
    choose,
    compare,
    conjoin,
    enclose,
    fact_formula,
    fmpq,
    identity,
    instance,
    instantiate,
    negate,
    substitute,
    symmetric,
)
from .. import library
from ..analysis.function_laws import law
from ..analysis.region import Region
from ..citing import from_lemma
from ..logic.conversions import Conversion, Rewrite, equal_by, joined
from ..logic.enclosures import exactly, span_formulas
from ..logic.linear import contradiction, derive, granted, lifted, read, schema
from ..logic.rules import (
    as_equality,
    as_formula,
    by_cases,
    by_contradiction,
    chain,
    local,
    part_of,
    reflexive,
    rewritten,
    using,
)

_UNIT, _EITHER_SIGN = (Interval(End(fmpq(least)), End(fmpq(1))) for least in (0, -1))
_STIRLING = "stirling series"


class Remainder(NamedTuple):
    value: Term
    span: Interval
    reasons: Callable[[], Sequence[Theorem]]  # the identity that brought it in, and then what bounds it


class Elementary:
    """On a region, `term` equals `form`, in which each of the `remainders` stands for a bounded function of x.

    A `coarse` form also forgets which branch each conditional takes.
    """

    def __init__(self, term: Term, x: Term, region: Region, coarse: bool = False) -> None:
        self.term, self._x, self._region, self._coarse = term, x, region, coarse
        self.remainders: dict[Term, Remainder] = {}
        self._conversion = Conversion(self._step)
        self.form = self._conversion(region.term(term))

    @property
    def spans(self) -> dict[Term, Interval]:
        return {letter: each.span for letter, each in self.remainders.items()}

    def equality(self) -> Theorem:
        """term ≡ form, with the remainders put in."""
        return self.filled(
            chain(self._region.equality(self.term), self._conversion.proof(self._region.term(self.term)))
        )

    def value_of(self, term: Term) -> Term:
        for letter, each in reversed(self.remainders.items()):
            term = substitute(term, {letter.name: each.value})
        return term

    def filled(self, theorem: Theorem) -> Theorem:
        """A theorem with the remainders put in. It no longer assumes their bounds."""
        for letter, (value, span, reasons) in reversed(self.remainders.items()):
            same, *facts = reasons()
            bounds = (derive(bound, *facts) for bound in span_formulas(value, span))
            theorem = using(instantiate(theorem, [letter], [value]), as_formula(same), *bounds)
        return theorem

    def _with(self, term: Term, form: Callable[[Term], Term], remainder: Remainder) -> Rewrite:
        letter, (value, span, reasons) = local(), remainder

        def fitted() -> Sequence[Theorem]:
            same, *facts = reasons()
            return joined(same, reflexive(substitute(form(letter), {letter.name: value}))), *facts

        self.remainders[letter] = Remainder(value, span, fitted)
        return form(letter), lambda: as_equality(term, form(letter))

    def _step(self, term: Term) -> Rewrite | None:
        if self._x.name not in term.free or term.rank or term.sort > Sort.REAL or term.height:
            return None
        match term.op:
            case "floor":
                (w,) = term.args
                part = Remainder(w - term, _UNIT, lambda: [reflexive(term)])
                return self._with(term, lambda r: w - r, part)
            case "pow":
                return self._power(term, *term.args)
            case "Phi":
                return self._normal_tail(term, *term.args)
            case "factorial":
                return self._factorial(term, *term.args)
            case "max" | "min" if len(term.args) == 2 and not self._coarse:
                text = f"(x + y {'+' if term.op == 'max' else '-'} abs(x - y))/2"
                same = schema(f"{term.op}(x, y) == {text}", *term.args)
                return same.value, lambda: same
            case "abs" | "max" | "min" | "if" if self._coarse:
                return self._branches(term)
        return None

    def _power(self, term: Term, base: Term, k: Term) -> Rewrite | None:
        """For a whole k >= 0, b^k is (b/c)^k times c^k, with some positive c >= |b|."""
        bounds, size = self._region.sharp_bounds, call("abs", base)
        if self._x.name in base.free or k.sort != Sort.INT or not bounds(k).nonnegative or bounds(base).positive:
            return None
        most = (abs(bounds(base)) & bounds(size)).hi
        unit = exactly(most.at) if most.finite and most.at > 0 else ONE
        scale = size if bounds(base).nonzero else unit * call("max", size / unit, HALF)

        def reasons() -> Sequence[Theorem]:
            known = [self._region.sharply(base, "!=")] if bounds(base).nonzero else []
            positive, fits = (derive(each, *known) for each in (compare(">", scale, 0), compare("<=", size, scale)))
            small = using(schema(_SMALL_POWER, base, scale, k, by=_small_power), positive, fits)
            apart = law("power of a product", [scale, k, base / scale])
            general = identity(read("x"), read("y*(x/y)"), [read("0 < y")])
            whole = using(instantiate(general, [read("x"), read("y")], [base, scale]), positive)
            same = joined(lifted("x^y", whole, reflexive(k)), granted(apart, positive))
            return same, using(small, self._region.sharply(k, ">="))

        return self._with(term, lambda r: r * scale**k, Remainder((base / scale) ** k, _EITHER_SIGN, reasons))

    def _factorial(self, term: Term, m: Term) -> Rewrite | None:
        """By Stirling's series."""
        if m.sort != Sort.INT or not self._region.sharp_bounds(m).lo.at >= 1:
            return None

        def reasons() -> Sequence[Theorem]:
            counted = self._region.sharply(m, ">=", ONE)
            return [using(instantiate(each, [read("n")], [m]), counted) for each in _stirling()]

        remainder = Remainder(substitute(_stirling_bounds().args[0].args[1], {"n": m}), _UNIT, reasons)
        return self._with(term, lambda r: substitute(read(_FACTORIAL), {"n": m, "x": r}), remainder)

    def _normal_tail(self, term: Term, argument: Term) -> Rewrite | None:
        """By Mills' ratio, if the argument has one sign and no bound."""
        if (span := self._region.sharp_bounds(argument)).bounded or not span.nonzero:
            return None
        t = argument if span.positive else -argument

        def form(r: Term) -> Term:
            tail = substitute(read(_NORMAL_TAIL), {"x": t, "y": r})
            return 1 - tail if span.positive else tail

        def reasons() -> Sequence[Theorem]:
            positive = derive(compare("<", 0, t), self._region.sharply(argument, ">" if span.positive else "<"))
            same, bounds = (using(instantiate(each, [read("x")], [t]), positive) for each in _mills())
            whole = rewritten(law("Phi is symmetric", [t]), same) if span.positive else joined(reflexive(term), same)
            return whole, bounds

        return self._with(term, form, Remainder(substitute(read(_MILLS), {"x": t}), _UNIT, reasons))

    def _branches(self, term: Term) -> Rewrite | None:
        """A conditional is a mean of its branches."""
        if term.op != "if" and len(term.args) > 2:
            return None
        texts = {"abs": "abs(x) == (-x if x < 0 else x)", "max": "max(x, y) == (y if x < y else x)"}
        first = reflexive(term) if term.op == "if" else schema(texts.get(term.op, _LEAST), *term.args)
        if first.value.op != "if":
            return None
        condition, then, otherwise = first.value.args
        flag = choose(condition, ONE, ZERO)

        def form(r: Term) -> Term:
            return (1 - 2 * r) * otherwise if term.op == "abs" else r * then + (1 - r) * otherwise

        def reasons() -> Sequence[Theorem]:
            kept = [reflexive(each) for each in (then, otherwise) if each is not flag]
            cases = (equal_by(first.value, form(flag), *kept, assume(x)) for x in (condition, negate(condition)))
            return chain(first, by_cases(condition, *cases)), enclose(conjoin(*span_formulas(flag, _UNIT)), (), 64)

        return self._with(term, form, Remainder(flag, _UNIT, reasons))


_LEAST = "min(x, y) == (x if x < y else y)"
_FACTORIAL = "exp(n*log(n) - n + log(2*pi*n)/2 + 1/(12*n) - x/(360*n^3))"
_NORMAL_TAIL, _MILLS = "phi(x)/(x + y/x)", "x*(phi(x)/Phi(-x) - x)"
_SMALL_POWER = "abs(x) <= y and 0 < y and 0 <= n implies -1 <= (x/y)^n <= 1"


def _small_power() -> Theorem:
    positive, halves = read("0 < y"), []
    for wanted, given in (("-1 <= x/y", "-y <= x"), ("x/y <= 1", "x <= y")):
        products = [[positive, negate(read(wanted))], [read(given)]]
        clash = contradiction(products, lambda whole: identity(whole, ZERO, [positive]))
        halves.append(using(by_contradiction(read(wanted), clash), derive(read(given), read("abs(x) <= y"))))
    return using(schema("-1 <= x <= 1 and 0 <= n implies -1 <= x^n <= 1", read("x/y"), read("n")), *halves)


def _mills() -> tuple[Theorem, Theorem]:
    """For x > 0: Phi(-x) as a quotient with its remainder, and the bounds on that."""
    positive, ratio, tail = read("0 < x"), read("phi(x)/Phi(-x)"), read("Phi(-x)")
    signs = [enclose(compare("<", 0, each), (), 64) for each in (tail, read("phi(x)"))]
    below = identity(substitute(read("x + y/x"), {"y": read(_MILLS)}), ratio, [positive])
    quotient = lifted("x/y", reflexive(read("phi(x)")), below)
    u, v = read("u"), read("v")
    twice = instantiate(identity(v, u / (u / v), [read("0 < u"), read("0 < v")]), [u, v], [read("phi(x)"), tail])
    same = chain(twice, symmetric(quotient))
    return using(same, *signs), from_lemma("mills ratio", read("x"))


def _stirling_bounds() -> Term:
    return substitute(library.statement(_STIRLING).body.term, {"n": read("n")})


def _stirling() -> tuple[Theorem, Theorem]:
    """For n >= 1: n! as an exponential with its remainder, and the bounds on that."""
    n, bounds, positive = read("n"), _stirling_bounds(), derive(read("0 < n"), read("1 <= n"))
    exponent = substitute(read(_FACTORIAL), {"x": bounds.args[0].args[1]}).args[0]
    whole = using(law("power by exp", [read("factorial(n)"), ONE]), schema("n >= 1 implies factorial(n) > 0", n))
    inner = using(identity(read("log(factorial(n))"), exponent, [positive.term]), positive)
    return chain(whole, lifted("exp(x)", inner)), part_of(instance(fact_formula(_STIRLING), n), bounds)
