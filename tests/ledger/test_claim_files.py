import pytest

from exactcheck import InputError, prove
from exactcheck.kernel import limits
from exactcheck.ledger.graph import dependencies
from exactcheck.ledger.names import FileNames
from exactcheck.ledger.reader import parse_claim_file, read_claim_file

CLAIM = '[[claim]]\nid = "a"\nstatement = "1 < 2"\n'
EVENTUALLY = '[[claim]]\nid = "a"\nstatement = "eventually n: n >= k"\nsweep = { k = [2, 3] }\n'
FIGURE = CLAIM + '[[figure]]\nid = "f"\nvariable = "t"\n'


def tasks(text):
    return parse_claim_file(text, "paper").tasks


@pytest.mark.parametrize(
    "sweep, rows",
    [
        ("{ k = 3 }", ["3"]),
        ('{ k = ["-1..1", 64] }', ["-1", "0", "1", "64"]),
        ('{ k = [2, 3], b = ["e", 0.1] }', ["2 e", "2 0.1", "3 e", "3 0.1"]),
        ('{ k = "2..3", n = "k..2*k - 1" }', ["2 2", "2 3", "3 3", "3 4", "3 5"]),
        ("[{ n = 3, k = 2 }, { n = [3, 4], k = 2 }]", ["3 2", "4 2"]),
        ('{ k = "2..4", n = "2..4" }\nwhere = "k < n and k*n <= 8"', ["2 3", "2 4"]),
    ],
)
def test_a_sweep_has_these_values(sweep, rows):
    assert [" ".join(task.sweep.values()) for task in tasks(f"{CLAIM}sweep = {sweep}")] == rows


@pytest.mark.parametrize(
    "pin, thresholds", [("7", ["7", "7"]), ('[2, "3"]', ["2", "3"]), ('{ "k = 3" = 3 }', [None, "3"])]
)
def test_thresholds_are_pinned_for_each_value(pin, thresholds):
    assert [task.threshold for task in tasks(f"{EVENTUALLY}threshold = {pin}")] == thresholds


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "holds no [[claim]]"),
        ("title = ", "not valid TOML"),
        ("\ntitle =\xa0'x'", "invisible character\n  title =\\xa0'x'"),
        ("let = " + "[" * 5000, "not valid TOML"),
        (CLAIM.replace("[[claim]]", "[[claims]]"), "did you mean 'claim'?"),
        (CLAIM.replace("[[claim]]", "[claim]"), "double brackets"),
        (CLAIM.replace("statement", "statment"), "claim 'a': unknown key 'statment'; did you mean 'statement'?"),
        (CLAIM + 'expect = "refute"', "did you mean 'refuted'?"),
        (CLAIM + "title = true", "'title' takes text"),
        (CLAIM + CLAIM, "two claims have the id 'a'"),
        ('[[claim]]\nstatement = "1 < 2"', "claim number 1: 'id' is missing"),
        ('[[claim]]\nid = "a\\nb"', "one line"),
        ('[[claim]]\nid = "a"', "'statement' is missing"),
        (CLAIM.replace("1 < 2", "1 <"), "claim 'a': "),
        (CLAIM + 'kind = "prose"', "'statement' has no place"),
        ('[[claim]]\nid = "a"\nkind = "lemma"\nexpect = "proved"', "'expect' needs a statement"),
        (CLAIM + 'finding = "damage"', "'finding' needs expect"),
        (CLAIM + "threshold = 3", "starts with eventually"),
        (CLAIM + 'where = "1 < 2"', "filters a sweep"),
        (CLAIM + "sweep = { k = [] }", "no values"),
        (CLAIM + 'sweep = { k = "3..2" }', "no values"),
        (CLAIM + 'sweep = { k = "1..pi" }', "exactly an integer"),
        (CLAIM + 'sweep = { k = "1..10^30" }', "limit of 100,000"),
        (CLAIM + 'sweep = { i = "1..9999", j = "1..9999", k = [] }', "limit of 100,000"),
        (EVENTUALLY + "threshold = [2]", "lists 1 numbers, but the sweep has 2"),
        (EVENTUALLY + 'threshold = { "k=4" = 4 }', "'k=4'"),
        (EVENTUALLY + "threshold = 1e3", "in full"),
        (CLAIM + 'uses = ["b"]', "unknown id 'b'"),
        (CLAIM + 'uses = "b"\n[[claim]]\nid = "b"\nkind = "prose"\nuses = "a"', "cycle: a -> b -> a"),
        (CLAIM + CLAIM.replace('"a"', '"b"') + 'repairs = "a"', "expected refuted"),
        (FIGURE + 'curves = ["t"]', "either interval"),
        (FIGURE + "interval = [0, 1]", "'curves' is missing"),
        (FIGURE + 'interval = [0, 1]\ncurves = ["nothing(t)"]', "figure 'f': "),
    ],
    ids=lambda text: text[-30:],
)
def test_bad_input_names_its_cause(text, message):
    with pytest.raises(InputError) as error:
        parse_claim_file(text, "paper")
    assert message in str(error.value)


def test_a_file_saved_on_windows_reads_the_same(tmp_path):
    text = 'title = "ε-nets"\n\n' + CLAIM + 'note = """two\nlines"""\n'
    path = tmp_path / "paper.claims.toml"
    path.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert read_claim_file(path) == parse_claim_file(text, "paper")
    path.write_bytes(text.encode("utf-16"))
    with pytest.raises(InputError, match="not UTF-8"):
        read_claim_file(path)


def test_notes_links_and_definitions_reach_the_model():
    file = parse_claim_file(
        """
        let = "c = 2"
        [[claim]]
        id = "printed"
        statement = "d < c"
        let = "d = c + 1"
        place = "Lemma 1"
        reconstructed = true
        expect = "refuted"
        [[claim]]
        id = "main"
        kind = "theorem"
        uses = "printed"
        """,
        "paper",
    )
    printed, main = file.entries.values()
    assert (printed.finding, main.finding, main.tasks) == ("error", None, ())
    assert printed.tasks[0].definitions == ("c = 2", "d = c + 1")
    assert printed.tasks[0].note == "Lemma 1. It rests on a reconstructed definition."
    assert list(dependencies(file).edges) == [("main", "printed")]


def test_file_names_stay_in_their_folder_and_apart():
    names = FileNames()
    ids = ["../up", "/etc/x", "..", "a\\b", "A", "a", "a~2", "INDEX", "nul", "-rf", "ε", "δ", "x" * 999, "x" * 998]
    taken = [names.take(id, {}) for id in ids]
    assert len({name.lower() for name in [*taken, "index.json", "nul.json"]}) == len(ids) + 2
    assert all(name.isascii() and name[0] not in ".-" and not {"/", "\\"} & set(name) for name in taken)
    assert max(map(len, taken)) < 140
    assert names.take("bias", {"k": "2", "rho": "1/10"}) == "bias.k=2.rho=1_10.json"


def complaint(text):
    with pytest.raises(InputError) as error:
        parse_claim_file(text, "paper")
    return str(error.value)


@pytest.mark.parametrize("command", ["alpha", "underline", "beta", "frac12", "rho", "theta", "times", "nu_1", "neq"])
def test_latex_is_kept_in_single_quotes_and_never_garbled_in_double_ones(command):
    title = f"On $\\{command}$"
    message = complaint(f'{CLAIM}title = "{title}"')
    assert "line 4" in message and "use single quotes" in message and message.endswith(f'title = "{title}"')
    for typed in (f"'{title}'", f'"On $\\\\{command}$"  # \\{command}'):
        assert parse_claim_file(f"title = {typed}\n{CLAIM}", "paper").title == title


def test_escapes_that_are_meant_still_work():
    note = r'note = "one\ntwo\tthree\n\nu(t) \"\u03b5\""'
    assert parse_claim_file(f"{note}\n{CLAIM}", "paper").note == 'one\ntwo\tthree\n\nu(t) "ε"'


@pytest.mark.parametrize(
    "line, message",
    [
        ("title = “x”", "straight quotes"),
        ("expect = refuted", "go in quotes"),
        ("sweep = { k = 2..5 }", "go in quotes"),
        ("reconstructed = True", "small letters"),
        ('id = "b"', "is a line [[claim]] missing"),
        ('note = "two\nlines"', "three of them"),
        ("threshold = " + "9" * 5000, "digits in quotes"),
        ('sweep = { k = [1, "1 +"] }', "sweep: cannot read the term"),
        ('sweep = { k = 1 }\nwhere = "k > 5) or (1 < 2"', "unexpected ')'"),
        ("[claim.sweep]\nk = 1\nthreshold = 5", "move it above"),
        ("sweep = [{}, { k = 1 }]", "tables is empty"),
        ('[[claim]]\nid = "b"\nstatement = "k > 0"\nsweep = [{ k = 1 }, { kk = 2 }]', "unknown name `k`"),
        ('lemmas = "1 <"', "lemma: cannot read"),
        ('witnesses = "i + 1"', "witness: cannot read"),
        ('expect = ""', "choose from proved"),
        ("sweep = [" + '{ k = "1..100000" },' * 500 + "]", "limit of 100,000"),
        ('sweep = { k = "10^9000..10^9000 + 99999" }', "limit of 200,000,000"),
        ('[[claim]]\nid = "h"\nhermite = { points = "m", digits = 99 }\nsweep = { m = "1..9999" }', "limit of 200,000"),
        ('[[claim]]\nid = "h"\nhermite = { point = 2, digits = 9 }', "did you mean 'points'?"),
        ('[[claim]]\nID = "b"', "claim number 2: unknown key 'ID'; did you mean 'id'?"),
    ],
    ids=lambda text: text[:30],
)
def test_a_slip_gets_advice(line, message):
    assert message in complaint(CLAIM + line)


def test_one_message_lists_the_faults_of_the_whole_file():
    text = """
        titel = "T"
        claim = [
            { id = "Lemma A", statment = "1 < 2", plase = "here" },
            { id = "Lemma B", statement = "1 = 2" },
            { id = "c", statement = "1 < 2", uses = ["Lemma B", "LemmaA"] },
        ]
        figure = [{ id = "f", variable = "t", interval = [0, 1], curves = "t", logx = true }]
        """
    heading, *faults = [line for line in complaint(text).splitlines() if not line.startswith(" ")]
    assert heading == "6 faults:"
    endings = ["'title'?", "'statement'?", "'place'?", "== for equality", "'log_x'?", "'Lemma A'?"]
    assert all(fault.endswith(ending) for fault, ending in zip(faults, endings, strict=True))


def test_faults_are_neither_repeated_nor_endless():
    claims = "".join(CLAIM.replace('"a"', f'"a{number}"') for number in range(99))
    assert complaint(f'let = "c = "\n{claims}').count("cannot read") == 1
    heading, *faults = complaint(claims.replace("statement", "statment")).splitlines()
    assert (heading, len(faults)) == ("the first 20 faults:", 20)


def test_a_parameter_may_have_the_name_of_a_key():
    (task,) = tasks(CLAIM.replace("1 <", "threshold <") + "sweep = { threshold = 1 }")
    assert task.sweep == {"threshold": "1"}


def test_the_limit_on_a_file_counts_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", limits.Limit(200, "bytes"))
    (path := tmp_path / "paper.toml").write_text(f"{CLAIM}# {'ε' * 100}", encoding="utf-8")
    with pytest.raises(InputError, match="limit of 200 bytes"):
        read_claim_file(path)


def test_a_lemma_with_premises_on_all_entries_serves_a_nonlinear_claim():
    """A claim of release 0.2.0. Arithmetic alone cannot discharge the premises, and gets lost in their cases."""
    let = ["d0(n, k) = 1/(28*k*n^5)", "s0(n, k) = d0(n, k)*(2*n^2 + 1)", "l1(v, m) = sum(abs(v[i]) for i in 1..m)"]
    moved = "abs(sum((w[i] + xi[i])*(a[i] + z[i]) - w[i]*a[i] for i in 1..m) + b)"
    size, vectors = "sum(abs(a[i] + z[i]) for i in 1..m)", "m in 1..inf, w in reals^m, a in reals^m"
    noise = "z in [-{1}, {1}]^m, xi in [-{0}, {0}]^m, b in [-{0}, {0}]".format
    assert prove(
        f"forall n in 3..inf, k in 1..n, {vectors}, {noise('d0(n, k)', 's0(n, k)')}"
        f" where l1(w, m) <= 6*k*n^3 and {size} <= 16*n^2 + 8*k*n^2 + 8*k*n: {moved} <= 1/2",
        let,
        lemmas=f"forall d >= 0, s >= 0, {vectors}, {noise('d', 's')}: {moved} <= s*l1(w, m) + d*({size} + 1)",
        witnesses=["d = d0(n, k)", "s = s0(n, k)"],
    )
