"""Cauchy-Schwarz, Hölder and AM-GM, cited from the library with the terms of the goal's sums for its vectors."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import combinations
from math import log

from ....derived import Goal, canonical, distributed, library, middle
from ....kernel import (
    COMPARISONS,
    HALF,
    ONE,
    REALS,
    ZERO,
    E,
    Interval,
    Json,
    Sort,
    Term,
    bind,
    body_at,
    call,
    compare,
    conjoin,
    fmpq,
    number,
    over_indices,
    substitute,
    subterms,
)
from ...core.argument import Argument, Prover
from ...core.context import Context, GaveUp
from ...shared.numeric import rational, simplest_near, value_at
from .direct import support
from .families import Family, families
from .lemmas import put, unknowns
from .numbers import attempted, by_logic, by_numbers, concluding, denial_of, first_of, from_premises

_MOST_INSTANCES = 4
_SAMPLES = 3


def holder(context: Context, goal: Goal) -> Json | None:
    """Where the terms of one sum are a geometric mean of those of two others, as written or multiplied out."""
    if (denial := denial_of(context, goal)).op not in ("<", "<="):
        return None
    argument = Argument(context, goal)
    return attempted((partial(each, argument, denial) for each in (_by_means, _multiplied_out)), 2)


def _multiplied_out(argument: Argument, denial: Term) -> Json:
    totals = (total for family in families(argument.context, argument.goal, denial) for total in family.among(denial))
    forms = {canonical(total): form for total in totals if (form := distributed(total)[1]) is not canonical(total)}
    if not forms:
        raise GaveUp
    return _by_means(argument.then("rewrite", {"terms": forms}, from_premises), put(denial, forms))


def _by_means(argument: Argument, denial: Term) -> Json:
    means = [
        (each, *mean) for each in families(argument.context, argument.goal, denial) for mean in _means(each, denial)
    ]
    bounds, estimated = [], None
    others = (fact for fact in support(argument.context, argument.goal).facts[:-1] if fact.op in COMPARISONS)
    related = {
        canonical(leaf) for term in (*others, *(x for mean in means for x in mean[1:4])) for leaf in unknowns(term)
    }
    if any(leaf.op == "sum" and leaf not in related for leaf in unknowns(canonical(denial))):
        raise GaveUp
    for family, A, B, C, s, t in means[:_MOST_INSTANCES]:
        terms = {name: family.summands[total] for name, total in zip("abc", (A, B, C), strict=True)}
        if s is HALF:
            bounds.append(compare("<=", C**2, A * B))
            prover = partial(_cite, "cauchy schwarz by terms", family, terms, {})
        else:
            bounds.append(compare("<=", C, A**s * B**t))
            prover = partial(_cite, "holder by terms", family, terms, {"s": s, "t": t})
            estimated = put(denial, {canonical(C): A**s * B**t}) if len(means) == 1 and C.height else None
        argument = argument.have(bounds[-1], prover)
        for total in (A, B):
            argument = argument.have(compare(">=", total, 0), from_premises)
    if not bounds:
        raise GaveUp
    return argument.closed_by(concluding(denial, conjoin(*bounds), estimated))


def _means(family: Family, denial: Term) -> Iterator[tuple[Term, Term, Term, Term, Term]]:
    """Sums of a, b and c, and exponents s and t, with c = a^s*b^t at some samples or by the look of the denial."""
    if len(family.summands) < 3 or not family.among(denial):
        return
    roots = {part.args[0]: part.args[1] for part in subterms(denial) if part.op == "pow" and part.args[1].free}
    logs = _logarithms(family)
    for A, B in combinations(family.summands, 2):
        for C in (total for total in family.summands if total not in (A, B)):
            if A in roots and B in roots and C in family.among(denial):
                yield A, B, C, roots[A], roots[B]
            elif (s := _weight(*map(logs.get, (A, B, C)))) and all(_is_nonnegative(family, each) for each in (A, B)):
                yield A, B, C, number(s), number(1 - s)


def _is_nonnegative(family: Family, total: Term) -> bool:
    return value_at(family.numbers.abstracted(family.summands[total]), family.numbers.box, 0).nonnegative


def _logarithms(family: Family) -> dict[Term, list[float]]:
    """Of the size of each sum's term, at a few unrelated points."""
    numbers, logs = family.numbers, {}
    spans = {x: numbers.box.get(x, REALS) for x in numbers.variables.values()}
    samples = [
        {
            x: _inside(x, span, fmpq(1 + (7 * place + 3) * (turn + 2) ** 3 % 23, 29))
            for place, (x, span) in enumerate(spans.items())
        }
        for turn in range(_SAMPLES)
    ]
    for total, term in family.summands.items():
        values = [abs(value_at(numbers.abstracted(term), sample, 0)) for sample in samples]
        sizes = [float(rational(value.hi.at)) for value in values if value.positive and value.hi.at < 10**100]
        if len(sizes) == _SAMPLES and all(sizes):
            logs[total] = [*map(log, sizes)]
    return logs


def _inside(x: Term, span: Interval, fraction: fmpq) -> fmpq:
    start = rational(middle(x, span))
    value = start + fraction * (rational(span.hi.at) - start if span.hi.finite else 9)
    return fmpq(value.ceil()) if x.sort == Sort.INT else value


def _weight(a: list[float] | None, b: list[float] | None, c: list[float] | None) -> fmpq | None:
    """A short fraction s in (0, 1) with c = s*a + (1 - s)*b."""
    if not (a and b and c) or abs(a[0] - b[0]) < 1e-6:
        return None
    s = simplest_near(fmpq(*((c[0] - b[0]) / (a[0] - b[0])).as_integer_ratio()), 24)
    fits = all(abs(float(s) * (x - y) + y - z) < 1e-9 for x, y, z in zip(a, b, c, strict=True))
    return s if fits and 0 < s < 1 else None


def _cite(
    name: str, family: Family, terms: Mapping[str, Term], scalars: Mapping[str, Term], context: Context, goal: Goal
) -> Json:
    """The lemma's vectors have these terms at the index. Its sums and products are then put as the goal has them."""
    index, start = family.index, family.indices.args[0]

    def entry(term: Term, i: Term) -> Term:
        return substitute(term, {index.name: i + (start - 1)})

    vectors = {x: over_indices("build", family.size, partial(entry, term)) for x, term in terms.items()}
    point = {"n": family.size, **vectors, **scalars}
    argument = Argument(context, goal).then("lemma", {"name": name, "at": point}, by_numbers)
    for total in unknowns(substitute(library.statement(name).body.term, point)):
        if total.op in ("sum", "prod") and total not in unknowns(goal.formula):
            whole = bind(total.op, index, family.indices, body_at(total, index - (start - 1)))
            if start is not ONE:
                argument = argument.then("reindex", {"of": whole, "by": start - 1})
                argument = argument.then("rewrite", {"terms": {total: whole}}, by_logic)
            if total.op == "sum" and canonical(whole) not in map(canonical, unknowns(goal.formula)):
                argument = argument.then("linear", {"of": whole})
                argument = argument.then("rewrite", {"terms": {whole: distributed(whole)[1]}}, by_logic)
    return argument.closed_by(first_of(by_logic, from_premises))


def of_products(context: Context, goal: Goal) -> Json | None:
    """A product is at most the exp of a sum in sight, or a power of its factors' mean. Or it goes into logs."""
    if not (denial := denial_of(context, goal)).args:
        return None
    argument = Argument(context, goal)

    def attempts(family: Family, product: Term) -> Iterator[partial[Json]]:
        factor = body_at(product, family.index)
        if not any(leaf.op == "at" for leaf in unknowns(factor)):
            return
        bounds = []
        for power in (part for part in subterms(denial, lambda part: part is not product) if part.op == "exp"):
            if (parts := family.linear(power.args[0], family.among(power))) and power.height:
                exponent = parts[0] + parts[1] / family.size
                bounds.append((power, "product below exp", {"x": factor, "y": exponent}))
        mean = distributed(bind("sum", family.index, family.indices, factor))[1] / family.size
        if all(canonical(leaf) in map(canonical, family.summands) for leaf in unknowns(mean) if leaf.height):
            bounds.append((mean**family.size, "product below mean", {"x": factor}))
        for value, name, terms in bounds:
            yield partial(bounded, product, value, partial(_cite, name, family, terms, {}))
        logs = bind("sum", family.index, family.indices, call("log", factor))
        yield partial(as_exp, product, E**logs, partial(_cite, "product as exp", family, {"x": factor}, {}))

    def bounded(product: Term, value: Term, prover: Prover) -> Json:
        bound = conjoin(compare("<=", ZERO, product), compare("<=", product, value))
        estimated = put(denial, {canonical(product): value})
        return argument.have(bound, prover).closed_by(
            concluding(denial, bound, None if estimated is denial else estimated)
        )

    def as_exp(product: Term, value: Term, prover: Prover) -> Json:
        rewritten = argument.show(compare("==", product, value), prover)
        return rewritten.then("rewrite", {"terms": {product: value}}, by_logic).closed_by(
            first_of(by_numbers, Context.prove)
        )

    pairs = ((family, product) for family in families(context, goal, denial) for product in family.products)
    return attempted((attempt for pair in pairs for attempt in attempts(*pair)), 4)
