"""What a term's outermost function means, as a formula that is true for all values of a goal's variables."""

from collections.abc import Iterator
from functools import cache

from ...kernel import (
    BINDERS,
    ONE,
    TRUE,
    ZERO,
    Sort,
    Term,
    Theorem,
    assume,
    call,
    choose,
    compare,
    congruence,
    conjoin,
    conjuncts,
    cut,
    disjoin,
    enclose,
    identity,
    implies,
    instantiate,
    integers,
    law,
    limits,
    member,
    negate,
    number,
    rebuild,
    root_of,
    subterms,
    symmetric,
    to_term,
    transitive,
)
from ..goal import Variable
from ..logic.linear import derive, lifted, schema
from ..logic.rules import (
    Once,
    Proof,
    as_equality,
    as_formula,
    at_values,
    by_cases,
    chain,
    implication,
    local,
    reflexive,
    using,
    with_args,
)
from ..normal.canonical import plain
from .entries import at_index, in_place, place

Fact = tuple[Term, Proof]
Variables = tuple[Variable, ...]

_NOTHING: Fact = TRUE, lambda: reflexive(TRUE)


def atoms(formula: Term) -> Iterator[Term]:
    """The terms that a formula's sums and products are made of, with the bases of its constant powers."""

    def is_arithmetic(term: Term) -> bool:
        return term.op in ("add", "mul") or (term.sort == Sort.BOOL and term.op not in BINDERS)

    parts = subterms(formula, lambda term: is_arithmetic(term) or (term.op == "pow" and term.args[1].op == "number"))
    return (term for term in parts if term.sort != Sort.BOOL and term.op not in ("add", "mul", "number"))


def meaning(term: Term, variables: Variables) -> Term:
    return explained(term, variables)[0]


@limits.remembered
def explained(term: Term, variables: Variables) -> Fact:
    """The meaning, with its proof."""
    formula, proof = _explained(term, variables)
    return formula, Once(proof)


def _explained(term: Term, variables: Variables) -> Fact:
    args = term.args
    match term.op:
        case "max" | "min" | "abs":
            return _extremum(term), lambda: instantiate(*_general_extremum(term.op, len(args)), args)
        case "floor":
            return conjoin(compare("<=", term, args[0]), compare("<", args[0], term + 1)), lambda: law("floor", args)
        case "if" if term.sort != Sort.BOOL:
            formula = choose(args[0], compare("==", term, args[1]), compare("==", term, args[2]))
            return formula, lambda: _by_condition(
                formula, *(as_formula(with_args(term, truth)) for truth in _truths(args[0]))
            )
        case "pow" if args[1].op != "number":
            return _exponential(term)
        case "pow":
            return _reciprocal(term) if args[1].data < 0 else _NOTHING if args[1].is_whole else _root(term)
        case "at" if args[0].op == "list":
            return _all_of(*(_listed(term, number(i), entry) for i, entry in enumerate(args[0].args, 1)))
        case "at" if where := place(term, variables):
            return _implied(where[0], member(term, where[1]), lambda: in_place(term, dict(variables)[root_of(term)])[0])
        case "==":
            return _all_of(_congruence(*args), _distinctness(args[0], args[1], variables))
    return _NOTHING


def _all_of(*facts: Fact) -> Fact:
    formula = conjoin(*(each for each, _ in facts))
    return formula, lambda: cut(assume(formula), [proof() for each, proof in facts if each is not TRUE])


def _implied(premise: Term, conclusion: Term, proof: Proof) -> Fact:
    return implies(premise, conclusion), lambda: implication(premise, proof())


@limits.remembered
def _truths(condition: Term) -> list[Theorem]:
    return [congruence(condition, [assume(case)]) for case in (condition, negate(condition))]


def _by_condition(formula: Term, *branches: Theorem) -> Theorem:
    """`A if C else B`, from A, which may assume C, and B."""
    cases = (
        transitive(with_args(formula, truth), each)
        for truth, each in zip(_truths(formula.args[0]), branches, strict=True)
    )
    return by_cases(formula.args[0], *cases)


def _extremum(term: Term) -> Term:
    value, args = (-term, [-x for x in term.args]) if term.op == "min" else (term, [*term.args])
    args += [-args[0]] if term.op == "abs" else []
    above = conjoin(*(compare(">=", value, arg) for arg in args))
    if len(args) != 2:
        return conjoin(above, disjoin(*(compare("<=", value, arg) for arg in args)))
    return conjoin(above, *(implies(compare(">=", a, b), compare("<=", value, a)) for a, b in (args, args[::-1])))


@cache
def _general_extremum(op: str, count: int) -> tuple[Theorem, list[Term]]:
    def prove() -> tuple[Theorem, list[Term]]:
        letters = [local() for _ in range(count)]
        formula = _extremum(call(op, *letters))
        return cut(assume(formula), [derive(part) for part in conjuncts(formula)]), letters

    return limits.measured(prove)[0]


def _reciprocal(term: Term) -> Fact:
    """It has the sign of what it inverts, and is 0 where that is."""
    base, k = term.args
    inverse, normal = base**-k, plain()
    product = to_term(normal.product(map(normal.polynomial, (term, inverse))))  # written out, uncancelled

    def definition() -> Theorem:
        return law("reciprocal", [base, -k])

    def sign(op: str) -> Theorem:
        general = (
            lifted("1/x", as_equality(inverse, ZERO)) if op == "==" else schema(f"x {op} 0 implies 1/x {op} 0", inverse)
        )
        return (
            as_formula(chain(definition(), general))
            if op == "=="
            else transitive(with_args(compare(op, term, 0), definition()), general)
        )

    def cancels() -> Theorem:
        forms = symmetric(lifted("x*y", normal.equality(term), normal.equality(inverse)))
        one = instantiate(identity(1 / (x := local()) * x, ONE, [compare("!=", x, 0)]), [x], [inverse])
        return as_formula(
            chain(normal.equal_as_is(product, forms.term), forms, lifted("x*y", definition(), reflexive(inverse)), one)
        )

    signs = (_implied(compare(op, inverse, 0), compare(op, term, 0), lambda op=op: sign(op)) for op in ("<", ">", "=="))  # type: ignore[misc]
    return _all_of(_implied(compare("!=", inverse, 0), compare("==", product, 1), cancels), *signs)


def _root(term: Term) -> Fact:
    """It is 0 where it is undefined."""
    base, k = term.args[0], term.args[1].data

    def formula(x: Term) -> Term:
        root = implies(compare(">=", x, 0), compare("==", (x**k) ** k.q, x**k.p))
        return conjoin(root, choose(compare(">", x, 0), compare(">", x**k, 0), compare("==", x**k, 0)))

    def proof() -> Theorem:
        root, sign = formula(x := local()).args
        cases = [
            enclose(each, [case], 64)
            for each, case in zip(sign.args[1:], (sign.args[0], negate(sign.args[0])), strict=True)
        ]
        power = implication(compare(">=", x, 0), as_formula(identity((x**k) ** k.q, x**k.p, [compare(">=", x, 0)])))
        return instantiate(cut(assume(formula(x)), [power, _by_condition(sign, *cases)]), [x], [base])

    return formula(base), proof


def _exponential(term: Term) -> Fact:
    """A positive base's power is positive, and the constant in its exponent splits off."""
    k = number(plain().polynomial(term.args[1]).get((), 0))

    def formula(x: Term, y: Term) -> Term:
        return conjoin(compare(">", x**y, 0), compare("==", x**y, x ** (y - k) * x**k))

    def proof() -> Theorem:
        x, y = local(), local()
        steps = [law("power by exp", [x, each]) for each in (y, y - k, k) if each is not ZERO]
        left, right = (congruence(side, steps) for side in (x**y, x ** (y - k) * x**k))
        split = as_formula(chain(left, identity(left.value, right.value, ()), symmetric(right)))
        return instantiate(
            cut(assume(formula(x, y)), [enclose(compare(">", x**y, 0), [compare(">", x, 0)], 64), split]),
            [x, y],
            term.args,
        )

    return _implied(compare(">", term.args[0], 0), formula(*term.args), proof)


def _listed(term: Term, i: Term, entry: Term) -> Fact:
    index = term.args[1]
    return _implied(
        compare("==", index, i), compare("==", term, entry), lambda: as_formula(with_args(term, as_equality(index, i)))
    )


def _congruence(a: Term, b: Term) -> Fact:
    """One function has equal values at equal arguments."""
    pairs: list[tuple[Term, Term, Term, Term]] = []  # two arguments, and a letter for each

    def abstracted(a: Term, b: Term, is_outermost: bool = False) -> tuple[Term, Term] | None:
        limits.spend(2)
        if not is_outermost and (a is b or a.sort > Sort.REAL or b.sort > Sort.REAL):
            return (a, b) if a is b else None
        if not (is_outermost or a.rank or b.rank):
            pairs.append((a, b, local(a.sort), local(b.sort)))
            return pairs[-1][2:]
        if (a.op, a.data, len(a.args)) != (b.op, b.data, len(b.args)) or a.op in BINDERS:
            return None
        args = [abstracted(*pair) for pair in zip(a.args, b.args, strict=True)]
        return (
            None
            if None in args
            else (rebuild(a, [x for x, _ in filter(None, args)]), rebuild(b, [y for _, y in filter(None, args)]))
        )

    if not (general := abstracted(a, b, True)):
        return _NOTHING

    def proof() -> Theorem:
        theorem = congruence(general[0], [as_equality(x, y) for _, _, x, y in pairs])
        return as_formula(
            at_values(theorem, [x for pair in pairs for x in pair[2:]], [x for pair in pairs for x in pair[:2]])
        )

    return _implied(conjoin(*(compare("==", x, y) for x, y, _, _ in pairs)), compare("==", a, b), proof)


def _distinctness(a: Term, b: Term, variables: Variables) -> Fact:
    """Two entries of a hyperedge are equal only at one index."""
    edge = a.op == b.op == "at" and a.args[0] is b.args[0] and place(a.args[0], variables)
    if not edge or edge[1].op != "hyperedges":
        return _NOTHING
    i, j, size = a.args[1], b.args[1], edge[1].args[1]
    premise = conjoin(edge[0], member(i, integers(ONE, size)), member(j, integers(ONE, size)), compare("==", a, b))

    def proof() -> Theorem:
        inside, _ = in_place(a.args[0], dict(variables)[root_of(a)])
        row = using(at_index(conjuncts(inside.term)[-1], i, size), inside)
        return derive(compare("==", i, j), using(at_index(row.term, j, size), row), compare("==", a, b))

    return _implied(premise, compare("==", i, j), proof)
