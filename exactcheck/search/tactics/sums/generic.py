"""A generic index of a range: one that is none of the exceptions. What holds there is added up by `termwise`."""

from collections.abc import Sequence
from dataclasses import replace

from ....derived import PLAIN, canonical, leading
from ....kernel import (
    COMPARISONS,
    ZERO,
    Monomial,
    Sort,
    Term,
    bind,
    body_at,
    compare,
    conjoin,
    member,
    negate,
    substitute,
    variable,
)
from .lemmas import moved, proved_for_numbers
from .moves import Move, move, with_exceptions
from .oracle import Model, Oracle
from .saturation import Saturation

_ANY_INDEX = variable("_index", Sort.INT)
_MOST_FORCED = 2  # indices from one pair of terms


class GenericIndex:
    def __init__(self, outer: Saturation, oracle: Oracle, indices: Term, exceptions: list[Term]) -> None:
        self.outer, self.oracle, self.indices, self.exceptions = outer, oracle, indices, exceptions
        self.index = variable(outer.new_name(), Sort.INT)
        self.inner = outer  # the state with the index in it, once it is entered
        self.models: list[Model] = []  # of the inner state

    def enter(self) -> Saturation:
        _renew(self.outer, self.indices, self.exceptions)
        self.inner = self.outer.fork()
        differs = (compare("!=", self.index, each) for each in self.exceptions)
        self.inner.suppose(conjoin(member(self.index, self.indices), *differs))
        _renew(self.inner, self.indices, [*self.exceptions, self.index])
        return self.inner

    def monomials(self, term: Term) -> list[Monomial]:
        """Of each monomial of the term, the factors that depend on the index, if there are any."""
        parts = (tuple(f for f in monomial if self.index.name in f[0].free) for monomial in PLAIN.polynomial(term))
        return [part for part in parts if part]

    def holds(self, comparison: Term) -> bool:
        if self._is_lemma(comparison):
            return True
        if any(model.refutes(comparison) for model in self.models):
            return False
        answer = self.oracle.check([*self.inner.facts, negate(comparison)])
        self.models += [answer] if isinstance(answer, Model) else []
        return answer is False

    def add_strongest(self, left: Term, right: Term) -> None:
        """Add up the strongest comparison of the two terms that holds, if one does."""
        equal, below, above, at_most, at_least = (compare(op, left, right) for op in ("==", "<", ">", "<=", ">="))
        if not self.monomials(left - right) or self._is_lemma(equal):
            return
        holding = [weak for weak in (at_most, at_least) if self.holds(weak)]
        if len(holding) == 2:
            self.add(equal)
        elif holding and self.add(holding[0]) and self.holds(strict := below if holding[0] is at_most else above):
            self.add(strict)

    def add(self, comparison: Term) -> bool:
        """Add up a comparison that holds, and say whether it is new."""
        if comparison.op not in COMPARISONS or self._is_lemma(comparison):
            return False
        made = replace(self._move(comparison, self.index.name, self.exceptions), support=self.inner.moves)
        self.outer.lemmas[self._key(comparison)] = made
        self.outer.add(made, notice=False)
        notice_at(self.outer, made.fields["of"], self.exceptions)
        return True

    def add_by_lemma(self, comparison: Term, stated: Sequence[Term]) -> bool:
        """Add up a comparison that the other tactics prove for numbers, from those stated ones that hold."""
        if self._is_lemma(comparison) or not self.outer.is_new("lemma", self._key(comparison)):
            return False
        known = [each for each in stated if each is not comparison and self.holds(each)]
        if (made := proved_for_numbers(self.oracle.outside, comparison, known)) is None:
            return False
        self.inner.add(made, notice=False)
        for exception in self.exceptions:
            self.outer.add(moved(made, {self.index.name: exception}), notice=False)
        self.models = [model for model in self.models if not model.refutes(comparison)]
        return self.holds(comparison) and self.add(comparison)

    def add_unaided(self, comparison: Term) -> None:
        """Add up a comparison that the other tactics can prove at any index, with no moves."""
        if self.outer.is_new(self._key(comparison)):
            self.outer.add(self._move(comparison, self.index.name, []), notice=False)

    def name_difference(self, left: Term, right: Term) -> bool:
        """If the facts forbid that the terms are equal at all generic indices, name one where they are not."""
        if not self.monomials(left - right):
            return False
        equal, facts = compare("==", left, right), self.outer.facts
        made = self._move(equal, self.outer.new_name(), self.exceptions)
        if not self.oracle.refutes([*facts, made.formula]):
            return False
        if not any(self.outer.is_new(self._key(equal), turn) for turn in range(_MOST_FORCED)):
            return False
        for exception in self.exceptions:  # keep those that are needed, or where the terms are known to differ
            fewer = with_exceptions(made, [each for each in made.fields["except"] if each is not exception])
            differs = self.oracle.refutes([*facts, body_at(made.fields["of"], exception)])
            made = fewer if not differs and self.oracle.refutes([*facts, fewer.formula]) else made
        self.outer.add(replace(made, main=0, support=list(self.outer.moves)))
        return True

    def _move(self, comparison: Term, name: str, exceptions: list[Term]) -> Move:
        claim = bind("all", self.index, self.indices, comparison)
        return move("termwise", {"of": claim, "name": name, "except": exceptions})

    def _is_lemma(self, comparison: Term) -> bool:
        return comparison.op in COMPARISONS and self._key(comparison) in self.outer.lemmas

    def _key(self, comparison: Term) -> tuple[object, ...]:
        """The same for all multiples of one comparison, whatever the index is called."""
        gap = substitute(comparison.args[0] - comparison.args[1], {self.index.name: _ANY_INDEX})
        polynomial = PLAIN.polynomial(gap)
        scale = 1 / leading(polynomial) if polynomial else ZERO.data
        return canonical(self.indices), comparison.op, canonical(gap * (scale if comparison.op == "==" else abs(scale)))


def _renew(state: Saturation, indices: Term, exceptions: Sequence[Term]) -> None:
    """What was shown of a range's generic indices still holds when there are more exceptions, and then says more."""
    for key, made in state.lemmas.items():
        more = [each for each in exceptions if each not in made.fields["except"]]
        if more and made in state.moves and canonical(made.fields["of"].args[1]) is canonical(indices):
            state.moves.remove(made)
            state.lemmas[key] = with_exceptions(made, [*made.fields["except"], *more])
            state.moves.append(state.lemmas[key])
            notice_at(state, made.fields["of"], more)


def notice_at(state: Saturation, binder: Term, indices: Sequence[Term]) -> None:
    for index in indices:
        state.notice(body_at(binder, index), state.parts.get(index, 0) + 1)
