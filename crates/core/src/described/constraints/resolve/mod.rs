//! From rules as they are written to constraints on the arguments.

mod contest;
mod relations;
mod sizes;

use std::sync::Arc;

use anyhow::Result;

use super::checking::{Constraints, Content, ContentRule, Place};
use super::formula::{Formula, Predicate};
use super::variables::{COLS, Condition, ROWS, Variable, Variables};
use crate::described::rule::parameters::{ANSWER, definitions, equal_runs};
use crate::described::rule::syntax::{
    self, Comparator, Filter, Operator, Rule, Stated, THE_GRID, Term, WAY_OUT,
};
use crate::model::Signature;

/// Far more than any statement has. They bound the time that solving the rules takes.
const MOST_CONDITIONS: usize = 300;
const MOST_VARIABLES: usize = 48;

/// The names that stand for every row or column. Any other would hide a slip.
const FREE_INDEXES: [&str; 9] = ["i", "j", "k", "r", "c", "row", "col", "x", "y"];

/// The cause alone; the rule's line is added later.
type Resolved<T> = Result<T, String>;

pub(crate) fn resolve(stated: Vec<Stated>, signature: Signature) -> Result<Constraints> {
    let main = signature.main;
    let mut all = vec![Variable::Rows(main), Variable::Cols(main)];
    for (index, parameter) in signature.parameters.iter().enumerate() {
        match parameter.depth {
            0 => all.push(Variable::Item(index, 0)),
            _ if index == main => {}
            1 => all.push(Variable::Cols(index)),
            _ => all.extend([Variable::Rows(index), Variable::Cols(index)]),
        }
    }
    let constraints = Constraints {
        signature: Arc::new(signature),
        stated: stated.clone(),
        variables: Variables { all, ..Variables::default() },
        ..Constraints::default()
    };
    let mut resolver = Resolver { constraints, definitions: definitions(&stated), rule: 0 };
    let mut refusals = Vec::new();
    for (index, rule) in stated.iter().enumerate() {
        resolver.rule = index;
        refusals.extend(resolver.add(&rule.rule).err().map(|why| rule.error(why).to_string()));
        let Constraints { variables, contents, relations, .. } = &resolver.constraints;
        if variables.conditions.len() + contents.len() + relations.len() > MOST_CONDITIONS
            || variables.all.len() > MOST_VARIABLES
        {
            return Err(rule.error("the rules are too many to solve"));
        }
    }
    syntax::ensure_none(refusals)?;
    if resolver.constraints.signature.has_grid() {
        resolver.tie_sizes();
    }
    resolver.hold_items_to_their_lists();
    Ok(resolver.constraints)
}

struct Resolver<'a> {
    constraints: Constraints,
    definitions: Vec<(&'a str, &'a Term)>,
    /// The index of the rule at hand.
    rule: usize,
}

impl Resolver<'_> {
    fn add(&mut self, rule: &Rule) -> Resolved<()> {
        self.refuse_mixed_kinds(rule)?;
        let earlier = self.constraints.contents.len();
        match rule {
            Rule::Chain(lists, comparisons) => self.add_chain(lists, comparisons)?,
            Rule::OneOf(subjects, ranges) => {
                let mut resolved = Vec::new();
                for (low, high) in ranges {
                    resolved.push((self.formula(low)?, self.formula(high)?));
                }
                for subject in subjects {
                    self.predicate(subject, Predicate::OneOf(resolved.clone()))?;
                }
            }
            Rule::Distinct(name, filter) => {
                let filter = filter.as_ref().map(|filter| self.filter(filter)).transpose()?;
                self.add_content(self.table(name)?, Content::Distinct(filter));
            }
            Rule::Sorted(name, order) => {
                self.add_content(self.table(name)?, Content::Sorted(*order))
            }
            Rule::Words(name) if !self.is_ragged(self.table(name)?) => {
                return Err("only a list of words can have rows of unequal length".into());
            }
            Rule::Words(_) | Rule::Shaped(_) | Rule::OneAnswer => {}
            Rule::AnyOrder if self.has(|it| matches!(it, Rule::Tests(..))) => {
                return Err(
                    "nothing shows where the output of one test ends and the next begins, \
                            so define `is_correct` in place of this rule"
                        .into(),
                );
            }
            Rule::AnyOrder => self.constraints.leeway.any_order = true,
            Rule::AnswerMoves(motion) => self.constraints.leeway.motion = Some(*motion),
            Rule::AnyCase => self.constraints.leeway.any_case = true,
            Rule::Within(tolerance) => self.constraints.leeway.within = Some(*tolerance),
            Rule::Symmetric(name, _) if self.table(name)? != self.constraints.signature.main => {
                return Err("a symmetry must be stated of the first grid".into());
            }
            Rule::Symmetric(_, symmetries) => {
                self.constraints.symmetries.extend(symmetries.iter().map(|&it| (it, self.rule)))
            }
            Rule::Files(_) | Rule::Tests(..) if !self.has(|it| matches!(it, Rule::Stdin(_))) => {
                return Err("this is for whole programs, so it needs a `stdin:` rule".into());
            }
            Rule::Tests(..) => self.add_tests()?,
            Rule::Total(..) if !self.has(|it| matches!(it, Rule::Tests(..))) => {
                return Err(
                    "a sum over all the tests needs a rule such as `tests: 1 <= t <= 100`".into()
                );
            }
            Rule::Total(..) => {}
            Rule::DistinctRows(name, columns) => self.add_distinct_rows(name, columns)?,
            Rule::Files(names) => self.constraints.files = Some(names.clone()),
            Rule::Stdin(lines) => self.add_stdin(lines)?,
        }
        for ContentRule { parameter, content, .. } in &self.constraints.contents[earlier..] {
            let suits_words = matches!(content, Content::Distinct(None))
                || matches!(content, Content::Cells(place, _) if place.is_everywhere());
            if self.is_ragged(*parameter) && !suits_words {
                let allowed = "their lengths, all their letters, and `distinct`";
                return Err(format!(
                    "words of unequal length take rules only on {allowed}.\n{WAY_OUT}"
                ));
            }
        }
        Ok(())
    }

    fn has(&self, is_wanted: fn(&Rule) -> bool) -> bool {
        self.constraints.stated.iter().any(|stated| is_wanted(&stated.rule))
    }

    /// A character is held as its code, so the digit 1 would quietly match no '1'.
    fn refuse_mixed_kinds(&self, rule: &Rule) -> Resolved<()> {
        for (index, parameter) in self.constraints.signature.parameters.iter().enumerate() {
            let name = &parameter.name;
            let is_meant = |it: &str| self.parameter(it) == Some(index);
            if !parameter.is_text()
                && parameter.letter_columns.is_empty()
                && rule.has_characters_for(is_meant)
            {
                return Err(format!("`{name}` holds numbers, and this rule has characters"));
            }
            for value in rule.values_of(is_meant) {
                if let (Term::Number(digit @ 0..=9), true) = (value, parameter.is_text()) {
                    return Err(format!(
                        "`{name}` holds characters, so write '{digit}' for {digit}"
                    ));
                }
            }
        }
        Ok(())
    }

    fn add_chain(&mut self, lists: &[Vec<Term>], comparisons: &[Comparator]) -> Resolved<()> {
        // In `grid[0][0] == grid[1][1] == 0`, each cell is held to the number.
        for run in equal_runs(lists, comparisons) {
            let plain = run.iter().position(|term| self.is_formula(term)).unwrap_or(0);
            for (_, term) in run.iter().enumerate().filter(|(at, _)| *at != plain) {
                self.compare(term, Comparator::Equal, run[plain])?;
            }
        }
        for (pair, &comparison) in lists.windows(2).zip(comparisons) {
            for left in pair[0].iter().filter(|_| comparison != Comparator::Equal) {
                pair[1].iter().try_for_each(|right| self.compare(left, comparison, right))?;
            }
        }
        // In `1 <= a[i] <= b[i] <= 9`, each cell has both bounds.
        if let ([[low], ones, others, [high]], [first, _, last]) =
            (&lists.iter().map(Vec::as_slice).collect::<Vec<_>>()[..], comparisons)
            && comparisons
                .iter()
                .all(|it| it.direction().is_some() && it.direction() == first.direction())
            && !self.is_formula(&ones[0])
        {
            others.iter().try_for_each(|other| self.compare(low, *first, other))?;
            ones.iter().try_for_each(|one| self.compare(one, *last, high))?;
        }
        Ok(())
    }

    fn compare(&mut self, left: &Term, comparison: Comparator, right: &Term) -> Resolved<()> {
        if let Some(relation) = self.comparison_of_cells(left, comparison, right)? {
            self.constraints.relations.push((relation, self.rule));
            return Ok(());
        }
        let is_flipped = !self.is_formula(right) || matches!(left, Term::Number(_));
        let (subject, comparison, bound) = if is_flipped {
            (right, comparison.flipped(), left)
        } else {
            (left, comparison, right)
        };
        let bound = self.formula(bound)?;
        self.predicate(subject, Predicate::Compare(comparison, bound))
    }

    fn predicate(&mut self, subject: &Term, predicate: Predicate) -> Resolved<()> {
        match subject {
            _ if self.is_formula(subject) => {
                let subject = self.formula(subject)?;
                self.add_condition(subject, predicate);
            }
            Term::Count(name, filter) => {
                let content = Content::Count(self.filter(filter)?, predicate);
                self.add_content(self.table(name)?, content);
            }
            Term::Sum(name) => self.add_content(self.table(name)?, Content::Sum(predicate)),
            Term::Item(name, indexes) if name != ANSWER || self.parameter(name).is_some() => {
                let parameter = self.table(name)?;
                if let Some(relation) = self.lookup(parameter, indexes, &predicate) {
                    self.constraints.relations.push((relation, self.rule));
                    return Ok(());
                }
                let place =
                    self.place(parameter, indexes, matches!(predicate, Predicate::OneOf(_)))?;
                self.add_content(parameter, Content::Cells(place, predicate));
            }
            _ => self.constraints.answer_bounds.push((predicate, self.rule)),
        }
        Ok(())
    }

    /// Whether a term is one number, and not a count, a sum, the answer, or cells of a table.
    fn is_formula(&self, term: &Term) -> bool {
        let Term::Item(name, indexes) = term else {
            return !matches!(term, Term::Count(..) | Term::Sum(_));
        };
        match self.parameter(name).map(|parameter| self.depth(parameter)) {
            None => name != ANSWER || !indexes.is_empty(),
            Some(depth) => depth == 0 || depth == 1 && matches!(indexes[..], [Term::Number(_)]),
        }
    }

    fn formula(&mut self, term: &Term) -> Resolved<Formula> {
        if !self.is_formula(term) {
            return Err(format!(
                "a cell, a count or a sum can only be compared with sizes and numbers, or a cell with one that has the same indexes.\n{WAY_OUT}"
            ));
        }
        Ok(match term {
            Term::Number(number) => Formula::Number(*number),
            Term::Character(code) => Formula::Number((*code).into()),
            Term::Operation(operator, left, right) => {
                let (left, right) = (self.formula(left)?, self.formula(right)?);
                if matches!(operator, Operator::Divide | Operator::Remainder) {
                    self.require(right.clone(), Comparator::Greater, Formula::Number(0));
                }
                Formula::Operation(*operator, left.into(), right.into())
            }
            Term::Length(name, level) => {
                let parameter = self.table(name)?;
                match self.depth(parameter).checked_sub(*level) {
                    Some(2) => self.variable(Variable::Rows(parameter)),
                    Some(1) => self.variable(Variable::Cols(parameter)),
                    _ => return Err(format!("a cell of `{name}` has no length")),
                }
            }
            Term::Item(name, indexes) => self.item(name, indexes)?,
            Term::Count(..) | Term::Sum(_) => unreachable!("they are no formulas"),
        })
    }

    fn item(&mut self, name: &str, indexes: &[Term]) -> Resolved<Formula> {
        let Some(parameter) = self.parameter(name) else {
            let defined = self.definitions.iter().find(|(defined, _)| *defined == name);
            return match (defined, name, indexes) {
                (Some(&(_, meaning)), _, []) => self.formula(meaning),
                _ if !self.constraints.signature.has_grid() => Err(self.unknown(name)),
                (None, "m", []) => Ok(Formula::Variable(ROWS)),
                (None, "n", []) => Ok(Formula::Variable(COLS)),
                _ => Err(self.unknown(name)),
            };
        };
        match (self.depth(parameter), indexes) {
            (0, []) => Ok(self.variable(Variable::Item(parameter, 0))),
            (1, &[Term::Number(at)]) => {
                self.keep_within(Formula::Number(at), Variable::Cols(parameter));
                Ok(self.variable(Variable::Item(parameter, at.try_into().unwrap_or(usize::MAX))))
            }
            _ => Err(format!("`{name}` is a single value, and takes no index")),
        }
    }

    /// With `may_be_short`, as in `word is a lowercase English letter`, a missing index means any.
    fn place(&mut self, parameter: usize, indexes: &[Term], may_be_short: bool) -> Resolved<Place> {
        let depth = self.depth(parameter);
        if indexes.len() > depth || indexes.len() < depth && !may_be_short {
            let name = &self.constraints.signature.parameters[parameter].name;
            return Err(format!("a cell of `{name}` is written {name}{}", &"[i][j]"[..3 * depth]));
        }
        let mut lines = [None, None];
        let lengths = [Variable::Rows(parameter), Variable::Cols(parameter)];
        for (axis, index) in (2 - depth..).zip(indexes) {
            if !self.is_free(index) {
                let index = self.formula(index)?;
                self.keep_within(index.clone(), lengths[axis]);
                lines[axis] = Some(index);
            }
        }
        let [row, col] = lines;
        let is_diagonal = matches!(indexes, [one, other] if one == other && self.is_free(one));
        Ok(if is_diagonal { Place::Diagonal } else { Place::At(row, col) })
    }

    /// Whether an index is a name such as `i`, which stands for every row or column.
    fn is_free(&self, index: &Term) -> bool {
        index
            .bare_name()
            .is_some_and(|name| FREE_INDEXES.contains(&name) && self.is_undefined(name))
    }

    fn is_undefined(&self, name: &str) -> bool {
        self.parameter(name).is_none()
            && self.definitions.iter().all(|(defined, _)| *defined != name)
    }

    fn keep_within(&mut self, index: Formula, length: Variable) {
        let length = self.variable(length);
        self.require(index.clone(), Comparator::AtLeast, Formula::Number(0));
        self.require(index, Comparator::Less, length);
    }

    /// An item that has rules of its own is chosen alone, so it must know its list's rules too.
    fn hold_items_to_their_lists(&mut self) {
        let Constraints { variables, contents, .. } = &mut self.constraints;
        for (index, variable) in variables.all.iter().enumerate() {
            for ContentRule { parameter, content, rule } in contents.iter() {
                if let (Variable::Item(of, _), Content::Cells(place, predicate)) =
                    (variable, content)
                    && of == parameter
                    && place.is_everywhere()
                {
                    let (subject, predicate) = (Formula::Variable(index), predicate.clone());
                    variables.conditions.push(Condition { subject, predicate, rule: *rule });
                }
            }
        }
    }

    fn filter(&mut self, (comparison, bound): &Filter) -> Resolved<Predicate> {
        Ok(Predicate::Compare(*comparison, self.formula(bound)?))
    }

    fn require(&mut self, subject: Formula, comparison: Comparator, bound: Formula) {
        self.add_condition(subject, Predicate::Compare(comparison, bound));
    }

    fn add_condition(&mut self, subject: Formula, predicate: Predicate) {
        self.constraints.variables.conditions.push(Condition {
            subject,
            predicate,
            rule: self.rule,
        });
    }

    fn add_content(&mut self, parameter: usize, content: Content) {
        self.constraints.contents.push(ContentRule { parameter, content, rule: self.rule });
    }

    fn variable(&mut self, variable: Variable) -> Formula {
        let variables = &mut self.constraints.variables;
        Formula::Variable(variables.index(variable).unwrap_or_else(|| {
            variables.all.push(variable);
            variables.all.len() - 1
        }))
    }

    fn parameter(&self, name: &str) -> Option<usize> {
        let signature = &self.constraints.signature;
        let named = signature.parameters.iter().position(|parameter| parameter.name == name);
        named.or((name == THE_GRID && signature.has_grid()).then_some(signature.main))
    }

    fn depth(&self, parameter: usize) -> usize {
        self.constraints.signature.parameters[parameter].depth
    }

    fn is_ragged(&self, parameter: usize) -> bool {
        self.constraints.signature.parameters[parameter].is_ragged
    }

    fn table(&self, name: &str) -> Resolved<usize> {
        match self.parameter(name) {
            Some(parameter) if self.depth(parameter) > 0 => Ok(parameter),
            Some(_) => Err(format!("`{name}` is a single value, not a list or a grid")),
            None => Err(self.unknown(name)),
        }
    }

    fn unknown(&self, name: &str) -> String {
        let parameters = &self.constraints.signature.parameters;
        let names: Vec<&str> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
        format!("the name `{name}` is unknown; the arguments are {}", names.join(", "))
    }
}
