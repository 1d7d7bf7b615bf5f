"""The command line. Ctrl-C is seen to before anything slow is imported."""

from collections.abc import Sequence

from ..ledger.interrupts import end_on_ctrl_c


def main(argv: Sequence[str] | None = None) -> int:
    """Without `argv` this is the whole program. With it, Ctrl-C is left to the caller."""
    if argv is None:
        end_on_ctrl_c()
    from .dispatch import dispatch

    return dispatch(argv)
