"""Whether a text is defined depends on nothing that its evaluation leaves unread."""

import pytest

import exactcheck
from exactcheck.derived import decide
from exactcheck.kernel import Claim, InputError, budget, substitute


def test_the_size_of_a_base_case_may_not_read_an_entry():
    f = "f(v, n) = [0 for i in 1..v[2] + 1] if n == 100 else ([7] if n <= 0 else f(v, n - 1))"
    with pytest.raises(InputError, match="size of a recursion's values"):
        exactcheck.prove("forall x in {0}^1: f(x, 1)[1] == 7", [f])


def test_an_empty_matrix_has_no_negative_width():
    assert exactcheck.prove("len(transpose([eye(-3)[1] for i in 1..0])) < 0").verdict == "refuted"


@pytest.mark.parametrize(
    "term",
    [
        "diff([[t, t], [1/(t + x[k]) for k in 1..1]][i][2], t, 1)",
        "diff(t + 0*sqrt(t/t - 1 + G - G), t, 1)".replace("G", "(1 if i == 1 else 1/(t + x[2]))"),
    ],
    ids=["an entry that is not picked", "a branch that is not taken"],
)
@pytest.mark.parametrize("x", ["[0]", "[1 - k for k in 1..1]"])
def test_a_derivative_is_defined_whatever_lies_beyond_a_vector(term, x):
    """Both vectors are [0]. The second one's formula gives -1 at the index 2, where t + x[2] would be 0."""
    statement = Claim(f"forall x in {{0}}^1, i in 1..1, t in 1..1: {term} == 1").parsed
    with budget():
        point, _ = statement.read_point({"x": x, "i": "1", "t": "1"}, {})
        assert decide(substitute(statement.body.holds, point)) is True


def test_the_index_of_a_sum_does_not_escape_into_the_definedness_of_a_derivative():
    total = "sum(1/(t + j) for j in 1..m)"
    text = f"forall t in 1..2, m in 0..2: diff(t + 0*sqrt(t/t - 1 + {total} - {total}), t, 1) == 1"
    assert Claim(text).parsed.body.defined.free <= {"t", "m"}
