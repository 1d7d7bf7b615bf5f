"""Finding the calls of recursive definitions in a goal."""

from collections.abc import Iterable

from ....derived import canonical
from ....kernel import BINDERS, ONE, Term, bundle, subterms


def has_call(*terms: Term) -> bool:
    return any(part.op in ("call", "ends") for part in subterms(bundle(*terms)))


def calls_in(terms: Iterable[Term]) -> list[Term]:
    """The distinct calls whose arguments hold no bound variable. One that gives an array stands at its first entry."""
    whole, found = bundle(*terms), dict[Term, Term]()
    for part in subterms(whole):
        if part.op in ("call", "ends"):
            args = part.args[: len(part.data.ranks)]
            if all(arg.free <= whole.free for arg in args):
                call = part.data.value([*args, *[ONE] * len(part.data.sizes)])
                found.setdefault(canonical(call), call)
    return list(found.values())


def depth_of(call: Term) -> Term:
    return call.args[call.data.depth]


def offset(depth: Term, base: Term) -> int | None:
    """By how much a depth exceeds the base, if that is a whole number."""
    gap = canonical(depth - base)
    return int(gap.data.p) if gap.is_whole else None


def own_calls(call: Term) -> list[Term]:
    """Those that the definition's body makes, in terms of its parameters."""
    return [part for part in subterms(call.data.meaning.args[1]) if part.data is call.data]


def order(call: Term) -> int:
    """How far down the recursion reaches in one step."""
    depth = call.data.parameters[call.data.depth]
    return max((-(offset(depth_of(each), depth) or -1) for each in own_calls(call)), default=1)


def outside_binders(terms: Iterable[Term], *ops: str) -> list[Term]:
    """The terms of these kinds that stand under no binder and in no call."""
    parts = subterms(bundle(*terms), lambda part: part.op not in (*BINDERS, "call", "ends"))
    return [part for part in parts if part.op in ops]


def outermost(terms: Iterable[Term], *ops: str) -> list[Term]:
    """Those of them that hold a call."""
    return list(filter(has_call, outside_binders(terms, *ops)))
