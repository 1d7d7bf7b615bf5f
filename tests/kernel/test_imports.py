"""The kernel stands alone, each of its layers stands on those before it, and all else uses only its interface."""

import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest
from support import certificate

import exactcheck.kernel

KERNEL = Path(exactcheck.kernel.__file__).parent
ROOT = KERNEL.parents[1]
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in KERNEL.parent.rglob("*.py")
}
LIBRARIES = {
    "flint": "numeric/numbers.py",
    "numpy": "evaluation/arrays/",
    "lark": "language/",
}  # and where each is used
LAYERS = [
    *("errors", "limits", "hints", "certificate", "numeric", "terms", "algebra", "evaluation", "distributions"),
    *("language", "facts", "rules", "expanded", "verdict", "__init__"),
]


def within(package):
    return [name for name in MODULES if f"{name}.".startswith(f"{package}.")]


@cache
def nodes(module):
    return list(ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))))


def imported(module):
    """The modules that it names in any import, in a function or for annotations too."""
    package = module if MODULES[module].name == "__init__.py" else module.rpartition(".")[0]
    for node in nodes(module):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for name in node.names:
                is_interface = source == "exactcheck.kernel" and module not in within(source)
                yield f"{source}.{name.name}" if f"{source}.{name.name}" in MODULES and not is_interface else source


def layer(module):
    return LAYERS.index(MODULES[module].relative_to(KERNEL).with_suffix("").parts[0])


def test_the_kernel_imports_only_itself_the_standard_library_and_three_libraries():
    for module in (inside := within("exactcheck.kernel")):
        for library in {name.split(".")[0] for name in set(imported(module)) - set(inside)} - sys.stdlib_module_names:
            assert MODULES[module].relative_to(KERNEL).as_posix().startswith(LIBRARIES[library]), module
        names = {node.id for node in nodes(module) if isinstance(node, ast.Name)}
        assert not names & {"eval", "exec", "__import__"}, module
        assert "import_module" not in names or module == "exactcheck.kernel.hints", module


def test_no_layer_imports_a_later_one():
    for module in within("exactcheck.kernel"):
        assert all(layer(used) <= layer(module) for used in imported(module) if used in MODULES), module


@pytest.mark.parametrize("package", ["exactcheck.kernel", "exactcheck.derived"])
def test_there_is_no_import_circle(package):
    graph = {module: set(imported(module)) & MODULES.keys() for module in within(package)}
    assert set(TopologicalSorter(graph).static_order()) >= graph.keys()  # a circle raises CycleError


def test_the_derived_rules_stand_only_on_the_kernel():
    allowed = {"exactcheck.kernel", *within("exactcheck.derived")}
    for module in within("exactcheck.derived"):
        assert set(imported(module)) & MODULES.keys() <= allowed, module


def test_the_rest_of_the_package_uses_only_the_kernels_interface():
    inner = set(within("exactcheck.kernel")) - {"exactcheck.kernel"}
    interface = {
        name.name for node in nodes("exactcheck.kernel") if isinstance(node, ast.ImportFrom) for name in node.names
    }
    for module in MODULES.keys() - set(within("exactcheck.kernel")):
        assert not inner & set(imported(module)), module
        for node in nodes(module):
            if isinstance(node, ast.ImportFrom) and (node.module or "").split(".")[-1] == "kernel":
                assert {name.name for name in node.names} <= interface, module


def test_verifying_loads_no_search():
    script = """
import sys
from exactcheck.kernel import verify
verify(sys.stdin.read())
print(*sys.modules)
"""
    text = certificate("forall n in 1..9: log(n) < 3").text()
    run = subprocess.run(
        [sys.executable, "-c", script], input=text, capture_output=True, text=True, check=True, cwd=ROOT
    )
    assert not {"sympy", "mpmath", "z3", "networkx", "exactcheck.search"} & set(run.stdout.split())
