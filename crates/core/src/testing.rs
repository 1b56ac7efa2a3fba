//! A toy problem, scripted solvers and a fake clock, for tests that need no toolchain.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;

use crate::described::Description;
use crate::harness::{Clock, Setup, Subject};
use crate::model::{
    Answer, Code, DeclaredWork, Dice, Function, Grid, Input, Inputs, Kind, Outcome, Own, Rules,
    Run, Solver, SolverFactory, Spec,
};
use crate::reader::read;

pub fn input(json: &str) -> Input {
    Input::new(serde_json::from_str(json).unwrap())
}

pub fn sum(input: &Input) -> i32 {
    input.grid().cells().iter().sum()
}

pub fn answered(number: i32) -> Outcome {
    Outcome::Answered(Answer::typed(number))
}

pub fn never_returns(_: &Input) -> Outcome {
    loop {
        std::thread::park();
    }
}

#[derive(Default)]
pub struct Digits {
    pub tiny: Vec<Input>,
}

/// The sum of a grid of digits, up to 40×40.
pub fn digits() -> Spec {
    digits_with_reference(|input| answered(sum(input)))
}

pub fn digits_with_reference(solve: impl Fn(&Input) -> Outcome + Send + Sync + 'static) -> Spec {
    let fast_solvers = vec![Function::new("the fast solver", |input| answered(sum(input)))];
    // A grid is large from 321 cells on, or if it starts with a 9 and has over 80.
    let naive =
        |input: &Input| input.area() as u64 * if input.grid().cells()[0] == 9 { 500 } else { 125 };
    Spec {
        name: "digits".into(),
        rules: Rules { largest_area: 1_600, ..Rules::default() },
        inputs: Box::new(Digits::default()),
        code: Code {
            reference: Some(Function::new("the reference", solve).into_factory()),
            ..Code::default()
        },
        costs: Some(DeclaredWork { plain: |input| input.area() as u64, naive }),
        own: Own { fast_solvers, ..Own::default() },
    }
}

impl Inputs for Digits {
    fn validate(&self, input: &Input) -> Result<(), String> {
        let grid = input.grid();
        let digits = grid.cells().iter().all(|cell| (0..=9).contains(cell));
        if digits && grid.rows().max(grid.cols()) <= 40 { Ok(()) } else { Err("invalid".into()) }
    }

    fn generate(&self, dice: &mut Dice) -> Input {
        let (rows, cols) = dice.size(40, 40);
        Input::new(Grid::from_fn(rows, cols, |_, _| dice.value(0..=9)))
    }

    fn read_answer(&self, _: &Input, json: &str) -> serde_json::Result<Answer> {
        serde_json::from_str::<i32>(json).map(Answer::typed)
    }

    fn tiny(&self) -> Box<dyn Iterator<Item = Input> + '_> {
        Box::new(self.tiny.iter().cloned())
    }
}

/// Given an input and those that the same "process" has seen before, what happens and after how
/// many milliseconds.
type Script = Arc<dyn Fn(&Input, &[Input]) -> Result<(Outcome, u64)> + Send + Sync>;

struct Scripted {
    script: Script,
    seen: Vec<Input>,
    now: Arc<Mutex<Duration>>,
}

impl Solver for Scripted {
    fn name(&self) -> &str {
        "the script"
    }

    fn run(&mut self, input: &Input, limit: Duration) -> Result<Run> {
        let (mut outcome, milliseconds) = (self.script)(input, &self.seen)?;
        let mut time = Duration::from_millis(milliseconds);
        self.seen.push(input.clone());
        if time > limit {
            (outcome, time) = (Outcome::Failed(Kind::OutOfTime, "no answer".into()), limit);
            self.seen.clear();
        }
        // A search goes on until its time is up, so no run can be quite free.
        *self.now.lock().unwrap() += time.max(Duration::from_micros(250));
        Ok(Run { time, ..Run::of(outcome) })
    }

    fn keeps_to_limits(&self) -> bool {
        true
    }

    fn restart(&mut self, _traced: bool) {
        self.seen.clear();
    }

    fn is_running(&self) -> bool {
        !self.seen.is_empty()
    }
}

/// A clock that only its scripted solvers move.
#[derive(Default)]
pub struct FakeTime(Arc<Mutex<Duration>>);

impl FakeTime {
    pub fn solver(
        &self,
        script: impl Fn(&Input, &[Input]) -> Result<(Outcome, u64)> + Send + Sync + 'static,
    ) -> SolverFactory {
        let (script, now): (Script, _) = (Arc::new(script), Arc::clone(&self.0));
        Arc::new(move || {
            Box::new(Scripted { script: script.clone(), seen: Vec::new(), now: now.clone() })
        })
    }

    pub fn setup(self, spec: Spec, solver: SolverFactory) -> Setup {
        let clock = Clock::new(move || *self.0.lock().unwrap());
        Setup { subject: Subject::Foreign(solver), clock, ..Setup::new(Arc::new(spec)) }
    }
}

/// A set-up whose solver follows a script.
pub fn scripted(
    spec: Spec,
    script: impl Fn(&Input, &[Input]) -> Result<(Outcome, u64)> + Send + Sync + 'static,
) -> Setup {
    let time = FakeTime::default();
    let solver = time.solver(script);
    time.setup(spec, solver)
}

pub fn described(text: &str, code: Code) -> Result<Spec> {
    let description = Description::parse("test", None, text)?;
    description.spec(description.signature(None)?, code, &[])
}

/// The property that the reader's fuzz target checks: any text is read or refused without a panic,
/// and whatever is read prints, in both notations, as text that reads back the same.
pub fn assert_reads_back(spec: &Spec, text: &[u8]) {
    for is_plain in [false, true] {
        for input in read(spec, &String::from_utf8_lossy(text), is_plain).unwrap_or_default() {
            for (printed, is_plain) in [(input.to_string(), false), (input.grid().plain(), true)] {
                assert_eq!(read(spec, &printed, is_plain), Ok(vec![input.clone()]));
            }
        }
    }
}
