"""The commands that take one claim or one term."""

from argparse import Namespace
from typing import Any

from .. import api
from ..api import read_constant
from ..derived import Witnesses
from ..kernel import Certificate, fmpq
from ..ledger.formulas import CONVENTIONS
from ..ledger.options import Options
from ..ledger.store import require_savable
from ..ledger.telling import told
from ..ledger.undefined import undefined_term
from .terminal import Reply, Status, answer, present, progress, unknown

_STATUS = {"proved": Status.YES, "refuted": Status.NO, "unknown": Status.UNKNOWN}


def prove(arguments: Namespace) -> Reply:
    """Decide one claim."""
    if arguments.out:
        require_savable(arguments.out)
    with progress("Proving"):
        result = api.prove(
            arguments.claim,
            arguments.let,
            **{key: getattr(arguments, key) for key in ("latex", "for_", "macros", *CONVENTIONS)},
            lemmas=arguments.lemma,
            witnesses=arguments.witness,
            **vars(arguments.options),
        )
    lines = told(result.statement, result.certificate, result.reason, diagnosis=result.diagnosis)
    if arguments.out and result.certificate:
        result.save(arguments.out)
        lines.append(f"certificate: {arguments.out}")
    return Reply(
        _STATUS[result.verdict],
        lines,
        verdict_fields(result.statement, result.certificate, result.reason, result.diagnosis),
    )


def verdict_fields(
    statement: str, certificate: Certificate | None, reason: str | None = None, diagnosis: dict[str, Any] | None = None
) -> dict[str, Any]:
    """A verdict in JSON, with every number in full."""
    if not certificate:
        return present(statement=statement, verdict="unknown", reason=reason) | (diagnosis or {})
    fields = present(
        statement=statement,
        verdict=certificate.verdict,
        hypotheses=certificate.hypotheses,
        definitions=certificate.definitions or None,
        sweep=certificate.sweep,
        threshold=certificate.threshold,
        least=certificate.least,
        witnesses=Witnesses(certificate).fields() or None,
    )
    if certificate.verdict != "refuted":
        return fields
    point = {name: _in_json(read_constant(text)) for name, text in (certificate.counterexample or {}).items()}
    return fields | present(
        counterexample=point or None,
        sides=certificate.sides,
        undefined=None if certificate.fails_at else undefined_term(certificate),
        fails_at=certificate.fails_at,
    )


def _in_json(constant: Any) -> str | list:
    if isinstance(constant, list):
        return [_in_json(item) for item in constant]
    return constant if isinstance(constant, str) else str(fmpq(constant.numerator, constant.denominator))


def value(arguments: Namespace) -> Reply:
    """Print a term's certified value: exact where it is rational, else to D right digits."""
    return answer("Evaluating", _value, arguments, arguments.options)


def _value(_: Options, arguments: Namespace) -> Reply:
    found = api.value(arguments.term, arguments.let, digits=arguments.digits)
    if found is None:
        limits = "within the limits on precision and on the size of a number"
        return unknown(f"the value could not be enclosed to {arguments.digits} significant digits {limits}")
    fields = {"value": found.text, "exact": found.exact, "lower": found.lower, "upper": found.upper}
    return Reply(Status.YES, [found.text], fields)


def moments(arguments: Namespace) -> Reply:
    """Tell whether this is a distribution, how many of its moments match N(0,1)'s, and its chi-squared."""
    return answer("Evaluating", _moments, arguments, arguments.options)


def _moments(_: Options, arguments: Namespace) -> Reply:
    summary = api.moments(arguments.distribution, arguments.let, digits=arguments.digits)
    status = Status.YES if summary.is_distribution else Status.NO
    return Reply(status if summary.complete else Status.UNKNOWN, summary.lines(), summary.fields())
