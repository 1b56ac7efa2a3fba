//! A rule as it is written, before its names mean anything.

use std::cmp::Ordering;

use crate::model::Symmetry;

/// Stands for the first grid, where a sentence names none.
pub(crate) const THE_GRID: &str = "the_grid";

pub(crate) const WAY_OUT: &str = "A rule with no formula goes in a function `is_valid(args...)` in \
    the reference's file; then take its line out, or put a # before it.";

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Rule {
    /// `1 <= m, n <= 50`: lists of terms, with a comparison between each list and the next.
    Chain(Vec<Vec<Term>>, Vec<Comparator>),
    /// `a and b are 0, 1 or in the range [5, 9]`: subjects, and ranges with both ends included.
    OneOf(Vec<Term>, Vec<(Term, Term)>),
    Distinct(String, Option<Filter>),
    /// No two rows agree in all of these columns, or with none named, in all that they have.
    DistinctRows(String, Vec<usize>),
    Sorted(String, Order),
    /// `list[i].length varies`: its rows are words.
    Words(String),
    AnyOrder,
    AnyCase,
    /// `answer is a grid` or `answer is a list of points`.
    AnswerMoves(Motion),
    /// `answer never varies`.
    OneAnswer,
    /// How far a number of the answer may be off, absolutely or relatively.
    Within(f64),
    /// `answer is the same when grid is transposed or turned`.
    Symmetric(String, Vec<Symmetry>),
    /// The files that a contest program reads and writes.
    Files([String; 2]),
    /// The terms of each line of a contest program's input.
    Stdin(Vec<Vec<Term>>),
    /// The `stdin:` rule gives the sizes of this table.
    Shaped(String),
    /// `tests: 1 <= t <= 100`: the fewest tests in an input, the name of their count, and the most.
    Tests(Term, String, Term),
    /// `sum(m * n) <= 1000`: what is added up over all the tests, and its bound.
    Total(Term, Term),
}

/// How an answer moves along with its grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Motion {
    AsGrid,
    /// As rows and columns that count from `origin`.
    AsPoints {
        origin: i64,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Term {
    Number(i128),
    Character(u8),
    /// A name, with any indexes after it.
    Item(String, Vec<Term>),
    /// `grid.length` or `grid[i].length`: a name, and how many indexes follow it.
    Length(String, usize),
    Count(String, Filter),
    Sum(String),
    Operation(Operator, Box<Term>, Box<Term>),
}

/// Picks cells by their value, as in `count(grid > 0)`.
pub(crate) type Filter = (Comparator, Box<Term>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparator {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Order {
    pub along: Along,
    pub strict: bool,
    pub descending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Along {
    Cells,
    Rows,
    Columns,
}

/// A rule, with where it stands and how it reads in the notation of formulas.
#[derive(Clone, Debug)]
pub(crate) struct Stated {
    pub line: usize,
    pub text: String,
    pub rule: Rule,
}

impl Comparator {
    /// The same comparison, with its two sides exchanged.
    pub fn flipped(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            symmetric => symmetric,
        }
    }

    /// Whether the left side is the lower or the higher one. None for `==` and `!=`.
    pub fn direction(self) -> Option<Ordering> {
        match self {
            Self::Less | Self::AtMost => Some(Ordering::Less),
            Self::Greater | Self::AtLeast => Some(Ordering::Greater),
            Self::Equal | Self::Unequal => None,
        }
    }
}

impl Term {
    pub fn operation(left: Self, operator: Operator, right: Self) -> Self {
        Self::Operation(operator, Box::new(left), Box::new(right))
    }

    /// The name, if the term is nothing else.
    pub fn bare_name(&self) -> Option<&str> {
        match self {
            Self::Item(name, indexes) if indexes.is_empty() => Some(name),
            _ => None,
        }
    }

    /// Whether it has no name in it.
    pub fn is_constant(&self) -> bool {
        match self {
            Self::Operation(_, left, right) => left.is_constant() && right.is_constant(),
            other => matches!(other, Self::Number(_) | Self::Character(_)),
        }
    }

    /// The `k` of `-k`.
    pub fn negated(&self) -> Option<&Self> {
        match self {
            Self::Operation(Operator::Subtract, zero, it) if **zero == Self::Number(0) => Some(it),
            _ => None,
        }
    }

    /// This term, and every term within it.
    pub fn parts(&self) -> Vec<&Self> {
        let within = match self {
            Self::Item(_, indexes) => indexes.iter().collect(),
            Self::Count(_, (_, bound)) => vec![&**bound],
            Self::Operation(_, left, right) => vec![&**left, right],
            _ => Vec::new(),
        };
        [self].into_iter().chain(within.into_iter().flat_map(Self::parts)).collect()
    }
}

impl Rule {
    /// For `stdin: n m; grid[n][m]`, a rule on each length and then the layout with bare names. Any
    /// other rule stays as it is.
    pub fn with_shapes_spelt_out(self) -> Vec<Self> {
        let Self::Stdin(mut lines) = self else { return vec![self] };
        let (as_written, mut shapes) = (lines.concat(), Vec::new());
        for term in lines.iter_mut().flatten() {
            // Where a list is read too, `a[0]` is its first item.
            if let Term::Item(name, sizes) = term
                && !as_written.iter().any(|it| it.bare_name() == Some(name))
            {
                shapes.push((name.clone(), std::mem::take(sizes)));
            }
        }
        // A size that a grid shares with a list is first of all the grid's.
        shapes.sort_by_key(|(_, sizes)| sizes.len() < 2);

        let mut rules = Vec::new();
        for (name, sizes) in shapes {
            for (level, size) in sizes.into_iter().enumerate() {
                let sides = vec![vec![size], vec![Term::Length(name.clone(), level)]];
                rules.push(Self::Chain(sides, vec![Comparator::Equal]));
            }
            rules.push(Self::Shaped(name));
        }
        rules.push(Self::Stdin(lines));
        rules
    }

    /// The outermost terms, in the order that they are written.
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Self::Chain(lists, _) | Self::Stdin(lists) => lists.iter().flatten().collect(),
            Self::OneOf(subjects, ranges) => {
                subjects.iter().chain(ranges.iter().flat_map(|(low, high)| [low, high])).collect()
            }
            Self::Distinct(_, Some((_, bound))) => vec![bound],
            Self::Total(term, bound) => vec![term, bound],
            _ => Vec::new(),
        }
    }

    /// Its terms, and every term within them.
    pub fn parts(&self) -> Vec<&Term> {
        self.terms().into_iter().flat_map(Term::parts).collect()
    }

    /// Whether it compares what an argument holds with a character.
    pub fn has_characters_for(&self, is_meant: impl Fn(&str) -> bool) -> bool {
        let values =
            self.values_of(is_meant).into_iter().filter(|it| !matches!(it, Term::Count(..)));
        values.flat_map(Term::parts).any(|part| matches!(part, Term::Character(_)))
    }

    /// The terms that the rule compares with what an argument holds.
    pub fn values_of(&self, is_meant: impl Fn(&str) -> bool) -> Vec<&Term> {
        let mut terms = self.terms();
        let has_cells =
            terms.iter().any(|term| matches!(term, Term::Item(name, _) if is_meant(name)));
        if has_cells && !matches!(self, Self::Stdin(_)) {
            return terms;
        }
        if !matches!(self, Self::Distinct(name, _) if is_meant(name)) {
            terms.retain(|term| matches!(term, Term::Count(name, _) if is_meant(name)));
        }
        terms
            .into_iter()
            .map(|term| if let Term::Count(_, (_, it)) = term { it } else { term })
            .collect()
    }
}

impl Stated {
    pub fn error(&self, why: impl std::fmt::Display) -> anyhow::Error {
        anyhow::anyhow!("line {}, `{}`: {why}", self.line, self.text)
    }
}

/// All the refusals as one error, with their common advice once.
pub(crate) fn ensure_none(refusals: Vec<String>) -> anyhow::Result<()> {
    if refusals.is_empty() {
        return Ok(());
    }
    let (all, advice) = (refusals.join("\n"), format!("\n{WAY_OUT}"));
    anyhow::bail!(
        "{}{}",
        all.replace(&advice, ""),
        if all.contains(&advice) { &advice } else { "" }
    )
}
