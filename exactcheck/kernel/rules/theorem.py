"""Theorems, and the only way to make one."""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NamedTuple, ParamSpec

from .. import limits
from ..errors import require
from ..terms.formulas import conjuncts
from ..terms.graph import FALSE, TRUE, Sort, Term
from ..terms.wellformed import variables

P = ParamSpec("P")


class Sequent(NamedTuple):
    """For all values of the variables that make the hypotheses true, `term` has the same value as `value`.

    A formula is asserted by giving it the value true. No hypothesis is a conjunction: its parts stand for it.
    """

    hypotheses: frozenset[Term]
    term: Term
    value: Term = TRUE


class Theorem:
    """A sequent that a rule gave, with the `step` that did: the rule's name and its arguments."""

    __slots__ = ("hypotheses", "step", "term", "value")
    hypotheses: frozenset[Term]
    term: Term
    value: Term
    step: tuple[str, tuple[Any, ...]]

    def __new__(cls) -> "Theorem":
        raise TypeError("only a rule makes a theorem")

    def __setattr__(self, name: str, value: object) -> None:
        raise TypeError("a theorem cannot be changed")

    @property
    def formula(self) -> Term:
        """What the theorem asserts."""
        require(self.value is TRUE, "a premise must assert a formula")
        return self.term

    @property
    def is_absurd(self) -> bool:
        """Whether it says that no values make its hypotheses true."""
        return self.term is FALSE and self.value is TRUE


RULES: dict[str, Callable[..., Theorem]] = {}


def rule(function: Callable[P, Sequent]) -> Callable[P, Theorem]:
    """Admit a rule. It takes and gives only well-formed terms."""

    @wraps(function)
    def apply(*args: Any) -> Theorem:
        for arg in args:
            require(not hasattr(arg, "__next__"), "a rule takes no iterator, since it may read an argument twice")
            for each in arg if type(arg) in (list, tuple) else (arg,):
                if type(each) is Term and each.variables is None:
                    variables(each)
        hypotheses, term, value = function(*args)  # type: ignore[call-arg]
        variables(term), variables(value)
        require(term.sort == value.sort or max(term.sort, value.sort) == Sort.REAL, "the two sides differ in kind")
        limits.spend(5 + len(hypotheses) // 8)
        theorem, put = object.__new__(Theorem), object.__setattr__
        put(theorem, "hypotheses", hypotheses), put(theorem, "term", term), put(theorem, "value", value)
        put(theorem, "step", (function.__name__, args))
        return theorem

    RULES[function.__name__] = apply
    return apply  # type: ignore[return-value]


def given(*formulas: Term) -> frozenset[Term]:
    """Formulas as hypotheses."""
    parts = frozenset(part for formula in formulas for part in conjuncts(formula))
    for part in parts:
        variables(part)
        require(part.sort == Sort.BOOL, "a hypothesis is a formula")
    return parts


def hypotheses_of(theorems: Iterable[Theorem]) -> frozenset[Term]:
    return frozenset().union(*[theorem.hypotheses for theorem in theorems])


def is_number(*terms: Term) -> bool:
    return all(not term.rank and term.sort <= Sort.REAL for term in terms)
