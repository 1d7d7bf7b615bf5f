"""A run never removes what another claim file wrote, or what somebody added to a note."""

import json
import shutil
from pathlib import Path

import pytest
from driving import claim_file, contents

import exactcheck
from exactcheck import InputError
from exactcheck.cli import main
from exactcheck.ledger.options import Options
from exactcheck.ledger.ownership import origin
from exactcheck.ledger.reader import read_claim_file
from exactcheck.running import run_file

OUT = Path("certificates/claims")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    for folder in "AB":
        (tmp_path / "project" / folder).mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project")


def write(path, title=None, **statements):
    path = claim_file(Path(path), title, **statements)
    path.write_text(path.read_text().replace('title = "None"\n', ""))
    return path


def as_released():
    """Take out of the index what 0.2.0 did not write."""
    index = json.loads((OUT / "index.json").read_text())
    del index["origin"]
    for entry in index["entries"]:
        entry.pop("note", None)
    (OUT / "index.json").write_text(json.dumps(index))


SINCE = {
    "nothing": lambda: None,
    "the first file is gone": lambda: Path("A/claims.toml").unlink(),
    "the index is lost": lambda: (OUT / "index.json").unlink(),
    "the index is cut off": lambda: (OUT / "index.json").write_text((OUT / "index.json").read_text()[:60]),
    "0.2.0 wrote the set": as_released,
}


@pytest.mark.parametrize("since", SINCE)
@pytest.mark.parametrize("titles", [(None, None), ("One", "Two"), ("One", "One")], ids=str)
def test_another_file_of_the_same_name_is_refused(titles, since):
    exactcheck.run(write("A/claims.toml", titles[0], a="1 < 2", b="2 < 3"))
    SINCE[since]()
    before = contents(OUT)
    for claims in ({"c": "3 < 4"}, {"a": "1 < 2"}, {"a": "1 < 2", "b": "2 < 4"}):
        with pytest.raises(InputError, match="another claim file.*--out.*--replace"):
            exactcheck.run(write("B/claims.toml", titles[1], **claims))
    assert contents(OUT) == before


def test_a_copy_is_another_file_until_the_user_says_otherwise():
    exactcheck.run(write("A/claims.toml", a="1 < 2"))
    with pytest.raises(InputError, match="A.claims.toml"):
        exactcheck.run(shutil.copy("A/claims.toml", "B"))
    assert main(["run", str(write("B/claims.toml", b="2 < 3")), "--replace"]) == 0
    assert [result.statement for result in exactcheck.verify(OUT)] == ["2 < 3"]
    assert exactcheck.run(write("B/claims.toml", c="3 < 4"))


@pytest.mark.parametrize("since", ["the first file is gone", "the index is lost", "0.2.0 wrote the set"])
def test_a_moved_file_keeps_its_set_if_nothing_is_lost(since):
    exactcheck.run(write("A/claims.toml", a="1 < 2"))
    SINCE[since]()
    assert exactcheck.run(write("B/renamed.toml", a="1<2", b="2 < 3"), OUT).all_outcomes[0].reused
    assert exactcheck.run(write("B/renamed.toml", b="2 < 4"), OUT)


def test_a_set_is_known_in_any_checkout_and_from_any_folder(tmp_path, monkeypatch):
    exactcheck.run(write("A/claims.toml", a="1 < 2"))
    assert json.loads((OUT / "index.json").read_text())["origin"] == "../../A/claims.toml"
    monkeypatch.chdir(shutil.copytree(".", tmp_path / "deep" / "clone") / "A")
    assert exactcheck.run(write("claims.toml", b="2 < 3"), ".." / OUT)


def test_an_origin_spells_out_no_path_from_the_root():
    first, second = (read_claim_file(write(f"{folder}/claims.toml", a="1 < 2")) for folder in "AB")
    assert "project" not in origin(first, Path("/elsewhere")) != origin(second, Path("/elsewhere"))


def test_a_saved_certificate_is_not_replaced_by_a_new_claims():
    exactcheck.run(write("claims.toml", a="1 < 2"))
    exactcheck.prove("5 < 6").save(OUT / "b.json")
    with pytest.raises(InputError, match="b.json is in the way"):
        exactcheck.run(write("claims.toml", a="1 < 2", b="2 < 3"))


def test_the_waiting_work_of_another_file_is_left():
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_file(write("A/claims.toml", a="1 < 2"), None, Options(), progress=interrupt)
    waiting = contents(OUT)
    exactcheck.run(write("B/claims.toml", a="2 < 3"))
    assert waiting and waiting.items() <= contents(OUT).items()


def run_noted(note, statement="1 < 2", **options):
    paper = write("claims.toml", a=statement)
    paper.write_text(f'{paper.read_text()}note = "{note}"')
    exactcheck.run(paper, **options)
    return exactcheck.verify(OUT / "a.json").certificate.note


def annotate(note, path=OUT / "a.json"):
    path.write_text(json.dumps(json.loads(path.read_text()) | {"note": note}))


@pytest.mark.parametrize("since", ["nothing", "0.2.0 wrote the set"])
@pytest.mark.parametrize(
    "own, edited, kept, changed",
    [
        ("", "mine", "mine", "New. mine"),
        ("Old & x < y. Two", "Old & x < y. Two. Mine.", "Old & x < y. Two. Mine.", "New. Mine."),
        ("Old", "mine", "Old. mine", "New. mine"),
        ("Old", "Old.", "Old.", "New."),
    ],
)
def test_an_added_note_outlives_every_rerun(own, edited, kept, changed, since):
    run_noted(own)
    annotate(edited)
    SINCE[since]()
    assert [run_noted(own), run_noted(own, fresh=True), run_noted("New"), run_noted("New")] == [kept] * 2 + [
        changed
    ] * 2


@pytest.mark.parametrize("typed", ['"note": "mine",', '"note": "mine"'])
def test_a_note_is_kept_that_spoils_the_file(typed):
    run_noted("Own")
    (OUT / "a.json").write_text((OUT / "a.json").read_text().replace(' "verdict"', f' {typed}\n "verdict"'))
    assert "mine" in run_noted("Own")


def test_a_note_outlives_its_claim():
    run_noted("")
    annotate("mine")
    assert run_noted("", "1 < 3") == run_noted("", "1 < 4") == "On an earlier statement: mine"
    exactcheck.run(write("claims.toml", b="2 < 3"))
    assert "mine" in (OUT / "a.json").read_text()


def test_saving_again_keeps_a_note():
    exactcheck.prove("1 < 2").save("c.json")
    annotate("mine", Path("c.json"))
    exactcheck.prove("1 < 2").save("c.json")
    exactcheck.verify("c.json").save("c.json")
    assert exactcheck.verify("c.json").certificate.note == "mine"
