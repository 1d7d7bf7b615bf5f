"""Evidence written by hand. Each rejected step would prove a false claim if one check were missing."""

import pytest
from support import close

from exactcheck.derived.driver import Driver
from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Claim, Rejected

ENCLOSE, EVALUATE = {"rule": "enclose"}, {"rule": "evaluate"}


def monotone(shows, on, then, slack="increasing", variable="x", **more):
    return {"rule": "monotone", "shows": shows, "slack": slack, "in": variable, "on": on, "then": then, **more}


def taylor(term, about, order, span, then=ENCLOSE):
    return {"rule": "taylor", "term": term, "about": about, "order": order, "new": "r", "in": span, "then": [then]}


def substitute(value, span, term, written, then):
    return {"rule": "substitute", "new": "u", "is": value, "in": span, "term": term, "as": written, "then": then}


def boxes(count):
    return {"rule": "enclose", "boxes": count}


def forms(count, order=4):
    return {**boxes(count), "order": order}


ANGLES, CUBIC = {"rule": "angles"}, "forall x in [0, 1]: sin(x) - x + x^3/6 - x^5/120 >= "  # least at 1: -1.957e-4
DEEP = "sin(sin(sin(sin(sin(x)))))"
TWO, THREE = [ENCLOSE, EVALUATE], [ENCLOSE, ENCLOSE, EVALUATE]

ACCEPTED = [
    ("forall x in [0, inf): exp(x) >= 1 + x", monotone("exp(x) >= 1 + x", "[0, inf)", TWO)),
    ("forall x in (0, inf): exp(x) > 1 + x", monotone("exp(x) > 1 + x", "(0, inf)", TWO, strictly=True)),
    ("forall n in 648..inf: n >= 100*log(n)", monotone("n >= 100*log(n)", "[648, inf)", THREE, variable="n")),
    ("forall x in (0, inf): Phi(-x) <= phi(x)/x", monotone("Phi(-x) <= phi(x)/x", "(0, inf)", THREE, "decreasing")),
    ("forall x in (0, 1/3): x*log(x) <= 0", monotone("x*log(x) <= 0", "(0, 1/3)", TWO)),
    ("forall x in [3, inf): log(x)/x <= 0.37", ENCLOSE),
    ("forall x in [0, 3]: x*exp(-x) <= 0.368", boxes(100)),
    ("forall x in [0, 2]: max(x, 2 - x) >= 1", boxes(2)),
    ("forall x in [0, inf): x - log(1 + x)/2 >= 0", boxes(40)),
    ("forall x in [10^60 + 1, inf): log(x) > log(10^60)", ENCLOSE),
    (f"forall x in reals where {DEEP} <= 0 and {DEEP} >= 0: {DEEP} == 0", ENCLOSE),
    ("forall n in 1..9: (n - 5/2)^2 >= 1/4 + log(n)/100 - 1/50", boxes(20)),
    ("forall x in [1, inf): x^x >= 1", {"rule": "scale", "shows": "x^x >= 1", "logs": True, "then": [ENCLOSE] * 2}),
    ("forall x in (0, 1): log(1 + x) <= x", taylor("log(1 + x)", "1", 2, "[-1/2, -1/8]")),
    (CUBIC + "-1.96e-4", forms(12)),
    ("forall x in (-1, 1): exp(x) - x - x^2/2 - x^3/6 > 0.9999", forms(40, 2)),
    ("forall n in 1..90: log(n + 1) - log(n) - 2/(2*n + 1) > 0", forms(90, 6)),
    ("forall x in reals: cos(3*x) == 4*cos(x)^3 - 3*cos(x)", ANGLES),
    ("forall x in reals: 2*sin(x + pi/3 + 1) == sin(x + 1) + sqrt(3)*(cos(x)*cos(1) - sin(x)*sin(1))", ANGLES),
    ("forall x in reals: floor(x) <= x", substitute("x % 1", "[0, 1)", "floor(x)", "x - u", [ENCLOSE])),
]

REJECTED = {
    "a Taylor form past the least value": (CUBIC + "-1.95e-4", forms(200)),
    "a Taylor form without its remainder": ("forall x in [-1, 1]: x^4 <= 1/2", forms(2)),
    "a Taylor form across a pole": ("forall x in [-1, 2] where x != 0: 1/x^2 + 1/x^3 >= -1", forms(60)),
    "a Taylor form of odd order": ("forall x in [-1, 1]: x^3 >= -1/2", forms(2, 3)),
    "angles, with a wrong sign": ("forall x in reals where x < x^2: cos(2*x) == cos(x)^2 + sin(x)^2", ANGLES),
    "angles, for a strict inequality": ("forall x in reals: sin(x)^2 + cos(x)^2 < 1", ANGLES),
    "angles, with a denominator that may be 0": ("forall x in reals: sin(2*x)/sin(x) == 2*cos(x)", ANGLES),
    "monotone across a pole": (
        "forall x in [1, 3]: x != 2 implies 1/(2 - x) >= 1",
        {"rule": "cases", "on": "x == 2", "then": [ENCLOSE, monotone("1/(2 - x) >= 1", "[1, 3]", THREE)]},
    ),
    "monotone across a pole between two integers": (
        "forall n in 1..inf: 1/(5 - 2*n) >= 1/3",
        {
            "rule": "cases",
            "on": "5 - 2*n == 0",
            "then": [boxes(9), monotone("1/(5 - 2*n) >= 1/3", "[1, inf)", THREE, variable="n")],
        },
    ),
    "monotone through floor": ("forall x in [0, 5]: floor(x) <= 0", monotone("floor(x) <= 0", "[0, 5]", TWO)),
    "a slope that is right only at the integers": (
        "forall n in 0..inf: sin(2*pi*n) >= n",
        monotone("sin(2*pi*n) >= n", "[0, inf)", TWO, variable="n"),
    ),
    "an interval that misses some values": (
        "forall x in [-1, inf): x^3 >= 0",
        monotone("x^3 >= 0", "[0, inf)", [ENCLOSE, ENCLOSE, EVALUATE]),
    ),
    "the wrong direction": ("forall x in [0, 1]: exp(x) >= e", monotone("exp(x) >= e", "[0, 1]", TWO, "decreasing")),
    "no direction": ("forall x in [0, 1]: exp(-x) >= 1/e", monotone("exp(-x) >= 1/e", "[0, 1]", TWO, "falling")),
    "false at the end": ("forall x in [0, 1]: exp(x) >= 2", monotone("exp(x) >= 2", "[0, 1]", TWO)),
    "a tie at a closed end": ("forall x in [0, 1]: exp(x) > 1", monotone("exp(x) > 1", "[0, 1]", TWO)),
    "strictly from a closed end": (
        "forall x in [0, 1]: exp(x) > 1",
        monotone("exp(x) > 1", "[0, 1]", TWO, strictly=True),
    ),
    "strictly with a flat slack": (
        "forall x in (0, 1): exp(x)*exp(-x) > 1",
        monotone("exp(x)*exp(-x) > 1", "(0, 1)", TWO, strictly=True),
    ),
    "the total value of log(0) for its limit": (
        "forall x in (0, 1): log(x) >= 0",
        monotone("log(x) >= 0", "(0, 1)", THREE),
    ),
    "infinity times 0 as 0": (
        "forall x in [1, inf): x*log(1 + 1/x) <= 0",
        monotone("x*log(1 + 1/x) <= 0", "[1, inf)", THREE, "decreasing"),
    ),
    "a limit that is too small": (
        "forall x in [1, inf): 1/x >= 1/1000",
        monotone("1/x >= 1/1000", "[1, inf)", THREE, "decreasing"),
    ),
    "an end that holds the variable": ("forall x in [0, 1]: x >= 2", monotone("x >= 2", "[x + 2 - x, 3]", THREE)),
    "a variable that is not there": ("forall x in [0, 1]: x >= 2", monotone("x >= 2", "[2, 3]", TWO, variable="y")),
    "another inequality": ("forall x in [0, 1]: exp(x) >= 2", monotone("exp(x) >= 1", "[0, 1]", TWO)),
    "a weak inequality for a strict one": ("forall x in [0, 1]: exp(x) > 1", monotone("exp(x) >= 1", "[0, 1]", TWO)),
    "an equation for an inequality": (
        "forall x in [0, 1]: exp(x) != 1",
        monotone("exp(x) != 1", "[0, 1]", [ENCLOSE, EVALUATE]),
    ),
    "one side of a conjunction": (
        "forall x in [0, 1]: exp(x) >= 1 and x >= 1/2",
        monotone("exp(x) >= 1", "[0, 1]", TWO),
    ),
    "a range for an interval": (
        "forall n in 0..inf: sin(2*pi*n) >= n",
        monotone("sin(2*pi*n) >= n", "0..inf", TWO, variable="n"),
    ),
    "a negative factor": (
        "forall x in [1, 2]: x^2 <= 0",
        {"rule": "scale", "shows": "x^2 <= 0", "by": "-1", "then": [ENCLOSE] * 2},
    ),
    "a factor that may be 0": (
        "forall x in [0, 1]: exp(x) > 1",
        {"rule": "scale", "shows": "exp(x) > 1", "by": "x", "then": [ENCLOSE] * 2},
    ),
    "logarithms of a negative side": (
        "forall x in [-2, -1]: x^3 >= 1/2",
        {"rule": "scale", "shows": "x^3 >= 1/2", "logs": True, "then": [ENCLOSE] * 2},
    ),
    "a remainder outside its interval": ("forall x in (0, 1): log(1 + x) >= x", taylor("log(1 + x)", "1", 2, "[0, 1]")),
    "an expansion across a pole": (
        "forall x in [-2, -1]: 1/x >= 1",
        taylor("1/x", "1", 1, "(-inf, 0]"),
    ),
    "an expansion of floor": ("forall x in [0, 3]: floor(x) <= 0", taylor("floor(x)", "0", 1, "[0, 0]")),
    "an expansion of a variable": ("forall x in [0, 3]: x^2 <= 0", taylor("x", "0", 1, "[0, 0]")),
    "an expansion of negative order": ("forall x in [0, 3]: exp(x) <= 0", taylor("exp(x)", "0", -1, "[0, 0]")),
    "a new variable outside its domain": (
        "forall x in [0, 3]: x^2 <= 1",
        substitute("x", "[0, 1]", "x", "u", [ENCLOSE] * 2),
    ),
    "a new integer that is none": (
        "forall x in [0, 1]: (x - 1/2)^2 > 0",
        substitute("x", "0..1", "x", "u", [ENCLOSE, boxes(4)]),
    ),
    "an unequal term": ("forall x in [0, 3]: x^2 <= 1", substitute("x/3", "[0, 1]", "x", "u", [ENCLOSE] * 2)),
    "an unequal term, with no new variable": (
        "forall x in [0, 3]: x^2 <= 1",
        {"rule": "substitute", "term": "x", "as": "0", "then": TWO},
    ),
    "a new variable with an old name": (
        "forall u in [0, 3]: u^2 <= 1",
        substitute("0", "[0, 0]", "7", "7 + u", [ENCLOSE]),
    ),
    "a dip between the boxes' centres": ("forall x in [0, 3]: x*exp(-x) <= 0.3678", boxes(10_000)),
    "too few boxes": ("forall x in [0, 3]: x*exp(-x) <= 0.368", boxes(2)),
    "a pole inside a box": ("forall x in [0, 1]: x == 1/3 or 1/(3*x - 1) <= 5", boxes(500)),
    "one integer that fails": ("forall n in 1..1000: (n - 617)^2 > 0", boxes(500)),
    "a product that rises before it falls": ("forall x in [2, inf): log(x)/x <= 0.35", ENCLOSE),
    "0 at an end where another factor is infinite": ("forall x in (0, 1): x*exp(1/x) < 10^100", ENCLOSE),
    "a dominant term that is not so yet": ("forall x in [2, inf): x >= 100*log(x)", ENCLOSE),
    "a closed end taken for open": ("forall x in [0, 1]: x*exp(x) > 0", ENCLOSE),
    "a sign taken from the fact itself": ("forall x in [0, 1], y in [0, 1]: x <= y", ENCLOSE),
    "one alternative of two": ("forall x in [1, 2]: x - x < 1 and x*x < x^2", ENCLOSE),
    "a sum of the sides taken for their difference": ("forall x in [-1, 1]: sin(x) >= sin(-x)", ENCLOSE),
    "a slack that is the sum of the sides": (
        "forall x in [1, 2]: x + 1 <= 0",
        {"rule": "enclose", "shows": "-x <= -1"},
    ),
    "a scaled sum of the sides": (
        "forall x in [1, 2]: x <= 1/2",
        {"rule": "scale", "shows": "x <= 1/2", "by": "2", "then": [ENCLOSE]},
    ),
    "a box that bounds nothing taken for empty": ("forall x in reals: x^2 > 1", ENCLOSE),
    "an open end taken from the wrong side": ("forall y in [0, 1), x in [y, 2]: exp(x) > 1", ENCLOSE),
}

# Each fails at x = 10 and the index 1. The bound on the entry holds where the facts do, and not at the least x.
ENTRY = "[x, x + 1][{}]"
MOVING_ENTRIES = [
    (f"forall x in [1, inf), i in 1..2 where {ENTRY} >= 10: exp(2*{ENTRY})/x >= exp(19)", "i", ENCLOSE),
    (
        f"forall x in [0, 10], v in (1..2)^1 where v[1] >= 1 and {ENTRY} >= 10 and 2*{ENTRY} - x < 15: 1 < 0",
        "v[1]",
        boxes(2),
    ),
]


@pytest.mark.parametrize(("statement", "proof"), ACCEPTED, ids=[statement for statement, _ in ACCEPTED])
def test_accepted(statement, proof):
    close(statement, proof)


@pytest.mark.parametrize("fault", REJECTED)
def test_rejected(fault):
    with pytest.raises(Rejected) as rejection:
        close(*REJECTED[fault])
    assert "needs a list" not in str(rejection.value), "the evidence should fail for its mathematics, not its shape"


@pytest.mark.parametrize("fault", [fault for fault in REJECTED if "pole" in fault and "monotone" in fault])
def test_a_pole_is_caught_by_the_smoothness_subgoal(fault):
    with pytest.raises(Rejected, match="rule enclose: no fact is shown to be false where [nx] in"):
        close(*REJECTED[fault])


@pytest.mark.parametrize(("statement", "index", "proof"), MOVING_ENTRIES, ids=["at an end", "at a centre"])
def test_a_bound_on_an_entry_of_a_list_does_not_follow_its_variable(statement, index, proof):
    with pytest.raises(Rejected, match="no fact is shown to be false"):
        Driver().close(main_goal(Claim(statement.replace("{}", index)).parsed), proof)


@pytest.mark.parametrize("rule", ["monotone", "substitute"])
def test_a_size_cannot_be_varied_under_its_vector(rule):
    steps = {
        "monotone": monotone("exp(n) >= e", "[1, inf)", TWO, variable="n"),
        "substitute": {"rule": "substitute", "term": "n", "as": "n + 0*n", "then": [ENCLOSE]},
    }
    with pytest.raises(Rejected, match="depends on"):
        Driver().close(main_goal(Claim("forall n in 1..inf, v in reals^n: exp(n) >= e").parsed), steps[rule])
