//! Valid grids, and their form as fuzzer bytes.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use arbitrary::{Arbitrary, Unstructured};

use crate::{Dice, Grid, InvalidGrid, Problem};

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
/// Its [`Arbitrary`] implementation turns any bytes, even none, into a valid case.
pub struct Case<P> {
    grid: Grid,
    problem: PhantomData<fn() -> P>,
}

/// Bytes that start with this spell out a grid: rows, columns, bytes per cell, then the cells.
/// All other bytes steer the generator.
const SPELLED_OUT: u8 = 0xA5;

impl<P: Problem> Case<P> {
    /// Checks `grid` against the rules.
    pub fn new(grid: Grid) -> Result<Self, InvalidGrid> {
        P::validate(&grid).map_err(InvalidGrid)?;
        Ok(Self { grid, problem: PhantomData })
    }

    /// Bytes that [`Arbitrary`] decodes to this case. They are for fuzzers, not for storage.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (least, most) = self
            .cells()
            .iter()
            .fold((0, 0), |(least, most), &cell| (cell.min(least), cell.max(most)));
        let holds = |bits: u32| least >= -(1 << bits) && most < 1 << bits;
        let width = if holds(7) {
            1
        } else if holds(15) {
            2
        } else {
            4
        };
        let mut bytes = vec![SPELLED_OUT];
        bytes.extend((self.rows() as u32).to_le_bytes());
        bytes.extend((self.cols() as u32).to_le_bytes());
        bytes.push(width as u8);
        for cell in self.cells() {
            bytes.extend_from_slice(&cell.to_le_bytes()[..width]);
        }
        bytes
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        let spelled = spelled_out(bytes).and_then(Self::mended);
        spelled.unwrap_or_else(|| Self::generate(&mut Dice::new(bytes)))
    }

    /// The case that an edited grid becomes, if the problem can repair it.
    pub(crate) fn mended(grid: Grid) -> Option<Self> {
        let mut repaired = grid.clone();
        Self::new(grid).ok().or_else(|| {
            P::mend(&mut repaired);
            Self::new(repaired).ok()
        })
    }

    pub(crate) fn generate(dice: &mut Dice) -> Self {
        let grid = P::generate(dice);
        if let Err(rule) = P::validate(&grid) {
            panic!("the generator of {} made an invalid grid, {grid}: {rule}", P::NAME);
        }
        Self { grid, problem: PhantomData }
    }

    /// Grid number `index` of the sequence that `seed` names. The first few are small, since one
    /// large grid costs more than most bugs take to find.
    pub(crate) fn seeded(seed: u64, index: u64) -> Self {
        Dice::seeded(seed, index, |dice| {
            Self::generate(if index < 24 { dice.aim_at(12 + index as usize) } else { dice })
        })
    }

    pub(crate) fn tiny() -> impl Iterator<Item = Self> {
        P::tiny().filter_map(|grid| Self::new(grid).ok())
    }

    /// The grid. A case also dereferences to it.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }
}

fn spelled_out(bytes: &[u8]) -> Option<Grid> {
    let bytes = bytes.strip_prefix(&[SPELLED_OUT])?;
    let (rows, bytes) = bytes.split_first_chunk()?;
    let (cols, bytes) = bytes.split_first_chunk()?;
    let (&width, bytes) = bytes.split_first()?;
    let [rows, cols] = [rows, cols].map(|side| u32::from_le_bytes(*side) as usize);
    let length = rows.checked_mul(cols)?.checked_mul(width.into())?;
    let bytes = bytes.get(..length).filter(|bytes| !bytes.is_empty())?;
    let cells = match width {
        1 => bytes.iter().map(|&cell| i32::from(cell as i8)).collect(),
        2 => bytes.as_chunks().0.iter().map(|&cell| i16::from_le_bytes(cell).into()).collect(),
        4 => bytes.as_chunks().0.iter().map(|&cell| i32::from_le_bytes(cell)).collect(),
        _ => return None,
    };
    Some(Grid::from_cells(rows, cols, cells))
}

impl<'a, P: Problem> Arbitrary<'a> for Case<P> {
    /// Takes all the remaining bytes.
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::from_bytes(bytes.bytes(bytes.len())?))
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
