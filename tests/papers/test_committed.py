"""The certificates in the repository: valid, up to date, and the same from one run to the next."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from exactcheck.derived.wording.spelling import text_of
from exactcheck.kernel import Claim
from exactcheck.kernel.certificate import read_certificate
from exactcheck.kernel.language.syntax import parse
from exactcheck.ledger.model import Outcome
from exactcheck.ledger.ownership import PAPERS
from exactcheck.ledger.reader import read_claim_file

ROOT = Path(__file__).parents[2]
COMMITTED = ROOT / "certificates"


def exactcheck(*arguments, hash_seed="0"):
    command = [sys.executable, "-m", "exactcheck", *map(str, arguments), "--json"]
    run = subprocess.run(command, capture_output=True, cwd=ROOT, env={**os.environ, "PYTHONHASHSEED": hash_seed})
    assert run.returncode == 0, run.stdout[-2000:] + run.stderr
    return json.loads(run.stdout)


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_every_committed_certificate_is_valid():
    replayed = exactcheck("verify", COMMITTED)["certificates"]
    assert {Path(each["path"]) for each in replayed} == {
        path for path in COMMITTED.rglob("*.json") if path.name != "index.json"
    }


@pytest.mark.parametrize("paper", ["smoothed-networks", "robust-sq"])
def test_the_committed_statements_and_verdicts_are_those_of_the_claim_file(paper):
    tasks = [task for task in read_claim_file(PAPERS / f"{paper}.toml").tasks if task.expect != "unknown"]
    assert {path.name for path in (COMMITTED / paper).glob("*.json")} == {"index.json", *(task.file for task in tasks)}
    own = {text for task in tasks for text in task.definitions}  # a cited entry brings its own
    definitions = {text_of(parse(text, "definition")) for text in own}
    for task in tasks:
        claim = Claim(task.statement, task.definitions, task.sweep)
        stored = read_certificate((COMMITTED / paper / task.file).read_text(encoding="utf-8"))
        assert (stored.statement, stored.sweep or {}, stored.note) == (claim.statement, claim.sweep, task.note)
        assert set(stored.definitions) <= definitions
        assert set(claim.definitions) <= set(stored.definitions)
        assert Outcome(task, claim.statement, stored).surprise is None, task.name


def test_two_runs_give_the_same_bytes(tmp_path):
    exactcheck("--out", tmp_path / "first", "--jobs", 2, hash_seed="1")
    exactcheck("--out", tmp_path / "second", "--jobs", 3, hash_seed="2")
    first, second = files_in(tmp_path / "first"), files_in(tmp_path / "second")
    assert first.keys() == second.keys() == files_in(COMMITTED).keys()
    assert [name for name in first if first[name] != second[name]] == []
