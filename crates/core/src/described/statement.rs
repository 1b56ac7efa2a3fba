//! Taking a description apart into its examples and its rules.

use anyhow::{Result, ensure};

use super::examples::{self, Written};
use super::phrases::{self, pattern};
use super::syntax::{Comparison, Rule, Stated, Term};
use super::{aliases, grammar, numbers, points, unclear};
use crate::reader::plain_character;
use crate::text::glimpse;

/// Far more than any statement has. They bound the time and the stack that parsing takes.
const MOST_RULES: usize = 100;
const LONGEST_RULE: usize = 300;
/// A file with more lines than this that are no rules is no description, and the rest is not read.
const MOST_REFUSALS: usize = 20;

#[derive(Default)]
pub(super) struct Statement {
    pub name: Option<(usize, String)>,
    pub examples: Vec<Written>,
    pub rules: Vec<Stated>,
    /// What was passed over, or could have been meant otherwise.
    pub remarks: Vec<String>,
    aliases: Vec<(String, String)>,
    points: Vec<String>,
}

impl Statement {
    /// The error lists every line that is not understood.
    pub fn parse(text: &str) -> Result<Self> {
        let text = cleaned(text);
        let lines: Vec<&str> = text.lines().collect();
        let heading =
            pattern!(r"(?i)^[\s#*]*(?:constraints?|提示|约束条件)[\s*]*(?::[\s*]*(.*))?$");
        let start = lines.iter().position(|line| heading.is_match(line));
        let above = lines[..start.unwrap_or(0)].join("\n");
        let (examples, remarks) = (examples::find(&above), examples::passed_over(&above));
        let first = examples.first().and_then(|it| examples::assignments(&it.input).ok());
        let aliases = aliases::find(&first.unwrap_or_default(), &text);
        let mut statement = Self { examples, remarks, aliases, ..Self::default() };

        let (mut aside, mut rule_lines) = (Aside::None, Vec::new());
        for (index, &line) in lines.iter().enumerate() {
            if let Some(found) = pattern!(r"^\s*name:\s*(.*?)\s*$").captures(line) {
                statement.name = Some((index + 1, found[1].into()));
            } else if Some(index) == start {
                rule_lines.push((index + 1, heading.replace(line, "$1").into_owned()));
            } else if Some(index) < start {
                continue;
            } else if start.is_none() || !aside.takes(line) {
                rule_lines.push((index + 1, line.into()));
            } else if aside != Aside::AfterTitle {
                statement.pass_over(index + 1, line, aside);
            }
        }
        statement.add_all(&rule_lines)?;
        Ok(statement)
    }

    pub fn understands(line: &str) -> bool {
        Self::default().add(1, line, &mut numbers::Powers::default()).is_ok()
    }

    fn pass_over(&mut self, line: usize, text: &str, aside: Aside) {
        let advice = match aside {
            Aside::Within => "; a blank line above makes it one",
            _ => "",
        };
        let text = glimpse(text.trim());
        self.remarks.push(format!("line {line}, `{text}`, is part of a note, and no rule{advice}"));
    }

    fn add_all(&mut self, lines: &[(usize, String)]) -> Result<()> {
        let is_a_list =
            lines.iter().filter(|(_, text)| phrases::bullet().is_match(text)).count() > 1;
        let short =
            lines.iter().filter(|(_, text)| text.len() <= LONGEST_RULE && text.contains("cell"));
        self.points = short.flat_map(|(_, text)| points::names(&phrases::plain(text))).collect();
        let (mut refusals, mut powers) = (Vec::new(), numbers::Powers::default());
        for (line, text) in lines {
            let refusal = match pattern!(r"^\s*- +(\d.*)").captures(text) {
                Some(found) if !is_a_list => Some(unclear::dash(*line, &found[1])),
                _ => self.add(*line, text, &mut powers).err(),
            };
            refusals.extend(refusal);
            ensure!(
                self.rules.len() <= MOST_RULES,
                "line {line}: there are over {MOST_RULES} rules"
            );
            if refusals.len() == MOST_REFUSALS {
                break;
            }
        }
        unclear::ensure_none(refusals)?;
        ensure!(!self.rules.is_empty(), "there is no rule in it");
        self.remarks.splice(..0, powers.remarks());
        self.find_totals();
        Ok(())
    }

    /// With several tests, `sum(n) <= 1000` is over those, unless `n` is a list.
    fn find_totals(&mut self) {
        let mut lists = Vec::new();
        for term in self.rules.iter().flat_map(|stated| stated.rule.terms()) {
            term.walk(&mut |part| match part {
                Term::Item(name, indexes) if !indexes.is_empty() => lists.push(name.clone()),
                Term::Length(name, _) => lists.push(name.clone()),
                _ => {}
            });
        }
        let has_tests = self.rules.iter().any(|stated| matches!(stated.rule, Rule::Tests(..)));
        for Stated { rule, line, .. } in self.rules.iter_mut().filter(|_| has_tests) {
            if let (Rule::Chain(_, comparisons), [Term::Sum(name), bound]) =
                (&*rule, &rule.terms()[..])
                && comparisons[..] == [Comparison::AtMost]
            {
                if lists.contains(name) {
                    self.remarks.push(format!("the sum at line {line} is over one test"));
                    continue;
                }
                *rule = Rule::Total(Term::Item(name.clone(), Vec::new()), (*bound).clone());
            }
        }
    }

    fn add(&mut self, line: usize, text: &str, powers: &mut numbers::Powers) -> Result<(), String> {
        if text.trim_start().starts_with('#') {
            return Ok(());
        }
        if text.trim().len() > LONGEST_RULE {
            return Err(format!("line {line} is too long for a rule"));
        }
        let plain = aliases::restored(&phrases::plain(text), &self.aliases, &mut self.remarks);
        if plain.is_empty() || plain.starts_with('#') {
            return Ok(());
        }
        if let Some(formulas) = points::as_formulas(&plain, &self.points) {
            for formula in formulas.iter().map(|formula| powers.restored(formula)) {
                let rule = grammar::parse(&formula);
                let rule = rule.ok_or_else(|| unclear::refusal(line, &plain, &formula))?;
                self.rules.push(Stated { line, text: plain.clone(), rule });
            }
            return Ok(());
        }
        let is_formula = grammar::parse(&plain).is_some();
        let formulas = if is_formula { plain.clone() } else { phrases::as_formulas(&plain) };
        for formula in formulas.split('\n') {
            let text = powers.restored(formula);
            let rule =
                grammar::parse(&text).ok_or_else(|| unclear::refusal(line, &plain, &text))?;
            self.rules.push(Stated { line, text, rule });
        }
        if pattern!("can be|[^只]可[能以]").is_match(&plain) {
            self.remarks
                .push(format!("line {line} is taken to list all the values that there are"));
        }
        Ok(())
    }
}

/// Without the invisible characters and the typography that come with text from a web page.
pub(super) fn cleaned(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.chars().filter_map(|it| if it == '\n' { Some(it) } else { plain_character(it) }).collect()
}

/// Where the reader is in a paragraph that holds no rules, such as a follow-up question.
#[derive(Clone, Copy, PartialEq)]
enum Aside {
    None,
    /// Its title stood alone, so its text is still to come.
    AfterTitle,
    FirstLine,
    Within,
}

impl Aside {
    fn takes(&mut self, line: &str) -> bool {
        let title =
            pattern!(r"(?i)^[\s#*]*(?:(?:follow[ -]?up|notes?)(?:[\s*:]|$)|进阶|注意)[\s*:]*(.*)");
        *self = match (*self, title.captures(line)) {
            (_, Some(found)) if found[1].is_empty() => Self::AfterTitle,
            (Self::AfterTitle, _) if line.trim().is_empty() => Self::AfterTitle,
            _ if line.trim().is_empty() => Self::None,
            (Self::None, None) => Self::None,
            (Self::AfterTitle, _) | (_, Some(_)) => Self::FirstLine,
            _ => Self::Within,
        };
        *self != Self::None
    }
}
