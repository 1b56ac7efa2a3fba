//! From an AtCoder statement to an ordinary description.
//!
//! The `Input` section gives the `layout`, and each line of `Constraints` is one of the known
//! `sentences` or a formula. The samples become examples, which must keep both. Nothing is guessed.

mod layout;
mod sentences;

use std::fmt::Write;

use anyhow::{Error, Result, anyhow, bail, ensure};

use self::layout::{Arrangement, InputFormat};
use super::phrases::bullet;
use super::{doubts, latex};
use crate::reader::cleaned;
use crate::text::pattern;

pub(crate) const DRAFT: &str = "Save this draft, mend it, and give that as the problem:";
const START: &str = "tests: 1 <= t <= 10^4
1 <= m, n <= 1000
sum(m * n) <= 10^6
1 <= k <= 10^9
grid[i][j] is '.' or '#'
stdin: m n k; grid";

/// Each heading in small letters and without its number, and the text below it.
fn sections(text: &str) -> Vec<(String, String)> {
    let heading = pattern!(
        r"(?i)^(?:[#*\s]*(constraints|input|output|input and output|sample (?:in|out)put)[ \d*]*(?:copy)?|```(input|output)\d+|##+ (.*))\s*$"
    );
    let mut sections = vec![(String::new(), String::new())];
    for line in text.lines().filter(|line| line.trim() != "Copy") {
        if let Some(found) = heading.captures(line) {
            let fenced = found.get(2).map(|it| format!("sample {}", it.as_str()));
            let title = found.get(1).or(found.get(3)).map(|it| it.as_str().to_lowercase());
            sections.push((fenced.or(title).unwrap_or_default(), String::new()));
        } else if let Some((_, body)) = sections.last_mut() {
            *body += &format!("{line}\n");
        }
    }
    sections
}

/// The lines without their markup.
fn plain_lines(body: &str) -> Vec<String> {
    let mut lines = Vec::new();
    for line in body.lines().filter(|line| !line.starts_with("```")) {
        let mut line = bullet().replace(line.trim_start_matches('>'), "").replace("&amp;", "&");
        for (sign, plain) in [
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("<br>", ""),
            ("**", ""),
            ("≤", r"\leq "),
            ("≥", r"\geq "),
            ("≠", r"\neq "),
            ("×", r"\times "),
            ("…", "..."),
            ("⋯", "..."),
            ("⋮", ":"),
        ] {
            line = line.replace(sign, plain);
        }
        let line = latex::plain(&line);
        lines.push(pattern!("`(.)`").replace_all(line.trim(), "'$1'").into_owned());
    }
    lines.retain(|line| !line.is_empty());
    lines
}

/// None unless the text has the marks of such a statement.
pub(crate) fn translate(text: &str) -> Result<Option<String>> {
    let text = cleaned(text);
    let sections = sections(&text);
    let place = |title: &str| sections.iter().position(|it| it.0 == title);
    let is_description = pattern!(r"(?m)^\s*stdin:|\.length\b").is_match(&text);
    let has_its_order = place("constraints")
        .is_some_and(|it| Some(it) < place("input").max(place("input and output")));
    if is_description
        || !has_its_order
            && !pattern!(r"(?im)^(?:the )?input is given from standard").is_match(&text)
    {
        return Ok(None);
    }
    ensure!(
        !pattern!(r"(?i)\binteractive (?:problem|task)").is_match(&text),
        "this is an interactive problem, and those are not supported"
    );
    let mut unread = Vec::new();
    let [constraints, input, output] = ["Constraints", "Input", "Output"].map(|title| {
        let found = place(&title.to_lowercase()).map(|at| plain_lines(&sections[at].1));
        unread.extend(found.is_none().then(|| format!("there is no heading `{title}`")));
        found.unwrap_or_default()
    });
    let layout = InputFormat::read(&input)?;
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

    // All that is promised of the input stands under `Constraints`, so only these can be in doubt.
    let doubtful: String =
        doubts::sentences(&output).iter().map(|it| format!("{it}\n\n")).collect();
    let mut text = doubtful + &examples(&sections) + "Constraints:\n";
    rules.iter().for_each(|rule| text += &format!("{rule}\n"));
    if !unread.is_empty() {
        let marked: String = unread.iter().map(|line| format!("NOT READ: {line}\n")).collect();
        bail!(
            "this is taken for an AtCoder statement, but these parts are not understood:\n    {}\n{DRAFT}\n\n{text}{marked}",
            unread.join("\n    ")
        );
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

/// A sample ends at its fence, or at the blank line before its explanation.
fn examples(sections: &[(String, String)]) -> String {
    let (mut text, mut last) = (String::new(), "");
    for (title, body) in sections {
        let label = match &title[..] {
            "sample input" => "Input",
            // An explanation may have blocks of its own.
            "sample output" if last == "Input" => "Output",
            _ => continue,
        };
        last = label;
        let body = body.trim_start_matches('\n');
        let body = body.strip_prefix("```\n").filter(|rest| rest.contains("```")).unwrap_or(body);
        let lines: Vec<&str> = body
            .lines()
            .take_while(|line| !line.trim().is_empty() && !line.starts_with("```"))
            .collect();
        if !lines.is_empty() {
            let _ = writeln!(text, "{label}:\n{}\n", lines.join("\n"));
        }
    }
    text
}

/// The error for a text that is no description. If it is a statement with its bounds in prose, it
/// gets a description to start from.
pub(crate) fn if_of_another_judge(text: &str, error: Error) -> Error {
    let has = |title| {
        pattern!(r"(?im)^[#*\s]*(input|output)(?: format| specification)?\b[^\n\[=]{0,40}$")
            .captures_iter(text)
            .any(|it| it[1].eq_ignore_ascii_case(title))
    };
    if !has("input")
        || !has("output")
        || pattern!(r"(?m)^\s*stdin:|\.length\b").is_match(text)
        || pattern!(r"(?im)^[#*\s]*input\s*:\s*\w+\s*=").is_match(text)
    {
        return error;
    }
    anyhow!(
        "{error}\n\nThis looks like a statement with its bounds in prose: it has no heading `Constraints` with a layout under `Input` after it, as AtCoder's have. Bounds are never guessed, so write them as rules, starting from these:\n\n{START}"
    )
}
