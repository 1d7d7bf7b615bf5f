"""What needs coqc: it accepts true exports, rejects their false twins, and reads each statement as we do."""

import re
import shutil
import subprocess
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from support import certificate

from campaigns import coq as campaign
from exactcheck.cli import main
from exactcheck.coq import Export, check, export
from exactcheck.derived import decide
from exactcheck.derived.citations import Given
from exactcheck.kernel import Certificate, Claim, limits

pytestmark = pytest.mark.skipif(not shutil.which("coqc"), reason="coqc is not on the path")

FERMAT = "forall a in 1..inf, b in 1..inf, c in 1..inf: a^3 + b^3 != c^3"
CAUCHY = "forall u in reals^2, v in reals^2: (u[1]*v[1] + u[2]*v[2])^2 <= (u[1]^2 + u[2]^2)*(v[1]^2 + v[2]^2)"
RAMP = "ramp(t, n) = n*(relu(t) - relu(t - 1/n))"
# For each kind: a claim, its definitions, and a change to the exported statement that makes it false.
KINDS = {
    "closed": ("exp(1/2) < 33/20 and binomial(6, 3) == 20", [], "33 / 20", "32 / 20"),
    "threshold": ("eventually n: n >= 100*log(n)", [], "(648 <= n)", "(647 <= n)"),
    "least": ("eventually n: 8*n <= n*log2(n)", [], "holds 255", "holds 256"),
    "never": ("eventually n: log(n) > n - 5", [], "(n - 5)", "(5 - n)"),
    "inequality": ("forall x in (0, 1): exp(-x) < 1 - x/2", [], "0 < x", "0 <= x"),
    "refutation": ("forall x in reals: phi(x) <= 1/(2*pi)", [], "1 / (2 * PI)", "1 / sqrt (2 * PI)"),
    "piecewise": ("forall n in 1..inf, t in reals: 0 <= ramp(t, n) <= 1", [RAMP], "n <= 1", "n < 1"),
    "enumeration": ("forall S in hyperedges(4, 2), x in {0,1}^4: sum(x[S]) <= sum(x)", [], "<=? Zsum x", "<? Zsum x"),
    "Phi": ("forall x in [1, inf): Phi(x) >= 0.84", [], "21 / 25", "17 / 20"),
    "tail": ("forall t in [0, inf): 1 - Phi(t) <= exp(-t^2/2)/2", [], "/ 2) / 2", "/ 2) / 3"),
    "harmonic": ("forall n in 1..inf: sum(1/i for i in 1..n) <= 1 + log(n)", [], "<= 1 + ln", "<= 1 / 2 + ln"),
    "geometric": ("forall n in 0..inf: sum(2^i for i in 0..n) == 2^(n + 1) - 1", [], "(n + 1) - 1", "(n + 1) - 2"),
    "table": ("abs(node(3, 3) - 1.732050807568877293527446) <= 1e-24", [], "<= 1 / 10 ^ 24", "<= 1 / 10 ^ 25"),
    "derivative": ("forall x in reals: diff(sin(x)^2, x, 2) <= 2", [], "x 2 <= 2", "x 2 <= 1"),
    "polynomial": (CAUCHY, [], "Rat u 1 ^ 2 +", "Rat u 1 ^ 2 -"),
    "sum": ("forall n in 1..inf: sum(1/i^2 for i in 1..n) <= 2 - 1/n", [], "<= 2 - 1 /", "<= 2 - 2 /"),
    "witness": ("exists C in (0, 2]: forall x in [0, 1]: exp(x) <= 1 + C*x", [], "C <= 2", "C <= 1"),
    "rule": ("node(4, 4) > 2.33 and weight(4, 1) < 0.05", [], "weight 4 1", "weight 4 2"),
    "conditional": ("forall x in 1..inf, c in 1..inf: x^3 + (x + 1)^3 != c^3", [], "(1 <= x)", "(0 <= x)"),
}
# A claim, and points on both sides of it: of its value, of the ends of a domain, and of where a term is defined.
SAMPLES = {
    "forall x in [0, 1), n in -1..inf: x^n + 1/(n - 2) > -1": "0, -1; 1/2, 2; 0, 1; 1/2, -1; 0, 0; 1, 2; 0, -2",
    "forall x in reals, y in reals: x^y > 0 or y > 5": "-2, 1/2; 0, -1/2; -2, 3; 0, 1/2; -1, 11/2; -2, 2; 0, 0; 0, 6",
    "forall x in reals where log(x) < 1: sqrt(x - 1) >= 0*(1/(x - 2))": "0; 1/2; 1; 2; 3",
    "forall x in reals: (1/x if x >= 0 else floor(x)) > -1": "0; -1/2; 2",
    "forall a in -9..9, b in -9..9: a % b >= 0 and ceil(a/2) != 3": "7, -2; 1, 0; 5, 1; -7, 2; 10, 0",
    "forall n in -2..7/2: factorial(n) + binomial(n, 4) != 6": "-3; -1; 0; 3; 4",
    "forall x in [0, 3]^2, i in 0..3: x[i] < max(x[j] for j in 2..i + 1 if j < 3)": "[1, 2], 0; [1, 2], 1; [1, 2], 2",
    "forall n in 0..3: any(1/(i - 2) < 0 for i in 1..n) or sum(i for i in {n, 0}) > 0": "0; 1; 2",
    "forall P in predicates(2), S in hyperedges(3, 2): P([1, 0, 0][S]) == 0": "[0,0,1,0], [1,3]; [0,0,1,0], [3,1]",
    "forall x in {0, 1/2, 2}: not (x > 0 implies He(2, x) < 0) == (tanh(x) >= 0)": "0; 1/2; 2",
    "forall a in reals, x in reals: diff(x^3/a, x, 2) < 6": "1, 1; 2, 1; 0, 0",
    "forall x in (-1, 2]: Phi(x) - phi(x) + log2(x + 1) > atan(x) + relu(-x)": "-1; -1/2; 0; 2",
}
WITH_TACTICS = ["rule", "sum", "tail", "derivative"]  # a file has these tactics only if some proof in it names them
PATIENCE = 900  # seconds, so that a busy machine fails no test


@cache
def exported(kind):
    statement, definitions, *_ = KINDS[kind]
    given = (Given("[Euler]", FERMAT, [], {"[Euler]": FERMAT}),) if kind == "conditional" else ()
    return export(certificate(statement, definitions, given=given, offered=tuple(each.name for each in given)))


def failures(exports):
    answers = check(exports, PATIENCE)
    return [(each.claim, answer.message) for each, answer in zip(exports, answers, strict=True) if answer.message]


def falsified(kind):
    (*_, old, new), (comment, module) = KINDS[kind], exported(kind).claim.split("Module Claim.")
    assert module.count(old) == 1
    return f"{comment}Module Claim.{module.replace(old, new)}"


def test_each_proof_is_accepted_and_is_rejected_once_its_statement_is_false(tmp_path):
    """`Fail Load` succeeds only if the proof does not, so one process serves for all."""
    exports = []
    for kind in KINDS:
        (path := tmp_path / f"{kind}.v").write_text(exported(kind).proof + "\n", "utf-8")
        load = f'Load "{path.as_posix()}".'
        exports += [replace(exported(kind), proof=load), Export(falsified(kind), f"Fail {load}")]
    assert not failures([*exports, *map(exported, WITH_TACTICS)])


def at_point(statement, texts):
    """Our truth value at a point, and the exported statement with each `forall` made a `let`."""
    parsed = Claim(statement).parsed
    point = dict(zip(parsed.names, texts, strict=True))
    with limits.budget():
        is_true = not decide(parsed.fails_at(parsed.read_point(point, {})[0]))
    draft = Certificate(statement=statement, definitions=[], verdict="refuted", counterexample=point, evidence={})
    claim = " ".join(export(draft).claim.split())
    for name, text in point.items():
        value = text.replace(",", ";")
        claim, count = re.subn(rf"forall {name} : ((?:list )?([ZR])),", rf"let {name} : \1 := ({value})%\2 in", claim)
        assert count == 1
    return is_true, claim


def test_exported_statements_agree_with_ours_at_sample_points():
    """A weaker theorem would be true where a claim fails, and a weaker refutation false where it holds."""
    exports = []
    for statement, points in SAMPLES.items():
        found = [at_point(statement, re.split(r", (?![^\[]*\])", point)) for point in points.split("; ")]
        assert {is_true for is_true, _ in found} == {True, False}, statement
        for is_true, negation in found:
            names = " ".join(re.findall(r"Definition (\S+)", negation))
            last = "differentiate; settle" if "diff" in statement else "settle"
            proof = f"Import Claim. Goal {'~ ' * is_true}claim. cbv delta [{names}] beta zeta. {last}. Qed."
            exports.append(Export(negation, proof))
    assert not failures(exports)


def test_names_hide_nothing():
    let = ["ln(x) = 0", "R = 2", "claim = R + 1", "range(IZR) = IZR", "True(fun) = fun > 0", "n = 3", "asin(x) = 7"]
    hiding = "forall n in 1..n: log(n) >= ln(n) and True(sum(range(Z) for Z in 1..claim)) and acos(0) < asin(0) - 5"
    assert not failures([export(certificate(hiding, let)), export(certificate("forall α in [0, 1]: α^2 <= α"))])


def test_the_file_compiles_by_itself_and_rests_on_no_axiom_of_ours(tmp_path, capsys):
    (source := tmp_path / "claim.json").write_text(certificate("forall x in reals: relu(x) >= x").text(), "utf-8")
    options = ["--check", "--jobs", "1", "--timeout", str(PATIENCE), "--out", str(tmp_path / "relu.v")]
    assert main(["export", str(source), "--coq", *options]) == 0
    assert capsys.readouterr().out.startswith("Coq accepts")
    with (tmp_path / "relu.v").open("a") as file:
        file.write("Print Assumptions exported.\n")
    said = subprocess.run(["coqc", "relu.v"], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    axioms = {name.rpartition(".")[2] for name in re.findall(r"^([\w.]+)\s+:", said, re.MULTILINE)}
    assert axioms and axioms <= {"sig_forall_dec", "sig_not_dec", "functional_extensionality_dep", "classic"}


def test_a_rejection_is_reported_and_the_rest_are_still_checked():
    false, true = check([replace(exported("closed"), claim=falsified("closed")), exported("closed")], PATIENCE)
    assert not false.is_accepted and "no answer" not in false.message and true.is_accepted


def test_a_sample_of_the_campaign():
    outcomes = campaign.trial(Random(0), claims=12, timeout=PATIENCE)
    assert sum("accepts" in each for each in outcomes) >= 9 and not any("not finish" in each for each in outcomes)
