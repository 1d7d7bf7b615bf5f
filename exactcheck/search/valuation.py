"""Values of terms with expectations, or with integrals past plain quadrature: guessed, and then proved as a claim."""

from collections.abc import Sequence
from contextlib import suppress

from ..derived import CertifiedValue, Expectations, Goal, certified, decide
from ..kernel import Claim, InputError, LimitExceeded, Rejected, limits, negate, read_term
from . import claims
from .core import budget
from .core.argument import Argument
from .core.context import Context, Search
from .table import TABLE
from .tactics.integrals.closed import simplified
from .tactics.integrals.enclosures import approximation
from .tactics.integrals.setting import Stuck
from .unknown import Unknown

_SPARE_BITS = 32


def value(text: str, definitions: Sequence[str], digits: int) -> CertifiedValue | None:
    """Raises InputError if the term is shown to be undefined."""
    claim = Claim(f"({text}) == ({text})", definitions)
    context, found = Context(Search(claim, TABLE), TABLE), None
    with limits.budget(3 * budget.STEPS), suppress(Stuck, Rejected, LimitExceeded):
        term, defined = (Expectations()(each).value for each in read_term(text, claim.scope, "number"))
        if not decide(simplified(Argument(context, Goal().given(negate(defined))), False)[0].goal.formula):
            found = certified(approximation(context, term, 4 * digits + _SPARE_BITS), digits)
    if found:
        bounds = f"({text}) == {found.text}" if found.exact else f"{found.lower} <= ({text}) <= {found.upper}"
        claim = Claim(bounds, definitions)
    if isinstance(verdict := claims.decide(claim), Unknown):
        return None
    if verdict.undefined:
        raise InputError(f"`{verdict.undefined}` is undefined")
    return found if verdict.verdict == "proved" else None
