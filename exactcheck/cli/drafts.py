"""The command that writes a claim file from a paper's source."""

import re
from argparse import Namespace
from collections import Counter

from .. import api
from .terminal import Reply, Status, count, progress

_NAMES_SHOWN = 12


def draft(arguments: Namespace) -> Reply:
    """Write a claim file from a paper's LaTeX, or bring one up to date and keep its edits."""
    with progress("Drafting"):
        done = api.draft(arguments.paper, arguments.out)
    read = done.formulas - len(done.unread)
    lines = [
        f"{done.entries:,} entries, with {count(done.formulas, 'formula')}: {read:,} read, {len(done.unread):,} not."
    ]
    lacking = Counter(name for reason in done.unread.values() for name in _lacking(reason))
    if lacking:
        listed = ", ".join(f"{name} ({number:,})" for name, number in lacking.most_common(_NAMES_SHOWN))
        lines.append(f"most often without a domain: {listed}")
    lines += (f"not read: {reason}" for reason in done.skipped)
    lines += (f"kept for its edits, though the paper has changed there: {id}" for id in done.gone)
    return Reply(Status.YES, [*lines, f"claim file: {done.path}"], vars(done) | {"path": str(done.path)})


def _lacking(reason: str) -> list[str]:
    return re.findall(r"`(\w+)`", reason.partition("give a domain for ")[2])
