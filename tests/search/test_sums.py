"""Textbook results at every size. Each is true with its first choice for @, false with the second."""

import pytest
from support import verdict

N = "forall n in 1..inf, "
LAWS = N + "p in (0, 1]^n, q in (0, 1]^n where sum(p) == 1 and sum(q) == 1: "
TWINS = {
    "gibbs": (LAWS + "sum(p[i]*log(p[i]/q[i]) for i in 1..n) @ 0", ">=", ">"),
    "cancelling": (LAWS + "sum(q[i]*(exp(n) + p[i]/q[i]) for i in 1..n) == exp(n) + @", "1", "n"),
    "jensen": (N + "x in [@, inf)^n: (sum(x)/n)^3 <= sum(x[i]^3 for i in 1..n)/n", "0", "-1"),
    "power mean": (N + "x in [0, inf)^n, p in @: (sum(x)/n)^p <= sum(x[i]^p for i in 1..n)/n", "[1, inf)", "(0, 1)"),
    "contraction": (
        N + "h in (0, 1), d in (0, 1), x in [0, 1]^(n + 1) where n >= log(1/d)/h"
        " and all(x[i + 1] <= (1 - h)*x[i] + h*d for i in 1..n): x[n + 1] <= @*d",
        "2",
        "1",
    ),
    "log-sum-exp": (N + "x in reals^n: log(sum(exp(x))) <= max(x) + @*log(n)", "1", "1/2"),
    "cauchy-schwarz": (
        N + "x in reals^n, y in (0, inf)^n: sum(x)^2/sum(y) @ sum(x[i]^2/y[i] for i in 1..n)",
        "<=",
        ">=",
    ),
    "hölder": (N + "x in [0, inf)^n: sum(x[i]^(1/3) for i in 1..n) <= sum(x)^(1/3)*n^(@/3)", "2", "1"),
    "am-gm": (N + "x in (0, inf)^n where prod(x) == 1: sum(x) @ n", ">=", ">"),
    "product": (N + "p in [0, 1]^n: prod(1 - p[i] for i in 1..n) <= exp(-@*sum(p))", "1", "2"),
    "first factors": ("forall n in 1..inf: prod(1 + 1/3^k for k in 1..n) < @", "1.6", "1.5"),
    "first factors below": ("forall n in 1..inf: prod(1 - 1/2^k for k in 1..n) > @", "1/4", "0.3"),
    "gosper": ("forall n in 1..inf: sum(1/(i*(i + 2)) for i in 1..n) < @", "3/4", "2/3"),
    "binomial mean": (N + "p in [0, 1]: sum(k*binomial(n, k)*p^k*(1 - p)^(n - k) for k in 0..n) == @*p", "n", "1"),
    "beyond the row": ("forall n in @..inf: sum(binomial(2, k)*k^2 for k in 0..n) == 6", "2", "1"),
    "sauer": ("forall d in 1..inf, n in d..inf: sum(binomial(n, i) for i in 0..d) <= (@*n/d)^d", "e", "1"),
    "integral test": ("forall n in 1..inf: sum(1/i^2 for i in 1..n) <= @", "7/4", "3/2"),
    "ratio test": ("forall n in 1..inf: sum(1/factorial(i) for i in 0..n) <= @", "3", "2.7"),
    "discounted": (N + "g in (0, 1), r in [0, @]^n: sum(g^(i - 1)*r[i] for i in 1..n) <= 1/(1 - g)", "1", "2"),
    "partial sums": (
        N + "a in (0, inf)^n: sum(a[t]/sqrt(sum(a[s] for s in 1..t)) for t in 1..n) <= @*sqrt(sum(a))",
        "2",
        "1",
    ),
    "recurrence": (
        N + "x in reals^n where x[1] == 1 and all(x[i] == 3*x[i - 1] - @ for i in 2..n): x[n] >= 0",
        "1",
        "3",
    ),
    "potential": (
        N + "x in [0, inf)^(n + 1), g in reals^n where all(x[t + 1] <= x[t] - g[t] + 1 for t in 1..n):"
        " sum(g) <= x[1] + @",
        "n",
        "1",
    ),
    "gradient descent": (
        N + "h in (0, inf), x in reals^(n + 1), g in reals^n where all(x[t + 1] == x[t] - h*g[t] for t in 1..n):"
        " sum(g[t]*x[t] for t in 1..n) <= x[1]^2/(2*h) + h/@*sum(g[t]^2 for t in 1..n)",
        "2",
        "3",
    ),
    "mirrored": ("forall m in 1..inf, x in reals: floor(2^m*abs(x))^2/3^m == floor(2^m*abs(@ - x))^2/3^m", "0", "1"),
}


@pytest.mark.parametrize("name", TWINS)
def test_twins(name):
    template, true, false = TWINS[name]
    assert [verdict(template.replace("@", each)) for each in (true, false)] == ["proved", "refuted"]
