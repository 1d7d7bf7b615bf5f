"""Conversions, as in LCF: functions from a term to an equal one, which can say why it is equal."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress

from ...kernel import (
    Rejected,
    Ring,
    Sort,
    Term,
    Theorem,
    congruence,
    conjuncts,
    identity,
    limits,
    rebuild,
    symmetric,
    to_term,
)
from ..scratch import Scratch
from .rules import Proof, at_values, chain, local, reflexive, using, with_args

Rewrite = tuple[Term, Proof]  # a term, and the proof that some other equals it


class Conversion(Scratch):
    """Applies `step` to every subterm, from the leaves up, under binders too. It gives None to leave a term alone."""

    def __init__(self, step: Callable[[Term], Rewrite | None]) -> None:
        self._step = step
        self._done: dict[Term, tuple[Term, Proof | None]] = {}
        self._proved: dict[Term, Theorem] = {}

    def __call__(self, term: Term) -> Term:
        if term.op == "var":
            return term
        if term not in self._done:
            limits.spend(4 + len(term.args))
            inner = rebuild(term, [self(arg) for arg in term.args])
            self._done[term] = self._step(inner) or (inner, None)
        return self._done[term][0]

    def proof(self, term: Term) -> Theorem:
        if self(term) is term:
            return reflexive(term)
        if term not in self._proved:
            inner = with_args(term, *[self.proof(arg) for arg in term.args if self(arg) is not arg])
            last = self._done[term][1]
            self._proved[term] = chain(inner, last()) if last else inner
        return self._proved[term]


def ring_identity(left: Term, right: Term, signs: Sequence[Term] = ()) -> Theorem:
    return reflexive(left) if left is right else identity(left, right, signs)


def identity_in(atoms: Sequence[Term], left: Term, right: Term) -> Theorem:
    """left ≡ right, by multiplying out all but these terms."""
    if left is right:
        return reflexive(left)
    letters = {atom: _letter(place) for place, atom in enumerate(atoms) if atom.op != "number"}
    with suppress(Rejected):  # an atom that is a product may have merged with another
        general = _general_identity(_abstracted(left, letters), _abstracted(right, letters))
        return at_values(general, [*letters.values()], [*letters])
    return identity(left, right, ())


_general_identity = limits.remembered(ring_identity)


@limits.remembered
def _letter(place: int) -> Term:
    """The same in every identity, so that those of one shape are proved once."""
    return local()


def _abstracted(term: Term, letters: dict[Term, Term]) -> Term:
    if term in letters or term.op not in ("add", "mul", "pow", "exp"):
        return letters.get(term, term)
    return rebuild(term, [_abstracted(arg, letters) for arg in term.args])


@limits.remembered
def _multiplying_out() -> Conversion:
    ring = Ring()

    def step(term: Term) -> Rewrite | None:
        if term.rank or term.sort > Sort.REAL or (form := to_term(ring.polynomial(term))) is term:
            return None
        return form, lambda: identity(term, form, ())

    return Conversion(step)


def alike(left: Term, right: Term) -> Theorem:
    """left ≡ right, if they differ only in their arithmetic, at whatever depth."""
    if left.sort <= Sort.REAL and left is not right:
        with suppress(Rejected):
            return identity(left, right, ())
    form = _multiplying_out()
    return reflexive(left) if left is right else chain(form.proof(left), symmetric(form.proof(right)))


def joined(first: Theorem, second: Theorem) -> Theorem:
    """a ≡ b and c ≡ d give a ≡ d, if b and c are `alike`."""
    return chain(first, alike(first.value, second.term), second)


def equal_by(left: Term, right: Term, *equalities: Theorem) -> Theorem:
    """left ≡ right, if they are `alike` once these equalities are put into both."""
    return joined(congruence(left, equalities), symmetric(congruence(right, equalities)))


class Reasons(Scratch):
    """Formulas that follow from the `known` ones, each with a proof that assumes only those and earlier ones."""

    def __init__(self, known: Container[Term]) -> None:
        self._known = known
        self._proofs: dict[Term, Proof] = {}
        self._grounded: dict[Proof, Theorem] = {}

    def add(self, formula: Term, proof: Proof) -> None:
        for part in conjuncts(formula):
            if part not in self._known:
                self._proofs.setdefault(part, proof)

    def grounded(self, theorem: Theorem) -> Theorem:
        """The theorem with each such hypothesis traced back to the known ones."""
        needed = sorted((each for each in theorem.hypotheses if each in self._proofs), key=lambda each: each.key)
        proofs = dict.fromkeys(self._proofs[each] for each in needed)
        for proof in proofs:
            if proof not in self._grounded:
                self._grounded[proof] = self.grounded(proof())
        return using(theorem, *(self._grounded[proof] for proof in proofs))
