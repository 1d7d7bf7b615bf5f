import pytest
from reporting import claims, undecided

from exactcheck.ledger.model import Task
from exactcheck.report import pages
from exactcheck.report.scope import reach, scope, swept
from exactcheck.report.status import Standing, Status

STEPS = [
    'id = "true", statement = "1 < 2"',
    'id = "swept", statement = "k < 9", sweep = { k = "1..3" }',
    'id = "false", statement = "2 < 1", expect = "refuted"',
    'id = "repaired", statement = "3 < 1", expect = "refuted"',
    'id = "repair", statement = "1 < 3", repairs = "repaired"',
    'id = "patched", statement = "4 < 1", expect = "refuted"',
    'id = "patch", kind = "prose", repairs = "patched"',
    'id = "damaged", statement = "5 < 1", expect = "refuted", finding = "damage"',
    'id = "sharp", statement = "6 < 1", expect = "refuted", finding = "sharpness"',
    'id = "surprise", statement = "7 < 1"',
    'id = "not-false", statement = "1 < 7", expect = "refuted"',
    'id = "badly-repaired", statement = "8 < 1", expect = "refuted"',
    'id = "bad-repair", statement = "9 < 1", repairs = "badly-repaired"',
    'id = "cited", kind = "cited"',
    'id = "assumed", kind = "assumed"',
    'id = "prose", kind = "prose"',
    'id = "definition", kind = "definition"',
    'id = "step-on-prose", statement = "1 < 9", uses = "prose"',
]
OWN = {
    "true": Status.PROVED,
    "swept": Status.LISTED,
    "false": Status.FALSE,
    "repaired": Status.REPAIRED,
    "patched": Status.PATCHED,
    "damaged": Status.DAMAGED,
    "sharp": Status.SHARP,
    "surprise": Status.REFUTED,
    "not-false": Status.UNEXPECTED,
    "badly-repaired": Status.PATCHED,
    "cited": Status.CITED,
    "step-on-prose": Status.PROVED,
}


def test_a_step_stands_on_its_own_certificates():
    standing = Standing(claims(*STEPS))
    assert {id: standing.own(id) for id in OWN} == OWN


@pytest.mark.parametrize(
    ("uses", "bare", "inherited", "is_plain"),
    [
        ([], Status.PROSE, [], True),
        (["definition"], Status.PROSE, [], True),
        (["true", "definition", "sharp", "swept"], Status.STEPS, [], True),
        (["true", "repaired"], Status.STEPS, [Status.REPAIRED], True),
        (["true", "cited", "assumed"], Status.STEPS, [Status.ASSUMED, Status.CITED], False),
        (["step-on-prose"], Status.STEPS, [Status.PROSE], False),
        (["prose", "false"], Status.STEPS, [Status.FALSE, Status.PROSE], False),
        (["badly-repaired"], Status.STEPS, [Status.REFUTED, Status.PATCHED], False),
    ],
)
def test_a_result_has_its_own_status_apart_from_what_it_inherits(uses, bare, inherited, is_plain):
    results = [
        f'id = "bare", kind = "lemma", uses = {uses}',
        f'id = "stated", kind = "lemma", statement = "0 < 1", uses = {uses}',
        'id = "above", kind = "theorem", uses = "stated"',
    ]
    standing = Standing(claims(*STEPS, *results))
    assert [standing.own(id) for id in ("bare", "stated")] == [bare, Status.PROVED]
    assert all(list(standing.inherited(id)) == inherited for id in ("bare", "stated", "above"))
    assert standing.is_plainly_proved("stated") == is_plain and not standing.is_plainly_proved("bare")


def test_one_unknown_value_is_named_and_reaches_the_theorem():
    run = claims(STEPS[1], 'id = "main", kind = "theorem", statement = "0 < 1", uses = "swept"')
    assert "**Open:**" not in pages(run)["README.md"]
    first_screen, _, rest = pages(undecided(run, "swept", 2))["README.md"].partition("\n## ")
    assert "rests on 1\xa0open step" in first_screen and "nor refuted](#list-open)**: [swept]" in first_screen
    assert "out of steps" in rest and "out of steps" not in first_screen


def test_a_proof_of_what_is_listed_as_false_is_loud():
    first_screen = pages(claims(STEPS[10]))["README.md"].partition("\n## ")[0]
    assert "[!WARNING]" in first_screen and "expected refuted, but it is proved" in first_screen


def test_a_refuted_result_is_false_as_printed_even_where_its_correction_is_proved():
    fault = 'id = "f", statement = "2 < 1", expect = "refuted", refutes = "l"'
    assert Standing(claims(fault, 'id = "l", kind = "lemma"')).own("l") is Status.FALSE
    run = claims(fault, 'id = "l", kind = "lemma", statement = "1 < 2", repairs = "f"')
    assert Standing(run).own("l") is Status.CORRECTED and not Standing(run).is_plainly_proved("l")
    assert Standing(undecided(run, "f")).own("l") is Status.PROVED


def test_an_undecided_repair_repairs_nothing():
    assert Standing(undecided(claims(*STEPS), "repair")).own("repaired") is Status.PATCHED


def test_a_repair_may_use_what_it_repairs():
    run = claims(STEPS[3], 'id = "again", kind = "lemma", statement = "1 < 3", repairs = "repaired", uses = "repaired"')
    assert Standing(run).rests_on("again") == ["repaired"]


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        ("eventually n: n > 5", "large"),
        ("forall k in 1..inf: eventually n: n > k", "large"),
        ("forall s in 1..inf, n in 1..inf where n >= 16*s^2: n > s", "large"),
        ("forall s in 1..inf, n in 16*s^2..inf: n > s", "large"),
        ("forall n in 1..inf, t in reals where t >= 2*n: t > 0", "all"),
        ("forall n in 1..inf, i in 1..n, b in {0, 1}, x in {0, 1}^n: i <= n", "all"),
        ("forall n in 1..inf, k in 2..5: k <= 5*n", "listed"),
        ("forall B in (0, inf), w in [-B, B]^2: w[1] <= B", "listed"),
        ("forall n in 1..inf, k in {2, 3}: k <= 5*n", "listed"),
        ("forall n in 1..inf where n <= 5: n < 6", "listed"),
        ("forall n in 1..inf where n^2 <= 25: n < 6", "listed"),
        ("forall n in 1..inf, k in 1..inf where k <= n: k < 2*n", "all"),
        ("forall n in 1..inf, x in reals^3: n > 0", "listed"),
        ("forall x in {0, 1}^6: sum(x) <= 6", "listed"),
        ("forall t in reals: t^2 >= 0", "sizeless"),
        ("all(n > 0 for n in 1..5)", "sizeless"),
    ],
)
def test_all_sizes_means_that_no_size_is_bounded(statement, expected):
    assert reach(Task(statement=statement)) == expected


def test_the_scope_says_where_a_statement_starts():
    run = claims(
        'id = "a", statement = "eventually n: n > 40"',
        'id = "b", statement = "forall n in 80..inf, i in 1..n: i <= k*n", sweep = { k = "2..5" }',
        'id = "c", statement = "forall s in 1..inf, n in 1..inf where n >= 4*s: n > s"',
    )
    assert [*map(scope, run.outcomes.values())] == ["n ≥ 41", "n ≥ 80; k = 2..5", "s ≥ 1; n ≥ 1; n ≥ 4*s"]


def test_a_sweep_is_not_shown_wider_than_it_is():
    assert swept([{"m": str(m)} for m in (2, 3, 4, 5, 7, 64)]) == "m = 2..5, 7, 64"
    assert swept([{"n": "3", "k": "2"}, {"n": "4", "k": "3"}]) == "2 combinations of n = 3, 4; k = 2, 3"


@pytest.mark.parametrize("kind", ["proposition", "corollary"])
def test_no_named_result_on_an_assumption_is_plainly_proved(kind):
    run = claims('id = "h", kind = "assumed"', f'id = "r", kind = "{kind}", statement = "1 < 2", uses = "h"')
    first_screen = pages(run)["README.md"].partition("\n## ")[0]
    assert "but resting in part on what is not proved: [r]" in first_screen
    assert "[1 assumption](#list-unchecked)**: [h]" in first_screen


def test_what_is_only_undefined_is_never_called_false():
    run = claims(
        'id = "bare", statement = "log(0) < 1", expect = "refuted"',
        'id = "mended", statement = "1/k > 0", sweep = { k = [0] }, expect = "refuted"',
        'id = "repair", statement = "1/2 > 0", repairs = "mended"',
        'id = "edge", statement = "sqrt(-1) >= 0", expect = "refuted", finding = "sharpness"',
        'id = "main", kind = "theorem", uses = ["bare", "mended", "edge"]',
    )
    assert [Standing(run).own(id).label for id in ("bare", "mended", "edge", "main")] == [
        "undefined as printed",
        "undefined as printed; repaired",
        "undefined on purpose",
        "not checked as a whole",
    ]
    page = pages(run)["README.md"]
    assert "statements refuted" not in page and "[2 statements undefined]" in page and "false" not in page.lower()


def test_one_false_value_makes_a_sweep_false():
    run = claims('id = "a", statement = "1/k > 5", sweep = { k = [0, 1] }, expect = "refuted"')
    assert Standing(run).own("a") is Status.FALSE and "[undefined](a.k" in pages(run)["README.md"]
