"""Arguments in, an answer out, and the exit status that goes with it."""

import codecs
import io
import os
import sys
from collections.abc import Sequence
from typing import TextIO

from ..kernel import ExactcheckError
from ..ledger.options import NoAnswer
from .arguments import parse
from .terminal import Reply, Status, printable, show, spelt_out, unknown

_BROKEN_PIPE = 141  # as a shell reports that signal


def dispatch(argv: Sequence[str]) -> int:
    sys.stdout, sys.stderr = (stream or io.StringIO() for stream in (sys.stdout, sys.stderr))  # None if it is closed
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("exactcheck", spelt_out)
        sys.stdout.reconfigure(errors="exactcheck")  # the locale may have no ≈, nor a letter for a title's ε
    try:
        reply, as_json = _answer(argv)
        show(reply, as_json)
        return reply.status
    except OSError as error:
        _abandon(sys.stdout)
        if isinstance(error, BrokenPipeError):
            return _BROKEN_PIPE
        _complain(f"cannot write the output: {error.strerror}")
        return Status.BAD_INPUT


def _complain(message: object) -> None:
    """The exit status stands even if nobody can be told why."""
    try:
        print(printable(f"exactcheck: {message}"), file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)


def _abandon(stream: TextIO) -> None:
    """Or Python would flush it, and fail, again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _answer(argv: Sequence[str]) -> tuple[Reply, bool]:
    as_json = "--json" in argv
    try:
        arguments = parse(argv)
        return arguments.command(arguments), arguments.json
    except ExactcheckError as error:
        _complain(error)
        return Reply(Status.BAD_INPUT, [], {"error": str(error)}), as_json
    except Exception as error:  # Python's own status for it would be 1, which here means refuted
        return unknown(NoAnswer.internal(error)), as_json
