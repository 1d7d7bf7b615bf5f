"""`verify --expanded` writes the primitive proof, and the kernel alone accepts it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import certificate

import exactcheck
from exactcheck import kernel
from exactcheck.cli import main
from exactcheck.derived.export import expanded

WITHOUT_DERIVED = """
import json, sys
sys.modules["exactcheck.derived"] = None
from exactcheck.kernel import verify
print(*(verify(text).verdict for text in json.load(sys.stdin)))
import exactcheck.derived
"""
CLAIMS = {
    ("eventually n: n >= a*log(n)", "a = 100"): "proved",
    ("eventually n: sin(n*pi) > 0",): "refuted",
    ("forall n in 1..inf, x in [0, 1]^n: sum(x) <= n",): "proved",
    ("forall x in reals: x^2 > 0",): "refuted",
    ("forall m in 4..6: node(m, 1) < -2",): "proved",  # the file holds guesses of the roots
    ("forall j in 1..inf: factorial(j) >= (j/n)^j", "n = 3"): "proved",  # a classical fact has a variable n too
}


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("short.json").write_text(certificate("forall x in reals: exp(x) >= 1 + x").text(), encoding="utf-8")
    return lambda *arguments: (main(list(arguments)), "".join(capsys.readouterr()))


def test_the_kernel_alone_accepts_expanded_proofs():
    texts = [expanded(certificate(statement, let)) for statement, *let in CLAIMS]
    run = subprocess.run(
        [sys.executable, "-c", WITHOUT_DERIVED],
        input=json.dumps(texts),
        capture_output=True,
        text=True,
        cwd=Path(exactcheck.__file__).parents[1],
    )
    assert run.stdout.split() == list(CLAIMS.values()), run.stderr
    assert "import of exactcheck.derived halted" in run.stderr


def test_the_commands_write_read_and_explain_one(cli):
    assert cli("verify", "short.json", "--expanded", "long.json")[0] == 0
    assert json.loads(text := Path("long.json").read_text())["format"] == "exactcheck-expanded/1"
    status, said = cli("verify", ".")
    assert status == 0 and "2 valid certificates" in said
    for options in ([], ["--latex"]):
        status, said = cli("explain", "long.json", *options)
        assert status == 0 and "primitive steps" in said
    assert exactcheck.verify("short.json", expanded="long.json", timeout=60).verdict == "proved"
    assert exactcheck.verify("long.json", expanded="again.json").verdict == "proved"
    assert Path("long.json").read_text() == Path("again.json").read_text() == text
    Path("long.json").write_text(text.replace("exp(x) >= 1", "exp(x) > 1"))
    assert cli("verify", "long.json")[0] == 1


def test_no_other_file_is_replaced(cli):
    Path("mine.json").write_text('{"mine": 1}')
    cli("verify", "short.json", "--expanded", "long.json")
    before = {name: Path(name).read_text() for name in os.listdir()}
    for arguments in (
        ["verify", "short.json", "--expanded", "mine.json"],
        ["verify", "short.json", "--expanded", "short.json"],
        ["prove", "1 < 2", "--out", "long.json"],
    ):
        status, said = cli(*arguments)
        assert status == 2 and "is in the way" in said
    for paths in (["."], ["short.json", "long.json"]):
        status, said = cli("verify", *paths, "--expanded", "new.json")
        assert status == 2 and "name one file" in said
    assert cli("verify", "mine.json", "--expanded", "new.json")[0] == 1
    assert {name: Path(name).read_text() for name in os.listdir()} == before


def test_a_failure_by_an_undefined_term_is_still_told_as_one(cli):
    Path("long.json").write_text(expanded(certificate("forall p in [0, 1]: -p*log(p) <= 1")), encoding="utf-8")
    status, said = cli("verify", "long.json")
    assert status == 0 and said.startswith("undefined") and "log(p)" in said


def test_an_unproved_text_among_the_lemmas_is_not_believed(cli):
    data = json.loads(expanded(certificate("1/0 > 0")))
    data["evidence"]["lemmas"].append(["1/0 > 0", True])
    Path("long.json").write_text(json.dumps(data))
    status, said = cli("verify", "long.json")
    assert status == 0 and "wherever" not in said


def test_a_run_does_not_take_one_for_a_certificate_of_its_set(cli):
    Path("claims.toml").write_text('[[claim]]\nid = "a"\nstatement = "1 < pi"\n')
    assert cli("run", "claims.toml", "--out", "set", "--jobs", "1")[0] == 0
    short = Path("set/a.json").read_text()
    Path("set/a.json").write_text(expanded(certificate("1 < pi")))
    assert cli("run", "claims.toml", "--out", "set", "--jobs", "1")[0] == 0
    assert Path("set/a.json").read_text() == short


def true_by_folding(statement, definitions=(), terms=()):
    evidence = {"roots": {}, "lemmas": [], "terms": [["false"], *terms], "steps": [["assume", 0]], "goals": [0]}
    fields = {"statement": statement, "definitions": definitions, "verdict": "proved", "evidence": evidence}
    return json.dumps({"format": "exactcheck-expanded/1", **fields})


@pytest.mark.parametrize("statement", ["5!=121", "10\u22123 == 7", "max(1,500, 20) == 500", "max(1,\u200b000) < 2"])
def test_a_misleading_spelling_is_rejected(cli, statement):
    Path("long.json").write_text(true_by_folding(statement))
    status, said = cli("verify", "long.json")
    assert status == 1 and "should be spelled" in said
    Path("long.json").write_text(true_by_folding("5 != 121"))
    assert cli("verify", "long.json")[0] == 0


def test_the_statement_itself_may_need_roots():
    statement = "1 < 2 or diff(sqrt(sum(t for i in 1..node(7, 7))), t, 1) > 0"
    assert json.loads(expanded(certificate(statement, ["t = 1"])))["evidence"]["roots"].keys() == {"7"}
    with pytest.raises(kernel.Rejected, match="malformed"):
        kernel.verify(true_by_folding(statement, ["t = 1"]))


def test_reading_a_recursion_is_charged_for_each_shape_of_its_arguments():
    body = " + ".join(f"n/{k}" for k in range(1, 400))
    definitions = [f"f(n, a, b) = 0 if n == 0 else f(n - 1, a, b) + {body}"]
    parts = [["number", "1", "1"], ["var", "i", "INT"], ["range", 1, 1], ["build", 2, 3, 1]]

    def cost(*rows):
        with kernel.budget(), pytest.raises(kernel.Rejected, match="'definitions' should be"):
            try:
                kernel.verify(true_by_folding("1 == 1", definitions, [*parts, *rows]))
            finally:
                costs.append(kernel.limits.WORK - kernel.limits.remaining())

    costs = []
    cost(["call", "f", 1, 1, 1], ["call", "f", 1, 1, 1])
    cost(["call", "f", 1, 1, 1], ["call", "f", 1, 1, 4])
    assert costs[1] > costs[0] + 10_000


@pytest.mark.parametrize(
    "row",
    [["number", "1\0x", "1"], ["number", "1/2"], ["number", "1"], ["number", 1, 1], ["interval"], ["set"], ["max"]],
)
def test_a_row_that_departs_from_the_format_is_rejected(row):
    assert kernel.verify(true_by_folding("1 == 1", terms=[["number", "-1", "2"], ["interval", 1, 1, False, True]]))
    with pytest.raises(kernel.Rejected):
        kernel.verify(true_by_folding("1 == 1", terms=[row]))


@pytest.mark.parametrize("change", [{"roots": 7}, {"lemmas": [["1 < 2", {"a": []}]]}])
def test_a_field_of_the_wrong_type_is_rejected(change):
    data = json.loads(true_by_folding("1 == 1"))
    with pytest.raises(kernel.Rejected, match="wrong type"):
        kernel.verify(json.dumps(data | {"evidence": data["evidence"] | change}))
