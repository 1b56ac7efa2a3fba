//! Calling a Rust function by its natural signature.

use std::any::type_name;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::{self, Debug};

use serde::{Serialize, Serializer, ser};

use super::argument::{Argument, Kind, Parameter, Tables};
use crate::model::Grid;

/// A function or a closure that [`compare`](crate::compare) can call. `Signature` is inferred.
///
/// It has one to six parameters. Each is an integer, a float, a `bool`, a `char`, a `String` or a
/// [`Grid`], a pair or a triple of numbers, or a `Vec` or an array of such, and may be borrowed, as in `&[Vec<i32>]`
/// or `&str`. A point is a pair with its row first. With the features of those names, a grid may also be
/// `ndarray`'s `Array2` or `ArrayView2`, or `image`'s `GrayImage`.
///
/// It returns something [`Returned`], or such an array or image, which is compared as a `Vec` of its
/// rows. If it returns nothing and its first parameter is `&mut`, what it leaves there is its answer.
#[diagnostic::on_unimplemented(message = "`{Self}` is no function of one to six parameters")]
pub trait GridFunction<Signature>: Send + Sync + 'static {
    /// The one argument, or a tuple of them. None is borrowed here.
    type Arguments: 'static;
    /// What it returns, or the first argument.
    type Answer: Returned;

    #[doc(hidden)]
    fn kinds() -> Vec<Kind>;
    #[doc(hidden)]
    fn read(tables: &mut Tables) -> Result<Self::Arguments, String>;
    #[doc(hidden)]
    fn call(&self, arguments: Self::Arguments) -> Self::Answer;
}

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

/// What a function may return, given its first parameter.
pub trait Output<First: Parameter> {
    type Answer: Returned;

    fn answer(self, first: First::Owned) -> Self::Answer;
}

impl<T: Returned, First: Parameter> Output<First> for T {
    type Answer = T;

    fn answer(self, _: First::Owned) -> T {
        self
    }
}

impl<T: Argument + Returned> Output<&mut T> for () {
    type Answer = T;

    fn answer(self, first: T) -> T {
        first
    }
}

impl<T: Argument + Returned> Output<&mut [T]> for () {
    type Answer = Vec<T>;

    fn answer(self, first: Vec<T>) -> Vec<T> {
        first
    }
}

/// Infers a function's signature, whatever its types are.
pub trait HasSignature<Signature> {}

/// What a [`GridFunction`] does, for each number of parameters.
pub trait Callable<Signature> {
    type Arguments: 'static;
    type Answer: Returned;

    fn kinds() -> Vec<Kind>;
    fn read(tables: &mut Tables) -> Result<Self::Arguments, String>;
    fn call_with(&self, arguments: Self::Arguments) -> Self::Answer;
}

// The signature is settled first and on its own, so that the compiler can name a type that does not fit.
impl<F: HasSignature<S> + Callable<S> + Send + Sync + 'static, S> GridFunction<S> for F {
    type Arguments = <F as Callable<S>>::Arguments;
    type Answer = <F as Callable<S>>::Answer;

    fn kinds() -> Vec<Kind> {
        <F as Callable<S>>::kinds()
    }

    fn read(tables: &mut Tables) -> Result<Self::Arguments, String> {
        <F as Callable<S>>::read(tables)
    }

    fn call(&self, arguments: Self::Arguments) -> Self::Answer {
        self.call_with(arguments)
    }
}

macro_rules! grid_function {
    ($first:ident $First:ident $(, $other:ident $Other:ident)*) => {
        impl<F: Fn($First, $($Other),*) -> R, R, $First, $($Other),*> HasSignature<fn($First, $($Other),*) -> R> for F {}

        // Borrowed parameters may be borrowed for any time. The lints are about one parameter, which makes no tuple.
        #[allow(unused_parens, clippy::double_parens, clippy::needless_question_mark)]
        impl<F, R, $First, $($Other),*> Callable<fn($First, $($Other),*) -> R> for F
        where
            $First: Parameter,
            $($Other: Parameter,)*
            R: Output<$First>,
            F: for<'a> Fn($First::Passed<'a>, $($Other::Passed<'a>),*) -> R,
        {
            type Arguments = ($First::Owned $(, $Other::Owned)*);
            type Answer = R::Answer;

            fn kinds() -> Vec<Kind> {
                vec![Kind::of::<$First::Owned>(type_name::<$First>()), $(Kind::of::<$Other::Owned>(type_name::<$Other>())),*]
            }

            fn read(tables: &mut Tables) -> Result<Self::Arguments, String> {
                Ok((tables.take::<$First::Owned>()? $(, tables.take::<$Other::Owned>()?)*))
            }

            fn call_with(&self, (mut $first $(, mut $other)*): Self::Arguments) -> R::Answer {
                self($First::pass(&mut $first), $($Other::pass(&mut $other)),*).answer($first)
            }
        }
    };
}
grid_function!(a A);
grid_function!(a A, b B);
grid_function!(a A, b B, c C);
grid_function!(a A, b B, c C, d D);
grid_function!(a A, b B, c C, d D, e E);
grid_function!(a A, b B, c C, d D, e E, g G);
