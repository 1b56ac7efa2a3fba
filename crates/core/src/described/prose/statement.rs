//! Taking a description apart into its examples and its rules.

use anyhow::{Result, ensure};
use regex_lite::Regex;

use super::doubts::NOT_READ;
use super::examples::{self, Written};
use super::numbers::Powers;
use super::unclear::Draft;
use super::{aliases, doubts, leetgo, phrases, points, unclear};
use crate::described::rule::grammar;
use crate::described::rule::syntax::{self, Comparator, Rule, Stated, Term};
use crate::reader::{cleaned, literal};
use crate::text::{glimpse, pattern};

/// Far more than any statement has. They bound the time and the stack that parsing takes.
const MOST_RULES: usize = 100;
const LONGEST_RULE: usize = 300;
/// A file with more lines than this that are no rules is no description, and the rest is not read.
const MOST_REFUSALS: usize = 20;

/// So many can be slips in a description that was typed, which needs no draft.
const FEW_REFUSALS: usize = 3;

/// A description, taken apart. Its rules are formulas, whose names are not yet bound.
#[derive(Default)]
pub(crate) struct Statement {
    pub name: Option<(usize, String)>,
    pub examples: Vec<Written>,
    pub rules: Vec<Stated>,
    /// What could have been meant otherwise.
    pub remarks: Vec<String>,
    /// Those of the prose that may change what is right.
    pub doubtful_sentences: Vec<String>,
    aliases: Vec<(String, String)>,
    points: Vec<String>,
}

impl Statement {
    /// The error lists every line that is not understood. `has_powers` says that the text as it was
    /// written has lost no superscript.
    pub fn parse(text: &str, has_powers: bool) -> Result<Self> {
        let text = cleaned(&leetgo::unwrapped(text));
        let lines: Vec<&str> = text.lines().collect();
        let heading =
            pattern!(r"(?i)^[\s#*]*(?:constraints?|提示|约束条件)[\s*]*(?::[\s*]*(.*))?$");
        let start = lines.iter().position(|line| heading.is_match(line));
        let above = lines[..start.unwrap_or(0)].join("\n");
        let examples = examples::find(&above)?;
        let first = examples.first().and_then(|it| literal::assignments(&it.input, it.line).ok());
        let aliases = aliases::find(&first.unwrap_or_default(), &text);
        let mut statement = Self { examples, aliases, ..Self::default() };

        let mut prose = String::new();
        for (line, paragraph) in examples::prose(&above) {
            refuse_rules_in(line, &paragraph)?;
            prose += &format!("{paragraph}\n\n");
        }
        // Within a note or a follow-up, `aside` says whether it is a follow-up. A blank line after its text ends it.
        let (mut aside, mut has_text, mut rule_lines) = (None, false, Vec::new());
        for (index, &line) in lines.iter().enumerate() {
            if let Some(found) = pattern!(r"^\s*name:\s*(.*?)\s*$").captures(line) {
                statement.name = Some((index + 1, found[1].into()));
            } else if Some(index) == start {
                rule_lines.push((index + 1, heading.replace(line, "$1").into_owned()));
            } else if Some(index) < start {
                continue;
            } else {
                match title().captures(line).filter(|_| start.is_some()) {
                    Some(found) => {
                        (aside, has_text) = (Some(found.get(1).is_some()), !found[2].is_empty())
                    }
                    None if has_text && line.trim().is_empty() => aside = None,
                    None => has_text = !line.trim().is_empty(),
                }
                let text = title().replace(line, "$2");
                match aside {
                    None => rule_lines.push((index + 1, line.into())),
                    Some(true) => refuse_rules_in(index + 1, &text)?,
                    Some(false) if is_a_rule(&text) || pattern!("[<>=!]=|[≤≥]").is_match(&text) => {
                        rule_lines.push((index + 1, text.into()))
                    }
                    Some(false) => prose += &format!("{text}\n"),
                }
            }
        }
        statement.doubtful_sentences = doubts::sentences(&prose);
        let unread = lines.iter().map(|line| line.trim()).filter(|line| line.starts_with(NOT_READ));
        statement.doubtful_sentences.extend(unread.map(String::from));
        let refusals = statement.add_all(&rule_lines, has_powers)?;
        if let Err(error) = syntax::ensure_none(refusals.iter().map(|it| it.1.clone()).collect()) {
            let refused = Vec::from_iter(refusals.iter().map(|it| it.0));
            let is_pasted = start.is_some() || refused.len() > FEW_REFUSALS;
            return Err(if is_pasted {
                Draft::without(&lines, &refused, &error).into()
            } else {
                error
            });
        }
        ensure!(!statement.rules.is_empty(), "there is no rule in it");
        Ok(statement)
    }

    /// For a line that comes from a statement. There `/` does not round down, which makes no
    /// difference only in an upper bound such as `k <= n / 2`.
    pub fn understands(line: &str) -> bool {
        let rest = pattern!(r"'.'|<= ?[\w^ *]+/ ?\w+$").replace_all(line, "");
        !rest.contains('/') && Self::default().add(1, line, &mut Powers::default()).is_ok()
    }

    /// Gives each line that is refused, and why.
    fn add_all(
        &mut self,
        lines: &[(usize, String)],
        has_powers: bool,
    ) -> Result<Vec<(usize, String)>> {
        let is_a_list =
            lines.iter().filter(|(_, text)| phrases::bullet().is_match(text)).count() > 1;
        let short =
            lines.iter().filter(|(_, text)| text.len() <= LONGEST_RULE && text.contains("cell"));
        self.points = short.flat_map(|(_, text)| points::names(&phrases::plain(text))).collect();
        let (mut refusals, mut powers) = (Vec::new(), Powers::of(lines, has_powers));
        for (line, text) in lines {
            let refusal = match pattern!(r"^\s*- +(\d.*)").captures(text) {
                Some(found) if !is_a_list => Some(unclear::dash(*line, &found[1])),
                _ => self.add(*line, text, &mut powers).err(),
            };
            refusals.extend(refusal.map(|why| (*line, why)));
            ensure!(
                self.rules.len() <= MOST_RULES,
                "line {line}: there are over {MOST_RULES} rules"
            );
            if refusals.len() == MOST_REFUSALS {
                break;
            }
        }
        refusals.extend(self.partial_lists(lines));
        if refusals.is_empty() {
            self.remarks.splice(..0, powers.remarks()?);
            self.find_totals();
        }
        Ok(refusals)
    }

    /// `can be 0 or 1` lists all the values, unless another rule gives more. Gives a refusal for each
    /// line where one may.
    fn partial_lists(&self, lines: &[(usize, String)]) -> Vec<(usize, String)> {
        let mut refusals = Vec::new();
        for (line, text) in
            lines.iter().filter(|it| pattern!("can be|[^只]可[能以]").is_match(&it.1))
        {
            let (own, others): (Vec<_>, Vec<_>) =
                self.rules.iter().partition(|it| it.line == *line);
            if let [Stated { rule: Rule::OneOf(subjects, _), text: formula, .. }] = own[..]
                && let Term::Item(name, _) = &subjects[0]
                && others.iter().flat_map(|it| it.rule.terms()).any(|it| is_any_cell_of(name, it))
            {
                let readings = [
                    format!("`{formula}`, if it has no other value"),
                    "nothing, if those are some values among others".into(),
                ];
                refusals.push((*line, unclear::two_ways(*line, text.trim(), readings)));
            }
        }
        refusals
    }

    /// With several tests, `sum(n) <= 1000` is over those, unless `n` is a list.
    fn find_totals(&mut self) {
        let mut lists = Vec::new();
        for part in self.rules.iter().flat_map(|stated| stated.rule.parts()) {
            match part {
                Term::Item(name, indexes) if !indexes.is_empty() => lists.push(name.clone()),
                Term::Length(name, _) => lists.push(name.clone()),
                _ => {}
            }
        }
        let has_tests = self.rules.iter().any(|stated| matches!(stated.rule, Rule::Tests(..)));
        for Stated { rule, line, .. } in self.rules.iter_mut().filter(|_| has_tests) {
            if let (Rule::Chain(_, comparisons), [Term::Sum(name), bound]) =
                (&*rule, &rule.terms()[..])
                && comparisons[..] == [Comparator::AtMost]
            {
                if lists.contains(name) {
                    self.remarks.push(format!("the sum at line {line} is over one test"));
                    continue;
                }
                *rule = Rule::Total(Term::Item(name.clone(), Vec::new()), (*bound).clone());
            }
        }
    }

    fn add(&mut self, line: usize, text: &str, powers: &mut Powers) -> Result<(), String> {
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
        let of_points = points::as_formulas(&plain, &self.points);
        let formulas = match &of_points {
            Some(formulas) => formulas.join("\n"),
            None if grammar::parse(&plain).is_some() => plain.clone(),
            None => phrases::as_formulas(&plain),
        };
        for formula in formulas.split('\n').map(|formula| powers.restored(formula)) {
            let rule =
                grammar::parse(&formula).ok_or_else(|| unclear::refusal(line, &plain, &formula))?;
            let text = if of_points.is_some() { &plain } else { &formula };
            for rule in rule.with_shapes_spelt_out() {
                self.rules.push(Stated { line, text: text.clone(), rule });
            }
        }
        Ok(())
    }
}

fn is_any_cell_of(name: &str, term: &Term) -> bool {
    matches!(term, Term::Item(it, indexes) if it == name && indexes.iter().all(|it| it.bare_name().is_some()))
}

fn is_a_rule(line: &str) -> bool {
    let mut alone = Statement::default();
    alone.add(1, line, &mut Powers::default()).is_ok() && !alone.rules.is_empty()
}

/// A formula in the prose may be a rule, or part of a definition.
fn refuse_rules_in(first_line: usize, paragraph: &str) -> Result<()> {
    for (line, text) in (first_line..).zip(paragraph.lines()) {
        let text = title().replace(text, "$2");
        // Nobody types a rule in bold, or with lowered letters.
        let is_typeset =
            text.contains("**") || text.contains(|it| phrases::SUBSCRIPTS[0].contains(it));
        ensure!(
            is_typeset || !is_a_rule(&text),
            "line {line}, `{}`: this reads as a rule, but is not under `Constraints:`. Move it \
             there, or put a # before it",
            glimpse(text.trim())
        );
    }
    Ok(())
}

/// It matches the first line of a note or a follow-up. Its groups are a follow-up's title, and the rest.
fn title() -> &'static Regex {
    pattern!(r"(?i)^[\s#*]*(?:(follow[ -]?up\b|进阶)|notes?\b|注意)[\s*:]*(.*)")
}
