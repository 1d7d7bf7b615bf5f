"""Limits at the ends of an interval, as the kernel's laws of integrals ask for them."""

from functools import cache

from ...kernel import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    TRUE,
    ZERO,
    Term,
    Theorem,
    approach,
    assume,
    converges,
    differentiate,
    limit,
    limits,
    number,
    placeholder,
    substitute,
    symmetric,
)
from ..analysis.limits import Laws, Limit
from ..analysis.multiseries import tends_to
from ..analysis.region import GoalRegion
from ..logic.rules import Proof, as_equality, as_formula, using

ENDLESS = (INFINITY, MINUS_INFINITY)


class End(Laws):
    """A function of x, as x tends to an end: from above if `side` is 1, and from below if it is -1."""

    region: GoalRegion

    def __init__(self, function: Term, x: Term, end: Term, side: int, region: GoalRegion) -> None:
        super().__init__(region, placeholder(function, end))
        self.function, self.x, self.end, self.side = function, x, end, side
        self.path = approach(self.y, end, side)
        self.along = substitute(function, {x.name: self.path})

    @property
    def smooth(self) -> Term:
        """That the function is smooth at the end itself."""
        return substitute(differentiate(self._at(self.y), self.y)[1], {self.y.name: self.end})

    def found(self) -> Limit | None:
        """The limit, whose proof assumes only the facts that gave the region."""
        region = self.region
        if self.end not in ENDLESS and region.term(self.smooth) is TRUE:
            there = self.by_continuity()
            return there._replace(
                proof=cache(lambda: region.grounded(using(there.proof(), region.equality(self.smooth))))
            )
        if (approached := tends_to(self.function, self.x, self.end, self.side > 0, region)) is None:
            return None
        return approached[1]._replace(proof=cache(lambda: region.grounded(approached[1].proof())))

    def by_continuity(self) -> Limit:
        """At a finite end. The proof assumes that it is `smooth` there."""

        def proof() -> Theorem:
            small = Limit(
                1 / self.y, ZERO, lambda: self.law("at infinity", self.law("variable"), u=1 / self.y, a=INFINITY)
            )
            path = self.joined(
                "sum", self.constant(self.end), self.joined("product", self.constant(number(self.side)), small)
            )
            return self.law("continuous", path.proof(), u=self.path, v=self._at(self.y), a=self.end)

        return Limit(self.along, self._at(self.end), proof)

    def converging(self, found: Limit) -> tuple[Theorem, Theorem]:
        """That the function converges, and that the kernel's term for its limit ≡ the finite value that was found."""
        term = limit(self.y, self.along)
        equal = as_equality(term, found.value, self.law("limit", found.proof(), u=self.along, a=found.value))
        return self.reaching(found, term, lambda: as_formula(symmetric(equal))), equal

    def reaching(self, found: Limit, value: Term, is_equal: Proof) -> Theorem:
        """That the function tends to a value which equals the one that was found."""
        return self.law("value", found.proof(), is_equal(), u=self.along, a=found.value, b=value)

    def diverging(self, found: Limit) -> Theorem:
        """That it is absurd for the function to converge, if the limit that was found is infinite."""
        sign, finite = 1 if found.value is INFINITY else -1, limit(self.y, self.along)
        assumed = Limit(self.along, finite, lambda: assume(converges(self.y, self.along)))
        nothing = self.rewritten(self.plus(self.signed(found, sign), self.signed(assumed, -sign)), ZERO, ())
        return self.law("at most", self.constant(ONE).proof(), self.above(nothing, ZERO), u=ONE, a=ONE)

    def _at(self, value: Term) -> Term:
        return substitute(self.function, {self.x.name: value})


@limits.remembered
def limits_at_ends(function: Term, x: Term, span: Term, region: GoalRegion) -> tuple[list[End], list[Limit | None]]:
    """Each end, and the limit there if it is found. It may be infinite."""
    ends = [End(function, x, end, side, region) for end, side in zip(span.args, (1, -1), strict=True)]
    return ends, [end.found() for end in ends]
