"""The certified value of a text."""

from collections.abc import Sequence

from ..kernel import Elaborator, InputError, Scope, Value, count_words, define, limits, parse
from .normal.canonical import decide
from .wording.digits import CertifiedValue, certified
from .wording.failure import undefined_in


def value(text: str, definitions: Sequence[str] = (), digits: int = 30) -> CertifiedValue | None:
    """The value of a closed term, or None if no precision within the limit gives it."""
    if digits < 1:
        raise InputError("the number of digits must be at least 1")
    limits.WORDS.check(count_words(" ".join([text, *definitions])))
    with limits.budget():
        scope = define(definitions)
        term, defined = _read(text, scope)
        if (truth := decide(defined)) is False:
            raise InputError(f"`{undefined_in(text, scope)}` is undefined")
        return certified(term, digits) if truth else None


def _read(text: str, scope: Scope) -> Value:
    """As for a claim, only writing out the definitions has a smaller budget."""
    tree = parse(text, "term")
    with limits.budget(limits.READING_WORK):
        return Elaborator().value(tree, scope, "number")
