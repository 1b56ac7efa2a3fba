//! Valid grids.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use super::problem::Problem;
use crate::generate::bytes;
use crate::model::{Grid, Input, InvalidGrid};

/// A grid that keeps the rules of problem `P`, so solvers need check nothing.
///
/// ```
/// use gridfuzz::{Case, Forest, Problem};
///
/// let case = Case::<Forest>::try_from(vec![vec![1, 2, 3], vec![0, 0, 4], vec![7, 6, 5]])?;
/// assert_eq!(Forest::solve(&case), 6);
///
/// let twins = Case::<Forest>::try_from(vec![vec![5, 5]]).unwrap_err();
/// assert_eq!(twins.to_string(), "the trees at (0,0) and (0,1) are both 5 tall");
/// # Ok::<(), gridfuzz::InvalidGrid>(())
/// ```
///
/// Its [`Arbitrary`](arbitrary::Arbitrary) implementation turns any bytes, even none, into a valid case.
pub struct Case<P> {
    grid: Grid,
    problem: PhantomData<fn() -> P>,
}

impl<P: Problem> Case<P> {
    /// Checks `grid` against the rules.
    pub fn new(grid: Grid) -> Result<Self, InvalidGrid> {
        P::validate(&grid).map_err(InvalidGrid)?;
        Ok(Self { grid, problem: PhantomData })
    }

    /// Bytes that [`Arbitrary`](arbitrary::Arbitrary) decodes to this case. They are for fuzzers, not for storage.
    pub fn to_bytes(&self) -> Vec<u8> {
        bytes::encode(&Input::new(self.grid.clone()))
    }

    /// The caller knows the grid to be valid.
    pub(super) fn trusted(grid: Grid) -> Self {
        Self { grid, problem: PhantomData }
    }

    /// The grid. A case also dereferences to it.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }
}

impl<P: Problem> TryFrom<Vec<Vec<i32>>> for Case<P> {
    type Error = InvalidGrid;

    fn try_from(rows: Vec<Vec<i32>>) -> Result<Self, InvalidGrid> {
        Self::new(rows.try_into()?)
    }
}

impl<P> Deref for Case<P> {
    type Target = Grid;

    #[inline]
    fn deref(&self) -> &Grid {
        &self.grid
    }
}

impl<P> Clone for Case<P> {
    fn clone(&self) -> Self {
        Self { grid: self.grid.clone(), problem: PhantomData }
    }
}

impl<P> PartialEq for Case<P> {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
    }
}

impl<P> Eq for Case<P> {}

impl<P> fmt::Display for Case<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.grid, f)
    }
}

impl<P> fmt::Debug for Case<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.grid, f)
    }
}
