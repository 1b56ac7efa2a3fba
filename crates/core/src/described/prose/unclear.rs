//! What to say of lines that the grammar refuses.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use anyhow::Error;
use regex_lite::Regex;

use super::doubts::NOT_READ;
use super::examples;
use super::phrases::bullet;
use crate::described::rule::grammar;
use crate::described::rule::syntax::WAY_OUT;
use crate::model::without_repeats;
use crate::text::pattern;

/// One of each form, for the error about a rule that has none of them.
const FORMS: [&str; 28] = [
    "m == grid.length",
    "1 <= m, n <= 50",
    "n is odd",
    "0 <= grid[i][j] < n * n",
    "grid[i][j] is '.' or '#'",
    "grid[i][j] is -1 or in the range [1, n^2]",
    "grid[i][j] is a lowercase English letter",
    "grid[0][0] == grid[m - 1][n - 1] == 0",
    "count(grid == 'S') == 1",
    "start is a cell of grid",
    "start and goal are cells of grid that hold '.'",
    "sum(grid) == 9",
    "distinct(grid)",
    "distinct(rows of cells)",
    "queries[i][0] <= queries[i][2]",
    "tests: 1 <= t <= 10^4",
    "sum(m * n) <= 2 * 10^5",
    "rows of grid are sorted",
    "words[i].length varies",
    "answer in any order",
    "answer in any case",
    "answer within 1e-6",
    "answer never varies",
    "answer is a grid",
    "answer is a list of points",
    "answer is the same when grid is transposed, mirrored or turned",
    "stdin: m n k; grid",
    "files: input.txt output.txt",
];
const SUGGESTED_FORMS: usize = 3;

/// Refused lines that can be read two ways: a pattern, and what to write for each reading.
const TWO_WAYS: [(&str, [&str; 2]); 8] = [
    (
        r"^(.+?) ?(?:can be|可能[为是]|可以[为是]) ?([^,]+)$",
        ["`$1 is $2`, if it has no other value", "nothing, if that is one value among others"],
    ),
    (
        r"^(.+) or (.+?) (?:is|are) (.+)$",
        ["`$1 and $2 are $3`, if it holds for each", "a function `is_valid`, if one is enough"],
    ),
    (
        r"^(.+?) (?:is|are) (.*range.*?),? and (.+)$|^(.+?) (?:is|are) (.+?),? and (.*range.*)$",
        ["`$1$4 is $2$5` and `$1$4 is $3$6`, on two lines", "`$1$4 is $2$5 or $3$6`"],
    ),
    (r"^(.+? (?:is|are) .*\d),(\d{3}\b.*)$", ["`$1$2`, for one number", "`$1, $2`, for two"]),
    (
        r"^(.+?) (?:is|are|==?) (.+ or |.+, )?(-?[^-]+?) ?- ?([^,]+)$",
        ["`$1 is ${2}in the range [$3, $4]`", "`$1 is $2($3 - $4)`"],
    ),
    (
        r"^([^,]*?[<>=] ?)?([^,<>=]+), ?([^,<>=]+?) ?([<>=]=?) ?([^,<>=]+), ?([^,<>=]+)$",
        [
            "`$1$2 $4 $5` and `$1$3 $4 $6`, in pairs",
            "`$1$2, $3 $4 $5` and `$1$2, $3 $4 $6`, each with each",
        ],
    ),
    (
        r"^([^,]*?[<>=] ?[^,<>=]+)((?:,[^,<>=]+)*), ?([^,<>=]+?[<>=!].*)$",
        ["`$1$2` and `$3`, on two lines", "a line for each term of the list, if it is one chain"],
    ),
    (
        r"^([^<>]+[<>]=?[^<>]+[<>]=?)[^<>]+[<>]=?([^<>]+)[<>]=?([^<>]+)$",
        ["`$1$3`, if it was pasted twice", "each comparison on a line, if `$2` is in two of them"],
    ),
];

/// The error for a statement that does not load, with a description to start from.
#[derive(Debug, thiserror::Error)]
#[error("{why}")]
pub struct Draft {
    pub why: String,
    pub text: String,
}

impl Draft {
    /// `text` has all that was read. `grid` is the name that suggested rules use.
    pub(super) fn new(why: &str, mut text: String, unread: &[String], grid: &str) -> Self {
        let mut why = why.to_owned() + if unread.is_empty() { "" } else { ":" };
        for line in without_repeats(unread) {
            why += &format!("\n    {line}");
            text += &comment(line, grid);
        }
        Self { why, text }
    }

    /// A statement that is a description but for the lines with these numbers.
    pub(super) fn without(lines: &[&str], refused: &[usize], why: &Error) -> Self {
        let mut text = String::new();
        for (number, line) in (1..).zip(lines) {
            text += &match refused.contains(&number) {
                true => comment(bullet().replace(line, "").trim(), "grid"),
                false => format!("{line}\n"),
            };
        }
        Self { why: why.to_string(), text }
    }
}

fn comment(line: &str, grid: &str) -> String {
    let is_on_values = |form: &String| !pattern!(r"^answer|^\w+:").is_match(form);
    let nearest = nearest_forms(line, grid).into_iter().find(is_on_values).unwrap_or_default();
    format!("{NOT_READ}{line}\n#   nearest rule: {nearest}\n")
}

/// For a line that stands as `written`, and was made into `formula`.
pub(crate) fn refusal(line: usize, written: &str, formula: &str) -> String {
    static PATTERNS: LazyLock<[Regex; TWO_WAYS.len()]> =
        LazyLock::new(|| TWO_WAYS.map(|(pattern, _)| Regex::new(pattern).expect("it is valid")));
    for (pattern, (_, readings)) in PATTERNS.iter().zip(TWO_WAYS) {
        if let Some(found) = pattern.captures(formula) {
            let expanded = |reading| {
                let mut text = String::new();
                found.expand(reading, &mut text);
                text
            };
            let readings = readings.map(expanded);
            // Prose can match a pattern too, but then the first reading is no rule either.
            let mut suggested = readings[0].split('`').skip(1).step_by(2);
            if suggested.all(|rule| grammar::parse(rule).is_some()) {
                return two_ways(line, written, readings);
            }
        }
    }
    if examples::find(written).is_ok_and(|found| !found.is_empty()) {
        return format!("line {line}, `{written}`: Examples go above a line `Constraints:`.");
    }
    if pattern!(r"\d\.\d+ *[<>]|[<>]=? *-?\d+\.\d").is_match(written) {
        return format!(
            "line {line}, `{written}`: bounds are whole numbers, as are all the values that are made"
        );
    }
    let nearest = nearest_forms(written, "grid")[..SUGGESTED_FORMS].join("\n    ");
    format!(
        "line {line}, `{written}`: this rule is not understood. The nearest forms are:\n    {nearest}\n{WAY_OUT}"
    )
}

/// The forms for a problem whose grid has this name, with the nearest to a line first.
fn nearest_forms(written: &str, grid: &str) -> Vec<String> {
    let mut forms = FORMS.map(String::from).to_vec();
    forms.sort_by_cached_key(|form| (-1e6 * strsim::sorensen_dice(form, written)) as i64);
    if pattern!("distinct|different|unique|permutation|[Nn]o two").is_match(written) {
        forms.insert(0, "distinct(grid)".into());
    } else if pattern!("creasing|scending").is_match(written) {
        forms.insert(0, "cells of grid are sorted".into());
    }
    forms.splice(..0, as_a_count(written));
    without_repeats(forms).iter().map(|form| form.replace("grid", grid)).collect()
}

/// For a sentence that counts cells. Unless it quotes their values, one has to be filled in.
fn as_a_count(written: &str) -> Option<String> {
    let amount = pattern!(
        r"(?i)\b(?:(at least)|(at most|no more than)|exactly|only) (once|one|two|three|\d+)\b"
    );
    let found = amount.captures(written)?;
    let comparison = match (found.get(1), found.get(2)) {
        (Some(_), _) => ">=",
        (_, Some(_)) => "<=",
        _ => "==",
    };
    let amount = with_digits(&found[3].to_lowercase().replace("once", "one"));
    let mut counts = Vec::from_iter(
        quoted_characters(written).iter().map(|it| format!("count(grid == '{it}')")),
    );
    counts.extend(counts.is_empty().then(|| "count(grid == VALUE)".into()));
    Some(format!("{} {comparison} {amount}", counts.join(", ")))
}

/// The characters that a text names: in quotes, or as a capital letter within a sentence.
pub(crate) fn quoted_characters(text: &str) -> BTreeSet<char> {
    let found = pattern!(r#"'([!-~])'|"([!-~])"|[a-z,] ([A-Z])\b"#).captures_iter(text);
    found.filter_map(|it| it.iter().skip(1).flatten().next()?.as_str().chars().next()).collect()
}

/// Small numbers as digits.
pub(crate) fn with_digits(text: &str) -> String {
    let mut text = text.to_owned();
    for (number, word) in
        (1..).zip(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"])
    {
        text = text.replace(word, &number.to_string());
    }
    text
}

/// For a dash and a space before a number, where no other line has a bullet.
pub(crate) fn dash(line: usize, rest: &str) -> String {
    let readings = [format!("`-{rest}`, for a minus sign"), format!("`{rest}`, for a bullet")];
    two_ways(line, &format!("- {rest}"), readings)
}

pub(crate) fn two_ways(line: usize, written: &str, [one, other]: [String; 2]) -> String {
    format!(
        "line {line}, `{written}`: this can be read two ways. Write\n    {one}, or\n    {other}."
    )
}

/// An error about a description, for someone who has closures in place of a reference's file.
pub(crate) fn in_rust_words(error: Error) -> Error {
    let way_out = "A rule with no formula goes in a closure, with `Comparison::is_valid`; then take \
                   its line out, or put a # before it.";
    Error::msg(format!("{error:#}").replace(WAY_OUT, way_out))
}
