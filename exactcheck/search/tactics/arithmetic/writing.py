"""A proof as steps of evidence. Long atoms get names, and a chain of splits becomes one step."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from ....derived import BOUNDS, Goal, atoms, bounds_form, opposite
from ....kernel import Json, Term, conjoin, make
from ...core.evidence import Abbreviations, above
from .problem import balanced
from .proofs import Leaf, Proof, Split, leaves


def evidence(goal: Goal, proof: Proof, refuted: Mapping[Term, Json] | None = None) -> Json:
    """`refuted` has the formulas that the proof takes to be false, with the steps that show it."""
    if not refuted:
        writer = _Writer(goal, _terms(proof))
        return writer.names.introduced_by(writer.step(proof))
    writer = _Writer(goal, ())  # the steps below give names of their own
    return above(
        {"rule": "cases", "first": list(map(writer.text, refuted))}, [*refuted.values(), evidence(goal, proof)]
    )


def _terms(proof: Proof) -> Iterator[Term]:
    pending = [proof]
    while pending:
        if isinstance(part := pending.pop(), Split):
            yield _oriented(part)[0]
            pending += [part.then, part.otherwise]
        else:
            yield from (term for multiplier, factors in part.summands for term in (multiplier, *factors))
            yield from _unmentioned(part)


def _oriented(split: Split) -> tuple[Term, Proof, Proof]:
    """The split with its shorter proof first."""
    if leaves(split.then) <= leaves(split.otherwise):
        return split.formula, split.then, split.otherwise
    return opposite(split.formula), split.otherwise, split.then


def _unmentioned(leaf: Leaf) -> list[Term]:
    cited = set(atoms(conjoin(*(bounds_form(factor) for summand in leaf.summands for factor in summand.factors))))
    return [term for term in leaf.about if term not in cited]


class _Writer:
    def __init__(self, goal: Goal, terms: Iterable[Term]) -> None:
        self._tidy, self.text = cache(self._tidied), cache(self._written)
        self.names = Abbreviations(goal, map(self._tidy, terms))

    def step(self, proof: Proof) -> Json:
        if isinstance(proof, Leaf):
            return self._leaf(proof)
        formulas, children = [], []
        while isinstance(proof, Split):
            formula, first, proof = _oriented(proof)
            formulas.append(self.text(formula))
            children.append(self.step(first))
        return above({"rule": "cases", "first": formulas}, [*children, self._leaf(proof)])

    def _leaf(self, leaf: Leaf) -> Json:
        multipliers: dict[str, Term] = {}
        for multiplier, factors in leaf.summands:
            product = "; ".join(map(self.text, factors)) or "1 > 0"
            multipliers[product] = multipliers[product] + multiplier if product in multipliers else multiplier
        fields = {
            "about": [self.text(term) for term in _unmentioned(leaf)],
            "sum": {product: self.text(multiplier) for product, multiplier in multipliers.items()},
        }
        step = {"rule": "combine", **{name: field for name, field in fields.items() if field}}
        if leaf.instance is None:
            return step
        name, point = leaf.instance
        return above({"rule": "lemma", "name": name, "instances": [{x: self.text(point[x]) for x in point}]}, [step])

    def _written(self, term: Term) -> str:
        if (tidy := self._tidy(term)).op != "==":
            return self.names.text(tidy)
        sides = (f"({self.text(side)})" if side.op == "if" else self.text(side) for side in tidy.args)
        return " == ".join(sides)  # the printer may swap an equation's sides, and so its sign

    def _tidied(self, term: Term) -> Term:
        """A formula in which each bound has its negative parts moved to the other side."""
        if term.op in ("and", "or"):
            return make(term.op, [self._tidy(arg) for arg in term.args])
        return balanced(term) if term.op in BOUNDS or (term.op == "==" and term.args[0].op == "number") else term
