import json
import os
import sys
from contextlib import suppress
from fractions import Fraction

import mpmath
import pytest
from driving import SLOW, UNDECIDED, claim_file, finish, posix_only, start

from exactcheck.cli import main


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in arguments else out + err

    return call


@pytest.mark.parametrize(
    "arguments, status",
    [
        (["prove", "1 < 2"], 0),
        (["prove", "2 < 1"], 1),
        (["prove", "-1<0"], 0),
        (["prove", "-h<0", "--let", "h = 1"], 0),
        (["prove", "--", "--1>0"], 0),
        (["--jobs", "1", "prove", "--let", "a = 1", "--let=b = a + 1", "a < b"], 0),
        (["prove", SLOW, "--timeout", "0.2"], 3),
        (["value", "-pi", "--timeout", "60"], 0),
        (["hermite", "100000", "--timeout", "0.05"], 3),
        (["moments", "p*atom(-1) + p*atom(1)", "--let", "p = 1/2", "--timeout", "60"], 0),
        (["moments", "-1*atom(0) + 2*atom(1)"], 1),
        (["verify", "absent.json"], 1),
    ],
)
def test_exit_status(cli, arguments, status):
    assert cli(*arguments)[0] == status


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["proove", "1 < 2"], "did you mean 'prove'?"),
        (["paper.toml"], "exactcheck run paper.toml"),
        (["prove"], "CLAIM"),
        (["prove", "1", "<", "2"], "quotes"),
        (["prove", "1 < 2", "--digits", "3"], "no option --digits"),
        (["prove", "1 < 2", "--timout", "3"], "did you mean --timeout?"),
        (["prove", "1 < 2", "-j", "2"], "no option -j"),
        (["prove", "1 < 2", "--out", "new/"], "name a file"),
        (["prove", "1 < 2", "--witness", "i + 1"], "witness: cannot read"),
        (["moments", "atom(0)", "--digits", "1000000000"], "bits of precision"),
        (["1 < 2"], 'exactcheck prove "1 < 2"'),
        (["a.json"], "exactcheck verify a.json"),
        (["-v"], "exactcheck --help"),
        (["prove", "nothing < 2"], "nothing"),
        (["prove", "nothing < 2", "--timeout", "60"], "nothing"),
        (["prove", "1 < 2", "--timeout", "nan"], "positive"),
        (["prove", "1 < 2", "--jobs", "0"], "jobs"),
        (["prove", "1 < 2", "--out", "."], "in the way"),
        (["value", "1/0"], "undefined"),
        (["value", "pi", "--digits", "-3"], "digits"),
        (["run", "absent.toml"], "cannot read absent.toml"),
        (["hermite"], "number of points"),
        (["hermite", "0"], "positive"),
    ],
)
def test_bad_input_is_one_message(cli, arguments, cause):
    status, printed = cli(*arguments)
    assert status == 2 and printed.startswith("exactcheck: ") and cause in printed
    status, data = cli(*arguments, "--json")
    assert status == 2 and cause in data["error"]


def test_json_holds_numbers_as_strings_in_full(cli):
    status, data = cli("--json", "prove", "forall x in {1, 10^5000}, v in {0, 1/2}^2: x == 1 or v[1] <= v[2]")
    assert (status, data["verdict"]) == (1, "refuted")
    assert data["counterexample"] == {"x": "1" + "0" * 5000, "v": ["1/2", "0"]}
    assert "(5,001 digits)" in cli("prove", "forall x in {1, 10^5000}: x == 1")[1]


def test_a_threshold_in_json(cli):
    data = cli("prove", "eventually n: n^2 > 50", "--json")[1]
    assert data == {"statement": data["statement"], "verdict": "proved", "threshold": "8", "least": True}


def test_a_value_is_enclosed(cli):
    data = cli("value", "sqrt(2)", "--digits", 40, "--json")[1]
    lower, upper = Fraction(data["lower"]), Fraction(data["upper"])
    assert lower**2 < 2 < upper**2 and upper - lower < Fraction(1, 10**38)
    assert cli("value", "0.1 + 1/5") == (0, "3/10\n")


def test_verify_shows_the_definitions_and_a_valid_refutation_is_valid(cli):
    assert cli("prove", "c < 1", "--let", "c = 2", "--out", "deep/c.json")[0] == 1
    status, printed = cli("verify", "deep/c.json")
    assert status == 0 and "refuted: c < 1" in printed and "let c = 2" in printed


def test_explain_tells_only_a_valid_certificate(cli, tmp_path):
    cli("prove", "forall n in 1..9: 2^n >= n^2", "--out", "c.json")
    status, data = cli("explain", "c.json", "--json")
    assert (status, data["verdict"]) == (0, "refuted") and "n = 3" in " ".join(data["explanation"].split())
    assert "{2}^{n}" in cli("explain", "c.json", "--latex")[1]
    (tmp_path / "c.json").write_text((tmp_path / "c.json").read_text().replace('"3"', '"4"'))
    status, data = cli("explain", "c.json", "--json")
    assert (status, data["status"], "explanation" in data) == (1, "rejected", False)


def test_one_bad_certificate_hides_no_other(cli, tmp_path):
    cli("prove", "1 < 2", "--out", "good.json")
    (tmp_path / "forged.json").write_text((tmp_path / "good.json").read_text().replace("1 < 2", "2 < 1"))
    (tmp_path / "binary.json").write_bytes(b"\xff\xfe")
    status, data = cli("verify", ".", "--json")
    assert (status, data["valid"]) == (1, False)
    assert [found["status"] for found in data["certificates"]] == ["unreadable", "rejected", "valid"]


@pytest.mark.parametrize(
    "statement, more, status",
    [
        ("2 < 1", "", 1),
        ("2 < 1", 'expect = "refuted"', 0),
        ("1 < 2", 'expect = "refuted"', 1),
        ("eventually n: n^2 > 50", "threshold = 8", 0),
        ("eventually n: n^2 > 50", "threshold = 9", 1),
        ("forall n in 1..3 where n > 5: n < 0", "", 2),
        ("node(m, 1) < 0", 'sweep = { m = [2, "oops"] }', 2),
    ],
)
def test_run_compares_with_what_is_expected(cli, tmp_path, statement, more, status):
    (tmp_path / "p.toml").write_text(f'[[claim]]\nid = "a"\nstatement = "{statement}"\n{more}')
    assert cli("run", "p.toml")[0] == status


@pytest.mark.parametrize("broken", ["exactcheck.ledger.settle.decide", "exactcheck.api.Result.save"])
def test_a_bug_is_never_a_verdict(cli, monkeypatch, broken):
    monkeypatch.setattr(broken, None)
    status, data = cli("prove", "1 < 2", "--out", "c.json", "--json")
    assert (status, data["verdict"]) == (3, "unknown") and "internal error" in data["reason"]


def test_a_title_cannot_steer_the_terminal(cli, tmp_path):
    assert "\x1b" not in cli("run", claim_file(tmp_path / "p.toml", title="\\u001b[2J", a="1 < 2"))[1]


def test_a_rule_agrees_with_mpmath_and_its_certificate_is_valid(cli):
    data = cli("hermite", 6, "--convention", "physicist", "--digits", 20, "--json", "--out", "rule.json")[1]
    with mpmath.workdps(30):
        nodes, weights = mpmath.gauss_quadrature(6, "hermite")
        for text, right in zip(data["nodes"] + data["weights"], [*nodes, *weights], strict=True):
            assert abs(mpmath.mpf(text) / right - 1) < 1e-19
    assert cli("verify", "rule.json")[0] == 0


@pytest.mark.parametrize("style", [[], ["--csv"]])
def test_check_passes_a_printed_rule_and_names_a_misprint(cli, tmp_path, style):
    table = cli("hermite", 3, "--digits", 8, *style)[1]
    (tmp_path / "table.txt").write_text(table)
    assert cli("hermite", "--check", "table.txt")[0] == 0
    (tmp_path / "table.txt").write_text(table.replace("0.66666667", "0.66666676"))
    status, printed = cli("hermite", "--check", "table.txt", "--convention", "normal")
    assert status == 1 and "weight 2" in printed and "0.66666667" in printed


def test_a_claim_file_certifies_a_table_for_each_size(cli, tmp_path):
    entry = '[[claim]]\nid = "rule"\nhermite = { points = "m", digits = 10 }\nsweep = { m = "2..3" }'
    (tmp_path / "p.toml").write_text(entry)
    assert cli("run", "p.toml")[0] == 0
    assert "1.732050808" in (tmp_path / "certificates" / "p" / "rule.m=3.json").read_text()


HEAVY = {"sympy", "z3", "mpmath", "numpy", "networkx", "rich", "matplotlib", "distributed"}


def imported(*arguments):
    status, _, log = finish(*arguments, program=["-X", "importtime", "-m", "exactcheck"])
    assert status == 0
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_one_line_commands_load_no_heavy_library(tmp_path):
    proving = imported("prove", "exp(1) < 3", "--out", tmp_path / "c.json")
    assert "flint" in proving and not proving & HEAVY
    verifying = imported("verify", tmp_path / "c.json")
    assert not verifying & HEAVY and not any(name.startswith("exactcheck.search") for name in verifying)


@posix_only
def test_progress_shows_on_a_terminal_and_not_in_a_pipe():
    arguments = ("prove", SLOW, "--timeout", 1.5, "--jobs", 1)
    assert finish(*arguments)[::2] == (3, "")
    screen, terminal = os.openpty()
    shown = b""
    with start(*arguments, stderr=terminal, env={"TERM": "xterm"}), suppress(OSError):
        os.close(terminal)
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert b"Proving" in shown


@pytest.mark.parametrize(
    "claim, term",
    [
        ("forall p in [0, 1]: -p*log(p) <= 1", "log(p)"),
        ("chi2(normal(0, var=3)) > 1", "chi2("),
        ("eventually n: sqrt(5 - n) >= 0", "sqrt(5 - n)"),
        ("eventually n: 1/(n%2) > 0", "1/(n%2)"),
    ],
)
def test_people_read_undefined_where_programs_read_refuted(cli, tmp_path, claim, term):
    status, printed = cli("prove", claim, "--out", "c.json")
    assert status == 1 and term in printed.partition("\n")[2]
    status, ran = cli("run", claim_file(tmp_path / "p.toml", a=claim))
    assert status == 1 and "1 undefined: 1 not as expected" in ran
    for text in (printed, cli("verify", "c.json")[1], cli("explain", "c.json")[1], ran.partition("\n")[2]):
        assert text.lower().startswith("undefined") and "refuted" not in text and "false" not in text
    assert cli("prove", claim, "--json")[1]["verdict"] == "refuted"
    assert cli("run", "p.toml", "--json")[1]["claims"][0]["verdict"] == "refuted"


@pytest.mark.parametrize(
    "claim, verdict",
    [
        ("eventually n: 1/(n - 1) > 5", "refuted"),
        ("eventually n: log(n - 5000) < 0", "refuted"),
        ("eventually n: log(n - 1) >= 0", "proved"),
    ],
)
def test_a_term_that_is_undefined_only_at_first_leaves_the_verdict_of_an_eventually(cli, claim, verdict):
    assert cli("prove", claim)[1].startswith(verdict)


def test_verify_names_the_unknown_and_the_unexpected_of_a_set(cli, tmp_path):
    paper = claim_file(tmp_path / "p.toml", fine="1 < 2", hard=UNDECIDED, swept="k < 2")
    pinned = '[[claim]]\nid = "pinned"\nstatement = "eventually n: n > 5"\nthreshold = 9'
    paper.write_text(f"{paper.read_text()}sweep = {{ k = [1, 2] }}\n{pinned}")
    cli("run", paper)
    status, printed = cli("verify", "certificates")
    assert status == 0 and printed.endswith("4 valid certificates. Unknown claims: 1. Results not as expected: 2.\n")
    assert f"unknown: hard\n  {UNDECIDED}" in printed and "not as expected: swept [k=2]" in printed
    assert "expected the threshold 9, but it is 6" in printed
    data = cli("verify", "certificates", "--json")[1]
    assert [[claim["id"] for claim in data[key]] for key in ("unknown", "unexpected")] == [
        ["hard"],
        ["swept", "pinned"],
    ]


def test_a_column_that_is_not_checked_is_not_called_right(cli, tmp_path):
    (tmp_path / "t.csv").write_text("x,w,w*exp(x^2)\n-0.7071,0.8862,9.999\n0.7071,0.8862,9.999\n")
    first, second = cli("hermite", "--check", "t.csv", "--convention", "physicist")[1].splitlines()
    assert "every node and weight is" in first and second == "note: not checked: column 3, 'w*exp(x^2)'"


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_the_command_starts_no_threads_for_linear_algebra():
    script = (
        "import os; from exactcheck.cli import main; main(); import numpy; print(len(os.listdir('/proc/self/task')))"
    )
    assert finish("value", "1", program=["-c", script], env={"OPENBLAS_NUM_THREADS": "2"})[1].split() == ["1", "1"]
