"""Read a function as a syntax tree, and make a function from an edited tree."""

import ast
import inspect
from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from types import CodeType
from typing import Any

from helpers.exercises.exercise import Function
from helpers.guard import EDITED

Path = tuple[str | int, ...]  # from the top of a tree to a node: ("body", 0, "value")


def parse(function: Function | CodeType) -> ast.FunctionDef | None:
    """With the line numbers of its cell. None for a lambda, or if the source is not kept."""
    try:
        lines, first = inspect.getsourcelines(function)
        indented = lines[0][0].isspace()
        top = ast.parse("if 1:\n" * indented + "".join(lines)).body[0]
    except (OSError, TypeError, SyntaxError, IndexError):
        return None
    tree = top.body[0] if isinstance(top, ast.If) else top
    name = getattr(function, "__code__", function)
    if not isinstance(tree, ast.FunctionDef) or tree.name != getattr(name, "co_name", None):
        return None
    return ast.increment_lineno(tree, first - 1 - indented)


def scope_of(function: Function) -> dict[str, Any]:
    """A copy of the names that the function can see outside itself."""
    if not inspect.isfunction(function):
        return {}
    scope = dict(function.__globals__)
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # it has no value yet
            scope[name] = cell.cell_contents
    return scope


def build(tree: ast.FunctionDef, scope: dict[str, Any]) -> Function:
    """Errors in the tree are raised by the function, and not here."""

    def function(*arguments: Any) -> Any:
        made: dict[str, Function] = {}
        exec(compile(ast.Module([tree], []), EDITED, "exec"), scope, made)
        return made[tree.name](*arguments)

    return function


def walk(node: Any, path: Path = ()) -> Iterator[tuple[Path, Any]]:
    """Every node and every list of nodes, outermost first."""
    if isinstance(node, ast.AST | list):
        yield path, node
        for key, child in enumerate(node) if isinstance(node, list) else ast.iter_fields(node):
            yield from walk(child, (*path, key))


def replaced(tree: Any, path: Path, new: Any) -> Any:
    """A tree with one node replaced. The old tree is left as it was."""
    if not path:
        return new
    key, tree = path[0], copy(tree)
    if isinstance(key, int):
        tree[key] = replaced(tree[key], path[1:], new)
    else:
        setattr(tree, key, replaced(getattr(tree, key), path[1:], new))
    return tree


def own_names(tree: ast.FunctionDef) -> list[str]:
    """The arguments, and then the variables that the function sets."""
    names = [node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)]
    return [*dict.fromkeys(names + set_names(tree))]


def set_names(tree: ast.AST) -> list[str]:
    return [*dict.fromkeys(_names(tree, ast.Store))]


def read_names(tree: ast.AST) -> list[str]:
    return [*dict.fromkeys(_names(tree, ast.Load))]


def outside_names(tree: ast.FunctionDef) -> list[str]:
    own = own_names(tree)
    return [name for name in read_names(tree) if name not in own]


def _names(tree: ast.AST, use: type) -> list[str]:
    return [n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)]


def statements(tree: ast.FunctionDef) -> dict[tuple[int, int], ast.stmt]:
    """By their line and column, which an edit does not change."""
    nodes = [node for top in tree.body for node in ast.walk(top) if isinstance(node, ast.stmt)]
    return {(node.lineno, node.col_offset): node for node in nodes}


def heading(statement: ast.AST) -> str:
    """A statement as text. For a loop or an if, only its first line."""
    text = ast.unparse(statement).partition("\n")[0]
    if isinstance(statement, ast.Return) and isinstance(statement.value, ast.Tuple):
        return "return " + ", ".join(map(ast.unparse, statement.value.elts))
    return text


def is_blank(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and node.value is ...


def is_idle(statement: ast.stmt) -> bool:
    """pass, a docstring, or ... alone."""
    is_constant = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_constant or isinstance(statement, ast.Pass)


def has_blank(tree: ast.FunctionDef) -> bool:
    """Is there still a ... where code should be? One left beside finished code does not count."""
    returns = [j for j, statement in enumerate(tree.body) if isinstance(statement, ast.Return)]
    body = tree.body[: returns[0] + 1] if returns else tree.body
    work = [statement for statement in body if not is_idle(statement)]
    if not work:
        return True
    only_ends = len(work) == 1 and returns and not any(map(_computes, ast.walk(work[0])))
    nodes = walk(body if only_ends else work)
    return any(is_blank(node) and "slice" not in path for path, node in nodes)


def _computes(node: ast.AST) -> bool:
    return isinstance(node, ast.Call | ast.BinOp | ast.Compare | ast.Subscript)


def as_written(function: Function) -> str | None:
    """The source as a learner would write it: with its comments, and no type annotations."""
    if not (tree := parse(function)):
        return None
    lines, first = inspect.getsourcelines(function)
    header = [node for node in ast.walk(tree.args) if isinstance(node, ast.expr | ast.arg)]
    ends = [node.end_lineno or 0 for node in [*header, *filter(None, [tree.returns])]]
    end = max(ends, default=tree.lineno)
    for node in header:
        if isinstance(node, ast.arg):
            node.annotation = None
    tree.returns, tree.decorator_list = None, []
    if tree.body[0].lineno <= end:  # all on one line
        return ast.unparse(tree) + "\n"
    between = lines[end - first + 1 : tree.body[0].lineno - first]
    comments = [line for line in between if line.lstrip().startswith("#")]
    body = comments + lines[tree.body[0].lineno - first :]
    return heading(tree) + "\n" + "".join(line[tree.col_offset :] or "\n" for line in body)
