"""Terms that grow no faster than C·exp(C·|x|) have expectations, since every law has exponential moments.

By its form, a term gets a `Bound` on one of two scales. On the exponential scale, the theorem assumes that the norm of
each draw is at most h. On the polynomial scale it assumes that it is at most exp(h), so that k is a degree.
"""

from typing import NamedTuple

from ...kernel import (
    HALF,
    ONE,
    TRUE,
    ZERO,
    Rejected,
    Sort,
    Term,
    Theorem,
    add,
    almost_everywhere,
    assume,
    at,
    bind,
    body_at,
    by_entries,
    by_members,
    call,
    compare,
    congruence,
    conjoin,
    conjuncts,
    domains,
    entries_of,
    equation,
    extremum,
    instance,
    instantiate,
    integral,
    is_integrable,
    is_within,
    law,
    laws,
    limits,
    make,
    measure_law,
    member,
    negate,
    new_variable,
    norm,
    number,
    over,
    over_indices,
    require,
    substitute,
    symmetric,
    unfold,
    variable,
)
from ..analysis.exponential import below_exp, exp, exp_increases, exp_is_positive, exp_of_log, log
from ..analysis.ordered import by_intervals, size
from ..logic.general import general, together
from ..logic.linear import derive, granted
from ..logic.rules import (
    absurd,
    as_formula,
    by_cases,
    by_contradiction,
    chain,
    falsity,
    forwards,
    generalised,
    implication,
    local,
    part_of,
    reflexive,
    using,
    with_args,
)
from ..normal.sums import at_every_end
from .majorants import (
    Bound,
    H,
    majorant,
    of_exp,
    of_extremum,
    of_fixed,
    of_majorant,
    of_power,
    of_product,
    of_size,
    of_smaller,
    of_sum,
    on_bounds,
    power_by_exp,
    raised,
    size_is_unsigned,
)
from .members import at_member, for_every
from .monotonicity import monotonicity

_TOO_FAST = "the term may grow too fast"


class _Setting(NamedTuple):
    scale: str
    drawn: tuple[Term, ...]
    confined: tuple[tuple[Term, Term], ...] = ()  # the draws from a bounded support that moves, each with a majorant
    indices: frozenset[str] = frozenset()

    def is_fixed(self, term: Term) -> bool:
        return all(x.name not in term.free for x in (*self.drawn, *dict(self.confined)))


def moderate_growth(x: Term, measure: Term, u: Term) -> Theorem:
    """That u is integrable, if the law is valid and the symbolic exponents are not negative."""
    require(measure.op != "interval", "expected a law")
    z = _draw_from(domains.support(measure))
    bound = _bound(substitute(u, {x.name: z}), _Setting("exponential", (z,)))
    pointwise = using(instantiate(bound.theorem, [H], [norm(z)]), _norm_is_unsigned(z))
    return _finite(x, measure, u, bound.c, bound.k, z, pointwise)


@limits.remembered
def _draw_from(support: Term) -> Term:
    """The same variable each time, so that the bounds of shared parts are remembered."""
    return new_variable(local().name, support)


def _finite(x: Term, measure: Term, u: Term, c: Term, k: Term, z: Term, theorem: Theorem) -> Theorem:
    """That u is integrable, from the theorem that it is within exp(c + k·|x|) at x = z."""
    claim = bind("all", x, domains.support(measure), is_within(u, exp(c + k * norm(x))))
    return using(measure_law("exponential moments", x, measure, u, c, k), for_every(claim, z, theorem))


@limits.remembered
def _bound(term: Term, setting: _Setting) -> Bound:
    if setting.is_fixed(term):
        return of_fixed(term)
    op, args = term.op, term.args

    def below(theorem: Theorem) -> Bound:
        return _below(term, theorem, _bound(theorem.term.args[1], setting))

    match op:
        case "add" | "mul":
            return (of_sum if op == "add" else of_product)(*(_bound(arg, setting) for arg in args))
        case "abs":
            return of_size(_bound(args[0], setting))
        case "sin" | "cos" | "atan" | "Phi" | "floor":
            return below(_simply_within(op, *args))
        case "min" | "max":
            return of_extremum(op, *(_bound(arg, setting) for arg in args))
        case "if":
            return below(_within_branches(term))
        case "var" | "at":
            return _of_entry(term, setting)
        case "opnorm" | "det":
            return below(by_entries(term))
        case "sum" | "prod" | "least" | "greatest" if setting.is_fixed(args[1]):
            return _of_members(term, setting)
        case "He" if setting.is_fixed(args[0]):
            base = _bound(size(args[0]) + size(args[1]), setting)
            return _below(term, law("size of He", args), _to_size(base, args[0]))
        case "pow" if setting.is_fixed(args[0]):
            return below(power_by_exp(*args))
        case "pow" if setting.is_fixed(args[1]) and setting.indices.isdisjoint(args[1].free):
            require(args[1].op != "number" or args[1].data > 0, _TOO_FAST)
            return of_power(_bound(args[0], setting), args[1])
        case "exp":
            return _of_exponential(args[0], setting)
        case "integral" if args[1].op != "interval":
            return _of_expectation(term, setting)
    raise Rejected(_TOO_FAST)


def _below(term: Term, theorem: Theorem, larger: Bound) -> Bound:
    """From the theorem that the term is within the larger one."""
    return of_smaller(term, larger).given(theorem)


def _to_size(base: Bound, n: Term) -> Bound:
    """To the power |n|."""
    power = of_power(base._replace(theorem=assume(base.theorem.term)), size(n))
    return power.given(size_is_unsigned(n)).given(base.theorem)  # the base keeps what it assumes of |n|


@general
def _simply_within(op: str, x: Term) -> Theorem:
    if op == "floor":
        return derive(is_within(call(op, x), size(x) + 1))
    return by_intervals(is_within(call(op, x), number(2)))


@general
def _within_both(x: Term, y: Term) -> Theorem:
    return derive(conjoin(is_within(x, size(x) + size(y)), is_within(y, size(x) + size(y))))


def _within_branches(term: Term) -> Theorem:
    condition, *branches = term.args
    claim, both = is_within(term, size(branches[0]) + size(branches[1])), _within_both(*branches)
    truths = assume(condition), falsity(assume(negate(condition)))
    picks = (with_args(claim, with_args(size(term), with_args(term, truth))) for truth in truths)
    return by_cases(condition, *(chain(pick, part_of(both, pick.value)) for pick in picks))


# Draws


def _top(scale: str, h: Term = H) -> Term:
    """What the norm of a draw is assumed not to exceed."""
    return h if scale == "exponential" else exp(h)


@on_bounds
def _of_draw(scale: str, x: Term, length: Term) -> Bound:
    facts = is_within(x, length), compare("<=", length, _top(scale)), below_exp(H)
    return Bound(x, ZERO, ONE, derive(is_within(x, exp(H)), *facts))


def _of_entry(term: Term, setting: _Setting) -> Bound:
    """A number that is drawn, or an entry of a variable or of a list."""
    array = term
    while array.op == "at":
        array = array.args[0]
    theorem = by_entries(term) if array.rank else reflexive(TRUE)
    if array in setting.drawn:
        return _of_draw(setting.scale, term, norm(array)).given(theorem)
    if far := dict(setting.confined).get(array):
        return _below(term, theorem, of_smaller(norm(array), _bound(far, setting)))
    if array.op == "list" and not setting.is_fixed(array):
        written = unfold(norm(array))
        return _below(term, forwards(theorem, with_args(theorem.term, written)), _bound(written.value, setting))
    return _below(term, theorem, of_fixed(norm(array)))


@general
def _bound_is_unsigned(x: Term, y: Term) -> Theorem:
    return derive(compare("<=", ZERO, y), is_within(x, y))


def _norm_is_unsigned(x: Term) -> Theorem:
    first = x
    while first.rank:
        first = at(first, ONE)
    return using(_bound_is_unsigned(first, norm(x)), by_entries(first)) if x.rank else size_is_unsigned(x)


# Exponentials


@general
def _linearly(x: Term, c: Term) -> Theorem:
    """That x is within exp(c) + exp(c)·h, if it is within exp(c + log(1 + h))."""
    same, factor = granted(exp_of_log(1 + H), compare("<=", ZERO, H)), exp(c)
    scaled = as_formula(congruence(factor * (1 + H), [equation(same)]))
    return derive(is_within(x, factor + factor * H), is_within(x, exp(c + log(1 + H))), scaled)


@general
def _rescaled(*lengths: Term) -> Theorem:
    """What the polynomial scale assumes of log(1 + h), from what the exponential one assumes of h."""
    h, sign = log(1 + H), compare("<=", ZERO, H)
    same = granted(exp_of_log(1 + H), sign)
    facts = [derive(compare("<=", x, exp(h)), compare("<=", x, H), same) for x in lengths]
    return together(by_intervals(compare("<=", ZERO, h), sign), *facts)


def _of_exponential(exponent: Term, setting: _Setting) -> Bound:
    """The exponent must be bounded, or on the exponential scale of degree at most 1."""
    inner = _bound(exponent, setting._replace(scale="polynomial"))
    if inner.k is ZERO:
        return of_exp(exponent, exp(inner.c), ZERO).given(inner.theorem)
    require(setting.scale == "exponential" and inner.k.op == "number" and inner.k.data <= 1, _TOO_FAST)
    linear = instantiate(raised(inner, inner.c, ONE).theorem, [H], [log(1 + H)])
    linear = using(_linearly(exponent, inner.c), using(linear, _rescaled(*map(norm, setting.drawn))))
    return of_exp(exponent, exp(inner.c), exp(inner.c)).given(linear)


# Comprehensions


def _of_members(whole: Term, setting: _Setting) -> Bound:
    """The members share the largest of their bounds."""
    index, domain, *_ = whole.args
    i = new_variable(local().name, domain)
    inner = _bound(body_at(whole, i), setting._replace(indices=setting.indices | {i.name}))
    (c, above_c), (k, above_k) = (_largest(each, i, domain) for each in (inner.c, inner.k))
    shared = of_majorant(c, k)
    theorem = _by_members(whole, shared.term, i, using(raised(inner, c, k).theorem, above_c, above_k))
    theorem, n = using(theorem, _bound_is_unsigned(shared.term, shared.term)), bind("sum", index, domain, ONE)
    if whole.op in ("sum", "prod"):
        larger = of_product(of_fixed(size(n)), shared) if whole.op == "sum" else _to_size(shared, n)
        return _below(whole, using(theorem, shared.theorem), larger)
    return Bound(whole, c, k, using(theorem, shared.theorem))


def _largest(term: Term, i: Term, domain: Term) -> tuple[Term, Theorem]:
    """A term without i, and that it is at least this one wherever i is in the domain."""
    if i.name not in term.free:
        return term, reflexive(TRUE)
    definition = extremum(best := bind("greatest", i, domain, term, TRUE))
    bounds = part_of(definition, conjuncts(definition.term)[0])
    return best, using(at_member(bounds.term, i), bounds)


def _by_members(whole: Term, b: Term, i: Term, theorem: Theorem) -> Theorem:
    """From the theorem that the member at i is within b. It assumes 0 <= b."""
    j = variable(i.name, whole.args[0].sort, whole.args[0].args)
    claim = bind("all", j, whole.args[1], is_within(body_at(whole, j), b))
    return using(by_members(whole, b), for_every(claim, i, theorem))


# Expectations


def _of_expectation(whole: Term, setting: _Setting) -> Bound:
    """Over a law that is not valid, it is 0."""
    x, measure, _ = whole.args
    entry = measure
    while entry.op == "draws" and setting.is_fixed(entry.args[1]):
        entry = entry.args[0]
    if setting.is_fixed(measure) or (entry is not measure and entry.op == "normal"):
        bound = _by_exponential_moment(whole, setting)
    else:
        require(entry.op in ("normal", "uniform", "atom", "bernoulli"), "the law may spread too fast")
        bound = (_over_normal if entry.op == "normal" else _over_bounded_support)(whole, setting)
    if (valid := laws.is_valid(measure)) is TRUE:
        return bound
    y = local(x.sort, x.args)
    nothing = measure_law("no law", y, measure, body_at(whole, y), ZERO, ZERO)
    invalid = using(_of_zero(whole, bound.c, bound.k), nothing)
    return bound._replace(theorem=by_cases(valid, bound.theorem, invalid))


@general
def _of_zero(x: Term, c: Term, k: Term) -> Theorem:
    return derive(is_within(x, majorant(c, k)), compare("==", x, ZERO), exp_is_positive(c + k * H))


@general
def _shifted(scale: str, new: Term, *lengths: Term) -> Theorem:
    """What the scale assumes of h + new, for a further draw of this norm, from what it assumes of h."""
    signs, far = [compare("<=", ZERO, each) for each in (H, new)], _top(scale, H + new)
    facts: list[Theorem | Term] = [*signs, below_exp(H + new), granted(exp_increases("<=", H, H + new), *signs)]
    old = [derive(compare("<=", x, far), compare("<=", x, _top(scale)), *facts) for x in lengths]
    return together(derive(compare("<=", ZERO, H + new), *signs), derive(compare("<=", new, far), *facts), *old)


@general
def _apart(x: Term, c: Term, k: Term, new: Term) -> Theorem:
    return derive(is_within(x, majorant(c, k) * exp(k * new)), is_within(x, exp(c + k * (H + new))))


def _by_exponential_moment(whole: Term, setting: _Setting) -> Bound:
    """With h + |z| for h, the body's bound is a multiple of exp(k·|z|)."""
    z = new_variable(local().name, domains.support(whole.args[1]))
    inner = _bound(body_at(whole, z), setting._replace(drawn=(*setting.drawn, z)))
    shifted = using(_shifted(setting.scale, norm(z), *map(norm, setting.drawn)), _norm_is_unsigned(z))
    theorem = using(_apart(*inner[:3], norm(z)), using(instantiate(inner.theorem, [H], [H + norm(z)]), shifted))
    mass, theorem = _mean(whole, z, majorant(inner.c, inner.k), inner.k, theorem)
    moment = of_fixed(mass) if setting.is_fixed(mass) else _by_independence(mass, inner.k, setting)
    return _below(whole, theorem, of_product(of_majorant(inner.c, inner.k), moment))


def _by_independence(mass: Term, rate: Term, setting: _Setting) -> Bound:
    """The expectation of exp(rate·|x|) is the product of those for the entries."""
    (x, measure, _), m = mass.args, local(Sort.INT)
    (entry, n), y = measure.args, local(x.sort, x.args)
    s, z = local(*domains.shape(entry)), new_variable(local().name, domains.support(entry))
    weight, total = exp(rate * norm(s)), over(norm(x), ONE, m)
    means = over_indices("prod", n, lambda _: integral(s, entry, weight))
    finite = _finite(s, entry, weight, ZERO, rate, z, _exp_within(rate * norm(z)))
    each = generalised(local(Sort.INT), means.args[1], finite)
    product = using(measure_law("independence", y, measure, ZERO, means, ZERO), each)
    factors = over_indices("prod", n, lambda i: exp(rate * norm(at(x, i))))
    same = with_args(mass, symmetric(at_every_end(m, factors, exp(rate * total), [total])))
    theorem = derive(is_within(mass, size(means)), as_formula(same), product)
    return _below(mass, theorem, _bound(size(means), setting))


def _over_bounded_support(whole: Term, setting: _Setting) -> Bound:
    z = new_variable(local().name, support := domains.support(whole.args[1]))
    far, inside = _confined(z, support)
    inner = _bound(body_at(whole, z), setting._replace(confined=(*setting.confined, (z, far))))
    _, theorem = _mean(whole, z, majorant(inner.c, inner.k), ZERO, using(inner.theorem, inside))
    return inner._replace(term=whole, theorem=theorem)


def _confined(z: Term, support: Term) -> tuple[Term, Theorem]:
    """A term that the norm of each member of the support is within."""
    facts = conjuncts(member(z, support))
    if (entries := entries_of(support)) is None:
        far = add(*map(size, support.args))
        return far, derive(is_within(norm(z), far), *facts)
    b, each = _confined(at(z, i := local(Sort.INT)), entries)
    every = next(fact for fact in facts if fact.op == "all")
    theorem = _by_members(norm(z), b, i, using(each, instance(every, i)))
    return theorem.term.args[1], using(theorem, by_intervals(compare("<=", ZERO, b)))


def _over_normal(whole: Term, setting: _Setting) -> Bound:
    """A draw is mean + sqrt(variance)·z for a standard z: the law `draw` gives both sides the same integral."""
    (mean, variance), z = whole.args[1].args, local()
    standard = make("normal", [ZERO, ZERO if variance is ZERO else ONE])
    sides = (whole.args[1], body_at(whole, z)), (standard, body_at(whole, mean + variance**HALF * z))
    drawn, diverging = ([measure_law(name, z, *side, ZERO, ZERO) for side in sides] for name in ("draw", "divergence"))
    zeros = (implication(negate(is_integrable(z, *side)), each) for side, each in zip(sides, diverging, strict=True))
    other = integral(z, *sides[1])
    return _below(whole, derive(is_within(whole, size(other)), *drawn, *zeros), _bound(size(other), setting))


@general
def _sides(x: Term, a: Term, w: Term) -> Theorem:
    return derive(conjoin(compare("<=", -a * w, x), compare("<=", x, a * w)), is_within(x, a * w))


@general
def _between(x: Term, low: Term, high: Term, a: Term, m: Term) -> Theorem:
    facts = compare("<=", low, x), compare("<=", x, high), compare("==", low, -a * m), compare("==", high, a * m)
    return derive(is_within(x, a * m), *facts)


def _mean(whole: Term, z: Term, a: Term, rate: Term, theorem: Theorem) -> tuple[Term, Theorem]:
    """The mean m of exp(rate·|z|), and that the whole is within a·m, if its body at z is within a·exp(rate·|z|)."""
    x, measure, _ = whole.args
    y = variable(z.name, x.sort, x.args)
    body, weight = body_at(whole, y), exp(rate * norm(y))

    def cited(name: str, u: Term = ZERO, v: Term = ZERO, a: Term = ZERO) -> Theorem:
        return measure_law(name, y, measure, u, v, a)

    def surely(formula: Term, theorem: Theorem) -> Theorem:
        every = for_every(bind("all", y, domains.support(measure), formula), z, theorem)
        return by_contradiction(almost_everywhere(y, measure, formula), absurd(every))

    if rate is ZERO:
        mass, multiples = ONE, [cited("constant", a=each) for each in (-a, a)]
    else:
        finite = _finite(y, measure, weight, ZERO, rate, z, _exp_within(rate * norm(z)))
        mass = integral(y, measure, weight)
        multiples = [using(cited("linearity", weight, a=each), finite, cited("zero")) for each in (-a, a)]
    ends, sides = (-a * weight, a * weight), using(_sides(body_at(whole, z), a, exp(rate * norm(z))), theorem)
    dominated = using(cited("domination", body, ends[1]), surely(is_within(body, ends[1]), theorem))
    orders = [
        using(monotonicity(y, measure, *pair), surely(order, part_of(sides, substitute(order, {y.name: z}))))
        for pair in ((ends[0], body), (body, ends[1]))
        if (order := compare("<=", *pair))
    ]
    between = _between(whole, integral(y, measure, ends[0]), integral(y, measure, ends[1]), a, mass)
    return mass, using(using(using(between, *orders), dominated), *multiples)


@general
def _exp_within(x: Term) -> Theorem:
    return derive(is_within(exp(x), exp(x)), exp_is_positive(x))
