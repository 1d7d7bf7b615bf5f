"""Lemmas about numbers, used at the entries in sight: those that the claim offers, and those that a sum calls for."""

from collections.abc import Sequence

from ....derived import atoms, bounds_form, show
from ....kernel import BINDERS, Point, Sort, Statement, Term, conjoin, substitute, subterms
from ...core.context import Context, GaveUp
from ...shared.matching import instance_of
from .moves import Branch, Move

_KINKS = ("max", "min", "abs")
_ALGEBRAIC = frozenset({"number", "var", "add", "mul", "floor", "mod", "if", "at", "and", "or", *_KINKS})


def lemma_move(name: str, lemma: Statement, point: Point) -> Move:
    return Move("lemma", {"name": name, "instances": [dict(point)]}, [Branch((), instance_of(lemma, point))])


def subjects(formula: Term) -> set[Term]:
    """The values of functions in a formula, other than entries and reciprocals, that depend on an entry."""
    found = (term for term in atoms(bounds_form(formula)) if term.op not in ("var", "at", "pow", "if", *BINDERS))
    return {term for term in found if any(part.op == "at" for part in subterms(term))}


def kinks(formula: Term) -> frozenset[Term]:
    """Of a lemma's instance, the terms that are better left closed, since it says what is needed of them."""
    return frozenset(term for term in subjects(formula) if term.op in _KINKS)


def is_transcendental(term: Term) -> bool:
    parts = subterms(term, lambda part: part.op not in (*BINDERS, "at"))
    plain = (*_ALGEBRAIC, *BINDERS)
    return any(
        part.free and part.op not in plain and not _is_plain_power(part) and part.sort <= Sort.REAL for part in parts
    )


def _is_plain_power(term: Term) -> bool:
    return term.op == "pow" and term.args[1].op == "number" and term.args[1].data.q == 1


def proved_for_numbers(context: Context, comparison: Term, known: Sequence[Term]) -> Move | None:
    """Prove the comparison with a variable for each entry and sum in it, given the known facts about these alone."""
    unknowns = _unknowns(comparison)
    facts = [fact for fact in known if set(_unknowns(fact)) <= set(unknowns)]
    if not unknowns:
        return None
    names = {f"t{place}": term for place, term in enumerate(unknowns, 1)}
    binders = ", ".join(
        f"{name} in {'reals' if term.sort == Sort.REAL else '-inf..inf'}" for name, term in names.items()
    )
    where = f" where {show(conjoin(*facts), names)}" if facts else ""
    name = f"termwise lemma {len(context.search.lemmas) + 1}"
    try:
        return lemma_move(name, context.add_lemma(name, f"forall {binders}{where}: {show(comparison, names)}"), names)
    except GaveUp:
        return None


def moved(made: Move, values: Point) -> Move:
    """The same lemma at another point."""
    (point,) = made.fields["instances"]
    fields = {**made.fields, "instances": [{name: substitute(term, values) for name, term in point.items()}]}
    return Move("lemma", fields, [Branch((), substitute(made.formula, values))])


def _unknowns(term: Term) -> list[Term]:
    leaves = ("var", "at", *BINDERS)
    return [part for part in subterms(term, lambda part: part.op not in leaves) if part.op in leaves]
