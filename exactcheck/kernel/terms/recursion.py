"""Recursive functions. "ends" is 1 if the evaluation of a call does, and "call" is its value. Else both are 0."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from .binders import dimensions, substitute
from .formulas import compare, conjoin, implies
from .graph import TRUE, ZERO, Sort, Term, node


@dataclass(eq=False, repr=False)
class Recursion:
    """A function whose values are numbers. One that gives arrays has their indices as its last parameters."""

    name: str
    ranks: tuple[int, ...]  # of the arguments in the text
    parameters: Sequence[Term]  # variables; each size of an array is max(n, 0) for a variable n
    sizes: Sequence[Term]  # of its values
    fits: Term = TRUE  # that the body has those sizes
    depth: int = field(init=False)  # the place of the parameter that each call makes smaller
    meaning: Term = field(init=False)  # a bundle of the three terms of `unfolded`

    def __repr__(self) -> str:
        return f"{self.name}{self.ranks}"

    def value(self, args: Sequence[Term]) -> Term:
        return node("call", tuple(args), Sort.REAL, self)

    def ends(self, args: Sequence[Term]) -> Term:
        return compare("<", ZERO, node("ends", tuple(args[: len(self.ranks)]), Sort.INT, self))

    def unfolded(self, args: Sequence[Term]) -> tuple[Term, ...]:
        """At these arguments: that a base case lies at or below them; that the body is defined; and the body."""
        return self.at(self.meaning, args).args

    def at(self, term: Term, args: Sequence[Term]) -> Term:
        values: dict[str, Term] = {}
        for x, arg in zip(self.parameters, args, strict=False):
            values |= {x.name: arg} | {n.args[0].name: each for n, each in zip(x.args, dimensions(arg), strict=True)}
        return substitute(term, values)

    def definition(self, args: Sequence[Term]) -> Term:
        """What is true of the least function that meets the recursion's equation."""
        (_, defined, body), ends = self.unfolded(args), self.ends(args)
        return conjoin(implies(defined, ends), implies(ends, conjoin(defined, compare("==", self.value(args), body))))
