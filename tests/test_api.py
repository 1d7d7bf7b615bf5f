import sys
from fractions import Fraction

import flint
import mpmath
import pytest
from driving import SLOW

import exactcheck


def test_only_proved_is_true():
    results = [exactcheck.prove("1 < 2"), exactcheck.prove("2 < 1"), exactcheck.prove(SLOW, timeout=0.1)]
    assert [(result.verdict, bool(result)) for result in results] == [
        ("proved", True),
        ("refuted", False),
        ("unknown", False),
    ]
    with pytest.raises(exactcheck.InputError, match="no certificate"):
        results[2].save("never.json")


def test_values_are_python_numbers_however_long():
    result = exactcheck.prove("forall n in {1, 10^5000}, q in {1/3}, x in {0,1}^2: n == 1 or x[1] <= x[2]")
    assert result.counterexample == {"n": 10**5000, "q": Fraction(1, 3), "x": [1, 0]}
    assert "5,001 digits" in repr(result)


def test_a_threshold_comes_with_no_counterexample():
    result = exactcheck.prove("eventually n: n^2 > a", let="a = 50")
    assert (result.threshold, result.least, result.counterexample) == (8, True, None)


def test_a_notebook_shows_the_verdict_and_the_counterexample():
    shown = exactcheck.prove("forall n in 1..9: 2^n >= n^2")._repr_latex_()
    assert all(part in shown for part in ("refuted", "{2}^{n}", "n = 3"))


def test_a_notebook_shows_the_definitions_the_reason_and_what_is_undefined():
    undefined = exactcheck.prove("forall p in [0, 1]: p*log(p) <= c", let=["c = 17", "unused = 19"])
    assert undefined.verdict == "refuted"
    for shown in (undefined._repr_latex_(), repr(undefined)):
        assert "undefined:" in shown and " is undefined" in shown and "c = 17" in shown
        assert "refuted" not in shown and "19" not in shown
    unknown = exactcheck.prove(SLOW + " or c < 0", let="c = 17", timeout=0.01)
    assert all("timeout of 0.01 s" in shown and "c = 17" in shown for shown in (unknown._repr_latex_(), repr(unknown)))


def test_a_reason_stays_text_in_a_notebook():
    shown = exactcheck.Result("1 < 2", None, r"a_b } $ \end{array} 5%")._repr_latex_()
    assert r"\text{a}\_\text{b }\}\text{ }\$" in shown and shown.count(r"\end") == 1 and r"\text{ 5}\%" in shown


def test_a_saved_result_verifies_and_replaces_only_a_certificate(tmp_path):
    result = exactcheck.prove("pi < 22/7")
    for _ in range(2):
        result.save(tmp_path / "c.json")
    assert exactcheck.verify(tmp_path / "c.json") == result
    (tmp_path / "paper.tex").write_text("mine")
    with pytest.raises(exactcheck.InputError, match="in the way"):
        result.save(tmp_path / "paper.tex")
    assert (tmp_path / "paper.tex").read_text() == "mine"


@pytest.mark.parametrize("claim, let", [(True, ()), ("a < 1", {"a": 0}), ("a < 1", [0])])
def test_what_is_not_text_is_bad_input(claim, let):
    with pytest.raises(exactcheck.InputError, match="as text"):
        exactcheck.prove(claim, let)


def test_no_global_setting_changes():
    def settings():
        return flint.ctx.prec, mpmath.mp.prec, sys.getrecursionlimit(), sys.get_int_max_str_digits()

    before = settings()
    assert exactcheck.prove("exp(1e-200) > 1") and exactcheck.value("pi", digits=500)
    assert len(exactcheck.gauss_hermite(5, digits=100).nodes) == 5
    assert settings() == before


@pytest.mark.parametrize(
    "call",
    [
        lambda: exactcheck.prove("1 < 2", let=None),
        lambda: exactcheck.prove("1 < 2", timeout="5"),
        lambda: exactcheck.prove("1 < 2", jobs=1.5),
        lambda: exactcheck.value("pi", digits=2.5),
        lambda: exactcheck.value("pi", timeout=0),
        lambda: exactcheck.value("1/0", timeout=60),
        lambda: exactcheck.gauss_hermite(0, timeout=60),
        lambda: exactcheck.moments("atom(0)", digits="5"),
        lambda: exactcheck.gauss_hermite(3, convention=["normal"]),
        lambda: exactcheck.verify(["a.json"]),
        lambda: exactcheck.verify(""),
        lambda: exactcheck.run("a\0b"),
        lambda: exactcheck.prove("1 < 2").save("a\0b"),
    ],
)
def test_an_argument_of_the_wrong_kind_is_bad_input(call):
    with pytest.raises(exactcheck.InputError):
        call()


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    exactcheck.prove("1 < 2").save("~/a.json")
    assert exactcheck.verify(tmp_path / "a.json")


def test_a_timeout_ends_a_value_a_summary_and_a_rule():
    assert exactcheck.value("node(100000, 1)", timeout=0.05) is None
    summary = exactcheck.moments("gauss_hermite(100000)", timeout=0.05)
    assert summary.is_distribution is None and "timeout of 0.05 s" in summary.reason
    with pytest.raises(exactcheck.LimitExceeded, match="timeout of 0.05 s"):
        exactcheck.gauss_hermite(100000, timeout=0.05)


def test_a_timeout_that_is_not_reached_changes_no_answer(monkeypatch):
    assert exactcheck.value("sqrt(a)", "a = 2", digits=10, timeout=60).text == "1.414213562"
    assert exactcheck.moments("gauss_hermite(3)", timeout=60).matched == "5"
    plain = exactcheck.gauss_hermite(21, 200, "physicist")
    monkeypatch.setattr(type(plain), "__init__", None)  # none of the work may be done here, outside the timeout
    timed = exactcheck.gauss_hermite(21, 200, "physicist", timeout=60)
    assert (timed.nodes, timed.weight_texts, repr(timed)) == (plain.nodes, plain.weight_texts, repr(plain))
