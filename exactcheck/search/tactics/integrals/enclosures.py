"""Integrals with no parameter and no closed form, by quadrature."""

from functools import partial

from ....derived import Goal, bits_for
from ....kernel import (
    ZERO,
    Evaluator,
    Json,
    Term,
    arb,
    compare,
    conjoin,
    fmpq,
    number,
    precision,
    reals,
    size,
    substitute,
    subterms,
)
from ...core.argument import Argument
from ...core.context import Context, Counterexample, GaveUp, committed
from ...shared.numeric import rational, rounded
from .closed import is_target, simplified
from .setting import Stuck, side
from .steps import held, holding, named, only, pending
from .truncation import Truncated, exponent_above, truncated

ROUGH_BITS = 20
_WAVE_BITS = (7,)
_SPARE_BITS = 32


def by_enclosures(context: Context, goal: Goal) -> Json | None:
    """For a goal with no variables. The precision follows the goal's own numbers, as at a tie none would do."""
    longest = _longest(goal.formula)
    has_waves = any(part.op in ("sin", "cos") and part.free for part in subterms(goal.formula))  # each costs a piece
    rough = [bits for bits in (*_WAVE_BITS * has_waves, ROUGH_BITS) if longest < 2 * bits]
    return _at_precisions(context, goal, *rough, longest + ROUGH_BITS)


def by_fine_enclosures(context: Context, goal: Goal) -> Json | None:
    return _at_precisions(context, goal, 2 * bits_for(goal.formula))


def _longest(term: Term) -> int:
    return max((size(part.data) for part in subterms(term) if part.op == "number"), default=0)


def _at_precisions(context: Context, goal: Goal, *precisions: int) -> Json | None:
    for bits in precisions:
        found = Enclosed(truncated(Argument(context, goal), bits), bits)
        if found.truth is False:
            return found.proof()
        if found.truth and is_target(context, goal):
            raise Counterexample({})
        if found.truth:
            raise GaveUp(final=True)
    return None


class Enclosed:
    """What quadrature makes of a truncated goal, to about so many bits."""

    def __init__(self, found: Truncated, bits: int) -> None:
        self.argument, self.tails = found
        cuts = (_longest(each.args[1]) for each in pending(self.argument.goal) if ZERO not in each.args[1].args)
        self.bits = max(bits, *cuts, ROUGH_BITS) + _SPARE_BITS
        with precision(self.bits):
            sizes = {tail: Evaluator().bounds(most) for tail, most in self.tails.items()}
            self._evaluator = Evaluator({tail: most | -most for tail, most in sizes.items()})

    @property
    def truth(self) -> bool | None:
        with precision(self.bits):
            return self._evaluator(
                conjoin(*(x for x in self.argument.goal.facts if self.tails.keys().isdisjoint(x.args)))
            )

    def ball(self, term: Term) -> arb:
        with precision(self.bits):
            return self._evaluator.bounds(term).ball()

    def proof(self) -> Json:
        """Each quadrature is a step of its own, so that the last step does not repeat it."""
        argument, evaluated = self.argument, partial(_evaluated, self.bits)
        if not self.tails:
            return argument.closed_by(evaluated)
        for binder in pending(argument.goal):
            if binder.op == "integral":
                argument = named(argument, binder, _around(self.ball(binder), self.bits * 3 // 10), evaluated)
            else:
                argument = argument.then("discharge", {"that": compare("<", ZERO, binder)}, evaluated)
        return argument.closed_by(side)


def _evaluated(bits: int, context: Context, goal: Goal) -> Json:
    argument = Argument(context, goal)
    argument = only(argument, goal.facts[-1:]) if goal.variables else argument
    return argument.closed_by(lambda _, rest: committed(context.by(rest, {"rule": "evaluate", "bits": bits})))


def _around(ball: arb, digits: int) -> Term:
    """An interval with short ends, and room for another evaluation to differ."""
    if not ball.is_finite():
        raise Stuck
    middle, radius = rational(ball), 4 * rational(ball.rad()) + fmpq(1, 10**digits)
    return reals(number(rounded(middle - radius, digits, up=False)), number(rounded(middle + radius, digits, up=True)))


def as_bounds(context: Context, goal: Goal) -> Json | None:
    """In a goal with variables, each integral that holds none gives way to a variable between two bounds."""
    argument = Argument(context, goal)
    for integral in (each for each in pending(goal) if each.op == "integral" and not each.free):
        argument = named(argument, integral, _around(estimate(context, integral, 2 * ROUGH_BITS), 8))
    return argument.closed_by(side) if argument.steps else None


def estimate(context: Context, term: Term, bits: int) -> arb:
    """Of a closed term whose integrals converge. Raises Stuck."""
    found = Enclosed(truncated(holding(context, Goal(), term), bits), bits)
    return found.ball(held(found.argument))


def approximation(context: Context, term: Term, bits: int) -> Term:
    """A closed form, or else one with proper integrals that leaves out about 2^-bits of the value. Raises Stuck."""
    term = held(simplified(holding(context, Goal(), term), with_sympy=False)[0])
    if not term.height:
        return term
    for rough in (ROUGH_BITS, 2 * bits):
        if not (ball := estimate(context, term, rough)).contains(0):
            found = truncated(holding(context, Goal(), term), bits - min(exponent_above(abs(ball), -4 * bits), 0))
            return substitute(held(found.argument), {tail.name: ZERO for tail in found.tails})
    return ZERO
