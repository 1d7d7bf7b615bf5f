"""Writing out every comprehension of known size."""

from ...kernel import BINDERS, Term, Theorem
from ..logic.rules import chain, reflexive, with_args
from .normaliser import BasicNormaliser


def unrolling(term: Term, normal: BasicNormaliser) -> Theorem:
    """term ≡ unrolled(term, normal.written_out)."""
    done: dict[Term, Theorem] = {}

    def visit(term: Term) -> Theorem:
        if term not in done:
            if term.op in BINDERS and (written := normal.written_out(term)) is not term:
                first = normal.writing_out(term)
                done[term] = chain(first, visit(written)) if written.height else first
            else:
                done[term] = with_args(term, *[visit(arg) for arg in term.args if arg.height and arg.op != "var"])
        return done[term]

    return visit(term) if term.height else reflexive(term)
