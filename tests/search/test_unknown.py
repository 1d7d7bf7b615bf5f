"""What an unknown tells, and the options that go with it."""

import json
from fractions import Fraction
from unittest.mock import patch

import pytest

import exactcheck
from exactcheck.cli import main
from exactcheck.kernel import InputError
from exactcheck.ledger import settle

LET = ["gap(t) = (t - cos(t))^2"]
CHAIN = "forall x in [0, 1]: -1 < 0 < gap(x) <= 1 and x <= exp(x)"  # it fails only at the root of x = cos(x)
EASY = "forall x in [0, 1]: sin(x) >= x - x^3/6"


def test_it_names_the_open_link_in_the_writers_words():
    result = exactcheck.prove(CHAIN, LET, effort=0.2, jobs=1)
    assert [tuple(part.values()) for part in result.diagnosis["parts"]] == [
        ("-1 < 0", "proved"),
        ("0 < gap(x)", "unknown"),
        ("gap(x) <= 1", "proved"),
        ("x <= exp(x)", "proved"),
    ]
    assert "gap(x)" in result.reason and "cos" not in repr(result).replace(LET[0], "")
    assert result.diagnosis["samples"] > 30 and "`0 < gap(x)`" in result.diagnosis["next_step"]
    nearest = Fraction(result.diagnosis["least_slack"].rpartition("= ")[2].lstrip("≈"))
    assert abs(nearest - Fraction("0.7390851")) < 0.01  # the root


def test_more_effort_decides_more():
    assert [exactcheck.prove(EASY, effort=effort, jobs=1).verdict for effort in (0.0001, 1)] == ["unknown", "proved"]


@pytest.mark.parametrize("effort", [0, -1, float("nan"), float("inf"), 1001, "2", True])
def test_an_effort_that_is_none_is_refused(effort):
    with pytest.raises(InputError, match="effort"):
        exactcheck.prove(EASY, effort=effort)


def test_the_json_has_parts_and_samples_and_the_trace_stays_out_of_it(capfd):
    assert main(["prove", CHAIN, "--let", LET[0], "--effort", "0.05", "--trace", "--json", "--jobs", "1"]) == 3
    out, err = capfd.readouterr()
    assert {"parts", "samples", "reason"} <= json.loads(out).keys()
    assert "steps  falsify.by_sampling: gave up" in err


def test_a_rerun_searches_again_only_if_something_changed(tmp_path):
    file = tmp_path / "claims.toml"

    def searches(key="effort = 0.01", let=LET[0], **options):
        file.write_text(f'let = ["{let}"]\n[[claim]]\nid = "a"\nstatement = "{CHAIN}"\n{key}\n', encoding="utf-8")
        (outcome,) = exactcheck.run(file, tmp_path / "out", jobs=1, **options).all_outcomes
        assert outcome.verdict == "unknown" and len(outcome.diagnosis["parts"]) == 4
        return not outcome.reused

    assert [searches(), searches(), searches(fresh=True)] == [1, 0, 1]
    assert [searches(effort=2), searches("effort = 0.02"), searches()] == [1, 0, 1]
    assert searches(let="gap(t) = (cos(t) - t)^2") == 1
    with patch.object(settle, "__version__", "99"):
        assert searches(let="gap(t) = (cos(t) - t)^2") == 1


@pytest.mark.parametrize(
    "claim",
    [
        "forall n in 1..inf: E(max(x) for x ~ uniform(0, 1)^n) == n/(n + 1)",
        "forall t in reals: E(cos(t*z) for z ~ normal(0, var=1)) == exp(-t^2/2)",
    ],
)
def test_it_asks_for_no_witness_where_the_claim_has_none(claim):
    result = exactcheck.prove(claim, effort=0.3, jobs=1)
    assert result.verdict == "unknown" and "witness" not in str(result)
