"""Formulas beside the claims that a reader takes them for, written out by hand; and those that must be asked about."""

import pytest

from exactcheck import ExactcheckError, InputError
from exactcheck.derived.wording.spelling import text_of
from exactcheck.kernel import parse
from exactcheck.latex import Conventions, read_declarations, read_formula

SHARED = read_declarations(
    [
        "a, b, c, x, y, z, δ, ε, η, p in reals, n, m, k, d, T in 1..inf, η_t in (0, 1), r in [0, inf)",
        "u, v, w, w_star in reals^d, A, B in reals^(d, d), g in reals^(T, d)",
    ]
)
LET = ["f(t) = t^2", "h(i, t) = i*t"]


def body(latex, **conventions):
    """The claim, without the declarations that it shares."""
    statement = read_formula(latex, read_declarations([]), SHARED, LET, Conventions(**conventions)).statement
    tree = parse(statement, "statement")
    is_shared = tree.data == "forall" and all(b.children[0] in SHARED.variables for b in tree.children[0].children)
    return text_of(tree.children[-1]) if is_shared else statement


READ = {
    r"2ab + \frac12 c - \tfrac{a}{b c} \leqslant 0.": "2*a*b + 1/2*c - a/(b*c) <= 0",
    r"a - (b - c) = a \cdot -b \times 2": "a - (b - c) == a*(-b)*2",
    r"-x^2 \ne (-x)^{2n}y": "-x^2 != (-x)^(2*n)*y",
    r"x(1-x) \le f(x+1) + h_n(x)": "x*(1 - x) <= f(x + 1) + h(n, x)",
    r"\left(1-\frac1n\right)^n \leq e^{-1}": "(1 - 1/n)^n <= exp(-1)",
    r"2\exp\bigl(-2n\varepsilon^2\bigr) \le \exp\{-x\}": "2*exp(-2*n*ε^2) <= exp(-x)",
    r"2n! \ge \binom{n}{k} + {n \choose 2} + {a \over b}": "2*factorial(n) >= binomial(n, k) + binomial(n, 2) + a/b",
    r"ab/c \cdot x < 1{,}000": "a*b/c*x < 1000",
    r"\log^2 n \le n\log n \log\log m": "log(n)^2 <= n*log(n)*log(log(m))",
    r"\log n^2 < \log_2 n + \log_{10}(x)": "log(n^2) < log2(n) + log(x)/log(10)",
    r"\sin 2x = 2\sin x\cos x": "sin(2*x) == 2*sin(x)*cos(x)",
    r"\sqrt[3]{r} \le \sqrt[3]{x}": "r^(1/3) <= sign(x)*abs(x)^(1/3)",
    r"||x|-|y|| \le |x||y| - 2|z|": "abs(abs(x) - abs(y)) <= abs(x)*abs(y) - 2*abs(z)",
    r"\big| 2|x| - 1 \big| \le \left| x \right|": "abs(2*abs(x) - 1) <= abs(x)",
    r"|\log|x|| \le |y| \sum_j |v_j|": "abs(log(abs(x))) <= abs(y)*sum(abs(v[j]) for j in 1..d)",
    r"\lfloor n/2 \rfloor \le \lceil x \rceil + (x)_+": "floor(n/2) <= ceil(x) + relu(x)",
    r"\|u\|^2 + 2\|u\|\|v\| \ge ||w - w^*||_1": "norm(u)^2 + 2*norm(u)*norm(v) >= norm(w - w_star, 1)",
    r"u^\top A v + u^T u = \langle u, Av \rangle": "dot(u @ A, v) + dot(u, u) == dot(u, A @ v)",
    r"\operatorname{tr}(A^{\mathsf{T}} B) \le \|A\|_F": "trace(transpose(A) @ B) <= frobenius(A)",
    r"\bm{u}\bm{v}^\top = A^{-1} + I_d": "outer(u, v) == inv(A) + eye(d)",
    r"\eta_t u_1 \le \sum_{i,j=1}^d A_{ij}": "η_t*u[1] <= sum(A[i, j] for i in 1..d for j in 1..d)",
    r"\sum_{t=1}^T \|g_t\| + 1 \ge 0": "sum(norm(g[t]) for t in 1..T) + 1 >= 0",
    r"\sum_{1\le i<j\le d} u_i u_j = 0": "sum(u[i]*u[j] for i in 1..d - 1 for j in i + 1..d) == 0",
    r"\sum_{\substack{i=1\\ i\ne k}}^n i = \sum_{j\ge 0} 2^{-j}": (
        "sum(i for i in 1..n if i != k) == sum(2^(-j) for j in 0..inf)"
    ),
    r"\prod_{i=1}^d u_i \prod_{i=1}^d v_i = 1": "prod(u[i] for i in 1..d)*prod(v[i] for i in 1..d) == 1",
    r"\max\{a, b\}^2 \le \max_{i \in [d]} u_i": "max(a, b)^2 <= max(u[i] for i in 1..d)",
    r"|x| = \begin{cases} x & \text{if } x \ge 0, \\ -x & \text{otherwise}. \end{cases}": (
        "abs(x) == (x if x >= 0 else -x)"
    ),
    r"y = \begin{cases} 1 & x > 0 \\ 2 & x < 0 \end{cases}": "y == (1 if x > 0 else 2 if x < 0 else 1/0)",
    r"\mathbb{1}\{x>0\} \le \mathbf{1}_{x \ge 0}": "(1 if x > 0 else 0) <= (1 if x >= 0 else 0)",
    r"\int_0^r t \, dt \le \int_0^\infty \frac{\mathrm{d}t}{1+t^2}": (
        "integral(t for t in [0, r]) <= integral(1/(1 + t^2) for t in [0, inf))"
    ),
    r"\int_0^x 1 + t \, dt = y": (
        "(integral(1 + t for t in [0, x]) if 0 <= x else -integral(1 + t for t in [x, 0])) == y"
    ),
    r"\frac{\mathrm{d}}{\mathrm{d}x} x^2 = 2x": "diff(x^2, x, 1) == 2*x",
    r"\lim_{j \to \infty} (1+1/j)^j > \lim_{s \to 0^+} s": (
        "limit((1 + 1/j)^j for j in 1..inf to inf) > limit(s for s in (0, inf) to 0)"
    ),
    r"\mathbb{E}_{z \sim \mathcal{N}(0,1)}\left[ z^4 \right] = 3": "E(z^4 for z ~ normal(0, var=1)) == 3",
    r"\Pr_{s, q \sim \mathrm{Unif}[0, 1]}(s > q \mid q > p) < 1": (
        "Pr(s > q for s ~ uniform(0, 1) for q ~ uniform(0, 1) if q > p) < 1"
    ),
    r"\mathbb{E}_{s \sim \{\pm 1\}^d} \langle s, u \rangle^2 > 0": ("E(dot(s, u)^2 for s ~ uniform({-1, 1})^d) > 0"),
    r"\sup_{s \in [0,1]} s(1-s) \le [x]_+": "forall s in [0, 1]: s*(1 - s) <= relu(x)",
    r"x \le \inf_{s > 0} (s + 1/s)": "forall s in (0, inf): s + 1/s >= x",
    r"\exists s > 0 \text{ such that } s x \le 1": "exists s in (0, inf): s*x <= 1",
    r"x \in [0,1) \implies n \bmod 2 \le 1": "0 <= x < 1 implies n%2 <= 1",
    r"e^s \ge 1+s, \quad \text{for all } s > 0": "forall s in (0, inf): exp(s) >= 1 + s",
    r"\forall s>0, \exists q \in (0, 1): q < s": "forall s in (0, inf): exists q in (0, 1): q < s",
    r"a &\le b && \text{if } a > 0": "forall a in reals, b in reals where a > 0: a <= b",
    r"a &\overset{(i)}{\le} b && \text{(Jensen)} \\ &\quad + c \label{l} \\[2pt] &= x \quad \text{by \eqref{l}}": (
        "a <= b + c == x"
    ),
    r"\begin{align} a &\le 2\left( b \right. \nonumber \\ & \left. - c \right) \end{align}": "a <= 2*(b - c)",
    r"a &\le b && \text{if } a > 0 \\ &\le c": "((a > 0) implies (a <= b)) and b <= c",
    r"a &= b & c &= x \\ -y &< z": "a == b and c == x and -y < z",
    r"\newcommand{\sq}[1]{#1^2} $\sq{x} \ge 0$": "x^2 >= 0",
}


@pytest.mark.parametrize("latex", READ)
def test_a_formula_is_read_as_it_is_meant(latex):
    assert body(latex) == READ[latex]


ASKED = {
    r"1/2n < 1": r"`\frac{1}{2 n}` or `\frac{1}{2} n`",
    r"a/b/c < 1": "two ways",
    r"2^10 < 1": "^{10}",
    r"e^-x < 1": "^{-x}",
    r"x^(n+1) < 1": "braces",
    r"u_12 < 1": "_{12}",
    r"A_{12} < 1": "1,2",
    r"1+2+\dots+n = 1": "dots",
    r"\foo x < 1": r"`\foo` is not read",
    r"q(x+1) < 1": "a call or a product",
    r"a(x) < 1": "a call or a product",
    r"\log 2n < 1": r"`\log(2n)` or `\log(2) n`",
    r"\log 1/\delta < 1": r"\log(1/\delta)",
    r"\log(n)^2 < 1": r"(\log(n))^2",
    r"\log n \le \ln n": "base",
    r"\sin^{-1}(x) < 1": "inverse",
    r"|a|b|c| < 1": "bars pair in two ways",
    r"|2|x| - 1| < 1": "bars pair in two ways",
    r"|2|-x|-1| < 1": "bars pair in two ways",
    r"\prod_{i=1}^d u_i x \le 1": "two ways",
    r"\sum_{k=1}^n k + k \le 1": "after its operator ends",
    r"\sum_{t=1}^T \eta_t \le 1": "varies with t",
    r"\sum_{i \le n} i \le 1": "starts and ends",
    r"\max_{0 \le l \le 2} l = 2": "integer",
    r"x \le y \quad \text{by (3)} + z": "words",
    r"x \le y \quad \text{is false}": "words",
    r"x \le y \quad \text{($n$ even)}": "words",
    r"[x] \le x": "a part of a number",
    r"{a+b}^2 \le 1": "(a+b)^2",
    r"2{a+b} \le 1": "(a+b)",
    r"c - \underbrace{a+b}_{y} \le 1": "(a+b)",
    r"2\frac12 = 1": r"2 + \frac12",
    r"1e-3 = x": "10^{-3}",
    r"x \le 1,000": "1000",
    r"n!! = x": "double factorial",
    r"\frac{d}{dx} x^2 = 2x": "derivative",
    r"\epsilon \le \varepsilon": "one shape",
    r"\mathbf{x} \le x": "bold and plain",
    r"\|A\| \le 1": "_F",
    r"\|u\|_* \le 1": "norms",
    r"u v \le 1": "no one meaning",
    r"A_1 = u": "row or a column",
    r"x^2 \le 1, x \ge 0": "before a condition",
    r"x \le 1 \qquad y + z \le 2": "before a condition",
    r"x \le 1 \text{ for } x > 0 \text{ and } y + z \le 2 y": "a claim of its own",
    r"x \le y \quad \text{with high probability}": "words",
    r"x \overset{d}{=} y": "no relation",
    r"x \approx y": "no relation",
    r"x := y": "definition",
    r"x \pm 1 < y": "two formulas",
    r"\forall s \in \mathbb{N}: s > 0": r"\ge 0",
    r"\forall j \ge 1: j^2 \ge j": "integer",
    r"a = b \\ -c = x": "go on with the one above",
    r"a &= b \\ & c": "two ways",
    r"n % 2 = 0": "comment",
    "\frac12 < 1": "control character",
    r"\mathbb{E}[x] \le 1": "law",
    r"x \lesssim y": "what it may depend on",
    r"(x < 1": "never closed",
    r"x + y": "states nothing",
    r"q + \hat{x}_t < 1": "`q`, `x_hat_t`",
    r"\def\a{\a} \a < 1": "limit of 200",
}


@pytest.mark.parametrize("latex", ASKED)
def test_a_doubt_is_asked_about(latex):
    with pytest.raises(ExactcheckError) as refusal:
        body(latex)
    assert ASKED[latex] in str(refusal.value)


def test_a_refusal_marks_its_place():
    with pytest.raises(InputError) as refusal:
        body(r"x \le y + 1/2n - z")
    assert str(refusal.value).split("\n")[1:] == [r"  x \le y + 1/2n - z", "            ^^^^"]


@pytest.mark.parametrize(
    ("latex", "constant", "claim"),
    [
        (r"n \lesssim k n", "C", "exists C in (0, inf): forall n in 1..inf, k in 1..inf: n <= C*k*n"),
        (r"k n = O(n)", "C(k)", "exists C in (0, inf): forall n in 1..inf: abs(k*n) <= C*n"),
        (r"n = n^2 + O(1)", "K", "exists K in (0, inf): forall n in 1..inf: abs(n - n^2) <= K"),
        (r"n^2 = \Omega(n)", "C", "exists C in (0, inf): forall n in 1..inf: C*n^2 >= n"),
    ],
)
def test_a_hidden_constant_comes_after_what_it_may_depend_on(latex, constant, claim):
    assert body(latex, constant=constant) == claim


def test_a_stated_base_is_that_of_a_bare_log_alone():
    assert body(r"\log n \ge \ln n", log_base="2") == "log2(n) >= log(n)"


def test_a_shared_condition_goes_with_its_variables():
    shared = read_declarations(["k in 1..n", "n, m in 1..inf, x in reals where k < m"])
    read = [read_formula(latex, read_declarations([]), shared).statement for latex in ("k > 0", "x > 0")]
    assert read == ["forall n in 1..inf, k in 1..n, m in 1..inf where k < m: k > 0", "forall x in reals: x > 0"]
