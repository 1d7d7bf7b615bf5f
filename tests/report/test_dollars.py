"""A writer's $...$ is typeset, and can do nothing else."""

import xml.etree.ElementTree as xml

import pytest

from exactcheck.report.document import Paragraph
from exactcheck.report.formats import html, markdown


def paragraph(text):
    return xml.fromstring(html.page("", [Paragraph(text)]).partition("<main>")[2].partition("</main>")[0])


def test_a_formula_is_typeset_in_both_formats():
    text = r"If $|x_i| \le \frac{1}{n}$ then"
    assert [element.text for element in paragraph(text).find(".//mfrac").iter() if element.text] == ["1", "n"]
    assert markdown.page([Paragraph(text)]) == "If $`\\vert x_i\\vert  \\le \\frac{1}{n}`$ then\n"


@pytest.mark.parametrize(
    "text",
    [
        "It costs $5 and $10",
        r"$\href{page.html}{x}$",
        r"$\style{position:fixed}{x}$",
        r"$\color{white}{x}$",
        r"$\phantom{\neg} p$",
        r"$\hspace{-9em} x$",
        r"$\def\a{\a\a}\a$",
        r"$\newcommand{\a}{\a\a}\a$",
        r"$\myownmacro$",
        r"$\frac{1}{$",
        "$x^1^2$",
        "$a`b$",
    ],
)
def test_anything_more_stays_as_it_was_typed(text):
    assert len(shown := paragraph(text)) == 0 and shown.text == text


@pytest.mark.parametrize("latex", [r"\text{<b>x</b>}", r"\text{&#x3c;b&#x3e;}", "a<b>c", r"\operatorname{<i>}"])
def test_no_character_of_a_formula_becomes_markup(latex):
    assert {"b", "i"}.isdisjoint(element.tag for element in paragraph(f"${latex}$").iter())
