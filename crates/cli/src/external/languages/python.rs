use std::path::Path;

use anyhow::Result;

use super::{BuildDir, Built, Call, Dialects, Language, Launch, Source, Toolchain};

pub(super) const PYTHON: Language = Language {
    is_compiled: false,
    noise: r"^\s*[~^]+$",
    dialects,
    ..Language::new(
        "Python",
        &["py", "py3", "python3"],
        || tree_sitter_python::LANGUAGE.into(),
        build,
    )
};
static PYTHON_2: Language = Language { name: "Python 2", build: build_as_python_2, ..PYTHON };
static PYTHON_3: Language = Language { name: "Python 3", ..PYTHON };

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
const IMITATED: &str = "there is no Python 2 here, so this ran on Python 3 with integer division, \
    `xrange` and `print` as in Python 2; any other difference may be the cause";

/// LeetCode's template for Python 2 is a weak mark, as it is good Python 3 too.
fn dialects(python: &'static Language, source: &Source) -> Dialects {
    let has = |regex| !source.find(regex).is_empty();
    let defines_xrange = has(
        r"\b(?:def|as|import|for)\b[\w ,]*\bxrange\s*(?:\(.*\):|,|in\b|\n)|\bxrange\s*(?:,[\w ,]*)?=[^=]",
    );
    if has(r"\bxrange\b") && !defines_xrange || !source.nodes(&["print_statement"]).is_empty() {
        return (&PYTHON_2, None);
    }
    let has_syntax_of_3 = !source
        .nodes(&["type", "interpolation", "nonlocal_statement", "named_expression"])
        .is_empty();
    if has(r"\bclass\s+Solution\s*\(\s*object\s*\)") && !has_syntax_of_3 {
        return (&PYTHON_2, Some(&PYTHON_3));
    }
    (python, None)
}

fn build(dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    let python = find(&TOOLCHAIN, &dir)?;
    prepare(&dir, python, &dir.source.text, DRIVER, call)
}

fn build_as_python_2(dir: BuildDir, call: Option<&Call>) -> Result<Built> {
    let python = match find(&TOOLCHAIN_2, &dir) {
        Ok(python) => python,
        Err(_) if call.is_some() => return imitate_python_2(&dir, call),
        Err(missing) => return Err(missing),
    };
    // The mark tells Python 2 that comments may be in UTF-8.
    let text = format!("\u{feff}{}", dir.source.text);
    let built = prepare(&dir, python, &text, &without_annotations(DRIVER)?, call)?;
    Ok(Built { warm: None, ..built })
}

fn imitate_python_2(dir: &BuildDir, call: Option<&Call>) -> Result<Built> {
    let mut brackets = Vec::new();
    for print in dir.source.spans(&["print_statement"]) {
        brackets.extend([(print.start + "print".len(), "(".into()), (print.end, ")".into())]);
    }
    let python = find(&TOOLCHAIN, dir)?.env("GRIDFUZZ_AS_PYTHON_2", "1");
    let built = prepare(dir, python, &dir.source.with_insertions(brackets), DRIVER, call)?;
    Ok(Built { caveat: Some(IMITATED.into()), ..built })
}

fn find(toolchain: &Toolchain, dir: &BuildDir) -> Result<Launch> {
    let tool = toolchain.find(dir)?;
    // A version manager's wrapper takes longer to start than Python does, and starts are many.
    let itself = tool.said.lines().last().filter(|path| Path::new(path).is_file());
    let python = itself.map_or(tool.launch, |path| Launch::new(path, &dir.scratch));
    // -B writes no bytecode beside what the solution imports.
    Ok(python.args(["-B"]).env("PYTHONIOENCODING", "utf-8:replace").env("PYTHONHASHSEED", "0"))
}

fn prepare(
    dir: &BuildDir,
    python: Launch,
    text: &str,
    driver: &str,
    call: Option<&Call>,
) -> Result<Built> {
    dir.write(&dir.copy, text)?;
    // A segfault then shows how deep it was.
    let python = python.env("PYTHONFAULTHANDLER", "1");
    // A program has the limit that it sets itself, and a function one that grows with its input.
    let built = |launch: Launch| Built { stack_cells: usize::MAX, ..launch.into() };
    let Some(Call { function, .. }) = call else {
        // A slip in the syntax is an error, where at run time it would look like a crash.
        dir.compile(&python.clone().args(["-m", "py_compile", &dir.copy]))?;
        dir.write("pypyjit.py", PYPYJIT)?;
        dir.write("gridfuzz_warm.py", include_str!("warm.py"))?;
        let python = python.env("PYTHONPATH", &dir.home);
        let [driver, copy] = ["gridfuzz_warm.py", &dir.copy].map(|name| dir.scratch.join(name));
        let warm = python
            .clone()
            .args(["-S"])
            .args([&driver, &copy, &dir.home])
            .args(imports(&dir.source));
        return Ok(Built { warm: Some(warm), ..built(python.args([copy])) });
    };
    dir.write("gridfuzz_driver.py", driver)?;
    let (class, line) = (function.path().join("."), function.line.to_string());
    // -u loses no print in a crash.
    let arguments = ["-u", "gridfuzz_driver.py", &dir.copy, &class, &function.name, &line];
    Ok(built(python.args(arguments).args([&dir.home])))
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
    for import in typed.find(r"(?m)^from (?:__future__|typing) import .*") {
        plain.blank(import);
    }
    Ok(plain.text)
}
