"""The domains of variables, and the laws from which they are drawn.

range (lo, hi)        integers; the ends have sort INT
interval (lo, hi)     reals; data: whether each end is open
set (members)
power (domain, n)     vectors. A predicate is its truth table, a vector of bits
hyperedges (n, k)

atom (x), normal (mean, variance), uniform (a, b), gauss_hermite (m), smooth (distribution, d), bernoulli (p)
uniform_on (domain)   each member of a finite domain is as likely
draws (law, n)        n independent entries
A mixture is made of distributions by add, mul, if and sum.
"""

from .graph import ONE, ZERO, Sort, Term, call, ceil, floor, node, number, subterms

INFINITY, MINUS_INFINITY = node("inf", (), Sort.INT), node("-inf", (), Sort.INT)  # only ever a domain's end


def integers(lo: Term, hi: Term) -> Term:
    return node("range", (ceil(lo), floor(hi)), Sort.DOMAIN)


def reals(lo: Term = MINUS_INFINITY, hi: Term = INFINITY, lo_open: bool = True, hi_open: bool = True) -> Term:
    return node("interval", (lo, hi), Sort.DOMAIN, (lo_open, hi_open))


def all_of(sort: Sort) -> Term:
    return integers(MINUS_INFINITY, INFINITY) if sort == Sort.INT else reals()


def finite_set(*members: Term) -> Term:
    distinct = tuple(dict.fromkeys(members))
    if all(member.is_whole for member in distinct):
        lo, hi = min(member.data for member in distinct), max(member.data for member in distinct)
        if hi - lo + 1 == len(distinct):
            return integers(number(lo), number(hi))
    return node("set", distinct, Sort.DOMAIN)


def vectors(entries: Term, *sizes: Term) -> Term:
    """With two sizes they are matrices, and with none the entries themselves."""
    return node("power", (vectors(entries, *sizes[1:]), floor(sizes[0])), Sort.DOMAIN) if sizes else entries


def hyperedges(n: Term, k: Term) -> Term:
    return node("hyperedges", (floor(n), floor(k)), Sort.DOMAIN)


def predicates(k: Term) -> Term:
    return vectors(BITS, number(2) ** k)


BITS = integers(ZERO, ONE)
DISTRIBUTIONS = ("atom", "normal", "uniform", "gauss_hermite", "smooth", "bernoulli")


def distribution(op: str, *args: Term) -> Term:
    return node(op, args, Sort.DISTRIBUTION)


def uniform_on(domain: Term) -> Term:
    return node("uniform_on", (domain,), Sort.LAW if entries_of(domain) else Sort.DISTRIBUTION)


def draws(law: Term, *sizes: Term) -> Term:
    return node("draws", (draws(law, *sizes[1:]), floor(sizes[0])), Sort.LAW) if sizes else law


def support(measure: Term) -> Term:
    """A domain outside which the measure is 0."""
    match measure.op:
        case "interval" | "uniform":
            return reals(measure.args[0], measure.args[1])
        case "bernoulli":
            return BITS
        case "uniform_on":
            return measure.args[0]
        case "draws":
            return vectors(support(measure.args[0]), measure.args[1])
    parts = subterms(measure, lambda part: part.op in ("add", "mul") and part.sort == Sort.DISTRIBUTION)
    laws = [part for part in parts if part.sort == Sort.DISTRIBUTION and part.op not in ("add", "mul")]
    return finite_set(*(law.args[0] for law in laws)) if {law.op for law in laws} == {"atom"} else reals()


def entries_of(domain: Term) -> Term | None:
    """The domain of each entry, if this is a domain of vectors."""
    if domain.op == "hyperedges":
        return integers(ONE, domain.args[0])
    return domain.args[0] if domain.op == "power" else None


def shape(domain: Term) -> tuple[Sort, list[Term]]:
    """The sort and the dimensions of a variable in this domain, or with this law."""
    if domain.sort != Sort.DOMAIN:
        return shape(support(domain))
    if entries := entries_of(domain):
        sort, dimensions = shape(entries)
        return sort, [domain.args[1], *dimensions]
    return (Sort.REAL if domain.op == "interval" else max(end.sort for end in domain.args)), []


def is_finite(domain: Term) -> bool:
    parts = subterms(domain, lambda part: part.sort == Sort.DOMAIN)
    return not any(part.op in ("interval", "inf", "-inf") for part in parts)


def clipped(size: Term) -> Term:
    return call("max", unclipped(size), ZERO)


def unclipped(size: Term) -> Term:
    """n for max(n, 0), which gives the same range 1..n."""
    return unclipped(size.args[0]) if size.op == "max" and size.args[1:] == (ZERO,) else size
