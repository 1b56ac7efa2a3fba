//! [`fuzz_target!`](crate::fuzz_target), and what it expands to.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::path::Path;

use arbitrary::{Arbitrary, Unstructured};

use super::case::Case;
use super::settings::Plan;
use crate::engines::libfuzzer::Engine;
pub use crate::engines::libfuzzer::Request;
use crate::generate::bytes;
use crate::model::Input;
use crate::text::printable;

/// Makes a whole `cargo fuzz` target: the generator, a mutator that edits grids, seeds from the
/// corpus, shrinking, and saving what is found.
///
/// It takes what [`compare`](crate::compare) takes, and then any settings of a
/// [`Comparison`](crate::Comparison), such as `is_valid = ...` or `keep_going = true`:
///
/// ```ignore
/// #![no_main]
///
/// gridfuzz::fuzz_target!(my_crate::RULES, my_crate::fast, my_crate::slow);
/// ```
///
/// After `alone:`, it takes what [`test_alone`](crate::test_alone) takes, and the same settings:
///
/// ```ignore
/// gridfuzz::fuzz_target!(alone: my_crate::RULES, my_crate::fast, keep_going = true);
/// ```
///
/// Or it takes a [`Problem`](crate::Problem), and fuzzes that problem's fast solvers, or a function in
/// their place. The settings are then those of a [`Campaign`](crate::Campaign):
///
/// ```ignore
/// gridfuzz::fuzz_target!(gridfuzz::Forest, my_crate::cut_off_tree);
/// ```
///
/// libFuzzer's bytes become a valid input through [`Arbitrary`]: for a problem, that of its [`Case`].
/// The fuzz crate must depend on `libfuzzer-sys`. Findings go to the `corpus` folder beside the
/// fuzz crate's own folder, or to the one that `GRIDFUZZ_CORPUS` names.
#[macro_export]
macro_rules! fuzz_target {
    (@start $input:ty, $target:expr) => {
        ::libfuzzer_sys::fuzz_target!(
            init: $crate::typed::fuzzing::start($target.plan(true), env!("CARGO_MANIFEST_DIR"), env!("CARGO_BIN_NAME")),
            |input: $input| -> ::libfuzzer_sys::Corpus {
                if $crate::typed::fuzzing::execute(input.into()) {
                    ::libfuzzer_sys::Corpus::Keep
                } else {
                    ::libfuzzer_sys::Corpus::Reject
                }
            }
        );

        ::libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            let mutate_bytes = ::libfuzzer_sys::fuzzer_mutate;
            $crate::typed::fuzzing::mutate(data, $crate::typed::fuzzing::Request { size, max_size, seed, mutate_bytes })
        });
    };
    (alone: $description:expr, $function:expr $(, $setting:ident = $value:expr)* $(,)?) => {
        $crate::fuzz_target!(
            @start $crate::typed::fuzzing::ValidInput,
            $crate::Comparison::alone($description, $function)$(.$setting($value))*
        );
    };
    ($problem:ty $(, $setting:ident = $value:expr)* $(,)?) => {
        $crate::fuzz_target!(
            @start $crate::Case<$problem>,
            $crate::Campaign::<$problem>::default()$(.$setting($value))*
        );
    };
    ($problem:ty, $solve:expr $(, $setting:ident = $value:expr)* $(,)?) => {
        $crate::fuzz_target!($problem, solver = $solve $(, $setting = $value)*);
    };
    ($description:expr, $fast:expr, $slow:expr $(, $setting:ident = $value:expr)* $(,)?) => {
        $crate::fuzz_target!(
            @start $crate::typed::fuzzing::ValidInput,
            $crate::Comparison::new($description, $fast, $slow)$(.$setting($value))*
        );
    };
}

thread_local! {
    /// Its `Drop` runs when libFuzzer exits, and prints the verdict.
    static ENGINE: RefCell<Option<Engine>> = const { RefCell::new(None) };
}

fn with_engine<T>(work: impl FnOnce(&mut Engine) -> T) -> T {
    ENGINE.with_borrow_mut(|engine| work(engine.as_mut().expect("libFuzzer starts it first")))
}

pub fn start(Plan { setup, settings }: Plan, fuzz_crate: &str, name: &'static str) {
    match setup.and_then(|setup| Engine::start(setup, &settings, Path::new(fuzz_crate), name)) {
        Ok(engine) => ENGINE.set(Some(engine)),
        Err(error) => {
            eprintln!("gridfuzz: {}", printable(format_args!("{error:#}")));
            std::process::exit(2)
        }
    }
}

pub fn execute(input: ValidInput) -> bool {
    with_engine(|engine| engine.execute(&input.0))
}

pub fn mutate(data: &mut [u8], request: Request) -> usize {
    with_engine(|engine| engine.mutate(data, request))
}

/// An input that keeps the running target's rules. It is to a description what a [`Case`] is to a
/// problem that has a type.
pub struct ValidInput(Input);

impl<P> From<Case<P>> for ValidInput {
    fn from(case: Case<P>) -> Self {
        Self(Input::new(case.grid))
    }
}

impl<'a> Arbitrary<'a> for ValidInput {
    fn arbitrary(source: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        let bytes = source.bytes(source.len())?;
        Ok(Self(with_engine(|engine| bytes::decode(engine.spec(), bytes))))
    }
}

/// `cargo fuzz fmt` prints this.
impl fmt::Debug for ValidInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(&self.0, f)
    }
}
