"""The certificates of the library are valid and match their sources, and the tool that makes them is strict."""

import pytest

import exactcheck
from exactcheck.derived import library
from exactcheck.kernel import FACTS, Claim, InputError, verify
from lemmas import manual
from lemmas.proving import prove
from lemmas.sources import Source, in_order, read_sources

SOURCES = read_sources()


@pytest.mark.parametrize("name", SOURCES)
def test_a_stored_certificate_proves_its_source(name):
    certificate = verify(library.path(name).read_text(encoding="utf-8"))
    assert (certificate.verdict, certificate.definitions) == ("proved", [])
    assert certificate.statement == Claim(SOURCES[name].statement, []).statement
    assert library.cited_by(certificate) - FACTS.keys() <= SOURCES[name].citable


def test_each_lemma_has_a_source_or_is_trusted_and_none_is_both():
    assert library.names() - FACTS.keys() == SOURCES.keys()
    assert library.names() >= library.NAMED


def test_no_lemma_rests_on_itself():
    order = [source.name for source in in_order(SOURCES)]
    assert all(order.index(used) < order.index(name) for name in order for used in SOURCES[name].citable - set(FACTS))


def test_the_manual_lists_the_lemmas():
    assert manual.PAGE.read_text(encoding="utf-8") == manual.page(SOURCES.values())


@pytest.mark.parametrize(
    "text, cause",
    [
        ("[a]\nstatement = '1 < 2'\nuses = ['b']\n[b]\nstatement = '1 < 2'\nuses = ['a']", "in a circle"),
        ("[Cauchy-Schwarz]\nstatement = '1 < 2'", "lower-case words"),
        ("[a]\nstatment = '1 < 2'", "statment"),
        ("[a", "some.toml"),
    ],
)
def test_a_faulty_source_is_refused(tmp_path, text, cause):
    (tmp_path / "some.toml").write_text(text)
    with pytest.raises(InputError, match=cause):
        in_order(read_sources(tmp_path))


@pytest.mark.parametrize(
    "proof, cause",
    [
        ([], "is false"),
        ([{"have": "x <= 1/2"}], "does not close"),
        ([{"rule": "enclose"}], "rule enclose"),
        ([{"rule": "cases", "on": "x < 0", "sides": [[], []]}], "only 2 subgoals"),
    ],
)
def test_a_false_lemma_gets_no_certificate(proof, cause):
    with pytest.raises(InputError, match=cause):
        prove(Source("", "false", "forall x in [0, 1]: x <= 1/2", proof, effort=0.05))


def test_search_cites_only_what_the_source_allows():
    statement = "forall n in 1..inf, k in 1..n: binomial(n, k) <= 2*n^k/factorial(k)"
    assert prove(Source("", "allowed", statement, uses=["binomial above"])).facts == ["binomial above"]
    with pytest.raises(InputError, match="not proved"):
        prove(Source("", "confined", statement, effort=0.05))


def test_explain_gives_a_cited_lemma_and_calls_only_a_trusted_one_unproved():
    told = exactcheck.prove("forall n in 1..inf, k in 1..n: binomial(n, k) <= 2*n^k/factorial(k)").explain()
    assert "binomial above" in told and "0 < binomial(n, k)*factorial(k)/n^k <= 1" in " ".join(told.split())
    assert "without proof" not in told
    assert "without proof" in exactcheck.prove("forall n in 1..inf: factorial(n) >= sqrt(2*pi*n)*(n/e)^n").explain()


def test_an_error_in_a_helpers_sketch_is_told():
    helpers = {"half": {"statement": "forall y in [0, 1]: y <= 1/2", "proof": [{"rule": "enclose"}]}}
    with pytest.raises(InputError, match="rule enclose"):
        prove(Source("", "true", "forall x in [0, 1]: x <= 1", [{"rule": "enclose"}], helpers=helpers, effort=0.05))
