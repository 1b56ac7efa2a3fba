//! A problem, as a type.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::case::Case;
use crate::model::{BuiltInFiles, Dice, Grid, InvalidGrid};
use crate::text::drawing::Drawing;

/// A grid problem with a fast and a slow solver.
///
/// The name, the answer type and four functions are enough for campaigns, shrinking, a corpus
/// and fuzzing. Everything else has a default.
///
/// ```
/// # use gridfuzz_core as gridfuzz;
/// use gridfuzz::{Campaign, Case, Dice, Grid, Problem};
///
/// struct Tallest;
///
/// impl Problem for Tallest {
///     const NAME: &'static str = "tallest";
///     type Answer = i32;
///
///     fn validate(grid: &Grid) -> Result<(), String> {
///         match grid.cells().iter().find(|value| value.abs() > 99) {
///             Some(value) => Err(format!("{value} has more than two digits")),
///             None => Ok(()),
///         }
///     }
///
///     fn generate(dice: &mut Dice) -> Grid {
///         let (rows, cols) = dice.size(8, 8);
///         Grid::from_fn(rows, cols, |_, _| dice.value(-99..=99))
///     }
///
///     fn solve(case: &Case<Self>) -> i32 {
///         case.cells().iter().fold(0, |tallest, &cell| tallest.max(cell))
///     }
///
///     fn reference(case: &Case<Self>) -> i32 {
///         *case.cells().iter().max().unwrap()
///     }
/// }
///
/// # let folder = tempfile::tempdir().unwrap();
/// let failure = Campaign::new(Tallest).corpus(folder.path()).seed(1).run()?.failure.unwrap();
/// assert_eq!(failure.grid().to_string(), "[[-1]]");
/// # Ok::<(), gridfuzz::CorpusError>(())
/// ```
pub trait Problem: Sized + 'static {
    /// The name in reports, and of the problem's folder in a corpus.
    const NAME: &'static str;

    /// What solvers return. A corpus stores it as JSON.
    type Answer: Clone + PartialEq + Debug + Serialize + DeserializeOwned + Send + Sync;

    /// Accepts a grid, or names the rule it breaks and where.
    fn validate(grid: &Grid) -> Result<(), String>;

    /// Makes a valid grid. Take its size from [`Dice::size`] or [`Dice::side`], so that the
    /// shrinker can ask for smaller ones.
    fn generate(dice: &mut Dice) -> Grid;

    /// The fast solver, which is under test.
    fn solve(case: &Case<Self>) -> Self::Answer;

    /// The slow solver, which should be right at a glance.
    fn reference(case: &Case<Self>) -> Self::Answer;

    /// The value of a cell that holds nothing of interest. Shrinking clears cells to it.
    const BLANK: i32 = 0;

    /// The rules again, as a description of one grid of numbers. With it, every run also gets the
    /// sweep: each shape with each pair of notable values, at the largest size.
    ///
    /// What it allows and [`Self::validate`] does not is left out. A bad one panics, naming its line.
    const DESCRIPTION: &'static str = "";

    /// More fast solvers, compared on every grid like [`Self::solve`].
    const OTHER_SOLVERS: &'static [FastSolver<Self>] = &[];

    /// Situations worth counting, and keeping a grid of.
    const EDGES: &'static [Edge<Self>] = &[];

    /// Wrong solvers that the corpus should expose.
    const MISTAKES: &'static [Mistake<Self>] = &[];

    /// Checks on the fast solver that need no reference.
    const RELATIONS: &'static [Relation<Self>] = &[];

    /// The corpus that gridfuzz ships, for its own problems.
    #[doc(hidden)]
    const BUILT_IN: Option<BuiltInFiles> = None;

    /// Whether a solver's answer is right, given the reference's. Define it where several answers
    /// are right, as with paths, or where floats may differ a little.
    fn is_correct(_case: &Case<Self>, expected: &Self::Answer, actual: &Self::Answer) -> bool {
        actual == expected
    }

    /// For a grid on which the reference is too slow, an answer proved in some cheaper way.
    fn certified(_case: &Case<Self>) -> Option<Self::Answer> {
        None
    }

    /// Roughly how many cells a plain solver visits. Budgets and time limits scale with it.
    fn work(case: &Case<Self>) -> u64 {
        case.area() as u64
    }

    /// Every grid up to some small size, fewest cells first. Invalid ones are skipped.
    fn tiny() -> impl Iterator<Item = Grid> {
        std::iter::empty()
    }

    /// Repairs a grid after a random edit, which is dropped if the grid is still invalid.
    fn mend(_grid: &mut Grid) {}

    /// Grids for the shrinker to try, beyond cropping, clearing and lowering cells.
    fn simplify(_case: &Case<Self>) -> Vec<Grid> {
        Vec::new()
    }

    /// Whether the statement leaves this grid's answer open. Only the problem's own solvers are
    /// held to the reference there.
    fn disputed(_case: &Case<Self>) -> bool {
        false
    }

    /// Draws the grid and, if it can, why the answer is what it is.
    fn draw(case: &Case<Self>, drawing: &mut Drawing) {
        case.draw(drawing);
    }
}

impl<P: Problem> Case<P> {
    /// Checks `grid` against the rules.
    pub fn new(grid: Grid) -> Result<Self, InvalidGrid> {
        P::validate(&grid).map_err(InvalidGrid)?;
        Ok(Self::trusted(grid))
    }
}

impl<P: Problem> TryFrom<Vec<Vec<i32>>> for Case<P> {
    type Error = InvalidGrid;

    fn try_from(rows: Vec<Vec<i32>>) -> Result<Self, InvalidGrid> {
        Self::new(rows.try_into()?)
    }
}

/// A named fast solver.
pub struct FastSolver<P: Problem> {
    /// The name in reports.
    pub name: &'static str,
    /// The solver.
    pub solve: fn(&Case<P>) -> P::Answer,
}

/// A named edge case. Define it so that its smallest grid is still a real test.
pub struct Edge<P: Problem> {
    /// Lower case with hyphens; it also names the corpus file.
    pub name: &'static str,
    /// One sentence on what it is.
    pub about: &'static str,
    /// Whether a grid, with its right answer, shows it.
    pub shown_by: fn(&Case<P>, &P::Answer) -> bool,
}

/// A named wrong solver.
pub struct Mistake<P: Problem> {
    /// Lower case with hyphens; it also names the corpus file.
    pub name: &'static str,
    /// One sentence on what it gets wrong.
    pub about: &'static str,
    /// The solver. It may panic, and gives `None` when it has run out of steps in an endless loop.
    pub solve: fn(&Case<P>) -> Option<P::Answer>,
}

/// A named property that ties the fast solver's answers to each other, or to the rules.
pub struct Relation<P: Problem> {
    /// The name in reports.
    pub name: &'static str,
    /// Checks the property for a grid and the fast solver's answer, or says how it is broken.
    pub check: fn(&Case<P>, &P::Answer) -> Result<(), String>,
}
