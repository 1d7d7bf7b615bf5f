"""The first paper's claim file is whole: every lemma is in it, and the results reach every step."""

import networkx
import pytest

from exactcheck.ledger.graph import dependencies
from exactcheck.ledger.ownership import PAPERS
from exactcheck.ledger.reader import read_claim_file

PAPER = read_claim_file(PAPERS / "smoothed-networks.toml")
ENTRIES = PAPER.entries.values()
APPENDIX_A = {f"Lemma A.{number}" for number in range(1, 13)}
LEMMAS = {  # what each proof cites, directly or through another lemma
    "Theorem 3.1": APPENDIX_A,
    "Corollary 3.1": APPENDIX_A | {"Lemma B.1"},
    "Theorem 3.2": {"Lemma A.1", "Lemma A.2", "Lemma A.4", "Lemma A.7", "Lemma A.10", "Lemma C.1"},
}


def rests_on(result):
    graph = dependencies(PAPER)
    graph.add_edges_from((broken, entry.id) for entry in ENTRIES for broken in entry.repairs)
    return networkx.descendants(graph, result)


def test_the_three_results_are_the_theorems():
    assert {entry.id for entry in ENTRIES if entry.kind == "theorem"} == set(LEMMAS)


@pytest.mark.parametrize("result", LEMMAS)
def test_a_result_rests_on_the_assumption_and_on_the_lemmas_that_its_proof_cites(result):
    below = rests_on(result)
    assert {id for id in below if id.startswith("Lemma ")} == LEMMAS[result]
    assert {id for id in below if PAPER.entries[id].kind == "assumed"} == {"Assumption 2.1"}


def test_the_results_reach_every_entry_but_the_cross_checks_and_remarks():
    reached = set(LEMMAS).union(*map(rests_on, LEMMAS))
    assert reached == {id for id in PAPER.entries if not id.startswith(("check.", "remark."))}


def test_no_result_rests_on_an_open_statement_but_the_cited_one():
    assert {id for result in LEMMAS for id in rests_on(result) if PAPER.entries[id].expect == "unknown"} == {
        "Lemma B.1"
    }


def test_every_refuted_step_has_a_proved_repair():
    repaired = {id for entry in ENTRIES if entry.tasks and entry.expect == "proved" for id in entry.repairs}
    assert repaired == {entry.id for entry in ENTRIES if entry.expect == "refuted"}


def test_every_entry_has_a_title_and_a_place():
    assert [entry.id for entry in ENTRIES if not (entry.title and entry.place)] == []


def test_the_results_thresholds_are_given_for_every_k_and_both_bases():
    for entry in (PAPER.entries[id] for result in LEMMAS for id in sorted(rests_on(result))):
        if entry.tasks and entry.tasks[0].statement.startswith("eventually"):
            sweeps = [task.sweep for task in entry.tasks]
            assert {sweep.get("k") for sweep in sweeps} in ({None}, set("2345")), entry.id
            bases = {"e", "2"} if "log" in entry.tasks[0].statement else {None}
            assert {sweep.get("base") for sweep in sweeps} == bases, entry.id
