"""The shape of `helpers`: which way imports point, and what an editor and a notebook see."""

import ast
import subprocess
import sys
from pathlib import Path

import jedi
import nbformat
import pytest
from refresh import run

import helpers

PACKAGE = Path(helpers.__file__).parent
LAYERS = [
    {"errors", "guard"},
    {"models"},
    {"datasets"},
    {"plots"},
    {"exercises"},
    {"labs", "checking", "reports"},
    {"cli"},
]
LAYER = {name: height for height, names in enumerate(LAYERS) for name in names}


def imports(tree):
    """The parts of helpers that are imported anywhere in this tree."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                parts = f"{getattr(node, 'module', '')}.{alias.name}".lstrip(".").split(".")
                yield from parts[1:2] if parts[0] == "helpers" else []


def test_imports_point_one_way_and_stand_at_the_top():
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        tree = ast.parse(path.read_bytes())
        own = LAYER[Path(path.relative_to(PACKAGE).parts[0]).stem]
        assert all(LAYER[part] <= own for part in imports(tree)), path
        functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
        assert not [part for function in functions for part in imports(function)], path


def test_the_models_need_only_numpy():
    code = "import sys; from helpers import LogisticRegression, SimpleLinear; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded and not {"matplotlib", "pandas", "scipy", "IPython"} & set(loaded)


@pytest.mark.parametrize("module", ["helpers", "helpers.plots"])
def test_an_editor_completes_every_name(module):
    script = jedi.Script(f"import helpers\n{module}.", project=jedi.Project(PACKAGE.parent))
    names = eval(module).__all__
    assert len(names) > 10 and set(names) <= {each.name for each in script.complete()}


def test_a_notebook_shows_the_advice_and_the_learners_line():
    calls = ["LinearRegression().fit([1, 2, 3], [1, 2])", "load_image('nowhere.jpg')"]
    cells = [nbformat.v4.new_code_cell(f"from helpers import *\n{call}") for call in calls]
    for cell in cells:
        cell.metadata.tags = ["raises-exception"]
    done = run(nbformat.v4.new_notebook(cells=cells))
    for call, kind, cell in zip(calls, ["Value", "FileNotFound"], done.cells, strict=True):
        where, line, advice = cell.outputs[0].traceback
        assert "line 2" in where and line.strip() == call and advice.startswith(f"{kind}Error: ")
