from driving import SLOW, claim_file, finish

PYTEST = ["-m", "pytest", "-p", "exactcheck.pytest_plugin", "-p", "no:cacheprovider"]
NO_OTHER_PLUGINS = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}


def pytest_in(folder, *arguments):
    return finish(*arguments, program=PYTEST, cwd=folder, env=NO_OTHER_PLUGINS)[:2]


def test_each_claim_is_a_test_and_a_failure_shows_its_counterexample(tmp_path):
    paper = claim_file(tmp_path / "paper.claims.toml", false="forall n in 1..5: n*n != 9", swept="k < 9")
    paper.write_text(paper.read_text() + 'sweep = { k = [1, 2] }\n[[claim]]\nid = "words"\nkind = "prose"\n')
    claim_file(tmp_path / "other.toml", ignored="1 < 0")
    status, printed = pytest_in(tmp_path, "-v")
    assert status == 1 and "1 failed, 2 passed" in printed
    assert "paper.claims.toml::swept[k=2] PASSED" in printed and "fails at n = 3" in printed
    assert {path.name for path in tmp_path.iterdir()} == {"paper.claims.toml", "other.toml"}


def test_unknown_fails_and_bad_input_is_one_message(tmp_path):
    claim_file(tmp_path / "slow.claims.toml", slow=SLOW)
    (tmp_path / "bad.claims.toml").write_text("titel = 'x'")
    status, printed = pytest_in(tmp_path, "-o", "exactcheck_timeout=0.2", "--continue-on-collection-errors")
    assert status == 1 and "1 failed, 1 error" in printed
    assert "timeout of 0.2 s" in printed and "did you mean 'title'?" in printed and "InputError" not in printed


def test_unrelated_test_runs_import_nothing_more(tmp_path):
    loaded = "{name for name in sys.modules if name.startswith(('exactcheck', 'flint'))}"
    test = f"import sys\ndef test(): assert {loaded} == {{'exactcheck', 'exactcheck.pytest_plugin'}}"
    (tmp_path / "test_other.py").write_text(test)
    assert pytest_in(tmp_path)[0] == 0


def test_an_undefined_claim_fails_as_undefined(tmp_path):
    claim_file(tmp_path / "paper.claims.toml", entropy="0*log(0) == 0")
    status, printed = pytest_in(tmp_path)
    assert status == 1 and "\nundefined: entropy" in printed and "refuted" not in printed
