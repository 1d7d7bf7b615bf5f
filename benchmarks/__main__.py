"""Print each measurement beside its goal, as a Markdown table. The exit status is 1 if a goal is missed."""

import argparse

from . import hermite, integrals, prover
from .measure import HEADER

ROWS = {
    "hermite-20": hermite.twenty_points,
    "hermite-100": hermite.hundred_points,
    "hermite-digits": hermite.thousand_digits,
    "hermite-400": hermite.four_hundred_points,
    "hermite-1000": hermite.thousand_points,
    "hermite-scaling": hermite.scaling,
    "enumeration": prover.enumeration,
    "enumeration-large": prover.large_enumeration,
    "integrals": integrals.ten_integrals,
    "start-up": prover.start_up,
    "papers": prover.papers,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"all by default; or some of {', '.join(ROWS)}")
    names = parser.parse_args().rows or list(ROWS)
    for name in sorted(set(names) - set(ROWS)):
        parser.error(f"no row is named {name!r}; the rows are {', '.join(ROWS)}")
    print(HEADER)
    has_missed = False
    for name in names:
        for line in ROWS[name]():
            print(line, flush=True)
            has_missed |= line.is_met is False
    return int(has_missed)


if __name__ == "__main__":
    raise SystemExit(main())
