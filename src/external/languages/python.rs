use std::path::Path;

use anyhow::Result;

use super::{Call, Language, Launch, Workshop};

pub(super) const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3", "python3"],
    is_compiled: false,
    grammar: || tree_sitter_python::LANGUAGE.into(),
    noise: r"^\s*[~^]+$",
    build,
};

fn build(shop: Workshop, call: Option<&Call>) -> Result<Launch> {
    let mut python = shop.tool(&["python3", "python"], None, "Python 3")?;
    // A version manager's wrapper takes longer to start than Python does, and starts are many.
    let ask = python.clone().args(["-c", "import sys; print(sys.executable)"]);
    if let (true, path) = shop.attempt(&ask)?
        && Path::new(path.trim()).is_file()
    {
        python = Launch::new(path.trim(), &shop.scratch);
    }
    // -B writes no bytecode beside what the solution imports.
    let python =
        python.args(["-B"]).env("PYTHONIOENCODING", "utf-8:replace").env("PYTHONHASHSEED", "0");
    shop.write(&shop.copy, &shop.source.text)?;
    let Some(Call { function, .. }) = call else {
        // A slip in the syntax is an error, where at run time it would look like a crash.
        shop.compile(&python.clone().args(["-m", "py_compile", &shop.copy]), |_| None)?;
        return Ok(python.args([&shop.copy]).env("PYTHONPATH", &shop.home));
    };

    shop.write("gridfuzz_driver.py", include_str!("driver.py"))?;
    let (class, line) = (function.class().unwrap_or_default(), function.line.to_string());
    // -u loses no print in a crash.
    let arguments = ["-u", "gridfuzz_driver.py", &shop.copy, class, &function.name, &line];
    Ok(python.args(arguments).args([&shop.home]))
}
