//! The rules with their names resolved, and checking an input against them.

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::sync::Arc;

use regex_lite::Captures;

use super::answers::Leeway;
use super::formula::{Formula, Interval, Predicate};
use super::relations::CellRelation;
use super::variables::{COLS, Condition, Variable, Variables};
use crate::described::rule::syntax::{Along, Comparator, Order, Rule, Stated};
use crate::generate::domain::Domain;
use crate::model::{NO_LETTER, Signature, Symmetry, Table, text};
use crate::text::pattern;

/// A list of no more columns than this may have a rule for each, instead of one for all.
pub(crate) const FEW_COLUMNS: usize = 16;
/// No input has more tests than this, whatever the rules allow.
pub(crate) const MOST_TESTS: usize = 200_000;

#[derive(Default)]
pub(crate) struct Constraints {
    pub signature: Arc<Signature>,
    pub stated: Vec<Stated>,
    pub variables: Variables,
    pub contents: Vec<ContentRule>,
    /// These three have the index of its rule with each item.
    pub symmetries: Vec<(Symmetry, usize)>,
    pub relations: Vec<(CellRelation, usize)>,
    pub answer_bounds: Vec<(Predicate, usize)>,
    pub leeway: Leeway,
    pub files: Option<[String; 2]>,
    pub stdin: Option<Vec<Vec<Field>>>,
    /// None if an input has no count of tests.
    pub tests: Option<Tests>,
}

pub(crate) struct Tests {
    pub count: RangeInclusive<usize>,
    pub rule: usize,
    /// What is added up over the tests, its bound, and the index of its rule.
    pub totals: Vec<(Formula, i128, usize)>,
}

/// One word of a `stdin:` rule.
#[derive(Clone)]
pub(crate) enum Field {
    Argument(usize),
    Number(Formula),
}

/// A rule on what a grid or a list holds.
pub(crate) struct ContentRule {
    pub parameter: usize,
    pub content: Content,
    /// An index into the stated rules.
    pub rule: usize,
}

pub(crate) enum Content {
    Cells(Place, Predicate),
    /// How many cells meet the first predicate.
    Count(Predicate, Predicate),
    Sum(Predicate),
    /// Among the cells that meet the predicate, or among all.
    Distinct(Option<Predicate>),
    Sorted(Order),
}

/// Some cells of a table.
pub(crate) enum Place {
    /// Those in a row and a column, where none means any.
    At(Option<Formula>, Option<Formula>),
    Diagonal,
}

impl Place {
    pub fn is_everywhere(&self) -> bool {
        matches!(self, Self::At(None, None))
    }

    pub fn cells(&self, table: &Table, known: &[Interval]) -> Vec<usize> {
        let Self::At(row, col) = self else {
            return (0..table.rows.min(table.cols)).map(|at| at * table.cols + at).collect();
        };
        let lines = |index: &Option<Formula>, count: usize| match index {
            Some(index) => {
                let at = usize::try_from(index.span(known).0).unwrap_or(count).min(count);
                at..count.min(at + 1)
            }
            None => 0..count,
        };
        let cols = lines(col, table.cols);
        let in_row = |row| cols.clone().map(move |col| row * table.cols + col);
        lines(row, table.rows).flat_map(in_row).collect()
    }
}

impl Order {
    /// The cells of each line that must be sorted, from its lowest value to its highest.
    pub fn lines(self, table: &Table) -> Vec<Vec<usize>> {
        let (rows, cols) = (table.rows, table.cols);
        let mut lines: Vec<Vec<usize>> = match self.along {
            Along::Cells => vec![(0..rows * cols).collect()],
            Along::Rows => (0..rows).map(|row| (row * cols..(row + 1) * cols).collect()).collect(),
            Along::Columns => {
                (0..cols).map(|col| (col..rows * cols).step_by(cols).collect()).collect()
            }
        };
        if self.descending {
            lines.iter_mut().for_each(|line| line.reverse());
        }
        lines
    }
}

pub(crate) fn among(filter: &Option<Predicate>, known: &[Interval]) -> Domain {
    filter.as_ref().map_or_else(Domain::all, |filter| filter.domain(known))
}

/// A rule that an input breaks, by its index, and where if that helps.
pub(crate) struct Breach {
    pub rule: usize,
    pub place: String,
}

impl Constraints {
    /// What a contest program reads. With no `stdin:` rule, each argument in turn follows its size.
    pub fn layout(&self) -> Vec<Vec<Field>> {
        self.stdin.clone().unwrap_or_else(|| {
            let mut layout = Vec::new();
            for (index, parameter) in self.signature.parameters.iter().enumerate() {
                let lengths = [Variable::Rows(index), Variable::Cols(index)];
                let lengths = lengths[2 - parameter.depth..]
                    .iter()
                    .filter_map(|&it| self.variables.index(it));
                layout.push(lengths.map(|at| Field::Number(Formula::Variable(at))).collect());
                layout.push(vec![Field::Argument(index)]);
            }
            layout.retain(|line: &Vec<Field>| !line.is_empty());
            layout
        })
    }

    /// The `stdin:` rule with a shape after the name of the main argument, for an error to suggest.
    pub fn stdin_with_shape(&self, shape: &str) -> String {
        let stdin = self
            .stated
            .iter()
            .find(|it| matches!(it.rule, Rule::Stdin(_)))
            .map_or("", |it| &it.text);
        let name = &self.signature.main_parameter().name;
        let shaped = |word: &Captures| {
            if word[0] == *name { format!("{name}{shape}") } else { word[0].into() }
        };
        pattern!(r"\w+").replace_all(stdin, shaped).into()
    }

    pub fn contents_of(&self, parameter: usize) -> impl Iterator<Item = &Content> {
        self.contents.iter().filter(move |it| it.parameter == parameter).map(|it| &it.content)
    }

    /// The rules on all the cells of an argument or of one column, each with whether it is on that one alone.
    pub fn cell_rules(
        &self,
        parameter: usize,
        column: Option<usize>,
    ) -> impl Iterator<Item = (&Predicate, bool)> {
        let column = column.map(|column| Formula::Number(column as i128));
        self.contents_of(parameter).filter_map(move |content| match content {
            Content::Cells(Place::At(None, col), predicate) if col.is_none() || *col == column => {
                Some((predicate, col.is_some()))
            }
            _ => None,
        })
    }

    /// The values that any cell of an argument may hold or, given a column, any cell in that.
    pub fn domain(&self, parameter: usize, column: Option<usize>, known: &[Interval]) -> Domain {
        let mut domain = Domain::all();
        for (predicate, _) in self.cell_rules(parameter, column) {
            domain = domain.and(&predicate.domain(known));
        }
        domain
    }

    /// Whether the rules give a table two columns, and no row twice.
    pub fn has_distinct_pairs(&self, parameter: usize) -> bool {
        let width = self.variables.index(Variable::Cols(parameter)).map(Formula::Variable);
        let is_two = |it: &Condition| {
            Some(&it.subject) == width.as_ref()
                && matches!(it.predicate, Predicate::Compare(Comparator::Equal, Formula::Number(2)))
        };
        self.has_distinct_rows(parameter) && self.variables.conditions.iter().any(is_two)
    }

    pub fn has_distinct_rows(&self, parameter: usize) -> bool {
        self.relations
            .iter()
            .any(|it| matches!(it.0, CellRelation::DistinctRows { list, .. } if list == parameter))
    }

    /// The values of each column, if a table has a few columns and rules for single ones take the
    /// place of one for all.
    pub fn columns(&self, parameter: usize, known: &[Interval]) -> Option<Vec<Domain>> {
        let (_, width) = known[self.variables.index(Variable::Cols(parameter))?];
        let all = self.domain(parameter, None, known);
        let is_list = parameter != self.signature.main
            || !self.signature.has_grid()
            || all.size() > 1 << u64::BITS;
        let of_column = |column| self.domain(parameter, Some(column), known);
        if self.has_distinct_pairs(parameter) {
            return Some(vec![of_column(0), of_column(1)]);
        }
        let width = usize::try_from(width).ok().filter(|&it| is_list && it <= FEW_COLUMNS)?;
        let columns = Vec::from_iter((0..width).map(of_column));
        columns.iter().any(|own| *own != all).then_some(columns)
    }

    pub fn breach(&self, tables: &[Table]) -> Option<Breach> {
        let (mut known, grid) = (self.variables.values_in(tables), self.signature.main);
        if self.signature.parameters[grid].has_own_width {
            known[COLS] = (tables[grid].cols as i128, tables[grid].cols as i128);
        }
        let broken =
            |known: &[Interval]| self.variables.conditions.iter().find(|it| !it.may_hold(known));
        if let Some(broken) = broken(&known) {
            return Some(Breach { rule: broken.rule, place: String::new() });
        }
        // The rules on a table's width are on each of its words.
        for (index, parameter) in
            self.signature.parameters.iter().enumerate().filter(|(_, it)| it.is_ragged)
        {
            let (width, mut known) = (self.variables.index(Variable::Cols(index))?, known.clone());
            for (row, word) in tables[index].words().iter().enumerate() {
                known[width] = (word.len() as i128, word.len() as i128);
                if let Some(broken) = broken(&known) {
                    return Some(Breach {
                        rule: broken.rule,
                        place: format!("at {}[{row}]", parameter.name),
                    });
                }
            }
        }
        let of_contents = self
            .contents
            .iter()
            .map(|it| (it.rule, self.broken_at(it, &tables[it.parameter], &known)));
        let of_relations =
            self.relations.iter().map(|(it, rule)| (*rule, it.broken_at(tables, &known)));
        of_contents
            .chain(of_relations)
            .find_map(|(rule, place)| Some(Breach { rule, place: place? }))
    }

    fn broken_at(&self, rule: &ContentRule, table: &Table, known: &[Interval]) -> Option<String> {
        let (parameter, cells) = (&self.signature.parameters[rule.parameter], &table.cells);
        let holds = |cell: usize| {
            let (row, col) = (cell / table.cols, cell % table.cols);
            let row = if parameter.depth == 2 { format!("[{row}]") } else { String::new() };
            format!("{}{row}[{col}] is {}", parameter.name, parameter.cell(cells[cell]))
        };
        match &rule.content {
            Content::Cells(place, predicate) => {
                let allowed = predicate.domain(known);
                let is_gap = |cell: usize| parameter.is_ragged && cells[cell] == NO_LETTER;
                let breaks = |cell: &usize| !allowed.contains(cells[*cell]) && !is_gap(*cell);
                match place.is_everywhere() {
                    true => (0..cells.len()).find(breaks).map(holds),
                    false => place.cells(table, known).into_iter().find(breaks).map(holds),
                }
            }
            Content::Count(filter, predicate) => {
                let counted = filter.domain(known);
                let count = cells.iter().filter(|&&cell| counted.contains(cell)).count() as i128;
                (!predicate.may_hold((count, count), known))
                    .then(|| format!("the count is {count}"))
            }
            Content::Sum(predicate) => {
                let sum: i128 = cells.iter().map(|&cell| i128::from(cell)).sum();
                (!predicate.may_hold((sum, sum), known)).then(|| format!("the sum is {sum}"))
            }
            Content::Distinct(_) if parameter.is_ragged => {
                let mut seen = HashSet::new();
                let twin = table.words().into_iter().find(|word| !seen.insert(word.clone()))?;
                Some(format!("{:?} occurs twice", text(&twin)))
            }
            Content::Distinct(filter) => {
                let among = among(filter, known);
                let mut values: Vec<i64> =
                    cells.iter().copied().filter(|&it| among.contains(it)).collect();
                values.sort_unstable();
                let twins = values.windows(2).find(|pair| pair[0] == pair[1])?;
                Some(format!("{} occurs twice", parameter.cell(twins[0])))
            }
            Content::Sorted(order) => order.lines(table).iter().find_map(|line| {
                let is_out_of_order = |pair: &&[usize]| {
                    let (low, high) = (cells[pair[0]], cells[pair[1]]);
                    low > high || order.strict && low == high
                };
                let pair = line.windows(2).find(is_out_of_order)?;
                Some(format!("{} and {}", holds(pair[0]), holds(pair[1])))
            }),
        }
    }

    pub fn explain(&self, breach: &Breach) -> String {
        let Stated { line, text, .. } = &self.stated[breach.rule];
        let place =
            if breach.place.is_empty() { String::new() } else { format!(": {}", breach.place) };
        format!("it breaks `{text}` (line {line}){place}")
    }
}
