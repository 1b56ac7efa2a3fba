//! Valid grids.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use ref_cast::{RefCastCustom, ref_cast_custom};

use crate::generate::bytes;
use crate::model::{Grid, Input};

/// A grid that keeps the rules of problem `P`, so solvers need check nothing. `gridfuzz::Forest`
/// has an example.
///
/// Its [`Arbitrary`](arbitrary::Arbitrary) implementation turns any bytes, even none, into a valid
/// case, and leaves bytes for the fields after it.
#[derive(RefCastCustom)]
#[repr(transparent)]
pub struct Case<P> {
    pub(super) grid: Grid,
    problem: PhantomData<fn() -> P>,
}

impl<P> Case<P> {
    /// The caller knows the grid to be valid.
    pub(super) fn trusted(grid: Grid) -> Self {
        Self { grid, problem: PhantomData }
    }

    /// The same without a copy, which would cost as much as some solvers.
    #[ref_cast_custom]
    pub(super) fn trusted_ref(grid: &Grid) -> &Self;

    /// The grid. A case also dereferences to it.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Bytes that [`Arbitrary`](arbitrary::Arbitrary) decodes to this case. They are for fuzzers,
    /// not for storage.
    pub fn to_bytes(&self) -> Vec<u8> {
        bytes::encode(&Input::new(self.grid.clone()))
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
