"""The command line. Ctrl-C is seen to before anything else is imported."""

import sys


def main(argv: list[str] | None = None) -> int:
    """Without `argv` this is the whole program, and takes over the signal."""
    try:
        if argv is None:
            from ..ledger.interrupts import end_on_ctrl_c

            end_on_ctrl_c()
        from .dispatch import dispatch

        return dispatch(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        print("exactcheck: interrupted", file=sys.stderr)
        return 130
