"""Normal forms: arithmetic as polynomials over atoms, by identities that hold wherever the given bounds do.

An atom has a negative exponent only where it is not 0, and a fractional one only where it is not negative.
Exponentials split into atoms exp(monomial), and logarithms of products into sums. Each form is found first, and is
proved only if a proof asks for it.
"""

from collections.abc import Callable
from contextlib import suppress

from ...kernel import (
    BINDERS,
    COMPARISONS,
    FALSE,
    OPPOSITES,
    TRUE,
    ZERO,
    LimitExceeded,
    NotListable,
    OutOfWork,
    Polynomial,
    Rejected,
    Sort,
    Term,
    Theorem,
    atom,
    call,
    combination,
    compare,
    congruence,
    expand,
    flattened,
    floor,
    in_order,
    law,
    length,
    limits,
    make,
    number,
    rearrange,
    rebuild,
    symmetric,
    to_term,
    truth_of_sign,
    unfold,
)
from ..logic.conversions import Rewrite
from ..logic.enclosures import Enclosures
from ..logic.linear import lifted, schema
from ..logic.rules import Proof, as_formula, chain, falsity, reflexive, same_parts, using, with_args
from .exponentials import Exponentials
from .factors import leading
from .identities import IDENTITIES
from .products import Form
from .signed import View, is_natural_power

_LARGEST_EXPANDED = 5
_unfold = limits.remembered(unfold)  # for all normalisers


def is_small_determinant(term: Term) -> bool:
    return term.op == "det" and (size := length(term.args[0])).is_whole and size.data <= _LARGEST_EXPANDED


class BasicNormaliser(Exponentials):
    def __init__(self, bounds: Enclosures) -> None:
        super().__init__(bounds)
        self._forms: dict[Term, Form] = {}
        self._terms: dict[Term, tuple[Term, Proof | None]] = {}
        self._equalities: dict[Term, Theorem] = {}

    def polynomial(self, term: Term) -> Polynomial:
        if term not in self._forms:
            self._forms[term] = self._form(term)
        return self._forms[term][0]

    def term(self, term: Term) -> Term:
        if not term.args or term.op == "var":
            return term
        if term not in self._terms:
            is_number = term.sort <= Sort.REAL and not term.rank
            self._terms[term] = (to_term(self.polynomial(term)), None) if is_number else self._other_form(term)
        return self._terms[term][0]

    def views(self, term: Term) -> list[View]:
        return [
            self.plain_view(term),
            View(self.bounds(self.term(term)), lambda: self.equality(term), self.bounds.prove),
        ]

    def is_zero(self, term: Term) -> bool:
        return not self.numerator(self.polynomial(term), lambda base: base.op == "add")

    def hidden_zero(self, form: Term) -> Proof | None:
        """The proof that a normal form is 0 after all."""
        return None

    # Proofs

    def equality(self, term: Term) -> Theorem:
        if (form := self.term(term)) is term:
            return reflexive(term)
        if term not in self._equalities:
            proof = self._terms[term][1] or self._forms[term][1]
            self._equalities[term] = (self._at_once(term, form) or proof()) if proof else self.by_algebra(term, form)
        return self._equalities[term]

    def by_algebra(self, term: Term, form: Term) -> Theorem:
        """term ≡ form, by multiplying out, once the leaves of the term's sums and products are in normal form."""
        return self._at_once(term, form) or self.equal_as_is(term, form, *self.leaf_equalities(term))

    def leaf_equalities(self, term: Term) -> list[Theorem]:
        def is_opened(part: Term) -> bool:
            is_plain = part is term or self._forms.get(part, ((), None))[1] is None
            return is_plain and (part.op in ("add", "mul") or is_natural_power(part))

        return self._of_leaves(term, is_opened)

    def _at_once(self, term: Term, form: Term) -> Theorem | None:
        """term ≡ form by one identity that reaches into quotients and exponentials too, as it mostly can."""
        if not self.long_atoms and self._is_routine(term):
            with suppress(Rejected):
                return self.equal_as_is(term, form, *self._of_leaves(term, self._is_routine))
        return None

    def _is_routine(self, term: Term) -> bool:
        """Whether the kernel's ring can be expected to treat its outermost operation as this one does."""
        match term.op:
            case "add" | "mul":
                return term not in self.cancelling
            case "pow" if term.args[1].op == "number" and term not in self.cancelling:
                return is_natural_power(term) or all(
                    base.op != "add" and len(self.polynomial(base)) == 1 for base, _ in self.factors(term.args[0])
                )
            case "exp":
                return not any(len(each) == 1 and each[0][0].op == "log" for each in self.polynomial(term.args[0]))
        return False

    def _of_leaves(self, term: Term, is_opened: Callable[[Term], bool]) -> list[Theorem]:
        seen, stack, leaves = set(), [term], []
        while stack:
            if (part := stack.pop()).args and part not in seen:
                seen.add(part)
                if is_opened(part):
                    stack.extend(part.args)
                elif self.term(part) is not part:
                    leaves.append(part)
        return [*map(self.equality, leaves)]

    def equal(self, left: Term, right: Term) -> Theorem:
        """left ≡ right, if they have one normal form, or are numbers whose difference `is_zero`."""
        if left is right:
            return reflexive(left)
        if self.term(left) is self.term(right) or left.sort > Sort.REAL:
            return chain(self.equality(left), symmetric(self.equality(right)))
        return using(schema("x - y == 0 implies x == y", left, right), as_formula(self.vanishing(left - right)))

    def vanishing(self, term: Term) -> Theorem:
        """term ≡ 0, if it `is_zero`."""
        return chain(self.equality(term), self.equal_as_is(self.term(term), ZERO))

    # Numbers

    def _form(self, term: Term) -> Form:
        op, args = term.op, term.args
        match op:
            case "number" | "var" | "pi":
                return atom(term), None
            case "add":
                return combination([(1, self.polynomial(arg)) for arg in args]), None
            case "mul" if len(args) == 2 and args[0].op == "number" and self._is_plain_factor(args[1]):
                return combination([(args[0].data, self.polynomial(args[1]))]), None
            case "mul":
                return self.cancelled(term, self.factors(term))
            case "pow" if args[1].is_whole:
                return self.cancelled(term, self.factors(term))
            case "pow":
                result, proof = self.power_term(args[0], self.term(args[1]))
                return result, lambda: chain(self._with_normal_exponent(term), proof())
            case "exp":
                result, proof = self.exp(self.polynomial(args[0]))
                return result, lambda: chain(with_args(term, self.equality(args[0])), proof())
            case "log":
                return self.log(args[0])
            case "log2":
                return self._via((call("log", args[0]) / call("log", number(2)), lambda: law("log2", args)))
            case "mod":
                return self._via((args[0] - args[1] * floor(args[0] / args[1]), lambda: law("remainder", args)))
        if simpler := self._simplified(term):
            return self._via(simpler)
        if op in ("det", "opnorm") and not term.free:  # its table would become a list
            return atom(term), lambda: reflexive(term)
        inner, first = self._with_normal_args(term)
        if inner is term:
            return atom(term), lambda: reflexive(term)
        if simpler := self._simplified(inner):
            return (
                self._via((simpler[0], lambda: chain(first(), simpler[1]())))
                if simpler[0] is not term
                else (atom(term), lambda: reflexive(term))
            )
        return self._via((inner, first))

    def _is_plain_factor(self, term: Term) -> bool:
        """Whether it has no factors of its own, and no sum below the line with which it could cancel."""
        if term.op in ("mul", "pow", "prod"):
            return False
        return not any(k < 0 and x.op == "add" for monomial in self.polynomial(term) for x, k in monomial)

    def _with_normal_exponent(self, term: Term) -> Theorem:
        base, exponent = term.args[0], self.equality(term.args[1])
        return lifted("x^y", reflexive(base), exponent) if base is exponent.term else with_args(term, exponent)

    def _via(self, other: Rewrite) -> Form:
        return self.polynomial(other[0]), lambda: chain(other[1](), self.equality(other[0]))

    def _simplified(self, term: Term) -> Rewrite | None:
        """The term without its outermost function, where the bounds or the sizes allow that."""
        if is_small_determinant(term):
            return unfold(term).value, lambda: unfold(term)
        if term.op in IDENTITIES:
            found = IDENTITIES[term.op](self, *term.args)
        else:
            found = self.written_out(term), lambda: self.writing_out(term)
        return found if found and found[0] is not term else None

    def _with_normal_args(self, term: Term) -> Rewrite:
        changed = [arg for arg in term.args if self.term(arg) is not arg]
        return rebuild(term, [self.term(arg) for arg in term.args]), lambda: with_args(
            term, *map(self.equality, changed)
        )

    def written_out(self, term: Term) -> Term:
        try:
            is_table = term.op == "build" and term.free  # it may be the argument of det, say, which takes no list
            return expand(term, self.term(term.args[1])) if term.op in BINDERS and not is_table else term
        except OutOfWork:  # says nothing of this term, and so must not be remembered with it
            raise
        except (NotListable, LimitExceeded):
            return term

    def writing_out(self, term: Term) -> Theorem:
        listed = with_args(term, self.equality(term.args[1]))
        return chain(listed, _unfold(listed.value))

    # Formulas, vectors and domains

    def _other_form(self, term: Term) -> Rewrite:
        if term.op in COMPARISONS:
            return self._comparison(term)
        if (written := self.written_out(term)) is not term:
            return self.term(written), lambda: chain(self.writing_out(term), self.equality(written))
        inner, first = self._with_normal_args(term)
        if term.op not in ("and", "or"):
            return inner, first
        form = make(term.op, in_order(flattened(term.op, inner)))
        return form, lambda: chain(first(), same_parts(inner, form))

    def _comparison(self, formula: Term) -> Rewrite:
        """The difference of the sides, with leading coefficient 1, against 0."""
        op, gap = formula.op, formula.args[0] - formula.args[1]

        def moved() -> Theorem:
            return schema(f"(x {op} y) == (x - y {op} 0)", *formula.args)

        def settled(truth: bool) -> Theorem:
            views = [self.plain_view(gap)] if truth_of_sign(op, self.bounds(gap)) is not None else None
            fact = self.sharply(gap, op if truth else OPPOSITES[op], ZERO, views)
            return chain(moved(), fact if truth else falsity(fact))

        for bounds in (self.bounds, self.sharp_bounds):
            if (truth := truth_of_sign(op, bounds(gap))) is not None:
                return TRUE if truth else FALSE, lambda truth=truth: settled(truth)
        difference = self.polynomial(gap)
        if op in ("==", "!=") and (zero := self.hidden_zero(to_term(difference))):
            return TRUE if op == "==" else FALSE, lambda: _put(moved(), chain(self.equality(gap), zero()))
        lead = leading(difference)
        scaled = to_term(combination([(1 / lead, difference)]))
        keeps_side = lead > 0 or op in ("==", "!=")
        form = compare(op, *((scaled, ZERO) if keeps_side else (ZERO, scaled)))

        def proof() -> Theorem:
            factor = number(lead if keeps_side else -lead)
            with suppress(Rejected):  # mostly, multiplying out is all that is left once the leaves are normal
                if self._forms[gap][1] is None and not self.long_atoms:
                    first = congruence(formula, self.leaf_equalities(gap))
                    return chain(first, rearrange(first.value, form, factor, ()))
            normal = _put(moved(), self.equality(gap))
            return normal if normal.value is form else chain(normal, rearrange(normal.value, form, factor, ()))

        return form, proof


def _put(theorem: Theorem, side: Theorem) -> Theorem:
    return chain(theorem, with_args(theorem.value, side))
