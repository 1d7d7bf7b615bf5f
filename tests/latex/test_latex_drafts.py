"""Drafting a paper, running the draft, and drafting again after edits on both sides."""

import tomllib
from pathlib import Path

import pytest

import exactcheck
from exactcheck import ExactcheckError
from exactcheck.ledger.reader import read_claim_file

PAPER = r"""\documentclass{article}
\input{macros}
\begin{document}
\begin{lem}[Mean]\label{lem:mean}
Let $a, b \in \R$. Then $2ab \le \sq{a} + \sq{b}$.
\end{lem}
\begin{proof}
\begin{align}
2ab &= \sq{a} + \sq{b} - \sq{a - b} \label{eq:expand} \\
% &\le 0 \\
    &\le \sq{a} && \text{(drop a square)} \\
    &\le \sq{a} + \sq{b}.
\end{align}
\end{proof}
\begin{theorem}\label{thm:main}
The regret is $R \le R + 1$.
\end{theorem}
\begin{proof} By \eqref{eq:expand} and Lemma~\ref{lem:mean}. \end{proof}
\end{document}
"""
MACROS = r"\newtheorem{lem}{Lemma} \def\R{\mathbb{R}} \newcommand{\sq}[1]{(#1)^2}"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "paper").mkdir()
    monkeypatch.chdir(tmp_path / "paper")
    Path("macros.tex").write_text(MACROS)


def drafted(source=PAPER):
    Path("p.tex").write_text(source)
    exactcheck.draft("p.tex")
    return {entry["id"]: entry for entry in tomllib.loads(Path("p.toml").read_text())["claim"]}


def edit(old, new):
    text = Path("p.toml").read_text()
    assert old in text
    Path("p.toml").write_text(text.replace(old, new, 1))


def statements(source):
    drafted(source)
    return [task.statement for task in read_claim_file(Path("p.toml")).tasks]


def test_a_draft_points_at_the_wrong_link():
    entries = drafted()
    assert [entry["place"] for entry in entries.values()] == [
        *["p.tex:4, lem:mean", "p.tex:9, eq:expand", "p.tex:11", "p.tex:12", "p.tex:15, thm:main"]
    ]
    assert entries["thm:main"]["uses"] == ["eq:expand", "lem:mean"] and "`R`" in entries["thm:main"]["todo"]
    run = exactcheck.run("p.toml", jobs=1)
    assert [outcome.verdict for outcome in run.all_outcomes] == ["proved", "proved", "refuted", "proved"]
    (wrong,) = run.surprises
    assert (wrong.task.id, wrong.surprise) == ("lem:mean.2", "fails as read; a hypothesis may be missing")
    assert "nobody has confirmed" in wrong.certificate.note


def test_a_vacuous_draft_is_unknown_and_does_not_end_the_run():
    drafted(r"For $x \in [0, 1]$ with $x > 2$ we have \[ x < 0. \] Also \[ 1 < 2. \]")
    assert [outcome.verdict for outcome in exactcheck.run("p.toml", jobs=1).all_outcomes] == ["unknown", "proved"]


def test_one_declaration_serves_every_formula():
    drafted(r"\[ s \le 2s \le 3s \] and \[ q < q + 1 \]")
    assert not read_claim_file(Path("p.toml")).tasks
    edit("\nfor = []", '\nfor = ["s in (0, 1)", "n in 1..inf"]')
    file = read_claim_file(Path("p.toml"))
    assert [task.statement for task in file.tasks] == ["forall s in (0, 1): s <= 2*s", "forall s in (0, 1): 2*s <= 3*s"]
    assert "`q`" in file.entries["text.3"].unread


WORDS = {
    r"For every integer $T \ge 1$ and $\eta > 0$, \[ T\eta > 0. \]": "T in 1..inf, η in (0, inf): T*η > 0",
    r"Let $n$ be a positive integer. Then $n > 0$.": "n in 1..inf: n > 0",
    r"Let $a$ and $b$ be nonnegative reals with $a + b \le 1$. Then $ab < 1$.": (
        "a in [0, inf), b in [0, inf) where a + b <= 1: a*b < 1"
    ),
    r"If $0 < a \le b$, then $a/b \le 1$.": "a in (0, inf), b in [a, inf): a/b <= 1",
    r"We have $e^x > x$ for all $x \in [0, 1]$.": "x in [0, 1]: exp(x) > x",
    r"For $x > 0$, $x^2 \ge 0$.": "x in (0, inf): x^2 >= 0",
    r"Let $x_1, \dots, x_n \in [0,1]$. Then \[ \sum_{i=1}^n x_i \le n. \]": (
        "n in 1..inf, x in [0, 1]^n: sum(x[i] for i in 1..n) <= n"
    ),
    r"Let $T \ge 2$ and set $\eta = 1/T$. Then $\sum_{t=1}^T \eta = 1$.": (
        "T in 2..inf, η in {1/T}: sum(η for t in 1..T) == 1"
    ),
    r"Define $f(x) = x^2$. For any unit vector $u \in \mathbb{R}^d$, we have $f(\|u\|) = 1$.": (
        "d in 1..inf, u in reals^d where norm(u) == 1: f(norm(u)) == 1"
    ),
    r"Let $x \in \mathbb{R}^n$ for an integer $n \ge 2$. Then $x_2 \le \|x\|$.": (
        "n in 2..inf, x in reals^n: x[2] <= norm(x)"
    ),
    r"For $k \ge 1$, $k^2 \ge k$.": None,  # it may be an integer or not
    r"For $\eta > 0$, $R \le \eta$.": None,  # this asserts a bound on R, and does not declare R
    r"For $\eta > 0$ the regret satisfies $R \le \eta$.": None,
    r"There is a constant $c > 0$ such that $c \le 1$.": None,
    r"For $x > 0$ we have $x \le c x$, where $c > 0$ is a universal constant.": None,
    r"Let $X \in [0, 1]$ be a random variable. Then $X \le 1$.": None,
    r"Let $x \in \mathbb{R}^d$ and $t \in \{1, \dots, T\}$ for an integer $T \ge 1$. Then $x_t \le 1$.": None,
}


@pytest.mark.parametrize("words", WORDS)
def test_domains_come_from_plain_words_alone(words):
    expected = [f"forall {WORDS[words]}"] if WORDS[words] else []
    assert statements(rf"\begin{{lemma}} {words} \end{{lemma}}") == expected


def test_a_case_of_a_proof_is_assumed_for_its_own_sentence_only():
    proof = r"Suppose $x > 1$. Then \[ x^2 > x. \] Otherwise, since $x \le 1$, \[ x^2 \le x. \]"
    assert statements(rf"\begin{{lemma}} Let $x > 0$. \end{{lemma}} \begin{{proof}} {proof} \end{{proof}}") == [
        "forall x in (0, inf) where x > 1: x^2 > x",
        "forall x in (0, inf): x^2 <= x",
    ]


def test_what_follows_a_definition_in_its_chain_is_checked_and_not_assumed():
    (statement,) = statements(r"Let $x > 0$ and define \[ y = 2x = 3x. \]")
    assert statement == "forall x in (0, inf): 2*x == 3*x"


@pytest.mark.parametrize(
    "words",
    [
        r"For $x > 0$, $2x \ge x$ and $3x \le x$.",
        r"Given $x > 0$, $3x \le x$.",
        r"Let $x > 0$ so that $3x \le x$.",
        r"We have $2x \ge x$ for $x > 0$ and $3x \le x$ for $x < 0$.",
        r"Let $x > 0$. We have $2x \ge x$, where we used $3x \le x$.",
    ],
)
def test_an_assertion_is_never_assumed(words):
    entries = drafted(rf"\begin{{lemma}} {words} \end{{lemma}} \begin{{proof}} \[ 3x \le x \] \end{{proof}}")
    assert not any("3*x" in entry.get("for", "") for entry in entries.values())


def test_a_declaration_tells_the_kinds_in_a_hypothesis_at_the_next_draft():
    source = r"\begin{lemma} If $\|g\| \le 1$, then $\|g\|^2 \le 1$. \end{lemma}"
    assert "Not taken as a hypothesis" in drafted(source)["lemma"]["note"]
    edit("\nfor = []", '\nfor = ["g in reals^3"]')
    assert statements(source) == ["forall g in reals^3 where norm(g) <= 1: norm(g)^2 <= 1"]


def test_a_symbol_that_is_introduced_anew_loses_its_old_domain():
    text = r"Let $s > 0$ and set $q = 2s$. So \[ q > 0. \] Let $s < 0$. So \[ s < 1 \] and \[ q < 1. \]"
    assert statements(text) == ["forall s in (0, inf), q in {2*s}: q > 0", "forall s in (-inf, 0): s < 1"]


def test_what_holds_throughout_a_section_ends_with_it():
    lemma = r"\begin{lemma} We have $s + 1 > 1$. \end{lemma}"
    own = r"\begin{lemma} Let $s \in \mathbb{R}$. Then $s^2 \ge 0$. \end{lemma}"
    source = rf"{lemma} Throughout this section, $s > 0$ is fixed. {lemma} {own} \section{{Next}} {lemma}"
    assert statements(source) == ["forall s in (0, inf): s + 1 > 1", "forall s in reals: s^2 >= 0"]


def test_an_update_rule_is_a_definition():
    source = r"Let $x, g \in \mathbb{R}^2$. Recall the update rule \[ y = x - g. \] So \[ \|y - x\| = \|g\|. \]"
    (statement,) = statements(source)
    assert statement.endswith("y in reals^2 where y == x - g: norm(y - x) == norm(g)")


def test_a_result_that_says_more_than_a_formula_has_no_statement():
    entries = drafted(r"\begin{lemma}\label{l} Let $x > 0$. Then $x + 1 > 0$ and \[ 2x > x. \] \end{lemma}")
    assert "latex" not in entries["l"] and entries["l"]["uses"] == ["l.1"]


def test_a_later_proof_has_the_hypotheses_of_the_result_that_it_names():
    lemmas = r"\begin{lemma}\label{a} Let $x > 2$. \end{lemma} \begin{lemma} Let $x < 0$. \end{lemma}"
    assert statements(lemmas + r"\begin{proof}[Proof of \ref{a}] \[ x > 1 \] \end{proof}") == [
        "forall x in (2, inf): x > 1"
    ]


def test_a_stated_base_of_logarithms_is_asked_for():
    assert statements(r"All logarithms are to base $2$. \[ \log 2 = 1 \]") == []
    edit('log_base = "ask"', "log_base = 2")
    assert read_claim_file(Path("p.toml")).tasks[0].statement == "log2(2) == 1"


def test_macros_are_expanded_as_tex_would():
    source = r"""\let\old\sqrt \renewcommand{\sqrt}[1]{\old{#1}} \newcommand{\p}[2][2]{#2^{#1}}
    \DeclarePairedDelimiter\abs{\lvert}{\rvert} \def\f(#1,#2){\frac{#1}{#2}} \newif\iflong
    \iflong \[ 0 = 1 \] \else \[ \sqrt{4} = \abs*{\p{3} - \p[3]{2}} + \f(1,1) \] \fi
    {\def\p{0}} \begin{comment} \[ 1 = 2 \] \end{comment} \[ \p{2} = 4 \]"""
    assert statements(source) == ["sqrt(4) == abs(3^2 - 2^3) + 1/1", "2^2 == 4"]


def test_nothing_outside_the_folder_is_read(tmp_path):
    (tmp_path / "private.tex").write_text(r"\[ 7 < 8 \]")
    Path("link.tex").symlink_to(tmp_path / "private.tex")
    source = rf"\input{{../private}} \input{{{tmp_path}/private.tex}} \input{{link}} \[ 1 < 2 \]"
    assert statements(source) == ["1 < 2"] and len(exactcheck.draft("p.tex").skipped) == 3


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (r"\def\a{\a\a} \a", "limit of 200"),
        (r"\input{p}", "includes"),
        ("%PDF-1.5", "not LaTeX"),
        ("Hi.", "no theorem"),
    ],
)
def test_a_source_that_cannot_be_drafted_is_refused(source, cause):
    with pytest.raises(ExactcheckError, match=cause):
        drafted(source)
    assert not Path("p.toml").exists()


def test_drafting_again_changes_nothing():
    drafted()
    first = Path("p.toml").read_text()
    drafted()
    assert Path("p.toml").read_text() == first


def test_edits_survive_a_change_of_the_paper():
    drafted()
    edit('id = "eq:expand"', 'id = "expansion"  # mine\neffort = 2')
    edit('"eq:expand"', '"expansion"')
    edit('"eq:expand"', '"expansion"')
    edit('id = "lem:mean.2"', 'id = "lem:mean.2"\nlemmas = ["1 < 2"]')
    Path("p.toml").write_text(Path("p.toml").read_text().replace("drafted = true\n", ""))
    with Path("p.toml").open("a") as file:
        file.write('\n# my own\n[[claim]]\nid = "own"\nstatement = "1 < 2"\n')
    entries = drafted("\n" + PAPER.replace(r"&\le \sq{a} &&", r"&\le \sq{a} + \sq{b} &&"))
    assert list(entries) == ["lem:mean", "expansion", "lem:mean.2", "lem:mean.3", "thm:main", "own"]
    assert entries["expansion"]["effort"] == 2 and entries["expansion"]["place"] == "p.tex:10, eq:expand"
    assert entries["lem:mean.2"]["lemmas"] == ["1 < 2"] and entries["lem:mean.2"]["latex"].endswith("(b)^2")
    assert [id for id, entry in entries.items() if entry.get("drafted")] == ["lem:mean.2", "lem:mean.3"]
    assert entries["thm:main"]["uses"] == ["expansion", "lem:mean"]
    assert all(comment in Path("p.toml").read_text() for comment in ("# mine", "# my own"))


def test_a_finding_is_kept_when_the_paper_mends_it_and_a_deleted_entry_stays_deleted():
    drafted(r"\[ 1 < 2 \] \[ 3 < 2 \] \[ 4 < 5 \] \[ 5 < 6 \]")
    head, first, second, *rest = Path("p.toml").read_text().split("[[claim]]")
    second = second.replace("drafted = true", 'expect = "refuted"')
    Path("p.toml").write_text("[[claim]]".join([head, second, *rest]))
    entries = drafted(r"\[ 1 < 2 \] \[ 3 > 2 \] \[ 4 < 5 \]")
    assert sorted(entry["latex"] for entry in entries.values()) == ["3 < 2", "3 > 2", "4 < 5"]
    assert "no longer in the paper" in entries["text.2"]["place"] and exactcheck.run("p.toml", jobs=1)


@pytest.mark.parametrize("text", ['name = "something else"\n', "not TOML\n"])
def test_another_file_is_not_replaced(text):
    Path("p.toml").write_text(text)
    with pytest.raises(ExactcheckError):
        drafted()
    assert Path("p.toml").read_text() == text
