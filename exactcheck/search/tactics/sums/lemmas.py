"""Lemmas about numbers, used at the entries in sight: those that the claim offers, and those that a sum calls for."""

from collections.abc import Mapping, Sequence
from functools import cache

from ....derived import atoms, bounds_form, canonical, show
from ....kernel import (
    BINDERS,
    OF_TABLES,
    Point,
    Sort,
    Statement,
    Term,
    conjoin,
    rebuild,
    substitute,
    subterms,
    variable,
)
from ...core.context import Context, GaveUp
from ...shared.matching import instance_of
from .moves import Branch, Move

LEAVES = (*OF_TABLES, "var", "at", *BINDERS)  # the terms for which a lemma about numbers has variables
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
    leaves = {canonical(leaf): leaf for leaf in unknowns(comparison)}
    facts = [fact for fact in known if all(canonical(leaf) in leaves for leaf in unknowns(fact))]
    if not leaves or any(leaf.sort > Sort.REAL for leaf in leaves):
        return None
    names = {key: variable(f"t{place}", key.sort) for place, key in enumerate(leaves, 1)}
    binders = ", ".join(f"{x.name} in {'reals' if x.sort == Sort.REAL else '-inf..inf'}" for x in names.values())
    where = f" where {show(conjoin(*(put(fact, names) for fact in facts)))}" if facts else ""
    text = f"forall {binders}{where}: {show(put(comparison, names))}"
    taken = context.cached(proved_for_numbers, dict[str, str])
    name, proved = taken.setdefault(text, f"termwise lemma {len(taken) + 1}"), context.search.driver.lemmas
    try:
        lemma = proved.get(name) or context.refunded(lambda: context.add_lemma(name, text))
    except GaveUp:
        return None
    return lemma_move(name, lemma, {x.name: leaves[key] for key, x in names.items()})


def moved(made: Move, values: Point) -> Move:
    """The same lemma at another point."""
    (point,) = made.fields["instances"]
    fields = {**made.fields, "instances": [{name: substitute(term, values) for name, term in point.items()}]}
    return Move("lemma", fields, [Branch((), substitute(made.formula, values))])


def unknowns(term: Term) -> list[Term]:
    return [part for part in subterms(term, lambda part: part.op not in LEAVES) if part.op in LEAVES]


def put(term: Term, values: Mapping[Term, Term]) -> Term:
    """The term with values for some of its unknowns, which are given by their canonical forms."""

    @cache
    def visit(part: Term) -> Term:
        return values.get(canonical(part), part) if part.op in LEAVES else rebuild(part, [*map(visit, part.args)])

    return visit(term)
