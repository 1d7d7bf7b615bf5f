"""The second paper's claim file is whole, its definitions mean what they say, and its constants matter."""

import mpmath
import networkx
import pytest
from mpmath import mpf

from exactcheck.kernel import Claim, verify
from exactcheck.ledger.graph import dependencies
from exactcheck.ledger.ownership import PAPERS
from exactcheck.ledger.reader import read_claim_file
from exactcheck.search import Hints, decide

PAPER = read_claim_file(PAPERS / "robust-sq.toml")
ENTRIES = PAPER.entries
LEMMAS = {  # what each proof cites, directly or through another lemma
    "SQ lower bound": {"Lemma A.1", "Lemma 4.2", "Lemma 4.3", "Lemma 4.4", "Lemma B.1"},
    "Lemma 3.7": {"Lemma C.1"},
}


def rests_on(result):
    graph = dependencies(PAPER)
    graph.add_edges_from((broken, entry.id) for entry in ENTRIES.values() for broken in entry.repairs)
    return networkx.descendants(graph, result)


def verdict(claim, hints=None):
    return verify(decide(claim, hints).text()).verdict


@pytest.mark.parametrize("result", LEMMAS)
def test_a_result_rests_on_the_lemmas_that_its_proof_cites(result):
    assert ENTRIES[result].kind == "theorem"
    assert {id for id in rests_on(result) if id.startswith("Lemma ")} == LEMMAS[result]


def test_the_results_reach_every_entry_but_the_remarks():
    reached = set(LEMMAS).union(*map(rests_on, LEMMAS))
    remarks = {"other extraction damage", "slips of wording", *(id for id in ENTRIES if id.startswith("remark."))}
    assert reached == ENTRIES.keys() - remarks


def test_whatever_is_false_as_printed_has_a_proved_repair():
    repaired = {id for entry in ENTRIES.values() if entry.tasks and entry.expect == "proved" for id in entry.repairs}
    assert {id for id, entry in ENTRIES.items() if entry.finding in ("error", "damage")} <= repaired


def test_every_entry_has_a_title_and_a_place():
    assert [id for id, entry in ENTRIES.items() if not (entry.title and entry.place)] == []


# D_A and D_B at m = 2, where δ = 1/4: the rules are ±1, and 0 and ±√3 with weights 2/3 and 1/6.
SCALE = mpmath.sqrt(3) / 2
RADIUS = mpmath.sqrt(mpf(3) / 8) / 4


def density_a(t):
    return sum(mpmath.npdf(t, centre, 0.5) for centre in (-SCALE, SCALE)) / 2


def density_b(t):
    return sum(p * mpmath.npdf(t, centre, 0.5) for p, centre in ((1, -1.5), (4, 0), (1, 1.5))) / 6


def root_gap(k):
    def roots(degree):
        return mpmath.polyroots(mpmath.taylor(lambda t: mpmath.hermite(degree, t), 0, degree)[::-1])

    return min(abs(x - y) for x in roots(k) for y in roots(k - 1))


def lower_bump(t):
    """Between the centres 0 and √3/2, or √3/2 and 3/2, the lower of the two bumps there."""
    of_b = 4 * mpmath.npdf(t, 0, 0.5) if t < SCALE else mpmath.npdf(t, 1.5, 0.5)
    return min(mpmath.npdf(t, SCALE, 0.5) / 2, of_b / 6)


VALUES = {
    "H(5, 0.7)": lambda: mpmath.hermite(5, 0.7),
    "gap(6)": lambda: root_gap(6),
    "ratio(2, 3, 0.4)": lambda: density_b(0.4) / mpmath.npdf(0.4),
    "separation(2)": lambda: 1.5 - SCALE - 2 * RADIUS,
    "escape(2, 2)": lambda: 1 - 2 * mpmath.quad(density_a, [SCALE - RADIUS, SCALE + RADIUS]),
    "noise_tail(50)": lambda: mpmath.erfc(mpmath.sqrt((50 - 1 / 50) / 32)),
    "derivative_bound(3, 6)": lambda: 2 * mpmath.sqrt(27 * mpmath.e) * 8**3 * mpmath.fac2(5),
    "overlap(2)": lambda: 2 * mpmath.quad(lower_bump, [*mpmath.linspace(0, SCALE, 9), *mpmath.linspace(SCALE, 1.5, 9)]),
}


@pytest.mark.parametrize("term", VALUES)
def test_a_definition_agrees_with_mpmath(term):
    definitions = ENTRIES["robust.small_m"].tasks[0].definitions
    assert verdict(Claim(f"abs({term}/({float(VALUES[term]())}) - 1) < 1e-5", definitions)) == "proved"


@pytest.mark.parametrize(
    ("id", "right", "wrong"),
    [
        ("A1.listed", ">= 1/sqrt", ">= 1.001/sqrt"),
        ("A1.rise", "pi/(2*", "1.02*pi/(2*"),
        ("moments.defect", "(1 - delta(m))^n", "(1 - delta(m))^m"),
        ("sets.separation", "spacing(m)/4", "spacing(m)/3"),
        ("ratio.heights", "sqrt(e)/2", "0.824"),
        ("parameters.example_paper", "40*k", "50*k"),
    ],
)
def test_a_broken_constant_is_refuted(id, right, wrong):
    task = ENTRIES[id].tasks[0]
    statement, *definitions = (text.replace(right, wrong) for text in (task.statement, *task.definitions))
    assert verdict(Claim(statement, definitions, task.sweep), Hints(task.lemmas, task.witnesses)) == "refuted"
