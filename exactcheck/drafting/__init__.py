"""Writing a paper's draft as a claim file, or merging it into the one that its owner has edited since."""

from dataclasses import dataclass
from pathlib import Path

from ..kernel import InputError
from ..latex import Conventions, read_declarations
from ..latex.paper.entries import Draft, log_base
from ..latex.paper.hypotheses import Hypotheses
from ..latex.paper.source import Source
from ..ledger.disk import read_text, replacing, writable, writing_in
from ..ledger.fields import Fields, located
from ..ledger.formulas import Formulas
from ..ledger.toml import read_toml
from .merge import merge
from .sections import Section, join, split

_TOP = """\
# Drafted from LaTeX. Compare each entry with the paper, then delete its line `drafted = true`.
# An entry with a `todo` stays unchecked until that is supplied. Drafting again keeps your edits.
title = "Draft"

# What is declared here serves every formula that has the symbol and does not declare it itself, as in
# for = ["n in 1..inf", "x in reals^n"], let = ["f(t) = t^2"], or constant = "C" for O(...).
for = []
let = []
"""
_LOG_BASE = '\n# The paper speaks of the base of its logarithms. That of a bare \\log: "e", 2, 10, or "ask".\n'


@dataclass(frozen=True)
class Drafted:
    """What `draft` has written."""

    path: Path
    entries: int
    formulas: int  # entries that have one
    unread: dict[str, str]  # by id, what to supply
    gone: list[str]  # ids that are kept, though the paper no longer has them
    skipped: list[str]  # for each included file that was not read, why


def draft_file(paper: Path, out: Path | None = None) -> Drafted:
    out = out or Path(f"{paper.stem}.toml")
    if out.suffix != ".toml":
        raise InputError(f"a draft is written to a .toml file, not to {out}")
    source, name = Source(paper), writable(paper.name)
    with located(str(out)):
        sections = _sections(out)
        if (base := log_base(source)) and "log_base" not in sections[0].values:
            sections[0].text = f'{sections[0].text.rstrip()}\n{_LOG_BASE}log_base = "{base}"\n'
        top = Fields(read_toml(sections[0].text))
        shared = Hypotheses(read_declarations(top.texts("for")), list(top.texts("let")))
        conventions = Conventions(**Formulas(top).conventions(top), is_drafted=True)
    draft = Draft(source, shared, conventions)
    if not draft.entries:
        raise InputError(f"{paper} has no theorem-like environment and no displayed relation; is it the main file?")
    with writing_in(out.resolve().parent), located(str(out)):
        if not sections[1:]:
            sections[0].update({"title": draft.title or name})
        gone = merge(sections, draft.entries, name)
        claims = [section for section in sections if section.name == "claim"]
        unread = _mark_unread(claims, Fields(read_toml(join(sections))))
        with replacing({out.resolve(): join(sections)}, out.resolve().parent):
            formulas = sum("latex" in section.values for section in claims)
    return Drafted(out, len(claims), formulas, unread, gone, source.skipped)


def _sections(out: Path) -> list[Section]:
    text = read_text(out) if out.exists() else ""
    if not text.strip():
        return [Section("", _TOP)]
    top = read_toml(text)
    tables = [Fields(table).required("id") for table in Fields(top).tables("claim")]
    sections = split(text)
    if not (tables or "draft" in top) or len(tables) != sum(section.name == "claim" for section in sections):
        raise InputError("it is no file of [[claim]] tables, so it is left as it is; choose another with --out")
    return sections


def _mark_unread(claims: list[Section], top: Fields) -> dict[str, str]:
    """Each formula is read as `run` will read it, with what the owner has supplied."""
    formulas, unread = Formulas(top), dict[str, str]()
    for section, fields in zip(claims, map(Fields, top.tables("claim")), strict=True):
        with located(f"claim {fields.text('id')!r}"):
            reason = formulas.read(fields).text("unread") if fields.flag("drafted") else ""
        section.update({"todo": reason})
        unread |= {fields.text("id"): reason} if reason else {}
    return unread
