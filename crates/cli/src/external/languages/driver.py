"""Calls a Python solution for gridfuzz. The protocol is described in child.rs.

With its annotations blanked it must run on Python 2.7 too.
"""

from __future__ import annotations

import ast
import collections
import functools
import importlib
import json
import numbers
import os
import re
import runpy
import signal
import sys
import threading
import traceback
import types
from typing import Any

# What LeetCode imports unasked: every name in these modules, and then the modules themselves.
MODULES = (
    "typing string re datetime collections heapq bisect copy math random statistics itertools "
    "functools operator io sys json array sortedcontainers"
)
SORTED_CONTAINERS = "sortedcontainers SortedList SortedKeyList SortedDict SortedSet"

# A solution may recurse this deep, and deeper with its input: eight calls or more for each cell.
LEAST_RECURSION = 60000
RECURSION_PER_BYTE = 8
# Python 2 would not say why it died at the end of the real stack, so it must stop short of that.
MOST_RECURSION = 400000 if sys.version_info < (3,) else 2**30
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


class NoInput(object):  # noqa: UP004
    """Stands in for standard input, which only a file's own script would read."""

    def __getattr__(self, _: str) -> Any:
        return self

    def __call__(self, *_: Any) -> Any:
        raise EOFError("a function has no standard input")

    __iter__ = __call__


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


def undefined_name(error: BaseException) -> str | None:
    found = re.search(r"name '(\w+)' is not defined", str(error))
    return found.group(1) if found and isinstance(error, NameError) else None


def steps(trace: types.TracebackType | None) -> list[types.TracebackType]:
    """The trace from each call on, without the driver's own."""
    found = []
    while trace is not None:
        if trace.tb_frame.f_code.co_filename != __file__:
            found.append(trace)
        trace = trace.tb_next
    return found


def show(error: BaseException, trace: types.TracebackType | None) -> None:
    """Prints the end of the trace."""
    last = steps(trace)[-8:]
    frames = traceback.extract_tb(last[0], len(last)) if last else []
    lines = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
    sys.stderr.writelines(lines)


class MissingBase(object):  # noqa: UP004
    """Stands in for a base class from a module that is not at hand."""

    def __init__(self, *_: Any, **__: Any) -> None:
        pass


class Solution:
    """A file that is run statement by statement, so that one that needs its project does not stop the rest."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.module = sys.modules["gridfuzz_solution"] = types.ModuleType("gridfuzz_solution")
        vars(self.module).update(preloaded(), __file__=path)
        # What each failed statement threw, with the names that it would have defined.
        self.failures: list[tuple[set[str], Any, Any]] = []
        self.missing_bases: list[str] = []
        # An exception at the top level fails every call, and one on another thread the call at hand.
        self.fatal: list[tuple[Any, Any]] = []
        self.of_threads: list[tuple[Any, Any]] = []

    def load(self, function: str, line: int) -> None:
        with open(self.path, "rb") as file:
            text = file.read()
        tree = ast.parse(text.decode() if sys.version_info >= (3,) else text, self.path)
        signal.signal(signal.SIGVTALRM, give_up)
        future, flags = importlib.import_module("__future__"), 0
        defining = [statement for statement in tree.body if statement.lineno <= line][-1]
        for statement in tree.body:
            if calls(statement, function) and only_shows(statement):
                continue
            if isinstance(statement, ast.ClassDef):
                self.replace_missing_bases(statement)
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
                if not self.needs_its_project(statement, failure):
                    self.fatal.append((failure, sys.exc_info()[2]))
                self.failures.append((bound_by(statement), failure, sys.exc_info()[2]))
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def needs_its_project(self, statement: ast.stmt, failure: BaseException) -> bool:
        """Whether a statement has failed for want of a module, a file, input or arguments."""
        name = undefined_name(failure)
        of_its_project = (ImportError, EnvironmentError, EOFError, SystemExit, NeverCameBack)
        is_unset = any(names & {name, "*"} for names, _, _ in self.failures)
        return (
            isinstance(failure, of_its_project)
            or "argv" in map(name_of, ast.walk(statement))
            or name in SORTED_CONTAINERS.split()
            or (name is not None and is_unset)
            or (bool(self.missing_bases) and isinstance(failure, AttributeError))
        )

    def note_thread(self, *_: Any) -> None:
        if sys.exc_info()[0] is not SystemExit:
            self.of_threads.append(sys.exc_info()[1:])

    def replace_missing_bases(self, definition: ast.ClassDef) -> None:
        imports = [names for names, error, _ in self.failures if isinstance(error, ImportError)]
        kept = []
        for base in definition.bases:
            used = {node.id for node in ast.walk(base) if isinstance(node, ast.Name)}
            unknown = used - set(vars(self.module)) - set(dir(__builtins__))
            if unknown and any(names & (unknown | {"*"}) for names in imports):
                self.missing_bases.extend(sorted(unknown))
            else:
                kept.append(base)
        if len(kept) < len(definition.bases):
            vars(self.module)["__missing_base__"] = MissingBase
            stand_in = ast.copy_location(ast.Name("__missing_base__", ast.Load()), definition)
            definition.bases = [base for base in kept if name_of(base) != "object"] + [stand_in]

    def note(self) -> str:
        bases = ", ".join("`" + name + "`" for name in self.missing_bases)
        return bases and " it does not load whole, so this is without the base from " + bases

    def explain(self, error: BaseException, trace: Any, earlier: int | None = None) -> bool:
        """Prints an error after what led to it. Gives whether something missing is to blame."""
        name = undefined_name(error)
        is_missing = isinstance(error, (ImportError, NeverCameBack))
        is_missing |= name in SORTED_CONTAINERS.split()
        is_missing |= bool(self.missing_bases) and isinstance(error, AttributeError)
        for index, (names, failure, its_trace) in enumerate(self.failures[:earlier]):
            if name is not None and names & {name, "*"}:
                is_missing |= self.explain(failure, its_trace, index)
        show(error, trace)
        return is_missing

    def reply_to_error(self, error: BaseException, trace: Any, request: str) -> str:
        depth = len(steps(trace))
        if self.explain(error, trace):
            return MISSING
        if depth == 0:
            return "? cannot be called as LeetCode would call it"
        # Recursion that is far deeper than the input is long has no end anyway.
        is_too_deep = isinstance(error, RuntimeError) and "maximum recursion depth" in str(error)
        if is_too_deep and LIMITS_C_RECURSION and depth < min(2 * len(request), LEAST_RECURSION):
            return "? recurses through a built-in deeper than Python 3.12 and 3.13 can; use another"
        if is_too_deep:
            return "! stack"
        return "! memory" if isinstance(error, MemoryError) else "!"


def plain(value: Any) -> Any:
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=lambda it: (isinstance(it, str), it is None, it))
    if isinstance(value, numbers.Number) and not hasattr(value, "tolist"):
        return repr(value)
    return list(value) if isinstance(value, collections.deque) else value.tolist()


def encode(answer: Any) -> str:
    try:
        # Setting up an encoder takes as long as solving a small grid.
        return str(answer) if type(answer) is int else json.dumps(answer, default=plain)
    except (AttributeError, TypeError, ValueError, RuntimeError):
        return "of the type " + type(answer).__name__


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
    vars(sys)["stdin"] = NoInput()
    # Python 2 has no hook, but a thread that dies there calls this to have its trace printed.
    vars(threading).update(excepthook=solution.note_thread, _format_exc=solution.note_thread)
    try:
        solution.load(function, int(line))
        target: Any = functools.reduce(getattr, (owner or function).split("."), solution.module)
    except Exception as error:  # noqa: BLE001
        solution.explain(error, None if isinstance(error, SyntaxError) else sys.exc_info()[2])
        return

    with open(os.environ["GRIDFUZZ_IN"]) as requests, open(os.environ["GRIDFUZZ_OUT"], "w") as out:
        out.write("ready" + solution.note() + "\n")
        out.flush()
        # Python 2 would read ahead in a plain loop over the lines.
        for request in iter(requests.readline, ""):
            values = json.loads(request)
            depth = LEAST_RECURSION + RECURSION_PER_BYTE * len(request)
            sys.setrecursionlimit(min(depth, MOST_RECURSION))
            try:
                solve = getattr(target(), function) if owner else target
                answer = solve(*values)
                reply = "= " + encode(values[int(in_place)] if in_place else answer)
            except Exception as error:  # noqa: BLE001
                reply = solution.reply_to_error(error, sys.exc_info()[2], request)
            for thrown, trace in (solution.fatal + solution.of_threads)[:1]:
                reply = solution.reply_to_error(thrown, trace, request)
            solution.of_threads = []
            out.write(reply + "\n")
            out.flush()


main()
