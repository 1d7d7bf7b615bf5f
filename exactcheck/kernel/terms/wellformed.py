"""Well-formed terms. The rules take and give no others, so they need not trust whoever built a term."""

from ..errors import Rejected, require
from ..numeric.primitives import PRIMITIVES
from .domains import INFINITY, MINUS_INFINITY, shape
from .graph import BINDERS, COMPARISONS, ONE, Sort, Term, subterms

# The kinds of each operation's args: a Number, an Integer, a Formula, an Array or a Domain. With *, any number of them.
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
}
_LETTERS = {Sort.INT: "NI", Sort.REAL: "N", Sort.BOOL: "F", Sort.DOMAIN: "D", Sort.DISTRIBUTION: ""}


def kinds(term: Term) -> str:
    return "A" if term.rank else _LETTERS[term.sort]


def variables(term: Term) -> frozenset[Term]:
    """The free variables of a term, which is rejected unless it is well formed."""
    if term.variables is None:
        parts = term.args
        if term.op in ("range", "interval"):  # infinity stands nowhere else
            parts = tuple(end for end, far in zip(parts, (MINUS_INFINITY, INFINITY), strict=True) if end is not far)
        free = frozenset([term] if term.op == "var" else []).union(*[variables(part) for part in parts])
        if not _fits(term):
            raise Rejected(f"a term is ill-formed: {term}")
        term.variables = _bound_in(term) if term.op in BINDERS else free
    return term.variables


def is_only(variable: Term, *terms: Term) -> bool:
    """Whether no other variable has its name in these terms. Substitution goes by name."""
    return all(other is variable or other.name != variable.name for term in terms for other in variables(term))


def _fits(term: Term) -> bool:
    args = term.args[term.op in BINDERS :]
    same = kinds(args[-1])[:1] if args else "N"
    if term.op in ("if", "list", "build"):
        entries = args[term.op != "list" :]
        expected = {"if": "F" + 2 * same, "list": same + "*", "build": "D" + same}[term.op]
        if same not in ("NAF" if term.op == "if" else "NA") or len({entry.rank for entry in entries}) > 1:
            return False
    elif (expected := _KINDS.get(term.op, "?")) == "?" or (term.op == "var" and term.sort > Sort.REAL):
        return False
    expected = expected[0] * len(args) if expected.endswith("*") else expected
    return len(expected) == len(args) and all(kind in kinds(arg) for kind, arg in zip(expected, args, strict=True))


def _bound_in(binder: Term) -> frozenset[Term]:
    """Its variable has the domain's shape. Only `all` and `any` run over infinite domains."""
    bound, domain, *parts = binder.args
    sort, dimensions = shape(domain)
    require(bound.op == "var" and bound.sort >= sort and list(bound.args) == dimensions, "a binder's variable is amiss")
    require(is_only(bound, *parts) and bound.name not in domain.free, "a bound name has two meanings")
    inside = subterms(domain, lambda part: part.sort == Sort.DOMAIN)
    is_finite = not any(part.op in ("interval", "inf", "-inf") for part in inside)
    require(is_finite or binder.op in ("all", "any"), "a comprehension needs a finite domain")
    require(binder.op != "build" or (domain.op == "range" and domain.args[0] is ONE), "a vector starts at 1")
    return variables(domain).union(*map(variables, parts)) - {bound}
