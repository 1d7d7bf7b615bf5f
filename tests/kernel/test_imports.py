"""The kernel stands alone, and each of its layers stands on those before it."""

import ast
import subprocess
import sys
from pathlib import Path

from support import certificate

import exactcheck.kernel

KERNEL = Path(exactcheck.kernel.__file__).parent
LIBRARIES = {
    "flint": "numeric/numbers.py",
    "numpy": "evaluation/arrays/",
    "lark": "language/",
}  # and where each is used
LAYERS = [
    *("errors", "limits", "certificate", "numeric", "terms", "evaluation", "distributions", "language", "goals"),
    *("analysis", "rules", "driver", "failure", "verdict", "valuation", "__init__"),
]


def test_the_kernel_imports_only_itself_the_standard_library_and_three_libraries():
    for path in KERNEL.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                assert node.level <= len(path.relative_to(KERNEL).parts), f"{path} reaches outside the kernel"
            elif isinstance(node, ast.Import | ast.ImportFrom):
                modules = [node.module] if isinstance(node, ast.ImportFrom) else [name.name for name in node.names]
                for library in {module.split(".")[0] for module in modules} - sys.stdlib_module_names:
                    assert path.relative_to(KERNEL).as_posix().startswith(LIBRARIES[library]), path
            elif isinstance(node, ast.Name):
                assert node.id not in ("eval", "exec", "__import__"), path


def test_no_layer_imports_a_later_one():
    for path in KERNEL.rglob("*.py"):
        parts = path.relative_to(KERNEL).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == len(parts):
                used = [node.module.split(".")[0]] if node.module else [name.name for name in node.names]
                assert max(map(LAYERS.index, used)) <= LAYERS.index(parts[0]), f"{path} imports {used}"


def test_verifying_loads_no_search():
    script = """
import sys
from exactcheck.kernel import verify
verify(sys.stdin.read())
print(*sys.modules)
"""
    text = certificate("forall n in 1..9: log(n) < 3").text()
    run = subprocess.run(
        [sys.executable, "-c", script], input=text, capture_output=True, text=True, check=True, cwd=KERNEL.parents[1]
    )
    assert not {"sympy", "mpmath", "z3", "networkx", "exactcheck.search"} & set(run.stdout.split())
