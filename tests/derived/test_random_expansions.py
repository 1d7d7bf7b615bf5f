"""Whenever a rule accepts a random step, the kernel accepts the step's expansion."""

from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from random_terms import SHAPES, Texts, random_text
from support import subgoals

from campaigns.expressions import Writer
from exactcheck.derived import rules
from exactcheck.derived.goal import main_goal
from exactcheck.kernel import Claim, LimitExceeded, Rejected, read_term

SMOOTH = [shape for shape in SHAPES if not shape.startswith(("abs", "floor", "factorial", "max", "min"))]
SPANS = ["[0, inf)", "(0, inf)", "(-inf, -1]", "[1, inf)", "[0, 1]", "(0, 1)", "[1/2, 3]", "(-inf, inf)", "(-2, 0)"]
RANGES = ["0..inf", "1..inf", "-inf..inf", "-2..3", "2..9"]


class Steps:
    """A method for each rule. It gives the facts of a goal, and a step that has a fair chance there."""

    definitions, body = (), "0 == 1"

    def __init__(self, rng):
        self.rng, self.pick, self.span = rng, rng.choice, rng.choice(SPANS)
        self.binders = f"n in {self.pick(RANGES)}, x in {self.span}, y in {self.pick(SPANS)}, v in {{-1, 2}}^3"

    def real(self, shapes=SHAPES):
        return random_text(self.rng, self.rng.randint(1, 4), shapes)

    def term(self, indices=""):
        if self.rng.random() < 0.5:
            return Texts(self.rng).number(["n", "x", "v", *indices], self.rng.randint(0, 2))[0]
        return Writer(self.rng, 0, ("n", "x", *indices), ("v",)).term(self.rng.randint(0, 2)).text

    def formula(self, indices=""):
        if self.rng.random() < 0.5:
            return Texts(self.rng).formula(["n", "x", "v", *indices], self.rng.randint(0, 2))[0]
        return Writer(self.rng, 0, ("n", "x", *indices), ("v",)).formula(self.rng.randint(0, 1)).text

    def over(self):
        return (
            f"for i in {self.pick(['1', '0', 'n', 'x', '-n'])}..{self.pick(['n', '3', '1', '0', 'x + 1', '2*n - 1'])}"
        )

    def inner(self):
        return f"for j in {self.pick(['1..n', '1..3', '2..1', '{x, n}', '{1, 4}', '{1/2, x, 3}', 'x..n', 'i..3'])}"

    def total(self):
        return f"{self.pick(['sum', 'prod'])}({self.term('ii')} {self.over()})"

    def shown(self, left, right):
        shows = f"{left} {self.pick(['<', '<=', '>', '>='])} {right}"
        return [f"not {shows}"], {"shows": shows}

    def quantified(self, word):
        """The fact, perhaps as the last of some alternatives, where definedness would put it."""
        domain = self.pick([*SPANS, *RANGES, "1..n", "[x, y]", "{1/2, x}"])
        return f"{self.pick(['', f'{self.formula()} or '])}{word}({self.formula('ii')} for i in {domain})"

    def drawn(self):
        """A body in w, and its law."""
        law = self.pick(["normal(0, var=1)", "normal(x, var=y)", "bernoulli(1/3)", "bernoulli(x)", "uniform(0, 1)"])
        parts = ["w", "w^2", "exp(x*w)", "relu(w - n)", "sin(w)", "1/w", "y", "(w if x > 0 else 1)"]
        if self.rng.random() < 0.4:
            law, parts = f"{law}^{self.pick('n2')}", ["w[1]", "w[2]^2", "sum(w)", "exp(x*sum(w))", "w[n]", "y"]
        return self.pick(["{}", "{} + {}", "{}*{}", "x*{} - {}"]).format(*self.rng.choices(parts, k=2)), law

    def angles(self):
        a, b = (f"({self.pick([self.real, self.term, lambda: 'x', lambda: '2*y'])()})" for _ in range(2))
        sides = [
            (f"sin({a} + {b})", f"sin({a})*cos({b}) + cos({a})*sin({b})"),
            (f"cos(2*{a})", f"1 - 2*sin({a})^2"),
            (f"sin(2*{a})/(2 + cos({b}))", f"2*sin({a})*cos({a})/(2 + cos({b}))"),
            (f"cos({a} - {b})", f"cos({a})*cos({b}) - sin({a})*sin({b})"),
        ]
        return [self.pick([" != ", " < "]).join(self.pick(sides))], {}

    def integral(self, bodies, spans=("(0, 1)", "(1, inf)", "(-inf, -1)", "(0, inf)", "(0, x)", "(x, y)", "reals")):
        """A fact about an integral and its convergence, and the fields that name it."""
        inside = f"{self.pick(bodies)} for t in {self.pick(spans)}"
        fact = f"not integrable({inside}) or integral({inside}) < {self.term()}"
        return [fact], {"of": f"{self.pick(['integral', 'integrable'])}({inside})", "name": "t"}

    def antiderivative(self):
        facts, step = self.integral(["t", "exp(-t)", self.real()])
        function = self.pick(["t^2/2", "-exp(-t)", "atan(t)", "x*Phi(t)", "log(t)", "1/t", "sin(t)/(1 + t^2)", "y"])
        return facts, {**step, "is": function, **self.pick([{}, {"sign": 1}, {"sign": -1}, {"perhaps_empty": True}])}

    def convergence(self):
        bodies = ["1/t", "-2/t", "x/t^2", "exp(-t)*sin(t)", "-t", "1/(1 + t^3)", "abs(t)", "0"]
        facts, step = self.integral(bodies, spans := self.pick([["(x, inf)", "(1, inf)"], ["(0, 1)", "(x, y)"]]))
        return facts, {**step, **({"like": self.pick(["-1/t", "log(t)"])} if "inf" in spans[0] else {})}

    def discharge(self):
        formula = self.formula()
        return [f"{self.formula()} or not ({formula})"], {"that": formula}

    def dominate(self):
        facts, step = self.integral(["exp(-t^2)", "0", "1/t^2", self.real()])
        like = self.pick(["t", "atan(t)", "-exp(-t)", "x*Phi(t)"])
        return facts, {**step, "like": like, "times": self.pick(["1", "0", "2", "x"])}

    def transform(self):
        if self.rng.random() < 0.3:
            law = self.pick(["normal(x, var=y)", "uniform(x, y)", "smooth(gauss_hermite(2), 1/2)", "atom(x)"])
            mean = f"E({self.pick(['t', 'abs(t)', 'x'])} for t ~ {law})"
            return [f"{mean} < x"], {"of": mean, "name": "t", **self.pick([{}, {"as": "t^2"}])}
        facts, step = self.integral(["t", "abs(t)", self.real()])
        maps = [{"by": "1/t", "in": "(1, inf)", "falling": True}, {"by": "exp(t)", "in": "reals"}]
        return facts, {**step, **self.pick([{"as": "0"}, {"as": "t*x"}, {"at": self.term()}, *maps])}

    def branch(self):
        return [f"x < y or {self.formula()} and {self.formula()} or {self.formula()}"], {}

    def cases(self):
        formula, value = self.formula(), self.pick([f"floor({self.term()})", "n", "n % 3", "v[1] + v[2]"])
        step = self.pick([{"on": formula}, {"first": [formula, self.formula()]}, {"value": value}])
        return [f"{formula} or abs({value}) > max(x, n)"], step

    def combine(self):
        (a, b, c, d), ops = (self.pick([self.real, self.term])() for _ in range(4)), ["<", "<=", "=="]
        first, second = f"{a} {self.pick(ops)} {b}", f"{c} {self.pick(ops)} {d}"
        denial, product = f"2*({a}) + {c} > 2*({b}) + {d}", f"({b} - ({a}))*({d} - ({c})) < 0"
        if self.rng.random() < 0.3:
            formula = self.formula()
            return [f"{formula} or {first}", f"not {formula}", f"{a} > {b}"], {"about": [c]}
        products = [{first: "2", second: "1", denial: "1"}, {f"{first}; {second}": "1", product: "1"}]
        return [first, second, denial, product], {"sum": self.pick(products)}

    def contract(self):
        self.binders += f", m in {self.pick('01')}..inf, u in reals^m, A in reals^(m, m)"
        factors = ["u[i]", "u[j]", "A[i, j]", "A[j, i]", "(u[i] - x*A[i, j])", "(1 if i == j else 0)", "x", "2"]
        bodies = ("*".join(self.rng.choices(factors, k=self.rng.randint(1, 3))) for _ in range(2))
        return [" < ".join(f"sum({body} for i in 1..m for j in 1..m)" for body in bodies)], {}

    def define(self):
        vector, matrix = f"[{self.term('ii')} for i in 1..n]", f"[[{self.term('ij')} for j in 1..n] for i in 1..2]"
        return [], {"name": "w", "as": self.pick([vector, matrix, f"[{self.term()}, x]", "v"])}

    def enclose(self):
        facts, step = self.shown(self.real(), self.pick(["0", "1", "-1", "3", "-9", "x"]))
        more = self.pick([[], ["x <= y"], ["n < x"], ["x*y <= 1"]])
        return [*facts, *more], {"boxes": self.pick([1, 20]), **self.pick([step, {}])}

    def enumerate(self):
        self.binders = "n in -1..3, x in {-1/2, 0, 2}, v in {-1, 2}^3"
        formula = self.formula()
        return [formula, self.pick([f"not {formula}", "0 < 1"])], {
            "over": self.pick([["n"], ["v", "x"], ["n", "x", "v"]])
        }

    def evaluate(self):
        a, b = (f"({self.real()})" for _ in range(2))
        text = self.pick([f"{a} < {b}", f"({a} + {b})^2 != {a}^2 + 2*{a}*{b} + {b}^2", f"sqrt({a}^2) != abs({a})"])
        point = (
            f"for x in {{{self.pick(['sqrt(2)', '1/3', '-2'])}}} for y in {{{self.pick(['pi', '3'])}}} for n in {{2}}"
        )
        return [f"all({text} {point})"], {}

    def exhibit(self):
        if self.rng.random() < 0.3:
            fact, value = f"all(sum(w) > {self.term()} for w in [0, 1]^n)", f"[{self.term('ii')} for i in 1..n]"
        else:
            fact, value = self.quantified("all"), self.pick(["1", "n", self.term()])
        return [fact], {"name": "w", "value": value}

    def expect(self):
        mean = "E({} for w ~ {})".format(*self.drawn())
        method = self.pick([{}, {"by": self.pick(["linearity", "independence", "counting"])}])
        return [f"{mean} < {self.term()}"], {"of": [mean], **method}

    def extremum(self):
        return [], {
            "of": f"{self.pick(['min', 'max'])}({self.term('ij')} {self.over()} if {self.formula('i')} {self.inner()})"
        }

    def fix(self):
        return [self.quantified("any")], {"name": "w"}

    def generalize(self):
        a, b = f"sum({self.term('ii')} {self.over()})", self.pick(["sin(x)", "sqrt(x + y)", self.term()])
        return [f"{a} < {b}", self.formula()], {"terms": {"w": a, "u": b}}

    def induction(self):
        return [], {"of": f"all({self.formula('ii')} {self.over()})", "name": "w"}

    def instance(self):
        return [], {"of": f"all({self.formula('ii')} {self.over()} if {self.formula('i')})", "at": [self.term()]}

    def integrable(self):
        return ["not integrable({} for w ~ {})".format(*self.drawn())], {}

    def keep(self):
        return [self.formula(), self.formula()], {"facts": self.rng.sample([1, 2, 3, 4], 2)}

    def large(self):
        small, large = self.rng.sample(["1/w", "x", "n*log(w)", "sqrt(w)", "w + y", "w^2 - x*w", "exp(w)"], 2)
        return [self.quantified("all")], {
            "name": "w",
            "holds": [f"{small} < {large}"],
            **self.pick([{}, {"from": "u"}]),
        }

    def law(self):
        mean = f"E({self.real().replace('y', 'w')} for w ~ normal(0, var=1))"
        of_integrals = {"name": "monotonicity", "at": {"u": mean, "v": "E(w^2 for w ~ normal(0, var=1))"}}
        return [], self.pick([of_integrals, {"name": "next He", "at": {"x": self.term(), "y": self.real()}}])

    def lemma(self):
        point = {"n": self.term(), "k": self.pick(["1", "n", self.term()])}
        return [], {"name": "binomial below", **self.pick([{"at": point}, {"instances": [point]}])}

    def linear(self):
        body = self.pick([self.term("ii"), f"{self.term('ii')}*sum({self.term('ijj')} {self.inner()})"])
        return [], {"of": f"sum({body} {self.over()})"}

    def measure(self):
        (u, law), name = self.drawn(), self.pick(["linearity", "monotonicity", "domination", "equality", "vanishing"])
        return [], {"law": name, "name": "w", "from": law, "u": u, "v": f"abs({u})", "a": self.term()}

    def monotone(self):
        facts, step = self.shown(self.real(SMOOTH), self.pick(["0", "1", "x"]))
        slack, strictly = self.pick(["increasing", "decreasing"]), self.rng.random() < 0.3
        span = self.pick([self.span, self.span, self.pick(SPANS), "[y, inf)"])
        return facts, {**step, "slack": slack, "in": self.pick("xxxn"), "on": span, "strictly": strictly}

    def pointwise(self):
        body, law = self.drawn()
        mean, total = (f"E({body} for w ~ {law})", f"abs({body})"), (self.total(), self.term("ww"))
        whole, other = self.pick([mean, total])
        return [], {"of": whole, "name": "w", self.pick(["below", "above", "equal"]): other}

    def recurse(self):
        base, step = self.term(), self.pick(["{} + {}", "{}*{}", "max({}, {})"]).format("f(n - 1, x, v)", self.term())
        self.definitions = [f"f(n, x, v) = {base} if n <= 0 else {step}"]
        self.body = "f(n, x, v) > 0"
        return [], {"of": f"f({self.pick(['n', 'n + 1', '2', self.term()])}, x, v)"}

    def reindex(self):
        return [], {"of": self.total(), "by": self.term(), "reversed": self.rng.random() < 0.5}

    def rewrite(self):
        return [self.formula()], {
            "terms": {self.pick(["n", "x", "2", "v[1]"]): self.pick(["n", "x", "2", self.term()])}
        }

    def root(self):
        function = f"{self.real().replace('y', 'w')} {self.pick('+-')} {self.pick(['w', 'w^3', '1/w', 'log(w)'])}"
        span = self.pick(["[0, 1]", "[1, 2]", "[x, x + 1]", "[-9, n]"])
        return [self.quantified("all")], {"name": "w", "of": function, "in": span}

    def scale(self):
        facts, step = self.shown(self.real(), self.real())
        return facts, step | self.pick([{"logs": True}, {"by": self.real()}])

    def split(self):
        return [], {"of": self.total(), "after": self.term()}

    def substitute(self):
        facts, step = self.shown(self.real(), self.real())
        new = {"new": "u", "is": self.real(), "in": self.pick(SPANS + RANGES), "as": self.pick(["u", "1/u", "u + n"])}
        return facts, {
            "term": self.pick(["x", "n", "x + 1"]),
            **self.pick([new, {"as": self.real()}]),
            **self.pick([step, {}]),
        }

    def swap(self):
        return [], {"of": f"sum({self.term('ij')} {self.over()} {self.inner()})"}

    def taylor(self):
        term = self.pick(["exp({})", "sin({})", "log({})", "sqrt({})", "atan({})", "({})^-2", "Phi({})"]).format(
            self.real()
        )
        facts, step = self.shown(term, self.real())
        fields = {"term": term, "about": self.pick("01"), "order": self.rng.randint(1, 3), "new": "r"}
        return facts, {**fields, "in": self.pick(["(-inf, inf)", "[-9, 9]", "[0, inf)"]), **self.pick([step, {}])}

    def termwise(self):
        of = f"all({self.term('ii')} {self.pick(['<', '<=', '=='])} {self.term('i')} {self.over()})"
        return [], {"of": of, "name": "w", "except": [self.term() for _ in range(self.rng.randint(0, 2))]}

    def unfold(self):
        a, b = self.term(), self.term()
        return [], {"of": self.pick([self.total(), f"({a})^({b})", f"(-1)^({b})", f"factorial({a})"])}

    def summand(self):
        scale = self.pick(["1", "x", "(-1)^i", "sin(i)", "i", "log(i)", "n"])
        return f"{scale}*{self.pick(['1/i^2', '1/i', '2^-i', 'y^i/factorial(i)', '1/(i*(i + 1))', '1/sqrt(i)'])}"

    def infinite(self):
        """A series or a limit, of which the claim speaks."""
        body = f"{self.summand()} + {self.pick(['0', 'x', 'floor(i/2)/i', 'abs(x - i)/i', '(1 + x/i)^i'])}"
        ends = self.pick(["1..inf to inf", "(0, inf) to inf", "(0, 1] to 0"])
        whole = self.pick([f"sum({self.summand()} for i in {self.pick('13')}..inf)", f"limit({body} for i in {ends})"])
        self.body = f"{whole} > x"
        return whole

    def converges(self):
        return [], {"of": self.infinite(), "name": "w"}

    def estimate(self):
        whole = f"sum({self.summand()} for i in 1..{self.pick(['inf', '10^7'])})"
        self.body = f"{whole} > x"
        return [], {"of": whole, "name": "w", "bits": 20}

    def late(self):
        self.infinite()
        return [], {}

    def limit(self):
        return [], {"of": self.infinite()}

    def maclaurin(self):
        self.binders = f"x in {self.pick(['[-1, 1)', '(0, 1/2]', '[-1/3, 0]', '[0, 2]'])}"
        whole, value, coefficient, degree, weight = self.pick(
            [
                ("sum(x^i/i for i in 1..inf)", "-log(1 - x)", "-1", "w", "1/(1 - x)"),
                ("sum((-1)^i*x^(2*i + 1)/(2*i + 1) for i in 0..inf)", "atan(x)", "(-1)^w", "2*w + 2", "1/(1 + x^2)"),
            ]
        )
        self.body = f"{whole} > 0"
        slope = {"coefficient": coefficient, "degree": degree, "weight": weight, "at most": self.pick(["2", "1 + x^2"])}
        return [], {"of": whole, "is": value, "in": "x", "name": "w", "from": self.pick("012"), **slope}

    def squeeze(self):
        between = self.pick([["-1/w", "x/w"], ["x + 1/w"], ["log(w)"], ["-w"], ["1/w", "1"]])
        whole = self.infinite()
        return [], {"of": whole, "name": "w", "from": self.pick("1nx"), "between": between}

    def tail(self):
        near = f"abs(sum({self.summand()} for i in 1..floor(r)) - y) < t"
        tends = f"all(any(all({near} for r in (s, inf)) for s in reals) for t in (0, inf))".replace("y^i", "x^i")
        fields = {"of": self.pick(["y", "-y", "x*y + 1"]), "name": "w", "from": self.pick("012")}
        return [tends], {**fields, "by": self.pick(["0", "x/(w + 1)", "2^-w", "w"]), "exactly": self.rng.random() < 0.4}

    def witness(self):
        return [], {"of": f"any({self.formula('ii')} {self.over()})", "name": "w"}


RULES = sorted(path.stem for path in Path(rules.__file__).parent.glob("[a-z]*.py"))


def is_accepted(rule, seed):
    steps = Steps(Random(seed))
    facts, step = getattr(steps, rule)()
    with suppress(Rejected, LimitExceeded):
        claim = Claim(f"forall {steps.binders}: {steps.body}", steps.definitions)
        goal = main_goal(claim.parsed)
        subgoals(goal.given(*(read_term(fact, goal.scope).term for fact in facts)), {"rule": rule, **step}, claim.scope)
        return True
    return False


@pytest.mark.parametrize("rule", RULES)
def test_a_step_that_is_accepted_expands(rule):
    assert sum(is_accepted(rule, seed) for seed in range(25)) >= 3
