//! The report for programs. docs/checking.md lists its fields.

use serde_json::{Value, json};

use super::Summary;
use crate::check::replay::Replay;
use crate::check::verdict::{Confirmed, Pass, Timed, Verdict};
use gridfuzz_core::harness::Finding;
use gridfuzz_core::model::{Answer, Input};
use gridfuzz_core::text::printable;

impl Summary {
    /// A report from which `--input` runs the failure again. One that does not repeat has none, as one more run would
    /// most likely pass.
    pub fn report_to_replay(&self) -> Option<String> {
        let Verdict::Fail(confirmed) = &self.verdict else { return None };
        let mut report = of_failure(confirmed);
        (report["problem"], report["verdict"]) = (json!(self.problem), json!(self.word()));
        // The reference is asked anew, since it may be the one that gets fixed.
        if confirmed.failure.spec().has_reference() && !self.replays.has_failure() {
            report["expected"] = Value::Null;
        }
        (!confirmed.failure.is_flaky).then(|| report.to_string())
    }

    pub fn json(&self) -> String {
        let mut object = match &self.verdict {
            Verdict::Pass(pass) => of_pass(pass),
            Verdict::Error(why) => json!({ "message": why }),
            Verdict::Fail(confirmed) => of_failure(confirmed),
        };
        object["file"] = json!(self.file);
        object["problem"] = json!(self.problem);
        object["verdict"] = json!(self.word());
        object["inconclusive"] = json!(self.verdict.inconclusive());
        object["cases"] = json!(self.cases);
        object["seed"] = json!(self.seed);
        object["notes"] = json!(self.notes());
        object["checked"] = json!(self.checked);
        object["replayed"] = self.replays.list.iter().map(of_replay).collect();
        object["saved"] = json!(self.saved);
        // JSON escapes only the ASCII control characters by itself.
        let escaped = |character: char| match printable(character).chars().count() {
            1 => character.to_string(),
            _ => format!("\\u{:04x}", character as u32),
        };
        object.to_string().chars().map(escaped).collect()
    }
}

fn of_pass(pass: &Pass) -> Value {
    let (tally, has_reference) = (&pass.tally, pass.spec.has_reference());
    let (edges_reached, edges_missed) = pass.edges();
    let mut object = json!({
        "exhaustive": pass.is_exhaustive(),
        "out_of_time": pass.is_out_of_time(),
        "edges_reached": edges_reached,
        "edges_missed": edges_missed,
        "left_out": tally.disputed,
        "unchecked": tally.unchecked(),
        "slowest": pass.slowest.as_ref().map(of_timed),
        "slow": pass.stopped.as_ref().map(of_timed),
        "heaviest_reached": pass.reached_the_heaviest(),
        "has_reference": has_reference,
        "known_answers": tally.known_answers(),
        "by_checker_alone": tally.by_checker_alone,
        "time_limit": pass.time_limit.as_ref().map(|timing| json!({
            "seconds": timing.seconds,
            "answers_checked": has_reference,
            "timed": timing.timed,
            "unfinished": timing.unfinished,
            "finished_sweep": timing.finished_sweep,
            "slowest": timing.slowest.as_ref().map(of_timed),
        })),
    });
    if let Some(most_cells) = pass.most_cells() {
        let shape = |size| pass.spec.rules.signature.has_grid().then_some(size);
        object["most_cells"] = json!((most_cells > 0).then_some(most_cells));
        object["only_run"] = json!(tally.only_run);
        object["rejected"] = json!(tally.invalid);
        object["vetted"] = json!(tally.validated());
        object["unvetted"] = json!(tally.unknown_validity);
        object["largest_compared"] = json!(shape(tally.largest_compared));
        object["largest_run"] = json!(shape(tally.largest_run));
        object["commonest_answer"] = json!(tally.answers.commonest);
        object["commonest_share"] = json!(tally.answers.commonest_share());
    }
    object
}

fn of_failure(confirmed: &Confirmed) -> Value {
    let Finding { input, expected, fault } = confirmed.failure.finding();
    json!({
        "input": the_grid(input),
        "args": input.arguments(),
        "tests": several_tests(input),
        "stdin": confirmed.failure.stdin(),
        "expected": expected.to_json(),
        "actual": fault.actual.as_ref().map(Answer::to_json),
        "turned": fault.turned.as_ref().map(|it| json!({
            "how": it.symmetry.name,
            "args": it.input.arguments(),
            "actual": it.answer.to_json(),
        })),
        "message": fault.detail,
        "printed": fault.printed,
        "mistake": confirmed.mistake.map(|index| confirmed.failure.spec().own.mistakes[index].solver.name),
        "after": confirmed.failure.after.iter().map(the_grid).collect::<Vec<_>>(),
        "after_args": confirmed.failure.after.iter().map(Input::arguments).collect::<Vec<_>>(),
        "repeats": !confirmed.failure.is_flaky,
        "fully_shrunk": confirmed.failure.is_smallest,
        "worst": confirmed.worst.as_ref().map(of_timed),
    })
}

fn of_replay(replay: &Replay) -> Value {
    json!({
        "name": replay.case.origin,
        "verdict": replay.word(),
        "message": replay.detail(),
        "printed": replay.printed,
    })
}

fn of_timed(Timed { input, seconds, was_stopped, shape, command }: &Timed) -> Value {
    json!({
        "input": the_grid(input),
        "args": input.arguments(),
        "tests": several_tests(input),
        "seconds": seconds,
        "was_stopped": was_stopped,
        "shape": shape,
        "command": command,
    })
}

fn the_grid(input: &Input) -> Option<Value> {
    input.signature().has_grid().then(|| input.main_json())
}

fn several_tests(input: &Input) -> Option<Vec<Vec<Value>>> {
    (input.tests().len() > 1).then(|| input.arguments_of_tests())
}
