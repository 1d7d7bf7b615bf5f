"""One finding for one fault, with the paper's words kept apart from the claim file's."""

import re

import pytest
from reporting import claims, undecided

from exactcheck import InputError
from exactcheck.cli.dispatch import dispatch
from exactcheck.report import overview, pages

REFUTED = 'statement = "2 < 1", expect = "refuted"'
HEAD = f'id = "head", title = "Ours", quote = "theirs", cost = "A factor 2.", {REFUTED}'
ENTRIES = (
    f'id = "again", place = "Line 9", same_fault_as = "head", {REFUTED}',
    HEAD,
    'id = "mended", statement = "1 < 2", repairs = ["head", "again"]',
    'id = "slip", kind = "prose", title = "A wrong name", cost = "Nothing."',
    'id = "argument", kind = "prose"',
    'id = "Lemma 1", kind = "lemma", uses = "again"',
    'id = "large", statement = "eventually n: n > 3"',
    'id = "Theorem 1", kind = "theorem", uses = "large"',
)


def findings(run):
    return pages(run)["README.md"].split("\n## ")[1]


def test_a_fault_is_told_and_counted_once():
    run = claims(*ENTRIES)
    told = findings(run)
    assert re.findall(r'name="finding-(.)"></a>.\\?\. (\w*)', told) == [("1", "head"), ("2", "slip")]
    assert "**Again at:** [Line 9]" in told and "**Used by:** [Lemma 1]" in told
    assert told.count("#entry-mended") == 1 and "**Cost:** A factor 2." in told
    for page in (pages(run)["README.md"], overview([run])):
        assert (
            "[1 statement refuted]" in page and "1 slip noted without a certificate" in page and "A factor 2." in page
        )


def test_an_instance_stands_alone_if_its_finding_is_not_refuted():
    assert ". Line 9 " in findings(undecided(claims(*ENTRIES), "head"))


def test_only_a_quote_is_set_in_quotation_marks():
    run = claims(*ENTRIES)
    for name in ("README.md", "index.html"):
        assert set(re.findall("“(.*?)”", pages(run)[name])) == {"theirs"}
    assert "“" not in overview([run])


def test_an_undefined_term_is_not_called_refuted():
    told = findings(claims('id = "a", statement = "log(0) < 1", expect = "refuted"'))
    assert "**Undefined:**" in told and "Refuted" not in told and "Counterexample" not in told


@pytest.mark.parametrize("expect", ["refuted", "proved"])
def test_nor_is_a_result_that_it_leaves_undefined(expect):
    refutes = ', refutes = "l"' * (expect == "refuted")
    step = f'id = "a", title = "T", statement = "log(0) < 1", expect = "{expect}"{refutes}'
    page = pages(claims(step, 'id = "l", kind = "lemma", uses = "a"'))["README.md"]
    assert "[1 statement undefined]" in page and not re.search(r"[Ff]alse|[Rr]efuted(?! or undefined|\)|\")", page)


def test_a_drafted_lemma_is_named_and_is_neither_an_error_nor_cleared():
    page = pages(claims('id = "lem:a", kind = "lemma", title = "Lemma", statement = "2 < 1", drafted = true'))[
        "README.md"
    ]
    assert "No error is established" in page and "[1 drafted claim fails as read]" in page and "Lemma lem" in page
    assert not re.search("[Ff]alse|Refuted|No error was found", page)


def test_the_terminal_calls_an_unexpected_refutation_a_finding(tmp_path, capsys):
    (file := tmp_path / "theirs.toml").write_text('claim = [{ id = "a", statement = "2 < 1" }]')
    assert dispatch(["run", str(file), "--out", str(tmp_path / "out"), "--jobs", "1"]) == 1
    assert "refuted  a (a new finding)" in (said := capsys.readouterr().out) and "FAILED" not in said


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (f'same_fault_as = "haed", {REFUTED}', "did you mean 'head'"),
        (f'same_fault_as = "b", {REFUTED}', "must name the head"),
        (f'same_fault_as = "head", finding = "damage", {REFUTED}', "must name the head"),
        ('same_fault_as = "head", statement = "1 < 2"', "needs expect"),
        (f'same_fault_as = "head", cost = "Little.", {REFUTED}', "'cost' belongs"),
        (f'finding = "sharpness", cost = "Little.", {REFUTED}', "'cost' belongs"),
        (f'refutes = "head", {REFUTED}', "a lemma or a theorem"),
        (f'refutes = "haed", {REFUTED}', "did you mean 'head'"),
        ('corrected = "Less.", statement = "1 < 2"', "'corrected' belongs"),
        ('kind = "prose", key_figure = true', "needs a statement"),
        ('cost = "Little.", statement = "1 < 2"', "'cost' belongs"),
    ],
)
def test_a_key_that_would_be_lost_is_refused(entry, message):
    with pytest.raises(InputError, match=message):
        claims(HEAD, f'id = "b", {entry}')
