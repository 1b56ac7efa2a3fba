//! A description to start from, for a statement that does not load.
//!
//! Unlike a translation, a draft has guesses in it: the `bounds` that stand in the prose, and the
//! `layout` that `fitting` finds for the samples. So it is only ever printed, for its user to read and save.

mod bounds;
mod fitting;
mod layout;

use std::collections::BTreeSet;

use self::fitting::Name;
use self::layout::Layout;
use super::numbers::{Powers, writes_a_power};
use super::sections::{Sections, preamble};
use super::unclear::{Draft, quoted_characters};
use crate::model::without_repeats;
use crate::text::pattern;

const NO_LAYOUT: &str =
    "# No layout fits the sample. Write one, such as `stdin: n m; grid[n][m]`, or use --gen.\n";

/// None unless the text is a contest's statement.
pub(crate) fn of_contest(text: &str) -> Option<Draft> {
    let sections = Sections::of(text)?;
    let mut on_input = sections.lines("input")?;
    on_input.extend(sections.lines("constraints").unwrap_or_default());
    let (on_input, story) = (sentences(&on_input), sentences(&sections.story()));
    let (samples, prose) = (sections.samples(false), on_input.join("\n"));
    let names = bounds::names(&prose, &story.join("\n"));
    let without_bounds = Vec::from_iter(on_input.iter().map(|it| bounds::split_off(it).1));
    let layout = fitting::layout(&samples, &names, &without_bounds.join("\n"));

    let (rules, unread) = rules_in(&on_input, &story, layout.as_ref());

    let output = sections.lines("output").unwrap_or_default().join("\n\n");
    let mut draft = preamble(&output, &samples);
    draft += &with_powers(&rules, writes_a_power(text));
    match &layout {
        Some(layout) => {
            for (cells, in_samples) in layout.texts() {
                draft += &format!("{cells} is {}\n", characters(in_samples, &prose, &names));
            }
            draft += &layout.as_rule();
        }
        None => draft += NO_LAYOUT,
    }
    let mut why = "this statement gives its input in prose, so it needs a description".to_owned();
    why += if unread.is_empty() { "" } else { ". No rule was found for" };
    Some(Draft::new(&why, draft, &unread, layout.as_ref().map_or("grid", Layout::first_table)))
}

/// The rules, and the sentences and bounds that have not become one.
fn rules_in(
    on_input: &[String],
    story: &[String],
    layout: Option<&Layout>,
) -> (Vec<String>, Vec<String>) {
    let (mut rules, mut unread) = (Vec::new(), Vec::new());
    for sentence in on_input {
        let (found, rest) = bounds::split_off(sentence);
        for bound in &found {
            match bounds::as_rule(bound, layout) {
                Some(rule) => rules.push(rule),
                // The range of an index says nothing.
                None if pattern!(r"^\d+ ?<=? ?[ij](?:, ?j)? ?<").is_match(bound) => {}
                None => unread.push(bound.clone()),
            }
        }
        if promises_more(&rest) || found.is_empty() && !only_tells_the_layout(&rest) {
            unread.push(sentence.clone());
        }
    }
    // The story also bounds what it defines, so it only counts for names that have no bound below it.
    let bounded = bounds::bounded_names(&on_input.join("\n"));
    for sentence in story {
        for bound in bounds::split_off(sentence).0 {
            let is_new = bounds::bounded_names(&bound).iter().any(|name| !bounded.contains(name));
            rules.extend(bounds::as_rule(&bound, layout).filter(|_| is_new));
        }
        unread.extend(sentence.contains("guarantee").then(|| sentence.clone()));
    }

    if layout.is_some_and(|it| it.tests.is_some())
        && !rules.iter().any(|it| it.starts_with("tests:"))
    {
        rules.insert(0, "tests: 1 <= t <= 10".into());
        unread.push("the count of tests has no bounds, so 10 is a guess".into());
    }

    (rules, unread)
}

/// Subscripts join their names, as pasting leaves them, and `a1, a2, ..., an` becomes `ai`.
fn sentences(lines: &[String]) -> Vec<String> {
    let text = lines.join("\n").replace(",000", "000");
    let text = pattern!(r"_\{?(\w+)(?:, ?(\w+)\})?\}?").replace_all(&text, "$1$2");
    let text = pattern!(r"\b([a-zA-Z])\w*\[(i)\](?:\[(j)\])?").replace_all(&text, "$1$2$3");
    let text = pattern!(r"\b([a-zA-Z]i), ?([j1])\b").replace_all(&text, "$1$2");
    let text = pattern!(r"\b([a-zA-Z])i?[01],[\w, ]*\.\.\.[, ]*[\w+-]+(?:,\w\b)?")
        .replace_all(&text, "${1}i");
    let text = pattern!(r#"([\w)'"])\. +([A-Z])"#).replace_all(&text, "$1.\n$2");
    bounds::kept_apart(&text).lines().map(String::from).collect()
}

/// For what is left of a sentence without its bounds.
fn promises_more(rest: &str) -> bool {
    let rest = pattern!(r#"exactly \w+ (?:characters|integers|symbols|lines)|'.'|".""#)
        .replace_all(rest, "");
    pattern!(
        r"(?i)guarantee|assume|constraint|exactly|at least|at most|exceed|distinct|different|unique|\bno\b [^.]*\bsame|permutation|always|sorted|creasing|scending|non.?zero|prime|divisible|multiple of|power of|palindrom|balanced|correct|(?:of|forms?) (?:a|the) tree|\bedges?\b|connected|\b(?:even|odd)\b|[=<>]"
    )
    .is_match(&rest)
}

fn only_tells_the_layout(sentence: &str) -> bool {
    pattern!(
        r#"(?i)\b(?:lines?|tests?|testcases?|follow|describ|descript|denot|represent|character|symbol|means?\b|is the number|numbered|are integers)|'.'|"."|^\W*$|^.(?: -|:)"#
    )
    .is_match(sentence)
}

/// The rules, a line each, with the powers that pasting has flattened.
fn with_powers(rules: &[String], are_intact: bool) -> String {
    let numbered = Vec::from_iter(rules.iter().cloned().enumerate());
    let (mut powers, mut text) = (Powers::of(&numbered, are_intact), String::new());
    for rule in without_repeats(rules) {
        text += &format!("{}\n", powers.restored(rule));
    }
    for remark in powers.remarks().unwrap_or_else(|doubt| vec![doubt.to_string()]) {
        text += &format!("# note: {remark}\n");
    }
    text
}

/// What a text may hold: the characters of the samples, and those that the prose names.
fn characters(in_samples: &BTreeSet<char>, prose: &str, names: &[Name]) -> String {
    let mut single = in_samples | &quoted_characters(prose);
    single.retain(|it| {
        in_samples.contains(it) || names.iter().all(|name| name.base != it.to_string())
    });
    let mut choices = Vec::new();
    for (wording, range) in [
        (pattern!(r"(?i)(?:lower.?case|small) (?:\w+ )*letter"), 'a'..='z'),
        (pattern!(r"(?i)(?:upper.?case|capital) (?:\w+ )*letter|A'? (?:and|to) '?Z"), 'A'..='Z'),
        (pattern!(r"\bdigits?\b"), '0'..='9'),
    ] {
        if wording.is_match(prose) {
            single.retain(|it| !range.contains(it));
            choices.push(format!("'{}'-'{}'", range.start(), range.end()));
        }
    }
    choices.extend(single.iter().map(|it| format!("'{it}'")));
    choices.join(", ")
}
