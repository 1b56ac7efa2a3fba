//! The rules on a contest program's input: its layout, and its tests.

use super::{Resolved, Resolver};
use crate::described::constraints::checking::{Field, MOST_TESTS, Tests};
use crate::described::rule::syntax::{Comparator, Rule, Term};

/// What statements call their count of tests.
const COUNT_NAMES: [&str; 4] = ["t", "T", "tc", "tests"];

impl Resolver<'_> {
    pub(super) fn add_stdin(&mut self, lines: &[Vec<Term>]) -> Resolved<()> {
        if let [first] = &lines[0][..]
            && let Some(name) = first.bare_name().filter(|name| self.counts_tests(name))
        {
            return Err(format!(
                "if `{name}` counts the tests, leave it out here, and bound it as in `tests: 1 <= {name} <= 100`; \
                 if not, give it another name"
            ));
        }
        let names: Vec<_> = lines.iter().flatten().filter_map(Term::bare_name).collect();
        if names
            .windows(2)
            .any(|two| two == ["n", "m"] && two.iter().all(|it| self.is_undefined(it)))
        {
            return Err(format!(
                "say whether `n` is the rows, as in `{}`",
                self.constraints.stdin_with_shape("[n][m]")
            ));
        }
        let mut layout = Vec::new();
        for line in lines {
            let field = |term: &Term| match term.bare_name().and_then(|name| self.parameter(name)) {
                Some(parameter) => Ok(Field::Argument(parameter)),
                None => self.formula(term).map(Field::Number),
            };
            layout.push(line.iter().map(field).collect::<Resolved<Vec<_>>>()?);
        }
        for parameter in &self.constraints.signature.parameters {
            if !lines.iter().flatten().any(|term| term.bare_name() == Some(&parameter.name)) {
                return Err(format!("`{}` has rules, but is not read", parameter.name));
            }
        }
        self.constraints.stdin = Some(layout);
        Ok(())
    }

    /// Whether a `tests:` rule has this name, or it is a usual one that is only bounded, to more than 1.
    fn counts_tests(&self, name: &str) -> bool {
        let (mut mentions, mut is_one) = (0, false);
        for stated in &self.constraints.stated {
            match &stated.rule {
                Rule::Tests(_, count, _) if count == name => return true,
                Rule::Stdin(_) => {}
                rule => {
                    let terms = rule.terms();
                    let is_own = terms.iter().any(|term| term.bare_name() == Some(name));
                    is_one |= is_own
                        && terms.last() == Some(&&Term::Number(1))
                        && matches!(rule, Rule::Chain(_, it) if !it.contains(&Comparator::AtLeast));
                    mentions +=
                        rule.parts().iter().filter(|it| it.bare_name() == Some(name)).count();
                }
            }
        }
        COUNT_NAMES.contains(&name)
            && self.parameter(name).is_some_and(|it| self.depth(it) == 0)
            && mentions == 1
            && !is_one
    }

    pub(super) fn add_tests(&mut self) -> Resolved<()> {
        let mut tests = Tests { count: 1..=1, rule: self.rule, totals: Vec::new() };
        for (index, stated) in self.constraints.stated.clone().into_iter().enumerate() {
            match stated.rule {
                Rule::Tests(..) if index != self.rule => {
                    return Err("there is a second `tests:` rule".into());
                }
                Rule::Tests(low, _, high) => {
                    let [low, high] =
                        [self.formula(&low)?, self.formula(&high)?].map(|it| it.span(&[]).0);
                    if low < 1 || low > high.min(MOST_TESTS as i128) {
                        return Err(format!(
                            "the fewest tests must be from 1 to {MOST_TESTS}, and no more than the most"
                        ));
                    }
                    tests.count = low as usize..=high.try_into().unwrap_or(usize::MAX);
                }
                Rule::Total(added, bound) if bound.is_constant() => {
                    let (added, bound) = (self.formula(&added)?, self.formula(&bound)?);
                    tests.totals.push((added.clone(), bound.span(&[]).0, index));
                    // It binds each test alone too.
                    self.rule = index;
                    self.require(added, Comparator::AtMost, bound);
                    self.rule = tests.rule;
                }
                Rule::Total(..) => {
                    return Err("a sum over the tests must be bounded by a number".into());
                }
                _ => {}
            }
        }
        self.constraints.tests = Some(tests);
        Ok(())
    }
}
