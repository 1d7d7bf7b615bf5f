"""The certified value of a text."""

from collections.abc import Sequence

from ..kernel import (
    Elaborator,
    InputError,
    Scope,
    Term,
    Value,
    at,
    compare,
    count_words,
    define,
    dimensions,
    length,
    limits,
    mul,
    number,
    parse,
)
from .estimates import decided
from .normal.canonical import decide
from .wording.digits import CertifiedValue, certified
from .wording.failure import undefined_in

_MOST_ENTRIES = 10_000


def value(text: str, definitions: Sequence[str] = (), digits: int = 30) -> CertifiedValue | None:
    """The value of a closed term, or None if no precision within the limit gives it."""
    if digits < 1:
        raise InputError("the number of digits must be at least 1")
    limits.WORDS.check(count_words(" ".join([text, *definitions])))
    with limits.budget():
        scope = define(definitions)
        term, defined = _read(text, scope)
        if (truth := decided(defined)) is False:
            raise InputError(undefined_in(text, scope))
        if term.rank and truth and decide(compare(">", mul(*dimensions(term)), _MOST_ENTRIES)):
            raise InputError(f"it has more than {_MOST_ENTRIES:,} entries; ask for a row or an entry")
        return _entrywise(term, digits) if truth else None


def _entrywise(term: Term, digits: int) -> CertifiedValue | None:
    """For an array, each text is a list of those of its entries."""
    if not term.rank:
        return certified(term, digits)
    if (size := certified(length(term), 1)) is None or not size.exact:
        return None
    found = [_entrywise(at(term, number(i + 1)), digits) for i in range(int(size.text))]
    if len(entries := [*filter(None, found)]) < len(found):
        return None
    text, lower, upper = (f"[{', '.join(getattr(x, key) for x in entries)}]" for key in ("text", "lower", "upper"))
    return CertifiedValue(text, lower, upper, all(x.exact for x in entries))


def _read(text: str, scope: Scope) -> Value:
    """As for a claim, only writing out the definitions has a smaller budget."""
    tree = parse(text, "term")
    with limits.budget(limits.READING_WORK):
        return Elaborator().value(tree, scope, "number or vector or matrix")
