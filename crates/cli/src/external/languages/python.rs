use std::path::Path;

use anyhow::Result;

use super::{BuildDir, Built, Call, Language, Launch, Source, Toolchain};
use crate::external::toolchain::{Installation, Version};

pub(in crate::external) const PYTHON: Language = Language {
    is_compiled: false,
    noise: r"^\s*[~^]+$",
    ..Language::new(
        "Python",
        &["py", "py3", "python3"],
        || tree_sitter_python::LANGUAGE.into(),
        build,
    )
};
pub(in crate::external) static PYTHON_2: Language =
    Language { name: "Python 2", build: build_as_python_2, ..PYTHON };

const TOOLCHAIN: Toolchain = Toolchain {
    names: &["python3", "python"],
    // -S spares it looking for packages, which is most of its start.
    asking: &["-S", "-c", "import sys; print(sys.version); print(sys.executable)"],
    oldest: (3, 8),
    install: "Python 3.8 or later",
    ..Toolchain::USUAL
};
const TOOLCHAIN_2: Toolchain = Toolchain {
    names: &["python2", "python2.7", "python"],
    oldest: (2, 7),
    too_new: (3, 0),
    install: "Python 2.7",
    ..TOOLCHAIN
};

const DRIVER: &str = include_str!("driver.py");
/// Programs for PyPy tune its compiler with this module, which changes no answer.
const PYPYJIT: &str = "def set_param(*arguments, **settings): pass\n";

/// What solutions use of the standard library that came after the oldest version, by its documentation.
const ADDITIONS: [(Version, &str); 6] = [
    ((3, 9), "cache lcm nextafter ulp removeprefix removesuffix"),
    ((3, 10), "pairwise bit_count"),
    ((3, 11), "cbrt exp2 Self"),
    ((3, 12), "batched sumprod is_integer"),
    ((3, 13), "fma"),
    ((3, 14), "heapify_max heappush_max heappop_max heapreplace_max heappushpop_max"),
];

/// Names that only Python 2 has, and that nobody writes by a slip.
const ONLY_IN_2: &str =
    "xrange|raw_input|maxint|basestring|unichr|iteritems|iterkeys|itervalues|has_key|izip|imap";

/// It may still be good Python 3, as a name can be behind a test of the version.
pub(in crate::external) fn may_need_version_2(source: &Source) -> bool {
    !source.find(&format!(r"\b(?:{ONLY_IN_2})\b")).is_empty()
        || !source.nodes(&["print_statement"]).is_empty()
}

/// Matches what Python 3 prints when it cannot run such a file.
pub(in crate::external) fn sign_of_version_2() -> String {
    format!(r"(?m)^(?:SyntaxError|(?:Name|Attribute|Import)Error: .*'(?:{ONLY_IN_2})')")
}

/// Whether it has LeetCode's `class Solution(object)`, and none of the syntax that came with Python 3.
pub(in crate::external) fn has_template_of_2(source: &Source) -> bool {
    !source.find(r"\bclass\s+Solution\s*\(\s*object\s*\)").is_empty()
        && source
            .nodes(&["type", "interpolation", "nonlocal_statement", "named_expression"])
            .is_empty()
}

fn build(dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    let tool = TOOLCHAIN.find(&dir)?;
    let too_new = tool.lacks(&ADDITIONS);
    Ok(Built { too_new, ..prepare(&dir, tool, &dir.source.text, DRIVER, call)? })
}

fn build_as_python_2(dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    // The mark tells Python 2 that comments may be in UTF-8.
    let text = format!("\u{feff}{}", dir.source.text);
    let built = prepare(&dir, TOOLCHAIN_2.find(&dir)?, &text, &without_annotations(DRIVER)?, call)?;
    Ok(Built { warm: None, ..built })
}

fn prepare(
    dir: &BuildDir,
    tool: Installation,
    text: &str,
    driver: &str,
    call: Option<&Call>,
) -> Result<Built> {
    dir.write(&dir.copy, text)?;
    // A version manager's wrapper takes longer to start than Python does, and starts are many.
    let itself = tool.said.lines().last().filter(|path| Path::new(path).is_file());
    let python = itself.map_or(tool.launch, |path| Launch::new(path, &dir.scratch));
    // -B writes no bytecode beside what the solution imports. With the handler, a segfault shows how
    // deep it was.
    let python = python.args(["-B"]).env("PYTHONIOENCODING", "utf-8:replace");
    let python = python.env("PYTHONFAULTHANDLER", "1").search_path("PYTHONPATH", None)?;
    let Some(Call { function, .. }) = call else {
        // A slip in the syntax is an error, where at run time it would look like a crash.
        dir.compile(&python.clone().args(["-m", "py_compile", &dir.copy]))?;
        dir.write("pypyjit.py", PYPYJIT)?;
        dir.write("gridfuzz_warm.py", include_str!("warm.py"))?;
        let python = python.search_path("PYTHONPATH", Some(&dir.home))?;
        let [driver, copy] = ["gridfuzz_warm.py", &dir.copy].map(|name| dir.scratch.join(name));
        let warm = python
            .clone()
            .args(["-S"])
            .args([&driver, &copy])
            .args([imports(&dir.source).join(" ")]);
        return Ok(Built { warm: Some(warm), ..python.args([copy]).into() });
    };
    dir.write("gridfuzz_driver.py", driver)?;
    let (class, line) = (function.path().join("."), function.line.to_string());
    // -u loses no print in a crash.
    let arguments = ["-u", "gridfuzz_driver.py", &dir.copy, &class, &function.name, &line];
    Ok(python.args(arguments).args([&dir.home]).into())
}

fn imports(source: &Source) -> Vec<&str> {
    let mut modules = Vec::new();
    for statement in source.nodes(&["import_statement", "import_from_statement"]) {
        let field = if statement.kind() == "import_statement" { "name" } else { "module_name" };
        for module in statement.children_by_field_name(field, &mut statement.walk()) {
            modules.extend(source.text[module.byte_range()].split_whitespace().next());
        }
    }
    modules
}

/// But for its types, the driver keeps to what Python 2 and 3 share.
fn without_annotations(driver: &str) -> Result<String> {
    let typed = Source::parse(driver.into(), &(PYTHON.grammar)())?;
    let mut plain = typed.clone();
    for annotation in typed.nodes(&["type"]) {
        let colon_or_arrow = annotation.prev_sibling().unwrap_or(annotation);
        plain.blank(colon_or_arrow.start_byte()..annotation.end_byte());
    }
    plain.blank_all(typed.find(r"(?m)^from (?:__future__|typing) import .*"));
    Ok(plain.text)
}
