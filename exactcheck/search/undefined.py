"""What more can be said of a claim that fails by an undefined term."""

from contextlib import suppress

from ..derived import decide, show, text_of
from ..kernel import InputError, LimitExceeded, Point, Statement, limits
from .core import budget
from .core.context import Context, Counterexample, GaveUp
from .shared.counterexamples import is_defined_at
from .shared.falsifier import falsifier_of
from .shared.points import example
from .shared.rewording import reworded
from .tactics.falsify import established

WHEREVER_DEFINED = "wherever defined"  # the name of a lemma that a refutation may carry


def _is_undefined_at(statement: Statement, point: Point) -> bool:
    with suppress(LimitExceeded), limits.budget(budget.STEPS // 10):  # quadrature may never settle it
        return is_defined_at(statement, point) is False
    return False


def beyond_undefined(context: Context, statement: Statement, point: Point) -> Point:
    """A point at which the statement is false, if one is found, or else the given one.

    If the statement is proved wherever it is defined, that stays among the search's lemmas.
    """
    if not point or len(point) < len(statement.binders) or not _is_undefined_at(statement, point):
        return point
    with limits.budget(int(budget.STEPS * context.search.effort) // 2), suppress(GaveUp, LimitExceeded, InputError):
        text = reworded(statement, text_of(statement.body_tree), show(statement.body.defined))
        restricted = Statement(text, statement.definitions)
        try:
            evidence = established(context, restricted)
            if example(restricted) is not None or falsifier_of(context, restricted).tried:  # or it would say nothing
                context.record_lemma(WHEREVER_DEFINED, restricted, evidence)
        except Counterexample as found:
            is_false = is_defined_at(statement, found.point) and decide(statement.fails_at(found.point))
            return found.point if is_false and not context.search.hints.witnesses else point
    return point
