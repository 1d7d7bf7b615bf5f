"""docs/kernel.md specifies the kernel as it is."""

import re
from pathlib import Path

from exactcheck.derived.analysis import function_laws, limit_laws
from exactcheck.derived.measures import laws as measure_laws
from exactcheck.kernel import FACTS, LAWS, LIMIT_LAWS, MEASURE_LAWS, RULES
from exactcheck.kernel.terms.binders import CONSTRUCTORS

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "kernel.md").read_text(encoding="utf-8")


def rows(heading, page=PAGE):
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return [line[2:-2].split(" | ") for line in section.splitlines() if line.startswith("| `")]


def named(heading, page=PAGE):
    return {name for first, *_ in rows(heading, page) for name in re.findall("`(.*?)`", first)}


def test_every_operation_is_specified():
    assert CONSTRUCTORS.keys() <= named("Terms")


def test_the_rules_and_their_tables_of_laws_are_those_of_the_kernel():
    assert named("Primitive rules") == RULES.keys()
    assert named("Limit laws") == LIMIT_LAWS.keys()
    assert named("Measure laws") == MEASURE_LAWS.keys()


def test_the_laws_are_stated_as_the_kernel_has_them():
    assert {name.strip("`"): text.strip("`") for name, text in rows("Laws")} == LAWS


def test_the_derived_laws_are_on_their_own_page():
    page = (DOCS / "rules" / "laws.md").read_text(encoding="utf-8")
    assert LAWS | {name.strip("`"): text.strip("`") for name, text in rows("Of functions", page)} == function_laws.LAWS
    assert named("Of limits", page) == {*limit_laws.LIMIT_LAWS} - LIMIT_LAWS.keys()
    assert named("Of measures", page) == {*measure_laws.MEASURE_LAWS} - MEASURE_LAWS.keys()


def test_every_classical_fact_is_stated():
    manual = "".join(page.read_text(encoding="utf-8") for page in DOCS.rglob("*.md"))
    assert [name for name, text in FACTS.items() if f"`{text}`" not in manual] == []
