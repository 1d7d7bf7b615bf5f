"""python -m campaigns [NAME...]: the long campaigns. They stop at the first fault, and print its seed."""

import argparse
import os
import shutil
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib import import_module
from pkgutil import iter_modules

from . import limits, verdicts
from .trials import run

_BATCH = 100
FAMILIES = [f"verdicts.{module.name}" for module in iter_modules(verdicts.__path__)]
TRIALS = (
    {"sabotage": 10_000, "forgeries.mutated": 100_000, "forgeries.written": 20_000, "forgeries.expanded": 20_000}
    | {"forgeries.sequents": 5_000, "fuzz": 20_000}
    | dict.fromkeys(FAMILIES, 2_000)
    | {
        "verdicts.finite": 8_000,
        "verdicts.closed": 6_000,
        "verdicts.series": 500,
        "verdicts.sizes": 500,
        "verdicts.matrices": 300,
        "verdicts.integrals": 60,
        "verdicts.probability": 500,
        "verdicts.quantifiers": 1_000,
    }
    | ({"coq": 10} if shutil.which("coqc") else {})
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m campaigns", description=__doc__)
    parser.add_argument("names", nargs="*", help=f"the start of any of: {', '.join(TRIALS)}, limits; by default all")
    parser.add_argument("--trials", type=int, help="for each campaign, in place of its own number")
    parser.add_argument("--scale", type=float, default=1, help="multiplies each campaign's own number")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int)
    arguments = parser.parse_args()
    wanted = tuple(arguments.names or [""])
    for name, trials in TRIALS.items():
        if name.startswith(wanted):
            number = arguments.trials or max(round(trials * arguments.scale), 1)
            seeds, before = range(arguments.first_seed, arguments.first_seed + number), os.times()
            batches = [seeds[start : start + _BATCH] for start in range(0, len(seeds), _BATCH)]
            with ProcessPoolExecutor(arguments.jobs) as pool:
                outcomes = sum(pool.map(partial(run, import_module(f"campaigns.{name}").trial), batches), Counter())
            seconds = sum(os.times()[:4]) - sum(before[:4])
            print(f"{name}: {len(seeds):,} trials, no fault, {seconds:.0f} s of processor time")
            print("".join(f"  {count:7,}  {outcome}\n" for outcome, count in sorted(outcomes.items())), flush=True)
    for name in limits.INPUTS if "limits".startswith(wanted) else ():
        print(f"limits: {name} is turned down in {limits.refusal(name)[0]:.1f} s", flush=True)


if __name__ == "__main__":
    main()
