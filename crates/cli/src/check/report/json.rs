//! The report for programs. docs/checking.md lists its fields.

use serde_json::{Value, json};

use super::Summary;
use crate::check::replay::Replay;
use crate::check::verdict::{Confirmed, Pass, Verdict};
use gridfuzz_core::harness::Finding;
use gridfuzz_core::model::{Answer, Input, to_json};
use gridfuzz_core::text::printable;

impl Summary {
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
    let (mut object, tally) = (to_json(&pass.searched), &pass.tally);
    object["left_out"] = json!(tally.disputed);
    object["unchecked"] = json!(tally.unchecked());
    object["slowest"] = json!(pass.slowest);
    object["slow"] = json!(pass.stopped);
    object["heaviest_reached"] = json!(pass.reached_the_heaviest());
    object["has_reference"] = json!(pass.without_reference.is_none());
    object["known_answers"] = json!(tally.compared - tally.without_answer);
    object["time_limit"] = json!(pass.time_limit);
    if pass.searched.most_cells.is_some() {
        object["only_run"] = json!(tally.only_run);
        object["rejected"] = json!(tally.invalid);
        object["vetted"] = json!(tally.validated());
        object["unvetted"] = json!(tally.unknown_validity);
        object["largest_compared"] = json!(tally.largest_compared);
        object["largest_run"] = json!(tally.largest_run);
        object["commonest_answer"] = json!(tally.answers.commonest);
        object["commonest_share"] = json!(tally.answers.commonest_share());
    }
    object
}

fn of_failure(confirmed: &Confirmed) -> Value {
    let Finding { input, expected, fault } = confirmed.failure.finding();
    json!({
        "input": input.main_json(),
        "args": input.arguments(),
        "tests": (input.tests().len() > 1).then(|| input.arguments_of_tests()),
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
        "mistake": confirmed.mistake.as_ref().map(|mistake| mistake.name),
        "after": confirmed.after.iter().map(Input::main_json).collect::<Vec<_>>(),
        "after_args": confirmed.after.iter().map(Input::arguments).collect::<Vec<_>>(),
        "repeats": confirmed.repeats,
        "fully_shrunk": confirmed.is_smallest,
        "worst": confirmed.worst,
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
