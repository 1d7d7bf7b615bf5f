"""The Python interface. Each function imports what it needs, so that verifying never loads the search."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from numbers import Integral
from os import PathLike
from os.path import expanduser
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import derived, kernel
from .derived import unroll
from .doubts import refuse_doubtful
from .kernel import Certificate, InputError, LimitExceeded, Rejected, Term, fmpz, limits, read_term
from .ledger import telling
from .ledger.model import Answer, Run, Task
from .ledger.options import NoAnswer, Options
from .ledger.spread import call_within

if TYPE_CHECKING:
    from .derived import CertifiedValue
    from .drafting import Drafted
    from .quadrature import Rule
    from .search.summary import Summary

Texts = str | Iterable[str]  # one text may stand for a list of one


@dataclass(frozen=True, repr=False)
class Result:
    """A verdict on one statement. It is true only when the statement is proved."""

    statement: str  # as parsed
    certificate: Certificate | None  # None when the verdict is unknown
    reason: str | None = None  # why it is unknown
    let: Sequence[str] = field(default=(), compare=False)  # as given
    diagnosis: dict[str, Any] | None = field(default=None, compare=False)  # of an unknown, as in the JSON

    @property
    def verdict(self) -> Answer:
        return self.certificate.verdict if self.certificate else "unknown"

    @property
    def hypotheses(self) -> dict[str, str]:
        """What a conditional verdict assumes: statements, by name."""
        return dict(self.certificate and self.certificate.hypotheses or {})

    @property
    def threshold(self) -> int | None:
        """The N from which a proved `eventually` holds."""
        return int(fmpz(self.certificate.threshold)) if self.certificate and self.certificate.threshold else None

    @property
    def least(self) -> bool | None:
        """Whether the threshold is shown to be the least one."""
        return self.certificate.least if self.certificate else None

    @property
    def counterexample(self) -> dict[str, Any] | None:
        """Where a refuted claim fails: ints, Fractions and lists of them, or a term's text where it is irrational."""
        if self.verdict != "refuted" or not self.certificate or self.certificate.counterexample is None:
            return None
        return {name: read_constant(text) for name, text in self.certificate.counterexample.items()}

    @property
    def witnesses(self) -> list[dict[str, str]]:
        """What the proof takes for nested quantifiers, in order and as in the JSON."""
        return derived.Witnesses(self.certificate).fields() if self.certificate else []

    def save(self, path: str | PathLike[str]) -> None:
        """Write the certificate. It replaces no file but an earlier certificate."""
        from .ledger.store import save

        if not self.certificate:
            raise InputError("an unknown result has no certificate to save")
        save(_path(path), self.certificate.text())

    def explain(self, latex: bool = False, full: bool = False) -> str:
        """The argument step by step; with `latex`, as a paragraph for a referee report."""
        from .report import explain

        return explain(self.certificate, latex, full) if self.certificate else repr(self)

    def coq(self) -> str:
        """A Coq file that proves the verdict. Raises an ExactcheckError that names what cannot be exported."""
        from .coq import export

        if not self.certificate:
            raise InputError("an unknown result has no certificate to export")
        return export(self.certificate).text

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def __repr__(self) -> str:
        return "\n".join(telling.told(self.statement, self.certificate, self.reason, self._definitions, self.diagnosis))

    def _repr_latex_(self) -> str:
        from .report.notebook import display

        return display(self.statement, self._definitions, self.certificate, self.reason)

    @property
    def _definitions(self) -> Sequence[str]:
        return self.certificate.definitions if self.certificate else self.let


def read_constant(text: str) -> int | Fraction | list[Any] | str:
    """A closed term as Python's numbers, or as lists of them. What is not rational stays text."""

    def convert(term: Term) -> int | Fraction | list[Any] | str:
        if term.op == "number":
            return int(term.data.p) if term.data.q == 1 else Fraction(int(term.data.p), int(term.data.q))
        return [convert(entry) for entry in term.args] if term.op == "list" else repr(term)

    with limits.budget():
        return convert(unroll(read_term(text, {}).term))


def _texts(texts: Texts) -> tuple[str, ...]:
    listed = tuple(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else (texts,)
    if isinstance(texts, Mapping) or not all(isinstance(text, str) for text in listed):
        raise InputError('claims and definitions are given as text, as in let=["a = 100"]')
    for text in listed:
        refuse_doubtful(text)
    return listed


def _path(path: str | PathLike[str]) -> Path:
    if not isinstance(path, str | PathLike) or path == "":
        raise InputError(f"expected the path of a file or a folder, not {path!r}")
    return Path(expanduser(path))


def _digits(digits: int) -> int:
    if not isinstance(digits, Integral) or digits < 1:
        raise InputError(f"the number of digits must be an integer, at least 1, not {digits!r}")
    limits.PRECISION_BITS.check(3 * int(digits))
    return int(digits)


def prove(
    claim: str,
    let: Texts = (),
    *,
    latex: bool = False,
    for_: Texts = (),
    macros: str | PathLike[str] | None = None,
    constant: str = "",
    log_base: str | int = "",
    matrix_norm: str = "",
    lemmas: Texts = (),
    witnesses: Texts = (),
    proof: str = "",
    effort: float = 1,
    trace: bool = False,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result:
    """Decide one claim, given the definitions in `let`. Raises InputError if it is not a claim.

    With `latex` the claim is a formula in LaTeX, and `for_` declares its variables.
    """
    from .ledger.formulas import statement_of
    from .ledger.settle import settle_one

    conventions = {"constant": str(constant), "log_base": str(log_base), "matrix_norm": str(matrix_norm)}
    if latex:
        if latex is not True or not isinstance(claim, str):
            raise InputError("a formula is given as text, as in prove(r'x^2 \\ge 0', latex=True, for_='x in reals')")
        file = None if macros is None else _path(macros)
        claim = statement_of(claim, _texts(for_), _texts(let), conventions, file)
    elif for_ or macros or any(conventions.values()):
        raise InputError("declarations, macros and conventions belong to a formula in LaTeX")
    (statement,) = _texts([claim])
    task = Task(statement=statement, definitions=_texts(let), lemmas=_texts(lemmas), witnesses=_texts(witnesses))
    if not isinstance(proof, str):
        raise InputError("the outline of a proof is given as one text")
    task = replace(task, outline=proof)
    outcome = settle_one(task, Options(timeout=timeout, jobs=jobs, scheduler=scheduler, effort=effort, trace=trace))
    return Result(outcome.statement, outcome.certificate, outcome.reason, task.definitions, outcome.diagnosis)


def value(term: str, let: Texts = (), *, digits: int = 30, timeout: float | None = None) -> "CertifiedValue | None":
    """A certified value: exact where it is rational, else to so many digits. None if that could not be reached."""
    try:
        return call_within(timeout, derived.value, _texts([term])[0], _texts(let), _digits(digits), _by_search)
    except NoAnswer:
        return None


def _by_search(text: str, definitions: Sequence[str], digits: int) -> "CertifiedValue | None":
    from .search import valuation

    return valuation.value(text, definitions, digits)


def moments(distribution: str, let: Texts = (), *, digits: int = 30, timeout: float | None = None) -> "Summary":
    """Whether this is a distribution, how many of its moments match N(0,1)'s, the first that does not, and its chi2."""
    from .search.summary import Summary, summarise

    try:
        return call_within(timeout, summarise, _texts([distribution])[0], _texts(let), _digits(digits))
    except NoAnswer as failure:
        return Summary(None, str(failure))


def gauss_hermite(m: int, digits: int = 30, convention: str = "normal", *, timeout: float | None = None) -> "Rule":
    """The m-point rule for N(0,1), or with convention="physicist" for the weight exp(-x²)."""
    from . import quadrature

    if timeout is None:
        return quadrature.gauss_hermite(m, digits, convention)
    try:
        columns = call_within(timeout, _packed_rule, m, digits, convention)
    except NoAnswer as failure:
        raise LimitExceeded(str(failure)) from None
    rule = object.__new__(quadrature.Rule)
    rule.m, rule.digits, rule.convention = int(m), int(digits), convention
    rule.node_balls, rule.weight_balls = ([kernel.arb(*ball) for ball in column] for column in columns)
    return rule


def _packed_rule(m: int, digits: int, convention: str) -> list[list[tuple]]:
    """Each ball's midpoint and radius, exactly. A pickled Rule would be certified again, outside the timeout."""
    rule = gauss_hermite(m, digits, convention)
    return [[(x.mid().man_exp(), x.rad().man_exp()) for x in balls] for balls in (rule.node_balls, rule.weight_balls)]


def verify(
    path: str | PathLike[str],
    *,
    expanded: str | PathLike[str] | None = None,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Result | list[Result]:
    """Replay a certificate, or all those of a folder, without search. Raises Rejected unless all are valid.

    With `expanded`, one certificate's primitive proof is written to that file.
    """
    from .ledger.expanding import replay_expanding
    from .ledger.replay import replay

    paths, options, results = [_path(path)], Options(timeout=timeout, jobs=jobs, scheduler=scheduler), []
    replays = replay(paths, options) if expanded is None else replay_expanding(paths, _path(expanded), options)
    for found in replays.certificates:
        if not found.certificate:
            raise Rejected(f"{found.path}: {found.reason}")
        results.append(Result(found.certificate.statement, found.certificate))
    return results[0] if found.path == _path(path) else results


def draft(paper: str | PathLike[str], out: str | PathLike[str] | None = None) -> "Drafted":
    """Write a claim file from a paper's LaTeX, or bring one up to date, as `exactcheck draft` does."""
    from .drafting import draft_file

    return draft_file(_path(paper), None if out is None else _path(out))


def run(
    file: str | PathLike[str],
    out: str | PathLike[str] | None = None,
    *,
    fresh: bool = False,
    replace: bool = False,
    effort: float = 1,
    trace: bool = False,
    timeout: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Run:
    """Decide every claim of a claim file, and write its certificates and report, as `exactcheck run` does."""
    from .running import run_file

    options = Options(timeout=timeout, jobs=jobs, scheduler=scheduler, effort=effort, trace=trace)
    return run_file(_path(file), None if out is None else _path(out), options, fresh, replace=replace)[0]
