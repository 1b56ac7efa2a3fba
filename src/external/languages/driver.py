"""Calls a Python solution for gridfuzz. The protocol is described in program.rs.

With its annotations blanked it must run on Python 2.7 too.
"""

from __future__ import annotations

import ast
import collections
import functools
import importlib
import json
import os
import re
import runpy
import signal
import sys
import traceback
import types
from typing import Any

# What LeetCode imports unasked: every name in these modules, and then the modules themselves.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json sortedcontainers"
)
SORTED_CONTAINERS = "sortedcontainers SortedList SortedKeyList SortedDict SortedSet"

# A solution may recurse this deep, and deeper with the size of its input.
LEAST_RECURSION = 60000
# These versions also limit recursion that passes through C, and no setting lifts that.
LIMITS_C_RECURSION = (3, 12) <= sys.version_info < (3, 14)
# A top-level statement that calls the solution may never come back. It gets this many seconds.
TOP_LEVEL_TIMEOUT = 2

MISSING = "? needs something that is missing"


class NeverCameBack(BaseException):
    """A top-level statement was stopped."""


def give_up(*_: Any) -> None:
    raise NeverCameBack("this top-level statement was stopped")


def preloaded() -> dict[str, Any]:
    names: dict[str, Any] = {}
    modules = {}
    for name in MODULES.split():
        try:
            modules[name] = module = importlib.import_module(name)
        except ImportError:
            continue
        public = [each for each in vars(module) if not each.startswith("_")]
        names.update({each: getattr(module, each) for each in getattr(module, "__all__", public)})
    # `pow` and `open` must stay the built-in ones.
    names = {name: value for name, value in names.items() if not hasattr(__builtins__, name)}
    return dict(names, **modules)


def cache_without_c() -> None:
    """Makes `@cache` use the version that is written in Python, which can recurse."""
    modules: dict[str, Any] = sys.modules
    accelerator, modules["_functools"] = modules["_functools"], None
    vars(functools)["_lru_cache_wrapper"] = runpy.run_module("functools")["_lru_cache_wrapper"]
    modules["_functools"] = accelerator


class Divisor:
    """What stands on the right of `/` or `/=`. In Python 2 they round integers down."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __rtruediv__(self, left: Any) -> Any:
        are_integers = isinstance(left, int) and isinstance(self.value, int)
        return left // self.value if are_integers else left / self.value


def imitate_python_2(tree: ast.Module, names: dict[str, Any]) -> None:
    names.update(xrange=range, __divisor__=Divisor)
    vars(sys)["maxint"] = sys.maxsize
    nodes = list(ast.walk(tree))
    if any(isinstance(node, ast.alias) and node.name == "division" for node in nodes):
        return
    for node in nodes:
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(node.op, ast.Div):
            side = "right" if isinstance(node, ast.BinOp) else "value"
            divisor = ast.Call(ast.Name("__divisor__", ast.Load()), [getattr(node, side)], [])
            setattr(node, side, divisor)
    ast.fix_missing_locations(tree)


def name_of(node: ast.AST) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")


def calls(statement: ast.stmt, function: str) -> bool:
    called = [node.func for node in ast.walk(statement) if isinstance(node, ast.Call)]
    return function in map(name_of, called)


def only_shows(statement: Any) -> bool:
    """Whether it is a `print` or an `assert`."""
    is_call = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    is_print = is_call and name_of(statement.value.func) == "print"
    return is_print or type(statement).__name__ in ("Print", "Assert")


def bound_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return {statement.name}
    nodes = list(ast.walk(statement))
    imported = {(it.asname or it.name).split(".")[0] for it in nodes if isinstance(it, ast.alias)}
    stored = {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
    return imported | stored


def show(error: BaseException, trace: types.TracebackType | None) -> None:
    """Prints the end of the trace, without the driver's own frames."""
    frames = [frame for frame in traceback.extract_tb(trace)[-8:] if frame[0] != __file__]
    lines = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
    sys.stderr.writelines(lines)


class Solution:
    """A file that is run statement by statement, so that one that fails does not stop the rest."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.module = sys.modules["gridfuzz_solution"] = types.ModuleType("gridfuzz_solution")
        vars(self.module).update(preloaded(), __file__=path)
        # What each failed statement threw, with the names that it would have defined.
        self.failures: list[tuple[set[str], Any, Any]] = []

    def load(self, function: str, line: int) -> None:
        with open(self.path, "rb") as file:
            text = file.read()
        tree = ast.parse(text.decode() if sys.version_info >= (3,) else text, self.path)
        if "GRIDFUZZ_AS_PYTHON_2" in os.environ:
            imitate_python_2(tree, vars(self.module))
        signal.signal(signal.SIGVTALRM, give_up)
        future, flags = importlib.import_module("__future__"), 0
        defining = [statement for statement in tree.body if statement.lineno <= line][-1]
        for statement in tree.body:
            if calls(statement, function) and only_shows(statement):
                continue
            alone = ast.parse("")
            alone.body.append(statement)
            code = compile(alone, self.path, "exec", flags, True)
            if isinstance(statement, ast.ImportFrom) and statement.module == "__future__":
                flags |= sum(getattr(future, it.name).compiler_flag for it in statement.names)
            seconds = TOP_LEVEL_TIMEOUT if calls(statement, function) else 0
            try:
                signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
                eval(code, vars(self.module))
            except BaseException as failure:
                if statement is defining:
                    raise
                self.failures.append((bound_by(statement), failure, sys.exc_info()[2]))
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def explain(self, error: BaseException, trace: Any, earlier: int | None = None) -> bool:
        """Prints an error after what led to it. Gives whether something missing is to blame."""
        found = re.search(r"name '(\w+)' is not defined", str(error))
        name = found.group(1) if found and isinstance(error, NameError) else None
        is_missing = isinstance(error, (ImportError, NeverCameBack))
        is_missing |= name in SORTED_CONTAINERS.split()
        for index, (names, failure, its_trace) in enumerate(self.failures[:earlier]):
            if name is not None and names & {name, "*"}:
                is_missing |= self.explain(failure, its_trace, index)
        show(error, trace)
        return is_missing

    def reply_to_error(self, error: Exception, request: str) -> str:
        trace = sys.exc_info()[2]
        depth = sum(frame[0] != __file__ for frame in traceback.extract_tb(trace))
        if self.explain(error, trace):
            return MISSING
        if depth == 0:
            return "? cannot be called as LeetCode would call it"
        # Recursion that is far deeper than the input is long has no end anyway.
        is_too_deep = LIMITS_C_RECURSION and isinstance(error, RecursionError)
        if is_too_deep and depth < min(2 * len(request), LEAST_RECURSION):
            return "? recurses through a built-in deeper than Python 3.12 and 3.13 can; use another"
        return "!"


def encode(answer: Any) -> str:
    def plain(value: Any) -> Any:
        if isinstance(value, (set, frozenset, collections.deque)):
            return list(value)
        return value.tolist() if hasattr(value, "tolist") else repr(value)

    try:
        return json.dumps(answer, default=plain)
    except (TypeError, ValueError, RuntimeError):
        return json.dumps("a " + type(answer).__name__)


def main() -> None:
    path, owner, function, line, home = sys.argv[1:]
    sys.argv[1:] = []
    sys.path.append(home)
    sys.setrecursionlimit(LEAST_RECURSION)
    getattr(sys, "set_int_max_str_digits", int)(0)
    if LIMITS_C_RECURSION:
        cache_without_c()
    in_place = os.environ.get("GRIDFUZZ_IN_PLACE")
    solution = Solution(path)
    try:
        solution.load(function, int(line))
        target: Any = functools.reduce(getattr, (owner or function).split("."), solution.module)
    except Exception as error:  # noqa: BLE001
        solution.explain(error, None if isinstance(error, SyntaxError) else sys.exc_info()[2])
        return

    with open(os.environ["GRIDFUZZ_IN"]) as requests, open(os.environ["GRIDFUZZ_OUT"], "w") as out:
        out.write("ready\n")
        out.flush()
        # Python 2 would read ahead in a plain loop over the lines.
        for request in iter(requests.readline, ""):
            values = json.loads(request)
            sys.setrecursionlimit(LEAST_RECURSION + len(request))
            try:
                solve = getattr(target(), function) if owner else target
                answer = solve(*values)
                reply = "= " + encode(values[int(in_place)] if in_place else answer)
            except Exception as error:  # noqa: BLE001
                reply = solution.reply_to_error(error, request)
            out.write(reply + "\n")
            out.flush()


main()
