"""The commands and their options."""

import argparse
import os
import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NoReturn

from .. import __version__
from ..kernel import InputError
from ..ledger.disk import writable
from ..ledger.fields import unknown
from ..ledger.options import Options
from . import claims, drafts, exports, sets, tables

_EPILOG = """examples:
  exactcheck prove "eventually n: n >= 100*log(n)"
  exactcheck value "Phi(-10)" --digits 30
  exactcheck run paper.toml

exit status: 0 proved, valid or as expected; 1 refuted, rejected or not as expected; 2 bad input; 3 unknown"""

_LIKELY_COMMANDS = {  # for a first argument that is none
    r"\.toml$": "to check a claim file, type: exactcheck run {}",
    r"\.tex$": "to draft a claim file from a paper, type: exactcheck draft {}",
    r"\.json$": "to check a certificate, type: exactcheck verify {}",
    r"[<>=≤≥]": 'to decide a claim, type: exactcheck prove "{}"',
    r"^(-.*|help|version)$": "there is no {}; type: exactcheck --help",
}
_TEXTS: dict[str, Any] = {"action": "append", "type": lambda argument: _text(argument)}
_OPTIONS: dict[str, dict[str, Any]] = {
    "--let": {**_TEXTS, "metavar": "DEF", "help": 'a definition, such as "f(t) = t^2"; may be repeated'},
    "--lemma": {**_TEXTS, "metavar": "CLAIM", "help": "a lemma for the search to prove and use; may be repeated"},
    "--witness": {**_TEXTS, "metavar": "DEF", "help": 'a term for the search to try, such as "j = i + 1"'},
    "--effort": {"type": float, "metavar": "N", "help": "multiplies the search's budget (default 1)"},
    "--trace": {"action": "store_true", "help": "print the tactics tried, with their cost, to standard error"},
    "--digits": {"type": int, "metavar": "D", "help": "significant digits (default 30)"},
    "--fresh": {"action": "store_true", "help": "search anew, and reuse no stored evidence"},
    "--replace": {"action": "store_true", "help": "replace the set in the folder, whichever claim file wrote it"},
    "--json": {"action": "store_true", "help": "print one JSON object"},
    "--timeout": {"type": float, "metavar": "SECONDS", "help": "for each claim; past it the verdict is unknown"},
    "--jobs": {"type": int, "metavar": "N", "help": "worker processes (default: one for each core)"},
    "--scheduler": {"metavar": "ADDRESS", "help": "run on the workers of this Dask scheduler"},
}
_COMMON = ("--json", "--timeout", "--jobs", "--scheduler")
_DEFAULTS = {
    **dict.fromkeys(["out", "check", "macros", "timeout", "jobs", "scheduler"]),
    **dict.fromkeys(["json", "fresh", "replace", "csv", "latex", "trace"], False),
    **dict.fromkeys(["let", "lemma", "witness", "for_"], ()),
    **dict.fromkeys(["constant", "log_base", "matrix_norm"], ""),
    "digits": 30,
    "effort": 1,
    "convention": "normal",
}


class _Parser(argparse.ArgumentParser):
    """Options default to nothing here, so that one given before the command survives it."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(
            **settings,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    def add_options(self, *names: str) -> None:
        for name in (*names, *_COMMON):
            self.add_argument(name, **_OPTIONS[name])

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see '{self.prog} --help')")


def _unshielded(argument: str) -> str:
    return argument.removeprefix(" ") if argument.startswith(" -") else argument


def _text(argument: str) -> str:
    return writable(_unshielded(argument))


def _path(argument: str) -> Path:
    if not argument:
        raise argparse.ArgumentTypeError("the path is empty")
    return Path(os.path.expanduser(_unshielded(argument)))  # a shell leaves the ~ of --out=~/here


def _file(argument: str) -> Path:
    if _unshielded(argument) == "-" or argument.endswith(("/", os.sep)):
        raise argparse.ArgumentTypeError("name a file, such as claim.json")
    return _path(argument)


def _parser() -> tuple[_Parser, dict[str, _Parser]]:
    """The parser, and those of its commands by name."""
    about = "An exact proof checker. With no command, regenerate the certificates and reports of the two papers."
    top = _Parser(prog="exactcheck", description=about, epilog=_EPILOG)
    top.add_argument("--version", action="version", version=f"exactcheck {__version__}")
    top.add_argument("--out", type=_path, metavar="DIR", help="where to write (default ./certificates)")
    top.add_options("--fresh", "--replace", "--effort", "--trace")
    top.set_defaults(command=sets.papers)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(function: Callable, *options: str) -> _Parser:
        parser = commands.add_parser(function.__name__, help=function.__doc__, description=function.__doc__)
        parser.add_options(*options)
        parser.set_defaults(command=function)
        return parser

    prove = command(claims.prove, "--let", "--lemma", "--witness", "--effort", "--trace")
    prove.add_argument("claim", type=_text, metavar="CLAIM")
    prove.add_argument("--latex", action="store_true", help="the claim is a formula in LaTeX")
    prove.add_argument("--for", **_TEXTS, dest="for_", metavar="BINDERS", help='its variables, as in "n in 1..inf"')
    prove.add_argument("--macros", type=_path, metavar="FILE.tex", help="a file that defines its macros")
    prove.add_argument("--constant", type=_text, metavar="C(d)", help="what the constant of an O(...) may depend on")
    prove.add_argument("--log-base", type=_text, metavar="B", help="the base of a bare \\log (default e)")
    prove.add_argument("--matrix-norm", choices=["op", "F"], help="the norm of a matrix that has no subscript")
    prove.add_argument("--out", type=_file, metavar="FILE", help="write the certificate here")

    command(claims.value, "--let", "--digits").add_argument("term", type=_text, metavar="TERM")

    command(claims.moments, "--let", "--digits").add_argument("distribution", type=_text, metavar="DISTRIBUTION")

    run = command(sets.run, "--fresh", "--replace", "--effort", "--trace")
    run.add_argument("file", type=_path, metavar="FILE.toml")
    run.add_argument("--out", type=_path, metavar="DIR", help="where to write (default ./certificates/FILE)")

    draft = command(drafts.draft)
    draft.add_argument("paper", type=_path, metavar="PAPER.tex")
    draft.add_argument("--out", type=_file, metavar="FILE.toml", help="the claim file (default ./PAPER.toml)")

    verify = command(sets.verify)
    verify.add_argument("paths", type=_path, nargs="+", metavar="PATH")
    verify.add_argument("--expanded", type=_file, default=None, metavar="FILE", help="write the primitive proof here")

    explain = command(sets.explain)
    explain.add_argument("certificate", type=_path, metavar="CERTIFICATE")
    explain.add_argument("--latex", action="store_true", help="as a paragraph to paste into a referee report")
    explain.add_argument("--full", action="store_true", default=False, help="with the steps that are folded away")

    export = command(exports.export)
    export.add_argument("path", type=_path, metavar="PATH", help="a certificate, or a folder of them")
    export.add_argument("--coq", action="store_true", required=True, help="for Coq, with Interval and Coquelicot")
    export.add_argument("--out", type=_path, metavar="FILE.v", help="write here, and a set into this folder")
    export.add_argument("--check", action="store_true", dest="compile", default=False, help="have coqc compile it")

    hermite = command(tables.hermite, "--digits")
    hermite.add_argument("points", type=int, nargs="?", default=None, metavar="M", help="the number of points")
    hermite.add_argument(
        "--convention", choices=["normal", "physicist"], help="for N(0,1), the default, or for the weight exp(-x^2)"
    )
    hermite.add_argument("--csv", action="store_true", help="print comma-separated values")
    hermite.add_argument("--out", type=_file, metavar="FILE", help="write the certificate here")
    hermite.add_argument("--check", type=_path, metavar="TABLE", help="audit this table of 'node, weight' rows")

    return top, commands.choices


def parse(argv: Sequence[str]) -> argparse.Namespace:
    # argparse takes "-1<0" for an option, but not " -1<0". Our only short option is -h.
    shielded = [f" {word}" if word[:1] == "-" and word[:2] != "--" and word != "-h" else word for word in argv]
    parser, commands = _parser()
    if argv and not shielded[0].startswith("-") and argv[0] not in commands:
        raise _no_command(argv[0], list(commands))
    given, extra = parser.parse_known_args(shielded)
    if extra := [word.strip() for word in extra if word != "--"]:
        raise _unexpected(extra[0], commands.get(given.command.__name__, parser))
    arguments = argparse.Namespace(**{**_DEFAULTS, **vars(given)})
    arguments.options = Options(**{each.name: getattr(arguments, each.name) for each in fields(Options)})
    return arguments


def _no_command(word: str, commands: list[str]) -> InputError:
    for sign, action in _LIKELY_COMMANDS.items():
        if re.search(sign, word):
            return InputError(action.format(word))
    return unknown("command", word, commands)


def _unexpected(word: str, parser: _Parser) -> InputError:
    if not re.match(r"--[a-z]|-[a-z][0-9]*$", word):
        return InputError(f"unexpected argument {word!r}; a claim, or any text with spaces, goes in one pair of quotes")
    option = word.partition("=")[0]
    nearest = get_close_matches(option, re.findall(r"--[a-z]+", parser.format_usage()), n=1, cutoff=0.75)
    advice = f"did you mean {nearest[0]}?" if nearest else "see its --help"
    return InputError(f"this command has no option {option}; {advice}")
