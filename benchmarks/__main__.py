"""Print each measurement beside its peer, as a Markdown table."""

import argparse
import compileall
from functools import partial

from . import features, hermite, integrals, prover, sets, solvers, sums
from .measure import HEADER, ROOT, Line, Missing

ROWS = {
    "hermite-20": hermite.twenty_points,
    "hermite-100": hermite.hundred_points,
    "hermite-digits": hermite.thousand_digits,
    "hermite-400": hermite.four_hundred_points,
    "hermite-1000": hermite.thousand_points,
    "hermite-scaling": hermite.scaling,
    "hermite-certificate": hermite.certificates,
    "papers": sets.papers,
    "released-files": sets.released_files,
    "released-certificates": sets.released_certificates,
    "many-claims": sets.many_claims,
    "sweep": sets.sweep,
    "moments": sets.moments,
    "start-up": prover.start_up,
    "solvers": solvers.suites,
    "enumeration": prover.enumeration,
    "two-jobs": prover.two_jobs,
    "sums": sums.long_sums,
    "integrals": integrals.ten_integrals,
    **{f"tenfold-{name}": partial(features.at_two_sizes, name) for name in features.FEATURES},
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"all by default; or some of {', '.join(ROWS)}")
    names = parser.parse_args().rows or list(ROWS)
    for name in sorted(set(names) - set(ROWS)):
        parser.error(f"no row is named {name!r}; the rows are {', '.join(ROWS)}")
    compileall.compile_dir(ROOT / "exactcheck", quiet=2)
    print(HEADER)
    status = 0
    for name in names:
        try:
            for line in ROWS[name]():
                print(line, flush=True)
        except Missing as reason:
            print(Line(name, "", "", f"skipped: {reason}"), flush=True)
        except RuntimeError as failure:  # a wrong or missing answer spoils only its own row
            print(Line(name, "", "", f"FAILED: {' '.join(str(failure)[-300:].split())}"), flush=True)
            status = 1
    return status


if __name__ == "__main__":
    raise SystemExit(main())
