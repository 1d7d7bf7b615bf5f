"""Search has no import circle, its layers stand in order, and it reaches the kernel through two interfaces."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

import exactcheck.search

SEARCH = Path(exactcheck.search.__file__).parent
PACKAGE = SEARCH.parent
LAYERS = ["core", "shared", "tactics"]  # and then the files at the top


def imported_by(path):
    """The package's files that it imports, inside functions and under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for name in node.names:
                files = (base / f"{name.name}.py", base / name.name / "__init__.py")
                inner = [file for file in files if SEARCH in file.parents]
                yield next(each for each in (*inner, base / "__init__.py", base.with_suffix(".py")) if each.exists())


IMPORTS = {path: set(imported_by(path)) for path in SEARCH.rglob("*.py")}


def layer(path):
    folder = path.relative_to(SEARCH).parts[0]
    return LAYERS.index(folder) if folder in LAYERS else len(LAYERS)


def test_there_is_no_import_circle():
    order = list(TopologicalSorter(IMPORTS).static_order())  # raises CycleError
    assert order.index(SEARCH / "core" / "context.py") < order.index(SEARCH / "table.py")


def test_no_layer_imports_a_later_one():
    for path, used in IMPORTS.items():
        assert all(layer(other) <= layer(path) for other in used if SEARCH in other.parents), path


def test_the_rest_of_the_package_is_reached_through_two_interfaces():
    outside = {other for used in IMPORTS.values() for other in used if SEARCH not in other.parents}
    assert outside == {PACKAGE / "kernel" / "__init__.py", PACKAGE / "derived" / "__init__.py"}


def test_only_the_bridge_and_the_oracle_know_z3():
    assert {path.name for path in IMPORTS if "import z3" in path.read_text(encoding="utf-8")} == {"smt.py", "oracle.py"}
