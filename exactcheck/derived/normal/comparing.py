"""Comparing a sum with 0 term by term, but for some exceptions. Those are first made 0, one after the other."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...kernel import (
    ONE,
    ZERO,
    Sort,
    Term,
    Theorem,
    add,
    assume,
    bind,
    body_at,
    choose,
    compare,
    congruence,
    conjoin,
    conjuncts,
    implies,
    instantiate,
    integers,
    member,
    negate,
    substitute,
    transitive,
)
from ..logic.conversions import equal_by, identity_in
from ..logic.linear import derive, granted, schema
from ..logic.rules import (
    as_equality,
    as_formula,
    by_cases,
    chain,
    implication,
    local,
    reflexive,
    using,
)
from .sums import by_induction, empty, grown, linear, span

_NONE_YET = "x == 0 and y == 0 implies x == y + (u if n <= k and k <= n - 1 else 0)"
_ONE_LESS = (  # with the sums x and y up to m, the next term z, and the term u at the exception k
    "n <= m + 1 and (m + 1 != k or z == u) and x == y + (u if n <= k and k <= m else 0)"
    " implies (x + z) - ((y + (0 if m + 1 == k else z)) + (u if n <= k and k <= m + 1 else 0)) == 0"
)
_STRICTLY = (  # the sum x, with its next term y, is negative once the count z, with its next term u, is positive
    "x <= 0 and (z <= 0 or x < 0) and y <= 0 and (u <= 0 or y < 0) implies x + y <= 0 and (z + u <= 0 or x + y < 0)"
)


@dataclass
class Comparison:
    op: str
    whole: Term
    exceptions: Sequence[Term]
    counted: Sequence[Term]  # for each exception, what is left of the condition that it is in the range and is new
    plain: Sequence[Sequence[Theorem]]  # and the other parts of that condition

    def added_up(self, index: Term, comparison: Term, pointwise: Theorem, left_out: Term, some_left: Term) -> Theorem:
        """whole op left_out, given the comparison at each ordinary index, and a span that is not negative."""
        indices, (lo, hi), gap = self.whole.args[1], self.whole.args[1].args, body_at(self.whole, index)
        less = using(schema(f"x {self.op} y implies x - y {self.op} 0", *comparison.args), pointwise)
        less = less if self.op != "==" else as_formula(less)
        rest, same = self._without_exceptions(index, gap)
        if self.op != "<":
            step = schema(
                f"x == y + z and y {self.op} 0 implies x - z {self.op} 0", self.whole, self._sum(index, rest), left_out
            )
            signed = self._signed(index, rest, None, less)
            gap_sign = using(step if self.op != "==" else as_formula(step), as_formula(same), signed)
        else:
            ones, count = self._without_exceptions(index, ONE)
            size = as_formula(linear(count.term, [(ONE, ONE)], span(indices)))
            some = derive(compare("<", 0, self._sum(index, ones)), as_formula(count), size, some_left)
            signed = derive(compare("<", self._sum(index, rest), 0), self._signed(index, rest, ones, less), some)
            gap_sign = using(
                schema("x == y + z and y < 0 implies x - z < 0", self.whole, self._sum(index, rest), left_out),
                as_formula(same),
                signed,
            )
        last = schema(f"x - y {self.op} 0 implies x {self.op} y", self.whole, left_out)
        reached = derive(compare("<=", lo - 1, hi), compare(">=", span(indices), 0))
        return using(using(last if self.op != "==" else as_formula(last), gap_sign), reached)

    def _sum(self, index: Term, body: Term, end: Term | None = None) -> Term:
        lo, hi = self.whole.args[1].args
        return bind("sum", index, integers(lo, end or hi), body)

    def _without_exceptions(self, index: Term, body: Term) -> tuple[Term, Theorem]:
        """The body with 0 at the exceptions; and the sum as its sum, plus the terms at those that count."""
        rest, theorem, parts = body, reflexive(self._sum(index, body)), []
        for exception, counts, known in zip(self.exceptions, self.counted, self.plain, strict=True):
            one_less = self._one_less(index, rest, exception)
            term = substitute(body, {index.name: exception})
            parts.append(choose(counts, term, ZERO))
            guarded = choose(member(exception, self.whole.args[1]), substitute(rest, {index.name: exception}), ZERO)
            rest = choose(compare("==", index, exception), ZERO, rest)
            counting = _same_if(guarded, parts[-1], term, counts, known)
            one_less = chain(one_less, congruence(one_less.value, [counting, reflexive(self._sum(index, rest))]))
            theorem = chain(theorem, congruence(theorem.value, [one_less, *map(reflexive, parts[:-1])]))
        total = self._sum(index, rest)
        return rest, chain(theorem, identity_in([total, *parts], theorem.value, total + add(*parts)))

    def _one_less(self, index: Term, body: Term, exception: Term) -> Theorem:
        (lo, hi), m, there = self.whole.args[1].args, local(Sort.INT), substitute(body, {index.name: exception})
        rest = choose(compare("==", index, exception), ZERO, body)
        sums, following = [self._sum(index, each, m) for each in (body, rest)], substitute(body, {index.name: m + 1})
        right = sums[1] + choose(member(exception, integers(lo, m)), there, ZERO)
        claim, start = compare("==", sums[0], right), {m.name: lo - 1}
        empties = [granted(empty(substitute(each, start))) for each in sums]
        base = schema(_NONE_YET, *(each.term for each in empties), there, lo, exception)
        base = using(as_formula(base), *map(as_formula, empties))
        general = congruence(substitute(body, {index.name: (k := local(Sort.INT))}), [as_equality(k, exception)])
        same = implication(compare("==", m + 1, exception), as_formula(instantiate(general, [k], [m + 1])))
        step = using(schema(_ONE_LESS, *sums, following, there, lo, m, exception), same)
        grows = congruence(substitute(claim, {m.name: m + 1}), [grown(each) for each in sums])
        step = transitive(
            grows, as_formula(using(schema("x - y == 0 implies x == y", *grows.value.args), as_formula(step)))
        )
        theorem = by_induction(m, lo - 1, hi, claim, base, using(step, _reached(lo, m)))
        return as_equality(substitute(sums[0], {m.name: hi}), substitute(right, {m.name: hi}), theorem)

    def _signed(self, index: Term, rest: Term, ones: Term | None, less: Theorem) -> Theorem:
        """That the sum of the rest is at most 0, or is 0. With `ones`, also that it is less if theirs is positive."""

        def claim(x: Term, y: Term | None) -> Term:
            if y is None:
                return compare(self.op, x, 0)
            return conjoin(compare("<=", x, 0), implies(compare("<", 0, y), compare("<", x, 0)))

        (lo, hi), m, bodies = self.whole.args[1].args, local(Sort.INT), [rest, *[ones] * (ones is not None)]
        gap, at_index = body_at(self.whole, index), claim(rest, ones)
        tests = list(dict.fromkeys(compare("==", index, each) for each in self.exceptions))
        ordinary = congruence(at_index, [*(assume(negate(test)) for test in tests), reflexive(gap)] if tests else ())
        theorem = transitive(
            ordinary, less if ones is None else using(schema("x < 0 implies x <= 0 and x < 0", gap), less)
        )
        for place in range(len(tests)):
            known = [assume(tests[place]), *(assume(negate(test)) for test in tests[place + 1 :])]
            theorem = by_cases(tests[place], congruence(at_index, known), theorem)
        sums = [self._sum(index, each, m) for each in bodies if each]
        whole, start = claim(sums[0], sums[1] if ones else None), {m.name: lo - 1}
        base = congruence(substitute(whole, start), [granted(empty(substitute(each, start))) for each in sums])
        terms = [
            x
            for each, body in zip(sums, bodies, strict=True)
            if body
            for x in (each, substitute(body, {index.name: m + 1}))
        ]
        if ones is None:
            step = schema(f"x {self.op} 0 and y {self.op} 0 implies x + y {self.op} 0", *terms)
        else:
            step = schema(
                _STRICTLY,
                *terms,
            )
        step = using(step if self.op != "==" else as_formula(step), instantiate(theorem, [index], [m + 1]))
        step = transitive(congruence(substitute(whole, {m.name: m + 1}), [grown(each) for each in sums]), step)
        step = using(step, _reached(lo, m), schema("n < m implies n + 1 <= m", m, hi))
        return by_induction(m, lo - 1, hi, whole, base, step)


def _reached(lo: Term, m: Term) -> Theorem:
    return schema("n - 1 <= m implies n <= m + 1", lo, m)


def _same_if(left: Term, right: Term, kept: Term, counts: Term, known: Sequence[Theorem]) -> Theorem:
    """Two conditionals are equal, by cases on the first part of `counts` that fails."""
    open_parts, shield = conjuncts(counts), reflexive(kept)

    def under(*facts: Theorem) -> Theorem:
        return equal_by(left, right, *known, *facts, shield)

    theorem = under(*map(assume, open_parts))
    for place in reversed(range(len(open_parts))):
        theorem = by_cases(
            open_parts[place], theorem, under(*map(assume, open_parts[:place]), assume(negate(open_parts[place])))
        )
    return theorem
