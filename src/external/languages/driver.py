"""Calls a Python solution for gridfuzz. The protocol is described in program.rs."""

from __future__ import annotations

import ast
import builtins
import collections
import contextlib
import importlib
import json
import os
import re
import sys
import traceback
import types
from typing import Any

# What LeetCode imports unasked: every name in these modules, and then the modules themselves.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json"
)

# A solution may recurse this deep, and deeper with the size of its input.
LEAST_RECURSION = 60_000


def preloaded() -> dict[str, Any]:
    names: dict[str, Any] = {}
    modules = {name: importlib.import_module(name) for name in MODULES.split()}
    for module in modules.values():
        public = [name for name in vars(module) if not name.startswith("_")]
        names.update({name: getattr(module, name) for name in getattr(module, "__all__", public)})
    with contextlib.suppress(ImportError):
        containers = importlib.import_module("sortedcontainers")
        names.update({name: getattr(containers, name) for name in containers.__all__})
    # `pow` and `open` must stay the built-in ones.
    names = {name: value for name, value in names.items() if not hasattr(builtins, name)}
    return {**names, **modules, "xrange": range}


def divide_as_python_2(left: Any, right: Any) -> Any:
    return left // right if isinstance(left, int) and isinstance(right, int) else left / right


class Python2Division(ast.NodeTransformer):
    """In Python 2, `/` rounds integers down."""

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.op, ast.Div):
            return node
        call = ast.Call(ast.Name("__divide__", ast.Load()), [node.left, node.right], [])
        return ast.fix_missing_locations(ast.copy_location(call, node))


def names_in(node: ast.AST) -> set[str]:
    return {getattr(part, "id", None) or getattr(part, "attr", "") for part in ast.walk(node)}


def parse(path: str) -> tuple[ast.Module, bool]:
    """Gives the file's tree, and whether `xrange` or a `print` statement shows it is Python 2."""
    with open(path, encoding="utf-8") as file:
        lines = file.read().split("\n")
    has_print_statement = False
    while True:
        try:
            tree = ast.parse("\n".join(lines), path)
        except SyntaxError as error:
            at = (error.lineno or 1) - 1
            if "call to 'print'" not in error.msg:
                raise
            call = re.sub(r"\bprint +(?!\()(.*?)( +#[^'\"]*)?$", r"print(\1)", lines[at])
            if call == lines[at]:
                raise
            lines[at], has_print_statement = call, True
        else:
            return tree, has_print_statement or "xrange" in names_in(tree)


def is_test(statement: ast.stmt, function: str) -> bool:
    """Whether a top-level statement calls the solution, which may not come back."""
    defines = isinstance(statement, (ast.FunctionDef, ast.ClassDef))
    return not defines and function in names_in(statement)


def load(path: str, owner: str, function: str, line: int) -> tuple[Any, list[BaseException]]:
    """Runs the file statement by statement. Gives the class or function, and what failed."""
    tree, is_python_2 = parse(path)
    module = types.ModuleType("gridfuzz_solution")
    sys.modules[module.__name__] = module
    vars(module).update(preloaded(), __divide__=divide_as_python_2, __file__=path)
    if is_python_2:
        vars(sys)["maxint"] = sys.maxsize
        if "division" not in {getattr(node, "name", "") for node in ast.walk(tree)}:
            tree = Python2Division().visit(tree)

    target, failures, flags = None, [], 0
    for statement in tree.body:
        if is_test(statement, function):
            continue
        code = compile(ast.Module([statement], []), path, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & importlib.import_module("__future__").annotations.compiler_flag
        is_target = statement.lineno <= line <= (statement.end_lineno or line)
        try:
            exec(code, vars(module))  # noqa: S102
        except BaseException as failure:
            if is_target:
                raise
            failures.append(failure)
        if is_target:
            target = vars(module)[owner or function]
    return target, failures


def show(error: BaseException) -> None:
    """Prints the end of the trace, without the driver's own frames."""
    frames = traceback.extract_tb(error.__traceback__, limit=-8)
    own = [frame for frame in frames if frame.filename not in (__file__, ast.__file__)]
    lines = traceback.format_list(own) + traceback.format_exception_only(type(error), error)
    os.write(2, "".join(lines).encode(errors="replace"))


def is_missing(error: BaseException, failures: list[BaseException]) -> bool:
    """Whether the error comes from something that is not installed, and not from a bug."""
    import_failed = any(isinstance(failure, ImportError) for failure in failures)
    unknown_name = isinstance(error, NameError) and (import_failed or "'Sorted" in str(error))
    return unknown_name or isinstance(error, ImportError)


def encode(answer: Any) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, (set, frozenset, collections.deque)):
            return list(value)
        return value.tolist() if hasattr(value, "tolist") else repr(value)

    try:
        return json.dumps(answer, default=plain)
    except (TypeError, ValueError, RecursionError):
        return json.dumps(f"a {type(answer).__name__}")


def main() -> None:
    path, owner, function, line, home = sys.argv[1:]
    sys.argv[1:] = []
    sys.path.append(home)
    sys.setrecursionlimit(LEAST_RECURSION)
    getattr(sys, "set_int_max_str_digits", int)(0)
    in_place = os.environ.get("GRIDFUZZ_IN_PLACE")
    try:
        target, failures = load(path, owner, function, int(line))
    except Exception as error:  # noqa: BLE001
        show(error)
        return

    with open(os.environ["GRIDFUZZ_IN"]) as requests, open(os.environ["GRIDFUZZ_OUT"], "w") as out:
        out.write("ready\n")
        out.flush()
        for request in requests:
            values = json.loads(request)
            sys.setrecursionlimit(LEAST_RECURSION + len(request))
            try:
                solve = getattr(target(), function) if owner else target
                answer = solve(*values)
                out.write(f"= {encode(values[int(in_place)] if in_place else answer)}\n")
            except Exception as error:  # noqa: BLE001
                missing = is_missing(error, failures)
                for shown in [*failures, error] if missing else [error]:
                    show(shown)
                out.write("?\n" if missing else "!\n")
            out.flush()


main()
