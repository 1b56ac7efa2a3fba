//! Calling a Rust function by its natural signature.

use std::any::type_name;

use super::argument::{Output, ParameterKind, Passable, Tables};
use super::returned::Returned;

/// A function or a closure that [`compare`](crate::compare) can call. `Signature` is inferred.
///
/// It has one to six parameters. Each is an integer, a float, a `bool`, a `char`, a `String`, a
/// [`Grid`](crate::Grid), a pair or a triple of numbers, or a `Vec` or an array of such. It may be
/// borrowed, as in `&[Vec<i32>]` or `&str`. A point is a pair with its row first. With the features of
/// those names, a grid may also be `ndarray`'s `Array2` or `ArrayView2`, or `image`'s `GrayImage`.
///
/// It returns something [`Returned`], or such an array or image, which is compared as a `Vec` of its
/// rows. If it returns nothing and its first parameter is `&mut`, what it leaves there is its answer.
#[diagnostic::on_unimplemented(message = "`{Self}` is no function of one to six parameters")]
pub trait GridFunction<Signature>: Callable<Signature> + Send + Sync + 'static {}

/// Infers a function's signature, whatever its types are.
pub trait HasSignature<Signature> {}

/// What a [`GridFunction`] does, for each number of parameters.
pub trait Callable<Signature> {
    /// The one argument, or a tuple of them. None is borrowed here.
    type Arguments: 'static;
    /// What it returns, or the first argument.
    type Answer: Returned;

    #[doc(hidden)]
    fn kinds() -> Vec<ParameterKind>;
    #[doc(hidden)]
    fn read(tables: &mut Tables) -> Result<Self::Arguments, String>;
    #[doc(hidden)]
    fn call(&self, arguments: Self::Arguments) -> Self::Answer;
}

// The signature is settled first and on its own, so that the compiler can name a type that does not fit.
impl<F: HasSignature<S> + Callable<S> + Send + Sync + 'static, S> GridFunction<S> for F {}

macro_rules! grid_function {
    ($first:ident $First:ident $(, $other:ident $Other:ident)*) => {
        impl<F, R, $First, $($Other),*> HasSignature<fn($First, $($Other),*) -> R> for F
        where
            F: Fn($First, $($Other),*) -> R,
        {
        }

        // Borrowed parameters may be borrowed for any time. The lints are about one parameter, which
        // makes no tuple.
        #[allow(unused_parens, clippy::double_parens, clippy::needless_question_mark)]
        impl<F, R, $First, $($Other),*> Callable<fn($First, $($Other),*) -> R> for F
        where
            $First: Passable,
            $($Other: Passable,)*
            R: Output<$First>,
            F: for<'a> Fn($First::Passed<'a>, $($Other::Passed<'a>),*) -> R,
        {
            type Arguments = ($First::Owned $(, $Other::Owned)*);
            type Answer = R::Answer;

            fn kinds() -> Vec<ParameterKind> {
                vec![ParameterKind::of::<$First::Owned>(type_name::<$First>()), $(ParameterKind::of::<$Other::Owned>(type_name::<$Other>())),*]
            }

            fn read(tables: &mut Tables) -> Result<Self::Arguments, String> {
                Ok((tables.take::<$First::Owned>()? $(, tables.take::<$Other::Owned>()?)*))
            }

            fn call(&self, (mut $first $(, mut $other)*): Self::Arguments) -> R::Answer {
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
