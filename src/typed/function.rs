//! Calling a Rust function by its natural signature.

use std::any::type_name;
use std::fmt::Debug;

use serde::Serialize;

use super::argument::{Argument, Kind, Parameter, Tables};
use crate::model::Grid;

/// A function or a closure that [`compare`](crate::compare) can call. `Signature` is inferred.
///
/// It has one to six parameters. Each is an integer, a `bool`, a `char`, a `String` or a [`Grid`],
/// or a `Vec` or an array of such, and may be borrowed, as in `&[Vec<i32>]` or `&str`. It returns
/// something [`Returned`], or else nothing, and then its answer is what it leaves in its first
/// parameter, which must be `&mut`.
#[diagnostic::on_unimplemented(
    message = "gridfuzz cannot call `{Self}`",
    note = "the documentation of `GridFunction` lists the types of parameters and answers"
)]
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

macro_rules! grid_function {
    ($first:ident $First:ident $(, $other:ident $Other:ident)*) => {
        // The first bound lets the compiler infer the parameters. The second says that borrowed
        // ones may be borrowed for any time. The lints are about one parameter, which makes no tuple.
        #[allow(unused_parens, clippy::double_parens, clippy::needless_question_mark)]
        impl<F, R, $First, $($Other),*> GridFunction<fn($First, $($Other),*) -> R> for F
        where
            F: Fn($First, $($Other),*) -> R + Send + Sync + 'static,
            F: for<'a> Fn($First::Passed<'a>, $($Other::Passed<'a>),*) -> R,
            R: Output<$First>,
            $First: Parameter,
            $($Other: Parameter,)*
        {
            type Arguments = ($First::Owned $(, $Other::Owned)*);
            type Answer = R::Answer;

            fn kinds() -> Vec<Kind> {
                vec![Kind::of::<$First::Owned>(type_name::<$First>()), $(Kind::of::<$Other::Owned>(type_name::<$Other>())),*]
            }

            fn read(tables: &mut Tables) -> Result<Self::Arguments, String> {
                Ok((tables.take::<$First::Owned>()? $(, tables.take::<$Other::Owned>()?)*))
            }

            fn call(&self, (mut $first $(, mut $other)*): Self::Arguments) -> R::Answer {
                // Tells the compiler which of the two bounds is meant.
                let function: &dyn for<'a> Fn($First::Passed<'a>, $($Other::Passed<'a>),*) -> R = self;
                function($First::pass(&mut $first), $($Other::pass(&mut $other)),*).answer($first)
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
