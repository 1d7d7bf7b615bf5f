"""Whether a text is defined depends on nothing that its evaluation leaves unread."""

import pytest

import exactcheck
from exactcheck.kernel import InputError


def test_the_size_of_a_base_case_may_not_read_an_entry():
    f = "f(v, n) = [0 for i in 1..v[2] + 1] if n == 100 else ([7] if n <= 0 else f(v, n - 1))"
    with pytest.raises(InputError, match="size of a recursion's values"):
        exactcheck.prove("forall x in {0}^1: f(x, 1)[1] == 7", [f])


def test_an_empty_matrix_has_no_negative_width():
    assert exactcheck.prove("len(transpose([eye(-3)[1] for i in 1..0])) < 0").verdict == "refuted"
