"""Random sequences of primitive rules on random terms. Each theorem is read at sample points, and must hold there.

A sample cannot refute what is said of infinitely many values, and the reference reads no statement, recursion or
integral. So the rules in `UNSAMPLED` are left out.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random

from exactcheck import kernel
from exactcheck.kernel import FALSE, RULES, ZERO, LimitExceeded, Rejected, Term, Theorem, compare, in_order, limits

from .. import total
from ..reference import TooClose
from ..trials import Fault
from .terms import VECTORS, M, N, Terms, X, Y, agree

UNSAMPLED = {"fixed_point", "intermediate_value", "lemma", "limit_law", "mean_value", "measure_law", "tabulate"}
_STEPS = 40


class Forger(Terms):
    """Each rule has a method that proposes its arguments: near enough to right that the rule often accepts them."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self.theorems = [kernel.assume(self.comparison())]

    def theorem(self, suits: Callable[[Theorem], bool] = lambda _: True) -> Theorem:
        fitting = [each for each in self.theorems if suits(each)]
        return self.rng.choice(fitting if fitting and self.rng.random() < 0.95 else self.theorems)

    def absurdity(self) -> Theorem:
        """A theorem that asserts a formula, joined with the assumption of its negation."""
        denial = kernel.negate((theorem := self.theorem(lambda each: each.value is kernel.TRUE)).formula)
        return kernel.transitive(kernel.symmetric(kernel.congruence(denial, [theorem])), kernel.assume(denial))

    def hypothesis(self, theorem: Theorem) -> Term:
        return self.rng.choice([*in_order(theorem.hypotheses), self.formula()])

    def multiplied_out(self, term: Term) -> tuple[Term, list[Term]]:
        """The term's normal form under some signs, of which only a part is then admitted."""
        bases = [part.args[0] for part in kernel.subterms(term, lambda part: not part.height) if part.op == "pow"]
        signs = [compare(self.rng.choice(["<", "<=", "!="]), ZERO, base) for base in (*bases, X, Y)]
        kept = [self.rng.choice([sign, sign, kernel.negate(sign)]) for sign in signs if self.rng.random() < 0.5]
        return kernel.to_term(kernel.Ring(signs).polynomial(term)), kept

    def powers(self) -> Term:
        base = self.number(1)
        return (base ** self.constant() * self.rng.choice([base, self.number(1)]) ** self.constant()) ** self.constant()

    def for_assume(self) -> tuple:
        return (self.formula(),)

    def for_cut(self) -> tuple:
        theorem = self.theorem(lambda each: bool(each.hypotheses))
        return theorem, [self.theorem(lambda each: each.term in theorem.hypotheses)]

    def for_deny(self) -> tuple:
        theorem = self.rng.choice([self.absurdity] * 4 + [self.theorem])()
        return self.hypothesis(theorem), theorem

    def for_equivalent(self) -> tuple:
        first = self.theorem(lambda each: each.value is kernel.TRUE)
        return first, self.theorem(lambda each: each.term in first.hypotheses)

    def for_symmetric(self) -> tuple:
        return (self.theorem(),)

    def for_transitive(self) -> tuple:
        first = self.theorem()
        return first, self.theorem(lambda each: each.term is first.value)

    def for_equation(self) -> tuple:
        return (self.rng.choice([self.theorem(), kernel.assume(compare("==", self.scalar(), self.number(0)))]),)

    def for_congruence(self) -> tuple:
        term = self.rng.choice([self.formula, self.number])(2)
        parts = [part for part in kernel.subterms(term) if part.op == "var" and not part.rank] or [X]
        fixed = kernel.equation(kernel.assume(compare("==", self.rng.choice(parts), self.constant())))
        return term, [fixed, self.theorem()][: self.rng.randint(1, 2)]

    def for_instantiate(self) -> tuple:
        return self.theorem(), [self.scalar()], [self.number(1)]

    def for_identity(self) -> tuple:
        return (term := self.rng.choice([self.powers, self.number])()), *self.multiplied_out(term)

    def for_rearrange(self) -> tuple:
        op, a, b, factor = self.rng.choice([*kernel.COMPARISONS]), self.powers(), self.number(1), self.constant()
        difference, signs = self.multiplied_out((b - a) / factor)
        return compare(op, a, b), compare(op, ZERO, difference), factor, signs

    def for_combine(self) -> tuple:
        factors = [self.comparison(0), self.comparison(0), self.comparison(), self.constant()]
        return ([self.rng.choices(factors, k=self.rng.randint(0, 2)) for _ in range(self.rng.randint(0, 2))],)

    def for_enclose(self) -> tuple:
        if self.rng.random() < 0.4:
            return self.rng.choice([self.near(self.closed(self.number(3))), self.closed(self.formula(2))]), [], 256
        formula = self.near(self.number())
        return formula, self.box(formula) + [self.comparison()] * self.rng.randint(0, 1), 64

    def for_enumeration(self) -> tuple:
        formula, x = self.formula(), self.rng.choice([N, M, X])
        domain = self.closed(self.domain(x))
        cases = [kernel.substitute(formula, {x.name: each}) for each, _ in kernel.members(domain)]
        return formula, [x], [domain], [case for case in cases if self.rng.random() < 0.8], 64

    def for_instance(self) -> tuple:
        return self.binder("all"), self.rng.choice([self.number(0), self.number(1), self.vector(), *VECTORS])

    def for_obtain(self) -> tuple:
        theorem, x = self.absurdity(), self.rng.choice([N, M, X])
        about = [each for each in in_order(theorem.hypotheses) if x.name in each.free and self.rng.random() < 0.8]
        return kernel.bind("any", x, self.domain(x), kernel.conjoin(*about)), x.name, theorem

    def for_induction(self) -> tuple:
        return (self.binder("all", 2),)

    def for_unfold(self) -> tuple:
        binder = self.binder(self.rng.choice(["sum", "prod", "least", "greatest", "all", "any"]))
        return (self.rng.choice([self.closed(binder), binder, kernel.call("He", self.constant(), self.number(1))]),)

    def for_recursion(self) -> tuple:
        return (self.binder(self.rng.choice(["sum", "prod"])),)

    def for_extremum(self) -> tuple:
        plain = self.made(self.rng.choice(["min", "max"]), self.number(1), self.number(1))
        return (self.rng.choice([plain, self.binder("least"), self.binder("greatest")]),)

    def for_by_entries(self) -> tuple:
        return (kernel.at(self.vector(), self.number(0)),)

    def for_by_members(self) -> tuple:
        return self.binder(self.rng.choice(["sum", "prod", "least", "greatest"]), 0), self.number(1)

    def for_law(self) -> tuple:
        return self.rng.choice(list(kernel.LAWS)), [self.number(self.rng.randint(0, 1)) for _ in "xyz"]

    def readings(self, theorem: Theorem) -> Iterator[bool]:
        """For each point at which the reference has an opinion, whether it meets the hypotheses."""
        for point in self.points:
            with suppress(TooClose):
                applies = all(total.value(each, point) for each in in_order(theorem.hypotheses))
                if applies and not agree(total.value(theorem.term, point), total.value(theorem.value, point)):
                    sequent = f"{set(theorem.hypotheses)} give {theorem.term} = {theorem.value}"
                    raise Fault(f"by {theorem.step}, {sequent}, which is false at {point.drawn}")
                yield applies


def trial(rng: Random) -> list[str]:
    forger, outcomes = Forger(rng), []
    for name in rng.choices(sorted(RULES.keys() - UNSAMPLED), k=_STEPS):
        try:
            with limits.budget(1_000_000):
                theorem = RULES[name](*getattr(forger, f"for_{name}")())
        except (Rejected, LimitExceeded, kernel.NotListable):
            outcomes.append("refused")
            continue
        readings = list(forger.readings(theorem))
        is_tried = any(readings) or (readings and theorem.term is FALSE)  # a contradiction says that none does
        outcomes.append(f"true at the samples: {name}" if is_tried else "no sample applies")
        forger.theorems.append(theorem)
    return outcomes
