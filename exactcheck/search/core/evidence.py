"""Steps and terms, as evidence writes them."""

from collections.abc import Container, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import count

from ...derived import Goal, show, text_of
from ...kernel import BINDERS, COMPARISONS, Definition, Elaborator, InputError, Json, Sort, Statement, Term

_LONG_ATOM, _LONG_SUM = 16, 64  # characters


def above(step: Json, children: Sequence[Json]) -> Json:
    """A step with the proofs of its subgoals."""
    if len(children) > 1 and all(child == children[0] for child in children):
        return {**step, "each": children[0]}
    return {**step, "then": list(children)} if children else step


def written(term: Term, goal: Goal) -> str:
    """A term as evidence for this goal writes it."""
    return show(term, goal.scope)


def as_written(value: object, scope: Mapping[str, Term]) -> object:
    """A step's field, with text for each term in it."""
    if isinstance(value, list):
        return [as_written(each, scope) for each in value]
    if isinstance(value, dict):
        return {as_written(key, scope): as_written(each, scope) for key, each in value.items()}
    return show(value, scope) if isinstance(value, Term) else value


def definitions_in(statement: Statement) -> dict[str, Term]:
    """Each use of a definition, as it is written, with the compound term that it stands for."""
    scope, found = {**statement.definitions, **{binder.term.name: binder.term for binder in statement.binders}}, {}
    for node in statement.tree.iter_subtrees():
        if node.data in ("name", "call") and isinstance(scope.get(str(node.children[0])), Definition):
            with suppress(InputError):  # as for a use at a comprehension's index
                if (term := Elaborator().value(node, scope).term).args:
                    found[text_of(node)] = term
    return found


def unused_name(stem: str, taken: Container[str]) -> str:
    return next(name for i in count() if (name := f"{stem}{i or ''}") not in taken)


class Abbreviations:
    """Names for the long parts of terms. Written out in full, a deep network's term grows exponentially."""

    def __init__(self, goal: Goal, terms: Iterable[Term]) -> None:
        """Name the long parts of these terms that would be written more than once, the innermost first."""
        self.scope = goal.scope
        self._lets = []
        names = (name for i in count(1) if (name := f"t{i}") not in self.scope)
        for term in sorted(_repeated(terms), key=lambda term: term.depth):
            text = self.text(term)
            if len(text) >= (_LONG_SUM if term.op in ("add", *COMPARISONS) else _LONG_ATOM):
                self.scope[name := next(names)] = term
                self._lets.append(f"{name} = {text}")

    def text(self, term: Term) -> str:
        return show(term, self.scope)

    def introduced_by(self, step: Json) -> Json:
        """The step with the `let` that gives the names."""
        return {"rule": step["rule"], **({"let": self._lets} if self._lets else {}), **step}


def _repeated(terms: Iterable[Term]) -> list[Term]:
    uses: dict[Term, int] = {}
    pending = list(terms)
    for term in pending:
        uses[term] = uses.get(term, 0) + 1
        if term.op not in (*BINDERS, "var") and uses[term] <= (1 if _is_nameable(term) else 2):
            pending.extend(term.args)
    return [term for term, times in uses.items() if times > 1 and _is_nameable(term)]


def _is_nameable(term: Term) -> bool:
    return term.sort in (Sort.INT, Sort.REAL, Sort.BOOL) and term.op not in ("number", "mul", "var", "==", "build")
