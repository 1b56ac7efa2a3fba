"""Runs a Python program once for each input, in a fork. The protocol is described in warm.rs.

It imports little, and is started with -S, since every page of this process makes each fork slower.
"""

import atexit
import gc
import io
import os
import site
import sys

REPLY_END = b"gridfuzz: end of the run\n"
# The calls of this driver that lie below the program on the stack.
OWN_CALLS = 4


def flush(*files: io.TextIOWrapper) -> None:
    for stream in (sys.stdout, sys.__stdout__, *files):
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def run(code: object) -> int:
    """Runs the program, and does what Python does on its way out. Gives its exit status."""
    status = 0
    try:
        exec(code, vars(sys.modules["__main__"]))  # type: ignore[arg-type]  # noqa: S102
    except SystemExit as leaving:
        status = leaving.code if isinstance(leaving.code, int) else int(leaving.code is not None)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    # A file that was never closed is written out now, or else when its last name goes.
    flush(*(it for it in vars(sys.modules["__main__"]).values() if type(it) is io.TextIOWrapper))
    del sys.modules["__main__"]
    gc.collect()
    flush()
    return status % 256


def import_ahead(names: "list[str]") -> None:
    site.setquit()
    packages = [name.split(".")[0] for name in names]
    if not set(packages) <= set(getattr(sys, "stdlib_module_names", ())):
        site.main()
    for name, package in zip(names, packages):
        # A module of the user's own may read the input as it loads.
        own = [os.path.join(it, package) for it in os.environ["PYTHONPATH"].split(os.pathsep)]
        if not any(os.path.exists(path + end) for path in own for end in ("", ".py")):
            try:
                __import__(name)
            except Exception:  # noqa: BLE001, S112
                continue  # The program will meet that itself, and may cope.


def serve() -> None:
    _, path, imports, *arguments = sys.argv
    sys.argv[:] = [path, *arguments]
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    import_ahead(imports.split())
    if "threading" in sys.modules:
        vars(sys.modules["threading"])["excepthook"] = lambda _: os._exit(1)
    sys.modules["gridfuzz_warm"] = sys.modules["__main__"]
    sys.modules["__main__"] = type(sys)("__main__")
    sys.modules["__main__"].__file__ = path
    sys.setrecursionlimit(sys.getrecursionlimit() + OWN_CALLS)
    # A collection in a fork then leaves the pages of this process alone.
    gc.freeze()

    replies = os.open(os.environ["GRIDFUZZ_OUT"], os.O_WRONLY)
    with open(os.environ["GRIDFUZZ_IN"], "rb") as requests:
        os.write(replies, b"ready\n")
        os.dup2(replies, 1)
        for request in requests:
            name, *seed = request.decode().split()
            sys.argv[1 : 1 + len(seed)] = seed
            stdin = os.open(name, os.O_RDONLY)
            os.dup2(stdin, 0)
            os.close(stdin)
            if (child := os.fork()) == 0:
                status = 1
                try:
                    status = run(code)
                finally:
                    os._exit(status)
            ending = os.waitpid(child, 0)[1]
            status = os.WEXITSTATUS(ending) if os.WIFEXITED(ending) else 255
            os.write(replies, bytes([status]) + REPLY_END)


serve()
