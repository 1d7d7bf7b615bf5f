"""A distribution at a glance. This file only asks the questions: every answer is the kernel's."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any

from ..derived import canonical, certified, decide, show, undefined_in
from ..kernel import (
    ONE,
    LimitExceeded,
    Term,
    at,
    compare,
    correlations,
    define,
    densities,
    length,
    limits,
    mixtures,
    moments,
    mul,
    number,
    over_indices,
    read_term,
    rebuild,
    rewrite,
    vector,
    written_out,
)

UNKNOWN, INFINITE = "unknown", "infinite"
_LONGEST_FORM = 100  # characters
_MOST_WRITTEN_OUT = 20  # components


@dataclass(frozen=True)
class Mismatch:
    """The first moment that is not N(0,1)'s. An irrational figure reads "CLOSED FORM ≈ DIGITS" or "≈ DIGITS"."""

    order: str
    moment: str
    normal: str
    difference: str


@dataclass(frozen=True)
class Summary:
    is_distribution: bool | None  # None if that is undecided
    reason: str | None = None  # why it is none, or why that is undecided
    matched: str | None = None  # a number, INFINITE or UNKNOWN
    mismatch: Mismatch | None = None
    chi2: str | None = None  # a figure, INFINITE or UNKNOWN
    chi2_reason: str | None = None  # why it is infinite

    @property
    def complete(self) -> bool:
        return self.is_distribution is not None and UNKNOWN not in (self.matched, self.chi2)

    def fields(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None or name == "is_distribution"}

    def lines(self) -> list[str]:
        if not self.is_distribution:
            return [f"distribution: {UNKNOWN if self.is_distribution is None else 'no'} ({self.reason})"]
        lines = ["distribution: yes", f"matched moments: {'all' if self.matched == INFINITE else self.matched}"]
        if first := self.mismatch:
            lines += [
                f"first mismatch: moment {first.order}",
                f"  this one:   {first.moment}",
                f"  N(0,1):     {first.normal}",
                f"  difference: {first.difference}",
            ]
        return [*lines, f"chi-squared: {self.chi2}" + (f" ({self.chi2_reason})" if self.chi2_reason else "")]

    def __repr__(self) -> str:
        return "\n".join(self.lines())


def summarise(text: str, definitions: Sequence[str] = (), digits: int = 30) -> Summary:
    """Raises InputError unless the text has the form of a distribution."""
    with limits.budget(limits.READING_WORK):
        scope = define(definitions)
        mixture, defined = read_term(text, scope, "distribution")
    with limits.budget():
        if not (truth := decide(defined)):
            reason = "its parameters could not be checked"
            return Summary(truth, reason if truth is None else undefined_in(text, scope))
        if not (truth := decide(mixtures.has_no_negative_weight(mixture))):
            return Summary(truth, "the sign of a weight is undecided" if truth is None else "a weight is negative")
        if not (truth := decide(compare("==", mixtures.total_weight(mixture), ONE))):
            total = _figure(mixtures.total_weight(mixture), digits)
            return Summary(truth, f"the sum of the weights is {total}" + ("" if truth is None else ", not 1"))
    return Summary(True, None, *_matching(mixture, digits), *_chi2(mixture, digits))


def _matching(mixture: Term, digits: int) -> tuple[str, Mismatch | None]:
    with suppress(LimitExceeded), limits.budget():
        if (differs := decide(moments.is_not_standard(mixture))) is False:
            return INFINITE, None
        if differs and (count := certified(moments.matched_moments(mixture), 1)) and count.exact:
            order = number(int(count.text) + 1)
            own, normal = moments.moment(mixture, order), moments.noise_moment(ONE, order)
            return count.text, Mismatch(*(_figure(term, digits) for term in (order, own, normal, own - normal)))
    return UNKNOWN, None


def _chi2(mixture: Term, digits: int) -> tuple[str, str | None]:
    with suppress(LimitExceeded), limits.budget():
        if decide(densities.has_density(mixture)) is False:
            return INFINITE, "it has an atom"
        if (is_finite := decide(correlations.is_finite(mixture, ONE))) is False:
            return INFINITE, "a component has variance 2 or more"
        if is_finite and (value := certified(_over_pairs(mixture), digits)):
            return value.text if value.exact else f"≈ {value.text}", None
    return UNKNOWN, None


def _over_pairs(mixture: Term) -> Term:
    """The chi-squared. For a long mixture it is a loop over one component of a pair, so no pair is written out."""
    if (listed := _tabulated(mixture)) is mixture:
        return correlations.correlation(mixture, ONE)
    return rewrite(correlations.correlation(listed, ONE), lambda x: written_out(x) if x.op == "sum" and x.free else x)


def _tabulated(mixture: Term) -> Term:
    """The same mixture, with a long sum of atoms, or of normals, as a sum over lists."""
    if mixture.op == "smooth":
        return rebuild(mixture, [_tabulated(mixture.args[0]), mixture.args[1]])
    if mixture.op != "add" or len(mixture.args) <= _MOST_WRITTEN_OUT:
        return mixture
    products = [part.args if part.op == "mul" else (part,) for part in mixture.args]
    laws = [product[-1] for product in products]
    if {law.op for law in laws} not in ({"atom"}, {"normal"}):
        return mixture
    weights = vector(*(mul(*product[:-1]) for product in products))
    columns = [vector(*column) for column in zip(*(law.args for law in laws), strict=True)]
    return over_indices(
        "sum", length(weights), lambda i: at(weights, i) * rebuild(laws[0], [at(x, i) for x in columns])
    )


def _figure(term: Term, digits: int) -> str:
    if (value := certified(term, digits)) is None or value.exact:
        return value.text if value else UNKNOWN
    form = show(canonical(term))
    return f"{form} ≈ {value.text}" if len(form) <= _LONGEST_FORM else f"≈ {value.text}"
