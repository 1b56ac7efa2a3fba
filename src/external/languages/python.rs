use anyhow::Result;

use super::{Language, Launch, Syntax, Workshop};

pub(super) const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3", "python3"],
    syntax: Syntax::Indented,
    comments_and_strings: r#"(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    noise: r"^\s*[~^]+$",
    build,
};

fn build(shop: Workshop) -> Result<Launch> {
    let python = shop.tool(&["python3", "python"], None, "Python 3")?;
    shop.write(&shop.copy, &shop.source.text)?;
    shop.write("gridfuzz_driver.py", include_str!("driver.py"))?;
    let chosen = &shop.entry.chosen;
    let (class, line) = (chosen.class().unwrap_or_default(), chosen.line.to_string());
    // -B writes no bytecode beside what the solution imports. -u loses no print in a crash.
    let arguments = ["-B", "-u", "gridfuzz_driver.py", &shop.copy, class, &chosen.name, &line];
    Ok(python
        .args(arguments)
        .args([&shop.home])
        .env("PYTHONIOENCODING", "utf-8:replace")
        .env("PYTHONHASHSEED", "0"))
}
