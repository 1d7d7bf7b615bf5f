"""Checked assembly, hypotheses, and the verdict `conditional`."""

import json
from dataclasses import replace

import pytest
from driving import finish

import exactcheck
from exactcheck.derived import expansion
from exactcheck.derived.export import expanded
from exactcheck.kernel import Rejected, verify
from exactcheck.ledger.assembly import assembled, used_tasks
from exactcheck.ledger.model import Run
from exactcheck.ledger.options import ALONE
from exactcheck.ledger.reader import parse_claim_file
from exactcheck.ledger.settle import settle

# Fermat's theorem for cubes is true, and beyond search.
FERMAT = "forall a in 1..inf, b in 1..inf, c in 1..inf: cubes(a, b) != c^3"
PAPER = f"""
let = "cubes(a, b) = a^3 + b^3"
[[claim]]
id = "Euler"
kind = "cited"
statement = "{FERMAT}"
effort = 0.02
[[claim]]
id = "twice"
statement = "forall x in 1..inf, c in 1..inf: cubes(x, x + 1) != c^3"
uses = "Euler"
expect = "conditional"
effort = 0.05
[[claim]]
id = "above"
statement = "forall x in 1..inf, c in 1..inf: cubes(x, x + 1) != c^3 and x > 0"
uses = ["twice", "Euler"]
proof = "use twice"
expect = "conditional"
[[claim]]
id = "plain"
statement = "forall a in 1..inf, b in 1..inf: cubes(a, b) > 1"
uses = "Euler"
"""


def settled(text, stored=None):
    file, outcomes = parse_claim_file(text, "paper"), {}
    for task in file.tasks:
        whole = assembled(task, [outcomes[used.file] for used in used_tasks(file, task)])
        earlier = [each.certificate.text() for each in stored.outcomes[task.id] if each.certificate] if stored else []
        outcomes[task.file] = settle(ALONE, (whole, earlier))
    return Run(file, {id: [outcomes[task.file] for task in entry.tasks] for id, entry in file.entries.items()})


def entries(**tables):
    return "".join(f'[[claim]]\nid = "{id}"\n{table}\n' for id, table in tables.items())


@pytest.fixture(scope="module")
def run():
    return settled(PAPER)


def test_what_rests_on_a_hypothesis_is_conditional_and_lists_it(run):
    assert run and [each.verdict for each in run.all_outcomes] == ["unknown", "conditional", "conditional", "proved"]
    assert run.outcomes["twice"][0].hypotheses == run.outcomes["above"][0].hypotheses == {"Euler": FERMAT}
    assert [run.checked_uses(id) for id in run.outcomes] == [[], ["Euler"], ["twice"], []]
    for outcome in run.all_outcomes[1:]:
        assert verify(outcome.certificate.text()) == outcome.certificate


@pytest.mark.parametrize("is_expanded", [False, True])
@pytest.mark.parametrize(
    "change",
    [
        {"verdict": "proved"},
        {"verdict": "refuted"},
        {"hypotheses": None},
        {"verdict": "proved", "hypotheses": None},
        {"verdict": "proved", "hypotheses": {}},
        {"hypotheses": {"[Euler]": FERMAT.replace("a in 1..inf", "a in 2..inf")}},
        {"hypotheses": {"[Euler]": FERMAT, "more": "eventually n: n > 1"}},
        {"hypotheses": [FERMAT]},
    ],
)
def test_a_certificate_cannot_hide_or_weaken_a_hypothesis(run, change, is_expanded):
    certificate = run.outcomes["above"][0].certificate
    data = json.loads(expanded(certificate) if is_expanded else certificate.text()) | change
    with pytest.raises(Rejected):
        verify(json.dumps({key: value for key, value in data.items() if value is not None}))


def test_every_output_lists_the_hypotheses(tmp_path):
    (tmp_path / "paper.toml").write_text(PAPER)
    status, printed, _ = finish("run", "paper.toml", "--out", "set", "--jobs", "1", cwd=tmp_path)
    assert status == 0 and "assumed  Euler\nconditional twice (assuming Euler)\n" in printed
    result = exactcheck.verify(tmp_path / "set/above.json")
    assert not result and (result.verdict, result.hypotheses) == ("conditional", {"[Euler]": FERMAT})
    assert f"assuming [Euler]: {FERMAT}" in repr(result) and "[Euler]" in result.explain()
    assert (
        "assuming Euler" in (tmp_path / "set/index.html").read_text()
        and FERMAT in (tmp_path / "set/index.json").read_text()
    )
    (shown,) = json.loads(finish("verify", "set/above.json", "--json", cwd=tmp_path)[1])["certificates"]
    assert (shown["verdict"], shown["hypotheses"]) == ("conditional", {"[Euler]": FERMAT})


def test_a_conditional_verdict_is_not_the_proof_that_is_expected(run):
    (outcome,) = run.outcomes["twice"]
    assert (
        replace(outcome, task=replace(outcome.task, expect="proved")).surprise
        == "expected proved, but it is conditional"
    )


def test_a_refuted_hypothesis_is_reported_and_not_used_even_by_stored_certificates(run):
    again = settled(
        PAPER.replace("a in 1..inf, b in 1..inf, c", "a in 0..inf, b in 1..inf, c").replace("0.02", "1"), run
    )
    assert [each.verdict for each in again.all_outcomes] == ["refuted", "unknown", "unknown", "proved"]
    assert again.outcomes["Euler"][0].surprise == "it is a hypothesis, but it is refuted"
    assert "Euler is not used: it is refuted" in again.outcomes["twice"][0].reason


def test_stored_certificates_are_reused_while_their_entries_stand(run):
    assert all(each.reused for each in settled(PAPER, run).all_outcomes[1:])


def test_a_hypothesis_that_search_proves_is_a_lemma():
    run = settled(
        entries(
            known='kind = "assumed"\nlet = "f(t) = exp(t) - t"\nstatement = "forall t in reals: f(t) >= 1"',
            late='statement = "eventually n: 2^n >= n^k"\nsweep = { k = [2, 3] }',
            user='statement = "forall x in reals, n in 10..inf: exp(x) - x + 2^n >= 1 + n^k"\nsweep = { k = [2, 3] }\n'
            'uses = ["known", "late"]\nproof = "use known at t = x\\nuse late"',
        )
    )
    assert {each.verdict for each in run.all_outcomes} == {"proved"} and run.checked_uses("user") == ["known", "late"]
    assert verify(run.outcomes["user"][1].certificate.text()).definitions == ["f(t) = exp(t) - t"]


@pytest.mark.parametrize(
    "theirs, ours, name",
    [
        ('let = "f(t) = t^2"', 'let = "f(t) = -t^2"', "f"),
        ('let = ["tanh(t) = t^2", "f(t) = tanh(t)"]', 'let = "f(t) = tanh(t)"', "tanh"),
    ],
)
def test_an_entry_whose_names_mean_something_else_is_not_offered(theirs, ours, name):
    statement = 'statement = "forall t in reals: f(t) >= 0"'
    run = settled(entries(a=f"{theirs}\n{statement}", b=f'{ours}\n{statement}\nuses = "a"'))
    (outcome,) = run.outcomes["b"]
    assert outcome.verdict == "refuted" and outcome.task.withheld == (
        f"a is not used: `{name}` has another meaning there",
    )


def test_a_lemma_that_two_certificates_hold_is_checked_once(monkeypatch):
    checked, establish = [], expansion.Driver.establish
    monkeypatch.setattr(
        expansion.Driver,
        "establish",
        lambda self, lemma, *rest: checked.append(lemma.text) or establish(self, lemma, *rest),
    )
    held, user = (
        "forall t in reals: t^4 + 17 > t",
        'statement = "forall t in reals: t^4 + {} > t"\nuses = "a"\nproof = "use a"',
    )
    assert settled(entries(a=f'statement = "{held}"', b=user.format(18), c=user.format(19)))
    assert checked.count(held) == 1


def test_a_held_lemma_is_checked_again_when_its_statement_is_changed():
    user = 'statement = "forall t in reals: t^2 + 3 > 0"\nuses = "a"\nproof = "use a"'
    text = (
        settled(entries(a='statement = "forall t in reals: t^2 + 2 > 0"', b=user)).outcomes["b"][0].certificate.text()
    )
    with pytest.raises(Rejected):
        verify(text.replace("t^2 + 2 > 0", "t^2 - 2 > 0"))
