//! Storing a failure in the corpus, where the next run starts from it.

use anyhow::Result;

use super::{Failure, Finding, Goal, Setup, Subject, new_case};
use crate::corpus::{KEPT_FOR_FAILURE, KEPT_FOR_FLAKY, Stored};
use crate::model::{Answer, Input};
use crate::timeouts::EARLIER_ANSWER;

impl Setup {
    /// Gives the file that has the input, and whether it is new. The case says that `solver` failed on it. An input that
    /// is only just over a time limit is joined by the `slowest` one.
    pub fn save(
        &self,
        failure: &Failure,
        solver: &str,
        slowest: Option<&Input>,
    ) -> Result<Option<(String, bool)>> {
        // The stored answer of a failure that is in doubt would be held against the solver ever after.
        if failure.inconclusive.is_some() {
            return Ok(None);
        }
        let (name, case) = self.case_of(failure, solver);
        let earlier = self.earlier_cases(failure.after.clone())?;
        let Some(mut writer) = self.corpus.open(&self.spec)? else { return Ok(None) };
        if let Some(slowest) = slowest.filter(|it| **it != case.input) {
            let why = "When this was saved, it was the slowest input found.".into();
            let slowest = Stored::new(slowest.clone(), Answer::Unknown, why);
            writer.add_unless_held(
                &format!("{name}-worst"),
                Stored { kept_for: case.kept_for.clone(), ..slowest },
            )?;
        }
        // Cases are replayed in the order of their names, and a hyphen comes before the extension's dot. So a sequence is
        // written whole, even if other files have some of its inputs.
        let (folder, width) = (writer.folder.clone(), earlier.len().to_string().len());
        let is_missing = |name: &str| !folder.join(format!("{name}.txt")).exists();
        for (number, case) in (1..).zip(earlier) {
            let name = format!("{name}-before{number:0width$}");
            if is_missing(&name) {
                writer.add(&name, case)?;
            }
        }
        Ok(Some(match !failure.after.is_empty() && is_missing(&name) {
            true => (writer.add(&name, case)?, true),
            false => writer.add_unless_held(&name, case)?,
        }))
    }

    fn case_of(&self, failure: &Failure, solver: &str) -> (String, Stored) {
        let (spec, Finding { input, expected, .. }) = (&self.spec, failure.finding());
        if let Subject::Mistake(mistake) = self.subject {
            let goal = Goal::Mistake(mistake);
            return (goal.name(spec).into(), goal.new_case(spec, input, expected));
        }
        let mut case = new_case(
            spec,
            input,
            expected,
            format!("When this was saved, {}.", failure.headline(solver)),
        );
        case.kept_for =
            Some(if failure.is_flaky { KEPT_FOR_FLAKY } else { KEPT_FOR_FAILURE }.into());
        (format!("failure-{:08x}", input.fingerprint() as u32), case)
    }

    fn earlier_cases(&self, inputs: Vec<Input>) -> Result<Vec<Stored>> {
        // Nearly every failure comes alone, and needs no session.
        if inputs.is_empty() {
            return Ok(Vec::new());
        }
        self.run(move |session| {
            let mut cases = Vec::new();
            for input in inputs {
                let answer = session
                    .reference
                    .ask(&input, EARLIER_ANSWER)?
                    .map_or(Answer::Unknown, |it| it.answer);
                cases.push(Stored::new(
                    input,
                    answer,
                    "It leaves state behind on which the next case failed.".into(),
                ));
            }
            Ok(cases)
        })
    }
}
