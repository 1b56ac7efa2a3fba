//! Taking a description apart into its examples and its rules.

use anyhow::{Error, Result, anyhow, ensure};

use super::examples::{self, Written};
use super::grammar;
use super::phrases::{self, pattern};
use super::syntax::Stated;

/// Far more than any statement has. They bound the time and the stack that parsing takes.
const MOST_RULES: usize = 100;
const LONGEST_RULE: usize = 300;

/// One of each form, for the error about a rule that has none of them.
const FORMS: [&str; 14] = [
    "m == grid.length",
    "1 <= m, n <= 50",
    "n is odd",
    "0 <= grid[i][j] < n * n",
    "grid[i][j] is '.' or '#'",
    "grid[i][j] is -1 or in the range [1, n^2]",
    "grid[i][j] is a lowercase English letter",
    "grid[0][0] == grid[m - 1][n - 1] == 0",
    "count(grid == 'S') == 1",
    "sum(grid) == 9",
    "distinct(grid)",
    "rows of grid are sorted",
    "answer in any order",
    "stdin: m n k; grid",
];
const SUGGESTED_FORMS: usize = 3;

pub(super) const WAY_OUT: &str = "A rule with no formula goes in a function `is_valid(args...)` in \
    the reference's file; then take this line out, or put a # before it.";

#[derive(Default)]
pub(super) struct Statement {
    pub name: Option<(usize, String)>,
    pub examples: Vec<Written>,
    pub rules: Vec<Stated>,
    /// Each number that was taken for a power, as in `105 as 10^5`.
    pub readings: Vec<String>,
    /// The lines of notes that would have been rules anywhere else.
    pub formulas_in_notes: Vec<usize>,
}

impl Statement {
    pub fn parse(text: &str) -> Result<Self> {
        let text = cleaned(text);
        let lines: Vec<&str> = text.lines().collect();
        let heading =
            pattern!(r"(?i)^[\s#*]*(?:constraints?|提示|约束条件)[\s*]*(?:[:：][\s*]*(.*))?$");
        let start = lines.iter().position(|line| heading.is_match(line));
        let examples = examples::find(&lines[..start.unwrap_or(0)].join("\n"));
        let mut statement = Self { examples, ..Self::default() };

        let mut aside = Aside::None;
        for (index, &line) in lines.iter().enumerate() {
            if let Some(found) = pattern!(r"^\s*name:\s*(.*?)\s*$").captures(line) {
                statement.name = Some((index + 1, found[1].into()));
            } else if Some(index) == start {
                statement.add(index + 1, &heading.replace(line, "$1"))?;
            } else if Some(index) < start {
                continue;
            } else if start.is_none() || !aside.takes(line) {
                statement.add(index + 1, line)?;
            } else if line.len() <= LONGEST_RULE && grammar::parse(&phrases::plain(line)).is_some()
            {
                statement.formulas_in_notes.push(index + 1);
            }
        }
        ensure!(!statement.rules.is_empty(), "there is no rule in it");
        Ok(statement)
    }

    fn add(&mut self, line: usize, text: &str) -> Result<()> {
        let plain = phrases::plain(text);
        if plain.is_empty() || plain.starts_with('#') {
            return Ok(());
        }
        ensure!(plain.len() <= LONGEST_RULE, "line {line} is too long for a rule");
        ensure!(self.rules.len() < MOST_RULES, "line {line}: there are over {MOST_RULES} rules");
        let is_formula = grammar::parse(&plain).is_some();
        let formulas = if is_formula { plain.clone() } else { phrases::as_formulas(&plain) };
        for formula in formulas.split('\n') {
            let text = phrases::with_superscripts(formula, |lost, power| {
                let reading = format!("{lost} as {power}");
                if !self.readings.contains(&reading) {
                    self.readings.push(reading);
                }
            });
            let rule = grammar::parse(&text).ok_or_else(|| not_understood(line, &plain))?;
            self.rules.push(Stated { line, text, rule });
        }
        Ok(())
    }
}

/// Without the invisible characters that come with text from a web page.
pub(super) fn cleaned(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.replace(['\u{a0}', '\u{3000}', '\u{202f}'], " ").replace(['\u{feff}', '\u{200b}'], "")
}

/// Where the reader is in a paragraph that holds no rules, such as a follow-up question.
#[derive(Clone, Copy, PartialEq)]
enum Aside {
    None,
    /// Its title stood alone, so its text is still to come.
    AfterTitle,
    Within,
}

impl Aside {
    fn takes(&mut self, line: &str) -> bool {
        let title = pattern!(
            r"(?i)^[\s#*]*(?:(?:follow[ -]?up|notes?)(?:[\s*:：]|$)|进阶|注意)[\s*:：]*(.*)"
        );
        *self = match (*self, title.captures(line)) {
            (_, Some(found)) if found[1].is_empty() => Self::AfterTitle,
            (Self::AfterTitle, _) if line.trim().is_empty() => Self::AfterTitle,
            _ if line.trim().is_empty() => Self::None,
            (Self::None, None) => Self::None,
            _ => Self::Within,
        };
        *self != Self::None
    }
}

fn not_understood(line: usize, text: &str) -> Error {
    let mut forms = FORMS;
    let likeness = |form: &str| strsim::sorensen_dice(form, text);
    forms.sort_by_cached_key(|form| (-1e6 * likeness(form)) as i64);
    let nearest = forms[..SUGGESTED_FORMS].join("\n    ");
    let advice = match examples::find(text).is_empty() {
        true => WAY_OUT,
        false => "Examples go above a line `Constraints:`.",
    };
    anyhow!(
        "line {line}, `{text}`: this rule is not understood. The nearest forms are:\n    {nearest}\n{advice}"
    )
}
