"""From the keys `latex` and `for` to a statement. The reader of LaTeX is loaded only where there is any."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..kernel import Claim, InputError, LimitExceeded
from . import sweeps
from .fields import Fields, located

CONVENTIONS = {  # what each may be, as a pattern and in words
    "constant": (r"[^\W\d]\w* ?(\([\w ,]*\))?", "a name, with what it may depend on, as in `C` or `C(d, k)`"),
    "log_base": ("e|ask|[2-9]|[1-9][0-9]+", "`e` or an integer above 1"),
    "matrix_norm": ("op|F", "`op` or `F`"),
}
_SETTINGS = ("for", *CONVENTIONS)  # of an entry, or of the whole file
FILE_KEYS = (*_SETTINGS, "draft")
FORMULA_KEYS = ("latex", *_SETTINGS, "todo", "origin")


def check_conventions(conventions: Mapping[str, str]) -> None:
    for key, text in conventions.items():
        if text and not re.fullmatch(CONVENTIONS[key][0], text):
            raise InputError(f"the {key.replace('_', ' ')} is {CONVENTIONS[key][1]}, not {text!r}")


def statement_of(
    formula: str,
    declarations: Sequence[str],
    definitions: Sequence[str],
    conventions: Mapping[str, str],
    macros: Path | None = None,
    shared: Sequence[str] = (),
    sweep: dict[str, str] | None = None,
    is_drafted: bool = False,
) -> str:
    """The claim that a formula is read as. It takes those `shared` declarations that it needs."""
    from .. import latex

    check_conventions(conventions)
    sweep, common = sweep or {}, latex.read_declarations(shared)
    common.variables = {name: variable for name, variable in common.variables.items() if name not in sweep}
    statement = latex.read_formula(
        formula,
        latex.read_declarations(declarations),
        common,
        [*(f"{name} = {term}" for name, term in sweep.items()), *definitions],
        latex.Conventions(**conventions, is_drafted=is_drafted),
        latex.macros_of(macros) if macros else None,
    ).statement
    try:
        Claim(statement, definitions, sweep)
    except InputError as error:
        raise InputError(f"{error}\n  read as: {statement}") from None
    return statement


class Formulas:
    """What the top of a claim file says of all its formulas."""

    def __init__(self, top: Fields) -> None:
        self.top = top
        with located("draft"):
            Fields(top.table.get("draft", {})).only(("paper", "origins"))
        self._check(top)

    def read(self, fields: Fields) -> Fields:
        """The entry with a statement. A drafted one that cannot be read has `unread` instead, which says why."""
        if "latex" not in fields:
            fields.refuse(_SETTINGS, "belongs to a formula in 'latex'; a statement declares its own variables")
            return fields
        fields.refuse(["statement", "hermite"], "cannot stand beside 'latex', which stands for a statement")
        self._check(fields)
        try:
            return Fields(fields.table | {"statement": self.statement(fields)})
        except (InputError, LimitExceeded) as error:
            if not fields.flag("drafted"):
                raise
            return Fields(fields.table | {"unread": str(error).partition("\n")[0]})

    def conventions(self, fields: Fields) -> dict[str, str]:
        return {key: fields.text(key, self.top.text(key)) for key in CONVENTIONS}

    def statement(self, fields: Fields) -> str:
        definitions = self.top.texts("let") + fields.texts("let")
        with located("sweep"):
            rows = sweeps.expand(fields.table.get("sweep", {}), fields.text("where"), definitions)
        return statement_of(
            fields.required("latex"),
            fields.texts("for"),
            definitions,
            self.conventions(fields),
            shared=self.top.texts("for"),
            sweep=rows[0],
            is_drafted=fields.flag("drafted"),
        )

    @staticmethod
    def _check(fields: Fields) -> None:
        """A slip in a declaration is bad input, in a draft too."""
        check_conventions({key: fields.text(key) for key in CONVENTIONS})
        if fields.texts("for"):
            from ..latex import read_declarations

            with located("for"):
                read_declarations(fields.texts("for"))
