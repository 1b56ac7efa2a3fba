//! Storing a failure in a corpus, where the next check starts from it.

use std::path::Path;

use anyhow::{Context, Result};

use super::report::Summary;
use super::verdict::{Confirmed, Verdict};
use gridfuzz_core::corpus::{Corpus, Stored};
use gridfuzz_core::harness::{Finding, Setup, failure_case};
use gridfuzz_core::model::Answer;
use gridfuzz_core::timeouts::EARLIER_ANSWER;

/// If it cannot be stored, the summary says why.
pub(crate) fn keep(summary: &mut Summary, corpus: &Corpus) {
    let Verdict::Fail(confirmed) = &summary.verdict else { return };
    // Its stored answer would be held against the solution ever after.
    if confirmed.failure.inconclusive.is_some() {
        return;
    }
    // The folders above the file are nothing that a shared corpus should tell.
    let file = Path::new(&summary.file);
    let solution =
        if file.is_file() { file.file_name().unwrap_or_default() } else { "a command".as_ref() };
    match store(confirmed, &solution.to_string_lossy(), corpus) {
        Ok(path) => summary.saved = Some(path),
        Err(error) => summary.remarks.push(format!("not saved: {error:#}")),
    }
}

fn store(
    Confirmed { failure, after, worst, repeats, .. }: &Confirmed,
    solution: &str,
    corpus: &Corpus,
) -> Result<String> {
    let (spec, Finding { input, expected, .. }) = (failure.spec(), failure.finding());
    let (name, case) = failure_case(spec, input, expected, &failure.headline(solution), !repeats);
    let earlier = after.clone();
    let earlier = Setup::new(spec.clone()).run(move |session| {
        let mut cases = Vec::new();
        for input in earlier {
            let answer = session.reference.ask(&input, EARLIER_ANSWER)?;
            let why = "It leaves state behind on which the next case failed.".into();
            cases.push(Stored::new(input, answer.map_or(Answer::Unknown, |it| it.answer), why));
        }
        Ok(cases)
    })?;

    let mut writer = corpus.open(spec)?.context("there is no folder")?;
    // The failing input is only just over the time limit, and this one may be far over.
    if let Some(worst) = worst.as_ref().filter(|worst| worst.args != *input) {
        let why = "When this was saved, it was the slowest input found.".into();
        let case = Stored {
            kept_for: case.kept_for.clone(),
            ..Stored::new(worst.args.clone(), Answer::Unknown, why)
        };
        writer.add_unless_held(&format!("{name}-worst"), case)?;
    }
    // Cases are replayed in the order of their names, and a hyphen comes before the extension's dot.
    // So a sequence is written whole, even if other files have some of its inputs.
    let width = earlier.len().to_string().len();
    let before = |number: usize| format!("{name}-before{number:0width$}");
    let folder = writer.folder.clone();
    let exists = |name: &str| folder.join(format!("{name}.txt")).exists();
    let needs_own_file = !earlier.is_empty() && !exists(&name);
    for (number, case) in (1..).zip(earlier).filter(|(number, _)| !exists(&before(*number))) {
        writer.add(&before(number), case)?;
    }
    Ok(if needs_own_file {
        writer.add(&name, case)?
    } else {
        writer.add_unless_held(&name, case)?.0
    })
}
