import json

import pytest
from driving import UNDECIDED, claim_file, contents, posix_only

import exactcheck
from exactcheck import InputError, Rejected, report
from exactcheck.ledger.store import sealed


@pytest.fixture
def paper(tmp_path):
    return claim_file(tmp_path / "paper.toml", a="1 < 2", b="forall n in 1..5: n*n >= n")


@pytest.fixture
def out(paper, tmp_path):
    assert exactcheck.run(paper, tmp_path / "out")
    return tmp_path / "out"


def reused(run):
    return [outcome.task.id for outcome in run.all_outcomes if outcome.reused]


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_a_rerun_reuses_evidence_and_touches_nothing(paper, out):
    before = {path: path.stat().st_ino for path in out.iterdir()}
    assert reused(exactcheck.run(paper, out)) == ["a", "b"]
    assert reused(exactcheck.run(paper, out, fresh=True, jobs=1)) == []
    assert {path: path.stat().st_ino for path in out.iterdir()} == before


def test_a_changed_definition_is_searched_anew_and_a_changed_note_is_not(tmp_path):
    paper = tmp_path / "paper.toml"
    paper.write_text('[[claim]]\nid = "a"\nlet = "c = 1"\nstatement = "c < 2"\nplace = "here"')
    exactcheck.run(paper, tmp_path / "out")
    edit(paper, "here", "there")
    assert reused(exactcheck.run(paper, tmp_path / "out")) == ["a"]
    assert exactcheck.verify(tmp_path / "out" / "a.json").certificate.note == "there."
    edit(paper, "c = 1", "c = 3")
    assert [outcome.verdict for outcome in exactcheck.run(paper, tmp_path / "out").surprises] == ["refuted"]


def test_stale_certificates_go_and_nothing_else(paper, out):
    (out / "notes.json").write_text("{}")
    exactcheck.prove("2 < 3").save(out / "mine.json")
    exactcheck.run(claim_file(paper, a="1 < 2", c="3 < 4"), out)
    assert {path.stem for path in out.glob("*.json")} == {"a", "c", "index", "mine", "notes"}
    assert len(exactcheck.verify(out)) == 3


def test_a_stale_name_that_now_holds_something_else_is_left(paper, out):
    (out / "b.json").write_text("my notes")
    exactcheck.run(claim_file(paper, a="1 < 2"), out)
    assert (out / "b.json").read_text() == "my notes"


def test_an_index_cannot_make_a_run_remove_a_file_outside(paper, out):
    (out / "b.json").rename(out.parent / "b.json")
    edit(out / "index.json", '"b.json"', '"../b.json"')
    exactcheck.run(claim_file(paper, a="1 < 2"), out)
    assert (out.parent / "b.json").exists()


@pytest.mark.parametrize("name", ["a.json", "index.json", "README.md", "index.html"])
def test_a_file_of_the_users_is_never_replaced(paper, out, name):
    (out / name).write_text('{"mine": true}')
    before = contents(out)
    with pytest.raises(InputError, match=f"{name} is in the way"):
        exactcheck.run(paper, out)
    assert contents(out) == before


def test_a_file_that_quotes_a_certificate_is_the_users(paper, out):
    (out / "a.json").write_text(json.dumps({"my results": [json.loads((out / "a.json").read_text())]}))
    before = contents(out)
    for write in (lambda: exactcheck.run(paper, out), lambda: exactcheck.prove("1 < 2").save(out / "a.json")):
        with pytest.raises(InputError, match="in the way"):
            write()
    assert contents(out) == before


@pytest.mark.parametrize("name", ["index.json", "README.md"])
def test_a_saved_certificate_replaces_only_a_certificate(out, name):
    with pytest.raises(InputError, match="no certificate"):
        exactcheck.prove("1 < 2").save(out / name)


def test_an_id_may_change_its_case_where_file_names_ignore_it(paper, out):
    (out / "A.json").hardlink_to(out / "a.json")  # as there, the new name already shows the old file
    old = (out / "a.json").stat().st_ino
    assert exactcheck.run(claim_file(paper, A="1 < 2"), out)
    assert (out / "A.json").stat().st_ino != old


def test_an_edited_page_is_never_replaced(paper, out):
    edit(out / "README.md", "A paper", "A paper, with my remarks")
    with pytest.raises(InputError, match="README.md is in the way"):
        exactcheck.run(paper, out)


def test_a_set_checked_out_with_other_line_ends_is_still_ours(paper, out):
    for path in out.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert len(exactcheck.verify(out)) == 2
    assert exactcheck.run(claim_file(paper, a="1 < 3"), out)
    assert not (out / "b.json").exists()


@posix_only
def test_a_link_is_not_written_through(paper, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "a.json").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="in the way"):
        exactcheck.run(paper, tmp_path / "out")
    assert not (tmp_path / "elsewhere").exists()


def test_two_claim_files_do_not_share_a_folder(paper, out, tmp_path, monkeypatch):
    other = claim_file(tmp_path / "other.toml", title="Another", a="5 < 6")
    with pytest.raises(InputError, match="another claim file"):
        exactcheck.run(other, out)
    monkeypatch.chdir(tmp_path)
    exactcheck.run(paper), exactcheck.run(other)
    assert [result.statement for result in exactcheck.verify("certificates")][:2] == ["5 < 6", "1 < 2"]
    assert exactcheck.run(paper.rename(tmp_path / "renamed.toml"), out)


DAMAGE = {
    "is not there": lambda out: (out / "a.json").unlink(),
    "lost its index": lambda out: (out / "index.json").unlink(),
    "not the certificate that the index lists": lambda out: exactcheck.prove("2 < 3").save(out / "a.json"),
    "a.json: not readable": lambda out: (out / "a.json").write_text((out / "a.json").read_text()[:50]),
    "Expecting property name": lambda out: (out / "a.json").write_text("{\n"),
    "unknown field": lambda out: (out / "a.json").write_text('{"a": 1,' + (out / "a.json").read_text()[1:]),
    "b.json: not readable": lambda out: (out / "b.json").write_text(""),
    "b.json: ": lambda out: edit(out / "b.json", '"proved"', '"refuted"'),
    "index.json: not readable": lambda out: edit(out / "index.json", '"entries"', '"gone"'),
    "index lists under this name": lambda out: edit(out / "index.json", "1 < 2", "1 < 0"),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_damage_is_noticed_and_the_next_run_repairs_it(paper, out, message):
    before = contents(out)
    DAMAGE[message](out)
    with pytest.raises(Rejected, match=message):
        exactcheck.verify(out)
    assert exactcheck.run(paper, out)
    assert contents(out) == before


def test_the_index_lists_entries_without_a_certificate(paper, out):
    with paper.open("a") as file:
        file.write('[[claim]]\nid = "words"\nkind = "prose"\n')
        file.write(f'[[claim]]\nid = "open"\nstatement = "{UNDECIDED}"\nexpect = "unknown"\n')
    assert exactcheck.run(paper, out)
    entries = json.loads((out / "index.json").read_text())["entries"]
    verdicts = {entry["id"]: [result["verdict"] for result in entry["results"]] for entry in entries}
    assert verdicts == {"a": ["proved"], "b": ["proved"], "words": [], "open": ["unknown"]}


def test_an_empty_folder_verifies_nothing(tmp_path):
    with pytest.raises(Rejected, match="no certificate"):
        exactcheck.verify(tmp_path)


def test_the_pages_are_built_again_only_if_something_has_changed(paper, out, monkeypatch):
    built, pages = [], report.pages
    monkeypatch.setattr(report, "pages", lambda *arguments: built.append(1) or pages(*arguments))

    def rebuilds(**options):
        built.clear()
        exactcheck.run(paper, out, **options)
        return bool(built)

    before = contents(out)
    assert not rebuilds() and rebuilds(fresh=True)
    (out / "index.html").unlink()
    assert rebuilds()
    (out / "README.md").write_text(sealed("The page of another run"), encoding="utf-8")
    assert rebuilds() and contents(out) == before
    edit(paper, 'id = "a"', 'id = "a"\ntitle = "A new title"')
    assert rebuilds() and "A new title" in (out / "README.md").read_text(encoding="utf-8")
    assert not rebuilds()


def test_the_pages_are_the_same_on_any_number_of_workers(paper, out):
    before = contents(out)
    for jobs in (1, 2):
        exactcheck.run(paper, out, fresh=True, jobs=jobs)
        assert contents(out) == before
