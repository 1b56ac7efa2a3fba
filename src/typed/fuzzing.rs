//! [`fuzz_target!`](crate::fuzz_target), and the two types that it expands to.

use std::fmt::Display;
use std::marker::PhantomData;
use std::path::Path;
use std::sync::Arc;

use super::adapter::{Typed, foreign};
use super::case::Case;
use super::problem::Problem;
use crate::engines::libfuzzer::Engine;
use crate::generate::mutator::MutateBytes;
use crate::harness::Setup;
use crate::model::Input;

/// Makes a whole `cargo fuzz` target: the generator, a mutator that edits grids, seeds from the
/// corpus, shrinking, and saving what is found.
///
/// With only a problem, it fuzzes that problem's fast solvers. With a function too, it fuzzes that
/// in their place:
///
/// ```ignore
/// #![no_main]
///
/// gridfuzz::fuzz_target!(gridfuzz::Forest, my_crate::cut_off_tree);
/// ```
///
/// The fuzz crate must depend on `libfuzzer-sys`. Findings go to the `corpus` folder beside the
/// fuzz crate's own folder, or to the one that `GRIDFUZZ_CORPUS` names.
#[macro_export]
macro_rules! fuzz_target {
    ($problem:ty $(, $solve:expr)? $(,)?) => {
        ::std::thread_local! {
            // Its `Drop` runs when libFuzzer exits, and prints the last table.
            static GRIDFUZZ: ::std::cell::RefCell<$crate::fuzzing::Fuzzer<$problem>> =
                ::std::cell::RefCell::new(
                    $crate::fuzzing::Target::new(env!("CARGO_MANIFEST_DIR"), env!("CARGO_BIN_NAME"))
                        $(.solver($solve))?
                        .start(),
                );
        }

        ::libfuzzer_sys::fuzz_target!(
            init: GRIDFUZZ.with(|_| ()),
            |case: $crate::Case<$problem>| -> ::libfuzzer_sys::Corpus {
                if GRIDFUZZ.with_borrow_mut(|fuzzer| fuzzer.execute(case)) {
                    ::libfuzzer_sys::Corpus::Keep
                } else {
                    ::libfuzzer_sys::Corpus::Reject
                }
            }
        );

        ::libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            GRIDFUZZ.with_borrow_mut(|fuzzer| {
                fuzzer.mutate(data, size, max_size, seed, ::libfuzzer_sys::fuzzer_mutate)
            })
        });
    };
}

/// What a fuzz target was declared with.
pub struct Target<P: Problem> {
    fuzz_crate: &'static Path,
    name: &'static str,
    setup: Setup,
    problem: PhantomData<fn() -> P>,
}

impl<P: Problem> Target<P> {
    pub fn new(fuzz_crate: &'static str, name: &'static str) -> Self {
        let setup = Setup::new(Arc::new(Typed::<P>::new()));
        Self { fuzz_crate: Path::new(fuzz_crate), name, setup, problem: PhantomData }
    }

    pub fn solver<A>(mut self, solve: impl Fn(Vec<Vec<i32>>) -> A + Send + Sync + 'static) -> Self
    where
        A: TryInto<P::Answer, Error: Display>,
    {
        self.setup.subject = foreign::<P, A>(solve);
        self
    }

    pub fn start(self) -> Fuzzer<P> {
        Fuzzer(Engine::start(self.setup, self.fuzz_crate, self.name), PhantomData)
    }
}

/// A running fuzz target.
pub struct Fuzzer<P: Problem>(Engine, PhantomData<fn() -> P>);

impl<P: Problem> Fuzzer<P> {
    pub fn execute(&mut self, case: Case<P>) -> bool {
        self.0.execute(&Input::new(case.grid().clone()))
    }

    pub fn mutate(
        &mut self,
        data: &mut [u8],
        size: usize,
        max_size: usize,
        seed: u32,
        mutate_bytes: MutateBytes,
    ) -> usize {
        self.0.mutate(data, (size, max_size), seed, mutate_bytes)
    }
}
