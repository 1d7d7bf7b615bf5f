"""The report reads the ledger, and the ledger knows nothing of reports."""

import ast
from pathlib import Path

import exactcheck

PACKAGE = Path(exactcheck.__file__).parent


def reached_from(folder):
    """The package's top-level names that this folder imports, inside functions too."""
    found = set()
    for path in (PACKAGE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                found |= {(base / name.name).relative_to(PACKAGE).parts[0] for name in node.names}
    return found


def test_there_is_no_import_circle_between_the_ledger_and_the_report():
    assert "ledger" in reached_from("report")
    assert reached_from("ledger").isdisjoint({"report", "running", "api", "cli"})
    assert reached_from("report").isdisjoint({"running", "api", "cli"})
