import json

import pytest

from exactcheck import InputError, moments, prove, value
from exactcheck.derived.wording.spelling import text_of
from exactcheck.doubts import refuse_doubtful
from exactcheck.kernel.language.syntax import parse
from exactcheck.ledger.reader import parse_claim_file

CLAIM = '[[claim]]\nid = "a"\nstatement = "k < 0"\n'
DOUBTFUL = [
    ("[ 1 -2] == [-1]", "commas between entries"),
    ("sum([0.5 -1.5\n +2]) == 1", "commas between entries"),
    ("sum([3, 1/2 −1/3]) > 0", "commas between entries"),
    ("forall s in {1 -1}: s == 0", "commas between entries"),
    ("forall a in reals: [a -a] == [0]", "commas between entries"),
    ("[[1]\n [1]] == [1]", "commas between rows"),
    ("3e−1 < 1", r"3e-1 for a power of ten, 3\*e\^-1"),
    ("2.5E–3 < 1", "2.5e-3"),
    ("2×10−3 > 1", r"10\^-3"),
    ("2×10–3 > 1", r"10\^-3"),
    ("forall x in [0, 1]: e−x > 1", r"e\^-x"),
    ("5!=121", r"factorial\(5\) =="),
    ("not (5!=120 if 1 < 2 else 1 < 2)", r"factorial\(5\) =="),
    ("forall n in 3..5: n!=n^2", r"factorial\(n\) =="),
    ("forall n in 3..5: (n + 1)!=n", r"factorial\(n \+ 1\) =="),
    ("forall n in 3..5 where n!= 6: n > 2", r"factorial\(n\) =="),
    ("forall k in {2-5}: k < 0", r"2\.\.5"),
    ("forall k in {-9, 2-5}: k < 0", r"2\.\.5"),
    ("2–5 < 0", r"2\.\.5"),
    ("50% - 10 == 0", "50/100"),
    ("0.9 == 1 +- 0.1", "tolerance"),
    ("max(1,500, 20) == 500", "without commas"),
    ("forall x in [0,05]: x < 6", "decimal point"),
]


@pytest.mark.parametrize("claim, advice", DOUBTFUL)
def test_a_doubt_is_named_and_regular_spacing_settles_it(claim, advice):
    with pytest.raises(InputError, match=advice):
        prove(claim)
    refuse_doubtful(text_of(parse(claim, "statement")).replace("50%-", "50 % -"))


@pytest.mark.parametrize(
    "claim",
    [
        "[ 1, -2] == [1,-2] and [3 - 2] == [1] and [2* -1] == [-2]",
        "forall n in 1..2, x in [0, 1 -1/n]: sqrt(4 -x) > 1−x",
        "forall x in {0,1}^3, i in 2..3: x[i -1] <= x[3-1] + 1",
        "[k -1 for k in 1..2] == [0, 1] and [1 if 2 < 1 else -1] == [-1]",
        "3e-1 == 0.3 and e − 1 > 1 and 3^2−1 == 8 and 1/2−1 < 0 and 1–1/2 > 0",
        "5≠121 and 5 != 121 and 5 !=121 and pi!=3 and sqrt(2)!=1",
        "forall n in 1..4, k in 1..4 where n!=k and n%2!=1: n-k!=0",
        "forall n in 1..4, k in 1..4: n!=k implies sum(1 for i in 1..4 if i!=n) == 3",
        "7%2 - 1 == 0 and 1+-1 == 0 and max(1,500) == 500 and [0,0.5] == [0, 1/2]",
    ],
)
def test_plain_text_raises_no_doubt(claim):
    assert prove(claim, jobs=1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: value("3e−1"),
        lambda: value("k", "k = 2-5"),
        lambda: moments("normal(3e−1, var=1)"),
        lambda: prove("sum(w) < 0", "w = [ 1 -2]"),
        lambda: prove("1 < 2", lemmas="5!=121"),
        lambda: prove("1 < 2", witnesses="w = [ 1 -2]"),
    ],
)
def test_every_argument_is_asked(call):
    with pytest.raises(InputError, match="two ways"):
        call()


@pytest.mark.parametrize(
    "text",
    [
        'let = "k = 3e−1"\n' + CLAIM,
        CLAIM + 'let = "k = 3e−1"',
        CLAIM.replace("k < 0", "5!=121"),
        CLAIM + 'sweep = { k = "3e−1" }',
        CLAIM + 'sweep = { k = 1 }\nwhere = "k > 3e−1"',
        CLAIM + 'sweep = { k = 1 }\nlemmas = "5!=121"',
        CLAIM + 'sweep = { k = 1 }\nwitnesses = "w = [1 -2]"',
        CLAIM + 'sweep = { k = 1 }\n[[figure]]\nid = "f"\nvariable = "t"\npoints = "2-5"\ncurves = "t"',
        CLAIM + 'sweep = { k = 1 }\n[[figure]]\nid = "f"\nvariable = "t"\npoints = "2..5"\ncurves = "e−t"',
    ],
)
def test_every_key_of_a_claim_file_is_asked(text):
    with pytest.raises(InputError, match="two ways"):
        parse_claim_file(text, "paper")


def swept(values):
    text = CLAIM + f"sweep = {{ n = 4, k = {json.dumps(values, ensure_ascii=False)} }}"
    return [task.sweep["k"] for task in parse_claim_file(text, "paper").tasks]


@pytest.mark.parametrize(
    "typed, meant",
    [
        *((f"2{dash}5", "2..5") for dash in ["-", "–", "—", "−", "‑", " - ", " – "]),
        *[("5-2", "5..2"), ("-5--2", "-5..-2"), ("0.1-0.5", "0.1..0.5"), ("10^2-10^4", "10^2..10^4")],
        *[("1-n", "1..n"), ("n–8", "n..8"), ("5..2", "2..5")],
    ],
)
def test_a_sweep_takes_no_range_for_a_number(typed, meant):
    with pytest.raises(InputError) as error:
        swept([64, typed])
    assert meant in str(error.value)


def test_a_sweep_may_still_subtract():
    values = ["2^10-1", "n-1", "1 - n", "(2 - 5)", "-3", "1e-3", "-1e-3", "-2^-3", "exp(-1)", "-1/n", "-n*1e-3"]
    assert swept([*values, "n..3"]) == values
