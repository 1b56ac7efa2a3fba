//! The types that a Rust function's answer may have.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::{self, Debug};

use serde::{Serialize, Serializer, ser};

use crate::model::Grid;

/// A type of answer. For one of your own, write `impl gridfuzz::Returned for MyType {}`.
///
/// `()` is none, so that two functions cannot agree by saying nothing.
#[diagnostic::on_unimplemented(
    message = "gridfuzz cannot compare answers of type `{Self}`",
    note = "wrap it in `gridfuzz::Opaque`, or for a type of your own, implement `gridfuzz::Returned`"
)]
pub trait Returned: PartialEq + Debug + Serialize + Send + Sync + 'static {}

macro_rules! returned {
    ($($plain:ty),*) => { $(impl Returned for $plain {})* };
}
returned!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, f32, f64);
returned!(bool, char, String, &'static str, Grid);
impl<T: Returned> Returned for Vec<T> {}
impl<T: Returned> Returned for Option<T> {}
impl<T: Returned, E: Returned> Returned for Result<T, E> {}
impl<T: Returned, const N: usize> Returned for [T; N] where Self: Serialize {}
impl<A: Returned, B: Returned> Returned for (A, B) {}
impl<A: Returned, B: Returned, C: Returned> Returned for (A, B, C) {}
impl<T: Returned> Returned for VecDeque<T> {}
impl<T: Returned> Returned for BTreeSet<T> {}
impl<K: Returned, V: Returned> Returned for BTreeMap<K, V> {}
impl<T: Returned, S: Send + Sync + 'static> Returned for HashSet<T, S> where
    Self: PartialEq + Serialize
{
}
impl<K: Returned, V: Returned, S: Send + Sync + 'static> Returned for HashMap<K, V, S> where
    Self: PartialEq + Serialize
{
}

/// Makes an answer of another crate's type, which needs only `PartialEq` and `Debug`.
///
/// A corpus does not store such an answer. The slow function works it out anew.
///
/// ```
/// # use gridfuzz_core as gridfuzz;
/// use gridfuzz::Opaque;
///
/// let fast = |grid: &[Vec<i32>]| Opaque(grid.len().cmp(&grid[0].len()));
/// let slow = |grid: &[Vec<i32>]| Opaque(grid[0].len().cmp(&grid.len()).reverse());
/// gridfuzz::compare("1 <= m, n <= 2\ngrid[i][j] == 0", fast, slow);
/// ```
#[derive(Clone, PartialEq)]
pub struct Opaque<T>(pub T);

impl<T: PartialEq + Debug + Send + Sync + 'static> Returned for Opaque<T> {}

impl<T: Debug> Debug for Opaque<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<T> Serialize for Opaque<T> {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(ser::Error::custom("an opaque answer can only be printed"))
    }
}

/// The answer of a function that only asserts.
#[derive(Debug, PartialEq, Serialize)]
pub struct Nothing;

impl Returned for Nothing {}

/// What the closure of [`Comparison::is_correct`](crate::Comparison::is_correct) returns: a `bool`,
/// or a `Result<(), _>` whose error says what is wrong.
pub trait Judgement {
    #[doc(hidden)]
    fn into_result(self) -> Result<(), String>;
}

impl Judgement for bool {
    fn into_result(self) -> Result<(), String> {
        if self { Ok(()) } else { Err(String::new()) }
    }
}

impl<E: fmt::Display> Judgement for Result<(), E> {
    fn into_result(self) -> Result<(), String> {
        self.map_err(|reason| reason.to_string())
    }
}
