"""Vectors and matrices as users meet them: values, messages, their own names, and typesetting."""

import json
from itertools import product

import mpmath
import pytest

from exactcheck import InputError, prove, value
from exactcheck.kernel import Rejected, verify
from exactcheck.report import typeset


@pytest.mark.parametrize(
    "term, cause",
    [
        ("[1, 2] + [1, 2, 3]", "the sizes 2 and 3 do not fit"),
        ("[[1, 2], [3, 4]] @ [1, 2, 3]", "the sizes 2 by 2 and 3 do not fit"),
        ("dot([1], [0 for i in 1..0])", "the sizes 1 and 0 do not fit"),
        ("inv([[1, 2], [2, 4]])", "the matrix has no inverse"),
        ("det([[1, 2, 3], [4, 5, 6]])", "the matrix is 2 by 3, and not square"),
        ("det([[1, 2], [3]])", "the rows of the matrix differ in length"),
        ("opnorm([[1], [2, 3]])", "the rows of the matrix differ in length"),
    ],
)
def test_an_undefined_operation_is_told_with_its_cause(term, cause):
    with pytest.raises(InputError, match=cause):
        value(term)
    result = prove(f"{term} == {term}")
    assert result.verdict == "refuted" and str(result).startswith("undefined") and cause in str(result)


@pytest.mark.parametrize(
    "claim",
    [
        "forall d in 0..inf: opnorm(eye(d)) == 1",
        "forall d in 0..inf, A in reals^(d, d): det(0*A) == 0",
        "forall d in 0..inf, x in reals^d: max(x) <= norm(x)",
    ],
)
def test_a_size_of_0_counts(claim):
    assert prove(claim).counterexample["d"] == 0


def test_the_value_of_an_array_is_a_list():
    assert value("inv([[1, 2], [3, 4]])").text == "[[-2, 1], [3/2, -1/2]]"
    found = value("tanh([0, 1])", digits=6)
    assert (found.text, found.exact) == ("[0, 0.761594]", False)
    with pytest.raises(InputError, match="more than 10,000 entries"):
        value("eye(100000)")


@pytest.mark.parametrize("name", ["tanh", "sign", "dot", "norm", "len", "det", "inv", "opnorm", "eye", "exists"])
def test_a_name_of_ones_own_keeps_its_meaning(name):
    assert prove(f"forall t in reals: {name}(t) == t + 1", let=f"{name}(t) = t + 1").verdict == "proved"
    assert prove(f"forall {name} in [0, 1]: {name}^2 <= {name}").verdict == "proved"


def test_ones_own_norm_is_not_taken_for_the_euclidean():
    claim = "forall d in 1..inf, x in reals^d: norm(x)^2 == dot(x, x)"
    assert prove(claim, let="norm(x) = sum(abs(x))").verdict == "refuted"


@pytest.mark.parametrize(
    "text, advice", [("tr([[1]])", "`trace`"), ("tahn(1)", "`tanh`|`tan`"), ("‖[1]‖", "write norm")]
)
def test_advice_knows_the_names(text, advice):
    with pytest.raises(InputError, match=advice):
        value(text)


def test_signs_are_set_only_for_names_that_are_known_to_be_built_in():
    def signs(defined):
        return typeset("norm(transpose(A) @ x, 1) + dot(x, y)", defined=defined).replace(" ", "").replace(r"\,", "")

    assert signs(frozenset()) == r"\|{A}^{\top}\cdotx\|_{1}+\langlex,y\rangle"
    assert signs(frozenset({"norm"})) == r"\mathrm{norm}({A}^{\top}\cdotx,1)+\langlex,y\rangle"
    assert signs(None) == r"\mathrm{norm}(\mathrm{transpose}(A)\cdotx,1)+\mathrm{dot}(x,y)"


def test_a_proof_for_positive_sizes_is_rejected_at_a_size_of_0():
    data = json.loads(prove("forall d in 1..inf, x in reals^d: max(x) <= norm(x)").certificate.text())
    with pytest.raises(Rejected, match="rule "):
        verify(json.dumps({**data, "statement": data["statement"].replace("1..inf", "0..inf")}))


@pytest.mark.parametrize("sign", [1, -1])
def test_the_norm_of_a_matrix_whose_singular_values_crowd(sign):
    """Hilbert's matrix has eigenvalues down to 1e-29, so those of 2I ± H crowd at the bottom or at the top."""
    found = value(f"opnorm([[{sign}/(i + j) + (2 if i == j else 0) for j in 1..20] for i in 1..20])", digits=40)
    with mpmath.workdps(80):
        matrix = mpmath.matrix(20)
        for i, j in product(range(20), repeat=2):
            matrix[i, j] = mpmath.mpf(sign) / (i + j + 2) + 2 * (i == j)
        assert abs(max(mpmath.svd_r(matrix, compute_uv=False)) - mpmath.mpf(found.text)) < 1e-39


def test_a_rational_singular_value_counts_only_if_it_is_the_largest():
    assert value("opnorm([[3, 0, 0], [0, 1, 1], [0, 0, 1]])").text == "3"
    assert value("opnorm([[1, 0, 0], [0, 1, 1], [0, 0, 1]])", digits=10).text == "1.618033989"
