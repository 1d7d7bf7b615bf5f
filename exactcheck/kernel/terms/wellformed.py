"""Well-formed terms. The rules take and give no others, so they need not trust whoever built a term."""

from collections.abc import Sequence
from operator import contains

from ..errors import Rejected, require
from ..numeric.primitives import PRIMITIVES
from .binders import dimensions
from .domains import INFINITY, MINUS_INFINITY, is_finite, reals, shape
from .graph import BINDERS, COMPARISONS, INFINITE, OF_TABLES, ONE, ZERO, Sort, Term

# The kinds of each operation's args: a Number, an Integer, a Formula, an Array, a Domain, a Mixture or a Law.
# With *, any number of them.
_KINDS = {
    **dict.fromkeys(PRIMITIVES, "N"),
    **dict.fromkeys(("number", "pi", "true", "false"), ""),
    **dict.fromkeys(("pow", "mod", "binomial", "He", "node", "weight", "rule_moment", "interval", *COMPARISONS), "NN"),
    **dict.fromkeys(("add", "mul", "min", "max", "set", "var"), "N*"),
    "and": "F*",
    "or": "F*",
    "at": "AI",
    "range": "II",
    "hyperedges": "II",
    "power": "DI",
    "rule_correlation": "NNN",
    "mean_exp_2d": "NNNNN",
    "sum": "DN",
    "prod": "DN",
    "least": "DNF",
    "greatest": "DNF",
    "all": "DF",
    "any": "DF",  # after the variable
    "limit": "DN",
    **dict.fromkeys(("atom", "gauss_hermite", "bernoulli"), "N"),
    **dict.fromkeys(("normal", "uniform"), "NN"),
    "smooth": "MN",
    "uniform_on": "D",
    "draws": "LI",
}
_LETTERS = {Sort.INT: "NI", Sort.REAL: "N", Sort.BOOL: "F", Sort.DOMAIN: "D", Sort.DISTRIBUTION: "ML", Sort.LAW: "L"}


def kinds(term: Term) -> str:
    return "A" if term.rank else _LETTERS[term.sort]


def variables(term: Term) -> frozenset[Term]:
    """The free variables of a term, which is rejected unless it is well formed."""
    if term.variables is None:
        parts = term.args
        if term.op in ("range", "interval"):  # infinity stands nowhere else
            parts = tuple(end for end, far in zip(parts, (MINUS_INFINITY, INFINITY), strict=True) if end is not far)
        free = frozenset([term] if term.op == "var" else ())
        for part in parts:
            if not (more := variables(part)) <= free:
                free = free | more if free else more
        if not _fits(term):
            raise Rejected(f"a term is ill-formed: {term}")
        term.variables = _bound_in(term) if term.op in BINDERS else free
    return term.variables


def is_only(variable: Term, *terms: Term) -> bool:
    """Whether no other variable has its name in these terms. Substitution goes by name."""
    return {other for term in terms for other in variables(term) if other.name == variable.name} <= {variable}


def _fits(term: Term) -> bool:
    args = term.args[term.op in BINDERS :]
    if term.op in OF_TABLES:
        ranks = (
            [2]
            if term.data is None
            else [x.rank for x in term.data.parameters][: len(term.data.ranks) if term.op == "ends" else None]
        )
        return [arg.rank for arg in args] == ranks and all(_is_table(arg) for arg in args)
    if term.op in ("integral", "integrable"):
        expected = "DN" if args and args[0].op == "interval" else "LN"
    elif term.sort == Sort.DISTRIBUTION and term.op in ("add", "mul", "if", "sum"):
        place = next((i for i, arg in enumerate(args) if arg.sort == Sort.DISTRIBUTION), 0)
        product = "".join("M" if i == place else "N" for i in range(len(args)))
        branches = "F" + "".join("N" if arg is ZERO else "M" for arg in args[1:])  # a filter leaves 0 of a member
        expected = {"add": "M*", "mul": product, "if": branches, "sum": "DM"}[term.op]
    elif term.op == "uniform_on" and not is_finite(args[0]):
        return False
    elif term.op in ("if", "list", "build"):
        entries, same = args[term.op != "list" :], kinds(args[-1])[:1] if args else "N"
        expected = {"if": "F" + 2 * same, "list": same + "*", "build": "D" + same}[term.op]
        if same not in ("NAF" if term.op == "if" else "NA") or len({entry.rank for entry in entries}) > 1:
            return False
    elif (expected := _KINDS.get(term.op, "?")) == "?" or (term.op == "var" and term.sort > Sort.REAL):
        return False
    expected = expected[0] * len(args) if expected.endswith("*") else expected
    return len(expected) == len(args) and all(map(contains, map(kinds, args), expected))


def _is_table(term: Term) -> bool:
    """A number, or a "build" of tables whose sizes do not depend on its index. It keeps its sizes when it is empty."""
    if not term.rank:
        return "N" in kinds(term)
    inner = term.args[2] if term.op == "build" else None
    return (
        inner is not None and _is_table(inner) and all(term.args[0].name not in size.free for size in dimensions(inner))
    )


def _bound_in(binder: Term) -> frozenset[Term]:
    """Its variable has the domain's shape. No sum, product, extremum or vector runs over an infinite domain."""
    bound, domain, *parts = binder.args
    sort, sizes = shape(domain)
    require(bound.op == "var" and bound.sort >= sort and list(bound.args) == sizes, "a binder's variable is amiss")
    require(bound.name not in domain.free, "a bound name has two meanings")
    require(is_finite(domain) or binder.op in ("all", "any", *INFINITE), "a comprehension needs a finite domain")
    require(binder.op != "limit" or domain is reals(), "a limit is taken along the reals")
    require(binder.op != "build" or (domain.op == "range" and domain.args[0] is ONE), "a vector starts at 1")
    return variables(domain) | free_beside([bound], parts)


def free_beside(bound: Sequence[Term], parts: Sequence[Term]) -> frozenset[Term]:
    """The other free variables of a binder's parts. None may have the bound name, or hold it in its sizes."""
    others = frozenset().union(*map(variables, parts)).difference(bound)
    require(all(bound[0].name not in each.free for each in others), "a bound name has two meanings")
    return others
