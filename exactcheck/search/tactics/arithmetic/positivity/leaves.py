"""A subdivision as a proof: a split for each cut, and in each cone the products of facets that cancel a fact."""

from collections.abc import Iterable

from flint import fmpq_mpoly

from .....derived import show
from .....kernel import ONE, TRUE, Sort, Statement, Term, add, mul, number, variable
from ....core import budget
from ....core.context import Context
from ....core.evidence import unused_name
from ....shared.polynomials import Ring
from ..proofs import Leaf, Proof, Split, Summand, leaves
from .cones import Empty, Halved, Tree
from .forms import Fact

_LONG = 30  # terms in a form


class Prover:
    def __init__(self, context: Context, ring: Ring) -> None:
        self.context, self.ring, self.used = context, ring, set[Fact]()

    def proof(self, tree: Tree) -> Proof:
        if isinstance(tree, Halved):
            then, otherwise = self.proof(tree.then), self.proof(tree.otherwise)
            return Split(0, tree.facet.formula(self.ring), then, otherwise, leaves(then) + leaves(otherwise))
        budget.spend(100 * len(tree.form))
        self.used.update([tree.fact, *tree.facets, *tree.positives])
        return self._by_lemma(tree) if tree.fact.strict and len(tree.form) > _LONG else self._by_products(tree)

    def _by_products(self, cone: Empty) -> Leaf:
        """The facets' even powers go into the multipliers."""
        form, summands = cone.form, [Summand(ONE, self._formulas([cone.fact]))]
        if cone.excess != 0:
            weight = min(-form[monomial] / c for monomial, c in cone.excess.terms())
            form += weight * cone.excess
            summands.append(Summand(number(weight), self._formulas(cone.positives)))
        values, groups = [self.ring.term(facet.value) for facet in cone.facets], dict[tuple[Fact, ...], list[Term]]()
        for exponents, c in form.terms():
            odd = tuple(facet for facet, k in zip(cone.facets, exponents, strict=True) if k % 2)
            even = (value ** int(k - k % 2) for value, k in zip(values, exponents, strict=True))
            groups.setdefault(odd, []).append(mul(number(-c), *even))
        return Leaf(0, (*summands, *(Summand(add(*terms), self._formulas(odd)) for odd, terms in groups.items())), ())

    def _by_lemma(self, cone: Empty) -> Leaf:
        """That the form is not positive. In Horner's scheme its instance is much quicker to multiply out."""
        unknowns = [variable(f"f{place}", Sort.REAL) for place in range(len(cone.facets))]
        longest_first = sorted(range(len(unknowns)), key=lambda place: -len(cone.facets[place].value))
        body = _horner(-cone.form, [(place, unknowns[place]) for place in longest_first])
        binders = ", ".join(f"{x.name} in [0, inf)" for x in unknowns)
        name = unused_name("cone", self.context.search.driver.lemmas)
        lemma = Statement(f"forall {binders}: {show(body)} >= 0", {})
        self.context.record_lemma(name, lemma, {"proof": {"rule": "enclose"}})
        point = {x.name: self.ring.term(facet.value) for x, facet in zip(unknowns, cone.facets, strict=True)}
        return Leaf(0, (), (), (name, point))

    def _formulas(self, facts: Iterable[Fact]) -> tuple[Term, ...]:
        return tuple(formula for fact in facts if (formula := fact.formula(self.ring)) is not TRUE)


def _horner(form: fmpq_mpoly, unknowns: list[tuple[int, Term]]) -> Term:
    if form.is_constant():
        return number(form.leading_coefficient())
    (place, x), *others = unknowns
    quotient, remainder = divmod(form, form.context().gen(place))
    return x * _horner(quotient, unknowns) + _horner(remainder, others)
