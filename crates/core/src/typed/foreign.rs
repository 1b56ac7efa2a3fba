//! The grids of the `ndarray` and `image` crates. Neither is `Returned`: an image cannot be
//! serialised, and a corpus or a symmetry needs rows. So as an answer, each becomes a `Vec` of those.

use super::argument::{Argument, Output, Passable, parameter};
use super::returned::{Nothing, Returned};

/// Takes the bounds of the cell type `T`, the grid's type, and the function that gives its rows.
macro_rules! answers_with_rows {
    ([$($bounds:tt)*] $grid:ty, $rows:ident) => {
        impl<$($bounds)*, First: Passable> Output<First> for $grid {
            type Answer = Vec<Vec<T>>;

            fn answer(self, _: First::Owned) -> Self::Answer {
                $rows(self)
            }
        }

        impl<$($bounds)*, First: Passable> Output<First> for Option<$grid> {
            type Answer = Option<Vec<Vec<T>>>;

            fn answer(self, _: First::Owned) -> Self::Answer {
                self.map($rows)
            }
        }

        impl<$($bounds)*, First: Passable, E: Returned> Output<First> for Result<$grid, E> {
            type Answer = Result<Vec<Vec<T>>, E>;

            fn answer(self, _: First::Owned) -> Self::Answer {
                self.map($rows)
            }
        }

        impl<$($bounds)*, First: Passable, More: Returned> Output<First> for ($grid, More) {
            type Answer = (Vec<Vec<T>>, More);

            fn answer(self, _: First::Owned) -> Self::Answer {
                ($rows(self.0), self.1)
            }
        }

        impl<$($bounds)* + Argument> Output<&mut $grid> for () {
            type Answer = Vec<Vec<T>>;

            fn answer(self, first: $grid) -> Self::Answer {
                $rows(first)
            }
        }
    };
}

/// Takes the bounds of `T`, the grid's type, and the function that makes it from a shape and cells.
macro_rules! argument {
    ([$($bounds:tt)*] $grid:ty, $make:ident) => {
        impl<$($bounds)*> Argument for $grid {
            const DEPTH: usize = T::DEPTH + 2;
            const IS_TEXT: Option<bool> = T::IS_TEXT;
            const HAS_OWN_WIDTH: bool = true;

            fn from_rows(rows: &[&[i64]]) -> Result<Self, String> {
                Self::from_table(rows, rows.first().map_or(0, |row| row.len()))
            }

            fn from_table(rows: &[&[i64]], cols: usize) -> Result<Self, String> {
                let cells = Vec::<T>::from_rows(&[&rows.concat()])?;
                $make(rows.len(), cols, cells).ok_or_else(|| "rows of unequal length".into())
            }
        }

        parameter!([$($bounds)*] $grid, $grid, $grid, |owned| owned.clone());
    };
}

#[cfg(feature = "ndarray")]
mod arrays {
    use ndarray::{Array2, ArrayView2};

    use super::*;

    fn rows<T: Clone>(array: Array2<T>) -> Vec<Vec<T>> {
        array.outer_iter().map(|row| row.to_vec()).collect()
    }

    fn array<T>(rows: usize, cols: usize, cells: Vec<T>) -> Option<Array2<T>> {
        Array2::from_shape_vec((rows, cols), cells).ok()
    }

    argument!([T: Argument] Array2<T>, array);
    parameter!([T: Argument] ArrayView2<'_, T>, Array2<T>, ArrayView2<'a, T>, |owned| owned.view());
    answers_with_rows!([T: Returned + Clone] Array2<T>, rows);
}

#[cfg(feature = "image")]
mod images {
    use image::{ImageBuffer, Luma, Primitive};

    use super::*;

    /// `GrayImage` is the one of `u8`.
    type Gray<T> = ImageBuffer<Luma<T>, Vec<T>>;

    fn rows<T: Primitive>(image: Gray<T>) -> Vec<Vec<T>> {
        let row = |y| (0..image.width()).map(|x| image[(x, y)][0]).collect();
        (0..image.height()).map(row).collect()
    }

    fn image<T: Primitive>(rows: usize, cols: usize, cells: Vec<T>) -> Option<Gray<T>> {
        Gray::from_raw(cols as u32, rows as u32, cells)
    }

    argument!([T: Argument + Primitive] Gray<T>, image);
    answers_with_rows!([T: Returned + Primitive] Gray<T>, rows);
}
