import re
import xml.etree.ElementTree as xml

import pytest

from exactcheck.kernel.language.syntax import _parser
from exactcheck.report import typeset
from exactcheck.report.document import Display, Math
from exactcheck.report.formats import html

SET = {
    "-2^2 <= (-2)^2": r"{-{2}^{2}} \le {({-2})}^{2}",
    "2^3^2": "{2}^{{3}^{2}}",
    "a*b/c*d": r"\frac{ab}{c}d",
    "a/(b*c)": r"\frac{a}{bc}",
    "2*3": r"2 \cdot 3",
    "2*(1/2)": r"2\left(\frac{1}{2}\right)",
    "a - -b": "a - ({-b})",
    "a*-b": "a({-b})",
    "a - (b - c)": "a - (b - c)",
    "a + b % 2": r"a + (b \mathrm{mod} 2)",
    "a*b % 2": r"(ab) \mathrm{mod} 2",
    "1e-20^2": "{(10^{-20})}^{2}",
    "factorial(2*n)": "(2n)!",
    "sum(i + 1 for i in 1..n)^2": r"{\left(\sum_{i=1}^{n} (i + 1)\right)}^{2}",
    "prod(i for i in 1..n)*2": r"\left(\prod_{i=1}^{n} i\right) \cdot 2",
    "sum(i for i in 1..n if i != j)": r"\sum_{i \in \{1, \ldots, n\}, i \ne j} i",
    "a < b or c < d and e_x < f": r"a < b \text{or} (c < d \text{and} e_{\mathrm{x}} < f)",
    "not a == b": r"\text{not} (a = b)",
    "a > 0 implies b > 0 implies c > 0": r"a > 0 \Rightarrow (b > 0 \Rightarrow c > 0)",
    "forall n in 2..inf, t in (0, 1] where t < n: t > 0": (
        r"\forall n \in \mathbb{Z}_{\ge 2}, t \in (0, 1] \text{with} t < n{:} t > 0"
    ),
    "forall z in {0, 1}^(k, n), t in [0, 1): z[1, 2] < t": (
        r"\forall z \in {\{0, 1\}}^{k \times n}, t \in [0, 1){:} z[1, 2] < t"
    ),
    "forall i in (1..3)^2, t in (0, 1): t > 0": r"\forall i \in {\{1, \ldots, 3\}}^{2}, t \in (0, 1){:} t > 0",
    "eventually n: any(i > 1 for i in 1..n)": r"\text{for all large} n{:} (\exists i \in \{1, \ldots, n\}{:} i > 1)",
    "exists C > 0: exists x in reals where x < C: x > 0": (
        r"\exists C \in (0, \infty){:} \exists x \in \mathbb{R} \text{with} x < C{:} x > 0"
    ),
    "1 if a < b else 0": r"\begin{cases} 1 & \text{if} a < b \\ {}0 & \text{otherwise} \end{cases}",
    "forall t in reals: first_possibility(t) > 0 if t > 1 else second_possibility(t) > 0": (
        r"\forall t \in \mathbb{R}{:} \text{if} t > 1 \text{then} \mathrm{first\_possibility}(t) > 0"
        r"\text{else} \mathrm{second\_possibility}(t) > 0"
    ),
    "[δ*delta for i in 1..2]": r"[\delta \delta {:} i \in \{1, \ldots, 2\}]",
    "integral(t + 1 for t in [0, inf))*2": r"\left(\int_{0}^{\infty} (t + 1) \mathrm{d}t\right) \cdot 2",
    "integral(t for t in [a, b])": r"\int_{[a, b]} t \mathrm{d}t",
    "limit(1/t for t in (0, 1) to 1)": r"\lim_{t \to 1, t \in (0, 1)} \frac{1}{t}",
    "E(x*y for x ~ bernoulli(p) for y ~ uniform(1..3) if y > x)": (
        r"\mathbb{E}_{x \sim \mathrm{bernoulli}(p), y \sim \mathrm{uniform}(\{1, \ldots, 3\})}[xy \mid y > x]"
    ),
    "normal(0, var=my_var)": r"\mathrm{normal}(0, \mathrm{var} = \mathrm{my\_var})",
}


def unspaced(latex):
    return re.sub(r"\\\\|\\[,; ]|\\quad|\s", lambda found: found[0] if found[0] == "\\\\" else "", latex)


@pytest.mark.parametrize("text", SET)
def test_the_notation_keeps_the_meaning(text):
    assert unspaced(typeset(text)) == unspaced(SET[text])


def test_these_cover_the_whole_grammar():
    parser = _parser()
    seen = {tree.data for text in SET for tree in parser.parse(text, start="statement").iter_subtrees()}
    made = {rule.alias or rule.origin.name for rule in parser.rules if rule.alias or not rule.options.expand1}
    left = {name for name in made - seen if not name.startswith("_")}
    assert left == {"definition", "function", "parameters"}
    assert unspaced(typeset("f(a, b) = [a, b]", "definition")) == "f(a,b)=[a,b]"


@pytest.mark.parametrize("text", SET)
def test_the_mathml_is_well_formed_and_holds_no_latex(text):
    page = html.page("", [Display(Math(text))])
    formulas = re.findall("<math.*?</math>", page)
    assert formulas and not any("\\" in "".join(xml.fromstring(formula).itertext()) for formula in formulas)


def test_huge_numbers_and_lists_say_what_is_left_out():
    assert "5001 digits" in typeset("1" + "0" * 5000 + " > 0") and len(typeset("1" + "0" * 5000)) < 80
    assert "1000 entries" in typeset(str(list(range(1000))))
