"""Writing a certificate's expansion down, as a file that the kernel alone accepts."""

import json
from dataclasses import replace
from typing import Any

from ..kernel import (
    EXPANDED_FORMAT,
    Certificate,
    Claim,
    Expansion,
    OwnHints,
    Statement,
    Term,
    Theorem,
    certify,
    hints,
    limits,
    verify,
)
from . import hints as usual


class _Recorder:
    """The usual hints, with a record of what they gave."""

    def __getattr__(self, name: str) -> Any:
        return getattr(usual, name)

    def expand(self, *args: Any) -> Expansion:
        self.expansion: Expansion = usual.expand(*args)
        return self.expansion


class _Roots(dict[str, list[str]]):
    """Guesses, made when a replay first asks for them."""

    def __missing__(self, m: str) -> list[str]:
        self[m] = [repr(x) for x in usual.roots(int(m))]
        return self[m]


def expanded(certificate: Certificate) -> str:
    """The text of the expanded proof, which has been verified as it is written."""
    claim, recorder = Claim(certificate.statement, certificate.definitions, certificate.sweep), _Recorder()
    if certificate.format != EXPANDED_FORMAT:
        with hints.taken_from(recorder):
            certificate = certify(claim, certificate)
        with limits.budget():
            evidence = _Writer().evidence(recorder.expansion)
        with hints.taken_from(OwnHints(evidence)):
            claim = Claim(certificate.statement, certificate.definitions, certificate.sweep)  # it may ask for roots
            certificate = certify(claim, replace(certificate, format=EXPANDED_FORMAT, evidence=evidence))
    fields = {name: value for name, value in vars(certificate).items() if value is not None and name != "evidence"}
    tables = (f" {_line(name)}: {_rows(rows)}" for name, rows in certificate.evidence.items())
    text = (
        "{\n"
        + "".join(f"{_line(name)}: {_line(value)},\n" for name, value in fields.items())
        + '"evidence": {\n'
        + ",\n".join(tables)
        + "\n}}\n"
    )
    verify(text)
    return text


def _line(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _rows(rows: Any) -> str:
    """A table has a line for each row."""
    return (
        "[\n" + ",\n".join(map(_line, rows)) + "\n ]"
        if isinstance(rows, list) and rows and isinstance(rows[0], list)
        else _line(rows)
    )


class _Writer:
    def __init__(self) -> None:
        self.places: dict[Term | Theorem | Statement, int] = {}
        self.lemmas: list[list[Any]] = []
        self.terms: list[list[Any]] = []
        self.steps: list[list[Any]] = []
        self._seen: dict[str, int] = {}

    def evidence(self, expansion: Expansion) -> dict[str, Any]:
        goals = [self._theorem(each) for each in expansion.theorems]
        return {"roots": _Roots(), "lemmas": self.lemmas, "terms": self.terms, "steps": self.steps, "goals": goals}

    def _theorem(self, top: Theorem) -> int:
        """Premises come first. A proof may be deep, so there is no recursion."""
        pending = [top]
        while pending:
            name, args = pending[-1].step
            if missing := [each for each in _premises(args) if each not in self.places]:
                pending += reversed(missing)
            elif (theorem := pending.pop()) not in self.places:
                row = [name, *map(self._argument, args)]
                self.places[theorem] = self._seen.setdefault(_line(row), len(self.steps))
                self.steps += [row] if self.places[theorem] == len(self.steps) else []
        return self.places[top]

    def _argument(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [self._argument(each) for each in value]
        if isinstance(value, Statement) and value not in self.places:
            self.places[value] = len(self.lemmas)
            self.lemmas.append([value.text, bool(value.definitions)])
        if isinstance(value, Term) and value not in self.places:
            self.terms.append(self._row(value))
            self.places[value] = len(self.terms) - 1
        return value if isinstance(value, str | int) else self.places[value]

    def _row(self, term: Term) -> list[Any]:
        args = self._argument(term.args)
        match term.op:
            case "number":
                return ["number", str(term.data.p), str(term.data.q)]
            case "var":
                return ["var", term.name, term.sort.name, *args]
            case "call" | "ends":
                return [term.op, term.data.name, *args]
            case "list" if not args:
                return ["empty", term.rank]
        return [term.op, *args, *(term.data if term.op == "interval" else ())]


def _premises(args: Any) -> list[Theorem]:
    parts = (arg if isinstance(arg, list | tuple) else [arg] for arg in args)
    return [each for part in parts for each in part if isinstance(each, Theorem)]
