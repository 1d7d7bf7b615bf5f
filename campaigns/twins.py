"""True claims that between them need every rule, each with false twins that differ from it as little as possible.

Each twin fails at an end, at a tie or just past one.
"""

from typing import NamedTuple

from exactcheck.search import Hints


class Twins(NamedTuple):
    true: str
    false: tuple[str, ...]
    hints: Hints


def _twins(template: str, *choices: str, lemmas: tuple[str, ...] = (), outline: str = "") -> Twins:
    """The template with each choice in place of its @. The first choice is the true one."""
    true, *false = (template.replace("@", choice) for choice in choices)
    return Twins(true, tuple(false), Hints(lemmas, outline=outline))


DEFINITIONS = ["doubled(n) = 1 if n == 0 else 2*doubled(n - 1)"]  # any twin may use them

TWINS = [
    _twins("forall n in 1..inf, p in [0, 1]: E(sum(x) for x ~ bernoulli(p)^n) == n*p@", "", "^2"),
    _twins(
        "forall n in 1..inf, p in [0, 1]: Pr(any(x[i] == x[1] + 1 for i in 1..n) for x ~ bernoulli(p)^n) <= @",
        "1",
        "1/2",
    ),
    _twins("forall n in 0..inf: doubled(n) @ 2^n", "==", "<"),
    _twins("sqrt(2)*sqrt(3) @ sqrt(6)", "<=", "<", "!="),
    _twins("forall x in [0, @]: x^2 <= x", "1", "1.01", outline="have 0 <= x*x <= x*1"),
    _twins("forall n in 1..inf: He(n + 1, 0) == -@*He(n - 1, 0)", "n", "1", outline="use next He at x = n, y = 0"),
    _twins("exp(pi) - pi < @", "20", "19.999"),  # 19.99909...
    _twins("forall n in 1..12: n^2 @ 144", "<=", "<"),
    _twins("forall n in 1..9 where n != @: 1/(n - 2)^2 > 0", "2", "3"),
    _twins("forall x in {0,1}^4, S in hyperedges(4, 2): x[S[1]] + x[S[@]] <= sum(x)", "2", "1"),
    _twins("forall n in 1..4, x in {-1,1}^n: abs(sum(x)) @ n", "<=", "<", "=="),
    _twins("forall m in 2..6, i in 1..m: abs(node(m, i)) < @*sqrt(m)", "2", "1"),
    _twins("moment(gauss_hermite(3), 6) == @", "9", "15"),
    # Real inequalities
    _twins("forall x in reals: exp(x) @ 1 + x", ">=", ">"),
    _twins("forall x in @0, 1): exp(-x) < 1 - x/2", "(", "["),
    _twins("forall x in [0, @]: log(1 - x) >= -x - x^2", "0.68", "0.69", "1"),
    _twins("forall x in [0, inf): (1 + x)*log(1 + x) - x >= x^2/(2 + @*x)", "2/3", "3/5"),
    _twins("forall x in (0, inf): log(x) <= x/@", "e", "2.72"),
    _twins("forall x in reals: cos(x) >= 1 - x^2/@", "2", "2.01"),
    _twins("forall t in (0, inf): 1 - Phi(t) <= @*phi(t)/t", "1", "0.99"),
    _twins("forall n in 2..inf: (1 - 1/n)^n < @", "1/e", "0.3678"),
    _twins("forall n in 3..inf: (1 - 1/n)^n >= @", "8/27", "0.3"),
    _twins("forall n in @..inf: exp(n)/(2*n - 5) >= 0", "3", "1"),
    _twins("forall x in [0, 1], y in [0, 1]: exp(x*y) <= 1.01 + @*x*y", "2", "1.7"),
    _twins("forall n in 1..inf, k in 1..n: (1 + k/n)^n <= exp(@*k)", "1", "0.99"),
    _twins("forall x in reals: cos(2*x) == 1 - @*sin(x)^2", "2", "1"),
    _twins("forall x in [0, 1]: exp(x) - 1 - x - x^2/2 - x^3/6 - x^4/24 - x^5/100 >= -@", "0.00015", "0.00014"),
    _twins("eventually n: n^@ >= 100*log(n)", "1", "0"),
    _twins("eventually n: factorial(n) @ 10^n", ">=", "<="),
    _twins("eventually n: 1 - 4.7/sqrt(n) >= @", "0.999", "1"),
    # Series and limits
    _twins("sum(1/i^2 for i in 1..inf) <= @", "1.645", "1.6449"),
    _twins("forall r in (-1, 1@: sum(r^i for i in 0..inf) >= 1/2", ")", "]"),
    _twins("forall x in (-1, 1): sum(x^(2*k + 1)/(2*k + 1) for k in @..inf) == (log(1 + x) - log(1 - x))/2", "0", "1"),
    _twins("limit(@*log(t) for t in (0, 1] to 0) == 0", "t", "1"),
    _twins("limit(sum(i for i in 1..n)/n^2 for n in 1..inf to inf) == @", "1/2", "1"),
    # Integrals
    _twins("forall a in @0, inf): integral(t*exp(-a*t) for t in [0, inf)) >= 0", "(", "["),
    _twins("E(relu(z) for z ~ normal(0, var=1)) @ 1/sqrt(2*pi)", "==", "<"),
    _twins("integrable(1/(t^@ + log(t)) for t in [1, inf))", "2", "1"),
    _twins("integral(exp(-t^4) for t in [0, inf)) < @", "0.9065", "0.9064"),  # 0.906402...
    _twins("@integrable(sin(t)/t for t in [1, inf))", "not ", ""),
    # Nested quantifiers
    _twins("exists x in [0, @]: x^3 - x == 1", "1.33", "1.32"),
    _twins("forall x in reals: exists y in reals: forall z in [0, 1]: y + z > @", "x", "y"),
    _twins("forall c in @0, inf): eventually n: log(n)^2 <= n^c", "(", "["),
    # Piecewise-linear and polynomial claims
    _twins("forall a in reals, b in reals: relu(a + b) @ relu(a) + relu(b)", "<=", "<", "=="),
    _twins("forall n in 1..inf, t in reals: n*(relu(t) - relu(t - @/n)) <= 1", "1", "2"),
    _twins("forall x in reals, y in reals: @*x*y <= x^2 + y^2", "2", "2.01"),
    _twins("forall n in @: (2*n - 5)^2 >= 1", "0..inf", "[0, inf)"),
    _twins("forall n in 0..inf: n^2 % @ <= 1", "4", "5"),
    _twins("forall x in reals: floor(x) + floor(x + @) == floor(2*x)", "1/2", "1/3"),
    _twins(
        "forall x in reals^2: abs(sin(x[1])) + abs(sin(x[2])) <= @*(abs(x[1]) + abs(x[2]))",
        "1",
        "0.9",
        lemmas=("forall t in reals: abs(sin(t)) <= abs(t)",),
    ),
    # Vectors and matrices
    _twins("forall d in 1..inf, u in reals^d, v in reals^d: norm(u + v) @ norm(u) + norm(v)", "<=", "<"),
    _twins("forall d in 1..inf, v in reals^d: det(eye(d) + outer(v, v)) == 1 + norm(v)^@", "2", "1"),
    # Every size
    _twins("forall n in 1..inf, x in reals^n: exp(sum(x)) == prod(exp(@*x[i]) for i in 1..n)", "1", "2"),
    _twins("forall n in 1..inf, x in {0,1}^n, i in 1..n: x[i] @ sum(x)", "<=", "<"),
    _twins(
        "forall n in 1..inf, z in {0,1}^n: sum(z) == n if all(z[l] == 1 for l in 1..n) else sum(z) <= n - @", "1", "2"
    ),
    _twins("forall n in @..inf: sum(i for i in 1..n) == n*(n + 1)/2", "0", "-2"),
    _twins("forall n in 1..inf, x in reals^n: sum(2*x[i] + 1 for i in 1..n) == 2*sum(x) + @", "n", "1"),
    _twins(
        "forall n in 1..inf, k in 1..n, x in {0,1}^n, S in hyperedges(n, k): "
        "any(all(b[j] == x[S[j]]@ for j in 1..k) for b in {0,1}^k)",
        "",
        " + 1",
    ),
    _twins("forall n in 1..inf, x in [@, 1]^n: max(x) <= sum(x)", "0", "-1"),
    _twins("forall n in 1..inf, x in reals^n: sum(x[i] for i in 1..n) == sum(x[n + 1 - i] for i in @..n)", "1", "2"),
    _twins(
        "forall n in 2..inf, x in reals^n, k in 1..n: sum(x) == sum(x[i] for i in 1..k) + sum(x[i] for i in @..n)",
        "k + 1",
        "k",
    ),
    _twins(
        "forall n in 1..inf, z in reals^(n, n): "
        "sum(z[i, j] for i in 1..n for j in 1..n) == sum(z[i, j] for j in 1..n for i in 1..@)",
        "n",
        "j",
    ),
    _twins(
        "forall n in 0..inf: "
        "sum(sin(i*j^2) for i in 0..n for j in 0..n) == sum(sin(i*j^2) for j in 0..n for i in 0..@)",
        "n",
        "j",
    ),
]
