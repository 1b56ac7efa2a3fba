//! From an AtCoder statement to an ordinary description.
//!
//! The `Input` section gives the `layout`, and each line of `Constraints` is one of the known
//! `sentences` or a formula. The samples become examples, which must keep both. Nothing is guessed.

mod layout;
mod sentences;

use anyhow::{Result, bail, ensure};

use self::layout::{Arrangement, InputFormat};
use super::draft;
use super::sections::{Sections, preamble};
use super::unclear::Draft;
use crate::text::pattern;

/// None unless the text has the marks of such a statement.
pub(crate) fn translate(text: &str) -> Result<Option<String>> {
    let Some(sections) = Sections::of(text) else { return Ok(None) };
    ensure!(
        !pattern!(r"(?m)(?i:\binteractive (?:problem|task))|^\W*Interaction").is_match(text),
        "this is an interactive problem, and those are not supported"
    );
    let has_its_order = sections.place("constraints").is_some_and(|it| {
        Some(it) < sections.place("input").max(sections.place("input and output"))
    });
    if !has_its_order && !pattern!(r"(?im)^(?:the )?input is given from standard").is_match(text) {
        return Ok(None);
    }

    let mut unread = Vec::new();
    let [constraints, input, output] = ["Constraints", "Input", "Output"].map(|title| {
        let found = sections.lines(&title.to_lowercase());
        unread.extend(found.is_none().then(|| format!("there is no heading `{title}`")));
        found.unwrap_or_default()
    });
    let mut layout = InputFormat::read(&input)?;
    layout.has_strings =
        constraints.iter().any(|it| pattern!("string|consist|letter|'.'").is_match(it));
    if layout.stdin.is_empty()
        && let Some(draft) = draft::of_contest(text)
    {
        bail!(draft);
    }
    unread.extend(layout.unread.clone());

    let mut rules = Vec::new();
    for line in &constraints {
        match sentences::as_rules(line, &layout) {
            Some(found) => rules.extend(found),
            None => unread.push(line.clone()),
        }
    }
    if layout.tests.is_some() && !rules.iter().any(|rule| rule.starts_with("tests:")) {
        unread.push("there are no bounds on the count of tests".into());
    }
    let output = output.join(" ");
    let is_on_error = pattern!(r"(?i)\b(?:absolute|relative)\b.*\b(?:error|difference)\b");
    for sentence in output.split(". ").filter(|sentence| is_on_error.is_match(sentence)) {
        match pattern!(r"^[^^*]*\b10\^\(?-(\d+)[^^]*$").captures(sentence) {
            Some(found) => rules.push(format!("answer within 10^-{}", &found[1])),
            None => unread.push(sentence.into()),
        }
    }
    let rules = with_layout(&layout, rules);

    // All that is promised of the input stands under `Constraints`, so only the output can be in doubt.
    let mut text = preamble(&output, &sections.samples(true));
    rules.iter().for_each(|rule| text += &format!("{rule}\n"));
    if !unread.is_empty() {
        let why = "this is taken for an AtCoder statement, but these parts are not understood";
        bail!(Draft::new(why, text, &unread, layout.only_grid().map_or("grid", |name| name)));
    }
    Ok(Some(text))
}

/// The shapes, then the rules of `Constraints`, and then the `stdin:` rule.
fn with_layout(layout: &InputFormat, rules: Vec<String>) -> Vec<String> {
    let mut all = Vec::new();
    for (length, of) in &layout.lengths {
        all.push(format!(
            "{} == {of}.length",
            sentences::formula(length, layout).unwrap_or(length.clone())
        ));
    }
    for (name, shape) in &layout.shapes {
        let has_numbers = *shape == Arrangement::Lines
            && rules.iter().any(|it| it.contains(&format!("{name}[i][0]")));
        all.extend(has_numbers.then(|| format!("1 == {name}[i].length")));
    }
    all.extend(rules);
    all.extend((!layout.stdin.is_empty()).then(|| format!("stdin: {}", layout.stdin.join("; "))));
    all
}
