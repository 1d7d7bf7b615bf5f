"""Each whole lemma has one statement for every size, and is no longer proved once a constant makes it false."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from exactcheck.kernel import Claim, Rejected, read_certificate, verify
from exactcheck.ledger.assembly import assembled, used_tasks
from exactcheck.ledger.model import Outcome
from exactcheck.ledger.options import ALONE
from exactcheck.ledger.ownership import PAPERS
from exactcheck.ledger.reader import read_claim_file
from exactcheck.ledger.settle import settle

COMMITTED = Path(__file__).parents[2] / "certificates"
FIRST, SECOND = "smoothed-networks", "robust-sq"
ONE_SLICE = ["n = 3", "k = 1", "c = quantile(3)"]

REFUTED = [  # with a point at which the changed statement fails
    (FIRST, "Lemma A.1", "<= 2^k", "<= 2^k - 1", []),
    (FIRST, "Lemma A.2", "k), 3, n", "k), 2, n", []),
    (FIRST, "Lemma A.3", "k), n^3, n", "k), n^2, n", [*ONE_SLICE, "x = [0, 0, 0]", "b = [1]"]),
    (FIRST, "Lemma A.4", "log(n) >= 3", "log(n) >= 0", []),
    (FIRST, "Lemma A.5", "<= n^3", "<= n^2", ONE_SLICE),
    (FIRST, "Lemma A.6", ">= 4*k", ">= 1*k", ONE_SLICE),
    (SECOND, "Lemma A.1", ">= 1/sqrt", ">= 1.001/sqrt", ["k = 2", "s = 1/sqrt(2)", "t = 0"]),
    (
        SECOND,
        "queries.count",
        "<= Q*m^(8*k)",
        "<= Q*m^(-1*k)",
        ["m = 2", "k = 1", "d = 2^21", "A = [[1]]", "F = [[1/2]]"],
    ),
    (
        SECOND,
        "Section B.3",
        "sqrt(1/gamma)/3",
        "sqrt(1/gamma)/0.3",
        ["gamma = 1/20", "d = 10^6000", "m = 500", "k = 27788"],
    ),
    (SECOND, "Lemma C.1", "<= L^l", "<= 0.9*L^l", ["W = [[[1]]]", "U = [[[0]]]", "h = [[1], [1]]", "g = [[1], [0]]"]),
]
REJECTED = [  # no point of these can be evaluated, so it is the proof that must fail
    (FIRST, "Lemma A.7", ">= 1 - exp", ">= 2 - exp"),
    (FIRST, "Lemma A.10", ">= 1/log(n)", ">= 17/log(n)"),
    (FIRST, "Lemma A.11", ">= 1/(2*log(n))", ">= 34/(2*log(n))"),
    (FIRST, "Lemma A.12", ">= 5/6", ">= 7/6"),
    (FIRST, "Q1-Q2", ">= 1 - 1/n", ">= 2 - 1/n"),
    (FIRST, "Lemma C.1", "39/40", "41/40"),
    (SECOND, "Lemma 4.2", "m^(7*(l + 1))", "m^(0*(l + 1))"),
    (SECOND, "Lemma 4.3", "k <= d^0.005", "k <= d^1"),
    (SECOND, "Lemma 4.4", "m >= 444", "m >= 2"),
]


@cache
def paper(name):
    return read_claim_file(PAPERS / f"{name}.toml")


def committed(name, task):
    path = COMMITTED / name / task.file
    return Outcome(task, task.statement, read_certificate(path.read_text(encoding="utf-8")) if path.exists() else None)


def changed(name, id, right, wrong):
    (task,) = paper(name).entries[id].tasks
    assert not task.sweep and committed(name, task).verdict == task.expect and task.statement.count(right) == 1
    return replace(task, statement=task.statement.replace(right, wrong))


@pytest.mark.parametrize("name, id, right, wrong, point", REFUTED, ids=[f"{row[0]} {row[1]}" for row in REFUTED])
def test_a_wrong_constant_is_refuted(name, id, right, wrong, point):
    task = replace(changed(name, id, right, wrong), outline="", witnesses=tuple(point))
    assert settle(ALONE, (task, [])).heading == "refuted"


@pytest.mark.parametrize("name, id, right, wrong", REJECTED, ids=[f"{row[0]} {row[1]}" for row in REJECTED])
def test_a_wrong_constant_breaks_the_proof(name, id, right, wrong):
    task = changed(name, id, right, wrong)
    forged = replace(committed(name, task).certificate, statement=Claim(task.statement, task.definitions).statement)
    with pytest.raises(Rejected, match="^rule "):
        verify(forged.text())


def test_the_outline_stops_at_what_no_longer_holds():
    task = replace(changed(SECOND, "Lemma 4.4", ">= set_distance", ">= 100*set_distance"), effort=0.1)
    used = [committed(SECOND, each) for each in used_tasks(paper(SECOND), task)]
    outcome = settle(ALONE, (assembled(task, used), []))
    assert outcome.verdict == "refuted" or "the end of the proof" in outcome.reason
