"""Every example in the README and the docs runs, and every link between them leads somewhere.

A page's blocks run in order, in one empty folder. A `toml` or `csv` block that opens with `# name` is saved as such,
and so is a `latex` block that opens with `% name`.
`python` blocks are doctests, `json` blocks are certificates, and `console` blocks are commands with their
output, in which ... stands for anything.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support import verdict

from exactcheck.kernel import limits, verify

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
LENIENT = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_commands(block):
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        tools = "".join(f'{tool}() {{ "{sys.executable}" -m {tool} "$@"; }}; ' for tool in ("exactcheck", "pytest"))
        environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
        run = subprocess.run(
            ["bash", "-c", f"{tools}{{ {command}\n}} 2>&1"], stdout=subprocess.PIPE, encoding="utf-8", env=environment
        )
        assert "Traceback" not in run.stdout
        assert doctest.OutputChecker().check_output(expected, run.stdout, LENIENT), f"$ {command}\n{run.stdout}"
        assert run.returncode == 0 or expected.strip() != "...", f"$ {command}\n{run.stdout}"


@each_page
def test_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE):
        if kind in ("toml", "csv", "latex") and block.startswith(("# ", "% ")):
            Path(block.split()[1]).write_text(block, encoding="utf-8")
        elif kind == "python":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            result = doctest.DocTestRunner(optionflags=LENIENT).run(test, clear_globs=False)
            assert result.attempted and not result.failed
            names = test.globs
        elif kind == "json" and '"format"' in block:
            verify(block)
        elif kind == "console":
            run_commands(block)


@each_page
def test_links_resolve(page):
    prose = re.sub(r"```.*?```|`.*?`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], anchor


def test_the_readmes_sample_claims_are_proved():
    claims = re.findall(r"^\|[^|]*\| `(.*)` \|$", PAGES[0].read_text(encoding="utf-8"), re.MULTILINE)
    assert len(claims) > 3 and {verdict(claim) for claim in claims} == {"proved"}


def test_every_limit_of_the_kernel_is_stated():
    section = (ROOT / "docs/trust.md").read_text(encoding="utf-8").split("## Limits")[1].split("##")[0]
    stated = re.findall(r"[0-9][0-9,]*[0-9]|[0-9]", section)
    numbers = [limit.most for limit in vars(limits).values() if isinstance(limit, limits.Limit)]
    assert len(numbers) > 10 and {f"{number:,}" for number in numbers} <= set(stated)
