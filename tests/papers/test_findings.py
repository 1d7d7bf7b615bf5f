"""What the two reports charge their papers with."""

import re
from pathlib import Path

import pytest

from exactcheck.ledger.ownership import PAPERS
from exactcheck.ledger.reader import read_claim_file

COMMITTED = Path(__file__).parents[2] / "certificates"
CHARGES = {
    "smoothed-networks": ["A7.norm", "A8.interval", "A9.error_range", "A11.density", "C.unknowns"],
    "robust-sq": ["family.net_error", "cross.gamma", "weights.lipschitz"],
}
ENTRIES = {paper: read_claim_file(PAPERS / f"{paper}.toml").entries for paper in CHARGES}


@pytest.mark.parametrize("paper", CHARGES)
def test_each_fault_is_charged_once_with_the_papers_words_and_its_cost(paper):
    heads = [entry for entry in ENTRIES[paper].values() if entry.finding == "error" and not entry.same_fault_as]
    assert [entry.id for entry in heads] == CHARGES[paper]
    assert all(entry.quote and entry.cost for entry in heads)
    assert f"[{len(heads)} statements refuted]" in (COMMITTED / paper / "README.md").read_text(encoding="utf-8")


def test_the_two_slips_are_among_the_findings():
    page = (COMMITTED / "smoothed-networks" / "README.md").read_text(encoding="utf-8")
    findings = page.split("\n## ")[1]
    assert "[B.clock]" in findings and "[C.depth]" in findings


def test_lemma_a12_is_charged_with_no_fault_of_its_own():
    entries = ENTRIES["smoothed-networks"]
    assert not any(entries[id].finding for id in entries["Lemma A.12"].uses)


@pytest.mark.parametrize("paper", CHARGES)
def test_only_quotations_stand_in_quotation_marks(paper):
    file = read_claim_file(PAPERS / f"{paper}.toml")
    ours = [text for entry in file.entries.values() for text in (entry.title, entry.place, entry.note, entry.cost)]
    assert [text for text in (file.note, *ours) if re.search('["“”]', text)] == []
    page = (COMMITTED / paper / "README.md").read_text(encoding="utf-8").replace("\\", "")
    assert set(re.findall("“(.*?)”", page)) == {entry.quote for entry in file.entries.values() if entry.quote}
    assert "“" not in (COMMITTED / "README.md").read_text(encoding="utf-8")
