"""The problems of problems.toml beside z3 and cvc5. `python -m benchmarks.solvers SOLVER 0` times one side."""

import resource
import signal
import sys
import tomllib
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from importlib.util import find_spec
from pathlib import Path
from statistics import median

from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Claim, Sort, Term

from .measure import Line, duration, python, speed

FAILURE = 10  # seconds at which a solver is stopped, and which any failure counts as
SUITES = {
    name: [(text, verdict) for verdict, texts in suite.items() for text in texts]
    for name, suite in tomllib.loads(Path(__file__).with_name("problems.toml").read_text()).items()
}
_PROBLEMS = [problem for suite in SUITES.values() for problem in suite]
_WARM_UP = "forall u in [0, 1]: abs(u - 1) <= 1"
_OPERATORS = {"add": "+", "mul": "*", "==": "=", "!=": "distinct", "if": "ite"}
_VERDICTS = {"unsat": "proved", "sat": "refuted"}


def smt_lib(statement: str) -> str:
    """A script that asks for a counterexample. All of a problem's variables have one sort."""
    goal = main_goal(Claim(statement).parsed)
    sort = "Int" if goal.variables[0].term.sort == Sort.INT else "Real"

    def written(term: Term) -> str:
        args = [written(arg) for arg in term.args]
        match term.op:
            case "var":
                return term.name
            case "number":
                size = str(abs(term.data.p)) if sort == "Int" else f"(/ {abs(term.data.p)}.0 {term.data.q}.0)"
                return f"(- {size})" if term.data < 0 else size
            case "pow":
                product = reduce("(* {} {})".format, args[:1] * abs(int(term.args[1].data)))
                return product if term.args[1].data > 0 else f"(/ 1.0 {product})"
            case "min" | "max":
                return f"(ite ({'<' if term.op == 'min' else '>'} {args[0]} {args[1]}) {args[0]} {args[1]})"
        return f"({_OPERATORS.get(term.op, term.op)} {' '.join(args)})"

    declarations = [f"(declare-const {x.name} {sort})" for x, _ in goal.variables]
    return "\n".join([*declarations, *(f"(assert {written(fact)})" for fact in goal.facts), "(check-sat)"])


def _exactcheck(statement: str) -> Callable[[], str]:
    import numpy  # noqa: F401  # it is loaded late, and is part of start-up

    from exactcheck import prove

    return lambda: prove(statement, jobs=1).verdict


def _z3(statement: str) -> Callable[[], str]:
    import z3

    def solve(script: str = smt_lib(statement)) -> str:
        solver = z3.Solver()
        try:
            solver.from_string(script)
        except z3.Z3Exception:  # a version that has no exp
            return "unknown"
        return _VERDICTS.get(str(solver.check()), "unknown")

    return solve


def _cvc5(statement: str) -> Callable[[], str]:
    import cvc5

    def solve(script: str = smt_lib(statement)) -> str:
        solver = cvc5.Solver(cvc5.TermManager())
        parser = cvc5.InputParser(solver)
        parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic ALL)\n{script}", "problem")
        while not (step := parser.nextCommand()).isNull():
            answer = step.invoke(solver, parser.getSymbolManager())
        return _VERDICTS.get(answer.strip(), "unknown")

    return solve


_SOLVERS = {"exactcheck": _exactcheck, "z3": _z3, "cvc5": _cvc5}


def _cpu() -> float:
    """While a timer runs, Linux moves `time.process_time` only in ticks of some milliseconds."""
    return sum(resource.getrusage(resource.RUSAGE_SELF)[:2])


def _seconds(solver: str, statement: str, expected: str) -> float:
    solve, start = _SOLVERS[solver](statement), _cpu()
    signal.setitimer(signal.ITIMER_PROF, FAILURE)  # it ends the process; the solvers' own limits may be overrun
    if (verdict := solve()) not in (expected, "unknown"):
        raise RuntimeError(f"{solver} finds {statement} {verdict}")
    return _cpu() - start if verdict == expected else FAILURE


def _all_seconds(solver: str) -> dict[str, float]:
    """In one process, and after one that was stopped, in another."""
    times: list[float] = []
    while len(times) < len(_PROBLEMS):
        times += map(
            float, python("-m", __name__, solver, str(len(times)), statuses=(0, -signal.SIGPROF)).output.split()
        )
        times += [FAILURE] * (len(times) < len(_PROBLEMS))
    return {text: seconds for (text, _), seconds in zip(_PROBLEMS, times, strict=True)}


def suites() -> Iterator[Line]:
    """Only problems that a peer decides are counted."""
    peers = [name for name in ("z3", "cvc5") if find_spec(name)]
    if "cvc5" not in peers:
        yield Line("Small problems", "", "cvc5", "skipped: `pip install cvc5`")
    with ThreadPoolExecutor(2) as pool:
        times = dict(zip(names := [*peers, "exactcheck"], pool.map(_all_seconds, names), strict=True))
    for suite, problems in SUITES.items():
        shared = [text for text, _ in problems if any(times[peer][text] < FAILURE for peer in peers)]
        ours = [times["exactcheck"][text] for text in shared]
        for peer in peers if shared else ():
            theirs = [times[peer][text] for text in shared]
            result = f"median {speed(median(ours), median(theirs))}, total {speed(sum(ours), sum(theirs))}"
            yield Line(f"{len(shared)} {suite} problems", _summary(ours), f"{peer}: {_summary(theirs)}", result)


def _summary(times: list[float]) -> str:
    return f"median {duration(median(times))}, total {duration(sum(times))}, {times.count(FAILURE)} failed"


if __name__ == "__main__":
    _seconds(sys.argv[1], _WARM_UP, "proved")
    for problem in _PROBLEMS[int(sys.argv[2]) :]:
        print(_seconds(sys.argv[1], *problem), flush=True)
