//! A problem as a description, with a function and perhaps a slow one to compare it with.

use std::any::{TypeId, type_name};
use std::cell::RefCell;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::de::DeserializeOwned;

use super::argument::{ParameterKind, Tables, arranged};
use super::function::GridFunction;
use super::returned::{Judgement, Nothing, Returned};
use super::settings::{Plan, shared_methods};
use crate::described::{Description, in_rust_words};
use crate::engines::run::Settings;
use crate::harness::{Budget, Paced, Setup, Subject, ThreadedReference};
use crate::model::{
    self, Answer, CheckerFactory, Code, Function, Input, Namesake, Outcome, in_process_checker,
};
use crate::timeouts::{SLOW_FUNCTION, SLOW_FUNCTION_WHEN_FUZZING};

/// Nobody knows what the functions cost, so only time can bound shrinking.
const SHRINKING: Budget = Budget {
    time: Some(Duration::from_secs(5)),
    overtime: Duration::from_secs(10),
    ..Budget::FULL
};

/// Tests a fast function against a slow one, on inputs that keep the rules of a description.
///
/// The description is LeetCode's constraints as they paste, with any examples. The functions have
/// their natural signatures: see [`GridFunction`]. It runs a default [`Comparison`].
///
/// # Panics
/// If the fast function fails, with the shrunk input; or with the line of a bad description.
///
/// ```
/// # use gridfuzz_core as gridfuzz;
/// fn count_below(grid: Vec<Vec<i32>>, limit: i32) -> usize {
///     grid.iter().map(|row| row.partition_point(|&cell| cell < limit)).sum()
/// }
///
/// fn by_looking(grid: &[Vec<i32>], limit: i32) -> usize {
///     grid.iter().flatten().filter(|&&cell| cell < limit).count()
/// }
///
/// let rules = "1 <= m, n <= 5
///              -100 <= grid[i][j], limit <= 100
///              rows of grid are sorted";
/// gridfuzz::compare(rules, count_below, by_looking);
/// ```
#[track_caller]
pub fn compare<F, S, FastSignature: 'static, SlowSignature: 'static>(
    description: &str,
    fast: F,
    slow: S,
) where
    F: GridFunction<FastSignature>,
    S: GridFunction<SlowSignature, Arguments = F::Arguments, Answer = F::Answer>,
{
    Comparison::new(description, fast, slow).assert_passes();
}

/// Tests a function that has no reference, on inputs that keep the rules of a description.
///
/// It fails if it panics, hangs, contradicts an example, or breaks a symmetry that the description
/// states. It may return nothing, and only assert. This runs a default [`Comparison::alone`].
///
/// # Panics
/// If the function fails, with the shrunk input; or with the line of a bad description.
///
/// ```
/// # use gridfuzz_core as gridfuzz;
/// fn highest(grid: &[Vec<u8>]) -> u8 {
///     *grid.iter().flatten().max().unwrap()
/// }
///
/// let rules = "1 <= m, n <= 3
///              0 <= grid[i][j] <= 1
///              answer is the same when grid is mirrored or turned";
/// gridfuzz::test_alone(rules, highest);
/// ```
#[track_caller]
pub fn test_alone<F: GridFunction<Signature>, Signature: 'static>(description: &str, function: F) {
    Comparison::alone(description, function).assert_passes();
}

/// What [`compare`] and [`test_alone`] run, with its settings. `Arguments` is the one argument or a
/// tuple of them.
///
/// It tries the examples, the corpus, and then inputs of all sizes for five seconds. Sizes grow
/// only as far as the slow function finishes in two. A failure is shrunk, and saved in the `corpus`
/// folder of the crate under test, under the description's `name:` or the fast function's path.
///
/// ```
/// # use gridfuzz_core as gridfuzz;
/// fn first_highest(grid: Vec<Vec<i32>>) -> usize {
///     (0..grid.len()).rev().max_by_key(|&row| grid[row][0]).unwrap()
/// }
///
/// fn last_highest(grid: Vec<Vec<i32>>) -> usize {
///     (0..grid.len()).max_by_key(|&row| grid[row][0]).unwrap()
/// }
///
/// gridfuzz::Comparison::new("1 <= m, n <= 3\n0 <= grid[i][j] <= 9", first_highest, last_highest)
///     .is_valid(|grid| grid[0][0] > 0)
///     .is_correct(|grid, &expected, &actual| grid[actual][0] == grid[expected][0])
///     .assert_passes();
/// ```
#[must_use = "nothing is tested until `assert_passes` or `run` is called"]
pub struct Comparison<Arguments, Answer> {
    description: String,
    name: String,
    namesake: Option<Namesake>,
    kinds: Vec<ParameterKind>,
    read: fn(&mut Tables) -> Result<Arguments, String>,
    fast: Function,
    slow: Option<Function>,
    is_valid: Option<Function>,
    is_correct: Option<CheckerFactory>,
    settings: Settings,
    answer: PhantomData<fn() -> Answer>,
}

impl<Arguments: 'static, A: Returned> Comparison<Arguments, A> {
    /// The description is read when the comparison is run, before any input.
    pub fn new<F, S, FastSignature: 'static, SlowSignature: 'static>(
        description: &str,
        fast: F,
        slow: S,
    ) -> Self
    where
        F: GridFunction<FastSignature, Arguments = Arguments, Answer = A>,
        S: GridFunction<SlowSignature, Arguments = Arguments, Answer = A>,
    {
        let slow = function("the slow function", F::read, move |arguments| slow.call(arguments));
        Self::of(description, fast, Some(slow), TypeId::of::<(F, S)>())
    }

    /// For a function that has no reference, as [`test_alone`] takes it.
    pub fn alone<F, Signature: 'static>(description: &str, function: F) -> Self
    where
        F: GridFunction<Signature, Arguments = Arguments, Answer = A>,
    {
        Self::of(description, function, None, TypeId::of::<F>())
    }

    fn of<F, Signature: 'static>(
        description: &str,
        fast: F,
        slow: Option<Function>,
        functions: TypeId,
    ) -> Self
    where
        F: GridFunction<Signature, Arguments = Arguments, Answer = A>,
    {
        let name = if slow.is_some() { "the fast function" } else { "the function" };
        Self {
            description: description.into(),
            name: folder_name(type_name::<F>()),
            namesake: namesake(type_name::<F>(), functions, description),
            kinds: F::kinds(),
            read: F::read,
            fast: function(name, F::read, move |arguments| fast.call(arguments)),
            slow,
            is_valid: None,
            is_correct: None,
            settings: Settings::default(),
            answer: PhantomData,
        }
    }

    /// Adds a rule that has no formula. Neither function sees an input that it rejects.
    pub fn is_valid(
        mut self,
        accepts: impl Fn(&Arguments) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.is_valid = Some(function("is_valid", self.read, move |arguments| accepts(&arguments)));
        self
    }

    /// Judges answers in place of `==`, as paths and floats need. It is given the arguments, the
    /// slow function's answer and the fast one's. With no slow function, it judges alone, and is
    /// given the same answer twice.
    pub fn is_correct<J: Judgement>(
        mut self,
        accepts: impl Fn(&Arguments, &A, &A) -> J + Send + Sync + 'static,
    ) -> Self
    where
        A: Clone + DeserializeOwned,
    {
        let (read, is_alone) = (self.read, self.slow.is_none());
        // An example's answer and a stored one come as JSON.
        let typed = |answer: &Answer| {
            answer
                .downcast::<A>()
                .cloned()
                .or_else(|| serde_json::from_value(answer.to_json()).ok())
        };
        self.is_correct = Some(in_process_checker(move |input, expected, actual| {
            let expected = match expected {
                Answer::Unknown => is_alone.then_some(actual)?,
                known => known,
            };
            Some(
                accepts(&read(&mut Tables::of(input)).ok()?, &typed(expected)?, &typed(actual)?)
                    .into_result(),
            )
        }));
        self
    }

    shared_methods!();

    #[doc(hidden)]
    pub fn plan(self, is_fuzzing: bool) -> Plan {
        // Nothing says that the functions can share the cores.
        let settings = Settings { jobs: Some(1), ..self.settings.clone() };
        Plan::new(
            self.setup(if is_fuzzing { SLOW_FUNCTION_WHEN_FUZZING } else { SLOW_FUNCTION }),
            settings,
        )
    }

    fn setup(self, slow_timeout: Duration) -> Result<Setup> {
        let threaded = |function| ThreadedReference::factory(function, slow_timeout, true);
        let code = Code {
            reference: self.slow.map(threaded),
            is_valid: self.is_valid.map(threaded),
            is_correct: self.is_correct,
            converts_arguments: Some(function("passing the arguments", self.read, |_| Nothing)),
            ..Code::default()
        };
        let fast = match code.reference {
            Some(_) => self.fast.clone().into_factory(),
            None => Paced::factory(self.fast.clone()),
        };
        let spec = Description::parse(&self.name, self.namesake, &self.description).and_then(
            |description| {
                let signature = description.signature(None)?;
                match arranged(signature.clone(), &self.kinds) {
                    Ok(arranged) => description.spec(arranged, code, &[]),
                    // A misspelt word looks like one more argument. Its own error has the line.
                    Err(misfit) => description.spec(signature, code, &[]).and(Err(misfit)),
                }
            },
        );
        let in_description = || format!("the description for {}", self.name);
        let spec = spec.map_err(in_rust_words).with_context(in_description)?;

        let has_outputs = spec.rules.examples.iter().any(|example| example.answer.is_some());
        let needs_answers =
            spec.has_reference() || has_outputs || !spec.rules.symmetries.is_empty();
        ensure!(
            !(needs_answers && is_nothing::<A>()),
            "{} returns nothing, so there is no answer to hold to a slow function, an example or a \
             symmetry; return one, or test it alone for panics and hangs",
            self.fast.name,
        );
        Ok(Setup {
            subject: Subject::Foreign(fast),
            full_size_solver: Some(self.fast),
            budget: if cfg!(plain_stress) { Budget::NONE } else { SHRINKING },
            ..Setup::new(Arc::new(spec))
        })
    }
}

fn is_nothing<A: 'static>() -> bool {
    TypeId::of::<A>() == TypeId::of::<Nothing>()
}

fn function<Arguments: 'static, A: Returned>(
    name: &'static str,
    read: fn(&mut Tables) -> Result<Arguments, String>,
    call: impl Fn(Arguments) -> A + Send + Sync + 'static,
) -> Function {
    Function::new(name, move |input: &Input| match read(&mut Tables::of(input)) {
        Ok(arguments) => {
            let answer = call(arguments);
            Outcome::Answered(if is_nothing::<A>() {
                Answer::Unknown
            } else {
                Answer::typed(answer)
            })
        }
        Err(misfit) if input.has_empty_table() => Outcome::NotRun(misfit),
        Err(misfit) => Outcome::Failed(model::Kind::Crash, misfit),
    })
}

/// All the closures of a test have one path, and so have all pointers to functions of one type. They
/// are numbered as the test's thread comes to them.
fn namesake(path: &'static str, functions: TypeId, description: &str) -> Option<Namesake> {
    thread_local! {
        static SEEN: RefCell<Vec<(&'static str, TypeId, String)>> = const { RefCell::new(Vec::new()) };
    }
    if !["{{closure}}", "fn(", "dyn "].iter().any(|sign| path.contains(sign)) {
        return None;
    }
    let this = (path, functions, description.to_owned());
    SEEN.with_borrow_mut(|seen| {
        let earlier = seen.iter().take_while(|it| **it != this).filter(|it| it.0 == path).count();
        if !seen.contains(&this) {
            seen.push(this);
        }
        Some(Namesake::Number(earlier + 1))
    })
}

/// A function's path with hyphens, which is the same in a test and in a fuzz target.
fn folder_name(path: &str) -> String {
    let words = path.split(|character: char| !character.is_alphanumeric() && character != '_');
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}
