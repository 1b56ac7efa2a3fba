//! The build cache, seen through a compiler that notes each run.
#![cfg(all(feature = "cli", target_os = "linux"))]

use std::fs;
use std::path::Path;

use crate::common::{Folder, PATH, finish, has, shim};
use crate::described::folder;

const PROBLEM: &str = "m == 1\nn == 1\n1 <= grid[i][j] <= 9\nstdin: grid";

/// The exit status, and the commands with which `compiler` was run to make something.
fn builds(here: &Folder, compiler: &Folder, cache: &Path, more: &str) -> (i32, Vec<String>) {
    let line = format!("check --problem p.txt --against-cmd cat --input - {more}");
    let mut command = here.command(&line.split(' ').collect::<Vec<_>>());
    here.write("log", "");
    command.env("PATH", format!("{}:{}", compiler.path("").display(), *PATH));
    command.env("GRIDFUZZ_CACHE", cache).env("LOG", here.path("log")).env("REAL_PATH", &*PATH);
    let status = finish(&mut command, b"5").status;
    (
        status,
        here.read("log")
            .lines()
            .filter(|it| it.contains(" -o ") && !it.ends_with("skimmed"))
            .map(String::from)
            .collect(),
    )
}

fn noting(compiler: &str) -> Folder {
    shim(compiler, &format!("echo \"$*\" >>\"$LOG\"; PATH=$REAL_PATH exec {compiler} \"$@\""))
}

#[test]
#[ignore = "slow"]
fn only_a_change_is_compiled_and_a_bad_cache_costs_only_time() {
    if !has(&["gcc"]) {
        return;
    }
    let program =
        "#include <stdio.h>\n#include \"my header.h\"\nint main() { putchar(getchar() + OFF); }";
    let here = folder(
        PROBLEM,
        &[
            ("a.c", program),
            ("my header.h", "#include \"deep/off.h\""),
            ("deep/off.h", "#define OFF 0"),
        ],
    );
    let (gcc, cache) = (noting("gcc"), here.path("cache"));
    let count = |cache: &Path, more| {
        let (status, runs) = builds(&here, &gcc, cache, more);
        (status, runs.iter().filter(|run| run.ends_with("solution")).count())
    };
    assert_eq!(count(&cache, "a.c --no-cache"), (0, 1));
    assert!(!cache.exists());
    assert_eq!(count(&cache, "a.c"), (0, 1));
    assert_eq!(builds(&here, &gcc, &cache, "a.c"), (0, Vec::new()));
    assert_eq!(count(&cache, "a.c --time-limit 60"), (0, 1), "only the optimised build is new");

    for entry in fs::read_dir(&cache).unwrap().flatten() {
        let mut bytes = fs::read(entry.path()).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        fs::write(entry.path(), bytes).unwrap();
    }
    assert_eq!(count(&cache, "a.c"), (0, 1));
    assert_eq!(count(&here.path("p.txt/cache"), "a.c"), (0, 1));
    here.write("deep/off.h", "#include \"absent.h\"");
    assert_eq!(count(&cache, "a.c").0, 2);
    here.write("deep/off.h", "#define OFF 1");
    assert_eq!(count(&cache, "a.c"), (1, 1));
}

#[test]
#[ignore = "slow"]
fn an_edited_cpp_file_does_not_compile_the_whole_library_again() {
    if !has(&["g++"]) {
        return;
    }
    let (here, compiler) = (folder(PROBLEM, &[]), noting("g++"));
    for (edit, precompilations) in [("", 1), (" + 0", 0)] {
        here.write(
            "a.cpp",
            format!("#include <bits/stdc++.h>\nint main() {{ putchar(getchar(){edit}); }}"),
        );
        let (status, runs) = builds(&here, &compiler, &here.path("cache"), "a.cpp");
        assert_eq!(
            (status, runs.iter().filter(|run| run.contains("c++-header")).count()),
            (0, precompilations)
        );
        assert!(runs.last().unwrap().ends_with("solution"));
    }
}
