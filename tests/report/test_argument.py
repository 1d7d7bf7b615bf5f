"""An argument that can be followed. The certificate is of a layer of neurons at every size, in 87 short steps."""

import re
from pathlib import Path

import pytest
from reporting import certificate_of

import exactcheck
from exactcheck.derived import canonical
from exactcheck.kernel import Claim, extended, limits, read_certificate, read_term, rewrite, unclipped
from exactcheck.report import explain
from exactcheck.report.argument import steps
from exactcheck.report.argument.replay import all_steps, replayed

LAYER = read_certificate(Path(__file__).with_name("layer.json").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def outline():
    return explain(LAYER).partition("The argument:\n")[2]


def test_the_outline_is_short_and_in_the_writers_names(outline):
    assert len(outline.splitlines()) <= 18
    assert "If P(x[S]) == 1:" in outline and "Let b be x[S]" in outline
    assert "P(b) == 1 and term_neuron(encoding(S, n, k), x, b, n, k) > -1" in outline
    assert not re.search(r"relu\(|floor\(|if if|The rest takes|every value of|\bt1\b", outline)


def test_each_contradiction_says_what_it_contradicts(outline):
    assert re.search(r"contradiction between P\(x\[S\]\) != 1, P\(b\) == 1 and step 3\.2\b", outline)
    labels = re.findall(r"(?m)^ *([\d.]+)\. ", outline)
    for label, line in zip(labels, outline.splitlines(), strict=True):
        cited = re.findall(r"\d+(?:\.\d+)+", line.partition(" step")[2])
        assert all(labels.index(each) < labels.index(label) for each in cited)


def test_in_full_no_step_is_left_out():
    sums = [step for step in all_steps(LAYER.evidence["proof"]) if step.get("sum")]
    assert len(re.findall("Adding up|A weighted sum", explain(LAYER, full=True))) == len(sums) > 30


def plain(term):
    """In this claim only its sizes are clipped at 0, and they are positive."""
    return canonical(rewrite(term, lambda part: unclipped(part) if part.op == "max" else part))


def test_a_folded_term_means_what_it_hides():
    """Each fact of each goal, in the writer's notation, reads back as that fact."""
    definitions, folded = Claim(LAYER.statement, LAYER.definitions).scope, 0
    with limits.budget(10**10):
        main = replayed(LAYER).main
        pending = list(main.moves[1].moves)
        for move in pending:
            pending += move.moves
            scope = extended(definitions, {name: term for term, name in move.names.items()})
            for fact, text in ((fact, move.text(fact)) for fact in move.fresh):
                assert plain(read_term(text, scope).term) is plain(fact), text
                folded += "term_neuron(" in text or "P(" in text
    assert folded >= 4


def test_a_threshold_is_told_forwards_and_then_shown_least():
    told = explain(certificate_of("eventually n: 6*n - 2 <= n*log(n)"))
    assert "on [402, inf)" in told and "At n = 401 it fails" in told and "uppose" not in told


OUTLINED = """
[[claim]]
id = "square"
statement = "forall t in [0, 1]: t^2 <= t"

[[claim]]
id = "main"
statement = "forall x in [0, 1]: exp(x^2) <= e"
uses = "square"
proof = '''
use square at t = x
have exp(x^2) <= exp(x)
have exp(x) <= e
'''
"""


def test_a_writers_outline_is_told_line_by_line_with_what_it_cites(tmp_path):
    (tmp_path / "paper.toml").write_text(OUTLINED)
    run = exactcheck.run(tmp_path / "paper.toml", tmp_path / "out", jobs=1)
    told = explain(run.outcomes["main"][0].certificate).partition("The argument:\n")[2]
    assert re.search(
        r"(?s)Recall \[square\]: forall t.*Apply \[square\] at t = x.*We have exp\(x\^2\) <= exp\(x\)", told
    )
    assert "If " not in told


def test_an_argument_is_told_alike_whatever_ran_before():
    path = Path(__file__).parents[2] / "certificates" / "smoothed-networks" / "A10.blocks.json"
    certificate = read_certificate(path.read_text(encoding="utf-8"))
    assert len({repr(steps.argument(certificate, 400)) for _ in range(6)}) == 1
