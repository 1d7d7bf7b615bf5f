"""What needs no coqc: the text of an export, what is declined, and the command."""

import json
import re
from pathlib import Path

import pytest
from support import certificate

import exactcheck
from exactcheck.cli import main
from exactcheck.coq import Declined, export
from exactcheck.coq.statement.names import RESERVED, WORD, comment
from exactcheck.kernel import Certificate


def claim_of(statement, let=()):
    return " ".join(export(certificate(statement, let)).claim.split("Module Claim.")[1].split())


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("set").mkdir()
    for name, statement in {"1.a=2": "pi < 4", "1.a_2": "pi > 4", "law": "moment(uniform(0, 1), 1) == 1/2"}.items():
        Path(f"set/{name}.json").write_text(certificate(statement).text(), encoding="utf-8")
    return lambda *arguments: (main(["export", *arguments, "--jobs", "1"]), "".join(capsys.readouterr()))


@pytest.mark.parametrize(
    "statement, expected",
    [
        ("eventually n: 1/(n - 2) <= 1", "(n - 2 <> 0)%Z /\\ 1 / IZR (n - 2) <= 1"),
        ("eventually n: 1/(n - 2) <= 1", "(forall n : Z, (3 <= n)%Z -> holds n) /\\ ~ holds 2."),
        ("forall x in (0, 1]: 0*log(x) == 0", "forall x : R, 0 < x /\\ x <= 1 -> x > 0 /\\ 0 * ln x = 0."),
        ("forall n in 1..inf: n/2 >= 1", "~ (forall n : Z, (1 <= n)%Z -> IZR n / 2 >= 1)."),
        ("-2^2 == -4 and 2 - (3 - 1) == 0", "(- 2 ^ 2 = -4)%Z /\\ (2 - (3 - 1) = 0)%Z."),
    ],
)
def test_the_theorem_reads_like_the_claim(statement, expected):
    assert expected in claim_of(statement)


@pytest.mark.parametrize(
    "statement, named",
    [
        ("moment(uniform(0, 1), 1) == 1/2", "`moment`"),
        ("forall x in [1, 2]: diff(log(x), x, 1) == 1/x", "`diff` of a term that may be undefined"),
        ("Phi_inv(1/2) == 0", "`Phi_inv`"),
        ("sum(1/2^i for i in 1..inf) == 1", "series"),
        ("integral(t for t in [0, 1]) == 1/2", "`integral`"),
        ("Pr(x == 1 for x ~ bernoulli(1/3)) == 1/3", "`Pr`"),
        ("[1, 2] + [3, 4] == [4, 6]", "algebra of vectors"),
        ("relu([1, -1]) == [1, 0]", "each entry"),
        ("forall n in 1..inf, x in {0,1}^n: sum(x) <= n", "symbolic size"),
        ("forall x in {0,1}^18: sum(x) <= 18", "more than"),
    ],
)
def test_what_cannot_be_exported_is_named(statement, named):
    with pytest.raises(Declined, match=named):
        export(Certificate(statement=statement, definitions=[], verdict="proved", evidence={}))


@pytest.mark.parametrize(
    "body",
    ["max(x, 0)", "min(0, x)", "x^2", "1 if x == 0 else 2", "binomial(3, x)", "[x, 1][1]", "sum(1 for i in {x})"],
)
def test_a_definition_that_applies_to_each_entry_is_not_read_as_taking_the_vector(body):
    with pytest.raises(Declined, match="each entry"):
        export(certificate("f([1, 2]) == f([1, 2])", [f"f(x) = {body}"]))


def test_a_statement_relies_only_on_words_that_no_user_can_take():
    terms = (
        "floor(x) + ceil(x) + abs(x) + relu(x) + min(x, 1) + max(x, 1) + sin(x)*cos(x)*atan(x)*phi(x)*Phi(x) + pi + e"
    )
    terms += (
        " + log(x) + log2(x) + sqrt(x) + x^x + x^i + i%2 + abs(i) + min(i, 1) + He(i, x) + factorial(x) + len([x, i])"
    )
    terms += " + sum(x for j in {i, 1} for k in 1..x if j != k or x < k) + (1 if (x == 1) == (x <= i) else [[x]][1, 1])"
    statement = f"forall x in [1, 2], i in 1..2, P in predicates(1), v in reals^2: {terms} + P([0]) < 0"
    point = {"x": "1", "i": "1", "P": "[0, 1]", "v": "[0, 0]"}
    draft = Certificate(statement=statement, definitions=[], verdict="refuted", counterexample=point, evidence={})
    words = set(WORD.findall(re.sub(r"Z\.\w+|Bool\.\w+", "", export(draft).claim.split("*)", 1)[1])))
    assert words - RESERVED == {"x", "i", "j", "k", "P", "v", "_t", "Module", "End"}


def test_a_name_that_coq_needs_gets_a_prime():
    assert "(ln' 2 = 0)%Z /\\ ln (IZR R') > 0" in claim_of("ln(2) == 0 and log(R) > 0", ["ln(x) = 0", "R = 2"]).replace(
        "(R' > 0)%Z /\\ ", ""
    )


@pytest.mark.parametrize("text", ["a *) Axiom no : False. (* b", '(*)"', "(**)\n*)", "2*(*3"])
def test_text_stays_in_its_comment(text):
    assert not re.search(r'\(\*|\*\)|"', comment([text])[2:-2])


def test_no_file_assumes_anything_and_notes_stay_out():
    text = exactcheck.prove("node(3, 3) > 1.7", jobs=1).coq()
    assert not re.search(r"\b(Admitted|admit|Axiom|Parameter|Conjecture|Hypothesis|Abort)\b", text)
    noted = Certificate(statement="1 < 2", definitions=[], verdict="proved", note="*) Axiom", evidence={})
    assert "Axiom" not in export(noted).text


def test_one_certificate_is_printed_or_declined(cli):
    status, said = cli("set/1.a=2.json", "--coq")
    assert status == 0 and "Definition claim : Prop :=\n  PI < 4." in said
    assert cli("set/law.json", "--coq") == (3, "declined: set/law.json: `moment`\n")


def test_a_set_gets_a_file_each_under_a_name_that_coq_takes(cli):
    status, said = cli("set", "--coq", "--out", "out", "--json")
    assert status == 3 and [each["status"] for each in json.loads(said)["certificates"]] == ["exported"] * 2 + [
        "declined"
    ]
    assert sorted(path.name for path in Path("out").iterdir()) == ["claim_1_a_2.v", "claim_1_a_2_.v"]


def test_only_an_unedited_export_is_replaced(cli):
    assert [cli(f"set/{name}.json", "--coq", "--out", "a.v")[0] for name in ("1.a=2", "1.a_2")] == [0, 0]
    Path("a.v").write_text(edited := Path("a.v").read_text("utf-8").replace("Qed.", "Defined.", 1), "utf-8")
    status, said = cli("set/1.a=2.json", "--coq", "--out", "a.v")
    assert status == 2 and "in the way" in said and Path("a.v").read_text("utf-8") == edited


def test_a_forged_certificate_is_not_exported(cli):
    Path("forged.json").write_text(Path("set/1.a=2.json").read_text("utf-8").replace("pi < 4", "pi < 3"), "utf-8")
    status, said = cli("forged.json", "--coq", "--out", "a.v")
    assert status == 1 and "rejected" in said and not Path("a.v").exists()


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["set/1.a=2.json"], "--coq"),
        (["set", "--coq"], "--out"),
        (["set/1.a=2.json", "--coq", "--out", "a.json"], "end in .v"),
        (["set/1.a=2.json", "--coq", "--out", "my-claim.v"], "my_claim.v"),
        (["set/1.a=2.json", "--coq", "--out", "set"], "in the way"),
        (["set/1.a=2.json", "--coq", "--check"], "coqc is not on the path"),
    ],
)
def test_bad_input_is_named(cli, monkeypatch, arguments, cause):
    monkeypatch.setenv("PATH", "")
    status, said = cli(*arguments)
    assert status == 2 and cause in said
