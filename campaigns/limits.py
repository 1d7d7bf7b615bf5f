"""Input past each limit, through the command line, under caps on memory and processor time."""

import json
import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from .trials import Fault

MEMORY_BYTES, PROCESSOR_SECONDS = 2 << 30, 30


def _certificate(
    statement: str,
    proof: object = None,
    definitions: tuple[str, ...] = (),
    cases: str | None = None,
    **evidence: object,
) -> str:
    fields = {"format": "exactcheck/1", "statement": statement, "definitions": definitions, "verdict": "proved"}
    if statement.startswith("forall"):  # a goal is set for the example before any step is read
        fields["example"] = {"n": "1"} if statement.startswith("forall n") else {"x": "[1]"}
    return json.dumps({**fields, "cases": cases, "evidence": {**evidence, "proof": proof or {"rule": "evaluate"}}})


def _levels(step: str) -> list[str]:
    return ["f0(x) = x + sin(x)", *(f"f{level + 1}(x) = {step.replace('f', f'f{level}')}" for level in range(60))]


def _with_definitions(step: str) -> list[str]:
    return ["prove", "forall x in reals: f60(x) > 0", *(f"--let={text}" for text in _levels(step))]


def _splits(depth: int) -> object:
    return {"rule": "cases", "on": "0 < 1", "each": _splits(depth - 1)} if depth else {"rule": "evaluate"}


def _claims(lines: str, count: int = 1) -> tuple[str, str]:
    return "run", "".join(f'[[claim]]\nid = "c{number}"\n{lines}\n' for number in range(count))


def _swept(sweep: str, count: int = 1) -> tuple[str, str]:
    return _claims(f'statement = "k > 0"\nsweep = {sweep}', count)


def _alternating(count: int, domain: str, body: str) -> list[str]:
    return ["prove", "".join(f"{'forall' if i % 2 else 'exists'} x{i} in {domain}: " for i in range(count)) + body]


_FIBONACCI = "--let=fib(n) = n if n <= 1 else fib(n - 1) + fib(n - 2)"
_HILBERT = "[[1/(i + j) for j in 1..{0}] for i in 1..{0}]"
_MANY = ", ".join(['"1..100000"'] * 500)

# The arguments of a command; a command with the text of its file; or the text of a certificate to verify.
INPUTS: dict[str, list[str] | tuple[str, str] | str] = {
    "one character too many": _claims(f'statement = "1 <{" " * 1_999_997}2"'),
    "one bracket too many": ["prove", "(" * 200 + "1" + ")" * 200 + " > 0"],
    "one definition too deep": [
        "prove",
        "f1501 < 2",
        "--let=f0 = 1",
        *(f"--let=f{i + 1} = sin(f{i})" for i in range(1501)),
    ],
    "one variable too many": ["prove", f"forall {', '.join(f'x{i} in {{1}}' for i in range(1001))}: x0 > 0"],
    "one bit too many": ["prove", "2^16777217 % 3 == 2"],
    "a comparison that is too close": ["prove", "sin(1 + 1/2^132000) > sin(1)"],
    "a few digits too many": ["value", "pi", "--digits", "158000"],
    "one member too many": _certificate("forall n in 1..200001: sin(n) != 0", {"rule": "cases", "value": "n"}),
    "one entry too many": _certificate("forall x in {1}^200001: sum(x) > 0", {"rule": "enumerate", "over": ["x"]}),
    "one case too many": _certificate("forall n in 0..2^34: n*n % 4 != 3", {"rule": "enumerate", "over": ["n"]}),
    "one point too many": ["hermite", "200001"],
    "one degree too many": ["prove", "He(16384, 1) != 0"],
    "one moment too many": ["prove", "moment(gauss_hermite(3), 16384) > 0"],
    "one derivative too many": ["value", "sum(diff(exp(t), t, 1001) for t in {0})"],
    "one matrix row too many": ["value", "correlation(normal(0, var=1), [[0 for j in 1..9] for i in 1..9])"],
    "one value too many": _swept('{ k = "0..100000" }'),
    "one row too many": ("hermite --check", "0.5 0.5\n" * 200_002),
    "200 quantifiers": _alternating(200, "reals", "x0 < x1"),
    "one row too many for a determinant": ["value", f"det({_HILBERT.format(448)})"],
    "one call too deep": ["value", "fib(100001)", _FIBONACCI],
    "a few digits too many for an integral": ["value", "integral(t^t for t in [1, 2])", "--digits", "1300"],
    "one point too many for a certificate": ["hermite", "100001", "--out", "table.json"],
    "one byte too many in a paper": ("draft", "x" * 2_000_001),
    "a macro that doubles itself": ("draft", r"\def\a{\a\a}\begin{document}\begin{lemma}$\a < 1$\end{lemma}"),
    "a formula of 24,000 characters": ["prove", "--latex", "1" + " + 1" * 6000 + " > 0"],
    "too many cases for Coq": (
        "export --coq",
        _certificate("forall n in 1..100001: n*n%4 != 3", {"rule": "enumerate", "over": ["n"]}, cases="100001"),
    ),
    "9^40 plays of a game": _alternating(40, "1..9", f"sin({' + '.join(f'x{i}^2' for i in range(40))}) < 1/2"),
    "a determinant of 30 irrational rows": ["value", "det([[sin(i*j) for j in 1..30] for i in 1..30])"],
    "the norm of 150 rows of fractions": ["value", f"opnorm({_HILBERT.format(150)})"],
    "the inverse of 100 rows of fractions": ["value", f"trace(inv({_HILBERT.format(100)}))"],
    "an integral of 10^8 waves": ["value", "integral(sin(10^9*t^2)*exp(t) for t in [0, 1])"],
    "2^60 outcomes": ["value", "Pr(sin(sum(i*x[i]*x[61 - i] for i in 1..60)) > 0 for x ~ bernoulli(1/3)^60)"],
    "10^9 draws": ["value", "Pr(sum(x) >= 10^9/2 for x ~ bernoulli(1/3)^(10^9))"],
    "60 MB in 30 million characters": _claims('statement = "1 < 2"  # ' + "ε" * 30_000_000),
    "a key of 100,000 parts": ("run", "a" + ' . b."c"' * 50_000 + " = 1"),
    "40 MB of definitions": _certificate("0 < 1", None, tuple(f"a{i} = {'1+' * 10_000}1" for i in range(2_000))),
    "200 full sweeps": _swept('{ k = "1..100000" }', 200),
    "a sweep of 500 full ranges": _swept(f"{{ k = [{_MANY}] }}"),
    "a sweep of huge numbers": _swept('{ k = "10^100000..10^100000 + 99999" }'),
    "a sweep of huge tables": _claims('hermite = { points = "m", digits = 100 }\nsweep = { m = "1..100000" }'),
    "a figure of 50 million points": _claims(
        f'kind = "prose"\n[[figure]]\nid = "f"\nvariable = "t"\ncurves = "t"\npoints = [{_MANY}]'
    ),
    "a tower of powers": ["prove", "9^9^9^9 % 7 == 1"],
    "its value": ["value", "9^9^9^9"],
    "a huge exponent": ["prove", "1e999999999999 > 1"],
    "a huge factorial": ["prove", "factorial(10^30) % 7 == 1"],
    "20,000 brackets": ["prove", "(" * 20_000 + "1" + ")" * 20_000 + " > 0"],
    "20,000 signs": ["prove", "0 < " + "-" * 20_000 + "1"],
    "predicates(9)": ["prove", "forall P in predicates(9): sin(sum(2^i*P[i] for i in 1..512)) != 1/2"],
    "predicates(99)": ["prove", "forall P in predicates(99): sin(sum(P)) != 1/2"],
    "a huge vector": ["prove", "forall x in {0,1}^(10^12): sin(sum(x)) != 1/2"],
    "definitions that double in depth": _with_definitions("f(f(x))"),
    "definitions that double in width": _with_definitions("f(2*x)*f(2*x + 1)"),
    "a huge derivative": ["value", "sum(diff(exp(t), t, 10^9) for t in {0})"],
    "a huge Hermite polynomial": ["prove", "He(10^9, 1/3) > 0"],
    "too many digits": ["value", "pi", "--digits", "100000000"],
    "too many nodes": ["hermite", "100000000"],
    "a certificate with nested sums": _certificate("sum(sin(i*j) for i in 1..10^6 for j in 1..10^5) < 10^6"),
    "a certificate with huge numbers": _certificate("sum(3^(10^6 + i) % 7 for i in 1..10^6) == 5"),
    "a certificate with long fractions": _certificate(
        "sqrt(2)*sqrt(3) - sqrt(6) + sum((10^6 + i)^-5000 for i in 1..3000) == 0"
    ),
    "a certificate with 2^60 cases": _certificate(
        "forall x in {0,1}^60: sum(x) != 7", {"rule": "enumerate", "over": ["x"]}
    ),
    "a certificate with 10^10 slow cases": _certificate(
        "forall n in 1..10^10: sin(n) != 0", {"rule": "enumerate", "over": ["n"]}
    ),
    "a certificate with 2^200 branches": _certificate("0 < 1", _splits(200)),
    "a certificate with a huge rule": _certificate("all(node(m, 5) < 0 for m in 190000..200000)"),
    "a certificate with a huge lemma": _certificate(
        "0 < 1",
        None,
        tuple(_levels("f(2*x)*f(2*x + 1)")),
        lemmas=[{"name": "l", "statement": "f60(1/3) > 0", "proof": {}}],
    ),
    "a certificate nested 100,000 deep": '{"evidence": ' * 100_000,
    "a certificate of 60 MB": _certificate("0 < 1") + " " * 60_000_000,
}
# These take a few seconds.
SLOW = {
    "a certificate with long fractions",
    "200 full sweeps",
    "40 MB of definitions",
    "one row too many",
    "9^40 plays of a game",
    "the inverse of 100 rows of fractions",
    "an integral of 10^8 waves",
    "a certificate with 2^200 branches",
    "a certificate with a huge rule",
}


def refusal(name: str) -> tuple[float, str]:
    """The processor seconds that the input takes to be turned down, and the message."""

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (PROCESSOR_SECONDS, PROCESSOR_SECONDS))

    with TemporaryDirectory() as folder:
        arguments, before = INPUTS[name], resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
        if not isinstance(arguments, list):
            words, text = ("verify", arguments) if isinstance(arguments, str) else arguments
            (path := Path(folder, "input")).write_text(text, encoding="utf-8")
            arguments = [*words.split(), str(path), *(["--out", folder] if words == "run" else [])]
        command = [sys.executable, "-m", "exactcheck", *arguments]
        run = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)
    message = (run.stdout + run.stderr).strip()
    if (
        run.returncode not in (1, 2, 3)
        or "Traceback" in message
        or not any(word in message for word in ("limit", "JSON", "more than"))
    ):
        raise Fault(f"{name}: exit status {run.returncode}, {message[-300:]}")
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before, message
