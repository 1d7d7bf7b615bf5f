"""Well-formed terms. The rules take and give no others, so they need not trust whoever built a term."""

import re
from collections.abc import Iterable, Sequence

from ..errors import Rejected, require
from ..numeric.primitives import PRIMITIVES
from .binders import dimensions
from .domains import INFINITY, MINUS_INFINITY, is_finite, reals, shape
from .graph import BINDERS, COMPARISONS, INFINITE, OF_TABLES, ONE, ZERO, Sort, Term

# For the operations on the right, the kinds of their args as a regular expression over the letters of `_kind`.
# N is any number, and a binder's variable is left out.
_SIGNATURES: dict[str, Iterable[str]] = {
    "N": [*PRIMITIVES, "atom", "gauss_hermite", "bernoulli"],  # unless it is listed below
    "": ["number", "pi", "true", "false"],
    "NN": ["pow", "mod", "binomial", "He", "node", "weight", "rule_moment", "interval", "normal", "uniform"],
    "N{2}": COMPARISONS,
    "NNN": ["rule_correlation"],
    "NNNNN": ["mean_exp_2d"],
    "N*": ["min", "max", "set", "var"],
    "F*": ["and", "or"],
    "N*|M*": ["add"],
    "N*M?N*": ["mul"],
    r"F(NN|FF|[M0][M0]|(A+;)\2)": ["if"],  # a filter leaves 0 of a member of a mixture
    r"N*|(A+;)\1*": ["list"],
    "A+;[I0]": ["at"],
    "[I0][I0]": ["range", "hyperedges"],
    "[DJU][I0]": ["power"],
    "D(N|M)": ["sum"],
    "DN": ["prod"],
    "D(N|A+;)": ["build"],
    "DNF": ["least", "greatest"],
    "[DJU]F": ["all", "any"],
    "[JML]N": INFINITE,
    "MN": ["smooth"],
    "D": ["uniform_on"],
    "[ML][I0]": ["draws"],
}
_PATTERNS = {op: re.compile(kinds.replace("N", "[RI0]")) for kinds, ops in _SIGNATURES.items() for op in ops}
_LETTERS = {Sort.INT: "I", Sort.REAL: "R", Sort.BOOL: "F", Sort.DISTRIBUTION: "M", Sort.LAW: "L"}


def _kind(term: Term) -> str:
    """An array has an A for each index. A domain is D if it is finite, J if it is an interval, and else U."""
    if term.sort == Sort.DOMAIN:
        return "J" if term.op == "interval" else "D" if is_finite(term) else "U"
    return "A" * term.rank + ";" if term.rank else "0" if term is ZERO else _LETTERS[term.sort]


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
    if term.op in OF_TABLES:
        ranks = [x.rank for x in term.data.parameters] if term.data else [2]
        ranks = term.data.ranks if term.op == "ends" else ranks
        return [arg.rank for arg in term.args] == list(ranks) and all(map(_is_table, term.args))
    if term.op not in _PATTERNS or (term.op == "var" and term.sort > Sort.REAL):
        return False
    return bool(_PATTERNS[term.op].fullmatch("".join(map(_kind, term.args[term.op in BINDERS :]))))


def _is_table(term: Term) -> bool:
    """A number, or a "build" of tables whose sizes do not depend on its index. It keeps its sizes when it is empty."""
    if term.op != "build":
        return not term.rank and term.sort <= Sort.REAL
    return _is_table(term.args[2]) and all(term.args[0].name not in size.free for size in dimensions(term.args[2]))


def _bound_in(binder: Term) -> frozenset[Term]:
    """Its variable has the domain's shape."""
    bound, domain, *parts = binder.args
    sort, sizes = shape(domain)
    require(bound.op == "var" and bound.sort >= sort and list(bound.args) == sizes, "a binder's variable is amiss")
    require(bound.name not in domain.free, "a bound name has two meanings")
    require(binder.op != "limit" or domain is reals(), "a limit is taken along the reals")
    require(binder.op != "build" or (domain.op == "range" and domain.args[0] is ONE), "a vector starts at 1")
    return variables(domain) | free_beside([bound], parts)


def free_beside(bound: Sequence[Term], parts: Sequence[Term]) -> frozenset[Term]:
    """The other free variables of a binder's parts. None may have the bound name, or hold it in its sizes."""
    others = frozenset().union(*map(variables, parts)).difference(bound)
    require(all(bound[0].name not in each.free for each in others), "a bound name has two meanings")
    return others
