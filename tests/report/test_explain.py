import re
import shutil
import subprocess
from dataclasses import replace
from importlib import import_module
from inspect import getsource

import pytest
from reporting import COMMITTED, certificate_of
from test_typesetting import SET

from exactcheck.derived.rules import RULES
from exactcheck.kernel.certificate import read_certificate
from exactcheck.report import explain, typeset
from exactcheck.report.argument import facts
from exactcheck.report.argument.rules import WORDS
from exactcheck.report.document import Number


def test_no_rule_lacks_a_sentence():
    assert WORDS.keys() == RULES


@pytest.mark.parametrize("rule", sorted(RULES))
def test_a_sentence_keeps_up_with_the_fields_of_its_rule(rule):
    source, sentence = getsource(import_module(f"exactcheck.derived.rules.{rule}")), WORDS[rule].sentence
    words = sentence if isinstance(sentence, str) else getsource(sentence)
    words += '"at"' * (rule == "lemma")  # its one point is told as one of its `instances`
    taken = set(re.findall(r'step\.(?:take|term|formula)\("(\w+)"', source))
    taken -= {"boxes", "order"} if rule == "enclose" else set()  # these only bound work
    taken -= {"bits"} if rule == "evaluate" else set()  # and so does this
    taken -= {"fitted"}  # it only spares a plain subgoal
    assert all(re.search(f'[{{"]{field}[}}"]', words) for field in taken)
    if isinstance(sentence, str):
        assert all(re.search(f'[`"]{field}[`"]', source) for field in re.findall(r"\{(\w+)\}", sentence))


def test_a_refutation_gives_the_point_and_both_sides():
    text = explain(certificate_of("forall n in 1..9: f(n) <= n^2 - 1", "f(n) = 3*n - 2"))
    assert "refuted" in text and "f(n) = 3*n - 2" in text
    assert re.search(r"at n = 1: .* left side is 1 and the right side is 0|at n = 2: .* is 4 and .* is 3", text)


def test_a_threshold_is_called_least_only_if_it_is_shown_least():
    certificate = certificate_of("eventually n: n >= 25")
    assert "n ≥ 25, and this threshold is the least" in explain(certificate)
    assert "not shown least" in explain(replace(certificate, least=False))


def splits(depth):
    return {"rule": "cases", "on": f"t < {depth}", "then": [splits(depth - 1)] * 2} if depth else {"rule": "evaluate"}


def test_a_large_tree_is_summarised_and_every_step_can_be_opened():
    certificate = replace(certificate_of("0 < 1"), evidence={"proof": splits(7)})
    short, full = explain(certificate), explain(certificate, full=True)
    assert len(short.splitlines()) < 20 and sum(map(int, re.findall(r"in (\d+) cases", short))) == 2**7
    assert full.count("Certified evaluation does the rest") == 2**7


def test_shortened_sides_still_differ_or_say_that_they_do():
    left, right, remark = facts.sides({"left": "1/40", "right": f"{10**40 + 10**18}/{4 * 10**41}"})
    assert right == Number("0.0250000000000000000000025", exact=False) and not remark
    assert facts.sides({"left": str(10**60), "right": str(10**60 + 1)})[2]


@pytest.mark.parametrize("folder", sorted(COMMITTED.glob("*/")), ids=lambda folder: folder.name)
def test_the_committed_certificates_can_be_explained(folder):
    """A sample: the report tells one of every entry."""
    for path in sorted({*folder.glob("*.json")} - {folder / "index.json"})[::25]:
        latex = explain(read_certificate(path.read_text(encoding="utf-8")), latex=True)
        assert "The argument" in latex and latex.isascii()


NOTE = r"\input{x} 100% $_^&#~ <é> ≤≥ δ 10⁻² b̂ 漢"


def test_a_note_stays_text_in_latex():
    latex = explain(replace(certificate_of("0 < 1"), note=NOTE), latex=True)
    assert latex.isascii() and r"\textbackslash{}input\{x\} 100\% \$\_" in latex and "\n\n" not in latex


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_the_latex_compiles(tmp_path):
    statements = [
        "eventually n: n >= 10*log(n)",
        "forall t in [0, 1]: t^2 <= t",
        "forall n in -2..2: 1/n < 5",
        "pi < 3",
    ]
    paragraphs = [explain(replace(certificate_of(text), note=NOTE), latex=True) for text in statements]
    body = "\n\n".join([*paragraphs, *(f"${typeset(text)}$" for text in SET)])
    source = rf"\documentclass{{article}}\usepackage{{amsmath,amssymb}}\begin{{document}}{body}" + "\n\\end{document}"
    (tmp_path / "a.tex").write_text(source, encoding="ascii")
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "a.tex"], cwd=tmp_path, capture_output=True, text=True, input=""
    )
    assert done.returncode == 0, done.stdout[-1500:]
