"""The certified value of a text."""

from collections.abc import Callable, Sequence

from ..kernel import (
    Elaborator,
    Evaluator,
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
    precision,
    subterms,
)
from .estimates import decided
from .normal.deciding import decide
from .wording.decimals import write_bounds, write_decimal
from .wording.digits import CertifiedValue, bits_for_digits, certified
from .wording.failure import undefined_in

Valuation = Callable[[str, Sequence[str], int], CertifiedValue | None]
_MOST_ENTRIES = 10_000
_ROUGH_BITS, _SPARE_BITS, _MAY_BE_LOST = 24, 16, 12
_KINKS = ("if", "abs", "min", "max", "floor", "mod")


def value(
    text: str, definitions: Sequence[str] = (), digits: int = 30, searching: Valuation | None = None
) -> CertifiedValue | None:
    """The value of a closed term, or None if no precision within the limit gives it.

    An integral that is past plain quadrature is left to `searching`.
    """
    if digits < 1:
        raise InputError("the number of digits must be at least 1")
    limits.WORDS.check(count_words(" ".join([text, *definitions])))
    with limits.budget():
        scope = define(definitions)
        term, defined = _read(text, scope)
        integrals = [x for x in subterms(term, lambda part: part.height > 0) if x.op == "integral" and not term.rank]
        if not (searching and integrals):
            return _evaluated(text, scope, Value(term, defined), digits)
        found = _by_quadrature(term, defined, digits) if all(map(_suits_quadrature, integrals)) else None
    return found or searching(text, definitions, digits)


def _evaluated(text: str, scope: Scope, read: Value, digits: int) -> CertifiedValue | None:
    term, defined = read
    if (truth := decided(defined, first_bits=bits_for_digits(digits))) is False:
        raise InputError(undefined_in(text, scope))
    if term.rank and truth and decide(compare(">", mul(*dimensions(term)), _MOST_ENTRIES)):
        raise InputError(f"it has more than {_MOST_ENTRIES:,} entries; ask for a row or an entry")
    return _entrywise(term, digits) if truth else None


def _by_quadrature(term: Term, defined: Term, digits: int) -> CertifiedValue | None:
    """Each bit costs evaluations here, so few are spent on definedness, and few are spare at first."""
    with precision(_ROUGH_BITS):
        if not Evaluator()(defined):
            return None
    limits.PRECISION_BITS.check(bits := digits * 10 // 3 + _SPARE_BITS)
    with precision(bits):
        ball = Evaluator().bounds(term).ball()
        if ball.rel_accuracy_bits() > bits - _MAY_BE_LOST and (decimal := write_decimal(ball, digits)):
            return CertifiedValue(decimal, *write_bounds(ball, digits + 2), False)
    return certified(term, digits)


def _suits_quadrature(integral: Term) -> bool:
    """Its body has no kinks, and is no polynomial, for which an exact value is at hand."""
    _, measure, body = integral.args
    ops = {"polynomial" if _is_polynomial_part(part) else part.op for part in subterms(body)}
    return measure.op == "interval" and not body.height and ops.isdisjoint(_KINKS) and ops != {"polynomial"}


def _is_polynomial_part(term: Term) -> bool:
    is_natural_power = term.op == "pow" and term.args[1].is_whole and term.args[1].data > 0
    return is_natural_power or term.op in ("var", "number", "add", "mul")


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
