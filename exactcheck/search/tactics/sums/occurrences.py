"""Where terms stand in formulas."""

from collections.abc import Iterator, Sequence

from ....derived import PLAIN, Goal, canonical
from ....kernel import BINDERS, Sort, Term, atom, subterms, to_term, unclipped

Signed = tuple[Term, int]
Slot = tuple[Term, int]  # an array, and a position among its indices


def signed_parts(formula: Term, ignored: Sequence[Term] = ()) -> list[Signed]:
    """The subterms with no bound variable, each with 1 where its rise helps the formula and -1 where its fall does."""
    found: dict[Signed, None] = {}
    pending = [(formula, 1)]
    while pending:
        if (signed := pending.pop()) not in found and signed[0] not in ignored:
            found[signed] = None
            pending.extend(reversed(list(_children(*signed))))
    return list(found)


def _children(term: Term, sign: int) -> Iterator[Signed]:
    op, args = term.op, term.args
    if op in ("and", "or", "add", "max", "min", "floor", "exp"):
        yield from ((arg, sign) for arg in args)
    elif op in ("<", "<="):
        yield from ((args[0], -sign), (args[1], sign))
    elif op == "mul" and len(args) == 2 and args[0].op == "number":
        yield args[1], sign if args[0].data > 0 else -sign
    elif op == "if":
        yield from ((args[0], 1), (args[0], -1), (args[1], sign), (args[2], sign))
    elif op != "var":
        inner = _closed_parts(term) if op in (*BINDERS, "det", "opnorm") else args
        yield from ((arg, either) for arg in inner for either in (1, -1))


def _closed_parts(binder: Term) -> list[Term]:
    """The entries and binders inside a binder that do not depend on its variables."""

    def is_part(term: Term) -> bool:
        return term is not binder and term.op in ("at", *BINDERS) and not term.rank and is_closed(term)

    return [term for term in subterms(binder, lambda term: not is_part(term)) if is_part(term)]


def is_closed(term: Term) -> bool:
    return not any(name.startswith("_") for name in term.free)


def slots(entry: Term) -> Iterator[tuple[Slot, Term]]:
    """Each index of an entry, with the array and the position at which it stands."""
    root = entry
    while root.op == "at":
        root = root.args[0]
    while entry.op == "at":
        yield (root, entry.rank), entry.args[1]
        entry = entry.args[0]


def solved(difference: Term, unknown: Term) -> Term | None:
    """Where the difference is 0, if it is the unknown or its negative plus an integer with no bound variable."""
    slope = PLAIN.polynomial(difference).get(next(iter(atom(unknown))))
    if slope not in (1, -1):
        return None
    root = canonical(unknown - difference * slope)
    return root if unknown.name not in root.free and is_closed(root) and root.sort == unknown.sort else None


def varying_part(term: Term) -> Term:
    """The term less its constant."""
    return to_term({monomial: c for monomial, c in PLAIN.polynomial(unclipped(term)).items() if monomial})


def symbolic_domains(goal: Goal) -> list[Term]:
    """Those of the comprehensions that depend on the goal's variables."""
    parts = subterms(goal.formula, lambda part: part.height > 0)
    return [part.args[1] for part in parts if part.op in BINDERS and not part.args[1].free.isdisjoint(goal.scope)]


def size_variables(goal: Goal) -> list[Term]:
    return _integers_in(goal, symbolic_domains(goal))


def exponent_variables(goal: Goal) -> list[Term]:
    return _integers_in(goal, [part.args[-1] for part in subterms(goal.formula) if part.op in ("pow", "factorial")])


def _integers_in(goal: Goal, terms: Sequence[Term]) -> list[Term]:
    integers = (each for each, _ in goal.variables if each.sort == Sort.INT and not each.rank)
    return [each for each in integers if any(each.name in term.free for term in terms)]


def is_polynomial(term: Term, index: Term) -> bool:
    """Whether it is so in what depends on the index, with abs, max and the like allowed."""
    parts = (part for part in subterms(term, lambda part: part.op != "at") if index.name in part.free)
    return not any(
        part.op in ("exp", "log", "log2")
        or (part.op == "pow" and not (part.args[1].is_whole and part.args[1].data > 0))
        for part in parts
    )
