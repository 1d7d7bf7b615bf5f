import json
import os
import subprocess
import sys
import xml.etree.ElementTree as xml
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt
from reporting import SAMPLE, claims, run_of, sample, undecided

from exactcheck.report import overview, pages
from exactcheck.report.samples import sample as sampled

HOSTILE = "<script>alert(1)</script> ]]> <b>&amp; *a* _b_ [c](d) ![e](f) `g` $ h$ | \\ ~~i~~ {{j}} # \"' www.k.org"


class Parsed(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        if tag != "text":  # a caption in the graph has one for each of its lines
            self.tags.append((tag, [name for name, _ in attributes]))

    def handle_data(self, data):
        self.text += data


def rendered(markdown):
    return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)


def saying(words):
    text = json.dumps(words)
    id = json.dumps(words.splitlines()[0] + "!")
    return run_of(f"""
        title = {text}
        source = {text}
        note = {text}
        [[claim]]
        id = {id}
        title = {text}
        place = {text}
        note = {text}
        quote = {text}
        cost = {text}
        statement = "2 < 1"
        expect = "refuted"
        [[claim]]
        id = "Theorem 1"
        kind = "theorem"
        title = {text}
        uses = {id}
        [[figure]]
        id = {id}
        title = {text}
        note = {text}
        variable = "t"
        points = [1, 2]
        curves = {{ {text} = "t" }}
        x_label = {text}
        """)


@pytest.mark.parametrize("words", [HOSTILE, "1. a\n- b\n    c\n=== \x1b", "- a", "_a", "---"])
def test_users_text_stays_text(words):
    """Whatever the words are, each page has the same elements."""
    hostile, tame = pages(saying(words)), pages(saying(harmless := "t" * len(words)))
    for page, other in zip(hostile.items(), tame.values(), strict=True):
        name, text = page
        if name.endswith(".svg"):
            assert {one.tag for one in xml.fromstring(text).iter()} <= {one.tag for one in xml.fromstring(other).iter()}
        else:
            text, other = (rendered(one) if name.endswith(".md") else one for one in (text, other))
            assert Parsed(text).tags == Parsed(other).tags
        assert words != HOSTILE or HOSTILE.replace(" ", "") in Parsed(text).text.replace(" ", "")
    assert Parsed(rendered(overview([saying(words)]))).tags == Parsed(rendered(overview([saying(harmless)]))).tags


def test_sections_come_in_the_order_that_a_reviewer_needs():
    markdown = pages(sample())["README.md"]
    titles = [line.rpartition(">")[2] for line in markdown.splitlines() if line.startswith("## ")]
    assert titles[:4] == ["Findings", "Lemmas and theorems", "What rests on what", "Figures"]
    finding = Parsed(rendered(markdown.split("\n## ")[1])).text
    for part in ("Lemma 3, line 14", "n\xa0=\xa01", "left side is 1", "right side is 0", "Theorem 1 and Lemma 3"):
        assert part in finding
    assert finding.index("Corrected") < finding.index("Likely extraction damage") < finding.index("density")


def test_every_certificate_is_linked():
    made = pages(sample())
    for outcome in sample().all_outcomes:
        assert f'href="{outcome.task.file}"' in made["index.html"] and f"]({outcome.task.file})" in made["README.md"]


def least_rows(run):
    table = pages(run)["README.md"].split("Without that step |\n")[1].split("\n\n")[0]
    return [[Parsed(rendered(cell)).text.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()[1:]]


LARGE = [
    'id = "main", kind = "theorem", uses = ["fixed", "linear", "square"]',
    'id = "fixed", statement = "eventually n: n >= 25"',
    'id = "linear", statement = "eventually n: n >= 10*k + r", sweep = { k = [2, 3, 4], r = [0, 1] }',
    'id = "square", statement = "eventually n: n >= 10^(20*k - 40)", sweep = { k = [2, 4] }',
    'id = "unused", statement = "eventually n: n >= 10^90"',
]


def test_the_least_n_is_the_greatest_threshold_and_needs_every_step():
    assert least_rows(claims(*LARGE)) == [
        ["2", "25", "fixed", "21 by linear"],
        ["3", "? not established".replace(" ", "\xa0", 1), "square not proved here; the others need 31", ""],
        ["4", "≈\xa01.00000\xa0×\xa010⁴⁰ (41\xa0digits)", "square", "41 by linear"],
    ]
    assert "not established" in least_rows(undecided(claims(*LARGE), "linear", 1))[0][1]


def test_a_long_sweep_shows_what_is_amiss_and_counts_the_rest():
    run = undecided(claims('id = "a", statement = "k > 0", sweep = { k = "1..300" }'), "a", 299)
    entries = pages(run)["README.md"].split("Statements\n")[1]
    assert "| 300 |" in entries and "220 more values" in entries


@pytest.mark.parametrize(
    "term",
    ["1/(" * 90 + "2" + ")" * 90, "abs(" * 90 + "2" + ")" * 90, "1" + "/1" * 900, "+".join(["1"] * 5000), "9" * 9000],
    ids=["fractions", "bars", "quotients", "sum", "number"],
)
def test_a_deep_or_long_statement_makes_a_page_of_fair_size(term):
    assert len(pages(claims(f'id = "a", statement = "{term} < 0", expect = "refuted"'))["index.html"]) < 200_000


def test_a_table_of_nodes_is_shown_as_a_table():
    markdown = pages(claims('id = "rule", hermite = { points = 9, digits = 60 }'))["README.md"]
    assert (
        "| node | to within | weight |" in markdown
        and "| ≈\xa0−4.512745863399782" in markdown
        and "All 9 rows" in markdown
    )


def test_a_large_graph_stays_small_and_counts_the_steps():
    steps = [f'id = "s{i}", kind = "prose"' for i in range(200)]
    lemmas = [f'id = "l{j}", kind = "lemma", uses = {[f"s{i}" for i in range(20 * j, 20 * j + 20)]}' for j in range(10)]
    top = f'id = "main", kind = "theorem", uses = {[f"l{j}" for j in range(10)]}'
    graph = xml.fromstring(pages(claims(top, *lemmas, *steps))["dependencies.svg"])
    nodes = ["".join(one.itertext()) for one in graph.iter("{http://www.w3.org/2000/svg}a")]
    assert len(nodes) == 11 and sum("rests on 20\xa0arguments in prose" in node for node in nodes) == 10
    assert int(graph.get("width")) < 450 and int(graph.get("height")) < 900


def test_a_figure_has_the_right_values_and_gaps_where_there_are_none():
    samples = sampled(sample().file.figures[0])
    for t, ramp, logarithm, shaded in zip(samples.places, *samples.curves, *samples.sets, strict=True):
        assert ramp == pytest.approx(min(max(4 * t, 0), 1))
        assert (logarithm != logarithm) == (t <= 0) and shaded == (0 < t < 1 / 4)


def test_a_figure_that_cannot_be_drawn_says_so():
    figure = 'figure = [{ id = "f", variable = "t", interval = [0, 1], log_x = true, curves = { a = "t" } }]'
    run = run_of('claim = [{ id = "a", statement = "0 < 1" }]\n' + figure)
    assert "could not be drawn" in pages(run)["index.html"]


def in_another_process(code, seed):
    environment = {"PYTHONHASHSEED": seed, "PYTHONPATH": f"{SAMPLE.parents[2]}{os.pathsep}{SAMPLE.parent}"}
    code = f"import json, sys; from reporting import *; from exactcheck.report import pages; {code}"
    return json.loads(subprocess.check_output([sys.executable, "-c", code], env=os.environ | environment))


def test_the_same_run_gives_the_same_bytes():
    assert in_another_process("print(json.dumps(pages(sample())))", "7") == pages(sample())


def test_a_plain_file_loads_no_heavy_library():
    code = """pages(claims('id = "a", statement = "0 < 1"')); print(json.dumps(list(sys.modules)))"""
    assert {"matplotlib", "networkx", "sympy"}.isdisjoint(in_another_process(code, "0"))
