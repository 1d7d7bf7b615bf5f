"""A small prover for the glue between larger steps: a tableau, whose branches close by Fourier-Motzkin elimination.

Each monomial is an unknown, and atoms count as equal only if they are the same term.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, reduce
from typing import Any, NamedTuple

from ...kernel import (
    BINDERS,
    FALSE,
    TRUE,
    ZERO,
    Elaborator,
    Polynomial,
    Rejected,
    Ring,
    Sort,
    Term,
    Theorem,
    assume,
    combination,
    combine,
    compare,
    congruence,
    conjoin,
    conjuncts,
    cut,
    enclose,
    equivalent,
    extremum,
    flattened,
    floor,
    fmpq,
    instantiate,
    law,
    limits,
    negate,
    number,
    parse,
    rearrange,
    subterms,
    symmetric,
    to_term,
    variable,
)
from ..normal.factors import leading
from ..scratch import Scratch
from .conversions import ring_identity
from .rules import (
    Proof,
    absurd,
    as_equality,
    as_formula,
    by_alternatives,
    by_cases,
    by_contradiction,
    chain,
    forwards,
    implication,
    local,
    put_in,
    using,
    with_args,
)

_MOST_ROWS = 2000
_BITS = 64


def bound_on(op: str, difference: Polynomial) -> tuple[Term, Callable[[Term], Theorem]]:
    """`0 op difference` as `number op polynomial`, scaled; and the proof that such a comparison says so.

    A sum of integers gets coprime coefficients, and its bound is rounded up.
    """
    least = -difference.get((), fmpq(0))
    rest = {monomial: coefficient for monomial, coefficient in difference.items() if monomial}
    if not rest:
        return compare(op, least, ZERO), lambda comparison: _constant(comparison, number(-least))
    is_whole = all(base.sort == Sort.INT and isinstance(k, int) and k > 0 for monomial in rest for base, k in monomial)
    unit = abs(reduce(fmpq.gcd, rest.values()) if is_whole else leading(rest))
    side, least = to_term(combination([(1 / unit, rest)])), least / unit
    bound = scaled = compare(op, least, side)
    if is_whole:
        bound = compare("<=", least.floor() + 1 if op == "<" else least.ceil(), side)

    def proof(comparison: Term) -> Theorem:
        first = congruence(scaled, ()) if comparison is scaled else rearrange(comparison, scaled, number(unit), ())
        if bound is scaled:
            return first
        return chain(first, instantiate(_rounded(op, scaled.args[0], bound.args[0]), [_LETTERS["n"]], [side]))

    return bound, proof


@limits.remembered
def _rounded(op: str, least: Term, whole: Term) -> Theorem:
    exact, bound = compare(op, least, _LETTERS["n"]), compare("<=", whole, _LETTERS["n"])
    return equivalent(enclose(exact, [bound], _BITS), enclose(bound, [exact], _BITS))


def _constant(comparison: Term, difference: Term) -> Theorem:
    left, right = comparison.args
    moved = schema(f"(x {comparison.op} y) == (0 {comparison.op} y - x)", left, right)
    return chain(moved, with_args(moved.value, ring_identity(right - left, difference)))


def contradiction(products: Sequence[Sequence[Term]], total: Callable[[Term], Theorem] | None = None) -> Theorem:
    """The comparisons are absurd, if `total` shows their sum of products to be a number of the wrong sign."""
    sign = combine(products)
    if sign.term is FALSE:
        return sign
    whole = sign.term.args[1]
    value = total(whole) if total else ring_identity(whole, to_term(Ring().polynomial(whole)))
    return forwards(sign, with_args(sign.term, value))


def derive(formula: Term, *facts: Theorem | Term) -> Theorem:
    """The formula, from these facts and the meanings of abs, min, max, floor and conditionals. A term is assumed."""
    theorem = _derived(formula, *(fact if isinstance(fact, Term) else fact.formula for fact in facts))
    return using(theorem, *(fact for fact in facts if isinstance(fact, Theorem)))


@limits.remembered
def _derived(formula: Term, *assumed: Term) -> Theorem:
    if all(part in assumed for part in conjuncts(formula)):
        return assume(formula)
    if _is_simple_bound(formula):  # intervals carry such bounds from one variable to the next in one step
        bounds = [part for fact in assumed for part in conjuncts(fact) if _is_simple_bound(part)]
        with suppress(Rejected):
            return enclose(formula, bounds * 2, _BITS)
    start = [negate(formula), *assumed]
    meanings = [each for part in start for each in _meanings(part)]
    theorem = _Tableau().closed([*start, *(each.term for each in meanings)])
    return by_contradiction(formula, using(theorem, *meanings))


def _is_simple_bound(formula: Term) -> bool:
    return formula.op in ("<", "<=") and all(side.op in ("var", "number") for side in formula.args)


def for_whole(m: Term, parts: Callable[[Term], Sequence[Any]]) -> Theorem:
    """`derive` of a formula and its facts at m, which is assumed to be an integer, though its sort may not say so."""
    formula, *facts = parts(x := local())
    rounding = symmetric(as_equality(floor(x), x))
    rounded = [put_in(assume(each) if isinstance(each, Term) else each, rounding) for each in facts]
    same = congruence(formula, [rounding])
    return instantiate(chain(same, derive(same.value, *rounded)), [x], [m])


def granted(theorem: Theorem, *facts: Theorem | Term, about: Term | None = None) -> Theorem:
    """The theorem with its hypotheses derived from the facts: all of them, or those that hold the variable `about`."""
    wanted = (each for each in theorem.hypotheses if about is None or about.name in each.free)
    proofs = [derive(each, *facts) for each in sorted(wanted, key=lambda each: each.key)]
    return cut(theorem, proofs) if proofs else theorem


def _meanings(formula: Term) -> Iterator[Theorem]:
    def is_open(term: Term) -> bool:
        return term.op in ("add", "mul", "abs", "min", "max", "floor", "if") or (
            term.sort == Sort.BOOL and term.op not in BINDERS
        )

    for term in subterms(formula, is_open):
        if term.op in ("min", "max"):
            yield extremum(term)
        elif term.op == "abs":
            yield as_formula(definition := law("abs", term.args))
            yield extremum(definition.value)
        elif term.op == "floor":
            yield law("floor", term.args)
        elif term.op == "if" and term.sort != Sort.BOOL:
            for case in (term.args[0], negate(term.args[0])):
                yield implication(case, as_formula(with_args(term, congruence(term.args[0], [assume(case)]))))


class _Row(NamedTuple):
    """0 <= polynomial, or 0 < polynomial, as a sum of multiples of the bounds that were given."""

    polynomial: Polynomial
    is_strict: bool
    sources: dict[Term, fmpq]


class _Tableau(Scratch):
    def __init__(self) -> None:
        self.ring = Ring()
        self.bounds = cache(self._bounds)

    def closed(self, formulas: Sequence[Term]) -> Theorem:
        """That the formulas are absurd."""
        limits.spend(20 * len(formulas))
        known = dict.fromkeys(part for formula in formulas for part in conjuncts(formula))
        if clash := next((each for each in known if each is FALSE or negate(each) in known), None):
            return absurd(assume(clash))
        if found := self._by_elimination([bound for each in known for bound in self.bounds(each)]):
            return found
        splits = [(each, parts) for each in known if (parts := _alternatives(each)) and known.keys().isdisjoint(parts)]
        if not splits:
            raise Rejected("a step of linear arithmetic fails")
        formula, parts = min(splits, key=lambda split: sum(negate(part) not in known for part in split[1]))
        branches, others = [], [each for each in known if each is not formula]
        for part in parts:
            branch = self.closed([*others, part])
            if branch.hypotheses <= known.keys():  # the split was not needed
                return branch
            branches.append(branch)
        if formula.op == "if":
            taken = (
                put_in(
                    assume(formula),
                    congruence(formula.args[0], [assume(case)]),
                    *(congruence(arg, ()) for arg in formula.args[1:]),
                )
                for case in (formula.args[0], negate(formula.args[0]))
            )
            return by_cases(formula.args[0], *(using(*pair) for pair in zip(branches, taken, strict=True)))
        whole = put_in(assume(formula), law("trichotomy", formula.args)) if formula.op == "!=" else assume(formula)
        return by_alternatives(whole, zip(parts, branches, strict=True))

    def _bounds(self, formula: Term) -> list[tuple[Term, Proof]]:
        if formula.op == "==":
            halves = [
                pair for sides in (formula.args, formula.args[::-1]) for pair in self.bounds(compare("<=", *sides))
            ]
            return [(bound, lambda proof=proof: using(proof(), both_ways(assume(formula)))) for bound, proof in halves]  # type: ignore[misc]
        if formula.op not in ("<", "<="):
            return []
        bound, proof = bound_on(formula.op, self.ring.polynomial(formula.args[1] - formula.args[0]))
        return [] if bound is TRUE else [(bound, lambda: forwards(assume(formula), proof(formula)))]

    def _by_elimination(self, bounds: Sequence[tuple[Term, Proof]]) -> Theorem | None:
        proofs = dict(reversed(bounds))
        if FALSE in proofs:
            return proofs[FALSE]()
        rows = [
            _Row(self.ring.polynomial(each.args[1] - each.args[0]), each.op == "<", {each: fmpq(1)}) for each in proofs
        ]
        while rows and len(rows) < _MOST_ROWS:
            limits.spend(5 * len(rows))
            for polynomial, is_strict, sources in rows:
                if not any(polynomial) and (polynomial[()] < 0 if polynomial else is_strict):
                    theorem = contradiction([[number(c), bound] for bound, c in sources.items()])
                    return cut(theorem, [proofs[bound]() for bound in sources])
            rows = _eliminated([row for row in rows if any(row.polynomial)])
        return None


def _alternatives(formula: Term) -> list[Term]:
    if formula.op == "if":
        return [conjoin(*formula.args[:2]), conjoin(negate(formula.args[0]), formula.args[2])]
    if formula.op == "!=":
        return [compare(">", *formula.args), compare("<", *formula.args)]
    return flattened("or", formula) if formula.op == "or" else []


def _eliminated(rows: list[_Row]) -> list[_Row]:
    """The rows without the unknown that makes the fewest new ones."""
    signs: dict[object, tuple[list[_Row], list[_Row]]] = {}
    for row in rows:
        for monomial, c in row.polynomial.items():
            if monomial:
                signs.setdefault(monomial, ([], []))[c > 0].append(row)
    if not signs:
        return []
    x, (below, above) = min(signs.items(), key=lambda item: len(item[1][0]) * len(item[1][1]))
    left = [row for row in rows if x not in row.polynomial]
    for a in below:
        for b in above:
            c = -a.polynomial[x] / b.polynomial[x]  # type: ignore[index]
            sources = {each: a.sources.get(each, 0) + c * b.sources.get(each, 0) for each in a.sources | b.sources}
            left.append(_Row(combination([(1, a.polynomial), (c, b.polynomial)]), a.is_strict or b.is_strict, sources))
    return left


def both_ways(fact: Theorem) -> Theorem:
    """a == b gives a <= b and b <= a."""
    return forwards(fact, law("trichotomy", fact.term.args)) if fact.term.op == "==" else fact


# Schemas: general facts that are proved once, and then used at any terms


_LETTERS = {name: variable(name, Sort.INT if name in "nmkj" else Sort.REAL) for name in "xyzuvwnmkj"}


@limits.remembered
def read(text: str) -> Term:
    """A formula or a term in the reals x, y, z, u, v, w and the integers n, m, k, j."""
    return Elaborator().value(parse(text, "term"), _LETTERS).term


def schema(text: str, *values: Term, by: Callable[[], Theorem] | None = None) -> Theorem:
    """`A implies B` with values for its letters, in the order x, y, z, u, v, w, n, m, k, j. A is assumed.

    An equation is read as ≡. It is proved `by` a function, or else by intervals or by `derive`.
    """
    return _instance(text, by, *values)


@limits.remembered
def _instance(text: str, by: Callable[[], Theorem] | None, *values: Term) -> Theorem:
    theorem, letters = _proved(text, by)
    return instantiate(theorem, letters, values)


@cache
def _proved(text: str, by: Callable[[], Theorem] | None) -> tuple[Theorem, list[Term]]:
    def prove() -> tuple[Theorem, list[Term]]:
        premise, _, body = text.rpartition(" implies ")
        given, tree = conjuncts(read(premise)) if premise else [], parse(body, "term")
        letters = [
            letter for name, letter in _LETTERS.items() if any(name in each.free for each in (read(body), *given))
        ]
        if by:
            return by(), letters
        if tree.data != "comparison" or tree.children[1::2] != ["=="]:
            try:
                return enclose(read(body), given, _BITS), letters
            except Rejected:
                return derive(read(body), *given), letters
        left, right = (Elaborator().value(side, _LETTERS).term for side in tree.children[::2])
        if left.sort != Sort.BOOL:
            return as_equality(left, right, derive(compare("==", left, right), *given)), letters
        return equivalent(derive(left, right, *given), derive(right, left, *given)), letters

    return limits.measured(prove)[0]


def lifted(text: str, *equalities: Theorem) -> Theorem:
    """A term in x, y and z at the left sides of the equalities, as the same at their right sides."""
    general, letters = _congruent(text, len(equalities))
    sides = [*(each.term for each in equalities), *(each.value for each in equalities)]
    return using(instantiate(general, letters, sides), *map(as_formula, equalities))


@limits.remembered
def _congruent(text: str, count: int) -> tuple[Theorem, list[Term]]:
    olds, news = ([_LETTERS[name] for name in names[:count]] for names in ("xyz", "uvw"))
    return congruence(read(text), [as_equality(*pair) for pair in zip(olds, news, strict=True)]), [*olds, *news]


def times_zero(cofactor: Term, zero: Theorem) -> Theorem:
    """a ≡ 0 gives cofactor·a ≡ 0."""
    return lifted("x*y", congruence(cofactor, ()), zero)
