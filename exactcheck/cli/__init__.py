"""The command line. Ctrl-C is seen to before anything else is imported."""

import os
import sys


def main(argv: list[str] | None = None) -> int:
    """Without `argv` this is the whole program, and takes over the signal, the collector and numpy's threads."""
    try:
        if argv is None:
            from ..ledger.interrupts import end_on_ctrl_c
            from ..ledger.tuning import tuned

            end_on_ctrl_c()
            os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the workers: our matrices are too small to gain by more
            return tuned(lambda: main(sys.argv[1:]))
        from .dispatch import dispatch

        return dispatch(argv)
    except KeyboardInterrupt:
        print("exactcheck: interrupted", file=sys.stderr)
        return 130
