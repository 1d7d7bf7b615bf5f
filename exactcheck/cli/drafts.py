"""The command that writes a claim file from a paper's source."""

from argparse import Namespace
from collections import Counter

from .. import api
from .terminal import Reply, Status, count, progress

_REASONS_SHOWN = 5


def draft(arguments: Namespace) -> Reply:
    """Write a claim file from a paper's LaTeX, or bring one up to date and keep its edits."""
    with progress("Drafting"):
        done = api.draft(arguments.paper, arguments.out)
    read = done.formulas - len(done.unread)
    lines = [
        f"{done.entries:,} entries, with {count(done.formulas, 'formula')}: {read:,} read, {len(done.unread):,} not."
    ]
    reasons = Counter(done.unread.values()).most_common(_REASONS_SHOWN)
    lines += (f"  {number:,} unread: {reason}" for reason, number in reasons)
    lines += (f"not read: {reason}" for reason in done.skipped)
    lines += (f"kept for its edits, though the paper has changed there: {id}" for id in done.gone)
    return Reply(Status.YES, [*lines, f"claim file: {done.path}"], vars(done) | {"path": str(done.path)})
