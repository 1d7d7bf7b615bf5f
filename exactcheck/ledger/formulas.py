"""From the keys `latex` and `for` to a statement. The reader of LaTeX is loaded only where there is any."""

import re
from collections.abc import Sequence
from pathlib import Path

from ..kernel import Claim, InputError, LimitExceeded
from . import sweeps
from .fields import Fields, located

_SETTINGS = ("for", "constant", "log_base")  # of an entry, or of the whole file
FILE_KEYS = (*_SETTINGS, "draft")
FORMULA_KEYS = ("latex", *_SETTINGS, "todo", "origin")


def statement_of(
    formula: str,
    declarations: Sequence[str],
    definitions: Sequence[str],
    constant: str = "",
    log_base: str = "",
    macros: Path | None = None,
    shared: Sequence[str] = (),
    sweep: dict[str, str] | None = None,
    is_drafted: bool = False,
) -> str:
    """The claim that a formula is read as. It takes those `shared` declarations that it needs."""
    from .. import latex

    if not re.fullmatch(r"|e|ask|[2-9]|[1-9][0-9]+", log_base):
        raise InputError(f"the base of logarithms is e or an integer above 1, not {log_base!r}")
    sweep, common = sweep or {}, latex.read_declarations(shared)
    common.variables = {name: variable for name, variable in common.variables.items() if name not in sweep}
    statement = latex.read_formula(
        formula,
        latex.read_declarations(declarations),
        common,
        [*(f"{name} = {term}" for name, term in sweep.items()), *definitions],
        latex.Conventions(constant, log_base, is_drafted),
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
        with located("for"):
            self._check(top)

    def read(self, fields: Fields) -> Fields:
        """The entry with a statement. A drafted one that cannot be read has `unread` instead, which says why."""
        if "latex" not in fields:
            fields.refuse(_SETTINGS, "belongs to a formula in 'latex'; a statement declares its own variables")
            return fields
        fields.refuse(["statement", "hermite"], "cannot stand beside 'latex', which stands for a statement")
        with located("for"):
            self._check(fields)
        try:
            return Fields(fields.table | {"statement": self.statement(fields)})
        except (InputError, LimitExceeded) as error:
            if not fields.flag("drafted"):
                raise
            return Fields(fields.table | {"unread": str(error).partition("\n")[0]})

    def statement(self, fields: Fields) -> str:
        definitions = self.top.texts("let") + fields.texts("let")
        with located("sweep"):
            rows = sweeps.expand(fields.table.get("sweep", {}), fields.text("where"), definitions)
        return statement_of(
            fields.required("latex"),
            fields.texts("for"),
            definitions,
            fields.text("constant", self.top.text("constant")),
            fields.text("log_base", self.top.text("log_base")),
            shared=self.top.texts("for"),
            sweep=rows[0],
            is_drafted=fields.flag("drafted"),
        )

    @staticmethod
    def _check(fields: Fields) -> None:
        """A slip in a declaration is bad input, in a draft too."""
        if fields.texts("for"):
            from ..latex import read_declarations

            read_declarations(fields.texts("for"))
