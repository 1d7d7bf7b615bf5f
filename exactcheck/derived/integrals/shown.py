"""What a refutation's own steps have shown of closed integrals. It serves only to describe the failure."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from ...kernel import INFINITE, Term, rebuild
from ..normal.canonical import canonical

_SHOWN: ContextVar[Mapping[Hashable, Term] | None] = ContextVar("shown", default=None)


def normal_integrand(binder: Term) -> tuple[Term, Term]:
    """What two spellings of one integral share. Its own canonical form might set off a quadrature."""
    return canonical(binder.args[1]), canonical(binder.args[2])


@contextmanager
def knowing(equal_terms: Mapping[Term, Term]) -> Iterator[None]:
    token = _SHOWN.set({_key(part): value for part, value in equal_terms.items()})
    try:
        yield
    finally:
        _SHOWN.reset(token)


def as_shown(term: Term) -> Term:
    """With what is known of its closed parts put in."""
    left, done = dict(_SHOWN.get() or {}), dict[Term, Term]()

    def visit(part: Term) -> Term:
        if part.height and part not in done:
            if not part.free and (value := left.pop(key := _key(part), None)) is not None:
                done[part], left[key] = visit(value), value  # meanwhile it is left out, so that a circle ends
            else:
                done[part] = rebuild(part, [visit(arg) for arg in part.args])
        return done.get(part, part)

    return visit(term) if left else term


def _key(part: Term) -> Hashable:
    return (part.op, *normal_integrand(part)) if part.op in (*INFINITE, "all", "any") else part
