"""fix, exhibit, root and large. Each rejected proof is of a false claim, and differs little from an accepted one."""

import pytest
from support import close, replay

from exactcheck.derived import Witnesses
from exactcheck.kernel import Rejected

COMBINE, EVALUATE, ENCLOSE = ({"rule": rule} for rule in ("combine", "evaluate", "enclose"))


def fix(name, *then):
    return {"rule": "fix", "name": name, "then": list(then)}


def exhibit(name, value, *then):
    return {"rule": "exhibit", "name": name, "value": value, "then": list(then)}


def root(function, span, *then):
    return {"rule": "root", "name": "x", "of": function, "in": span, "then": list(then)}


def large(inequality, then):
    return {"rule": "large", "name": "t", "holds": [inequality], "then": [then]}


def test_a_witness_may_use_an_earlier_variable_and_no_later_one():
    close("forall x in reals: exists y in reals: y > x", exhibit("y", "x + 1", COMBINE))
    with pytest.raises(Rejected, match="unknown name `x`"):
        close("exists y in reals: forall x in reals: y > x", exhibit("y", "x + 1", fix("x", COMBINE)))


def test_quantifiers_cannot_be_taken_in_the_other_order():
    proof = fix("x", exhibit("y", "x + 1", COMBINE))
    close("(forall x in reals: exists y in reals: y > x)", proof)
    with pytest.raises(Rejected, match="does not end in any"):
        close("exists y in reals: forall x in reals: y > x", proof)


def test_a_fixed_variable_is_new():
    with pytest.raises(Rejected, match="rule fix"):
        close("forall x in reals: forall y in reals: x == y", fix("x", COMBINE))


@pytest.mark.parametrize("domain", ["(1, 1)", "2..1", "[0, 1)"])
def test_a_witness_must_lie_in_its_domain(domain):
    close("exists x in [0, 1]: x >= 1", exhibit("x", "1", EVALUATE))
    with pytest.raises(Rejected, match="needs a list of 2"):
        close(f"exists x in {domain}: x >= 1", exhibit("x", "1", EVALUATE))
    with pytest.raises(Rejected, match="closed facts are true"):
        close(f"exists x in {domain}: x >= 1", exhibit("x", "1", EVALUATE, EVALUATE))


def test_no_vector_is_a_witness_at_another_size():
    with pytest.raises(Rejected):
        close("exists v in reals^(-1): len(v) < 1", {**exhibit("v", "[0]"), "then": [COMBINE, COMBINE]})


def test_an_integer_witness_is_whole():
    close("exists n in 0..inf: 2*n == 2", exhibit("n", "1", EVALUATE))
    with pytest.raises(Rejected, match="wrong sort"):
        close("exists n in 0..inf: 2*n == 1", exhibit("n", "1/2", EVALUATE))


def test_a_witness_must_be_defined():
    with pytest.raises(Rejected):
        close("exists x in reals: x == 0", exhibit("x", "1/0", EVALUATE, EVALUATE))


def test_a_root_needs_a_change_of_sign():
    found = exhibit("x", "x", COMBINE)
    close("exists x in reals: x^3 - x - 1 == 0", root("x^3 - x - 1", "[1, 2]", found))
    with pytest.raises(Rejected, match="closed facts are true"):
        close("exists x in reals: x^2 + 1 == 0", root("x^2 + 1", "[1, 2]", EVALUATE, found))
    with pytest.raises(Rejected, match="closed facts are true"):
        close("exists x in reals: x^3 - x - 1 == 0", root("-(x^3 - x - 1)", "[2, 1]", EVALUATE, found))


def test_a_root_needs_continuity():
    found = exhibit("x", "x", COMBINE)
    with pytest.raises(Rejected, match="jump"):
        close("exists x in reals: floor(x) - 1/2 == 0", root("floor(x) - 1/2", "[0, 1]", found))
    with pytest.raises(Rejected, match="rule enclose"):
        close("exists x in reals: 1/x == 0", root("1/x", "[-1, 1]", ENCLOSE, found))


@pytest.mark.parametrize(
    ("domain", "inequality", "is_true"),
    [
        ("(0, inf)", "log(t) < t^c", True),
        ("[0, inf)", "log(t) < t^c", False),
        ("(0, inf)", "1/t < c", True),
        ("[0, inf)", "1/t < c", False),
        ("(1, inf)", "t + 1 < c*t", True),
        ("[1, inf)", "t + 1 < c*t", False),
        ("1..inf", "exp(-c)/2 < (1 - c/t)^t", True),
        ("1..inf", "2*exp(-c) < (1 - c/t)^t", False),
        ("(0, inf)", "t^2 - c*t < 0", False),
        ("(0, inf)", "-t < -c*t^2", False),
        ("(0, inf)", "c*exp(t) < t^c", False),
    ],
)
def test_what_holds_for_large_values(domain, inequality, is_true):
    statement = f"forall c in {domain}: exists t in 1..inf: {inequality}"
    proof = large(inequality, exhibit("t", "t", {"rule": "cases", "on": inequality, "each": ENCLOSE}))
    if is_true:
        close(statement, proof)
    else:
        with pytest.raises(Rejected, match="laws of limits do not show"):
            close(statement, proof)


def test_a_witness_under_another_name_is_not_shown():
    statement = "exists x in reals, y in reals: x < y"
    right = replay(statement, exhibit("x", "0", exhibit("y", "1", EVALUATE)))
    swapped = replay(statement, exhibit("y", "0", exhibit("x", "1", EVALUATE)))
    assert Witnesses(right).fields() == [{"name": "x", "value": "0"}, {"name": "y", "value": "1"}]
    assert Witnesses(swapped).fields() == []
