"""`verify --expanded` writes the primitive proof, and the kernel alone accepts it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import certificate

import exactcheck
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
