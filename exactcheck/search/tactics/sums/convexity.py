"""The tangent line method, of which Jensen's, Gibbs' and the log-sum inequalities are cases.

Where three sums have the terms w, w*u and w*f(u), the comparison of f with its tangent at the mean is added up.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import permutations

from ....derived import PLAIN, Goal, box, canonical, distributed, middle, normaliser_at
from ....kernel import (
    ONE,
    REALS,
    ZERO,
    E,
    End,
    Evaluator,
    Interval,
    Json,
    NotSmooth,
    Sort,
    Term,
    add,
    bind,
    call,
    compare,
    conjoin,
    conjuncts,
    differentiate,
    fmpq,
    member,
    mul,
    negate,
    number,
    precision,
    reals,
    rewrite,
    substitute,
    subterms,
    variable,
)
from ...core.argument import Argument
from ...core.context import Context
from ...core.evidence import unused_name
from ...shared.numeric import rational, sign_on, truth_at
from ...shared.polynomials import solve_linear
from ...shared.sampling import is_inside
from .candidates import replaced
from .closed import simplified
from .families import Family, families
from .lemmas import is_transcendental, put, unknowns
from .numbers import attempted, by_logic, by_numbers, cited, concluding, denial_of, first_of, from_premises
from .occurrences import is_polynomial

_T, _A = variable("_t", Sort.REAL), variable("_a", Sort.REAL)
_MOST_READINGS = 4
_PLACES = [fmpq(1, 50), fmpq(1, 4), fmpq(3, 5), fmpq(49, 50)]  # of the samples in an interval


def evenly(context: Context, goal: Goal) -> Json | None:
    """The denial is linear in its sums. The rest is shared out by the terms of a sum whose value is known."""
    if (denial := denial_of(context, goal)).op not in ("<", "<=") or not any(
        is_transcendental(term) for family in families(context, goal, denial) for term in family.summands.values()
    ):
        return None

    def attempts() -> Iterator[partial[Json]]:
        for family in families(context, goal, denial):
            if (parts := family.linear(denial.args[0] - denial.args[1], family.among(denial))) is not None:
                shares = (w / family.value(W) for W, w in family.summands.items() if not family.value(W).height)
                for share in dict.fromkeys(simplified(goal, parts[1] * share) for share in shares):
                    comparison = negate(compare(denial.op, parts[0], -share))
                    yield partial(family.added_up, Argument(context, goal), comparison)

    return attempted(attempts(), 3)


def in_normal_form(context: Context, goal: Goal) -> Json | None:
    """Terms that are simpler where the entries lie, as q*(p/q) is, give way to that form, and are added up apart."""
    argument, forms = Argument(context, goal), {}
    if not (denial := denial_of(context, goal)).args:
        return None
    for family in families(context, goal, denial):
        for total in (each for each in family.among(denial) if not is_polynomial(family.summands[each], family.index)):
            term = family.numbers.abstracted(family.summands[total])
            with precision(128):
                simpler = normaliser_at(128, family.numbers.box).term(term)
            if is_polynomial(simpler := family.numbers.restored(simpler), family.index):
                form = distributed(bind("sum", family.index, family.indices, simpler))[1]
                same = compare("==", family.summands[total], simpler)
                argument = argument.then("rewrite", {"terms": {total: form}}, partial(_added_up, family, same))
                forms[canonical(total)] = form
        fixed = {canonical(total): value for total, value in family.fixed.items()}
    if not forms:
        return None
    denial = put(denial, forms)
    finish = concluding(denial, conjoin(*(compare("==", *pair) for pair in fixed.items())), put(denial, fixed))
    return attempted([partial(argument.closed_by, first_of(finish, Context.prove))], 1)


def _added_up(family: Family, comparison: Term, context: Context, goal: Goal) -> Json:
    return family.added_up(Argument(context, goal), comparison)


def out_of_logs(context: Context, goal: Goal) -> Json | None:
    """The denial is solved for a sum whose logarithm it holds, as in log-sum-exp. Or log gives way to a tangent."""
    if (denial := denial_of(context, goal)).op not in ("<", "<="):
        return None

    def restated(formula: Term) -> Json:
        argument = Argument(replace(context, idle=context.idle | {denial}), goal)
        argument = argument.show(formula, concluding(negate(formula), denial))
        return argument.closed_by(Context.prove)

    for log in (part for part in subterms(denial, lambda part: part.op != "sum") if part.op == "log" and part.height):
        gap = replaced(denial.args[0] - denial.args[1], log, _T)
        if (line := solve_linear(PLAIN.polynomial(gap), _T)) is not None:
            with precision(128):
                falls = Evaluator(box(goal)).bounds(line[0]).nonpositive
            sides = log.args[0], simplified(goal, E ** (-line[1] / line[0]))
            formulas = [compare(denial.op, *sides[:: -1 if falls else 1])]
            if falls and any(leaf.op == "sum" for leaf in unknowns(line[1])):
                formulas.insert(0, replaced(denial, log, log.args[0] - 1))
            return attempted((partial(restated, formula) for formula in formulas), 2)
    return None


def by_tangents(context: Context, goal: Goal) -> Json | None:
    if (denial := denial_of(context, goal)).op not in ("<", "<="):
        return None
    readings = (reading for family in families(context, goal, denial) for reading in _readings(family, denial))
    return attempted((reading.proof for reading in readings), _MOST_READINGS)


@dataclass(frozen=True)
class _Reading:
    """W, U and H are the sums of w, w*u and w*f(u)."""

    family: Family
    denial: Term
    W: Term
    U: Term
    H: Term
    h: Term  # the term of H
    u: Term
    f: Term  # of _T
    domain: Term  # of u
    centres: Term | None  # at which f has tangents. None if only that at the mean, which is a number, is wanted
    relation: str  # of f to its tangents

    def proof(self) -> Json:
        family, U, W = self.family, self.family.value(self.U), self.family.value(self.W)
        argument, fixed = Argument(family.context, family.goal), {x: family.value(x) for x in (self.U, self.W)}
        if W.height:
            argument = argument.show(compare(">", W, 0), from_premises)
        if U.height and self.centres and self.centres.args[0] is ZERO and self.centres.data[0]:
            argument = argument.have(compare(">", U, 0), first_of(from_premises, self._at_zero))
        fixed = {total: value for total, value in fixed.items() if value is not total}
        a, values = U / W, dict(fixed)
        summed = compare(self.relation, self.H, self._tangent(self.W, self.U, _A if self.centres else a))
        argument = argument.have(bind("all", _A, self.centres, summed) if self.centres else summed, self._summed)
        if U.height and self.centres:
            a = variable(unused_name("a", family.goal.scope), Sort.REAL)
            fields = {"new": a.name, "is": U / W, "in": self.centres, "term": U, "as": a * W}
            argument, values[U] = argument.then("substitute", fields, from_premises), a * W
        if fixed:
            argument = argument.then("rewrite", {"terms": fixed}, by_logic)
        values = {canonical(total): value for total, value in values.items()}
        value = canonical(put(self._tangent(self.W, self.U, a), values))
        if self.centres:
            claim = bind("all", _A, self.centres, put(summed, values))
            argument = argument.then("instance", {"of": claim, "at": [a]})
        denial, bound = put(self.denial, values), compare(self.relation, self.H, value)
        if self.H.op != "sum":
            estimated = compare(denial.op, canonical(denial.args[0] - denial.args[1] - self.H + value), 0)
        else:
            estimated = put(denial, {canonical(self.H): value})
        argument = argument.have(bound, by_logic)
        return argument.closed_by(concluding(denial, bound, None if estimated is denial else estimated))

    def _at_zero(self, context: Context, goal: Goal) -> Json:
        """A power has no tangent at 0. But if the mean is 0, so is each term of U, and f is taken only there."""
        family, value = self.family, substitute(self.f, {_T.name: ZERO})
        bound, w = compare(self.relation, self.H, value * family.value(self.W)), family.summands[self.W]
        each = bind("all", family.index, family.indices, compare("<=", family.summands[self.U], 0))

        def summed(context: Context, goal: Goal) -> Json:
            return family.added_up(Argument(context, goal), compare(self.relation, self.h, value * w))

        argument = Argument(context, goal)
        if self.relation == "<=":
            argument = argument.have(each, from_premises)
        argument = argument.have(compare(self.relation, self.H, value * self.W), summed)
        if family.value(self.W) is not self.W:
            argument = argument.then("rewrite", {"terms": {self.W: family.value(self.W)}}, by_logic)
        return argument.closed_by(concluding(self.denial, conjoin(bound, goal.facts[-1])))

    def _tangent(self, w: Term, v: Term, a: Term) -> Term:
        return _tangent(self.f, w, v, a)

    def _summed(self, context: Context, goal: Goal) -> Json:
        family, argument = self.family, Argument(context, goal)
        w, v = family.summands[self.W], family.summands[self.U]
        a = family.value(self.U) / family.value(self.W)
        if self.centres:
            a = variable(unused_name("a", goal.scope), Sort.REAL)
            argument = argument.then("witness", {"of": goal.facts[-1], "name": a.name})
        return family.added_up(argument, compare(self.relation, self.h, self._tangent(w, v, a)), partial(self._at, a))

    def _at(self, a: Term, context: Context, goal: Goal) -> Json:
        """At one index."""
        w, v = self.family.summands[self.W], self.family.summands[self.U]
        known = [*self.family.numbers.known, *conjuncts(member(_T, self.domain))]
        known += conjuncts(member(a, self.centres)) if self.centres else []
        claim = compare(self.relation, self.f, self._tangent(ONE, _T, a))
        argument = Argument(context, goal).have(member(self.u, self.domain), by_numbers)
        argument = cited(argument, claim, known, {_T.name: self.u})
        value = substitute(self.f, {_T.name: self.u})
        for formula in (compare("==", self.h, w * value), compare("==", v, w * self.u), compare(">=", w, 0)):
            argument = argument.have(formula, by_numbers)
        return argument.closed_by(by_logic)


def _tangent(f: Term, w: Term, v: Term, a: Term) -> Term:
    """w times the tangent of f at a, taken at v/w."""
    value, slope = (substitute(each, {_T.name: a}) for each in (f, differentiate(f, _T)[0]))
    return slope * v + (value - a * slope) * w


def _readings(family: Family, denial: Term) -> Iterator[_Reading]:
    if len(family.summands) < 3:
        return
    for W, U in permutations(
        sorted(family.summands, key=lambda x: (family.value(x).height, family.summands[x].depth)), 2
    ):
        others = [total for total in family.among(denial) if total not in (W, U)]
        others = others or [total for total in family.summands if total.height and total not in (W, U)][:1]
        H, h = (others[0], family.summands[others[0]]) if others else (ONE, ONE)
        if len(others) > 1:
            gap = denial.args[0] - denial.args[1]
            if (parts := family.linear(gap, others)) is None or family.among(parts[0]):
                continue
            H, h = canonical(gap - parts[1]), parts[0]
        if others and U.height and (found := _function(family, family.summands[W], family.summands[U], h)):
            mean = canonical(family.value(U) / family.value(W))
            if shape := _shape(family, found[1], found[2], mean):
                yield _Reading(family, denial, W, U, H, h, found[0], found[1], *shape)


def _function(family: Family, w: Term, v: Term, h: Term) -> tuple[Term, Term, Interval] | None:
    """u and f, with v = w*u and h = w*f(u) unless w is 0, and the bounds of u."""
    numbers = family.numbers
    w, v, h = map(numbers.abstracted, (w, v, h))
    varying = [x for leaf, x in numbers.variables.items() if family.index.name in leaf.free]
    inside = {x: _interior(span) for x, span in numbers.box.items()}
    with precision(128):
        if not Evaluator(numbers.box).bounds(w).nonnegative:
            return None
        u = v if w is ONE else normaliser_at(128, inside).term(v / w)
        span = Evaluator(numbers.box).bounds(u)
        for x in varying:
            if (value := _solved(u, x, _T)) is not None:
                f = normaliser_at(128, {**inside, _T: _interior(span)}).term(substitute(h / w, {x.name: value}))
                if not any(each.name in f.free for each in varying):
                    return numbers.restored(u), numbers.restored(rewrite(f, _as_power)), span
    return None


def _as_power(term: Term) -> Term:
    """exp(k*log(t)) as t^k, which is right at 0 too."""
    factors, log = term.args[0].args if term.op == "exp" and term.args[0].op == "mul" else (), call("log", _T)
    return _T ** mul(*(each for each in factors if each is not log)) if log in factors else term


def _interior(span: Interval) -> Interval:
    return Interval(End(span.lo.at, True), End(span.hi.at, True))


def _solved(term: Term, x: Term, value: Term) -> Term | None:
    """An x at which the term has this value, if it holds x only once."""
    holding = [arg for arg in term.args if x.name in arg.free]
    if term is x or len(holding) != 1:
        return value if term is x else None
    others = [arg for arg in term.args if arg is not holding[0]]
    match term.op:
        case "add":
            value = value - add(*others)
        case "mul":
            value = value / mul(*others)
        case "pow" if holding[0] is term.args[0]:
            value = value ** (1 / term.args[1])
        case "exp" | "log":
            value = call("log" if term.op == "exp" else "exp", value)
        case "abs":
            pass
        case _:
            return None
    return _solved(holding[0], x, value)


def _shape(family: Family, f: Term, span: Interval, mean: Term) -> tuple[Term, Term | None, str] | None:
    """The widest domain on which samples put f on one side of its tangents, their centres, and that side."""
    try:
        smooth = differentiate(f, _T)[1]
    except NotSmooth:
        return None
    gap = family.numbers.abstracted(f - _tangent(f, ONE, _T, _A))
    others = {x: rational(middle(x, family.numbers.box.get(x, REALS))) for x in family.numbers.variables.values()}
    counts = [
        x for x, at in others.items() if x.sort == Sort.INT and is_inside(at + 1, family.numbers.box.get(x, REALS))
    ]
    settings = [others, {**others, **{x: others[x] + 1 for x in counts}}]  # an exponent may be even or odd
    smooth, is_power = family.numbers.abstracted(smooth), any(x.op == "pow" and x.args[1].free for x in subterms(f))
    for wide in (REALS, Interval(span.lo, REALS.hi), span):
        ends = [wide.lo, wide.hi]
        if any(end.finite and not isinstance(end.at, fmpq) and end.at != 0 for end in ends):
            continue
        ends = [End(rational(end.at), end.open) if end.finite else end for end in ends]
        points = _spread(*ends)
        if not all(truth_at(smooth, {**others, _T: t}) for t in points):
            continue
        centres = [mean.data] if mean.op == "number" else points
        if sign := sign_on(gap, [{**each, _T: t, _A: a} for each in settings for t in points for a in centres]):
            closed = [end.finite and not end.open for end in ends]
            regular = [
                is_in and not is_power and truth_at(smooth, {**others, _T: end.at})
                for end, is_in in zip(ends, closed, strict=True)
            ]
            bounds = [number(end.at) if end.finite else far for end, far in zip(ends, reals().args, strict=True)]
            domain, inner = (reals(bounds[0], bounds[1], not kept[0], not kept[1]) for kept in (closed, regular))
            return domain, None if mean.op == "number" else inner, ">=" if sign > 0 else "<="
    return None


def _spread(lo: End, hi: End) -> list[fmpq]:
    if lo.finite and hi.finite:
        return [lo.at + place * (hi.at - lo.at) for place in _PLACES]
    if lo.finite or hi.finite:
        return [lo.at + place / (1 - place) if lo.finite else hi.at - place / (1 - place) for place in _PLACES]
    return [12 * place - 6 for place in _PLACES]
