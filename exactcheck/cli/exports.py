"""The command that hands certificates to a proof assistant."""

from argparse import Namespace
from collections import Counter

from ..kernel import InputError
from .terminal import Reply, Status, present, progress

_WORDS = {"accepted": "Coq accepts", "failed": "Coq did not finish", "declined": "declined", "exported": "exported"}


def export(arguments: Namespace) -> Reply:
    """Write a certificate, or each of a set, as a Coq file that proves its statement."""
    from ..coq import export_all, is_set

    path, is_shown = arguments.path, not arguments.out and not arguments.compile
    if is_shown and is_set(path):
        raise InputError("for a set, name a folder with --out, or have Coq compile it with --check")
    with progress("Exporting") as update:
        results = export_all(path, arguments.out, arguments.compile, arguments.options, update)
    tally = Counter(each.status for each in results)
    status = Status.NO if tally["invalid"] else Status.UNKNOWN if tally["declined"] + tally["failed"] else Status.YES
    lines, fields = [], []
    for each in results:
        text = each.text if is_shown else None
        ending = f": {each.reason}" if each.reason else f", as {each.file}" if each.file else ""
        lines.append(text.rstrip() if text else f"{_WORDS.get(each.status, each.status)}: {each.path}{ending}")
        known = present(reason=each.reason, file=each.file and str(each.file), seconds=each.seconds, text=text)
        fields.append({"path": str(each.path), "status": each.status} | known)
    summary = ", ".join(f"{number:,} {word}" for word, number in sorted(tally.items())) + "."
    return Reply(status, lines + [summary] * is_set(path), {"certificates": fields})
