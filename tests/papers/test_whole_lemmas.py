"""Each whole lemma has one statement for every size, and is no longer proved once a constant makes it false."""

from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from exactcheck.kernel import read_certificate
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
    (SECOND, "Lemma C.1", "<= L^l", "<= 0.9*L^l", ["W = [[[1]]]", "U = [[[0]]]", "h = [[1], [1]]", "g = [[1], [0]]"]),
]
UNPROVED = [  # no point of these can be evaluated, so the outline is followed up to the line that no longer holds
    (FIRST, "Lemma A.7", ">= 1 - exp", ">= 2 - exp", "the end of the proof"),
    (FIRST, "Lemma A.10", ">= 1/log(n)", ">= 17/log(n)", "the end of the proof"),
    (FIRST, "Lemma A.11", ">= 1/(2*log(n))", ">= 34/(2*log(n))", "`conclude from half"),
    (SECOND, "Lemma 4.2", "j in 0..m,", "j in 0..2*m,", "`use moments.all_m`"),
    (SECOND, "Lemma 4.4", ">= set_distance", ">= 100*set_distance", "the end of the proof"),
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


@pytest.mark.parametrize("name, id, right, wrong, line", UNPROVED, ids=[f"{row[0]} {row[1]}" for row in UNPROVED])
def test_a_wrong_constant_breaks_the_outline(name, id, right, wrong, line):
    task = replace(changed(name, id, right, wrong), effort=0.08)
    outcome = settle(ALONE, (assembled(task, [committed(name, used) for used in used_tasks(paper(name), task)]), []))
    assert outcome.verdict == "refuted" or (outcome.verdict == "unknown" and line in outcome.reason), outcome.reason
