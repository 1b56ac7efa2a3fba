//! The types that a Rust function's parameters may have, and making them from an input.

use std::any::type_name;

use anyhow::{Result, bail};

use super::returned::{Nothing, Returned};
use crate::model::{self, Grid, Input, Signature, text};
use crate::text::counted;

/// What must be the same between a parameter of a function and one of a description.
pub struct ParameterKind {
    depth: usize,
    /// Whether it holds characters. Bytes can hold those or numbers.
    is_text: Option<bool>,
    has_own_width: bool,
    type_name: &'static str,
}

impl ParameterKind {
    pub(super) fn of<T: Argument>(type_name: &'static str) -> Self {
        Self { depth: T::DEPTH, is_text: T::IS_TEXT, has_own_width: T::HAS_OWN_WIDTH, type_name }
    }

    fn fits(&self, parameter: &model::Parameter) -> bool {
        self.depth == parameter.depth && self.is_text.is_none_or(|it| it == parameter.is_text())
    }
}

/// A description's parameters in a function's order. Those of one kind keep their own order.
pub(super) fn arranged(signature: Signature, kinds: &[ParameterKind]) -> Result<Signature> {
    let described: Vec<String> = signature.parameters.iter().map(in_words).collect();
    let described = described.join(", ");
    let (mut left, mut parameters) = (signature.parameters, Vec::new());
    if left.len() != kinds.len() {
        let count = counted(kinds.len(), "parameter");
        bail!("the function has {count}, and the description has {described}");
    }
    for (number, kind) in (1..).zip(kinds) {
        let Some(at) = left.iter().position(|parameter| kind.fits(parameter)) else {
            let name = kind.type_name.replace("alloc::vec::", "").replace("alloc::string::", "");
            bail!("nothing fits parameter {number}, a `{name}`: the description has {described}");
        };
        parameters.push(model::Parameter { has_own_width: kind.has_own_width, ..left.remove(at) });
    }
    Ok(Signature::new(parameters))
}

fn in_words(parameter: &model::Parameter) -> String {
    let cell = if parameter.is_text() { "character" } else { "number" };
    match parameter.depth {
        0 => format!("`{}` (a {cell})", parameter.name),
        1 => format!("`{}` (a list of {cell}s)", parameter.name),
        _ => format!("`{}` (a grid of {cell}s)", parameter.name),
    }
}

/// An input, and how many of its arguments have been taken.
pub struct Tables(Input, usize);

impl Tables {
    pub(super) fn of(input: &Input) -> Self {
        Self(input.clone(), 0)
    }

    pub(super) fn take<T: Argument>(&mut self) -> Result<T, String> {
        let (parameter, table) = (&self.0.signature().parameters[self.1], &self.0.tables()[self.1]);
        self.1 += 1;
        let misfit = |why| format!("the description lets `{}` have {why}", parameter.name);
        let rows: Vec<_> = (0..table.rows).map(|row| parameter.row(table, row)).collect();
        T::from_table(&rows, table.cols).map_err(misfit)
    }
}

/// An argument that owns its value.
#[diagnostic::on_unimplemented(
    message = "gridfuzz cannot make a `{Self}` for a parameter",
    note = "the documentation of `GridFunction` lists the types; convert to others in a closure",
    note = "arrays and images need gridfuzz's feature `ndarray` or `image`"
)]
pub trait Argument: Clone + 'static {
    /// How many indexes lead to a number or a character.
    const DEPTH: usize;
    const IS_TEXT: Option<bool>;
    /// Whether it can have columns and no rows.
    const HAS_OWN_WIDTH: bool = false;

    /// A list is one row, and a single value one cell. The error says what does not fit.
    fn from_rows(rows: &[&[i64]]) -> Result<Self, String>;

    fn from_table(rows: &[&[i64]], _cols: usize) -> Result<Self, String> {
        Self::from_rows(rows)
    }
}

/// An [`Argument`] as a function takes it: by value, or borrowed.
#[diagnostic::on_unimplemented(
    message = "gridfuzz cannot pass a `{Self}`",
    note = "the documentation of `GridFunction` lists the types; convert to others in a closure",
    note = "arrays and images need gridfuzz's feature `ndarray` or `image`"
)]
pub trait Passable {
    type Owned: Argument;
    type Passed<'a>;

    fn pass(owned: &mut Self::Owned) -> Self::Passed<'_>;
}

/// What a function may return, given its first parameter.
pub trait Output<First: Passable> {
    type Answer: Returned;

    fn answer(self, first: First::Owned) -> Self::Answer;
}

impl<T: Returned, First: Passable> Output<First> for T {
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

macro_rules! single {
    ($is_text:expr, $convert:expr, $($single:ty),*) => {$(
        impl Argument for $single {
            const DEPTH: usize = 0;
            const IS_TEXT: Option<bool> = $is_text;

            fn from_rows(rows: &[&[i64]]) -> Result<Self, String> {
                let convert: fn(i64) -> Option<Self> = $convert;
                convert(rows[0][0]).ok_or_else(|| format!("{}, which is no `{}`", rows[0][0], type_name::<Self>()))
            }
        }

        impl Single for $single {}

        parameter!([] $single, $single, $single, |owned| *owned);
    )*};
}

/// Takes any generics, the parameter's type, the owned one, the passed one, and how it is passed.
/// Unless `mut` comes first, a function that returns nothing cannot answer in this parameter.
macro_rules! parameter {
    ([$($generics:tt)*] $parameter:ty, $($rest:tt)*) => {
        parameter!(mut [$($generics)*] $parameter, $($rest)*);

        impl<$($generics)*> Output<$parameter> for () {
            type Answer = Nothing;

            fn answer(self, _: <$parameter as Passable>::Owned) -> Nothing {
                Nothing
            }
        }
    };
    (mut [$($generics:tt)*] $parameter:ty, $owned:ty, $passed:ty, |$name:ident| $pass:expr) => {
        impl<$($generics)*> Passable for $parameter {
            type Owned = $owned;
            type Passed<'a> = $passed;

            fn pass($name: &mut $owned) -> Self::Passed<'_> {
                $pass
            }
        }
    };
}
#[cfg(any(feature = "image", feature = "ndarray"))]
pub(super) use parameter;

/// A number or a character.
#[diagnostic::on_unimplemented(message = "gridfuzz cannot make a tuple with a `{Self}` in it")]
pub trait Single: Argument {}

/// A tuple is a short list, as a point is a row and a column.
macro_rules! tuple {
    ($length:literal, $($item:ident $Item:ident),*) => {
        impl<$($Item: Single),*> Argument for ($($Item),*) {
            const DEPTH: usize = 1;
            const IS_TEXT: Option<bool> = shared(&[$($Item::IS_TEXT),*]);

            fn from_rows(rows: &[&[i64]]) -> Result<Self, String> {
                let [$($item),*] = <[i64; $length]>::from_rows(rows)?;
                Ok(($($Item::from_rows(&[&[$item]])?),*))
            }
        }

        parameter!([$($Item: Single),*] ($($Item),*), ($($Item),*), ($($Item),*), |owned| owned.clone());
    };
}

tuple!(2, a A, b B);
tuple!(3, a A, b B, c C);

/// A row with letters among its numbers counts as one of numbers.
const fn shared(are_text: &[Option<bool>]) -> Option<bool> {
    match are_text {
        [] => None,
        [Some(false), ..] => Some(false),
        [Some(true), rest @ ..] if shared(rest).is_none() => Some(true),
        [_, rest @ ..] => shared(rest),
    }
}

// A float must hold the integer exactly, or a report would show another input than the function saw.
single!(Some(false), |cell| Some(cell as f32).filter(|&it| it as i128 == cell.into()), f32);
single!(Some(false), |cell| Some(cell as f64).filter(|&it| it as i128 == cell.into()), f64);
single!(Some(false), |cell| Some(cell.into()), i128);
single!(Some(false), Some, i64);
single!(Some(false), |cell| cell.try_into().ok(), i8, i16, i32, isize, u16, u32, u64, usize);
single!(None, |cell| cell.try_into().ok(), u8);
single!(Some(false), |cell| (0..=1).contains(&cell).then_some(cell == 1), bool);
single!(Some(true), |cell| Some(cell as u8 as char), char);

parameter!([] String, String, String, |owned| owned.clone());
parameter!([] Grid, Grid, Grid, |owned| owned.clone());
parameter!([T: Argument] Vec<T>, Vec<T>, Vec<T>, |owned| owned.clone());
parameter!([T: Argument, const N: usize] [T; N], [T; N], [T; N], |owned| owned.clone());
parameter!([T: Argument] &T, T, &'a T, |owned| owned);
parameter!(mut [T: Argument] &mut T, T, &'a mut T, |owned| owned);
parameter!([T: Argument] &[T], Vec<T>, &'a [T], |owned| owned);
parameter!(mut [T: Argument] &mut [T], Vec<T>, &'a mut [T], |owned| owned);
parameter!([] & str, String, &'a str, |owned| owned);

impl Argument for String {
    const DEPTH: usize = 1;
    const IS_TEXT: Option<bool> = Some(true);

    fn from_rows(rows: &[&[i64]]) -> Result<Self, String> {
        Ok(text(rows[0]))
    }
}

impl<T: Argument> Argument for Vec<T> {
    const DEPTH: usize = T::DEPTH + 1;
    const IS_TEXT: Option<bool> = T::IS_TEXT;

    fn from_rows(rows: &[&[i64]]) -> Result<Self, String> {
        match T::DEPTH {
            0 => rows[0].chunks(1).map(|cell| T::from_rows(&[cell])).collect(),
            _ => rows.chunks(1).map(T::from_rows).collect(),
        }
    }
}

impl<T: Argument, const N: usize> Argument for [T; N] {
    const DEPTH: usize = T::DEPTH + 1;
    const IS_TEXT: Option<bool> = T::IS_TEXT;

    fn from_rows(rows: &[&[i64]]) -> Result<Self, String> {
        let misfit = |items: Vec<T>| format!("a length of {}, where the type has {N}", items.len());
        Vec::from_rows(rows)?.try_into().map_err(misfit)
    }
}

impl Argument for Grid {
    const DEPTH: usize = 2;
    const IS_TEXT: Option<bool> = Some(false);

    fn from_rows(rows: &[&[i64]]) -> Result<Self, String> {
        let rows = Vec::<Vec<i32>>::from_rows(rows)?;
        rows.try_into().map_err(|_| "no cells, and a `Grid` needs one".into())
    }
}
