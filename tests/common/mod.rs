//! Running the built command as a user would, in an empty folder.

// Most of this serves `check`, which only Unix has.
#![cfg_attr(not(target_os = "linux"), allow(dead_code))]

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

/// Python 3 itself, if there is one. A version manager's wrapper takes longer to start than it does.
pub static PYTHON: LazyLock<Option<PathBuf>> = LazyLock::new(|| {
    let asking = ["-c", "import sys; print(sys.executable, end='')"];
    let said = Command::new("python3").args(asking).output().ok()?.stdout;
    Some(PathBuf::from(String::from_utf8(said).ok()?)).filter(|path| path.is_file())
});

/// The path of the tests, with a link to that Python first.
pub static PATH: LazyLock<String> = LazyLock::new(|| {
    let path = std::env::var("PATH").unwrap();
    #[cfg(unix)]
    if let Some(python) = &*PYTHON {
        let name = python.to_string_lossy().replace('/', "-");
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        fs::create_dir_all(&folder).unwrap();
        // It may be there from an earlier run.
        let _ = std::os::unix::fs::symlink(python, folder.join("python3"));
        return format!("{}:{path}", folder.display());
    }
    path
});

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gridfuzz"));
        command.args(arguments).current_dir(self.0.path()).env("PATH", &*PATH);
        command.env("GRIDFUZZ_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command.env_remove("GRIDFUZZ_NO_CACHE");
        command.env_remove("GRIDFUZZ_CORPUS").env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a command line whose arguments have no spaces in them.
    pub fn run(&self, line: &str) -> Ran {
        self.pipe("", line)
    }

    pub fn pipe(&self, input: impl AsRef<[u8]>, line: &str) -> Ran {
        finish(&mut self.command(&line.split(' ').collect::<Vec<_>>()), input.as_ref())
    }
}

pub fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may refuse its input before it has read all of it.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

impl Ran {
    /// Asserts the exit status, and that each phrase is on standard output, or on standard error
    /// for status 2.
    #[track_caller]
    pub fn ends(self, status: i32, phrases: &[&str]) -> Self {
        let text = if status == 2 { &self.err } else { &self.out };
        let missing: Vec<_> = phrases.iter().filter(|phrase| !text.contains(**phrase)).collect();
        assert!(
            self.status == status && missing.is_empty(),
            "status {}, missing {missing:?}:\n{}{}",
            self.status,
            self.out,
            self.err
        );
        self
    }

    /// Asserts that verdict, and that each phrase is on standard output.
    #[track_caller]
    pub fn ends_inconclusive(self, phrases: &[&str]) {
        assert!(self.status == 2 && self.out.contains(": inconclusive"), "{self:?}");
        Self { status: 0, ..self }.ends(0, phrases);
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// A folder with one script, to put first on the path.
#[cfg(unix)]
pub fn shim(name: &str, script: &str) -> Folder {
    let folder = Folder::new();
    // A shell writes it, or a child of another thread could hold it open when it is to run.
    let writing = r#"printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod +x "$0""#;
    assert!(runs("/bin/sh", &["-c", writing, folder.path(name).to_str().unwrap(), script]));
    folder
}

/// A time for `check` that no machine uses up.
pub const AMPLE: &str = "3600";

pub fn fixture(name: &str) -> String {
    format!("{}/tests/solutions/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Whether a toolchain is there. A missing one is a skip, and in CI a failure.
pub fn has(tools: &[&str]) -> bool {
    let in_dotnet_root = |tool| std::env::var_os("DOTNET_ROOT").is_some() && tool == "dotnet";
    let runs = |tool| match tool {
        "python3" => PYTHON.is_some(),
        "go" => runs(tool, &["version"]),
        "typescript" => runs("node", &["-e", "process.exit(process.features.typescript ? 0 : 1)"]),
        _ => runs(tool, &["--version"]),
    };
    is_at_hand(tools[0], tools.iter().any(|&tool| runs(tool) || in_dotnet_root(tool)))
}

fn runs(tool: &str, arguments: &[&str]) -> bool {
    Command::new(tool).args(arguments).output().is_ok_and(|ran| ran.status.success())
}

fn is_at_hand(tool: &str, found: bool) -> bool {
    if !found {
        assert!(std::env::var_os("CI").is_none(), "{tool} is missing, and CI may skip nothing");
        // Written directly, since the test runner hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "skipped: {tool} is not installed");
    }
    found
}
